/* Dates, times and date-times, taken apart. */
#pragma once

#include "value/types/lg-spelling-private.h"

#define LG_DATE_LENGTH 10
#define LG_TIME_LENGTH 8
#define LG_DATETIME_LENGTH 19
#define LG_SECONDS_PER_DAY 86400

typedef struct
{
  int year;
  gboolean has_short_year;
  int month;
  int day;
  int weekday; /* 1 for Monday; 0 unless it was written */
  int hour;
  int minute;
  int second;
  LgCell fraction; /* its digits */
  gboolean has_offset;
  int offset; /* seconds ahead of UTC */
} LgMoment;

static inline gboolean
lg_date_exists (int year, int month, int day)
{
  static const guint8 days_in_month[12] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1)
    return FALSE;
  return day <= days_in_month[month - 1]
         || (month == 2 && day == 29 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* Seconds since 1970 on the moment's own clock: its offset plays no part. */
gint64 lg_moment_get_seconds (const LgMoment *moment);
void lg_moment_set_seconds (LgMoment *moment, gint64 seconds);

/* Returns: the canonical spelling of the parts that @type has. */
LgCell lg_moment_write (const LgMoment *moment, LgType type, LgArena *arena);

/* Returns: FALSE if a clock change in the parser's zone skips or repeats this local time. */
gboolean lg_zone_find_offset (LgParser *parser, gint64 local_seconds, int *offset);

/* Names are of the main European languages, and months may be cut short. Each returns a number from
 * 1, or 0. */
int lg_scan_month (LgScanner *scanner);
int lg_scan_weekday (LgScanner *scanner);

/* Takes AM or PM. Returns: the hours that it adds, or -1 if it is not there. */
int lg_scan_half_of_day (LgScanner *scanner);

/* Returns: FALSE if a twelve-hour clock has no such hour. */
gboolean lg_moment_apply_half_of_day (LgMoment *moment, int half);

/* Takes Z, UTC, +02:00, GMT-5 and their like. */
gboolean lg_scan_offset (LgScanner *scanner, int *offset);

LgProblem lg_moment_read_format (LgParser *parser, LgCell cell, const char *format,
                                 LgMoment *moment);

/* Unless @is_expected, it takes only numbers that are likely to be one. */
gboolean lg_moment_read_day_number (LgCell cell, gboolean is_expected, LgMoment *moment);

LgMoment lg_spelling_get_today (const LgSpelling *spelling);

/* Returns: the last day that a two-digit year can mean, as 20460601. */
int lg_spelling_get_latest_day (const LgSpelling *spelling);

/* Gives a year of two digits its century. */
void lg_moment_complete_year (LgParser *parser, LgMoment *moment);

/* Returns: (transfer full): the format that @cell has, if its numbers are these @directives. */
char *lg_moment_derive_format (LgCell cell, const char *directives);

/* Returns: (transfer full) (nullable): "3 April 2024", if that is what @cell means in @format. */
char *lg_moment_dup_meaning (const LgSpelling *column, LgCell cell, const char *format);

/* Returns: (transfer full): "3 April 2024". The date must exist. */
char *lg_moment_dup_label (const LgMoment *moment);
