/* The rows of a job that has ended. They were not kept, so the extract is read again. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-listed-columns.h"

LgLoad *
lg_job_find_extract (LgJob *job, const char *table, GError **error)
{
  LgLoad *load = lg_job_find_load (job, table);

  if (load != NULL && load->extract != NULL)
    return load;
  lg_job_refuse (error, _ ("The job has no extract for the table “%s”."), table);
  return NULL;
}

LgListing *
lg_job_list_rows (LgJob *job, const char *table, GCancellable *cancellable, GError **error)
{
  LgLoad *load = lg_job_find_extract (job, table, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);
  LgListing *rows = load != NULL
                        ? lg_reader_list (load->reader, job->request->max_rows, cancellable, error)
                        : NULL;

  if (rows != NULL)
    lg_listing_declare_extract (rows, 1, load->result, load->table);
  return rows;
}

gboolean
lg_job_is_rejected (LgJob *job, const char *table, guint32 index)
{
  const LgLoad *load = lg_job_find_load (job, table);

  return load != NULL && index < load->pass.rows->len && !lg_load_is_accepted (load, index);
}
