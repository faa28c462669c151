/* The short cut for simple patterns, against PCRE2. */
#include "lg-test-support.h"
#include "value/lg-arena.h"
#include "value/lg-automaton.h"
#include "value/lg-pattern.h"

#define N_TEXTS 203

#define PICK(random, choices) (choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]

static void
append_sequence (GString *source, GRand *random, guint depth, gboolean is_simple)
{
  static const char *const simple[] = { "a",   "1",    ".",       "\\.",  "\\d",   "\\W",    "\\S",
                                        "\\s", "[a1]", "[^a\\s]", "[]a]", "[+-9]", "[^\\W1]" };
  static const char *const others[] = { "é",    "[^é]", "[é1]", "\\b",         "\\p{L}", "(?=a)",
                                        "(?i)", "$",    "^",    "[[:alpha:]]", "|",      "a++",
                                        "a{0}", "a{x}", "\\h",  "\\Qa\\E",     "(*F)" };
  static const char *const counts[] = { "", "", "", "?", "*", "+", "+?", "{2}", "{0,2}", "{2,}" };

  for (int n = g_rand_int_range (random, depth == 0, 4); n > 0; n--)
    {
      if (depth < 2 && g_rand_int_range (random, 0, 4) == 0)
        {
          g_string_append (source, g_rand_boolean (random) ? "(" : "(?:");
          append_sequence (source, random, depth + 1, is_simple);
          g_string_append (source, g_rand_boolean (random) ? "|" : "");
          append_sequence (source, random, depth + 1, is_simple);
          g_string_append (source, ")");
        }
      else
        g_string_append (source, is_simple || g_rand_int_range (random, 0, 3) > 0
                                     ? PICK (random, simple)
                                     : PICK (random, others));
      g_string_append (source, PICK (random, counts));
    }
}

static void
test_agrees_with_pcre2 (void)
{
  static const char *const pieces[] = { "a", "a", "1", "1", "A", ".", " ", "\n", "]", "é", "東" };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell texts[N_TEXTS];
  guint n_accepted = 0;

  for (guint i = 0; i < N_TEXTS; i++)
    {
      const char *text = "";

      for (int n = g_rand_int_range (random, 0, 6); n > 0; n--)
        text = lg_arena_printf (arena, "%s%s", text, PICK (random, pieces));
      texts[i] = i % 50 == 0 ? LG_CELL_NULL : lg_cell_from_string (text);
    }
  for (guint round = 0; round < 1500; round++)
    {
      gboolean is_simple = round % 2 == 0;
      g_autoptr (GString) source = g_string_new ("^");
      g_autoptr (LgPattern) pattern = NULL;
      g_autoptr (LgAutomaton) automaton = NULL;
      guint8 accepted[N_TEXTS], matches[N_TEXTS];

      append_sequence (source, random, 0, is_simple);
      pattern = lg_pattern_new (g_string_append_c (source, '$')->str, NULL);
      if (pattern == NULL || (automaton = lg_automaton_new (source->str)) == NULL)
        continue;
      lg_automaton_accept_many (automaton, texts, N_TEXTS, accepted);
      lg_pattern_match_many (pattern, texts, N_TEXTS, matches);
      for (guint i = 0; i < N_TEXTS; i++)
        {
          LgMatch match =
              texts[i].text != NULL ? lg_pattern_match (pattern, texts[i]) : LG_MATCH_NO;

          g_assert_cmpint (matches[i], ==, match);
          if (is_simple && texts[i].text != NULL)
            g_assert_cmpint (accepted[i], ==, match == LG_MATCH_YES);
          n_accepted += accepted[i];
        }
    }
  g_assert_cmpuint (n_accepted, >, 10000);
}

/* Signs in any order give the classes, counts and escapes that no grammar would think of. */
static void
test_accepts_nothing_that_pcre2_refuses (void)
{
  static const char *const signs[] = { "a",  "a",   "2",    "0",     "[",   "[^", "]", "]", "-",
                                       "(",  "(?:", ")",    ")",     "|",   "*",  "+", "?", "{",
                                       "}",  "{2}", "{0,}", "{1,2}", ",",   ".",  ":", "^", "$",
                                       "\\", "\\D", "\\W",  "\\s",   "\\n", " ",  "é" };
  static const char *const pieces[] = { "",  "a",  "2",        "-",        "]",           "^",
                                        "}", "\\", " ",        "\n",       "\r",          "\v",
                                        "é", "😀",  "\xc2\x85", "\xc2\xa0", "\xe2\x80\xa8" };
  const gsize n_pieces = G_N_ELEMENTS (pieces);
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell texts[G_N_ELEMENTS (pieces) * G_N_ELEMENTS (pieces) * 2];
  guint8 accepted[G_N_ELEMENTS (texts)];
  guint n_accepted = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    texts[i] = lg_cell_from_string (lg_arena_printf (arena, "%s%s%s", pieces[i % n_pieces],
                                                     pieces[i / n_pieces % n_pieces],
                                                     pieces[i / n_pieces / n_pieces]));
  for (guint round = 0; round < (g_test_thorough () ? 100000 : 5000); round++)
    {
      g_autoptr (GString) source = g_string_new ("^");
      g_autoptr (LgPattern) pattern = NULL;
      g_autoptr (LgAutomaton) automaton = NULL;

      for (int n = g_rand_int_range (random, 0, 8); n > 0; n--)
        g_string_append (source, PICK (random, signs));
      pattern = lg_pattern_new (g_string_append_c (source, '$')->str, NULL);
      if (pattern == NULL || (automaton = lg_automaton_new (source->str)) == NULL)
        continue;
      lg_automaton_accept_many (automaton, texts, G_N_ELEMENTS (texts), accepted);
      for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
        {
          if (accepted[i] && lg_pattern_match (pattern, texts[i]) != LG_MATCH_YES)
            g_test_fail_printf ("%s accepts “%s”", source->str, texts[i].text);
          n_accepted += accepted[i];
        }
    }
  g_assert_cmpuint (n_accepted, >, 1000);
}

static void
test_takes_only_simple_patterns (void)
{
  static const char *const taken[] = { "^[^@\\s]+@[^@\\s]+\\.(com|org)$", "^\\+\\d{1,3}-\\d{4}$",
                                       "^[A-Z]{2}( ?\\d{4})*$", "^\\$$" };
  static const char *const left[] = {
    "a$", "^a", "^a\\$", "^a|b$", "^(a)\\1$", "^a{64}$", "^[ab]*a[ab]{9}$", "^(((){60}){60}){60}$",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (taken); i++)
    {
      g_autoptr (LgAutomaton) automaton = lg_automaton_new (taken[i]);

      g_assert_nonnull (automaton);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (left); i++)
    g_assert_null (lg_automaton_new (left[i]));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/automaton/agrees-with-pcre2", test_agrees_with_pcre2);
  g_test_add_func ("/automaton/any-signs", test_accepts_nothing_that_pcre2_refuses);
  g_test_add_func ("/automaton/takes-only-simple-patterns", test_takes_only_simple_patterns);
  return g_test_run ();
}
