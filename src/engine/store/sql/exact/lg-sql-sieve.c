#include "store/lg-sql-sieve-private.h"

#include "store/sql/syntax/lg-sql-tree-private.h"
#include "value/types/lg-spelling.h"

#define MOST_DIGITS 18
#define MOST_VALUES 64

typedef enum
{
  KNOWN,
  UNKNOWN, /* SQL's null */
  BEYOND,  /* only the SQL can tell, and so also whatever is made of it */
} State;

/* A fraction, a truth as 0 or 1, or a text. */
typedef struct
{
  State state;
  gboolean is_quotient; /* the SQL may round it to 28 digits */
  gint64 above, below;  /* below is positive */
  LgCell text;
} Value;

typedef enum
{
  SORT_NONE,
  SORT_NUMBER,
  SORT_TEXT,
} Sort;

typedef enum
{
  TAKE_CONSTANT,
  TAKE_NUMBER,
  TAKE_TEXT,
  IS_NULL,
  NOT,
  NEGATE,
  ABSOLUTE,
  ROUND,
  ADD, /* this and the rest take two values */
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  COMPARE_NUMBERS,
  COMPARE_TEXTS,
  AND,
  OR,
  COALESCE,
} Operation;

enum
{
  LESS = 1 << 0,
  EQUAL = 1 << 1,
  GREATER = 1 << 2,
};

typedef struct
{
  Operation operation;
  gint64 detail; /* a column; the orders that a comparison holds for; what is rounded to a whole */
  Value constant;
} Step;

struct _LgSieve
{
  const LgTable *table;
  LgArena *arena;
  GArray *steps;
};

static Value
read_number (LgCell cell)
{
  gboolean is_negative = cell.len > 0 && cell.text[0] == '-', has_point = FALSE;
  Value value = { KNOWN, FALSE, 0, 1 };

  if (cell.text == NULL || cell.len == (guint32) is_negative || cell.len > MOST_DIGITS)
    return (Value){ cell.text == NULL ? UNKNOWN : BEYOND };
  for (guint32 i = is_negative; i < cell.len; i++)
    if (cell.text[i] >= '0' && cell.text[i] <= '9')
      {
        value.above = value.above * 10 + (cell.text[i] - '0');
        value.below *= has_point ? 10 : 1;
      }
    else if (cell.text[i] == '.' && !has_point)
      has_point = TRUE;
    else
      return (Value){ BEYOND };
  value.above = is_negative ? -value.above : value.above;
  return value;
}

static Sort compile (LgSieve *sieve, const LgSqlNode *node);

static Sort
emit (LgSieve *sieve, Operation operation, gint64 detail, Sort sort)
{
  g_array_append_vals (sieve->steps, &(Step){ operation, detail }, 1);
  return sort;
}

static Sort
emit_constant (LgSieve *sieve, Value constant, Sort sort)
{
  g_array_append_vals (sieve->steps, &(Step){ TAKE_CONSTANT, 0, constant }, 1);
  return constant.state == BEYOND ? SORT_NONE : sort;
}

static Sort
compile_name (LgSieve *sieve, const LgSqlNode *node)
{
  const LgTable *table = sieve->table;

  if (node->qualifier != NULL && g_ascii_strcasecmp (node->qualifier, table->name) != 0)
    return SORT_NONE;
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (g_ascii_strcasecmp (column->name, node->name) != 0
          || g_ascii_strncasecmp (column->name, "current_", strlen ("current_")) == 0)
        continue;
      if (lg_type_is_number (column->type) || column->type == LG_TYPE_BOOLEAN)
        return emit (sieve, TAKE_NUMBER, i, SORT_NUMBER);
      return emit (sieve, TAKE_TEXT, i, SORT_TEXT);
    }
  return SORT_NONE;
}

static Sort
compile_comparison (LgSieve *sieve, const LgSqlNode *left, const char *sign, const LgSqlNode *right)
{
  Sort sort = compile (sieve, left);

  if (sort == SORT_NONE || compile (sieve, right) != sort)
    return SORT_NONE;
  return emit (sieve, sort == SORT_TEXT ? COMPARE_TEXTS : COMPARE_NUMBERS,
               (strchr (sign, '<') != NULL ? LESS : 0) | (strchr (sign, '=') != NULL ? EQUAL : 0)
                   | (strchr (sign, '>') != NULL ? GREATER : 0),
               SORT_NUMBER);
}

/* @operation takes a node's only child, or joins each child to those before it. */
static Sort
compile_on_numbers (LgSieve *sieve, const LgSqlNode *node, Operation operation)
{
  if (operation < ADD ? node->n_children != 1 : node->n_children < 2)
    return SORT_NONE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (compile (sieve, child) != SORT_NUMBER)
      return SORT_NONE;
    else if (operation < ADD || child != node->first)
      emit (sieve, operation, 1, SORT_NUMBER);
  return SORT_NUMBER;
}

static Sort
compile_rounding (LgSieve *sieve, const LgSqlNode *node)
{
  gint64 factor = 1;
  guint64 n_places;

  if (node->last->type != LG_SQL_NUMBER
      || !g_ascii_string_to_unsigned (node->last->name, 10, 0, MOST_DIGITS, &n_places, NULL)
      || compile (sieve, node->first) != SORT_NUMBER)
    return SORT_NONE;
  while (n_places-- > 0)
    factor *= 10;
  return emit (sieve, ROUND, factor, SORT_NUMBER);
}

static Sort
compile_null_test (LgSieve *sieve, const LgSqlNode *subject, gboolean is_negated)
{
  if (compile (sieve, subject) == SORT_NONE)
    return SORT_NONE;
  emit (sieve, IS_NULL, 0, SORT_NUMBER);
  return is_negated ? emit (sieve, NOT, 0, SORT_NUMBER) : SORT_NUMBER;
}

static Sort
compile_test (LgSieve *sieve, const LgSqlNode *node)
{
  const LgSqlNode *subject = node->first;
  gboolean is_between = node->type == LG_SQL_BETWEEN;

  if (node->type == LG_SQL_IS_NULL)
    return compile_null_test (sieve, subject, node->is_negated);
  if (subject->next == NULL)
    return SORT_NONE;
  for (const LgSqlNode *other = subject->next; other != NULL; other = other->next)
    {
      const char *sign = !is_between ? "=" : other == subject->next ? ">=" : "<=";

      if (compile_comparison (sieve, subject, sign, other) == SORT_NONE)
        return SORT_NONE;
      if (other != subject->next)
        emit (sieve, is_between ? AND : OR, 0, SORT_NUMBER);
    }
  return node->is_negated ? emit (sieve, NOT, 0, SORT_NUMBER) : SORT_NUMBER;
}

static Sort
compile (LgSieve *sieve, const LgSqlNode *node)
{
  static const struct
  {
    LgSqlNodeType type;
    const char *name;
    Operation operation;
  } operations[] = {
    { LG_SQL_INFIX, "+", ADD },          { LG_SQL_INFIX, "-", SUBTRACT },
    { LG_SQL_INFIX, "*", MULTIPLY },     { LG_SQL_INFIX, "/", DIVIDE },
    { LG_SQL_INFIX, "AND", AND },        { LG_SQL_INFIX, "OR", OR },
    { LG_SQL_PREFIX, "NOT", NOT },       { LG_SQL_PREFIX, "-", NEGATE },
    { LG_SQL_CALL, "abs", ABSOLUTE },    { LG_SQL_CALL, "round", ROUND },
    { LG_SQL_CALL, "ifnull", COALESCE }, { LG_SQL_CALL, "coalesce", COALESCE },
  };

  /* Some tests repeat their subject, which would double the steps at each level of them. */
  if (sieve->steps->len > G_MAXUINT16)
    return SORT_NONE;
  if (node->type == LG_SQL_BRACKETS)
    return compile (sieve, node->first);
  if (node->type == LG_SQL_NAME)
    return compile_name (sieve, node);
  if (node->type == LG_SQL_NUMBER)
    return emit_constant (sieve, read_number (lg_cell_from_string (node->name)), SORT_NUMBER);

  /* The job's clock is filled in later. */
  if (node->type == LG_SQL_TEXT && strstr (node->name, "${") == NULL)
    return emit_constant (sieve, (Value){ .text = lg_cell_from_string (node->name) }, SORT_TEXT);
  if (node->type == LG_SQL_IS_NULL || node->type == LG_SQL_BETWEEN || node->type == LG_SQL_IN)
    return compile_test (sieve, node);
  if (node->type == LG_SQL_INFIX && lg_sql_is_among (node->name, " = <> < <= > >= "))
    return compile_comparison (sieve, node->first, node->name, node->last);
  if (lg_sql_node_is (node, LG_SQL_INFIX, "IS") && node->last->type == LG_SQL_NULL)
    return compile_null_test (sieve, node->first, FALSE);
  if (lg_sql_node_is (node, LG_SQL_INFIX, "IS NOT") && node->last->type == LG_SQL_NULL)
    return compile_null_test (sieve, node->first, TRUE);
  if (lg_sql_node_is (node, LG_SQL_CALL, "round") && node->n_children == 2)
    return compile_rounding (sieve, node);
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    if (lg_sql_node_is (node, operations[i].type, operations[i].name))
      return compile_on_numbers (sieve, node, operations[i].operation);
  return SORT_NONE;
}

LgSieve *
lg_sieve_new (const LgTable *table, const char *condition)
{
  LgSieve *sieve = g_new (LgSieve, 1);
  const LgSqlNode *root;

  *sieve = (LgSieve){ table, lg_arena_new (), g_array_new (FALSE, FALSE, sizeof (Step)) };
  root = lg_sql_parse (condition, sieve->arena).root;

  /* Each level keeps at most two values waiting. */
  if (root == NULL || 2 * (root->height + 1) > MOST_VALUES || compile (sieve, root) != SORT_NUMBER)
    g_clear_pointer (&sieve, lg_sieve_free);
  return sieve;
}

void
lg_sieve_free (LgSieve *sieve)
{
  lg_arena_free (sieve->arena);
  g_array_unref (sieve->steps);
  g_free (sieve);
}

static void
set_truth (Value *value, gboolean holds)
{
  *value = (Value){ KNOWN, FALSE, holds, 1 };
}

/* This and the next three return FALSE if 64 bits are too few. */
static gboolean
share_divisor (Value *a, Value *b)
{
  gint64 below = a->below;

  if (below == b->below)
    return TRUE;
  if (__builtin_mul_overflow (a->above, b->below, &a->above)
      || __builtin_mul_overflow (a->below, b->below, &a->below)
      || __builtin_mul_overflow (b->above, below, &b->above))
    return FALSE;
  b->below = a->below;
  return TRUE;
}

static gboolean
multiply (Value *a, gint64 above, gint64 below)
{
  return !__builtin_mul_overflow (a->above, above, &a->above)
         && !__builtin_mul_overflow (a->below, below, &a->below);
}

/* Halves go away from zero. */
static gboolean
round_to (Value *value, gint64 factor)
{
  gint64 rest;

  if (!multiply (value, factor, 1))
    return FALSE;
  rest = value->above % value->below;
  value->above /= value->below;
  if (ABS (rest) >= value->below - ABS (rest))
    value->above += rest < 0 ? -1 : 1;
  value->below = factor;
  return TRUE;
}

static gboolean
calculate (Operation operation, Value *a, Value *b)
{
  a->is_quotient |= b->is_quotient || operation == DIVIDE;
  if (operation == ADD)
    return share_divisor (a, b) && !__builtin_add_overflow (a->above, b->above, &a->above);
  if (operation == SUBTRACT)
    return share_divisor (a, b) && !__builtin_sub_overflow (a->above, b->above, &a->above);
  if (operation == MULTIPLY)
    return multiply (a, b->above, b->below);
  return b->above != 0 && b->above != G_MININT64
         && multiply (a, b->above < 0 ? -b->below : b->below, ABS (b->above));
}

static void
apply_to_one (const Step *step, Value *value)
{
  gboolean fits = TRUE;

  if (step->operation == IS_NULL && value->state != BEYOND)
    set_truth (value, value->state == UNKNOWN);
  else if (value->state != KNOWN)
    return;
  else if (step->operation == NOT)
    set_truth (value, value->above == 0);
  else if (step->operation == ROUND)
    fits = round_to (value, step->detail);
  else if (step->operation == NEGATE || value->above < 0)
    fits = multiply (value, -1, 1);
  if (!fits)
    value->state = BEYOND;
}

static gboolean
decides (Operation connective, const Value *value)
{
  return value->state == KNOWN && (value->above != 0) == (connective == OR);
}

/* A quotient that never ends is rounded wherever it leaves a calculation. */
static gboolean
is_final (const Value *value)
{
  const gint64 tens = G_GINT64_CONSTANT (1000000000);

  return value->state != KNOWN || !value->is_quotient
         || (value->below < G_MAXINT64 / tens
             && value->above % value->below * tens % value->below == 0);
}

static void
apply_to_two (const Step *step, Value *a, Value *b)
{
  Operation operation = step->operation;
  gboolean is_connective = operation == AND || operation == OR;
  int order;

  if (a->state == BEYOND || b->state == BEYOND
      || (operation > DIVIDE && !(is_final (a) && is_final (b))))
    {
      a->state = BEYOND;
      return;
    }
  if (operation == COALESCE)
    *a = a->state == KNOWN ? *a : *b;
  else if (is_connective && (decides (operation, a) || decides (operation, b)))
    set_truth (a, operation == OR);
  else if (a->state == UNKNOWN || b->state == UNKNOWN)
    a->state = UNKNOWN;
  else if (is_connective)
    set_truth (a, operation == AND);
  else if (operation <= DIVIDE)
    a->state = calculate (operation, a, b) ? KNOWN : BEYOND;
  else if (operation == COMPARE_TEXTS || share_divisor (a, b))
    {
      order = operation == COMPARE_TEXTS ? lg_value_compare (LG_TYPE_TEXT, a->text, b->text)
                                         : (a->above > b->above) - (a->above < b->above);
      set_truth (a, (step->detail & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL)) != 0);
    }
  else
    a->state = BEYOND;
}

void
lg_sieve_sift (const LgSieve *sieve, LgCell *const *columns, guint n_rows, gboolean takes_unknown,
               guint8 *suspects)
{
  const Step *first = &g_array_index (sieve->steps, Step, 0), *end = first + sieve->steps->len;
  Value stack[MOST_VALUES + 1] = { 0 };

  for (guint row = 0; row < n_rows; row++)
    {
      Value *top = stack;

      for (const Step *step = first; step < end; step++)
        if (step->operation == TAKE_NUMBER)
          *++top = read_number (columns[step->detail][row]);
        else if (step->operation == TAKE_TEXT)
          *++top = (Value){ columns[step->detail][row].text != NULL ? KNOWN : UNKNOWN,
                            .text = columns[step->detail][row] };
        else if (step->operation == TAKE_CONSTANT)
          *++top = step->constant;
        else if (step->operation < ADD)
          apply_to_one (step, top);
        else
          {
            top--;
            apply_to_two (step, top, top + 1);
          }
      suspects[row] |=
          top->state == KNOWN ? top->above != 0 : top->state == BEYOND || takes_unknown;
    }
}
