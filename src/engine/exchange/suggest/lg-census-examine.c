/* Sorts a column's cells by what they could be, with the parsers that a job would use. */
#include "exchange/suggest/lg-census-private.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "value/lg-cell-traits.h"

#define MAX_TYPED_SIZE 64
#define MAX_LETTERS 24
#define MAX_INTEGER_DIGITS 18

#define BIT(type) (1u << (type))

/* Returns: the types worth trying, which spares most text from being parsed at all. */
static guint8
list_candidates (LgCell cell)
{
  guint n_digits = 0, n_letters = 0, n_dots = 0;
  gboolean has_colon = FALSE;

  if (cell.len > MAX_TYPED_SIZE || (cell.flags & LG_CELL_ERROR))
    return 0;
  for (guint32 i = 0; i < cell.len; i++)
    {
      n_digits += g_ascii_isdigit (cell.text[i]);
      n_letters += g_ascii_isalpha (cell.text[i]);
      n_dots += cell.text[i] == '.';
      has_colon |= cell.text[i] == ':';
    }

  /* F is as often a sex or a grade as false, and 1.2.10 a version as a date. */
  if ((cell.len == 1 && cell.text[0] == 'F') || (n_dots == 2 && cell.len < strlen ("01.02.10")))
    return 0;
  if (n_digits == 0)
    return cell.len <= strlen ("false") ? BIT (LG_TYPE_BOOLEAN) : 0;
  if (n_letters > MAX_LETTERS)
    return 0;
  if (!has_colon)
    return BIT (LG_TYPE_DECIMAL) | BIT (LG_TYPE_DATE) | (n_letters == 2 ? BIT (LG_TYPE_TIME) : 0);
  return BIT (LG_TYPE_TIME) | BIT (LG_TYPE_DATETIME)
         | (memmem (cell.text, cell.len, ":00", 3) != NULL ? BIT (LG_TYPE_DATE) : 0);
}

static LgSort
sort_number (LgCell cell, LgCell value)
{
  const char *digits = cell.text + (cell.text[0] == '-');
  gsize rest = cell.text + cell.len - digits;
  guint n_digits = 0, n_marks = 0, n_letters = 0;
  gboolean has_unit = FALSE;
  gint64 whole;

  for (gsize i = 0; i < rest; i++)
    {
      n_digits += g_ascii_isdigit (digits[i]);
      n_marks += !g_ascii_isdigit (digits[i]);
      n_letters += g_ascii_isalpha (digits[i]);
      has_unit |=
          digits[i] == '%'
          || (((guchar) digits[i] & 0xC0) != 0x80 && !g_ascii_isdigit (digits[i])
              && g_unichar_type (g_utf8_get_char (digits + i)) == G_UNICODE_CURRENCY_SYMBOL);
    }

  /* 12E3 and CAD100 are more often a bin and a part than numbers. */
  if (n_letters > 0 && n_letters == n_marks)
    return LG_SORT_TEXT;
  if (n_letters > 0 && lg_cell_is_scientific (cell))
    return LG_SORT_SCIENTIFIC;
  if ((rest > 1 && digits[0] == '0' && g_ascii_isdigit (digits[1]))
      || (n_marks == 0 && n_digits > MAX_INTEGER_DIGITS && !lg_number_to_int64 (value, &whole))
      || (cell.text[0] == '+' && n_digits > 7 && memchr (digits, '.', rest) == NULL))
    return LG_SORT_CODE;

  /* Written as 12.00, it is a price that happens to be whole. */
  if (has_unit || n_letters > 0 || value.text == NULL
      || value.len - (value.text[0] == '-') != n_digits
      || memchr (value.text, '.', value.len) != NULL || !lg_number_to_int64 (value, &whole))
    return LG_SORT_DECIMAL;
  return cell.len == 1 && cell.text[0] <= '1' ? LG_SORT_BIT : LG_SORT_INTEGER;
}

static LgSort
get_sort (LgType type, LgCell cell, LgCell value)
{
  static const LgSort sorts[LG_N_TYPES] = {
    [LG_TYPE_BOOLEAN] = LG_SORT_BOOLEAN,
    [LG_TYPE_DATE] = LG_SORT_DATE,
    [LG_TYPE_TIME] = LG_SORT_TIME,
    [LG_TYPE_DATETIME] = LG_SORT_DATETIME,
  };

  return type == LG_TYPE_DECIMAL ? sort_number (cell, value) : sorts[type];
}

double
lg_profile_measure (LgType type, LgCell value)
{
  char text[MAX_TYPED_SIZE + 1];

  if (type == LG_TYPE_TIME)
    return (value.text[0] - '0') * 10 + (value.text[1] - '0');
  if (lg_type_is_number (type))
    {
      if (value.len > MAX_TYPED_SIZE)
        return G_MAXDOUBLE;
      *(char *) mempcpy (text, value.text, value.len) = '\0';
      return g_ascii_strtod (text, NULL);
    }
  memcpy (mempcpy (text, value.text, strlen ("2024-01-31")), "T00:00:00", sizeof "T00:00:00");
  return (double) lg_datetime_to_unix (lg_cell_from_string (text)) / G_TIME_SPAN_DAY;
}

/* Gives the cells that can be of this type their sort, and takes them out of @candidates. */
static void
try_type (const LgSpelling *spelling, guint8 *candidates, LgArena *arena, LgExamined *examined)
{
  LgType type = spelling->type;
  LgCell *cells, *values;
  guint8 *problems;
  guint n = 0;

  for (guint row = 0; row < examined->n_cells; row++)
    n += (candidates[row] & BIT (type)) != 0;
  if (n == 0)
    return;
  cells = lg_arena_array (arena, LgCell, n);
  values = lg_arena_array (arena, LgCell, n);
  problems = lg_arena_alloc (arena, n);
  for (guint row = 0, i = 0; i < n; row++)
    if (candidates[row] & BIT (type))
      cells[i++] = examined->cells[row];
  lg_spelling_parse_many (spelling, cells, n, arena, values, problems, &examined->evidence[type]);

  for (guint row = 0, i = 0; i < n; row++)
    {
      if (!(candidates[row] & BIT (type)))
        continue;
      if (problems[i] == LG_PROBLEM_NONE || problems[i] == LG_PROBLEM_DAY_OR_MONTH
          || problems[i] == LG_PROBLEM_DECIMAL_MARK)
        {
          candidates[row] = 0;
          examined->sorts[row] = get_sort (type, cells[i], values[i]);
          examined->values[row] = values[i];
          if (values[i].text != NULL && type != LG_TYPE_BOOLEAN)
            examined->measures[row] = lg_profile_measure (type, values[i]);
        }
      i++;
    }
}

void
lg_census_examine (const LgCensus *census, const LgCell *cells, guint n_cells, LgArena *arena,
                   LgExamined *examined)
{
  static const LgType order[] = { LG_TYPE_BOOLEAN, LG_TYPE_DECIMAL, LG_TYPE_DATE, LG_TYPE_DATETIME,
                                  LG_TYPE_TIME };
  guint8 *candidates = lg_arena_alloc (arena, n_cells);

  *examined = (LgExamined){ .cells = cells,
                            .n_cells = n_cells,
                            .sorts = lg_arena_alloc (arena, n_cells),
                            .values = lg_arena_array (arena, LgCell, n_cells),
                            .measures = lg_arena_array (arena, double, n_cells),
                            .hashes = lg_arena_array (arena, guint64, n_cells),
                            .shapes = lg_arena_array (arena, LgCell, n_cells) };
  for (guint row = 0; row < n_cells; row++)
    {
      LgCell cell = cells[row];
      gboolean is_empty = cell.text == NULL;

      examined->sorts[row] = is_empty ? LG_SORT_EMPTY : LG_SORT_TEXT;
      examined->values[row] = LG_CELL_NULL;
      examined->hashes[row] = is_empty ? 0 : MAX (XXH3_64bits (cell.text, cell.len), 1);
      examined->shapes[row] = is_empty ? LG_CELL_NULL : lg_shape_of (cell, arena);
      if (lg_cell_is_placeholder (cell) || lg_cell_may_be_placeholder (cell))
        examined->sorts[row] = LG_SORT_PLACEHOLDER;
      candidates[row] = examined->sorts[row] == LG_SORT_TEXT ? list_candidates (cell) : 0;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    try_type (&census->spellings[order[i]], candidates, arena, examined);
}
