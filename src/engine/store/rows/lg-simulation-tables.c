#include "store/lg-simulation-tables.h"

#include "store/rows/lg-key-picker-private.h"
#include "store/rows/lg-row-writer-private.h"
#include "store/lg-schema-private.h"
#include "store/lg-write-behind.h"

#define MIN_ROWS_TO_HASTEN 10000

static void
simulation_table_free (gpointer data)
{
  LgSimulationTable *table = data;

  g_free (table->name);
  g_free (table->table);
  g_free (table->source);
  g_free (table->user);
  g_free (table);
}

static gpointer
read_simulation_table (sqlite3_stmt *statement)
{
  LgSimulationTable *table = g_new (LgSimulationTable, 1);

  table->name = lg_sql_dup_text (statement, 0);
  table->table = lg_sql_dup_text (statement, 1);
  table->source = lg_sql_dup_text (statement, 2);
  table->job = sqlite3_column_int64 (statement, 3);
  table->user = lg_sql_dup_text (statement, 4);
  return table;
}

GPtrArray *
lg_simulation_tables_list (LgProject *project, GError **error)
{
  sqlite3_stmt *query = lg_sql_prepare (
      project, error,
      "SELECT name, table_name, source, job, user FROM main.lg_simulation_tables ORDER BY name");

  return lg_sql_collect (project, query, read_simulation_table, simulation_table_free, error);
}

gboolean
lg_simulation_tables_clear (LgProject *project, GError **error)
{
  g_autoptr (GPtrArray) tables = lg_simulation_tables_list (project, error);

  if (tables == NULL)
    return FALSE;
  for (guint i = 0; i < tables->len; i++)
    {
      const LgSimulationTable *table = g_ptr_array_index (tables, i);

      if (!lg_sql_run (project, error, "DROP TABLE IF EXISTS main.\"%w__s\"", table->table))
        return FALSE;
    }
  /* Dropping has put all their pages in the journal. */
  lg_project_hasten_journal (project);
  return lg_sql_run (project, error, "DELETE FROM main.lg_simulation_tables");
}

/* Only a table that is written to again pays for an index. */
gboolean
lg_simulation_tables_remove (LgProject *project, const LgTable *table, LgRowList *values,
                             const guint32 *rows, guint32 n_rows, GError **error)
{
  g_autofree char *name = g_strconcat (table->name, "__s", NULL);
  g_autoptr (GString) match = g_string_new (NULL);
  g_autofree LgCell *cells = g_new (LgCell, table->columns->len);
  g_auto (LgKeyPicker) picker = { 0 };

  if (table->key->len == 0)
    return TRUE;
  if (!lg_schema_create_key_index (project, name, table, error))
    return FALSE;
  lg_key_picker_init (&picker, table);
  lg_schema_append_key_match (match, table);

  g_autoptr (sqlite3_stmt) delete =
      lg_sql_prepare (project, error, "DELETE FROM main.\"%w\" WHERE %s", name, match->str);
  if (delete == NULL)
    return FALSE;
  for (guint32 i = 0; i < n_rows; i++)
    {
      lg_row_list_get (values, rows[i], cells);
      lg_arena_reset (project->scratch);
      lg_key_picker_pick (&picker, cells, project->scratch);
      lg_key_picker_bind (&picker, delete);
      if (!lg_sql_execute (project, delete, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_simulation_tables_write (LgProject *project, const LgResult *job, const LgTable *table,
                            LgRowList *values, const guint32 *rows, guint32 n_rows, GError **error)
{
  g_autofree char *name = g_strconcat (table->name, "__s", NULL);
  g_autoptr (GPtrArray) columns = lg_schema_list_columns (project, name, error);

  if (columns == NULL
      || !(columns->len == 0
               ? lg_schema_create_table (project, name, table, error)
               : lg_simulation_tables_remove (project, table, values, rows, n_rows, error)))
    return FALSE;

  g_autoptr (LgRowWriter) writer = lg_row_writer_new_for_table (project, name, table, NULL);
  for (guint32 i = 0; i < n_rows; i++)
    {
      lg_row_list_get (values, rows[i], lg_row_writer_get_cells (writer));
      if (!lg_row_writer_add (writer, 0, error))
        return FALSE;
    }
  if (!lg_row_writer_flush (writer, error))
    return FALSE;
  if (n_rows >= MIN_ROWS_TO_HASTEN)
    lg_project_hasten_pages (project);
  return lg_sql_run (project, error,
                     "REPLACE INTO main.lg_simulation_tables VALUES (%Q, %Q, %Q, %lld, %Q)", name,
                     table->name, job->source, job->job, job->user);
}
