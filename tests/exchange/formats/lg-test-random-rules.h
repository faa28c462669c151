/* Random conditions on the columns of LG_TEST_RANDOM_TABLE, and random rows for them. */
#pragma once

#include "../../model/lg-test-config.h"

/* Two columns of each type, in the order of LgType. */
#define LG_TEST_RANDOM_TABLE                                                                       \
  "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'order'}, {'name': 'a \\'b\\''}, "  \
  "{'name': 'n', 'type': 'integer'}, {'name': 'm', 'type': 'integer'}, "                           \
  "{'name': 'x', 'type': 'decimal'}, {'name': 'y', 'type': 'decimal'}, "                           \
  "{'name': 'p', 'type': 'boolean'}, {'name': 'q', 'type': 'boolean'}, "                           \
  "{'name': 'd', 'type': 'date'}, {'name': 'e', 'type': 'date'}, "                                 \
  "{'name': 'h', 'type': 'time'}, {'name': 'i', 'type': 'time'}, "                                 \
  "{'name': 'at', 'type': 'datetime'}, {'name': 'to', 'type': 'datetime'}]}]}"
#define LG_TEST_NOW "2024-05-10T12:00:00"

static inline char *
lg_test_pick (GRand *random, const char *choices)
{
  g_auto (GStrv) parts = g_strsplit (choices, "|", -1);
  return g_strdup (parts[g_rand_int_range (random, 0, (gint32) g_strv_length (parts))]);
}

static inline char *
lg_test_random_value (GRand *random, LgType type)
{
  static const char *const values[LG_N_TYPES] = {
    "a|A|ab|Ab|b|ÉTÉ|été|é|it's|5%|a%|%b|_|_t_|a*|[a]|?|10|9|<&>",
    "-1|0|1|2|10|9007199254740993|9007199254740992",
    "-0.5|0|1|1.50|2|0.1|0.10000000000000000001|70000000000000000001",
    "true|false",
    "2024-05-09|2024-05-10|2024-05-11",
    "09:30:00|09:30:00.5|23:00:00",
    "2024-05-09T00:00:00|2024-05-10T00:00:00|2024-05-10T12:00:00|2024-05-10T12:00:00.5",
  };
  return lg_test_pick (random, values[type]);
}

static inline char *
lg_test_random_literal (GRand *random, const LgOperator *op, LgType type)
{
  if (op->comparison == LG_COMPARISON_MATCHES)
    return lg_test_pick (random, "^a|B|\\d$|'|^.$");
  if (g_rand_int_range (random, 0, 4) > 0 || type == LG_TYPE_BOOLEAN || type == LG_TYPE_TIME)
    return lg_test_random_value (random, type);
  if (lg_type_is_number (type))
    return lg_test_random_value (random, LG_TYPE_DECIMAL);
  if (type == LG_TYPE_TEXT)
    return lg_test_pick (random, "| a |a\r\n\tb|\x01|_x0041_|_x0041\x02|]]>|\"");
  return lg_test_pick (random, type == LG_TYPE_DATE ? "${Now.DateUtc}|${Yesterday.DateUtc}"
                                                    : "${Now.DateUtc}|${Now.TimeUtc}");
}

static inline LgTest *
lg_test_random_test (GRand *random, const LgTable *table, guint column)
{
  LgType type = lg_table_get_column (table, column)->type;
  guint n_operators;
  const LgOperator *operators = lg_operator_list (&n_operators), *op;

  do
    op = &operators[g_rand_int_range (random, 0, (gint32) n_operators)];
  while ((op->types & 1U << type) == 0);

  LgTest *test = lg_test_new (op);
  int n_values = op->operands == LG_OPERANDS_ANY_OF ? g_rand_int_range (random, 0, 4)
                 : op->operands == LG_OPERANDS_TWO  ? 2
                                                    : 0;
  guint other = lg_type_is_number (type) ? (guint) g_rand_int_range (random, 2, 6) : column ^ 1;

  test->match_case = g_rand_int_range (random, 0, 3) == 0;
  if (op->comparison == LG_COMPARISON_MATCHES)
    n_values = MAX (n_values, 1);
  if (op->operands == LG_OPERANDS_ANY_OF && n_values == 0)
    test->other = g_strdup (lg_table_get_column (table, other)->name);
  for (; n_values > 0; n_values--)
    g_ptr_array_add (test->values, lg_test_random_literal (random, op, type));
  return test;
}

static inline LgCondition *
lg_test_random_condition (GRand *random, const LgTable *table, gboolean for_guard, int depth)
{
  if (depth > 0 && g_rand_boolean (random))
    {
      LgCondition *group = lg_condition_new (g_rand_int_range (random, 0, LG_CONDITION_TERM));
      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        g_ptr_array_add (group->children,
                         lg_test_random_condition (random, table, for_guard, depth - 1));
      return group;
    }

  /* Text has the most operators, and gets half of the terms. */
  guint column =
      g_rand_int_range (random, 0, g_rand_boolean (random) ? 2 : (gint32) table->columns->len);
  LgCondition *leaf = lg_condition_new (
      for_guard ? g_rand_int_range (random, LG_CONDITION_CHANGE, LG_CONDITION_DELETED + 1)
                : LG_CONDITION_TERM);
  int sides = leaf->kind == LG_CONDITION_CHANGE ? g_rand_int_range (random, 1, 4) : 0;

  if (leaf->kind != LG_CONDITION_DELETED)
    leaf->column = g_strdup (lg_table_get_column (table, column)->name);
  if (leaf->kind == LG_CONDITION_TERM)
    leaf->test = lg_test_random_test (random, table, column);
  if ((sides & 1) != 0)
    leaf->old_test = lg_test_random_test (random, table, column);
  if ((sides & 2) != 0)
    leaf->new_test = lg_test_random_test (random, table, column);
  return leaf;
}

static inline LgRule *
lg_test_random_rule (GRand *random, const LgTable *table)
{
  g_autofree char *code = g_strdup_printf ("r%u", table->rules->len);
  LgRule *rule = lg_rule_new (&lg_row_rule, code);

  LG_ROW_RULE (rule)->condition = lg_test_random_condition (random, table, FALSE, 4);
  LG_ROW_RULE (rule)->invalid_when = g_rand_boolean (random);
  LG_ROW_RULE (rule)->nulls_fail = g_rand_boolean (random);
  rule->impact = LG_IMPACT_WARNING;
  return rule;
}
