/* A source's expressions that see the stored row beside the updated one: transforms after the
 * update, then acceptance tests. */
#include "job/load/lg-worker-private.h"

#include <glib/gi18n-lib.h>

/* Parameter N + 1 is the new value of column N, and the old ones follow. */
static void
append_row (GString *sql, const LgLoad *load, const char *expression, gboolean is_old)
{
  g_string_append (sql, " FROM (SELECT NULL");
  for (guint column = 0; column < load->n_columns; column++)
    if (lg_sql_mentions (expression, lg_load_get_column_name (load, column)))
      {
        g_string_append_printf (sql, ", ?%u AS ", column + 1 + (is_old ? load->n_columns : 0));
        lg_sql_append_name (sql, lg_load_get_column_name (load, column));
      }
  g_string_append (sql, is_old ? ") AS old" : ") AS new");
}

sqlite3_stmt *
lg_load_prepare_on_update (LgLoad *load, const char *expression, GError **error)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  /* The inner row is the nearer, so a bare name is its. */
  g_string_printf (sql, "SELECT (SELECT (%s\n)", expression);
  append_row (sql, load, expression, FALSE);
  g_string_append_c (sql, ')');
  append_row (sql, load, expression, TRUE);
  for (guint column = 0; column < load->n_columns; column++)
    load->compared[column] |= lg_sql_mentions (expression, lg_load_get_column_name (load, column));
  return lg_job_prepare_sql (load->job, sql, error);
}

gboolean
lg_load_prepare_acceptance (LgLoad *load, GError **error)
{
  const GPtrArray *tests = load->result->input->accept;

  for (guint i = 0; i < tests->len; i++)
    {
      sqlite3_stmt *statement = lg_load_prepare_on_update (
          load, ((const LgAcceptance *) tests->pdata[i])->expression, error);

      if (statement == NULL)
        {
          g_prefix_error (error, _ ("Acceptance test %u: "), i + 1);
          return FALSE;
        }
      g_ptr_array_add (load->acceptance, statement);
    }
  return TRUE;
}

/* Returns: FALSE if the expression has nothing to say about the row, as about a mistyped cell. */
static gboolean
bind_row (LgWorker *worker, sqlite3_stmt *statement, guint row)
{
  const LgLoad *load = worker->load;
  gboolean is_stored = worker->key_ids[row] != LG_NO_ID && load->borrowed_values != NULL;

  if (worker->flags[row] & LG_ROW_BROKEN)
    return FALSE;
  sqlite3_clear_bindings (statement);
  if (is_stored)
    lg_row_list_get (load->borrowed_values, worker->key_ids[row], worker->cells);
  for (guint i = 0; is_stored && i < load->borrowed->len; i++)
    {
      guint column = lg_columns_get (load->borrowed, i);

      if (sqlite3_bind_parameter_name (statement, (int) column + 1) != NULL)
        lg_sql_bind_value (statement, (int) (load->n_columns + column) + 1,
                           load->spellings[column].type, worker->cells[i]);
    }
  for (guint column = 0; column < load->n_columns; column++)
    if (sqlite3_bind_parameter_name (statement, (int) column + 1) != NULL)
      {
        if (lg_values_has_problem (&worker->rows, (int) column, row))
          return FALSE;
        lg_sql_bind_value (statement, (int) column + 1, load->spellings[column].type,
                           worker->rows.values[column][row]);
      }
  return TRUE;
}

/* Returns: whether that changed the cell. */
static gboolean
store_result (LgWorker *worker, guint column, guint row, LgCell result)
{
  LgValues *rows = &worker->rows;
  LgCell value = LG_CELL_NULL;
  LgProblem problem = LG_PROBLEM_NONE;

  if (result.text != NULL)
    problem = lg_spelling_parse (&(LgSpelling){ worker->load->spellings[column].type }, result,
                                 rows->arena, &value);
  if (problem == LG_PROBLEM_NONE && lg_cell_equal (value, rows->values[column][row]))
    return FALSE;
  if (problem != LG_PROBLEM_NONE)
    lg_worker_ensure_problems (worker, column)[row] = problem;
  rows->texts[column][row] = result;
  rows->values[column][row] = problem == LG_PROBLEM_NONE ? value : LG_CELL_NULL;
  return TRUE;
}

static gboolean
run_transform (LgWorker *worker, guint index, GError **error)
{
  LgLoad *load = worker->load;
  const LgTransform *transform = load->result->input->transforms->pdata[index];
  guint target = lg_table_find_column (load->table, transform->column);

  if (load->removed[target])
    return TRUE;
  lg_worker_own_column (worker, target);
  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      LgCell result;

      if (lg_values_has_problem (&worker->rows, (int) target, row)
          || !bind_row (worker, load->transforms->pdata[index], row))
        continue;
      if (!lg_worker_run_transform (worker, index, row, &result, error))
        return FALSE;
      load->n_transformed[index] += store_result (worker, target, row, result);
    }
  return TRUE;
}

static gboolean
run_test (LgWorker *worker, guint index, GError **error)
{
  const LgLoad *load = worker->load;
  const LgAcceptance *test = load->result->input->accept->pdata[index];
  sqlite3_stmt *statement = load->acceptance->pdata[index];

  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      gboolean ran;

      if (!bind_row (worker, statement, row))
        continue;
      ran = sqlite3_step (statement) == SQLITE_ROW || lg_sql_fail (load->job->project, error);
      if (ran && sqlite3_column_type (statement, 0) != SQLITE_NULL
          && sqlite3_column_double (statement, 0) == 0)
        lg_worker_reject (worker, LG_STEP_NOT_ACCEPTED, row, -1, NULL, test->reason);
      sqlite3_reset (statement);
      if (!ran)
        {
          g_prefix_error (error, _ ("%s, row %u, acceptance test %u: "),
                          lg_extract_get_name (load->extract), worker->batch->records[row].row,
                          index + 1);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
lg_worker_update (LgWorker *worker, GError **error)
{
  LgLoad *load = worker->load;
  const GPtrArray *transforms = load->result->input->transforms;
  g_autoptr (GMutexLocker) locker = NULL;

  if (transforms->len == 0 && load->acceptance->len == 0)
    return TRUE;
  locker = g_mutex_locker_new (&load->job->project_lock);
  for (guint i = 0; i < transforms->len; i++)
    if (((const LgTransform *) transforms->pdata[i])->at == LG_POINT_UPDATED
        && !run_transform (worker, i, error))
      return FALSE;
  for (guint i = 0; i < load->acceptance->len; i++)
    if (!run_test (worker, i, error))
      return FALSE;
  return TRUE;
}
