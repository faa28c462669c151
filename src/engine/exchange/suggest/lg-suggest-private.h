/* What the files that make suggestions share. */
#pragma once

#include "exchange/suggest/lg-suggest.h"

#define LG_ANY_TYPE ((1u << LG_N_TYPES) - 1)

/* Takes @evidence. Returns: (transfer full): a suggestion that warns, and suits any type. */
LgSuggestion *lg_suggestion_new (LgSuggestionKind kind, int column, gboolean ticked,
                                 char *evidence);

/* Returns: the decimal mark that the numbers of @column showed and needed, or 0. */
char lg_suggest_get_decimal_mark (const LgColumnProfile *column);

/* Each adds to @suggestions what concerns the whole table. Guards need all the others. */
void lg_suggest_key (const LgInspection *inspection, GPtrArray *suggestions);
void lg_suggest_guards (const LgInspection *inspection, GPtrArray *suggestions);

/* Returns: (transfer full) (nullable): @pattern (nullable) in words, such as "2 capital letters, 4
 * digits"; NULL unless it is of the simple kind that is suggested. */
char *lg_shape_describe_pattern (const char *pattern);
