#include "model/lg-result.h"

static void
group_count_free (gpointer data)
{
  LgGroupCount *group = data;

  g_strfreev (group->values);
  g_free (group);
}

void
lg_rule_result_add_group (LgRuleResult *rule, const char *const *values, gint64 count)
{
  LgGroupCount *group = g_new (LgGroupCount, 1);

  *group = (LgGroupCount){ g_strdupv ((GStrv) values), count };
  g_ptr_array_add (rule->groups, group);
}

static void
rule_result_free (gpointer data)
{
  LgRuleResult *rule = data;

  g_free (rule->code);
  g_free (rule->name);
  g_free (rule->tag);
  g_free (rule->reason);
  g_free (rule->figure);
  g_free (rule->last_figure);
  g_strfreev (rule->group_by);
  g_ptr_array_unref (rule->groups);
  g_free (rule);
}

LgRuleResult *
lg_table_result_add_rule (LgTableResult *table, const char *code)
{
  LgRuleResult *rule = g_new0 (LgRuleResult, 1);

  rule->code = g_strdup (code);
  rule->threshold = -1;
  rule->groups = g_ptr_array_new_with_free_func (group_count_free);
  g_ptr_array_add (table->rules, rule);
  return rule;
}

static void
transition_free (gpointer data)
{
  LgTransition *transition = data;

  g_free (transition->old_value);
  g_free (transition->new_value);
  g_free (transition);
}

void
lg_column_changes_add_transition (LgColumnChanges *changes, const char *old_value,
                                  const char *new_value, gint64 count)
{
  LgTransition *transition = g_new (LgTransition, 1);

  *transition = (LgTransition){ g_strdup (old_value), g_strdup (new_value), count };
  g_ptr_array_add (changes->transitions, transition);
}

static void
column_changes_free (gpointer data)
{
  LgColumnChanges *changes = data;

  g_free (changes->column);
  g_ptr_array_unref (changes->transitions);
  g_free (changes);
}

LgColumnChanges *
lg_table_result_add_changed_column (LgTableResult *table, const char *column)
{
  LgColumnChanges *changes = g_new0 (LgColumnChanges, 1);

  changes->column = g_strdup (column);
  changes->transitions = g_ptr_array_new_with_free_func (transition_free);
  g_ptr_array_add (table->changed_columns, changes);
  return changes;
}

static void
ambiguity_free (gpointer data)
{
  LgAmbiguity *ambiguity = data;

  g_free (ambiguity->column);
  g_free (ambiguity->example);
  g_free (ambiguity);
}

void
lg_table_result_add_ambiguity (LgTableResult *table, const char *column, const char *example)
{
  LgAmbiguity *ambiguity = g_new (LgAmbiguity, 1);

  *ambiguity = (LgAmbiguity){ g_strdup (column), g_strdup (example) };
  g_ptr_array_add (table->ambiguous, ambiguity);
}

static void
table_result_free (gpointer data)
{
  LgTableResult *table = data;

  g_free (table->name);
  g_free (table->file);
  g_free (table->path);
  g_free (table->stamp);
  g_clear_pointer (&table->input, lg_input_free);
  g_ptr_array_unref (table->headers);
  g_ptr_array_unref (table->unknown);
  g_ptr_array_unref (table->missing);
  g_ptr_array_unref (table->ambiguous);
  g_ptr_array_unref (table->rules);
  g_ptr_array_unref (table->changed_columns);
  g_ptr_array_unref (table->notes);
  lg_finding_list_unref (table->findings);
  lg_change_set_unref (table->changes);
  lg_listing_unref (table->rejected);
  g_free (table);
}

LgTableResult *
lg_result_add_table (LgResult *result, const char *name)
{
  LgTableResult *table = g_new0 (LgTableResult, 1);

  table->name = g_strdup (name);
  table->headers = lg_mappings_new ();
  table->unknown = g_ptr_array_new_with_free_func (g_free);
  table->missing = g_ptr_array_new_with_free_func (g_free);
  table->ambiguous = g_ptr_array_new_with_free_func (ambiguity_free);
  table->rules = g_ptr_array_new_with_free_func (rule_result_free);
  table->changed_columns = g_ptr_array_new_with_free_func (column_changes_free);
  table->notes = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (result->tables, table);
  return table;
}

void
lg_table_result_add_header (LgTableResult *table, const char *header, const char *column)
{
  LgMapping *mapping = g_new (LgMapping, 1);

  *mapping = (LgMapping){ g_strdup (header), g_strdup (column) };
  g_ptr_array_add (table->headers, mapping);
}

LgResult *
lg_result_new (void)
{
  LgResult *result = g_atomic_rc_box_new0 (LgResult);

  result->mode = LG_MODE_TEST;
  result->strategy = LG_STRATEGY_MERGE;
  result->overrides = g_ptr_array_new_with_free_func (g_free);
  result->tables = g_ptr_array_new_with_free_func (table_result_free);
  return result;
}

LgResult *
lg_result_ref (LgResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
clear_result (gpointer data)
{
  LgResult *result = data;

  g_free (result->source);
  g_free (result->system);
  g_free (result->reason);
  g_ptr_array_unref (result->overrides);
  g_free (result->override_reason);
  g_free (result->user);
  g_ptr_array_unref (result->tables);
  g_free (result->simulation_file);
  g_free (result->guard_log_file);
  g_free (result->project);
}

void
lg_result_unref (LgResult *result)
{
  if (result != NULL)
    g_atomic_rc_box_release_full (result, clear_result);
}

LgTableResult *
lg_result_find_table (const LgResult *result, const char *name)
{
  for (guint i = 0; i < result->tables->len; i++)
    if (g_strcmp0 (((LgTableResult *) result->tables->pdata[i])->name, name) == 0)
      return result->tables->pdata[i];
  return NULL;
}

LgRuleResult *
lg_table_result_find_rule (const LgTableResult *table, const char *code)
{
  for (guint i = 0; i < table->rules->len; i++)
    if (g_strcmp0 (((LgRuleResult *) table->rules->pdata[i])->code, code) == 0)
      return table->rules->pdata[i];
  return NULL;
}

LgRowCounts
lg_result_sum_rows (const LgResult *result)
{
  LgRowCounts sum = { 0 };

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgRowCounts *rows = &((LgTableResult *) result->tables->pdata[i])->rows;

      sum.read += rows->read;
      sum.rejected += rows->rejected;
      sum.accepted += rows->accepted;
      sum.matched += rows->matched;
      sum.unmatched += rows->unmatched;
      sum.added += rows->added;
      sum.updated += rows->updated;
      sum.unchanged += rows->unchanged;
      sum.deleted += rows->deleted;
      sum.derived += rows->derived;
      sum.derived_added += rows->derived_added;
      sum.downloaded += rows->downloaded;
      sum.stored += rows->stored;
    }
  return sum;
}

gboolean
lg_result_has_query (const LgResult *result)
{
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgInput *input = ((const LgTableResult *) result->tables->pdata[i])->input;

      if (input != NULL && input->query != NULL)
        return TRUE;
    }
  return FALSE;
}
