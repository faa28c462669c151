/* Changing the values in a change set. Its rows can only grow, and cannot be read while they do, so
 * new ones are gathered apart and appended together. */
#include "job/state/lg-changes-private.h"

/* Sets each of @places (a guint32 pointer into the set's changes) to the row of the same position.
 */
static gboolean
adopt_rows (LgChangeSet *set, const GPtrArray *places, LgRowList *edited, GError **error)
{
  if (!lg_row_list_seal (edited, error))
    return FALSE;
  for (guint32 i = 0; i < places->len; i++)
    {
      gsize size;
      const char *packed = lg_row_list_get_packed (edited, i, &size);

      *(guint32 *) places->pdata[i] = lg_row_list_append_packed (set->rows, packed, size);
    }
  return lg_row_list_seal (set->rows, error);
}

gboolean
lg_change_set_replace_values (LgChangeSet *set, const GArray *positions, LgRowList *edited,
                              GError **error)
{
  g_autoptr (GPtrArray) places = g_ptr_array_sized_new (positions->len);

  for (guint i = 0; i < positions->len; i++)
    g_ptr_array_add (
        places,
        &g_array_index (set->changes, LgChange, g_array_index (positions, guint32, i)).new_values);
  return adopt_rows (set, places, edited, error);
}

gboolean
lg_change_set_rewrite (LgChangeSet *set, gboolean only_added, LgRewriteFunc func, gpointer data,
                       GError **error)
{
  g_autoptr (LgRowList) edited = lg_row_list_new (set->n_columns);
  g_autoptr (GPtrArray) places = g_ptr_array_new ();
  g_autofree LgCell *cells = g_new (LgCell, 2 * (gsize) set->n_columns);
  gsize size = sizeof (LgCell) * set->n_columns;

  for (guint i = 0; i < 2 * set->changes->len; i++)
    {
      LgChange *change = &g_array_index (set->changes, LgChange, i / 2);
      guint32 *place = i % 2 == 0 ? &change->old_values : &change->new_values;

      if (*place == LG_NO_ID || (only_added && change->kind != LG_CHANGE_ADDED))
        continue;
      lg_row_list_get (set->rows, *place, cells);
      memcpy (cells + set->n_columns, cells, size);
      if (!func (change, cells, data, error))
        return FALSE;
      if (memcmp (cells + set->n_columns, cells, size) == 0)
        continue;
      lg_row_list_append (edited, cells);
      g_ptr_array_add (places, place);
    }
  return adopt_rows (set, places, edited, error);
}

void
lg_change_set_drop_empty_updates (LgChangeSet *set)
{
  guint n_kept = 0;

  for (guint i = 0; i < set->changes->len; i++)
    {
      LgChange change = g_array_index (set->changes, LgChange, i);

      if (change.kind == LG_CHANGE_UPDATED)
        {
          gsize old_size, new_size;
          const char *old = lg_row_list_get_packed (set->rows, change.old_values, &old_size);
          const char *new = lg_row_list_get_packed (set->rows, change.new_values, &new_size);

          if (old_size == new_size && memcmp (old, new, old_size) == 0)
            continue;
        }
      g_array_index (set->changes, LgChange, n_kept++) = change;
    }
  g_array_set_size (set->changes, n_kept);
}
