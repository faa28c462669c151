/* Taking back the latest saved job, or those of a Run All, by applying the inverse of each change
 * set. */
#include "job/recorded/lg-commit-private.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-recorded-run.h"
#include "job/run/lg-run-private.h"
#include "store/lg-job-query.h"
#include "store/lg-stored-rows.h"

#define MAX_NAMED_REPEATS 5

static gboolean
check_is_in_effect (const LgJobRecord *record, GError **error)
{
  gint64 job = record->result->job;

  if (record->committed_by != 0)
    return lg_job_refuse_action (error, record->committed_by,
                                 _ ("That simulation was committed as job {0}. Undo that job."));
  if (!record->result->saved)
    return lg_job_refuse_action (error, job,
                                 _ ("Job {0} loaded nothing, so there is nothing to undo."));
  if (record->undone)
    return lg_job_refuse_action (error, job, _ ("Job {0} has been undone already."));
  return !record->pruned
         || lg_job_refuse_action (
             error, job, _ ("The changes of job {0} are no longer kept, so it cannot be undone."));
}

/* Another writer's job can come between those of a run, and may rest on the ones before it.
 * @stranger is the latest load that is not of @run, or 0. */
static gboolean
check_run_is_unbroken (LgProject *project, gint64 run, gint64 stranger, GError **error)
{
  LgJobQuery query = { .in_effect = TRUE, .run = run, .before = stranger };
  gint64 earlier = run != 0 && stranger != 0 ? lg_history_find_id (project, &query, error) : 0;

  if (earlier <= 0)
    return earlier == 0;
  return lg_job_refuse_action (
      error, stranger,
      _ ("This Run All cannot be undone, because job {0} was loaded between its jobs and may rest "
         "on them. Load corrected files instead."));
}

/* Returns: (transfer full) (element-type LgJobRecord): what undoing @job covers, oldest first. */
static GPtrArray *
choose_jobs (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgJobRecord) asked = lg_history_load (project, job, error);
  g_autoptr (GPtrArray) chosen =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_job_record_free);
  LgJobQuery query = { .in_effect = TRUE };
  gint64 latest, next;

  if (asked == NULL || !check_is_in_effect (asked, error)
      || (latest = lg_history_find_id (project, &query, error)) < 0)
    return NULL;
  for (next = latest; next > 0;)
    {
      g_autoptr (LgJobRecord) record = lg_history_load (project, next, error);

      if (record == NULL)
        return NULL;
      if (next != job && (asked->run == 0 || record->run != asked->run))
        break;
      if (!check_is_in_effect (record, error))
        return NULL;
      g_ptr_array_insert (chosen, 0, g_steal_pointer (&record));
      query.before = next;
      if ((next = lg_history_find_id (project, &query, error)) < 0)
        return NULL;
    }
  if (chosen->len > 0)
    return check_run_is_unbroken (project, asked->run, next, error) ? g_steal_pointer (&chosen)
                                                                    : NULL;
  lg_job_refuse_action (error, latest, _ ("Jobs are undone latest first. Undo job {0} first."));
  return NULL;
}

static gboolean
has_changes (const LgTableResult *table)
{
  return table != NULL && table->changes != NULL && table->changes->changes->len > 0;
}

/* Gives @record its changes, if they still fit their tables. */
static gboolean
load_changes (LgProject *project, const LgConfig *config, const LgJobRecord *record, GError **error)
{
  if (!lg_history_load_details (project, record->result, LG_DETAIL_CHANGES, error))
    return FALSE;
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
          return FALSE;
        }
    }
  return TRUE;
}

/* So that only one job's are in memory at a time. */
static void
drop_changes (const LgJobRecord *record)
{
  for (guint i = 0; i < record->result->tables->len; i++)
    g_clear_pointer (&((LgTableResult *) record->result->tables->pdata[i])->changes,
                     lg_change_set_unref);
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
      return lg_fail (error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED,
                      _ ("Undoing the job would leave rows of “%s” that refer to nothing in “%s”. "
                         "Change or delete those rows first."),
                      table->name, step->target->name);
  return TRUE;
}

/* The rows that hold the values of a `unique` column. */
typedef struct
{
  const LgKeySet *before; /* the holdings then, or NULL */
  LgKeySet *holdings;     /* each a value and a row's key */
  LgKeySet *values;
  GArray *first; /* per value: the id of its first holding */
  guint n_cells;
  GString *named; /* the repeats that are new */
  guint n_repeats;
  LgArena *arena;
} Holders;

static void
name_holder (Holders *holders, guint32 holding, const char *before)
{
  LgCell *cells = lg_arena_array (holders->arena, LgCell, holders->n_cells);
  g_autoptr (GString) key = g_string_new (NULL);

  lg_key_unpack (lg_key_set_get (holders->holdings, holding), cells, holders->n_cells);
  lg_key_append_text (key, cells + 1, holders->n_cells - 1);
  g_string_append_printf (g_string_append (holders->named, before), _ ("“%s”"), key->str);
}

static gboolean
is_restored (const Holders *holders, guint32 holding)
{
  return holders->before != NULL
         && lg_key_set_find (holders->before, lg_key_set_get (holders->holdings, holding))
                == LG_NO_ID;
}

static gboolean
collect_holder (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Holders *holders = data;

  if (cells[0].text == NULL)
    return TRUE;
  lg_arena_reset (holders->arena);

  guint32 holding =
      lg_key_set_add (holders->holdings, lg_key_pack (cells, holders->n_cells, holders->arena));
  guint32 value = lg_key_set_add (holders->values, cells[0]);
  if (value == holders->first->len)
    g_array_append_val (holders->first, holding);

  guint32 first = g_array_index (holders->first, guint32, value);
  if (first != holding && (is_restored (holders, first) || is_restored (holders, holding))
      && holders->n_repeats++ < MAX_NAMED_REPEATS)
    {
      name_holder (holders, first, holders->n_repeats > 1 ? "; " : "");
      name_holder (holders, holding, ", ");
    }
  return TRUE;
}

/* Returns: (transfer full): the holdings, unless one that was not there @before is a repeat. */
static LgKeySet *
find_holdings (LgProject *project, const LgTable *table, const LgPlan *plan, const LgStep *step,
               const LgKeySet *before, GError **error)
{
  g_autoptr (GArray) columns =
      g_array_prepend_vals (g_array_copy (plan->key), step->columns->data, 1);
  g_autoptr (LgKeySet) holdings = lg_key_set_new (0);
  g_autoptr (LgKeySet) values = lg_key_set_new (0);
  g_autoptr (GArray) first = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GString) named = g_string_new (NULL);
  g_autoptr (LgArena) arena = lg_arena_new ();
  Holders holders = { before, holdings, values, first, columns->len, named, 0, arena };

  if (!lg_stored_rows_scan (project, table, &g_array_index (columns, guint, 0), columns->len, 0,
                            collect_holder, &holders, error))
    return NULL;
  if (holders.n_repeats == 0)
    return g_steal_pointer (&holdings);
  g_set_error (
      error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED,
      _ ("Undoing the job would give rows of “%s” the same value in “%s”, which is unique: "
         "%s%s. Change the row that has the value now first."),
      table->name, lg_table_get_column (table, lg_columns_get (columns, 0))->name, named->str,
      holders.n_repeats > MAX_NAMED_REPEATS ? "; …" : "");
  return NULL;
}

/* The first call notes what dangles or repeats already, which is not the undoing's fault; the
 * second refuses anything more. Unless the project @is_edited, a repeat can only be as it was
 * before the job. */
static gboolean
watch_constraints (LgProject *project, const LgConfig *config, const LgResult *result,
                   gboolean is_edited, GPtrArray *before, gboolean is_after, GError **error)
{
  guint n_seen = 0;

  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];
      g_autoptr (LgPlan) plan = lg_plan_compile (config, table, result->started, error);
      gboolean is_changed = has_changes (lg_result_find_table (result, table->name));

      if (plan == NULL)
        return FALSE;
      for (guint i = 0; i < plan->steps->len; i++)
        {
          const LgStep *step = lg_plan_get_step (plan, i);
          gboolean is_unique = step->kind == LG_STEP_UNIQUE && is_changed && is_edited;

          if (!is_unique
              && (step->kind != LG_STEP_REFERENCE
                  || !(is_changed
                       || has_changes (lg_result_find_table (result, step->target->name)))))
            continue;

          const LgKeySet *noted = is_after ? before->pdata[n_seen++] : NULL;
          g_autoptr (LgKeySet) found =
              is_unique ? find_holdings (project, table, plan, step, noted, error)
                        : find_dangling (project, table, step, error);
          if (found == NULL)
            return FALSE;
          if (!is_after)
            g_ptr_array_add (before, g_steal_pointer (&found));
          else if (!is_unique && !check_nothing_new_dangles (noted, found, table, step, error))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_no_later_edit (LgProject *project, const LgConfig *config, const LgJobRecord *record,
                     GError **error)
{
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
undo (LgProject *project, const LgConfig *config, const LgJobRecord *record, GError **error)
{
  gint64 job = record->result->job;
  g_autofree char *version = lg_project_dup_version (project, error);
  gboolean is_edited = version != NULL && g_strcmp0 (version, record->version) != 0;
  g_autoptr (GPtrArray) before = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_key_set_free);

  if (version == NULL || (is_edited && !check_no_later_edit (project, config, record, error))
      || !watch_constraints (project, config, record->result, is_edited, before, FALSE, error))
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
  return watch_constraints (project, config, record->result, is_edited, before, TRUE, error)
         && lg_history_mark_undone (project, job, error)
         && lg_job_audit (project, "undo", record->result, job, error);
}

/* Unless it @applies, it only sees whether the jobs could be undone. */
static GPtrArray *
go_back (LgProject *project, gint64 job, gboolean applies, GError **error)
{
  if (!(applies ? lg_project_begin_write : lg_project_begin_read) (project, error))
    return NULL;

  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (GPtrArray) chosen = config != NULL ? choose_jobs (project, job, error) : NULL;
  gboolean ok = chosen != NULL;

  for (guint i = ok ? chosen->len : 0; ok && i-- > 0;)
    {
      ok = load_changes (project, config, chosen->pdata[i], error)
           && (!applies || undo (project, config, chosen->pdata[i], error));
      drop_changes (chosen->pdata[i]);
    }
  return lg_project_end (project, ok, error) && ok ? lg_job_records_list_results (chosen) : NULL;
}

GPtrArray *
lg_job_plan_undo (LgProject *project, gint64 job, GError **error)
{
  return go_back (project, job, FALSE, error);
}

gboolean
lg_job_can_undo (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) chosen = lg_job_plan_undo (project, job, error);

  return chosen != NULL;
}

GPtrArray *
lg_job_undo_run (LgProject *project, gint64 job, GError **error)
{
  return go_back (project, job, TRUE, error);
}

gboolean
lg_job_undo (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) undone = lg_job_undo_run (project, job, error);

  return undone != NULL;
}
