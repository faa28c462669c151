/* From an inspection to a table with rules that fit it. None of this blocks.
 *
 * A suggestion blesses no fault of its file, and rejects no good row of the next. So only the key
 * and the types reject rows; whatever one file cannot prove is a warning. */
#pragma once

#include "exchange/suggest/inspect/lg-inspection.h"
#include "model/lg-config.h"

typedef enum
{
  LG_SUGGESTION_KEY,
  LG_SUGGESTION_TYPE, /* without it the column is text */
  LG_SUGGESTION_FORMAT,
  LG_SUGGESTION_NULLS,
  LG_SUGGESTION_REQUIRED,
  LG_SUGGESTION_LOOKUP,
  LG_SUGGESTION_RANGE,
  LG_SUGGESTION_PATTERN,
  LG_SUGGESTION_STANDARD,
  LG_SUGGESTION_FORMULA,
  LG_SUGGESTION_ORDER,
  LG_SUGGESTION_GUARD,
} LgSuggestionKind;

/* A caller may change `ticked`, and the fields from `type` on. */
typedef struct
{
  LgSuggestionKind kind;
  int column;     /* in the profile; -1 for the key, and for a guard on whole rows */
  char *evidence; /* "99.8% of 98,000 values are dates; 3 are not." */
  gboolean ticked;
  guint types; /* 1 << LgType: it applies only while its column and operands have one of these */
  const LgRegularity *regularity; /* nullable; the inspection's */

  LgType type;      /* of a type */
  LgImpact impact;  /* that of the key and of guards is fixed */
  GPtrArray *texts; /* the key's columns, the nulls or the list; else NULL */
  LgRule *rule;     /* from a range to an order */
  LgGuard *guard;
} LgSuggestion;

LgSuggestion *lg_suggestion_copy (const LgSuggestion *suggestion);
void lg_suggestion_free (LgSuggestion *suggestion);

/* Returns: (transfer full): what it says now, such as "“Joined” is a date". */
char *lg_suggestion_dup_title (const LgSuggestion *suggestion, const LgInspection *inspection);

/* Returns: (transfer full) (element-type LgSuggestion): the key, then the others column by column,
 * then the guards. They must not outlive @inspection. */
GPtrArray *lg_suggest (const LgInspection *inspection);

/* Returns: (transfer full): the type of each column, as the ticked suggestions have it. */
LgType *lg_suggestions_dup_types (const GPtrArray *suggestions, const LgInspection *inspection);

/* Adds a suggestion if @column has none of its type. */
void lg_suggestions_set_type (GPtrArray *suggestions, guint column, LgType type);

/* Returns: whether @suggestion suits columns of these @types. */
gboolean lg_suggestion_applies (const LgSuggestion *suggestion, const LgType *types);

/* Returns: (transfer full): a configuration of one table, with a column for each of the profile's
 * in the same order, and the ticked suggestions that apply. @read (nullable) becomes the table's
 * read settings. NULL if no valid table can be made, as from a file with no columns. */
LgConfig *lg_suggest_build_config (const LgInspection *inspection, const GPtrArray *suggestions,
                                   const char *table_name, const LgReadSettings *read,
                                   GError **error);

/* Returns: (transfer full): a name that a table may have, made from an extract's name. */
char *lg_suggest_table_name (const char *extract_name);

/* The same without months and dates, for a table that later files will go into. */
char *lg_suggest_lasting_table_name (const char *extract_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSuggestion, lg_suggestion_free)
