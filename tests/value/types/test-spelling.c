#include "lg-test-support.h"
#include "value/types/lg-spelling-private.h"

#define SEED 20240131
#define NOW (G_GINT64_CONSTANT (1780272000) * G_USEC_PER_SEC) /* 1 June 2026 */

typedef struct
{
  const char *cell;
  const char *value; /* or NULL, with a problem */
  LgProblem problem;
  const char *format;
} Case;

/* The cell gets a buffer of its own size, so that the sanitizer sees any read past its end. */
static void
assert_cases (LgSpelling spelling, guint32 flags, const Case *cases)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (const Case *each = cases; each->cell != NULL; each++)
    {
      g_autofree char *bytes = g_memdup2 (each->cell, strlen (each->cell));
      LgCell cell = { bytes, (guint32) strlen (each->cell), flags }, value;
      LgProblem expected = each->value == NULL && each->problem == LG_PROBLEM_NONE
                               ? LG_PROBLEM_INVALID
                               : each->problem;

      spelling.format = each->format;
      LgProblem problem = lg_spelling_parse (&spelling, cell, arena, &value);
      if (problem != expected || !lg_cell_equal (value, lg_cell_from_string (each->value)))
        g_test_fail_printf ("“%s” gave “%s” and problem %d", each->cell,
                            value.text != NULL ? lg_arena_string (arena, value) : "null", problem);
      if (problem != LG_PROBLEM_NONE)
        {
          g_autofree char *message = lg_spelling_dup_message (&spelling, problem, cell);
          lg_assert_contains (message, each->cell);
        }
    }
}

#define CASES(...) ((const Case[]){ __VA_ARGS__, { NULL } })
#define PLAIN(type) ((LgSpelling){ LG_TYPE_##type, .now = NOW }), 0

static void
test_integers (void)
{
  assert_cases (
      PLAIN (INTEGER),
      CASES ({ "0", "0" }, { "-0", "0" }, { "+5", "5" }, { "007", "7" }, { "\u221212", "-12" },
             { "12.0", "12" }, { "1.2e1", "12" }, { "1E3", "1000" }, { "1,234", "1234" },
             { "1.234.567", "1234567" }, { "1\u00A0234", "1234" },
             { "9223372036854775807", "9223372036854775807" },
             { "-9223372036854775808", "-9223372036854775808" },
             { "9223372036854775808", NULL, LG_PROBLEM_TOO_LARGE },
             { "1e19", NULL, LG_PROBLEM_TOO_LARGE }, { "2.6", NULL, LG_PROBLEM_HAS_FRACTION },
             { "1.234", NULL, LG_PROBLEM_DECIMAL_MARK }, { "1.000", NULL, LG_PROBLEM_DECIMAL_MARK },
             { "-" }, { "1 2" }, { "0x10" }, { "--1" }));
}

static void
test_decimals (void)
{
  assert_cases (PLAIN (DECIMAL),
                CASES ({ "12.50", "12.5" }, { "100", "100" }, { "100.00", "100" }, { "-0.00", "0" },
                       { ".5", "0.5" }, { "-.5", "-0.5" }, { "5.", "5" }, { "1.234", "1.234" },
                       { "12,5", "12.5" }, { "0,123", "0.123" }, { "1234,567", "1234.567" },
                       { "1,234.5", "1234.5" }, { "1.234,5", "1234.5" }, { "1 234,5", "1234.5" },
                       { "1\u202F234\u2009567", "1234567" }, { "1'234.50", "1234.5" },
                       { "12,34,567.8", "1234567.8" }, { "1.5e-3", "0.0015" }, { "1,5E+2", "150" },
                       { "70000000000000000001.50", "70000000000000000001.5" },
                       { "1,234", NULL, LG_PROBLEM_DECIMAL_MARK },
                       { "1e99999999999", NULL, LG_PROBLEM_TOO_LARGE }, { "." }, { "e5" }, { "1e" },
                       { "1,23,4" }, { "12,34.5" }, { "1,234 567.5" }, { "1.2.3" }, { "NaN" },
                       { "5 kg" }));
}

static void
test_stated_decimal_mark (void)
{
  const LgSpelling comma = { LG_TYPE_DECIMAL, .decimal_mark = ',' };

  assert_cases (comma, 0,
                CASES ({ "1.234", "1234" }, { "1,234", "1.234" }, { "7", "7" },
                       { "6.5", NULL, LG_PROBLEM_NOT_THE_STATED_SPELLING }, { "x" }));
  assert_cases ((LgSpelling){ LG_TYPE_DECIMAL, .decimal_mark = '.' }, 0,
                CASES ({ "1,234", "1234" }, { "6,5", NULL, LG_PROBLEM_NOT_THE_STATED_SPELLING }));
  assert_cases (comma, LG_CELL_NATIVE, CASES ({ "1.234", "1.234" }, { "6.5", "6.5" }));
}

static void
test_booleans (void)
{
  assert_cases (PLAIN (BOOLEAN),
                CASES ({ "TRUE", "1" }, { "False", "0" }, { "yEs", "1" }, { "NO", "0" },
                       { "Y", "1" }, { "n", "0" }, { "1", "1" }, { "0", "0" }, { "t", "1" },
                       { "F", "0" }, { "2" }, { "on" }, { "yet" }, { "trUx" }, { "faxse" },
                       { "falxe" }, { "txue" }, { "falsey" }));
}

static void
test_dates (void)
{
  assert_cases (PLAIN (DATE), CASES ({ "2024-02-29", "2024-02-29" }, { "2024/1/31", "2024-01-31" },
                                     { "20240131", "2024-01-31" }, { "03.04.2024", "2024-04-03" },
                                     { "3. 4. 2024", "2024-04-03" }, { "1/31/2024", "2024-01-31" },
                                     { "31-01-2024", "2024-01-31" }, { "3/3/2024", "2024-03-03" },
                                     { "31-Jan-2024", "2024-01-31" }, { "31JAN2024", "2024-01-31" },
                                     { "Sept. 3rd, 2024", "2024-09-03" },
                                     { "Wednesday, 31 January 2024", "2024-01-31" },
                                     { "2024-01-31 00:00:00", "2024-01-31" },
                                     { "1/31/2024 12:00 AM", "2024-01-31" },
                                     { "2024-01-31T00:00:00.000Z", "2024-01-31" },
                                     { "2023-02-29", NULL, LG_PROBLEM_NO_SUCH_DATE },
                                     { "1900-02-29", NULL, LG_PROBLEM_NO_SUCH_DATE },
                                     { "0000-00-00", NULL, LG_PROBLEM_NO_SUCH_DATE },
                                     { "01.31.2024", NULL, LG_PROBLEM_NO_SUCH_DATE },
                                     { "Mon, 31 Jan 2024", NULL, LG_PROBLEM_NO_SUCH_DATE },
                                     { "2024-01-31 00:00:00.1", NULL, LG_PROBLEM_HAS_TIME },
                                     { "03/04/2024", NULL, LG_PROBLEM_DAY_OR_MONTH }, { "2024-01" },
                                     { "Jan 2024" }, { "45322", NULL, LG_PROBLEM_DAY_NUMBER },
                                     { "31012024" }, { "2024-01/31" }, { "31 Janx 2024" }));
}

static void
test_times (void)
{
  assert_cases (PLAIN (TIME),
                CASES ({ "23:59:59", "23:59:59" }, { "9:30", "09:30:00" },
                       { "09:30:00.250", "09:30:00.25" }, { "09:30:10.000", "09:30:10" },
                       { "9:30\u202FPM", "21:30:00" }, { "12:05am", "00:05:00" },
                       { "12 p.m.", "12:00:00" }, { "09:30:00Z", "09:30:00" }, { "24:00:00" },
                       { "09:60" }, { "9" }, { "13:00 PM" }, { "9:3" }, { "09:30:00." },
                       { "09:30+02:00" }));
}

static void
test_datetimes (void)
{
  assert_cases (PLAIN (DATETIME),
                CASES ({ "2024-06-01T08:00:00Z", "2024-06-01T08:00:00" },
                       { "2024-06-01 08:00:00.250", "2024-06-01T08:00:00.25" },
                       { "2024-06-01T01:00:00+02:00", "2024-05-31T23:00:00" },
                       { "2024-12-31 23:30:00.5 -0130", "2025-01-01T01:00:00.5" },
                       { "2024-06-01 08:00:00+00", "2024-06-01T08:00:00" },
                       { "1900-01-01 00:09:21+00:09:21", "1900-01-01T00:00:00" },
                       { "1/31/2024 9:30", "2024-01-31T09:30:00" },
                       { "Jan 31, 2024 at 9:30 PM", "2024-01-31T21:30:00" },
                       { "Wed, 31 Jan 2024 09:30:00 GMT", "2024-01-31T09:30:00" },
                       { "20240131T093000Z", "2024-01-31T09:30:00" },
                       { "2024-01-31", "2024-01-31T00:00:00" },
                       { "0001-01-01T00:00:00+01:00", NULL, LG_PROBLEM_NO_SUCH_DATE },
                       { "2024-01-31T25:00:00" }, { "2024-01-31 09:30 EST" }, { "2024-01-31T" },
                       { "2024-01-31 09:30+01:00:6" }, { "2024-01-31 09:30+01:00:60" }));
}

static void
test_local_times (void)
{
  g_autoptr (GTimeZone) berlin = lg_time_zone_new ("Europe/Berlin", NULL);
  g_autoptr (GTimeZone) ahead = lg_time_zone_new ("UTC+2", NULL);

  assert_cases ((LgSpelling){ LG_TYPE_DATETIME, .zone = berlin }, 0,
                CASES ({ "2024-01-31T09:30:00", "2024-01-31T08:30:00" },
                       { "2024-07-01 00:30", "2024-06-30T22:30:00" },
                       { "2024-07-01T00:30:00Z", "2024-07-01T00:30:00" },
                       { "2024-03-31 03:00", "2024-03-31T01:00:00" },
                       { "2024-03-31 02:30", NULL, LG_PROBLEM_CLOCK_CHANGE },
                       { "2024-10-27 02:30", NULL, LG_PROBLEM_CLOCK_CHANGE },
                       { "2024-10-27 02:30+01:00", "2024-10-27T01:30:00" }));
  assert_cases ((LgSpelling){ LG_TYPE_DATETIME, .zone = ahead }, 0,
                CASES ({ "2024-01-31T09:30:00", "2024-01-31T07:30:00" }));

  const char *const unknown[] = { "Mars/Base",     "Berlin", "",      "/etc/passwd",
                                  "Europe/../UTC", "EST-5",  "CET+1", "UTC+20" };
  for (gsize i = 0; i < G_N_ELEMENTS (unknown); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (lg_time_zone_new (unknown[i], &error));
      g_assert_error (error, LG_SPELLING_ERROR, LG_SPELLING_ERROR_TIME_ZONE);
    }
}

static void
test_formats (void)
{
  const LgProblem unfit = LG_PROBLEM_NOT_THE_STATED_SPELLING;

  assert_cases (PLAIN (DATE), CASES ({ "3/4/2024", "2024-04-03", .format = "%d/%m/%Y" },
                                     { "09/25/20", "2020-09-25", .format = "%x" },
                                     { "1-Feb-69", "1969-02-01", .format = "%d-%b-%y" },
                                     { "2024-060", "2024-02-29", .format = "%Y-%j" },
                                     { "2024-03", "2024-03-01", .format = "%Y-%m" },
                                     { "2024-04-03", NULL, unfit, "%d/%m/%Y" },
                                     { "3/4/24", NULL, unfit, "%d/%m/%Y" },
                                     { "04/30/2024", NULL, LG_PROBLEM_NO_SUCH_DATE, "%d/%m/%Y" },
                                     { "2023-366", NULL, LG_PROBLEM_NO_SUCH_DATE, "%Y-%j" }));
  assert_cases (
      PLAIN (DATETIME),
      CASES ({ "2024-01-31 09.30.15,120 +0100", "2024-01-31T08:30:15.12",
               .format = "%F %H.%M.%S,%f %z" },
             { "1/2/2024 12:10 AM", "2024-01-02T00:10:00", .format = "%-m/%-d/%Y %I:%M %p" },
             { "Sat Feb  3 04:05:06 2024", "2024-02-03T04:05:06", .format = "%c" }));
  assert_cases ((LgSpelling){ LG_TYPE_DATE }, LG_CELL_NATIVE,
                CASES ({ "2024-04-03", "2024-04-03", .format = "%d/%m/%Y" },
                       { "31012024", "2024-01-31", .format = "%d%m%Y" },
                       { "20240102", "2024-02-01", .format = "%Y%d%m" },
                       { "20240131", NULL, unfit, "%d/%m/%Y" }));

  const char *const refused[] = { "dd/MM/yyyy", "%d/%m", "%Y-%M-%d", "%Y-%q", "%Y%", "%F %I:%M" };
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (lg_spelling_check_format (LG_TYPE_DATETIME, refused[i], NULL));
  g_assert_false (lg_spelling_check_format (LG_TYPE_INTEGER, "%F", NULL));
  g_assert_true (lg_spelling_check_format (LG_TYPE_TIME, "%Hh%M", NULL));
}

static void
test_error_cells (void)
{
  for (LgType type = 0; type < LG_N_TYPES; type++)
    assert_cases ((LgSpelling){ type }, LG_CELL_ERROR,
                  CASES ({ "#N/A", NULL, LG_PROBLEM_ERROR_CELL }));
}

/* Types the cells, parted by spaces, as a job would. A problem shows as “?”. */
static void
assert_spelled (LgSpelling spelling, const char *cells_text, const char *expected,
                const char *note_part)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_auto (GStrv) texts = g_strsplit (cells_text, " ", -1);
  g_autoptr (GString) shown = g_string_new (NULL);
  LgCell cells[8], values[8];
  guint8 problems[8];
  guint n_cells = g_strv_length (texts);
  LgEvidence evidence = { 0 };

  for (guint i = 0; i < n_cells; i++)
    cells[i] = lg_cell_from_string (texts[i]);
  lg_spelling_parse_many (&spelling, cells, n_cells, arena, values, problems, &evidence);
  if (lg_spelling_settle (&spelling, evidence))
    lg_spelling_parse_many (&spelling, cells, n_cells, arena, values, problems, &evidence);
  g_assert_false (lg_spelling_settle (&spelling, evidence));

  for (guint i = 0; i < n_cells; i++)
    g_string_append_printf (shown, "%s%s", i > 0 ? " " : "",
                            problems[i] != 0 ? "?" : lg_arena_string (arena, values[i]));
  g_assert_cmpstr (shown->str, ==, expected);

  g_autofree char *note = lg_spelling_dup_note (&spelling, "c");
  if (note_part != NULL)
    lg_assert_contains (note, note_part);
  else
    g_assert_null (note);
}

static void
assert_column (LgType type, const char *cells_text, const char *expected, const char *note_part)
{
  assert_spelled ((LgSpelling){ type, .now = NOW }, cells_text, expected, note_part);
}

static void
test_amounts (void)
{
  assert_cases (PLAIN (DECIMAL),
                CASES ({ "£1,234.50", "1234.5" }, { "-$2.60", "-2.6" }, { "£-3.10", "-3.1" },
                       { "1.250,00\u00A0€", "1250" }, { "CHF 1'234.50", "1234.5" },
                       { "Fr. 12.-", "12" }, { "12,- €", "12" }, { "$5 USD", "5" },
                       { "R$ 1.234,56", "1234.56" }, { "$.50", "0.5" }, { "£1,234", "1234" },
                       { "($1,200.50)", "-1200.5" }, { "$(4)", "-4" }, { "(0.00)", "0" },
                       { "80,50-", "-80.5" }, { "'-3", "-3" }, { "￥１２００", "1200" },
                       { "8%", "0.08" }, { "12,5 %", "0.125" }, { "(2%)", "-0.02" },
                       { "1.234 €", NULL, LG_PROBLEM_DECIMAL_MARK }, { "(-5)" }, { "-5-" },
                       { "(5" }, { "5)" }, { "$" }, { "$5€" }, { "$5%" }, { "5%%" }, { "50¢" },
                       { "ABC 5" }, { "12XXX" }, { "$5k" }, { "5-6" }));
  assert_cases (PLAIN (INTEGER), CASES ({ "200%", "2" }, { "8%", NULL, LG_PROBLEM_HAS_FRACTION }));
  assert_cases ((LgSpelling){ LG_TYPE_DECIMAL, .is_bare = TRUE }, 0,
                CASES ({ "-.5", "-0.5" }, { "$5" }, { "5%" }, { "(5)" }, { "5-" }, { "'5" }));
}

static void
test_the_fewer_units_are_problems (void)
{
  assert_column (LG_TYPE_DECIMAL, "$4 $5 €6 7", "4 5 ? 7", "in $");
  assert_column (LG_TYPE_DECIMAL, "€4 5EUR", "4 5", "in EUR");
  assert_column (LG_TYPE_DECIMAL, "$4 €6", "? ?", NULL);
  assert_column (LG_TYPE_DECIMAL, "8 12.5 9%", "8 12.5 ?", NULL);
  assert_column (LG_TYPE_DECIMAL, "8% 9% 12.5 0", "0.08 0.09 ? 0", "hundredths");
  assert_column (LG_TYPE_DECIMAL, "8% 9", "? ?", NULL);
  assert_column (LG_TYPE_DECIMAL, "(5) 6", "-5 6", "negative");
}

static void
test_computed_numbers_have_no_unit (void)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  const LgCell cells[] = { { "8", 1, LG_CELL_NATIVE },
                           { "1e1", 3, LG_CELL_NATIVE },
                           { "9", 1, 0 } };
  LgCell values[3];
  guint8 problems[3];

  for (LgType type = LG_TYPE_INTEGER; type <= LG_TYPE_DECIMAL; type++)
    {
      LgEvidence evidence = { 0 };

      lg_spelling_parse_many (&(LgSpelling){ type, .is_computed = TRUE }, cells, 3, arena, values,
                              problems, &evidence);
      g_assert_cmpuint (evidence.n_plain, ==, 1);
    }
}

static void
test_two_digit_years (void)
{
  assert_cases (PLAIN (DATE),
                CASES ({ "4-Nov-16", "2016-11-04" }, { "4/23/24", "2024-04-23" },
                       { "1-Jun-46", "2046-06-01" }, { "2-Jun-46", "1946-06-02" },
                       { "31.12.99", "1999-12-31" }, { "29-Feb-00", "2000-02-29" },
                       { "1.1.50", "1950-01-01", .format = "%d.%m.%y" }, { "1/31/4" }));
  assert_cases ((LgSpelling){ LG_TYPE_DATE, .now = NOW, .earliest_year = 1920 }, 0,
                CASES ({ "1-Jan-20", "1920-01-01" }, { "31-Dec-19", "2019-12-31" },
                       { "29-Feb-01", NULL, LG_PROBLEM_NO_SUCH_DATE }));
  assert_column (LG_TYPE_DATE, "4/23/24 11/2/24", "2024-04-23 2024-11-02", "1946 and 2046");

  /* The year may as well come first in these. */
  assert_column (LG_TYPE_DATE, "24/03/25 24/03/26 24/04/02", "? ? ?", "two-digit years");
}

static void
test_month_names (void)
{
  assert_cases (PLAIN (DATE),
                CASES ({ "03. Mär 2024", "2024-03-03" }, { "17. OKT. 2024", "2024-10-17" },
                       { "1er février 2024", "2024-02-01" }, { "14 juil. 2024", "2024-07-14" },
                       { "3 de marzo de 2024", "2024-03-03" }, { "5-ene-24", "2024-01-05" },
                       { "9 giu 2024", "2024-06-09" }, { "2 mrt 2024", "2024-03-02" },
                       { "7 out 2024", "2024-10-07" }, { "1 października 2024", "2024-10-01" },
                       { "Montag, 3. Juni 2024", "2024-06-03" }, { "3 jui 2024" }));
}

static void
test_day_numbers (void)
{
  assert_cases ((LgSpelling){ LG_TYPE_DATE, .excel_days = TRUE }, 0,
                CASES ({ "45322", "2024-01-31" }, { "61", "1900-03-01" },
                       { "20240131", "2024-01-31" }, { "45322.5", NULL, LG_PROBLEM_HAS_TIME },
                       { "60" }));
  assert_cases ((LgSpelling){ LG_TYPE_DATETIME, .excel_days = TRUE }, 0,
                CASES ({ "45322,3333333333", "2024-01-31T08:00:00" }));
}

static void
test_the_table_answers_what_a_column_leaves_open (void)
{
  const LgSpelling dates = { LG_TYPE_DATE, .usual_order = 'd' };
  const LgSpelling comma = { LG_TYPE_DECIMAL, .usual_mark = ',' };

  assert_spelled (dates, "03/04/2024", "2024-04-03", "as the table says");
  assert_spelled (dates, "03/04/2024 6/25/2024", "2024-03-04 2024-06-25", "month first");
  assert_spelled (comma, "1,234 2.500", "1.234 2500", "as the table says");
  assert_spelled (comma, "1.234 7", "1234 7", "as the table says");
  assert_spelled (comma, "1.234 12.5", "1.234 12.5", NULL);
  assert_spelled ((LgSpelling){ LG_TYPE_DECIMAL, .usual_mark = '.' }, "1,234", "1234",
                  "as the table says");
}

static void
test_advice_fits_the_cell (void)
{
  static const struct
  {
    LgType type;
    const char *cell;
    const char *advice;
  } cases[] = {
    { LG_TYPE_INTEGER, "NULL", "“nulls”" },
    { LG_TYPE_DATE, "0000-00-00", "“nulls”" },
    { LG_TYPE_INTEGER, "1\u200B2", "1<U+200B>2" },
    { LG_TYPE_DECIMAL, "5 kg", "the number alone" },
    { LG_TYPE_DECIMAL, "2024-03-01", "a date or a time" },
    { LG_TYPE_DATE, "45322", "31 January 2024" },
    { LG_TYPE_DATE, "01.31.2024", "%m.%d.%Y" },
    { LG_TYPE_DATE, "31012024", "%d%m%Y" },
    { LG_TYPE_DATE, "03/04/2024", "“date_order”" },
    { LG_TYPE_TIME, "0930", "%H%M" },
    { LG_TYPE_DATETIME, "2024-01-31 09:30 EST", "“time_zone”" },
  };
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      LgSpelling spelling = { cases[i].type, .now = NOW };
      LgCell cell = lg_cell_from_string (cases[i].cell), value;
      g_autofree char *message = lg_spelling_dup_message (
          &spelling, lg_spelling_parse (&spelling, cell, arena, &value), cell);

      lg_assert_contains (message, cases[i].advice);
    }
}

static void
test_other_cells_settle_two_readings (void)
{
  assert_column (LG_TYPE_DATE, "03/04/2024 25/06/2024", "2024-04-03 2024-06-25", "day first");
  assert_column (LG_TYPE_DATE, "03/04/2024 6/25/2024", "2024-03-04 2024-06-25", "month first");
  assert_column (LG_TYPE_DATE, "03/04/2024 25/06/2024 6/25/2024", "? 2024-06-25 2024-06-25", NULL);
  assert_column (LG_TYPE_DATE, "03/04/2024 45/06/2024 2024-06-25", "? ? 2024-06-25", NULL);
  assert_column (LG_TYPE_DECIMAL, "1,234 12.50", "1234 12.5", "grouping");
  assert_column (LG_TYPE_DECIMAL, "1,234 12,5", "1.234 12.5", "decimal mark");
  assert_column (LG_TYPE_DECIMAL, "1,234 12,5 12.5", "? 12.5 12.5", NULL);
  assert_column (LG_TYPE_DECIMAL, "1,234 1.234 7", "? 1.234 7", NULL);
  assert_column (LG_TYPE_DECIMAL, "1.234 12,5", "? 12.5", NULL);
  assert_column (LG_TYPE_INTEGER, "1,000 12,0", "? 12", NULL);
  assert_column (LG_TYPE_INTEGER, "1,000 12,5", "1000 ?", NULL);
  assert_column (LG_TYPE_DECIMAL, "1,125 2,125 3.50", "? ? 3.5", NULL);
  assert_column (LG_TYPE_DECIMAL, "1,200 3,400 12.50 7.5", "1200 3400 12.5 7.5", "grouping");
  assert_column (LG_TYPE_DECIMAL, "1,200 3,400 1,234.56", "1200 3400 1234.56", "grouping");
  assert_column (LG_TYPE_DECIMAL, "25,000 1,234 3,50", "? ? 3.5", NULL);
  assert_column (LG_TYPE_DECIMAL, "25,000 1,234 3,50 4,5", "25 1.234 3.5 4.5", "decimal mark");
  assert_column (LG_TYPE_DATE, "03.04.2024 25.03.2024", "2024-04-03 2024-03-25", NULL);
  assert_column (LG_TYPE_DATE, "03.04.2024 03.25.2024 04.04.2024", "? ? 2024-04-04", NULL);
  assert_column (LG_TYPE_DATE, "03.04.2024 02.31.2024", "2024-04-03 ?", NULL);
}

static void
test_rounded_whole_numbers (void)
{
  assert_column (LG_TYPE_INTEGER, "4.00638E+12 -4,00638E+11 1e11", "? ? ?", NULL);
  assert_column (LG_TYPE_INTEGER, "4.006381333931E+12 1.5e10", "4006381333931 15000000000", NULL);
  assert_column (LG_TYPE_DECIMAL, "4.00638E+12", "4006380000000", NULL);
}

static void
test_each_reading_comes_with_a_setting_that_works (void)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell cell = lg_cell_from_string ("3/4/2024 9:30 PM +02:00"), value;
  g_autoptr (GPtrArray) readings = lg_spelling_list_readings (LG_TYPE_DATETIME, cell);
  const char *const labels[] = { "3 April 2024", "4 March 2024" };
  const char *const values[] = { "2024-04-03T19:30:00", "2024-03-04T19:30:00" };

  g_assert_cmpuint (readings->len, ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      const LgReading *reading = readings->pdata[i];
      lg_spelling_parse (&(LgSpelling){ LG_TYPE_DATETIME, reading->format }, cell, arena, &value);
      g_assert_cmpstr (reading->label, ==, labels[i]);
      g_assert_cmpstr (lg_arena_string (arena, value), ==, values[i]);
    }

  g_autofree char *message = lg_spelling_dup_message (
      &(LgSpelling){ LG_TYPE_DECIMAL }, LG_PROBLEM_DECIMAL_MARK, lg_cell_from_string ("1,234"));
  lg_assert_contains (message, "could be 1234 or 1.234");
  lg_assert_contains (message, "decimal_mark");
}

static void
test_shortcuts_agree_with_the_general_parsers (void)
{
  static const struct
  {
    LgType type;
    const char *text;
  } starts[] = {
    { LG_TYPE_INTEGER, "-1200" },
    { LG_TYPE_DECIMAL, "-10.500" },
    { LG_TYPE_DECIMAL, "120.50000" },
    { LG_TYPE_DECIMAL, "12000.00" },
    { LG_TYPE_DATE, "2024-02-29" },
    { LG_TYPE_DATE, "1000-10-31" },
    { LG_TYPE_TIME, "23:59:50.50" },
    { LG_TYPE_DATETIME, "2024-12-30 20:00:00.10Z" },
    { LG_TYPE_DATETIME, "1900-02-28T23:59:59" },
  };
  static const char alphabet[] = "0000123456789-.,:/TZ;";
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint round = 0; round < 200000; round++)
    {
      LgSpelling spelling = { starts[round % G_N_ELEMENTS (starts)].type };
      const char *start = starts[round % G_N_ELEMENTS (starts)].text;
      gint32 full = (gint32) strlen (start);
      gint32 len = MAX (g_rand_int_range (random, 1, full + 1), g_rand_boolean (random) ? full : 1);
      g_autofree char *bytes = g_memdup2 (start, len);
      for (int n = g_rand_int_range (random, 0, 3); n > 0; n--)
        bytes[g_rand_int_range (random, 0, len)] =
            alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)];

      LgCell cell = { bytes, len }, quick, general = LG_CELL_NULL;
      LgEvidence evidence = { 0 }, shown = { 0 };
      LgParser parser = { &spelling, arena, &shown };
      guint8 problem;
      lg_arena_reset (arena);
      lg_spelling_parse_many (&spelling, &cell, 1, arena, &quick, &problem, &evidence);
      g_assert_cmpint (problem, ==,
                       (lg_type_is_number (spelling.type) ? lg_parse_number : lg_parse_moment) (
                           &parser, lg_text_trim (cell), &general));
      g_assert_cmpstr (lg_arena_string (arena, quick), ==, lg_arena_string (arena, general));
      g_assert_cmpmem (&evidence, sizeof evidence, &shown, sizeof evidence);
    }
}

static void
test_local_times_agree_with_glib (void)
{
  enum
  {
    N_CELLS = 5000
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GTimeZone) zone = lg_time_zone_new ("America/New_York", NULL);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell *cells = lg_arena_array (arena, LgCell, N_CELLS),
         *values = lg_arena_array (arena, LgCell, N_CELLS);
  gint64 seconds[N_CELLS];
  guint8 problems[N_CELLS];
  LgEvidence evidence = { 0 };

  for (guint i = 0; i < N_CELLS; i++)
    {
      seconds[i] = g_rand_int_range (random, -1000000000, 2000000000);
      g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (seconds[i]);
      g_autoptr (GDateTime) local = g_date_time_to_timezone (utc, zone);
      g_autofree char *text = g_date_time_format (local, "%F %T");
      cells[i] = lg_arena_copy (arena, text, strlen (text));
    }
  guint n_repeated = lg_spelling_parse_many (&(LgSpelling){ LG_TYPE_DATETIME, .zone = zone }, cells,
                                             N_CELLS, arena, values, problems, &evidence);
  g_assert_cmpuint (n_repeated, <, 10);
  for (guint i = 0; i < N_CELLS; i++)
    if (problems[i] != LG_PROBLEM_CLOCK_CHANGE)
      g_assert_cmpint (lg_datetime_to_unix (values[i]), ==, seconds[i] * G_USEC_PER_SEC);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/spelling/integers", test_integers);
  g_test_add_func ("/spelling/decimals", test_decimals);
  g_test_add_func ("/spelling/stated-decimal-mark", test_stated_decimal_mark);
  g_test_add_func ("/spelling/booleans", test_booleans);
  g_test_add_func ("/spelling/dates", test_dates);
  g_test_add_func ("/spelling/amounts", test_amounts);
  g_test_add_func ("/spelling/the-fewer-units-are-problems", test_the_fewer_units_are_problems);
  g_test_add_func ("/spelling/computed-numbers-have-no-unit", test_computed_numbers_have_no_unit);
  g_test_add_func ("/spelling/two-digit-years", test_two_digit_years);
  g_test_add_func ("/spelling/month-names", test_month_names);
  g_test_add_func ("/spelling/day-numbers", test_day_numbers);
  g_test_add_func ("/spelling/the-table-answers-what-a-column-leaves-open",
                   test_the_table_answers_what_a_column_leaves_open);
  g_test_add_func ("/spelling/advice-fits-the-cell", test_advice_fits_the_cell);
  g_test_add_func ("/spelling/times", test_times);
  g_test_add_func ("/spelling/datetimes", test_datetimes);
  g_test_add_func ("/spelling/local-times", test_local_times);
  g_test_add_func ("/spelling/rounded-whole-numbers", test_rounded_whole_numbers);
  g_test_add_func ("/spelling/formats", test_formats);
  g_test_add_func ("/spelling/error-cells", test_error_cells);
  g_test_add_func ("/spelling/other-cells-settle-two-readings",
                   test_other_cells_settle_two_readings);
  g_test_add_func ("/spelling/each-reading-comes-with-a-setting-that-works",
                   test_each_reading_comes_with_a_setting_that_works);
  g_test_add_func ("/spelling/shortcuts-agree-with-the-general-parsers",
                   test_shortcuts_agree_with_the_general_parsers);
  g_test_add_func ("/spelling/local-times-agree-with-glib", test_local_times_agree_with_glib);
  return g_test_run ();
}
