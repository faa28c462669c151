/* Keys, constraints, rules and checks: all that sees the incoming values, before any impact. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"

typedef struct
{
  LgStatement *statement;
  LgWriter *writer;
  const LgStep *step;
  LgSqlScope sql;
} Judging;

static const char *
write_each (LgWriter *writer, const GArray *columns, const char *template, const char *separator)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < columns->len; i++)
    lg_add_sql (parts,
                lg_write_template (writer, template, writer->values[lg_columns_get (columns, i)]));
  return lg_write_list (writer, parts, separator);
}

const char *
lg_write_repeat (LgWriter *writer, const GArray *columns, const char *among, LgDuplicates which)
{
  static const char *const windows[] = {
    [LG_DUPLICATES_KEEP_FIRST] = "row_number() OVER (PARTITION BY $1 ORDER BY lg_row ASC)",
    [LG_DUPLICATES_KEEP_LAST] = "row_number() OVER (PARTITION BY $1 ORDER BY lg_row DESC)",
    [LG_DUPLICATES_REJECT_ALL] = "count(*) OVER (PARTITION BY $1)",
  };
  const char *counts =
      lg_write (writer, "%s%s%s", among != NULL ? among : "", among != NULL ? " AND " : "",
                write_each (writer, columns, "$1 IS NOT NULL", " AND "));

  /* A row that does not count gets a partition of its own, and so repeats nothing. */
  return lg_write (writer, "%s > 1",
                   lg_write_template (writer, windows[which],
                                      lg_write (writer, "%s, CASE WHEN %s THEN 0 ELSE lg_row END",
                                                write_each (writer, columns, "$1", ", "), counts)));
}

static gboolean
generates_key (const LgStatement *statement)
{
  return lg_table_generates_key (statement->plan->table)
         && (statement->strategy == LG_STRATEGY_MERGE
             || statement->strategy == LG_STRATEGY_REPLACE);
}

const char *
lg_statement_write_brings_key (LgStatement *statement)
{
  return write_each (&statement->writer, statement->plan->key, "$1 IS NOT NULL", " AND ");
}

static const char *
write_has_key (LgStatement *statement)
{
  const GArray *key = statement->plan->key;
  const char *sql = lg_statement_write_brings_key (statement);

  if (!generates_key (statement))
    return sql;
  return lg_write (&statement->writer, "(%s OR %s IS NULL)", sql,
                   statement->cells[lg_columns_get (key, 0)]);
}

static const char *
write_key_missing (const Judging *judging)
{
  const GArray *key = judging->statement->plan->key;
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < key->len; i++)
    lg_add_sql (parts, lg_write (judging->writer, "%s IS NULL",
                                 judging->statement->cells[lg_columns_get (key, i)]));
  return lg_write_list (judging->writer, parts, " OR ");
}

static const char *
write_key_duplicate (const Judging *judging)
{
  return lg_write_repeat (judging->writer, judging->statement->plan->key, NULL,
                          judging->writer->table->duplicates);
}

static const char *
write_key_unknown (const Judging *judging)
{
  return lg_write (judging->writer, "%s AND lg_is_stored IS NULL",
                   write_has_key (judging->statement));
}

static const char *
write_country (const Judging *judging)
{
  return lg_write (judging->writer, "%s IS NOT NULL AND (%s) IS NOT %s",
                   judging->statement->cells[judging->step->column],
                   lg_statement_write_available (judging->statement, judging->step->judge.column),
                   judging->writer->syntax->truths[TRUE]);
}

static const char *
write_type (const Judging *judging)
{
  return judging->writer->problems[judging->step->column];
}

static const char *
write_by_kind (const Judging *judging)
{
  const LgJudge *judge = &judging->step->judge;

  if (judge->kind->write_sql == NULL)
    return lg_writer_give_up (judging->writer, _ ("Only a job can judge it: it has no SQL form."));
  return judge->kind->write_sql (judge, &judging->sql);
}

static const char *
write_sql (const Judging *judging)
{
  LgStatement *statement = judging->statement;
  LgWriter *writer = judging->writer;
  const LgStep *step = judging->step;
  g_autofree char *clause = step->rule->kind->dup_clause (step->rule, writer->table);
  const char *sql = lg_write_translated (writer, clause);

  if (writer->obstacle != NULL && statement->options->dialect == LG_DIALECT_SQLITE)
    {
      g_autoptr (GPtrArray) targets = g_ptr_array_new ();

      writer->obstacle = NULL;
      sql = lg_write_untranslated (writer, statement->config, clause, targets);
      for (guint i = 0; i < targets->len && writer->obstacle == NULL; i++)
        lg_statement_add_target (statement, targets->pdata[i]);
    }
  for (guint i = 0; i < lg_sql_step_count_vital_columns (step); i++)
    sql = lg_sql_unless_mistyped (&judging->sql, (int) lg_columns_get (step->columns, i), sql);
  return sql;
}

static const char *(*const writers[LG_STEP_GUARD + 1]) (const Judging *) = {
  [LG_STEP_KEY_MISSING] = write_key_missing,
  [LG_STEP_KEY_DUPLICATE] = write_key_duplicate,
  [LG_STEP_KEY_UNKNOWN] = write_key_unknown,
  [LG_STEP_COUNTRY] = write_country,
  [LG_STEP_TYPE] = write_type,
  [LG_STEP_REQUIRED] = write_by_kind,
  [LG_STEP_LOOKUP] = write_by_kind,
  [LG_STEP_CONSTRAINT] = write_by_kind,
  [LG_STEP_COLUMNS_EXIST] = write_by_kind,
  [LG_STEP_RULE] = write_by_kind,
  [LG_STEP_SQL] = write_sql,
};

static gboolean
can_find_anything (const LgStatement *statement, const LgStep *step)
{
  if (step->kind == LG_STEP_TYPE)
    return statement->writer.problems[step->column] != NULL;
  if (step->kind == LG_STEP_KEY_MISSING && generates_key (statement))
    return FALSE;
  if (step->kind == LG_STEP_KEY_UNKNOWN)
    return statement->strategy == LG_STRATEGY_UPDATE || statement->strategy == LG_STRATEGY_DELETE;
  return writers[step->kind] != NULL && step->doubted == NULL
         && (step->kind >= LG_N_FIXED_STEPS || statement->plan->key->len > 0);
}

/* A row without its generated key has a temporary id in a job, which rules on that column let by.
 */
static const char *
write_unless_temporary (const Judging *judging, const char *sql)
{
  LgWriter *writer = judging->writer;
  const LgStep *step = judging->step;
  int key = lg_table_get_single_key (writer->table);

  if (!lg_table_generates_key (writer->table) || step->kind == LG_STEP_TYPE
      || step->kind == LG_STEP_COLUMNS_EXIST || !lg_columns_contain (step->columns, key))
    return sql;
  if (step->column != key || step->kind == LG_STEP_SQL)
    return lg_writer_give_up (writer,
                              _ ("It uses a generated key, which a new row gets only in a job."));
  return lg_write (
      writer, "(%s) AND %s", sql,
      step->judge.column->type == LG_TYPE_INTEGER
          ? lg_write (writer, "%s >= 0", writer->values[key])
          : lg_write (writer, "NOT (%s)",
                      lg_write_like (writer, writer->values[key], LG_TEMPORARY_PREFIX "_%")));
}

/* SQL rules that have "stop", as conditions that none of them is violated. */
typedef struct
{
  GPtrArray *on_rows;
  GPtrArray *on_totals;
} Stops;

static void
judge_step (const Judging *judging, Stops *stops)
{
  LgStatement *statement = judging->statement;
  LgWriter *writer = judging->writer;
  const LgStep *step = judging->step;
  gboolean may_be_stopped = lg_step_is_sql_rule (step) && stops->on_rows->len > 0;
  const char *sql;
  LgLine *line;

  sql = write_unless_temporary (judging, writers[step->kind](judging));
  if (may_be_stopped)
    sql = lg_write (writer, "(%s) AND %s", sql, lg_write_list (writer, stops->on_rows, " AND "));
  line = lg_statement_flag (statement, step, sql);
  if (line != NULL && may_be_stopped)
    line->count = lg_write (writer, "CASE WHEN %s THEN %s END",
                            lg_write_list (writer, stops->on_totals, " AND "), line->name);
  if (line == NULL || step->kind != LG_STEP_SQL || !lg_rule_stops (step->rule))
    return;
  lg_statement_end_stage (statement, "judged", NULL);
  lg_add_sql (stops->on_rows,
              lg_write (writer, "(SELECT %s FROM %s) = 0", line->total, statement->last));
  lg_add_sql (stops->on_totals, lg_write (writer, "%s = 0", line->name));
}

static void
judge_check (const Judging *judging)
{
  LgStatement *statement = judging->statement;
  const LgStep *step = judging->step;
  const LgKind *kind = step->check->kind;
  const char *looks_back =
      _ ("It compares with the source’s last load, which only the project knows.");

  if (kind->flags & LG_KIND_LOOKS_BACK)
    {
      lg_statement_skip (statement, step, looks_back);
      if (!step->info.built_in)
        lg_statement_omit (statement, step->info.code, looks_back);
    }
  else if (kind->write_count != NULL)
    lg_statement_count (statement, step, kind->write_count (&step->judge, &judging->sql));
  else
    lg_statement_flag (statement, step, write_by_kind (judging));
}

void
lg_statement_judge (LgStatement *statement)
{
  g_autoptr (GPtrArray) on_rows = g_ptr_array_new ();
  g_autoptr (GPtrArray) on_totals = g_ptr_array_new ();
  Stops stops = { on_rows, on_totals };
  Judging judging = { statement, &statement->writer, NULL,
                      lg_writer_get_scope (&statement->writer) };

  judging.sql.cells = statement->cells;
  judging.sql.emptiness = statement->emptiness;
  for (guint i = 0; i < statement->plan->steps->len; i++)
    {
      const LgStep *step = judging.step = lg_plan_get_step (statement->plan, i);

      if (can_find_anything (statement, step) && lg_statement_runs (statement, step))
        judge_step (&judging, &stops);
      else if (step->kind == LG_STEP_CHECK && statement->options->product != LG_PRODUCT_COUNTS
               && lg_statement_runs (statement, step))
        judge_check (&judging);
    }
  lg_statement_end_stage (statement, "judged", NULL);
}
