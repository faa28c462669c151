/* A source's SQL expressions, then the code maps of lookups. Both work on text, before typing. */
#include "job/lg-worker-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const LgTransform *
get_transform (const LgLoad *load, guint index)
{
  return load->result->input->transforms->pdata[index];
}

gboolean
lg_load_prepare_transforms (LgLoad *load, GError **error)
{
  for (guint i = 0; i < load->result->input->transforms->len; i++)
    {
      const LgTransform *transform = get_transform (load, i);
      g_autoptr (GString) sql = g_string_new (NULL);
      sqlite3_stmt *statement;

      /* Parameter N + 1 is column N, so only those that it uses need binding. */
      g_string_printf (sql, "SELECT (%s\n) FROM (SELECT NULL", transform->expression);
      for (guint column = 0; column < load->n_columns; column++)
        if (lg_sql_mentions (transform->expression, lg_load_get_column_name (load, column)))
          {
            g_string_append_printf (sql, ", ?%u AS ", column + 1);
            lg_sql_append_name (sql, lg_load_get_column_name (load, column));
          }
      g_string_append (sql, ") AS ");
      lg_sql_append_name (sql, load->table->name);
      statement = lg_job_prepare_sql (load->job, sql, error);
      if (statement == NULL)
        {
          g_prefix_error (error, _ ("The transform of “%s”: "), transform->column);
          return FALSE;
        }
      g_ptr_array_add (load->transforms, statement);
    }
  return TRUE;
}

/* SQLite's arithmetic is in floats. Its own 15 digits make 0.1 * 3 come to 0.3. */
static LgCell
get_result (sqlite3_stmt *statement, LgArena *arena)
{
  LgCell result = lg_sql_get_value (statement, 0, LG_TYPE_TEXT, arena);

  if (sqlite3_column_type (statement, 0) == SQLITE_FLOAT
      && isfinite (sqlite3_column_double (statement, 0)))
    {
      result = lg_number_from_double (
          g_ascii_strtod ((const char *) sqlite3_column_text (statement, 0), NULL), arena);
      result.flags = LG_CELL_NATIVE;
    }
  return result;
}

static gboolean
run_transform (LgWorker *worker, guint index, GError **error)
{
  const LgLoad *load = worker->load;
  sqlite3_stmt *statement = load->transforms->pdata[index];
  guint target = lg_table_find_column (load->table, get_transform (load, index)->column);
  guint n_bound = MIN ((guint) sqlite3_bind_parameter_count (statement), load->n_columns);
  LgCell *results = lg_worker_copy_column (worker, worker->rows.texts[target]);

  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      LgCell result;

      if (worker->flags[row] & LG_ROW_BROKEN)
        continue;
      for (guint column = 0; column < n_bound; column++)
        if (sqlite3_bind_parameter_name (statement, (int) column + 1) != NULL)
          lg_sql_bind_value (statement, (int) column + 1, LG_TYPE_TEXT,
                             worker->rows.texts[column][row]);
      if (sqlite3_step (statement) != SQLITE_ROW)
        {
          lg_sql_fail (load->job->project, error);
          g_prefix_error (error, _ ("%s, row %u, the transform of “%s”: "), load->result->file,
                          worker->batch->records[row].row, lg_load_get_column_name (load, target));
          sqlite3_reset (statement);
          return FALSE;
        }
      result = get_result (statement, worker->rows.arena);
      sqlite3_reset (statement);
      if (result.text != NULL && result.len == 0)
        result = (LgCell){ .flags = LG_CELL_WAS_EMPTY };
      if (!lg_cell_equal (result, results[row]))
        results[row] = result;
    }
  worker->rows.texts[target] = results;
  return TRUE;
}

static void
map_codes (LgWorker *worker, guint column, GHashTable *map)
{
  LgCell *cells = lg_worker_copy_column (worker, worker->rows.texts[column]);

  for (guint row = 0; row < worker->rows.n_rows; row++)
    if (cells[row].text != NULL)
      {
        const char *value =
            g_hash_table_lookup (map, lg_arena_string (worker->rows.arena, cells[row]));

        if (value != NULL)
          cells[row] = lg_cell_from_string (value);
      }
  worker->rows.texts[column] = cells;
}

gboolean
lg_worker_transform (LgWorker *worker, GError **error)
{
  LgLoad *load = worker->load;

  for (guint i = 0; i < load->transforms->len; i++)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&load->job->project_lock);

      if (!run_transform (worker, i, error))
        return FALSE;
    }
  for (guint column = 0; column < load->n_columns && !load->job->validating; column++)
    {
      const LgLookup *lookup = lg_config_find_lookup (
          load->job->config, lg_table_get_column (load->table, column)->lookup);

      if (lookup != NULL && load->brought[column] && g_hash_table_size (lookup->map) > 0)
        map_codes (worker, column, lookup->map);
    }
  return TRUE;
}
