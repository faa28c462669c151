/* An SQL rule on a change set, so that derived changes face it too. Each table that it reads is,
 * for that while, as the job would leave it. */
#include "job/stages/lg-sql-tables-private.h"

#define CHANGED "lg_changed_"

/* A deleted row is numbered below zero, and has its old values. */
static gboolean
write_changes (LgLoad *load, const GArray *columns, GError **error)
{
  const LgChangeSet *set = load->changes;
  g_autoptr (sqlite3_stmt) insert = NULL;
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);

  if (!lg_sql_tables_create (load, CHANGED, columns, &insert, error))
    return FALSE;
  for (gint64 position = 0; position < set->changes->len; position++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, position);
      gboolean is_deleted = change->kind == LG_CHANGE_DELETED;

      lg_row_list_get (set->rows, is_deleted ? change->old_values : change->new_values, cells);
      sqlite3_bind_int64 (insert, 1, is_deleted ? -1 - position : position);
      for (guint i = 0; i < load->n_columns; i++)
        lg_sql_bind_value (insert, (int) i + 2, set->types[i], cells[i]);
      if (sqlite3_step (insert) != SQLITE_DONE)
        return lg_sql_fail (load->job->project, error);
      sqlite3_reset (insert);
    }
  return TRUE;
}

static gboolean
is_overlaid (const LgLoad *load, const LgStep *step)
{
  return load->changes->changes->len > 0 && load->plan->key->len > 0
         && lg_sql_mentions (lg_rule_get_sql (step->rule), load->table->name);
}

static gboolean
show_changes (LgLoad *load, const LgStep *step, gboolean is_judged, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  LgOverlay overlay = { CHANGED, columns, "lg_index >= 0", "TRUE" };

  if (!is_judged && !is_overlaid (load, step))
    return TRUE;
  for (guint i = 0; i < load->n_columns; i++)
    g_array_append_val (columns, i);
  return write_changes (load, columns, error)
         && (!is_overlaid (load, step) || lg_sql_tables_lay_over (load, &overlay, error));
}

typedef struct
{
  LgCellReader reader;
  GArray *positions;
  guint32 n_changes;
} Judging;

/* A cell that is no number would be a type finding once it is stored. */
static gboolean
read_cell (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value)
{
  Judging *judging = (Judging *) reader;
  LgNumberReader numbers = lg_number_reader_new (reader->n_fields, arena);
  gboolean is_number = lg_number_reader_read (&numbers, cell, arena, value);

  if (numbers.field >= 0 && cell->row < judging->n_changes)
    g_array_append_val (judging->positions, cell->row);
  return is_number;
}

static void
run_rule (LgLoad *load, const LgStep *step, GArray *positions)
{
  Judging judging = { { read_cell, load->n_columns }, positions, load->changes->changes->len };
  g_autoptr (GError) failure = NULL;
  g_autoptr (LgExpression) expression = lg_sql_rule_prepare (load, step, CHANGED, NULL, &failure);
  int outcome = SQLITE_DONE;

  if (expression != NULL)
    lg_exact_sql_bind_reader (expression->statement, &judging.reader);
  while (expression != NULL && (outcome = sqlite3_step (expression->statement)) == SQLITE_ROW)
    if (sqlite3_column_int64 (expression->statement, 0) >= 0)
      g_array_append_vals (
          positions, &(guint32){ (guint32) sqlite3_column_int64 (expression->statement, 0) }, 1);
  if (outcome != SQLITE_DONE)
    lg_sql_fail (load->job->project, &failure);
  if (failure != NULL)
    lg_load_fail_step (load, step, failure->message);
}

gboolean
lg_sql_rule_judge_changes (LgLoad *load, const LgStep *step, GArray *positions, GError **error)
{
  LgJob *job = load->job;

  for (guint i = 0; i < job->loads->len; i++)
    if (!show_changes (lg_job_get_load (job, i), step, lg_job_get_load (job, i) == load, error))
      return FALSE;
  run_rule (load, step, positions);
  for (guint i = 0; i < job->loads->len; i++)
    if (is_overlaid (lg_job_get_load (job, i), step)
        && !lg_sql_run (job->project, error, "DROP TABLE temp.\"%w\"",
                        lg_job_get_load (job, i)->table->name))
      return FALSE;
  return TRUE;
}
