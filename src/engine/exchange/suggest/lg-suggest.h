/* From a profile to a table with rules that fit it. None of this blocks. */
#pragma once

#include "exchange/suggest/lg-profile.h"
#include "model/lg-config.h"

typedef enum
{
  LG_SUGGESTION_TYPE, /* without it the column is text */
  LG_SUGGESTION_KEY,
  LG_SUGGESTION_REQUIRED,
  LG_SUGGESTION_LOOKUP,
  LG_SUGGESTION_RANGE, /* only applies together with its column's type */
  LG_SUGGESTION_PATTERN,
  LG_SUGGESTION_GUARD,
} LgSuggestionKind;

typedef struct
{
  LgSuggestionKind kind;
  int column;      /* in the profile; -1 for a guard on whole rows. A key gives its first. */
  char *title;     /* "“Joined” is a date" */
  char *evidence;  /* "99.8% of 98,000 values are dates; 3 are not." */
  gboolean ticked; /* by default; the only field that a caller changes */

  LgRule *rule;   /* of a range or a pattern */
  LgGuard *guard; /* of a guard */
} LgSuggestion;

/* Returns: (transfer full) (element-type LgSuggestion): the key, then the others column by column,
 * then the guards. */
GPtrArray *lg_suggest (const LgProfile *profile);

/* Returns: (transfer full): a configuration of one table, with a column for each of the profile's
 * in the same order, and the ticked suggestions, whose evidence becomes their description. @read
 * (nullable) becomes the table's read settings. NULL if no valid table can be made, as from a file
 * with no columns or with a repeated header. */
LgConfig *lg_suggest_build_config (const LgProfile *profile, const GPtrArray *suggestions,
                                   const char *table_name, const LgReadSettings *read,
                                   GError **error);

/* Returns: (transfer full): a name that a table may have, made from an extract's name. */
char *lg_suggest_table_name (const char *extract_name);
