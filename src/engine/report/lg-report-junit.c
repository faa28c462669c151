/* A job as JUnit XML, for build servers: a suite for each table, and a case for each rule. */
#include <glib/gi18n-lib.h>

#include "report/lg-markup-private.h"
#include "report/lg-report-private.h"
#include "report/lg-summary.h"
#include "value/types/lg-figures.h"
#include "model/results/lg-verdict.h"

#define MAX_EXAMPLES 100

typedef struct
{
  guint tests;
  guint failures;
  guint errors;
  guint skipped;
} Tally;

static void
append_tally (GString *out, const Tally *tally)
{
  g_string_append_printf (out, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n",
                          tally->tests, tally->failures, tally->errors, tally->skipped);
}

static void
append_examples (GString *out, const LgTableResult *table, const LgRuleResult *rule,
                 const GArray *positions)
{
  guint n_shown = positions != NULL ? positions->len : 0;
  g_autofree char *count = lg_count_format_fixed (rule->count - n_shown);

  for (guint i = 0; i < n_shown; i++)
    {
      LgFinding finding;
      g_autofree char *news = lg_summary_dup_news (table, rule, positions, i);
      g_autofree char *place = NULL;

      lg_finding_list_get (table->findings, g_array_index (positions, guint32, i), &finding);
      place = lg_summary_dup_place (table, &finding);
      lg_markup_append (out, place);
      if (finding.column != NULL && !lg_summary_names_column (rule, &finding))
        lg_markup_append_format (out, ": %s", finding.column);
      if (finding.value != NULL && !lg_summary_quotes_value (&finding))
        lg_markup_append_format (out, ": “%s”", finding.value);
      if (news != NULL)
        lg_markup_append_format (out, ": %s", news);
      g_string_append_c (out, '\n');
    }
  if (rule->count > n_shown)
    {
      g_autofree char *more = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "and %s more", "and %s more", rule->count - n_shown),
          count);

      lg_markup_append_format (out, "%s\n", more);
    }
}

/* Warnings do not fail a build, as they do not change the exit status. */
static void
append_findings (GString *out, const LgTableResult *table, const LgRuleResult *rule,
                 const GArray *positions, Tally *tally)
{
  g_autofree char *count = lg_count_format_fixed (rule->count);
  g_autofree char *message = lg_summary_dup_count (table, rule, positions, count);
  const char *title = lg_rule_result_get_title (rule);
  gboolean mild = lg_summary_is_mild (rule);

  if (mild)
    lg_markup_append_format (out, "<system-out>%s: %s\n", title, message);
  else
    lg_markup_append_format (out, "<failure type=\"%s\" message=\"%s: %s\">",
                             lg_impacts[rule->failed_job ? LG_IMPACT_FAIL_JOB : rule->impact].name,
                             title, message);
  append_examples (out, table, rule, positions);
  g_string_append (out, mild ? "</system-out>" : "</failure>");
  tally->failures += !mild;
}

static void
append_cases (GString *out, const char *suite, const LgTableResult *table, Tally *tally)
{
  g_autoptr (GHashTable) examples = lg_summary_find_examples (table, MAX_EXAMPLES);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      lg_markup_append_format (out, "    <testcase classname=\"%s\" name=\"%s\">", suite,
                               rule->code);
      if (lg_summary_could_not_run (rule))
        lg_markup_append_format (out, "<%s message=\"%s\"/>",
                                 rule->status == LG_RULE_ERROR ? "error" : "skipped", rule->reason);
      else if (lg_summary_has_findings (rule))
        append_findings (out, table, rule, g_hash_table_lookup (examples, rule->code), tally);
      g_string_append (out, "</testcase>\n");
      tally->tests++;
      tally->errors += rule->status == LG_RULE_ERROR;
      tally->skipped += rule->status == LG_RULE_NOT_RUN;
    }
}

static void
append_suite (GString *out, const char *name, const GString *cases, const Tally *tally,
              Tally *total)
{
  lg_markup_append_format (out, "  <testsuite name=\"%s\"", name);
  append_tally (out, tally);
  g_string_append_printf (out, "%s  </testsuite>\n", cases->str);
  total->tests += tally->tests;
  total->failures += tally->failures;
  total->errors += tally->errors;
  total->skipped += tally->skipped;
}

/* A job can fall short with no rule to blame, as when its file is missing. It must not look green.
 */
static void
append_job_failure (GString *out, const LgResult *result, Tally *total)
{
  const char *name = result->source != NULL ? result->source : "job";
  g_autofree char *verdict = lg_result_dup_verdict_fixed (result);
  g_autoptr (GString) cases = g_string_new (NULL);

  lg_markup_append_format (cases,
                           "    <testcase classname=\"%s\" name=\"job\"><failure type=\"%s\" "
                           "message=\"%s\">%s</failure></testcase>\n",
                           name, lg_statuses[result->status].name, verdict, result->reason);
  append_suite (out, name, cases, &(Tally){ .tests = 1, .failures = 1 }, total);
}

/* What was overridden passes as a case, so a case of its own says that it was, and why. */
static void
append_override (GString *out, const LgResult *result, Tally *total)
{
  const char *name = result->source != NULL ? result->source : "job";
  g_auto (LgVerdictParts) verdict = lg_result_word_verdict_fixed (result);
  g_autoptr (GString) cases = g_string_new (NULL);

  if (verdict.override == NULL)
    return;
  lg_markup_append_format (cases,
                           "    <testcase classname=\"%s\" name=\"override\">"
                           "<system-out>%s</system-out></testcase>\n",
                           name, verdict.override);
  append_suite (out, name, cases, &(Tally){ .tests = 1 }, total);
}

static void
append_job (GString *out, const LgResult *result, Tally *total)
{
  guint faults_before = total->failures + total->errors;

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);
      g_autofree char *name = result->source != NULL
                                  ? g_strconcat (result->source, ".", table->name, NULL)
                                  : g_strdup (table->name);
      g_autoptr (GString) cases = g_string_new (NULL);
      Tally tally = { 0 };

      append_cases (cases, name, table, &tally);
      append_suite (out, name, cases, &tally, total);
    }
  if (result->status != LG_STATUS_PASSED && total->failures + total->errors == faults_before)
    append_job_failure (out, result, total);
  append_override (out, result, total);
}

gboolean
lg_report_write_junit (LgSink *sink, const LgReportJobs *jobs, GError **error)
{
  GString *out = lg_sink_get_text (sink);
  g_autoptr (GString) suites = g_string_new (NULL);
  Tally total = { 0 };

  for (guint i = 0; i < jobs->n_results; i++)
    append_job (suites, jobs->results[i], &total);
  g_string_append (out,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"Loadgate\"");
  append_tally (out, &total);
  g_string_append_printf (out, "%s</testsuites>\n", suites->str);
  return lg_sink_drain (sink, error);
}
