/* Numbers as people write them: signs, grouping, either decimal mark, exponents. */
#include "value/types/lg-spelling-private.h"

/* Canonical numbers have no exponent, so a short cell could otherwise ask for gigabytes. */
#define MAX_EXPONENT 1000

/* From this many digits on, a spreadsheet shows and saves a whole number as 4.00638E+12. */
#define MIN_ROUNDED_DIGITS 12

typedef struct
{
  gboolean negative;
  LgCell whole; /* with its grouping */
  char grouping;
  LgCell fraction;
  gboolean has_mark;
  int exponent;
  gboolean is_native;
} Numeral;

/* Returns: the separator of groups that it took, all spaces being one; or 0. */
static char
scan_grouping (LgScanner *scanner, char mark)
{
  char other_mark = mark == '.' ? ',' : '.';
  if (lg_scan_is_done (scanner) || *scanner->at == mark)
    return 0;
  if (lg_scan_byte (scanner, other_mark))
    return other_mark;
  if (lg_scan_space (scanner))
    return ' ';
  return lg_scan_byte (scanner, '\'') || lg_scan_word (scanner, "\u2019") ? '\'' : 0;
}

/* Groups have three digits or, as in India's 12,34,567, two in all but the last. */
static gboolean
scan_whole_part (LgScanner *scanner, char mark, Numeral *numeral)
{
  LgCell first = lg_scan_digits (scanner);
  guint32 inner_size = 0, last_size = 0;
  char grouping;

  while ((grouping = scan_grouping (scanner, mark)) != 0)
    {
      if (numeral->grouping != 0 && grouping != numeral->grouping)
        return FALSE;
      if (inner_size != 0 && last_size != inner_size)
        return FALSE;
      numeral->grouping = grouping;
      inner_size = last_size;
      last_size = lg_scan_digits (scanner).len;
      if (last_size != 3 && (last_size != 2 || grouping != ','))
        return FALSE;
    }
  numeral->whole = (LgCell){ first.text, (guint32) (scanner->at - first.text), 0 };
  return numeral->grouping == 0
         || (last_size == 3 && first.len > 0 && first.len <= (inner_size == 2 ? 2 : 3)
             && first.text[0] != '0');
}

static gboolean
scan_exponent (LgScanner *scanner, Numeral *numeral)
{
  if (!lg_scan_byte (scanner, 'e') && !lg_scan_byte (scanner, 'E'))
    return TRUE;

  int sign = lg_scan_sign (scanner);
  LgCell digits = lg_scan_digits (scanner);
  for (guint32 i = 0; i < digits.len && numeral->exponent <= MAX_EXPONENT; i++)
    numeral->exponent = numeral->exponent * 10 + (digits.text[i] - '0');
  if (sign < 0)
    numeral->exponent = -numeral->exponent;
  return digits.len > 0 && numeral->grouping == 0;
}

static gboolean
read_numeral (LgCell cell, char mark, Numeral *numeral)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };

  *numeral = (Numeral){ .negative = lg_scan_sign (&scanner) < 0,
                        .is_native = (cell.flags & LG_CELL_NATIVE) != 0 };
  if (!scan_whole_part (&scanner, mark, numeral))
    return FALSE;
  numeral->has_mark = lg_scan_byte (&scanner, mark);
  numeral->fraction = lg_scan_digits (&scanner);
  return numeral->whole.len + numeral->fraction.len > 0 && scan_exponent (&scanner, numeral)
         && lg_scan_is_done (&scanner);
}

static LgCell
write_canonical (const Numeral *numeral, LgArena *arena)
{
  gsize zeros_before = (gsize) MAX (-numeral->exponent, 0) + 1;
  gsize zeros_after = (gsize) MAX (numeral->exponent, 0);
  gsize size = zeros_before + numeral->whole.len + numeral->fraction.len + zeros_after;

  /* The first byte is kept for the sign; the point and a NUL need two more. */
  char *start = (char *) lg_arena_alloc (arena, size + 3) + 1;
  char *end = (char *) memset (start, '0', zeros_before) + zeros_before;
  for (guint32 i = 0; i < numeral->whole.len; i++)
    if (lg_is_digit (numeral->whole.text[i]))
      *end++ = numeral->whole.text[i];
  char *point = end + numeral->exponent;
  end = mempcpy (end, numeral->fraction.text, numeral->fraction.len);
  end = (char *) memset (end, '0', zeros_after) + zeros_after;

  while (start + 1 < point && *start == '0')
    start++;
  while (end > point && end[-1] == '0')
    end--;
  if (end > point)
    {
      memmove (point + 1, point, (gsize) (end++ - point));
      *point = '.';
    }
  if (numeral->negative && (end - start > 1 || *start != '0'))
    *--start = '-';
  *end = '\0';
  return (LgCell){ start, (guint32) (end - start), 0 };
}

static LgProblem
take_numeral (LgParser *parser, const Numeral *numeral, LgCell *value)
{
  if (ABS (numeral->exponent) > MAX_EXPONENT)
    return LG_PROBLEM_TOO_LARGE;

  LgCell number = write_canonical (numeral, parser->arena);
  gint64 integer = 0;
  if (parser->spelling->type == LG_TYPE_INTEGER && !lg_number_to_int64 (number, &integer))
    return strchr (number.text, '.') != NULL ? LG_PROBLEM_HAS_FRACTION : LG_PROBLEM_TOO_LARGE;
  if (parser->spelling->type == LG_TYPE_INTEGER && !numeral->is_native
      && numeral->exponent > (int) numeral->fraction.len
      && number.len - (integer < 0) >= MIN_ROUNDED_DIGITS)
    return LG_PROBLEM_LOST_DIGITS;
  *value = number;
  return LG_PROBLEM_NONE;
}

/* For 1.234 and 1,234. Returns: the decimal mark to read it with, or 0 if it stays open. */
static char
choose_mark (LgParser *parser, gboolean written_with_point)
{
  guint32 settled = parser->spelling->settled;
  gboolean is_integer = parser->spelling->type == LG_TYPE_INTEGER;

  parser->evidence.n_open_points += written_with_point;
  parser->evidence.n_open_commas += !written_with_point;
  if (written_with_point)
    return is_integer || (settled & LG_SETTLED_POINT_IN_DOUBT) != 0 ? 0 : '.';
  if (is_integer)
    return (settled & LG_SETTLED_COMMA_IN_DOUBT) != 0 ? 0 : '.';
  if ((settled & LG_SETTLED_COMMA_IS_MARK) != 0)
    return ',';
  return (settled & LG_SETTLED_COMMA_GROUPS) != 0 ? '.' : 0;
}

static LgProblem
parse_with_either_mark (LgParser *parser, LgCell cell, LgCell *value)
{
  Numeral with_point, with_comma;
  gboolean point_fits = read_numeral (cell, '.', &with_point);
  gboolean comma_fits = read_numeral (cell, ',', &with_comma);

  if (point_fits != comma_fits)
    {
      LgProblem problem = take_numeral (parser, point_fits ? &with_point : &with_comma, value);
      if (problem == LG_PROBLEM_NONE)
        {
          parser->evidence.n_points += point_fits;
          parser->evidence.n_comma_groups += point_fits && with_point.grouping == ',';
          parser->evidence.n_commas += comma_fits;
        }
      return problem;
    }
  if (!point_fits)
    return LG_PROBLEM_INVALID;

  char mark = '.';
  if (with_point.has_mark || with_comma.has_mark)
    mark = choose_mark (parser, with_point.has_mark);
  if (mark == 0)
    return LG_PROBLEM_DECIMAL_MARK;
  return take_numeral (parser, mark == '.' ? &with_point : &with_comma, value);
}

LgProblem
lg_parse_number (LgParser *parser, LgCell cell, LgCell *value)
{
  char mark = (cell.flags & LG_CELL_NATIVE) != 0 ? '.' : parser->spelling->decimal_mark;
  Numeral numeral;

  if (mark == 0)
    return parse_with_either_mark (parser, cell, value);
  if (read_numeral (cell, mark, &numeral))
    return take_numeral (parser, &numeral, value);
  if (mark == parser->spelling->decimal_mark
      && read_numeral (cell, mark == '.' ? ',' : '.', &numeral))
    return LG_PROBLEM_NOT_THE_STATED_SPELLING;
  return LG_PROBLEM_INVALID;
}
