#include "job/recorded/lg-overview.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-recorded-run.h"
#include "job/sources/lg-due.h"
#include "model/results/lg-verdict.h"
#include "model/waivers/lg-waiver.h"
#include "store/lg-job-query.h"

/* A job without a source is forgotten once so many others have followed it. */
#define LOOK_BACK 500
#define MOST_NAMED 3
#define ALL_BUT_CHECKS (~(1U << LG_ACTION_CHECK))

static void
concern_free (gpointer data)
{
  LgConcern *concern = data;

  g_clear_pointer (&concern->job, lg_result_unref);
  g_free (concern->subject);
  g_free (concern->detail);
  g_free (concern);
}

static void
source_state_free (gpointer data)
{
  LgSourceState *state = data;

  g_free (state->name);
  lg_job_record_free (state->last);
  g_free (state);
}

void
lg_overview_free (LgOverview *overview)
{
  g_ptr_array_unref (overview->concerns);
  g_ptr_array_unref (overview->sources);
  g_clear_pointer (&overview->recent, g_ptr_array_unref);
  g_ptr_array_unref (overview->runs);
  g_free (overview);
}

/* Takes @detail. */
static void
add_concern (LgOverview *overview, LgConcernKind kind, LgResult *job, const char *subject,
             guint count, char *detail)
{
  LgConcern *concern = g_new0 (LgConcern, 1);

  concern->kind = kind;
  concern->job = job != NULL ? lg_result_ref (job) : NULL;
  concern->subject = g_strdup (subject);
  concern->count = count;
  concern->detail = detail;
  g_ptr_array_add (overview->concerns, concern);
}

/* Returns: (nullable): the source of @job, or else its first table. */
static const char *
get_subject (const LgResult *job)
{
  if (job->source != NULL || job->tables->len == 0)
    return job->source;
  return ((const LgTableResult *) job->tables->pdata[0])->name;
}

static void
note_surprises (LgOverview *overview, const LgConfig *config, LgResult *job)
{
  const char *first = NULL;
  guint count = 0;

  for (guint t = 0; t < job->tables->len; t++)
    {
      const LgTableResult *judged = job->tables->pdata[t];
      const LgTable *table = lg_config_find_table (config, judged->name);

      for (guint i = 0; table != NULL && i < judged->surprises->len; i++)
        {
          const LgSurprise *surprise = judged->surprises->pdata[i];

          if (!lg_table_mutes_surprise (table, surprise) && count++ == 0)
            first = surprise->message;
        }
    }
  if (count > 0)
    add_concern (overview, LG_CONCERN_SURPRISES, job, get_subject (job), count, g_strdup (first));
}

/* @record is the latest of its source or table. Whoever committed or undid it has dealt with its
 * surprises. */
static void
note_latest_job (LgOverview *overview, const LgConfig *config, const LgJobRecord *record)
{
  LgResult *job = record->result;

  if (job->status >= LG_STATUS_SKIPPED)
    add_concern (overview, lg_result_ended_in_error (job) ? LG_CONCERN_FAILED : LG_CONCERN_STOPPED,
                 job, get_subject (job), 1, g_strdup (job->reason));
  else if (!record->undone && job->action != LG_ACTION_COMMIT)
    note_surprises (overview, config, job);
}

static gboolean
add_source (LgOverview *overview, LgProject *project, const LgConfig *config,
            const LgSource *source, gint64 now, GError **error)
{
  const LgJobQuery query = { .source = source->name, .actions = ALL_BUT_CHECKS, .limit = 1 };
  g_autoptr (GPtrArray) last = lg_history_find (project, &query, error);
  LgSourceState *state;
  gint64 due;

  if (last == NULL || !lg_due_find (project, source, now, &due, error))
    return FALSE;
  state = g_new0 (LgSourceState, 1);
  state->name = g_strdup (source->name);
  state->last = last->len > 0 ? g_ptr_array_steal_index (last, 0) : NULL;
  state->is_due = due != 0;
  state->next_run = due != 0 ? due : lg_schedule_find_next (source->schedule, now);
  g_ptr_array_add (overview->sources, state);
  if (state->last != NULL)
    note_latest_job (overview, config, state->last);
  if (!source->guards)
    add_concern (overview, LG_CONCERN_UNGUARDED_SOURCE, NULL, source->name, 1, NULL);
  return TRUE;
}

/* Takes each table out of the set @unseen with its latest job. */
static gboolean
is_latest_of_table (const LgJobRecord *outline, gpointer unseen)
{
  const char *table = get_subject (outline->result);

  return table != NULL && g_hash_table_remove (unseen, table);
}

static gboolean
has_source_followed (const LgOverview *overview, const LgResult *job)
{
  for (guint i = 0; i < overview->sources->len; i++)
    {
      const LgJobRecord *last = ((const LgSourceState *) overview->sources->pdata[i])->last;
      const LgTableResult *table = last != NULL && last->result->job > job->job
                                       ? lg_result_find_table (last->result, get_subject (job))
                                       : NULL;

      if (table != NULL && table->file != NULL)
        return TRUE;
    }
  return FALSE;
}

static gboolean
note_jobs_without_source (LgOverview *overview, LgProject *project, const LgConfig *config,
                          GError **error)
{
  g_autoptr (GHashTable) unseen = g_hash_table_new (g_str_hash, g_str_equal);
  gint64 next = lg_history_get_next_id (project, error);
  const LgJobQuery query = {
    .lacks_source = TRUE,
    .actions = ALL_BUT_CHECKS & ~(1U << LG_ACTION_EDIT),
    .after = MAX (next - 1 - LOOK_BACK, 0),
    .filter = is_latest_of_table,
    .filter_data = unseen,
    .limit = config->tables->len,
  };
  g_autoptr (GPtrArray) records = NULL;

  for (guint i = 0; i < config->tables->len; i++)
    g_hash_table_add (unseen, ((LgTable *) config->tables->pdata[i])->name);
  if (next < 0 || (records = lg_history_find (project, &query, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < records->len; i++)
    if (!has_source_followed (overview, ((LgJobRecord *) records->pdata[i])->result))
      note_latest_job (overview, config, records->pdata[i]);
  return TRUE;
}

static LgConcern *
find_concern_of (const LgOverview *overview, gint64 job)
{
  for (guint i = 0; i < overview->concerns->len; i++)
    {
      LgConcern *concern = overview->concerns->pdata[i];

      if (concern->job != NULL && concern->job->job == job)
        return concern;
    }
  return NULL;
}

/* A later job takes the place of a scheduled run, but may not have brought that run's rows. */
static gboolean
note_missed (LgOverview *overview, LgProject *project, GError **error)
{
  g_autoptr (GArray) unseen = lg_due_list_unseen (project, error);
  g_autoptr (LgJobRecord) record = NULL;
  gint64 last = 0;
  guint count = 0;

  for (guint i = 0; unseen != NULL && i < unseen->len; i++)
    {
      LgConcern *own = find_concern_of (overview, g_array_index (unseen, gint64, i));

      if (own != NULL)
        own->is_unseen = TRUE;
      else
        {
          last = g_array_index (unseen, gint64, i);
          count++;
        }
    }
  if (count == 0)
    return unseen != NULL;
  if ((record = lg_history_load (project, last, error)) == NULL)
    return FALSE;
  add_concern (overview, LG_CONCERN_MISSED, record->result, NULL, count,
               g_strdup (record->result->reason));
  find_concern_of (overview, last)->is_unseen = TRUE;
  return TRUE;
}

static gboolean
note_waiting (LgOverview *overview, LgProject *project, GError **error)
{
  g_autoptr (GPtrArray) waiting = lg_history_list_waiting (project, error);

  if (waiting != NULL && waiting->len > 0)
    {
      LgResult *first = ((LgJobRecord *) waiting->pdata[0])->result;
      g_autoptr (GPtrArray) results = lg_job_records_list_results (waiting);
      g_autoptr (LgRunSummary) summary = lg_run_summary_new (results);
      gboolean is_alone = waiting->len == 1;

      add_concern (
          overview, LG_CONCERN_WAITING, first, is_alone ? get_subject (first) : NULL, waiting->len,
          is_alone ? lg_result_dup_change_summary (first) : lg_run_summary_dup_changes (summary));
    }
  return waiting != NULL;
}

static void
note_guards (LgOverview *overview, const LgTable *table)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < table->guards->len; i++)
    {
      const LgGuard *guard = table->guards->pdata[i];

      if (!guard->enabled)
        g_ptr_array_add (names, guard->name != NULL ? guard->name : guard->code);
    }
  if (names->len > 0)
    add_concern (overview, LG_CONCERN_GUARDS_OFF, NULL, table->name, names->len,
                 lg_names_join (names, MOST_NAMED));
}

static void
note_waivers (LgOverview *overview, const LgTable *table, gint64 now, LgWaiverState state,
              LgConcernKind kind)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < table->waivers->len; i++)
    {
      const LgWaiver *waiver = table->waivers->pdata[i];

      if (lg_waiver_get_state (waiver, table, now, -1) != state)
        continue;

      g_autofree char *rule = lg_waiver_dup_rule_name (waiver, table);
      /* Translators: the rule that a waiver is for, then a date. */
      g_ptr_array_add (names, g_strdup_printf (_ ("%s (last day %s)"), rule, waiver->until));
    }
  if (names->len > 0)
    add_concern (overview, kind, NULL, table->name, names->len, lg_names_join (names, MOST_NAMED));
}

static int
compare_concerns (gconstpointer a, gconstpointer b)
{
  return (int) (*(LgConcern *const *) a)->kind - (int) (*(LgConcern *const *) b)->kind;
}

static gboolean
read_recent (LgOverview *overview, LgProject *project, GError **error)
{
  overview->recent = lg_history_list_entries (project, 0, LG_OVERVIEW_N_RECENT, error);
  for (guint i = 0; overview->recent != NULL && i < overview->recent->len; i++)
    {
      gint64 id = ((const LgJobRecord *) overview->recent->pdata[i])->run;
      LgRecordedRun *run = NULL;

      if (id != 0 && (run = lg_recorded_run_load (project, id, error)) == NULL)
        return FALSE;
      g_ptr_array_add (overview->runs, run);
    }
  return overview->recent != NULL;
}

static gboolean
read_history (LgOverview *overview, LgProject *project, const LgConfig *config, gint64 now,
              GError **error)
{
  for (guint i = 0; i < config->sources->len; i++)
    if (!add_source (overview, project, config, config->sources->pdata[i], now, error))
      return FALSE;
  return read_recent (overview, project, error)
         && note_jobs_without_source (overview, project, config, error)
         && note_missed (overview, project, error) && note_waiting (overview, project, error);
}

LgOverview *
lg_overview_load (LgProject *project, const LgConfig *config, gint64 now, GError **error)
{
  g_autoptr (LgOverview) overview = g_new0 (LgOverview, 1);

  overview->concerns = g_ptr_array_new_with_free_func (concern_free);
  overview->sources = g_ptr_array_new_with_free_func (source_state_free);
  overview->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_recorded_run_free);
  if (!lg_project_begin_read (project, error)
      || !lg_project_end (project, read_history (overview, project, config, now, error), error))
    return NULL;
  if (!config->guard_adhoc_jobs)
    add_concern (overview, LG_CONCERN_UNGUARDED_BY_HAND, NULL, NULL, 1, NULL);
  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];

      note_guards (overview, table);
      note_waivers (overview, table, now, LG_WAIVER_ENDED, LG_CONCERN_WAIVERS_ENDED);
      note_waivers (overview, table, now, LG_WAIVER_ENDING, LG_CONCERN_WAIVERS_ENDING);
    }
  g_ptr_array_sort (overview->concerns, compare_concerns);
  return g_steal_pointer (&overview);
}
