/* The condition of a CHECK, with the brackets and casts that servers add when they write it out.
 * Each function returns NULL or FALSE for what a condition cannot say. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#define MOST_BRACKETS 40
#define COMPARISONS "= <> != < <= > >="

typedef struct
{
  const LgDdl *ddl;
  const LgTable *table;
  const char *own_column;
  GPtrArray *lengths;
  guint depth;
} Parser;

typedef struct
{
  const LgColumn *column; /* or else a literal */
  const char *literal;
  gboolean is_number;
  gboolean is_length; /* of the column */
} Operand;

static gboolean
keeps_value (const LgWords *cast, const Operand *operand)
{
  LgType type = operand->is_length ? LG_TYPE_INTEGER : operand->column->type;

  return (type == LG_TYPE_TEXT && lg_words_start (cast, "text character varchar bpchar"))
         || (type == LG_TYPE_INTEGER && lg_words_start (cast, "smallint integer bigint"))
         || (lg_type_is_number (type) && lg_words_start (cast, "numeric double"));
}

/* Returns: FALSE if one could change the value of a column, as a cast to a date does. */
static gboolean
skip_casts (LgWords *words, const Operand *operand)
{
  while (lg_words_take (words, "::"))
    {
      if (operand != NULL && operand->column != NULL && !keeps_value (words, operand))
        return FALSE;
      do
        lg_words_skip (words);
      while (lg_words_take (words, ".")
             || lg_words_start (words, "( [ VARYING PRECISION WITH WITHOUT TIME ZONE"));
    }
  return TRUE;
}

static gboolean take_operand (Parser *parser, LgWords *words, Operand *operand);

static gboolean
read_operand (Parser *parser, LgWords words, Operand *operand)
{
  gboolean ok = ++parser->depth < MOST_BRACKETS && take_operand (parser, &words, operand);

  parser->depth--;
  return ok && !lg_words_remain (&words);
}

static gboolean
take_literal (const LgDdl *ddl, LgWords *words, Operand *operand)
{
  guint has_sign = lg_words_start (words, "- +");
  const LgLexeme *number = lg_words_peek (words, has_sign);

  if (number->kind == LG_LEXEME_NUMBER)
    {
      operand->literal =
          lg_arena_printf (ddl->arena, "%s%.*s", lg_words_start (words, "-") ? "-" : "",
                           (int) (number->end - number->start), number->start);
      operand->is_number = TRUE;
      words->at = number + 1;
    }
  else if (lg_words_start (words, "TRUE FALSE"))
    operand->literal = lg_lexeme_is (words->at++, "TRUE") ? "true" : "false";
  else
    {
      if (lg_words_peek (words, 1)->kind == LG_LEXEME_STRING)
        lg_words_take (words, "DATE TIME TIMESTAMP");
      operand->literal = lg_ddl_take_string (ddl, words);
    }
  return operand->literal != NULL;
}

static gboolean
take_operand (Parser *parser, LgWords *words, Operand *operand)
{
  LgWords inner;

  *operand = (Operand){ 0 };
  if (lg_lexeme_is (lg_words_peek (words, 1), "(")
      && lg_words_take (words, "LENGTH LEN CHAR_LENGTH CHARACTER_LENGTH"))
    {
      lg_words_take_group (words, &inner);
      if (!read_operand (parser, inner, operand) || operand->column == NULL || operand->is_length
          || operand->column->type != LG_TYPE_TEXT)
        return FALSE;
      operand->is_length = TRUE;
    }
  else if (lg_words_take_group (words, &inner))
    {
      if (!read_operand (parser, inner, operand))
        return FALSE;
    }
  else if (!take_literal (parser->ddl, words, operand))
    {
      const char *name = parser->own_column != NULL && lg_words_take (words, "VALUE")
                             ? parser->own_column
                             : lg_ddl_take_full_name (parser->ddl, words).name;

      if ((operand->column = lg_ddl_match_column (parser->table, name)) == NULL)
        return FALSE;
    }
  return skip_casts (words, operand);
}

static LgCondition *
new_term (Parser *parser, const Operand *subject, const char *op)
{
  LgCondition *term = lg_condition_new (LG_CONDITION_TERM);

  term->column = g_strdup (subject->column->name);
  term->test = lg_test_new (lg_operator_find (op));
  term->test->match_case =
      subject->column->type == LG_TYPE_TEXT && term->test->op->operands != LG_OPERANDS_NONE;
  if (subject->is_length)
    g_ptr_array_add (parser->lengths, term);
  return term;
}

/* A text that is compared with a number is converted in ways that differ. */
static gboolean
add_operand (LgCondition *term, const Operand *subject, const Operand *object)
{
  if (object->column != NULL)
    {
      if (subject->is_length || object->is_length || term->test->other != NULL)
        return FALSE;
      term->test->other = g_strdup (object->column->name);
      return TRUE;
    }
  g_ptr_array_add (term->test->values, g_strdup (object->literal));
  return subject->is_length ? object->is_number
                            : !(object->is_number && subject->column->type == LG_TYPE_TEXT);
}

static LgCondition *
compare (Parser *parser, const Operand *subject, const char *op, const Operand *object)
{
  g_autoptr (LgCondition) term = new_term (parser, subject, op);

  return add_operand (term, subject, object) ? g_steal_pointer (&term) : NULL;
}

/* Takes @first and @second, which is NULL only for a negation. */
static LgCondition *
join (LgConditionKind kind, LgCondition *first, LgCondition *second)
{
  g_autoptr (LgCondition) group = lg_condition_new (kind);
  LgCondition *parts[] = { first, second };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL && parts[i]->kind == kind && kind != LG_CONDITION_NONE)
      {
        while (parts[i]->children->len > 0)
          g_ptr_array_add (group->children, g_ptr_array_steal_index (parts[i]->children, 0));
        lg_condition_free (parts[i]);
      }
    else if (parts[i] != NULL)
      g_ptr_array_add (group->children, parts[i]);
  return first != NULL && (second != NULL || kind == LG_CONDITION_NONE) ? g_steal_pointer (&group)
                                                                        : NULL;
}

static LgCondition *
negate_if (gboolean is_negated, LgCondition *condition)
{
  return is_negated ? join (LG_CONDITION_NONE, condition, NULL) : condition;
}

static LgCondition *
read_list (Parser *parser, const Operand *subject, gboolean is_negated, LgWords list)
{
  g_autoptr (LgCondition) term = new_term (parser, subject, is_negated ? "not_in" : "in");
  Operand value;

  while (lg_words_remain (&list))
    if (!read_operand (parser, lg_words_take_item (&list), &value) || value.column != NULL
        || !add_operand (term, subject, &value))
      return NULL;
  return g_steal_pointer (&term);
}

/* PostgreSQL writes a list as ANY ((ARRAY['a'::text, 'b'::text])::text[]). */
static LgCondition *
take_array (Parser *parser, const Operand *subject, gboolean is_negated, LgWords *words)
{
  LgWords inner, list;

  if (!lg_words_take_group (words, &inner))
    return NULL;
  for (gboolean is_array = FALSE; !is_array; inner = list)
    {
      is_array = lg_words_take (&inner, "ARRAY");
      if (!lg_words_take_group (&inner, &list) || !skip_casts (&inner, NULL)
          || lg_words_remain (&inner))
        return NULL;
    }
  return read_list (parser, subject, is_negated, inner);
}

/* Unlike not_equals, “none of” is unknown for a null, as in SQL. */
static LgCondition *
take_comparison (Parser *parser, const Operand *left, LgWords *words)
{
  static const char *const ops[][3] = {
    { "=", "equals", "equals" }, { "<> !=", "not_in", "not_in" },
    { "<", "less", "greater" },  { "<=", "less_or_equal", "greater_or_equal" },
    { ">", "greater", "less" },  { ">=", "greater_or_equal", "less_or_equal" }
  };
  gboolean is_unequal = lg_words_start (words, "<> !=");
  gsize op = 0;
  Operand right;

  while (!lg_words_take (words, ops[op][0]))
    op++;
  if (left->column != NULL && op <= 1 && lg_words_take (words, is_unequal ? "ALL" : "ANY"))
    return take_array (parser, left, is_unequal, words);
  if (!take_operand (parser, words, &right))
    return NULL;
  if (left->column == NULL)
    return right.column != NULL ? compare (parser, &right, ops[op][2], left) : NULL;
  if (is_unequal && right.column != NULL)
    return negate_if (TRUE, compare (parser, left, "equals", &right));
  return compare (parser, left, ops[op][1], &right);
}

static LgCondition *
take_between (Parser *parser, const Operand *subject, LgWords *words)
{
  Operand low, high;
  LgCondition *above;

  if (!take_operand (parser, words, &low) || !lg_words_take (words, "AND")
      || !take_operand (parser, words, &high))
    return NULL;
  above = compare (parser, subject, "greater_or_equal", &low);
  return join (LG_CONDITION_ALL, above, compare (parser, subject, "less_or_equal", &high));
}

/* Vendors differ on backslashes, and on brackets in LIKE. */
static LgCondition *
take_pattern (Parser *parser, const Operand *subject, gboolean is_like, LgWords *words)
{
  Operand pattern;

  if (!take_operand (parser, words, &pattern) || pattern.literal == NULL
      || (is_like ? strpbrk (pattern.literal, "[\\") != NULL
                  : g_regex_match_simple ("\\\\[^dsw.+*?(){}|^$\\\\-]", pattern.literal, 0, 0)))
    return NULL;
  return compare (parser, subject, is_like ? "like" : "matches", &pattern);
}

static LgCondition *
take_predicate (Parser *parser, LgWords *words)
{
  gboolean is_negated;
  Operand left;
  LgWords list;

  if (!take_operand (parser, words, &left))
    return NULL;
  if (lg_words_start (words, COMPARISONS))
    return take_comparison (parser, &left, words);
  if (left.column == NULL)
    return NULL;
  if (lg_words_take_phrase (words, "IS NULL"))
    return new_term (parser, &left, "is_null");
  if (lg_words_take_phrase (words, "IS NOT NULL"))
    return new_term (parser, &left, "is_not_null");
  is_negated = lg_words_take (words, "NOT !");
  if (lg_words_take (words, "IN"))
    return lg_words_take_group (words, &list) ? read_list (parser, &left, is_negated, list) : NULL;
  if (lg_words_take (words, "BETWEEN"))
    return negate_if (is_negated, take_between (parser, &left, words));
  if (lg_words_take (words, "LIKE") || lg_words_take_phrase (words, "~ ~"))
    return negate_if (is_negated, take_pattern (parser, &left, TRUE, words));
  if (lg_words_take (words, "~"))
    return negate_if (is_negated, take_pattern (parser, &left, FALSE, words));
  return is_negated ? NULL : new_term (parser, &left, "is_true");
}

static LgCondition *read_any (Parser *parser, LgWords words);

/* Brackets hold a condition if no operator follows them. */
static LgCondition *
take_factor (Parser *parser, LgWords *words)
{
  gboolean is_negated = FALSE;
  LgWords rest, inner;

  while (lg_words_take (words, "NOT"))
    is_negated = !is_negated;
  rest = *words;
  if (!lg_words_take_group (&rest, &inner)
      || (lg_words_remain (&rest) && !lg_words_start (&rest, "AND OR")))
    return negate_if (is_negated, take_predicate (parser, words));
  *words = rest;
  return negate_if (is_negated, read_any (parser, inner));
}

static LgCondition *
take_all (Parser *parser, LgWords *words)
{
  LgCondition *all = take_factor (parser, words);

  while (all != NULL && lg_words_take (words, "AND"))
    all = join (LG_CONDITION_ALL, all, take_factor (parser, words));
  return all;
}

static LgCondition *
read_any (Parser *parser, LgWords words)
{
  g_autoptr (LgCondition) any = ++parser->depth < MOST_BRACKETS ? take_all (parser, &words) : NULL;

  while (any != NULL && lg_words_take (&words, "OR"))
    any = join (LG_CONDITION_ANY, any, take_all (parser, &words));
  parser->depth--;
  return lg_words_remain (&words) ? NULL : g_steal_pointer (&any);
}

LgCondition *
lg_ddl_read_condition (const LgDdl *ddl, const LgTable *table, const char *column, LgWords words,
                       GPtrArray *lengths)
{
  return read_any (&(Parser){ ddl, table, column, lengths }, words);
}
