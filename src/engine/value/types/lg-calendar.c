/* The Gregorian calendar, in arithmetic: a GDateTime would cost an allocation per cell. */
#include "value/types/lg-moment-private.h"

#define DAYS_IN_400_YEARS 146097
#define DAYS_FROM_YEAR_1_TO_1970 719162
#define MICROSECOND_DIGITS 6
#define MAX_YEARS_AHEAD 20

static gint64
floor_divide (gint64 dividend, gint64 divisor)
{
  return dividend / divisor - (dividend % divisor < 0);
}

/* Returns: the days from 1 January 1970 to the first of this month. */
static gint64
count_days_before (int year, int month)
{
  static const guint16 before_month[12] = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334 };
  /* 400 years are added so that year 0, which an offset can reach, divides like the others. */
  int leap_years_until = year + 400 - (month <= 2);
  int leap_days = leap_years_until / 4 - leap_years_until / 100 + leap_years_until / 400 - 97;
  return (gint64) (year - 1) * 365 + leap_days + before_month[month - 1] - DAYS_FROM_YEAR_1_TO_1970;
}

gint64
lg_moment_get_seconds (const LgMoment *moment)
{
  gint64 days = count_days_before (moment->year, moment->month) + moment->day - 1;
  return days * LG_SECONDS_PER_DAY + moment->hour * 3600 + moment->minute * 60 + moment->second;
}

void
lg_moment_set_seconds (LgMoment *moment, gint64 seconds)
{
  gint64 days = floor_divide (seconds, LG_SECONDS_PER_DAY);
  int of_day = (int) (seconds - days * LG_SECONDS_PER_DAY);

  /* Each estimate is at most a step or two too high. */
  int year = 1971 + (int) floor_divide (days * 400, DAYS_IN_400_YEARS);
  while (count_days_before (year, 1) > days)
    year--;
  int month = MIN (12, (int) (days - count_days_before (year, 1)) / 29 + 1);
  while (count_days_before (year, month) > days)
    month--;

  moment->year = year;
  moment->month = month;
  moment->day = (int) (days - count_days_before (year, month)) + 1;
  moment->hour = of_day / 3600;
  moment->minute = of_day / 60 % 60;
  moment->second = of_day % 60;
}

LgMoment
lg_spelling_get_today (const LgSpelling *spelling)
{
  gint64 now = spelling->now != 0 ? spelling->now : g_get_real_time ();
  LgMoment today = { 0 };

  lg_moment_set_seconds (&today, floor_divide (now, G_USEC_PER_SEC));
  return today;
}

static int
get_day_digits (int year, int month, int day)
{
  return year * 10000 + month * 100 + day;
}

int
lg_spelling_get_latest_day (const LgSpelling *spelling)
{
  if (spelling->earliest_year > 0)
    return get_day_digits (spelling->earliest_year + 99, 12, 31);

  LgMoment today = lg_spelling_get_today (spelling);
  return get_day_digits (today.year + MAX_YEARS_AHEAD, today.month, today.day);
}

void
lg_moment_complete_year (LgParser *parser, LgMoment *moment)
{
  if (parser->latest_day == 0)
    parser->latest_day = lg_spelling_get_latest_day (parser->spelling);
  moment->year += parser->latest_day / get_day_digits (100, 0, 0) * 100;
  if (get_day_digits (moment->year, moment->month, moment->day) > parser->latest_day)
    moment->year -= 100;
  moment->has_short_year = TRUE;
}

static inline char *
write_pair (char *out, char before, int number)
{
  if (before != '\0')
    *out++ = before;
  *out++ = (char) ('0' + number / 10);
  *out++ = (char) ('0' + number % 10);
  return out;
}

LgCell
lg_moment_write (const LgMoment *moment, LgType type, LgArena *arena)
{
  char *text = lg_arena_alloc (arena, LG_DATETIME_LENGTH + (gsize) moment->fraction.len + 2);
  char *out = text;

  if (type != LG_TYPE_TIME)
    {
      out = write_pair (out, '\0', moment->year / 100);
      out = write_pair (out, '\0', moment->year % 100);
      out = write_pair (out, '-', moment->month);
      out = write_pair (out, '-', moment->day);
    }
  if (type != LG_TYPE_DATE)
    {
      guint32 n_digits = moment->fraction.len;
      out = write_pair (out, type == LG_TYPE_DATETIME ? 'T' : '\0', moment->hour);
      out = write_pair (out, ':', moment->minute);
      out = write_pair (out, ':', moment->second);
      while (n_digits > 0 && moment->fraction.text[n_digits - 1] == '0')
        n_digits--;
      if (n_digits > 0)
        {
          *out++ = '.';
          out = mempcpy (out, moment->fraction.text, n_digits);
        }
    }
  *out = '\0';
  return (LgCell){ text, (guint32) (out - text), 0 };
}

LgCell
lg_datetime_from_unix (gint64 microseconds, LgArena *arena)
{
  gint64 seconds = floor_divide (microseconds, G_USEC_PER_SEC);
  char digits[MICROSECOND_DIGITS + 1];
  LgMoment moment = { .fraction = { digits, MICROSECOND_DIGITS, 0 } };

  g_snprintf (digits, sizeof digits, "%06d", (int) (microseconds - seconds * G_USEC_PER_SEC));
  lg_moment_set_seconds (&moment, seconds);
  return lg_moment_write (&moment, LG_TYPE_DATETIME, arena);
}

gint64
lg_datetime_to_unix (LgCell datetime)
{
  LgScanner scanner = { datetime.text, datetime.text + datetime.len };
  LgMoment moment = { 0 };
  int *const parts[] = { &moment.year, &moment.month,  &moment.day,
                         &moment.hour, &moment.minute, &moment.second };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      lg_scan_number (&scanner, 4, parts[i]);
      scanner.at += !lg_scan_is_done (&scanner);
    }
  if (!lg_date_exists (moment.year, moment.month, moment.day))
    return 0;

  int microseconds;
  for (guint n = lg_scan_number (&scanner, MICROSECOND_DIGITS, &microseconds);
       n < MICROSECOND_DIGITS; n++)
    microseconds *= 10;
  return lg_moment_get_seconds (&moment) * G_USEC_PER_SEC + microseconds;
}
