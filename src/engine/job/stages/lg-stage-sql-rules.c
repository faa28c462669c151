/* SQL rules. The incoming rows go to a temporary table, but only if some rule will look at them. */
#include "job/lg-worker-private.h"

#include <glib/gi18n-lib.h>

#define MOST_GROUPS 1000

static const LgStep *
get_running_rule (const LgLoad *load, guint index)
{
  const LgStep *step = lg_load_get_step (load, index);

  return step->kind == LG_STEP_SQL && load->tallies[index].runs ? step : NULL;
}

/* Returns: whether an enabled SQL rule of the job reads @load's table by its name, or, with a
 * @column, that column of it. */
static gboolean
is_mentioned (const LgLoad *load, const char *column)
{
  for (guint l = 0; l < load->job->n_extracts; l++)
    {
      const LgLoad *other = lg_job_get_load (load->job, l);

      for (guint i = 0; i < other->table->rules->len; i++)
        {
          const LgRule *rule = other->table->rules->pdata[i];

          if (rule->kind == LG_RULE_SQL
              && (rule->enabled || g_strcmp0 (rule->code, load->job->request->only_code) == 0)
              && lg_sql_mentions (rule->sql, load->table->name)
              && (column == NULL || strchr (rule->sql, '*') != NULL
                  || lg_sql_mentions (rule->sql, column)))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_needed (const LgLoad *load, guint column)
{
  const char *name = lg_load_get_column_name (load, column);

  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = get_running_rule (load, i);

      if (step != NULL
          && (lg_columns_contain (step->columns, column)
              || lg_columns_contain (step->context, column)
              || g_ptr_array_find_with_equal_func (step->rule->group_by, name, g_str_equal, NULL)))
        return TRUE;
    }
  return is_mentioned (load, name)
         || (lg_columns_contain (load->plan->key, column) && is_mentioned (load, NULL));
}

static void
append_column_definitions (GString *sql, const LgLoad *load)
{
  for (guint i = 0; i < load->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (load->table, i);

      g_string_append (sql, i > 0 ? ", " : "");
      lg_sql_append_name (sql, column->name);
      g_string_append_printf (sql, " %s", lg_sql_get_column_type (column->type));
    }
}

static void
append_columns (GString *sql, const LgLoad *load, const GArray *columns, const char *first)
{
  for (guint i = 0; i < columns->len; i++)
    {
      g_string_append (sql, i > 0 ? ", " : first);
      lg_sql_append_name (sql, lg_load_get_column_name (load, lg_columns_get (columns, i)));
    }
}

gboolean
lg_sql_rules_prepare (LgLoad *load, GError **error)
{
  LgProject *project = load->job->project;
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) insert = g_string_new ("(lg_index");
  gboolean is_read = !load->job->validating && is_mentioned (load, NULL);

  for (guint i = 0; i < load->plan->steps->len; i++)
    if (get_running_rule (load, i) != NULL)
      {
        is_read = TRUE;
        if (get_running_rule (load, i)->limits->len > 0)
          load->tallies[i].index = lg_load_ensure_index (
              load, lg_load_get_step (load, LG_STEP_TYPE + load->plan->country)->columns);
      }
  if (!is_read || lg_strategy_lists_keys (load->job->result->strategy))
    return TRUE;

  g_array_set_size (load->sql_columns, 0);
  for (guint i = 0; i < load->n_columns; i++)
    if (is_needed (load, i))
      g_array_append_val (load->sql_columns, i);
  append_column_definitions (definitions, load);
  append_columns (insert, load, load->sql_columns, ", ");
  g_string_append (insert, ") VALUES (?");
  for (guint i = 0; i < load->sql_columns->len; i++)
    g_string_append (insert, ", ?");
  load->bad_cells = lg_key_set_new (0);
  if (!lg_sql_run (project, error, "DROP TABLE IF EXISTS temp.\"lg_incoming_%w\"",
                   load->table->name)
      || !lg_sql_run (project, error,
                      "CREATE TEMP TABLE \"lg_incoming_%w\" (lg_index INTEGER PRIMARY KEY, %s)",
                      load->table->name, definitions->str))
    return FALSE;
  load->sql_insert = lg_sql_prepare (project, error, "INSERT INTO temp.\"lg_incoming_%w\" %s)",
                                     load->table->name, insert->str);
  return load->sql_insert != NULL;
}

static LgCell
name_cell (const LgRemoval *cell)
{
  return (LgCell){ (const char *) cell, sizeof *cell, 0 };
}

gboolean
lg_sql_rules_see (LgWorker *worker, GError **error)
{
  LgLoad *load = worker->load;
  g_autoptr (GMutexLocker) locker = NULL;

  if (load->sql_insert == NULL)
    return TRUE;
  locker = g_mutex_locker_new (&load->job->project_lock);
  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      guint32 index = worker->batch->first_index + row;

      if (worker->flags[row] & LG_ROW_BROKEN)
        continue;
      sqlite3_bind_int64 (load->sql_insert, 1, index);
      for (guint i = 0; i < load->sql_columns->len; i++)
        {
          guint column = lg_columns_get (load->sql_columns, i);

          lg_sql_bind_value (load->sql_insert, (int) i + 2, load->spellings[column].type,
                             worker->incoming[column][row]);
          if (lg_values_has_problem (&worker->rows, (int) column, row))
            lg_key_set_add (load->bad_cells, name_cell (&(LgRemoval){ index, column }));
        }
      if (sqlite3_step (load->sql_insert) != SQLITE_DONE)
        return lg_sql_fail (load->job->project, error);
      sqlite3_reset (load->sql_insert);
    }
  return TRUE;
}

static void
is_accepted_function (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  sqlite3_result_int (context, lg_load_is_accepted (sqlite3_user_data (context),
                                                    (guint32) sqlite3_value_int64 (arguments[0])));
}

/* A temporary table of the same name hides the stored one from the rules. */
static gboolean
lay_over_stored (LgLoad *load, GError **error)
{
  LgProject *project = load->job->project;
  const char *name = load->table->name;
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) columns = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  gboolean done;

  append_column_definitions (definitions, load);
  append_columns (columns, load, load->sql_columns, "");
  append_columns (key, load, load->plan->key, "");
  if (columns->len == 0)
    lg_sql_append_name (columns, lg_load_get_column_name (load, 0));
  sqlite3_create_function (lg_project_get_db (project), "lg_is_accepted", 1, SQLITE_UTF8, load,
                           is_accepted_function, NULL, NULL);
  done = lg_sql_run (project, error, "CREATE TEMP TABLE \"%w\" (%s)", name, definitions->str)
         && lg_sql_run (project, error,
                        "INSERT INTO temp.\"%w\" (%s) SELECT %s FROM temp.\"lg_incoming_%w\" "
                        "WHERE lg_is_accepted (lg_index)",
                        name, columns->str, columns->str, name)
         && (load->n_stored == 0 || !load->has_keys
             || lg_sql_run (project, error,
                            "INSERT INTO temp.\"%w\" (%s) SELECT %s FROM main.\"%w\" "
                            "WHERE ((%s) IN (SELECT %s FROM temp.\"%w\")) IS NOT TRUE",
                            name, columns->str, columns->str, name, key->str, key->str, name))
         && (key->len == 0
             || lg_sql_run (project, error, "CREATE INDEX temp.\"lg_key_%w\" ON \"%w\" (%s)", name,
                            name, key->str));
  sqlite3_create_function (lg_project_get_db (project), "lg_is_accepted", 1, SQLITE_UTF8, NULL,
                           NULL, NULL, NULL);
  return done;
}

/* Conditions on a cell with a type finding are unknown, though SQL sees it as null. */
static gboolean
rests_on_bad_cell (const LgLoad *load, const LgStep *step, guint32 index)
{
  for (guint i = 0; i < (step->column >= 0 ? 1 : step->columns->len); i++)
    if (lg_key_set_find (load->bad_cells,
                         name_cell (&(LgRemoval){ index, lg_columns_get (step->columns, i) }))
        != LG_NO_ID)
      return TRUE;
  return FALSE;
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
  LgLoad *load;
  const LgStep *step;
  GArray *selected; /* guint: the rule's column, its context, then its group_by */
  LgKeySet *groups;
  GArray *counts;
} Query;

static void
record_row (Query *query, sqlite3_stmt *statement, guint32 index)
{
  LgLoad *load = query->load;
  const LgStep *step = query->step;
  LgCell *cells = lg_arena_array (load->arena, LgCell, query->selected->len);
  LgCell *context = cells + (step->column >= 0);
  LgCell *group = context + step->context->len;
  guint n_grouped = step->rule->group_by->len;
  LgFinding finding = { .index = index };

  for (guint i = 0; i < query->selected->len; i++)
    {
      LgType type = load->spellings[lg_columns_get (query->selected, i)].type;

      cells[i] = lg_sql_get_value (statement, (int) i + 1, type, load->arena);
      if (cells[i].text != NULL)
        cells[i] = lg_value_display (type, cells[i]);
    }
  if (n_grouped > 0)
    {
      char *packed = lg_arena_alloc (load->arena, lg_row_measure (group, n_grouped));
      LgCell values = { packed, (guint32) lg_row_pack (group, n_grouped, packed), 0 };
      guint32 id = lg_key_set_add (query->groups, values);

      g_array_set_size (query->counts, lg_key_set_get_size (query->groups));
      g_array_index (query->counts, guint32, id)++;
    }
  finding.value = step->column >= 0 ? lg_arena_string (load->arena, cells[0]) : NULL;
  finding.context = lg_load_format_context (load, step, context, load->scratch, load->arena);
  lg_load_record (load, step, &finding);
  lg_load_apply_impact (load, step, index);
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
  const GPtrArray *group_by = query->step->rule->group_by;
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

sqlite3_stmt *
lg_job_prepare_sql (LgJob *job, GString *sql, GError **error)
{
  static const char *const clocks[] = { "${Now.DateUtc}", "${Yesterday.DateUtc}",
                                        "${Now.TimeUtc}" };
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    {
      LgType type = strstr (clocks[i], "Date") != NULL ? LG_TYPE_DATE : LG_TYPE_DATETIME;
      LgCell value;

      if (!lg_literal_resolve (clocks[i], type, job->now, arena, &value, error))
        return NULL;
      g_string_replace (sql, clocks[i], lg_arena_string (arena, value), 0);
    }
  return lg_sql_prepare_query (job->project, sql->str, TRUE, error);
}

static sqlite3_stmt *
prepare_query (Query *query, GError **error)
{
  const LgLoad *load = query->load;
  const LgStep *step = query->step;
  g_autoptr (GString) sql = g_string_new ("SELECT lg_index");
  g_autofree char *incoming = g_strconcat ("lg_incoming_", load->table->name, NULL);

  if (step->column >= 0)
    g_array_append_val (query->selected, step->column);
  g_array_append_vals (query->selected, step->context->data, step->context->len);
  for (guint i = 0; i < step->rule->group_by->len; i++)
    g_array_append_vals (
        query->selected,
        &(int){ lg_table_find_column (load->table, step->rule->group_by->pdata[i]) }, 1);
  append_columns (sql, load, query->selected, ", ");
  g_string_append (sql, " FROM temp.");
  lg_sql_append_name (sql, incoming);
  g_string_append (sql, " AS ");
  lg_sql_append_name (sql, load->table->name);
  g_string_append_printf (sql, " WHERE (%s\n) ORDER BY lg_index", step->rule->sql);
  return lg_job_prepare_sql (load->job, sql, error);
}

/* An error in the rule's SQL is the rule's result, not the job's error. */
static void
run_rule (LgLoad *load, const LgStep *step)
{
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (LgKeySet) groups = lg_key_set_new (0);
  g_autoptr (GError) failure = NULL;
  Query query = { load, step, selected, groups, counts };
  g_autoptr (sqlite3_stmt) statement = prepare_query (&query, &failure);
  int outcome = SQLITE_DONE;

  while (statement != NULL && (outcome = sqlite3_step (statement)) == SQLITE_ROW)
    {
      gint64 index = sqlite3_column_int64 (statement, 0);

      if (index >= 0 && index < load->rows->len && !rests_on_bad_cell (load, step, (guint32) index)
          && applies_to (load, step, (guint32) index))
        record_row (&query, statement, (guint32) index);
    }
  if (outcome != SQLITE_DONE)
    lg_sql_fail (load->job->project, &failure);
  if (failure != NULL)
    lg_load_fail_step (load, step, failure->message);
  report_groups (&query);
}

static void
run_rules (LgLoad *load, gboolean *stopped)
{
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = get_running_rule (load, i);

      if (step != NULL && *stopped)
        lg_load_skip_step (load, step, _ ("An earlier SQL rule stopped the job."));
      else if (step != NULL)
        {
          lg_job_report (load->job, load, LG_STAGE_RULES, -1);
          run_rule (load, step);
          *stopped = step->rule->stop && load->tallies[i].result->count > 0;
        }
    }
}

static gboolean
needs_overlay (const LgLoad *load)
{
  return load->sql_insert != NULL && !load->job->validating && is_mentioned (load, NULL);
}

gboolean
lg_sql_rules_run (LgJob *job, GError **error)
{
  gboolean stopped = FALSE;

  for (guint i = 0; i < job->n_extracts; i++)
    if (needs_overlay (lg_job_get_load (job, i))
        && !lay_over_stored (lg_job_get_load (job, i), error))
      return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    run_rules (lg_job_get_load (job, i), &stopped);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      if (needs_overlay (load)
          && !lg_sql_run (job->project, error, "DROP TABLE temp.\"%w\"", load->table->name))
        return FALSE;
    }
  return TRUE;
}
