/* From what the steps found to the job's counts and status. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/sources/lg-sources-private.h"
#include "job/stages/lg-noticing-private.h"
#include "job/state/lg-waiving-private.h"
#include "store/history/lg-known-findings.h"
#include "value/lg-byte-count.h"
#include "value/types/lg-figures.h"

static char *
describe_failure (const LgLoad *load, const LgStep *step, const LgTally *tally)
{
  const LgRuleResult *rule = tally->result;
  g_autofree char *count = lg_count_format_fixed (rule->count);
  g_autofree char *threshold = lg_count_format_fixed (rule->threshold);

  if (rule->status == LG_RULE_ERROR)
    return g_strdup_printf (_ ("“%s” could not run on “%s”: %s"), rule->name, load->table->name,
                            rule->reason);
  if (step->kind == LG_STEP_GUARD)
    return g_strdup_printf (
        g_dngettext (
            GETTEXT_PACKAGE, "The guard “%s” counts %s row of “%s”, and its threshold is %s. %s",
            "The guard “%s” counts %s rows of “%s”, and its threshold is %s. %s", rule->count),
        rule->name, count, load->table->name, threshold, tally->first_message);
  if (step->kind == LG_STEP_CHECK)
    return g_strdup_printf (_ ("The file rule “%s” is broken in “%s”. %s"), rule->name,
                            load->table->name, tally->first_message);
  if (rule->category == LG_CATEGORY_STRUCTURE)
    return g_strdup (tally->first_message);
  if (rule->category == LG_CATEGORY_CONSTRAINT)
    return g_strdup_printf (_ ("The column “%s” of “%s” stops the job. %s"),
                            lg_load_get_column_name (load, step->column), load->table->name,
                            tally->first_message);
  if (rule->threshold >= 0 && rule->count >= rule->threshold)
    return g_strdup_printf (
        _ ("The rule “%s” of “%s” is broken in %s rows, and stops the job at %s."), rule->name,
        load->table->name, count, threshold);
  return g_strdup_printf (_ ("“%s” is broken in “%s”, which stops the job. %s"), rule->name,
                          load->table->name, tally->first_message);
}

/* A rule that could not judge some rows has not passed. */
static void
withhold_pass (LgLoad *load, const LgStep *doubt)
{
  gint64 count = load->tallies[doubt->index].result->count;
  g_autofree char *figure = lg_count_format_fixed (count);
  g_autofree char *reason = g_strdup_printf (
      dngettext (GETTEXT_PACKAGE, "%s value was not checked. No other breaks it.",
                 "%s values were not checked. No other breaks it.", (gulong) count),
      figure);

  if (count > 0 && load->tallies[doubt->index - 1].result->status == LG_RULE_PASSED)
    lg_load_skip_step (load, lg_load_get_step (load, doubt->index - 1), reason);
}

static void
judge_step (LgLoad *load, const LgStep *step)
{
  const LgTally *tally = &load->tallies[step->index];
  LgRuleResult *rule = tally->result;
  LgResult *result = load->job->result;
  gboolean fails = rule->impact == LG_IMPACT_FAIL_JOB;

  if (step->doubted != NULL)
    withhold_pass (load, step);
  if (step->rule != NULL)
    {
      gint64 limit = lg_threshold_resolve (step->rule->fail_at, load->pass.rows->len);

      rule->threshold = limit < G_MAXINT64 ? limit : -1;
      fails |= rule->count >= limit || lg_rule_stops (step->rule);
    }
  if (rule->status == LG_RULE_ERROR || (rule->count > 0 && fails))
    {
      g_autofree char *reason = describe_failure (load, step, tally);

      rule->failed_job = TRUE;
      lg_job_fail (load->job, step->info.stage, "%s", reason);
    }
  else if (rule->count > 0 && rule->impact > LG_IMPACT_WARNING)
    result->status = MAX (result->status, LG_STATUS_PARTIAL);
}

static void
count_rows (LgLoad *load)
{
  LgRowCounts *rows = &load->result->rows;
  const GArray *changes = load->changes->changes;
  gint64 n_accepted = (gint64) lg_count_bytes ((const guint8 *) load->pass.flags->data,
                                               load->pass.rows->len, LG_ROW_REJECTED, 0);
  gint64 brought_changes = 0;

  rows->read = load->pass.rows->len;
  rows->stored = load->job->validating ? rows->read : lg_load_count_stored (load);
  rows->accepted += n_accepted;
  for (guint32 index = 0; index < load->pass.downloaded->len; index++)
    rows->downloaded += lg_load_is_downloaded (load, index);
  if (load->job->validating)
    rows->matched += n_accepted;
  else if (load->n_stored > 0)
    for (guint32 index = 0; index < load->pass.rows->len; index++)
      rows->matched +=
          lg_load_is_accepted (load, index) && lg_load_get_row (load, index)->key < load->n_stored;
  rows->rejected = rows->read - rows->accepted;
  rows->unmatched = rows->accepted - rows->matched;
  if (!load->job->result->has_changes || load->table->key->len == 0)
    return;
  for (guint i = 0; i < changes->len; i++)
    {
      const LgChange *change = &g_array_index (changes, LgChange, i);
      gboolean is_brought = change->index < load->pass.rows->len;

      rows->added += change->kind == LG_CHANGE_ADDED && is_brought;
      rows->updated += change->kind == LG_CHANGE_UPDATED && is_brought;
      rows->deleted += change->kind == LG_CHANGE_DELETED;
      rows->derived += change->kind != LG_CHANGE_DELETED && !is_brought;
      rows->derived_added += change->kind == LG_CHANGE_ADDED && !is_brought;
      brought_changes += is_brought;
    }
  rows->unchanged = rows->accepted - brought_changes;
}

static void
describe_stages (LgLoad *load)
{
  const LgJob *job = load->job;
  LgTableResult *result = load->result;
  LgStage last = job->result->mode != LG_MODE_TEST ? LG_STAGE_OUTCOME
                 : job->validating                 ? LG_STAGE_CHANGES
                                                   : LG_STAGE_GUARDS;
  gint64 rows = result->rows.read;
  gint64 n_fallen[LG_N_STAGES] = { 0 };

  for (guint32 index = 0; index < load->pass.rows->len; index++)
    if (!lg_load_is_accepted (load, index))
      {
        guint blamed = *lg_load_get_flags (load, index) >> LG_ROW_STAGE_SHIFT;

        n_fallen[blamed > 0 ? blamed - 1 : LG_STAGE_RULES]++;
      }
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    {
      LgStageResult *described = &result->stages[stage];

      described->status = stage <= last ? LG_STAGE_DONE : LG_STAGE_SKIPPED;
      if (stage == LG_STAGE_OUTCOME && job->failed_at < LG_N_STAGES
          && !lg_job_shows_simulation (job))
        described->status = LG_STAGE_SKIPPED;
      if (stage == job->failed_at)
        described->status = LG_STAGE_STOPPED;
      described->rows_in = rows;
      rows = stage >= MIN (last, LG_STAGE_GUARDS)
                 ? result->rows.accepted
                 : MAX (rows - n_fallen[stage], result->rows.accepted);
      described->rows_out = rows;
    }
}

/* Built-in codes that found nothing would only bury the user's own. */
static void
leave_out_quiet_steps (LgLoad *load)
{
  for (guint i = load->plan->steps->len; i-- > 0;)
    {
      const LgStep *step = lg_load_get_step (load, i);
      const LgTally *tally = &load->tallies[i];
      gboolean is_implied = i < LG_N_FIXED_STEPS || step->kind == LG_STEP_TYPE
                            || step->kind == LG_STEP_PARENT_REJECTED || step->doubted != NULL;
      gboolean is_idle = tally->result->status == LG_RULE_NOT_RUN
                         && (load->extract == NULL || load->job->request->only != 0
                             || (step->info.built_in && load->job->validating)
                             || (step->info.built_in && load->job->request->by_hand));

      if (tally->muted || is_idle || (is_implied && tally->result->count == 0))
        {
          g_ptr_array_remove_index (load->result->rules, i);
          load->tallies[i].result = NULL;
        }
    }
}

static gboolean
finish_load (LgLoad *load, GError **error)
{
  LgJob *job = load->job;
  gboolean is_involved = load->extract != NULL
                         || (load->changes->changes->len > 0 && job->result->has_changes)
                         || lg_finding_list_get_size (load->result->findings) > 0;

  if (!is_involved)
    {
      g_ptr_array_remove (job->result->tables, g_steal_pointer (&load->result));
      return TRUE;
    }
  describe_stages (load);
  leave_out_quiet_steps (load);
  if (job->result->has_changes)
    load->result->changes = lg_change_set_ref (load->changes);
  if (!lg_finding_list_seal (load->result->findings, error)
      || !lg_history_mark_known (job->project, job->result, load->result, error))
    return FALSE;
  lg_load_count_waived (load);
  return lg_load_report_sums (load, error) && lg_load_list_rejected (load, error);
}

static int
get_role (const LgConfig *config, gconstpointer result)
{
  const char *name = (*(const LgTableResult *const *) result)->name;

  return (int) lg_config_get_role (config, lg_config_find_table (config, name));
}

static int
compare_roles (gconstpointer a, gconstpointer b, gpointer config)
{
  return get_role (config, a) - get_role (config, b);
}

gboolean
lg_job_tally (LgJob *job, GError **error)
{
  LgRowCounts total;

  for (guint i = 0; i < job->loads->len; i++)
    count_rows (lg_job_get_load (job, i));
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    for (guint l = 0; l < job->loads->len; l++)
      {
        LgLoad *load = lg_job_get_load (job, l);

        for (guint i = 0; i < load->plan->steps->len; i++)
          if (lg_load_get_step (load, i)->info.stage == stage)
            judge_step (load, lg_load_get_step (load, i));
      }
  total = lg_result_sum_rows (job->result);

  /* A row that stays bad must not fail each job of an incremental source that has no news. */
  if (total.read > lg_job_count_retried (job) && total.accepted == 0)
    lg_job_fail (job, LG_STAGE_RULES, _ ("No row was accepted."));
  if (total.rejected > 0)
    job->result->status = MAX (job->result->status, LG_STATUS_PARTIAL);
  if (job->result->status == LG_STATUS_FAILED && job->run_all != NULL && job->run_all->skippable)
    job->result->status = LG_STATUS_SKIPPED;

  for (guint i = 0; i < job->loads->len; i++)
    if (!finish_load (lg_job_get_load (job, i), error))
      return FALSE;
  /* A simulation that is written counts them while it waits for its zip. */
  if (job->request->kind < LG_JOB_RUN || !lg_job_shows_simulation (job))
    lg_job_count_transitions (job);
  g_ptr_array_sort_with_data (job->result->tables, compare_roles, job->config);
  return TRUE;
}
