#include "lg-test-support.h"
#include "value/types/lg-rank.h"
#include "value/types/lg-spelling.h"
#include "value/types/lg-type.h"

#include <math.h>

#define SEED 19700101

static void
assert_cell (LgCell cell, const char *expected)
{
  g_autofree char *text = lg_cell_dup_string (cell);
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_ascending (LgType type, const char *values)
{
  g_auto (GStrv) texts = g_strsplit (values, " ", -1);
  for (int i = 0; texts[i] != NULL; i++)
    for (int j = 0; texts[j] != NULL; j++)
      g_assert_cmpint (
          lg_value_compare (type, lg_cell_from_string (texts[i]), lg_cell_from_string (texts[j])),
          ==, (i > j) - (i < j));
}

static void
test_order_is_exact (void)
{
  assert_ascending (LG_TYPE_DECIMAL, "-100 -9.5 -9 -0.01 0 0.1 0.10000000000000000001 0.2 9 9.5 10 "
                                     "70000000000000000000 70000000000000000001");
  assert_ascending (LG_TYPE_TIME, "09:30:00 09:30:00.05 09:30:00.5 09:30:01");
}

static void
test_names (void)
{
  LgType found;
  for (LgType type = 0; type < LG_N_TYPES; type++)
    {
      g_assert_true (lg_type_from_name (lg_type_get_name (type), &found));
      g_assert_cmpint (found, ==, type);
    }
  g_assert_false (lg_type_from_name ("float", &found));
  assert_cell (lg_value_display (LG_TYPE_BOOLEAN, lg_cell_from_string ("0")), "false");
  assert_cell (lg_value_display (LG_TYPE_INTEGER, lg_cell_from_string ("0")), "0");
}

static void
test_machine_numbers (void)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  gint64 integer;
  double real;

  assert_cell (lg_number_from_int64 (G_MININT64, arena), "-9223372036854775808");
  assert_cell (lg_number_from_int64 (1000, arena), "1000");
  assert_cell (lg_number_from_double (-0.0, arena), "0");
  assert_cell (lg_number_from_double (-0.05, arena), "-0.05");
  assert_cell (lg_number_from_double (0.1 + 0.2, arena), "0.30000000000000004");
  assert_cell (lg_number_from_double (1e21, arena), "1000000000000000000000");
  assert_cell (lg_number_from_double (INFINITY, arena), NULL);
  g_assert_false (lg_number_to_int64 (lg_cell_from_string ("1.5"), &integer));
  g_assert_false (lg_number_to_double (lg_cell_from_string ("9007199254740993"), &real));
  g_assert_false (lg_number_to_double (lg_cell_from_string ("0.10000000000000000001"), &real));
}

static void
test_random_numbers_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint round = 0; round < 20000; round++)
    {
      gint64 integer =
                 (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >> round % 64,
             integer_back;
      double real = (double) integer / pow (10, round % 25), real_back;
      LgCell text = lg_number_from_double (real, arena);

      g_assert_true (lg_number_to_int64 (lg_number_from_int64 (integer, arena), &integer_back));
      g_assert_cmpint (integer_back, ==, integer);
      g_assert_cmpfloat (g_ascii_strtod (lg_arena_string (arena, text), NULL), ==, real);
      g_assert_true (lg_number_to_double (text, &real_back));
      g_assert_cmpfloat (real_back, ==, real);
    }
}

static void
test_calendar_agrees_with_glib (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint round = 0; round < 20000; round++)
    {
      gint64 seconds = (gint64) g_rand_double_range (random, -62135596800.0, 253402300799.0);
      g_autoptr (GDateTime) moment = g_date_time_new_from_unix_utc (seconds);
      g_autofree char *expected = g_date_time_format (moment, "%m-%dT%T.25");
      LgCell value = lg_datetime_from_unix (seconds * G_USEC_PER_SEC + 250000, arena);

      assert_cell (value,
                   lg_arena_printf (arena, "%04d-%s", g_date_time_get_year (moment), expected));
      g_assert_cmpint (lg_datetime_to_unix (value), ==, seconds * G_USEC_PER_SEC + 250000);
    }
}

static void
test_text (void)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell lower = lg_cell_from_string ("straße");
  g_autofree char *key = lg_text_dup_header_key (" Order -\u00A0I\u0301D ");
  g_autofree char *count = lg_count_format (-123456);

  g_assert_true (lg_text_fold (lower, arena).text == lower.text);
  assert_cell (lg_text_fold (lg_cell_from_string ("ÉTÉ ȺȺȺ ß Z"), arena), "été ⱥⱥⱥ ß z");
  assert_cell (lg_text_trim (lg_cell_from_string ("\u00A0\v a b\u2009\t")), "a b");
  assert_cell (lg_text_trim (lg_cell_from_string ("voilà")), "voilà");
  assert_cell (lg_text_trim (lg_cell_from_string ("  ")), "");
  g_assert_cmpstr (key, ==, "order_íd");
  g_assert_cmpstr (count, ==, "-123,456");
}

static void
test_ranks_agree_with_the_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint round = 0; round < 50000; round++)
    {
      LgType type = round % 2 == 0 ? LG_TYPE_DECIMAL : LG_TYPE_TEXT;
      LgCell values[2];
      guint64 ranks[2];

      for (guint i = 0; i < 2; i++)
        {
          g_autoptr (GString) text = g_string_new (g_rand_boolean (random) ? "-" : "");
          int n_whole = g_rand_int_range (random, 1, 10) + (round % 50 == 0 ? 122 : 0);

          for (int place = -n_whole, end = g_rand_int_range (random, 0, 8); place < end; place++)
            g_string_append_printf (text, place == 0 ? ".%d" : "%d",
                                    g_rand_int_range (random, 0, 2));
          g_assert_cmpint (lg_spelling_parse (&(LgSpelling){ type, .decimal_mark = '.' },
                                              lg_arena_copy (arena, text->str, text->len), arena,
                                              &values[i]),
                           ==, LG_PROBLEM_NONE);
          ranks[i] = lg_value_get_rank (type, values[i]);
        }
      if (ranks[0] != ranks[1])
        g_assert_cmpint (lg_value_compare (type, values[0], values[1]), ==,
                         ranks[0] < ranks[1] ? -1 : 1);
      lg_arena_reset (arena);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/type/order-is-exact", test_order_is_exact);
  g_test_add_func ("/type/ranks-agree-with-the-order", test_ranks_agree_with_the_order);
  g_test_add_func ("/type/names", test_names);
  g_test_add_func ("/type/machine-numbers", test_machine_numbers);
  g_test_add_func ("/type/random-numbers-read-back", test_random_numbers_read_back);
  g_test_add_func ("/type/calendar-agrees-with-glib", test_calendar_agrees_with_glib);
  g_test_add_func ("/type/text", test_text);
  return g_test_run ();
}
