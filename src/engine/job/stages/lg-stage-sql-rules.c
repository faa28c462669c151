/* SQL rules: each selects the incoming rows that break it. */
#include "job/stages/lg-sql-tables-private.h"

#include <glib/gi18n-lib.h>

#define MOST_GROUPS 1000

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
  lg_sql_append_columns (sql, load, query->selected, ", ");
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

      if (index >= 0 && index < load->rows->len
          && !lg_sql_rule_rests_on_bad_cell (load, step, (guint32) index)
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
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_SQL);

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
