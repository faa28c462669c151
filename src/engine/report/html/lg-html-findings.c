#include <glib/gi18n-lib.h>

#include "report/html/lg-html-private.h"
#include "report/lg-markup-private.h"
#include "report/lg-summary.h"
#include "value/types/lg-figures.h"

/* Of each rule. The rest are folded away, and are not printed unless they are opened. */
#define OPEN_EXAMPLES 5
#define MAX_EXAMPLES 200
#define MAX_GROUPS 15

typedef struct
{
  const char *name;
  gint64 count;
  gboolean mild;
} Tag;

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  gint64 difference = ((const Tag *) b)->count - ((const Tag *) a)->count;

  return (difference > 0) - (difference < 0);
}

/* Returns: (element-type Tag): those with findings, the one with most first. */
static GArray *
list_tags (const LgTableResult *table)
{
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (Tag));

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);
      Tag first = { .name = rule->tag, .mild = TRUE };
      guint at = 0;

      if (!lg_summary_has_findings (rule))
        continue;
      while (at < tags->len && !g_str_equal (g_array_index (tags, Tag, at).name, rule->tag))
        at++;
      if (at == tags->len)
        g_array_append_val (tags, first);
      g_array_index (tags, Tag, at).count += rule->count;
      g_array_index (tags, Tag, at).mild &= lg_summary_is_mild (rule);
    }
  g_array_sort (tags, compare_tags);
  return tags;
}

static void
append_example (GString *out, const LgFinding *finding, const char *news)
{
  g_autofree char *row = finding->row != 0 ? g_strdup_printf ("%u", finding->row) : NULL;
  g_autofree char *key = finding->key != NULL ? lg_finding_dup_key_text (finding) : NULL;
  g_autofree char *context = lg_summary_dup_context (finding);

  lg_markup_append_format (out, "<tr><td>%s</td><td>%s</td><td>%s</td><td>", row, key,
                           finding->column);
  if (finding->old_value != NULL)
    {
      lg_html_append_value (out, finding->old_value);
      g_string_append (out, " → ");
    }
  if (finding->value != NULL || finding->old_value != NULL
      || (finding->column != NULL && finding->index != LG_NO_ROW))
    lg_html_append_value (out, finding->value);
  lg_markup_append_format (out, "</td><td>%s", news);
  if (*context != '\0')
    lg_markup_append_format (out, "<br><small>%s</small>", context);
  g_string_append (out, "</td></tr>\n");
}

static void
append_example_table (GString *out, const LgTableResult *table, const LgRuleResult *rule,
                      const GArray *positions, guint from, guint to)
{
  lg_markup_append_format (out,
                           "<table class=\"examples\"><thead><tr><th>%s</th><th>%s</th><th>%s</th>"
                           "<th>%s</th><th>%s</th></tr></thead><tbody>\n",
                           _ ("Row"), _ ("Key"), _ ("Column"), _ ("Value"), _ ("Message"));
  for (guint i = from; i < to; i++)
    {
      g_autofree char *news = lg_summary_dup_news (table, rule, positions, i);
      LgFinding finding;

      lg_finding_list_get (table->findings, g_array_index (positions, guint32, i), &finding);
      append_example (out, &finding, news);
    }
  g_string_append (out, "</tbody></table>\n");
}

static void
append_examples (GString *out, const LgTableResult *table, const LgRuleResult *rule,
                 const GArray *positions)
{
  gint64 n_folded = rule->count - OPEN_EXAMPLES;
  g_autofree char *count = lg_count_format_fixed (n_folded);
  g_autofree char *more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "and %s more", "and %s more", n_folded), count);

  append_example_table (out, table, rule, positions, 0, MIN (positions->len, OPEN_EXAMPLES));
  if (positions->len <= OPEN_EXAMPLES)
    return;
  lg_markup_append_format (out, "<details><summary>%s</summary>\n", more);
  append_example_table (out, table, rule, positions, OPEN_EXAMPLES, positions->len);
  if (rule->count > positions->len)
    lg_markup_append_format (out, "<p class=\"faint\">%s</p>",
                             _ ("This page lists a rule’s first findings only. The workbook and "
                                "CSV reports have them all."));
  g_string_append (out, "</details>\n");
}

static void
append_groups (GString *out, const LgRuleResult *rule)
{
  g_autofree char *columns = g_strjoinv (", ", rule->group_by);
  gint64 others = rule->count;

  g_string_append (out, "<table class=\"chart\">\n");
  for (guint i = 0; i < MIN (rule->groups->len, MAX_GROUPS); i++)
    {
      const LgGroupCount *group = g_ptr_array_index (rule->groups, i);
      g_autofree char *values = g_strjoinv (", ", group->values);

      lg_markup_append_format (out, "<tr><td>%s: ", columns);
      lg_html_append_value (out, *values != '\0' ? values : NULL);
      g_string_append (out, "</td>");
      lg_html_append_bar (out, NULL, group->count, rule->count, lg_html_get_rule_tone (rule));
      others -= group->count;
    }
  if (others > 0)
    {
      lg_markup_append_format (out, "<tr><td class=\"faint\">%s</td>", _ ("All others"));
      lg_html_append_bar (out, NULL, others, rule->count, LG_TONE_QUIET);
    }
  g_string_append (out, "</table>\n");
}

static void
append_rule (GString *out, const LgTableResult *table, const LgRuleResult *rule,
             const GArray *positions)
{
  g_autofree char *count = lg_count_format_fixed (rule->count);
  g_autofree char *findings = lg_summary_dup_count (table, rule, positions, count);

  lg_markup_append_format (out, "<h5><span class=\"dot %s\"></span>", lg_html_get_rule_tone (rule));
  lg_html_append_rule_name (out, rule, lg_rule_result_get_title (rule));
  lg_markup_append_format (out, " <small>· %s · %s</small></h5>\n", findings,
                           lg_summary_get_consequence (rule));
  if (rule->groups->len > 0)
    append_groups (out, rule);
  if (positions != NULL)
    append_examples (out, table, rule, positions);
}

static void
append_tag_chart (GString *out, const GArray *tags)
{
  g_string_append (out, "<table class=\"chart\">\n");
  for (guint i = 0; i < tags->len; i++)
    {
      const Tag *tag = &g_array_index (tags, Tag, i);

      lg_markup_append_format (out, "<tr><td>%s</td>", tag->name);
      lg_html_append_bar (out, NULL, tag->count, g_array_index (tags, Tag, 0).count,
                          tag->mild ? LG_TONE_WARNING : LG_TONE_BAD);
    }
  g_string_append (out, "</table>\n");
}

void
lg_html_append_findings (GString *out, const LgTableResult *table)
{
  g_autoptr (GArray) tags = list_tags (table);
  g_autoptr (GHashTable) examples = lg_summary_find_examples (table, MAX_EXAMPLES);

  lg_markup_append_format (out, "<h3>%s</h3>\n", _ ("Findings by tag"));
  if (tags->len == 0)
    lg_markup_append_format (out, "<p>%s</p>\n", _ ("There are no findings."));
  else
    append_tag_chart (out, tags);
  for (guint t = 0; t < tags->len; t++)
    {
      const char *tag = g_array_index (tags, Tag, t).name;

      lg_markup_append_format (out, "<h4>%s</h4>\n", tag);
      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

          if (lg_summary_has_findings (rule) && g_str_equal (rule->tag, tag))
            append_rule (out, table, rule, g_hash_table_lookup (examples, rule->code));
        }
    }
}
