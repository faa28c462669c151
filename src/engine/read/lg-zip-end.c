/* Unpacking the end of a file in a zip without its start. Deflate's blocks can be decoded from any
 * one on; only what they copy from before that one is unknown. */
#include "read/lg-archive-private.h"

#define ZLIB_CONST
#include <zlib.h>

#define END_SIZE (256u << 10)
#define WINDOW_SIZE (1u << MAX_WBITS)
#define MOST_UNPACKED (64u << 20) /* in all attempts together */
#define LONGEST_BLOCK_HEAD 10

/* The places of fields in a zip's directory entry, and in the header before a file's data. */
enum
{
  ENTRY_METHOD = 10,
  ENTRY_PACKED_SIZE = 20,
  ENTRY_NAME_SIZE = 28,
  ENTRY_OFFSET = 42,
  ENTRY_NAME = 46,
  HEADER_NAME_SIZE = 26,
  HEADER_EXTRA_SIZE = 28,
  HEADER_NAME = 30,
};

static guint32
get_bits (const char *bytes, gsize first, guint count)
{
  guint32 value = 0;

  for (guint i = 0; i < count; i++)
    value |= (guint32) ((guchar) bytes[(first + i) / 8] >> (first + i) % 8 & 1) << i;
  return value;
}

static const char *
find_entry (const GString *directory, const char *member)
{
  gsize size = strlen (member);

  for (gsize at = 0; at + ENTRY_NAME + size <= directory->len; at++)
    {
      const char *entry = directory->str + at;

      if (memcmp (entry, "PK\1\2", 4) == 0 && get_bits (entry + ENTRY_NAME_SIZE, 0, 16) == size
          && memcmp (entry + ENTRY_NAME, member, size) == 0)
        return entry;
    }
  return NULL;
}

/* libarchive does not say where a file's packed bytes end. */
static GString *
read_packed_end (LgContent *zip, const char *member)
{
  g_autoptr (GString) directory =
      lg_content_peek (zip, zip->size - MIN (zip->size, END_SIZE), END_SIZE, NULL);
  const char *entry = directory != NULL ? find_entry (directory, member) : NULL;
  char header[HEADER_NAME];
  guint64 offset, size, end;

  if (entry == NULL || get_bits (entry + ENTRY_METHOD, 0, 16) != Z_DEFLATED)
    return NULL;
  offset = get_bits (entry + ENTRY_OFFSET, 0, 32);
  size = get_bits (entry + ENTRY_PACKED_SIZE, 0, 32);
  if (size < END_SIZE || offset + size > zip->size
      || !lg_content_read (zip, offset, header, sizeof header, NULL))
    return NULL;
  end = offset + sizeof header + get_bits (header + HEADER_NAME_SIZE, 0, 16)
        + get_bits (header + HEADER_EXTRA_SIZE, 0, 16) + size;
  return end <= zip->size ? lg_content_peek (zip, end - END_SIZE, END_SIZE, NULL) : NULL;
}

/* A block with codes of its own, and not the last, begins with the lengths of a complete code. */
static gboolean
may_begin_block (const char *packed, gsize bit)
{
  guint n_lengths, sum = 0;

  if (get_bits (packed, bit, 3) != 4)
    return FALSE;
  n_lengths = 4 + get_bits (packed, bit + 13, 4);
  for (gsize i = 0; i < n_lengths; i++)
    sum += 128u >> get_bits (packed, bit + 17 + 3 * i, 3) & 127;
  return sum == 128;
}

/* Returns: whether the blocks from @bit on end just where @packed does. */
static gboolean
unpack_from (const GString *packed, gsize bit, GString *text, gsize most)
{
  z_stream stream = { .next_in = (const Bytef *) packed->str + bit / 8 + 1,
                      .avail_in = packed->len - bit / 8 - 1 };
  int status = inflateInit2 (&stream, -MAX_WBITS);

  memset (g_string_set_size (text, WINDOW_SIZE)->str, 0, WINDOW_SIZE);
  if (status != Z_OK)
    return FALSE;
  inflatePrime (&stream, (int) (8 - bit % 8), (guchar) packed->str[bit / 8] >> bit % 8);
  status = inflateSetDictionary (&stream, (const Bytef *) text->str, WINDOW_SIZE);
  while (status == Z_OK && stream.total_out < most)
    {
      g_string_set_size (text, stream.total_out + WINDOW_SIZE);
      stream.next_out = (Bytef *) text->str + stream.total_out;
      stream.avail_out = WINDOW_SIZE;
      status = inflate (&stream, Z_NO_FLUSH);
    }
  g_string_truncate (text, stream.total_out);
  inflateEnd (&stream);
  return status == Z_STREAM_END && stream.avail_in == 0;
}

GString *
lg_zip_peek_end (LgContent *zip, const char *member)
{
  g_autoptr (GString) packed = read_packed_end (zip, member);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize spent = 0;

  for (gsize bit = 0;
       packed != NULL && bit / 8 + LONGEST_BLOCK_HEAD < packed->len && spent < MOST_UNPACKED; bit++)
    {
      if (!may_begin_block (packed->str, bit))
        continue;
      if (unpack_from (packed, bit, text, MOST_UNPACKED - spent))
        return g_steal_pointer (&text);
      spent += WINDOW_SIZE + text->len;
    }
  return NULL;
}
