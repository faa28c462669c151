#include "read/text/lg-chunk-private.h"

#include "read/lg-clean-private.h"

/* Before the text, so that it is aligned, and after it, so that whole words can be read. */
#define MARGIN 64u

/* The memory of one very long record is given back. */
#define MAX_IDLE_CAPACITY (2u << 20)

static gsize
count_words (gsize size)
{
  return size / 64 + 2;
}

static void
reserve (LgChunk *chunk, gsize size)
{
  gsize n_words = count_words (size);

  if (chunk->memory != NULL && size <= chunk->capacity
      && chunk->capacity <= MAX (size, MAX_IDLE_CAPACITY))
    return;
  lg_chunk_clear (chunk);
  chunk->capacity = size;
  chunk->memory = g_aligned_alloc (1 + 2 * n_words, MARGIN, MARGIN);
  chunk->text = (char *) chunk->memory + MARGIN;
  chunk->text[-1] = '\n';
  chunk->marks.cell_ends = (guint64 *) chunk->memory + 8 * (1 + n_words);
  chunk->marks.quote_ends = chunk->marks.cell_ends + n_words;
  chunk->marks.unusual = chunk->marks.quote_ends + n_words;
}

gboolean
lg_chunk_read (LgChunk *chunk, const LgContent *content, guint64 offset, guint32 size,
               GError **error)
{
  reserve (chunk, size);
  chunk->offset = offset;
  chunk->size = 0;
  chunk->ends_file = chunk->ends_invalid = FALSE;
  if (!lg_content_read (content, offset, chunk->text, size, error))
    return FALSE;
  chunk->size = size;
  return TRUE;
}

static void
end_at (LgChunk *chunk, gsize size)
{
  chunk->size = size;
  chunk->text[size] = '\n';
  ((guint8 *) chunk->marks.cell_ends)[size / 8] |= 1 << (size % 8);
  ((guint8 *) chunk->marks.quote_ends)[size / 8] |= 1 << (size % 8);
}

/* Returns: the length of the valid character beyond ASCII at @p, or 0. */
static inline guint
measure_character (const guchar *p, gunichar *c)
{
  if (p[0] < 0xC2 || (p[1] & 0xC0) != 0x80)
    return 0;
  *c = (p[0] & 0x1Fu) << 6 | (p[1] & 0x3F);
  if (p[0] < 0xE0)
    return 2;
  if ((p[2] & 0xC0) != 0x80)
    return 0;
  *c = *c << 6 | (p[2] & 0x3F);
  if (p[0] < 0xF0)
    return *c >= 0x800 && (*c < 0xD800 || *c > 0xDFFF) ? 3 : 0;
  if (p[0] > 0xF4 || (p[3] & 0xC0) != 0x80)
    return 0;
  *c = (*c & 0x7FFF) << 6 | (p[3] & 0x3F);
  return *c >= 0x10000 && *c <= 0x10FFFF ? 4 : 0;
}

/* Returns: where the valid text ends. The NUL after the text stops it at the latest. */
static gsize
validate (LgChunk *chunk, gsize position)
{
  const guchar *text = (const guchar *) chunk->text;

  chunk->is_normal = TRUE;
  for (;;)
    {
      gunichar c;
      guint length;

      if (text[position] < 0x80)
        position = lg_marks_next (chunk->marks.unusual, position);
      length = measure_character (text + position, &c);
      if (length == 0)
        return position;
      if (G_UNLIKELY (!lg_unichar_is_stable (c)))
        chunk->is_normal = FALSE;
      position += length;
    }
}

void
lg_chunk_mark (LgChunk *chunk, guint32 start, char separator, char quote)
{
  gsize n_words = count_words (chunk->size);
  gsize valid;

  memset (chunk->text + chunk->size, 0, n_words * 64 - chunk->size);
  lg_mark_funcs ()[0](chunk->text, n_words, separator, quote != 0 ? quote : '\n', chunk->marks);
  valid = validate (chunk, start);

  /* The last character may only be cut in two by the end of the chunk. */
  chunk->ends_invalid = valid < chunk->size && (chunk->ends_file || chunk->size - valid > 3);
  chunk->ends_file = chunk->ends_file && !chunk->ends_invalid;
  end_at (chunk, valid);
}

void
lg_chunk_clear (LgChunk *chunk)
{
  g_aligned_free (chunk->memory);
  *chunk = (LgChunk){ 0 };
}
