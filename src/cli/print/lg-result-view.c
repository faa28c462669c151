#include "print/lg-result-view.h"

#include "print/lg-json-output.h"
#include "model/results/lg-verdict.h"
#include "report/lg-summary.h"

#define MAX_EXAMPLES 3
#define MAX_GROUPS 5
#define MAX_TRANSITIONS 3
#define MAX_WAITING 6

LgStyle
lg_status_get_style (LgStatus status)
{
  if (status == LG_STATUS_PASSED)
    return LG_STYLE_GOOD;
  return status == LG_STATUS_FAILED ? LG_STYLE_BAD : LG_STYLE_WARNING;
}

/* Prints @title before a section's first line only, so that an empty section has none. */
static void
start_section (const char **title)
{
  if (*title == NULL)
    return;
  lg_print_line_end ();
  lg_print_line (LG_STYLE_STRONG, "%s", *title);
  *title = NULL;
}

static void
print_remainder (gint64 n_more)
{
  g_autofree char *count = lg_count_format (n_more);

  if (n_more <= 0)
    return;
  lg_print (LG_STYLE_PLAIN, "    ");
  lg_print_line (LG_STYLE_FAINT,
                 g_dngettext (GETTEXT_PACKAGE, "and %s more", "and %s more", n_more), count);
}

static void
print_example (const LgTableResult *table, const LgRuleResult *rule, const LgFinding *finding,
               const char *news)
{
  g_autofree char *place = lg_summary_dup_place (table, finding);
  g_autofree char *value = lg_terminal_dup_value (finding->value);
  g_autofree char *old_value = lg_terminal_dup_value (finding->old_value);

  lg_print (LG_STYLE_FAINT, "    %s", place);
  if (finding->column != NULL && !lg_summary_names_column (rule, finding))
    lg_print (LG_STYLE_PLAIN, "  %s", finding->column);
  if (finding->old_value != NULL)
    lg_print (LG_STYLE_PLAIN, "  %s → %s", old_value, value);
  else if (finding->value != NULL && !lg_summary_quotes_value (finding))
    lg_print (LG_STYLE_PLAIN, "  %s", value);
  if (news != NULL)
    lg_print (LG_STYLE_PLAIN, "  %s", news);
  lg_print_line_end ();
}

static void
print_code (const LgRuleResult *rule, const char *name)
{
  if (lg_summary_needs_code (rule, name))
    lg_print (LG_STYLE_FAINT, " [%s]", rule->code);
}

static void
print_groups (const LgRuleResult *rule)
{
  g_autofree char *columns = g_strjoinv (", ", rule->group_by);

  for (guint i = 0; i < MIN (rule->groups->len, MAX_GROUPS); i++)
    {
      const LgGroupCount *group = g_ptr_array_index (rule->groups, i);
      g_autofree char *values = g_strjoinv (", ", group->values);
      g_autofree char *shown = lg_terminal_dup_value (*values != '\0' ? values : NULL);
      g_autofree char *count = lg_count_format (group->count);

      lg_print_line (LG_STYLE_PLAIN, "    %s = %s: %s", columns, shown, count);
    }
  print_remainder ((gint64) rule->groups->len - MAX_GROUPS);
}

static void
print_violation (const LgTableResult *table, const LgRuleResult *rule, const GArray *examples)
{
  g_autofree char *count = lg_count_format (rule->count);
  g_autofree char *counted = lg_summary_dup_count (table, rule, examples, count);
  const char *title = lg_rule_result_get_title (rule);

  lg_print (lg_summary_is_mild (rule) ? LG_STYLE_WARNING : LG_STYLE_BAD, "  %s", title);
  lg_print (LG_STYLE_PLAIN, ": %s · %s", counted, lg_summary_get_consequence (rule));
  print_code (rule, title);
  lg_print_line_end ();
  for (guint i = 0; examples != NULL && i < examples->len; i++)
    {
      g_autofree char *news = lg_summary_dup_news (table, rule, examples, i);
      LgFinding finding;

      lg_finding_list_get (table->findings, g_array_index (examples, guint32, i), &finding);
      print_example (table, rule, &finding, news);
    }
  if (examples != NULL)
    print_remainder (rule->count - examples->len);
  if (rule->group_by != NULL)
    print_groups (rule);
}

/* Its findings have just been printed as surprises. */
static gboolean
lists_surprises (const LgTableResult *table, const LgRuleResult *rule)
{
  return table->surprises->len > 0
         && g_strcmp0 (((const LgSurprise *) table->surprises->pdata[0])->check, rule->code) == 0;
}

static void
print_findings (const LgTableResult *table)
{
  const char *title = _ ("Findings");
  g_autoptr (GHashTable) examples = lg_summary_find_examples (table, MAX_EXAMPLES);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      if (!lg_summary_has_findings (rule))
        continue;
      start_section (&title);
      print_violation (table, rule,
                       lists_surprises (table, rule) ? NULL
                                                     : g_hash_table_lookup (examples, rule->code));
    }
}

/* Rules that share a reason share a line. */
static void
print_not_run (const LgTableResult *table)
{
  const char *title = _ ("Could not run");
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);
      LgStyle style = rule->status == LG_RULE_ERROR ? LG_STYLE_BAD : LG_STYLE_PLAIN;

      if (!lg_summary_could_not_run (rule) || rule->lacks_history
          || g_hash_table_contains (told, rule))
        continue;
      start_section (&title);
      lg_print (style, "  %s", rule->code);
      for (guint j = i + 1; j < table->rules->len; j++)
        {
          LgRuleResult *other = g_ptr_array_index (table->rules, j);

          if (other->status != rule->status || other->lacks_history
              || g_strcmp0 (other->reason, rule->reason) != 0)
            continue;
          lg_print (style, ", %s", other->code);
          g_hash_table_add (told, other);
        }
      lg_print_line (LG_STYLE_PLAIN, ": %s", rule->reason != NULL ? rule->reason : "");
    }
}

static void
print_waiting (const LgTableResult *table)
{
  g_autoptr (GPtrArray) codes = g_ptr_array_new ();
  g_autofree char *summary = NULL, *list = NULL;

  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      if (rule->lacks_history)
        g_ptr_array_add (codes, rule->code);
    }
  if (codes->len == 0)
    return;
  summary = lg_summary_dup_waiting (codes->len);
  list = lg_names_join (codes, MAX_WAITING);
  lg_print_line_end ();
  lg_print_line (LG_STYLE_FAINT, "%s [%s]", summary, list);
}

static void
print_notes (const LgTableResult *table)
{
  const char *title = _ ("Notes");

  for (guint i = 0; i < table->notes->len; i++)
    {
      start_section (&title);
      lg_print_line (LG_STYLE_PLAIN, "  %s", (char *) g_ptr_array_index (table->notes, i));
    }
}

static void
print_surprises (const LgTableResult *table)
{
  const char *title = _ ("Surprises");

  for (guint i = 0; i < table->surprises->len; i++)
    {
      const LgSurprise *surprise = g_ptr_array_index (table->surprises, i);

      start_section (&title);
      lg_print (LG_STYLE_WARNING, "  %s", surprise->message);
      lg_print_line (LG_STYLE_FAINT, " [%s]", surprise->kind);
    }
}

static void
print_guards (const LgTableResult *table)
{
  const char *title = _ ("Guards");

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *guard = g_ptr_array_index (table->rules, i);
      gint64 n_rows = lg_summary_count_rows (guard);
      g_autofree char *count = lg_count_format (n_rows);
      g_autofree char *threshold = lg_count_format (guard->threshold);

      if (!lg_summary_is_counted_guard (guard))
        continue;
      start_section (&title);
      lg_print (guard->failed_job ? LG_STYLE_BAD : LG_STYLE_PLAIN, "  %s", guard->name);
      print_code (guard, guard->name);
      lg_print (LG_STYLE_PLAIN, ": ");
      lg_print_line (LG_STYLE_PLAIN,
                     g_dngettext (GETTEXT_PACKAGE, "%s row, against a threshold of %s",
                                  "%s rows, against a threshold of %s", n_rows),
                     count, threshold);
    }
}

static void
print_column_changes (const LgColumnChanges *changes)
{
  g_autofree char *cells = lg_count_format (changes->changed_cells);
  guint n_shown = MIN (changes->transitions->len, MAX_TRANSITIONS);
  gint64 remaining = changes->changed_cells;

  lg_print (LG_STYLE_PLAIN, "  %s: ", changes->column);
  lg_print_line (LG_STYLE_PLAIN,
                 g_dngettext (GETTEXT_PACKAGE, "%s cell", "%s cells", changes->changed_cells),
                 cells);
  for (guint i = 0; i < n_shown; i++)
    {
      const LgTransition *transition = g_ptr_array_index (changes->transitions, i);
      g_autofree char *old_value = lg_terminal_dup_value (transition->old_value);
      g_autofree char *new_value = lg_terminal_dup_value (transition->new_value);
      g_autofree char *count = lg_count_format (transition->count);

      lg_print_line (LG_STYLE_PLAIN, "    %s → %s: %s", old_value, new_value, count);
      remaining -= transition->count;
    }
  if (n_shown > 0)
    print_remainder (remaining);
}

static void
print_changes (const LgTableResult *table)
{
  const char *title = _ ("Changes");

  for (guint i = 0; i < table->changed_columns->len; i++)
    {
      start_section (&title);
      print_column_changes (g_ptr_array_index (table->changed_columns, i));
    }
}

static void
print_count_if_any (const char *label, gint64 count)
{
  g_autofree char *number = lg_count_format (count);

  if (count > 0)
    lg_print (LG_STYLE_PLAIN, ", %s: %s", label, number);
}

static void
print_table_heading (const LgTableResult *table)
{
  g_autofree char *read = lg_count_format (table->rows.read);
  g_autofree char *accepted = lg_count_format (table->rows.accepted);
  g_autofree char *rejected = lg_count_format (table->rows.rejected);

  lg_print_line_end ();
  lg_print (LG_STYLE_STRONG, "── %s ── ", table->name);
  lg_print (LG_STYLE_PLAIN, _ ("Read: %s, accepted: %s, rejected: %s"), read, accepted, rejected);
  print_count_if_any (_ ("downloaded"), table->rows.downloaded);
  print_count_if_any (_ ("derived additions"), table->rows.derived_added);
  print_count_if_any (_ ("derived updates"), table->rows.derived - table->rows.derived_added);
  print_count_if_any (_ ("deleted"), table->rows.deleted);
  lg_print_line_end ();
}

static void
print_record (const LgResult *result)
{
  g_autofree char *job = g_strdup_printf ("%" G_GINT64_FORMAT, result->job);

  if (result->job == 0)
    return;
  lg_print_line_end ();
  if (result->saved)
    lg_print_line (LG_STYLE_PLAIN, _ ("Loaded as job %s."), job);
  else if (result->mode == LG_MODE_SIMULATION && result->status != LG_STATUS_FAILED
           && result->status != LG_STATUS_SKIPPED)
    lg_print_line (LG_STYLE_PLAIN, _ ("Simulated as job %s. The “commit” command loads it."), job);
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("Recorded as job %s, in %s. No stored row was changed."), job,
                   lg_modes[result->mode].name);
  if (result->simulation_file != NULL)
    lg_print_line (LG_STYLE_PLAIN, _ ("Simulation: %s"), result->simulation_file);
  if (result->guard_log_file != NULL)
    lg_print_line (LG_STYLE_PLAIN, _ ("Guard log: %s"), result->guard_log_file);
}

static void
print_for_people (const LgResult *result)
{
  g_auto (LgVerdictParts) verdict = lg_result_word_verdict (result);
  LgStyle style = lg_status_get_style (lg_result_get_shown_status (result));

  lg_print_line (style, "%s", verdict.headline);
  if (verdict.reason != NULL)
    lg_print_line (LG_STYLE_PLAIN, "%s", verdict.reason);
  if (verdict.override != NULL)
    lg_print_line (LG_STYLE_WARNING, "%s", verdict.override);
  if (verdict.changes != NULL)
    lg_print_line (LG_STYLE_PLAIN, "%s", verdict.changes);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      if (result->tables->len > 1)
        print_table_heading (table);
      if (result->source != NULL && table->file != NULL)
        lg_print_line (LG_STYLE_PLAIN, _ ("Read from %s"), table->file);
      print_surprises (table);
      print_findings (table);
      print_not_run (table);
      print_notes (table);
      print_guards (table);
      print_changes (table);
      print_waiting (table);
    }
  /* On a screen, the verdict at the top has by now scrolled away. */
  if (lg_terminal_is_capable (stdout) && lg_result_sum_rows (result).rejected > 0)
    {
      g_autofree char *line = lg_result_dup_verdict (result);

      lg_print_line_end ();
      lg_print_line (style, "%s", line);
    }
  print_record (result);
}

void
lg_result_print (const LgCli *cli, const LgResult *result)
{
  if (cli->json)
    lg_cli_print_json (lg_result_to_json (result));
  else
    print_for_people (result);
}
