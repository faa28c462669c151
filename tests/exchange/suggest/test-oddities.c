#include "lg-test-inspection.h"

#include <math.h>

#define N_ROWS 400

enum
{
  ID,
  SUPPLIER,
  TEAM,
  AMOUNT,
  DAY,
  ZIP,
  EAN,
  TITLE,
  N_COLUMNS
};

typedef struct
{
  const char *cells[N_ROWS][N_COLUMNS];
  LgArena *arena;
} Sheet;

static const char *
make_words (GRand *dice, LgArena *arena)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (int n = g_rand_int_range (dice, 2, 6); n > 0; n--)
    {
      g_string_append (words, words->len > 0 ? " " : "");
      for (int i = g_rand_int_range (dice, 3, 9); i > 0; i--)
        g_string_append_c (words, (char) g_rand_int_range (dice, 'a', 'z' + 1));
    }
  return lg_arena_copy (arena, words->str, words->len).text;
}

/* A clean file. Its amounts have the long tail of real payments. */
static void
fill (Sheet *sheet, guint32 seed)
{
  static const char *const teams[] = { "Parks", "Roads", "Housing", "Revenue", "Unknown" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  LgArena *arena = sheet->arena = lg_arena_new ();

  for (guint row = 0; row < N_ROWS; row++)
    {
      const char **cells = sheet->cells[row];
      double size = 0;

      for (int i = 0; i < 6; i++)
        size += g_rand_double_range (dice, 0, 2.5);
      cells[ID] = lg_arena_printf (arena, "%u", row + 1);
      cells[SUPPLIER] = lg_arena_printf (arena, "Supplier %d Ltd", g_rand_int_range (dice, 0, 900));
      cells[TEAM] = teams[g_rand_int_range (dice, 0, G_N_ELEMENTS (teams))];
      cells[AMOUNT] = lg_arena_printf (arena, "%d.%02u", (int) exp (size), row % 100);
      cells[DAY] = lg_arena_printf (arena, "2024-03-%02d", g_rand_int_range (dice, 1, 29));
      cells[ZIP] = lg_arena_printf (arena, "%05d", g_rand_int_range (dice, 1000, 99999));
      cells[EAN] = lg_arena_printf (arena, "4006381%06d", g_rand_int_range (dice, 0, 999999));
      cells[TITLE] = make_words (dice, arena);
    }
}

/* Frees @sheet's cells. Returns: (transfer full): each oddity's kind, column, count and rows. */
static char *
dup_oddities (Sheet *sheet, const char *message)
{
  g_autoptr (GString) text = g_string_new ("id,supplier,team,amount,day,zip,ean,title\n");
  g_autoptr (LgInspection) inspection = NULL;
  GString *found = g_string_new (NULL);

  for (guint row = 0; row < N_ROWS; row++)
    for (guint column = 0; column < N_COLUMNS; column++)
      g_string_append_printf (text, "%s%c", sheet->cells[row][column],
                              column + 1 < N_COLUMNS ? ',' : '\n');
  lg_arena_free (sheet->arena);
  inspection = lg_test_inspect (text->str, 1);
  for (guint i = 0; i < inspection->oddities->len; i++)
    {
      const LgOddity *oddity = inspection->oddities->pdata[i];

      g_string_append_printf (
          found, "%s%s %s %u @%u", i > 0 ? "; " : "", lg_oddity_kind_get_name (oddity->kind),
          oddity->column >= 0 ? inspection->profile->columns[oddity->column].name : "-",
          oddity->count, g_array_index (oddity->rows, guint32, 0));
      if (i == 0 && message != NULL)
        lg_assert_contains (oddity->message, message);
    }
  return g_string_free (found, FALSE);
}

static void
assert_oddities (Sheet *sheet, const char *wanted, const char *message)
{
  g_autofree char *found = dup_oddities (sheet, message);

  g_assert_cmpstr (found, ==, wanted);
}

static void
test_clean_files (void)
{
  for (guint32 seed = 0; seed < 25; seed++)
    {
      Sheet sheet;

      fill (&sheet, seed);
      assert_oddities (&sheet, "", NULL);
    }
}

/* Each case puts one cell in the rows from 12 on. */
static void
test_cells (void)
{
  static const struct
  {
    guint column;
    const char *cell;
    guint n_rows;
    const char *found, *message;
  } cases[] = {
    { SUPPLIER, "", 12, "blanks supplier 12 @12", "is empty in 12 rows" },
    { TITLE, "", 100, "" },
    { SUPPLIER, "N/A", 1, "placeholders supplier 1 @12", "“N/A”" },
    { AMOUNT, "NA", 90, "placeholders amount 90 @12" },
    { TEAM, "Revenu", 2, "near_copies team 2 @12", "“Revenu” for “Revenue”" },
    { TEAM, "Raods", 1, "near_copies team 1 @12" },
    { TEAM, "Loads", 1, "" },
    { TEAM, "Museums", 1, "" },
    { TEAM, "ROADS.", 30, "variants team 30 @12", "“ROADS.” for “Roads”" },
    { TEAM, "Roads+", 30, "" },
    { AMOUNT, "999999999.00", 3, "far_values amount 3 @12", "The rest run from" },
    { AMOUNT, "-2000.00", 3, "" },
    { AMOUNT, "ten", 1, "other_type amount 1 @12" },
    { DAY, "1924-03-05", 1, "far_values day 1 @12", "from 2024-03-01 to 2024-03-28" },
    { DAY, "2023-12-05", 1, "" },
    { TITLE, "CafÃ©", 1, "garbled title 1 @12" },
    { ZIP, "2134", 7, "lost_zeros zip 7 @12", "5 digits" },
    { EAN, "4.00638E+12", 40, "scientific ean 40 @12" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Sheet sheet;

      fill (&sheet, 1);
      for (guint row = 10; row < 10 + cases[i].n_rows; row++)
        sheet.cells[row][cases[i].column] = cases[i].cell;
      assert_oddities (&sheet, cases[i].found, cases[i].message);
    }
}

static void
test_one_moment (void)
{
  static const char *const cases[][2] = {
    { "00:00:00", "lost_dates day 400 @2; blanks team 1 @2" },
    { "1900-01-01", "lost_dates day 400 @2; blanks team 1 @2" },
    { "2024-03-01", "blanks team 1 @2; one_date day 400 @2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Sheet sheet;

      fill (&sheet, 1);
      sheet.cells[0][TEAM] = "";
      for (guint row = 0; row < N_ROWS; row++)
        sheet.cells[row][DAY] = cases[i][0];
      assert_oddities (&sheet, cases[i][1], NULL);
    }
}

static void
test_cut_text (void)
{
  g_autofree char *found = NULL;
  Sheet sheet;

  fill (&sheet, 1);
  for (guint row = 0; row < N_ROWS; row++)
    sheet.cells[row][TITLE] = lg_arena_printf (sheet.arena, "%.25s", sheet.cells[row][TITLE]);
  found = dup_oddities (&sheet, "after 25 characters");
  g_assert_true (g_str_has_prefix (found, "cut_text title"));
}

/* None of them makes its cells odd too. */
static void
test_rows (void)
{
  Sheet sheet;

  fill (&sheet, 1);
  memcpy (sheet.cells[20], sheet.cells[3], sizeof sheet.cells[3]);
  for (guint column = 0; column < N_COLUMNS; column++)
    {
      sheet.cells[30][column] = column == SUPPLIER ? "Page 1 of 9" : "";
      sheet.cells[31][column] = "-----";
      sheet.cells[32][column] = "see below";
    }
  sheet.cells[40][TITLE] = "one,more";
  sheet.cells[50][TEAM] = sheet.cells[50][DAY] = sheet.cells[50][ZIP] = "";
  assert_oddities (
      &sheet, "broken_rows - 1 @42; repeated_rows - 1 @22; junk_rows - 2 @32; blanks team 1 @52",
      NULL);
}

static void
test_rows_repeat_by_chance (void)
{
  g_autoptr (GString) text = g_string_new ("size,colour\n");
  g_autoptr (LgInspection) inspection = NULL;

  for (guint row = 0; row < 100; row++)
    g_string_append_printf (text, "s%u,c%u\n", row % 3, row % 4);
  inspection = lg_test_inspect (text->str, 1);
  g_assert_cmpuint (inspection->oddities->len, ==, 0);
}

static void
test_threads_and_kept_rows (void)
{
  g_autoptr (GString) text = g_string_new ("id,name,size\n");

  for (guint row = 0; row < 60000; row++)
    g_string_append_printf (text, "%u,%s,%u\n", row, row % 7000 == 6999 ? "Anonymus" : "Anonymous",
                            row == 59000 ? 99999 : row % 90);
  for (guint n_threads = 1; n_threads <= 4; n_threads += 3)
    {
      g_autoptr (LgInspection) inspection = lg_test_inspect (text->str, n_threads);
      const LgOddity *typos = inspection->oddities->pdata[0];
      LgCell cells[4];

      g_assert_cmpuint (inspection->oddities->len, ==, 2);
      g_assert_cmpuint (inspection->n_odd_rows, ==, 9);
      g_assert_cmpuint (typos->count, ==, 8);
      g_assert_cmpuint (typos->origins->len, ==, 5);
      lg_listing_get_row (inspection->listing, g_array_index (typos->origins, guint32, 4), cells);
      g_assert_cmpstr (cells[0].text, ==, "35001");
      g_assert_cmpstr (cells[2].text, ==, "Anonymus");
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/oddities/clean-files", test_clean_files);
  g_test_add_func ("/oddities/cells", test_cells);
  g_test_add_func ("/oddities/one-moment", test_one_moment);
  g_test_add_func ("/oddities/cut-text", test_cut_text);
  g_test_add_func ("/oddities/rows", test_rows);
  g_test_add_func ("/oddities/rows-repeat-by-chance", test_rows_repeat_by_chance);
  g_test_add_func ("/oddities/threads-and-kept-rows", test_threads_and_kept_rows);
  return g_test_run ();
}
