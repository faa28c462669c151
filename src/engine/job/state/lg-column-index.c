/* References and `unique` are judged in rounds, so they work on numbers instead of values. */
#include "job/state/lg-job-private.h"

#include "value/lg-memory.h"

LgColumnIndex *
lg_column_index_new (const GArray *columns)
{
  LgColumnIndex *index = g_new0 (LgColumnIndex, 1);

  index->columns = g_array_copy ((GArray *) columns);
  index->values = lg_key_set_new (0);
  index->row_ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  index->edited = g_hash_table_new (NULL, NULL);
  return index;
}

LgColumnIndex *
lg_load_ensure_index (LgLoad *load, const GArray *columns)
{
  LgColumnIndex *index;

  for (guint i = 0; i < load->indexes->len; i++)
    if (lg_columns_equal (((LgColumnIndex *) load->indexes->pdata[i])->columns, columns))
      return load->indexes->pdata[i];

  index = lg_column_index_new (columns);
  g_ptr_array_add (load->indexes, index);
  return index;
}

void
lg_column_index_reset (LgColumnIndex *index)
{
  g_array_set_size (index->row_ids, 0);
  g_hash_table_remove_all (index->edited);
}

void
lg_column_index_free (LgColumnIndex *index)
{
  g_array_unref (index->columns);
  lg_key_set_free (index->values);
  g_array_unref (index->row_ids);
  g_free (index->stored_ids);
  g_hash_table_unref (index->edited);
  g_free (index);
}

gboolean
lg_column_index_add (LgColumnIndex *index, const LgValues *rows, const guint8 *flags,
                     GError **error)
{
  guint n_parts = index->columns->len;
  guint first = index->row_ids->len;
  LgCell *values = lg_arena_array (rows->arena, LgCell, rows->n_rows);
  LgCell *parts = lg_arena_array (rows->arena, LgCell, n_parts);

  for (guint row = 0; row < rows->n_rows; row++)
    {
      for (guint i = 0; i < n_parts; i++)
        parts[i] = rows->values[lg_columns_get (index->columns, i)][row];
      values[row] =
          flags[row] & LG_ROW_BROKEN ? LG_CELL_NULL : lg_key_pack (parts, n_parts, rows->arena);
    }
  if (!lg_key_set_reserve (index->values, values, rows->n_rows, error))
    return FALSE;
  g_array_set_size (index->row_ids, first + rows->n_rows);
  lg_key_set_add_many (index->values, values, rows->n_rows,
                       &g_array_index (index->row_ids, guint32, first));
  return TRUE;
}

typedef struct
{
  LgColumnIndex *index;
  gboolean has_room;
} StoredValues;

static void
add_stored_value (LgLoad *load, guint32 stored, const LgCell *cells, gpointer data)
{
  StoredValues *adding = data;
  LgColumnIndex *index = adding->index;
  LgCell value = lg_key_pack (cells, index->columns->len, load->arena);

  adding->has_room = adding->has_room && lg_key_set_reserve (index->values, &value, 1, NULL);
  if (adding->has_room)
    index->stored_ids[stored] = lg_key_set_add (index->values, value);
  lg_arena_reset (load->arena);
}

gboolean
lg_column_index_read_stored (LgColumnIndex *index, LgLoad *load, GError **error)
{
  StoredValues adding = { index, TRUE };

  if (index->stored_ids != NULL)
    return TRUE;
  index->stored_ids = lg_ids_new (load->n_stored);
  return lg_load_scan_stored (load, &g_array_index (index->columns, guint, 0), index->columns->len,
                              add_stored_value, &adding, error)
         && (adding.has_room || lg_fail_out_of_memory (error));
}

guint32
lg_column_index_get_final (const LgColumnIndex *index, const LgLoad *load, guint32 key)
{
  guint32 owner = lg_load_get_owner (load, key);
  gpointer edited;

  if (g_hash_table_size (index->edited) > 0
      && g_hash_table_lookup_extended (index->edited, GUINT_TO_POINTER (key), NULL, &edited))
    return GPOINTER_TO_UINT (edited);
  if (key < load->n_stored)
    return lg_load_is_going (load, key) ? LG_NO_ID
                                        : lg_column_index_get_standing (index, load, key);
  return lg_load_is_accepted (load, owner) ? lg_column_index_get (index, owner) : LG_NO_ID;
}

static int
compare_removals (gconstpointer a, gconstpointer b)
{
  guint32 first = ((const LgRemoval *) a)->index, second = ((const LgRemoval *) b)->index;

  return (first > second) - (first < second);
}

static void
forget_value (LgLoad *load, const LgRemoval *removal)
{
  for (guint i = 0; i < load->indexes->len; i++)
    {
      LgColumnIndex *index = load->indexes->pdata[i];

      if (lg_columns_contain (index->columns, removal->column))
        g_array_index (index->row_ids, guint32, removal->index) = LG_NO_ID;
    }
}

static void
replace_values (LgLoad *load, guint32 index, const char *packed, gsize size)
{
  LgRow *row = lg_load_get_row (load, index);
  LgRowHash hash = lg_row_hash (packed, size);
  guint8 *flags = lg_load_get_flags (load, index);

  row->values = lg_row_list_append_packed (load->changes->rows, packed, size);
  *flags |= LG_ROW_CHANGED;
  if (row->key < load->n_stored
      && memcmp (&hash, &load->stored->hashes[row->key], sizeof hash) == 0)
    *flags &= ~LG_ROW_CHANGED;
}

gboolean
lg_load_apply_removals (LgLoad *load, GError **error)
{
  g_autoptr (LgRowList) edited = lg_row_list_new (load->n_columns);
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);

  if (!lg_row_list_seal (load->changes->rows, error))
    return FALSE;
  g_array_sort (load->pass.removals, compare_removals);
  for (guint i = 0; i < load->pass.removals->len;)
    {
      const LgRemoval *removals = &g_array_index (load->pass.removals, LgRemoval, 0);
      guint32 index = removals[i].index;

      lg_row_list_get (load->changes->rows, lg_load_get_row (load, index)->values, cells);
      for (; i < load->pass.removals->len && removals[i].index == index; i++)
        {
          cells[removals[i].column] = LG_CELL_NULL;
          forget_value (load, &removals[i]);
        }
      lg_row_list_append (edited, cells);
      g_array_append_val (indexes, index);
    }
  g_array_set_size (load->pass.removals, 0);

  if (!lg_row_list_seal (edited, error))
    return FALSE;
  for (guint32 i = 0; i < indexes->len; i++)
    {
      gsize size;
      const char *packed = lg_row_list_get_packed (edited, i, &size);

      replace_values (load, g_array_index (indexes, guint32, i), packed, size);
    }
  return lg_row_list_seal (load->changes->rows, error);
}
