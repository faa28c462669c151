/* A schema's patterns and ours, with libxml2 as the judge of what XML Schema means. */
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "lg-test-support.h"
#include "value/lg-pattern.h"

#include <libxml/xmlregexp.h>

#define PICK(random, list) (list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))]

static const char *const letters[] = { "a", "b", "A", "é", "É", "β", "1",  "٣",  "_",
                                       "+", "-", "$", "^", "]", " ", "\n", "\r", "\u00A0" };

static gboolean
matches (const LgPattern *pattern, const char *text)
{
  return lg_pattern_match (pattern, lg_cell_from_string (text)) == LG_MATCH_YES;
}

static LgPattern *
read_pattern (const char *stated)
{
  g_autoptr (GError) error = NULL;
  gboolean is_doubtful;
  g_autofree char *source = lg_schema_pattern_read (stated, &is_doubtful, &error);

  g_assert_no_error (error);
  return lg_pattern_new (source, NULL);
}

static void
test_sets_are_those_of_xml_schema (void)
{
  static const char *const sets[] = {
    ".",
    "\\w",
    "\\W",
    "\\d",
    "\\D",
    "\\s",
    "\\S",
    "[\\w-]",
    "[a\\S]",
    "[^\\w]",
    "[^\\sa]",
    "[a-z-[aeiou]]",
    "\\p{Lu}",
    "\\P{L}",
    "[\\w-[\\d]]",
    "\\p{IsGreek}",
    "[\\^\\]]",
    "[\\p{L}-[\\p{Lu}]]",
    "$",
    "^",
    "\\P{IsBasicLatin}",
  };

  for (gsize s = 0; s < G_N_ELEMENTS (sets); s++)
    {
      g_autoptr (LgPattern) ours = read_pattern (sets[s]);
      xmlRegexpPtr theirs = xmlRegexpCompile ((const xmlChar *) sets[s]);

      for (gsize l = 0; l < G_N_ELEMENTS (letters); l++)
        if (matches (ours, letters[l]) != xmlRegexpExec (theirs, (const xmlChar *) letters[l]))
          g_test_fail_printf ("%s on “%s”", sets[s], letters[l]);
      xmlRegFreeRegexp (theirs);
    }
}

static void
append_random_pattern (GString *out, GRand *random, guint depth)
{
  static const char *const atoms[] = { "a",     "é",    "1",           "\\$",    "\\^",
                                       "-",     ".",    "\\d",         "\\w",    "\\S",
                                       "[^a-]", "[]a]", "[[:alpha:]]", "\\p{Nd}" };
  static const char *const marks[] = { "^",    "$",   "|",          "(?i)", "(?s)",
                                       "(?m)", "\\b", "(.)\\g{-1}", "(?!a)" };
  static const char *const repeats[] = { "", "", "", "?", "*", "+", "{2}", "{1,2}?" };
  static const char *const openings[] = { "(", "(?:", "(?i:" };

  for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
    {
      int kind = g_rand_int_range (random, 0, 8);

      if (kind < 2)
        g_string_append (out, PICK (random, marks));
      if (kind == 2 && depth < 2)
        {
          append_random_pattern (g_string_append (out, PICK (random, openings)), random, depth + 1);
          g_string_append_c (out, ')');
        }
      else
        g_string_append (out, PICK (random, atoms));
      g_string_append (out, PICK (random, repeats));
    }
}

static void
assert_same_matches (const char *source, const char *written, GRand *random)
{
  g_autoptr (LgPattern) before = lg_pattern_new (source, NULL);
  g_autoptr (LgPattern) after = read_pattern (written);

  for (guint i = 0; i < 100; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (int n = g_rand_int_range (random, 1, 5); n > 0; n--)
        g_string_append (text, PICK (random, letters));
      if (matches (before, text->str) != matches (after, text->str))
        g_test_fail_printf ("%s became %s, and differs on “%s”", source, written, text->str);
    }
}

static void
test_a_pattern_comes_back_with_its_meaning (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 400; i++)
    {
      g_autoptr (GString) source = g_string_new (NULL);
      gboolean is_standard;

      append_random_pattern (source, random, 0);

      g_autofree char *written = lg_schema_pattern_write (source->str, &is_standard);
      g_assert_nonnull (written);
      assert_same_matches (source->str, written, random);
      if (is_standard)
        {
          xmlRegexpPtr theirs = xmlRegexpCompile ((const xmlChar *) written);

          if (theirs == NULL)
            g_test_fail_printf ("%s is not XML Schema’s", written);
          xmlRegFreeRegexp (theirs);
        }
    }
}

static void
test_what_python_lacks_is_not_written (void)
{
  static const char *const sources[] = { "a++", "(?>a)b",    "(a)?(?(1)b|c)", "(a(?1)?b)",  "a\\Kb",
                                         "\\X", "(*UCP)\\w", "(?<=a|bc)d",    "(?|(a)|(b))" };
  gboolean is_standard;

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    lg_assert_text (lg_schema_pattern_write (sources[i], &is_standard), NULL);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/schema-patterns/sets-are-those-of-xml-schema",
                   test_sets_are_those_of_xml_schema);
  g_test_add_func ("/schema-patterns/a-pattern-comes-back-with-its-meaning",
                   test_a_pattern_comes_back_with_its_meaning);
  g_test_add_func ("/schema-patterns/what-python-lacks-is-not-written",
                   test_what_python_lacks_is_not_written);
  return g_test_run ();
}
