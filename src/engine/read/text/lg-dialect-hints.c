/* What the first lines of a text show of an unusual dialect, before any of them is parsed. */
#include "read/text/lg-trial-private.h"

#define MAX_LINES 1000u
#define MAX_LINES_FOR_SEPARATORS 30u
#define MAX_SEPARATORS 8u

static gboolean
is_comment (LgCell line)
{
  return line.text[0] == '#' && (line.len == 1 || line.text[1] == ' ');
}

GArray *
lg_split_first_lines (const char *head, gsize size, gboolean is_whole)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (LgCell));
  const char *end;

  is_whole &= g_utf8_validate_len (head, size, &end);
  for (const char *p = head; p < end && lines->len < MAX_LINES; p++)
    {
      LgCell line = { p, 0, 0 };

      while (p < end && !lg_is_line_end (*p))
        p++;
      line.len = p - line.text;
      if ((p < end || is_whole) && !lg_cell_is_blank (line) && !is_comment (line))
        g_array_append_val (lines, line);
    }
  return lines;
}

static gboolean
may_be_in_separator (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  if (c < 0x80)
    return c != '\t' && (c < ' ' || strchr ("|#~^:!*@=", (int) c) != NULL);
  return c == 0xA4 /* ¤ */ || type == G_UNICODE_OTHER_PUNCTUATION || type == G_UNICODE_OTHER_SYMBOL
         || type == G_UNICODE_MATH_SYMBOL;
}

static gboolean
is_in_many_lines (const GArray *lines, const char *separator)
{
  guint n_lines = MIN (lines->len, MAX_LINES_FOR_SEPARATORS), n_with = 0;

  for (guint i = 0; i < n_lines; i++)
    {
      LgCell line = g_array_index (lines, LgCell, i);

      n_with += memmem (line.text, line.len, separator, strlen (separator)) != NULL;
    }
  return 3 * n_with > n_lines;
}

static void
consider_separator (GPtrArray *found, const GArray *lines, const char *start, gsize size)
{
  char separator[LG_MAX_SEPARATOR_SIZE + 1] = { 0 };

  /* By themselves these are far more often a part of the text, or have had their trial. */
  if (size > LG_MAX_SEPARATOR_SIZE || (size == 1 && strchr ("|!*@=", *start) != NULL))
    return;
  memcpy (separator, start, size);
  if (!g_ptr_array_find_with_equal_func (found, separator, g_str_equal, NULL)
      && is_in_many_lines (lines, separator))
    g_ptr_array_add (found, g_strdup (separator));
}

GStrv
lg_lines_dup_separators (const GArray *lines)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < MIN (lines->len, MAX_LINES_FOR_SEPARATORS); i++)
    {
      LgCell line = g_array_index (lines, LgCell, i);
      const char *p = line.text, *end = p + line.len;

      for (guint n_runs = 0; p < end && MAX (n_runs, found->len) < MAX_SEPARATORS;)
        {
          const char *start = p;

          while (p < end && may_be_in_separator (g_utf8_get_char (p)))
            p = g_utf8_next_char (p);
          if (p == start)
            {
              p = g_utf8_next_char (p);
              continue;
            }
          consider_separator (found, lines, start, p - start);
          n_runs++;
        }
    }
  g_ptr_array_add (found, NULL);
  return (GStrv) g_ptr_array_free (found, FALSE);
}

gboolean
lg_line_has_gap (LgCell line)
{
  line = lg_text_trim (line);
  for (guint32 i = 0; i < line.len; i++)
    if (lg_is_space_at (line.text + i) && lg_is_space_at (g_utf8_next_char (line.text + i)))
      return TRUE;
  return FALSE;
}

/* What the lines have at one place, counted in characters. */
typedef struct
{
  gboolean in_header; /* the first line has text here */
  guint n_below;      /* so many others have */
  guint n_starts;     /* of words, in all lines */
  guint n_ends;
} Place;

/* Places with text, between places where no line has any. */
typedef struct
{
  guint start;
  guint end;
  gboolean has_header;
  gboolean has_data;
} Block;

static GArray *
survey_places (const LgCell *lines, guint n_lines)
{
  GArray *places = g_array_new (FALSE, TRUE, sizeof (Place));

  for (guint i = 0; i < n_lines; i++)
    {
      const char *end = lines[i].text + lines[i].len;
      guint at = 0;

      for (const char *p = lines[i].text; p < end; p = g_utf8_next_char (p), at++)
        {
          const char *next = g_utf8_next_char (p);
          Place *place;

          if (lg_is_space_at (p))
            continue;
          g_array_set_size (places, MAX (places->len, at + 1));
          place = &g_array_index (places, Place, at);
          place->in_header |= i == 0;
          place->n_below += i > 0;
          place->n_starts += at == 0 || lg_is_space_at (g_utf8_prev_char (p));
          place->n_ends += next == end || lg_is_space_at (next);
        }
    }
  return places;
}

static GArray *
find_blocks (const GArray *places)
{
  GArray *blocks = g_array_new (FALSE, TRUE, sizeof (Block));
  Block *block = NULL;

  for (guint at = 0; at < places->len; at++)
    {
      const Place *place = &g_array_index (places, Place, at);

      if (!place->in_header && place->n_below == 0)
        continue;
      if (block == NULL || block->end < at)
        {
          g_array_set_size (blocks, blocks->len + 1);
          block = &g_array_index (blocks, Block, blocks->len - 1);
          block->start = at;
        }
      block->end = at + 1;
      block->has_header |= place->in_header;
      block->has_data |= place->n_below > 0;
    }
  return blocks;
}

/* One space may also stand inside a column: in a name that is longer than the values, or between a
 * date and its time. Only the first column can do without a header, as a data frame's index does.
 */
static gboolean
are_one_column (const Block *left, const Block *right)
{
  if (right->start > left->end + 1)
    return FALSE;
  return !left->has_data || !right->has_data || !right->has_header
         || (!left->has_header && left->start > 0);
}

/* Later rows may have longer values, so each column gets the room on the side where it grows. */
static guint
place_boundary (const Block *left, const Block *right, const GArray *places, guint n_lines)
{
  if (2 * g_array_index (places, Place, right->start).n_starts > n_lines)
    return right->start;
  if (2 * g_array_index (places, Place, left->end - 1).n_ends > n_lines)
    return left->end;
  return (left->end + right->start + 1) / 2;
}

static GArray *
find_widths (const LgCell *lines, guint n_lines)
{
  g_autoptr (GArray) places = survey_places (lines, n_lines);
  g_autoptr (GArray) blocks = find_blocks (places);
  GArray *widths = g_array_new (FALSE, FALSE, sizeof (guint));
  Block column = g_array_index (blocks, Block, 0);
  guint start = 0, width;

  for (guint i = 1; i < blocks->len; i++)
    {
      const Block *next = &g_array_index (blocks, Block, i);

      if (are_one_column (&column, next))
        {
          column = (Block){ column.start, next->end, column.has_header || next->has_header,
                            column.has_data || next->has_data };
          continue;
        }
      width = place_boundary (&column, next, places, n_lines) - start;
      g_array_append_val (widths, width);
      start += width;
      column = *next;
    }
  width = column.end - start;
  return g_array_append_val (widths, width);
}

guint *
lg_lines_dup_widths (const GArray *lines, guint *n_widths)
{
  const LgCell *all = (const LgCell *) lines->data;
  g_autoptr (GArray) best = NULL;
  guint first = 0, end = lines->len;

  while (first < end && !lg_line_has_gap (all[first]))
    first++;
  while (end > first && !lg_line_has_gap (all[end - 1]))
    end--;

  /* Lines without a gap at either end may be titles and notes, or rows that fill their columns.
   * Each is taken as a row unless it is short, or the columns then run together. */
  for (guint n_above = 0; n_above <= MIN (first, 2) && first < end; n_above++)
    for (guint stop = end; stop <= lines->len;
         stop = MAX (stop + 1, lines->len - MIN (lines->len, 2)))
      {
        guint n_lines = stop - first + n_above;
        g_autoptr (GArray) widths = find_widths (all + first - n_above, n_lines);

        if (n_lines < 2 || (n_above > 0 && 2 * all[first - n_above].len <= all[first].len)
            || (best != NULL && widths->len < best->len))
          continue;
        g_clear_pointer (&best, g_array_unref);
        best = g_steal_pointer (&widths);
      }
  if (best == NULL || best->len < 2 || best->len > LG_MAX_COLUMNS)
    return NULL;
  *n_widths = best->len;
  return g_array_steal (best, NULL);
}
