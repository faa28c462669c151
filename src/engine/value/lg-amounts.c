#include "value/lg-amounts.h"

#include <gmp.h>

/* A number is its digits times N_SCALES, plus its number of decimals. One that is too long for that
 * has LONG_SCALE, and in place of its digits the offset of its text after all the numbers. */
#define MAX_SHORT_SIZE 17
#define N_SCALES 32
#define LONG_SCALE (N_SCALES - 1)

struct _LgAmountSum
{
  gint64 by_scale[N_SCALES];
  mpz_t digits; /* what those could not hold */
  gulong scale;
};

static inline gint64
pack_short (LgCell number)
{
  guint32 is_negative = number.text[0] == '-';
  gint64 digits = 0, scale = 0;

  for (guint32 i = is_negative; i < number.len; i++)
    if (number.text[i] == '.')
      scale = number.len - i - 1;
    else
      digits = digits * 10 + (number.text[i] - '0');
  return (is_negative ? -digits : digits) * N_SCALES + scale;
}

LgCell
lg_amounts_pack (const LgCell *numbers, guint n, LgArena *arena)
{
  gint64 *packed = lg_arena_array (arena, gint64, n);
  gsize size = sizeof (gint64) * n, n_more = 0;
  char *whole, *end;

  for (guint i = 0; i < n; i++)
    if (G_LIKELY (numbers[i].len <= MAX_SHORT_SIZE))
      packed[i] = numbers[i].text != NULL ? pack_short (numbers[i]) : 0;
    else
      {
        packed[i] = (gint64) n_more * N_SCALES + LONG_SCALE;
        n_more += numbers[i].len + 1;
      }
  if (n_more == 0)
    return (LgCell){ (const char *) packed, (guint32) size, 0 };
  whole = lg_arena_alloc (arena, size + n_more);
  end = mempcpy (whole, packed, size);
  for (guint i = 0; i < n; i++)
    if (numbers[i].len > MAX_SHORT_SIZE)
      end = mempcpy (mempcpy (end, numbers[i].text, numbers[i].len), "", 1);
  return (LgCell){ whole, (guint32) (size + n_more), 0 };
}

LgAmountSum *
lg_amount_sum_new (void)
{
  LgAmountSum *sum = g_new0 (LgAmountSum, 1);

  mpz_init (sum->digits);
  return sum;
}

void
lg_amount_sum_free (LgAmountSum *sum)
{
  mpz_clear (sum->digits);
  g_free (sum);
}

/* Uses up @digits. */
static void
add_digits (LgAmountSum *sum, mpz_t digits, gulong scale)
{
  mpz_ptr coarser = scale < sum->scale ? digits : sum->digits;
  mpz_t factor;

  mpz_init (factor);
  mpz_ui_pow_ui (factor, 10, MAX (scale, sum->scale) - MIN (scale, sum->scale));
  mpz_mul (coarser, coarser, factor);
  mpz_add (sum->digits, sum->digits, digits);
  sum->scale = MAX (scale, sum->scale);
  mpz_clears (factor, digits, NULL);
}

static void
add_long (LgAmountSum *sum, const char *text)
{
  const char *point = strchr (text, '.');
  g_autoptr (GString) bare = g_string_new (text);
  mpz_t digits;

  if (point != NULL)
    g_string_erase (bare, point - text, 1);
  mpz_init_set_str (digits, bare->str, 10);
  add_digits (sum, digits, point != NULL ? strlen (point + 1) : 0);
}

static void
carry (LgAmountSum *sum, guint scale)
{
  mpz_t digits;

  mpz_init_set_si (digits, sum->by_scale[scale]);
  add_digits (sum, digits, scale);
  sum->by_scale[scale] = 0;
}

void
lg_amount_sum_add (LgAmountSum *sum, LgCell packed, guint n, const guint8 *flags, guint8 mask,
                   guint8 wanted)
{
  for (guint i = 0; i < n; i++)
    {
      gint64 number, digits;
      guint scale;

      if ((flags[i] & mask) != wanted)
        continue;
      memcpy (&number, packed.text + sizeof number * i, sizeof number);
      scale = (guint64) number % N_SCALES;
      digits = (number - scale) / N_SCALES;
      if (G_UNLIKELY (scale == LONG_SCALE))
        add_long (sum, packed.text + sizeof number * n + digits);
      else if (G_UNLIKELY (llabs (sum->by_scale[scale] += digits) > G_MAXINT64 / 2))
        carry (sum, scale);
    }
}

char *
lg_amount_sum_dup_text (LgAmountSum *sum)
{
  g_autofree char *digits = NULL;
  GString *text;
  gsize sign;

  for (guint scale = 0; scale < N_SCALES; scale++)
    if (sum->by_scale[scale] != 0)
      carry (sum, scale);
  for (; sum->scale > 0 && mpz_divisible_ui_p (sum->digits, 10); sum->scale--)
    mpz_divexact_ui (sum->digits, sum->digits, 10);
  digits = g_malloc (mpz_sizeinbase (sum->digits, 10) + 2);
  text = g_string_new (mpz_get_str (digits, 10, sum->digits));
  sign = mpz_sgn (sum->digits) < 0;
  while (text->len - sign <= sum->scale)
    g_string_insert_c (text, (gssize) sign, '0');
  if (sum->scale > 0)
    g_string_insert_c (text, (gssize) (text->len - sum->scale), '.');
  return g_string_free (text, FALSE);
}
