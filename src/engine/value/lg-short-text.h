/* Most cells have a few bytes, and a few overlapping moves cost less than a call or a loop. */
#pragma once

#include "value/lg-cell.h"

#define LG_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (guint8) (byte))

static inline void
lg_text_copy (char *out, const char *text, guint32 len)
{
  if (len > 16)
    memcpy (out, text, len);
  else if (len >= 8)
    {
      memcpy (out, text, 8);
      memcpy (out + len - 8, text + len - 8, 8);
    }
  else if (len >= 4)
    {
      memcpy (out, text, 4);
      memcpy (out + len - 4, text + len - 4, 4);
    }
  else if (len > 0)
    {
      out[0] = text[0];
      out[len / 2] = text[len / 2];
      out[len - 1] = text[len - 1];
    }
}

static inline gboolean
lg_text_fits_word (guint32 len)
{
  return len - 1 < sizeof (guint64);
}

/* Returns: 1 to 8 bytes as a number, with the first lowest and zeros above the last. */
static inline guint64
lg_text_load_word (const char *text, guint32 len)
{
  const guchar *bytes = (const guchar *) text;
  guint32 front, back;

  if (len < 4)
    return bytes[0] | (guint32) bytes[len / 2] << len / 2 * 8
           | (guint32) bytes[len - 1] << (len - 1) * 8;
  memcpy (&front, text, 4);
  memcpy (&back, text + len - 4, 4);
  return GUINT32_FROM_LE (front) | (guint64) GUINT32_FROM_LE (back) << (len - 4) * 8;
}

/* Returns: such a word with each digit turned into its value. Other bytes are above 9. */
static inline guint64
lg_text_load_digits (const char *text, guint32 len)
{
  return lg_text_load_word (text, len) ^ LG_EACH_BYTE ('0') >> (8 - len) * 8;
}
