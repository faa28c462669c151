/* Equal cells are packed as equal bytes, so the rows are compared without unpacking both. */
#include "value/lg-row-diff.h"

static gsize
count_common_bytes (const char *a, const char *b, gsize size)
{
  gsize n_common = 0;

  while (n_common + sizeof (guint64) <= size
         && memcmp (a + n_common, b + n_common, sizeof (guint64)) == 0)
    n_common += sizeof (guint64);
  while (n_common < size && a[n_common] == b[n_common])
    n_common++;
  return n_common;
}

guint
lg_row_list_diff (LgRowList *list, guint32 old_row, guint32 new_row, LgCellChange *changes)
{
  gsize old_size, new_size;
  const char *before = lg_row_list_get_packed (list, old_row, &old_size);
  const char *after = lg_row_list_get_packed (list, new_row, &new_size);
  const char *before_end = before + old_size, *after_end = after + new_size;
  LgCellChange *change = changes;

  for (guint column = 0;; column++, change++)
    {
      const char *next, *difference;

      difference =
          before + count_common_bytes (before, after, MIN (before_end - before, after_end - after));
      if (difference == before_end)
        return change - changes;
      for (; (next = lg_row_unpack (before, before_end, &change->old_value, 1)) <= difference;
           column++)
        {
          after += next - before;
          before = next;
        }
      before = next;
      after = lg_row_unpack (after, after_end, &change->new_value, 1);
      change->column = column;
    }
}
