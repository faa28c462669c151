/* One suggestion: its title, and the types that it depends on. */
#include "exchange/suggest/lg-suggest-private.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-value-rules.h"

LgSuggestion *
lg_suggestion_new (LgSuggestionKind kind, int column, gboolean ticked, char *evidence)
{
  LgSuggestion *suggestion = g_new (LgSuggestion, 1);

  *suggestion = (LgSuggestion){
    kind,        column,
    evidence,    ticked,
    LG_ANY_TYPE, .impact = kind == LG_SUGGESTION_TYPE ? LG_IMPACT_REMOVE_ROW : LG_IMPACT_WARNING
  };
  if (kind == LG_SUGGESTION_KEY || kind == LG_SUGGESTION_GUARD)
    suggestion->impact = kind == LG_SUGGESTION_KEY ? LG_IMPACT_REMOVE_ROW : LG_IMPACT_FAIL_JOB;
  if (kind == LG_SUGGESTION_KEY || kind == LG_SUGGESTION_NULLS || kind == LG_SUGGESTION_LOOKUP)
    suggestion->texts = g_ptr_array_new_with_free_func (g_free);
  return suggestion;
}

LgSuggestion *
lg_suggestion_copy (const LgSuggestion *suggestion)
{
  LgSuggestion *copy = g_memdup2 (suggestion, sizeof *suggestion);

  copy->evidence = g_strdup (suggestion->evidence);
  copy->texts = suggestion->texts != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;
  for (guint i = 0; copy->texts != NULL && i < suggestion->texts->len; i++)
    g_ptr_array_add (copy->texts, g_strdup (suggestion->texts->pdata[i]));
  copy->rule = suggestion->rule != NULL ? lg_rule_copy (suggestion->rule) : NULL;
  copy->guard = suggestion->guard != NULL ? lg_guard_copy (suggestion->guard) : NULL;
  return copy;
}

void
lg_suggestion_free (LgSuggestion *suggestion)
{
  g_free (suggestion->evidence);
  g_clear_pointer (&suggestion->texts, g_ptr_array_unref);
  g_clear_pointer (&suggestion->rule, lg_rule_free);
  g_clear_pointer (&suggestion->guard, lg_guard_free);
  g_free (suggestion);
}

static char *
dup_quoted (const GPtrArray *texts, const char *gap)
{
  GString *quoted = g_string_new (NULL);

  for (guint i = 0; i < texts->len; i++)
    {
      g_string_append (quoted, i > 0 ? gap : "");
      g_string_append_printf (quoted, _ ("“%s”"), (const char *) texts->pdata[i]);
    }
  return g_string_free (quoted, FALSE);
}

static char *
dup_type_title (const char *name, LgType type)
{
  switch (type)
    {
    case LG_TYPE_INTEGER:
      return g_strdup_printf (_ ("“%s” is a whole number"), name);
    case LG_TYPE_DECIMAL:
      return g_strdup_printf (_ ("“%s” is a number"), name);
    case LG_TYPE_BOOLEAN:
      return g_strdup_printf (_ ("“%s” is true or false"), name);
    case LG_TYPE_DATE:
      return g_strdup_printf (_ ("“%s” is a date"), name);
    case LG_TYPE_TIME:
      return g_strdup_printf (_ ("“%s” is a time"), name);
    case LG_TYPE_DATETIME:
      return g_strdup_printf (_ ("“%s” is a date and time"), name);
    default:
      return g_strdup_printf (_ ("“%s” is text"), name);
    }
}

static char *
dup_format_title (const LgColumnProfile *column, const LgHabits *habits)
{
  if (habits->date_order != 0)
    return habits->date_order == 'd'
               ? g_strdup_printf (_ ("“%s” has the day before the month"), column->name)
               : g_strdup_printf (_ ("“%s” has the month before the day"), column->name);
  return lg_suggest_get_decimal_mark (column) == ','
             ? g_strdup_printf (_ ("“%s” has a decimal comma"), column->name)
             : g_strdup_printf (_ ("“%s” has a decimal point"), column->name);
}

static char *
dup_range_title (const char *name, const LgRangeRule *range)
{
  if (range->min.literal != NULL && range->max.literal != NULL)
    return g_strdup_printf (_ ("“%s” is from %s to %s"), name, range->min.literal,
                            range->max.literal);
  if (range->max.literal != NULL)
    return g_strdup_printf (_ ("“%s” is at most %s"), name, range->max.literal);
  return g_strdup_printf (_ ("“%s” is at least %s"), name,
                          range->min.literal != NULL ? range->min.literal : "");
}

static char *
dup_formula_title (const char *name, const LgFormulaRule *formula)
{
  g_autoptr (GString) shown = g_string_new (formula->equals);

  g_string_replace (shown, " * ", " × ", 0);
  g_string_replace (shown, "\"", "", 0);
  return g_strdup_printf (_ ("“%s” equals %s"), name, shown->str);
}

static char *
dup_pattern_title (const char *name, const char *pattern)
{
  g_autofree char *words = lg_shape_describe_pattern (pattern);

  if (words != NULL)
    /* Translators: a column, and such as “2 capital letters, 4 digits”. */
    return g_strdup_printf (_ ("“%s” is a code: %s"), name, words);
  return g_strdup_printf (_ ("“%s” is a code of the form %s"), name,
                          pattern != NULL ? pattern : "");
}

static char *
dup_rule_title (const LgSuggestion *suggestion, const char *name)
{
  LgRule *rule = suggestion->rule;

  switch (suggestion->kind)
    {
    case LG_SUGGESTION_RANGE:
      return dup_range_title (name, LG_RANGE_RULE (rule));
    case LG_SUGGESTION_PATTERN:
      return dup_pattern_title (name, LG_PATTERN_RULE (rule)->pattern);
    case LG_SUGGESTION_STANDARD:
      /* Translators: a column, and such as “an IBAN”. */
      return g_strdup_printf (C_ ("standard", "“%s” is %s"), name,
                              lg_standard_get_noun (LG_STANDARD_RULE (rule)->standard));
    case LG_SUGGESTION_FORMULA:
      return dup_formula_title (name, LG_FORMULA_RULE (rule));
    default:
      return g_strdup_printf (_ ("“%s” is not before “%s”"), name,
                              LG_RANGE_RULE (rule)->min.column);
    }
}

char *
lg_suggestion_dup_title (const LgSuggestion *suggestion, const LgInspection *inspection)
{
  const LgColumnProfile *column = &inspection->profile->columns[MAX (suggestion->column, 0)];
  g_autofree char *texts =
      suggestion->texts != NULL
          ? dup_quoted (suggestion->texts, suggestion->kind == LG_SUGGESTION_KEY ? " + " : ", ")
          : NULL;

  switch (suggestion->kind)
    {
    case LG_SUGGESTION_KEY:
      return g_strdup_printf (_ ("%s identifies a row"), texts);
    case LG_SUGGESTION_TYPE:
      return dup_type_title (column->name, suggestion->type);
    case LG_SUGGESTION_FORMAT:
      return dup_format_title (column, &inspection->habits[suggestion->column]);
    case LG_SUGGESTION_NULLS:
      return g_strdup_printf (_ ("“%s” counts as empty where it has %s"), column->name, texts);
    case LG_SUGGESTION_REQUIRED:
      return g_strdup_printf (_ ("“%s” is required"), column->name);
    case LG_SUGGESTION_LOOKUP:
      return g_strdup_printf (_ ("“%s” is one of %s"), column->name, texts);
    case LG_SUGGESTION_GUARD:
      return g_strdup (suggestion->guard->name != NULL ? suggestion->guard->name
                                                       : suggestion->guard->code);
    default:
      return dup_rule_title (suggestion, column->name);
    }
}

LgType *
lg_suggestions_dup_types (const GPtrArray *suggestions, const LgInspection *inspection)
{
  LgType *types = g_new0 (LgType, inspection->profile->n_columns + 1);

  for (guint i = 0; i < suggestions->len; i++)
    {
      const LgSuggestion *suggestion = suggestions->pdata[i];

      if (suggestion->kind == LG_SUGGESTION_TYPE && suggestion->ticked)
        types[suggestion->column] = suggestion->type;
    }
  return types;
}

void
lg_suggestions_set_type (GPtrArray *suggestions, guint column, LgType type)
{
  LgSuggestion *next = NULL;
  guint at = 0;

  for (; at < suggestions->len; at++)
    {
      next = suggestions->pdata[at];
      if (next->kind == LG_SUGGESTION_GUARD || next->column >= (int) column)
        break;
    }
  if (at == suggestions->len || next->kind != LG_SUGGESTION_TYPE || next->column != (int) column)
    {
      next = lg_suggestion_new (LG_SUGGESTION_TYPE, (int) column, TRUE,
                                g_strdup (_ ("You chose this type.")));
      g_ptr_array_insert (suggestions, (int) at, next);
    }
  next->type = type;
  next->ticked = TRUE;
}

gboolean
lg_suggestion_applies (const LgSuggestion *suggestion, const LgType *types)
{
  for (guint i = 0; suggestion->regularity != NULL && i < suggestion->regularity->n_operands; i++)
    if (!(suggestion->types & 1u << types[suggestion->regularity->operands[i]]))
      return FALSE;
  return suggestion->column < 0 || (suggestion->types & 1u << types[suggestion->column]) != 0;
}
