#include "lg-test-support.h"
#include "value/lg-text-difference.h"

/* Differing parts are in brackets, or left out. */
static char *
dup_marked (const char *text, const GArray *parts, gboolean with_differences)
{
  GString *marked = g_string_new (NULL);
  gsize end = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const LgTextPart *part = &g_array_index (parts, LgTextPart, i);

      g_assert_cmpuint (part->start, ==, end);
      end = part->end;
      g_assert_true (g_utf8_validate_len (text + part->start, end - part->start, NULL));
      if (with_differences || !part->differs)
        g_string_append_printf (marked, part->differs ? "[%.*s]" : "%.*s",
                                (int) (end - part->start), text + part->start);
    }
  g_assert_cmpuint (end, ==, strlen (text));
  return g_string_free (marked, FALSE);
}

static void
mark_both (const char *a, const char *b, gboolean with_differences, char **a_marked,
           char **b_marked)
{
  g_autoptr (GArray) a_parts = NULL;
  g_autoptr (GArray) b_parts = NULL;

  lg_text_find_differences (a, b, &a_parts, &b_parts);
  *a_marked = dup_marked (a, a_parts, with_differences);
  *b_marked = dup_marked (b, b_parts, with_differences);
}

static void
test_examples (void)
{
  static const char *const cases[][4] = {
    { "Active", "Inactive", "[Active]", "[Inactive]" },
    { "", "new", "", "[new]" },
    { "12 Mill Road, Leeds", "14 Mill Road, York", "[12] Mill Road, [Leeds]",
      "[14] Mill Road, [York]" },
    { "Ann Lee", "Ann B. Lee", "Ann Lee", "Ann [B. ]Lee" },
    { "Ann Lee", "Bob Ray", "[Ann Lee]", "[Bob Ray]" },
    { "Acme", "Acme ", "Acme", "Acme[ ]" },
    { "DE89370400440532", "DE89370401440532", "DE8937040[0]440532", "DE8937040[1]440532" },
    { "Großmünsterplatz", "Großmönsterplatz", "Großm[ü]nsterplatz", "Großm[ö]nsterplatz" },
    { "2024-01-31", "2024-03-31", "2024-[01]-31", "2024-[03]-31" },
    { "2024-03-04", "2024-04-03", "2024-[03-04]", "2024-[04-03]" },
    { "2024-06-27T14:42:58Z", "2025-06-04T00:00:58Z", "[2024]-06-[27T14:42]:58Z",
      "[2025]-06-[04T00:00]:58Z" },
    { "1.2.3", "1.2.34", "1.2.[3]", "1.2.[34]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *a = NULL;
      g_autofree char *b = NULL;

      mark_both (cases[i][0], cases[i][1], TRUE, &a, &b);
      g_assert_cmpstr (a, ==, cases[i][2]);
      g_assert_cmpstr (b, ==, cases[i][3]);
    }
}

static char *
dup_random_text (GRand *random, int max_pieces)
{
  static const char *const pieces[] = { "a", "ü", "ö", " ", ", ", "€", "longword", "語" };
  GString *text = g_string_new (NULL);

  for (int n = g_rand_int_range (random, 0, max_pieces); n > 0; n--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

static void
test_what_is_not_marked_is_the_same (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (22);

  for (guint i = 0; i < 2000; i++)
    {
      g_autofree char *a = dup_random_text (random, i % 100 == 0 ? 1500 : 10);
      g_autofree char *b = dup_random_text (random, i % 100 == 0 ? 1500 : 10);
      g_autofree char *a_shared = NULL;
      g_autofree char *b_shared = NULL;

      mark_both (a, b, FALSE, &a_shared, &b_shared);
      g_assert_cmpstr (a_shared, ==, b_shared);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/text-difference/examples", test_examples);
  g_test_add_func ("/text-difference/the-rest-is-the-same", test_what_is_not_marked_is_the_same);
  return g_test_run ();
}
