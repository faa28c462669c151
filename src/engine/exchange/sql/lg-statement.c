/* Stages, flags and lines. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

/* lg_threshold_resolve() counts a share in these parts. */
#define WHOLE 100000000

const char *
lg_statement_add (LgStatement *statement, const char *sql, const char *name)
{
  lg_add_sql (statement->added, lg_write (&statement->writer, "%s AS %s", sql, name));
  statement->width++;
  return name;
}

void
lg_statement_define (LgStatement *statement, const char *name, const char *select)
{
  lg_add_sql (statement->stages, lg_write (&statement->writer, "%s AS (\n  %s)", name, select));
}

void
lg_statement_end_stage (LgStatement *statement, const char *name, const char *join)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) clauses = g_ptr_array_new ();

  if (statement->added->len == 0)
    return;
  if (writer->needs_case && !statement->has_case_table)
    lg_statement_define (statement, "lg_case", lg_write_case_table (writer));
  statement->has_case_table |= writer->needs_case;

  lg_add_sql (clauses, lg_write (writer, "SELECT lg_t.*,\n    %s",
                                 lg_write_list (writer, statement->added, ",\n    ")));
  lg_add_sql (clauses, lg_write (writer, "FROM %s AS lg_t%s", statement->last,
                                 writer->needs_case ? " CROSS JOIN lg_case" : ""));
  if (join != NULL)
    lg_add_sql (clauses, join);
  if (writer->syntax->fence != NULL)
    lg_add_sql (clauses, writer->syntax->fence);
  statement->last = lg_write (writer, "lg_%s_%u", name, statement->stages->len);
  lg_statement_define (statement, statement->last, lg_write_list (writer, clauses, "\n  "));
  g_ptr_array_set_size (statement->added, 0);
  writer->needs_case = FALSE;
}

LgLine *
lg_statement_add_line (LgStatement *statement, const char *code, const char *total)
{
  LgLine *line = lg_arena_array (statement->writer.arena, LgLine, 1);
  const char *name = lg_write (&statement->writer, "lg_total_%u", statement->lines->len + 1);

  *line = (LgLine){ .code = code, .total = total, .name = name, .count = name };
  g_ptr_array_add (statement->lines, line);
  return line;
}

static LgRuleResult *
add_result (LgStatement *statement, const LgStep *step)
{
  LgRuleResult *rule =
      lg_table_result_add_rule (statement->compiled->result->tables->pdata[0], step->info.code);

  rule->name = g_strdup (step->info.name);
  rule->failure_title = lg_step_dup_failure_title (step);
  rule->tag = g_strdup (step->info.tag);
  rule->category = step->info.category;
  rule->impact = step->info.impact;
  return rule;
}

void
lg_statement_skip (LgStatement *statement, const LgStep *step, const char *reason)
{
  LgRuleResult *rule = add_result (statement, step);

  rule->status = LG_RULE_NOT_RUN;
  rule->reason = g_strdup (reason);
}

void
lg_statement_omit (LgStatement *statement, const char *code, const char *reason)
{
  LgOmission *omission = g_new (LgOmission, 1);

  *omission = (LgOmission){ g_strdup (code), g_strdup (reason) };
  g_ptr_array_add (statement->compiled->omissions, omission);
}

void
lg_statement_add_target (LgStatement *statement, const char *table)
{
  if (!g_ptr_array_find_with_equal_func (statement->compiled->targets, table, g_str_equal, NULL))
    g_ptr_array_add (statement->compiled->targets, g_strdup (table));
}

const char *
lg_statement_write_threshold (LgStatement *statement, LgThreshold threshold, const char *total)
{
  LgWriter *writer = &statement->writer;
  gint64 resolved = lg_threshold_resolve ((LgThreshold){ .percent = threshold.percent }, WHOLE);

  if (threshold.percent <= 0)
    return threshold.count > 0 ? lg_write (writer, "%" G_GINT64_FORMAT, threshold.count) : NULL;
  return lg_write (writer, "%s((%s * %" G_GINT64_FORMAT " + %d) %s %d, %" G_GINT64_FORMAT ")",
                   writer->syntax->greatest, total, resolved, WHOLE - 1, writer->syntax->divided,
                   WHOLE, MAX (threshold.count, 1));
}

LgLine *
lg_statement_count (LgStatement *statement, const LgStep *step, const char *total)
{
  LgWriter *writer = &statement->writer;
  const char *obstacle = g_steal_pointer (&writer->obstacle);
  const LgRule *rule = step->rule;
  LgLine *line;

  if (obstacle != NULL)
    {
      lg_statement_skip (statement, step, obstacle);
      lg_statement_omit (statement, step->info.code, obstacle);
      return NULL;
    }
  add_result (statement, step);
  line = lg_statement_add_line (statement, step->info.code, total);
  if (step->info.impact == LG_IMPACT_FAIL_JOB || (rule != NULL && lg_rule_stops (rule)))
    line->status = LG_STATUS_FAILED;
  else if (step->info.impact > LG_IMPACT_WARNING)
    line->status = LG_STATUS_PARTIAL;
  if (rule != NULL)
    line->threshold = lg_statement_write_threshold (statement, rule->fail_at, "lg_read");
  return line;
}

static const char *
write_known_country (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) known = g_ptr_array_new ();

  if (lg_plan_vets_countries (statement->plan))
    return lg_write (writer, "%s IS NOT NULL", writer->values[statement->plan->country]);
  for (guint i = 0; i < statement->plan->n_columns; i++)
    if (lg_table_get_column (writer->table, i)->countries->len > 0)
      lg_add_sql (known,
                  lg_statement_write_available (statement, lg_table_get_column (writer->table, i)));
  return lg_write_list (writer, known, " OR ");
}

static void
note_effect (LgStatement *statement, const LgStep *step, const char *flag)
{
  LgImpact effect = lg_step_get_effect (step, statement->plan, step->info.impact);

  if (effect == LG_IMPACT_REMOVE_ROW)
    lg_add_sql (statement->rejecting, flag);
  if (step->kind == LG_STEP_COUNTRY && lg_statement_has_changes (statement))
    lg_add_sql (statement->rejecting,
                lg_write (&statement->writer, "CASE WHEN %s OR %s IS NULL THEN 0 ELSE %s END",
                          write_known_country (statement),
                          statement->writer.old_values[step->column], flag));
  if (step->info.impact == LG_IMPACT_REMOVE_TABLE)
    lg_add_sql (statement->removing_table, flag);
  if (effect == LG_IMPACT_REMOVE_VALUE)
    lg_add_sql (statement->removing_value[step->column], flag);
  if (effect == LG_IMPACT_REMOVE_COLUMN)
    lg_statement_omit (
        statement, step->info.code,
        _ ("It is counted, but its column is not removed: the other rules still see the column."));
}

const char *
lg_statement_write_available (LgStatement *statement, const LgColumn *column)
{
  LgWriter *writer = &statement->writer;
  int index = statement->plan->country;
  const char *country = writer->values[index];
  g_autoptr (GPtrArray) countries = g_ptr_array_new ();

  if (writer->gone != NULL)
    country = lg_write (writer, "CASE WHEN %s THEN %s ELSE %s END", writer->gone,
                        writer->old_values[index], country);
  for (guint i = 0; i < column->countries->len; i++)
    lg_add_sql (countries,
                lg_write_literal (writer, lg_table_get_column (writer->table, index)->type,
                                  column->countries->pdata[i]));
  return lg_write (writer, "%s IN (%s)", country, lg_write_list (writer, countries, ", "));
}

/* A check sees every row. References and `unique` see values after the others are removed. */
static const char *
write_limited (LgStatement *statement, const LgStep *step, const char *condition)
{
  if (step->limits->len == 0 || step->kind == LG_STEP_CHECK || step->info.stage == LG_STAGE_CHANGES)
    return condition;
  for (guint i = 0; i < step->columns->len; i++)
    {
      const LgColumn *column =
          lg_table_get_column (statement->plan->table, lg_columns_get (step->columns, i));

      if (column->countries->len > 0)
        condition = lg_write (&statement->writer, "(%s) AND %s", condition,
                              lg_statement_write_available (statement, column));
    }
  return condition;
}

LgLine *
lg_statement_flag (LgStatement *statement, const LgStep *step, const char *condition)
{
  LgWriter *writer = &statement->writer;
  const char *flag = lg_write (writer, "lg_flag_%u", statement->lines->len + 1);
  const char *limited = write_limited (statement, step, condition);
  LgLine *line =
      lg_statement_count (statement, step, lg_write (writer, "coalesce(sum(%s), 0)", flag));

  if (line == NULL)
    return NULL;

  /* A full list's stages also carry the stored rows that it lacks, for the guards alone. */
  line->flag = lg_statement_add (
      statement,
      lg_write (writer, "-- %s\n    CASE %sWHEN %s THEN 1 ELSE 0 END",
                lg_write_remark (writer, step->info.code),
                statement->strategy == LG_STRATEGY_REPLACE && step->kind != LG_STEP_GUARD
                    ? "WHEN lg_row IS NULL THEN 0 "
                    : "",
                limited),
      flag);
  if (step->kind != LG_STEP_GUARD)
    note_effect (statement, step, flag);
  return line;
}

const char *
lg_statement_write_standing (LgStatement *statement)
{
  if (statement->rejecting->len == 0)
    return "1 = 1";
  return lg_write (&statement->writer, "1 NOT IN (%s)",
                   lg_write_list (&statement->writer, statement->rejecting, ", "));
}

const char *
lg_statement_write_accepted (LgStatement *statement)
{
  return lg_write (&statement->writer, "%s%s",
                   statement->strategy == LG_STRATEGY_REPLACE ? "lg_row IS NOT NULL AND " : "",
                   lg_statement_write_standing (statement));
}

const char *
lg_statement_write_sum (LgStatement *statement, const char *condition)
{
  return lg_write (&statement->writer, "count(CASE WHEN %s THEN 1 END)", condition);
}

void
lg_statement_remove_values (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;

  for (guint i = 0; i < statement->plan->n_columns; i++)
    {
      GPtrArray *flags = statement->removing_value[i];

      if (flags->len > 0)
        writer->values[i] = lg_write (writer, "CASE WHEN 1 NOT IN (%s) THEN %s END",
                                      lg_write_list (writer, flags, ", "), writer->values[i]);
      g_ptr_array_set_size (flags, 0);
    }
}

static const char *
find_absent_column (const LgStatement *statement, const LgStep *step)
{
  for (guint i = 0; statement->origin != NULL && i < step->columns->len; i++)
    if (statement->origin->columns[lg_columns_get (step->columns, i)] == NULL)
      return lg_table_get_column (statement->plan->table, lg_columns_get (step->columns, i))->name;
  return NULL;
}

gboolean
lg_statement_runs (LgStatement *statement, const LgStep *step)
{
  const char *absent = find_absent_column (statement, step);
  gboolean judges_key =
      step->kind < LG_N_FIXED_STEPS
      || (step->kind == LG_STEP_TYPE && lg_columns_contain (statement->plan->key, step->column));
  gboolean judges_deletions = judges_key || step->kind == LG_STEP_GUARD
                              || (step->check != NULL && step->check->kind == &lg_not_empty_check);

  if (!step->info.enabled)
    lg_statement_skip (statement, step, _ ("It is switched off."));
  else if (statement->strategy == LG_STRATEGY_DELETE && !judges_deletions)
    lg_statement_skip (statement, step, _ ("A delete job runs only key rules and guards."));
  else if (absent != NULL)
    lg_statement_skip (
        statement, step,
        lg_write (&statement->writer, _ ("The query lacks the column “%s”."), absent));
  else
    return TRUE;
  return FALSE;
}
