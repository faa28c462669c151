/* Terms and groups. SQL's null stands for the engine's unknown. */
#include "exchange/sql/lg-writer-private.h"

/* SQLite's parser has a stack of 100. It takes three entries for each group that follows a term,
 * but only one for a group that comes first. Past this depth the order is changed to suit it. */
#define MAX_DEPTH_IN_ORDER 6

typedef struct
{
  LgWriter *writer;
  const LgTest *test;
  LgType type;
  gboolean folds;
  gboolean calls_to_compare; /* the operators would compare these numbers as floats, or as text */
  const char *subject;
} Term;

static const char *
write_like_pattern (LgWriter *writer, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (pattern);

  for (const char *const(*rewrite)[2] = writer->syntax->like_rewrites; **rewrite != NULL; rewrite++)
    g_string_replace (text, (*rewrite)[0], (*rewrite)[1], 0);
  return lg_write_text (writer, text->str);
}

const char *
lg_write_like (LgWriter *writer, const char *text, const char *pattern)
{
  return lg_write (writer, "%s %s %s", text, writer->syntax->like,
                   write_like_pattern (writer, pattern));
}

static const char *
resolve (const Term *term, const char *literal)
{
  LgArena *arena = term->writer->arena;
  LgCell value = lg_cell_from_string (literal);

  lg_literal_resolve (literal, term->type, term->writer->now, arena, &value, NULL);
  return lg_arena_string (arena, term->folds ? lg_text_fold (value, arena) : value);
}

/* A pattern stays as it is, for lg_write_match(). */
static const char *
write_operand (const Term *term, const char *literal)
{
  LgWriter *writer = term->writer;
  const char *clock;

  if (term->test->op->comparison == LG_COMPARISON_MATCHES)
    return literal;
  if ((clock = lg_write_clock (writer, term->type, literal)) != NULL)
    return term->folds ? lg_write_folded (writer, clock, NULL) : clock;
  if (term->test->op->comparison == LG_COMPARISON_LIKE)
    return write_like_pattern (writer, resolve (term, literal));
  return lg_write_value (writer, term->calls_to_compare ? LG_TYPE_TEXT : term->type,
                         lg_cell_from_string (resolve (term, literal)));
}

static const char *
write_other (const Term *term, const char *other)
{
  LgWriter *writer = term->writer;

  if (term->folds)
    other = lg_write_folded (writer, other, NULL);
  for (const char *const(*rewrite)[2] = writer->syntax->like_rewrites;
       term->test->op->comparison == LG_COMPARISON_LIKE && **rewrite != NULL; rewrite++)
    other = lg_write (writer, "replace(%s, %s, %s)", other, lg_write_text (writer, (*rewrite)[0]),
                      lg_write_text (writer, (*rewrite)[1]));
  return other;
}

static const char *
write_order (const Term *term, const char *sign, const char *operand)
{
  LgWriter *writer = term->writer;

  if (term->calls_to_compare)
    return lg_write (
        writer, "%s %s 0",
        lg_write_template (writer, writer->syntax->decimal_compare, term->subject, operand), sign);
  return lg_write (writer, "%s %s %s", term->subject, sign, operand);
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
  LgWriter *writer = term->writer;
  const LgSyntax *syntax = writer->syntax;

  switch (term->test->op->comparison)
    {
    case LG_COMPARISON_CONTAINS:
      return lg_write (writer, "%s(%s, %s) > 0", syntax->position, term->subject, operand);
    case LG_COMPARISON_STARTS_WITH:
      return lg_write (writer, "%s(%s, %s) = 1", syntax->position, term->subject, operand);
    case LG_COMPARISON_ENDS_WITH:
      return lg_write_template (writer, "substr($1, length($1) - length($2) + 1) = $2",
                                term->subject, operand);
    case LG_COMPARISON_LIKE:
      return lg_write (writer, "%s %s %s", term->subject, syntax->like, operand);
    case LG_COMPARISON_MATCHES:
      return lg_write_match (writer, term->subject, operand);
    default:
      return write_order (term, signs[term->test->op->orders], operand);
    }
}

/* Not NOT, which costs SQLite's parser more; nor IS FALSE, which a column called “false” would
 * change the meaning of there. */
static const char *
write_negation (LgWriter *writer, const char *sql, LgTruth on_null)
{
  return lg_write (writer, on_null == LG_TRUE ? "(%s) IS NOT %s" : "(%s) = %s", sql,
                   writer->syntax->truths[on_null == LG_TRUE]);
}

static const char *
write_against_other (const Term *term, const char *other)
{
  LgWriter *writer = term->writer;
  const LgOperator *op = term->test->op;
  const char *operand = write_other (term, other), *holds = write_comparison (term, operand);

  if (!op->negated)
    return holds;
  if (op->on_null == LG_UNKNOWN)
    return write_order (term, "<>", operand);
  if (op->comparison != LG_COMPARISON_ORDER)
    return lg_write (writer, "CASE WHEN %s IS NOT NULL THEN %s END", other,
                     write_negation (writer, holds, LG_TRUE));
  if (term->calls_to_compare)
    return lg_write (writer, "coalesce(%s, %s IS NOT %s)", write_order (term, "<>", operand),
                     term->subject, operand);
  return write_order (term, writer->syntax->differs, operand);
}

static const char *
write_against_values (const Term *term)
{
  LgWriter *writer = term->writer;
  const LgOperator *op = term->test->op;
  guint n_values = term->test->values->len;
  const char **parts = lg_arena_array (writer->arena, const char *, n_values + 1);
  const char *holds;

  for (guint i = 0; i < n_values; i++)
    parts[i] = write_operand (term, term->test->values->pdata[i]);
  parts[n_values] = NULL;

  if (op->comparison == LG_COMPARISON_BETWEEN)
    return lg_write (writer, "(%s AND %s)", write_order (term, ">", parts[0]),
                     write_order (term, "<", parts[1]));
  if (op->orders == LG_ORDER_EQUAL && op->negated && n_values == 1)
    return write_order (term, op->on_null == LG_TRUE ? writer->syntax->differs : "<>", parts[0]);
  if (op->orders == LG_ORDER_EQUAL && n_values > 1 && !term->calls_to_compare)
    {
      g_autofree char *list = g_strjoinv (", ", (char **) parts);

      holds = lg_write (writer, "%s IN (%s)", term->subject, list);
    }
  else
    {
      for (guint i = 0; i < n_values; i++)
        parts[i] = write_comparison (term, parts[i]);
      holds = lg_write_chain (writer, parts, n_values, " OR ");
      if (n_values > 1 && !op->negated)
        return lg_write (writer, "(%s)", holds);
    }
  return op->negated ? write_negation (writer, holds, op->on_null) : holds;
}

static gboolean
has_only_integers (const Term *term, int other)
{
  gint64 integer;

  for (guint i = 0; i < term->test->values->len; i++)
    if (!lg_number_to_int64 (lg_cell_from_string (resolve (term, term->test->values->pdata[i])),
                             &integer))
      return FALSE;
  return other < 0 || lg_table_get_column (term->writer->table, other)->type == LG_TYPE_INTEGER;
}

/* Returns: (nullable): the only letters whose case can matter. Any can, to an order. */
static const char *
list_letters (const Term *term)
{
  const LgOperator *op = term->test->op;
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  if (term->test->other != NULL || op->comparison == LG_COMPARISON_BETWEEN
      || (op->comparison == LG_COMPARISON_ORDER && op->orders != LG_ORDER_EQUAL))
    return NULL;
  for (guint i = 0; i < term->test->values->len; i++)
    g_ptr_array_add (values, (gpointer) resolve (term, term->test->values->pdata[i]));
  return lg_write_list (term->writer, values, "");
}

static const char *
write_test (LgWriter *writer, const LgTest *test, guint column, const char *const *values)
{
  const LgOperator *op = test->op;
  int other = lg_table_find_column (writer->table, test->other);
  Term term = { writer, test, lg_table_get_column (writer->table, column)->type };

  if (op->comparison == LG_COMPARISON_PRESENT)
    return lg_write (writer, op->negated ? "%s IS NULL" : "%s IS NOT NULL", values[column]);
  if (op->comparison == LG_COMPARISON_TRUE)
    return lg_write (writer, "%s = %s", values[column], writer->syntax->truths[!op->negated]);

  term.folds =
      term.type == LG_TYPE_TEXT && !test->match_case && op->comparison != LG_COMPARISON_MATCHES;
  term.calls_to_compare = writer->syntax->decimal_compare != NULL && lg_type_is_number (term.type)
                          && (term.type == LG_TYPE_DECIMAL || !has_only_integers (&term, other));
  term.subject =
      term.folds ? lg_write_folded (writer, values[column], list_letters (&term)) : values[column];
  return other >= 0 ? write_against_other (&term, values[other]) : write_against_values (&term);
}

static const char *
write_unknown_when (LgWriter *writer, const char *unknown, const char *sql)
{
  return unknown != NULL ? lg_write (writer, "CASE WHEN NOT %s THEN %s END", unknown, sql) : sql;
}

/* A cell that is not of its type is null, which only some operators find unknown by themselves. */
static const char *
write_term (LgWriter *writer, const LgTest *test, guint column)
{
  const char *sql = write_test (writer, test, column, writer->values);
  int other = lg_table_find_column (writer->table, test->other);

  if (test->op->on_null == LG_UNKNOWN)
    return sql;
  sql = write_unknown_when (writer, writer->problems[column], sql);
  return write_unknown_when (writer, other >= 0 ? writer->problems[other] : NULL, sql);
}

static const char *
write_leaf (LgWriter *writer, const LgCondition *leaf)
{
  int column = lg_table_find_column (writer->table, leaf->column);
  const char *before = NULL, *after = NULL;

  if (leaf->kind == LG_CONDITION_DELETED)
    return writer->gone != NULL ? writer->gone : "1 = 0";
  if (leaf->kind == LG_CONDITION_TERM)
    return write_term (writer, leaf->test, column);
  if (leaf->kind == LG_CONDITION_CHANGED)
    return write_unknown_when (writer, writer->gone,
                               lg_write (writer, "%s %s %s", writer->values[column],
                                         writer->syntax->differs, writer->old_values[column]));
  if (leaf->old_test != NULL)
    before = write_test (writer, leaf->old_test, column, writer->old_values);
  if (leaf->new_test != NULL)
    after = write_unknown_when (writer, writer->gone,
                                write_test (writer, leaf->new_test, column, writer->values));
  if (before != NULL && after != NULL)
    return lg_write (writer, "(%s AND %s)", before, after);
  return before != NULL ? before : after;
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
write_node (LgWriter *writer, const LgCondition *condition, guint level)
{
  if (!lg_condition_is_group (condition))
    return write_leaf (writer, condition);

  guint n_parts = condition->children->len, deepest;
  const char **parts = lg_arena_array (writer->arena, const char *, n_parts);
  const char *connective = lg_write (writer, "\n%*s%s ", (int) (writer->indent + level * 2), "",
                                     condition->kind == LG_CONDITION_ALL ? "AND" : "OR");
  const char *sql;

  for (guint i = 0; i < n_parts; i++)
    parts[i] = write_node (writer, condition->children->pdata[i], level + 1);
  if (measure_depth (condition, &deepest) > MAX_DEPTH_IN_ORDER && n_parts > 1)
    {
      const char *first = parts[deepest];

      parts[deepest] = parts[0];
      sql = lg_write (writer, "%s%s%s", first, connective,
                      lg_write_chain (writer, parts + 1, n_parts - 1, connective));
    }
  else
    sql = lg_write_chain (writer, parts, n_parts, connective);

  if (condition->kind == LG_CONDITION_NONE)
    return write_negation (writer, sql, LG_UNKNOWN);
  return level > 0 ? lg_write (writer, "(%s)", sql) : sql;
}

const char *
lg_write_condition (LgWriter *writer, const LgCondition *condition)
{
  return write_node (writer, condition, 0);
}
