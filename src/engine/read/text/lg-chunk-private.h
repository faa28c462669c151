/* A stretch of a text file in memory, with a bit for each byte that a parser must stop at. */
#pragma once

#include "read/lg-content-private.h"

typedef struct
{
  guint64 *cell_ends;  /* separators and line ends */
  guint64 *quote_ends; /* quotes and line ends */
  guint64 *unusual;    /* NUL, and what is not ASCII, except most characters below U+0300 */
} LgMarks;

/* Sets one little-endian word of each mask for every 64 bytes. */
typedef void (*LgMarkFunc) (const char *text, gsize n_words, char separator, char quote,
                            LgMarks marks);

/* Returns: the ways to mark that this processor has, fastest first, ending in NULL. */
const LgMarkFunc *lg_mark_funcs (void);

typedef struct
{
  char *text; /* valid UTF-8; a line end is put after it, and the byte before it can be read */
  guint32 size;
  guint64 offset; /* of text in the file */
  gboolean may_have_escapes;
  gboolean ends_file;    /* nothing follows */
  gboolean ends_invalid; /* undecodable bytes follow */
  gboolean is_normal;    /* certainly in NFC */
  LgMarks marks;
  gpointer memory;
  gsize capacity;
} LgChunk;

/* Returns: the first marked position at or after @position, which is at most the chunk's size. */
static inline gsize
lg_marks_next (const guint64 *mask, gsize position)
{
  for (;;)
    {
      guint64 word;

      memcpy (&word, (const char *) mask + position / 8, sizeof word);
      word = GUINT64_FROM_LE (word) >> (position % 8);
      if (G_LIKELY (word != 0))
        return position + __builtin_ctzll (word);
      position += 56;
    }
}

gboolean lg_chunk_read (LgChunk *chunk, const LgContent *content, guint64 offset, guint32 size,
                        GError **error);

/* Marks what was read, and cuts it short at the first byte from @start on that is not UTF-8. */
void lg_chunk_mark (LgChunk *chunk, guint32 start, char separator, char quote);
void lg_chunk_clear (LgChunk *chunk);
