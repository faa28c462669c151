#include "report/html/lg-html-private.h"

#include <glib/gi18n-lib.h>

#include "report/lg-markup-private.h"
#include "report/lg-summary.h"
#include "value/lg-shortened.h"
#include "value/types/lg-figures.h"

#define MAX_VALUE_CHARACTERS 400

void
lg_html_append_value (GString *out, const char *value)
{
  g_autofree char *shown = lg_dup_shown (value, MAX_VALUE_CHARACTERS);

  if (shown != NULL)
    lg_markup_append_format (out, "<bdi class=\"value\">%s</bdi>", shown);
  else
    lg_markup_append_format (out, "<i class=\"faint\">%s</i>", _ ("(empty)"));
}

void
lg_html_append_bar (GString *out, const char *figure, gint64 count, gint64 whole, const char *tone)
{
  g_autofree char *text = lg_count_format_fixed (count);
  /* One in a million must still show. */
  int percent = count > 0 ? (int) CLAMP (100 * count / MAX (whole, 1), 1, 100) : 0;

  lg_markup_append_format (out, "<td>%s</td>", figure != NULL ? figure : text);
  g_string_append_printf (out,
                          "<td aria-hidden=\"true\"><div class=\"track %s\">"
                          "<span style=\"width:%d%%\"></span></div></td></tr>\n",
                          tone, percent);
}

void
lg_html_append_rule_name (GString *out, const LgRuleResult *rule, const char *name)
{
  lg_markup_append (out, name);
  if (lg_summary_needs_code (rule, name))
    lg_markup_append_format (out, " <code>%s</code>", rule->code);
}

const char *
lg_html_get_rule_tone (const LgRuleResult *rule)
{
  if (!lg_summary_has_findings (rule))
    return LG_TONE_GOOD;
  return lg_summary_is_mild (rule) ? LG_TONE_WARNING : LG_TONE_BAD;
}

void
lg_html_append_section (GString *out, const char *title, const char *element, const char *class,
                        const GString *content)
{
  if (content->len == 0)
    return;
  lg_markup_append_format (out, "<h3>%s</h3>\n<%s class=\"%s\">\n", title, element, class);
  g_string_append_printf (out, "%s</%s>\n", content->str, element);
}
