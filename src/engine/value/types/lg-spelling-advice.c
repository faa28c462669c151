/* What a cell that is not of its column's type is instead, and the remedy that fits that. */
#include "value/lg-shortened.h"
#include "value/types/lg-moment-private.h"

#include <glib/gi18n-lib.h>

/* A longer cell is prose, of which there is nothing to tell. */
#define MAX_EXAMINED_SIZE 80
#define MAX_ZONE_LETTERS 5

static gboolean
reads_as (const LgSpelling *column, LgType type, LgCell cell)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgSpelling spelling = lg_spelling_for_values (column);
  LgCell value;

  spelling.type = type;
  LgProblem problem = lg_spelling_parse (&spelling, cell, arena, &value);
  return cell.len > 0
         && (problem == LG_PROBLEM_NONE || problem == LG_PROBLEM_DAY_OR_MONTH
             || problem == LG_PROBLEM_DECIMAL_MARK);
}

static gboolean
has_any_of (LgCell cell, const char *bytes)
{
  for (guint32 i = 0; i < cell.len; i++)
    if (cell.text[i] != '\0' && strchr (bytes, cell.text[i]) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
has_invisible (LgCell cell)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  return lg_cell_make_visible (cell, arena).len > cell.len;
}

/* For what has no figure to read, such as NULL, n/a, a dash or 0000-00-00. */
static char *
dup_placeholder_advice (LgType type, const char *shown)
{
  g_autofree char *message = lg_spelling_dup_invalid_message (type, shown);

  return g_strjoin (" ", message, _ ("If it stands for no value, add it to the column’s “nulls”."),
                    NULL);
}

static char *
dup_number_advice (const LgSpelling *spelling, LgCell cell, const char *shown)
{
  LgCell number = cell;

  if (reads_as (spelling, LG_TYPE_DATETIME, cell) || reads_as (spelling, LG_TYPE_TIME, cell))
    return g_strdup_printf (_ ("“%s” is not a number, but a date or a time. A spreadsheet may have "
                               "made it one, or the cell may belong in another column."),
                            shown);
  while (!lg_is_digit (number.text[number.len - 1]))
    number.len--;
  while (!lg_is_digit (number.text[0]))
    number = (LgCell){ number.text + 1, number.len - 1, 0 };
  if (number.len < cell.len && reads_as (spelling, LG_TYPE_DECIMAL, number))
    return g_strdup_printf (_ ("“%s” is not a number: it has more around its figures than a sign "
                               "and a currency. Write the number alone, or make the column text."),
                            shown);
  return NULL;
}

static char *
dup_format_advice (const LgSpelling *spelling, LgCell cell, const char *format, const char *shown)
{
  g_autofree char *meaning = lg_moment_dup_meaning (spelling, cell, format);

  if (meaning == NULL)
    return NULL;
  return g_strdup_printf (_ ("“%s” cannot be read as it stands. If it means %s, set the column’s "
                             "“format” to %s."),
                          shown, meaning, format);
}

/* Names a format only if it reads this very cell. */
static char *
find_format (const LgSpelling *spelling, LgCell cell, const char *shown)
{
  static const char *const of_times[] = { "%H%M", "%H%M%S", "%H.%M", "%H.%M.%S", "%Hh%M", NULL };
  static const char *const of_dates[] = { "%Y",     "%Y-%m",  "%Y/%m",  "%m/%Y",        "%m.%Y",
                                          "%b %Y",  "%b-%Y",  "%b-%y",  "%Y%m",         "%y%m%d",
                                          "%d%m%y", "%d%m%Y", "%m%d%Y", "%Y%m%d%H%M%S", NULL };
  char *advice = NULL;

  for (const char *const *format = spelling->type == LG_TYPE_TIME ? of_times : of_dates;
       *format != NULL && advice == NULL; format++)
    advice = dup_format_advice (spelling, cell, *format, shown);
  if (advice != NULL)
    return advice;

  g_autofree char *message = lg_spelling_dup_invalid_message (spelling->type, shown);
  return g_strjoin (" ", message, _ ("Or say in the column’s “format” how it is written."), NULL);
}

/* For 01.31.2024 and 99/12/31. */
static char *
find_order (const LgSpelling *spelling, LgCell cell, const char *shown)
{
  g_autofree char *month_first = lg_moment_derive_format (cell, "mdYHMSf");
  g_autofree char *year_first = lg_moment_derive_format (cell, "ymdHMSf");
  LgScanner scanner = { cell.text, cell.text + cell.len };
  int first;

  if (lg_scan_number (&scanner, 4, &first) == 0)
    return NULL;
  return dup_format_advice (spelling, cell, first == 0 || first > 31 ? year_first : month_first,
                            shown);
}

static gboolean
ends_in_zone_name (const LgSpelling *spelling, LgCell cell)
{
  LgCell rest = cell;

  while (rest.len > 0 && g_ascii_isupper (rest.text[rest.len - 1]))
    rest.len--;
  return cell.len - rest.len > 2 && cell.len - rest.len <= MAX_ZONE_LETTERS
         && has_any_of (rest, ":") && reads_as (spelling, LG_TYPE_DATETIME, rest);
}

char *
lg_spelling_dup_advice (const LgSpelling *spelling, LgProblem problem, LgCell cell,
                        const char *shown)
{
  LgType type = spelling->type;

  if (cell.len == 0 || cell.len > MAX_EXAMINED_SIZE
      || (problem != LG_PROBLEM_INVALID && problem != LG_PROBLEM_NOT_THE_STATED_SPELLING
          && problem != LG_PROBLEM_NO_SUCH_DATE))
    return NULL;
  if (has_invisible (cell))
    return g_strdup_printf (
        _ ("“%s” holds a character that cannot be seen. Type the cell again without it."), shown);
  if (!has_any_of (cell, type >= LG_TYPE_DATE ? "123456789" : "0123456789"))
    return dup_placeholder_advice (type, shown);
  if (problem == LG_PROBLEM_NOT_THE_STATED_SPELLING || spelling->format != NULL
      || type == LG_TYPE_BOOLEAN || type == LG_TYPE_TEXT)
    return NULL;
  if (lg_type_is_number (type))
    return dup_number_advice (spelling, cell, shown);
  if (problem == LG_PROBLEM_NO_SUCH_DATE)
    return find_order (spelling, cell, shown);
  if (type == LG_TYPE_DATETIME && ends_in_zone_name (spelling, cell))
    return g_strdup_printf (_ ("“%s” names its time zone by letters, which several zones may "
                               "share. Write its offset, such as -05:00, or leave it out and set "
                               "“time_zone”."),
                            shown);
  if (type == LG_TYPE_TIME && has_any_of (cell, ":") && reads_as (spelling, LG_TYPE_DATETIME, cell))
    return g_strdup_printf (
        _ ("“%s” has a date. Leave it out, or make the column a date and time."), shown);
  return find_format (spelling, cell, shown);
}
