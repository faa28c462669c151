/* The pieces of the HTML report. Charts are plain elements, so the page needs no script. */
#pragma once

#include "model/lg-result.h"

/* Each is a class in report.css. */
#define LG_TONE_GOOD "good"
#define LG_TONE_WARNING "warning"
#define LG_TONE_BAD "bad"
#define LG_TONE_INFO "info"
#define LG_TONE_QUIET "quiet"
#define LG_TONE_DELETED "deleted"

/* Appends a value, cut short if it is long; or the word for null. */
void lg_html_append_value (GString *out, const char *value);

/* Ends a chart's row with @figure (NULL: the count) and a bar that is @count of @whole long. */
void lg_html_append_bar (GString *out, const char *figure, gint64 count, gint64 whole,
                         const char *tone);

/* Appends the rule's name, and its code if that is another. */
void lg_html_append_rule_name (GString *out, const LgRuleResult *rule, const char *name);
const char *lg_html_get_rule_tone (const LgRuleResult *rule);

/* Appends the section on @table's findings: a chart by tag, then each rule's examples. */
void lg_html_append_findings (GString *out, const LgTableResult *table);

/* Appends @content in an @element of this @class, under @title; or nothing, if it is empty. */
void lg_html_append_section (GString *out, const char *title, const char *element,
                             const char *class, const GString *content);

/* Appends the page for a manager: what was checked, by whom, and with what outcome. */
void lg_html_append_first_page (GString *out, const LgResult *result);

/* Appends the start of each of @table's lists for that page: sums, surprises, broken rules, fixes
 * and waivers. */
void lg_html_append_short_lists (GString *out, const LgTableResult *table);

/* Appends in full those that were cut short there. */
void lg_html_append_long_lists (GString *out, const LgTableResult *table);
