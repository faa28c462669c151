/* A result in a sentence. */
#include "model/results/lg-verdict.h"

#include <glib/gi18n-lib.h>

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

static char *
describe_failure (const LgResult *result)
{
  const char *reason = result->reason != NULL ? result->reason : "";

  if (result->status == LG_STATUS_SKIPPED)
    return g_strdup_printf (_ ("The source was skipped. %s"), reason);
  if (result->action == LG_ACTION_VALIDATE)
    return g_strdup_printf (_ ("The stored rows fail. %s"), reason);
  if (result->mode == LG_MODE_SAVE)
    return g_strdup_printf (_ ("The load was stopped and nothing was loaded. %s"), reason);
  return g_strdup_printf (_ ("The load would be stopped. %s"), reason);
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
    return describe_failure (result);
  if (rows.rejected > 0)
    return describe_rejections (result, rows, format);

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

static char *
describe_result (const LgResult *result, CountFormat format)
{
  g_autofree char *rows = add_waived (describe_rows_and_totals (result, format), result, format);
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
    g_string_append_printf (g_string_append_c (text, ' '),
                            g_dngettext (GETTEXT_PACKAGE, "%s addition or update is derived.",
                                         "%s additions or updates are derived.", rows.derived),
                            derived);
  if (rows.downloaded > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            g_dngettext (GETTEXT_PACKAGE, "%s row is downloaded.",
                                         "%s rows are downloaded.", rows.downloaded),
                            downloaded);
  return g_string_free (text, FALSE);
}

char *
lg_result_dup_verdict (const LgResult *result)
{
  return describe_result (result, lg_count_format);
}

char *
lg_result_dup_verdict_fixed (const LgResult *result)
{
  return describe_result (result, lg_count_format_fixed);
}

char *
lg_result_dup_change_summary (const LgResult *result)
{
  return summarise_changes (result, lg_count_format);
}

char *
lg_result_dup_change_summary_fixed (const LgResult *result)
{
  return summarise_changes (result, lg_count_format_fixed);
}
