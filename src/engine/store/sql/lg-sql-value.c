/* Between canonical values and SQLite's. */
#include <math.h>

#include "store/lg-project-private.h"
#include "value/lg-short-text.h"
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

void
lg_sql_value_take (sqlite3_value *value, LgSqlValue *taken, LgArena *arena)
{
  int storage = sqlite3_value_type (value);

  *taken = (LgSqlValue){ storage };
  if (storage == SQLITE_INTEGER)
    taken->integer = sqlite3_value_int64 (value);
  else if (storage == SQLITE_FLOAT && isfinite (sqlite3_value_double (value)))
    taken->real = sqlite3_value_double (value);
  else if (storage != SQLITE_NULL)
    {
      /* Asking for text would make SQLite copy the value, to end it in NUL. */
      const char *text = storage == SQLITE_FLOAT ? (const char *) sqlite3_value_text (value)
                                                 : sqlite3_value_blob (value);

      taken->storage = SQLITE_TEXT;
      taken->len = sqlite3_value_bytes (value);
      taken->text = lg_arena_copy (arena, text != NULL ? text : "", taken->len).text;
    }
}

static gboolean
is_plain_ascii (LgCell text)
{
  guint64 seen = 0, word;
  guint32 i = 0;

  /* Taking 1 from a NUL sets its high bit. */
  for (; i + sizeof word <= text.len; i += sizeof word)
    {
      memcpy (&word, text.text + i, sizeof word);
      seen |= word | (word - LG_EACH_BYTE (1));
    }
  for (; i < text.len; i++)
    seen |= (guint8) text.text[i] | (guint8) (text.text[i] - 1);
  return (seen & LG_EACH_BYTE (0x80)) == 0;
}

static LgCell
make_valid (LgCell text, LgArena *arena)
{
  if (is_plain_ascii (text) || g_utf8_validate_len (text.text, text.len, NULL))
    return text;

  g_autofree char *valid = g_utf8_make_valid (text.text, text.len);
  return lg_arena_copy (arena, valid, strlen (valid));
}

static LgCell
mark_native (LgCell number)
{
  number.flags = LG_CELL_NATIVE;
  return number;
}

LgCell
lg_sql_value_to_cell (const LgSqlValue *value, LgType type, LgArena *arena)
{
  if (value->storage == SQLITE_NULL)
    return LG_CELL_NULL;
  if (value->storage == SQLITE_INTEGER)
    return mark_native (lg_number_from_int64 (value->integer, arena));
  if (value->storage == SQLITE_FLOAT)
    return mark_native (lg_number_from_double (value->real, arena));

  LgCell text = make_valid ((LgCell){ value->text, value->len, 0 }, arena);
  if (type == LG_TYPE_TEXT || text.len == 0)
    return text;

  LgSpelling spelling = { .type = type,
                          .decimal_mark = lg_type_is_number (type) ? '.' : 0,
                          .is_bare = TRUE };
  LgCell typed;
  if (lg_spelling_parse (&spelling, text, arena, &typed) != LG_PROBLEM_NONE
      || lg_cell_equal (typed, text))
    return text;
  return lg_arena_copy (arena, typed.text, typed.len);
}

LgCell
lg_sql_read_value (sqlite3_value *value, LgType type, LgArena *arena)
{
  LgSqlValue taken;

  lg_sql_value_take (value, &taken, arena);
  return lg_sql_value_to_cell (&taken, type, arena);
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
