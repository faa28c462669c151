#pragma once

#include "exchange/suggest/lg-suggest.h"
#include "value/lg-key-set.h"

typedef struct
{
  const char *name;
  LgReader *reader;
  LgInspection *inspection;
  LgConfig *config; /* of its one table */
  LgTable *table;
  int key;        /* the one column that tells its rows apart, or -1 */
  LgKeySet *keys; /* that column's values */
  gboolean is_referred_to;
} LgSuggestedSheet;

/* Gives the columns of @sheets the references that their values and names speak for. */
gboolean lg_sheets_add_references (GPtrArray *sheets, GPtrArray *notes, GCancellable *cancellable,
                                   GError **error);
