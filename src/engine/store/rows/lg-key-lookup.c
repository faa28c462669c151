/* Finding a few stored rows through SQLite's index of their keys. */
#include "store/rows/lg-key-picker-private.h"
#include "store/rows/lg-row-index-private.h"

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return lg_value_compare (LG_TYPE_TEXT, *(const LgCell *) a, *(const LgCell *) b);
}

static int
compare_rowids (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static sqlite3_stmt *
prepare_lookup (LgProject *project, const LgTable *table, GError **error)
{
  g_autoptr (GPtrArray) columns = lg_schema_list_columns (project, table->name, error);
  const char *rowid_name =
      columns != NULL ? lg_schema_choose_rowid_name (columns, table->name, error) : NULL;
  g_autoptr (GString) match = g_string_new (NULL);

  lg_schema_append_key_match (match, table);
  return rowid_name != NULL ? lg_sql_prepare (project, error, "SELECT %s FROM main.\"%w\" WHERE %s",
                                              rowid_name, table->name, match->str)
                            : NULL;
}

GArray *
lg_stored_rows_look_up (LgProject *project, const LgTable *table, const LgKeySet *keys,
                        GError **error)
{
  g_autoptr (sqlite3_stmt) lookup = prepare_lookup (project, table, error);
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (LgCell));
  g_autoptr (GArray) rowids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_auto (LgKeyPicker) picker;

  lg_key_picker_init (&picker, table);
  if (lookup == NULL)
    return NULL;
  for (guint32 id = 0; id < lg_key_set_get_size (keys); id++)
    g_array_append_vals (sorted, (LgCell[]){ lg_key_set_get (keys, id) }, 1);

  /* In about the order of the index, each of its pages is read once. */
  g_array_sort (sorted, compare_keys);
  for (guint i = 0; i < sorted->len; i++)
    {
      int status;

      lg_key_unpack (g_array_index (sorted, LgCell, i), picker.parts, picker.n_parts);
      lg_key_picker_bind (&picker, lookup);
      status = sqlite3_step (lookup);
      if (status == SQLITE_ROW)
        g_array_append_vals (rowids, &(gint64){ sqlite3_column_int64 (lookup, 0) }, 1);
      else if (status != SQLITE_DONE)
        {
          lg_sql_fail (project, error);
          return NULL;
        }
      sqlite3_reset (lookup);
    }
  g_array_sort (rowids, compare_rowids);
  return g_steal_pointer (&rowids);
}
