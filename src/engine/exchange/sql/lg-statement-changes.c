/* Guards, and what becomes of the rows. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#define N_STORED "(SELECT count(*) FROM lg_stored)"

/* Returns: (nullable): true of a stored row that the strategy deletes, unless something objects. */
static const char *
write_gone (const LgStatement *statement)
{
  if (statement->strategy == LG_STRATEGY_REPLACE)
    return "(lg_row IS NULL)";
  return statement->strategy == LG_STRATEGY_DELETE ? "(lg_is_stored IS NOT NULL)" : NULL;
}

static const char *
write_differs (LgWriter *writer, guint column)
{
  return lg_write (writer, "%s %s %s", writer->values[column], writer->syntax->differs,
                   writer->old_values[column]);
}

/* @columns is NULL for all. */
static const char *
write_any_differs (LgWriter *writer, const GArray *columns)
{
  guint n_parts = columns != NULL ? columns->len : writer->table->columns->len;
  const char **parts = lg_arena_array (writer->arena, const char *, n_parts);

  for (guint i = 0; i < n_parts; i++)
    parts[i] = write_differs (writer, columns != NULL ? lg_columns_get (columns, i) : i);
  return n_parts > 0 ? lg_write (writer, "(%s)", lg_write_chain (writer, parts, n_parts, " OR "))
                     : "1 = 0";
}

static const char *
write_trips (LgStatement *statement, const LgStep *step)
{
  LgWriter *writer = &statement->writer;
  const char *seen = write_any_differs (writer, step->columns);

  if (writer->gone != NULL)
    seen = lg_write (writer,
                     lg_predicate_sees_deletions (step->predicate) ? "(%s OR %s)" : "NOT %s AND %s",
                     writer->gone, seen);
  return lg_write (writer, "lg_changes = 1 AND %s\n      AND (%s)", seen,
                   lg_write_condition (writer, step->guard->when));
}

static const char *
write_guard_threshold (LgStatement *statement, const LgStep *step, const char *n_stored)
{
  const char *threshold =
      lg_statement_write_threshold (statement, step->guard->threshold, n_stored);

  if (!step->info.built_in)
    return threshold;
  threshold = lg_write (&statement->writer, "%s(%s, %d)", statement->writer.syntax->greatest,
                        threshold, LG_LEAST_MASS_CHANGE);
  if (lg_step_counts_cleared (step))
    return threshold;
  return lg_write (&statement->writer, "CASE WHEN %s BETWEEN %d AND %d THEN %s ELSE %s END",
                   n_stored, LG_LEAST_GUARDED_ROWS, LG_LEAST_MASS_CHANGE, n_stored, threshold);
}

/* A stage of its own, as each column's count must be known before a row is flagged. */
static void
guard_against_clearing (LgStatement *statement, const LgStep *step)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) counts = g_ptr_array_new ();
  g_autoptr (GPtrArray) thresholds = g_ptr_array_new ();
  g_autoptr (GPtrArray) trips = g_ptr_array_new ();
  const char *join = NULL;
  LgLine *line;

  lg_add_sql (trips, "1 = 0");
  for (guint i = 0; i < statement->plan->n_columns && statement->strategy != LG_STRATEGY_DELETE;
       i++)
    {
      const char *cleared = lg_write (
          writer, "lg_changes = 1 AND lg_row IS NOT NULL AND (%s) IS NULL AND %s IS NOT NULL",
          writer->values[i], writer->old_values[i]);
      const char *n_values = lg_write (writer, "count(%s)", writer->old_values[i]);

      if (lg_columns_contain (statement->plan->key, i))
        continue;
      lg_add_sql (counts, lg_write (writer, "%s AS lg_cleared_%u",
                                    lg_statement_write_sum (statement, cleared), i + 1));
      lg_add_sql (thresholds, lg_write (writer, "%s AS lg_most_%u",
                                        write_guard_threshold (statement, step, n_values), i + 1));
      lg_add_sql (trips,
                  lg_write (writer, "(%s AND lg_cleared_%u >= lg_most_%u)", cleared, i + 1, i + 1));
    }
  if (counts->len > 0)
    join = lg_write (writer,
                     "CROSS JOIN (SELECT %s FROM %s) AS lg_cleared\n  CROSS JOIN (SELECT %s FROM "
                     "lg_stored) AS lg_most",
                     lg_write_list (writer, counts, ",\n    "), statement->last,
                     lg_write_list (writer, thresholds, ",\n    "));
  line = lg_statement_flag (
      statement, step, lg_write_chain (writer, (const char **) trips->pdata, trips->len, " OR "));
  if (line != NULL)
    line->status = LG_STATUS_FAILED;
  lg_statement_end_stage (statement, "cleared", join);
}

static gboolean
is_referred_to (const LgStatement *statement, const LgTable *table)
{
  g_autoptr (LgPlan) plan = lg_plan_compile (statement->config, table, 0, NULL);

  for (guint i = 0; plan != NULL && i < plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (plan, i);

      if (step->kind == LG_STEP_REFERENCE && step->target == statement->plan->table
          && (statement->writer.gone != NULL
              || !lg_columns_equal (step->target_columns, statement->plan->key)))
        return TRUE;
    }
  return FALSE;
}

static void
omit_referring_tables (LgStatement *statement)
{
  for (guint i = 0; i < statement->config->tables->len; i++)
    {
      const LgTable *table = statement->config->tables->pdata[i];

      if (is_referred_to (statement, table))
        lg_statement_omit (
            statement, lg_plan_get_step (statement->plan, LG_STEP_KEY_REFERENCED)->info.code,
            lg_write (&statement->writer,
                      _ ("Rows of “%s” that refer to a row neither hold it back nor go with it."),
                      table->name));
    }
}

/* All guards are counted before any has its effect, and one that fails the job rejects nothing. */
void
lg_statement_guard (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) rejections = g_ptr_array_new ();
  g_autoptr (GPtrArray) trips = g_ptr_array_new ();

  writer->gone = write_gone (statement);
  omit_referring_tables (statement);
  lg_statement_add (statement,
                    lg_write (writer, "CASE WHEN lg_is_stored = 1 AND %s THEN 1 ELSE 0 END",
                              lg_statement_write_standing (statement)),
                    "lg_changes");
  lg_statement_end_stage (statement, "settled", NULL);
  for (guint i = 0; i < statement->plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (statement->plan, i);
      LgLine *line;

      if (lg_step_counts_cleared (step))
        {
          lg_statement_end_stage (statement, "guarded", NULL);
          guard_against_clearing (statement, step);
          continue;
        }
      if (step->kind != LG_STEP_GUARD || !lg_statement_runs (statement, step)
          || (line = lg_statement_flag (statement, step, write_trips (statement, step))) == NULL)
        continue;
      line->threshold = write_guard_threshold (statement, step, "lg_n_stored");
      if (step->info.built_in)
        line->count = lg_write_template (writer, "CASE WHEN $1 >= $2 THEN $1 ELSE 0 END",
                                         line->name, line->threshold);
      if (!step->guard->reject_below_threshold)
        continue;
      lg_add_sql (trips, lg_write (writer, "%s AS %s", line->total, line->name));
      lg_add_sql (rejections, lg_write (writer, "(%s = 1 AND %s < %s)", line->flag, line->name,
                                        line->threshold));
    }
  lg_statement_end_stage (statement, "guarded", NULL);
  if (rejections->len == 0)
    return;
  lg_add_sql (statement->rejecting,
              lg_statement_add (statement,
                                lg_write (writer, "CASE WHEN %s THEN 1 ELSE 0 END",
                                          lg_write_chain (writer, (const char **) rejections->pdata,
                                                          rejections->len, " OR ")),
                                "lg_held_back"));
  lg_statement_end_stage (
      statement, "held",
      lg_write (writer,
                "CROSS JOIN (SELECT " N_STORED
                " AS lg_n_stored, lg_sums.*\n    FROM (SELECT %s FROM %s) AS lg_sums) AS lg_trips",
                lg_write_list (writer, trips, ", "), statement->last));
}

static LgLine *
add_row_count (LgStatement *statement, const char *code, const char *condition)
{
  return lg_statement_add_line (statement, code, lg_statement_write_sum (statement, condition));
}

static void
count_changes (LgStatement *statement, const char *accepted)
{
  LgWriter *writer = &statement->writer;
  const char *matched = lg_write (writer, "%s AND lg_is_stored = 1", accepted);
  const char *kept = statement->strategy == LG_STRATEGY_DELETE ? "1 = 0" : matched;
  const char *differs = write_any_differs (writer, NULL);
  const char *added = lg_write (writer, "%s AND lg_is_stored IS NULL", accepted);
  LgLine *deleted;

  lg_statement_add_line (statement, "rows:stored", NULL)->count = "lg_n_stored";
  add_row_count (statement, "rows:matched", matched);
  add_row_count (statement, "rows:unmatched", added);
  add_row_count (statement, "rows:added", added);
  add_row_count (statement, "rows:updated", lg_write (writer, "%s AND %s", kept, differs));
  add_row_count (statement, "rows:unchanged", lg_write (writer, "%s AND NOT %s", kept, differs));
  deleted =
      add_row_count (statement, "rows:deleted",
                     writer->gone == NULL ? "1 = 0"
                                          : lg_write (writer, "%s AND %s", writer->gone,
                                                      lg_statement_write_standing (statement)));
  if (statement->strategy == LG_STRATEGY_REPLACE)
    lg_statement_count (
        statement, lg_plan_get_step (statement->plan, LG_STEP_KEY_UNREADABLE),
        lg_write (writer, "CASE WHEN %s > 0 AND %s > 0 THEN 1 ELSE 0 END", deleted->total,
                  lg_statement_write_sum (statement,
                                          lg_write (writer, "lg_row IS NOT NULL AND NOT (%s)",
                                                    lg_statement_write_brings_key (statement)))));
  for (guint i = 0; i < writer->table->columns->len; i++)
    if (statement->strategy != LG_STRATEGY_DELETE && !lg_columns_contain (statement->plan->key, i))
      add_row_count (statement,
                     lg_write (writer, "changed:%s", lg_table_get_column (writer->table, i)->name),
                     lg_write (writer, "%s AND %s", matched, write_differs (writer, i)));
}

void
lg_statement_count_rows (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  const char *accepted = "lg_accepted = 1";
  LgLine *rejected;

  lg_statement_add (
      statement,
      lg_write (writer, "CASE WHEN %s THEN 1 ELSE 0 END", lg_statement_write_accepted (statement)),
      "lg_accepted");
  lg_statement_end_stage (statement, "ended", NULL);
  lg_statement_add_line (statement, "rows:read", NULL)->count = "lg_read";

  /* A job that accepts none of its rows fails. */
  rejected = add_row_count (statement, "rows:rejected", "lg_row IS NOT NULL AND lg_accepted = 0");
  rejected->status = LG_STATUS_PARTIAL;
  rejected->threshold = "lg_read";
  add_row_count (statement, "rows:accepted", accepted);
  if (lg_statement_has_changes (statement))
    count_changes (statement, accepted);
}
