/* References, then `unique`. Each judges only the rows that those before it have left accepted, so
 * each is a stage. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#include "model/validation/lg-validation-private.h"

/* Applies the impacts that a job applies between its rounds. */
static void
end_round (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;

  lg_statement_remove_values (statement);
  if (statement->removing_table->len == 0)
    return;
  lg_add_sql (
      statement->rejecting,
      lg_statement_add (
          statement,
          lg_write (writer, "(SELECT max(CASE WHEN 1 IN (%s) THEN 1 ELSE 0 END) FROM %s)",
                    lg_write_list (writer, statement->removing_table, ", "), statement->last),
          lg_write (writer, "lg_table_removed_%u", statement->stages->len)));
  lg_statement_end_stage (statement, "removed", NULL);
  g_ptr_array_set_size (statement->removing_table, 0);
}

static void
judge_reference (LgStatement *statement, const LgStep *step)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) equal = g_ptr_array_new ();
  g_autoptr (GPtrArray) broken = g_ptr_array_new ();
  const char *join;

  if (statement->origin != NULL)
    lg_writer_give_up (writer, _ ("It looks in “%s”, whose rows are stored in the project."),
                       step->target->name);
  if (step->target == writer->table)
    lg_writer_give_up (writer, _ ("It looks in its own table, where one rejected row can take any "
                                  "number of others with it."));
  lg_add_sql (broken, lg_statement_write_accepted (statement));
  for (guint i = 0; i < step->columns->len; i++)
    {
      guint column = lg_columns_get (step->columns, i);
      const LgColumn *target =
          lg_table_get_column (step->target, lg_columns_get (step->target_columns, i));

      if (!lg_types_are_comparable (lg_table_get_column (writer->table, column)->type,
                                    target->type))
        lg_writer_give_up (writer,
                           _ ("It refers to “%s”, which has another type. Give both one type."),
                           target->name);
      lg_add_sql (equal, lg_write (writer, "%s = lg_target_%u", writer->values[column], i + 1));
      lg_add_sql (broken, lg_write (writer, "%s IS NOT NULL", writer->values[column]));
    }
  lg_add_sql (broken, "lg_target_1 IS NULL");
  join = lg_write (
      writer, "LEFT JOIN (SELECT DISTINCT %s) AS lg_targets\n    ON %s",
      lg_statement_write_stored (statement, step->target, step->target_columns, "lg_target_"),
      lg_write_list (writer, equal, " AND "));
  if (lg_statement_flag (statement, step, lg_write_list (writer, broken, " AND ")) != NULL)
    lg_statement_add_target (statement, step->target->name);
  lg_statement_end_stage (statement, "referred", join);
}

static void
judge_unique (LgStatement *statement, const LgStep *step, gboolean is_first)
{
  if (!is_first && !lg_statement_has_changes (statement)
      && lg_step_get_effect (step, statement->plan, step->info.impact) == LG_IMPACT_REMOVE_ROW)
    lg_statement_omit (statement, step->info.code,
                       _ ("It is counted, but a row that it rejects still holds its values in the "
                          "unique columns before it, so those may count more rows than a job."));
  if (lg_statement_has_changes (statement))
    lg_writer_give_up (&statement->writer,
                       _ ("Against stored rows, each row that it rejects keeps a value that can "
                          "reject another. The counting query finds repeats among the new rows."));
  lg_statement_flag (statement, step,
                     lg_write_repeat (&statement->writer, step->columns,
                                      lg_statement_write_accepted (statement),
                                      LG_DUPLICATES_KEEP_FIRST));
  lg_statement_end_stage (statement, "unique", NULL);
}

/* Where a type finding is only a warning, the stored value stays. */
static void
keep_stored_values (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;

  for (guint i = 0; i < statement->plan->n_columns; i++)
    if (writer->problems[i] != NULL
        && lg_plan_get_step (statement->plan, LG_STEP_TYPE + i)->info.impact == LG_IMPACT_WARNING)
      writer->values[i] = lg_write (writer, "CASE WHEN %s THEN %s ELSE %s END", writer->problems[i],
                                    writer->old_values[i], writer->values[i]);
}

void
lg_statement_relate (LgStatement *statement)
{
  const LgPlan *plan = statement->plan;

  if (lg_statement_has_changes (statement))
    keep_stored_values (statement);
  end_round (statement);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (plan, i);

      if ((step->kind == LG_STEP_REFERENCE || step->kind == LG_STEP_TABLE_LOOKUP)
          && lg_statement_runs (statement, step))
        judge_reference (statement, step);
    }
  end_round (statement);
  for (guint i = 0, n_judged = 0; i < plan->steps->len; i++)
    if (lg_plan_get_step (plan, i)->kind == LG_STEP_UNIQUE
        && lg_statement_runs (statement, lg_plan_get_step (plan, i)))
      judge_unique (statement, lg_plan_get_step (plan, i), n_judged++ == 0);
  end_round (statement);
}
