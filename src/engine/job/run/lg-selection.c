/* Which of a table's steps a job runs. Each one that it does not is given the reason. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-value-rules.h"

static gboolean
is_wanted (const LgStep *step, LgOnly only)
{
  static const LgOnly kinds[LG_STEP_GUARD + 1] = {
    [LG_STEP_REQUIRED] = LG_ONLY_REQUIRED,          [LG_STEP_LOOKUP] = LG_ONLY_LOOKUPS,
    [LG_STEP_TABLE_LOOKUP] = LG_ONLY_LOOKUPS,       [LG_STEP_REFERENCE] = LG_ONLY_REFERENCES,
    [LG_STEP_PARENT_REJECTED] = LG_ONLY_REFERENCES, [LG_STEP_SQL] = LG_ONLY_SQL,
  };

  return only == 0 || step->kind == LG_STEP_TYPE || (kinds[step->kind] & only) != 0;
}

/* A row that moves to another country meets its rules with the values that it has. */
static gboolean
may_meet_moved_rows (const LgLoad *load, const LgStep *step)
{
  return step->limits->len > 0 && lg_load_gives_column (load, load->plan->country)
         && lg_step_judges_rows_alone (step);
}

static gboolean
types_the_key (const LgLoad *load, const LgStep *step)
{
  return step->kind == LG_STEP_TYPE && lg_columns_contain (load->plan->key, step->column);
}

static const char *
explain_listing (const LgJob *job)
{
  return job->policy->deletes_listed
             ? _ ("A delete job runs only key rules and guards.")
             : _ ("A job that only names stored rows runs only key rules and guards.");
}

static const char *
find_obstacle_to_guard (const LgLoad *load, const LgStep *step)
{
  const LgJob *job = load->job;

  if (job->validating)
    return _ ("Stored rows are not being changed.");
  if (load->table->key->len == 0)
    return _ ("The table has no key, so it has no stored rows to guard.");
  if (job->request->project == NULL && !job->result->has_changes)
    return _ ("With no project, there are no stored rows to guard.");
  if (!job->result->guards_on && job->request->only_code == NULL)
    return job->source != NULL ? _ ("Guards are switched off for this source.")
                               : _ ("Guards are switched off for jobs without a source.");
  if (load->extract != NULL && !load->related.may_derive && !lg_step_counts_cleared (step)
      && !lg_predicate_sees_deletions (step->predicate) && !lg_load_gives_any_column (load, step)
      && !lg_load_has_ordinal (load, step->columns))
    return _ ("None of its columns is in the extract.");
  return NULL;
}

static const char *
find_obstacle_to_check (const LgLoad *load, const LgStep *step)
{
  const LgJob *job = load->job;
  const LgKind *kind = step->check->kind;
  gboolean looks_back = lg_step_has_flag (step, LG_KIND_LOOKS_BACK);

  if (job->request->max_rows > 0)
    return _ ("A preview does not see the whole extract.");
  if (job->request->by_hand)
    return _ ("An edit by hand is not an extract.");
  if (load->result->input->where != NULL)
    return _ ("A condition chooses the rows, and may find none.");
  if (job->validating && lg_step_has_flag (step, LG_KIND_FOR_EXTRACTS))
    return _ ("It judges extracts, not stored rows.");
  if (job->policy->lists_keys && kind != &lg_not_empty_check)
    return explain_listing (job);
  if ((looks_back || kind == &lg_surprises_check) && lg_load_is_sent_back (load))
    return _ ("These are corrected rows, not a whole delivery.");
  if (looks_back && job->source == NULL)
    return _ ("It compares a file with the last one from its source, and this file has no source.");
  if ((looks_back || kind == &lg_not_empty_check) && job->source != NULL
      && lg_source_is_delta (job->source))
    return _ ("The source brings only changes.");

  /* The supplier's figure says that the column should have come. */
  if (lg_request_find_expected (job->request, load->table->name, step->info.code) != NULL)
    return NULL;
  if (kind != &lg_surprises_check && !lg_load_gives_any_column (load, step))
    return _ ("None of its columns is in the extract.");
  return NULL;
}

static const char *
find_obstacle_to_rule (const LgLoad *load, const LgStep *step)
{
  const LgJob *job = load->job;
  gboolean runs_regardless = step->kind == LG_STEP_REQUIRED || step->kind == LG_STEP_COLUMNS_EXIST
                             || lg_step_is_sql_rule (step) || step == load->plan->parent
                             || may_meet_moved_rows (load, step);

  if (job->policy->lists_keys && !types_the_key (load, step))
    return explain_listing (job);
  if ((job->validating || (load->binding.is_as_stored && !job->request->by_hand))
      && lg_step_judges_spelling (step, load->plan))
    return _ ("It judges how values are written, and stored values are all written one way.");
  if (step->judge.kind == &lg_listed_rule && LG_LISTED_RULE (step->rule)->file == NULL
      && (job->validating || job->request->by_hand || load->binding.is_as_stored))
    return _ ("It looks in another sheet of the extract, and these rows come without one.");
  if (!runs_regardless && !lg_load_gives_any_column (load, step))
    return _ ("None of its columns is in the extract.");
  return step->target != NULL ? lg_job_explain_partial_view (job, step->target) : NULL;
}

/* Returns: (nullable): why the step does not run. */
static const char *
find_obstacle (const LgLoad *load, const LgStep *step)
{
  const LgRequest *request = load->job->request;
  const char *only = request->only_code;
  gboolean is_previewed = lg_step_belongs_to (step, only);

  if (!step->info.enabled && !is_previewed)
    return _ ("It is switched off.");
  if (!is_wanted (step, request->only))
    return _ ("Another kind of rule was asked for.");

  /* A guard never sees rejected rows, so its preview needs the rules. */
  if (only != NULL && !is_previewed && step->kind != LG_STEP_TYPE
      && (step->check != NULL || step->guard != NULL
          || lg_table_find_guard (load->table, only) == NULL))
    return _ ("Another rule is being tried.");
  if (step->kind == LG_STEP_GUARD)
    return find_obstacle_to_guard (load, step);
  if (load->extract == NULL)
    return _ ("The table has no extract in this job.");
  if (step->kind == LG_STEP_CHECK)
    return find_obstacle_to_check (load, step);
  return find_obstacle_to_rule (load, step);
}

/* Returns: whether an enabled step has nothing earlier to compare with, whatever else may hinder
 * it. */
static gboolean
lacks_history (const LgLoad *load, const LgStep *step)
{
  const LgJob *job = load->job;

  if (!step->info.enabled || job->validating)
    return FALSE;
  if (step->kind == LG_STEP_GUARD)
    return load->table->key->len == 0
           || (job->request->project == NULL && !job->result->has_changes);
  return lg_step_has_flag (step, LG_KIND_LOOKS_BACK) && job->source == NULL;
}

gboolean
lg_load_would_run (const LgLoad *load, const LgStep *step)
{
  return find_obstacle (load, step) == NULL;
}

/* A rule cannot judge a cell that has a type finding, so its preview keeps those findings. */
static gboolean
types_previewed_column (const LgLoad *load, const LgStep *step)
{
  for (guint i = 0; step->kind == LG_STEP_TYPE && i < load->plan->steps->len; i++)
    {
      const LgStep *other = lg_load_get_step (load, i);

      if (other->rule != NULL && lg_step_belongs_to (other, load->job->request->only_code)
          && lg_columns_contain (other->columns, step->column))
        return TRUE;
    }
  return FALSE;
}

void
lg_load_select_steps (LgLoad *load)
{
  const LgJob *job = load->job;
  gboolean wants_all_columns = !job->policy->lists_keys && !job->request->by_hand;

  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);
      LgTally *tally = &load->tallies[i];
      const char *obstacle = i < LG_N_FIXED_STEPS ? NULL : find_obstacle (load, step);

      /* The rows that are added lack a removed column, so `required` is not done with them. */
      if (tally->settled && step->kind != LG_STEP_REQUIRED)
        continue;
      tally->runs = TRUE;
      tally->muted = job->request->only_code != NULL && i > LG_STEP_RENAMED_COLUMN
                     && !lg_step_belongs_to (step, job->request->only_code)
                     && !types_previewed_column (load, step);
      tally->result->can_override = lg_step_can_be_overridden (step);
      tally->result->overridden = lg_job_is_overridden (job, load, step);
      if (tally->result->overridden)
        tally->result->impact = LG_IMPACT_WARNING;
      tally->result->lacks_history = obstacle != NULL && lacks_history (load, step);
      if (obstacle != NULL)
        lg_load_skip_step (load, step, obstacle);
      else if (step->kind == LG_STEP_UNIQUE)
        tally->index = lg_load_ensure_index (load, step->columns);

      /* These may remove a value from a row that had seemed unchanged. */
      if (tally->runs && (step->info.stage == LG_STAGE_CHANGES || step->kind == LG_STEP_SQL))
        load->pass.keeps_all_values |= step->info.impact == LG_IMPACT_REMOVE_VALUE;
    }
  load->tallies[LG_STEP_MISSING_COLUMN].runs = wants_all_columns;
  load->tallies[LG_STEP_UNKNOWN_COLUMN].runs = wants_all_columns;
}
