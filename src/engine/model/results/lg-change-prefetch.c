#include "model/results/lg-change-prefetch.h"

#define DISTANCE 8
#define CACHE_LINE 64
#define MOST_BYTES ((gsize) 512)

static void
prefetch_row (LgRowList *rows, guint32 row)
{
  gsize size;
  const char *packed = lg_row_list_get_packed (rows, row, &size);

  for (gsize i = 0; i < MIN (size, MOST_BYTES); i += CACHE_LINE)
    __builtin_prefetch (packed + i);
  __builtin_prefetch (packed + size);
}

void
lg_change_set_prefetch (const LgChangeSet *set, guint position)
{
  if (position + DISTANCE >= set->changes->len)
    return;

  const LgChange *change = &g_array_index (set->changes, LgChange, position + DISTANCE);
  if (change->kind != LG_CHANGE_ADDED)
    prefetch_row (set->rows, change->old_values);
  if (change->kind != LG_CHANGE_DELETED)
    prefetch_row (set->rows, change->new_values);
}
