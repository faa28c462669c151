#include "value/lg-row.h"

#include "value/lg-short-text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define LONGEST_VARINT 5

gsize
lg_row_measure (const LgCell *cells, guint n_cells)
{
  gsize size = (gsize) n_cells * (LONGEST_VARINT + 1);

  for (guint i = 0; i < n_cells; i++)
    size += cells[i].len;
  return size;
}

gsize
lg_row_pack (const LgCell *cells, guint n_cells, char *out)
{
  char *next = out;

  for (guint i = 0; i < n_cells; i++)
    {
      LgCell cell = cells[i];
      guint32 header = cell.len + 1;

      if (cell.text == NULL)
        {
          *next++ = 0;
          continue;
        }
      for (; header >= 0x80; header >>= 7)
        *next++ = (char) (header | 0x80);
      *next++ = (char) header;
      lg_text_copy (next, cell.text, cell.len);
      next += cell.len;
      *next++ = '\0';
    }
  return next - out;
}

/* Returns: what follows it, or NULL if it is damaged. */
static inline const char *
read_long_header (const char *packed, const char *end, guint32 *header)
{
  guint8 byte = 0x80;

  *header = 0;
  for (guint shift = 0; byte & 0x80; shift += 7)
    {
      if (packed == end || shift > 28)
        return NULL;
      byte = (guint8) *packed++;
      *header |= (guint32) (byte & 0x7F) << shift;
    }
  return packed;
}

const char *
lg_row_unpack (const char *packed, const char *end, LgCell *cells, guint n_cells)
{
  for (guint i = 0; i < n_cells; i++)
    {
      guint32 header;

      if (packed == end)
        return NULL;
      /* Each cell waits for the length of the one before, so a short one is taken as it is. */
      if (G_LIKELY ((guint8) *packed < 0x80))
        header = (guint8) *packed++;
      else if ((packed = read_long_header (packed, end, &header)) == NULL)
        return NULL;
      if (header > (gsize) (end - packed) || (header > 0 && packed[header - 1] != '\0'))
        return NULL;
      cells[i] = header > 0 ? (LgCell){ packed, header - 1, 0 } : LG_CELL_NULL;
      packed += header;
    }
  return packed;
}

LgRowHash
lg_row_hash (const char *packed, gsize size)
{
  XXH128_hash_t hash = XXH3_128bits (packed, size);

  return (LgRowHash){ hash.low64, hash.high64 };
}

LgCell
lg_key_pack (const LgCell *parts, guint n_parts, LgArena *arena)
{
  char *packed;

  if (n_parts == 1)
    return parts[0];
  for (guint i = 0; i < n_parts; i++)
    if (parts[i].text == NULL)
      return LG_CELL_NULL;
  packed = lg_arena_alloc (arena, lg_row_measure (parts, n_parts));
  return (LgCell){ packed, (guint32) lg_row_pack (parts, n_parts, packed), 0 };
}

void
lg_key_unpack (LgCell key, LgCell *parts, guint n_parts)
{
  if (n_parts == 1)
    parts[0] = key;
  else if (key.text == NULL || !lg_row_unpack (key.text, key.text + key.len, parts, n_parts))
    for (guint i = 0; i < n_parts; i++)
      parts[i] = LG_CELL_NULL;
}

void
lg_cell_append_json (GString *out, LgCell cell)
{
  guint32 plain = 0;

  if (cell.text == NULL)
    {
      g_string_append (out, "null");
      return;
    }
  g_string_append_c (out, '"');
  for (guint32 i = 0; i < cell.len; i++)
    {
      guchar byte = cell.text[i];

      if (byte >= 0x20 && byte != '"' && byte != '\\')
        continue;
      g_string_append_len (out, cell.text + plain, i - plain);
      plain = i + 1;
      if (byte == '\n')
        g_string_append (out, "\\n");
      else
        g_string_append_printf (out, byte < 0x20 ? "\\u%04x" : "\\%c", byte);
    }
  g_string_append_len (out, cell.text + plain, cell.len - plain);
  g_string_append_c (out, '"');
}

void
lg_key_append_text (GString *out, const LgCell *parts, guint n_parts)
{
  for (guint i = 0; i < n_parts; i++)
    g_string_append_len (g_string_append (out, i > 0 ? ", " : ""), parts[i].text, parts[i].len);
}

void
lg_key_append_json (GString *out, const LgCell *parts, guint n_parts)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < n_parts; i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      lg_cell_append_json (out, parts[i]);
    }
  g_string_append_c (out, ']');
}
