/* Names, literals and lists. */
#include "exchange/sql/lg-writer-private.h"

#include <glib/gi18n-lib.h>

/* SQLite refuses expressions 1,000 deep, which a flat chain of that many terms is. */
#define MAX_CHAIN 32

#define MAX_WHOLE_DIGITS 20
#define MAX_FRACTION_DIGITS 18
#define MAX_SECOND_DIGITS 6

const char *const lg_sql_clocks[LG_N_CLOCKS] = { "${Now.DateUtc}", "${Yesterday.DateUtc}",
                                                 "${Now.TimeUtc}" };

void
lg_writer_init (LgWriter *writer, const LgSyntax *syntax, const LgTable *table, gint64 now)
{
  guint n_columns = table->columns->len;

  *writer = (LgWriter){ syntax, table, now, lg_arena_new () };
  writer->values = g_new0 (const char *, n_columns);
  writer->old_values = g_new0 (const char *, n_columns);
  writer->problems = g_new0 (const char *, n_columns);
  writer->sets = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < n_columns; i++)
    writer->values[i] = lg_write_name (writer, lg_table_get_column (table, i)->name);
}

void
lg_writer_clear (LgWriter *writer)
{
  g_clear_pointer (&writer->values, g_free);
  g_clear_pointer (&writer->old_values, g_free);
  g_clear_pointer (&writer->problems, g_free);
  g_clear_pointer (&writer->sets, g_hash_table_unref);
  g_clear_pointer (&writer->arena, lg_arena_free);
}

const char *
lg_writer_give_up (LgWriter *writer, const char *format, ...)
{
  g_autofree char *reason = NULL;
  va_list arguments;

  va_start (arguments, format);
  reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (writer->obstacle == NULL)
    writer->obstacle = lg_write (writer, "%s", reason);
  return "NULL";
}

static const char *
keep (LgWriter *writer, const GString *sql)
{
  return lg_arena_copy (writer->arena, sql->str, sql->len).text;
}

const char *
lg_write_filled (LgWriter *writer, const char *template, const char *const *arguments)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  for (const char *at = template; *at != '\0'; at++)
    if (at[0] == '$' && at[1] >= '1' && at[1] <= '3')
      g_string_append (sql, arguments[*++at - '1']);
    else
      g_string_append_c (sql, *at);
  return keep (writer, sql);
}

const char *
lg_write_name (LgWriter *writer, const char *name)
{
  char quote = writer->syntax->name_quote;
  g_autoptr (GString) sql = g_string_new (name);

  if (writer->syntax->substitutes && strstr (name, "${") != NULL)
    lg_writer_give_up (writer, _ ("The name “%s” would be taken for a variable. Rename it."), name);
  g_string_replace (sql, (char[]){ quote, 0 }, (char[]){ quote, quote, 0 }, 0);
  return lg_write (writer, "%c%s%c", quote, sql->str, quote);
}

/* Such characters do not survive an editor or the clipboard, or cannot be told apart there. */
static gboolean
is_unseen (gunichar character)
{
  return character != ' ' && character <= 0xFFFF
         && (g_unichar_iscntrl (character) || g_unichar_isspace (character));
}

static const char *
write_escaped_text (LgWriter *writer, const char *text)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '\'')
        g_string_append (sql, writer->syntax->substitutes ? "\\'" : "''");
      else if (character == '\\')
        g_string_append (sql, "\\\\");
      else if (is_unseen (character)
               || (writer->syntax->substitutes && g_str_has_prefix (at, "${")))
        g_string_append_printf (sql, "\\u%04X", character);
      else
        g_string_append_unichar (sql, character);
    }
  if (strchr (sql->str, '\\') == NULL)
    return lg_write (writer, "'%s'", sql->str);
  return lg_write_template (writer, writer->syntax->escaped_text, sql->str);
}

static gboolean
needs_code (const LgWriter *writer, const char *at)
{
  return writer->syntax->character != NULL && is_unseen (g_utf8_get_char (at));
}

const char *
lg_write_text (LgWriter *writer, const char *text)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const char *at = text;

  if (writer->syntax->escaped_text != NULL)
    return write_escaped_text (writer, text);
  if (*text == '\0')
    return "''";
  while (*at != '\0')
    {
      const char *start = at;
      g_autoptr (GString) run = NULL;

      if (needs_code (writer, at))
        {
          g_ptr_array_add (parts, (gpointer) lg_write (writer, "%s(%u)", writer->syntax->character,
                                                       g_utf8_get_char (at)));
          at = g_utf8_next_char (at);
          continue;
        }
      while (*at != '\0' && !needs_code (writer, at))
        at = g_utf8_next_char (at);
      run = g_string_new_len (start, at - start);
      g_string_replace (run, "'", "''", 0);
      g_ptr_array_add (parts, (gpointer) lg_write (writer, "'%s'", run->str));
    }
  if (parts->len == 1)
    return parts->pdata[0];
  return lg_write (writer, "(%s)",
                   lg_write_chain (writer, (const char **) parts->pdata, parts->len, " || "));
}

const char *
lg_write_shown (LgWriter *writer, const char *sent)
{
  const LgSyntax *syntax = writer->syntax;

  return lg_write_template (writer, syntax->as_text,
                            syntax->shown != NULL ? lg_write_template (writer, syntax->shown, sent)
                                                  : sent);
}

static gsize
count_fraction_digits (const char *text)
{
  const char *point = strchr (text, '.');

  return point != NULL ? strlen (point + 1) : 0;
}

static gboolean
can_hold_number (const LgSyntax *syntax, const char *number)
{
  gint64 integer;
  double real;

  if (syntax->has_double_decimals)
    return lg_number_to_int64 (lg_cell_from_string (number), &integer)
           || lg_number_to_double (lg_cell_from_string (number), &real);
  return !syntax->has_narrow_decimals
         || (strcspn (number + (number[0] == '-'), ".") <= MAX_WHOLE_DIGITS
             && count_fraction_digits (number) <= MAX_FRACTION_DIGITS);
}

const char *
lg_write_value (LgWriter *writer, LgType type, LgCell canonical)
{
  const LgSyntax *syntax = writer->syntax;
  const char *text = lg_arena_string (writer->arena, canonical);

  if (type == LG_TYPE_BOOLEAN)
    return syntax->truths[text[0] == '1'];
  if (lg_type_is_number (type)
          ? !can_hold_number (syntax, text)
          : syntax->literals[type] != NULL && count_fraction_digits (text) > MAX_SECOND_DIGITS)
    return lg_writer_give_up (writer, _ ("%s has more digits than this database keeps."), text);
  if (lg_type_is_number (type))
    return text;
  text = lg_write_text (writer, text);
  return syntax->literals[type] != NULL ? lg_write_template (writer, syntax->literals[type], text)
                                        : text;
}

const char *
lg_write_clock (LgWriter *writer, LgType type, const char *literal)
{
  for (LgSqlClock clock = 0; clock < LG_N_CLOCKS && writer->now == 0; clock++)
    {
      if (!g_str_equal (literal, lg_sql_clocks[clock]))
        continue;
      if (type == LG_TYPE_TEXT && !writer->syntax->folds_as_engine)
        return lg_writer_give_up (
            writer, _ ("It compares text with the clock. Make the column a date or a date-time."));
      return type == LG_TYPE_DATETIME || clock == LG_CLOCK_NOW ? writer->syntax->datetimes[clock]
                                                               : writer->syntax->dates[clock];
    }
  return NULL;
}

const char *
lg_write_literal (LgWriter *writer, LgType type, const char *literal)
{
  const char *clock = lg_write_clock (writer, type, literal);
  g_autoptr (GError) error = NULL;
  LgCell value;

  if (clock != NULL)
    return clock;
  if (!lg_literal_resolve (literal, type, writer->now, writer->arena, &value, &error))
    return lg_writer_give_up (writer, "%s", error->message);
  return lg_write_value (writer, type, value);
}

const char *
lg_write_remark (LgWriter *writer, const char *text)
{
  g_autoptr (GString) remark = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    g_string_append_unichar (remark, is_unseen (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at));

  /* Spark fills in variables even here, and goes on with the next line after a backslash. */
  g_string_replace (remark, "${", "$ {", 0);
  if (g_str_has_suffix (remark->str, "\\"))
    g_string_append_c (remark, '.');
  return keep (writer, remark);
}

const char *
lg_write_list (LgWriter *writer, const GPtrArray *parts, const char *separator)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++)
    g_string_append_printf (sql, "%s%s", i > 0 ? separator : "", (const char *) parts->pdata[i]);
  return keep (writer, sql);
}

const char *
lg_write_chain (LgWriter *writer, const char *const *parts, guint n_parts, const char *connective)
{
  g_autoptr (GString) sql = g_string_new (NULL);
  guint step = 1;

  while (n_parts > step * MAX_CHAIN)
    step *= MAX_CHAIN;
  for (guint i = 0; i < n_parts; i += step)
    g_string_append_printf (
        sql, step == 1 ? "%s%s" : "%s(%s)", i > 0 ? connective : "",
        step == 1 ? parts[i]
                  : lg_write_chain (writer, parts + i, MIN (step, n_parts - i), connective));
  return keep (writer, sql);
}

static const char *
write_date_of (LgWriter *writer, const char *moment)
{
  return lg_write_template (writer, writer->syntax->date_of, moment);
}

static const char *
write_has_fraction (LgWriter *writer, const char *moment)
{
  return lg_write_template (writer, writer->syntax->has_fraction, moment);
}

LgSqlScope
lg_writer_get_scope (LgWriter *writer)
{
  return (LgSqlScope){ writer,
                       writer->arena,
                       writer->syntax->truths,
                       writer->values,
                       writer->problems,
                       .give_up = lg_writer_give_up,
                       .literal = lg_write_literal,
                       .list = lg_write_list,
                       .shown = lg_write_shown,
                       .match = lg_write_match,
                       .condition = lg_write_condition,
                       .date_of = write_date_of,
                       .has_fraction = write_has_fraction,
                       .repeat = lg_write_repeat };
}
