/* Numbers as people write them: signs, grouping, either decimal mark, exponents, units. */
#include "value/types/lg-spelling-private.h"

/* Canonical numbers have no exponent, so a short cell could otherwise ask for gigabytes. */
#define MAX_EXPONENT 1000

/* From this many digits on, a spreadsheet shows and saves a whole number as 4.00638E+12. */
#define MIN_ROUNDED_DIGITS 12

#define PERCENT_DIGITS 2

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
read_numeral (const LgAmount *amount, char mark, Numeral *numeral)
{
  LgCell cell = amount->figures;
  LgScanner scanner = { cell.text, cell.text + cell.len };

  *numeral =
      (Numeral){ .negative = amount->is_negative, .is_native = (cell.flags & LG_CELL_NATIVE) != 0 };
  if (!scan_whole_part (&scanner, mark, numeral))
    return FALSE;
  numeral->has_mark = lg_scan_byte (&scanner, mark);
  numeral->fraction = lg_scan_digits (&scanner);
  if (numeral->whole.len + numeral->fraction.len == 0 || !scan_exponent (&scanner, numeral))
    return FALSE;
  numeral->exponent -= amount->is_percentage ? PERCENT_DIGITS : 0;
  return lg_scan_is_done (&scanner);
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
choose_mark (LgParser *parser, const LgAmount *amount, gboolean written_with_point)
{
  guint32 settled = parser->spelling->settled;
  gboolean is_integer = parser->spelling->type == LG_TYPE_INTEGER;
  gboolean is_pounds = !written_with_point && amount->goes_with_point;
  gboolean is_euros =
      written_with_point && amount->currency.name[0] != '\0' && !amount->goes_with_point;

  parser->evidence->n_open_pounds += is_pounds;
  parser->evidence->n_open_euros += is_euros;
  parser->evidence->n_open_points += written_with_point && !is_euros;
  parser->evidence->n_open_commas += !written_with_point && !is_pounds;
  if ((settled & LG_SETTLED_AS_USUAL) != 0)
    return is_pounds && parser->spelling->usual_mark == ',' ? 0 : parser->spelling->usual_mark;
  if (is_euros)
    return (settled & LG_SETTLED_POINT_IS_MARK) != 0 ? '.' : 0;
  if (written_with_point)
    return is_integer || (settled & LG_SETTLED_POINT_IN_DOUBT) != 0 ? 0 : '.';
  if (is_integer || is_pounds)
    return (settled & LG_SETTLED_COMMA_IN_DOUBT) != 0 ? 0 : '.';
  if ((settled & LG_SETTLED_COMMA_IS_MARK) != 0)
    return ',';
  return (settled & LG_SETTLED_COMMA_GROUPS) != 0 ? '.' : 0;
}

static LgProblem
parse_with_either_mark (LgParser *parser, const LgAmount *amount, LgCell *value)
{
  Numeral with_point, with_comma;
  gboolean point_fits = read_numeral (amount, '.', &with_point);
  gboolean comma_fits = read_numeral (amount, ',', &with_comma);

  if (point_fits != comma_fits)
    {
      LgProblem problem = take_numeral (parser, point_fits ? &with_point : &with_comma, value);
      if (problem == LG_PROBLEM_NONE)
        {
          parser->evidence->n_points += point_fits;
          parser->evidence->n_comma_groups += point_fits && with_point.grouping == ',';
          parser->evidence->n_commas += comma_fits;
        }
      return problem;
    }
  if (!point_fits)
    return LG_PROBLEM_INVALID;

  char mark = '.';
  if (with_point.has_mark || with_comma.has_mark)
    mark = choose_mark (parser, amount, with_point.has_mark);
  if (mark == 0)
    return LG_PROBLEM_DECIMAL_MARK;
  return take_numeral (parser, mark == '.' ? &with_point : &with_comma, value);
}

static LgProblem
parse_figures (LgParser *parser, const LgAmount *amount, LgCell *value)
{
  char mark = (amount->figures.flags & LG_CELL_NATIVE) != 0 ? '.' : parser->spelling->decimal_mark;
  Numeral numeral;

  if (mark == 0)
    return parse_with_either_mark (parser, amount, value);
  if (read_numeral (amount, mark, &numeral))
    return take_numeral (parser, &numeral, value);
  if (mark == parser->spelling->decimal_mark
      && read_numeral (amount, mark == '.' ? ',' : '.', &numeral))
    return LG_PROBLEM_NOT_THE_STATED_SPELLING;
  return LG_PROBLEM_INVALID;
}

/* Counts the cell's unit. Returns: a problem if it is not the one that its column has settled on.
 */
static LgProblem
judge_unit (LgParser *parser, const LgAmount *amount, gboolean is_zero)
{
  const LgSpelling *spelling = parser->spelling;
  LgEvidence *evidence = parser->evidence;
  gboolean has_currency = amount->currency.name[0] != '\0';
  gboolean fits_either =
      is_zero || (spelling->is_computed && (amount->figures.flags & LG_CELL_NATIVE) != 0);

  evidence->forms |= (amount->is_percentage ? LG_EVIDENCE_PERCENTAGES : 0)
                     | (amount->has_ledger_sign ? LG_EVIDENCE_LEDGER_SIGNS : 0);
  if (has_currency)
    lg_evidence_add_currency (evidence, amount->currency, 1);
  if (!fits_either)
    {
      ++*(amount->is_percentage ? &evidence->n_percentages : &evidence->n_plain);
      if (spelling->settled
          & (amount->is_percentage ? LG_SETTLED_NO_PERCENTAGES : LG_SETTLED_NO_PLAIN))
        return LG_PROBLEM_PERCENT_OR_PLAIN;
    }
  return has_currency && (spelling->settled & LG_SETTLED_ONE_CURRENCY) != 0
                 && !lg_currency_equal (amount->currency, spelling->currency)
             ? LG_PROBLEM_OTHER_CURRENCY
             : LG_PROBLEM_NONE;
}

LgProblem
lg_parse_number (LgParser *parser, LgCell cell, LgCell *value)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  LgAmount amount = { .is_negative = lg_scan_sign (&scanner) < 0 };

  amount.figures = (LgCell){ scanner.at, (guint32) (scanner.end - scanner.at), cell.flags };
  if (lg_scan_is_done (&scanner))
    return LG_PROBLEM_INVALID;
  if (!(lg_is_digit (*scanner.at) && lg_is_digit (scanner.end[-1])) && !parser->spelling->is_bare
      && !lg_amount_read (cell, &amount))
    return LG_PROBLEM_INVALID;

  LgProblem problem = parse_figures (parser, &amount, value);
  if (problem == LG_PROBLEM_INVALID)
    return problem;

  LgProblem of_unit = judge_unit (
      parser, &amount, problem == LG_PROBLEM_NONE && value->len == 1 && value->text[0] == '0');
  return of_unit != LG_PROBLEM_NONE ? of_unit : problem;
}
