/* An ordinary job is first run on the queries without their rows. That maps fields to columns and
 * judges the headers; the compiled SQL then supplies the counts. */
#include "exchange/sql/lg-in-database.h"

#include <glib/gi18n-lib.h>

#include "exchange/sql/lg-statement-private.h"
#include "exchange/sql/lg-subquery-private.h"
#include "job/lg-job.h"
#include "model/fixes/lg-fix.h"
#include "model/lg-model-private.h"
#include "read/database/lg-database.h"
#include "store/lg-stored-rows.h"
#include "value/lg-row.h"
#include "value/types/lg-figures.h"

#define N_EXAMPLES 10

/* Of a line of the verdict, and of a failing row. */
enum
{
  CODE,
  COUNT,
  THRESHOLD,
  STATUS,
  ROW = 1,
  FIRST_CELL
};

typedef struct
{
  const LgConfig *config;
  const LgSource *source;
  const LgTable *table;
  const LgPlan *plan;
  LgOrigin origin;
  gint64 now;
  LgDatabase *database;
  LgResult *result;
  LgTableResult *judged;
  LgArena *arena;
  const char *project;       /* or NULL */
  gboolean could_be_stopped; /* by a guard that did not run */
} Check;

static gboolean
check_input (const LgConfig *config, const LgInput *input, GError **error)
{
  const LgConnection *connection = lg_config_find_connection (config, input->connection);

  /* One without an address is refused by the job, with the way to bind it. */
  if (connection == NULL
      || (connection->address != NULL && !lg_connection_is_postgres (connection)))
    return lg_job_refuse (error,
                          _ ("The input for “%s” is not a query on PostgreSQL, so only "
                             "Loadgate itself can check it."),
                          input->table);
  if (lg_table_has_enabled_fixes (lg_config_find_table (config, input->table)))
    return lg_job_refuse (error,
                          _ ("The table “%s” has fixes, which only Loadgate itself can make. "
                             "Switch them off, or check it here."),
                          input->table);
  if (input->transforms->len > 0 || input->accept->len > 0 || input->custom_key->name != NULL
      || input->custom_references->len > 0 || input->download)
    return lg_job_refuse (error,
                          _ ("The input for “%s” has transforms, acceptance tests, custom keys or "
                             "downloads, which only Loadgate itself can apply. Move them into the "
                             "query, or check it here."),
                          input->table);
  return TRUE;
}

static gboolean
check_request (const LgRequest *request, const LgConfig *config, GError **error)
{
  const LgSource *source = lg_config_find_source (config, request->source);
  LgStrategy strategy;

  if (source == NULL)
    return lg_job_refuse (error, _ ("There is no source “%s”."), request->source);
  strategy = request->strategy != LG_STRATEGY_DEFAULT ? request->strategy : source->strategy;
  if (!lg_policies[strategy].adds_rows)
    return lg_job_refuse (
        error, _ ("The strategy %s needs the stored rows, which the server does not have."),
        lg_strategies[strategy].name);
  for (guint i = 0; i < source->inputs->len; i++)
    if (!check_input (config, source->inputs->pdata[i], error))
      return FALSE;
  return TRUE;
}

static LgResult *
judge_headers (const LgRequest *original, const LgConfig *config, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (LgRequest) request = lg_request_copy (original);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (LgJob) job = NULL;
  LgSource *source;

  g_clear_pointer (&request->project, g_free);
  g_clear_pointer (&request->config, lg_config_unref);
  request->config = lg_config_copy (config);
  source = lg_config_find_source (request->config, request->source);
  source->incremental = FALSE;
  source->delta = TRUE;
  source->strategy = request->strategy = LG_STRATEGY_MERGE;
  for (guint i = 0; i < source->inputs->len; i++)
    {
      LgInput *input = source->inputs->pdata[i];
      const char *subquery = lg_write_subquery (input->query, arena);

      g_free (input->query);
      input->query = g_strconcat ("SELECT * FROM ", subquery, " AS lg_s LIMIT 0", NULL);
      g_ptr_array_set_size (lg_config_find_table (request->config, input->table)->checks, 0);
    }
  job = lg_job_run (request, cancellable, error);
  return job != NULL ? lg_result_ref (lg_job_get_result (job)) : NULL;
}

static const LgStep *
find_step (const Check *check, const char *code)
{
  for (guint i = 0; i < check->plan->steps->len; i++)
    if (g_str_equal (lg_plan_get_step (check->plan, i)->info.code, code))
      return lg_plan_get_step (check->plan, i);
  return NULL;
}

/* Takes over the compiled query's entries, but for those that the first job has decided. */
static void
adopt_rules (Check *check, const LgCompiled *compiled)
{
  const GPtrArray *rules = ((LgTableResult *) compiled->result->tables->pdata[0])->rules;

  for (guint i = 0; i < rules->len; i++)
    {
      LgRuleResult *rule = rules->pdata[i];
      const LgStep *step = find_step (check, rule->code);
      LgRuleResult *own = lg_table_result_find_rule (check->judged, rule->code), swapped;

      if (step->kind == LG_STEP_COLUMNS_EXIST || step->kind == LG_STEP_GUARD)
        continue;
      if (own == NULL)
        own = lg_table_result_add_rule (check->judged, rule->code);
      swapped = *own;
      *own = *rule;
      *rule = swapped;
      if (step->check != NULL && step->check->kind == &lg_not_empty_check && own->reason == NULL
          && lg_source_is_delta (check->source))
        {
          own->status = LG_RULE_NOT_RUN;
          own->reason = g_strdup (_ ("The source brings only changes."));
        }
    }

  /* The project may well have history. That the server cannot see it must not be said quietly. */
  for (guint i = 0; i < check->judged->rules->len; i++)
    ((LgRuleResult *) check->judged->rules->pdata[i])->lacks_history = FALSE;
  for (guint i = 0; i < compiled->omissions->len; i++)
    {
      const LgOmission *omission = compiled->omissions->pdata[i];
      const LgRuleResult *rule = lg_table_result_find_rule (check->judged, omission->code);

      if (rule == NULL || rule->status != LG_RULE_NOT_RUN)
        g_ptr_array_add (check->judged->notes,
                         g_strconcat (omission->code, ": ", omission->reason, NULL));
    }
}

static gint64
read_number (LgCell cell, gint64 if_null)
{
  gint64 number;

  return cell.text != NULL && lg_number_to_int64 (cell, &number) ? number : if_null;
}

static void
take_count (Check *check, LgRuleResult *rule, const LgCell *cells)
{
  LgResult *result = check->result;
  LgStatus status = lg_choice_find (lg_statuses, lg_arena_string (check->arena, cells[STATUS]));
  g_autofree char *count = NULL;

  rule->count = read_number (cells[COUNT], 0);
  rule->threshold = read_number (cells[THRESHOLD], -1);
  rule->status = rule->count > 0 ? LG_RULE_VIOLATED : LG_RULE_PASSED;
  rule->failed_job = status == LG_STATUS_FAILED;
  if (cells[COUNT].text == NULL)
    {
      rule->status = LG_RULE_NOT_RUN;
      rule->reason = g_strdup (_ ("An earlier SQL rule stopped the job."));
    }
  count = lg_count_format_fixed (rule->count);
  if (rule->failed_job && result->reason == NULL)
    result->reason = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "“%s” has %s finding in “%s”, which stops the job.",
                     "“%s” has %s findings in “%s”, which stops the job.", rule->count),
        rule->name, count, check->table->name);
  result->status = MAX (result->status, status);
}

static gboolean
take_line (const LgCell *cells, gpointer data, GError **error)
{
  Check *check = data;
  const char *code = lg_arena_string (check->arena, cells[CODE]);
  LgRuleResult *rule = lg_table_result_find_rule (check->judged, code);
  LgRowCounts *rows = &check->judged->rows;
  const LgStep *step = find_step (check, code);

  if (g_str_equal (code, "rows:read"))
    rows->read = read_number (cells[COUNT], 0);
  else if (g_str_equal (code, "rows:rejected"))
    rows->rejected = read_number (cells[COUNT], 0);
  else if (g_str_equal (code, "rows:accepted"))
    rows->unmatched = rows->accepted = read_number (cells[COUNT], 0);
  else if ((step->kind < LG_N_FIXED_STEPS || step->kind == LG_STEP_TYPE)
           && read_number (cells[COUNT], 0) == 0)
    g_ptr_array_remove (check->judged->rules, rule);
  else if (rule->status != LG_RULE_NOT_RUN && step->kind != LG_STEP_COLUMNS_EXIST)
    take_count (check, rule, cells);
  return TRUE;
}

static const char *
format_key (const Check *check, const LgCell *values)
{
  const GArray *key = check->plan->key;
  LgCell *parts = lg_arena_array (check->arena, LgCell, key->len + 1);
  g_autoptr (GString) json = g_string_new (NULL);

  for (guint i = 0; i < key->len; i++)
    if ((parts[i] = lg_text_trim (values[lg_columns_get (key, i)])).len == 0)
      return NULL;
  lg_key_append_json (json, parts, key->len);
  return key->len > 0 ? lg_arena_copy (check->arena, json->str, json->len).text : NULL;
}

static gboolean
take_example (const LgCell *cells, gpointer data, GError **error)
{
  Check *check = data;
  const LgStep *step = find_step (check, lg_arena_string (check->arena, cells[CODE]));
  gint64 row = read_number (cells[ROW], 1);
  LgCell value = step->column >= 0 ? cells[FIRST_CELL + step->column] : LG_CELL_NULL;
  LgFinding finding = {
    .table = check->table->name,
    .rule = step->info.code,
    .impact = step->info.impact,
    .row = (guint32) MIN (row, LG_NO_ROW),
    .key = format_key (check, cells + FIRST_CELL),
    .column = step->column >= 0 ? lg_table_get_column (check->table, step->column)->name : NULL,
    .value = lg_arena_string (check->arena, value),
    .message = step->message != NULL
                   ? lg_catalogue_fill (step->message, value, check->arena)
                   : lg_arena_printf (check->arena,
                                      step->kind < LG_N_FIXED_STEPS ? "%s." : _ ("Expected: %s."),
                                      step->info.name),
    .tag = step->rule != NULL ? step->rule->tag : NULL,
  };

  finding.index = finding.row - 1;
  lg_finding_list_append (check->judged->findings, &finding);
  return TRUE;
}

/* The server's own message would be about SQL that the user has not seen. */
static gboolean
blame_field (Check *check, GError **error)
{
  g_auto (LgWriter) writer = { 0 };

  lg_writer_init (&writer, lg_syntax_get (LG_DIALECT_POSTGRES), check->table, 0);
  for (guint i = 0; i < check->plan->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (check->table, i);
      const char *field = check->origin.columns[i];
      g_autoptr (GError) failure = NULL;

      if (field == NULL || column->type == LG_TYPE_TEXT)
        continue;
      g_strfreev (lg_database_describe (
          check->database,
          lg_write (&writer, "SELECT %s FROM %s AS lg_s",
                    lg_write_typed (&writer, column, lg_write_name (&writer, field)),
                    check->origin.from),
          &failure));
      if (g_error_matches (failure, LG_DATABASE_ERROR, LG_DATABASE_ERROR_QUERY))
        return !lg_job_refuse (
            error,
            _ ("The field “%s” is not of the type %s on the server. Cast it in the "
               "query, or let Loadgate itself read it."),
            field, lg_type_get_name (column->type));
    }
  return FALSE;
}

static gboolean
run_product (Check *check, LgProduct product, LgRowFunc take, GError **error)
{
  LgCompileOptions options = { LG_DIALECT_POSTGRES, product, .max_rows = N_EXAMPLES,
                               .now = check->now };
  g_autoptr (LgCompiled) compiled =
      lg_compile_from (check->config, check->table, &options, &check->origin, error);
  g_autoptr (GError) failure = NULL;

  if (compiled == NULL)
    return FALSE;
  if (product == LG_PRODUCT_VERDICT)
    adopt_rules (check, compiled);
  if (lg_database_query (check->database, &(LgQuery){ compiled->sql }, take, check, &failure))
    return TRUE;
  if (!g_error_matches (failure, LG_DATABASE_ERROR, LG_DATABASE_ERROR_QUERY)
      || !blame_field (check, error))
    g_propagate_prefixed_error (error, g_steal_pointer (&failure),
                                _ ("Checking “%s” on the server: "), check->table->name);
  return FALSE;
}

/* The headers' findings are sealed, so they start a new list. */
static gboolean
fetch_examples (Check *check, GError **error)
{
  g_autoptr (LgFindingList) earlier = g_steal_pointer (&check->judged->findings);
  gboolean has_any = FALSE;

  check->judged->findings = lg_finding_list_new ();
  for (guint32 i = 0; i < lg_finding_list_get_size (earlier); i++)
    {
      LgFinding finding;

      lg_finding_list_get (earlier, i, &finding);
      lg_finding_list_append (check->judged->findings, &finding);
    }
  for (guint i = 0; i < check->judged->rules->len; i++)
    {
      const LgRuleResult *rule = check->judged->rules->pdata[i];

      has_any |= rule->count > 0 && !g_str_has_prefix (rule->code, "structure:");
    }
  return (!has_any || run_product (check, LG_PRODUCT_ROWS, take_example, error))
         && lg_finding_list_seal (check->judged->findings, error);
}

static gboolean
set_origin (Check *check, const LgInput *input, GError **error)
{
  const GPtrArray *headers = check->judged->headers;
  const LgReadSettings *read = check->judged->input->read;
  const char **fields = lg_arena_array (check->arena, const char *, check->plan->n_columns);

  memset (fields, 0, sizeof *fields * check->plan->n_columns);
  for (guint i = 0; i < headers->len; i++)
    {
      const LgMapping *mapping = headers->pdata[i];
      int column = lg_table_find_column (check->table, mapping->column);

      if (column < 0)
        continue;
      fields[column] = mapping->header;
      if (lg_table_get_column (check->table, column)->type == LG_TYPE_DATETIME
          && read->time_zone != NULL && !g_str_equal (read->time_zone, "UTC"))
        return lg_job_refuse (
            error,
            _ ("The server cannot apply the time_zone setting to “%s”. Use AT TIME "
               "ZONE in the query instead."),
            mapping->header);
    }
  check->origin = (LgOrigin){ lg_write_subquery (input->query, check->arena), fields, read };
  return TRUE;
}

/* The first job had no project, and says so of its guards. */
static gboolean
explain_guards (Check *check, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  gint64 last_rowid;

  if (check->project == NULL || check->plan->key->len == 0)
    return TRUE;
  project = lg_project_open (check->project, error);
  if (project == NULL
      || (last_rowid = lg_stored_rows_get_last_rowid (project, check->table->name, error)) < 0)
    return FALSE;
  for (guint i = 0; i < check->plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (check->plan, i);
      LgRuleResult *rule = lg_table_result_find_rule (check->judged, step->info.code);

      if (step->kind != LG_STEP_GUARD || !step->info.enabled)
        continue;
      check->could_be_stopped |= check->source->guards && last_rowid > 0;
      if (rule != NULL)
        lg_replace_string (&rule->reason,
                           _ ("A guard needs the stored rows, which the server does not have."));
    }
  return TRUE;
}

static gboolean
check_table (Check *check, const LgInput *input, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgPlan) plan = lg_plan_compile (check->config, check->table, check->now, error);
  g_autoptr (LgDatabase) database = NULL;
  LgTableResult *judged = check->judged;

  check->plan = plan;
  if (plan == NULL || !set_origin (check, input, error) || !explain_guards (check, error))
    return FALSE;
  check->database = database = lg_database_open (
      lg_config_find_connection (check->config, input->connection), NULL, cancellable, error);
  if (database == NULL || !run_product (check, LG_PRODUCT_VERDICT, take_line, error)
      || !fetch_examples (check, error))
    return FALSE;

  judged->stages[LG_STAGE_GUARDS].status = LG_STAGE_SKIPPED;

  /* The server does not say at which stage a row fell. */
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    {
      judged->stages[stage].rows_in =
          stage <= LG_STAGE_RULES ? judged->rows.read : judged->rows.accepted;
      judged->stages[stage].rows_out =
          stage < LG_STAGE_RULES ? judged->rows.read : judged->rows.accepted;
    }
  g_ptr_array_add (
      judged->notes,
      g_strdup (_ ("The server judged all the query’s rows, without the stored ones.")));
  return TRUE;
}

static void
conclude (LgResult *result, gboolean could_be_stopped)
{
  LgRowCounts rows = lg_result_sum_rows (result);

  if (rows.rejected > 0)
    result->status = MAX (result->status, rows.accepted > 0 ? LG_STATUS_PARTIAL : LG_STATUS_FAILED);
  if (result->status == LG_STATUS_FAILED && result->reason == NULL)
    result->reason = g_strdup (_ ("No row was accepted."));
  if (could_be_stopped && result->status != LG_STATUS_FAILED)
    {
      result->status = LG_STATUS_PARTIAL;
      lg_replace_string (&result->reason,
                         _ ("The guards did not run, so one may still stop the load. To count "
                            "them, let Loadgate itself check the source."));
    }
  result->seconds = (double) (g_get_real_time () - result->started) / G_USEC_PER_SEC;
}

LgResult *
lg_check_in_database (const LgRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgConfig) config = lg_request_load_config (request, error);
  g_autoptr (LgResult) result = NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();
  Check check = { config, .arena = arena, .project = request->project };
  gboolean has_headers;

  if (config == NULL || !check_request (request, config, error)
      || (result = judge_headers (request, config, cancellable, error)) == NULL)
    return NULL;
  has_headers = result->status == LG_STATUS_PASSED;
  if (result->status == LG_STATUS_PARTIAL)
    {
      result->status = LG_STATUS_FAILED;
      result->reason =
          g_strdup (_ ("The query lacks a column that a rule asks for, so no row was judged."));
    }
  check.source = lg_config_find_source (config, request->source);
  check.result = result;
  check.now = request->now != 0 ? request->now : result->started;
  for (guint i = 0; i < check.source->inputs->len; i++)
    {
      const LgInput *input = check.source->inputs->pdata[i];

      check.table = lg_config_find_table (config, input->table);
      check.judged = lg_result_find_table (result, input->table);
      if (check.judged == NULL)
        continue;
      lg_replace_string (&check.judged->input->query, input->query);
      if (has_headers && !check_table (&check, input, cancellable, error))
        return NULL;
    }
  conclude (result, check.could_be_stopped);
  return g_steal_pointer (&result);
}
