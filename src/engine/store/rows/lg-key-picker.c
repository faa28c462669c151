#include "store/rows/lg-key-picker-private.h"

#include "value/lg-row.h"

void
lg_key_picker_init (LgKeyPicker *picker, const LgTable *table)
{
  picker->n_parts = table->key->len;
  picker->columns = g_new (guint, picker->n_parts);
  picker->types = g_new (LgType, picker->n_parts);
  picker->parts = g_new0 (LgCell, picker->n_parts);
  for (guint i = 0; i < picker->n_parts; i++)
    {
      picker->columns[i] = lg_table_find_column (table, g_ptr_array_index (table->key, i));
      picker->types[i] = lg_table_get_column (table, picker->columns[i])->type;
    }
}

void
lg_key_picker_clear (LgKeyPicker *picker)
{
  g_clear_pointer (&picker->columns, g_free);
  g_clear_pointer (&picker->types, g_free);
  g_clear_pointer (&picker->parts, g_free);
}

LgCell
lg_key_picker_pick (LgKeyPicker *picker, const LgCell *cells, LgArena *arena)
{
  for (guint i = 0; i < picker->n_parts; i++)
    picker->parts[i] = cells[picker->columns[i]];
  return picker->n_parts > 0 ? lg_key_pack (picker->parts, picker->n_parts, arena) : LG_CELL_NULL;
}

void
lg_key_picker_bind (const LgKeyPicker *picker, sqlite3_stmt *statement)
{
  for (guint i = 0; i < picker->n_parts; i++)
    lg_sql_bind_value (statement, (int) i + 1, picker->types[i], picker->parts[i]);
}

void
lg_change_set_read_key_cells (const LgChangeSet *set, guint32 row, LgCell *cells)
{
  gsize size;
  const char *packed = lg_row_list_get_packed (set->rows, row, &size);
  guint n_cells = 0;

  for (guint i = 0; i < set->n_key; i++)
    n_cells = MAX (n_cells, set->key[i] + 1);
  lg_row_unpack (packed, packed + size, cells, n_cells);
}
