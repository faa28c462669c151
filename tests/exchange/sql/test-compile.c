/* What random rules seldom reach: the clock, odd names, the largest conditions, and all that is
 * left out. */
#include "../formats/lg-test-random-rules.h"
#include "lg-test-databases.h"

#define ALL "sqlite postgres duckdb spark"
#define PATTERN(pattern) LG_TEST_RULE ("'kind': 'pattern', 'column': 'w', 'pattern': '" pattern "'")
#define SQL(clause) LG_TEST_RULE ("'kind': 'sql', 'invalid_when': '" clause "'")
#define COLUMNS(columns, rest)                                                                     \
  "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}" columns       \
  "]}" rest "]}"

static const struct
{
  const char *config;
  const char *dialects; /* that leave something out */
  const char *omission; /* a part of its code and reason */
  LgProduct product;
  LgStrategy strategy;
} omissions[] = {
  { PATTERN ("(a)\\\\1"), ALL, "r: Its pattern uses \\1," },
  { PATTERN ("a++"), ALL, "uses ++," },
  { PATTERN ("(?>a)"), ALL, "uses (?>," },
  { PATTERN ("(?m)^a"), ALL, "uses (?m," },
  { PATTERN ("(*UCP)\\\\w"), ALL, "uses (*U," },
  { PATTERN ("a\\\\Z"), ALL, "uses \\Z," },
  { PATTERN ("\\\\Qa\\\\E"), ALL, "uses \\Q," },
  { PATTERN ("[\\\\Q]\\\\E]"), ALL, "uses [\\Q]," },
  { PATTERN ("[[:<:]]a"), ALL, "uses [[:<:]," },
  { PATTERN ("[^\\\\s\\\\S]"), ALL, "uses [^\\s\\S]," },
  { PATTERN ("(?=a)"), "sqlite duckdb", "uses (?=," },
  { PATTERN ("(?<!a)b"), "sqlite duckdb spark", "uses (?<!," },
  { PATTERN ("\\\\ba"), "sqlite", "uses \\b," },
  { PATTERN ("a\\\\B"), "sqlite duckdb spark", "uses \\B," },
  { PATTERN ("a{256}"), "postgres", "uses {256}," },
  { PATTERN ("(a{40}){30}"), "postgres duckdb", "uses {30}," },
  { PATTERN ("^a{256}$"), "" },
  { PATTERN ("^a{256}b?$"), "postgres", "uses {256}," },
  { PATTERN ("(?s)\\\\A.{0,65535}\\\\z"), "" },
  { PATTERN ("^\\\\p{L}{1,100} "), "sqlite", "too large" },
  { PATTERN ("^\\\\p{L}{1,250} \\\\p{L}{1,250}$"), "sqlite postgres duckdb", "too large" },
  { PATTERN ("^(?:^a$|^b$)$"), "" },
  { PATTERN ("(a$|b)c?"), "sqlite", "goes on after a $" },
  { PATTERN ("(a$|b)+"), "sqlite", "uses +," },
  { PATTERN ("(?<year>\\\\d{4})-{x}"), "" },
  { LG_TEST_RULE ("'kind': 'pattern', 'column': 'x', 'pattern': '0$'"), ALL,
    "how a cell was written" },
  { LG_TEST_TERM ("{'column': 'x', 'op': 'less', 'value': '0.1234567890123456789'}"),
    "sqlite duckdb spark", "0.1234567890123456789 has more digits" },
  { LG_TEST_TERM ("{'column': 'at', 'op': 'less', 'value': '2024-01-01T00:00:00.1234567'}"),
    "postgres duckdb spark", "has more digits" },
  { LG_TEST_TERM ("{'column': 'w', 'op': 'less', 'value': '${Now.DateUtc}'}"), ALL,
    "text with the clock" },
  { SQL ("n / 2 = 1"), ALL, "/" },
  { SQL ("round(x, 2) = 1"), ALL, "round" },
  { SQL ("date(w) IS NULL"), ALL, "date" },
  { SQL ("w = 1"), "postgres duckdb spark", "mixes types" },
  { SQL ("d > `2024-1-1`"), "postgres duckdb spark", "mixes types" },
  { SQL ("x > 1"), "" },
  { SQL ("x + 0.1 > 1"), "sqlite duckdb spark", "Its SQL" },
  { SQL ("w LIKE id"), "postgres duckdb spark", "pattern from the data" },
  { SQL ("w LIKE `a!%` ESCAPE `!`"), "postgres duckdb spark", "“ESCAPE”" },
  { SQL ("upper(w) = id"), ALL, "upper" },
  { SQL ("id IN (SELECT w FROM t)"), ALL, "Its SQL" },
  { SQL ("1) OR (1"), ALL, "SQL" },
  { LG_TEST_RULE ("'kind': 'not_empty', 'column': 'w', 'impact': 'remove_column'"), ALL,
    "column is not removed" },
  { LG_TEST_RULE ("'kind': 'pattern', 'column': 'w', 'pattern': 'a++', 'enabled': false"), "" },
  { COLUMNS (", {'name': 'boss', 'references': {'table': 't'}}", ""), ALL,
    "reference:boss: It looks in its own" },
  { COLUMNS (", {'name': 'u', 'references': {'table': 'u'}}",
             ", {'name': 'u', 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'}]}"),
    ALL, "reference:u: It refers to “id”, which has another type" },
  { COLUMNS (", {'name': 'w', 'unique': true}", ""), ALL, "unique:w", LG_PRODUCT_CHANGES },
  { COLUMNS ("", ", {'name': 'u', 'columns': [{'name': 't', 'references': {'table': 't'}}]}"), ALL,
    "key:referenced: Rows of “u”", LG_PRODUCT_CHANGES, LG_STRATEGY_REPLACE },
  { "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}], "
    "'custom_keys': 'k'}]}",
    ALL, "custom_keys: A retired key", LG_PRODUCT_CHANGES },
  { COLUMNS (", {'name': 'w'}", ", {'name': 'u', 'key': ['id'], 'inherit': {'from': 't', "
                                "'columns': {'w': 'w'}, 'status': 's'},"
                                " 'columns': [{'name': 'id'}, {'name': 'w'}, {'name': 's'}, "
                                "{'name': 't', 'references': {'table': 't'}}]}"),
    ALL, "inherit: Changes do not reach the copies in “u”", LG_PRODUCT_CHANGES },
  { LG_TEST_CHECK ("'kind': 'row_count'"), ALL, "c: It compares with the source’s last",
    LG_PRODUCT_VERDICT },
  { LG_TEST_CHECK ("'kind': 'fresh', 'column': 'at', 'time_zone': 'Asia/Tokyo'"), ALL, "time zone",
    LG_PRODUCT_VERDICT },
};

static void
test_omissions_are_named (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (omissions); i++)
    for (LgDialect dialect = 0; dialect < LG_N_DIALECTS; dialect++)
      {
        g_autoptr (LgConfig) config = lg_test_load_config (omissions[i].config);
        LgCompileOptions options = { dialect, omissions[i].product,
                                     .strategy = omissions[i].strategy };
        g_autoptr (LgCompiled) compiled =
            lg_compile (config, config->tables->pdata[0], &options, NULL);
        const char *named = strstr (compiled->sql, "-- Left out: ");
        g_autofree char *line = named != NULL ? g_strndup (named, strcspn (named, "\n")) : NULL;

        if (compiled->omissions->len
            != (strstr (omissions[i].dialects, lg_dialects[dialect].name) != NULL))
          g_error ("%s in %s: %s", omissions[i].config, lg_dialects[dialect].name,
                   line != NULL ? line : "compiled");
        if (compiled->omissions->len > 0)
          lg_assert_contains (line, omissions[i].omission);
      }
}

static void
assert_refused (const LgConfig *config, LgCompileOptions options, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lg_compile (config, config->tables->pdata[0], &options, &error));
  lg_assert_contains (error->message, message);
}

static void
test_refusals (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (COLUMNS (", {'name': '${x}'}", ""));
  LgTable *table = config->tables->pdata[0];

  assert_refused (config, (LgCompileOptions){ LG_DIALECT_SPARK },
                  "“${x}” would be taken for a variable");
  assert_refused (config, (LgCompileOptions){ 0, LG_PRODUCT_CHANGES, "T" }, "a name of its own");
  assert_refused (config, (LgCompileOptions){ 0, LG_PRODUCT_CHANGES, NULL, LG_STRATEGY_REPOINT },
                  "repoint");
  while (table->columns->len < 600)
    {
      g_autofree char *name = g_strdup_printf ("c%u", table->columns->len);

      g_ptr_array_add (table->columns, lg_column_new (name, LG_TYPE_INTEGER));
    }
  assert_refused (config, (LgCompileOptions){ LG_DIALECT_POSTGRES }, "PostgreSQL takes 1600");
  g_ptr_array_set_size (table->key, 0);
  assert_refused (config, (LgCompileOptions){ 0, LG_PRODUCT_CHANGES }, "no key");
}

/* Runs a query on @cells, which are rows of the first table, and expects each of @lines in it. */
static void
assert_gives (LgDialect dialect, const LgConfig *config, LgCompileOptions options,
              const char *const *cells, const char *const *lines)
{
  const LgTable *table = config->tables->pdata[0];
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GString) script = script_new (dialect);
  g_autoptr (LgCompiled) compiled = NULL;
  g_auto (GStrv) outputs = NULL;
  g_auto (GStrv) actual = NULL;

  for (guint i = 0; cells[i] != NULL; i++)
    {
      if (i % table->columns->len == 0)
        g_ptr_array_add (rows, g_ptr_array_new ());
      g_ptr_array_add (rows->pdata[rows->len - 1], (gpointer) cells[i]);
    }
  options.dialect = dialect;
  compiled = lg_compile (config, table, &options, NULL);
  g_assert_cmpuint (compiled->omissions->len, ==, 0);
  append_table (script, dialect, table->name, table, rows, NULL);
  append_query (script, compiled->sql);
  outputs = run_script (dialect, script->str);
  actual = g_strsplit (outputs[0], "\n", -1);
  for (; *lines != NULL; lines++)
    if (!g_strv_contains ((const char *const *) actual, *lines))
      g_error ("“%s” is not in:\n%s", *lines, outputs[0]);
}

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static char *
format_from_now (int minutes)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autoptr (GDateTime) then = g_date_time_add_minutes (now, minutes);

  return g_date_time_format (then, "%FT%T");
}

/* The sessions of PostgreSQL and Spark are five and a half hours from UTC. */
static void
test_clock_and_odd_names (gconstpointer dialect)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'at', 'type': 'datetime'},"
      "  {'name': 'from', 'type': 'date'}, {'name': 'it`s \\'\\u0060;--\\n\\\\', 'required': "
      "true}], 'rules': ["
      " {'code': 'future', 'kind': 'range', 'column': 'at', 'max': '${Now.TimeUtc}'},"
      " {'code': 'old', 'kind': 'range', 'column': 'at', 'min': '${Yesterday.DateUtc}'},"
      " {'code': 'late', 'kind': 'range', 'column': 'from', 'max': '${Now.DateUtc}'},"
      " {'code': 'greek', 'kind': 'row', 'invalid_when': {'column': 'it`s \\'\\u0060;--\\n\\\\',"
      "  'op': 'in', 'values': ['αβγδε ${x} \\\\u0041 `']}}]}]}");
  g_autofree char *soon = format_from_now (120), *lately = format_from_now (-120);
  g_autofree char *earlier = format_from_now (-3 * 24 * 60);

  assert_gives (GPOINTER_TO_INT (dialect), config, (LgCompileOptions){ 0 },
                LIST (soon, "2000-01-01", "ΑΒΓΔΕ ${X} \\U0041 '", lately, "2999-01-01", "αβγδε",
                      earlier, "2000-01-01", "a"),
                LIST ("future|1", "old|1", "late|1", "greek|1"));
}

static void
test_failing_rows_are_limited (void)
{
  g_autoptr (LgConfig) config =
      lg_test_load_config (COLUMNS (", {'name': 'true', 'required': true}", ""));
  g_autoptr (GString) script = g_string_new ("CREATE TABLE t (id, \"true\"); INSERT INTO t VALUES "
                                             "(1, ' '), (1, 'a'), (2, ''), (3, NULL);\n");
  LgCompileOptions options = { LG_DIALECT_SQLITE, LG_PRODUCT_ROWS, .max_rows = 2 };
  g_autoptr (LgCompiled) compiled = lg_compile (config, config->tables->pdata[0], &options, NULL);
  g_auto (GStrv) outputs = NULL;

  append_query (script, compiled->sql);
  outputs = run_script (LG_DIALECT_SQLITE, script->str);
  g_assert_cmpstr (outputs[0], ==,
                   "required:true|1|1| \nkey:duplicate|2|1|a\nrequired:true|3|2|\n");
}

static void
test_a_table_without_rules (void)
{
  g_autoptr (LgConfig) config =
      lg_test_load_config ("{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'w'}]}]}");

  assert_gives (LG_DIALECT_SQLITE, config, (LgCompileOptions){ 0 }, LIST ("a"),
                (const char *[]){ NULL });
  assert_gives (LG_DIALECT_SQLITE, config, (LgCompileOptions){ 0, LG_PRODUCT_VERDICT }, LIST ("a"),
                LIST ("rows:accepted|1||passed"));
}

/* Each group has a term first and the next group last, which is the worst case for SQLite. */
static void
test_the_deepest_condition_fits_sqlite (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      LG_TEST_RULE ("'kind': 'row', 'column': 'n', 'nulls': 'fail', 'valid_when': {'column': 'w', "
                    "'op': 'not_contains', 'other': 'id'}"));
  LgRule *rule = lg_table_find_rule (config->tables->pdata[0], "r");
  g_autoptr (LgCondition) term = lg_condition_copy (LG_ROW_RULE (rule)->condition);

  for (guint depth = 0; depth < LG_MAX_GROUP_DEPTH; depth++)
    {
      LgCondition *group = lg_condition_new (depth % 2 == 0 ? LG_CONDITION_ANY : LG_CONDITION_ALL);

      g_ptr_array_add (group->children, lg_condition_copy (term));
      g_ptr_array_add (group->children, LG_ROW_RULE (rule)->condition);
      LG_ROW_RULE (rule)->condition = group;
    }
  assert_gives (LG_DIALECT_SQLITE, config, (LgCompileOptions){ 0 },
                LIST ("É", "été", "1", "1", "true", "2024-01-01", "2024-01-01T00:00:00"),
                LIST ("r|1"));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/compile/omissions-are-named", test_omissions_are_named);
  g_test_add_func ("/compile/refusals", test_refusals);
  g_test_add_func ("/compile/failing-rows-are-limited", test_failing_rows_are_limited);
  g_test_add_func ("/compile/a-table-without-rules", test_a_table_without_rules);
  g_test_add_func ("/compile/the-deepest-condition-fits-sqlite",
                   test_the_deepest_condition_fits_sqlite);
  add_dialect_tests ("/compile/clock-and-odd-names", test_clock_and_odd_names);
  return g_test_run ();
}
