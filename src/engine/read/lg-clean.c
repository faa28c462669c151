#include "read/lg-clean-private.h"

#include "value/lg-null-word.h"

/* No character that starts with a lower byte is changed by NFC. */
#define FIRST_UNSTABLE_LEAD 0xCC

/* GLib's normalising takes quadratic time, so an absurd run of marks is taken in pieces. */
#define MAX_RUN_SIZE 1024

static const char *
find_unstable (const char *p, const char *end)
{
  for (guint64 word; end - p >= (gssize) sizeof word; p += sizeof word)
    {
      memcpy (&word, p, sizeof word);
      if (word & 0x8080808080808080u)
        break;
    }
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

LgCell
lg_cell_unwrap (LgCell cell)
{
  LgCell inside = { cell.text + 2, cell.len - 3, cell.flags };

  /* With another quote it is a formula, such as ="a"&"b". */
  if (cell.text[1] != '"' || memchr (inside.text, '"', inside.len + 1) != inside.text + inside.len)
    return cell;
  return inside.len > 0 ? lg_cell_trim_spaces (inside) : (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
}

void
lg_batch_trim (LgBatch *batch)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell *cells = lg_batch_column (batch, column);

      for (guint row = 0; row < batch->n_rows; row++)
        if (cells[row].len > 0)
          cells[row] = lg_cell_trim_spaces (cells[row]);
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
  for (guint i = 0; nulls[i] != NULL; i++)
    {
      LgCell null = lg_cell_from_string (nulls[i]);

      for (guint column = 0; column < batch->n_columns; column++)
        {
          LgCell *cells = lg_batch_column (batch, column);

          for (guint row = 0; row < batch->n_rows; row++)
            if (cells[row].len == null.len && lg_cell_equal (cells[row], null))
              cells[row] = lg_cell_from_null_word (LG_NULL_WORD_OF_FILE, i);
        }
    }
}
