/* What people are told about a cell's spelling. */
#include "value/types/lg-moment-private.h"
#include "value/lg-shortened.h"

#include <glib/gi18n-lib.h>

#define MAX_SHOWN_CHARACTERS 60

char *
lg_spelling_dup_invalid_message (LgType type, const char *shown)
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
      return g_strdup_printf (_ ("“%s” is not a date. Write it like 2024-01-31."), shown);
    case LG_TYPE_TIME:
      return g_strdup_printf (_ ("“%s” is not a time of day. Write it like 09:30:00."), shown);
    default:
      return g_strdup_printf (_ ("“%s” is not a date and time. Write it like 2024-01-31 09:30:00."),
                              shown);
    }
}

static char *
dup_readings_message (const LgSpelling *spelling, LgCell cell, const char *shown)
{
  g_autoptr (GPtrArray) readings = lg_spelling_list_readings_in (spelling, cell);
  if (readings->len < 2)
    return lg_spelling_dup_invalid_message (spelling->type, shown);

  const LgReading *first = readings->pdata[0], *second = readings->pdata[1];
  const LgReading *last = readings->pdata[readings->len - 1];
  if (lg_type_is_number (spelling->type))
    return g_strdup_printf (_ ("“%s” could be %s or %s. Set the column’s “decimal_mark” to “.” "
                               "for the first or “,” for the second. The table’s “decimal_mark” "
                               "answers for all its columns."),
                            shown, first->label, second->label);
  if (last != second)
    return g_strdup_printf (_ ("“%s” could be %s, %s or %s. Set the column’s “format” to %s for "
                               "the first, %s for the second or %s for the third."),
                            shown, first->label, second->label, last->label, first->format,
                            second->format, last->format);
  if (second->order == 'm' && spelling->usual_order == 0 && strchr (second->format, '.') == NULL)
    return g_strdup_printf (_ ("“%s” could be %s or %s. Set the column’s “format” to %s for the "
                               "first or %s for the second. The table’s “date_order” answers for "
                               "all its columns."),
                            shown, first->label, second->label, first->format, second->format);
  return g_strdup_printf (_ ("“%s” could be %s or %s. Set the column’s “format” to %s for the "
                             "first or %s for the second."),
                          shown, first->label, second->label, first->format, second->format);
}

static char *
dup_format_message (const char *format, const char *shown)
{
  g_autofree char *example = lg_spelling_dup_example (format);

  return g_strdup_printf (_ ("“%s” does not fit the column’s format, %s. Write it like %s."), shown,
                          format, example);
}

static char *
dup_day_number_message (LgCell cell, const char *shown)
{
  LgMoment moment = { .year = 1, .month = 1, .day = 1 };

  lg_moment_read_day_number (cell, TRUE, &moment);
  if (!lg_date_exists (moment.year, moment.month, moment.day))
    return lg_spelling_dup_invalid_message (LG_TYPE_DATE, shown);

  g_autofree char *label = lg_moment_dup_label (&moment);
  return g_strdup_printf (_ ("“%s” looks like Excel’s day number for %s. Format the cell as a date "
                             "and export it again, or set the column’s “excel_days”."),
                          shown, label);
}

static char *
dup_currency_message (const LgSpelling *spelling, const LgAmount *amount, const char *shown)
{
  if (spelling->currency.name[0] == '\0')
    return g_strdup_printf (_ ("“%s” is in %s, and the column mixes currencies with none that is "
                               "the usual one. Convert them, or give the currency a column of its "
                               "own."),
                            shown, amount->currency.name);
  return g_strdup_printf (_ ("“%s” is in %s, but more of the column’s amounts are in %s. Convert "
                             "it, or give the currency a column of its own."),
                          shown, amount->currency.name, spelling->currency.name);
}

static char *
dup_percent_message (const LgSpelling *spelling, const LgAmount *amount, const char *shown)
{
  const guint32 neither = LG_SETTLED_NO_PERCENTAGES | LG_SETTLED_NO_PLAIN;

  if ((spelling->settled & neither) == neither)
    return g_strdup_printf (_ ("“%s” is in a column with as many percentages as plain numbers. "
                               "Write them all one way: eight percent is 8%% or 0.08."),
                            shown);
  if (amount->is_percentage)
    return g_strdup_printf (_ ("“%s” is a percentage, but more of the column’s numbers are not. "
                               "Write it as they are."),
                            shown);
  return g_strdup_printf (_ ("“%s” has no percent sign, but more of the column’s numbers have one. "
                             "Write it as they are."),
                          shown);
}

static char *
dup_shortened (LgCell cell)
{
  g_autofree char *text = g_utf8_make_valid (cell.text != NULL ? cell.text : "",
                                             MIN (cell.len, 8 * MAX_SHOWN_CHARACTERS));

  return lg_dup_shown (text, MAX_SHOWN_CHARACTERS);
}

char *
lg_spelling_dup_message (const LgSpelling *spelling, LgProblem problem, LgCell cell)
{
  g_autofree char *shown = dup_shortened (cell);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell plain = lg_cell_undisguise (
      lg_text_trim (cell.text != NULL ? cell : lg_cell_from_string ("")), arena);
  char *advice = lg_spelling_dup_advice (spelling, problem, plain, shown);
  LgAmount amount;

  if (advice != NULL)
    return advice;
  lg_amount_read (plain, &amount);
  switch (problem)
    {
    case LG_PROBLEM_NOT_THE_STATED_SPELLING:
      if (lg_type_is_number (spelling->type))
        return g_strdup_printf (
            _ ("“%s” is not a number with “%c” as its decimal mark, as “decimal_mark” demands."),
            shown, spelling->decimal_mark);
      return dup_format_message (spelling->format, shown);
    case LG_PROBLEM_ERROR_CELL:
      return g_strdup_printf (_ ("The cell holds the error %s. Fix its formula."), shown);
    case LG_PROBLEM_HAS_FRACTION:
      if (amount.is_percentage)
        return g_strdup_printf (_ ("“%s” is not a whole number: a percentage counts in hundredths. "
                                   "Make the column a decimal, or leave out the sign."),
                                shown);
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
    case LG_PROBLEM_DAY_NUMBER:
      return dup_day_number_message (plain, shown);
    case LG_PROBLEM_OTHER_CURRENCY:
      return dup_currency_message (spelling, &amount, shown);
    case LG_PROBLEM_PERCENT_OR_PLAIN:
      return dup_percent_message (spelling, &amount, shown);
    case LG_PROBLEM_LOST_DIGITS:
      return g_strdup_printf (_ ("“%s” has lost its last digits, as a long number does when a "
                                 "spreadsheet saves it. Export it again with all its digits."),
                              shown);
    case LG_PROBLEM_DAY_OR_MONTH:
    case LG_PROBLEM_DECIMAL_MARK:
      return dup_readings_message (spelling, cell, shown);
    default:
      return lg_spelling_dup_invalid_message (spelling->type, shown);
    }
}
