/* A reference, or a lookup from a table, between two loads of a job. */
#pragma once

#include "job/state/lg-job-private.h"

struct _LgLink
{
  LgLoad *child;
  const LgStep *step;
  LgLoad *parent;
  LgColumnIndex *values;  /* the child's */
  LgColumnIndex *targets; /* the parent's; NULL if they are its key */
  guint32 *parent_ids;    /* per value: its id among the targets or keys, or LG_NO_ID */
};

gboolean lg_load_may_lose_rows (const LgLoad *load);
gboolean lg_table_refers_to (const LgTable *table, const char *target, gboolean as_sub_object);

/* Fills in parent_ids, once both tables have been read. */
gboolean lg_link_resolve (LgLink *link, gboolean with_stored, GError **error);

/* Returns: (transfer full): per value, the id of the parent's key, or LG_NO_ID. */
guint32 *lg_link_map_to_keys (const LgLink *link);

/* Returns: the value by which the row of @change names its parent, before or after the change. The
 * link must have been resolved with the stored rows. */
static inline guint32
lg_link_get_value (const LgLink *link, const LgChange *change, gboolean before)
{
  guint32 key = lg_load_get_key_id (link->child, change->index);

  if (change->kind == (before ? LG_CHANGE_ADDED : LG_CHANGE_DELETED) || key == LG_NO_ID)
    return LG_NO_ID;
  if (before)
    return link->values->stored_ids[key];

  /* A guard may have rejected the record since the change was made. */
  if (change->index < link->child->pass.rows->len
      && !lg_load_is_accepted (link->child, change->index))
    return lg_column_index_get (link->values, change->index);
  return lg_column_index_get_final (link->values, link->child, key);
}
