/* A workbook's dates, times and durations, in ISO spelling and to the millisecond. */
#include "read/workbook/lg-number-format-private.h"

#include <math.h>

#define MS_PER_DAY G_GINT64_CONSTANT (86400000)

/* In the 1900 system. */
#define FALSE_LEAP_DAY 60
#define DAY_OF_1904 1462
#define LAST_DAY 2958465

/* GDate's number of 30 December 1899. */
#define JULIAN_EPOCH 693594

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
append_time (GString *text, char before, gint64 ms)
{
  append_digits (text, before, ms / 3600000, 2);
  append_digits (text, ':', ms / 60000 % 60, 2);
  append_digits (text, ':', ms / 1000 % 60, 2);
  if (ms % 1000 == 0)
    return;
  append_digits (text, '.', ms % 1000, 3);
  lg_drop_trailing_zeros (text);
}

static void
append_date (GString *text, guint32 julian)
{
  GDate date;

  g_date_clear (&date, 1);
  g_date_set_julian (&date, julian);
  append_digits (text, 0, g_date_get_year (&date), 4);
  append_digits (text, '-', g_date_get_month (&date), 2);
  append_digits (text, '-', g_date_get_day (&date), 2);
}

static void
spell_duration (GString *text, gint64 ms)
{
  g_string_truncate (text, 0);
  append_time (text, ms < 0 ? '-' : '\0', ABS (ms));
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
lg_workbook_spell_days (GString *text, LgNumberKind kind, gboolean is_1904)
{
  double days;
  gint64 ms, day;

  if ((!read_days (text->str, &days) && !lg_workbook_read_double (text->str, &days))
      || fabs (days) >= LAST_DAY + 1 || (days < 0 && kind != LG_NUMBER_DURATION))
    return FALSE;
  ms = llround (days * MS_PER_DAY);
  if (kind == LG_NUMBER_DURATION || (ms < MS_PER_DAY && (kind == LG_NUMBER_TIME || !is_1904)))
    {
      spell_duration (text, ms);
      return TRUE;
    }
  day = ms / MS_PER_DAY + (is_1904 ? DAY_OF_1904 : 0);
  g_string_truncate (text, 0);

  /* It is left for the column's type to refuse. */
  if (day == FALSE_LEAP_DAY)
    g_string_append (text, "1900-02-29");
  else
    append_date (text, JULIAN_EPOCH + day + (day < FALSE_LEAP_DAY));
  if (ms % MS_PER_DAY != 0)
    append_time (text, 'T', ms % MS_PER_DAY);
  return TRUE;
}

/* Reads exactly @n_digits, which the character @after must follow unless it is 0. */
static gboolean
read_field (const char **p, guint n_digits, char after, guint *value)
{
  for (*value = 0; n_digits > 0; n_digits--)
    {
      if (!g_ascii_isdigit (**p))
        return FALSE;
      *value = *value * 10 + (*(*p)++ - '0');
    }
  return after == 0 || *(*p)++ == after;
}

/* Reads a number without sign or exponent. */
static gboolean
read_amount (const char **p, double *amount)
{
  const char *end = *p + strspn (*p, "0123456789.");
  char *stop;

  if (end == *p)
    return FALSE;
  *amount = g_ascii_strtod (*p, &stop);
  *p = end;
  return stop == end;
}

static gboolean
read_iso_time (const char **p, gint64 *ms)
{
  guint hours, minutes;
  double seconds;

  if (!read_field (p, 2, ':', &hours) || !read_field (p, 2, ':', &minutes)
      || !read_amount (p, &seconds) || hours > 23 || minutes > 59 || seconds > 60)
    return FALSE;
  *ms = (gint64) (hours * 60 + minutes) * 60000 + llround (seconds * 1000);
  return TRUE;
}

static gboolean
read_iso_date (const char **p, guint32 *julian)
{
  guint year, month, day;
  GDate date;

  if (!read_field (p, 4, '-', &year) || !read_field (p, 2, '-', &month)
      || !read_field (p, 2, 0, &day) || !g_date_valid_dmy (day, month, year))
    return FALSE;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, day, month, year);
  *julian = g_date_get_julian (&date);
  return TRUE;
}

/* Such as PT30H0M0S or -P1DT6H. Years and months have no fixed length, unless there are none. */
static gboolean
read_iso_duration (const char *p, gint64 *ms)
{
  static const struct
  {
    char letter;
    gboolean is_of_time;
    guint seconds;
  } units[] = { { 'Y', FALSE, 0 },   { 'M', FALSE, 0 }, { 'D', FALSE, 86400 },
                { 'H', TRUE, 3600 }, { 'M', TRUE, 60 }, { 'S', TRUE, 1 } };
  gboolean is_negative = *p == '-', in_time = FALSE;
  double seconds = 0;

  p += is_negative;
  if (*p++ != 'P' || *p == '\0')
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    {
      const char *next;
      double amount;

      if (units[i].is_of_time && !in_time && *p == 'T')
        {
          in_time = TRUE;
          p++;
        }
      next = p;
      if (in_time != units[i].is_of_time || !read_amount (&next, &amount)
          || *next != units[i].letter || (units[i].seconds == 0 && amount > 0))
        continue;
      seconds += amount * units[i].seconds;
      p = next + 1;
    }
  if (*p != '\0' || seconds > (double) LAST_DAY * 86400)
    return FALSE;
  *ms = llround (seconds * (is_negative ? -1000 : 1000));
  return TRUE;
}

/* What is none of these stays as it is, for the column's type to judge. */
void
lg_workbook_spell_iso (GString *text, LgNumberKind kind)
{
  const char *p = text->str + (text->str[0] == 'T');
  char zone[sizeof "+00:00"];
  guint32 julian;
  gint64 ms;

  if (read_iso_duration (text->str, &ms) || (read_iso_time (&p, &ms) && *p == '\0'))
    {
      spell_duration (text, ms);
      return;
    }
  p = text->str;
  if (!read_iso_date (&p, &julian) || *p++ != 'T' || !read_iso_time (&p, &ms)
      || g_strlcpy (zone, p, sizeof zone) >= sizeof zone)
    return;

  /* A time alone is saved as one of day 0, which programs take for either of two days. */
  if (kind != LG_NUMBER_DATE && (julian == JULIAN_EPOCH || julian == JULIAN_EPOCH + 1))
    {
      spell_duration (text, ms);
      return;
    }
  g_string_truncate (text, 0);
  append_date (text, julian + ms / MS_PER_DAY);
  if (ms % MS_PER_DAY != 0 || zone[0] != '\0')
    append_time (text, 'T', ms % MS_PER_DAY);
  g_string_append (text, zone);
}
