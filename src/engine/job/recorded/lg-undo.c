/* Taking back the latest saved job, by applying the inverse of its change set. */
#include "job/recorded/lg-commit-private.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-run-private.h"
#include "store/lg-history.h"
#include "store/lg-stored-rows.h"

static gboolean
check_is_latest (LgProject *project, const LgJobRecord *record, GError **error)
{
  g_autoptr (GPtrArray) history = NULL;
  gint64 job = record->result->job;

  if (record->committed_by != 0)
    return lg_job_refuse_action (error, record->committed_by,
                                 _ ("That simulation was saved as job {0}. Undo that job."));
  if (!record->result->saved)
    return lg_job_refuse_action (error, job,
                                 _ ("Job {0} saved nothing, so there is nothing to undo."));
  if (record->undone)
    return lg_job_refuse_action (error, job, _ ("Job {0} has been undone already."));
  if ((history = lg_history_list (project, error)) == NULL)
    return FALSE;
  for (guint i = history->len; i-- > 0;)
    {
      const LgJobRecord *later = history->pdata[i];

      if (later->result->job > job && later->result->saved && !later->undone)
        return lg_job_refuse_action (error, later->result->job,
                                     _ ("Jobs are undone latest first. Undo job {0} first."));
    }
  return !record->pruned
         || lg_job_refuse_action (
             error, job, _ ("The changes of job {0} are no longer kept, so it cannot be undone."));
}

static gboolean
has_changes (const LgTableResult *table)
{
  return table != NULL && table->changes != NULL && table->changes->changes->len > 0;
}

/* Returns: (transfer full): the job's record with its changes, if it can be undone. */
static LgJobRecord *
load_undoable (LgProject *project, const LgConfig *config, gint64 job, GError **error)
{
  g_autoptr (LgJobRecord) record = lg_history_load (project, job, error);

  if (record == NULL || !check_is_latest (project, record, error)
      || !lg_history_load_details (project, record->result, LG_DETAIL_CHANGES, error))
    return NULL;
  for (guint i = 0; i < record->result->tables->len; i++)
    {
      const LgTableResult *changed = record->result->tables->pdata[i];
      const LgTable *table = lg_config_find_table (config, changed->name);

      if (has_changes (changed) && (table == NULL || !lg_change_set_fits (changed->changes, table)))
        {
          g_set_error (error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED,
                       _ ("The name, columns or key of “%s” have changed since, so the job cannot "
                          "be undone."),
                       changed->name);
          return NULL;
        }
    }
  return g_steal_pointer (&record);
}

gboolean
lg_job_can_undo (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (LgJobRecord) record =
      config != NULL ? load_undoable (project, config, job, error) : NULL;

  return record != NULL;
}

typedef struct
{
  LgKeySet *values;
  LgKeySet *known; /* values to leave out, or NULL */
  guint n_columns;
  LgArena *arena;
} Collection;

static gboolean
collect_value (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Collection *collection = data;
  LgCell value = lg_key_pack (cells, collection->n_columns, collection->arena);

  if (collection->known == NULL || lg_key_set_find (collection->known, value) == LG_NO_ID)
    lg_key_set_add (collection->values, value);
  lg_arena_reset (collection->arena);
  return TRUE;
}

/* Returns: (transfer full): the values by which stored rows refer to nothing. */
static LgKeySet *
find_dangling (LgProject *project, const LgTable *table, const LgStep *step, GError **error)
{
  g_autoptr (LgKeySet) targets = lg_key_set_new (0);
  g_autoptr (LgKeySet) dangling = lg_key_set_new (0);
  g_autoptr (LgArena) arena = lg_arena_new ();
  guint n = step->columns->len;

  if (!lg_stored_rows_scan (project, step->target, &g_array_index (step->target_columns, guint, 0),
                            n, 0, collect_value, &(Collection){ targets, NULL, n, arena }, error)
      || !lg_stored_rows_scan (project, table, &g_array_index (step->columns, guint, 0), n, 0,
                               collect_value, &(Collection){ dangling, targets, n, arena }, error))
    return NULL;
  return g_steal_pointer (&dangling);
}

static gboolean
check_nothing_new_dangles (const LgKeySet *before, const LgKeySet *after, const LgTable *table,
                           const LgStep *step, GError **error)
{
  for (guint32 id = 0; id < lg_key_set_get_size (after); id++)
    if (lg_key_set_find (before, lg_key_set_get (after, id)) == LG_NO_ID)
      {
        g_set_error (error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED,
                     _ ("Undoing the job would leave rows of “%s” that refer to nothing in “%s”. "
                        "Change or delete those rows first."),
                     table->name, step->target->name);
        return FALSE;
      }
  return TRUE;
}

/* The first call notes what dangles already, which is not the undoing's fault; the second refuses
 * anything more. */
static gboolean
watch_references (LgProject *project, const LgConfig *config, const LgResult *result,
                  GPtrArray *before, gboolean is_after, GError **error)
{
  guint n_seen = 0;

  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];
      g_autoptr (LgPlan) plan = lg_plan_compile (config, table, result->started, error);

      if (plan == NULL)
        return FALSE;
      for (guint i = 0; i < plan->steps->len; i++)
        {
          const LgStep *step = lg_plan_get_step (plan, i);
          g_autoptr (LgKeySet) dangling = NULL;

          if (step->kind != LG_STEP_REFERENCE
              || !(has_changes (lg_result_find_table (result, table->name))
                   || has_changes (lg_result_find_table (result, step->target->name))))
            continue;
          if ((dangling = find_dangling (project, table, step, error)) == NULL)
            return FALSE;
          if (!is_after)
            g_ptr_array_add (before, g_steal_pointer (&dangling));
          else if (!check_nothing_new_dangles (before->pdata[n_seen++], dangling, table, step,
                                               error))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_no_later_edit (LgProject *project, const LgConfig *config, const LgJobRecord *record,
                     GError **error)
{
  g_autofree char *version = lg_project_dup_version (project, error);

  if (version == NULL || g_strcmp0 (version, record->version) == 0)
    return version != NULL;
  for (guint i = 0; i < record->result->tables->len; i++)
    {
      const LgTableResult *table = record->result->tables->pdata[i];

      if (has_changes (table)
          && !lg_history_match_stored_rows (project, record->result->job,
                                            lg_config_find_table (config, table->name),
                                            table->changes, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
undo (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (LgJobRecord) record =
      config != NULL ? load_undoable (project, config, job, error) : NULL;
  g_autoptr (GPtrArray) dangling =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_key_set_free);

  if (record == NULL || !check_no_later_edit (project, config, record, error)
      || !watch_references (project, config, record->result, dangling, FALSE, error))
    return FALSE;
  for (guint i = 0; i < record->result->tables->len; i++)
    {
      const LgTableResult *table = record->result->tables->pdata[i];
      g_autoptr (LgChangeSet) inverse =
          has_changes (table) ? lg_change_set_invert (table->changes) : NULL;

      if (inverse != NULL
          && !lg_stored_rows_apply (project, lg_config_find_table (config, table->name), inverse,
                                    error))
        return FALSE;
    }
  return watch_references (project, config, record->result, dangling, TRUE, error)
         && lg_history_mark_undone (project, job, error)
         && lg_job_audit (project, "undo", record->result, job, error);
}

gboolean
lg_job_undo (LgProject *project, gint64 job, GError **error)
{
  if (!lg_project_begin_write (project, error))
    return FALSE;
  if (undo (project, job, error))
    return lg_project_commit (project, error);
  lg_project_roll_back (project);
  return FALSE;
}
