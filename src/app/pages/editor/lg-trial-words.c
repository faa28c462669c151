/* What a trial found, in a headline and a line below it. */
#include "config.h"

#include "pages/editor/lg-trial.h"

#include <glib/gi18n-lib.h>

#include "model/waivers/lg-waiver.h"

static gboolean
is_sample (const LgTrial *trial)
{
  gint64 limit = lg_job_get_result (trial->job)->preview_rows;

  return limit > 0 && trial->result->rows.read >= limit;
}

static LgItem
get_item (const LgTrialSettings *settings)
{
  return lg_item_find (lg_config_find_table (settings->config, settings->table), settings->code);
}

/* Returns: (nullable): how it went for the rule or guard, if that ran alone. */
static const LgRuleResult *
get_rule (const LgTrial *trial)
{
  return trial->code != NULL ? lg_table_result_find_rule (trial->result, trial->code) : NULL;
}

static char *
word_rows (const LgTrial *trial, const LgTrialSettings *settings)
{
  const LgGuard *guard = get_item (settings).guard;
  gboolean is_guard = guard != NULL;
  gint64 n_found = trial->n_rows_found;
  gint64 n_read = trial->result->rows.read;
  gboolean is_part = is_sample (trial);
  g_autofree char *found = lg_count_format (n_found);
  g_autofree char *read = lg_count_format (n_read);

  if (settings->all_rules)
    return g_strdup_printf (
        is_part ? ngettext ("%s of the first %s rows has a finding",
                            "%s of the first %s rows have findings", n_found)
                : ngettext ("%s of %s rows has a finding", "%s of %s rows have findings", n_found),
        found, read);
  if (is_guard && is_part)
    return g_strdup_printf (ngettext ("%s of the first %s rows trips this guard",
                                      "%s of the first %s rows trip this guard", n_found),
                            found, read);
  if (is_guard && lg_condition_sees_deletions (guard->when))
    return g_strdup_printf (ngettext ("%s row trips this guard, if the file is the full list",
                                      "%s rows trip this guard, if the file is the full list",
                                      n_found),
                            found);
  if (is_guard)
    return g_strdup_printf (
        ngettext ("%s row trips this guard", "%s rows trip this guard", n_found), found);
  return g_strdup_printf (is_part ? ngettext ("%s of the first %s rows breaks this rule",
                                              "%s of the first %s rows break this rule", n_found)
                                  : ngettext ("%s of %s rows breaks this rule",
                                              "%s of %s rows break this rule", n_found),
                          found, read);
}

static void
grade (LgTrial *trial)
{
  const LgRuleResult *rule = get_rule (trial);
  gint64 n_found = rule != NULL ? rule->count : trial->n_rows_found;

  trial->pressure = -1;
  if (n_found == 0)
    trial->severity = LG_MARK_ADDED;
  else if (rule != NULL
           && (rule->impact == LG_IMPACT_WARNING || rule->category == LG_CATEGORY_GUARD))
    trial->severity = LG_MARK_WARNING;
  else
    trial->severity = LG_MARK_ERROR;
}

static gboolean
has_run (const LgRuleResult *rule)
{
  return rule != NULL && rule->status != LG_RULE_NOT_RUN && rule->status != LG_RULE_ERROR;
}

static char *
dup_reason (const LgTrial *trial)
{
  const LgRuleResult *rule = get_rule (trial);

  return g_strdup (rule != NULL ? rule->reason : lg_job_get_result (trial->job)->reason);
}

static char *
word_threshold (LgTrial *trial, const LgRuleResult *rule)
{
  gint64 room = rule->threshold - rule->count;
  g_autofree char *threshold = lg_count_format (rule->threshold);
  g_autofree char *more = lg_count_format (room);

  trial->pressure = MIN (1, (double) rule->count / (double) rule->threshold);
  if (room <= 0)
    trial->severity = LG_MARK_ERROR;
  if (room <= 0)
    return g_strdup_printf (_ ("The threshold of %s is reached: the job would be stopped."),
                            threshold);
  return g_strdup_printf (ngettext ("%s more would reach the threshold of %s, and stop the job.",
                                    "%s more would reach the threshold of %s, and stop the job.",
                                    room),
                          more, threshold);
}

/* Returns: (nullable): whether the job would stop. @trial must have seen all rows. */
static char *
word_outcome (LgTrial *trial, const LgTrialSettings *settings)
{
  const LgResult *result = lg_job_get_result (trial->job);
  const LgRuleResult *rule = get_rule (trial);
  LgItem item = get_item (settings);

  if (settings->all_rules && result->status == LG_STATUS_FAILED)
    trial->severity = LG_MARK_ERROR;
  if (settings->all_rules)
    return lg_result_dup_verdict (result);
  if (!*LG_ITEM_FIELD (item, enabled))
    return g_strdup (_ ("It is switched off, under Details, so no job runs it."));
  return rule->threshold > 0 ? word_threshold (trial, rule) : NULL;
}

static gboolean
is_waived (const LgTrialSettings *settings)
{
  const GPtrArray *waivers = lg_config_find_table (settings->config, settings->table)->waivers;

  for (guint i = 0; i < waivers->len; i++)
    if (g_str_equal (((const LgWaiver *) waivers->pdata[i])->rule, settings->code))
      return TRUE;
  return FALSE;
}

/* A job counts all rows against a threshold, but not the waived ones. File rules need all rows. */
static gboolean
needs_count (const LgTrial *trial, const LgTrialSettings *settings)
{
  if (settings->all_rules)
    return lg_job_get_result (trial->job)->preview_rows > 0;
  return get_rule (trial)->threshold > 0 && (is_sample (trial) || is_waived (settings));
}

/* Without this, a column of “n/a” would seem to pass. */
static void
add_unjudged_cells (LgTrial *trial)
{
  g_autofree char *count = NULL, *text = NULL, *rest = NULL;
  gint64 n_cells = 0;

  for (guint i = 0; i < trial->result->rules->len; i++)
    {
      const LgRuleResult *rule = trial->result->rules->pdata[i];

      n_cells += g_str_has_prefix (rule->code, "type:") ? rule->count : 0;
    }
  if (n_cells == 0)
    return;
  count = lg_count_format (n_cells);
  text = g_strdup_printf (
      ngettext ("%s cell does not fit its column’s type, so this rule cannot judge it.",
                "%s cells do not fit their column’s type, so this rule cannot judge them.",
                n_cells),
      count);
  rest = trial->detail;
  trial->detail = g_strjoin (" ", text, rest, NULL);
  if (trial->severity == LG_MARK_ADDED)
    trial->severity = LG_MARK_WARNING;
}

void
lg_trial_word (LgTrial *trial, const LgTrialSettings *settings)
{
  LgItem item = get_item (settings);
  const LgRuleResult *rule = get_rule (trial);

  grade (trial);
  if (trial->result->rows.read == 0 && settings->extract == NULL && settings->source == NULL)
    {
      trial->severity = LG_MARK_NONE;
      trial->lacks_rows = TRUE;
      trial->headline = g_strdup (_ ("There are no stored rows to try it on"));
      trial->detail = g_strdup (_ ("Choose an extract instead."));
    }
  else if (trial->code != NULL && !has_run (rule))
    {
      trial->severity = LG_MARK_WARNING;
      trial->could_not_run = TRUE;
      trial->headline = g_strdup (_ ("It could not run on these rows"));
      trial->detail = dup_reason (trial);
    }
  else if (rule != NULL && item.rule != NULL && item.rule->kind == &lg_columns_exist_rule)
    {
      trial->severity = rule->count > 0 ? LG_MARK_ERROR : LG_MARK_ADDED;
      trial->headline =
          g_strdup_printf (ngettext ("%d column is missing", "%d columns are missing", rule->count),
                           (int) rule->count);
    }
  else if (rule != NULL && item.guard != NULL && trial->result->rows.stored == 0)
    {
      trial->severity = LG_MARK_NONE;
      trial->could_not_run = TRUE;
      trial->headline = g_strdup (_ ("There are no stored rows to guard yet"));
      trial->detail = g_strdup (_ ("Load a file first. A guard compares the next one with it."));
    }
  else
    {
      trial->headline = word_rows (trial, settings);
      trial->needs_count = needs_count (trial, settings);
      trial->detail = trial->needs_count
                          ? g_strdup (_ ("Whether the job would stop depends on all rows."))
                          : word_outcome (trial, settings);
      if (rule != NULL)
        add_unjudged_cells (trial);
      /* Nothing found in the first rows is no good news yet. */
      if (trial->needs_count && trial->severity == LG_MARK_ADDED)
        trial->severity = LG_MARK_NONE;
    }
}

static char *
word_all_rows (const LgTrial *trial, const LgRuleResult *rule)
{
  g_autofree char *found = lg_count_format (rule->count);
  g_autofree char *read = lg_count_format (trial->result->rows.read);

  if (rule->category == LG_CATEGORY_GUARD)
    return g_strdup_printf (ngettext ("In the whole file, %s row trips it.",
                                      "In the whole file, %s rows trip it.", rule->count),
                            found);
  return g_strdup_printf (
      rule->waived > 0
          ? ngettext ("%s of all %s rows breaks it without a waiver.",
                      "%s of all %s rows break it without a waiver.", rule->count)
          : ngettext ("%s of all %s rows breaks it.", "%s of all %s rows break it.", rule->count),
      found, read);
}

void
lg_trial_word_count (LgTrial *trial, const LgTrialSettings *settings)
{
  const LgRuleResult *rule = get_rule (trial);
  g_autofree char *rows = NULL, *outcome = NULL;

  grade (trial);
  if (trial->code != NULL && !has_run (rule))
    {
      trial->severity = LG_MARK_ERROR;
      trial->detail = dup_reason (trial);
      return;
    }
  rows = rule != NULL ? word_all_rows (trial, rule) : NULL;
  outcome = word_outcome (trial, settings);
  trial->detail = rows != NULL ? g_strjoin (" ", rows, outcome, NULL) : g_steal_pointer (&outcome);
  if (rule != NULL)
    add_unjudged_cells (trial);
}
