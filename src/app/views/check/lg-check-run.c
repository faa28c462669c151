#include "views/check/lg-check-run.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-again.h"
#include "job/run/lg-fixed-rows.h"

static void
drop_listing (gpointer listing)
{
  if (listing != NULL)
    lg_listing_unref (listing);
}

static void
run_clear (gpointer data)
{
  LgCheckRun *run = data;

  g_ptr_array_unref (run->sent);
  g_ptr_array_unref (run->rows);
  g_clear_pointer (&run->job, lg_job_unref);
  lg_request_free (run->request);
  g_free (run->version);
}

LgCheckRun *
lg_check_run_ref (LgCheckRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

void
lg_check_run_unref (LgCheckRun *run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

static gboolean
list_rows (LgCheckRun *run, LgWork *work, GError **error)
{
  lg_work_report (work, -1, _ ("Listing the rows"));
  for (guint i = 0; i < run->result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (run->result->tables, i);
      LgListing *rows = NULL;

      if (table->file != NULL)
        {
          rows = lg_job_list_rows (run->job, table->name, lg_work_get_cancellable (work), error);
          if (rows == NULL)
            return FALSE;
        }
      g_ptr_array_add (run->sent, rows);
      if (rows != NULL
          && (rows = lg_job_list_fixed_rows (run->job, table->name, rows,
                                             lg_work_get_cancellable (work), error))
                 == NULL)
        return FALSE;
      g_ptr_array_add (run->rows, rows);
    }
  return TRUE;
}

gpointer
lg_check_run_new (LgWork *work, gpointer request, GError **error)
{
  g_autoptr (LgCheckRun) run = g_atomic_rc_box_new0 (LgCheckRun);

  run->request = lg_request_copy (request);
  run->sent = g_ptr_array_new_with_free_func (drop_listing);
  run->rows = g_ptr_array_new_with_free_func (drop_listing);
  if (run->request->project != NULL)
    {
      run->version = lg_work_read_version (work, NULL, error);
      if (run->version == NULL)
        return NULL;
    }

  lg_work_watch_request (work, request);
  run->job = lg_job_run (request, lg_work_get_cancellable (work), error);
  if (run->job == NULL)
    return NULL;
  run->result = lg_job_get_result (run->job);
  return list_rows (run, work, error) ? g_steal_pointer (&run) : NULL;
}

LgRequest *
lg_check_run_dup_request (const LgCheckRun *run, LgJobKind kind, LgMode mode)
{
  LgRequest *request = lg_request_copy (run->request);

  request->expected_version = g_strdup (run->version);
  lg_request_keep_to_files (request, run->result);
  request->kind = kind;
  request->mode = mode;
  return request;
}
