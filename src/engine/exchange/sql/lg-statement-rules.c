/* Keys, constraints, rules and checks: all that sees the incoming values, before any impact. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "model/lg-entities.h"

typedef struct
{
  LgStatement *statement;
  LgWriter *writer;
  const LgStep *step;
  const LgColumn *column; /* or NULL */
  const char *value;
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
lg_statement_write_repeat (LgStatement *statement, const GArray *columns, const char *among,
                           LgDuplicates which)
{
  static const char *const windows[] = {
    [LG_DUPLICATES_KEEP_FIRST] = "row_number() OVER (PARTITION BY $1 ORDER BY lg_row ASC)",
    [LG_DUPLICATES_KEEP_LAST] = "row_number() OVER (PARTITION BY $1 ORDER BY lg_row DESC)",
    [LG_DUPLICATES_REJECT_ALL] = "count(*) OVER (PARTITION BY $1)",
  };
  LgWriter *writer = &statement->writer;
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
lg_statement_write_has_key (LgStatement *statement)
{
  const GArray *key = statement->plan->key;
  const char *sql = write_each (&statement->writer, key, "$1 IS NOT NULL", " AND ");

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
  return lg_statement_write_repeat (judging->statement, judging->statement->plan->key, NULL,
                                    judging->writer->table->duplicates);
}

static const char *
write_key_unknown (const Judging *judging)
{
  return lg_write (judging->writer, "%s AND lg_is_stored IS NULL",
                   lg_statement_write_has_key (judging->statement));
}

static const char *
write_country (const Judging *judging)
{
  return lg_write (judging->writer, "%s IS NOT NULL AND (%s) IS NOT %s",
                   judging->statement->cells[judging->step->column],
                   lg_statement_write_available (judging->statement, judging->column),
                   judging->writer->syntax->truths[TRUE]);
}

static const char *
write_type (const Judging *judging)
{
  return judging->writer->problems[judging->step->column];
}

/* A cell with a type finding gets no other. */
static const char *
write_unless_mistyped (const Judging *judging, int column, const char *sql)
{
  const char *problem = column >= 0 ? judging->writer->problems[column] : NULL;

  return problem != NULL ? lg_write (judging->writer, "(%s) AND NOT %s", sql, problem) : sql;
}

static const char *
write_required (const Judging *judging)
{
  LgWriter *writer = judging->writer;
  const LgColumn *column = judging->column;
  const char *sql = lg_write (writer, "%s IS NULL", judging->value);

  if (column->generate != NULL || column->ordinal)
    return "1 = 0";
  if (column->zero_is_empty && column->type <= LG_TYPE_BOOLEAN)
    sql = lg_write (writer, "%s OR %s = %s", sql, judging->value,
                    lg_write_value (writer, column->type, lg_cell_from_string ("0")));
  return write_unless_mistyped (judging, judging->step->column, sql);
}

static const char *
write_lookup (const Judging *judging)
{
  LgWriter *writer = judging->writer;
  const LgLookup *lookup =
      lg_config_find_lookup (judging->statement->config, judging->column->lookup);
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  for (guint i = 0; i < lookup->values->len; i++)
    lg_add_sql (values, lg_write_literal (writer, judging->column->type, lookup->values->pdata[i]));
  if (values->len == 0)
    return lg_write (writer, "%s IS NOT NULL", judging->value);
  return lg_write (writer, "%s NOT IN (%s)", judging->value, lg_write_list (writer, values, ", "));
}

static const char *
write_not_empty (const Judging *judging)
{
  return lg_write (judging->writer, "%s <= %d",
                   judging->statement->emptiness[judging->step->column],
                   judging->step->rule->empty_mode);
}

static void
add_limit (const Judging *judging, const LgLimit *limit, char sign, GPtrArray *parts)
{
  LgWriter *writer = judging->writer;
  int other = lg_table_find_column (writer->table, limit->column);

  if (other >= 0 || limit->literal != NULL)
    lg_add_sql (parts,
                lg_write (writer, "%s %c%s %s", judging->value, sign, limit->inclusive ? "" : "=",
                          other >= 0
                              ? writer->values[other]
                              : lg_write_literal (writer, judging->column->type, limit->literal)));
}

static const char *
write_range (const Judging *judging)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  add_limit (judging, &judging->step->rule->min, '<', parts);
  add_limit (judging, &judging->step->rule->max, '>', parts);
  return lg_write_list (judging->writer, parts, " OR ");
}

static const char *
write_pattern (const Judging *judging)
{
  LgWriter *writer = judging->writer;
  const LgColumn *column = judging->column;
  const char *text = judging->statement->cells[judging->step->column];

  if (column->format != NULL || column->decimal_mark != 0
      || (column->type != LG_TYPE_TEXT && column->type != LG_TYPE_INTEGER
          && column->type != LG_TYPE_DATE))
    return lg_writer_give_up (writer, _ ("A pattern judges how a cell was written, which a typed "
                                         "column does not keep. Use a range or a row rule."));
  if (column->type != LG_TYPE_TEXT)
    text = lg_write_shown (writer, text);
  return write_unless_mistyped (
      judging, judging->step->column,
      lg_write (writer, "%s IS NOT NULL AND NOT (%s)", text,
                lg_write_match (writer, text, judging->step->rule->pattern)));
}

/* The query names every column, and does not run at all without one. */
static const char *
write_columns_exist (const Judging *judging)
{
  return "1 = 0";
}

static const char *
write_row (const Judging *judging)
{
  return write_unless_mistyped (judging, judging->step->column,
                                lg_write_row_rule (judging->writer, judging->step->rule));
}

static const char *
write_sql (const Judging *judging)
{
  LgStatement *statement = judging->statement;
  LgWriter *writer = judging->writer;
  const LgStep *step = judging->step;
  const char *sql = lg_write_translated (writer, step->rule->sql);

  if (writer->obstacle != NULL && statement->options->dialect == LG_DIALECT_SQLITE)
    {
      g_autoptr (GPtrArray) targets = g_ptr_array_new ();

      writer->obstacle = NULL;
      sql = lg_write_untranslated (writer, statement->config, step->rule->sql, targets);
      for (guint i = 0; i < targets->len && writer->obstacle == NULL; i++)
        lg_statement_add_target (statement, targets->pdata[i]);
    }
  for (guint i = 0; i < (step->column >= 0 ? 1 : step->columns->len); i++)
    sql = write_unless_mistyped (judging, (int) lg_columns_get (step->columns, i), sql);
  return sql;
}

static const char *(*const writers[LG_STEP_GUARD + 1]) (const Judging *) = {
  [LG_STEP_KEY_MISSING] = write_key_missing,
  [LG_STEP_KEY_DUPLICATE] = write_key_duplicate,
  [LG_STEP_KEY_UNKNOWN] = write_key_unknown,
  [LG_STEP_COUNTRY] = write_country,
  [LG_STEP_TYPE] = write_type,
  [LG_STEP_REQUIRED] = write_required,
  [LG_STEP_LOOKUP] = write_lookup,
  [LG_STEP_NOT_EMPTY] = write_not_empty,
  [LG_STEP_RANGE] = write_range,
  [LG_STEP_PATTERN] = write_pattern,
  [LG_STEP_COLUMNS_EXIST] = write_columns_exist,
  [LG_STEP_ROW] = write_row,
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
  return writers[step->kind] != NULL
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
      judging->column->type == LG_TYPE_INTEGER
          ? lg_write (writer, "%s >= 0", judging->value)
          : lg_write (writer, "NOT (%s)",
                      lg_write_like (writer, judging->value, LG_TEMPORARY_PREFIX "_%")));
}

/* SQL rules that have "stop", as conditions that none of them is violated. */
typedef struct
{
  GPtrArray *on_rows;
  GPtrArray *on_totals;
} Stops;

static void
judge_step (LgStatement *statement, const LgStep *step, Stops *stops)
{
  LgWriter *writer = &statement->writer;
  Judging judging = { statement, writer, step };
  gboolean may_be_stopped = step->kind == LG_STEP_SQL && stops->on_rows->len > 0;
  const char *sql;
  LgLine *line;

  if (step->column >= 0)
    {
      judging.column = lg_table_get_column (writer->table, step->column);
      judging.value = writer->values[step->column];
    }
  sql = write_unless_temporary (&judging, writers[step->kind](&judging));
  if (may_be_stopped)
    sql = lg_write (writer, "(%s) AND %s", sql, lg_write_list (writer, stops->on_rows, " AND "));
  line = lg_statement_flag (statement, step, sql);
  if (line != NULL && may_be_stopped)
    line->count = lg_write (writer, "CASE WHEN %s THEN %s END",
                            lg_write_list (writer, stops->on_totals, " AND "), line->name);
  if (line == NULL || step->kind != LG_STEP_SQL || !step->rule->stop)
    return;
  lg_statement_end_stage (statement, "judged", NULL);
  lg_add_sql (stops->on_rows,
              lg_write (writer, "(SELECT %s FROM %s) = 0", line->total, statement->last));
  lg_add_sql (stops->on_totals, lg_write (writer, "%s = 0", line->name));
}

static const char *
write_timestamps (LgWriter *writer, const LgCheck *check)
{
  const int columns[] = { lg_table_find_column (writer->table, check->created),
                          lg_table_find_column (writer->table, check->updated) };
  LgType type = lg_table_get_column (writer->table, columns[0])->type;
  const char *now = lg_write_literal (
      writer, type, lg_sql_clocks[type == LG_TYPE_DATE ? LG_CLOCK_TODAY : LG_CLOCK_NOW]);
  g_autoptr (GPtrArray) faults = g_ptr_array_new ();

  if (type != lg_table_get_column (writer->table, columns[1])->type)
    return lg_writer_give_up (writer, _ ("It orders a date with a date-time. Give both one type."));
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      const char *value = writer->values[columns[i]];

      lg_add_sql (faults, lg_write (writer, "(%s IS NULL AND NOT %s)", value,
                                    writer->problems[columns[i]]));
      lg_add_sql (faults, lg_write (writer, "%s > %s", value, now));
      if (type == LG_TYPE_DATETIME)
        lg_add_sql (faults, lg_write_template (writer, writer->syntax->has_fraction, value));
    }
  lg_add_sql (faults,
              lg_write (writer, "%s < %s", writer->values[columns[1]], writer->values[columns[0]]));
  return lg_write_list (writer, faults, " OR ");
}

static const char *
write_fresh (LgWriter *writer, const LgStep *step)
{
  if (step->check->time_zone != NULL && !g_str_equal (step->check->time_zone, "UTC"))
    return lg_writer_give_up (writer, _ ("It takes today’s date in a time zone other than UTC."));
  return lg_write (writer, "CASE WHEN %s = %s THEN 0 ELSE 1 END",
                   lg_write_template (writer, writer->syntax->date_of,
                                      lg_write (writer, "max(%s)", writer->values[step->column])),
                   lg_write_literal (writer, LG_TYPE_DATE, lg_sql_clocks[LG_CLOCK_TODAY]));
}

static void
judge_check (LgStatement *statement, const LgStep *step)
{
  LgWriter *writer = &statement->writer;
  const char *looks_back =
      _ ("It compares with the source’s last saved job, which only the project "
         "knows.");

  switch (step->check->kind)
    {
    case LG_CHECK_NOT_EMPTY:
      lg_statement_count (statement, step, "CASE WHEN count(lg_row) = 0 THEN 1 ELSE 0 END");
      break;
    case LG_CHECK_FRESH:
      lg_statement_count (statement, step, write_fresh (writer, step));
      break;
    case LG_CHECK_NO_DUPLICATES:
      lg_statement_flag (
          statement, step,
          lg_statement_write_repeat (statement, step->columns, NULL, LG_DUPLICATES_KEEP_FIRST));
      break;
    case LG_CHECK_TIMESTAMPS:
      lg_statement_flag (statement, step, write_timestamps (writer, step->check));
      break;
    default:
      lg_statement_skip (statement, step, looks_back);
      if (!step->info.built_in)
        lg_statement_omit (statement, step->info.code, looks_back);
    }
}

void
lg_statement_judge (LgStatement *statement)
{
  g_autoptr (GPtrArray) on_rows = g_ptr_array_new ();
  g_autoptr (GPtrArray) on_totals = g_ptr_array_new ();
  Stops stops = { on_rows, on_totals };

  for (guint i = 0; i < statement->plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (statement->plan, i);

      if (can_find_anything (statement, step) && lg_statement_runs (statement, step))
        judge_step (statement, step, &stops);
      else if (step->kind == LG_STEP_CHECK && statement->options->product != LG_PRODUCT_COUNTS
               && lg_statement_runs (statement, step))
        judge_check (statement, step);
    }
  lg_statement_end_stage (statement, "judged", NULL);
}
