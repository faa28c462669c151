#include "model/lg-change-set.h"

/* Takes @rows. The caller fills in the columns and the key. */
static LgChangeSet *
change_set_new (const char *table, guint n_columns, guint n_key, LgRowList *rows)
{
  LgChangeSet *set = g_atomic_rc_box_new0 (LgChangeSet);

  set->table = g_strdup (table);
  set->n_columns = n_columns;
  set->columns = g_new0 (char *, n_columns + 1);
  set->types = g_new (LgType, n_columns);
  set->n_key = n_key;
  set->key = g_new (guint, n_key);
  set->rows = rows;
  set->changes = g_array_new (FALSE, FALSE, sizeof (LgChange));
  set->causes = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (set->causes, NULL);
  return set;
}

LgChangeSet *
lg_change_set_new (const LgTable *table)
{
  guint n_columns = table->columns->len;
  LgChangeSet *set =
      change_set_new (table->name, n_columns, table->key->len, lg_row_list_new (n_columns));

  for (guint i = 0; i < n_columns; i++)
    {
      set->columns[i] = g_strdup (lg_table_get_column (table, i)->name);
      set->types[i] = lg_table_get_column (table, i)->type;
    }
  for (guint i = 0; i < set->n_key; i++)
    set->key[i] = lg_table_find_column (table, table->key->pdata[i]);
  return set;
}

LgChangeSet *
lg_change_set_ref (LgChangeSet *set)
{
  return g_atomic_rc_box_acquire (set);
}

static void
clear_set (gpointer data)
{
  LgChangeSet *set = data;

  g_free (set->table);
  g_strfreev (set->columns);
  g_free (set->types);
  g_free (set->key);
  lg_row_list_unref (set->rows);
  g_array_unref (set->changes);
  g_ptr_array_unref (set->causes);
}

void
lg_change_set_unref (LgChangeSet *set)
{
  if (set != NULL)
    g_atomic_rc_box_release_full (set, clear_set);
}

gboolean
lg_change_set_fits (const LgChangeSet *set, const LgTable *table)
{
  if (set->n_columns != table->columns->len || set->n_key != table->key->len)
    return FALSE;
  for (guint i = 0; i < set->n_columns; i++)
    if (!g_str_equal (set->columns[i], lg_table_get_column (table, i)->name)
        || set->types[i] != lg_table_get_column (table, i)->type)
      return FALSE;
  for (guint i = 0; i < set->n_key; i++)
    if (!g_str_equal (set->columns[set->key[i]], table->key->pdata[i]))
      return FALSE;
  return TRUE;
}

LgChangeSet *
lg_change_set_invert (const LgChangeSet *set)
{
  static const guint8 opposites[] = { [LG_CHANGE_ADDED] = LG_CHANGE_DELETED,
                                      [LG_CHANGE_UPDATED] = LG_CHANGE_UPDATED,
                                      [LG_CHANGE_DELETED] = LG_CHANGE_ADDED };
  LgChangeSet *inverse =
      change_set_new (set->table, set->n_columns, set->n_key, lg_row_list_ref (set->rows));

  for (guint i = 0; i < set->n_columns; i++)
    {
      inverse->columns[i] = g_strdup (set->columns[i]);
      inverse->types[i] = set->types[i];
    }
  for (guint i = 0; i < set->n_key; i++)
    inverse->key[i] = set->key[i];
  for (guint i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);
      LgChange opposite = {
        change->rowid,          change->index, change->old_values, change->new_values, 0,
        opposites[change->kind]
      };

      g_array_append_val (inverse->changes, opposite);
    }
  return inverse;
}

static void
get_listed_change (gpointer data, guint32 origin, LgCell *cells)
{
  LgChangeSet *set = data;
  const LgChange *change = &g_array_index (set->changes, LgChange, origin);

  lg_row_list_get (set->rows,
                   change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                   cells);
  for (guint i = 0; i < set->n_columns; i++)
    if (cells[i].text != NULL)
      cells[i] = lg_value_display (set->types[i], cells[i]);
}

LgListing *
lg_change_set_to_listing (LgChangeSet *set, LgChangeKind kind)
{
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (LgListing) all = lg_listing_new (
      (const char *const *) set->columns, set->types, set->changes->len, get_listed_change,
      lg_change_set_ref (set), (GDestroyNotify) lg_change_set_unref);

  for (guint32 i = 0; i < set->changes->len; i++)
    if (g_array_index (set->changes, LgChange, i).kind == kind)
      g_array_append_val (origins, i);
  return lg_listing_select (all, (const guint32 *) (gpointer) origins->data, origins->len);
}
