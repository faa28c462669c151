/* SQL rules are written in SQLite's SQL, whose types and case rules are its own. This translates
 * the part of it that means the same everywhere, and gives up on the first thing outside. */
#include "exchange/sql/lg-writer-private.h"

#include <glib/gi18n-lib.h>

#include "exchange/formats/lg-formats-private.h"
#include "store/sql/syntax/lg-sql-tree-private.h"
#include "value/lg-pattern.h"

#define MAX_DEPTH 50
#define INTEGER_DIGITS 19
#define MAX_NARROW_DIGITS 38

/* Kinds of expression besides the types. A boolean column is an integer, as in SQLite. */
enum
{
  TRUTH = LG_TYPE_BOOLEAN,
  NOTHING = LG_N_TYPES
};

typedef struct
{
  const char *sql;
  int kind;
  const char *text; /* of a text literal */
  guint n_digits;   /* the most that a whole number has, if it is a literal or calculated */
} Value;

typedef struct
{
  LgWriter *writer;
  guint depth;
} Translator;

static Value translate (Translator *translator, const LgSqlNode *node);

static Value
refuse (Translator *translator, const char *place)
{
  return (Value){ lg_writer_give_up (translator->writer,
                                     _ ("Its SQL is SQLite’s, and “%s” there has no exact "
                                        "equal here. Write it as a row rule."),
                                     place),
                  NOTHING };
}

/* Names the node by its operator or function, or else by how it starts. */
static Value
refuse_node (Translator *translator, const LgSqlNode *node)
{
  const char *start = node->type == LG_SQL_SUBQUERY ? node->first->start : node->start;

  if (node->name[0] != '\0' && node->type != LG_SQL_CAST)
    return refuse (translator, node->name);
  if (node->type == LG_SQL_COLLATE)
    return refuse (translator, "COLLATE");
  return refuse (translator, lg_write (translator->writer, "%.*s",
                                       (int) MAX (strcspn (start, " \t\r\n("), 1), start));
}

static void
refuse_types (Translator *translator)
{
  lg_writer_give_up (translator->writer,
                     _ ("Its SQL mixes types, which SQLite converts in its own way. "
                        "Write it as a row rule."));
}

static const char *
refuse_digits (Translator *translator)
{
  return lg_writer_give_up (translator->writer,
                            _ ("Its SQL calculates with more digits than this database keeps."));
}

static const char *
convert (Translator *translator, Value value, int kind)
{
  LgWriter *writer = translator->writer;
  LgCell canonical;

  if (value.kind == kind)
    return value.sql;
  if (value.kind == LG_TYPE_INTEGER && kind == LG_TYPE_DECIMAL)
    return writer->syntax->has_narrow_decimals && value.n_digits > INTEGER_DIGITS + 1
               ? refuse_digits (translator)
               : value.sql;
  if (value.kind == NOTHING)
    return "NULL";
  if (value.kind == LG_TYPE_INTEGER && kind == TRUTH)
    return lg_write (writer, "(%s <> 0)", value.sql);

  /* SQLite compares dates as text, which is their order only in the stored spelling. */
  if (value.text != NULL && kind >= LG_TYPE_DATE && kind <= LG_TYPE_DATETIME
      && lg_literal_resolve (value.text, kind, 0, writer->arena, &canonical, NULL)
      && (g_str_has_prefix (value.text, "${")
              ? (kind == LG_TYPE_DATE) == (strstr (value.text, "Date") != NULL)
              : lg_cell_equal (canonical, lg_cell_from_string (value.text))))
    return lg_write_literal (writer, kind, value.text);
  refuse_types (translator);
  return "NULL";
}

static const char *
as_text (Translator *translator, Value value)
{
  if (value.text != NULL && strstr (value.text, "${") != NULL)
    refuse_types (translator);
  return convert (translator, value, LG_TYPE_TEXT);
}

/* Gives both one kind. Returns: that kind. */
static int
unify (Translator *translator, Value *left, Value *right)
{
  int kind = left->kind == NOTHING || (left->text != NULL && right->kind != NOTHING) ? right->kind
                                                                                     : left->kind;

  if (left->kind == LG_TYPE_DECIMAL || right->kind == LG_TYPE_DECIMAL)
    kind = LG_TYPE_DECIMAL;
  left->sql =
      kind == LG_TYPE_TEXT ? as_text (translator, *left) : convert (translator, *left, kind);
  right->sql =
      kind == LG_TYPE_TEXT ? as_text (translator, *right) : convert (translator, *right, kind);
  return kind;
}

static const char *
write_comparison (Translator *translator, Value left, const char *sign, Value right)
{
  /* Two literals have no column's byte order to go by. */
  if (unify (translator, &left, &right) == LG_TYPE_TEXT && left.text != NULL && right.text != NULL)
    left.sql =
        lg_write_template (translator->writer, translator->writer->syntax->as_text, left.sql);
  return lg_write (translator->writer, "(%s %s %s)", left.sql, sign, right.sql);
}

static const char *
write_match (Translator *translator, Value subject, Value pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgPattern) valid = pattern.text != NULL ? lg_pattern_new (pattern.text, &error) : NULL;

  if (valid == NULL)
    return lg_writer_give_up (translator->writer, "%s",
                              error != NULL ? error->message
                                            : _ ("Its SQL takes a pattern from the data."));
  as_text (translator, pattern);
  return lg_write (
      translator->writer, "(%s)",
      lg_write_match (translator->writer, as_text (translator, subject), pattern.text));
}

/* SQLite's LIKE ignores the case of ASCII letters, and of no others. */
static const char *
write_like (Translator *translator, Value subject, Value pattern)
{
  LgWriter *writer = translator->writer;
  g_autofree char *lower = pattern.text != NULL ? g_ascii_strdown (pattern.text, -1) : NULL;
  const char *folded = lg_write_template (
      writer,
      writer->syntax->translates ? "translate($1, '" G_CSET_A_2_Z "', '" G_CSET_a_2_z "')"
                                 : "lower($1)",
      as_text (translator, subject));

  if (lower == NULL)
    return lg_writer_give_up (writer, _ ("Its SQL takes a pattern from the data."));
  as_text (translator, pattern);
  return lg_write (writer, "(%s)", lg_write_like (writer, folded, lower));
}

static Value
write_call_of_two (Translator *translator, const char *name, Value first, Value second)
{
  LgWriter *writer = translator->writer;

  if (g_str_equal (name, "regexp_like"))
    return (Value){ write_match (translator, first, second), TRUTH };
  if (g_str_equal (name, "decimal_cmp"))
    return (Value){ lg_write_template (
                        writer,
                        "CASE WHEN $1 < $2 THEN -1 WHEN $1 > $2 THEN 1 WHEN $1 = $2 THEN 0 END",
                        convert (translator, first, LG_TYPE_DECIMAL),
                        convert (translator, second, LG_TYPE_DECIMAL)),
                    LG_TYPE_INTEGER };
  first.kind = unify (translator, &first, &second);
  return (Value){ lg_write (writer, "coalesce(%s, %s)", first.sql, second.sql), first.kind, NULL,
                  MAX (INTEGER_DIGITS, MAX (first.n_digits, second.n_digits)) };
}

static Value
translate_call (Translator *translator, const LgSqlNode *node)
{
  LgWriter *writer = translator->writer;
  guint n_arguments = lg_sql_is_among (node->name, " length lower casefold trim ") ? 1
                      : lg_sql_is_among (node->name, " regexp_like decimal_cmp coalesce ifnull ")
                          ? 2
                          : G_MAXUINT;
  const char *text;

  if (node->n_arguments != n_arguments || node->n_children != n_arguments)
    return refuse_node (translator, node);

  Value first = translate (translator, node->first);
  if (n_arguments == 2)
    return write_call_of_two (translator, node->name, first, translate (translator, node->last));
  text = as_text (translator, first);
  if (g_str_equal (node->name, "length"))
    return (Value){ lg_write (writer, "length(%s)", text), LG_TYPE_INTEGER };
  if (g_str_equal (node->name, "trim"))
    return (Value){ lg_write_template (writer, writer->syntax->trim, text, "' '"), LG_TYPE_TEXT };
  return (Value){ lg_write_folded (writer, text, NULL), LG_TYPE_TEXT };
}

static Value
translate_name (Translator *translator, const LgSqlNode *node)
{
  LgWriter *writer = translator->writer;
  const LgColumn *column = lg_items_find_any_case (writer->table->columns, node->name);
  const char *sql;

  if (node->qualifier != NULL && g_ascii_strcasecmp (node->qualifier, writer->table->name) != 0)
    return refuse (translator, node->qualifier);
  if (column == NULL)
    return refuse_node (translator, node);
  sql = writer->values[lg_table_find_column (writer->table, column->name)];
  if (column->type == LG_TYPE_BOOLEAN)
    return (Value){ lg_write (writer, "CAST(%s AS INTEGER)", sql), LG_TYPE_INTEGER };
  return (Value){ sql, (int) column->type };
}

static Value
translate_number (Translator *translator, const LgSqlNode *node)
{
  const char *digits = node->name + (node->name[0] == '-');
  gboolean is_whole =
      g_ascii_string_to_signed (node->name, 10, -G_MAXINT64, G_MAXINT64, NULL, NULL);

  if (digits[strspn (digits, G_CSET_DIGITS ".")] != '\0')
    return refuse_node (translator, node);
  return (Value){ lg_write_literal (translator->writer, LG_TYPE_DECIMAL, node->name),
                  is_whole ? LG_TYPE_INTEGER : LG_TYPE_DECIMAL, NULL, (guint) strlen (digits) };
}

static gboolean
is_arithmetic (const LgSqlNode *node)
{
  return node->type == LG_SQL_INFIX && lg_sql_is_among (node->name, " + - * ");
}

/* Only a database with decimals of any length calculates with more than whole numbers. */
static Value
write_arithmetic (Translator *translator, Value left, const char *sign, Value right)
{
  LgWriter *writer = translator->writer;
  const LgSyntax *syntax = writer->syntax;
  gboolean is_limited = syntax->has_double_decimals || syntax->has_narrow_decimals;
  int kind = !is_limited && (left.kind == LG_TYPE_DECIMAL || right.kind == LG_TYPE_DECIMAL)
                 ? LG_TYPE_DECIMAL
                 : LG_TYPE_INTEGER;
  guint a = left.n_digits > 0 ? left.n_digits : INTEGER_DIGITS;
  guint b = right.n_digits > 0 ? right.n_digits : INTEGER_DIGITS;
  guint n_digits = *sign == '*' ? a + b : MAX (a, b) + 1;

  if (is_limited
      && (left.kind == LG_TYPE_DECIMAL || right.kind == LG_TYPE_DECIMAL
          || (syntax->has_narrow_decimals && n_digits > MAX_NARROW_DIGITS)))
    refuse_digits (translator);
  left.sql = convert (translator, left, kind);
  if (!syntax->has_double_decimals)
    left.sql =
        lg_write (writer, "CAST(%s AS %s)", left.sql, is_limited ? "DECIMAL(38, 0)" : "numeric");
  return (
      Value){ lg_write (writer, "(%s %s %s)", left.sql, sign, convert (translator, right, kind)),
              kind, NULL, n_digits };
}

static Value
translate_terms (Translator *translator, const LgSqlNode *node)
{
  const LgSqlNode *inner = node;

  while (inner->type == LG_SQL_BRACKETS)
    inner = inner->first;
  if (!is_arithmetic (inner))
    return translate (translator, node);
  node = inner;

  Value left = translate_terms (translator, node->first);
  return write_arithmetic (translator, left, node->name, translate_terms (translator, node->last));
}

/* Past 64 bits SQLite would go on in floats. The absolute value of the least integer stops it. */
static Value
translate_arithmetic (Translator *translator, const LgSqlNode *node)
{
  Value value = translate_terms (translator, node);

  if (translator->writer->syntax->has_double_decimals)
    value.sql = lg_write_template (translator->writer,
                                   "(CASE WHEN typeof($1) = 'real' THEN "
                                   "abs(-9223372036854775807 - 1) ELSE $1 END)",
                                   value.sql);
  return value;
}

static const char *
translate_list (Translator *translator, Value subject, const LgSqlNode *member)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  if (member == NULL)
    return refuse (translator, "IN ()").sql;
  for (; member != NULL; member = member->next)
    g_ptr_array_add (parts, (gpointer) write_comparison (translator, subject, "=",
                                                         translate (translator, member)));
  return lg_write (
      translator->writer, "(%s)",
      lg_write_chain (translator->writer, (const char **) parts->pdata, parts->len, " OR "));
}

/* One of the tests that NOT can come before. */
static const char *
translate_negatable (Translator *translator, const LgSqlNode *node)
{
  Value subject = translate (translator, node->first), second;
  const char *above;

  if (node->type == LG_SQL_IS_NULL)
    return lg_write (translator->writer, "(%s IS NULL)", subject.sql);
  if (node->type == LG_SQL_IN)
    return translate_list (translator, subject, node->first->next);
  second = translate (translator, node->first->next);
  if (node->type == LG_SQL_MATCH && node->n_children > 2)
    return refuse (translator, "ESCAPE").sql;
  if (lg_sql_node_is (node, LG_SQL_MATCH, "LIKE"))
    return write_like (translator, subject, second);
  if (lg_sql_node_is (node, LG_SQL_MATCH, "REGEXP"))
    return write_match (translator, subject, second);
  if (node->type == LG_SQL_MATCH)
    return refuse_node (translator, node).sql;
  above = write_comparison (translator, subject, ">=", second);
  return lg_write (
      translator->writer, "(%s AND %s)", above,
      write_comparison (translator, subject, "<=", translate (translator, node->last)));
}

static Value
negate_if (Translator *translator, gboolean is_negated, const char *sql)
{
  return (Value){ is_negated ? lg_write (translator->writer, "(NOT %s)", sql) : sql, TRUTH };
}

static Value
translate_chain (Translator *translator, const LgSqlNode *node)
{
  g_autoptr (GPtrArray) links = g_ptr_array_new ();
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const char *connective = node->name;

  for (; lg_sql_node_is (node, LG_SQL_INFIX, connective); node = node->first)
    g_ptr_array_add (links, node->last);
  g_ptr_array_add (links, (gpointer) node);
  for (guint i = links->len; i > 0; i--)
    g_ptr_array_add (
        parts, (gpointer) convert (translator, translate (translator, links->pdata[i - 1]), TRUTH));
  return (Value){ lg_write (translator->writer, "(%s)",
                            lg_write_chain (translator->writer, (const char **) parts->pdata,
                                            parts->len,
                                            lg_write (translator->writer, " %s ", connective))),
                  TRUTH };
}

static Value
translate_infix (Translator *translator, const LgSqlNode *node)
{
  LgWriter *writer = translator->writer;

  if (lg_sql_is_among (node->name, " AND OR "))
    return translate_chain (translator, node);
  if (is_arithmetic (node))
    return translate_arithmetic (translator, node);

  Value left = translate (translator, node->first), right = translate (translator, node->last);
  if (lg_sql_is_among (node->name, " = <> < <= > >= "))
    return (Value){ write_comparison (translator, left, node->name, right), TRUTH };
  if (node->name[0] == 'I')
    return negate_if (translator, g_str_equal (node->name, "IS"),
                      right.kind == NOTHING
                          ? lg_write (writer, "(%s IS NOT NULL)", left.sql)
                          : write_comparison (translator, left, writer->syntax->differs, right));
  if (!g_str_equal (node->name, "||"))
    return refuse_node (translator, node);
  left.sql = as_text (translator, left);
  return (Value){ lg_write (writer, "(%s || %s)", left.sql, as_text (translator, right)),
                  LG_TYPE_TEXT };
}

static Value
translate_not (Translator *translator, const LgSqlNode *node)
{
  gboolean is_negated = FALSE;

  if (!lg_sql_node_is (node, LG_SQL_PREFIX, "NOT"))
    return refuse_node (translator, node);
  for (; lg_sql_node_is (node, LG_SQL_PREFIX, "NOT"); node = node->first)
    is_negated = !is_negated;
  return negate_if (translator, is_negated,
                    convert (translator, translate (translator, node), TRUTH));
}

static Value
translate_nested (Translator *translator, const LgSqlNode *node)
{
  Value value;

  if (++translator->depth >= MAX_DEPTH)
    value = refuse (translator, "(");
  else if (node->type == LG_SQL_CALL)
    value = translate_call (translator, node);
  else
    value = translate (translator, node->first);
  translator->depth--;
  return value;
}

static Value
translate (Translator *translator, const LgSqlNode *node)
{
  switch (node->type)
    {
    case LG_SQL_TEXT:
      return (Value){ lg_write_text (translator->writer, node->name), LG_TYPE_TEXT, node->name };
    case LG_SQL_NUMBER:
      return translate_number (translator, node);
    case LG_SQL_NULL:
      return (Value){ "NULL", NOTHING };
    case LG_SQL_NAME:
      return translate_name (translator, node);
    case LG_SQL_BRACKETS:
    case LG_SQL_CALL:
      return translate_nested (translator, node);
    case LG_SQL_PREFIX:
      return translate_not (translator, node);
    case LG_SQL_INFIX:
      return translate_infix (translator, node);
    case LG_SQL_IS_NULL:
    case LG_SQL_IN:
    case LG_SQL_BETWEEN:
    case LG_SQL_MATCH:
      return negate_if (translator, node->is_negated, translate_negatable (translator, node));
    default:
      return refuse_node (translator, node);
    }
}

const char *
lg_write_translated (LgWriter *writer, const char *clause)
{
  Translator translator = { writer };
  LgSqlTree tree = lg_sql_parse (clause, writer->arena);

  if (tree.root == NULL)
    return refuse (&translator,
                   lg_write (writer, "%.*s", (int) strcspn (tree.stop, " \t\r\n"), tree.stop))
        .sql;
  return convert (&translator, translate (&translator, tree.root), TRUTH);
}
