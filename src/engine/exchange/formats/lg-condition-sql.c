#include "exchange/formats/lg-condition-sql.h"
#include "model/lg-model-private.h"
#include "store/lg-sql-private.h"

#include <glib/gi18n-lib.h>

/* SQLite refuses expressions 1,000 deep, which a flat chain of that many terms is. */
#define MAX_CHAIN 32

/* Its parser's stack of 100 takes three entries for each group that follows a term, but only one
 * for a group that comes first. Past this depth the order is changed to suit it. */
#define MAX_DEPTH_IN_ORDER 6

typedef struct
{
  const LgTest *test;
  LgType type;
  gboolean folds;
  gboolean is_exact_decimal; /* SQLite would compare these as floats, or as text */
  const char *subject;
  LgArena *arena;
} Term;

static const char *
quote_name (const char *name, LgArena *arena)
{
  g_autoptr (GString) sql = g_string_new (NULL);
  lg_sql_append_name (sql, name);
  return lg_arena_copy (arena, sql->str, sql->len).text;
}

static const char *
quote_text (const char *text, LgArena *arena)
{
  g_autoptr (GString) sql = g_string_new (text);
  g_string_replace (sql, "'", "''", 0);
  return lg_arena_printf (arena, "'%s'", sql->str);
}

static const char *
fold (const Term *term, const char *sql)
{
  return term->folds ? lg_arena_printf (term->arena, "casefold(%s)", sql) : sql;
}

static const char *
enclose (const char *sql, LgArena *arena)
{
  return lg_arena_printf (arena, "(%s)", sql);
}

static const char *
join (const char *const *parts, guint n_parts, const char *connective, LgArena *arena)
{
  g_autoptr (GString) sql = g_string_new (NULL);
  guint step = 1;

  while (n_parts > step * MAX_CHAIN)
    step *= MAX_CHAIN;
  for (guint i = 0; i < n_parts; i += step)
    g_string_append_printf (
        sql, "%s%s", i > 0 ? connective : "",
        step == 1 ? parts[i]
                  : enclose (join (parts + i, MIN (step, n_parts - i), connective, arena), arena));
  return lg_arena_copy (arena, sql->str, sql->len).text;
}

/* Returns: (nullable): the SQL for ${Now.DateUtc} or its like. */
static const char *
write_clock (const char *literal, LgType type)
{
  gboolean is_datetime = type == LG_TYPE_DATETIME;
  if (strcmp (literal, "${Now.DateUtc}") == 0)
    return is_datetime ? "strftime('%Y-%m-%dT00:00:00', 'now')" : "date('now')";
  if (strcmp (literal, "${Yesterday.DateUtc}") == 0)
    return is_datetime ? "strftime('%Y-%m-%dT00:00:00', 'now', '-1 day')" : "date('now', '-1 day')";
  if (strcmp (literal, "${Now.TimeUtc}") == 0)
    return "rtrim(rtrim(strftime('%Y-%m-%dT%H:%M:%f', 'now'), '0'), '.')";
  return NULL;
}

/* LIKE cannot mind case, so patterns are rewritten for GLOB. */
static const char *const glob_rewrites[][2] = {
  { "[", "[[]" }, { "*", "[*]" }, { "?", "[?]" }, { "%", "*" }, { "_", "?" }
};

static const char *
write_literal (const Term *term, const char *literal)
{
  const char *clock = write_clock (literal, term->type);
  LgCell value = LG_CELL_NULL;

  if (term->test->op->comparison == LG_COMPARISON_MATCHES)
    return quote_text (literal, term->arena);
  if (clock != NULL)
    return fold (term, clock);

  lg_literal_resolve (literal, term->type, 0, term->arena, &value, NULL);
  if (term->folds)
    value = lg_text_fold (value, term->arena);
  if (term->type == LG_TYPE_BOOLEAN || (lg_type_is_number (term->type) && !term->is_exact_decimal))
    return lg_arena_string (term->arena, value);

  g_autoptr (GString) text = g_string_new_len (value.text, value.len);
  if (term->test->op->comparison == LG_COMPARISON_LIKE)
    for (gsize i = 0; i < G_N_ELEMENTS (glob_rewrites); i++)
      g_string_replace (text, glob_rewrites[i][0], glob_rewrites[i][1], 0);
  return quote_text (text->str, term->arena);
}

static const char *
write_other (const Term *term)
{
  const char *sql = fold (term, quote_name (term->test->other, term->arena));
  if (term->test->op->comparison == LG_COMPARISON_LIKE)
    for (gsize i = 0; i < G_N_ELEMENTS (glob_rewrites); i++)
      sql = lg_arena_printf (term->arena, "replace(%s, '%s', '%s')", sql, glob_rewrites[i][0],
                             glob_rewrites[i][1]);
  return sql;
}

static const char *
write_order (const Term *term, const char *sign, const char *operand)
{
  if (term->is_exact_decimal)
    return lg_arena_printf (term->arena, "decimal_cmp(%s, %s) %s 0", term->subject, operand, sign);
  return lg_arena_printf (term->arena, "%s %s %s", term->subject, sign, operand);
}

/* Returns: the comparison with one operand, before any negation. */
static const char *
write_comparison (const Term *term, const char *operand)
{
  static const char *const signs[] = {
    [LG_ORDER_LESS] = "<",
    [LG_ORDER_EQUAL] = "=",
    [LG_ORDER_GREATER] = ">",
    [LG_ORDER_LESS | LG_ORDER_EQUAL] = "<=",
    [LG_ORDER_GREATER | LG_ORDER_EQUAL] = ">=",
  };
  const char *subject = term->subject;

  switch (term->test->op->comparison)
    {
    case LG_COMPARISON_CONTAINS:
      return lg_arena_printf (term->arena, "instr(%s, %s) > 0", subject, operand);
    case LG_COMPARISON_STARTS_WITH:
      return lg_arena_printf (term->arena, "instr(%s, %s) = 1", subject, operand);
    case LG_COMPARISON_ENDS_WITH:
      return lg_arena_printf (term->arena, "substr(%s, length(%s) - length(%s) + 1) = %s", subject,
                              subject, operand, operand);
    case LG_COMPARISON_LIKE:
      return lg_arena_printf (term->arena, "%s GLOB %s", subject, operand);
    case LG_COMPARISON_MATCHES:
      return lg_arena_printf (term->arena, "REGEXP_LIKE(%s, %s)", subject, operand);
    default:
      return write_order (term, signs[term->test->op->orders], operand);
    }
}

static const char *
write_against_other (const Term *term)
{
  const LgOperator *op = term->test->op;
  const char *other = write_other (term), *holds = write_comparison (term, other);

  if (!op->negated)
    return holds;
  if (op->on_null == LG_UNKNOWN)
    return write_order (term, "<>", other);
  if (op->comparison != LG_COMPARISON_ORDER)
    return lg_arena_printf (term->arena, "CASE WHEN %s IS NOT NULL THEN (%s) IS NOT 1 END", other,
                            holds);
  if (term->is_exact_decimal)
    return lg_arena_printf (term->arena, "coalesce(%s, %s IS NOT %s)",
                            write_order (term, "<>", other), term->subject, other);
  return write_order (term, "IS NOT", other);
}

static const char *
write_against_values (const Term *term)
{
  const LgOperator *op = term->test->op;
  guint n_values = term->test->values->len;
  const char **parts = lg_arena_array (term->arena, const char *, n_values + 1);
  const char *holds;

  for (guint i = 0; i < n_values; i++)
    parts[i] = write_literal (term, term->test->values->pdata[i]);
  parts[n_values] = NULL;

  if (op->comparison == LG_COMPARISON_BETWEEN)
    return lg_arena_printf (term->arena, "(%s AND %s)", write_order (term, ">", parts[0]),
                            write_order (term, "<", parts[1]));
  if (op->orders == LG_ORDER_EQUAL && op->negated && n_values == 1)
    return write_order (term, op->on_null == LG_TRUE ? "IS NOT" : "<>", parts[0]);
  if (op->orders == LG_ORDER_EQUAL && n_values > 1 && !term->is_exact_decimal)
    {
      g_autofree char *list = g_strjoinv (", ", (char **) parts);
      holds = lg_arena_printf (term->arena, "%s IN (%s)", term->subject, list);
    }
  else
    {
      for (guint i = 0; i < n_values; i++)
        parts[i] = write_comparison (term, parts[i]);
      holds = join (parts, n_values, " OR ", term->arena);
      if (n_values > 1 && !op->negated)
        return enclose (holds, term->arena);
    }
  if (!op->negated)
    return holds;
  return lg_arena_printf (term->arena, op->on_null == LG_TRUE ? "(%s) IS NOT 1" : "(%s) = 0",
                          holds);
}

static gboolean
has_only_integers (const LgTest *test, const LgTable *table, LgArena *arena)
{
  const LgColumn *other = lg_items_find (table->columns, test->other);
  LgCell value;
  gint64 integer;

  for (guint i = 0; i < test->values->len; i++)
    if (!lg_literal_resolve (test->values->pdata[i], LG_TYPE_INTEGER, 0, arena, &value, NULL)
        || !lg_number_to_int64 (value, &integer))
      return FALSE;
  return other == NULL || other->type == LG_TYPE_INTEGER;
}

static const char *
write_term (const LgCondition *condition, const LgTable *table, LgArena *arena)
{
  const LgColumn *column = lg_items_find (table->columns, condition->column);
  const LgTest *test = condition->test;
  const char *name = quote_name (column->name, arena);
  Term term = {
    .test = test,
    .type = column->type,
    .folds = column->type == LG_TYPE_TEXT && !test->match_case
             && test->op->comparison != LG_COMPARISON_MATCHES,
    .is_exact_decimal =
        column->type == LG_TYPE_DECIMAL
        || (column->type == LG_TYPE_INTEGER && !has_only_integers (test, table, arena)),
    .arena = arena,
  };

  if (test->op->comparison == LG_COMPARISON_PRESENT)
    return lg_arena_printf (arena, test->op->negated ? "%s IS NULL" : "%s IS NOT NULL", name);
  if (test->op->comparison == LG_COMPARISON_TRUE)
    return lg_arena_printf (arena, "%s = %d", name, !test->op->negated);
  term.subject = fold (&term, name);
  return test->other != NULL ? write_against_other (&term) : write_against_values (&term);
}

/* Returns: how deep the groups go, and in @deepest the child that goes furthest. */
static guint
measure_depth (const LgCondition *condition, guint *deepest)
{
  guint depth = 0, unused;

  *deepest = 0;
  for (guint i = 0; i < condition->children->len; i++)
    {
      guint through_child = 1 + measure_depth (condition->children->pdata[i], &unused);
      if (through_child > depth)
        *deepest = i;
      depth = MAX (depth, through_child);
    }
  return depth;
}

/* @level counts the groups around it. At 0 it needs no brackets. */
static const char *
write_condition (const LgCondition *condition, const LgTable *table, guint level, LgArena *arena)
{
  if (!lg_condition_is_group (condition))
    return write_term (condition, table, arena);

  guint n_parts = condition->children->len, deepest;
  const char **parts = lg_arena_array (arena, const char *, n_parts);
  const char *connective = lg_arena_printf (arena, "\n%*s%s ", (int) level * 2, "",
                                            condition->kind == LG_CONDITION_ALL ? "AND" : "OR");
  const char *sql;

  for (guint i = 0; i < n_parts; i++)
    parts[i] = write_condition (condition->children->pdata[i], table, level + 1, arena);
  if (measure_depth (condition, &deepest) > MAX_DEPTH_IN_ORDER && n_parts > 1)
    {
      const char *first = parts[deepest];
      parts[deepest] = parts[0];
      sql = lg_arena_printf (arena, "%s%s%s", first, connective,
                             join (parts + 1, n_parts - 1, connective, arena));
    }
  else
    sql = join (parts, n_parts, connective, arena);

  if (condition->kind == LG_CONDITION_NONE)
    return lg_arena_printf (arena, "(%s) = 0", sql);
  return level > 0 ? enclose (sql, arena) : sql;
}

char *
lg_rule_dup_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  if (rule->kind != LG_RULE_ROW || rule->condition == NULL)
    {
      lg_refuse (error, _ ("Only a rule with a condition has an SQL form."));
      return NULL;
    }
  if (!lg_condition_validate (rule->condition, table, FALSE, error))
    return NULL;

  /* Not IS TRUE and IS FALSE, which a column called “true” would change the meaning of. */
  g_autoptr (LgArena) arena = lg_arena_new ();
  const char *sql = write_condition (rule->condition, table, 0, arena);
  if (rule->nulls_fail)
    return g_strdup_printf ("(%s) IS NOT %d", sql, !rule->invalid_when);
  return rule->invalid_when ? g_strdup (sql) : g_strdup_printf ("NOT (%s)", sql);
}

LgRule *
lg_rule_convert_to_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  char *sql = lg_rule_dup_sql (rule, table, error);
  if (sql == NULL)
    return NULL;

  LgRule *converted = lg_rule_copy (rule);
  converted->kind = LG_RULE_SQL;
  g_free (converted->sql);
  converted->sql = sql;
  g_clear_pointer (&converted->condition, lg_condition_free);
  converted->invalid_when = FALSE;
  converted->nulls_fail = FALSE;
  return converted;
}
