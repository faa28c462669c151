/* Whether a row names its columns, where no numbers or dates below it show that. */
#include "read/lg-labels-private.h"
#include "read/lg-shape-private.h"

#define MAX_CODE_SIZE 4u

/* How many of the cells below one have each trait. */
typedef struct
{
  guint n_filled;
  guint n_equal;
  guint n_letters;
  guint n_with_digits;
  guint n_same_outline;
  guint n_codes;
  guint n_codes_as_long;
  guint n_capitalised;
  guint n_in_capitals;
} Traits;

static gboolean
has_any (LgCell cell, gboolean (*is_wanted) (gunichar))
{
  for (const char *p = cell.text; p < cell.text + cell.len; p = g_utf8_next_char (p))
    if (is_wanted (g_utf8_get_char (p)))
      return TRUE;
  return FALSE;
}

static gboolean
is_in_capitals (LgCell cell)
{
  return cell.len > 1 && has_any (cell, g_unichar_isupper) && !has_any (cell, g_unichar_islower);
}

static gboolean
is_code (LgCell cell)
{
  return cell.len <= MAX_CODE_SIZE && is_in_capitals (cell);
}

/* Returns: 9 for a word with a digit, a for another word, or the sign at @at, and moves past it. */
static char
take_piece (LgCell cell, guint32 *at)
{
  guint32 start = *at;
  char piece = 'a';

  for (; *at < cell.len && (g_ascii_isalnum (cell.text[*at]) || (guchar) cell.text[*at] >= 0x80);
       ++*at)
    if (g_ascii_isdigit (cell.text[*at]))
      piece = '9';
  return *at > start ? piece : cell.text[(*at)++];
}

/* As “4 Nov 2016” and “15 May 2020” have. */
static gboolean
have_same_outline (LgCell a, LgCell b)
{
  guint32 in_a = 0, in_b = 0;

  while (in_a < a.len && in_b < b.len)
    if (take_piece (a, &in_a) != take_piece (b, &in_b))
      return FALSE;
  return in_a == a.len && in_b == b.len;
}

static Traits
count_traits (const LgSampleRow *row, guint column, guint end)
{
  LgCell own = lg_sample_row_get_cell (row, column);
  Traits below = { 0 };

  for (guint i = row->index + 1; i < end; i++)
    {
      const LgSampleRow *other = lg_sample_get (row->sample, i);
      LgCell cell = lg_sample_row_get_cell (other, column);

      if (cell.len == 0 || other->is_aside || lg_sample_rows_equal (row, other))
        continue;
      below.n_filled++;
      below.n_equal += lg_cell_equal (cell, own);
      below.n_letters += cell.len == 1;
      below.n_with_digits += has_any (cell, g_unichar_isdigit);
      below.n_same_outline += have_same_outline (cell, own);
      below.n_codes += is_code (cell);
      below.n_codes_as_long += is_code (cell) && cell.len == own.len;
      below.n_capitalised += g_unichar_isupper (g_utf8_get_char (cell.text));
      below.n_in_capitals += is_in_capitals (cell);
    }
  return below;
}

static gboolean
is_usual (guint count, const Traits *below)
{
  return 3 * count > 2 * below->n_filled;
}

static gboolean
is_like_a_name (LgCell cell, const Traits *below)
{
  if (below->n_equal > 0)
    return FALSE;
  return lg_cell_has_column_word (cell) || (cell.len == 1 && below->n_letters == 0)
         || (is_usual (below->n_with_digits, below) && !has_any (cell, g_unichar_isdigit))
         || (is_usual (below->n_codes, below) && !is_in_capitals (cell))
         || (is_usual (below->n_capitalised, below)
             && g_unichar_islower (g_utf8_get_char (cell.text)))
         || (below->n_filled > 0 && below->n_in_capitals == 0 && is_in_capitals (cell));
}

static gboolean
is_like_a_value (LgCell cell, const Traits *below)
{
  if (cell.len < 2)
    return FALSE;
  return below->n_equal > 0
         || (is_code (cell) && below->n_filled > 1 && below->n_codes_as_long == below->n_filled)
         || (memchr (cell.text, ' ', cell.len) != NULL && has_any (cell, g_unichar_isdigit)
             && is_usual (below->n_same_outline, below));
}

LgWeight
lg_sample_weigh_words (const GArray *sample, guint index, guint end)
{
  const LgSampleRow *row = lg_sample_get (sample, index);
  LgWeight weight = { 0 };

  for (guint column = 0; column < row->extent; column++)
    {
      LgCell cell = lg_sample_row_get_cell (row, column);
      Traits below;

      if (cell.len == 0 || lg_cell_is_stand_in (cell))
        continue;
      below = count_traits (row, column, end);
      if (is_like_a_name (cell, &below))
        weight.n_names++;
      else if (is_like_a_value (cell, &below))
        weight.n_values++;
    }
  return weight;
}
