#include "value/lg-amounts.h"

#include "value/types/lg-rational-private.h"

/* A number is its digits times N_SCALES, plus its number of decimals. One that is too long for that
 * has LONG_SCALE, and in place of its digits the offset of its text after all the numbers. */
#define MAX_SHORT_SIZE 17
#define N_SCALES 32
#define LONG_SCALE (N_SCALES - 1)

/* Mostly all the numbers fit in 32 bits at one scale. Then they are kept so, before a byte with
 * that scale, and the cell's size tells the two forms apart. */
#define MAX_NARROW_SCALE 9
#define NARROW_SIZE(n) (sizeof (gint32) * (n) + 1)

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

static inline guint
get_scale (gint64 packed)
{
  return (guint64) packed % N_SCALES;
}

static inline gint64
get_digits (gint64 packed)
{
  return (packed - get_scale (packed)) / N_SCALES;
}

/* Returns: the narrow form, or null if a number does not fit it. @scale is the largest. */
static LgCell
narrow (const gint64 *packed, guint n, guint scale, LgArena *arena)
{
  static const gint32 powers_of_ten[MAX_NARROW_SCALE + 1] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000
  };
  gint32 *numbers = lg_arena_alloc (arena, NARROW_SIZE (n));

  for (guint i = 0; i < n; i++)
    if (__builtin_mul_overflow (get_digits (packed[i]),
                                powers_of_ten[scale - get_scale (packed[i])], &numbers[i]))
      return LG_CELL_NULL;
  *(guint8 *) (numbers + n) = scale;
  return (LgCell){ (const char *) numbers, NARROW_SIZE (n), 0 };
}

LgCell
lg_amounts_pack (const LgCell *numbers, guint n, LgArena *arena)
{
  gint64 *packed = lg_arena_array (arena, gint64, n);
  gsize size = sizeof (gint64) * n, n_more = 0;
  guint scale = 0;
  LgCell narrowed;
  char *whole, *end;

  for (guint i = 0; i < n; i++)
    if (G_LIKELY (numbers[i].len <= MAX_SHORT_SIZE))
      {
        packed[i] = numbers[i].text != NULL ? pack_short (numbers[i]) : 0;
        scale = MAX (scale, get_scale (packed[i]));
      }
    else
      {
        packed[i] = (gint64) n_more * N_SCALES + LONG_SCALE;
        n_more += numbers[i].len + 1;
      }
  if (n_more == 0 && scale <= MAX_NARROW_SCALE
      && (narrowed = narrow (packed, n, scale, arena)).text != NULL)
    return narrowed;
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

static inline void
add_digits (LgAmountSum *sum, gint64 digits, guint scale)
{
  if (G_UNLIKELY (llabs (sum->by_scale[scale] += digits) > G_MAXINT64 / 2))
    carry (sum, scale);
}

/* A cell holds too few of them for their total to overflow. */
static gint64
total_narrow (const char *numbers, guint n, const guint8 *flags, guint8 mask, guint8 wanted)
{
  gint64 total = 0;

  for (gsize i = 0; i < n; i++)
    {
      gint32 number;

      memcpy (&number, numbers + sizeof number * i, sizeof number);
      total += number & -((flags[i] & mask) == wanted);
    }
  return total;
}

void
lg_amount_sum_add (LgAmountSum *sum, LgCell packed, guint n, const guint8 *flags, guint8 mask,
                   guint8 wanted)
{
  if (packed.len == NARROW_SIZE (n))
    {
      add_digits (sum, total_narrow (packed.text, n, flags, mask, wanted),
                  (guint8) packed.text[packed.len - 1]);
      return;
    }
  for (guint i = 0; i < n; i++)
    {
      gint64 number;

      if ((flags[i] & mask) != wanted)
        continue;
      memcpy (&number, packed.text + sizeof number * i, sizeof number);
      if (G_UNLIKELY (get_scale (number) == LONG_SCALE))
        add_long (sum, packed.text + sizeof number * n + get_digits (number));
      else
        add_digits (sum, get_digits (number), get_scale (number));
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
