/* What people are told about a cell's spelling. */
#include "value/types/lg-moment-private.h"
#include "value/lg-shortened.h"

#include <glib/gi18n-lib.h>

#define MAX_SHOWN_CHARACTERS 60

char *
lg_spelling_dup_note (const LgSpelling *spelling, const char *column)
{
  switch (spelling->settled & ~(guint32) (LG_SETTLED_POINT_IN_DOUBT | LG_SETTLED_DOTS_IN_DOUBT))
    {
    case LG_SETTLED_DAY_FIRST:
      return g_strdup_printf (_ ("In “%s”, dates such as 03/04/2024 were read day first, as the "
                                 "column’s other dates are."),
                              column);
    case LG_SETTLED_MONTH_FIRST:
      return g_strdup_printf (_ ("In “%s”, dates such as 03/04/2024 were read month first, as the "
                                 "column’s other dates are."),
                              column);
    case LG_SETTLED_COMMA_GROUPS:
      return g_strdup_printf (_ ("In “%s”, the comma in numbers such as 1,234 was read as grouping "
                                 "thousands, since the column’s other numbers have a decimal "
                                 "point."),
                              column);
    case LG_SETTLED_COMMA_IS_MARK:
      return g_strdup_printf (_ ("In “%s”, the comma in numbers such as 1,234 was read as the "
                                 "decimal mark, as in the column’s other numbers."),
                              column);
    default:
      return NULL;
    }
}

static void
reading_free (gpointer data)
{
  LgReading *reading = data;
  g_free (reading->label);
  g_free (reading->format);
  g_free (reading);
}

static void
add_number_reading (GPtrArray *readings, LgCell cell, char mark, LgArena *arena)
{
  LgSpelling spelling = { .type = LG_TYPE_DECIMAL, .decimal_mark = mark };
  LgReading *reading = g_new0 (LgReading, 1);
  LgCell value;

  lg_spelling_parse (&spelling, cell, arena, &value);
  reading->label = lg_cell_dup_string (value);
  reading->decimal_mark = mark;
  g_ptr_array_add (readings, reading);
}

/* Returns: (transfer full): the format that @cell has, if its numbers are these @directives. */
static char *
derive_format (LgCell cell, const char *directives)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  GString *format = g_string_new (NULL);
  gssize hour_position = -1;
  int offset;

  while (!lg_scan_is_done (&scanner))
    if (*directives != '\0' && lg_scan_digits (&scanner).len > 0)
      {
        if (*directives == 'H')
          hour_position = (gssize) format->len + 1;
        g_string_append_printf (format, "%%%c", *directives++);
      }
    else if (hour_position < 0 && lg_scan_weekday (&scanner) != 0)
      g_string_append (format, "%a");
    else if (hour_position >= 0 && lg_scan_half_of_day (&scanner) >= 0)
      {
        format->str[hour_position] = 'I';
        g_string_append (format, "%p");
      }
    else if (hour_position >= 0 && lg_scan_offset (&scanner, &offset))
      g_string_append (format, "%z");
    else
      g_string_append_c (format, lg_scan_spaces (&scanner) ? ' ' : *scanner.at++);
  return g_string_free (format, FALSE);
}

static void
add_date_reading (GPtrArray *readings, LgCell cell, const char *directives)
{
  LgReading *reading = g_new0 (LgReading, 1);
  LgMoment moment;

  reading->format = derive_format (cell, directives);
  if (lg_moment_read_format (cell, reading->format, &moment) == LG_PROBLEM_NONE)
    {
      g_autoptr (GDateTime) date =
          g_date_time_new_utc (moment.year, moment.month, moment.day, 0, 0, 0);
      /* Translators: a date with its month in words, as g_date_time_format() takes it.
       * xgettext:no-c-format */
      reading->label = g_date_time_format (date, _ ("%-d %B %Y"));
    }
  if (reading->label == NULL)
    reading->label = g_strdup (reading->format);
  g_ptr_array_add (readings, reading);
}

GPtrArray *
lg_spelling_list_readings (LgType type, LgCell cell)
{
  GPtrArray *readings = g_ptr_array_new_with_free_func (reading_free);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgSpelling spelling = { .type = type };
  LgEvidence evidence = { 0 };
  LgCell value;
  guint8 problem;

  cell = lg_text_trim (cell);
  lg_spelling_parse_many (&spelling, &cell, 1, arena, &value, &problem, &evidence);
  if (evidence.n_open_points + evidence.n_open_commas > 0)
    {
      add_number_reading (readings, cell, '.', arena);
      add_number_reading (readings, cell, ',', arena);
    }
  else if ((evidence.dates & (LG_EVIDENCE_OPEN_DATE | LG_EVIDENCE_OPEN_DOTS)) != 0)
    {
      add_date_reading (readings, cell, "dmYHMSf");
      add_date_reading (readings, cell, "mdYHMSf");
    }
  return readings;
}

static char *
dup_invalid_message (LgType type, const char *shown)
{
  switch (type)
    {
    case LG_TYPE_INTEGER:
      return g_strdup_printf (_ ("“%s” is not a whole number. Write it like 1234."), shown);
    case LG_TYPE_DECIMAL:
      return g_strdup_printf (_ ("“%s” is not a number. Write it like 1234.5."), shown);
    case LG_TYPE_BOOLEAN:
      return g_strdup_printf (
          _ ("“%s” is neither yes nor no. Write true or false, yes or no, y or n, 1 or 0."), shown);
    case LG_TYPE_DATE:
      return g_strdup_printf (
          _ ("“%s” is not a date. Write it like 2024-01-31, or set the column’s “format”."), shown);
    case LG_TYPE_TIME:
      return g_strdup_printf (
          _ ("“%s” is not a time of day. Write it like 09:30:00, or set the column’s “format”."),
          shown);
    default:
      return g_strdup_printf (_ ("“%s” is not a date and time. Write it like 2024-01-31 09:30:00, "
                                 "or set the column’s “format”."),
                              shown);
    }
}

static char *
dup_two_readings_message (LgType type, LgCell cell, const char *shown)
{
  g_autoptr (GPtrArray) readings = lg_spelling_list_readings (type, cell);
  if (readings->len != 2)
    return dup_invalid_message (type, shown);

  const LgReading *first = readings->pdata[0], *second = readings->pdata[1];
  if (lg_type_is_number (type))
    return g_strdup_printf (_ ("“%s” could be %s or %s. Set the column’s “decimal_mark” to “.” "
                               "for the first or “,” for the second."),
                            shown, first->label, second->label);
  return g_strdup_printf (_ ("“%s” could be %s or %s. Set the column’s “format” to %s for the "
                             "first or %s for the second."),
                          shown, first->label, second->label, first->format, second->format);
}

static char *
dup_shortened (LgCell cell)
{
  g_autofree char *text = g_utf8_make_valid (cell.text != NULL ? cell.text : "",
                                             MIN (cell.len, 8 * MAX_SHOWN_CHARACTERS));

  return lg_dup_shortened (text, MAX_SHOWN_CHARACTERS);
}

char *
lg_spelling_dup_message (const LgSpelling *spelling, LgProblem problem, LgCell cell)
{
  g_autofree char *shown = dup_shortened (cell);

  switch (problem)
    {
    case LG_PROBLEM_NOT_THE_STATED_SPELLING:
      if (lg_type_is_number (spelling->type))
        return g_strdup_printf (
            _ ("“%s” is not a number with “%c” as its decimal mark, as “decimal_mark” demands."),
            shown, spelling->decimal_mark);
      return g_strdup_printf (_ ("“%s” does not fit the column’s format, %s."), shown,
                              spelling->format);
    case LG_PROBLEM_ERROR_CELL:
      return g_strdup_printf (_ ("The cell holds the error %s. Mend its formula."), shown);
    case LG_PROBLEM_HAS_FRACTION:
      return g_strdup_printf (
          _ ("“%s” is not a whole number. Round it, or make the column a decimal."), shown);
    case LG_PROBLEM_TOO_LARGE:
      if (spelling->type == LG_TYPE_INTEGER)
        return g_strdup_printf (
            _ ("“%s” does not fit a 64-bit whole number. Make the column a decimal or text."),
            shown);
      return g_strdup_printf (
          _ ("“%s” has an exponent beyond 1000. If it is a code, make the column text."), shown);
    case LG_PROBLEM_NO_SUCH_DATE:
      return g_strdup_printf (_ ("“%s” is not a day in the calendar."), shown);
    case LG_PROBLEM_HAS_TIME:
      return g_strdup_printf (
          _ ("“%s” has a time of day. Leave it out, or make the column a date and time."), shown);
    case LG_PROBLEM_CLOCK_CHANGE:
      return g_strdup_printf (
          _ ("A clock change in %s skips or repeats “%s”. Write it with its "
             "offset from UTC."),
          spelling->zone != NULL ? g_time_zone_get_identifier (spelling->zone) : "UTC", shown);
    case LG_PROBLEM_SHORT_YEAR:
      return g_strdup_printf (_ ("“%s” has a two-digit year. Write all four digits, or set the "
                                 "column’s “format”, for example to %s."),
                              shown, "%d/%m/%y");
    case LG_PROBLEM_LOST_DIGITS:
      return g_strdup_printf (_ ("“%s” has lost its last digits, as a long number does when a "
                                 "spreadsheet saves it. Export it again with all its digits."),
                              shown);
    case LG_PROBLEM_DAY_OR_MONTH:
    case LG_PROBLEM_DECIMAL_MARK:
      return dup_two_readings_message (spelling->type, cell, shown);
    default:
      return dup_invalid_message (spelling->type, shown);
    }
}
