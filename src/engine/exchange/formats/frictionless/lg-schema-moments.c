/* Dates and times in a schema, whose formats are those of Python's strptime. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"
#include "value/types/lg-spelling.h"

#include <locale.h>
#include <time.h>

/* Returns: (nullable): what Python has in the place of one of our directives. */
static const char *
find_replacement (char directive)
{
  static const char *const replacements[128] = {
    ['F'] = "%Y-%m-%d", ['D'] = "%m/%d/%y", ['x'] = "%m/%d/%y", ['c'] = "%a %b %d %H:%M:%S %Y",
    ['T'] = "%H:%M:%S", ['X'] = "%H:%M:%S", ['R'] = "%H:%M",    ['r'] = "%I:%M:%S %p",
    ['e'] = "%d",       ['h'] = "%b",       ['k'] = "%H",       ['l'] = "%I",
    ['n'] = " ",        ['t'] = " ",
  };
  return replacements[directive & 0x7F];
}

/* Python takes no directive twice, and passes over the PM that follows an hour of 24. */
static gboolean
is_read_alike (const char *format)
{
  gboolean seen[128] = { FALSE };

  for (const char *at = strchr (format, '%'); at != NULL; at = strchr (at + 2, '%'))
    {
      if (at[1] != '%' && seen[at[1] & 0x7F])
        return FALSE;
      seen[at[1] & 0x7F] = TRUE;
    }
  return !seen['p'] || !seen['H'];
}

char *
lg_schema_dup_format (const char *format)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (const char *at = format; *at != '\0'; at++)
    {
      if (*at != '%')
        {
          g_string_append_c (out, *at);
          continue;
        }
      at += 1 + strspn (at + 1, "-#:");
      if (*at == '\0')
        return NULL;
      if (find_replacement (*at) != NULL)
        g_string_append (out, find_replacement (*at));
      else
        g_string_append_printf (out, "%%%c", *at);
    }
  return is_read_alike (out->str) ? g_string_free (g_steal_pointer (&out), FALSE) : NULL;
}

static void
append_directive (GString *out, char directive, const struct tm *moment, int microseconds)
{
  const char format[] = { '%', directive, '\0' };
  locale_t english = newlocale (LC_ALL_MASK, "C", NULL);
  char text[32];

  if (directive == 'f')
    g_string_append_printf (out, "%06d", microseconds);
  else if (directive == 'Y')
    g_string_append_printf (out, "%04d", moment->tm_year + 1900);
  else
    {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
      g_string_append_len (out, text,
                           (gssize) strftime_l (text, sizeof text, format, moment, english));
#pragma GCC diagnostic pop
    }
  freelocale (english);
}

char *
lg_schema_dup_moment (LgType type, const char *value, const char *format, GTimeZone *zone)
{
  g_autofree char *datetime = g_strconcat (type == LG_TYPE_TIME ? "1970-01-01T" : "", value,
                                           type == LG_TYPE_DATE ? "T00:00:00" : "", NULL);
  gint64 instant = lg_datetime_to_unix (lg_cell_from_string (datetime));
  int microseconds = (int) ((instant % G_USEC_PER_SEC + G_USEC_PER_SEC) % G_USEC_PER_SEC);
  time_t seconds = (instant - microseconds) / G_USEC_PER_SEC;
  g_autoptr (GString) out = g_string_new (NULL);
  struct tm moment;

  if (type == LG_TYPE_DATETIME && zone != NULL && strstr (format, "%z") == NULL
      && strstr (format, "%Z") == NULL)
    seconds += g_time_zone_get_offset (
        zone, g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, seconds));
  gmtime_r (&seconds, &moment);
  for (const char *at = format; *at != '\0'; at++)
    if (*at == '%')
      append_directive (out, *++at, &moment, microseconds);
    else
      g_string_append_c (out, *at);

  LgSpelling spelling = { type, format, .zone = zone };
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell read;
  if (lg_spelling_parse (&spelling, lg_cell_from_string (out->str), arena, &read) != LG_PROBLEM_NONE
      || !lg_cell_equal (read, lg_cell_from_string (value)))
    return NULL;
  return g_string_free (g_steal_pointer (&out), FALSE);
}
