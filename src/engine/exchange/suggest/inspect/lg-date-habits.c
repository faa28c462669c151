/* How a column writes its dates, and whether it has only one. */
#include "exchange/suggest/inspect/lg-study-private.h"

#define DAY_FIRST 1u
#define MONTH_FIRST 2u

/* From this many values on, a midnight throughout is no chance. */
#define MIN_LOST_MOMENTS 5u

/* Returns: how many digits there are from @at on. */
static guint
take_number (LgCell cell, guint32 *at, int *number)
{
  guint n_digits = 0;

  for (*number = 0; *at < cell.len && g_ascii_isdigit (cell.text[*at]) && n_digits < 4; n_digits++)
    *number = *number * 10 + (cell.text[(*at)++] - '0');
  return n_digits;
}

static int
get_pair (const char *digits)
{
  return (digits[0] - '0') * 10 + (digits[1] - '0');
}

/* The format has its day first until the order is known. */
void
lg_study_add_date (LgStudy *study, LgCell cell, LgCell value)
{
  char format[] = "%d/%m/%Y";
  guint32 at = 0;
  guint n_year_digits = 0;
  int first, second, year;

  if (cell.flags & LG_CELL_NATIVE)
    return;
  if (take_number (cell, &at, &first) <= 2 && at > 0 && at < cell.len
      && (cell.text[at] == '/' || cell.text[at] == '-'))
    {
      format[2] = format[5] = cell.text[at++];
      if (take_number (cell, &at, &second) > 0 && at < cell.len && cell.text[at++] == format[2])
        n_year_digits = take_number (cell, &at, &year);
    }
  if (n_year_digits == 0 || year % 100 != get_pair (value.text + 2))
    {
      study->has_several_formats = TRUE;
      return;
    }
  if (first != second)
    study->date_orders |= second == get_pair (value.text + 5) ? DAY_FIRST : MONTH_FIRST;
  format[7] = n_year_digits == 2 ? 'y' : 'Y';
  if (study->habits->format == NULL)
    study->habits->format = g_strdup (format);
  study->has_several_formats |= at < cell.len || !g_str_equal (study->habits->format, format);
}

/* What programs write when they have no date or time. */
static gboolean
is_no_moment (const char *value)
{
  static const char *const beginnings[] = { "00:00:00",   "0001-01-01", "1753-01-01", "1899-12-3",
                                            "1900-01-01", "1904-01-01", "1970-01-01" };

  for (gsize i = 0; i < G_N_ELEMENTS (beginnings); i++)
    if (g_str_has_prefix (value, beginnings[i]))
      return TRUE;
  return FALSE;
}

void
lg_study_conclude_dates (LgStudy *study)
{
  const LgColumnProfile *column = study->column;
  LgHabits *habits = study->habits;

  if (column->two_readings == NULL
      && (study->date_orders == DAY_FIRST || study->date_orders == MONTH_FIRST))
    habits->date_order = study->date_orders == DAY_FIRST ? 'd' : 'm';
  if (habits->date_order == 0 || study->has_several_formats || column->type != LG_TYPE_DATE)
    g_clear_pointer (&habits->format, g_free);
  if (habits->format != NULL && habits->date_order == 'm')
    {
      habits->format[1] = 'm';
      habits->format[4] = 'd';
    }

  if (lg_type_is_number (column->type) || column->min == NULL || column->two_readings != NULL
      || !g_str_equal (column->min, column->max))
    return;
  if (habits->n_filled >= MIN_LOST_MOMENTS && is_no_moment (column->min))
    study->throughout = LG_ODDITY_NO_MOMENT;
  else if (habits->n_filled >= LG_ENOUGH_VALUES)
    study->throughout = LG_ODDITY_ONE_MOMENT;
}
