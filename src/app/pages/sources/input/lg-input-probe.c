#include "pages/sources/input/lg-input-probe.h"

static void
probe_free (LgInputProbe *probe)
{
  g_clear_pointer (&probe->reader, lg_reader_free);
  g_clear_pointer (&probe->job, lg_job_unref);
  g_free (probe);
}

static gpointer
probe_in_thread (LgWork *work, gpointer input, GError **error)
{
  GCancellable *cancellable = lg_work_get_cancellable (work);
  LgInputProbe *probe = g_new0 (LgInputProbe, 1);
  g_autoptr (LgExtract) extract = NULL;
  const LgRequest *request = input;
  const LgSource *source = lg_config_find_source (request->config, request->source);
  const LgInput *asked = g_ptr_array_index (source->inputs, 0);

  probe->job = lg_job_run (request, cancellable, error);
  if (probe->job == NULL)
    return probe;
  probe->table = lg_result_find_table (lg_job_get_result (probe->job), asked->table);
  if (probe->table == NULL || probe->table->path == NULL)
    return probe;

  /* The job has read the file. Without a layout, as for a zip of several, all settings show. */
  extract = lg_extract_open_for_preview (probe->table->path, cancellable, NULL);
  if (extract != NULL)
    probe->reader = lg_reader_open_for_preview (
        extract, probe->table->input != NULL ? probe->table->input->read : asked->read, NULL, 1,
        cancellable, NULL);
  return probe;
}

/* A preview of one row finds the file and matches its headers just as a real job would. */
void
lg_input_probe_run (LgWorker *worker, LgSession *session, const LgInput *input, LgWorkDoneFunc done)
{
  LgWorkType type = { probe_in_thread, done, (GDestroyNotify) lg_request_free,
                      (GDestroyNotify) probe_free };
  LgRequest *request = lg_request_new (LG_JOB_CHECK, lg_session_get_path (session));
  LgSource *source = lg_source_new (input->table);
  LgInput *bare = lg_input_new (input->table, input->file);

  bare->connection = g_strdup (input->connection);
  bare->query = g_strdup (input->query);
  lg_read_settings_overlay (bare->read, input->read);
  g_ptr_array_add (source->inputs, bare);
  request->config = lg_config_copy (lg_session_get_config (session));
  g_ptr_array_set_size (request->config->sources, 0);
  g_ptr_array_add (request->config->sources, source);
  request->source = g_strdup (source->name);
  request->max_rows = 1;
  lg_worker_run (worker, &type, NULL, request);
}
