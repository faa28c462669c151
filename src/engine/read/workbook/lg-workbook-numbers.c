/* A workbook keeps numbers, dates and times alike as binary fractions; only a format tells which.
 */
#include "read/workbook/lg-workbook-private.h"

#include <math.h>

#define SIGNIFICANT_DIGITS 15
#define MS_PER_DAY G_GINT64_CONSTANT (86400000)

/* In the 1900 system. */
#define FALSE_LEAP_DAY 60
#define DAY_OF_1904 1462
#define LAST_DAY 2958465

/* GDate's number of 30 December 1899. */
#define JULIAN_EPOCH 693594

LgNumberKind
lg_number_kind_for_builtin (gint64 id)
{
  /* From 27 on, but for 45 to 47, these are the formats of East Asian and Thai versions. */
  static const struct
  {
    guint8 first, last;
    LgNumberKind kind;
  } ranges[] = {
    { 14, 17, LG_NUMBER_DATE },     { 18, 21, LG_NUMBER_TIME }, { 22, 22, LG_NUMBER_DATE },
    { 27, 31, LG_NUMBER_DATE },     { 32, 35, LG_NUMBER_TIME }, { 36, 36, LG_NUMBER_DATE },
    { 46, 46, LG_NUMBER_DURATION }, { 45, 47, LG_NUMBER_TIME }, { 50, 58, LG_NUMBER_DATE },
    { 79, 79, LG_NUMBER_DURATION }, { 71, 81, LG_NUMBER_DATE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (id >= ranges[i].first && id <= ranges[i].last)
      return ranges[i].kind;
  return LG_NUMBER_PLAIN;
}

LgNumberKind
lg_number_kind_for_format (const char *code)
{
  gboolean has_day = FALSE, has_month_or_minute = FALSE, has_time = FALSE, has_digits = FALSE;

  for (const char *p = code; *p != '\0' && *p != ';'; p++)
    {
      char c = g_ascii_tolower (*p);

      if (c == '[' && p[1] != ']' && p[1 + strspn (p + 1, "hmsHMS")] == ']')
        return LG_NUMBER_DURATION;
      if (c == '"' || c == '[')
        p = strchr (p + 1, c == '"' ? '"' : ']');
      else if ((c == '\\' || c == '_' || c == '*') && p[1] != '\0')
        p++;
      if (p == NULL)
        break;
      has_day |= c == 'd' || c == 'y';
      has_month_or_minute |= c == 'm';
      has_time |= c == 'h' || c == 's';

      /* Only seconds have digits after them, so the letters of 0.00 USD are no date. */
      has_digits |= c == '#' || c == '?' || (c == '0' && (p == code || !strchr (".,0", p[-1])));
    }
  if (has_digits)
    return LG_NUMBER_PLAIN;
  if (has_day || (has_month_or_minute && !has_time))
    return LG_NUMBER_DATE;
  return has_time ? LG_NUMBER_TIME : LG_NUMBER_PLAIN;
}

static void
append_digits (GString *text, char before, guint64 value, guint min_digits)
{
  char digits[24];
  char *start = digits + sizeof digits;

  for (guint n = 0; n < min_digits || value > 0; n++, value /= 10)
    *--start = (char) ('0' + value % 10);
  if (before != 0)
    *--start = before;
  g_string_append_len (text, start, digits + sizeof digits - start);
}

static void
drop_trailing_zeros (GString *text)
{
  gsize len = text->len;

  while (text->str[len - 1] == '0')
    len--;
  g_string_truncate (text, len - (text->str[len - 1] == '.'));
}

static void
append_time (GString *text, char before, gint64 ms)
{
  append_digits (text, before, ms / 3600000, 2);
  append_digits (text, ':', ms / 60000 % 60, 2);
  append_digits (text, ':', ms / 1000 % 60, 2);
  if (ms % 1000 == 0)
    return;
  append_digits (text, '.', ms % 1000, 3);
  drop_trailing_zeros (text);
}

static void
append_date (GString *text, gint64 day)
{
  GDate date;

  /* It is left for the column's type to refuse. */
  if (day == FALSE_LEAP_DAY)
    {
      g_string_append (text, "1900-02-29");
      return;
    }
  g_date_clear (&date, 1);
  g_date_set_julian (&date, JULIAN_EPOCH + day + (day < FALSE_LEAP_DAY));
  append_digits (text, 0, g_date_get_year (&date), 4);
  append_digits (text, '-', g_date_get_month (&date), 2);
  append_digits (text, '-', g_date_get_day (&date), 2);
}

static void
spell_moment (GString *text, double days, LgNumberKind kind, gboolean is_1904)
{
  gint64 ms = llround (days * MS_PER_DAY);

  g_string_truncate (text, 0);
  if (kind == LG_NUMBER_DURATION || (ms < MS_PER_DAY && (kind == LG_NUMBER_TIME || !is_1904)))
    {
      append_time (text, 0, ms);
      return;
    }
  append_date (text, ms / MS_PER_DAY + (is_1904 ? DAY_OF_1904 : 0));
  if (ms % MS_PER_DAY != 0)
    append_time (text, 'T', ms % MS_PER_DAY);
}

static void
spell_rounded (GString *text, double number)
{
  char scientific[G_ASCII_DTOSTR_BUF_SIZE];
  gint64 exponent;

  g_ascii_formatd (scientific, sizeof scientific, "%.14e", fabs (number));
  exponent = g_ascii_strtoll (scientific + SIGNIFICANT_DIGITS + 2, NULL, 10);
  scientific[1] = scientific[0];
  g_string_assign (text, number < 0 ? "-" : "");
  for (gint64 place = MAX (exponent, 0); place >= MIN (exponent - SIGNIFICANT_DIGITS + 1, 0);
       place--)
    {
      gint64 index = exponent - place;

      g_string_append_c (text,
                         index >= 0 && index < SIGNIFICANT_DIGITS ? scientific[1 + index] : '0');
      if (place == 0)
        g_string_append_c (text, '.');
    }
  drop_trailing_zeros (text);
}

/* Most numbers are saved just as they are wanted, and need no trip through a double. */
static gboolean
is_plain (const GString *text)
{
  const char *start = text->str + (text->str[0] == '-');
  const char *p = start;

  while (g_ascii_isdigit (*p))
    p++;
  if (p == start || text->len > SIGNIFICANT_DIGITS)
    return FALSE;
  if (*start == '0' && (p > start + 1 || (*p == '\0' && start > text->str)))
    return FALSE;
  if (*p != '.')
    return *p == '\0';
  for (p++; g_ascii_isdigit (*p);)
    p++;
  return *p == '\0' && p[-1] > '0';
}

/* Dates are rounded to the millisecond, so they do without the exactness, and cost, of strtod(). */
static gboolean
read_days (const char *text, double *days)
{
  const char *p = text;
  guint64 digits = 0, divisor = 1;

  for (; g_ascii_isdigit (*p) && p - text < 7; p++)
    digits = digits * 10 + (*p - '0');
  if (*p == '.' && p > text)
    for (p++; g_ascii_isdigit (*p); p++)
      if (divisor < 1000000000000u)
        {
          digits = digits * 10 + (*p - '0');
          divisor *= 10;
        }
  *days = (double) digits / (double) divisor;
  return *p == '\0' && p > text;
}

gboolean
lg_workbook_spell_number (GString *text, LgNumberKind kind, gboolean is_1904)
{
  double number;
  char *end;

  if (kind == LG_NUMBER_PLAIN && is_plain (text))
    return TRUE;
  if (kind != LG_NUMBER_PLAIN && read_days (text->str, &number) && number < LAST_DAY + 1)
    {
      spell_moment (text, number, kind, is_1904);
      return TRUE;
    }
  number = g_ascii_strtod (text->str, &end);
  if (end == text->str || end[strspn (end, " \t\r\n")] != '\0' || !isfinite (number))
    return FALSE;
  if (kind != LG_NUMBER_PLAIN && number >= 0 && number < LAST_DAY + 1)
    spell_moment (text, number, kind, is_1904);
  else
    spell_rounded (text, number);
  return TRUE;
}
