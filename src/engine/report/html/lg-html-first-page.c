/* The first printed page, which can be filed or signed without the rest. */
#include <glib/gi18n-lib.h>

#include "model/results/lg-verdict.h"
#include "report/html/lg-html-private.h"
#include "report/lg-markup-private.h"
#include "report/lg-summary.h"
#include "value/types/lg-figures.h"

static const char *const status_tones[] = {
  [LG_STATUS_PASSED] = LG_TONE_GOOD,
  [LG_STATUS_PARTIAL] = LG_TONE_WARNING,
  [LG_STATUS_SKIPPED] = LG_TONE_WARNING,
  [LG_STATUS_FAILED] = LG_TONE_BAD,
};

static void
append_verdict (GString *out, const LgResult *result)
{
  g_auto (LgVerdictParts) verdict = lg_result_word_verdict_fixed (result);
  const char *const details[] = { verdict.reason, verdict.override, verdict.changes };

  lg_markup_append_format (out, "<header class=\"%s\"><h1>%s</h1>",
                           status_tones[lg_result_get_shown_status (result)], verdict.headline);
  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    if (details[i] != NULL)
      lg_markup_append_format (out, "<p>%s</p>", details[i]);
  g_string_append (out, "</header>\n");
}

static void
append_facts (GString *out, const LgResult *result)
{
  g_autoptr (GPtrArray) facts = lg_summary_list_run_facts (result);
  const char *comment = lg_summary_get_comment (result);

  g_string_append (out, "<dl>");
  for (guint i = 0; i < facts->len; i += 2)
    lg_markup_append_format (out, "<div><dt>%s</dt><dd>%s</dd></div>", (char *) facts->pdata[i],
                             (char *) facts->pdata[i + 1]);
  g_string_append (out, "</dl>\n");
  if (comment != NULL)
    lg_markup_append_format (
        out, "<dl class=\"comment\"><div><dt>%s</dt><dd class=\"value\">%s</dd></div></dl>\n",
        _ ("Comment"), comment);
}

static void
append_file (GString *out, const LgTableResult *table)
{
  if (table->file == NULL)
    return;
  lg_markup_append_format (out, "<dl><div><dt>%s</dt><dd><bdi>%s</bdi></dd></div>", _ ("File"),
                           table->file);
  if (table->sha256 != NULL)
    lg_markup_append_format (out, "<div><dt>SHA-256</dt><dd class=\"digest\">%s</dd></div>",
                             table->sha256);
  g_string_append (out, "</dl>\n");
}

static void
append_row_chart (GString *out, const LgRowCounts *rows, gboolean has_changes)
{
  const struct
  {
    const char *label;
    gint64 count;
    const char *tone;
    gboolean shown;
  } shares[] = {
    { .label = C_ ("count of rows", "Read"), .count = rows->read, .shown = TRUE },
    { .label = _ ("Accepted"),
      .count = rows->accepted,
      .tone = LG_TONE_GOOD,
      .shown = !has_changes },
    { .label = _ ("Added"), .count = rows->added, .tone = LG_TONE_GOOD, .shown = has_changes },
    { .label = _ ("Updated"), .count = rows->updated, .tone = LG_TONE_INFO, .shown = has_changes },
    { .label = _ ("Unchanged"),
      .count = rows->unchanged,
      .tone = LG_TONE_QUIET,
      .shown = has_changes },
    { .label = _ ("Rejected"), .count = rows->rejected, .tone = LG_TONE_BAD, .shown = TRUE },
    { .label = _ ("Deleted"),
      .count = rows->deleted,
      .tone = LG_TONE_DELETED,
      .shown = has_changes },
    { .label = _ ("Downloaded"), .count = rows->downloaded, .shown = rows->downloaded > 0 },
    { .label = _ ("Derived additions"),
      .count = rows->derived_added,
      .shown = rows->derived_added > 0 },
    { .label = _ ("Derived updates"),
      .count = rows->derived - rows->derived_added,
      .shown = rows->derived > rows->derived_added },
  };
  g_autoptr (GString) stack = g_string_new (NULL);

  g_string_append (out, "<dl class=\"counts\">");
  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      g_autofree char *count = lg_count_format_fixed (shares[i].count);

      if (!shares[i].shown)
        continue;
      g_string_append (out, "<div><dt>");
      if (shares[i].tone != NULL)
        lg_markup_append_format (out, "<span class=\"dot %s\"></span>", shares[i].tone);
      lg_markup_append_format (out, "%s</dt><dd>%s</dd></div>", shares[i].label, count);
      if (shares[i].tone != NULL && shares[i].count > 0)
        g_string_append_printf (stack,
                                "<span class=\"%s\" style=\"flex:%" G_GINT64_FORMAT "\"></span>",
                                shares[i].tone, shares[i].count);
    }
  g_string_append (out, "</dl>\n");
  if (stack->len > 0)
    g_string_append_printf (out, "<div class=\"stack\" aria-hidden=\"true\">%s</div>\n",
                            stack->str);
}

static void
append_overrides (GString *out, const LgResult *result, const LgTableResult *table)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      g_autofree char *count = lg_count_format_fixed (rule->count);

      if (!rule->overridden)
        continue;
      if (rows->len == 0)
        lg_markup_append_format (rows, "<tr><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                                 _ ("Overridden"), _ ("Reason"), _ ("Findings"));
      lg_markup_append_format (rows, "<tr><td>%s</td><td>%s</td><td>%s</td></tr>\n",
                               lg_rule_result_get_title (rule), result->override_reason, count);
    }
  if (rows->len > 0)
    g_string_append_printf (out, "<table class=\"list counted\">%s</table>\n", rows->str);
}

/* A rule that only a waiver or an override let through is listed with that. */
static gboolean
has_passed (const LgRuleResult *rule)
{
  return rule->status == LG_RULE_PASSED && rule->count == 0 && rule->waived == 0;
}

static void
append_rule_names (GString *out, const LgTableResult *table, const char *title, const char *class,
                   gboolean (*is_listed) (const LgRuleResult *rule))
{
  g_autoptr (GString) items = g_string_new (NULL);
  g_autofree char *heading = NULL;
  guint n_listed = 0;

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      if (!is_listed (rule))
        continue;
      lg_markup_append_format (items, "<li>%s</li>\n", rule->name);
      n_listed++;
    }
  heading = g_strdup_printf ("%s (%u)", title, n_listed);
  lg_html_append_section (out, heading, "ul", class, items);
}

void
lg_html_append_first_page (GString *out, const LgResult *result)
{
  g_string_append (out, "<section class=\"first-page\">\n");
  append_verdict (out, result);
  append_facts (out, result);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      lg_markup_append_format (out, "<h2>%s</h2>\n", table->name);
      append_file (out, table);
      append_row_chart (out, &table->rows, result->has_changes);
      lg_html_append_short_lists (out, table);
      append_overrides (out, result, table);
      append_rule_names (out, table, _ ("Rules that passed"), "names passed", has_passed);
      append_rule_names (out, table, _ ("Could not run"), "names", lg_summary_could_not_run);
    }
  g_string_append (out, "</section>\n");
}
