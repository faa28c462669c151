#include "value/types/lg-rational-private.h"

#define KEPT_DIGITS 28
#define MAX_BITS (LG_RATIONAL_MAX_DIGITS * 10 / 3)
#define MILLISECONDS_A_DAY 86400000

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MP_INT, mpz_clear)

guint
lg_operation_count_operands (LgOperation operation)
{
  return strchr ("+-*/%^R", (int) operation) != NULL ? 2 : 1;
}

void
lg_rational_set_int64 (mpq_ptr number, gint64 value)
{
  guint64 magnitude = value < 0 ? 0 - (guint64) value : (guint64) value;

  mpz_import (mpq_numref (number), 1, 1, sizeof magnitude, 0, 0, &magnitude);
  mpz_set_ui (mpq_denref (number), 1);
  if (value < 0)
    mpq_neg (number, number);
}

static gboolean
is_whole (mpq_srcptr number)
{
  return mpz_cmp_ui (mpq_denref (number), 1) == 0;
}

gboolean
lg_rational_to_int64 (mpq_srcptr number, gint64 *value)
{
  guint64 magnitude = 0;
  gboolean is_negative = mpq_sgn (number) < 0;

  if (!is_whole (number) || mpz_sizeinbase (mpq_numref (number), 2) > 64)
    return FALSE;
  mpz_export (&magnitude, NULL, 1, sizeof magnitude, 0, 0, mpq_numref (number));
  *value = (gint64) (is_negative ? 0 - magnitude : magnitude);
  return magnitude <= (guint64) G_MAXINT64 + is_negative;
}

void
lg_rational_set_canonical (mpq_ptr number, LgCell canonical, LgArena *arena)
{
  char *digits = (char *) lg_arena_copy (arena, canonical.text, canonical.len).text;
  char *point = strchr (digits, '.');
  gsize n_decimals = point != NULL ? strlen (point + 1) : 0;

  if (point != NULL)
    memmove (point, point + 1, n_decimals + 1);
  mpz_set_str (mpq_numref (number), digits, 10);
  mpz_ui_pow_ui (mpq_denref (number), 10, n_decimals);
  mpq_canonicalize (number);
}

/* Halves go away from zero. */
static void
divide_rounding (mpz_ptr dividend, mpz_srcptr divisor)
{
  int sign = mpz_sgn (dividend);

  mpz_abs (dividend, dividend);
  mpz_mul_2exp (dividend, dividend, 1);
  mpz_add (dividend, dividend, divisor);
  mpz_tdiv_q (dividend, dividend, divisor);
  mpz_tdiv_q_2exp (dividend, dividend, 1);
  if (sign < 0)
    mpz_neg (dividend, dividend);
}

/* mpz_sizeinbase() may count one too many, which must not show in a result. */
static gsize
count_digits (mpz_srcptr number, mpz_ptr scratch)
{
  gsize n_digits = mpz_sizeinbase (number, 10);

  mpz_ui_pow_ui (scratch, 10, n_digits - 1);
  return n_digits - (n_digits > 1 && mpz_cmpabs (number, scratch) < 0);
}

static gsize
count_kept_decimals (mpq_srcptr number, mpz_ptr scratch)
{
  if (mpq_sgn (number) == 0 || mpz_cmpabs (mpq_numref (number), mpq_denref (number)) >= 0)
    return KEPT_DIGITS;

  g_auto (MP_INT) inverse;
  mpz_init (&inverse);
  mpz_tdiv_q (&inverse, mpq_denref (number), mpq_numref (number));
  return KEPT_DIGITS + count_digits (&inverse, scratch) - 1;
}

/* A fraction ends if its denominator has no factors but 2 and 5. */
static gsize
count_decimals (mpq_srcptr number, mpz_ptr scratch)
{
  gsize twos = mpz_scan1 (mpq_denref (number), 0), fives = 0;

  mpz_tdiv_q_2exp (scratch, mpq_denref (number), twos);
  for (; mpz_divisible_ui_p (scratch, 5); fives++)
    mpz_divexact_ui (scratch, scratch, 5);
  return mpz_cmp_ui (scratch, 1) == 0 ? MAX (twos, fives) : count_kept_decimals (number, scratch);
}

LgCell
lg_rational_to_canonical (mpq_srcptr number, LgArena *arena)
{
  g_auto (MP_INT) scaled;

  mpz_init (&scaled);
  gsize n_decimals = count_decimals (number, &scaled);
  mpz_ui_pow_ui (&scaled, 10, n_decimals);
  mpz_mul (&scaled, &scaled, mpq_numref (number));
  divide_rounding (&scaled, mpq_denref (number));
  mpz_abs (&scaled, &scaled);

  /* Before the digits there is room for a sign, a point, and zeros up to the point. */
  gsize room = n_decimals + 3;
  char *start = lg_arena_alloc (arena, room + mpz_sizeinbase (&scaled, 10) + 2);
  char *digits = mpz_get_str (start + room, 10, &scaled);
  char *end = digits + strlen (digits), *point = end - n_decimals;

  start = MIN (digits, point - 1);
  for (char *zero = start; zero < digits; zero++)
    *zero = '0';
  while (end > point && end[-1] == '0')
    end--;
  if (end > point)
    {
      memmove (start - 1, start, (gsize) (point - start));
      start--;
      point[-1] = '.';
    }
  if (mpq_sgn (number) < 0)
    *--start = '-';
  *end = '\0';
  return (LgCell){ start, (guint32) (end - start), 0 };
}

static void
make_whole (mpq_ptr number, void (*divide) (mpz_ptr, mpz_srcptr, mpz_srcptr))
{
  divide (mpq_numref (number), mpq_numref (number), mpq_denref (number));
  mpz_set_ui (mpq_denref (number), 1);
}

static void
round_whole (mpq_ptr number)
{
  divide_rounding (mpq_numref (number), mpq_denref (number));
  mpz_set_ui (mpq_denref (number), 1);
}

static void
round_to_unit (mpq_ptr number, mpq_srcptr unit)
{
  mpq_div (number, number, unit);
  round_whole (number);
  mpq_mul (number, number, unit);
}

static LgRationalOutcome
round_to_places (mpq_ptr number, mpq_ptr places)
{
  gint64 n_places;

  make_whole (places, mpz_tdiv_q);
  if (!lg_rational_to_int64 (places, &n_places) || n_places > LG_RATIONAL_MAX_DIGITS
      || n_places < -LG_RATIONAL_MAX_DIGITS)
    return LG_RATIONAL_TOO_LONG;
  mpz_ui_pow_ui (mpq_numref (places), 10, (gulong) ABS (n_places));
  if (n_places > 0)
    mpq_inv (places, places);
  round_to_unit (number, places);
  return LG_RATIONAL_OK;
}

static void
take_remainder (mpq_ptr dividend, mpq_srcptr divisor)
{
  mpq_div (dividend, dividend, divisor);
  mpz_tdiv_r (mpq_numref (dividend), mpq_numref (dividend), mpq_denref (dividend));
  mpq_canonicalize (dividend);
  mpq_mul (dividend, dividend, divisor);
}

static LgRationalOutcome
take_root (mpq_ptr number)
{
  mpz_ptr above = mpq_numref (number), below = mpq_denref (number);
  g_auto (MP_INT) scale;

  mpz_init_set_ui (&scale, 1);
  if (mpq_sgn (number) < 0)
    return LG_RATIONAL_UNDEFINED;

  /* The root of a/b is that of ab, over b; so one that is a fraction comes out exact. */
  mpz_mul (above, above, below);
  if (!mpz_perfect_square_p (above))
    mpz_ui_pow_ui (&scale, 10, KEPT_DIGITS);
  mpz_mul (above, above, &scale);
  mpz_mul (above, above, &scale);
  mpz_sqrt (above, above);
  mpz_mul (below, below, &scale);
  mpq_canonicalize (number);
  return LG_RATIONAL_OK;
}

static gsize
count_bits (mpq_srcptr number)
{
  return MAX (mpz_sizeinbase (mpq_numref (number), 2), mpz_sizeinbase (mpq_denref (number), 2));
}

static LgRationalOutcome
raise_to (mpq_ptr base, mpq_srcptr exponent)
{
  gint64 times;

  if (!is_whole (exponent))
    return LG_RATIONAL_INEXACT;
  if (!lg_rational_to_int64 (exponent, &times) || times > MAX_BITS || times < -MAX_BITS
      || (count_bits (base) - 1) * (guint64) ABS (times) > MAX_BITS)
    return LG_RATIONAL_TOO_LONG;
  if (times < 0 && mpq_sgn (base) == 0)
    return LG_RATIONAL_UNDEFINED;
  if (times < 0)
    mpq_inv (base, base);
  mpz_pow_ui (mpq_numref (base), mpq_numref (base), (gulong) ABS (times));
  mpz_pow_ui (mpq_denref (base), mpq_denref (base), (gulong) ABS (times));
  return LG_RATIONAL_OK;
}

static void
round_to_millisecond (mpq_ptr days)
{
  mpz_mul_ui (mpq_numref (days), mpq_numref (days), MILLISECONDS_A_DAY);
  round_whole (days);
  mpz_set_ui (mpq_denref (days), MILLISECONDS_A_DAY);
  mpq_canonicalize (days);
}

static LgRationalOutcome
apply (LgOperation operation, mpq_ptr left, mpq_ptr right)
{
  switch (operation)
    {
    case LG_OPERATION_ADD:
      mpq_add (left, left, right);
      break;
    case LG_OPERATION_SUBTRACT:
      mpq_sub (left, left, right);
      break;
    case LG_OPERATION_MULTIPLY:
      mpq_mul (left, left, right);
      break;
    case LG_OPERATION_DIVIDE:
    case LG_OPERATION_REMAINDER:
      if (mpq_sgn (right) == 0)
        return LG_RATIONAL_UNDEFINED;
      if (operation == LG_OPERATION_DIVIDE)
        mpq_div (left, left, right);
      else
        take_remainder (left, right);
      break;
    case LG_OPERATION_POWER:
      return raise_to (left, right);
    case LG_OPERATION_ROUND_TO:
      return round_to_places (left, right);
    case LG_OPERATION_ROUND:
      round_whole (left);
      break;
    case LG_OPERATION_NEGATE:
      mpq_neg (left, left);
      break;
    case LG_OPERATION_ABSOLUTE:
      mpq_abs (left, left);
      break;
    case LG_OPERATION_SIGN:
      mpq_set_si (left, mpq_sgn (left), 1);
      break;
    case LG_OPERATION_FLOOR:
      make_whole (left, mpz_fdiv_q);
      break;
    case LG_OPERATION_CEILING:
      make_whole (left, mpz_cdiv_q);
      break;
    case LG_OPERATION_TRUNCATE:
      make_whole (left, mpz_tdiv_q);
      break;
    case LG_OPERATION_ROOT:
      return take_root (left);
    case LG_OPERATION_DAYS:
      round_to_millisecond (left);
      break;
    default:
      return LG_RATIONAL_UNDEFINED;
    }
  return LG_RATIONAL_OK;
}

LgRationalOutcome
lg_rational_apply (LgOperation operation, mpq_ptr left, mpq_ptr right)
{
  LgRationalOutcome outcome = apply (operation, left, right);

  return outcome == LG_RATIONAL_OK && count_bits (left) > MAX_BITS ? LG_RATIONAL_TOO_LONG : outcome;
}
