#include "config.h"

#include "forms/lg-column-dates.h"

#include <glib/gi18n-lib.h>

#include "model/lg-column-spelling.h"

/* The name of each is its format. Dates come first, then date-times, then times. */
static const LgChoice spellings[] = {
  { "", N_ ("Worked out"), N_ ("Any usual spelling") },
  { "%Y-%m-%d", "2024-01-31" },
  { "%d/%m/%Y", "31/01/2024" },
  { "%m/%d/%Y", "01/31/2024" },
  { "%d.%m.%Y", "31.01.2024" },
  { "%d/%m/%y", N_ ("31/01/99 (day first)") },
  { "%m/%d/%y", N_ ("01/31/99 (month first)") },
  { "%y/%m/%d", N_ ("99/01/31 (year first)") },
  { "%d%m%Y", "31012024" },
  { "%d/%m/%Y %H:%M", "31/01/2024 17:30" },
  { "%d/%m/%Y %H:%M:%S", "31/01/2024 17:30:45" },
  { "%m/%d/%Y %H:%M", "01/31/2024 17:30" },
  { "%m/%d/%Y %I:%M %p", "01/31/2024 5:30 PM" },
  { "%m/%d/%Y %I:%M:%S %p", "01/31/2024 5:30:45 PM" },
  { "%Y%m%d%H%M%S", "20240131173045" },
  { "%H:%M", "17:30" },
  { "%H.%M", "17.30" },
  { "%H%M", "1730" },
  { "%H%M%S", "173045" },
  { "other", N_ ("Another way…") },
  { NULL },
};

#define WORKED_OUT 0
#define OTHER_SPELLING ((int) G_N_ELEMENTS (spellings) - 2)

enum
{
  BY_THE_CLOCK,
  FROM_1900,
  FROM_2000,
  FROM_A_YEAR
};

static const LgChoice centuries[] = {
  { "clock", N_ ("At most 20 years ahead"), N_ ("24 is 2024, and 75 is 1975.") },
  { "1900", N_ ("1900 to 1999"), N_ ("24 is 1924.") },
  { "2000", N_ ("2000 to 2099"), N_ ("75 is 2075.") },
  { "other", N_ ("From another year on…"), N_ ("From 1930 on, 30 is 1930 and 29 is 2029.") },
  { NULL },
};
static const int first_years[] = { [BY_THE_CLOCK] = -1, [FROM_1900] = 1900, [FROM_2000] = 2000 };

static gboolean
has_date (LgType type)
{
  return type == LG_TYPE_DATE || type == LG_TYPE_DATETIME;
}

static LgType
get_spelled_type (const char *format)
{
  if (strpbrk (format, "Yy") == NULL)
    return LG_TYPE_TIME;
  return strpbrk (format, "HI") != NULL ? LG_TYPE_DATETIME : LG_TYPE_DATE;
}

void
lg_column_dates_init (LgColumnDates *dates, LgColumn *column)
{
  int listed = column->format != NULL ? lg_choice_find (spellings, column->format) : WORKED_OUT;

  *dates = (LgColumnDates){ column, listed >= 0 ? listed : OTHER_SPELLING, BY_THE_CLOCK,
                            g_strdup (column->format) };
  while (dates->century < FROM_A_YEAR && first_years[dates->century] != column->earliest_year)
    dates->century++;
  if (column->earliest_year >= 0)
    dates->year = g_strdup_printf ("%d", column->earliest_year);
}

void
lg_column_dates_clear (LgColumnDates *dates)
{
  g_clear_pointer (&dates->format, g_free);
  g_clear_pointer (&dates->year, g_free);
}

static void
show_example (GtkEditable *entry, AdwActionRow *row)
{
  const char *format = gtk_editable_get_text (entry);
  g_autofree char *example = lg_spelling_dup_example (format);

  adw_action_row_set_subtitle (row, *format != '\0' ? example : _ ("Any usual spelling"));
}

static void
build_spelling (LgColumnDates *dates, LgForm *form)
{
  guint offered = 1U << WORKED_OUT | 1U << OTHER_SPELLING;
  GtkWidget *entry, *example;

  for (int i = WORKED_OUT + 1; i < OTHER_SPELLING; i++)
    offered |= (guint) (get_spelled_type (spellings[i].name) == dates->column->type) << i;
  lg_form_reshapes (
      lg_form_add_choice (form, _ ("Written Like"), spellings, offered, &dates->spelling));
  if (dates->spelling != OTHER_SPELLING)
    return;
  entry = lg_form_add_text (form,
                            dates->column->type == LG_TYPE_TIME
                                /* xgettext:no-c-format */
                                ? _ ("Format, Such As %H:%M for 17:30")
                                /* xgettext:no-c-format */
                                : _ ("Format, Such As %d/%m/%Y for 31/01/2024"),
                            &dates->format);
  example = lg_form_add_row (form, _ ("Reads Cells Like"), NULL);
  g_signal_connect_object (entry, "changed", G_CALLBACK (show_example), example, 0);
  show_example (GTK_EDITABLE (entry), ADW_ACTION_ROW (example));
}

void
lg_column_dates_build (LgColumnDates *dates, LgForm *form)
{
  LgColumn *column = dates->column;

  if (column->type == LG_TYPE_TIME || has_date (column->type))
    build_spelling (dates, form);
  if (!has_date (column->type))
    return;
  lg_form_reshapes (
      lg_form_add_choice (form, _ ("Two-Digit Years"), centuries, 0, &dates->century));
  if (dates->century == FROM_A_YEAR)
    lg_form_add_text (form, _ ("Earliest Year, Such As 1930"), &dates->year);
  lg_form_add_switch (form, _ ("Excel’s Day Numbers"), _ ("Reads 45322 as 31 January 2024."),
                      &column->excel_days);
}

/* What is no year gives 0, which saving refuses with the remedy. */
static int
get_earliest_year (const LgColumnDates *dates)
{
  g_autofree char *typed = g_strstrip (g_strdup (dates->year != NULL ? dates->year : ""));
  guint64 year = 0;

  if (dates->century != FROM_A_YEAR)
    return first_years[dates->century];
  g_ascii_string_to_unsigned (typed, 10, 0, G_MAXINT, &year, NULL);
  return (int) year;
}

void
lg_column_dates_apply (const LgColumnDates *dates)
{
  LgColumn *column = dates->column;
  gboolean is_dated = has_date (column->type);

  if (dates->spelling == WORKED_OUT || !(is_dated || column->type == LG_TYPE_TIME))
    lg_set_text (&column->format, NULL);
  else
    lg_set_text (&column->format, dates->spelling == OTHER_SPELLING
                                      ? dates->format
                                      : spellings[dates->spelling].name);
  column->earliest_year = is_dated ? get_earliest_year (dates) : -1;
  column->excel_days = is_dated && column->excel_days;
}
