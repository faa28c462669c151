/* SQL rules are written in SQLite's SQL, whose types, case rules and arithmetic are its own. This
 * parses the part of it that means the same everywhere, and gives up on the first thing outside. */
#include "exchange/sql/lg-writer-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#include "exchange/formats/lg-formats-private.h"
#include "value/lg-pattern.h"

#define MAX_DEPTH 50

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
} Value;

typedef struct
{
  LgWriter *writer;
  const char *at;
  guint depth;
} Parser;

static Value parse_or (Parser *parser);

static gboolean
is_word_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || byte == '$' || (guchar) byte >= 0x80;
}

static void
skip_blanks (Parser *parser)
{
  for (;;)
    {
      const char *end;

      parser->at += strspn (parser->at, " \t\r\n");
      if (g_str_has_prefix (parser->at, "--"))
        parser->at += strcspn (parser->at, "\n");
      else if (g_str_has_prefix (parser->at, "/*") && (end = strstr (parser->at + 2, "*/")) != NULL)
        parser->at = end + 2;
      else
        return;
    }
}

static gsize
measure_word (const char *at)
{
  gsize size = 0;

  while (is_word_byte (at[size]))
    size++;
  return size;
}

/* Takes a keyword or a sign. After an obstacle there is nothing to take. */
static gboolean
take (Parser *parser, const char *token)
{
  gsize size = strlen (token);

  skip_blanks (parser);
  if (parser->writer->obstacle != NULL || g_ascii_strncasecmp (parser->at, token, size) != 0
      || (is_word_byte (token[0]) && is_word_byte (parser->at[size])))
    return FALSE;
  parser->at += size;
  return TRUE;
}

static Value
refuse_at (Parser *parser, const char *place)
{
  return (Value){ lg_writer_give_up (parser->writer,
                                     _ ("Its SQL is SQLite’s, and “%.*s” there has no exact "
                                        "equal here. Write it as a row rule."),
                                     (int) MAX (measure_word (place), *place != '\0'), place),
                  NOTHING };
}

static Value
refuse (Parser *parser)
{
  skip_blanks (parser);
  return refuse_at (parser, parser->at);
}

static void
expect (Parser *parser, const char *token)
{
  if (!take (parser, token))
    refuse (parser);
}

/* Returns: (nullable): what is between two of @quote, in which that is doubled. */
static const char *
take_quoted (Parser *parser, char quote)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *at;

  skip_blanks (parser);
  if (*parser->at != quote)
    return NULL;
  for (at = parser->at + 1; *at != quote || *++at == quote; at++)
    {
      if (*at == '\0')
        return NULL;
      g_string_append_c (text, *at);
    }
  parser->at = at;
  return lg_write (parser->writer, "%s", text->str);
}

static const char *
take_name (Parser *parser)
{
  const char *name = take_quoted (parser, '"');
  gsize size = measure_word (parser->at);

  if (name != NULL || size == 0)
    return name;
  parser->at += size;
  return lg_arena_copy (parser->writer->arena, parser->at - size, size).text;
}

static void
refuse_types (Parser *parser)
{
  lg_writer_give_up (parser->writer,
                     _ ("Its SQL mixes types, which SQLite converts in its own way. "
                        "Write it as a row rule."));
}

static const char *
convert (Parser *parser, Value value, int kind)
{
  LgWriter *writer = parser->writer;
  LgCell canonical;

  if (value.kind == kind || (value.kind == LG_TYPE_INTEGER && kind == LG_TYPE_DECIMAL))
    return value.sql;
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
  refuse_types (parser);
  return "NULL";
}

static const char *
as_text (Parser *parser, Value value)
{
  if (value.text != NULL && strstr (value.text, "${") != NULL)
    refuse_types (parser);
  return convert (parser, value, LG_TYPE_TEXT);
}

/* Gives both one kind. Returns: that kind. */
static int
unify (Parser *parser, Value *left, Value *right)
{
  int kind = left->kind == NOTHING || (left->text != NULL && right->kind != NOTHING) ? right->kind
                                                                                     : left->kind;

  if (left->kind == LG_TYPE_DECIMAL || right->kind == LG_TYPE_DECIMAL)
    lg_writer_give_up (parser->writer, _ ("Its SQL compares decimals as SQLite does, through "
                                          "floats. Use decimal_cmp(), or write it as a row rule."));
  left->sql = kind == LG_TYPE_TEXT ? as_text (parser, *left) : convert (parser, *left, kind);
  right->sql = kind == LG_TYPE_TEXT ? as_text (parser, *right) : convert (parser, *right, kind);
  return kind;
}

static const char *
write_comparison (Parser *parser, Value left, const char *sign, Value right)
{
  /* Two literals have no column's byte order to go by. */
  if (unify (parser, &left, &right) == LG_TYPE_TEXT && left.text != NULL && right.text != NULL)
    left.sql = lg_write_template (parser->writer, parser->writer->syntax->as_text, left.sql);
  return lg_write (parser->writer, "(%s %s %s)", left.sql, sign, right.sql);
}

static const char *
write_match (Parser *parser, Value subject, Value pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgPattern) valid = pattern.text != NULL ? lg_pattern_new (pattern.text, &error) : NULL;

  if (valid == NULL)
    return lg_writer_give_up (parser->writer, "%s",
                              error != NULL ? error->message
                                            : _ ("Its SQL takes a pattern from the data."));
  as_text (parser, pattern);
  return lg_write (parser->writer, "(%s)",
                   lg_write_match (parser->writer, as_text (parser, subject), pattern.text));
}

/* SQLite's LIKE ignores the case of ASCII letters, and of no others. */
static const char *
write_like (Parser *parser, Value subject, Value pattern)
{
  LgWriter *writer = parser->writer;
  g_autofree char *lower = pattern.text != NULL ? g_ascii_strdown (pattern.text, -1) : NULL;
  const char *folded = lg_write_template (
      writer,
      writer->syntax->translates ? "translate($1, '" G_CSET_A_2_Z "', '" G_CSET_a_2_z "')"
                                 : "lower($1)",
      as_text (parser, subject));

  if (lower == NULL)
    return lg_writer_give_up (writer, _ ("Its SQL takes a pattern from the data."));
  as_text (parser, pattern);
  return lg_write (writer, "(%s)", lg_write_like (writer, folded, lower));
}

static Value
write_call_of_two (Parser *parser, const char *name, Value first, Value second)
{
  LgWriter *writer = parser->writer;

  if (g_str_equal (name, "regexp_like"))
    return (Value){ write_match (parser, first, second), TRUTH };
  if (g_str_equal (name, "decimal_cmp"))
    return (Value){
      lg_write_template (
          writer, "CASE WHEN $1 < $2 THEN -1 WHEN $1 > $2 THEN 1 WHEN $1 = $2 THEN 0 END",
          convert (parser, first, LG_TYPE_DECIMAL), convert (parser, second, LG_TYPE_DECIMAL)),
      LG_TYPE_INTEGER
    };
  first.kind = unify (parser, &first, &second);
  return (Value){ lg_write (writer, "coalesce(%s, %s)", first.sql, second.sql), first.kind };
}

static Value
parse_call (Parser *parser, const char *place)
{
  static const char *const of_one[] = { "length", "lower", "casefold", "trim", NULL };
  static const char *const of_two[] = { "regexp_like", "decimal_cmp", "coalesce", "ifnull", NULL };
  LgWriter *writer = parser->writer;
  g_autofree char *name = g_ascii_strdown (place, (gssize) measure_word (place));
  Value first, second;
  const char *text;

  if (!g_strv_contains (of_one, name) && !g_strv_contains (of_two, name))
    return refuse_at (parser, place);
  first = parse_or (parser);
  if (g_strv_contains (of_two, name))
    {
      expect (parser, ",");
      second = parse_or (parser);
      expect (parser, ")");
      return write_call_of_two (parser, name, first, second);
    }
  expect (parser, ")");
  text = as_text (parser, first);
  if (g_str_equal (name, "length"))
    return (Value){ lg_write (writer, "length(%s)", text), LG_TYPE_INTEGER };
  if (g_str_equal (name, "trim"))
    return (Value){ lg_write_template (writer, writer->syntax->trim, text, "' '"), LG_TYPE_TEXT };
  return (Value){ lg_write_folded (writer, text, NULL), LG_TYPE_TEXT };
}

static Value
parse_named (Parser *parser)
{
  LgWriter *writer = parser->writer;
  const char *place = parser->at, *name = take_name (parser), *sql;
  const LgColumn *column;

  if (name != NULL && take (parser, "("))
    return parse_call (parser, place);
  if (name != NULL && g_ascii_strcasecmp (name, writer->table->name) == 0 && take (parser, "."))
    name = take_name (parser);
  column = name != NULL ? lg_items_find_any_case (writer->table->columns, name) : NULL;
  if (column == NULL)
    return refuse_at (parser, place);
  sql = writer->values[lg_table_find_column (writer->table, column->name)];
  if (column->type == LG_TYPE_BOOLEAN)
    return (Value){ lg_write (writer, "CAST(%s AS INTEGER)", sql), LG_TYPE_INTEGER };
  return (Value){ sql, (int) column->type };
}

static Value
parse_number (Parser *parser)
{
  const char *start = parser->at;
  gsize size = 1 + strspn (start + 1, G_CSET_DIGITS ".");
  const char *digits = lg_arena_copy (parser->writer->arena, start, size).text;
  gboolean is_whole = g_ascii_string_to_signed (digits, 10, -G_MAXINT64, G_MAXINT64, NULL, NULL);

  /* SQLite reads a longer fraction as the nearest float. */
  if (is_word_byte (start[size]) || (!is_whole && size > DBL_DIG))
    return refuse (parser);
  parser->at += size;
  return (Value){ lg_write_literal (parser->writer, LG_TYPE_DECIMAL, digits),
                  is_whole ? LG_TYPE_INTEGER : LG_TYPE_DECIMAL };
}

static Value
parse_operand (Parser *parser)
{
  const char *text = take_quoted (parser, '\'');
  Value value;

  if (text != NULL)
    return (Value){ lg_write_text (parser->writer, text), LG_TYPE_TEXT, text };
  if (g_ascii_isdigit (parser->at[parser->at[0] == '-']))
    return parse_number (parser);
  if (take (parser, "NULL"))
    return (Value){ "NULL", NOTHING };
  if (!take (parser, "("))
    return parse_named (parser);
  value = parse_or (parser);
  expect (parser, ")");
  return value;
}

/* Whole numbers only. Where SQLite would overflow into a float, other databases stop. */
static Value
write_arithmetic (Parser *parser, Value left, const char *sign, Value right)
{
  return (Value){ lg_write (parser->writer, "(CAST(%s AS BIGINT) %s %s)",
                            convert (parser, left, LG_TYPE_INTEGER), sign,
                            convert (parser, right, LG_TYPE_INTEGER)),
                  LG_TYPE_INTEGER };
}

static Value
parse_product (Parser *parser)
{
  Value value = parse_operand (parser);

  while (take (parser, "||"))
    {
      const char *left = as_text (parser, value);

      value = (Value){ lg_write (parser->writer, "(%s || %s)", left,
                                 as_text (parser, parse_operand (parser))),
                       LG_TYPE_TEXT };
    }
  while (take (parser, "*"))
    value = write_arithmetic (parser, value, "*", parse_operand (parser));
  return value;
}

static Value
parse_sum (Parser *parser)
{
  Value value = parse_product (parser);

  for (gboolean adds; (adds = take (parser, "+")) || take (parser, "-");)
    value = write_arithmetic (parser, value, adds ? "+" : "-", parse_product (parser));
  return value;
}

static const char *
parse_list (Parser *parser, Value subject)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  expect (parser, "(");
  do
    g_ptr_array_add (parts, (gpointer) write_comparison (parser, subject, "=", parse_sum (parser)));
  while (take (parser, ","));
  expect (parser, ")");
  return lg_write (
      parser->writer, "(%s)",
      lg_write_chain (parser->writer, (const char **) parts->pdata, parts->len, " OR "));
}

/* Returns: (nullable): one of the tests that NOT can come before. */
static const char *
parse_negatable (Parser *parser, Value subject)
{
  const char *above;

  if (take (parser, "IN"))
    return parse_list (parser, subject);
  if (take (parser, "LIKE"))
    return write_like (parser, subject, parse_sum (parser));
  if (take (parser, "REGEXP"))
    return write_match (parser, subject, parse_sum (parser));
  if (!take (parser, "BETWEEN"))
    return NULL;
  above = write_comparison (parser, subject, ">=", parse_sum (parser));
  expect (parser, "AND");
  return lg_write (parser->writer, "(%s AND %s)", above,
                   write_comparison (parser, subject, "<=", parse_sum (parser)));
}

static const char *
parse_is (Parser *parser, Value subject)
{
  gboolean differs = take (parser, "NOT");
  Value other = parse_sum (parser);
  const char *sql =
      other.kind == NOTHING
          ? lg_write (parser->writer, "(%s IS NOT NULL)", subject.sql)
          : write_comparison (parser, subject, parser->writer->syntax->differs, other);

  return differs ? sql : lg_write (parser->writer, "(NOT %s)", sql);
}

static Value
parse_test (Parser *parser)
{
  static const char *const signs[][2] = { { "<=", "<=" }, { ">=", ">=" }, { "<>", "<>" },
                                          { "!=", "<>" }, { "==", "=" },  { "=", "=" },
                                          { "<", "<" },   { ">", ">" } };
  Value subject = parse_sum (parser);
  gboolean negated;
  const char *sql;

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (take (parser, signs[i][0]))
      return (Value){ write_comparison (parser, subject, signs[i][1], parse_sum (parser)), TRUTH };
  if (take (parser, "IS"))
    return (Value){ parse_is (parser, subject), TRUTH };
  negated = take (parser, "NOT");
  sql = parse_negatable (parser, subject);
  if (sql == NULL)
    return negated ? refuse (parser) : subject;
  return (Value){ negated ? lg_write (parser->writer, "(NOT %s)", sql) : sql, TRUTH };
}

static Value
parse_not (Parser *parser)
{
  guint n_negations = 0;
  Value value;

  while (take (parser, "NOT"))
    n_negations++;
  value = parse_test (parser);
  if (n_negations == 0)
    return value;
  return (Value){ lg_write (parser->writer, n_negations % 2 == 1 ? "(NOT %s)" : "%s",
                            convert (parser, value, TRUTH)),
                  TRUTH };
}

static Value
parse_chain (Parser *parser, const char *connective, Value (*parse_part) (Parser *))
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  Value first = parse_part (parser);

  while (take (parser, connective))
    g_ptr_array_add (parts, (gpointer) convert (parser, parse_part (parser), TRUTH));
  if (parts->len == 0)
    return first;
  g_ptr_array_insert (parts, 0, (gpointer) convert (parser, first, TRUTH));
  return (
      Value){ lg_write (parser->writer, "(%s)",
                        lg_write_chain (parser->writer, (const char **) parts->pdata, parts->len,
                                        lg_write (parser->writer, " %s ", connective))),
              TRUTH };
}

static Value
parse_and (Parser *parser)
{
  return parse_chain (parser, "AND", parse_not);
}

static Value
parse_or (Parser *parser)
{
  Value value =
      ++parser->depth <= MAX_DEPTH ? parse_chain (parser, "OR", parse_and) : refuse (parser);

  parser->depth--;
  return value;
}

const char *
lg_write_translated (LgWriter *writer, const char *clause)
{
  Parser parser = { writer, clause };
  Value value = parse_or (&parser);

  skip_blanks (&parser);
  return *parser.at == '\0' ? convert (&parser, value, TRUTH) : refuse (&parser).sql;
}
