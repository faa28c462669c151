/* Single cells at the edges of what a database can hold or match, in each type that could hold
 * them. The engine is asked what each should give. */
#include "../../model/lg-test-config.h"
#include "lg-test-databases.h"
#include "value/lg-pattern.h"
#include "value/types/lg-spelling.h"

#define NUMBERS                                                                                    \
  "5|+5|-0|007|5.0|5.000|0.000|1234.000|0.19|.19|-.5|1.2e1|1E3|1e-1|0e-30|12345678|1.2345678E7"    \
  "|9007199254740993|9007199254740993.0|9223372036854775807|9223372036854775808"                   \
  "|-9223372036854775808|-9223372036854775809|1.0000000000000000001|0.99999999999999999999"        \
  "|1e-30|-1e-30|1.2345678901234567e-05|123456789012345678901234567890|-1e30"                      \
  "|1000e-3|1.9000000000000000001e-1|1e|e1|1e1001|NaN|Infinity|0x10"
#define FLOATS "5|0.19|12345678|1e-05|1e+17|1e+19|1e-30|-1e+30|0.0012345678901234567"
#define DAYS "2024-01-31|0001-01-01|9999-12-31"

/* Each is read as both of its types, in each dialect that can hold its values. */
static const struct
{
  LgType types[2];
  const char *held_in[LG_N_DIALECTS];
  const char *values;
  gboolean is_text;
} columns[] = {
#define NUMBER                                                                                     \
  {                                                                                                \
    LG_TYPE_INTEGER, LG_TYPE_DECIMAL                                                               \
  }
#define MOMENT                                                                                     \
  {                                                                                                \
    LG_TYPE_DATE, LG_TYPE_DATETIME                                                                 \
  }
#define TIME                                                                                       \
  {                                                                                                \
    LG_TYPE_TIME, LG_TYPE_TIME                                                                     \
  }
  { NUMBER, { "TEXT", NULL, "VARCHAR", "STRING" }, NUMBERS, TRUE },
  { NUMBER, { "REAL", "float8", "DOUBLE", "DOUBLE" }, FLOATS },
  { NUMBER, { NULL, "float8", "DOUBLE", "DOUBLE" }, "NaN|-Infinity|9.223372036854776e+18" },
  { NUMBER, { "REAL" }, "9e9999" },
  { NUMBER, { NULL, "real", "FLOAT", "FLOAT" }, "5|0.19|1.2e+07|1e+19" },
  { NUMBER, { NULL, "numeric(18, 3)", "DECIMAL", "DECIMAL(18, 3)" }, "5.000|-100.000|1.234|0.000" },
  { NUMBER, { NULL, "numeric(4, 4)", "DECIMAL(4, 4)", "DECIMAL(4, 4)" }, "0.19|-0.19|0" },
  { NUMBER,
    { NULL, "numeric", "DECIMAL(38, 30)", "DECIMAL(38, 30)" },
    "0|1|0.000000000000000000000000000001|1.000000000000000000000000000001" },
  { NUMBER,
    { NULL, "numeric", "HUGEINT", "DECIMAL(38, 0)" },
    "5|9223372036854775807|9223372036854775808|-123456789012345678901234567890" },
  { MOMENT,
    { "TEXT", NULL, "VARCHAR", "STRING" },
    DAYS "|0000-01-01|2024-02-30|2024-01-31 00:00:00|2024-01-31T09:30:00|2024-01-31 24:00:00",
    TRUE },
  { MOMENT, { NULL, "date", "DATE", "DATE" }, DAYS "|10000-01-01" },
  { MOMENT, { NULL, "date" }, "0044-03-15 BC|5874897-12-31|infinity" },
  { MOMENT, { NULL, "timestamp", "TIMESTAMP", "TIMESTAMP_NTZ" }, DAYS "|2024-01-31 09:30:00.5" },
  { MOMENT, { NULL, "timestamptz" }, "2024-01-31 00:00:00+00|0044-03-15 00:00:00+00 BC" },
  { { LG_TYPE_DATETIME, LG_TYPE_DATETIME },
    { NULL, "timestamptz", "TIMESTAMPTZ", "STRING" },
    "2024-01-31 00:30:00+01|2024-01-31 00:30:00-05:30" },
  { TIME, { "TEXT", "time", "TIME", "STRING" }, "00:00:00|23:59:59.5|24:00:00" },
  { TIME, { NULL, "timetz", "TIMETZ", "STRING" }, "09:30:00+00|13:30:00+00|09:30:00+02" },
  { TIME, { NULL, "interval", "INTERVAL" }, "09:30:00|25:00:00|-01:00:00|1 day" },
};

/* A value is judged by which of these it is below and above. */
static const char *const limits[LG_N_TYPES][3] = {
  [LG_TYPE_INTEGER] = { "5", "12345678", "9007199254740993" },
  [LG_TYPE_DECIMAL] = { "0", "0.19", "1" },
  [LG_TYPE_DATE] = { "2024-01-30", "2024-01-31", "9999-12-31" },
  [LG_TYPE_TIME] = { "00:00:00", "09:30:00", "23:59:59.5" },
  [LG_TYPE_DATETIME] = { "2024-01-30T23:30:00", "2024-01-31T00:00:00", "2024-01-31T06:00:00" },
};

/* Every dialect must take the first ones. The others may be left out. */
#define N_PATTERNS_FOR_ALL 12
static const char *const patterns[] = {
  "^\\p{L}{1,100}$",
  "^[\\p{L} ]{1,1000}$",
  "(?s)\\A.{0,65535}\\z",
  "(?s)\\A.{300,}\\z",
  "^(?:^z.e$)$",
  "^(?:^zoe$|^Zoë$)$",
  "^z\\p{L}{2,99}$",
  "^(..){17,50}$",
  "^\\p{L}{1,30}e",
  "^a{0,}$",
  "^zx{0}oe$",
  "^a{17}$|^zoe$",
  "^(\\p{L}{1,100}|Zoë Li)$",
  "^\\p{L}{1,170} ",
  "^(?!z)\\p{L}{1,100}$",
  "^(?=.{4,20}$)",
};

typedef struct
{
  LgDialect dialect;
  GString *script;
  GPtrArray *expected;
} Trial;

static GPtrArray *
make_rows (GStrv values)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (; *values != NULL; values++)
    {
      GPtrArray *row = g_ptr_array_new_with_free_func (g_free);

      g_ptr_array_add (row, g_strdup (*values));
      g_ptr_array_add (row, g_strdup (*values));
      g_ptr_array_add (rows, row);
    }
  return rows;
}

/* The column v is judged, and the column sent tells the rows apart. */
static LgConfig *
make_config (LgType type)
{
  LgConfig *config = lg_test_load_config (
      "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'sent'}]}]}");

  g_ptr_array_add (lg_config_find_table (config, "t")->columns, lg_column_new ("v", type));
  return config;
}

static LgRule *
add_rule (LgConfig *config, const LgKind *kind, const char *name, const char *detail)
{
  g_autofree char *code = g_strconcat (name, detail, NULL);
  LgRule *rule = lg_rule_new (kind, code);

  rule->column = g_strdup ("v");
  g_ptr_array_add (lg_config_find_table (config, "t")->rules, rule);
  return rule;
}

/* Returns: (transfer full): the query, which is to list the rule and the cell of each finding. */
static LgCompiled *
add_query (Trial *trial, const LgConfig *config, const char *held_in, GStrv values)
{
  const LgTable *table = config->tables->pdata[0];
  LgCompiled *compiled =
      lg_compile (config, table, &(LgCompileOptions){ trial->dialect, LG_PRODUCT_ROWS }, NULL);
  g_autoptr (GPtrArray) rows = make_rows (values);
  g_autofree char *narrowed =
      g_strdup_printf ("SELECT f.rule, f.sent FROM (%s) AS f", compiled->sql);

  append_table (trial->script, trial->dialect, "t", table, rows, (const char *[]){ NULL, held_in });
  append_query (trial->script, narrowed);
  g_ptr_array_add (trial->expected, g_ptr_array_new_with_free_func (g_free));
  return compiled;
}

static void
expect (Trial *trial, const char *name, const char *detail, const char *value)
{
  g_ptr_array_add (trial->expected->pdata[trial->expected->len - 1],
                   g_strconcat (name, detail, "|", value, NULL));
}

static void
add_column (Trial *trial, guint index, LgType type)
{
  g_autoptr (LgConfig) config = make_config (type);
  g_auto (GStrv) values = g_strsplit (columns[index].values, "|", -1);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (LgCompiled) compiled = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (limits[type]); i++)
    {
      LG_RANGE_RULE (add_rule (config, &lg_range_rule, "below ", limits[type][i]))->min =
          (LgLimit){ .literal = g_strdup (limits[type][i]), .inclusive = TRUE };
      LG_RANGE_RULE (add_rule (config, &lg_range_rule, "above ", limits[type][i]))->max =
          (LgLimit){ .literal = g_strdup (limits[type][i]), .inclusive = TRUE };
    }
  compiled = add_query (trial, config, columns[index].held_in[trial->dialect], values);
  g_assert_cmpuint (compiled->omissions->len, ==, 0);
  for (GStrv sent = values; *sent != NULL; sent++)
    {
      LgCell cell = lg_cell_from_string (*sent), value;

      cell.flags = columns[index].is_text ? 0 : LG_CELL_NATIVE;
      if (lg_spelling_parse (&(LgSpelling){ .type = type }, cell, arena, &value) != LG_PROBLEM_NONE)
        expect (trial, "type:", "v", *sent);
      for (gsize i = 0; value.text != NULL && i < G_N_ELEMENTS (limits[type]); i++)
        {
          int order = lg_value_compare (type, value, lg_cell_from_string (limits[type][i]));

          if (order != 0)
            expect (trial, order < 0 ? "below " : "above ", limits[type][i], *sent);
        }
    }
}

static void
add_patterns (Trial *trial)
{
  g_autoptr (LgConfig) config = make_config (LG_TYPE_TEXT);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  static const gsize lengths[] = { 17, 33, 34, 100, 101, 299, 300, 1000, 1001, 65535, 65536 };
  g_autoptr (LgCompiled) compiled = NULL;
  g_auto (GStrv) values = NULL;
  const LgTableResult *table;

  g_strv_builder_add_many (builder, "zoe", "Zoë", "Zoë Li", "z0e", "😀", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autofree char *value = g_strnfill (lengths[i], 'a');

      g_strv_builder_add (builder, value);
    }
  values = g_strv_builder_end (builder);
  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    LG_PATTERN_RULE (add_rule (config, &lg_pattern_rule, "", patterns[i]))->pattern =
        g_strdup (patterns[i]);
  compiled = add_query (trial, config, NULL, values);
  table = compiled->result->tables->pdata[0];
  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (LgPattern) pattern = lg_pattern_new (patterns[i], NULL);
      gboolean runs = lg_table_result_find_rule (table, patterns[i])->status != LG_RULE_NOT_RUN;

      g_assert_true (runs || i >= N_PATTERNS_FOR_ALL);
      for (GStrv value = values; runs && *value != NULL; value++)
        if (lg_pattern_match (pattern, lg_cell_from_string (*value)) == LG_MATCH_NO)
          expect (trial, "", patterns[i], *value);
    }
}

/* Returns: how many lines only one of them has. */
static guint
report_differences (guint query, const char *output, GPtrArray *expected)
{
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  guint n_extra = 0, index;

  for (GStrv line = lines; *line != NULL && **line != '\0'; line++)
    if (g_ptr_array_find_with_equal_func (expected, *line, g_str_equal, &index))
      g_ptr_array_remove_index (expected, index);
    else
      g_test_message ("Query %u has finding %u too many: %.100s", query, ++n_extra, *line);
  for (guint i = 0; i < expected->len; i++)
    g_test_message ("Query %u lacks: %.100s", query, (char *) expected->pdata[i]);
  return n_extra + expected->len;
}

static void
test_same_findings (gconstpointer data)
{
  LgDialect dialect = GPOINTER_TO_INT (data);
  g_autoptr (GString) script = script_new (dialect);
  g_autoptr (GPtrArray) expected =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  Trial trial = { dialect, script, expected };
  g_auto (GStrv) outputs = NULL;
  guint n_differences = 0;

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    for (LgType type = columns[i].types[0];
         columns[i].held_in[dialect] != NULL && type <= columns[i].types[1]; type++)
      if (type == columns[i].types[0] || type == columns[i].types[1])
        add_column (&trial, i, type);
  add_patterns (&trial);
  outputs = run_script (dialect, script->str);
  g_assert_cmpuint (g_strv_length (outputs), ==, expected->len + 1);
  for (guint i = 0; i < expected->len; i++)
    n_differences += report_differences (i, outputs[i], expected->pdata[i]);
  g_assert_cmpuint (n_differences, ==, 0);
}

/* With a stand-in for each, these two would be a repeat. */
static void
test_digits_that_matter_stop_it (gconstpointer data)
{
  LgDialect dialect = GPOINTER_TO_INT (data);
  g_autoptr (GString) script = script_new (dialect);
  g_autoptr (GPtrArray) expected =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (LgConfig) config = make_config (LG_TYPE_DECIMAL);
  g_auto (GStrv) values = g_strsplit ("0.100000000000000000001|0.100000000000000000002", "|", -1);
  gboolean keeps_all = dialect == LG_DIALECT_POSTGRES;
  g_autofree char *failure = NULL;
  g_auto (GStrv) outputs = NULL;

  lg_table_get_column (config->tables->pdata[0], 1)->unique = TRUE;
  lg_compiled_free (add_query (&(Trial){ dialect, script, expected }, config,
                               keeps_all ? NULL : get_usual_type (dialect, LG_TYPE_TEXT), values));
  outputs = try_script (dialect, script->str, keeps_all ? NULL : &failure);
  if (keeps_all)
    g_assert_cmpstr (outputs[0], ==, "");
  else
    lg_assert_contains (failure, "Round it: 0.10000000000000000000");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  add_dialect_tests ("/cells/same-findings", test_same_findings);
  add_dialect_tests ("/cells/digits-that-matter-stop-it", test_digits_that_matter_stop_it);
  return g_test_run ();
}
