/* A row with a generated key goes through the job under a temporary id. Saving gives it the real
 * one, in every cell that holds it. */
#include "job/related/lg-related-private.h"

/* Leaves the small negative numbers to extracts that send temporary ids of their own. */
#define FIRST_INTEGER 1000001

LgCell
lg_job_make_temporary_id (const LgJob *job, const LgTable *table, guint32 number, LgArena *arena)
{
  gint64 unused = job->first_temporary_id + number;

  if (lg_table_get_column (table, lg_table_get_single_key (table))->type == LG_TYPE_INTEGER)
    return lg_number_from_int64 (-(FIRST_INTEGER + unused), arena);
  return lg_cell_from_string (
      lg_arena_printf (arena, LG_TEMPORARY_PREFIX "%s-%" G_GINT64_FORMAT, table->name, unused + 1));
}

gboolean
lg_id_is_temporary (LgType type, LgCell id)
{
  const char *prefix = type == LG_TYPE_INTEGER ? "-" : LG_TEMPORARY_PREFIX;

  return id.text != NULL && id.len > strlen (prefix)
         && memcmp (id.text, prefix, strlen (prefix)) == 0;
}

/* A temporary id and its real one have the same number. */
typedef struct
{
  LgKeySet *temporary;
  LgKeySet *real;
} Ids;

struct _LgRenumbering
{
  GHashTable *tables; /* LgTable -> Ids */
};

static void
ids_free (gpointer data)
{
  Ids *ids = data;

  lg_key_set_free (ids->temporary);
  lg_key_set_free (ids->real);
  g_free (ids);
}

LgRenumbering *
lg_renumbering_new (void)
{
  LgRenumbering *renumbering = g_new (LgRenumbering, 1);

  renumbering->tables = g_hash_table_new_full (NULL, NULL, NULL, ids_free);
  return renumbering;
}

void
lg_renumbering_free (LgRenumbering *renumbering)
{
  g_hash_table_unref (renumbering->tables);
  g_free (renumbering);
}

void
lg_renumbering_add (LgRenumbering *renumbering, const LgTable *table, LgCell temporary, LgCell real)
{
  Ids *ids = g_hash_table_lookup (renumbering->tables, table);

  if (ids == NULL)
    {
      ids = g_new (Ids, 1);
      *ids = (Ids){ lg_key_set_new (0), lg_key_set_new (0) };
      g_hash_table_insert (renumbering->tables, (gpointer) table, ids);
    }
  if (lg_key_set_add (ids->temporary, temporary) == lg_key_set_get_size (ids->real))
    lg_key_set_add (ids->real, real);
}

/* Moves to the column whose values this one holds. Returns: FALSE if there is none. */
static gboolean
step_back (const LgConfig *config, const LgTable **table, const char **name)
{
  const LgColumn *column = lg_table_get_column (*table, lg_table_find_column (*table, *name));
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);
  const GPtrArray *references = (*table)->references, *inherited = (*table)->inherit->columns;

  if (column->reference_table != NULL)
    {
      *table = lg_config_find_table (config, column->reference_table);
      *name = column->reference_column != NULL ? column->reference_column : (*table)->key->pdata[0];
      return TRUE;
    }
  if (lookup != NULL && lookup->table != NULL)
    {
      *table = lg_config_find_table (config, lookup->table);
      *name = lookup->column;
      return TRUE;
    }
  for (guint i = 0, part; i < references->len; i++)
    if (g_ptr_array_find_with_equal_func (((LgReference *) references->pdata[i])->columns, *name,
                                          g_str_equal, &part))
      {
        *table = lg_config_find_table (config, ((LgReference *) references->pdata[i])->table);
        *name = (*table)->key->pdata[part];
        return TRUE;
      }
  for (guint i = 0; i < inherited->len; i++)
    if (g_str_equal (((const LgMapping *) inherited->pdata[i])->column, *name))
      {
        *table = lg_config_find_origin (config, *table);
        *name = ((const LgMapping *) inherited->pdata[i])->header;
        return TRUE;
      }
  return FALSE;
}

GPtrArray *
lg_column_list_keyed_tables (const LgConfig *config, const LgTable *table, const char *column)
{
  GPtrArray *tables = g_ptr_array_new ();

  /* References can form a cycle. */
  for (guint n_steps = 0; n_steps <= 2 * config->tables->len; n_steps++)
    {
      if (table->key->len == 1 && lg_table_is_key_column (table, column)
          && !g_ptr_array_find (tables, table, NULL))
        g_ptr_array_add (tables, (gpointer) table);
      if (!step_back (config, &table, &column))
        break;
    }
  return tables;
}

const LgColumn *
lg_column_find_generated (const LgConfig *config, const LgTable *table, const char *column,
                          const LgTable **owner)
{
  for (guint n_steps = 0; n_steps <= 2 * config->tables->len; n_steps++)
    {
      const LgColumn *found = lg_table_get_column (table, lg_table_find_column (table, column));

      *owner = table;
      if (found->generate != NULL)
        return found;
      if (!step_back (config, &table, &column))
        break;
    }
  return NULL;
}

static const Ids *
find_ids (const LgRenumbering *renumbering, const LgConfig *config, const LgTable *table,
          const char *column)
{
  g_autoptr (GPtrArray) tables = lg_column_list_keyed_tables (config, table, column);

  for (guint i = 0; i < tables->len; i++)
    if (lg_table_generates_key (tables->pdata[i]))
      return g_hash_table_lookup (renumbering->tables, tables->pdata[i]);
  return NULL;
}

static gboolean
renumber_row (const LgChange *change, LgCell *cells, gpointer data, GError **error)
{
  const GPtrArray *columns = data;

  for (guint i = 0; i < columns->len; i++)
    {
      const Ids *ids = columns->pdata[i];
      guint32 id = ids != NULL ? lg_key_set_find (ids->temporary, cells[i]) : LG_NO_ID;

      if (id != LG_NO_ID)
        cells[i] = lg_key_set_get (ids->real, id);
    }
  return TRUE;
}

gboolean
lg_renumbering_apply (const LgRenumbering *renumbering, const LgConfig *config, LgChangeSet *set,
                      GError **error)
{
  const LgTable *table = lg_config_find_table (config, set->table);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  gboolean holds_ids = FALSE;

  for (guint i = 0; i < set->n_columns; i++)
    {
      g_ptr_array_add (columns, (gpointer) find_ids (renumbering, config, table, set->columns[i]));
      holds_ids |= columns->pdata[i] != NULL;
    }
  return !holds_ids || lg_change_set_rewrite (set, FALSE, renumber_row, columns, error);
}

gboolean
lg_column_holds_generated_keys (const LgConfig *config, const LgTable *table, const char *column)
{
  g_autoptr (GPtrArray) targets = lg_column_list_keyed_tables (config, table, column);

  for (guint i = 0; i < targets->len; i++)
    if (lg_table_generates_key (targets->pdata[i]))
      return TRUE;
  return FALSE;
}
