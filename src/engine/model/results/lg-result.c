#include "model/results/lg-result-private.h"
#include "value/lg-bounded.h"

void
lg_rule_result_add_group (LgRuleResult *rule, const char *const *values, gint64 count)
{
  LgGroupCount *group = g_new (LgGroupCount, 1);

  *group = (LgGroupCount){ g_new0 (char *, g_strv_length ((GStrv) values) + 1), count };
  for (guint i = 0; values[i] != NULL; i++)
    group->values[i] = lg_dup_bounded (values[i]);
  g_ptr_array_add (rule->groups, group);
}

LgRuleResult *
lg_table_result_add_rule (LgTableResult *table, const char *code)
{
  LgRuleResult *rule = lg_record_new_named (&lg_rule_result_record, NULL, code);

  g_ptr_array_add (table->rules, rule);
  return rule;
}

LgFixResult *
lg_table_result_add_fix (LgTableResult *table, const char *code)
{
  LgFixResult *fix = lg_record_new_named (&lg_fix_result_record, NULL, code);

  g_ptr_array_add (table->fixes, fix);
  return fix;
}

void
lg_column_changes_add_transition (LgColumnChanges *changes, const char *old_value,
                                  const char *new_value, gint64 count)
{
  LgTransition *transition = g_new (LgTransition, 1);

  *transition = (LgTransition){ lg_dup_bounded (old_value), lg_dup_bounded (new_value), count };
  g_ptr_array_add (changes->transitions, transition);
}

LgColumnChanges *
lg_table_result_add_changed_column (LgTableResult *table, const char *column)
{
  LgColumnChanges *changes = lg_record_new_named (&lg_column_changes_record, NULL, column);

  g_ptr_array_add (table->changed_columns, changes);
  return changes;
}

void
lg_table_result_add_ambiguity (LgTableResult *table, const char *column, const char *example)
{
  LgAmbiguity *ambiguity = g_new (LgAmbiguity, 1);

  *ambiguity = (LgAmbiguity){ g_strdup (column), g_strdup (example) };
  g_ptr_array_add (table->ambiguous, ambiguity);
}

void
lg_table_result_add_sum (LgTableResult *table, const char *column, const char *accepted,
                         const char *rejected)
{
  LgColumnSum *sum = g_new (LgColumnSum, 1);

  *sum = (LgColumnSum){ g_strdup (column), g_strdup (accepted), g_strdup (rejected) };
  g_ptr_array_add (table->sums, sum);
}

static void
sum_free (gpointer data)
{
  LgColumnSum *sum = data;

  g_free (sum->column);
  g_free (sum->accepted);
  g_free (sum->rejected);
  g_free (sum);
}

static void
table_result_free (gpointer data)
{
  LgTableResult *table = data;

  g_clear_pointer (&table->input, lg_input_free);
  g_ptr_array_unref (table->sums);
  g_ptr_array_unref (table->surprises);
  lg_finding_list_unref (table->findings);
  lg_change_set_unref (table->changes);
  lg_listing_unref (table->rejected);
  lg_record_free (&lg_table_result_record, table);
}

LgTableResult *
lg_result_add_table (LgResult *result, const char *name)
{
  LgTableResult *table = lg_record_new_named (&lg_table_result_record, NULL, name);

  table->sums = g_ptr_array_new_with_free_func (sum_free);
  table->surprises = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_surprise_free);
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
  LgResult *result = lg_record_init (&lg_result_record, g_atomic_rc_box_new0 (LgResult));

  result->tables = g_ptr_array_new_with_free_func (table_result_free);
  return result;
}

LgResult *
lg_result_copy (const LgResult *result)
{
  g_autoptr (JsonNode) json = lg_result_to_json (result);
  LgResult *copy = lg_result_from_json (json, NULL);

  copy->project = g_strdup (result->project);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *from = result->tables->pdata[i];
      LgTableResult *to = copy->tables->pdata[i];

      to->findings = from->findings != NULL ? lg_finding_list_ref (from->findings) : NULL;
      to->changes = from->changes != NULL ? lg_change_set_ref (from->changes) : NULL;
      to->rejected = from->rejected != NULL ? lg_listing_ref (from->rejected) : NULL;
    }
  return copy;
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

  lg_record_clear (&lg_result_record, result);
  g_ptr_array_unref (result->tables);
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
  return lg_items_find (result->tables, name);
}

LgRuleResult *
lg_table_result_find_rule (const LgTableResult *table, const char *code)
{
  return lg_items_find (table->rules, code);
}

const char *
lg_rule_result_get_title (const LgRuleResult *rule)
{
  gboolean found = rule->count > 0 || rule->waived > 0 || rule->status == LG_RULE_VIOLATED;

  return found && rule->failure_title != NULL ? rule->failure_title : rule->name;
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

guint
lg_result_count_surprises (const LgResult *result)
{
  guint count = 0;

  for (guint i = 0; i < result->tables->len; i++)
    count += ((const LgTableResult *) result->tables->pdata[i])->surprises->len;
  return count;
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
