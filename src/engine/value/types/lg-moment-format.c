/* Dates and times in a stated strptime-style format. The C library's strptime() follows the
 * locale and has no %f. */
#include "value/types/lg-moment-private.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <time.h>

#define DIRECTIVES "YymdejHkIlMSfzZpbBhaAnt%"

typedef struct
{
  LgScanner scanner;
  LgMoment *moment;
  int half_of_day; /* -1 unless it was written */
  gboolean twelve_hours;
  int day_of_year; /* -1 unless it was written */
} FormatReader;

/* Returns: (nullable): the longer format that @directive stands for. */
static const char *
expand (char directive)
{
  static const struct
  {
    char directive;
    const char *format;
  } shorthands[] = {
    { 'F', "%Y-%m-%d" }, { 'D', "%m/%d/%y" }, { 'x', "%m/%d/%y" },    { 'T', "%H:%M:%S" },
    { 'X', "%H:%M:%S" }, { 'R', "%H:%M" },    { 'r', "%I:%M:%S %p" }, { 'c', "%a %b %e %T %Y" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (shorthands); i++)
    if (shorthands[i].directive == directive)
      return shorthands[i].format;
  return NULL;
}

/* Returns: the letter of the directive at @percent. Flags, as in %-d and %:z, change nothing. */
static const char *
find_letter (const char *percent)
{
  const char *letter = percent + 1;
  return *letter == '-' || *letter == '#' || *letter == ':' ? letter + 1 : letter;
}

static gboolean
read_date_directive (FormatReader *reader, char directive)
{
  LgScanner *scanner = &reader->scanner;
  LgMoment *moment = reader->moment;

  switch (directive)
    {
    case 'Y':
      moment->has_short_year = FALSE;
      return lg_scan_number (scanner, 4, &moment->year) == 4;
    case 'y':
      moment->has_short_year = TRUE;
      return lg_scan_number (scanner, 2, &moment->year) == 2;
    case 'm':
      return lg_scan_number (scanner, 2, &moment->month) > 0;
    case 'b':
    case 'B':
    case 'h':
      moment->month = lg_scan_month (scanner);
      return moment->month != 0;
    case 'd':
    case 'e':
      lg_scan_spaces (scanner);
      return lg_scan_number (scanner, 2, &moment->day) > 0;
    case 'j':
      return lg_scan_number (scanner, 3, &reader->day_of_year) > 0;
    case 'a':
    case 'A':
      moment->weekday = lg_scan_weekday (scanner);
      return moment->weekday != 0;
    default:
      return FALSE;
    }
}

static gboolean
read_directive (FormatReader *reader, char directive)
{
  LgScanner *scanner = &reader->scanner;
  LgMoment *moment = reader->moment;

  switch (directive)
    {
    case 'H':
    case 'k':
    case 'I':
    case 'l':
      reader->twelve_hours = directive == 'I' || directive == 'l';
      return lg_scan_number (scanner, 2, &moment->hour) > 0;
    case 'M':
      return lg_scan_number (scanner, 2, &moment->minute) > 0;
    case 'S':
      return lg_scan_number (scanner, 2, &moment->second) > 0;
    case 'f':
      moment->fraction = lg_scan_digits (scanner);
      return moment->fraction.len > 0;
    case 'p':
      reader->half_of_day = lg_scan_half_of_day (scanner);
      return reader->half_of_day >= 0;
    case 'z':
    case 'Z':
      moment->has_offset = lg_scan_offset (scanner, &moment->offset);
      return moment->has_offset;
    case 'n':
    case 't':
      return lg_scan_spaces (scanner);
    case '%':
      return lg_scan_byte (scanner, '%');
    default:
      return read_date_directive (reader, directive);
    }
}

static gboolean
read_format (FormatReader *reader, const char *format)
{
  for (const char *at = format; *at != '\0'; at++)
    {
      gboolean matched;
      if (*at == '%')
        {
          at = find_letter (at);
          const char *longer = expand (*at);
          matched = longer != NULL ? read_format (reader, longer) : read_directive (reader, *at);
        }
      else if (*at == ' ')
        matched = lg_scan_spaces (&reader->scanner) || (at > format && at[-1] == ' ');
      else
        matched = lg_scan_byte (&reader->scanner, *at);
      if (!matched)
        return FALSE;
    }
  return TRUE;
}

LgProblem
lg_moment_read_format (LgParser *parser, LgCell cell, const char *format, LgMoment *moment)
{
  FormatReader reader = {
    .scanner = { cell.text, cell.text + cell.len },
    .moment = moment,
    .half_of_day = -1,
    .day_of_year = -1,
  };

  *moment = (LgMoment){ .year = 1970, .month = 1, .day = 1 };
  if (!read_format (&reader, format) || !lg_scan_is_done (&reader.scanner))
    return LG_PROBLEM_NOT_THE_STATED_SPELLING;

  /* %H with %p is a common slip: 09:30 PM is still 21:30, and 21:30 PM is too. */
  if (reader.half_of_day >= 0 && !lg_moment_apply_half_of_day (moment, reader.half_of_day)
      && (reader.twelve_hours || (moment->hour >= 12) != (reader.half_of_day == 12)))
    return LG_PROBLEM_NOT_THE_STATED_SPELLING;

  if (moment->has_short_year)
    lg_moment_complete_year (parser, moment);
  if (reader.day_of_year >= 0)
    {
      LgMoment date = { .year = moment->year, .month = 1, .day = reader.day_of_year };
      lg_moment_set_seconds (&date, lg_moment_get_seconds (&date));
      if (date.year != moment->year)
        return LG_PROBLEM_NO_SUCH_DATE;
      moment->month = date.month;
      moment->day = date.day;
    }
  return LG_PROBLEM_NONE;
}

char *
lg_spelling_dup_formatted (const char *value, const char *format)
{
  g_autoptr (GString) pattern = g_string_new (format);
  struct tm moment = { .tm_mday = 1, .tm_zone = "UTC" };
  const char *rest = strptime (value, "%Y-%m-%d", &moment);
  locale_t plain;
  char spelled[256];
  gsize length;

  if (rest == NULL || *rest == 'T')
    rest = strptime (rest != NULL ? rest + 1 : value, "%H:%M:%S", &moment);
  if (rest == NULL || (*rest == '.' && strstr (format, "%f") == NULL))
    return NULL;
  g_string_replace (pattern, "%f", *rest == '.' ? rest + 1 : "0", 0);
  g_string_replace (pattern, "%:z", "+00:00", 0);
  plain = newlocale (LC_ALL_MASK, "C", NULL);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  length = strftime_l (spelled, sizeof spelled, pattern->str, &moment, plain);
#pragma GCC diagnostic pop
  freelocale (plain);
  return length > 0 ? g_strndup (spelled, length) : NULL;
}

char *
lg_spelling_dup_example (const char *format)
{
  char *example = lg_spelling_dup_formatted ("2024-01-31T17:30:45", format);

  return example != NULL ? example : g_strdup (format);
}

/* Adds the letters of the format's directives to @letters. Returns: (nullable): an unknown one. */
static const char *
collect_directives (const char *format, GString *letters)
{
  for (const char *at = strchr (format, '%'); at != NULL; at = strchr (at + 1, '%'))
    {
      const char *percent = at;
      at = find_letter (percent);
      if (expand (*at) != NULL)
        collect_directives (expand (*at), letters);
      else if (*at != '\0' && strchr (DIRECTIVES, *at) != NULL)
        g_string_append_c (letters, *at);
      else
        return percent;
    }
  return NULL;
}

gboolean
lg_spelling_check_format (LgType type, const char *format, GError **error)
{
  g_autoptr (GString) letters = g_string_new (NULL);
  const char *unknown = collect_directives (format, letters);
  g_autofree char *cause = NULL;

  if (type != LG_TYPE_DATE && type != LG_TYPE_TIME && type != LG_TYPE_DATETIME)
    cause = g_strdup (_ ("Only dates and times have a format."));
  else if (unknown != NULL)
    cause = g_strdup_printf (_ ("“%s” does not start with a known directive."), unknown);
  else if (type != LG_TYPE_TIME && strpbrk (letters->str, "Yy") == NULL)
    /* xgettext:no-c-format */
    cause = g_strdup (_ ("It has no year. Write it like %d/%m/%Y, for 31/01/2024."));
  else if (type != LG_TYPE_TIME && strpbrk (letters->str, "de") != NULL
           && strpbrk (letters->str, "mbBh") == NULL)
    /* xgettext:no-c-format */
    cause = g_strdup (_ ("It has a day but no month. The month is %m; %M is the minute."));
  else if (type == LG_TYPE_TIME && strpbrk (letters->str, "HkIl") == NULL)
    /* xgettext:no-c-format */
    cause = g_strdup (_ ("It has no hour. Write it like %H:%M, for 09:30."));
  else if (strpbrk (letters->str, "Il") != NULL && strchr (letters->str, 'p') == NULL)
    /* xgettext:no-c-format */
    cause = g_strdup (_ ("%I needs %p for AM or PM. The 24-hour clock is %H."));
  else
    return TRUE;

  g_set_error (error, LG_SPELLING_ERROR, LG_SPELLING_ERROR_FORMAT,
               _ ("The format “%s” cannot be used. %s"), format, cause);
  return FALSE;
}
