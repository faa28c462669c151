#include "read/lg-clean-private.h"

/* No character that starts with a lower byte is changed by NFC. */
#define FIRST_UNSTABLE_LEAD 0xCC

/* GLib's normalising takes quadratic time, so an absurd run of marks is taken in pieces. */
#define MAX_RUN_SIZE 1024

/* The common letters and signs, so that ordinary text in these scripts skips normalising. */
static const struct
{
  gunichar first, last;
} stable_ranges[] = {
  { 0x0000, 0x02FF },   /* Latin */
  { 0x0388, 0x0482 },   /* Greek, Cyrillic */
  { 0x048A, 0x058F },   /* Cyrillic, Armenian */
  { 0x05D0, 0x05F4 },   /* Hebrew */
  { 0x0620, 0x064A },   /* Arabic */
  { 0x0900, 0x093B },   /* Devanagari */
  { 0x093D, 0x094C },   /* its vowel signs */
  { 0x0E01, 0x0E37 },   /* Thai */
  { 0x1E00, 0x1EFF },   /* Vietnamese */
  { 0x2002, 0x20CF },   /* punctuation, currencies */
  { 0x3000, 0x3029 },   /* CJK punctuation */
  { 0x3041, 0x3096 },   /* Hiragana */
  { 0x30A0, 0x9FFF },   /* Katakana, ideographs */
  { 0xAC00, 0xD7A3 },   /* Hangul syllables */
  { 0xFF00, 0xFFEF },   /* full-width forms */
  { 0x1F300, 0x1FAFF }, /* emoji */
};

gboolean
lg_unichar_is_stable (gunichar c)
{
  for (gsize i = 0; i < G_N_ELEMENTS (stable_ranges); i++)
    if (c <= stable_ranges[i].last)
      return c >= stable_ranges[i].first;
  return FALSE;
}

static const char *
find_unstable (const char *p, const char *end)
{
  for (; p < end; p++)
    if ((guchar) *p >= FIRST_UNSTABLE_LEAD && !lg_unichar_is_stable (g_utf8_get_char (p)))
      break;
  return p;
}

LgCell
lg_cell_normalize (LgCell cell, LgArena *arena)
{
  const char *end = cell.text + cell.len;
  const char *done = cell.text;
  const char *p = find_unstable (done, end);
  char *start, *out;

  if (p == end)
    return cell;

  /* NFC makes UTF-8 at most three times as long. */
  start = out = lg_arena_alloc (arena, 3 * (gsize) cell.len);
  for (; p < end; p = find_unstable (p, end))
    {
      const char *run = p > done ? g_utf8_prev_char (p) : p;
      g_autofree char *normal = NULL;

      while (p < end && p - run < MAX_RUN_SIZE && !lg_unichar_is_stable (g_utf8_get_char (p)))
        p = g_utf8_next_char (p);
      normal = g_utf8_normalize (run, p - run, G_NORMALIZE_NFC);
      out = mempcpy (out, done, run - done);
      out = mempcpy (out, normal, strlen (normal));
      done = p;
    }
  out = mempcpy (out, done, end - done);
  return (LgCell){ start, (guint32) (out - start), cell.flags };
}

void
lg_batch_trim (LgBatch *batch)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell *cells = lg_batch_column (batch, column);

      for (guint row = 0; row < batch->n_rows; row++)
        if (cells[row].len > 0)
          cells[row] = lg_cell_trim (cells[row]);
    }
}

void
lg_batch_normalize (LgBatch *batch)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell *cells = lg_batch_column (batch, column);

      for (guint row = 0; row < batch->n_rows; row++)
        if (cells[row].len > 0)
          cells[row] = lg_cell_normalize (cells[row], batch->arena);
    }
}

void
lg_batch_apply_nulls (LgBatch *batch, const char *const *nulls)
{
  for (; *nulls != NULL; nulls++)
    {
      LgCell null = lg_cell_from_string (*nulls);

      for (guint column = 0; column < batch->n_columns; column++)
        {
          LgCell *cells = lg_batch_column (batch, column);

          for (guint row = 0; row < batch->n_rows; row++)
            if (cells[row].len == null.len && lg_cell_equal (cells[row], null))
              cells[row] = LG_CELL_NULL;
        }
    }
}
