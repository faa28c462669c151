/* Typing a column. Nearly every cell is canonical already, or has a canonical prefix: the
 * take_plain_ functions recognise those in place, and leave the rest to the general parsers. */
#include "value/types/lg-moment-private.h"

#include "value/lg-short-text.h"

#define SAFE_INTEGER_DIGITS 18
#define ALWAYS_INLINE inline __attribute__ ((always_inline))

G_DEFINE_QUARK (loadgate_spelling_error, lg_spelling_error)

/* The little that plain cells add to the evidence. */
typedef struct
{
  guint32 n_points;
  guint32 n_open_points;
  guint32 n_unitless; /* those that fit among percentages as well */
} Shown;

/* Returns: whether it set @value. @cell is not null. */
typedef gboolean (*TakePlainFunc) (LgCell cell, LgArena *arena, LgCell *value, Shown *shown);

static ALWAYS_INLINE gboolean
take_text (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  *value = (LgCell){ cell.text, cell.len, 0 };
  return TRUE;
}

static ALWAYS_INLINE gboolean
take_nothing (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  return FALSE;
}

static ALWAYS_INLINE gboolean
take_plain_integer (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  lg_scan_byte (&scanner, '-');
  LgCell digits = lg_scan_digits (&scanner);

  if (!lg_scan_is_done (&scanner) || digits.len == 0 || digits.len > SAFE_INTEGER_DIGITS)
    return FALSE;
  if (digits.text[0] == '0')
    {
      if (cell.len > 1)
        return FALSE;
      shown->n_unitless++;
    }
  *value = (LgCell){ cell.text, cell.len, 0 };
  return TRUE;
}

/* Up to eight bytes that start with 1 to 9, without a branch on where the point and zeros are. */
static ALWAYS_INLINE gboolean
take_short_decimal (LgCell cell, LgCell *value, Shown *shown)
{
  guint64 digits = lg_text_load_digits (cell.text, cell.len);
  guint64 others = (digits | (digits + LG_EACH_BYTE (127 - 9))) & LG_EACH_BYTE (128);

  *value = (LgCell){ cell.text, cell.len, 0 };
  if (others == 0)
    return TRUE;

  guint32 point = (guint32) __builtin_ctzll (others) / 8;
  guint32 last = (guint32) (63 - __builtin_clzll (digits)) / 8;
  gboolean could_be_grouped = cell.len - point == 4 && point <= 3;
  if ((others & (others - 1)) != 0 || cell.text[point] != '.')
    return FALSE;
  value->len = last + (last != point);
  shown->n_open_points += could_be_grouped;
  shown->n_points += !could_be_grouped;
  return TRUE;
}

static ALWAYS_INLINE gboolean
take_plain_decimal (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  if (lg_text_fits_word (cell.len) && (guchar) (cell.text[0] - '1') < 9
      && (cell.flags & LG_CELL_NATIVE) == 0)
    return take_short_decimal (cell, value, shown);

  LgScanner scanner = { cell.text, cell.text + cell.len };
  gboolean negative = lg_scan_byte (&scanner, '-');
  LgCell whole = lg_scan_digits (&scanner);
  if (whole.len == 0 || (whole.text[0] == '0' && whole.len > 1))
    return FALSE;

  const char *end = scanner.end;
  gboolean has_point = lg_scan_byte (&scanner, '.'), could_be_grouped = FALSE;
  if (has_point)
    {
      guint32 n_decimals = lg_scan_digits (&scanner).len;
      could_be_grouped = n_decimals == 3 && whole.len <= 3 && whole.text[0] != '0';
      while (end[-1] == '0')
        end--;
      end -= end[-1] == '.';
    }
  if (!lg_scan_is_done (&scanner))
    return FALSE;
  if (whole.text[0] == '0' && end == whole.text + 1)
    {
      if (negative)
        return FALSE;
      shown->n_unitless++;
    }
  if ((cell.flags & LG_CELL_NATIVE) == 0)
    {
      shown->n_open_points += could_be_grouped;
      shown->n_points += has_point - could_be_grouped;
    }
  *value = (LgCell){ cell.text, (guint32) (end - cell.text), 0 };
  return TRUE;
}

/* A number that SQL has computed has no unit. */
static ALWAYS_INLINE gboolean
take_computed (LgCell cell, LgArena *arena, LgCell *value, Shown *shown, TakePlainFunc take_plain)
{
  guint32 before = shown->n_unitless;

  if (!take_plain (cell, arena, value, shown))
    return FALSE;
  if ((cell.flags & LG_CELL_NATIVE) != 0)
    shown->n_unitless = before + 1;
  return TRUE;
}

static ALWAYS_INLINE gboolean
take_computed_integer (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  return take_computed (cell, arena, value, shown, take_plain_integer);
}

static ALWAYS_INLINE gboolean
take_computed_decimal (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  return take_computed (cell, arena, value, shown, take_plain_decimal);
}

/* Words are told apart by table, because a branch on true against false is a coin toss. */
static ALWAYS_INLINE gboolean
take_boolean (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  static const struct
  {
    char word[6];
    char value[2];
  } by_length[6] = {
    [2] = { "no", "0" }, [3] = { "yes", "1" }, [4] = { "true", "1" }, [5] = { "false", "0" }
  };
  static const char by_letter[256][2] = {
    ['0'] = "0", ['n'] = "0", ['N'] = "0", ['f'] = "0", ['F'] = "0",
    ['t'] = "1", ['T'] = "1", ['1'] = "1", ['y'] = "1", ['Y'] = "1"
  };
  const char *text = cell.text;

  if (cell.len == 1)
    {
      *value = (LgCell){ by_letter[(guchar) text[0]], 1, 0 };
      return value->text[0] != '\0';
    }
  if (cell.len == 0 || cell.len >= G_N_ELEMENTS (by_length))
    return FALSE;

  const char *word = by_length[cell.len].word;
  guint32 last = cell.len - 1, middle = cell.len / 2;
  *value = (LgCell){ by_length[cell.len].value, 1, 0 };
  return (((text[0] | 0x20) ^ word[0]) | ((text[1] | 0x20) ^ word[1])
          | ((text[middle] | 0x20) ^ word[middle]) | ((text[last - 1] | 0x20) ^ word[last - 1])
          | ((text[last] | 0x20) ^ word[last]))
         == 0;
}

/* Compares eight bytes at once with @shape, in which 0 stands for a digit. @headroom has, for each
 * byte, 127 less the most by which it may differ from the shape. On success each byte of @digits
 * is that difference. */
static ALWAYS_INLINE gboolean
match_shape (const char *text, const char *shape, const char *headroom, guint64 *digits)
{
  guint64 bytes, expected, room;
  memcpy (&bytes, text, 8);
  memcpy (&expected, shape, 8);
  memcpy (&room, headroom, 8);
  *digits = GUINT64_FROM_LE (bytes ^ expected);
  return ((*digits | (*digits + GUINT64_FROM_LE (room))) & LG_EACH_BYTE (128)) == 0;
}

static ALWAYS_INLINE int
get_pair (guint64 digits, int position)
{
  return (int) (((digits * 10 + (digits >> 8)) >> (8 * position)) & 0xFF);
}

static ALWAYS_INLINE gboolean
is_plain_date (const char *text)
{
  static const guint8 common_days[20] = { 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
  guint64 digits;

  if (!match_shape (text + 2, "00-00-00", "\x76\x76\x7F\x7E\x76\x7F\x7C\x76", &digits)
      || !lg_is_digit (text[1]))
    return FALSE;

  int month = get_pair (digits, 3), day = get_pair (digits, 6);
  if (G_LIKELY ((guchar) (text[0] - '1') < 9 && (guint) (day - 1) < common_days[month]))
    return TRUE;
  return lg_is_digit (text[0])
         && lg_date_exists ((text[0] - '0') * 1000 + (text[1] - '0') * 100 + get_pair (digits, 0),
                            month, day);
}

/* Returns: the length of the canonical time that these bytes spell, or 0. */
static ALWAYS_INLINE guint32
measure_plain_time (const char *text, guint32 len)
{
  guint64 digits;
  if (len < LG_TIME_LENGTH
      || !match_shape (text, "00:00:00", "\x7D\x76\x7F\x7A\x76\x7F\x7A\x76", &digits)
      || get_pair (digits, 0) > 23)
    return 0;
  if (len == LG_TIME_LENGTH)
    return len;

  LgScanner scanner = { text + LG_TIME_LENGTH, text + len };
  if (!lg_scan_byte (&scanner, '.') || lg_scan_digits (&scanner).len == 0
      || !lg_scan_is_done (&scanner))
    return 0;
  while (text[len - 1] == '0')
    len--;
  return len - (text[len - 1] == '.');
}

static ALWAYS_INLINE gboolean
take_plain_date (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  *value = (LgCell){ cell.text, LG_DATE_LENGTH, 0 };
  if (cell.len == LG_DATETIME_LENGTH)
    return (cell.text[LG_DATE_LENGTH] == 'T' || cell.text[LG_DATE_LENGTH] == ' ')
           && memcmp (cell.text + LG_DATE_LENGTH + 1, "00:00:00", LG_TIME_LENGTH) == 0
           && is_plain_date (cell.text);
  return cell.len == LG_DATE_LENGTH && is_plain_date (cell.text);
}

static ALWAYS_INLINE gboolean
take_plain_time (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  *value = (LgCell){ cell.text, measure_plain_time (cell.text, cell.len), 0 };
  return value->len > 0;
}

static ALWAYS_INLINE gboolean
take_plain_datetime (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  const guint32 time_start = LG_DATE_LENGTH + 1;
  if (cell.len < LG_DATETIME_LENGTH || !is_plain_date (cell.text))
    return FALSE;

  char between = cell.text[LG_DATE_LENGTH];
  if (G_LIKELY (cell.len == LG_DATETIME_LENGTH && between == 'T'))
    {
      *value = (LgCell){ cell.text, LG_DATETIME_LENGTH, 0 };
      return measure_plain_time (cell.text + time_start, LG_TIME_LENGTH) > 0;
    }

  guint32 len = cell.len - (cell.text[cell.len - 1] == 'Z');
  guint32 time_len = measure_plain_time (cell.text + time_start, len - time_start);
  if (time_len == 0 || (between != 'T' && between != ' '))
    return FALSE;

  *value = (LgCell){ cell.text, time_start + time_len, 0 };
  if (between == ' ')
    {
      char *copy = memcpy (lg_arena_alloc (arena, value->len), cell.text, value->len);
      copy[LG_DATE_LENGTH] = 'T';
      value->text = copy;
    }
  return TRUE;
}

static ALWAYS_INLINE gboolean
take_plain_utc_datetime (LgCell cell, LgArena *arena, LgCell *value, Shown *shown)
{
  return cell.len > 0 && cell.text[cell.len - 1] == 'Z'
         && take_plain_datetime (cell, arena, value, shown);
}

/* A workbook's number, without the text that its format puts between the digits. */
static LgCell
unmask (LgCell cell, LgArena *arena)
{
  char *digits = lg_arena_alloc (arena, cell.len);
  guint32 n_digits = 0;

  for (guint32 i = 0; i < cell.len; i++)
    if (lg_is_digit (cell.text[i]))
      digits[n_digits++] = cell.text[i];
  return (LgCell){ digits, n_digits, LG_CELL_NATIVE };
}

static LgProblem
parse_masked (LgParser *parser, LgCell cell, LgCell *value)
{
  LgType type = parser->spelling->type;

  if (lg_type_is_number (type))
    return lg_parse_number (parser, unmask (cell, parser->arena), value);
  if (type == LG_TYPE_TEXT || type == LG_TYPE_BOOLEAN)
    {
      *value = (LgCell){ cell.text, cell.len, 0 };
      return type == LG_TYPE_TEXT ? LG_PROBLEM_NONE : LG_PROBLEM_INVALID;
    }
  if (parser->spelling->format != NULL
      && lg_parse_moment (parser, unmask (cell, parser->arena), value) == LG_PROBLEM_NONE)
    return LG_PROBLEM_NONE;
  return lg_parse_moment (parser, cell, value);
}

static LgProblem
parse_trimmed (LgParser *parser, LgCell cell, LgCell *value)
{
  if (parser->spelling->type == LG_TYPE_BOOLEAN)
    return take_boolean (cell, NULL, value, NULL) ? LG_PROBLEM_NONE : LG_PROBLEM_INVALID;
  return lg_type_is_number (parser->spelling->type) ? lg_parse_number (parser, cell, value)
                                                    : lg_parse_moment (parser, cell, value);
}

static LgProblem
parse_text (LgParser *parser, LgCell cell, LgCell *value)
{
  LgProblem problem = parse_trimmed (parser, cell, value);

  if ((problem != LG_PROBLEM_INVALID && problem != LG_PROBLEM_NOT_THE_STATED_SPELLING)
      || parser->spelling->is_bare)
    return problem;

  LgCell plain = lg_cell_undisguise (cell, parser->arena);
  return plain.len < cell.len ? parse_trimmed (parser, plain, value) : problem;
}

static G_NO_INLINE LgProblem
parse_generally (LgParser *parser, LgCell cell, LgCell *value)
{
  LgProblem problem;

  if ((cell.flags & LG_CELL_ERROR) != 0)
    problem = LG_PROBLEM_ERROR_CELL;
  else if (cell.len == 0)
    problem = LG_PROBLEM_NONE;
  else if ((cell.flags & LG_CELL_MASKED) != 0)
    problem = parse_masked (parser, cell, value);
  else
    problem = parse_text (parser, lg_text_trim (cell), value);

  if (problem != LG_PROBLEM_NONE || cell.len == 0)
    *value = LG_CELL_NULL;
  return problem;
}

typedef struct
{
  const LgCell *cells;
  guint n_cells;
  LgCell *values;
  guint8 *problems;
} Cells;

/* Inlined, so that each type gets a loop of its own with @take_plain inside it. */
static ALWAYS_INLINE guint
parse_cells (LgParser *parser, Cells column, TakePlainFunc take_plain)
{
  LgArena *arena = parser->arena;
  Shown shown = { 0 };
  guint n_problems = 0, n_plain = column.n_cells;

  for (guint i = 0; i < column.n_cells; i++)
    {
      LgCell cell = column.cells[i];
      if (cell.text == NULL)
        {
          column.values[i] = LG_CELL_NULL;
          n_plain--;
        }
      else if (G_UNLIKELY ((cell.flags & (LG_CELL_ERROR | LG_CELL_MASKED)) != 0
                           || !take_plain (cell, arena, &column.values[i], &shown)))
        {
          column.problems[i] = (guint8) parse_generally (parser, cell, &column.values[i]);
          n_problems += column.problems[i] != LG_PROBLEM_NONE;
          n_plain--;
        }
    }
  parser->evidence->n_points += shown.n_points;
  parser->evidence->n_open_points += shown.n_open_points;
  if (lg_type_is_number (parser->spelling->type))
    parser->evidence->n_plain += n_plain - shown.n_unitless;
  return n_problems;
}

static guint
parse_local_datetimes (LgParser *parser, Cells column)
{
  LgZoneMemo memo[LG_ZONE_MEMO_SIZE] = { 0 };
  LgParser local = *parser;

  local.zone = parser->spelling->zone;
  local.zone_memo = memo;
  return parser->spelling->format != NULL ? parse_cells (&local, column, take_nothing)
                                          : parse_cells (&local, column, take_plain_utc_datetime);
}

static guint
parse_column (LgParser *parser, Cells column)
{
  const LgSpelling *spelling = parser->spelling;
  LgType type = spelling->type;

  if (type == LG_TYPE_TEXT)
    return parse_cells (parser, column, take_text);
  if (type == LG_TYPE_BOOLEAN)
    return parse_cells (parser, column, take_boolean);
  if (lg_type_is_number (type) && (spelling->settled & LG_SETTLED_NO_PLAIN) != 0)
    return parse_cells (parser, column, take_nothing);
  if (type == LG_TYPE_DECIMAL && spelling->decimal_mark != ','
      && (spelling->settled & (LG_SETTLED_POINT_IN_DOUBT | LG_SETTLED_AS_USUAL)) == 0)
    return spelling->is_computed ? parse_cells (parser, column, take_computed_decimal)
                                 : parse_cells (parser, column, take_plain_decimal);
  if (lg_type_is_number (type))
    return spelling->is_computed ? parse_cells (parser, column, take_computed_integer)
                                 : parse_cells (parser, column, take_plain_integer);
  if (type == LG_TYPE_DATETIME && spelling->zone != NULL
      && strcmp (g_time_zone_get_identifier (spelling->zone), "UTC") != 0)
    return parse_local_datetimes (parser, column);
  if (spelling->format != NULL)
    return parse_cells (parser, column, take_nothing);
  if (type == LG_TYPE_DATE)
    return parse_cells (parser, column, take_plain_date);
  if (type == LG_TYPE_TIME)
    return parse_cells (parser, column, take_plain_time);
  return parse_cells (parser, column, take_plain_datetime);
}

guint
lg_spelling_parse_many (const LgSpelling *spelling, const LgCell *cells, guint n_cells,
                        LgArena *arena, LgCell *values, guint8 *problems, LgEvidence *evidence)
{
  LgEvidence unwanted = { 0 };
  LgParser parser = { spelling, arena, evidence != NULL ? evidence : &unwanted };

  if (n_cells == 0)
    return 0;
  memset (problems, LG_PROBLEM_NONE, n_cells);
  return parse_column (&parser, (Cells){ cells, n_cells, values, problems });
}

LgProblem
lg_spelling_parse (const LgSpelling *spelling, LgCell cell, LgArena *arena, LgCell *value)
{
  guint8 problem;
  lg_spelling_parse_many (spelling, &cell, 1, arena, value, &problem, NULL);
  return problem;
}
