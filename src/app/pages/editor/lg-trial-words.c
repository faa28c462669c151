/* What a trial found, in a headline and a line below it. */
#include "config.h"

#include "pages/editor/lg-trial.h"

#include <glib/gi18n-lib.h>

static char *
word_rows (const LgTrial *trial, const LgTrialSettings *settings, gint64 n_found, gboolean is_guard)
{
  gint64 n_read = trial->result->rows.read;
  gboolean is_part =
      lg_job_get_result (trial->job)->preview_rows > 0 && n_read >= settings->max_rows;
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
word_threshold (LgTrial *trial, const LgRuleResult *rule)
{
  gint64 room = rule->threshold - rule->count;
  g_autofree char *threshold = lg_count_format (rule->threshold);
  g_autofree char *more = lg_count_format (room);

  trial->pressure = MIN (1, (double) rule->count / (double) rule->threshold);
  if (room <= 0)
    trial->severity = LG_MARK_ERROR;
  else if (rule->category == LG_CATEGORY_GUARD && rule->count > 0)
    trial->severity = LG_MARK_WARNING;
  if (room <= 0)
    trial->detail = g_strdup_printf (
        _ ("The threshold of %s is reached: the job would be stopped."), threshold);
  else
    trial->detail = g_strdup_printf (
        ngettext ("%s more would reach the threshold of %s, and stop the job.",
                  "%s more would reach the threshold of %s, and stop the job.", room),
        more, threshold);
}

static gboolean
has_waiting_check (const LgTrial *trial, const LgTable *table)
{
  for (guint i = 0; i < table->checks->len && lg_job_get_result (trial->job)->preview_rows > 0; i++)
    if (((const LgCheck *) table->checks->pdata[i])->enabled)
      return TRUE;
  return FALSE;
}

void
lg_trial_word (LgTrial *trial, const LgTrialSettings *settings, gint64 n_rows_found)
{
  LgItem item =
      lg_item_find (lg_config_find_table (settings->config, settings->table), settings->code);
  const LgRuleResult *rule =
      trial->code != NULL ? lg_table_result_find_rule (trial->result, trial->code) : NULL;

  trial->pressure = -1;
  trial->severity = n_rows_found > 0 ? LG_MARK_ERROR : LG_MARK_ADDED;
  if (trial->result->rows.read == 0 && settings->extract == NULL && settings->source == NULL)
    {
      trial->severity = LG_MARK_NONE;
      trial->headline = g_strdup (_ ("There are no stored rows to try it on"));
      trial->detail = g_strdup (_ ("Choose an extract instead."));
    }
  else if (trial->code != NULL
           && (rule == NULL || rule->status == LG_RULE_NOT_RUN || rule->status == LG_RULE_ERROR))
    {
      trial->severity = LG_MARK_WARNING;
      trial->could_not_run = TRUE;
      trial->headline = g_strdup (_ ("It could not run on these rows"));
      trial->detail =
          g_strdup (rule != NULL ? rule->reason : lg_job_get_result (trial->job)->reason);
    }
  else if (rule != NULL && item.rule != NULL && item.rule->kind == &lg_columns_exist_rule)
    {
      trial->severity = rule->count > 0 ? LG_MARK_ERROR : LG_MARK_ADDED;
      trial->headline =
          g_strdup_printf (ngettext ("%d column is missing", "%d columns are missing", rule->count),
                           (int) rule->count);
    }
  else
    {
      trial->headline = word_rows (trial, settings, n_rows_found, item.guard != NULL);
      if (rule != NULL && rule->count > 0 && rule->impact == LG_IMPACT_WARNING)
        trial->severity = LG_MARK_WARNING;
      if (rule != NULL && rule->threshold > 0)
        word_threshold (trial, rule);
      if (settings->all_rules && lg_job_get_result (trial->job)->status == LG_STATUS_FAILED)
        {
          trial->severity = LG_MARK_ERROR;
          trial->detail = lg_result_dup_verdict (lg_job_get_result (trial->job));
        }
      else if (settings->all_rules
               && has_waiting_check (trial,
                                     lg_config_find_table (settings->config, settings->table)))
        trial->detail = g_strdup (
            _ ("Totals and other file rules need the whole file, so they did not run. Run on “All” "
               "rows to include them."));
    }
}
