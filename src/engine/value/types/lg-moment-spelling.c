/* Dates and times as people write them. */
#include "value/types/lg-moment-private.h"

#define COMPACT_DATE_DIGITS 8
#define COMPACT_TIME_DIGITS 6
#define WEEKDAY_OF_1970 4

/* One of a date's three parts. */
typedef struct
{
  int number;
  guint n_digits; /* 0 for a month's name */
} DatePart;

static gboolean
scan_date_part (LgScanner *scanner, DatePart *part)
{
  static const char *const suffixes[] = { "st", "nd", "rd", "th", "er", "º", "°" };

  part->n_digits = lg_scan_number (scanner, COMPACT_DATE_DIGITS, &part->number);
  if (part->n_digits == 0)
    {
      part->number = lg_scan_month (scanner);
      return part->number != 0;
    }
  if (part->n_digits <= 2 && !lg_scan_is_done (scanner) && (guchar) *scanner->at >= 'A')
    for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
      if (lg_scan_word (scanner, suffixes[i]))
        break;
  return TRUE;
}

/* Returns: the punctuation between two parts, a space, or 0. */
static char
scan_separator (LgScanner *scanner)
{
  char separator = lg_scan_spaces (scanner) ? ' ' : 0;
  for (const char *mark = "-/.,"; *mark != '\0'; mark++)
    if (lg_scan_byte (scanner, *mark))
      {
        separator = *mark;
        lg_scan_spaces (scanner);
        break;
      }

  /* 3 de marzo de 2024, 3rd of March */
  if (separator == ' ' && !lg_scan_is_done (scanner) && !lg_is_digit (*scanner->at)
      && (lg_scan_word (scanner, "de ") || lg_scan_word (scanner, "del ")
          || lg_scan_word (scanner, "of ")))
    lg_scan_spaces (scanner);
  return separator;
}

static void
set_date (LgMoment *moment, int year, int month, int day)
{
  moment->year = year;
  moment->month = month;
  moment->day = day;
}

/* Reads 31/01/2024 or 01/31/2024. Returns: what the cell shows of its column's order. */
static guint32
order_day_and_month (const DatePart *parts, guint32 settled, LgMoment *moment)
{
  int first = parts[0].number, second = parts[1].number;
  guint32 shown = first > 12        ? LG_EVIDENCE_DAY_FIRST
                  : second > 12     ? LG_EVIDENCE_MONTH_FIRST
                  : first != second ? LG_EVIDENCE_OPEN_DATE
                                    : 0;
  guint32 order = shown == LG_EVIDENCE_OPEN_DATE ? settled : shown;

  if ((order & LG_EVIDENCE_DAY_FIRST) != 0)
    set_date (moment, parts[2].number, second, first);
  else
    set_date (moment, parts[2].number, first, second);
  return shown;
}

/* Dates with dots are day first. One that can only be month first is no date, but casts doubt. */
static guint32
read_dotted (const DatePart *parts, LgMoment *moment)
{
  int first = parts[0].number, second = parts[1].number;

  set_date (moment, parts[2].number, second, first);
  if (second > 12)
    return lg_date_exists (2000 + parts[2].number % 400, first, second) ? LG_EVIDENCE_MONTH_DOTS
                                                                        : 0;
  return first <= 12 && first != second ? LG_EVIDENCE_OPEN_DOTS : 0;
}

static gboolean
is_short (DatePart part)
{
  return part.n_digits <= 2;
}

/* For three numbers, the last of two digits. Returns: what they show of where the year stands. */
static guint32
place_short_year (const DatePart *parts, char separator, LgEvidence *evidence)
{
  int first = parts[0].number, last = parts[2].number;

  if (parts[0].n_digits != 2 || !lg_date_exists (2000 + first, parts[1].number, last))
    return LG_EVIDENCE_YEAR_LAST;
  if (first == 0 || first > 31)
    return LG_EVIDENCE_YEAR_FIRST;
  evidence->first_parts |= 1U << first;
  evidence->last_parts |= 1U << last;
  return first == last ? 0 : LG_EVIDENCE_OPEN_YEAR | (separator == '-' ? LG_EVIDENCE_HYPHENS : 0);
}

static LgProblem
scan_date (LgParser *parser, LgScanner *scanner, LgMoment *moment, guint32 *shown)
{
  DatePart parts[3];

  moment->weekday = lg_scan_weekday (scanner);
  if (moment->weekday != 0)
    scan_separator (scanner);
  if (!scan_date_part (scanner, &parts[0]))
    return LG_PROBLEM_INVALID;
  if (parts[0].n_digits == COMPACT_DATE_DIGITS)
    {
      int digits = parts[0].number;
      set_date (moment, digits / 10000, digits / 100 % 100, digits % 100);
      return moment->year >= 1000 && moment->month <= 12 ? LG_PROBLEM_NONE : LG_PROBLEM_INVALID;
    }

  char separator = scan_separator (scanner);
  if (!scan_date_part (scanner, &parts[1]) || !is_short (parts[1]))
    return LG_PROBLEM_INVALID;
  char second_separator = scan_separator (scanner);
  if (!scan_date_part (scanner, &parts[2]) || parts[2].n_digits == 0)
    return LG_PROBLEM_INVALID;

  guint n_names = (parts[0].n_digits == 0) + (parts[1].n_digits == 0);
  if (n_names > 1
      || (n_names == 0 && (separator != second_separator || separator == ',' || separator == 0)))
    return LG_PROBLEM_INVALID;

  if (parts[0].n_digits == 4 && is_short (parts[2]))
    {
      set_date (moment, parts[0].number, parts[1].number, parts[2].number);
      return LG_PROBLEM_NONE;
    }

  gboolean has_short_year = parts[2].n_digits == 2;
  if (!is_short (parts[0]) || (parts[2].n_digits != 4 && !has_short_year))
    return LG_PROBLEM_INVALID;
  if (has_short_year && ((n_names == 0 && separator == ' ') || parser->spelling->is_bare))
    return LG_PROBLEM_INVALID;

  if (parts[0].n_digits == 0)
    set_date (moment, parts[2].number, parts[0].number, parts[1].number);
  else if (parts[1].n_digits == 0)
    set_date (moment, parts[2].number, parts[1].number, parts[0].number);
  else if (separator == '.')
    *shown = read_dotted (parts, moment);
  else
    *shown = order_day_and_month (parts, parser->spelling->settled, moment);

  if (has_short_year)
    lg_moment_complete_year (parser, moment);
  if (n_names == 0)
    *shown |= has_short_year ? place_short_year (parts, separator, parser->evidence)
                             : LG_EVIDENCE_YEAR_LAST;
  return LG_PROBLEM_NONE;
}

static void
scan_fraction (LgScanner *scanner, LgMoment *moment)
{
  LgScanner rest = *scanner;
  if (lg_scan_byte (&rest, '.') || lg_scan_byte (&rest, ','))
    moment->fraction = lg_scan_digits (&rest);
  if (moment->fraction.len > 0)
    *scanner = rest;
}

/* With any seconds that follow. */
static gboolean
scan_minutes (LgScanner *scanner, LgMoment *moment)
{
  if (lg_scan_number (scanner, 2, &moment->minute) != 2)
    return FALSE;
  if (!lg_scan_byte (scanner, ':'))
    return TRUE;
  if (lg_scan_number (scanner, 2, &moment->second) != 2)
    return FALSE;
  scan_fraction (scanner, moment);
  return TRUE;
}

/* @may_be_compact: whether 093000 is a time here, as it is after a T. */
static gboolean
scan_time (LgScanner *scanner, gboolean may_be_compact, LgMoment *moment)
{
  guint n_digits = lg_scan_number (scanner, COMPACT_TIME_DIGITS, &moment->hour);
  gboolean has_minutes = TRUE;

  if (n_digits == COMPACT_TIME_DIGITS && may_be_compact)
    {
      moment->second = moment->hour % 100;
      moment->minute = moment->hour / 100 % 100;
      moment->hour /= 10000;
      scan_fraction (scanner, moment);
    }
  else
    {
      has_minutes = lg_scan_byte (scanner, ':');
      if (n_digits == 0 || n_digits > 2 || (has_minutes && !scan_minutes (scanner, moment)))
        return FALSE;
    }

  lg_scan_spaces (scanner);
  int half = lg_scan_half_of_day (scanner);
  if (half >= 0 ? !lg_moment_apply_half_of_day (moment, half) : !has_minutes)
    return FALSE;
  lg_scan_spaces (scanner);
  if (!lg_scan_is_done (scanner))
    moment->has_offset = lg_scan_offset (scanner, &moment->offset);
  return lg_scan_is_done (scanner);
}

static gboolean
scan_time_after_date (LgScanner *scanner, LgMoment *moment)
{
  if (lg_scan_byte (scanner, 'T') || lg_scan_byte (scanner, 't'))
    return scan_time (scanner, TRUE, moment);

  gboolean has_comma = lg_scan_byte (scanner, ',');
  if (!lg_scan_spaces (scanner) && !has_comma)
    return FALSE;
  if (!lg_scan_is_done (scanner) && !lg_is_digit (*scanner->at)
      && (lg_scan_word (scanner, "at") || lg_scan_word (scanner, "um")
          || lg_scan_word (scanner, "à")))
    lg_scan_spaces (scanner);
  return scan_time (scanner, FALSE, moment);
}

static LgProblem
check_moment (const LgMoment *moment, LgType type)
{
  if (moment->hour > 23 || moment->minute > 59 || moment->second > 59)
    return LG_PROBLEM_INVALID;
  if (type == LG_TYPE_TIME)
    return moment->offset == 0 ? LG_PROBLEM_NONE : LG_PROBLEM_INVALID;
  if (!lg_date_exists (moment->year, moment->month, moment->day))
    return LG_PROBLEM_NO_SUCH_DATE;
  if (type == LG_TYPE_DATE)
    {
      gboolean has_time = moment->hour != 0 || moment->minute != 0 || moment->second != 0;
      for (guint32 i = 0; i < moment->fraction.len; i++)
        has_time |= moment->fraction.text[i] != '0';
      if (has_time)
        return LG_PROBLEM_HAS_TIME;
    }
  return LG_PROBLEM_NONE;
}

static LgProblem
read_freely (LgParser *parser, LgCell cell, LgMoment *moment)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  guint32 settled = parser->spelling->settled, shown = 0;

  *moment = (LgMoment){ 0 };
  if (parser->spelling->type == LG_TYPE_TIME)
    return scan_time (&scanner, FALSE, moment) ? LG_PROBLEM_NONE : LG_PROBLEM_INVALID;

  LgProblem problem = scan_date (parser, &scanner, moment, &shown);
  if (problem != LG_PROBLEM_NONE)
    return problem;
  if (!lg_scan_is_done (&scanner) && !scan_time_after_date (&scanner, moment))
    return LG_PROBLEM_INVALID;
  if (shown == 0)
    return LG_PROBLEM_NONE;

  parser->evidence->dates |= shown & (LG_EVIDENCE_MONTH_DOTS | LG_EVIDENCE_YEAR_FIRST);

  /* A cell that is wrong either way says nothing of the others. */
  problem = check_moment (moment, parser->spelling->type);
  if (problem != LG_PROBLEM_NONE)
    return problem;
  parser->evidence->dates |= shown;
  if ((shown & LG_EVIDENCE_OPEN_YEAR) != 0 && (settled & LG_SETTLED_YEAR_IN_DOUBT) != 0)
    return LG_PROBLEM_DAY_OR_MONTH;
  if ((shown & LG_EVIDENCE_OPEN_DOTS) != 0 && (settled & LG_SETTLED_DOTS_IN_DOUBT) != 0)
    return LG_PROBLEM_DAY_OR_MONTH;
  if ((shown & LG_EVIDENCE_OPEN_DATE) != 0
      && (settled & (LG_SETTLED_DAY_FIRST | LG_SETTLED_MONTH_FIRST)) == 0)
    return LG_PROBLEM_DAY_OR_MONTH;
  return LG_PROBLEM_NONE;
}

static gboolean
has_wrong_weekday (const LgMoment *moment)
{
  LgMoment midnight = { .year = moment->year, .month = moment->month, .day = moment->day };
  gint64 days = lg_moment_get_seconds (&midnight) / LG_SECONDS_PER_DAY;
  return (days + WEEKDAY_OF_1970 - moment->weekday) % 7 != 0;
}

static LgProblem
move_to_utc (LgParser *parser, LgMoment *moment)
{
  if (moment->has_offset ? moment->offset == 0 : parser->zone == NULL)
    return LG_PROBLEM_NONE;

  gint64 local_seconds = lg_moment_get_seconds (moment);
  if (!moment->has_offset && !lg_zone_find_offset (parser, local_seconds, &moment->offset))
    return LG_PROBLEM_CLOCK_CHANGE;
  lg_moment_set_seconds (moment, local_seconds - moment->offset);
  return lg_date_exists (moment->year, moment->month, moment->day) ? LG_PROBLEM_NONE
                                                                   : LG_PROBLEM_NO_SUCH_DATE;
}

/* A workbook holds 31012024 as a number, not as a date, so a format is meant for that too. */
static gboolean
is_native_moment (LgCell cell)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };

  return (cell.flags & LG_CELL_NATIVE) != 0 && lg_scan_digits (&scanner).len < cell.len;
}

LgProblem
lg_parse_moment (LgParser *parser, LgCell cell, LgCell *value)
{
  const LgSpelling *spelling = parser->spelling;
  LgProblem problem = LG_PROBLEM_INVALID;
  LgMoment moment;

  if (spelling->format == NULL || is_native_moment (cell))
    problem = read_freely (parser, cell, &moment);
  if (spelling->format != NULL && problem == LG_PROBLEM_INVALID)
    problem = lg_moment_read_format (parser, cell, spelling->format, &moment);
  if ((problem == LG_PROBLEM_INVALID || problem == LG_PROBLEM_NOT_THE_STATED_SPELLING)
      && spelling->type != LG_TYPE_TIME
      && lg_moment_read_day_number (cell, spelling->excel_days, &moment))
    problem = spelling->excel_days ? LG_PROBLEM_NONE : LG_PROBLEM_DAY_NUMBER;

  if (problem == LG_PROBLEM_NONE)
    problem = check_moment (&moment, spelling->type);
  if (problem == LG_PROBLEM_NONE && spelling->type != LG_TYPE_TIME && moment.weekday != 0
      && has_wrong_weekday (&moment))
    problem = LG_PROBLEM_NO_SUCH_DATE;
  if (problem == LG_PROBLEM_NONE && spelling->type == LG_TYPE_DATETIME)
    problem = move_to_utc (parser, &moment);
  if (problem != LG_PROBLEM_NONE)
    return problem;
  if (moment.has_short_year)
    parser->evidence->forms |= LG_EVIDENCE_SHORT_YEARS;
  *value = lg_moment_write (&moment, spelling->type, parser->arena);
  return LG_PROBLEM_NONE;
}
