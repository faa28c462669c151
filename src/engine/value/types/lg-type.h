/* The seven types, and the canonical spelling of their values:
 *
 *   integer, decimal   -1234.5    no plus, exponent, grouping, leading or trailing zeros; never -0
 *   boolean            1 or 0
 *   date               2024-01-31
 *   time               09:30:00   then any fraction, without trailing zeros
 *   datetime           2024-01-31T09:30:00   in UTC, with a fraction as for time
 *
 * Apart from numbers, their order is the order of their bytes. */
#pragma once

#include "value/lg-arena.h"

typedef enum
{
  LG_TYPE_TEXT,
  LG_TYPE_INTEGER,
  LG_TYPE_DECIMAL,
  LG_TYPE_BOOLEAN,
  LG_TYPE_DATE,
  LG_TYPE_TIME,
  LG_TYPE_DATETIME,
  LG_N_TYPES
} LgType;

const char *lg_type_get_name (LgType type);  /* as in the configuration */
const char *lg_type_get_label (LgType type); /* translated, for people */
gboolean lg_type_from_name (const char *name, LgType *type);

static inline gboolean
lg_type_is_number (LgType type)
{
  return type == LG_TYPE_INTEGER || type == LG_TYPE_DECIMAL;
}

/* Orders two canonical values, neither null. Integers and decimals compare with each other. */
int lg_value_compare (LgType type, LgCell a, LgCell b);

/* Keeps a copy of the least value so far in @kept, or of the greatest if @side is positive. A null
 * is passed over. */
void lg_value_keep_extreme (char **kept, LgType type, LgCell value, int side);

/* Returns: @value as people see it in results: true and false for booleans, else unchanged. */
LgCell lg_value_display (LgType type, LgCell value);

/* Returns: whether the canonical number survives a trip through that machine type. */
gboolean lg_number_to_int64 (LgCell number, gint64 *result);
gboolean lg_number_to_double (LgCell number, double *result);
LgCell lg_number_from_int64 (gint64 number, LgArena *arena);
LgCell lg_number_from_double (double number, LgArena *arena); /* the shortest that reads back */

/* Between canonical date-times and microseconds since 1970. */
LgCell lg_datetime_from_unix (gint64 microseconds, LgArena *arena);
gint64 lg_datetime_to_unix (LgCell datetime);

/* Returns: @text in the form in which text terms ignore case: each character in lower case, by
 * Unicode's simple mapping. It is @text itself if nothing changes. */
LgCell lg_text_fold (LgCell text, LgArena *arena);

/* Returns: @text without the Unicode white space at its ends. */
LgCell lg_text_trim (LgCell text);

/* Returns: (transfer full): the form in which headers match columns: case folded, with spaces,
 * underscores and hyphens alike. */
char *lg_text_dup_header_key (const char *header);
gboolean lg_text_is_same_header (const char *a, const char *b);

/* Returns: whether text can be converted from the encoding of this name. */
gboolean lg_is_encoding (const char *name);

/* Returns: (transfer full): @count with the locale's grouping, or commas if it has none. */
char *lg_count_format (gint64 count);

static inline gboolean
lg_datetime_has_fraction (LgCell datetime)
{
  return datetime.len > sizeof "2024-01-31T09:30:00" - 1;
}
