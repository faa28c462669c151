/* Going down a column, one cell is much like the next, and none has to wait for where the last one
 * ended. */
#include "value/lg-row-packer.h"

#define MOST_BYTES_AROUND_TEXT 6

/* Returns: the end of the packed cell. */
static inline char *
pack_cell (const LgCell *cell, char *out)
{
  const char *text = cell->text;
  gsize len = cell->len;
  char *body = out + 1;

  if (G_UNLIKELY (text == NULL || len > 32))
    return out + lg_row_pack (cell, 1, out);
  if (len > 16)
    {
      memcpy (body, text, 16);
      memcpy (body + len - 16, text + len - 16, 16);
    }
  else if (len >= 4)
    {
      /* The same four moves for every such length, since a choice would often be mispredicted. */
      gsize step = len / 8 * 4;

      memcpy (body, text, 4);
      memcpy (body + step, text + step, 4);
      memcpy (body + len - 4 - step, text + len - 4 - step, 4);
      memcpy (body + len - 4, text + len - 4, 4);
    }
  else if (len > 0)
    {
      body[0] = text[0];
      body[len / 2] = text[len / 2];
      body[len - 1] = text[len - 1];
    }
  *out = (char) (len + 1);
  body[len] = '\0';
  return body + len + 1;
}

void
lg_rows_pack (LgCell *const *columns, guint n_columns, guint first, guint n_rows, GString *buffer,
              LgCell *packed)
{
  gsize starts[LG_ROWS_PACKED_TOGETHER + 1] = { 0 };
  char *ends[LG_ROWS_PACKED_TOGETHER];

  for (guint row = 0; row < n_rows; row++)
    {
      gsize size = (gsize) n_columns * MOST_BYTES_AROUND_TEXT;

      for (guint column = 0; column < n_columns; column++)
        size += columns[column][first + row].len;
      starts[row + 1] = starts[row] + size;
    }
  if (starts[n_rows] > buffer->len)
    g_string_set_size (buffer, starts[n_rows]);
  for (guint row = 0; row < n_rows; row++)
    ends[row] = buffer->str + starts[row];
  for (guint column = 0; column < n_columns; column++)
    {
      const LgCell *cells = columns[column] + first;

      for (guint row = 0; row < n_rows; row++)
        ends[row] = pack_cell (&cells[row], ends[row]);
    }
  for (guint row = 0; row < n_rows; row++)
    {
      const char *start = buffer->str + starts[row];

      packed[row] = (LgCell){ start, (guint32) (ends[row] - start), 0 };
    }
}
