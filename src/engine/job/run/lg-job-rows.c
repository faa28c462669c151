/* The rows of a job that has ended. They were not kept, so the extract is read again. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

LgLoad *
lg_job_find_extract (LgJob *job, const char *table, GError **error)
{
  LgLoad *load = lg_job_find_load (job, table);

  if (load != NULL && load->extract != NULL)
    return load;
  lg_job_refuse (error, _ ("The job has no extract for the table “%s”."), table);
  return NULL;
}

static void
declare_columns (const LgLoad *load, LgListing *rows)
{
  const GPtrArray *headers = load->result->headers;

  for (guint i = 0; i < headers->len && i + 1 < lg_listing_get_n_columns (rows); i++)
    {
      const char *name = ((const LgMapping *) headers->pdata[i])->column;
      int column = name != NULL ? lg_table_find_column (load->table, name) : -1;

      if (column >= 0)
        lg_listing_declare_column (rows, i + 1, lg_table_get_column (load->table, column)->type,
                                   lg_table_is_key_column (load->table, name));
    }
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
    declare_columns (load, rows);
  return rows;
}

gboolean
lg_job_is_rejected (LgJob *job, const char *table, guint32 index)
{
  const LgLoad *load = lg_job_find_load (job, table);

  return load != NULL && index < load->pass.rows->len && !lg_load_is_accepted (load, index);
}
