#include "core/lg-job-words.h"

#include <glib/gi18n-lib.h>

#include "core/lg-time-text.h"

static const struct
{
  const char *label;
  const char *explanation;
  const char *kind;
} outcomes[] = {
  [LG_MODE_DEFAULT] = { N_ ("Each Source’s Own Mode"),
                        N_ ("Only sources that are set to Load change stored rows.") },
  [LG_MODE_TEST] = { N_ ("Test"),
                     N_ ("Finds the wrong rows, and tries the guards. Nothing is loaded."),
                     N_ ("Test") },
  [LG_MODE_SIMULATION] = { N_ ("Simulate"),
                           N_ ("Also shows what would change. Nothing is loaded until you commit "
                               "it."),
                           N_ ("Simulation") },
  [LG_MODE_SAVE] = { N_ ("Load"),
                     N_ ("Loads the accepted rows, unless a guard or a rule stops the job."),
                     N_ ("Not loaded") },
};

const char *
lg_outcome_get_label (LgMode mode)
{
  return _ (outcomes[mode].label);
}

const char *
lg_outcome_get_explanation (LgMode mode)
{
  return _ (outcomes[mode].explanation);
}

LgMode
lg_outcome_resolve (LgMode mode)
{
  return mode == LG_MODE_DEFAULT ? LG_MODE_TEST : mode;
}

char *
lg_job_dup_title (const LgResult *result)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, result->job);
  const char *subject = result->source;

  if (subject == NULL && result->action != LG_ACTION_LOAD && result->action != LG_ACTION_CHECK)
    subject = _ (lg_actions[result->action].label);
  if (subject == NULL && result->tables->len > 0)
    subject = ((LgTableResult *) g_ptr_array_index (result->tables, 0))->name;
  /* Translators: a job's number, then its source or table. */
  return subject != NULL ? g_strdup_printf (_ ("Job %s · %s"), number, subject)
                         : g_strdup_printf (_ ("Job %s"), number);
}

char *
lg_job_dup_listed_title (const LgJobRecord *record)
{
  const LgResult *result = record->result;
  g_autofree char *job = lg_job_dup_title (result);
  GString *title = g_string_new (job);
  guint n_files = 0;

  for (guint i = 0; i < result->tables->len; i++)
    {
      const char *path = ((const LgTableResult *) result->tables->pdata[i])->path;
      g_autofree char *file = path != NULL ? g_filename_display_basename (path) : NULL;

      if (file != NULL && (n_files == 0 || !g_str_has_suffix (title->str, file)))
        g_string_append_printf (title, n_files++ == 0 ? " (%s" : ", %s", file);
    }
  if (n_files > 0)
    g_string_append_c (title, ')');
  if (record->run != 0)
    g_string_append_printf (title, " · %s", _ ("part of Run All"));
  return g_string_free (title, FALSE);
}

char *
lg_job_dup_time (const LgResult *result)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (result->started / G_USEC_PER_SEC);

  return lg_time_dup_text (time);
}

const char *
lg_job_get_kind (const LgJobRecord *record)
{
  const LgResult *result = record->result;

  if (record->undone)
    return _ ("Undone");
  if (result->saved)
    return _ ("Loaded");
  if (record->committed_by != 0)
    return _ ("Simulation, committed");
  if (result->action == LG_ACTION_VALIDATE)
    return _ ("Check of stored rows");
  if (result->action == LG_ACTION_BASELINE)
    return _ ("Baseline");
  if (result->action == LG_ACTION_CHECK)
    return _ (lg_actions[LG_ACTION_CHECK].label);
  return _ (outcomes[lg_outcome_resolve (result->mode)].kind);
}

char *
lg_run_dup_title (const LgRecordedRun *run)
{
  g_autofree char *first = g_strdup_printf ("%" G_GINT64_FORMAT, run->id);
  g_autofree char *last = g_strdup_printf ("%" G_GINT64_FORMAT, run->last_job);

  return g_strdup_printf (_ ("Run All · jobs %s–%s"), first, last);
}

char *
lg_run_dup_time (const LgRecordedRun *run)
{
  return lg_job_dup_time (&(LgResult){ .started = run->started });
}

/* It is that of the job that matters most now: a waiting simulation, else a load. */
const char *
lg_run_get_kind (const LgRecordedRun *run)
{
  const LgJobRecord *chosen = run->records->pdata[0];
  gint64 job = run->to_commit != 0 ? run->to_commit : run->to_undo;

  for (guint i = 0; i < run->records->len; i++)
    {
      const LgJobRecord *record = run->records->pdata[i];

      if (record->result->job == job || (job == 0 && record->undone))
        chosen = record;
    }
  return lg_job_get_kind (chosen);
}

gint64
lg_job_count_findings (const LgResult *result)
{
  gint64 count = 0;

  for (guint t = 0; t < result->tables->len; t++)
    {
      const GPtrArray *rules = ((LgTableResult *) g_ptr_array_index (result->tables, t))->rules;

      for (guint i = 0; i < rules->len; i++)
        count += ((LgRuleResult *) g_ptr_array_index (rules, i))->count;
    }
  return count;
}

char *
lg_delivery_dup_title (gint64 job, const char *label)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, job);
  g_autofree char *title = g_strdup_printf (_ ("Job %s"), number);

  return job != 0 ? g_strjoin (" · ", title, label, NULL) : g_strdup (label);
}
