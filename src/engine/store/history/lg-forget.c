/* Forgetting history, so that a deleted value is nowhere in the project. Counts stay. */
#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"
#include "store/history/lg-compact-private.h"
#include "store/history/lg-history-private.h"
#include "store/lg-simulation-tables.h"

/* What is left of a delivery is what a baseline of format 1 had: its rows and empty cells. */
static const char forget_deliveries[] =
    "DELETE FROM main.lg_delivery_values; DELETE FROM main.lg_delivery_totals;"
    "DELETE FROM main.lg_delivery_figures WHERE figure NOT IN ('rows', 'empty_cells', 'empty');"
    "UPDATE main.lg_delivery_columns"
    " SET type = NULL, min = NULL, max = NULL, sum = NULL, percentiles = NULL, marks = NULL";

/* These three are made of values from rows. Who changed which, when and why stays. */
static const char forget_audited_values[] =
    "UPDATE main.lg_audit_log SET before = iif(before NOTNULL, '{\"forgotten\":true}', NULL),"
    " after = iif(after NOTNULL, '{\"forgotten\":true}', NULL)"
    " WHERE object_type IN ('fix', 'waiver', 'lookup')";

/* It has the keys of rows that another program has deleted, and is no longer read. */
static const char forget_stale_indexes[] =
    "DELETE FROM main.lg_row_index WHERE table_name NOT IN"
    " (SELECT name FROM main.lg_stored_tables WHERE version = indexed_version)";

static void
forget_sentence (char **sentence)
{
  if (*sentence == NULL)
    return;
  g_free (*sentence);
  *sentence = g_strdup (_ ("The details have been forgotten."));
}

static void
forget_table (LgTableResult *table)
{
  GPtrArray *lists[] = { table->headers, table->unknown,   table->ambiguous,
                         table->sums,    table->surprises, table->notes };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_ptr_array_set_size (lists[i], 0);
  for (guint i = 0; i < table->fixes->len; i++)
    forget_sentence (&((LgFixResult *) table->fixes->pdata[i])->description);
  for (guint i = 0; i < table->changed_columns->len; i++)
    g_ptr_array_set_size (((LgColumnChanges *) table->changed_columns->pdata[i])->transitions, 0);
  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRuleResult *rule = table->rules->pdata[i];

      forget_sentence (&rule->reason);
      g_clear_pointer (&rule->figure, g_free);
      g_clear_pointer (&rule->last_figure, g_free);
      g_ptr_array_set_size (rule->groups, 0);
    }
}

static gboolean
forget_result (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgJobRecord) record = lg_history_load (project, job, error);

  if (record == NULL || g_cancellable_set_error_if_cancelled (project->cancellable, error))
    return FALSE;
  forget_sentence (&record->result->reason);
  for (guint i = 0; i < record->result->tables->len; i++)
    forget_table (record->result->tables->pdata[i]);

  g_autoptr (JsonNode) node = lg_result_to_json (record->result);
  g_autofree char *json = lg_json_dup_text (node, FALSE);
  return lg_sql_run (project, error,
                     "UPDATE main.lg_job_records SET result = %Q, reason = %Q WHERE id = %lld",
                     json, record->result->reason, job);
}

gboolean
lg_history_forget (LgProject *project, gint64 *n_jobs, GError **error)
{
  gint64 job = 0;

  for (*n_jobs = 0;; ++*n_jobs)
    {
      if (!lg_sql_query_integer (project, &job, error,
                                 "SELECT min(id) FROM main.lg_job_records WHERE id > %lld", job))
        return FALSE;
      if (job == 0)
        break;
      if (!forget_result (project, job, error))
        return FALSE;
    }
  return lg_history_prune (project, "SELECT id FROM main.lg_job_records", error)
         && lg_simulation_tables_clear (project, error)
         && lg_sql_run (project, error, "%s; %s; %s", forget_deliveries, forget_audited_values,
                        forget_stale_indexes);
}
