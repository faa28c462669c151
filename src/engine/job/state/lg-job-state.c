#include "job/state/lg-job-private.h"

#include <glib/gi18n-lib.h>

#include "job/state/lg-time-limit-private.h"
#include "store/lg-history.h"
#include "value/lg-byte-count.h"

void
lg_job_fail (LgJob *job, LgStage stage, const char *format, ...)
{
  va_list arguments;

  if (job->result->status == LG_STATUS_FAILED)
    return;
  job->result->status = LG_STATUS_FAILED;
  job->failed_at = stage;
  va_start (arguments, format);
  job->result->reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

char *
lg_dup_runaway_message (guint32 row, const char *key)
{
  if (key != NULL)
    return g_strdup_printf (
        _ ("Its pattern took too many steps on the row with the key “%s”. Avoid "
           "nested repeats such as (a+)*."),
        key);
  return g_strdup_printf (
      _ ("Its pattern took too many steps on row %u. Avoid nested repeats such as (a+)*."), row);
}

LgLoad *
lg_job_find_load (const LgJob *job, const char *table)
{
  for (guint i = 0; i < job->loads->len; i++)
    if (g_strcmp0 (lg_job_get_load (job, i)->table->name, table) == 0)
      return lg_job_get_load (job, i);
  return NULL;
}

void
lg_job_report (const LgJob *job, const LgLoad *load, LgStage stage, double fraction)
{
  LgProgress progress = { job->request->source, load != NULL ? load->table->name : NULL, stage,
                          fraction };

  for (guint i = 0; i < job->n_extracts; i++)
    progress.rows += lg_job_get_load (job, i)->pass.rows->len;
  if (job->time_limit != NULL)
    lg_time_limit_note_progress (job->time_limit, &progress);
  if (job->request->progress != NULL)
    job->request->progress (&progress, job->request->progress_data);
}

void
lg_job_charge (LgJob *job, LgStage stage, gint64 start)
{
  gint64 now = g_get_monotonic_time ();

  for (guint i = 0; i < job->n_extracts; i++)
    lg_job_get_load (job, i)->result->stages[stage].seconds +=
        (double) (now - start) / G_USEC_PER_SEC / job->n_extracts;
  job->result->seconds = (double) (now - job->start) / G_USEC_PER_SEC;
}

LgResult *
lg_result_new_started (void)
{
  LgResult *result = lg_result_new ();

  result->started = g_get_real_time ();
  result->user = g_utf8_make_valid (g_get_user_name (), -1);
  return result;
}

const char *
lg_job_explain_partial_view (const LgJob *job, const LgTable *table)
{
  const LgLoad *load = lg_job_find_load (job, table->name);
  gboolean has_extract = load != NULL && load->extract != NULL;

  if (job->request->project == NULL && !has_extract)
    return _ ("The table that it looks in is not part of this check, and nothing is stored.");
  if (job->request->max_rows > 0 && !job->validating && has_extract)
    return _ ("A preview does not see the whole extract.");
  return NULL;
}

gboolean
lg_table_require_key (const LgTable *table, GError **error)
{
  return table->key->len > 0
         || lg_job_refuse (
             error,
             _ ("The table “%s” has no key, so it can be checked but not loaded. Give it a key."),
             table->name);
}

gboolean
lg_source_only_checks (const LgSource *source, const LgConfig *config, const LgTable *table)
{
  const GPtrArray *inputs = source != NULL && table->key->len == 0 ? source->inputs : NULL;
  const LgInput *own = inputs != NULL ? lg_items_find (inputs, table->name) : NULL;

  for (guint i = 0;
       own != NULL && own->file != NULL && table->read->sheet != NULL && i < inputs->len; i++)
    {
      const LgInput *other = inputs->pdata[i];

      if (g_strcmp0 (other->file, own->file) == 0
          && lg_config_find_table (config, other->table)->key->len > 0)
        return TRUE;
    }
  return FALSE;
}

static const LgInput *
find_source_input (const LgJob *job, const char *table)
{
  for (guint i = 0; job->source != NULL && i < job->source->inputs->len; i++)
    if (g_str_equal (((const LgInput *) job->source->inputs->pdata[i])->table, table))
      return job->source->inputs->pdata[i];
  return NULL;
}

/* The request's settings lie over the source's, and those over the table's. */
LgInput *
lg_job_combine_settings (const LgJob *job, const LgTable *table, const char *name)
{
  const LgInput *listed = find_source_input (job, table->name);
  LgInput *input = lg_input_new (table->name, name);

  if (job->validating || job->request->by_hand)
    return input;
  lg_read_settings_overlay (input->read, table->read);
  lg_mappings_overlay (input->map, table->map);
  if (listed != NULL)
    {
      lg_read_settings_overlay (input->read, listed->read);
      lg_mappings_overlay (input->map, listed->map);
      lg_input_take_handling (input, listed);
    }
  lg_read_settings_overlay (input->read, job->request->read);
  lg_mappings_overlay (input->map, job->request->map);
  return input;
}

char *
lg_state_dup_name (const char *table, const char *kind, const char *subject)
{
  return g_strjoin (LG_STATE_SEPARATOR, table, kind, subject, NULL);
}

gboolean
lg_job_load_state (LgJob *job, const char *name, GBytes **value, GError **error)
{
  gboolean sees_pending = job->run_all != NULL && job->result->mode != LG_MODE_SAVE;

  *value = sees_pending ? g_hash_table_lookup (job->run_all->state, name) : NULL;
  if (*value == NULL)
    return lg_state_load (job->project, name, value, error);
  g_bytes_ref (*value);
  return TRUE;
}

gsize
lg_job_count_fallen (const LgJob *job)
{
  gsize n_fallen = 0;

  for (guint i = 0; i < job->loads->len; i++)
    {
      const LgLoad *load = lg_job_get_load (job, i);

      n_fallen += lg_count_bytes ((const guint8 *) load->pass.flags->data, load->pass.rows->len,
                                  LG_ROW_REJECTED, LG_ROW_REJECTED)
                  + lg_count_bytes (load->pass.fates, load->n_stored, 0xFF, LG_STORED_HELD_BACK);
    }
  return n_fallen;
}
