#include "model/results/lg-verdict.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "value/types/lg-figures.h"

typedef char *(*CountFormat) (gint64 count);

/* Returns: how many findings with an impact from @mildest to @hardest the job has. */
static gint64
count_findings (const LgResult *result, LgImpact mildest, LgImpact hardest)
{
  gint64 count = 0;

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = table->rules->pdata[i];

          if (rule->impact >= mildest && rule->impact <= hardest)
            count += rule->count;
        }
    }
  return count;
}

gint64
lg_result_count_warnings (const LgResult *result)
{
  gint64 count = count_findings (result, LG_IMPACT_WARNING, LG_IMPACT_WARNING);

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->surprises->len; i++)
        {
          const char *code = ((const LgSurprise *) table->surprises->pdata[i])->check;
          const LgRuleResult *check = code != NULL ? lg_table_result_find_rule (table, code) : NULL;

          count -= check != NULL && check->impact == LG_IMPACT_WARNING;
        }
    }
  return count;
}

gboolean
lg_result_ended_in_error (const LgResult *result)
{
  gboolean was_stopped = lg_result_sum_rows (result).read > 0;

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = table->rules->pdata[i];

          if (rule->status == LG_RULE_ERROR)
            return TRUE;
          was_stopped |= rule->failed_job;
        }
    }
  return !was_stopped;
}

gboolean
lg_result_was_stopped (const LgResult *result)
{
  return result->status == LG_STATUS_FAILED && result->action != LG_ACTION_VALIDATE
         && !lg_result_ended_in_error (result);
}

const LgChoice *
lg_result_get_ending (const LgResult *result)
{
  static const LgChoice stopped = { "stopped", N_ ("Stopped") };
  static const LgChoice failed = { "failed", N_ ("Failed") };

  if (result->status != LG_STATUS_FAILED)
    return &lg_statuses[result->status];
  return lg_result_was_stopped (result) ? &stopped : &failed;
}

static const char *
describe_failure (const LgResult *result)
{
  if (result->status == LG_STATUS_SKIPPED)
    return _ ("The source was skipped.");
  if (result->action == LG_ACTION_VALIDATE)
    return _ ("The stored rows fail.");
  if (lg_result_ended_in_error (result))
    return result->mode == LG_MODE_SAVE ? _ ("The load failed and nothing was loaded.")
                                        : _ ("The load would fail.");
  return result->mode == LG_MODE_SAVE ? _ ("The load was stopped and nothing was loaded.")
                                      : _ ("The load would be stopped.");
}

const char *
lg_result_get_treatment (const LgResult *result)
{
  if (result->action == LG_ACTION_VALIDATE)
    return NULL;
  switch (result->strategy)
    {
    case LG_STRATEGY_BULK_MERGE:
      return _ ("Merged");
    case LG_STRATEGY_REPOINT:
      return _ ("Repointed");
    case LG_STRATEGY_UNSUBSCRIBE:
      return _ ("Unsubscribed");
    default:
      return NULL;
    }
}

gint64
lg_result_count_treated (const LgResult *result, const LgTableResult *table)
{
  /* A listed row can be accepted and stay as it is, as one does that had no link to cut. Repointing
   * changes only the rows that refer to it. */
  if (result->strategy != LG_STRATEGY_REPOINT && result->has_changes)
    return table->rows.accepted - table->rows.unchanged;
  return table->rows.accepted;
}

/* Returns: (nullable): what the job does to the rows that its file lists, if not to load them. */
static char *
describe_treatment (const LgResult *result, CountFormat format)
{
  g_autofree char *count = NULL;
  gint64 n = 0;

  for (guint i = 0; i < result->tables->len; i++)
    n += lg_result_count_treated (result, result->tables->pdata[i]);
  if (result->action == LG_ACTION_VALIDATE || result->preview_rows > 0)
    return NULL;
  count = format (n);
  switch (result->strategy)
    {
    case LG_STRATEGY_BULK_MERGE:
      return g_strdup_printf (
          result->saved ? g_dngettext (GETTEXT_PACKAGE, "%s row was merged into another.",
                                       "%s rows were merged into others.", n)
                        : g_dngettext (GETTEXT_PACKAGE, "%s row would be merged into another.",
                                       "%s rows would be merged into others.", n),
          count);
    case LG_STRATEGY_REPOINT:
      return g_strdup_printf (
          result->saved ? g_dngettext (GETTEXT_PACKAGE, "References to %s row were repointed.",
                                       "References to %s rows were repointed.", n)
                        : g_dngettext (GETTEXT_PACKAGE, "References to %s row would be repointed.",
                                       "References to %s rows would be repointed.", n),
          count);
    case LG_STRATEGY_UNSUBSCRIBE:
      return g_strdup_printf (result->saved
                                  ? g_dngettext (GETTEXT_PACKAGE, "%s row was unsubscribed.",
                                                 "%s rows were unsubscribed.", n)
                                  : g_dngettext (GETTEXT_PACKAGE, "%s row would be unsubscribed.",
                                                 "%s rows would be unsubscribed.", n),
                              count);
    case LG_STRATEGY_DELETE:
    case LG_STRATEGY_DELETE_LOCAL:
      return g_strdup_printf (result->saved
                                  ? g_dngettext (GETTEXT_PACKAGE, "%s listed row was deleted.",
                                                 "%s listed rows were deleted.", n)
                                  : g_dngettext (GETTEXT_PACKAGE, "%s listed row would be deleted.",
                                                 "%s listed rows would be deleted.", n),
                              count);
    default:
      return NULL;
    }
}

/* Takes @treatment. */
static char *
add_rejections (char *treatment, const LgResult *result, LgRowCounts rows, CountFormat format)
{
  g_autofree char *treated = treatment;
  g_autofree char *rejected = format (rows.rejected);
  g_autofree char *read = format (rows.read);

  return g_strdup_printf (
      result->saved ? g_dngettext (GETTEXT_PACKAGE, "%s %s of the %s listed was rejected.",
                                   "%s %s of the %s listed were rejected.", rows.rejected)
                    : g_dngettext (GETTEXT_PACKAGE, "%s %s of the %s listed would be rejected.",
                                   "%s %s of the %s listed would be rejected.", rows.rejected),
      treated, rejected, read);
}

static char *
describe_rejections (const LgResult *result, LgRowCounts rows, CountFormat format)
{
  g_autofree char *rejected = format (rows.rejected);
  g_autofree char *read = format (rows.read);
  gulong n = rows.rejected;

  if (result->preview_rows > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%s of the first %s rows would be rejected.",
                                         "%s of the first %s rows would be rejected.", n),
                            rejected, read);
  if (result->action == LG_ACTION_VALIDATE)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s of %s stored rows breaks the rules.",
                                         "%s of %s stored rows break the rules.", n),
                            rejected, read);
  if (result->saved)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%s of %s rows was rejected; the rest were loaded.",
                                         "%s of %s rows were rejected; the rest were loaded.", n),
                            rejected, read);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s of %s rows would be rejected.",
                                       "%s of %s rows would be rejected.", n),
                          rejected, read);
}

static char *
describe_acceptance (const LgResult *result, LgRowCounts rows, CountFormat format)
{
  g_autofree char *read = format (rows.read);
  gulong n = rows.read;

  if (rows.read == 0)
    return g_strdup (_ ("There are no rows."));
  if (result->preview_rows > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The first %s row would be accepted.",
                                         "The first %s rows would be accepted.", n),
                            read);
  if (result->action == LG_ACTION_VALIDATE)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s stored row passes.", "All %s stored rows pass.", n),
        read);
  if (result->saved)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row was accepted and loaded.",
                                         "All %s rows were accepted and loaded.", n),
                            read);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row would be accepted.",
                                       "All %s rows would be accepted.", n),
                          read);
}

static char *
describe_rows (const LgResult *result, CountFormat format)
{
  LgRowCounts rows = lg_result_sum_rows (result);
  gint64 losses = count_findings (result, LG_IMPACT_REMOVE_VALUE, LG_IMPACT_FAIL_JOB);
  g_autofree char *acceptance = NULL;
  g_autofree char *count = NULL;

  if (result->status >= LG_STATUS_SKIPPED)
    return g_strdup (describe_failure (result));
  acceptance = rows.read > 0 ? describe_treatment (result, format) : NULL;
  if (rows.rejected > 0)
    return acceptance != NULL ? add_rejections (g_steal_pointer (&acceptance), result, rows, format)
                              : describe_rejections (result, rows, format);

  if (acceptance == NULL)
    acceptance = describe_acceptance (result, rows, format);
  count = format (losses);
  if (losses > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%s %s finding leaves out a value or a change.",
                                         "%s %s findings leave out values or changes.", losses),
                            acceptance, count);
  return g_steal_pointer (&acceptance);
}

static char *
describe_rows_and_totals (const LgResult *result, CountFormat format)
{
  g_autofree char *rows = describe_rows (result, format);
  g_autofree char *count = NULL;
  gint64 n_totals = 0;

  for (guint i = 0; i < result->tables->len && result->status < LG_STATUS_SKIPPED; i++)
    n_totals += ((const LgTableResult *) result->tables->pdata[i])->agreeing_totals;
  if (n_totals == 0)
    return g_steal_pointer (&rows);
  count = format (n_totals);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s %s row of totals agrees.",
                                       "%s %s rows of totals agree.", n_totals),
                          rows, count);
}

/* Takes @verdict. */
static char *
add_waived (char *verdict, const LgResult *result, CountFormat format)
{
  g_autofree char *rows = verdict;
  g_autofree char *count = NULL;
  gint64 n_waived = 0;

  for (guint t = 0; t < result->tables->len && result->status < LG_STATUS_SKIPPED; t++)
    {
      const GPtrArray *uses = ((const LgTableResult *) result->tables->pdata[t])->waivers;

      for (guint i = 0; i < uses->len; i++)
        n_waived += ((const LgWaiverUse *) uses->pdata[i])->count;
    }
  if (n_waived == 0)
    return g_steal_pointer (&rows);
  count = format (n_waived);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s %s finding is waived.",
                                       "%s %s findings are waived.", n_waived),
                          rows, count);
}

/* Takes @verdict. */
static char *
add_doubts (char *verdict, const LgResult *result, CountFormat format)
{
  g_autofree char *rows = verdict;
  guint n_surprises = lg_result_count_surprises (result);
  gint64 n_warnings = result->status < LG_STATUS_SKIPPED ? lg_result_count_warnings (result) : 0;
  g_autofree char *surprises = format (n_surprises);
  g_autofree char *warnings = format (n_warnings);
  g_autofree char *counted = NULL;

  if (n_surprises == 0 && n_warnings == 0)
    return g_steal_pointer (&rows);
  if (n_surprises == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s There is %s warning.",
                                         "%s There are %s warnings.", n_warnings),
                            rows, warnings);
  if (n_warnings == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s There is %s surprise.",
                                         "%s There are %s surprises.", n_surprises),
                            rows, surprises);
  counted = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s warning", "%s warnings", n_warnings),
                             warnings);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s There is %s surprise, and %s.",
                                       "%s There are %s surprises, and %s.", n_surprises),
                          rows, surprises, counted);
}

static char *
describe_changes (const LgResult *result, LgRowCounts rows, CountFormat format)
{
  gint64 n_added = lg_row_counts_all_added (&rows);
  g_autofree char *added = format (n_added);
  g_autofree char *updated = format (lg_row_counts_all_updated (&rows));
  g_autofree char *deleted = format (rows.deleted);

  if (rows.added + rows.updated + rows.derived + rows.deleted == 0)
    return g_strdup (result->saved ? _ ("No stored row changed.")
                                   : _ ("No stored row would change."));
  if (result->saved)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%s row was added, %s updated and %s deleted.",
                                         "%s rows were added, %s updated and %s deleted.", n_added),
                            added, updated, deleted);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s row would be added, %s updated and %s deleted.",
                   "%s rows would be added, %s updated and %s deleted.", n_added),
      added, updated, deleted);
}

/* Rows without keys match nothing, so their counts say nothing about what a load would do. */
static gboolean
lacks_key_column (const LgResult *result)
{
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgRuleResult *rule =
          lg_table_result_find_rule (result->tables->pdata[i], "structure:missing_key_column");

      if (rule != NULL && rule->count > 0)
        return TRUE;
    }
  return FALSE;
}

static char *
summarise_changes (const LgResult *result, CountFormat format)
{
  LgRowCounts rows = lg_result_sum_rows (result);
  g_autofree char *changes = describe_changes (result, rows, format);
  g_autofree char *derived = format (rows.derived);
  g_autofree char *downloaded = format (rows.downloaded);
  GString *text;

  if (!result->has_changes || lacks_key_column (result))
    return NULL;
  text = g_string_new (changes);
  if (rows.derived > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        g_dngettext (GETTEXT_PACKAGE, "%s addition or update follows from a related row.",
                     "%s additions or updates follow from related rows.", rows.derived),
        derived);
  if (rows.downloaded > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            g_dngettext (GETTEXT_PACKAGE, "%s row is downloaded.",
                                         "%s rows are downloaded.", rows.downloaded),
                            downloaded);
  return g_string_free (text, FALSE);
}

/* Returns: (transfer container): the names of what was overridden, each once. */
static GPtrArray *
list_overridden (const LgResult *result)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = table->rules->pdata[i];

          if (rule->overridden
              && !g_ptr_array_find_with_equal_func (names, rule->name, g_str_equal, NULL))
            g_ptr_array_add (names, rule->name);
        }
    }
  return names;
}

gboolean
lg_result_is_overridden (const LgResult *result)
{
  g_autoptr (GPtrArray) names = list_overridden (result);

  return names->len > 0;
}

LgStatus
lg_result_get_shown_status (const LgResult *result)
{
  return result->status == LG_STATUS_PASSED
                 && (lg_result_count_surprises (result) > 0 || lg_result_is_overridden (result))
             ? LG_STATUS_PARTIAL
             : result->status;
}

static char *
describe_override (const LgResult *result)
{
  g_autoptr (GPtrArray) names = list_overridden (result);
  g_autoptr (GString) listed = g_string_new (NULL);

  if (names->len == 0)
    return NULL;
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (g_string_append (listed, i > 0 ? ", " : ""), _ ("“%s”"),
                            (char *) names->pdata[i]);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s was overridden, with the reason “%s”.",
                                       "%s were overridden, with the reason “%s”.", names->len),
                          listed->str,
                          result->override_reason != NULL ? result->override_reason : "");
}

/* A reason can end in a user's own message, which need not end in a full stop. */
static char *
describe_reason (const LgResult *result)
{
  g_autofree char *reason = g_strchomp (g_strdup (result->reason != NULL ? result->reason : ""));

  if (*reason == '\0')
    return NULL;
  return g_strconcat (reason, strchr (".!?", reason[strlen (reason) - 1]) != NULL ? "" : ".", NULL);
}

static char *
describe_outcome (const LgResult *result, CountFormat format)
{
  return add_waived (describe_rows_and_totals (result, format), result, format);
}

static LgVerdictParts
word_parts (const LgResult *result, CountFormat format)
{
  return (LgVerdictParts){ add_doubts (describe_outcome (result, format), result, format),
                           describe_reason (result), describe_override (result),
                           summarise_changes (result, format) };
}

/* A line may be cut short, so the reason and the override go before the count of warnings. */
static char *
word_line (const LgResult *result, CountFormat format)
{
  g_autofree char *outcome = describe_outcome (result, format);
  g_autofree char *reason = describe_reason (result);
  g_autofree char *override = describe_override (result);
  GString *line = g_string_new (outcome);

  if (reason != NULL)
    g_string_append_printf (line, " %s", reason);
  if (override != NULL)
    g_string_append_printf (line, " %s", override);
  return add_doubts (g_string_free (line, FALSE), result, format);
}

void
lg_verdict_parts_clear (LgVerdictParts *parts)
{
  g_free (parts->headline);
  g_free (parts->reason);
  g_free (parts->override);
  g_free (parts->changes);
}

LgVerdictParts
lg_result_word_verdict (const LgResult *result)
{
  return word_parts (result, lg_count_format);
}

LgVerdictParts
lg_result_word_verdict_fixed (const LgResult *result)
{
  return word_parts (result, lg_count_format_fixed);
}

char *
lg_result_dup_verdict (const LgResult *result)
{
  return word_line (result, lg_count_format);
}

char *
lg_result_dup_verdict_fixed (const LgResult *result)
{
  return word_line (result, lg_count_format_fixed);
}

char *
lg_result_dup_change_summary (const LgResult *result)
{
  return summarise_changes (result, lg_count_format);
}
