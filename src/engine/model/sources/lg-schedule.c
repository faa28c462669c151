#include "model/validation/lg-validation-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

#define LONGEST_MONTH 31

const LgChoice lg_periods[] = {
  { "never", N_ ("Never") },
  { "hour", N_ ("Every hour") },
  { "day", N_ ("Every day") },
  { "weekday", N_ ("Monday to Friday") },
  { "week", N_ ("Every week") },
  { "month", N_ ("Every month") },
  { NULL },
};

const LgChoice lg_weekdays[] = {
  { "monday", N_ ("Monday") },       { "tuesday", N_ ("Tuesday") },
  { "wednesday", N_ ("Wednesday") }, { "thursday", N_ ("Thursday") },
  { "friday", N_ ("Friday") },       { "saturday", N_ ("Saturday") },
  { "sunday", N_ ("Sunday") },       { NULL },
};

static const LgField fields[] = {
  { "every", &lg_codec_choice, offsetof (LgSchedule, every), lg_periods, LG_FIELD_REQUIRED },
  { "at", &lg_codec_string, offsetof (LgSchedule, at) },
  { "weekday", &lg_codec_choice, offsetof (LgSchedule, weekday), lg_weekdays },
  { "day", &lg_codec_optional_count, offsetof (LgSchedule, day), .initial = 1 },
  { "time_zone", &lg_codec_word, offsetof (LgSchedule, time_zone) },
  { NULL },
};

const LgRecordType lg_schedule_record = { LG_RECORD_OF (LgSchedule, lg_schedule), fields };

gboolean
lg_schedule_validate (const LgSchedule *schedule, GError **error)
{
  if (schedule->at != NULL
      && !g_regex_match_simple ("^([01]?[0-9]|2[0-3]):[0-5][0-9]\\z", schedule->at, 0, 0))
    return lg_refuse (error, _ ("“%s” is not a time of day. Write it like 06:30."), schedule->at);
  if (schedule->day < 1 || schedule->day > LONGEST_MONTH)
    return lg_refuse (error, _ ("“day” must be from 1 to 31."));
  return lg_require_time_zone (schedule->time_zone, error);
}

static void
get_time_of_day (const LgSchedule *schedule, int *hour, int *minute)
{
  char *colon;

  *hour = (int) g_ascii_strtoll (schedule->at != NULL ? schedule->at : "0:00", &colon, 10);
  *minute = *colon == ':' ? (int) g_ascii_strtoll (colon + 1, NULL, 10) : 0;
}

static gboolean
runs_on (const LgSchedule *schedule, const GDate *date)
{
  int last = g_date_get_days_in_month (g_date_get_month (date), g_date_get_year (date));

  switch (schedule->every)
    {
    case LG_EVERY_WEEKDAY:
      return g_date_get_weekday (date) <= G_DATE_FRIDAY;
    case LG_EVERY_WEEK:
      return (int) g_date_get_weekday (date) == G_DATE_MONDAY + schedule->weekday;
    case LG_EVERY_MONTH:
      return g_date_get_day (date) == MIN (schedule->day, last);
    default:
      return TRUE;
    }
}

/* GLib moves a time that a clock change skips to the end of the gap, and takes one of a time that
 * it repeats. So a day has exactly one. */
static gint64
find_time (const LgSchedule *schedule, gint64 now, gboolean is_next)
{
  g_autoptr (GTimeZone) zone =
      lg_time_zone_new (schedule->time_zone != NULL ? schedule->time_zone : "UTC", NULL);
  g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (now / G_USEC_PER_SEC);
  g_autoptr (GDateTime) local =
      zone != NULL && utc != NULL ? g_date_time_to_timezone (utc, zone) : NULL;
  GDate date;
  int hour, minute;

  if (schedule->every == LG_EVERY_NEVER || local == NULL)
    return 0;
  get_time_of_day (schedule, &hour, &minute);
  if (schedule->every == LG_EVERY_HOUR)
    return g_date_time_to_unix (local) * G_TIME_SPAN_SECOND
           - g_date_time_get_second (local) * G_TIME_SPAN_SECOND
           - (g_date_time_get_minute (local) - minute + 60) % 60 * G_TIME_SPAN_MINUTE
           + (is_next ? G_TIME_SPAN_HOUR : 0);

  g_date_clear (&date, 1);
  g_date_set_dmy (&date, g_date_time_get_day_of_month (local), g_date_time_get_month (local),
                  g_date_time_get_year (local));
  for (int i = 0; i <= LONGEST_MONTH && g_date_get_julian (&date) > 1; i++)
    {
      g_autoptr (GDateTime) moment =
          g_date_time_new (zone, g_date_get_year (&date), g_date_get_month (&date),
                           g_date_get_day (&date), hour, minute, 0);
      gint64 time = moment != NULL ? g_date_time_to_unix (moment) * G_TIME_SPAN_SECOND : 0;

      if (runs_on (schedule, &date) && (time > now) == is_next)
        return time;
      if (is_next)
        g_date_add_days (&date, 1);
      else
        g_date_subtract_days (&date, 1);
    }
  return 0;
}

gint64
lg_schedule_find_latest (const LgSchedule *schedule, gint64 now)
{
  return find_time (schedule, now, FALSE);
}

gint64
lg_schedule_find_next (const LgSchedule *schedule, gint64 now)
{
  return find_time (schedule, now, TRUE);
}

char *
lg_schedule_describe (const LgSchedule *schedule)
{
  int hour, minute;

  get_time_of_day (schedule, &hour, &minute);
  g_autofree char *time = g_strdup_printf (
      "%02d:%02d (%s)", hour, minute, schedule->time_zone != NULL ? schedule->time_zone : "UTC");
  switch (schedule->every)
    {
    case LG_EVERY_HOUR:
      return g_strdup_printf (_ ("Every hour at minute %d"), minute);
    case LG_EVERY_DAY:
      return g_strdup_printf (_ ("Every day at %s"), time);
    case LG_EVERY_WEEKDAY:
      return g_strdup_printf (_ ("Monday to Friday at %s"), time);
    case LG_EVERY_WEEK:
      /* Translators: a day of the week, then a time. */
      return g_strdup_printf (_ ("Every %s at %s"), _ (lg_weekdays[schedule->weekday].label), time);
    case LG_EVERY_MONTH:
      return g_strdup_printf (_ ("Day %d of every month at %s"), schedule->day, time);
    default:
      return g_strdup (_ (lg_periods[LG_EVERY_NEVER].label));
    }
}
