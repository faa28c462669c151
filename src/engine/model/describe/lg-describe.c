/* The editor describes what is still being written, so any part may be missing. */
#include "model/kinds/lg-kinds-private.h"
#include "model/lg-column-spelling.h"

const char *
lg_literal_word (const char *literal)
{
  if (g_strcmp0 (literal, "${Now.DateUtc}") == 0)
    return _ ("today");
  if (g_strcmp0 (literal, "${Now.TimeUtc}") == 0)
    return _ ("now");
  if (g_strcmp0 (literal, "${Yesterday.DateUtc}") == 0)
    return _ ("yesterday");
  return literal != NULL && *literal == '\0' ? "“”" : lg_or_dots (literal);
}

/* Returns: "A, B or C", or with "nor". */
static char *
describe_operands (const LgTest *test)
{
  const GPtrArray *values = test->values;
  if (test->other != NULL)
    return g_strdup_printf (_ ("the row’s %s"), test->other);
  if (values->len <= 1)
    return g_strdup (lg_literal_word (values->len > 0 ? values->pdata[0] : NULL));

  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  for (guint i = 0; i < MIN (values->len - 1, LG_MAX_LISTED); i++)
    g_ptr_array_add (words, (gpointer) lg_literal_word (values->pdata[i]));
  g_autofree char *first = lg_names_join (words, LG_MAX_LISTED);
  const char *last = lg_literal_word (values->pdata[values->len - 1]);
  guint n_more = values->len - words->len;

  if (n_more > 1)
    return g_strdup_printf (
        dngettext (GETTEXT_PACKAGE, "%s or %u other", "%s or %u others", n_more), first, n_more);
  if (test->op->operands == LG_OPERANDS_TWO)
    return g_strdup_printf (_ ("%s and %s"), first, last);
  return g_strdup_printf (_ ("%s or %s"), first, last);
}

static char *
describe_test (const char *subject, const LgTest *test)
{
  if (test == NULL)
    return g_strdup_printf ("%s …", subject);
  if (test->op->operands == LG_OPERANDS_NONE)
    /* Translators: a column and an operator, as in "email is empty". */
    return g_strdup_printf (C_ ("term", "%s %s"), subject, _ (test->op->label));

  g_autofree char *operands = describe_operands (test);
  if (test->match_case && test->op->comparison != LG_COMPARISON_MATCHES)
    return g_strdup_printf (_ ("%s %s %s (minding case)"), subject, _ (test->op->label), operands);
  /* Translators: a column, an operator and its values, as in "age is less than 18". */
  return g_strdup_printf (C_ ("term", "%s %s %s"), subject, _ (test->op->label), operands);
}

static gboolean
is_op (const LgTest *test, const char *name)
{
  return test != NULL && strcmp (test->op->name, name) == 0 && !test->match_case;
}

static gboolean
names_values (const LgTest *test)
{
  return is_op (test, "equals") || is_op (test, "in");
}

/* Returns: (nullable): the short wording of a common change. */
static char *
describe_common_change (const char *column, const LgTest *old, const LgTest *new)
{
  g_autofree char *from = old != NULL ? describe_operands (old) : NULL;
  g_autofree char *to = new != NULL ? describe_operands (new) : NULL;

  if (is_op (new, "is_null") && (old == NULL || is_op (old, "is_not_null")))
    return g_strdup_printf (_ ("%s is cleared"), column);
  if (is_op (old, "is_null") && (new == NULL || is_op (new, "is_not_null")))
    return g_strdup_printf (_ ("%s is filled in"), column);
  if (old == NULL && (is_op (new, "is_true") || is_op (new, "is_false")))
    return g_strdup_printf (is_op (new, "is_true") ? _ ("%s becomes true") : _ ("%s becomes false"),
                            column);
  if (names_values (old) && names_values (new))
    return g_strdup_printf (_ ("%s changes from %s to %s"), column, from, to);
  if (names_values (old) && (new == NULL || (is_op (new, "not_equals") && strcmp (from, to) == 0)))
    return g_strdup_printf (_ ("%s changes from %s to anything else"), column, from);
  if (old == NULL && names_values (new))
    return g_strdup_printf (_ ("%s changes to %s"), column, to);
  if (is_op (old, "is_not_null") && new == NULL)
    return g_strdup_printf (_ ("%s had a value and changes"), column);
  return NULL;
}

static char *
describe_change (const char *column, const LgTest *old, const LgTest *new)
{
  char *common = describe_common_change (column, old, new);
  if (common != NULL)
    return common;

  g_autofree char *old_subject = g_strdup_printf (_ ("the old %s"), column);
  g_autofree char *new_subject = g_strdup_printf (_ ("the new %s"), column);
  g_autofree char *before = describe_test (old_subject, old);
  g_autofree char *after = describe_test (new_subject, new);
  if (old != NULL && new != NULL)
    return g_strdup_printf (_ ("%s and %s"), before, after);
  return old != NULL ? g_steal_pointer (&before) : g_steal_pointer (&after);
}

/* Returns: whether its words have an “and” or “or” that a group around it must set apart. */
static gboolean
has_connective (const LgCondition *condition)
{
  if (condition->kind == LG_CONDITION_ALL || condition->kind == LG_CONDITION_ANY)
    return condition->children->len > 1
           || (condition->children->len == 1 && has_connective (condition->children->pdata[0]));
  if (condition->old_test == NULL || condition->new_test == NULL)
    return FALSE;

  g_autofree char *common = describe_common_change ("", condition->old_test, condition->new_test);
  return common == NULL;
}

static char *
describe_group (const LgCondition *group)
{
  g_autofree char *text = NULL;

  for (guint i = 0; i < group->children->len; i++)
    {
      const LgCondition *child = group->children->pdata[i];
      g_autofree char *inner = lg_condition_describe (child);
      gboolean is_compound = group->children->len > 1 && has_connective (child);
      g_autofree char *part = is_compound ? g_strdup_printf ("(%s)", inner) : g_strdup (inner);
      g_autofree char *earlier = g_steal_pointer (&text);

      if (earlier == NULL)
        text = g_steal_pointer (&part);
      else
        text = g_strdup_printf (group->kind == LG_CONDITION_ALL ? _ ("%s and %s") : _ ("%s or %s"),
                                earlier, part);
    }
  if (group->kind == LG_CONDITION_NONE)
    return g_strdup_printf (_ ("not (%s)"), lg_or_dots (text));
  return g_strdup (lg_or_dots (text));
}

char *
lg_condition_describe (const LgCondition *condition)
{
  if (condition == NULL)
    return g_strdup (lg_or_dots (NULL));

  const char *column = lg_or_dots (condition->column);
  switch (condition->kind)
    {
    case LG_CONDITION_TERM:
      return describe_test (column, condition->test);
    case LG_CONDITION_CHANGE:
      return describe_change (column, condition->old_test, condition->new_test);
    case LG_CONDITION_CHANGED:
      return g_strdup_printf (_ ("%s changes"), column);
    case LG_CONDITION_DELETED:
      return g_strdup (_ ("the row is deleted"));
    default:
      return describe_group (condition);
    }
}

char *
lg_rule_describe (const LgRule *rule)
{
  return rule->kind->describe (rule);
}

char *
lg_guard_describe (const LgGuard *guard)
{
  return lg_condition_describe (guard->when);
}

char *
lg_check_describe (const LgCheck *check)
{
  return check->kind->describe (check);
}

static void
add_relation_traits (GPtrArray *traits, const LgTable *table, const LgColumn *column)
{
  g_autofree char *countries = lg_names_join (column->countries, column->countries->len);

  for (guint i = 0; i < table->inherit->columns->len; i++)
    if (g_strcmp0 (((LgMapping *) table->inherit->columns->pdata[i])->column, column->name) == 0)
      g_ptr_array_add (traits, g_strdup_printf (_ ("inherited through %s"), table->inherit->from));
  if (g_strcmp0 (table->inherit->status, column->name) == 0)
    g_ptr_array_add (traits, g_strdup (_ ("the status of the inheritance")));
  if (g_strcmp0 (table->reference_data->link, column->name) == 0)
    g_ptr_array_add (traits, g_strdup_printf (_ ("the link to %s"), table->reference_data->table));
  if (column->countries->len > 0)
    g_ptr_array_add (traits, g_strdup_printf (_ ("only for %s"), countries));
}

char *
lg_column_describe (const LgTable *table, const LgColumn *column)
{
  g_autoptr (GPtrArray) traits = lg_names_new ();

  g_ptr_array_add (traits, g_strdup (lg_type_get_label (column->type)));
  if (lg_table_is_key_column (table, column->name))
    g_ptr_array_add (traits, g_strdup (table->key->len > 1 ? _ ("part of the key") : _ ("key")));
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    if (lg_column_has_constraint (column, *kind))
      g_ptr_array_add (traits, (*kind)->describe (column));
  if (column->reference_table != NULL)
    g_ptr_array_add (traits, g_strdup_printf (g_strcmp0 (table->parent, column->name) == 0
                                                  ? _ ("belongs to %s")
                                                  : _ ("refers to %s"),
                                              column->reference_table));
  if (column->format != NULL)
    {
      g_autofree char *example = lg_spelling_dup_example (column->format);

      g_ptr_array_add (traits, g_strdup_printf (_ ("written like %s"), example));
    }
  if (column->earliest_year >= 0)
    g_ptr_array_add (traits, g_strdup_printf (_ ("two-digit years are %d to %d"),
                                              column->earliest_year, column->earliest_year + 99));
  if (column->excel_days)
    g_ptr_array_add (traits, g_strdup (_ ("takes Excel’s day numbers")));
  if (column->decimal_mark != 0)
    g_ptr_array_add (
        traits, g_strdup (column->decimal_mark == ',' ? _ ("decimal comma") : _ ("decimal point")));
  for (guint i = 0; i < column->nulls->len; i++)
    g_ptr_array_add (traits, g_strdup_printf (_ ("“%s” counts as empty"),
                                              (const char *) column->nulls->pdata[i]));
  if (column->generate != NULL)
    g_ptr_array_add (traits, g_strdup_printf (_ ("generated as %s"), column->generate));
  if (column->ordinal)
    g_ptr_array_add (traits, g_strdup (_ ("numbered within its parent")));
  add_relation_traits (traits, table, column);
  return lg_names_join (traits, traits->len);
}
