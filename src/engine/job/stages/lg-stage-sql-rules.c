/* SQL rules: each selects the incoming rows that break it. */
#include "job/stages/lg-sql-tables-private.h"

#include <glib/gi18n-lib.h>

#include "job/state/lg-waiving-private.h"

#include "model/kinds/lg-value-rules.h"

#define MOST_GROUPS 1000

static guint
count_grouped (const LgStep *step)
{
  return lg_step_is_sql_rule (step) ? LG_SQL_RULE (step->rule)->group_by->len : 0;
}

static gboolean
applies_to (const LgLoad *load, const LgStep *step, guint32 index)
{
  const LgColumnIndex *countries = load->tallies[step->index].index;
  guint32 country = countries != NULL ? lg_column_index_get (countries, index) : LG_NO_ID;

  return lg_step_applies_in (step, country != LG_NO_ID ? lg_key_set_get (countries->values, country)
                                                       : LG_CELL_NULL);
}

typedef struct
{
  LgCellReader reader;
  LgLoad *load;
  const LgStep *step;
  GArray *selected; /* guint: the rule's column, its context, then its group_by */
  LgKeySet *groups;
  GArray *counts;
  GHashTable *unknown;   /* the rows in which it met a cell that is no number */
  LgExpression *formula; /* gives its result for one row; or NULL */
  const LgStep *doubt;   /* takes the rows for which the formula has none; or NULL */
} Query;

static void
record_no_number (LgLoad *load, guint32 index, const LgNumberReader *numbers)
{
  const LgStep *step = lg_load_get_step (load, LG_STEP_TYPE + (guint) numbers->field);

  if (!lg_sql_tables_add_bad_cell (load, index, (guint) numbers->field))
    return;
  lg_load_enforce (
      load, step,
      &(LgFinding){ .index = index, .value = numbers->text.text, .message = numbers->message });
}

static gboolean
read_cell (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value)
{
  Query *query = (Query *) reader;
  LgNumberReader numbers = lg_number_reader_new (reader->n_fields, arena);
  gboolean is_number = lg_number_reader_read (&numbers, cell, arena, value);

  if (numbers.field >= 0 && cell->row < query->load->pass.rows->len
      && applies_to (query->load, query->step, cell->row))
    {
      g_hash_table_add (query->unknown, GUINT_TO_POINTER (cell->row));
      record_no_number (query->load, cell->row, &numbers);
    }
  return is_number;
}

static const char *
work_out_formula (Query *query, guint32 index)
{
  sqlite3_stmt *statement = query->formula->statement;
  LgArena *arena = query->load->arena;
  const char *result = NULL;

  lg_exact_sql_bind_reader (statement, &query->reader);
  sqlite3_bind_int64 (statement, LG_FIELD_PARAMETER (0), index);
  if (sqlite3_step (statement) == SQLITE_ROW)
    result =
        lg_arena_string (arena, lg_exact_sql_get_result (&query->formula->exact, statement, arena));
  sqlite3_reset (statement);
  return result;
}

static void
record_row (Query *query, sqlite3_stmt *statement, guint32 index)
{
  LgLoad *load = query->load;
  const LgStep *step = query->step;
  LgCell *cells = lg_arena_array (load->arena, LgCell, query->selected->len);
  LgCell *context = cells + (step->column >= 0);
  LgCell *group = context + step->context->len;
  guint n_grouped = count_grouped (step);
  LgFinding finding = { .index = index };

  for (guint i = 0; i < query->selected->len; i++)
    {
      LgType type = load->binding.spellings[lg_columns_get (query->selected, i)].type;

      cells[i] = lg_sql_get_value (statement, (int) i + 1, type, load->arena);
      if (cells[i].text != NULL)
        cells[i] = lg_value_display (type, cells[i]);
    }
  finding.value = step->column >= 0 ? lg_arena_string (load->arena, cells[0]) : NULL;
  if (n_grouped > 0 && !lg_cover_holds (lg_load_find_cover (load, step, &finding)))
    {
      char *packed = lg_arena_alloc (load->arena, lg_row_measure (group, n_grouped));
      LgCell values = { packed, (guint32) lg_row_pack (group, n_grouped, packed), 0 };
      guint32 id = lg_key_set_add (query->groups, values);

      g_array_set_size (query->counts, lg_key_set_get_size (query->groups));
      g_array_index (query->counts, guint32, id)++;
    }
  if (query->formula != NULL)
    {
      const char *result = work_out_formula (query, index);

      if (result == NULL && query->doubt != NULL)
        {
          lg_load_record (load, query->doubt, &finding);
          return;
        }
      if (result != NULL && step->rule->message == NULL)
        finding.message = lg_formula_rule_explain (step->rule, finding.value, result, load->arena);
    }
  finding.context = lg_load_format_context (load, step, context, load->scratch, load->arena);
  lg_load_enforce (load, step, &finding);
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer counts)
{
  guint32 first = g_array_index ((GArray *) counts, guint32, *(const guint32 *) a);
  guint32 second = g_array_index ((GArray *) counts, guint32, *(const guint32 *) b);

  return (first < second) - (first > second);
}

static void
report_groups (const Query *query)
{
  const GPtrArray *group_by = LG_SQL_RULE (query->step->rule)->group_by;
  LgRuleResult *result = query->load->tallies[query->step->index].result;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new (LgCell, group_by->len + 1);
  g_autofree const char **values = g_new0 (const char *, group_by->len + 1);

  for (guint i = 0; i < group_by->len; i++)
    values[i] = group_by->pdata[i];
  if (result->group_by == NULL && group_by->len > 0)
    result->group_by = g_strdupv ((GStrv) values);
  for (guint32 id = 0; id < query->counts->len; id++)
    g_array_append_val (order, id);
  g_array_sort_with_data (order, compare_groups, query->counts);
  for (guint place = 0; place < MIN (order->len, MOST_GROUPS); place++)
    {
      guint32 id = g_array_index (order, guint32, place);
      LgCell packed = lg_key_set_get (query->groups, id);

      lg_row_unpack (packed.text, packed.text + packed.len, cells, group_by->len);
      for (guint i = 0; i < group_by->len; i++)
        values[i] = cells[i].text != NULL ? cells[i].text : "";
      lg_rule_result_add_group (result, values, g_array_index (query->counts, guint32, id));
    }
}

static void
choose_selected (Query *query)
{
  const LgStep *step = query->step;

  if (step->column >= 0)
    g_array_append_val (query->selected, step->column);
  g_array_append_vals (query->selected, step->context->data, step->context->len);
  for (guint i = 0; i < count_grouped (step); i++)
    g_array_append_vals (query->selected,
                         &(int){ lg_table_find_column (
                             query->load->table, LG_SQL_RULE (step->rule)->group_by->pdata[i]) },
                         1);
}

static GString *
append_table (GString *sql, const LgLoad *load, const char *prefix)
{
  g_autofree char *name = g_strconcat (prefix, load->table->name, NULL);

  lg_sql_append_name (g_string_append (sql, "temp."), name);
  return sql;
}

static void
append_from (GString *sql, const LgLoad *load, const char *prefix)
{
  append_table (g_string_append (sql, " FROM "), load, prefix);
  g_string_append (sql, " AS ");
  lg_sql_append_name (sql, load->table->name);
}

static LgExpression *
prepare (const LgLoad *load, const char *prefix, const char *before, const char *sql,
         const char *after, gboolean is_condition, GError **error)
{
  g_autofree LgSqlField *fields = lg_sql_fields_new (load->table, FALSE);
  g_autoptr (GString) number = g_string_new (NULL);
  g_autoptr (GString) table = append_table (g_string_new (NULL), load, prefix);

  lg_sql_append_name (number, load->table->name);
  g_string_append (number, ".lg_index");

  LgSqlRow row = { { load->table->name },
                   fields,
                   load->n_columns,
                   number->str,
                   .has_affinity = TRUE,
                   .is_condition = is_condition,
                   .table = table->str,
                   .runs_for_each = !is_condition,
                   .n_rows = MAX (load->pass.rows->len, load->changes->changes->len) };
  return lg_expression_new (load->job, &row, before, sql, after, error);
}

/* With @takes_unknown, it also selects rows that have a value, but of which the clause is null. */
static LgExpression *
prepare_selection (const LgLoad *load, const LgStep *step, const char *prefix,
                   const GArray *selected, gboolean takes_unknown, GError **error)
{
  g_autoptr (GString) sql = g_string_new ("SELECT lg_index");
  g_autofree char *clause = step->rule->kind->dup_clause (step->rule, load->table);

  if (selected != NULL)
    lg_sql_append_columns (sql, load, selected, ", ");
  append_from (sql, load, prefix);

  /* Outside CASE, SQLite chooses the order of the parts of AND, so that one could not keep what is
   * no number from the next. */
  g_string_append (sql, " WHERE CASE WHEN ");
  if (takes_unknown)
    {
      lg_sql_append_name (sql, step->rule->column);
      g_string_append (sql, " IS NULL THEN NULL WHEN NOT ");
    }
  return prepare (load, prefix, sql->str, clause,
                  takes_unknown ? " THEN NULL ELSE 1 END ORDER BY lg_index"
                                : " THEN 1 END ORDER BY lg_index",
                  TRUE, error);
}

LgExpression *
lg_sql_rule_prepare (const LgLoad *load, const LgStep *step, const char *prefix,
                     const GArray *selected, GError **error)
{
  return prepare_selection (load, step, prefix, selected, FALSE, error);
}

const LgStep *
lg_sql_rule_find_doubt (const LgLoad *load, const LgStep *step)
{
  const LgStep *next = step->index + 1 < load->plan->steps->len
                           ? lg_load_get_running_step (load, step->index + 1, LG_STEP_CONSTRAINT)
                           : NULL;

  return next != NULL && next->doubted == step->rule ? next : NULL;
}

static LgExpression *
prepare_formula (const LgLoad *load, const LgStep *step, GError **error)
{
  g_autoptr (GString) after = g_string_new (NULL);

  append_from (after, load, LG_INCOMING);
  g_string_append_printf (after, " WHERE lg_index = ?%d", LG_FIELD_PARAMETER (0));
  return prepare (load, LG_INCOMING, "SELECT ", lg_rule_get_sql (step->rule), after->str, FALSE,
                  error);
}

/* An error in the rule's SQL is the rule's result, not the job's error. */
static void
run_rule (LgLoad *load, const LgStep *step)
{
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (LgKeySet) groups = lg_key_set_new (0);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GHashTable) unknown = g_hash_table_new (NULL, NULL);
  Query query = { { read_cell, load->n_columns }, load, step, selected, groups, counts, unknown };
  g_autoptr (LgExpression) expression = NULL;
  g_autoptr (LgExpression) formula = NULL;
  sqlite3_stmt *statement = NULL;
  int outcome = SQLITE_DONE;

  choose_selected (&query);
  query.doubt = lg_sql_rule_find_doubt (load, step);
  if (step->rule->kind == &lg_formula_rule)
    query.formula = formula = prepare_formula (load, step, &failure);
  if (failure == NULL
      && (expression =
              prepare_selection (load, step, LG_INCOMING, selected, query.doubt != NULL, &failure))
             != NULL)
    lg_exact_sql_bind_reader (statement = expression->statement, &query.reader);
  while (statement != NULL && (outcome = sqlite3_step (statement)) == SQLITE_ROW)
    {
      gint64 index = sqlite3_column_int64 (statement, 0);

      if (index >= 0 && index < load->pass.rows->len
          && !g_hash_table_contains (unknown, GUINT_TO_POINTER (index))
          && !lg_sql_rule_rests_on_bad_cell (load, step, (guint32) index)
          && applies_to (load, step, (guint32) index))
        record_row (&query, statement, (guint32) index);
    }
  if (outcome != SQLITE_DONE)
    lg_sql_fail (load->job->project, &failure);
  if (statement != NULL)
    load->job->effort.n_sql_steps +=
        (guint) sqlite3_stmt_status (statement, SQLITE_STMTSTATUS_VM_STEP, FALSE);
  if (failure != NULL)
    lg_load_fail_step (load, step, failure->message);
  if (lg_step_is_sql_rule (step))
    report_groups (&query);
}

static void
run_rules (LgLoad *load, gboolean *stopped)
{
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_SQL);

      if (step != NULL && *stopped && lg_step_is_sql_rule (step))
        lg_load_skip_step (load, step, _ ("An earlier SQL rule stopped the job."));
      else if (step != NULL)
        {
          lg_job_report (load->job, load, LG_STAGE_RULES, -1);
          run_rule (load, step);
          *stopped |= lg_rule_stops (step->rule) && load->tallies[i].result->count > 0;
        }
    }
}

gboolean
lg_sql_rules_run (LgJob *job, GError **error)
{
  gboolean stopped = FALSE;

  if (!lg_sql_tables_lay_over_stored (job, error))
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    run_rules (lg_job_get_load (job, i), &stopped);
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error)
         && lg_sql_tables_lift (job, error);
}
