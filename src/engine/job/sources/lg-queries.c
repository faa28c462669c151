/* From a source's query inputs to extracts. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>

#define MOST_SNAPSHOTS 5

char *
lg_input_dup_query_name (const LgInput *input)
{
  return g_strdup_printf (_ ("Query on %s"), input->connection);
}

static void
queried_clear (gpointer data)
{
  LgQueried *queried = data;

  g_clear_pointer (&queried->extract, lg_extract_unref);
  g_free (queried->note);
}

/* Inputs that share a connection share its snapshot, so parents and children fit each other. */
static LgDatabase *
ensure_database (LgJob *job, GHashTable *databases, const char *name, GError **error)
{
  LgDatabase *database = g_hash_table_lookup (databases, name);

  if (database != NULL)
    return database;
  database = lg_database_open (lg_config_find_connection (job->config, name),
                               lg_project_get_path (job->project), job->cancellable, error);
  if (database != NULL)
    g_hash_table_insert (databases, (gpointer) name, database);
  return database;
}

static gboolean
run_query (LgJob *job, const LgInput *input, LgDatabase *database, LgQueried *queried,
           GError **error)
{
  LgQuery query = { input->query, job->request->max_rows };
  g_autofree char *name = lg_input_dup_query_name (input);

  if (job->source->incremental && query.max_rows == 0)
    return lg_job_extract_increment (job, input, database, queried, error);
  queried->extract = lg_database_extract (database, name, &query, NULL, NULL, error);
  return queried->extract != NULL;
}

static GArray *
run_queries (LgJob *job, GHashTable *databases, GError **error)
{
  const GPtrArray *inputs = job->source->inputs;
  g_autoptr (GArray) all = g_array_sized_new (FALSE, TRUE, sizeof (LgQueried), inputs->len);

  g_array_set_clear_func (g_array_set_size (all, inputs->len), queried_clear);
  for (guint i = 0; i < inputs->len; i++)
    {
      const LgInput *input = inputs->pdata[i];
      g_autoptr (GError) failure = NULL;
      LgDatabase *database;

      if (input->query == NULL)
        continue;
      lg_job_report (job, NULL, LG_STAGE_READ, -1);
      database = ensure_database (job, databases, input->connection, &failure);
      if (database != NULL
          && run_query (job, input, database, &g_array_index (all, LgQueried, i), &failure))
        continue;
      if (g_error_matches (failure, LG_DATABASE_ERROR, LG_DATABASE_ERROR_QUERY))
        g_prefix_error (&failure, _ ("The query of the source “%s” for “%s” failed: "),
                        job->source->name, input->table);
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  return g_steal_pointer (&all);
}

static gboolean
renew_all (GHashTable *databases, GError **error)
{
  GHashTableIter iter;
  gpointer database;

  g_hash_table_iter_init (&iter, databases);
  while (g_hash_table_iter_next (&iter, NULL, &database))
    if (!lg_database_renew (database, error))
      return FALSE;
  return TRUE;
}

GArray *
lg_job_run_queries (LgJob *job, GError **error)
{
  g_autoptr (GHashTable) databases =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lg_database_close);

  for (guint n_snapshots = 1;; n_snapshots++)
    {
      g_autoptr (GError) failure = NULL;
      GArray *all = run_queries (job, databases, &failure);
      gboolean is_stale = g_error_matches (failure, LG_DATABASE_ERROR, LG_DATABASE_ERROR_STALE);

      if (all != NULL)
        return all;
      if (!is_stale || n_snapshots == MOST_SNAPSHOTS)
        {
          /* As when the connection breaks, not all rows came, and the job fails. */
          if (is_stale)
            failure->code = LG_DATABASE_ERROR_LOST;
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      if (!renew_all (databases, error))
        return NULL;
    }
}
