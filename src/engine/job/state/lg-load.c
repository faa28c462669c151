#include "job/state/lg-job-private.h"

#include "store/lg-stored-rows.h"

guint32 *
lg_ids_new (gsize n)
{
  return memset (g_new (guint32, n + 1), 0xFF, sizeof (guint32) * n);
}

guint32
lg_load_get_successor (const LgLoad *load, guint32 stored)
{
  guint32 owner = lg_load_get_owner (load, stored);

  if (load->job->policy->lists_keys || !lg_load_is_accepted (load, owner))
    return LG_NO_ID;
  return owner;
}

guint32
lg_load_get_key_id (const LgLoad *load, guint32 index)
{
  return index < load->pass.rows->len ? lg_load_get_row (load, index)->key
                                      : index - load->pass.rows->len;
}

LgCell
lg_load_get_key (const LgLoad *load, guint32 id)
{
  if (id == LG_NO_ID)
    return LG_CELL_NULL;
  if (id < load->n_stored)
    return lg_key_set_get (load->stored->keys, id);
  return lg_key_set_get (load->pass.new_keys, id - load->n_stored);
}

guint32
lg_load_find_key (const LgLoad *load, LgCell key)
{
  guint32 id = load->n_stored > 0 ? lg_key_set_find (load->stored->keys, key) : LG_NO_ID;

  if (id != LG_NO_ID)
    return id;
  id = lg_key_set_find (load->pass.new_keys, key);
  return id != LG_NO_ID ? id + load->n_stored : LG_NO_ID;
}

const char *
lg_load_format_key (const LgLoad *load, const GArray *columns, LgCell key, LgArena *arena)
{
  LgCell *parts = lg_arena_array (arena, LgCell, columns->len);
  const char *text = NULL;

  if (key.text == NULL)
    return NULL;
  lg_key_unpack (key, parts, columns->len);
  for (guint i = 0; i < columns->len; i++)
    {
      LgType type = lg_table_get_column (load->table, lg_columns_get (columns, i))->type;
      const char *part = lg_arena_string (arena, lg_value_display (type, parts[i]));

      text = i == 0 ? part : lg_arena_printf (arena, "%s, %s", text, part);
    }
  return text;
}

LgCell
lg_load_pack_columns (LgLoad *load, const GArray *columns, const LgCell *cells)
{
  LgCell *parts = lg_arena_array (load->arena, LgCell, columns->len);

  for (guint i = 0; i < columns->len; i++)
    parts[i] = cells[lg_columns_get (columns, i)];
  return lg_key_pack (parts, columns->len, load->arena);
}

gboolean
lg_load_supplies_column (const LgLoad *load, guint index)
{
  const LgColumn *column = lg_table_get_column (load->table, index);

  return (column->generate != NULL && !lg_columns_contain (load->plan->key, index))
         || column->ordinal || g_strcmp0 (column->name, load->table->inherit->status) == 0;
}

gboolean
lg_load_was_sent (const LgLoad *load, guint32 key, guint column)
{
  guint32 record = lg_load_get_successor (load, key);

  return record != LG_NO_ID && load->pass.sent[column] != NULL
         && load->pass.sent[column]->data[record];
}

gboolean
lg_load_has_column_in_row (const LgLoad *load, guint column, const LgCell *cells)
{
  /* The steps for the columns' types come first, in the columns' order. */
  return load->plan->country < 0
         || lg_step_applies_in (lg_load_get_step (load, LG_STEP_TYPE + column),
                                cells[load->plan->country]);
}

void
lg_load_clear_unavailable (const LgLoad *load, LgCell *cells)
{
  for (guint i = 0; i < load->n_columns; i++)
    if (!lg_load_has_column_in_row (load, i, cells))
      cells[i] = LG_CELL_NULL;
}

void
lg_load_add_note (LgLoad *load, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (load->result->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

typedef struct
{
  LgLoad *load;
  const guint32 *next_id;
} Fetch;

static gboolean
keep_old_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Fetch *fetch = data;

  fetch->load->pass.old_values[*fetch->next_id++] =
      lg_row_list_append (fetch->load->changes->rows, cells);
  return TRUE;
}

gboolean
lg_load_fetch_stored (LgLoad *load, const guint8 *wanted, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) rowids = g_array_new (FALSE, FALSE, sizeof (gint64));
  Fetch fetch = { load };

  if (load->pass.old_values == NULL)
    load->pass.old_values = lg_ids_new (load->n_stored);
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      if (!wanted[stored] || load->pass.old_values[stored] != LG_NO_ID)
        continue;
      if (load->stored->rows != NULL)
        {
          gsize size;
          const char *packed = lg_row_list_get_packed (load->stored->rows, stored, &size);

          load->pass.old_values[stored] =
              lg_row_list_append_packed (load->changes->rows, packed, size);
          continue;
        }
      g_array_append_val (ids, stored);
      g_array_append_val (rowids, load->stored->rowids[stored]);
    }
  fetch.next_id = (const guint32 *) (gpointer) ids->data;
  return (ids->len == 0
          || lg_stored_rows_fetch_many (load->job->project, load->table,
                                        &g_array_index (rowids, gint64, 0), rowids->len,
                                        keep_old_row, &fetch, error))
         && lg_row_list_seal (load->changes->rows, error);
}

gboolean
lg_load_gives_any_column (const LgLoad *load, const LgStep *step)
{
  for (guint i = 0; i < step->columns->len; i++)
    if (lg_load_gives_column (load, lg_columns_get (step->columns, i)))
      return TRUE;
  return step->columns->len == 0;
}

typedef struct
{
  LgLoad *load;
  LgStoredFunc func;
  gpointer data;
  guint32 next;
} StoredScan;

/* Rows come in the order of their rowids, as the index has them. It may lack one. */
static gboolean
number_stored_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  StoredScan *scan = data;
  LgLoad *load = scan->load;

  while (scan->next < load->n_stored && load->stored->rowids[scan->next] < rowid)
    scan->next++;
  if (scan->next < load->n_stored && load->stored->rowids[scan->next] == rowid)
    scan->func (load, scan->next, cells, scan->data);
  return TRUE;
}

static void
scan_rows_of_index (LgLoad *load, const guint *columns, guint n_columns, LgStoredFunc func,
                    gpointer data)
{
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns + n_columns);
  LgCell *chosen = cells + load->n_columns;

  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      lg_row_list_get (load->stored->rows, stored, cells);
      for (guint i = 0; columns != NULL && i < n_columns; i++)
        chosen[i] = cells[columns[i]];
      func (load, stored, columns != NULL ? chosen : cells, data);
    }
}

gboolean
lg_load_scan_stored (LgLoad *load, const guint *columns, guint n_columns, LgStoredFunc func,
                     gpointer data, GError **error)
{
  if (load->n_stored > 0 && load->stored->rows != NULL)
    {
      scan_rows_of_index (load, columns, n_columns, func, data);
      return TRUE;
    }
  return load->n_stored == 0
         || lg_stored_rows_scan (load->job->project, load->table, columns, n_columns, 0,
                                 number_stored_row, &(StoredScan){ load, func, data }, error);
}
