#include "model/lg-operator.h"

#include <glib/gi18n-lib.h>

#define TEXT (1U << LG_TYPE_TEXT)
#define BOOLEAN (1U << LG_TYPE_BOOLEAN)
#define EVERY_TYPE ((1U << LG_N_TYPES) - 1)
#define ORDERED (EVERY_TYPE & ~BOOLEAN)

static const LgOperator operators[] = {
  { "equals", N_ ("is"), "EqualTo", LG_OPERANDS_ANY_OF, EVERY_TYPE, LG_COMPARISON_ORDER,
    .orders = LG_ORDER_EQUAL, .on_null = LG_UNKNOWN },
  { "not_equals", N_ ("is not"), "NotEqualTo", LG_OPERANDS_ANY_OF, EVERY_TYPE, LG_COMPARISON_ORDER,
    .orders = LG_ORDER_EQUAL, .negated = TRUE, .on_null = LG_TRUE },
  { "less", N_ ("is less than"), "LessThan", LG_OPERANDS_ANY_OF, ORDERED, LG_COMPARISON_ORDER,
    .orders = LG_ORDER_LESS, .on_null = LG_UNKNOWN },
  { "less_or_equal", N_ ("is at most"), "LessOrEqualTo", LG_OPERANDS_ANY_OF, ORDERED,
    LG_COMPARISON_ORDER, .orders = LG_ORDER_LESS | LG_ORDER_EQUAL, .on_null = LG_UNKNOWN },
  { "greater", N_ ("is greater than"), "GreaterThan", LG_OPERANDS_ANY_OF, ORDERED,
    LG_COMPARISON_ORDER, .orders = LG_ORDER_GREATER, .on_null = LG_UNKNOWN },
  { "greater_or_equal", N_ ("is at least"), "GreaterOrEqualTo", LG_OPERANDS_ANY_OF, ORDERED,
    LG_COMPARISON_ORDER, .orders = LG_ORDER_GREATER | LG_ORDER_EQUAL, .on_null = LG_UNKNOWN },
  { "between", N_ ("is strictly between"), "Between", LG_OPERANDS_TWO, ORDERED,
    LG_COMPARISON_BETWEEN, .on_null = LG_UNKNOWN },
  { "in", N_ ("is one of"), "In", LG_OPERANDS_ANY_OF, EVERY_TYPE, LG_COMPARISON_ORDER,
    .orders = LG_ORDER_EQUAL, .on_null = LG_UNKNOWN },
  { "not_in", N_ ("is none of"), "NotIn", LG_OPERANDS_ANY_OF, EVERY_TYPE, LG_COMPARISON_ORDER,
    .orders = LG_ORDER_EQUAL, .negated = TRUE, .on_null = LG_UNKNOWN },
  { "contains", N_ ("contains"), "LikeContains", LG_OPERANDS_ANY_OF, TEXT, LG_COMPARISON_CONTAINS,
    .on_null = LG_UNKNOWN },
  { "not_contains", N_ ("does not contain"), "LikeNotContains", LG_OPERANDS_ANY_OF, TEXT,
    LG_COMPARISON_CONTAINS, .negated = TRUE, .on_null = LG_TRUE },
  { "starts_with", N_ ("starts with"), "LikeStartsWith", LG_OPERANDS_ANY_OF, TEXT,
    LG_COMPARISON_STARTS_WITH, .on_null = LG_UNKNOWN },
  { "ends_with", N_ ("ends with"), "LikeEndsWith", LG_OPERANDS_ANY_OF, TEXT,
    LG_COMPARISON_ENDS_WITH, .on_null = LG_UNKNOWN },
  { "like", N_ ("is like"), "LikeExactly", LG_OPERANDS_ANY_OF, TEXT, LG_COMPARISON_LIKE,
    .on_null = LG_UNKNOWN },
  { "matches", N_ ("matches the pattern"), "Matches", LG_OPERANDS_ANY_OF, TEXT,
    LG_COMPARISON_MATCHES, .on_null = LG_UNKNOWN },
  { "not_matches", N_ ("does not match the pattern"), "NotMatches", LG_OPERANDS_ANY_OF, TEXT,
    LG_COMPARISON_MATCHES, .negated = TRUE, .on_null = LG_TRUE },
  { "is_null", N_ ("is empty"), "IsNull", LG_OPERANDS_NONE, EVERY_TYPE, LG_COMPARISON_PRESENT,
    .negated = TRUE, .on_null = LG_TRUE },
  { "is_not_null", N_ ("is not empty"), "IsNotNull", LG_OPERANDS_NONE, EVERY_TYPE,
    LG_COMPARISON_PRESENT, .on_null = LG_FALSE },
  { "is_true", N_ ("is true"), "IsTrue", LG_OPERANDS_NONE, BOOLEAN, LG_COMPARISON_TRUE,
    .on_null = LG_UNKNOWN },
  { "is_false", N_ ("is false"), "IsFalse", LG_OPERANDS_NONE, BOOLEAN, LG_COMPARISON_TRUE,
    .negated = TRUE, .on_null = LG_UNKNOWN },
};

const LgOperator *
lg_operator_list (guint *n_operators)
{
  *n_operators = G_N_ELEMENTS (operators);
  return operators;
}

const LgOperator *
lg_operator_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (g_strcmp0 (operators[i].name, name) == 0)
      return &operators[i];
  return NULL;
}
