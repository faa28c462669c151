/* Between canonical values and SQLite's. */
#include <math.h>

#include "store/lg-project-private.h"
#include "value/types/lg-spelling.h"

const char *
lg_sql_get_column_type (LgType type)
{
  /* Any affinity would round a long decimal that is stored as text. */
  if (type == LG_TYPE_DECIMAL)
    return "";
  return type == LG_TYPE_INTEGER || type == LG_TYPE_BOOLEAN ? "INTEGER" : "TEXT";
}

void
lg_sql_bind_value (sqlite3_stmt *statement, int parameter, LgType type, LgCell value)
{
  gint64 integer;
  double real;

  if (value.text == NULL)
    sqlite3_bind_null (statement, parameter);
  else if (type == LG_TYPE_BOOLEAN && value.len == 1 && g_ascii_isdigit (value.text[0]))
    sqlite3_bind_int (statement, parameter, value.text[0] - '0');
  else if (lg_type_is_number (type) && lg_number_to_int64 (value, &integer))
    sqlite3_bind_int64 (statement, parameter, integer);
  else if (type == LG_TYPE_DECIMAL && lg_number_to_double (value, &real))
    sqlite3_bind_double (statement, parameter, real);
  else
    sqlite3_bind_text (statement, parameter, value.text, (int) value.len, SQLITE_STATIC);
}

static LgCell
read_text (sqlite3_value *value, LgArena *arena)
{
  /* Asking for text would make SQLite copy the value, to end it in NUL. */
  const char *text = sqlite3_value_type (value) == SQLITE_FLOAT
                         ? (const char *) sqlite3_value_text (value)
                         : sqlite3_value_blob (value);
  gsize length = sqlite3_value_bytes (value);

  if (text == NULL || g_utf8_validate_len (text, length, NULL))
    return lg_arena_copy (arena, text != NULL ? text : "", length);

  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  return lg_arena_copy (arena, valid, strlen (valid));
}

static LgCell
mark_native (LgCell number)
{
  number.flags = LG_CELL_NATIVE;
  return number;
}

LgCell
lg_sql_read_value (sqlite3_value *value, LgType type, LgArena *arena)
{
  int storage = sqlite3_value_type (value);

  if (storage == SQLITE_NULL)
    return LG_CELL_NULL;
  if (storage == SQLITE_INTEGER)
    return mark_native (lg_number_from_int64 (sqlite3_value_int64 (value), arena));
  if (storage == SQLITE_FLOAT && isfinite (sqlite3_value_double (value)))
    return mark_native (lg_number_from_double (sqlite3_value_double (value), arena));

  LgCell text = read_text (value, arena);
  LgSpelling spelling = { .type = type,
                          .decimal_mark = lg_type_is_number (type) ? '.' : 0,
                          .is_bare = TRUE };
  LgCell typed;
  if (type == LG_TYPE_TEXT || text.len == 0
      || lg_spelling_parse (&spelling, text, arena, &typed) != LG_PROBLEM_NONE
      || lg_cell_equal (typed, text))
    return text;
  return lg_arena_copy (arena, typed.text, typed.len);
}

LgCell
lg_sql_get_value (sqlite3_stmt *statement, int column, LgType type, LgArena *arena)
{
  return lg_sql_read_value (sqlite3_column_value (statement, column), type, arena);
}

char *
lg_sql_dup_text (sqlite3_stmt *statement, int column)
{
  const char *text = (const char *) sqlite3_column_text (statement, column);

  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

char *
lg_sql_dup_time (gint64 time)
{
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_utc (time / G_USEC_PER_SEC);

  return moment != NULL ? g_date_time_format_iso8601 (moment) : NULL;
}
