/* A source's SQL expressions, then the code maps of lookups. Both work on text, before typing. */
#include "job/load/lg-worker-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "value/types/lg-figures.h"

static const LgTransform *
get_transform (const LgLoad *load, guint index)
{
  return load->result->input->transforms->pdata[index];
}

/* Returns: how many fields a transform sees: the extract's own, or the table's columns. */
static guint
count_fields (const LgLoad *load, LgPoint at)
{
  return at == LG_POINT_RAW ? lg_reader_get_layout (load->reader)->n_columns : load->n_columns;
}

static sqlite3_stmt *
prepare_on_text (LgLoad *load, const LgTransform *transform, GError **error)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  /* Parameter N + 1 is field N, so only those that it uses need binding. */
  g_string_printf (sql, "SELECT (%s\n) FROM (SELECT NULL", transform->expression);
  for (guint i = 0; i < count_fields (load, transform->at); i++)
    {
      const char *name = transform->at == LG_POINT_RAW
                             ? lg_reader_get_layout (load->reader)->headers[i]
                             : lg_load_get_column_name (load, i);

      if (!lg_sql_mentions (transform->expression, name))
        continue;
      g_string_append_printf (sql, ", ?%u AS ", i + 1);
      lg_sql_append_name (sql, name);
    }
  g_string_append (sql, ") AS ");
  lg_sql_append_name (sql, load->table->name);
  return lg_job_prepare_sql (load->job, sql, error);
}

gboolean
lg_load_prepare_transforms (LgLoad *load, GError **error)
{
  load->n_transformed = g_new0 (gint64, load->result->input->transforms->len + 1);
  for (guint i = 0; i < load->result->input->transforms->len; i++)
    {
      const LgTransform *transform = get_transform (load, i);
      sqlite3_stmt *statement = transform->at == LG_POINT_UPDATED
                                    ? lg_load_prepare_on_update (load, transform->expression, error)
                                    : prepare_on_text (load, transform, error);

      if (statement == NULL)
        {
          g_prefix_error (error, _ ("The transform of “%s”: "), transform->column);
          return FALSE;
        }
      g_ptr_array_add (load->transforms, statement);
    }
  return lg_load_prepare_acceptance (load, error);
}

/* What the extract sent is not what is loaded, and a simulation should say so. */
void
lg_load_note_transforms (LgLoad *load)
{
  for (guint i = 0; i < load->transforms->len; i++)
    {
      g_autofree char *count = lg_count_format_fixed (load->n_transformed[i]);

      if (load->n_transformed[i] > 0)
        lg_load_add_note (
            load,
            g_dngettext (GETTEXT_PACKAGE, "The transform of “%s” (%s) changed %s value.",
                         "The transform of “%s” (%s) changed %s values.", load->n_transformed[i]),
            get_transform (load, i)->column, lg_points[get_transform (load, i)->at].name, count);
    }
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

gboolean
lg_worker_run_transform (LgWorker *worker, guint index, guint row, LgCell *result, GError **error)
{
  const LgLoad *load = worker->load;
  sqlite3_stmt *statement = load->transforms->pdata[index];
  gboolean ran = sqlite3_step (statement) == SQLITE_ROW || lg_sql_fail (load->job->project, error);

  if (ran)
    *result = get_result (statement, worker->rows.arena);
  else
    g_prefix_error (error, _ ("%s, row %u, the transform of “%s”: "),
                    lg_extract_get_name (load->extract), worker->batch->records[row].row,
                    get_transform (load, index)->column);
  sqlite3_reset (statement);
  if (ran && result->text != NULL && result->len == 0)
    *result = (LgCell){ .flags = LG_CELL_WAS_EMPTY };
  return ran;
}

static gboolean
run_on_text (LgWorker *worker, guint index, GError **error)
{
  const LgLoad *load = worker->load;
  sqlite3_stmt *statement = load->transforms->pdata[index];
  LgPoint at = get_transform (load, index)->at;
  guint target = lg_table_find_column (load->table, get_transform (load, index)->column);
  guint n_bound = MIN ((guint) sqlite3_bind_parameter_count (statement), count_fields (load, at));
  LgCell *results = lg_worker_copy_column (worker, worker->rows.texts[target]);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&load->job->project_lock);

  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      LgCell result;

      if (worker->flags[row] & LG_ROW_BROKEN)
        continue;
      for (guint i = 0; i < n_bound; i++)
        if (sqlite3_bind_parameter_name (statement, (int) i + 1) != NULL)
          lg_sql_bind_value (statement, (int) i + 1, LG_TYPE_TEXT,
                             (at == LG_POINT_RAW ? lg_batch_column (worker->batch, i)
                                                 : worker->rows.texts[i])[row]);
      if (!lg_worker_run_transform (worker, index, row, &result, error))
        return FALSE;
      if (lg_cell_equal (result, results[row]))
        continue;
      results[row] = result;
      load->n_transformed[index]++;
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

/* A value of ours may also be a supplier's code for another. */
static gboolean
has_our_codes (const LgLoad *load)
{
  return load->job->validating || load->job->request->by_hand || load->result->input->where != NULL;
}

gboolean
lg_worker_transform (LgWorker *worker, GError **error)
{
  LgLoad *load = worker->load;

  for (LgPoint at = LG_POINT_RAW; at <= LG_POINT_MAPPED; at++)
    for (guint i = 0; i < load->transforms->len; i++)
      if (get_transform (load, i)->at == at && !run_on_text (worker, i, error))
        return FALSE;
  for (guint column = 0; column < load->n_columns && !has_our_codes (load); column++)
    {
      const LgLookup *lookup = lg_config_find_lookup (
          load->job->config, lg_table_get_column (load->table, column)->lookup);

      if (lookup != NULL && load->brought[column] && g_hash_table_size (lookup->map) > 0)
        map_codes (worker, column, lookup->map);
    }
  return TRUE;
}
