#include "job/recorded/lg-entity.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job.h"
#include "model/lg-entities.h"
#include "store/lg-stored-rows.h"

typedef struct
{
  LgProject *project;
  const LgConfig *config;
  const LgResult *result;
  const LgEntityRow *asked_for;
} Gathering;

/* The rows of one table that have, or had, one of some values in a column. */
typedef struct
{
  const LgTable *table;
  guint column;
  GHashTable *wanted;
  GArray *rowids;
  GHashTable *found; /* a row's key as JSON -> LgEntityRow */
  GString *text;
} Search;

void
lg_entity_row_free (LgEntityRow *row)
{
  if (row == NULL)
    return;
  g_free (row->key);
  g_free (row->cause);
  g_ptr_array_unref (row->values);
  g_clear_pointer (&row->old_values, g_ptr_array_unref);
  g_ptr_array_unref (row->sub_objects);
  g_free (row);
}

static GPtrArray *
values_new (const LgTable *table, const LgCell *cells)
{
  GPtrArray *values = g_ptr_array_new_full (table->columns->len, g_free);

  for (guint i = 0; i < table->columns->len; i++)
    g_ptr_array_add (values, cells[i].text != NULL ? lg_cell_dup_string (
                                 lg_value_display (lg_table_get_column (table, i)->type, cells[i]))
                                                   : NULL);
  return values;
}

static LgEntityRow *
row_new (const LgTable *table, const LgCell *cells)
{
  LgEntityRow *row = g_new0 (LgEntityRow, 1);
  GString *key = g_string_new (NULL);

  row->table = table;
  row->values = values_new (table, cells);
  row->sub_objects = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_entity_row_free);
  for (guint i = 0; i < table->key->len; i++)
    {
      const char *part = row->values->pdata[lg_table_find_column (table, table->key->pdata[i])];

      g_string_append_printf (key, "%s%s", i > 0 ? ", " : "", part != NULL ? part : "");
    }
  row->key = g_string_free (key, FALSE);
  return row;
}

static void
note_change (LgEntityRow *row, const LgTableResult *result, const LgChange *change)
{
  row->is_changed = TRUE;
  row->kind = change->kind;
  row->is_derived = change->index >= result->rows.read;
  row->cause = g_strdup (result->changes->causes->pdata[change->cause]);
}

static LgEntityRow *
changed_row_new (const LgTable *table, const LgTableResult *result, const LgChange *change)
{
  const LgChangeSet *set = result->changes;
  g_autofree LgCell *cells = g_new (LgCell, set->n_columns);
  LgEntityRow *row;

  lg_row_list_get (set->rows,
                   change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                   cells);
  row = row_new (table, cells);
  note_change (row, result, change);
  if (change->kind == LG_CHANGE_UPDATED)
    {
      lg_row_list_get (set->rows, change->old_values, cells);
      row->old_values = values_new (table, cells);
    }
  return row;
}

static gboolean
is_wanted (Search *search, LgCell cell)
{
  if (cell.text == NULL)
    return FALSE;
  cell = lg_value_display (lg_table_get_column (search->table, search->column)->type, cell);
  g_string_append_len (g_string_truncate (search->text, 0), cell.text, cell.len);
  return g_hash_table_contains (search->wanted, search->text->str);
}

/* Returns: a text that lasts until the search's next step. */
static const char *
spell_key (Search *search, const LgCell *cells)
{
  const GPtrArray *key = search->table->key;

  g_string_truncate (search->text, 0);
  for (guint i = 0; i < key->len; i++)
    lg_cell_append_json (search->text, cells[lg_table_find_column (search->table, key->pdata[i])]);
  return search->text->str;
}

static gboolean
pick_stored (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Search *search = data;

  if (is_wanted (search, cells[0]))
    g_array_append_val (search->rowids, rowid);
  return TRUE;
}

static gboolean
keep_stored (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Search *search = data;

  g_hash_table_insert (search->found, g_strdup (spell_key (search, cells)),
                       row_new (search->table, cells));
  return TRUE;
}

static void
lay_change_over (Search *search, const LgTableResult *result, const LgChange *change, LgCell *cells)
{
  const LgChangeSet *set = result->changes;
  const guint32 versions[] = { change->old_values, change->new_values };
  gboolean belongs = FALSE;
  LgEntityRow *stored;

  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    if (versions[i] != LG_NO_ID)
      {
        lg_row_list_get (set->rows, versions[i], cells);
        belongs = belongs || is_wanted (search, cells[search->column]);
      }
  stored = g_hash_table_lookup (search->found, spell_key (search, cells));
  if (stored != NULL && set->keys_only && change->kind == LG_CHANGE_ADDED)
    note_change (stored, result, change);
  else if (belongs)
    g_hash_table_insert (search->found, g_strdup (search->text->str),
                         changed_row_new (search->table, result, change));
  else if (stored != NULL)
    g_hash_table_remove (search->found, search->text->str); /* a later job brought it here */
}

static gboolean
require_fit (const LgChangeSet *set, const LgTable *table, GError **error)
{
  if (table != NULL && lg_change_set_fits (set, table))
    return TRUE;
  return lg_job_refuse (
      error,
      _ ("The table “%s” has been changed since this job, so its rows cannot be put "
         "together. The list of changes still shows them."),
      set->table);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const char *first = (*(const LgEntityRow *const *) a)->key;
  const char *second = (*(const LgEntityRow *const *) b)->key;
  gsize first_length = strlen (first), second_length = strlen (second);

  /* Shorter first, which puts numbers in order too. */
  if (first_length != second_length)
    return first_length < second_length ? -1 : 1;
  return strcmp (first, second);
}

/* Returns: (transfer full) (element-type LgEntityRow): by key. */
static GPtrArray *
find_rows (const Gathering *gathering, const LgTable *table, guint column, GHashTable *wanted,
           GError **error)
{
  const LgTableResult *result = lg_result_find_table (gathering->result, table->name);
  const LgChangeSet *set = result != NULL ? result->changes : NULL;
  g_autoptr (GArray) rowids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GHashTable) found =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) lg_entity_row_free);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree LgCell *cells = g_new (LgCell, table->columns->len);
  Search search = { table, column, wanted, rowids, found, text };
  GHashTableIter iter;
  gpointer key, row;
  GPtrArray *rows;

  if ((set != NULL && !require_fit (set, table, error))
      || !lg_stored_rows_scan (gathering->project, table, &column, 1, 0, pick_stored, &search,
                               error)
      || !lg_stored_rows_fetch (gathering->project, table, (const gint64 *) (gpointer) rowids->data,
                                rowids->len, keep_stored, &search, error))
    return NULL;
  for (guint i = 0; set != NULL && i < set->changes->len; i++)
    lay_change_over (&search, result, &g_array_index (set->changes, LgChange, i), cells);

  rows = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_entity_row_free);
  for (g_hash_table_iter_init (&iter, found); g_hash_table_iter_next (&iter, &key, &row);)
    {
      g_hash_table_iter_steal (&iter);
      g_ptr_array_add (rows, row);
      g_free (key);
    }
  g_ptr_array_sort (rows, compare_keys);
  return rows;
}

static guint
get_parent_column (const LgTable *table)
{
  return (guint) lg_table_find_column (table, table->parent);
}

/* Returns: the column of @parent that @table's rows name it by. */
static guint
get_referred_column (const LgTable *table, const LgTable *parent)
{
  const char *name = lg_table_get_column (table, get_parent_column (table))->reference_column;

  return (guint) lg_table_find_column (parent, name != NULL ? name : parent->key->pdata[0]);
}

/* Replaces @row with the one that has its value of @column in @other_column of @other, if any. */
static gboolean
step_to (const Gathering *gathering, LgEntityRow **row, guint column, const LgTable *other,
         guint other_column, GError **error)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) rows = NULL;

  if ((*row)->values->pdata[column] == NULL)
    return TRUE;
  g_hash_table_add (wanted, (*row)->values->pdata[column]);
  if ((rows = find_rows (gathering, other, other_column, wanted, error)) == NULL)
    return FALSE;
  if (rows->len > 0)
    {
      lg_entity_row_free (*row);
      *row = g_ptr_array_steal_index (rows, 0);
    }
  return TRUE;
}

static gboolean
climb (const Gathering *gathering, LgEntityRow **row, GError **error)
{
  const LgTable *table = (*row)->table, *parent;

  for (; (*row)->table == table
         && (parent = lg_config_find_parent (gathering->config, table)) != NULL;
       table = parent)
    if (!step_to (gathering, row, get_parent_column (table), parent,
                  get_referred_column (table, parent), error))
      return FALSE;
  return TRUE;
}

/* Hangs @table's rows on their @parents. Returns: (transfer container): those rows. */
static GPtrArray *
attach (const Gathering *gathering, const GPtrArray *parents, const LgTable *table, GError **error)
{
  guint column = get_parent_column (table);
  g_autoptr (GHashTable) by_value = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *rows;

  for (guint i = 0; i < parents->len; i++)
    {
      LgEntityRow *parent = parents->pdata[i];
      char *value = parent->values->pdata[get_referred_column (table, parent->table)];

      if (value != NULL && !parent->moves_away)
        g_hash_table_insert (by_value, value, parent);
    }
  if ((rows = find_rows (gathering, table, column, by_value, error)) == NULL)
    return NULL;
  g_ptr_array_set_free_func (rows, NULL);
  for (guint i = 0; i < rows->len; i++)
    {
      LgEntityRow *row = rows->pdata[i];
      const char *value = row->values->pdata[column];
      LgEntityRow *parent = value != NULL ? g_hash_table_lookup (by_value, value) : NULL;

      row->moves_away = parent == NULL;
      if (row->moves_away)
        parent = g_hash_table_lookup (by_value, row->old_values->pdata[column]);
      g_ptr_array_add (parent->sub_objects, row);
    }
  return rows;
}

/* @rows are of one table, and there is at least one. Each table is read once for them all. */
static gboolean
descend (const Gathering *gathering, const GPtrArray *rows, GError **error)
{
  const LgTable *table = ((const LgEntityRow *) rows->pdata[0])->table;
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (gathering->config);

  for (guint i = 0; i < rows->len; i++)
    {
      LgEntityRow *row = rows->pdata[i];

      row->is_asked_for =
          table == gathering->asked_for->table && g_str_equal (row->key, gathering->asked_for->key);
    }
  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *child = tables->pdata[i];
      g_autoptr (GPtrArray) children = NULL;

      if (lg_config_find_parent (gathering->config, child) != table || child->key->len == 0)
        continue;
      children = attach (gathering, rows, child, error);
      if (children == NULL || (children->len > 0 && !descend (gathering, children, error)))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_entity_can_gather (const LgConfig *config, const LgTableResult *result)
{
  const LgTable *table = lg_config_find_table (config, result->name);

  if (table == NULL || result->changes == NULL)
    return FALSE;
  for (guint i = 0; i < config->tables->len; i++)
    if (lg_config_find_parent (config, config->tables->pdata[i]) == table)
      return TRUE;
  return table->parent != NULL;
}

/* History may keep only the key of an added row. Its parent is then taken from the stored one. */
static gboolean
complete (const Gathering *gathering, LgEntityRow **row, const LgChangeSet *set, GError **error)
{
  const LgEntityRow *bare = *row;
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) rows = NULL;

  if (!set->keys_only || bare->kind != LG_CHANGE_ADDED)
    return TRUE;
  g_hash_table_add (wanted, bare->values->pdata[set->key[0]]);
  if ((rows = find_rows (gathering, bare->table, set->key[0], wanted, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (((const LgEntityRow *) rows->pdata[i])->key, bare->key))
      {
        lg_entity_row_free (*row);
        *row = g_ptr_array_steal_index (rows, i);
        break;
      }
  return TRUE;
}

LgEntityRow *
lg_entity_gather (LgProject *project, const LgConfig *config, const LgResult *result,
                  const LgTableResult *table_result, guint32 position, GError **error)
{
  const LgTable *table = lg_config_find_table (config, table_result->name);
  const LgChangeSet *set = table_result->changes;
  const LgChange *change = &g_array_index (set->changes, LgChange, position);
  Gathering gathering = { project, config, result };
  g_autoptr (LgEntityRow) asked_for = NULL;
  g_autoptr (LgEntityRow) top = NULL;
  g_autoptr (GPtrArray) tops = g_ptr_array_new ();
  gboolean ok;

  if (!require_fit (set, table, error) || !lg_project_begin_read (project, error))
    return NULL;
  gathering.asked_for = asked_for = changed_row_new (table, table_result, change);
  top = changed_row_new (table, table_result, change);
  ok = complete (&gathering, &top, set, error) && climb (&gathering, &top, error);
  g_ptr_array_add (tops, top);
  ok = ok && descend (&gathering, tops, error);
  lg_project_roll_back (project);
  return ok ? g_steal_pointer (&top) : NULL;
}
