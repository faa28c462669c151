#include "job/recorded/lg-evidence.h"

#include "job/run/lg-run-private.h"
#include "model/lg-config-json.h"
#include "store/lg-history.h"

LgResult *
lg_job_dup_evidence (LgJob *job, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgResult) result = lg_result_copy (job->result);

  return lg_job_note_sha256 (job, result, cancellable, error) ? g_steal_pointer (&result) : NULL;
}

/* The closing zero keeps one part from running into the next. */
static void
add_part (GChecksum *checksum, const char *text)
{
  text = text != NULL ? text : "";
  g_checksum_update (checksum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static char *
dup_fingerprint (const LgJob *job, const LgResult *result)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (JsonNode) config = lg_config_to_json (job->config);
  g_autofree char *config_text = lg_json_dup_text (config, FALSE);
  g_autofree char *moment = g_strdup_printf ("%" G_GINT64_FORMAT, result->started);

  add_part (checksum, config_text);
  add_part (checksum, result->source);
  add_part (checksum, lg_strategies[result->strategy].name);
  add_part (checksum, job->request->layout);
  add_part (checksum, result->override_reason);
  for (guint i = 0; i < result->overrides->len; i++)
    add_part (checksum, result->overrides->pdata[i]);
  for (guint i = 0; i < job->request->expected->len; i++)
    {
      const LgMapping *figure = job->request->expected->pdata[i];

      add_part (checksum, figure->header);
      add_part (checksum, figure->column);
    }
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      if (table->file == NULL)
        continue;
      add_part (checksum, table->name);
      /* A query may give other rows each time. */
      add_part (checksum, table->sha256 != NULL ? table->sha256 : moment);
    }
  return g_strdup (g_checksum_get_string (checksum));
}

/* The changes would put a copy of every checked file in the project, and cannot be committed. */
static void
drop_changes (LgResult *result)
{
  result->has_changes = FALSE;
  for (guint i = 0; i < result->tables->len; i++)
    {
      LgTableResult *table = result->tables->pdata[i];

      g_clear_pointer (&table->changes, lg_change_set_unref);
      g_ptr_array_set_size (table->changed_columns, 0);
    }
}

static gint64
record_unless_known (LgProject *project, LgResult *result, guint keep_jobs, GError **error)
{
  gint64 known = lg_history_find_check (project, result->fingerprint, error);

  if (known != 0)
    return known;
  result->job = lg_history_get_next_id (project, error);
  return result->job > 0 && lg_history_record (project, result, keep_jobs, error) ? result->job
                                                                                  : -1;
}

gint64
lg_job_record_check (LgJob *job, LgProject *project, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgResult) result = NULL;
  gint64 number;

  g_return_val_if_fail (job->result->job == 0 && job->request->max_rows == 0, -1);
  result = lg_job_dup_evidence (job, cancellable, error);
  if (result == NULL)
    return -1;
  result->action = LG_ACTION_CHECK;
  result->fingerprint = dup_fingerprint (job, result);
  drop_changes (result);
  if (!lg_project_begin_write (project, error))
    return -1;
  number = record_unless_known (project, result, job->config->keep_jobs, error);
  return lg_project_end (project, number > 0, error) ? number : -1;
}

gboolean
lg_results_are_of_one_delivery (const LgResult *a, const LgResult *b)
{
  for (guint i = 0; i < a->tables->len; i++)
    {
      const LgTableResult *table = a->tables->pdata[i];
      const LgTableResult *other = lg_result_find_table (b, table->name);

      if (table->file != NULL
          && (other == NULL || g_strcmp0 (table->file, other->file) != 0
              || g_strcmp0 (table->stamp, other->stamp) != 0))
        return FALSE;
    }
  return g_strcmp0 (a->source, b->source) == 0;
}
