/* The editor describes what is still being written, so any part may be missing. */
#include "model/describe/lg-describe.h"
#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

#define MAX_LISTED 6

static const char *
or_dots (const char *text)
{
  return text != NULL ? text : "…";
}

static const char *
word_literal (const char *literal)
{
  if (g_strcmp0 (literal, "${Now.DateUtc}") == 0)
    return _ ("today");
  if (g_strcmp0 (literal, "${Now.TimeUtc}") == 0)
    return _ ("now");
  if (g_strcmp0 (literal, "${Yesterday.DateUtc}") == 0)
    return _ ("yesterday");
  return literal != NULL && *literal == '\0' ? "“”" : or_dots (literal);
}

/* Returns: "A, B or C", or with "nor". */
static char *
describe_operands (const LgTest *test)
{
  const GPtrArray *values = test->values;
  if (test->other != NULL)
    return g_strdup_printf (_ ("the row’s %s"), test->other);
  if (values->len <= 1)
    return g_strdup (word_literal (values->len > 0 ? values->pdata[0] : NULL));

  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  for (guint i = 0; i < MIN (values->len - 1, MAX_LISTED); i++)
    g_ptr_array_add (words, (gpointer) word_literal (values->pdata[i]));
  g_autofree char *first = lg_names_join (words, MAX_LISTED);
  const char *last = word_literal (values->pdata[values->len - 1]);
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
    return g_strdup_printf (_ ("not (%s)"), or_dots (text));
  return g_strdup (or_dots (text));
}

char *
lg_condition_describe (const LgCondition *condition)
{
  if (condition == NULL)
    return g_strdup (or_dots (NULL));

  const char *column = or_dots (condition->column);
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

static const char *
word_limit (const LgLimit *limit)
{
  return limit->column != NULL || limit->literal == NULL ? limit->column
                                                         : word_literal (limit->literal);
}

static char *
describe_range (const LgRule *rule)
{
  const char *column = or_dots (rule->column);
  const char *min = word_limit (&rule->min), *max = word_limit (&rule->max);

  if (min != NULL && max != NULL && rule->min.inclusive && rule->max.inclusive)
    return g_strdup_printf (_ ("%s is from %s to %s"), column, min, max);

  g_autofree char *lower =
      g_strdup_printf (rule->min.inclusive ? _ ("at least %s") : _ ("above %s"), or_dots (min));
  g_autofree char *upper =
      g_strdup_printf (rule->max.inclusive ? _ ("at most %s") : _ ("below %s"), or_dots (max));
  if (min != NULL && max != NULL)
    return g_strdup_printf (_ ("%s is %s and %s"), column, lower, upper);
  return g_strdup_printf (_ ("%s is %s"), column, max != NULL ? upper : lower);
}

static char *
dup_one_line (const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);
  for (const char *at = or_dots (text); *at != '\0'; at++)
    if (!g_ascii_isspace (*at))
      g_string_append_c (line, *at);
    else if (line->len > 0 && at[1] != '\0' && !g_ascii_isspace (at[1]))
      g_string_append_c (line, ' ');
  return g_strdup (line->str);
}

char *
lg_rule_describe (const LgRule *rule)
{
  g_autofree char *detail = NULL;

  switch (rule->kind)
    {
    case LG_RULE_NOT_EMPTY:
      return g_strdup_printf (_ ("%s is not empty"), or_dots (rule->column));
    case LG_RULE_RANGE:
      return describe_range (rule);
    case LG_RULE_PATTERN:
      return g_strdup_printf (_ ("%s matches the pattern %s"), or_dots (rule->column),
                              or_dots (rule->pattern));
    case LG_RULE_COLUMNS_EXIST:
      detail = lg_names_join (rule->columns, MAX_LISTED);
      return g_strdup_printf (dngettext (GETTEXT_PACKAGE, "the extract has the column %s",
                                         "the extract has the columns %s", rule->columns->len),
                              detail);
    case LG_RULE_ROW:
      detail = lg_condition_describe (rule->condition);
      if (!rule->invalid_when)
        return g_steal_pointer (&detail);
      return g_strdup_printf (_ ("no row where %s"), detail);
    case LG_RULE_SQL:
      detail = dup_one_line (rule->sql);
      return g_strdup_printf (_ ("no row where %s"), detail);
    }
  g_assert_not_reached ();
}

char *
lg_guard_describe (const LgGuard *guard)
{
  return lg_condition_describe (guard->when);
}

char *
lg_check_describe (const LgCheck *check)
{
  g_autofree char *detail = NULL;

  switch (check->kind)
    {
    case LG_CHECK_NOT_EMPTY:
      return g_strdup (_ ("the extract has rows"));
    case LG_CHECK_ROW_COUNT:
      detail = lg_percent_format_fixed (check->min_percent);
      return g_strdup_printf (_ ("there are at least %s as many rows as last time"), detail);
    case LG_CHECK_COLUMNS_KEPT:
      return g_strdup (_ ("every column that came last time comes again"));
    case LG_CHECK_NULL_INCREASE:
      if (check->tolerance == 0)
        return g_strdup_printf (_ ("%s has no more empty cells than last time"),
                                or_dots (check->column));
      detail = lg_count_format_fixed (check->tolerance);
      return g_strdup_printf (dngettext (GETTEXT_PACKAGE,
                                         "%s has at most %s more empty cell than last time",
                                         "%s has at most %s more empty cells than last time",
                                         (gulong) check->tolerance),
                              or_dots (check->column), detail);
    case LG_CHECK_FRESH:
      return g_strdup_printf (_ ("the latest %s is from today in %s"), or_dots (check->column),
                              check->time_zone != NULL ? check->time_zone : "UTC");
    case LG_CHECK_NO_DUPLICATES:
      detail = lg_names_join (check->columns, MAX_LISTED);
      return g_strdup_printf (_ ("no two rows have the same %s"), detail);
    default:
      return g_strdup_printf (_ ("%s and %s are whole seconds, not in the future, and in order"),
                              or_dots (check->created), or_dots (check->updated));
    }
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
  if (column->required)
    g_ptr_array_add (traits,
                     g_strdup (column->zero_is_empty ? _ ("required and not 0") : _ ("required")));
  if (column->unique)
    g_ptr_array_add (traits, g_strdup (_ ("unique")));
  if (column->lookup != NULL)
    g_ptr_array_add (traits, g_strdup_printf (_ ("one of %s"), column->lookup));
  if (column->reference_table != NULL)
    g_ptr_array_add (traits, g_strdup_printf (g_strcmp0 (table->parent, column->name) == 0
                                                  ? _ ("belongs to %s")
                                                  : _ ("refers to %s"),
                                              column->reference_table));
  if (column->format != NULL)
    g_ptr_array_add (traits, g_strdup_printf (_ ("written as %s"), column->format));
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
