#include "value/types/lg-moment-private.h"

#include <glib/gi18n-lib.h>

#define MAX_OFFSET_HOURS 18
#define STRETCH_SECONDS (G_GINT64_CONSTANT (16) * LG_SECONDS_PER_DAY)
#define STRETCHES_BEFORE_1970 50000

gboolean
lg_scan_offset (LgScanner *scanner, int *offset)
{
  *offset = 0;
  if (lg_scan_byte (scanner, 'Z') || lg_scan_byte (scanner, 'z'))
    return TRUE;

  gboolean is_named = lg_scan_word (scanner, "UTC") || lg_scan_word (scanner, "GMT");
  LgScanner rest = *scanner;
  int sign = lg_scan_sign (&rest), hours, minutes = 0, seconds = 0;
  guint n_digits = lg_scan_number (&rest, 2, &hours);
  if (sign == 0 || n_digits == 0 || hours > MAX_OFFSET_HOURS)
    return is_named;

  gboolean has_colon = lg_scan_byte (&rest, ':');
  n_digits = lg_scan_number (&rest, 2, &minutes);
  if (n_digits == 1 || (has_colon && n_digits == 0) || minutes > 59)
    return is_named;
  /* PostgreSQL writes the local mean times of early dates to the second. */
  if (has_colon && lg_scan_byte (&rest, ':')
      && (lg_scan_number (&rest, 2, &seconds) != 2 || seconds > 59))
    return is_named;
  *scanner = rest;
  *offset = sign * (hours * 3600 + minutes * 60 + seconds);
  return TRUE;
}

GTimeZone *
lg_time_zone_new (const char *name, GError **error)
{
  /* GLib would read UTC+2 as POSIX does: two hours behind UTC, where people mean ahead. */
  LgScanner scanner = { name, name + strlen (name) };
  int offset;
  if (lg_scan_offset (&scanner, &offset) && lg_scan_is_done (&scanner))
    return offset == 0 ? g_time_zone_new_utc () : g_time_zone_new_offset (offset);

  /* It would read EST-5 backwards too, and take any file's path. */
  GTimeZone *zone = NULL;
  if (g_ascii_isalpha (name[0]) && strchr (name, '.') == NULL
      && !g_regex_match_simple ("^[^/]*[-+][0-9:]+$", name, G_REGEX_RAW, 0))
    zone = g_time_zone_new_identifier (name);
  if (zone == NULL)
    g_set_error (error, LG_SPELLING_ERROR, LG_SPELLING_ERROR_TIME_ZONE,
                 _ ("“%s” is not a known time zone. Use a name such as Europe/Berlin or UTC, or "
                    "an offset such as +02:00."),
                 name);
  return zone;
}

static int
find_interval (GTimeZone *zone, gint64 utc_seconds)
{
  return g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, utc_seconds);
}

/* GLib searches a zone's transitions one by one, so stretches without any are remembered. */
static gboolean
recall_offset (LgParser *parser, gint64 local_seconds, int *offset)
{
  gint32 stretch =
      (gint32) ((local_seconds + STRETCHES_BEFORE_1970 * STRETCH_SECONDS) / STRETCH_SECONDS);
  LgZoneMemo *memo = &parser->zone_memo[stretch % LG_ZONE_MEMO_SIZE];

  if (memo->stretch != stretch)
    {
      gint64 start = (stretch - STRETCHES_BEFORE_1970) * STRETCH_SECONDS;
      int interval = find_interval (parser->zone, start - LG_SECONDS_PER_DAY);
      if (interval != find_interval (parser->zone, start + STRETCH_SECONDS + LG_SECONDS_PER_DAY))
        return FALSE;
      *memo = (LgZoneMemo){ stretch, g_time_zone_get_offset (parser->zone, interval) };
    }
  *offset = memo->offset;
  return TRUE;
}

gboolean
lg_zone_find_offset (LgParser *parser, gint64 local_seconds, int *offset)
{
  if (parser->zone_memo != NULL && recall_offset (parser, local_seconds, offset))
    return TRUE;

  int last = find_interval (parser->zone, local_seconds + LG_SECONDS_PER_DAY);
  guint n_readings = 0;
  for (int interval = find_interval (parser->zone, local_seconds - LG_SECONDS_PER_DAY);
       interval <= last; interval++)
    {
      int candidate = g_time_zone_get_offset (parser->zone, interval);
      if (find_interval (parser->zone, local_seconds - candidate) == interval)
        {
          *offset = candidate;
          n_readings++;
        }
    }
  return n_readings == 1;
}
