#include "value/lg-variants.h"

/* Texts up to this size are compared without an allocation. */
#define SMALL 128

static gboolean
is_apostrophe (gunichar c)
{
  return c == '\'' || c == '`' || c == 0xB4 || c == 0x2018 || c == 0x2019;
}

/* Marks of other scripts are vowels, or make another letter, so they stay. */
static gboolean
is_accent (gunichar c)
{
  return c >= 0x300 && c <= 0x36F;
}

static void
append_letter (GString *folded, gunichar c)
{
  /* Letters that Unicode does not take apart. */
  static const struct
  {
    gunichar letter;
    const char *plain;
  } letters[] = {
    { 0xDF, "ss" }, { 0xE6, "ae" }, { 0xF0, "d" },  { 0xF8, "o" },   { 0xFE, "th" },
    { 0x111, "d" }, { 0x131, "i" }, { 0x142, "l" }, { 0x153, "oe" }, { 0x3C2, "σ" },
  };

  c = g_unichar_tolower (c);
  for (gsize i = 0; i < G_N_ELEMENTS (letters); i++)
    if (letters[i].letter == c)
      {
        g_string_append (folded, letters[i].plain);
        return;
      }
  g_string_append_unichar (folded, c);
}

void
lg_variant_fold (LgCell cell, const char *gap, GString *folded)
{
  gboolean has_gap = FALSE;

  g_string_truncate (folded, 0);
  for (guint32 at = 0; at < cell.len; at = g_utf8_next_char (cell.text + at) - cell.text)
    {
      gunichar whole = g_utf8_get_char (cell.text + at);
      gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
      gsize n_parts = 1;

      if (is_apostrophe (whole))
        continue;
      parts[0] = whole;
      if (whole >= 0x80 && g_unichar_isalnum (whole))
        n_parts = g_unichar_fully_decompose (whole, TRUE, parts, G_N_ELEMENTS (parts));
      for (const gunichar *c = parts; c < parts + n_parts; c++)
        {
          if (is_accent (*c))
            continue;
          if (*c < 0x80 ? !g_ascii_isalnum (*c) : !g_unichar_isalnum (*c) && !g_unichar_ismark (*c))
            {
              has_gap = folded->len > 0;
              continue;
            }
          if (has_gap)
            g_string_append (folded, gap);
          has_gap = FALSE;
          if (*c < 0x80)
            g_string_append_c (folded, g_ascii_tolower ((char) *c));
          else
            append_letter (folded, *c);
        }
    }
}

static guint
decode (LgCell cell, gunichar *characters)
{
  guint n = 0;

  for (guint32 at = 0; at < cell.len; at = g_utf8_next_char (cell.text + at) - cell.text)
    characters[n++] =
        (guchar) cell.text[at] < 0x80 ? (guchar) cell.text[at] : g_utf8_get_char (cell.text + at);
  return n;
}

/* Fills only the band of the usual table that lies within @limit of its diagonal. @rows has room
 * for three rows of @n_b + 2. */
static guint
measure (const gunichar *a, guint n_a, const gunichar *b, guint n_b, guint limit, guint32 *rows)
{
  guint32 *older = rows, *old = older + n_b + 2, *row = old + n_b + 2;

  for (guint j = 0; j <= n_b; j++)
    old[j] = j;
  for (guint i = 1; i <= n_a; i++)
    {
      guint first = i > limit ? i - limit : 1, last = MIN (n_b, i + limit);
      guint32 least = row[first - 1] = i;
      guint32 *spare = older;

      for (guint j = first; j <= last; j++)
        {
          row[j] = MIN (MIN (old[j], row[j - 1]) + 1, old[j - 1] + (a[i - 1] != b[j - 1]));
          if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
            row[j] = MIN (row[j], older[j - 2] + 1);
          least = MIN (least, row[j]);
        }
      if (least > limit)
        return limit + 1;
      row[last + 1] = limit + 1;
      older = old;
      old = row;
      row = spare;
    }
  return MIN (old[n_b], limit + 1);
}

guint
lg_variant_distance (LgCell a, LgCell b, guint limit)
{
  guint32 small[5 * SMALL + 6];
  g_autofree guint32 *large =
      MAX (a.len, b.len) > SMALL ? g_new (guint32, a.len + 4 * (gsize) b.len + 6) : NULL;
  guint32 *room = large != NULL ? large : small;
  guint n_a = decode (a, room), n_b = decode (b, room + n_a);

  if (MAX (n_a, n_b) - MIN (n_a, n_b) > limit)
    return limit + 1;
  return measure (room, n_a, room + n_a, n_b, limit, room + n_a + n_b);
}

/* Returns: the next run of digits from @at on, or null at the end. */
static LgCell
next_number (LgCell cell, guint32 *at)
{
  guint32 start;

  while (*at < cell.len && !g_ascii_isdigit (cell.text[*at]))
    ++*at;
  for (start = *at; *at < cell.len && g_ascii_isdigit (cell.text[*at]);)
    ++*at;
  return *at > start ? (LgCell){ cell.text + start, *at - start, 0 } : LG_CELL_NULL;
}

gboolean
lg_variant_numbers_differ (LgCell a, LgCell b)
{
  for (guint32 at_a = 0, at_b = 0; at_a < a.len || at_b < b.len;)
    if (!lg_cell_equal (next_number (a, &at_a), next_number (b, &at_b)))
      return TRUE;
  return FALSE;
}

char *
lg_variant_dup_folded (const char *text, const char *gap)
{
  GString *folded = g_string_new (NULL);

  lg_variant_fold (lg_cell_from_string (text), gap, folded);
  return g_string_free (folded, FALSE);
}
