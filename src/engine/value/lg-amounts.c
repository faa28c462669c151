#include "value/lg-amounts.h"

#include "value/types/lg-rational-private.h"

/* A number is its digits times N_SCALES, plus its number of decimals. One that is too long for that
 * has LONG_SCALE, and in place of its digits the offset of its text after all the numbers. */
#define MAX_SHORT_SIZE 17
#define N_SCALES 32
#define LONG_SCALE (N_SCALES - 1)

struct _LgAmountSum
{
  gint64 by_scale[N_SCALES];
  mpq_t rest; /* what those could not hold */
  LgArena *arena;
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

  mpq_init (sum->rest);
  sum->arena = lg_arena_new ();
  return sum;
}

void
lg_amount_sum_free (LgAmountSum *sum)
{
  mpq_clear (sum->rest);
  lg_arena_free (sum->arena);
  g_free (sum);
}

static void
add_long (LgAmountSum *sum, const char *text)
{
  mpq_t number;

  mpq_init (number);
  lg_rational_set_canonical (number, lg_cell_from_string (text), sum->arena);
  mpq_add (sum->rest, sum->rest, number);
  mpq_clear (number);
  lg_arena_reset (sum->arena);
}

static void
carry (LgAmountSum *sum, guint scale)
{
  mpq_t number;

  mpq_init (number);
  lg_rational_set_int64 (number, sum->by_scale[scale]);
  mpz_ui_pow_ui (mpq_denref (number), 10, scale);
  mpq_canonicalize (number);
  mpq_add (sum->rest, sum->rest, number);
  mpq_clear (number);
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
  for (guint scale = 0; scale < N_SCALES; scale++)
    if (sum->by_scale[scale] != 0)
      carry (sum, scale);
  return lg_cell_dup_string (lg_rational_to_canonical (sum->rest, sum->arena));
}
