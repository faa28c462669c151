/* Sums of packed numbers, against sums of fractions. */
#include "lg-test-support.h"
#include "value/lg-amounts.h"
#include "value/types/lg-rational-private.h"

#define N_NUMBERS 5

static LgCell
make_number (GRand *random, int most_digits, LgArena *arena)
{
  g_autoptr (GString) text = g_string_new (g_rand_int_range (random, 0, 4) == 0 ? "-" : "");
  int n_digits = g_rand_int_range (random, 1, most_digits + 1);
  int n_whole = g_rand_int_range (random, 0, n_digits + 1);

  for (int i = 0; i < n_digits; i++)
    {
      if (i == n_whole)
        g_string_append (text, i == 0 ? "0." : ".");
      g_string_append_c (
          text, (char) g_rand_int_range (random, i == 0 || i == n_digits - 1 ? '1' : '0', '9' + 1));
    }
  return lg_arena_copy (arena, text->str, text->len);
}

static void
test_sums_are_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (int round = 0; round < 3000; round++)
    {
      g_autoptr (LgAmountSum) sum = lg_amount_sum_new ();
      g_autofree char *text = NULL;
      mpq_t total, number;

      mpq_inits (total, number, NULL);
      for (guint batch = 0; batch < 3; batch++)
        {
          LgCell numbers[N_NUMBERS];
          guint8 flags[N_NUMBERS];
          guint n = g_rand_int_range (random, 1, N_NUMBERS + 1);

          for (guint i = 0; i < n; i++)
            {
              flags[i] = g_rand_int_range (random, 0, 4);
              numbers[i] = g_rand_int_range (random, 0, 9) > 0
                               ? make_number (random, 1 + round % 20, arena)
                               : LG_CELL_NULL;
              if (numbers[i].text == NULL || (flags[i] & 1) != 0)
                continue;
              lg_rational_set_canonical (number, numbers[i], arena);
              mpq_add (total, total, number);
            }
          lg_amount_sum_add (sum, lg_amounts_pack (numbers, n, arena), n, flags, 1, 0);
        }
      text = lg_amount_sum_dup_text (sum);
      g_assert_cmpstr (text, ==, lg_arena_string (arena, lg_rational_to_canonical (total, arena)));
      mpq_clears (total, number, NULL);
      lg_arena_reset (arena);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/amounts/sums-are-exact", test_sums_are_exact);
  return g_test_run ();
}
