/* Canonical numbers to and from machine numbers. */
#include "value/types/lg-spelling-private.h"

#include <float.h>
#include <math.h>

#define MAX_INT64_DIGITS 19

/* Each is exact as a double, so dividing by it rounds only once. */
static const double powers_of_ten[DBL_DIG + 1] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

gboolean
lg_number_to_int64 (LgCell number, gint64 *result)
{
  guint32 negative = number.len > 0 && number.text[0] == '-';
  guint64 magnitude = 0;

  if (number.len == negative || number.len - negative > MAX_INT64_DIGITS)
    return FALSE;
  for (guint32 i = negative; i < number.len; i++)
    {
      if (!lg_is_digit (number.text[i]))
        return FALSE;
      magnitude = magnitude * 10 + (guint64) (number.text[i] - '0');
    }
  if (magnitude > (guint64) G_MAXINT64 + negative)
    return FALSE;
  *result = (gint64) (negative ? 0 - magnitude : magnitude);
  return TRUE;
}

static gboolean
long_number_to_double (LgCell number, double *result)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  *result = g_ascii_strtod (lg_arena_string (arena, number), NULL);
  return lg_cell_equal (lg_number_from_double (*result, arena), number);
}

gboolean
lg_number_to_double (LgCell number, double *result)
{
  guint32 negative = number.len > 0 && number.text[0] == '-';
  guint32 n_decimals = 0;
  guint64 digits = 0;

  if (number.len == negative)
    return FALSE;
  if (number.len - negative > DBL_DIG)
    return long_number_to_double (number, result);
  for (guint32 i = negative; i < number.len; i++)
    if (lg_is_digit (number.text[i]))
      digits = digits * 10 + (guint64) (number.text[i] - '0');
    else if (number.text[i] == '.')
      n_decimals = number.len - i - 1;
    else
      return FALSE;
  *result = (negative ? -(double) digits : (double) digits) / powers_of_ten[n_decimals];
  return TRUE;
}

/* Writes @digits with the last @n_decimals of them after a point. */
static LgCell
write_scaled (gint64 digits, guint n_decimals, LgArena *arena)
{
  char buffer[MAX_INT64_DIGITS + 4];
  char *end = buffer + sizeof buffer, *start = end;
  guint64 rest = digits < 0 ? 0 - (guint64) digits : (guint64) digits;

  for (; n_decimals > 0 && rest % 10 == 0; n_decimals--)
    rest /= 10;
  for (guint written = 0; rest > 0 || written <= n_decimals; written++, rest /= 10)
    {
      if (written == n_decimals && written > 0)
        *--start = '.';
      *--start = (char) ('0' + rest % 10);
    }
  if (digits < 0)
    *--start = '-';
  return lg_arena_copy (arena, start, (gsize) (end - start));
}

LgCell
lg_number_from_int64 (gint64 number, LgArena *arena)
{
  return write_scaled (number, 0, arena);
}

LgCell
lg_number_from_double (double number, LgArena *arena)
{
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  static const LgSpelling plain = { .type = LG_TYPE_DECIMAL, .decimal_mark = '.' };

  if (!isfinite (number))
    return LG_CELL_NULL;

  /* Most numbers are short decimals, which need no printf(). */
  for (guint n_decimals = 0; n_decimals <= DBL_DIG; n_decimals++)
    {
      double scaled = rint (number * powers_of_ten[n_decimals]);
      if (fabs (scaled) >= powers_of_ten[DBL_DIG])
        break;
      if (scaled / powers_of_ten[n_decimals] == number)
        return write_scaled ((gint64) scaled, n_decimals, arena);
    }

  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], number), NULL) == number)
      break;

  LgParser parser = { .spelling = &plain, .arena = arena, .evidence = &(LgEvidence){ 0 } };
  LgCell value = LG_CELL_NULL;
  lg_parse_number (&parser, lg_cell_from_string (text), &value);
  return value;
}
