#include "exchange/many/lg-file-checks.h"

#include <glib/gi18n-lib.h>

#include "exchange/suggest/lg-suggest.h"
#include "job/lg-job-paths.h"
#include "job/recorded/lg-again.h"
#include "job/recorded/lg-old-files.h"
#include "job/sources/lg-table-guess.h"

typedef struct
{
  const LgRequest *request;
  const LgConfig *config;
  const char *table;
  guint n_files;
  guint n_done;
  double fraction; /* of the file in hand */
} Checking;

static void
file_check_free (gpointer data)
{
  LgFileCheck *check = data;

  g_free (check->path);
  g_free (check->name);
  g_free (check->table);
  g_free (check->source);
  g_clear_pointer (&check->result, lg_result_unref);
  g_free (check);
}

static void
report_progress (const LgProgress *progress, gpointer data)
{
  Checking *checking = data;
  LgProgress whole = *progress;

  if (progress->stage == LG_STAGE_READ)
    checking->fraction = MAX (checking->fraction, progress->fraction);
  whole.stage = LG_STAGE_READ;
  whole.fraction = (checking->n_done + checking->fraction) / checking->n_files;
  checking->request->progress (&whole, checking->request->progress_data);
}

static gboolean
choose_target (const Checking *checking, LgFileCheck *check, GCancellable *cancellable,
               GError **error)
{
  const LgRequest *request = checking->request;
  const LgSource *source = lg_config_find_source (checking->config, request->source);
  LgTableGuess guess;

  check->source = g_strdup (request->source);
  check->table = g_strdup (checking->table);
  /* A look at a pipe would use it up. */
  if (check->table != NULL || (source != NULL && source->inputs->len == 1)
      || !g_file_test (check->path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  if (!lg_config_guess_table (checking->config, check->path, request->read, &guess, cancellable,
                              error))
    return FALSE;
  if (guess.is_bundle)
    return TRUE;
  /* With one table, the job says what is amiss more exactly, unless there is no key to miss. */
  if ((guess.is_foreign || guess.table == NULL) && request->map->len == 0
      && (checking->config->tables->len != 1
          || ((const LgTable *) checking->config->tables->pdata[0])->key->len == 0))
    return lg_job_refuse (error, _ ("Its headers fit none of the tables."));
  if (guess.is_ambiguous && source == NULL)
    return lg_job_refuse (error,
                          _ ("This file fits several sources. Choose the one that sent it."));
  check->table = g_strdup (guess.table);
  if (source == NULL)
    check->source = g_strdup (guess.source);
  return TRUE;
}

static LgResult *
run_check (Checking *checking, LgFileCheck *check, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_copy (checking->request);
  g_autoptr (LgJob) job = NULL;

  if (!choose_target (checking, check, cancellable, error))
    return NULL;
  g_free (request->source);
  request->source = g_strdup (check->source);
  request->progress = request->progress != NULL ? report_progress : NULL;
  request->progress_data = checking;
  checking->fraction = 0;
  lg_request_add_file (request, check->table, check->path);
  job = lg_job_run (request, cancellable, error);
  return job != NULL ? lg_result_ref (lg_job_get_result (job)) : NULL;
}

static LgResult *
create_failure (const LgFileCheck *check, const GError *error)
{
  LgResult *result = lg_result_new ();

  result->source = g_strdup (check->source);
  result->mode = LG_MODE_TEST;
  result->strategy = LG_STRATEGY_MERGE;
  result->status = LG_STATUS_FAILED;
  result->reason = g_strdup (error->message);
  return result;
}

/* Its JSON leaves out findings and changes. Each of those may hold a temporary file open, and there
 * may be thousands of files. */
void
lg_file_check_set_result (LgFileCheck *check, const LgResult *result)
{
  g_autoptr (JsonNode) node = lg_result_to_json (result);
  LgResult *summary = lg_result_from_json (node, NULL);

  lg_result_unref (check->result);
  check->result = summary;
}

GPtrArray *
lg_check_each (const LgRequest *request, const char *table, const GPtrArray *paths,
               LgFileCheckFunc seen, gpointer data, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgConfig) config = lg_request_load_config (request, error);
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func (file_check_free);
  Checking checking = { request, config, table, paths->len };
  gsize n_shared = lg_paths_measure_shared_folder (paths);

  if (config == NULL
      || (request->source != NULL && lg_config_find_source (config, request->source) == NULL
          && !lg_job_refuse (error, _ ("There is no source “%s”."), request->source))
      || (table != NULL && lg_config_find_table (config, table) == NULL
          && !lg_job_refuse (error, _ ("There is no table “%s”."), table)))
    return NULL;
  for (; checking.n_done < paths->len; checking.n_done++)
    {
      LgFileCheck *check = g_new0 (LgFileCheck, 1);
      g_autoptr (GError) failure = NULL;

      g_ptr_array_add (checks, check);
      check->path = g_strdup (paths->pdata[checking.n_done]);
      check->name = g_filename_display_name (check->path + n_shared);
      check->result = run_check (&checking, check, cancellable, &failure);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (check->result == NULL)
        check->result = create_failure (check, failure);
      if (seen != NULL && !seen (check, data, error))
        return NULL;
      lg_file_check_set_result (check, check->result);
    }
  return g_steal_pointer (&checks);
}

static LgConfig *
suggest_for_file (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgExtract) extract = lg_extract_open (path, cancellable, error);
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgReader) reader =
      extract != NULL ? lg_reader_open (extract, settings, NULL, cancellable, error) : NULL;
  g_autoptr (LgInspection) inspection =
      reader != NULL ? lg_inspection_new (reader, NULL, g_get_num_processors (), 1, NULL, NULL,
                                          cancellable, error)
                     : NULL;
  g_autoptr (GPtrArray) suggestions = inspection != NULL ? lg_suggest (inspection) : NULL;
  g_autofree char *name = lg_suggest_table_name (path);

  return inspection != NULL ? lg_suggest_build_config (inspection, suggestions, name, NULL, error)
                            : NULL;
}

LgConfig *
lg_suggest_for_files (const GPtrArray *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  LgConfig *config = NULL;

  for (guint i = 0; config == NULL && i < paths->len; i++)
    config = suggest_for_file (paths->pdata[i], cancellable, i == 0 ? &failure : NULL);
  if (config == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return config;
}

LgRequest *
lg_file_check_dup_request (const LgFileCheck *check, LgJobKind kind, const char *project)
{
  LgRequest *request = lg_request_new (kind, project);

  request->source = g_strdup (check->source);
  lg_request_add_file (request, check->table, check->path);
  lg_request_keep_to_files (request, check->result);
  return request;
}

gboolean
lg_file_check_can_be_loaded (const LgFileCheck *check, const LgConfig *config)
{
  const LgResult *result = check->result;

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTable *table =
          lg_config_find_table (config, ((const LgTableResult *) result->tables->pdata[i])->name);

      if (table == NULL || table->key->len == 0)
        return FALSE;
    }
  return result->status <= LG_STATUS_PARTIAL && !result->saved;
}

gboolean
lg_file_check_can_be_history (const LgFileCheck *check)
{
  return lg_result_sum_rows (check->result).accepted > 0 && !check->result->saved
         && check->result->status <= LG_STATUS_PARTIAL;
}

/* Returns: (transfer full) (element-type LgRequest): one for each source, with its files. */
static GPtrArray *
group_by_source (const GPtrArray *checks, const char *project, const LgRequest *watch)
{
  GPtrArray *requests = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_request_free);

  for (guint i = 0; i < checks->len; i++)
    {
      const LgFileCheck *check = checks->pdata[i];
      LgRequest *request = NULL;

      if (!lg_file_check_can_be_history (check))
        continue;
      for (guint r = 0; r < requests->len; r++)
        if (g_strcmp0 (((LgRequest *) requests->pdata[r])->source, check->source) == 0)
          request = requests->pdata[r];
      if (request == NULL)
        {
          g_ptr_array_add (requests, request = lg_request_new (LG_JOB_CHECK, project));
          request->source = g_strdup (check->source);
          request->asks_later = TRUE;
          request->progress = watch != NULL ? watch->progress : NULL;
          request->progress_data = watch != NULL ? watch->progress_data : NULL;
        }
      lg_request_add_file (request, check->table, check->path);
    }
  return requests;
}

gboolean
lg_file_checks_keep_as_history (const GPtrArray *checks, LgProject *project, const LgRequest *watch,
                                GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) requests = group_by_source (checks, lg_project_get_path (project), watch);
  g_autoptr (GPtrArray) read = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_old_files_free);
  gboolean ok = TRUE;

  for (guint i = 0; ok && i < requests->len; i++)
    {
      g_ptr_array_add (read, lg_old_files_read (requests->pdata[i], cancellable, error));
      ok = read->pdata[i] != NULL;
    }
  if (!ok || !lg_project_begin_write (project, error))
    return FALSE;
  for (guint i = 0; ok && i < requests->len; i++)
    ok = lg_old_files_keep (read->pdata[i], project, ((LgRequest *) requests->pdata[i])->source,
                            error);
  return lg_project_end (project, ok, error);
}
