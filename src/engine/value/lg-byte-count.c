#include "value/lg-byte-count.h"

/* The compiler makes vector code of a loop with a fixed length and a count as narrow as the bytes.
 */
#define STRETCH 128

gsize
lg_count_bytes (const guint8 *bytes, gsize n_bytes, guint8 mask, guint8 wanted)
{
  gsize count = 0, done = 0;

  for (; done + STRETCH <= n_bytes; done += STRETCH)
    {
      guint8 n_in_stretch = 0;

      for (gsize i = 0; i < STRETCH; i++)
        n_in_stretch += (bytes[done + i] & mask) == wanted;
      count += n_in_stretch;
    }
  for (; done < n_bytes; done++)
    count += (bytes[done] & mask) == wanted;
  return count;
}
