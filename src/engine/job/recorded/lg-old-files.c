#include "job/recorded/lg-old-files.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-run-private.h"
#include "store/lg-audit.h"
#include "store/lg-deliveries-private.h"

struct _LgOldFiles
{
  GPtrArray *tables;     /* a name for each delivery */
  GPtrArray *deliveries; /* LgDelivery */
};

typedef struct
{
  const LgRequest *request;
  guint n_done;
  double fraction; /* of the file in hand */
} Reading;

static void
report_progress (const LgProgress *progress, gpointer data)
{
  Reading *reading = data;
  LgProgress whole = *progress;

  if (progress->stage == LG_STAGE_READ)
    reading->fraction = MAX (reading->fraction, progress->fraction);
  whole.stage = LG_STAGE_READ;
  whole.fraction = (reading->n_done + reading->fraction) / reading->request->extracts->len;
  reading->request->progress (&whole, reading->request->progress_data);
}

static gboolean
check_fit (const LgLoad *load, GError **error)
{
  const LgTableResult *result = load->result;

  if (load->pass.delivery == NULL)
    return lg_job_refuse (error, _ ("A source that only names stored rows has no history."));
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgTally *tally = &load->tallies[i];

      if (tally->result != NULL && tally->result->failed_job
          && tally->result->category == LG_CATEGORY_STRUCTURE)
        return lg_job_refuse (error, _ ("“%s” cannot be used as history. %s"), result->file,
                              tally->first_message);
    }
  if (load->pass.delivery->columns->len == 0 || result->rows.read == 0)
    return lg_job_refuse (error, _ ("“%s” has no rows of the table “%s”. Leave it out."),
                          result->file, result->name);
  return TRUE;
}

static void
take_delivery (LgOldFiles *files, LgLoad *load)
{
  LgDelivery *delivery = g_steal_pointer (&load->pass.delivery);
  guint before = files->tables->len;

  while (before > 0 && !g_str_equal (files->tables->pdata[before - 1], load->table->name))
    before--;
  lg_delivery_measure_changes (delivery, before > 0 ? files->deliveries->pdata[before - 1] : NULL);
  g_ptr_array_add (files->tables, g_strdup (load->table->name));
  g_ptr_array_add (files->deliveries, delivery);
}

static gboolean
read_file (LgOldFiles *files, Reading *reading, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_copy (reading->request);
  g_autoptr (LgJob) job = NULL;

  g_ptr_array_remove_range (request->extracts, 0, reading->n_done);
  g_ptr_array_set_size (request->extracts, 1);
  request->kind = LG_JOB_CHECK;
  request->mode = LG_MODE_TEST;
  request->max_rows = 0;
  request->only = LG_ONLY_REQUIRED; /* its findings are of no use */
  request->is_old_file = TRUE;
  request->progress = request->progress != NULL ? report_progress : NULL;
  request->progress_data = reading;
  reading->fraction = 0;
  if ((job = lg_job_run (request, cancellable, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    {
      if (!check_fit (lg_job_get_load (job, i), error))
        return FALSE;
      take_delivery (files, lg_job_get_load (job, i));
    }
  return TRUE;
}

LgOldFiles *
lg_old_files_read (const LgRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgOldFiles) files = g_new (LgOldFiles, 1);
  Reading reading = { request };

  files->tables = g_ptr_array_new_with_free_func (g_free);
  files->deliveries = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_delivery_free);
  g_return_val_if_fail (request->project != NULL, NULL);
  for (; reading.n_done < request->extracts->len; reading.n_done++)
    if (!read_file (files, &reading, cancellable, error))
      return NULL;
  return g_steal_pointer (&files);
}

void
lg_old_files_free (LgOldFiles *files)
{
  if (files == NULL)
    return;
  g_ptr_array_unref (files->tables);
  g_ptr_array_unref (files->deliveries);
  g_free (files);
}

guint
lg_old_files_count (const LgOldFiles *files)
{
  return files->deliveries->len;
}

static gboolean
audit (LgProject *project, const char *action, const char *table, const char *source, gint64 count,
       GError **error)
{
  g_autofree char *after = g_strdup_printf ("{\"files\":%" G_GINT64_FORMAT "}", count);

  return count == 0
         || lg_audit_add (project, action, source != NULL ? "source" : "table",
                          source != NULL ? source : table, NULL, after, NULL, error);
}

static LgConfig *
load_config (LgProject *project, const char *source, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);

  if (config == NULL || source == NULL || lg_config_find_source (config, source) != NULL)
    return g_steal_pointer (&config);
  lg_job_refuse (error, _ ("There is no source “%s”."), source);
  return NULL;
}

static gboolean
keep (const LgOldFiles *files, LgProject *project, const char *source, GError **error)
{
  g_autoptr (LgConfig) config = load_config (project, source, error);
  gboolean ok = config != NULL;

  for (guint t = 0; ok && t < config->tables->len; t++)
    {
      const char *table = ((const LgTable *) config->tables->pdata[t])->name;
      gint64 count = 0;

      for (guint i = 0; ok && i < files->deliveries->len; i++)
        if (g_str_equal (files->tables->pdata[i], table))
          {
            ok = lg_deliveries_save (project, table, source, files->deliveries->pdata[i], TRUE,
                                     error);
            count++;
          }
      ok = ok && audit (project, "add_history", table, source, count, error);
    }
  return ok;
}

gboolean
lg_old_files_keep (const LgOldFiles *files, LgProject *project, const char *source, GError **error)
{
  return lg_project_begin_write (project, error)
         && lg_project_end (project, keep (files, project, source, error), error);
}

static gboolean
delivers (const LgSource *source, const char *table)
{
  return !lg_policies[source->strategy].lists_keys && lg_items_find (source->inputs, table) != NULL;
}

static guint
count_deliverers (const LgConfig *config, const char *table)
{
  guint count = 0;

  for (guint i = 0; i < config->sources->len; i++)
    count += delivers (config->sources->pdata[i], table);
  return count;
}

static gboolean
inherit (LgProject *project, const char *name, gboolean is_sure, guint *n_inherited, GError **error)
{
  g_autoptr (LgConfig) config = load_config (project, name, error);
  const LgSource *source = config != NULL ? lg_config_find_source (config, name) : NULL;

  for (guint i = 0; source != NULL && i < source->inputs->len; i++)
    {
      const char *table = ((const LgInput *) source->inputs->pdata[i])->table;
      g_autoptr (GPtrArray) own = NULL;
      guint count = 0;

      if (!delivers (source, table) || (!is_sure && count_deliverers (config, table) > 1))
        continue;

      /* A source that was deleted and made again still has its own. */
      if ((own = lg_deliveries_load (project, table, name, error)) == NULL
          || (own->len == 0 && !lg_deliveries_hand_down (project, table, name, &count, error))
          || !audit (project, "add_history", table, name, count, error))
        return FALSE;
      *n_inherited += count;
    }
  return source != NULL;
}

gboolean
lg_old_files_inherit (LgProject *project, const char *source, GError **error)
{
  guint n_inherited = 0;

  return lg_project_begin_write (project, error)
         && lg_project_end (project, inherit (project, source, TRUE, &n_inherited, error), error);
}

gboolean
lg_old_files_inherit_if_first (LgProject *project, const char *source, guint *n_inherited,
                               GError **error)
{
  *n_inherited = 0;
  return lg_project_begin_write (project, error)
         && lg_project_end (project, inherit (project, source, FALSE, n_inherited, error), error);
}

static gboolean
forget (LgProject *project, const char *source, gint64 *n_forgotten, GError **error)
{
  g_autoptr (LgConfig) config = load_config (project, source, error);
  gboolean ok = config != NULL;

  for (guint t = 0; ok && t < config->tables->len; t++)
    {
      const char *table = ((const LgTable *) config->tables->pdata[t])->name;
      gint64 count = 0;

      ok = lg_deliveries_forget_old_files (project, table, source, &count, error)
           && audit (project, "forget_history", table, source, count, error);
      *n_forgotten += count;
    }
  return ok;
}

gboolean
lg_old_files_forget (LgProject *project, const char *source, gint64 *n_forgotten, GError **error)
{
  *n_forgotten = 0;
  return lg_project_begin_write (project, error)
         && lg_project_end (project, forget (project, source, n_forgotten, error), error);
}
