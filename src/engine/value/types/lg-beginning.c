/* Whether a cell is the beginning of a value. The value is canonical, and the cell may be in any
 * spelling that its column takes: 1,23 begins 1234, and 31/1/2024 9:3 begins 2024-01-31T09:30:00.
 */
#include "value/types/lg-moment-private.h"

#define SECONDS_PER_HOUR 3600

static gboolean
begins (LgCell cell, LgCell whole)
{
  return cell.len < whole.len && memcmp (cell.text, whole.text, cell.len) == 0;
}

static gboolean
begins_boolean (LgCell cell, LgCell whole)
{
  static const char *const words[2][2] = { { "false", "no" }, { "true", "yes" } };

  for (guint i = 0; i < 2; i++)
    if (g_ascii_strncasecmp (cell.text, words[whole.text[0] == '1'][i], cell.len) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
begins_number (LgCell cell, char mark, LgCell whole, LgArena *arena)
{
  const char *point = memchr (whole.text, '.', whole.len);
  gsize n_before_point = point != NULL ? (gsize) (point - whole.text) : whole.len;
  LgScanner scanner = { cell.text, cell.text + cell.len };
  char *plain = lg_arena_alloc (arena, cell.len + 2);
  guint32 len = 0, n_digits = 0;
  LgAmount amount;

  lg_scan_amount_front (&scanner, &amount);
  if (amount.is_negative)
    plain[len++] = '-';
  while (!lg_scan_is_done (&scanner))
    if (lg_is_digit (*scanner.at))
      {
        if (n_digits > 0 || *scanner.at != '0')
          plain[len++] = *scanner.at, n_digits++;
        scanner.at++;
      }
    else if (lg_scan_byte (&scanner, mark))
      {
        if (n_digits++ == 0)
          plain[len++] = '0';
        plain[len++] = '.';
      }
    else if (lg_scan_byte (&scanner, mark == '.' ? ',' : '.') || lg_scan_space (&scanner)
             || lg_scan_byte (&scanner, '\'') || lg_scan_word (&scanner, "\u2019"))
      {
        gsize n_after = n_before_point - MIN (len, n_before_point);

        /* Groups have three digits or, as in India's 12,34,567, two in all but the last. */
        if (n_digits == 0 || n_after < 3 || (n_after % 3 != 0 && (n_after % 2 == 0 || mark != '.')))
          return FALSE;
      }
    else
      return FALSE;

  /* A bare 0 is only padding if more zeros stand before it. */
  if (n_digits == 0 && cell.len == 1 && cell.text[0] == '0')
    plain[len++] = '0';
  return begins ((LgCell){ plain, len, 0 }, whole);
}

/* The numbers of a moment in the order of ISO 8601, and which of them a cell has given. */
typedef struct
{
  char digits[7][32];
  gboolean given[7];
  guint first;
  guint end;
} Parts;

enum
{
  MONTH = 1,
  HOUR = 3,
  FRACTION = 6,
};

static Parts
split_moment (const LgMoment *moment, LgType type, gboolean has_twelve_hours)
{
  int hour = has_twelve_hours ? (moment->hour + 11) % 12 + 1 : moment->hour;
  const int numbers[] = { moment->year, moment->month,  moment->day,
                          hour,         moment->minute, moment->second };
  Parts parts = { .first = type == LG_TYPE_TIME ? HOUR : 0,
                  .end = type == LG_TYPE_DATE ? HOUR : FRACTION + (moment->fraction.len > 0) };

  for (guint i = 0; i < FRACTION; i++)
    g_snprintf (parts.digits[i], sizeof parts.digits[i], "%0*d", i == 0 ? 4 : 2, numbers[i]);
  if (moment->fraction.len > 0)
    memcpy (parts.digits[FRACTION], moment->fraction.text,
            MIN (moment->fraction.len, sizeof parts.digits[FRACTION] - 1));
  return parts;
}

typedef enum
{
  MATCH_NONE,
  MATCH_WHOLE,
  MATCH_BEGINNING,
} Match;

/* Returns: the part without what may be left out: a leading zero, or the century. */
static LgCell
shorten_part (const Parts *parts, guint index)
{
  const char *digits = parts->digits[index];

  return lg_cell_from_string (digits + (index == 0 ? 2 : index < FRACTION && digits[0] == '0'));
}

/* Takes from @digits one part that is still to come. A date's may come in any order. */
static Match
take_part (Parts *parts, LgCell *digits, gboolean is_compact, gboolean is_last)
{
  guint next = parts->first, end;

  while (next < parts->end && parts->given[next])
    next++;
  end = MIN (next < HOUR ? HOUR : next + 1, parts->end);
  for (guint i = next; i < end; i++)
    {
      LgCell part = lg_cell_from_string (parts->digits[i]);
      guint32 len = MIN (part.len, digits->len);

      if (parts->given[i]
          || !(lg_cell_equal (part, *digits) || lg_cell_equal (shorten_part (parts, i), *digits)
               || (is_compact && begins (part, *digits))))
        continue;
      parts->given[i] = TRUE;
      *digits = (LgCell){ digits->text + len, digits->len - len, 0 };
      return MATCH_WHOLE;
    }
  for (guint i = next; i < end && is_last; i++)
    if (!parts->given[i]
        && (begins (*digits, lg_cell_from_string (parts->digits[i]))
            || begins (*digits, shorten_part (parts, i))))
      return MATCH_BEGINNING;
  return MATCH_NONE;
}

/* @lacks_more: a cell with all the numbers would still lack something, such as PM or an offset. */
static gboolean
begins_parts (LgCell cell, Parts parts, int month, gboolean lacks_more)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };

  while (!lg_scan_is_done (&scanner))
    {
      LgCell digits = lg_scan_digits (&scanner);
      gboolean is_compact = digits.len > strlen ("2024");
      int named = digits.len == 0 ? lg_scan_month (&scanner) : 0;

      if (named != 0 && named != month)
        return FALSE;
      parts.given[MONTH] |= named != 0;
      if (digits.len == 0 && named == 0)
        {
          if (parts.given[HOUR + 1] && lg_scan_half_of_day (&scanner) >= 0)
            return FALSE;
          if (parts.given[HOUR + 1] && strchr ("+-Z", *scanner.at) != NULL)
            return lacks_more && scanner.end - scanner.at < (gssize) strlen ("+02:00")
                   && *scanner.at != 'Z';
          scanner.at++;
        }
      while (digits.len > 0)
        {
          Match match = take_part (&parts, &digits, is_compact, lg_scan_is_done (&scanner));

          if (match != MATCH_WHOLE)
            return match == MATCH_BEGINNING;
        }
    }
  for (guint i = parts.first; i < parts.end; i++)
    lacks_more |= !parts.given[i];
  return lacks_more;
}

static LgMoment
read_canonical (LgType type, LgCell value)
{
  LgScanner scanner = { value.text, value.text + value.len };
  LgMoment moment = { .year = 1970, .month = 1, .day = 1 };
  int *const numbers[] = { &moment.year, &moment.month,  &moment.day,
                           &moment.hour, &moment.minute, &moment.second };

  for (guint i = type == LG_TYPE_TIME ? HOUR : 0; i < FRACTION && !lg_scan_is_done (&scanner); i++)
    {
      lg_scan_number (&scanner, 4, numbers[i]);
      scanner.at += !lg_scan_is_done (&scanner);
    }
  moment.fraction = lg_scan_digits (&scanner);
  return moment;
}

/* What follows the time in another cell of the column. */
static void
read_ending (const char *example, gboolean *has_twelve_hours, LgMoment *zoned)
{
  const char *time = example != NULL ? strchr (example, ':') : NULL;
  LgScanner scanner;

  if (time == NULL)
    return;
  scanner = (LgScanner){ time + strspn (time, "0123456789:., "), time + strlen (time) };
  *has_twelve_hours = lg_scan_half_of_day (&scanner) >= 0;
  lg_scan_spaces (&scanner);
  zoned->has_offset = lg_scan_offset (&scanner, &zoned->offset);
}

static gboolean
begins_moment (const LgSpelling *spelling, LgCell cell, LgCell whole, const char *example)
{
  const LgMoment utc = read_canonical (spelling->type, whole);
  gint64 seconds = lg_moment_get_seconds (&utc);
  gboolean has_twelve_hours = FALSE;
  LgMoment like = { 0 };
  int leeway;

  read_ending (example, &has_twelve_hours, &like);
  if (!like.has_offset && spelling->type == LG_TYPE_DATETIME && spelling->zone != NULL)
    like.offset = g_time_zone_get_offset (
        spelling->zone, g_time_zone_find_interval (spelling->zone, G_TIME_TYPE_UNIVERSAL, seconds));

  /* The example may be of the other half of the year. */
  leeway = like.has_offset && like.offset != 0 ? SECONDS_PER_HOUR : 0;
  for (int shift = -leeway; shift <= leeway; shift += SECONDS_PER_HOUR)
    {
      LgMoment local = utc;

      lg_moment_set_seconds (&local, seconds + like.offset + shift);
      if (begins_parts (cell, split_moment (&local, spelling->type, has_twelve_hours), local.month,
                        has_twelve_hours || like.has_offset))
        return TRUE;
    }
  return FALSE;
}

static gboolean
reads_as (LgSpelling spelling, char mark, LgCell cell, LgCell whole, LgArena *arena)
{
  LgCell value;

  spelling.decimal_mark = mark;
  return lg_spelling_parse (&spelling, cell, arena, &value) == LG_PROBLEM_NONE
         && lg_cell_equal (value, whole);
}

gboolean
lg_spelling_is_beginning (const LgSpelling *spelling, LgCell cell, LgCell whole,
                          const char *example, LgArena *arena)
{
  char mark = spelling->decimal_mark;

  if (cell.len == 0 || whole.len == 0)
    return whole.len > 0;
  if (spelling->type == LG_TYPE_TEXT)
    return begins (cell, whole);
  if (reads_as (*spelling, mark, cell, whole, arena))
    return FALSE;
  if (spelling->type == LG_TYPE_BOOLEAN)
    return begins_boolean (cell, whole);
  if (!lg_type_is_number (spelling->type))
    return begins (cell, whole) || begins_moment (spelling, cell, whole, example);
  if (mark != 0)
    return begins_number (cell, mark, whole, arena);
  return !reads_as (*spelling, '.', cell, whole, arena)
         && !reads_as (*spelling, ',', cell, whole, arena)
         && (begins_number (cell, '.', whole, arena) || begins_number (cell, ',', whole, arena));
}
