/* A workbook's numbers: fractions to 15 digits, whole numbers with all of theirs, codes as shown.
 */
#include "read/workbook/lg-number-format-private.h"

#include <math.h>

#define DIGITS "0123456789"
#define SIGNIFICANT_DIGITS 15
#define DIGITS_OF_A_DOUBLE 17

void
lg_drop_trailing_zeros (GString *text)
{
  gsize len = text->len;

  while (text->str[len - 1] == '0')
    len--;
  g_string_truncate (text, len - (text->str[len - 1] == '.'));
}

gboolean
lg_workbook_read_double (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && end[strspn (end, " \t\r\n")] == '\0' && isfinite (*number);
}

static void
spell_rounded (GString *text, double number)
{
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  char scientific[G_ASCII_DTOSTR_BUF_SIZE];
  gint64 n_digits = SIGNIFICANT_DIGITS - 1, exponent;

  /* A whole number gets as many digits as tell it from its neighbours. */
  do
    g_ascii_formatd (scientific, sizeof scientific, formats[++n_digits - SIGNIFICANT_DIGITS],
                     fabs (number));
  while (number == floor (number) && n_digits < DIGITS_OF_A_DOUBLE
         && g_ascii_strtod (scientific, NULL) != fabs (number));
  exponent = g_ascii_strtoll (scientific + n_digits + 2, NULL, 10);
  scientific[1] = scientific[0];
  g_string_assign (text, number < 0 ? "-" : "");
  for (gint64 place = MAX (exponent, 0); place >= MIN (exponent - n_digits + 1, 0); place--)
    {
      gint64 index = exponent - place;

      g_string_append_c (text, index >= 0 && index < n_digits ? scientific[1 + index] : '0');
      if (place == 0)
        g_string_append_c (text, '.');
    }
  lg_drop_trailing_zeros (text);
}

/* Most numbers are saved just as they are wanted, and need no trip through a double, which a long
 * whole number would not survive. */
static gboolean
take_plain (GString *text)
{
  const char *start = text->str + (text->str[0] == '-');
  const char *p = start;

  while (g_ascii_isdigit (*p))
    p++;
  if (p == start || (*start == '0' && p > start + 1))
    return FALSE;
  if (*p == '.' && p[1 + strspn (p + 1, "0")] == '\0')
    g_string_truncate (text, p - text->str);
  if (*p != '.')
    return *p == '\0' && (*start != '0' || start == text->str);
  for (p++; g_ascii_isdigit (*p);)
    p++;
  return *p == '\0' && p[-1] > '0' && text->len <= SIGNIFICANT_DIGITS;
}

/* Puts the mask's text between the digits, from the right. Surplus digits go in its first place. */
static void
apply_mask (GString *text, const char *mask)
{
  const char *first = strchr (mask, '0');
  gsize n_left = text->len;

  for (const char *p = mask + strlen (mask); p-- > mask;)
    if (*p != '0')
      g_string_insert_c (text, p < first ? 0 : (gssize) n_left, *p);
    else if (n_left > 0)
      n_left--;
}

/* Only adds to a plain number: what the format would round away is kept. */
static guint8
pad (GString *text, const LgFormatSection *section)
{
  gsize sign = text->str[0] == '-';
  gsize n_whole = strspn (text->str + sign, DIGITS);

  if (section->mask != NULL && n_whole < text->len)
    return LG_CELL_NATIVE;
  for (; n_whole < section->n_whole; n_whole++)
    g_string_insert_c (text, (gssize) sign, '0');
  if (section->mask != NULL)
    {
      apply_mask (text, section->mask);
      return LG_CELL_MASKED;
    }
  if (section->n_decimals > 0 && text->len == sign + n_whole)
    g_string_append_c (text, '.');
  while (section->n_decimals > 0 && text->len <= sign + n_whole + section->n_decimals)
    g_string_append_c (text, '0');
  return LG_CELL_NATIVE;
}

guint8
lg_workbook_spell_number (GString *text, const LgNumberFormat *format, gboolean is_1904)
{
  const LgFormatSection *section = lg_number_format_get_section (format, text->str);
  double number;

  /* A formula that refers to an empty cell gives 0, which is no date, so such formats hide it. */
  if (section->kind == LG_NUMBER_DATE && section->shows_nothing && g_str_equal (text->str, "0"))
    {
      g_string_truncate (text, 0);
      return 0;
    }
  if (section->kind != LG_NUMBER_PLAIN && lg_workbook_spell_days (text, section->kind, is_1904))
    return LG_CELL_NATIVE;
  if (!take_plain (text))
    {
      if (!lg_workbook_read_double (text->str, &number))
        return 0;
      spell_rounded (text, number);
    }
  return section->n_whole > 0 ? pad (text, section) : LG_CELL_NATIVE;
}
