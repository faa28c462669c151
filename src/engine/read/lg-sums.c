#include "read/lg-sums-private.h"

#include "value/types/lg-spelling.h"

/* An amount is exact to this many decimals. Two billion of the largest still have a sum. */
#define N_DECIMALS 12u
#define MAX_DIGITS 16u
#define ONE ((Amount) 1000000000000)

__extension__ typedef __int128 Amount;

/* A column's decimal mark may not be known until its last cell, so it is added up both ways. */
static const char marks[] = { '.', ',' };

typedef struct
{
  Amount sum;
  guint32 n_values;
  guint32 n_fine; /* with more than two decimals */
} Reading;

struct _LgSums
{
  const GArray *columns;
  gboolean prefers_commas;
  guint32 n_rows;
  Reading *readings; /* for each column, each mark */
};

LgSums *
lg_sums_new (const GArray *columns, gboolean prefers_commas)
{
  LgSums *sums = g_new (LgSums, 1);

  *sums = (LgSums){ columns, prefers_commas, 0, g_new0 (Reading, 2 * (gsize) columns->len + 1) };
  return sums;
}

void
lg_sums_free (LgSums *sums)
{
  g_free (sums->readings);
  g_free (sums);
}

void
lg_sums_copy (LgSums *to, const LgSums *from)
{
  to->n_rows = from->n_rows;
  memcpy (to->readings, from->readings, 2 * sizeof (Reading) * from->columns->len);
}

static Amount
power_of_ten (guint exponent)
{
  guint64 power = 1;

  while (exponent-- > 0)
    power *= 10;
  return power;
}

static gboolean
read_amount (LgCell cell, char mark, LgArena *arena, Amount *amount, guint *n_decimals)
{
  LgSpelling spelling = { .type = LG_TYPE_DECIMAL, .decimal_mark = mark };
  guint64 whole = 0, fraction = 0;
  guint32 i;
  LgCell value;

  if (cell.len == 0 || lg_spelling_parse (&spelling, cell, arena, &value) != LG_PROBLEM_NONE
      || value.len == 0)
    return FALSE;
  for (i = value.text[0] == '-'; i < value.len && value.text[i] != '.'; i++)
    if (i >= MAX_DIGITS)
      return FALSE;
    else
      whole = 10 * whole + (value.text[i] - '0');
  for (*n_decimals = 0; ++i < value.len && *n_decimals < N_DECIMALS; ++*n_decimals)
    fraction = 10 * fraction + (value.text[i] - '0');
  *amount = whole * ONE + fraction * power_of_ten (N_DECIMALS - *n_decimals);
  if (value.text[0] == '-')
    *amount = -*amount;
  return TRUE;
}

gboolean
lg_cell_is_figure (LgCell cell, LgArena *arena)
{
  Amount amount;
  guint n_decimals;

  return read_amount (cell, '.', arena, &amount, &n_decimals)
         || read_amount (cell, ',', arena, &amount, &n_decimals);
}

void
lg_sums_add (LgSums *sums, const LgCell *cells, LgArena *arena)
{
  sums->n_rows++;
  for (guint i = 0; i < 2 * sums->columns->len; i++)
    {
      Amount amount;
      guint n_decimals;

      if (!read_amount (cells[g_array_index (sums->columns, guint, i / 2)], marks[i % 2], arena,
                        &amount, &n_decimals))
        continue;
      sums->readings[i].sum += amount;
      sums->readings[i].n_values++;
      sums->readings[i].n_fine += n_decimals > 2;
    }
}

static Amount
magnitude (Amount amount)
{
  return amount < 0 ? -amount : amount;
}

static void
format_amount (Amount amount, char mark, char *text, gsize size)
{
  char digits[48];
  guint n_digits = 0, last = 0;
  gsize len = 0;

  for (Amount rest = magnitude (amount); rest > 0 || n_digits <= N_DECIMALS; rest /= 10)
    digits[n_digits++] = (char) ('0' + (int) (rest % 10));
  while (last < N_DECIMALS && digits[last] == '0')
    last++;
  if (amount < 0)
    text[len++] = '-';
  while (n_digits-- > last && len + 2 < size)
    {
      if (n_digits + 1 == N_DECIMALS)
        text[len++] = mark;
      text[len++] = digits[n_digits];
    }
  text[len] = '\0';
}

typedef enum
{
  FIGURE_ABSENT,
  FIGURE_WRONG,
  FIGURE_OTHER, /* no sum, but no fault either */
  FIGURE_SUM,
} Figure;

static Figure
judge_figure (LgCell cell, Amount stated, guint n_decimals, Reading rows, guint32 n_rows)
{
  Amount half_digit = power_of_ten (N_DECIMALS - n_decimals) / 2;
  Amount slack = 0;

  /* A spreadsheet adds floats, and a report rounds to cents what has more decimals. */
  if (rows.n_fine > 0 && (cell.flags & LG_CELL_NATIVE))
    slack = magnitude (stated) / (10 * ONE) + 1000 * (Amount) rows.n_fine;
  else if (rows.n_fine > 0)
    slack = MIN (half_digit, ONE / 200) + rows.n_fine;
  if (rows.n_values > 0 && magnitude (stated - rows.sum) <= slack)
    return FIGURE_SUM;
  if (stated == n_rows * ONE || (stated == 0 && rows.n_values == 0)
      || cell.text[cell.len - 1] == '%'
      || (rows.n_values > 1
          && magnitude (stated - rows.sum / rows.n_values) <= MIN (half_digit, ONE / 20) + 1000))
    return FIGURE_OTHER;
  return FIGURE_WRONG;
}

static Reading
subtract (const LgSums *from, const LgSums *to, guint i)
{
  return (Reading){ to->readings[i].sum - from->readings[i].sum,
                    to->readings[i].n_values - from->readings[i].n_values,
                    to->readings[i].n_fine - from->readings[i].n_fine };
}

LgComparedSums
lg_sums_compare (const LgSums *from, const LgSums *to, const LgCell *cells, guint first,
                 LgArena *arena)
{
  LgComparedSums compared = { .n_rows = to->n_rows - from->n_rows, .is_zero = TRUE, .column = -1 };
  gboolean has_sum = FALSE, has_fault = FALSE, has_values = FALSE;
  int count_column = -1;
  Figure shown = FIGURE_ABSENT;

  for (guint i = 0; i < to->columns->len; i++)
    {
      guint column = g_array_index (to->columns, guint, i);
      guint32 most =
          MAX (subtract (from, to, 2 * i).n_values, subtract (from, to, 2 * i + 1).n_values);
      Figure best = FIGURE_ABSENT;
      Amount sum = 0, figure = 0;
      char mark = '.';

      for (guint turn = 0; turn < 2 && column >= first; turn++)
        {
          guint way = turn ^ (to->prefers_commas != FALSE);
          Reading rows = subtract (from, to, 2 * i + way);
          Amount stated;
          guint n_decimals;
          Figure judged;

          if (rows.n_values < most
              || !(read_amount (cells[column], marks[way], arena, &stated, &n_decimals)
                   || read_amount (cells[column], marks[!way], arena, &stated, &n_decimals)))
            continue;
          judged = judge_figure (cells[column], stated, n_decimals, rows, compared.n_rows);
          if (judged <= best)
            continue;
          best = judged;
          sum = rows.sum;
          figure = stated;
          mark = marks[way];
        }
      has_sum |= best == FIGURE_SUM;
      has_fault |= best == FIGURE_WRONG;
      compared.is_zero &= figure == 0;
      has_values |= best != FIGURE_ABSENT && most > 0;
      if (best == FIGURE_OTHER && most == 0 && figure > 0 && figure == compared.n_rows * ONE)
        count_column = (int) column;
      if (best == FIGURE_ABSENT || most == 0 || shown == FIGURE_WRONG
          || (best != FIGURE_WRONG && best <= shown))
        continue;
      shown = best;
      compared.column = (int) column;
      compared.magnitude = (double) magnitude (sum);
      compared.distance = (double) magnitude (figure - sum);
      format_amount (sum, mark, compared.sum, sizeof compared.sum);
    }

  /* Below a column of words, a total counts the rows. */
  if (!has_values && count_column >= 0)
    {
      has_sum = TRUE;
      compared.column = count_column;
    }
  compared.agrees = has_sum && !has_fault;
  if (has_fault && shown == FIGURE_SUM)
    compared.column = -1;
  return compared;
}
