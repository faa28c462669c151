#include "report/lg-summary.h"

#include <glib/gi18n-lib.h>

#include "model/lg-built-in-guards.h"
#include "model/results/lg-verdict.h"

GHashTable *
lg_summary_find_examples (const LgTableResult *table, guint max_examples)
{
  GHashTable *examples =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  guint32 size = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

  for (guint32 i = 0; i < size; i++)
    {
      LgFinding finding;
      GArray *positions;

      lg_finding_list_get (table->findings, i, &finding);
      if (finding.waiver != NULL)
        continue;
      positions = g_hash_table_lookup (examples, finding.rule);
      if (positions == NULL)
        {
          positions = g_array_new (FALSE, FALSE, sizeof i);
          g_hash_table_insert (examples, g_strdup (finding.rule), positions);
        }
      if (positions->len < max_examples)
        g_array_append_val (positions, i);
    }
  return examples;
}

gboolean
lg_summary_has_findings (const LgRuleResult *rule)
{
  return rule->count > 0 || rule->status == LG_RULE_VIOLATED;
}

gboolean
lg_summary_could_not_run (const LgRuleResult *rule)
{
  return rule->status == LG_RULE_NOT_RUN || rule->status == LG_RULE_ERROR;
}

gboolean
lg_summary_is_counted_guard (const LgRuleResult *rule)
{
  return rule->category == LG_CATEGORY_GUARD && !lg_summary_could_not_run (rule)
         && rule->threshold >= 0;
}

gint64
lg_summary_count_rows (const LgRuleResult *rule)
{
  gint64 count = 0;

  if (rule->category != LG_CATEGORY_GUARD || rule->count > 0 || rule->figure == NULL)
    return rule->count;
  for (const char *at = rule->figure; *at != '\0'; at++)
    if (g_ascii_isdigit (*at))
      count = count * 10 + g_ascii_digit_value (*at);
  return count;
}

gboolean
lg_summary_is_mild (const LgRuleResult *rule)
{
  return !rule->failed_job && (rule->overridden || rule->impact == LG_IMPACT_WARNING);
}

const char *
lg_summary_get_consequence (const LgRuleResult *rule)
{
  if (rule->failed_job)
    return _ ("Stopped the job");
  return rule->overridden ? _ ("Overridden") : _ (lg_impacts[rule->impact].label);
}

char *
lg_summary_dup_count (const LgTableResult *table, const LgRuleResult *rule, const GArray *examples,
                      const char *figure)
{
  const LgBuiltInGuard *built_in =
      rule->category == LG_CATEGORY_GUARD ? lg_built_in_guard_find (rule->code) : NULL;
  LgFinding first = { .index = LG_NO_ROW };

  if (examples != NULL && examples->len > 0)
    lg_finding_list_get (table->findings, g_array_index (examples, guint32, 0), &first);
  if ((first.index == LG_NO_ROW && first.key == NULL) || rule->category == LG_CATEGORY_CHECK
      || (built_in != NULL && built_in->counts_cleared))
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s finding", "%s findings", rule->count),
                            figure);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", rule->count), figure);
}

gboolean
lg_summary_needs_code (const LgRuleResult *rule, const char *name)
{
  g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), rule->code);

  return !g_str_equal (name, rule->code) && strstr (name, quoted) == NULL;
}

static gboolean
repeats_title (const LgRuleResult *rule, const LgFinding *finding)
{
  const char *title = lg_rule_result_get_title (rule);
  g_autofree char *sentence = g_strconcat (title, ".", NULL);
  g_autofree char *required = NULL, *empty = NULL;

  if (finding->message == NULL || g_str_equal (finding->message, sentence))
    return TRUE;
  if (finding->column == NULL || !g_str_has_prefix (title, finding->column))
    return FALSE;
  required = g_strdup_printf (_ ("%s is required, but is empty."), finding->column);
  empty = g_strdup_printf (_ ("%s is empty."), finding->column);
  return g_str_equal (finding->message, required) || g_str_equal (finding->message, empty);
}

char *
lg_summary_dup_news (const LgTableResult *table, const LgRuleResult *rule, const GArray *examples,
                     guint nth)
{
  LgFinding finding, previous;

  lg_finding_list_get (table->findings, g_array_index (examples, guint32, nth), &finding);
  if (repeats_title (rule, &finding))
    return NULL;
  if (nth == 0 || (finding.value != NULL && strstr (finding.value, ". ") != NULL))
    return g_strdup (finding.message);
  lg_finding_list_get (table->findings, g_array_index (examples, guint32, nth - 1), &previous);

  /* The advice at its end is often the same for all. */
  for (const char *end = finding.message; (end = strstr (end, ". ")) != NULL; end++)
    if (previous.message != NULL && g_str_has_suffix (previous.message, end))
      return g_strndup (finding.message, end + 1 - finding.message);
  return g_strdup (finding.message);
}

gboolean
lg_summary_quotes_value (const LgFinding *finding)
{
  g_autofree char *quoted =
      finding->value != NULL ? g_strdup_printf (_ ("“%s”"), finding->value) : NULL;

  return quoted != NULL && finding->message != NULL && strstr (finding->message, quoted) != NULL;
}

static gboolean
names (const char *text, const char *column)
{
  g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), column);

  return text != NULL
         && ((g_str_has_prefix (text, column) && text[strlen (column)] == ' ')
             || strstr (text, quoted) != NULL);
}

gboolean
lg_summary_names_column (const LgRuleResult *rule, const LgFinding *finding)
{
  return finding->column != NULL
         && ((rule != NULL && names (lg_rule_result_get_title (rule), finding->column))
             || names (finding->message, finding->column));
}

char *
lg_summary_dup_waiting (guint n)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u rule has nothing to compare with",
                                       "%u rules have nothing to compare with", n),
                          n);
}

char *
lg_summary_dup_place (const LgTableResult *table, const LgFinding *finding)
{
  guint32 line = finding->line != 0 ? finding->line : finding->row;
  g_autofree char *key = NULL;

  if (line != 0 && table->file != NULL)
    return g_strdup_printf ("%s:%u", table->file, line);
  if (finding->key == NULL)
    return g_strdup (table->file != NULL ? table->file : "");
  key = lg_finding_dup_key_text (finding);
  return g_strdup_printf (_ ("key %s"), key);
}

static void
add_fact (GPtrArray *facts, const char *label, const char *value)
{
  if (value == NULL)
    return;
  g_ptr_array_add (facts, g_strdup (label));
  g_ptr_array_add (facts, g_strdup (value));
}

static const char *
describe_kind (const LgResult *result)
{
  if (result->action != LG_ACTION_LOAD)
    return _ (lg_actions[result->action].label);
  if (result->job == 0)
    return _ ("Check");
  return _ (lg_modes[result->mode].label);
}

char *
lg_summary_dup_started (const LgResult *result)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (result->started / G_USEC_PER_SEC);

  return time != NULL ? g_date_time_format (time, "%F %T UTC") : NULL;
}

const char *
lg_summary_get_comment (const LgResult *result)
{
  return result->comment != NULL && lg_text_trim (lg_cell_from_string (result->comment)).len > 0
             ? result->comment
             : NULL;
}

GPtrArray *
lg_summary_list_run_facts (const LgResult *result)
{
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *started = lg_summary_dup_started (result);
  g_autofree char *job = g_strdup_printf ("%" G_GINT64_FORMAT, result->job);

  add_fact (facts, _ ("Status"), _ (lg_result_get_ending (result)->label));
  add_fact (facts, _ ("Job"), result->job != 0 ? job : NULL);
  add_fact (facts, _ ("Source"), result->source);
  add_fact (facts, _ ("Mode"), describe_kind (result));
  if (result->strategy != LG_STRATEGY_DEFAULT && result->action != LG_ACTION_VALIDATE)
    add_fact (facts, _ ("File Holds"), _ (lg_strategies[result->strategy].label));
  add_fact (facts, _ ("Loaded"), result->saved ? _ ("Yes") : _ ("No"));
  add_fact (facts, _ ("Started"), started);
  add_fact (facts, _ ("User"), result->user);
  return facts;
}

GPtrArray *
lg_summary_list_facts (const LgResult *result)
{
  GPtrArray *facts = lg_summary_list_run_facts (result);

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      add_fact (facts, _ ("File"), table->file);
      add_fact (facts, "SHA-256", table->sha256);
    }
  for (guint i = 0; i < result->overrides->len; i++)
    add_fact (facts, _ ("Overridden"), g_ptr_array_index (result->overrides, i));
  add_fact (facts, _ ("Reason for overriding"), result->override_reason);
  add_fact (facts, _ ("Comment"), lg_summary_get_comment (result));
  return facts;
}

static void
append_context_member (JsonObject *object, const char *name, JsonNode *value, gpointer data)
{
  GString *text = data;
  const char *shown = JSON_NODE_HOLDS_VALUE (value) ? json_node_get_string (value) : NULL;

  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "; " : "", name,
                          shown != NULL ? shown : _ ("(empty)"));
}

char *
lg_summary_dup_context (const LgFinding *finding)
{
  g_autoptr (JsonNode) node =
      finding->context != NULL ? json_from_string (finding->context, NULL) : NULL;
  GString *text = g_string_new (NULL);

  if (node != NULL && JSON_NODE_HOLDS_OBJECT (node))
    json_object_foreach_member (json_node_get_object (node), append_context_member, text);
  return g_string_free (text, FALSE);
}
