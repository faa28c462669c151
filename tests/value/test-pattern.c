/* Patterns whose meaning depends on the version of PCRE2. */
#include "lg-test-support.h"
#include "value/lg-pattern.h"

static void
test_counts_with_two_meanings (void)
{
  static const char *const refused[][2] = {
    { "^\\d{,3}$", "“{0,3}”" },  { "a{ 1, 3 }", "“{1,3}”" },       { "a{2 }", "“{2}”" },
    { "a{1,\t}", "“{1,}”" },     { "[[:alpha:]]{,3}", "“{0,3}”" }, { "\\\\{,3}", "“{0,3}”" },
    { "\\p{L}{,3}", "“{0,3}”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (lg_pattern_new (refused[i][0], &error));
      lg_assert_contains (error->message, refused[i][1]);
      g_assert_true (lg_pattern_check_syntax (refused[i][0], NULL));
    }
}

static void
test_braces_with_one_meaning (void)
{
  static const char *const taken[][2] = {
    { "^a{0,3}b{2}c{1,}$", "abbc" },
    { "a\\{,3}", "a{,3}" },
    { "^[]{,3}]+$", "{]" },
    { "[[:digit:]{,3}]", "," },
    { "\\Qa{,3}", "a{,3}" },
    { "a{,}", "a{,}" },
    { "a{ }", "a{ }" },
    { "a(?#{,3})", "a" },
    { "a{1, x}{", "a{1, x}{" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (taken); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (LgPattern) pattern = lg_pattern_new (taken[i][0], &error);

      g_assert_no_error (error);
      g_assert_cmpint (lg_pattern_match (pattern, lg_cell_from_string (taken[i][1])), ==,
                       LG_MATCH_YES);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/pattern/counts-with-two-meanings", test_counts_with_two_meanings);
  g_test_add_func ("/pattern/braces-with-one-meaning", test_braces_with_one_meaning);
  return g_test_run ();
}
