/* All that a table can be given, in one list: constraints, rules, ready forms, checks and guards.
 * People choose from it without knowing which is which. */
#pragma once

#include "model/gallery/lg-ready-forms.h"

typedef enum
{
  LG_FIT_NONE, /* the column is of a type that it cannot test, or no column is of one that it can */
  LG_FIT_ANY,
  LG_FIT_TYPE, /* it is meant for columns of this type */
  LG_FIT_NAME, /* and the column's name speaks for it */
} LgFit;

/* Its texts are translated. */
typedef struct
{
  const char *id; /* of a constraint, its findings' code before the colon */
  LgCategory category;
  LgReadyForm form;
  const char *title;
  const char *example;
  const char *words; /* that a search also finds it by */
  LgFit fit;
  char *column; /* the one asked about, or else one that it fits by name; or NULL */
} LgOffer;

/* Returns: (transfer full) (element-type LgOffer): those first that best fit @column or, if that is
 * NULL, some column of @table. */
GPtrArray *lg_table_list_offers (const LgTable *table, const char *column);

/* Returns: (transfer container): those of @offers that have every word of @query, first the ones
 * that have them in their title. */
GPtrArray *lg_offers_search (const GPtrArray *offers, const char *query);

/* Each starts what the offer with @id stands for, on @column (nullable), and fills in what the
 * names of @table's other columns suggest. It may not be valid yet. Each returns NULL for an offer
 * of another category. Only a check has a code; that of a built-in one is its own. */
LgRule *lg_offer_dup_rule (const char *id, const LgTable *table, const char *column);
LgCheck *lg_offer_dup_check (const char *id, const LgTable *table, const char *column);
LgGuard *lg_offer_dup_guard (const char *id, const LgTable *table, const char *column);

LgReadyForm lg_offer_get_form (const char *id);
