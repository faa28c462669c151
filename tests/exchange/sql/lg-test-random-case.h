/* A random table with constraints, rules, checks and guards, and random rows for it. */
#pragma once

#include "model/kinds/lg-size-rules.h"
#include "../formats/lg-test-random-rules.h"
#include "lg-test-databases.h"

/* The columns of LG_TEST_RANDOM_TABLE come first. */
enum
{
  N_RANDOM_COLUMNS = 14,
  ID = N_RANDOM_COLUMNS,
  PART,
  N_COLUMNS
};

#define N_RULES 14
#define N_GUARDS 8

typedef struct
{
  GRand *random;
  LgDialect dialect;
  gboolean is_text; /* the database's columns are all text, as after reading a CSV file */
  LgConfig *config;
  LgTable *table;
  LgStrategy strategy;
  const LgTable *terms; /* only the columns that conditions are about */

  /* For each column: the database's type, and the values that it holds if not the usual ones. */
  const char *types[N_COLUMNS];
  const char *values[N_COLUMNS];
} Case;

static inline gboolean
one_in (Case *c, int n)
{
  return g_rand_int_range (c->random, 0, n) == 0;
}

static inline LgColumn *
pick_column (Case *c)
{
  return lg_table_get_column (c->table, g_rand_int_range (c->random, 0, N_RANDOM_COLUMNS));
}

/* Most are mild, so that enough rows get as far as `unique` and the guards. */
static inline LgImpact
pick_impact (Case *c)
{
  if (one_in (c, 150))
    return one_in (c, 2) ? LG_IMPACT_REMOVE_TABLE : LG_IMPACT_FAIL_JOB;
  if (one_in (c, 15))
    return LG_IMPACT_REMOVE_ROW;
  return one_in (c, 4) ? LG_IMPACT_REMOVE_VALUE : LG_IMPACT_WARNING;
}

static inline LgThreshold
pick_threshold (Case *c)
{
  gboolean is_count = one_in (c, 2);
  int n = g_rand_int_range (c->random, 1, is_count ? 60 : 1000);

  return is_count ? (LgThreshold){ .count = n }
                  : (LgThreshold){ .count = n % 3 == 0 ? n % 40 + 2 : 0, .percent = n / 10.0 };
}

static inline void
append_random_pattern (Case *c, GString *pattern, int depth)
{
  for (int n = g_rand_int_range (c->random, 1, 3); n > 0; n--)
    {
      g_autofree char *atom = lg_test_pick (
          c->random, "a|b|A|É|é|t|'|%|\\*|\\[|\\\\|.|\\d|\\w|\\W|\\s|\\S|[a-c]|[^a]|[]\\-_]|\\x{e9}"
                     "|[[:upper:]]|\\p{Ll}|😀|[😀-😎]|ς|€|\\$|\\n");
      g_autofree char *repeat =
          lg_test_pick (c->random, "||||?|*|+|{2}|{1,2}|+?|{1,}|{0,}|{0}|{0,2}|{2,}");

      if (depth > 0 && one_in (c, 4))
        {
          g_string_append (pattern, one_in (c, 2) ? "(" : one_in (c, 2) ? "(?:" : "(?i:");
          append_random_pattern (c, pattern, depth - 1);
          g_string_append_c (pattern, '|');
          append_random_pattern (c, pattern, depth - 1);
          g_string_append_c (pattern, ')');
        }
      else
        g_string_append (pattern, atom);
      g_string_append (pattern, repeat);
    }
}

/* Counts that a database cannot take, or takes wrongly, and those at the lengths of the values. */
static inline char *
make_long_pattern (Case *c)
{
  g_autofree char *start = lg_test_pick (c->random, "^|^|^|(?s)\\A|^.|(?i)^a|");
  g_autofree char *atom = lg_test_pick (c->random, "\\p{L}|[\\p{L} ]|.|\\w|(..)|(a.?)|[^a]");
  g_autofree char *repeat =
      lg_test_pick (c->random, "{1,100}|{1,1000}|{0,1001}|{0,20}|{2,19}|{20}|{19,}|{21,300}");
  g_autofree char *end = lg_test_pick (c->random, "$|$|$|\\z|.$|b?$|");

  return g_strdup_printf (one_in (c, 4) ? "^(?:%s%s%s%s)$" : "%s%s%s%s", start, atom, repeat, end);
}

static inline char *
make_pattern (Case *c)
{
  g_autofree char *start =
      lg_test_pick (c->random, "|||^|^|(?i)|(?i)^|(?s)^|\\b|\\B|^(?!a)|(?<=a)");
  g_autofree char *end = lg_test_pick (c->random, "|||$|$|\\z|\\b");
  GString *pattern = g_string_new (start);

  append_random_pattern (c, pattern, 2);
  return g_string_free (g_string_append (pattern, end), FALSE);
}

static inline char *
make_sql (Case *c)
{
  static const char *const clauses[] = {
    "n > m AND NOT p",
    "\"order\" LIKE 'A%' OR t.\"order\" NOT LIKE '%é_'",
    "length(\"order\") BETWEEN 2 AND 3 -- short\n",
    "d < '${Now.DateUtc}' OR e IS NULL",
    "at >= '2024-05-10T00:00:00' AND \"to\" IS NOT at",
    "decimal_cmp(x, 0.1) > 0 AND decimal_cmp(y, n) <= 0",
    "x >= 0.1 AND y <> n OR x BETWEEN y AND 2.5",
    "x + 0.2 > y * n",
    "n - m * 2 NOT IN (0, -1, NULL)",
    "lower(\"order\") = coalesce(\"a \"\"b\"\"\", 'été')",
    "\"order\" || 'b' IN ('ab', 'Ab') OR REGEXP_LIKE(\"order\", '^\\d+$')",
    "p = 1 AND q IS NOT 0 AND h > '09:30:00'",
    "\"order\" > 'B'",
    "\"order\" = 10 OR x > 0.5",
    "n NOT IN (SELECT n FROM parent)",
    "EXISTS (SELECT 1 FROM parent WHERE parent.word = t.\"order\" AND substr(word, 1, 1) = 'a')",
  };

  return g_strdup (clauses[g_rand_int_range (c->random, 0, G_N_ELEMENTS (clauses))]);
}

static inline void
set_limit (Case *c, LgLimit *limit, const LgColumn *column)
{
  limit->inclusive = one_in (c, 2);
  if (one_in (c, 4))
    limit->column = g_strdup (
        lg_table_get_column (c->table, lg_table_find_column (c->table, column->name) ^ 1)->name);
  else
    limit->literal = lg_test_random_literal (c->random, lg_operator_find ("less"), column->type);
}

static inline void
convert_rule (LgRule **rule, const LgKind *kind)
{
  g_autoptr (LgRule) old = *rule;

  *rule = lg_record_convert (&lg_rule_record, old, kind);
}

static inline void
add_rule (Case *c)
{
  LgRule *rule = lg_test_random_rule (c->random, c->terms);
  const LgColumn *column = pick_column (c);

  g_free (rule->code);
  rule->code = g_strdup_printf ("r%u", c->table->rules->len);
  rule->impact = pick_impact (c);
  rule->enabled = !one_in (c, 20);
  if (one_in (c, 30))
    rule->fail_at = pick_threshold (c);
  if (one_in (c, 4))
    {
      convert_rule (&rule, &lg_pattern_rule);
      LG_PATTERN_RULE (rule)->pattern = one_in (c, 3) ? make_long_pattern (c) : make_pattern (c);

      /* On a number with a type of its own, it would see the zeros that the database adds. */
      column = lg_table_get_column (
          c->table, g_rand_int_range (c->random, 0, c->is_text || c->types[2] == NULL ? 3 : 2));
    }
  else if (one_in (c, 5))
    {
      convert_rule (&rule, &lg_sql_rule);
      LG_SQL_RULE (rule)->sql = make_sql (c);
      LG_SQL_RULE (rule)->stop = one_in (c, 12);
    }
  else if (one_in (c, 6))
    {
      convert_rule (&rule, &lg_not_empty_rule);
      LG_NOT_EMPTY_RULE (rule)->mode = g_rand_int_range (c->random, 0, LG_EMPTY_WHITESPACE + 1);
      column = lg_table_get_column (c->table, g_rand_int_range (c->random, 0, 3));
    }
  else if (one_in (c, 4) && column->type != LG_TYPE_BOOLEAN)
    {
      convert_rule (&rule, &lg_range_rule);
      set_limit (c, &LG_RANGE_RULE (rule)->min, column);
      set_limit (c, &LG_RANGE_RULE (rule)->max, column);
    }
  else if (one_in (c, 4) && column->type == LG_TYPE_TEXT)
    {
      convert_rule (&rule, &lg_length_rule);
      LG_LENGTH_RULE (rule)->min = g_rand_int_range (c->random, 0, 3);
      LG_LENGTH_RULE (rule)->max = one_in (c, 3) ? -1 : g_rand_int_range (c->random, 2, 6);
    }
  else if (one_in (c, 3) && lg_type_is_number (column->type))
    {
      convert_rule (&rule, &lg_digits_rule);
      LG_DIGITS_RULE (rule)->before = g_rand_int_range (c->random, -1, 3);
      LG_DIGITS_RULE (rule)->after = g_rand_int_range (c->random, 0, 3);
    }
  if ((rule->kind->flags & LG_KIND_TESTS_COLUMN) || rule->impact == LG_IMPACT_REMOVE_VALUE
      || one_in (c, 2))
    rule->column = g_strdup (column->name);
  g_ptr_array_add (c->table->rules, rule);
}

static inline void
add_guard (Case *c)
{
  g_autofree char *code = g_strdup_printf ("g%u", c->table->guards->len);
  LgGuard *guard = lg_guard_new (code);

  g_clear_pointer (&guard->when, lg_condition_free);
  guard->when = lg_test_random_condition (c->random, c->terms, TRUE, 3);
  guard->threshold = pick_threshold (c);
  guard->reject_below_threshold = one_in (c, 4);
  g_ptr_array_add (c->table->guards, guard);
}

static inline void
constrain (Case *c, LgColumn *column)
{
  gboolean is_text = column->type == LG_TYPE_TEXT;

  column->impact = pick_impact (c);
  column->required = one_in (c, 8);
  column->zero_is_empty = column->required && lg_type_is_number (column->type);
  column->unique = one_in (c, 8);
  if (column->type <= LG_TYPE_INTEGER && one_in (c, 5))
    g_ptr_array_add (column->nulls, g_strdup (is_text ? "a" : "9"));
  if (is_text && one_in (c, 3))
    column->lookup = g_strdup (one_in (c, 2) ? "listed" : "stored");
  if (column->type <= LG_TYPE_INTEGER && one_in (c, 4))
    {
      column->reference_table = g_strdup ("parent");
      column->reference_column = g_strdup (is_text ? "word" : "n");
    }
}

static inline void
limit_to_countries (Case *c)
{
  c->table->country = g_strdup (one_in (c, 2) ? "lg_row" : "order");
  for (guint i = 1; i < N_RANDOM_COLUMNS; i++)
    if (one_in (c, 4))
      {
        g_ptr_array_add (lg_table_get_column (c->table, i)->countries, g_strdup ("a"));
        g_ptr_array_add (lg_table_get_column (c->table, i)->countries,
                         lg_test_pick (c->random, "ab|été"));
      }
}

static inline void
generate_key (Case *c)
{
  LgRule *rule = lg_rule_new (&lg_range_rule, "r0");

  lg_table_get_column (c->table, ID)->generate = g_strdup ("0000");
  rule->column = g_strdup ("id");
  LG_RANGE_RULE (rule)->min.literal = g_strdup ("3");
  g_ptr_array_add (c->table->rules, rule);
}

static const char more_config[] =
    "{'format': 1, 'lookups': [{'name': 'listed', 'values': ['a', 'Ab', 'été', 'it`s', '10'],"
    "  'map': {'A': 'a', '?': 'it`s', '9': 'none'}},"
    " {'name': 'stored', 'table': 'parent', 'column': 'word'}],"
    "'tables': [{'name': 'parent', 'key': ['word', 'n'],"
    "  'columns': [{'name': 'word'}, {'name': 'n', 'type': 'integer'}]},"
    " {'name': 't', 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'}, {'name': "
    "'lg_row'}],"
    "  'checks': [{'code': 'twice', 'kind': 'no_duplicates', 'columns': ['n', 'p'], 'impact': "
    "'warning'},"
    "   {'code': 'times', 'kind': 'timestamps', 'created': 'at', 'updated': 'to', 'impact': "
    "'warning'},"
    "   {'code': 'days', 'kind': 'timestamps', 'created': 'd', 'updated': 'e', 'impact': "
    "'warning'},"
    "   {'code': 'new', 'kind': 'fresh', 'column': 'at', 'impact': 'warning'},"
    "   {'code': 'newer', 'kind': 'fresh', 'column': 'd', 'impact': 'warning'}]}]}";

/* Returns: (transfer full): the tables, with their key and no constraints or rules yet. */
static inline LgConfig *
make_bare_config (gboolean has_long_key)
{
  g_autoptr (LgConfig) random_table = lg_test_load_config (LG_TEST_RANDOM_TABLE);
  g_autofree char *text = lg_test_json (more_config);
  g_autoptr (JsonNode) more = lg_json_parse (text, -1, "test", NULL);
  g_autoptr (GError) error = NULL;
  LgConfig *config = lg_config_merge (random_table, more, FALSE, "test", &error);

  g_assert_no_error (error);
  if (has_long_key)
    g_ptr_array_add (lg_config_find_table (config, "t")->key, g_strdup ("lg_row"));
  return config;
}

static inline void
add_all_rules (Case *c)
{
  g_autoptr (LgConfig) terms = lg_test_load_config (LG_TEST_RANDOM_TABLE);
  LgTable *table = c->table;

  c->terms = terms->tables->pdata[0];
  table->duplicates = g_rand_int_range (c->random, 0, LG_DUPLICATES_REJECT_ALL + 1);
  table->read->verbatim = one_in (c, 5);
  if (one_in (c, 3))
    table->read->nulls = g_strsplit (c->is_text ? "_|10" : "_|9", "|", -1);
  for (guint i = 0; i < N_RANDOM_COLUMNS; i++)
    constrain (c, lg_table_get_column (table, i));
  if (one_in (c, 6) && lg_table_get_column (table, 0)->reference_table == NULL)
    {
      LgReference *reference = lg_reference_new ("parent");

      g_ptr_array_add (reference->columns, g_strdup ("order"));
      g_ptr_array_add (reference->columns, g_strdup ("m"));
      g_ptr_array_add (table->references, reference);
    }
  if (one_in (c, 2))
    limit_to_countries (c);
  if (table->key->len == 1 && one_in (c, 2))
    generate_key (c);
  while (table->rules->len < N_RULES)
    add_rule (c);
  while (table->guards->len < N_GUARDS)
    add_guard (c);
  c->terms = NULL;
}

/* Gives each column one of the types that a database could keep it in. */
static inline void
choose_types (Case *c)
{
  static const char *const texts[LG_N_DIALECTS] = {
    "TEXT COLLATE NOCASE|TEXT COLLATE RTRIM",
    "text COLLATE loose|varchar COLLATE \"en-x-icu\"",
    "VARCHAR|VARCHAR COLLATE NOCASE|VARCHAR COLLATE NOACCENT|VARCHAR COLLATE de",
    "STRING COLLATE UTF8_LCASE|STRING COLLATE UNICODE_CI_AI|STRING COLLATE UTF8_BINARY_RTRIM",
  };
  static const struct
  {
    const char *types[LG_N_DIALECTS];
    const char *values[2]; /* of an integer column, and of a decimal one */
  } numbers[] = {
    { { "INTEGER", "smallint", "TINYINT", "TINYINT" }, { "-1|0|1|2|10", "-1|0|1|2" } },
    { { "INTEGER", "numeric(20)", "HUGEINT", "DECIMAL(20, 0)" }, { NULL, "0|1|9007199254740993" } },
    { { "NUMERIC", "numeric(18, 3)", "DECIMAL", "DECIMAL(18, 3)" },
      { "-1|0|1|2|10|12345678", "-0.5|0|1|1.5|0.1" } },
    { { "REAL", "numeric(4, 4)", "DECIMAL(4, 4)", "DECIMAL(4, 4)" }, { "0", "-0.5|0|0.1|0.19" } },
    { { "TEXT", "numeric(38, 20)", "DECIMAL(38, 20)", "DECIMAL(38, 20)" },
      { "-1|0|1|2|9007199254740993", "-0.5|0|1|0.1|0.00000001" } },
    { { "REAL", "real", "FLOAT", "FLOAT" }, { "-1|0|1|2|10|12000000", "-0.5|0|1|0.1|0.00001" } },
    { { "REAL", "float8", "DOUBLE", "DOUBLE" },
      { "-1|0|1|2|12345678|100000000000000000", "-0.5|0|1.5|0.1|0.00001|12345678.5" } },
  };

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      LgType type = lg_table_get_column (c->table, i)->type;
      guint kind = g_rand_int_range (c->random, 0, G_N_ELEMENTS (numbers) + 2);
      g_autofree char *text = lg_test_pick (c->random, texts[c->dialect]);

      if (c->is_text || type == LG_TYPE_TEXT)
        c->types[i] = g_intern_string (text);
      else if (lg_type_is_number (type) && i != ID && kind < G_N_ELEMENTS (numbers))
        {
          c->types[i] = numbers[kind].types[c->dialect];
          c->values[i] = numbers[kind].values[type == LG_TYPE_DECIMAL];
        }
    }
}

/* Returns: (transfer full) (nullable): a value that the database's column can hold. */
static inline char *
make_value (Case *c, guint column)
{
  LgType type = lg_table_get_column (c->table, column)->type;
  char *value;

  if (one_in (c, 6))
    return NULL;
  if (c->values[column] != NULL)
    return lg_test_pick (c->random, c->values[column]);
  if (type == LG_TYPE_TEXT && one_in (c, 10))
    return lg_test_pick (c->random,
                         "€a|aaaaaaaaaaaaaaaaaaa|aéééééééééééééééééé😀|Zoë Zoë Zoë Zoë Zoë b");
  if (type == LG_TYPE_TEXT && one_in (c, 3))
    return lg_test_pick (c->random,
                         "İT'S|ΟΔΟΣ|οδοσ|οδος|Ⅰ|ⅰ|😀|a😀b|a\\b|\\%|a\nb|a b|${x}|\"|ǅ|Ⱥ|ⱥ");
  value = lg_test_random_value (c->random, type);
  if (type == LG_TYPE_DECIMAL && strlen (value) > 19 && c->dialect != LG_DIALECT_POSTGRES)
    strcpy (value, c->dialect == LG_DIALECT_SQLITE ? "0.100000000000001" : "0.100000000000000001");
  return value;
}

/* Returns: (transfer full) (nullable): the same, or now and then what only an extract can have. */
static inline char *
make_cell (Case *c, guint column)
{
  LgType type = lg_table_get_column (c->table, column)->type;
  static const char *const unfit[LG_N_TYPES] = {
    [LG_TYPE_DECIMAL] = "NaN", [LG_TYPE_DATE] = "infinity", [LG_TYPE_DATETIME] = "-infinity"
  };

  if (type == LG_TYPE_TEXT && one_in (c, 6))
    return lg_test_pick (c->random, "|  |\t| a|Ab\u00a0|\u3000é\r\n");
  if (type != LG_TYPE_TEXT && c->is_text && one_in (c, 150))
    return lg_test_pick (c->random, "x|1.5.0.|2024-02-30|2024-05-10T25:00:00|");
  if (c->dialect == LG_DIALECT_POSTGRES && unfit[type] != NULL && c->values[column] == NULL
      && one_in (c, 60))
    return g_strdup (unfit[type]);
  return make_value (c, column);
}

static inline GPtrArray *
rows_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
}

static inline GPtrArray *
add_row (GPtrArray *rows)
{
  g_ptr_array_add (rows, g_ptr_array_new_with_free_func (g_free));
  return rows->pdata[rows->len - 1];
}

static inline GPtrArray *
make_parent_rows (void)
{
  static const char *const words[] = { "a", "ab", "Ab", "été", "it's", "10", "b", "😀" };
  GPtrArray *rows = rows_new ();

  for (guint i = 0; i < 3 * G_N_ELEMENTS (words); i++)
    {
      GPtrArray *row = add_row (rows);

      g_ptr_array_add (row, g_strdup (words[i / 3]));
      g_ptr_array_add (row, g_strdup_printf ("%u", i % 3));
    }
  return rows;
}

static inline GPtrArray *
make_stored_rows (Case *c, guint n_rows)
{
  GPtrArray *rows = rows_new ();

  while (rows->len < n_rows)
    {
      GPtrArray *row = add_row (rows);

      for (guint i = 0; i < N_RANDOM_COLUMNS; i++)
        g_ptr_array_add (row, make_value (c, i));
      g_ptr_array_add (row, g_strdup_printf ("%u", rows->len));
      g_ptr_array_add (row, g_strdup (one_in (c, 2) ? "a" : "A"));
    }
  return rows;
}

/* Stored rows, some twice, some changed; new rows; and in some cases, rows without a key. */
static inline GPtrArray *
make_new_rows (Case *c, const GPtrArray *stored)
{
  GPtrArray *rows = rows_new ();
  gboolean lacks_keys = one_in (c, 2);

  for (guint n = 0; n < stored->len; n++)
    {
      const GPtrArray *old = stored->pdata[one_in (c, 6) ? n / 2 : n];
      gboolean changes = !one_in (c, 4);
      GPtrArray *row = add_row (rows);

      for (guint i = 0; i < N_RANDOM_COLUMNS; i++)
        g_ptr_array_add (row,
                         changes && one_in (c, 3) ? make_cell (c, i) : g_strdup (old->pdata[i]));
      g_ptr_array_add (row, one_in (c, 8) ? g_strdup_printf (n % 2 ? "%u" : "-%u", 1000 + n)
                                          : g_strdup (old->pdata[ID]));
      g_ptr_array_add (row, g_strdup (one_in (c, 10) ? "a" : old->pdata[PART]));
      if (lacks_keys && one_in (c, 20))
        g_clear_pointer (&row->pdata[one_in (c, 2) ? ID : PART], g_free);
    }
  return rows;
}
