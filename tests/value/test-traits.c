/* Placeholders, garbled text, capitals, and variants of a spelling. */
#include "value/lg-cell-traits.h"
#include "value/lg-variants.h"

#define CELL lg_cell_from_string

/* The lists are separated by bars. */
static void
assert_trait (gboolean (*has_trait) (LgCell), const char *with, const char *without)
{
  g_auto (GStrv) yes = g_strsplit (with, "|", -1);
  g_auto (GStrv) no = g_strsplit (without, "|", -1);

  for (char **text = yes; *text != NULL; text++)
    g_assert_cmpstr (has_trait (CELL (*text)) ? *text : NULL, ==, *text);
  for (char **text = no; *text != NULL; text++)
    g_assert_cmpstr (has_trait (CELL (*text)) ? *text : NULL, ==, NULL);
  g_assert_false (has_trait (LG_CELL_NULL));
}

static void
test_traits (void)
{
  assert_trait (lg_cell_is_placeholder, "N/A|#N/A|NULL|null|-|---|?|Unknown|#REF!|NaN|—|\\N",
                "NA|None|Nan|-1|0|Nullarbor|#1|n|");
  assert_trait (lg_cell_may_be_placeholder, "NA|None|TBC", "N|Namibia");
  assert_trait (lg_cell_is_garbled, "CafÃ©|itâ€™s|Â£5|a\uFFFDb|Å‚|Ð¼Ð¸Ñ€|ï»¿id|æ—¥æœ¬",
                "Café|SÃO PAULO|«\u00A0café\u00A0»|“é…”|NESTLÉ®|Ø½|MÜŠ|日本|Ã|plain");
  assert_trait (lg_cell_is_upper_case, "ACME LTD|É|STRAßE|A1", "Acme|CAFé|123|日本|");
}

static void
assert_folds (const char *text, const char *gap, const char *expected)
{
  g_autoptr (GString) folded = g_string_new ("old");

  lg_variant_fold (CELL (text), gap, folded);
  g_assert_cmpstr (folded->str, ==, expected);
}

static void
test_fold (void)
{
  assert_folds (" O’Brien  & Söhne, S.A. ", " ", "obrien sohne s a");
  assert_folds ("STRAẞE-Łódź", "", "strasselodz");
  assert_folds ("Acme™", " ", "acme");
  assert_folds ("कि", "", "कि");
  assert_folds (NULL, " ", "");
  g_assert_true (lg_variant_numbers_differ (CELL ("Depot 12"), CELL ("Depot 1 2")));
  g_assert_true (lg_variant_numbers_differ (CELL ("Depot"), CELL ("Depot 1")));
  g_assert_false (lg_variant_numbers_differ (CELL ("12 High St"), CELL ("no. 12")));
}

static guint
measure_plainly (const char *a, guint n_a, const char *b, guint n_b)
{
  guint d[10][10];

  for (guint i = 0; i <= n_a; i++)
    for (guint j = 0; j <= n_b; j++)
      {
        d[i][j] = i + j;
        if (i > 0 && j > 0)
          d[i][j] =
              MIN (MIN (d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          d[i][j] = MIN (d[i][j], d[i - 2][j - 2] + 1);
      }
  return d[n_a][n_b];
}

static void
test_distance (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autofree char *long_text = g_strnfill (1000, 'a');

  g_assert_cmpuint (lg_variant_distance (CELL ("Zürich"), CELL ("Zurihc"), 2), ==, 2);
  g_assert_cmpuint (lg_variant_distance (CELL (long_text), CELL (long_text + 2), 3), ==, 2);
  for (guint round = 0; round < 20000; round++)
    {
      char a[9], b[9];
      guint n_a = g_rand_int_range (dice, 0, 10), n_b = g_rand_int_range (dice, 0, 10);
      guint limit = g_rand_int_range (dice, 0, 5);

      for (guint i = 0; i < sizeof a; i++)
        {
          a[i] = (char) g_rand_int_range (dice, 'a', 'd');
          b[i] = (char) g_rand_int_range (dice, 'a', 'd');
        }
      g_assert_cmpuint (lg_variant_distance ((LgCell){ a, n_a, 0 }, (LgCell){ b, n_b, 0 }, limit),
                        ==, MIN (measure_plainly (a, n_a, b, n_b), limit + 1));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/traits/cells", test_traits);
  g_test_add_func ("/traits/fold", test_fold);
  g_test_add_func ("/traits/distance", test_distance);
  return g_test_run ();
}
