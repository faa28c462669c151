/* What jobs leave for later ones, by name. */
#include "job/state/lg-job-private.h"

#include "store/lg-history.h"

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
