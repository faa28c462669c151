/* A job as one page that needs no other file and runs no script. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "report/html/lg-html-private.h"
#include "report/lg-markup-private.h"
#include "report/lg-report-private.h"
#include "report/lg-summary.h"
#include "value/types/lg-figures.h"

#define STYLE_SHEET "/org/loadgate/report/report.css"
#define MAX_TRANSITIONS 8

static void
append_guards (GString *out, const LgTableResult *table)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *guard = g_ptr_array_index (table->rules, i);
      g_autofree char *count = lg_count_format_fixed (lg_summary_count_rows (guard));
      g_autofree char *threshold = lg_count_format_fixed (guard->threshold);
      g_autofree char *figure = g_strdup_printf ("%s / %s", count, threshold);

      if (!lg_summary_is_counted_guard (guard))
        continue;
      g_string_append (rows, "<tr><td>");
      lg_html_append_rule_name (rows, guard, guard->name);
      g_string_append (rows, "</td>");
      lg_html_append_bar (rows, figure, lg_summary_count_rows (guard), guard->threshold,
                          lg_html_get_rule_tone (guard));
    }
  lg_html_append_section (out, _ ("Guards: rows against the threshold that stops the job"), "table",
                          "chart", rows);
}

static void
append_column_changes (GString *out, const LgColumnChanges *changes)
{
  g_autofree char *count = lg_count_format_fixed (changes->changed_cells);
  g_autofree char *cells = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s cell", "%s cells", changes->changed_cells), count);
  gint64 others = changes->changed_cells;

  lg_markup_append_format (out, "<h5>%s <small>· %s</small></h5>\n<table class=\"chart\">\n",
                           changes->column, cells);
  for (guint i = 0; i < MIN (changes->transitions->len, MAX_TRANSITIONS); i++)
    {
      const LgTransition *transition = g_ptr_array_index (changes->transitions, i);

      g_string_append (out, "<tr><td>");
      lg_html_append_value (out, transition->old_value);
      g_string_append (out, " → ");
      lg_html_append_value (out, transition->new_value);
      g_string_append (out, "</td>");
      lg_html_append_bar (out, NULL, transition->count, changes->changed_cells, LG_TONE_INFO);
      others -= transition->count;
    }
  if (others > 0)
    {
      lg_markup_append_format (out, "<tr><td class=\"faint\">%s</td>", _ ("All others"));
      lg_html_append_bar (out, NULL, others, changes->changed_cells, LG_TONE_QUIET);
    }
  g_string_append (out, "</table>\n");
}

static void
append_changes (GString *out, const LgTableResult *table)
{
  g_autoptr (GString) columns = g_string_new (NULL);

  for (guint i = 0; i < table->changed_columns->len; i++)
    append_column_changes (columns, g_ptr_array_index (table->changed_columns, i));
  lg_html_append_section (out, _ ("Changes by transition"), "div", "changes", columns);
}

static void
append_remarks (GString *out, const LgTableResult *table)
{
  g_autoptr (GString) not_run = g_string_new (NULL);
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      if (!lg_summary_could_not_run (rule))
        continue;
      lg_markup_append_format (not_run, "<tr><td><span class=\"dot %s\"></span>",
                               rule->status == LG_RULE_ERROR ? LG_TONE_BAD : LG_TONE_QUIET);
      lg_html_append_rule_name (not_run, rule, rule->name);
      lg_markup_append_format (not_run, "</td><td>%s</td></tr>\n", rule->reason);
    }
  for (guint i = 0; i < table->notes->len; i++)
    lg_markup_append_format (notes, "<li>%s</li>\n", (char *) table->notes->pdata[i]);
  lg_html_append_section (out, _ ("Could not run"), "table", "not-run", not_run);
  lg_html_append_section (out, _ ("Notes"), "ul", "notes", notes);
}

static void
append_job (GString *out, const LgResult *result)
{
  g_string_append (out, "<article>\n");
  lg_html_append_first_page (out, result);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      lg_markup_append_format (out, "<h2>%s <small>· %s</small></h2>\n", table->name,
                               _ ("Details"));
      lg_html_append_long_lists (out, table);
      append_guards (out, table);
      lg_html_append_findings (out, table);
      append_changes (out, table);
      append_remarks (out, table);
    }
  g_string_append (out, "</article>\n");
}

gboolean
lg_report_write_html (LgSink *sink, const LgReportJobs *jobs, GError **error)
{
  GString *out = lg_sink_get_text (sink);
  g_autoptr (GBytes) style = g_resources_lookup_data (STYLE_SHEET, 0, error);

  if (style == NULL)
    return FALSE;
  lg_markup_append_format (
      out,
      "<!DOCTYPE html>\n<html lang=\"%s\"><head><meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>%s</title>\n<style>\n",
      /* Translators: the code of your language, such as de or pt-BR. */
      C_ ("language of a report", "en"), _ ("Loadgate report"));
  g_string_append (out, g_bytes_get_data (style, NULL));
  g_string_append (out, "</style></head><body>\n");
  for (guint i = 0; i < jobs->n_results; i++)
    {
      append_job (out, jobs->results[i]);
      if (!lg_sink_drain (sink, error))
        return FALSE;
    }
  g_string_append (out, "<footer>Loadgate " LG_VERSION "</footer>\n</body></html>\n");
  return TRUE;
}
