/* What every summary of a result needs, so that reports and the command line agree. */
#pragma once

#include "model/lg-result.h"

/* Returns: (transfer full): for each rule's code, a GArray with the positions (guint32) of its
 * first @max_examples findings. */
GHashTable *lg_summary_find_examples (const LgTableResult *table, guint max_examples);

gboolean lg_summary_has_findings (const LgRuleResult *rule);
gboolean lg_summary_could_not_run (const LgRuleResult *rule);

/* Returns: whether it is a guard that ran, and so has a count to set against its threshold. */
gboolean lg_summary_is_counted_guard (const LgRuleResult *rule);

/* Returns: its count. Below its threshold a built-in guard has no findings, but still counts rows.
 */
gint64 lg_summary_count_rows (const LgRuleResult *rule);

/* Returns: whether the rule's findings left everything in, and let the job go on. */
gboolean lg_summary_is_mild (const LgRuleResult *rule);

/* Returns: what the rule's findings led to, in a few translated words. */
const char *lg_summary_get_consequence (const LgRuleResult *rule);

/* Returns: (transfer full): "965 rows", or "2 findings" if they are not one to a row. @figure is
 * the rule's count as it is to be written, and @examples (nullable) are its own from
 * lg_summary_find_examples(). */
char *lg_summary_dup_count (const LgTableResult *table, const LgRuleResult *rule,
                            const GArray *examples, const char *figure);

/* Returns: whether @name, which is the rule's name or title, leaves its code untold. */
gboolean lg_summary_needs_code (const LgRuleResult *rule, const char *name);

/* Returns: (transfer full) (nullable): what the message of the @nth of the rule's @examples adds to
 * the rule's title, and to the example before it. */
char *lg_summary_dup_news (const LgTableResult *table, const LgRuleResult *rule,
                           const GArray *examples, guint nth);

/* Returns: whether the finding's message quotes its value. */
gboolean lg_summary_quotes_value (const LgFinding *finding);

/* Returns: whether the rule's title, or the finding's message, names the finding's column. */
gboolean lg_summary_names_column (const LgRuleResult *rule, const LgFinding *finding);

/* Returns: (transfer full): what stands for the rules that lack history, of which there are @n. */
char *lg_summary_dup_waiting (guint n);

/* Returns: (transfer full): "file:line", else the key or the file, else "". */
char *lg_summary_dup_place (const LgTableResult *table, const LgFinding *finding);

/* Returns: (transfer full) (element-type utf8): translated labels and their values, alternating:
 * the job, its source, files, mode, time, user and so on. */
GPtrArray *lg_summary_list_facts (const LgResult *result);

/* The same without the files, the overrides and the comment. */
GPtrArray *lg_summary_list_run_facts (const LgResult *result);

/* Returns: (transfer full) (nullable): when the job began, in UTC. */
char *lg_summary_dup_started (const LgResult *result);

/* Returns: (nullable): the user's comment, unless it is blank. */
const char *lg_summary_get_comment (const LgResult *result);

/* Returns: (transfer full): a finding's context as "name: value; name: value"; "" without one. */
char *lg_summary_dup_context (const LgFinding *finding);
