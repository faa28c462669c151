/* Random rules, guards and rows get the same counts from the engine and from each database. */
#include "job/lg-job.h"
#include "lg-test-databases.h"
#include "lg-test-random-case.h"
#include "store/lg-project.h"

#define N_ROWS 50

typedef struct
{
  guint seed;
  LgProduct product;
  char *lines;
} Expectation;

typedef struct
{
  GString *script;
  GArray *expectations;
  guint n_left_out;
  guint n_telling; /* rules and guards that find some rows, but not all */
} Trial;

static char *
write_csv (const char *name, const LgTable *table, const GPtrArray *rows)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int r = -1; r < (int) rows->len; r++)
    for (guint i = 0; i < table->columns->len; i++)
      {
        const char *cell =
            r < 0 ? lg_table_get_column (table, i)->name : ((GPtrArray *) rows->pdata[r])->pdata[i];

        if (cell != NULL)
          append_quoted (csv, LG_DIALECT_POSTGRES, cell, '"');
        g_string_append_c (csv, i + 1 < table->columns->len ? ',' : '\n');
      }
  return lg_test_write (name, csv->str, -1);
}

static LgJob *
run_job (LgRequest *request, const LgTable *table, const GPtrArray *rows)
{
  g_autofree char *path = write_csv ("rows.csv", table, rows);
  g_autoptr (GError) error = NULL;
  LgJob *job;

  request->now = lg_datetime_to_unix (lg_cell_from_string (LG_TEST_NOW));
  request->read->separator = g_strdup (",");
  request->read->header_row = 1;
  lg_request_add_file (request, table->name, path);
  job = lg_job_run (request, NULL, &error);
  g_assert_no_error (error);
  return job;
}

static void
store (const char *project, const LgTable *table, const GPtrArray *rows)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, project);
  g_autoptr (LgJob) job = NULL;

  request->mode = LG_MODE_SAVE;
  job = run_job (request, table, rows);
  g_assert_cmpint (lg_result_sum_rows (lg_job_get_result (job)).added, ==, rows->len);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
join_sorted (GPtrArray *lines)
{
  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (GStrv) lines->pdata);
}

static void
add_count (GPtrArray *lines, const char *prefix, const char *code, gint64 count)
{
  if (count > 0)
    g_ptr_array_add (lines, g_strdup_printf ("%s%s %d", prefix, code, (int) count));
}

static void
add_row_counts (GPtrArray *lines, const LgResult *result, const LgTableResult *table)
{
  const LgRowCounts *rows = &table->rows;

  g_ptr_array_add (lines, g_strdup (lg_statuses[result->status].name));
  add_count (lines, "rows:", "read", rows->read);
  add_count (lines, "rows:", "rejected", rows->rejected);
  add_count (lines, "rows:", "accepted", rows->accepted);
  if (!result->has_changes)
    return;
  add_count (lines, "rows:", "stored", rows->stored);
  add_count (lines, "rows:", "matched", rows->matched);
  add_count (lines, "rows:", "unmatched", rows->unmatched);
  add_count (lines, "rows:", "added", rows->added);
  add_count (lines, "rows:", "updated", rows->updated);
  add_count (lines, "rows:", "unchanged", rows->unchanged);
  add_count (lines, "rows:", "deleted", rows->deleted);
  for (guint i = 0; i < table->changed_columns->len; i++)
    {
      const LgColumnChanges *changes = table->changed_columns->pdata[i];

      add_count (lines, "changed:", changes->column, changes->changed_cells);
    }
}

/* Spark's row numbers have gaps, so there the row's id stands for it. */
static char *
describe_result (const LgResult *result, LgProduct product, const GPtrArray *ids)
{
  const LgTableResult *table = lg_result_find_table (result, "t");
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = 0; product == LG_PRODUCT_ROWS && i < lg_finding_list_get_size (table->findings);
       i++)
    {
      LgFinding finding;
      const char *id;

      lg_finding_list_get (table->findings, i, &finding);
      if (finding.index == LG_NO_ROW)
        continue;
      id = ids != NULL ? ((GPtrArray *) ids->pdata[finding.index])->pdata[ID] : NULL;
      g_ptr_array_add (lines, ids != NULL
                                  ? g_strconcat (finding.rule, "|", id, NULL)
                                  : g_strdup_printf ("%s|%u", finding.rule, finding.index + 1));
    }
  for (guint i = 0; product != LG_PRODUCT_ROWS && i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      if (product != LG_PRODUCT_COUNTS || rule->category != LG_CATEGORY_CHECK)
        add_count (lines, "", rule->code, rule->count);

      /* It has a threshold for each column, and SQL gives none of them. */
      if (product != LG_PRODUCT_COUNTS && rule->count > 0
          && !g_str_equal (rule->code, "mass_clear"))
        add_count (lines, "threshold:", rule->code, rule->threshold);
    }
  if (product >= LG_PRODUCT_VERDICT)
    add_row_counts (lines, result, table);
  return join_sorted (lines);
}

static char *
describe_output (const char *output, LgProduct product)
{
  g_auto (GStrv) rows = g_strsplit (output, "\n", -1);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  int status = LG_STATUS_PASSED;

  for (GStrv row = rows; *row != NULL && **row != '\0'; row++)
    {
      g_auto (GStrv) cells = g_strsplit (*row, "|", -1);
      gint64 count = g_ascii_strtoll (cells[1], NULL, 10);

      if (product == LG_PRODUCT_ROWS)
        g_ptr_array_add (lines, g_strdup (*row));
      else
        add_count (lines, "", cells[0], count);
      if (product < LG_PRODUCT_VERDICT)
        continue;
      status = MAX (status, lg_choice_find (lg_statuses, cells[3]));
      if (count > 0 && !g_str_has_prefix (cells[0], "rows:"))
        add_count (lines, "threshold:", cells[0], g_ascii_strtoll (cells[2], NULL, 10));
    }
  if (product >= LG_PRODUCT_VERDICT)
    g_ptr_array_add (lines, g_strdup (lg_statuses[status].name));
  return join_sorted (lines);
}

/* Returns: (transfer full): the configuration with what the query leaves out disabled. */
static LgConfig *
disable_omissions (const LgConfig *whole, const LgCompiled *compiled, Trial *trial)
{
  LgConfig *config = lg_config_copy (whole);
  LgTable *table = lg_config_find_table (config, "t");

  for (guint i = 0; i < compiled->omissions->len; i++)
    {
      const char *code = ((LgOmission *) compiled->omissions->pdata[i])->code;

      if (g_str_has_prefix (code, "unique:") && compiled->result->has_changes)
        {
          lg_table_get_column (table, lg_table_find_column (table, strchr (code, ':') + 1))
              ->unique = FALSE;
          continue;
        }
      g_assert_true (code[0] == 'r' || code[0] == 'g');
      *(code[0] == 'r' ? &lg_table_find_rule (table, code)->enabled
                       : &lg_table_find_guard (table, code)->enabled) = FALSE;
      trial->n_left_out += compiled->result->has_changes;
    }
  return config;
}

/* Of several unique columns, SQL gives the engine's counts for only one that rejects rows. */
static LgCompiled *
compile_comparable (Case *c, const LgCompileOptions *options, GError **error)
{
  LgCompiled *compiled = lg_compile (c->config, c->table, options, error);

  for (guint i = 0;
       compiled != NULL && !compiled->result->has_changes && i < compiled->omissions->len; i++)
    {
      const char *code = ((LgOmission *) compiled->omissions->pdata[i])->code;

      if (!g_str_has_prefix (code, "unique:"))
        continue;
      lg_table_get_column (c->table, lg_table_find_column (c->table, strchr (code, ':') + 1))
          ->unique = FALSE;
      lg_compiled_free (compiled);
      return compile_comparable (c, options, error);
    }
  return compiled;
}

/* A random pattern may take the engine past its step limit, and then has no count to compare. */
static gboolean
disable_runaway (Case *c, const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *result = table->rules->pdata[i];

      if (result->status != LG_RULE_ERROR || result->category != LG_CATEGORY_RULE
          || strstr (result->reason, "too many steps") == NULL)
        continue;
      g_test_message ("%s runs away", result->code);
      lg_table_find_rule (c->table, result->code)->enabled = FALSE;
      return TRUE;
    }
  return FALSE;
}

static void
add_query (Trial *trial, Case *c, Expectation expectation, const char *project,
           const GPtrArray *rows)
{
  gboolean has_changes = expectation.product == LG_PRODUCT_CHANGES;
  gboolean is_spark = c->dialect == LG_DIALECT_SPARK;
  LgCompileOptions options = { c->dialect, expectation.product, .strategy = c->strategy,
                               .now = lg_datetime_to_unix (lg_cell_from_string (LG_TEST_NOW)) };
  g_autoptr (GError) error = NULL;
  g_autoptr (LgCompiled) compiled = compile_comparable (c, &options, &error);
  g_autoptr (LgRequest) request =
      lg_request_new (has_changes ? LG_JOB_DRY_RUN : LG_JOB_CHECK, project);
  g_autoptr (LgJob) job = NULL;
  g_autofree char *narrowed = NULL;
  const LgTableResult *table;

  g_assert_no_error (error);
  request->config = disable_omissions (c->config, compiled, trial);
  request->strategy = has_changes ? c->strategy : LG_STRATEGY_MERGE;
  job = run_job (request, c->table, rows);
  table = lg_result_find_table (lg_job_get_result (job), "t");
  if (disable_runaway (c, table))
    {
      add_query (trial, c, expectation, project, rows);
      return;
    }
  for (guint i = 0; i < table->rules->len && has_changes; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      trial->n_telling += rule->category >= LG_CATEGORY_RULE && rule->category != LG_CATEGORY_CHECK
                          && rule->count > 0 && rule->count < N_ROWS;
    }
  expectation.lines =
      describe_result (lg_job_get_result (job), expectation.product, is_spark ? rows : NULL);
  g_array_append_val (trial->expectations, expectation);
  narrowed = g_strdup_printf ("SELECT f.rule, f.%s FROM (%s) AS f", is_spark ? "id" : "\"row\"",
                              compiled->sql);
  append_query (trial->script, expectation.product == LG_PRODUCT_ROWS ? narrowed : compiled->sql);
}

static char *
create_project (guint seed, const LgConfig *config)
{
  g_autofree char *name = g_strdup_printf ("%u.loadgate", seed);
  char *path = lg_test_path (name);
  g_autoptr (LgProject) project = lg_project_create (path, NULL);

  g_assert_true (lg_project_save_config (project, config, NULL, NULL));
  return path;
}

static void
add_case (Trial *trial, LgDialect dialect, guint seed)
{
  static const LgStrategy strategies[] = { LG_STRATEGY_REPLACE, LG_STRATEGY_MERGE,
                                           LG_STRATEGY_UPDATE, LG_STRATEGY_REPLACE,
                                           LG_STRATEGY_DELETE };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (LgConfig) config = make_bare_config (seed % 3 == 0);
  g_autofree char *project = create_project (seed, config);
  const LgTable *parent = lg_config_find_table (config, "parent");
  Case c = { random,
             dialect,
             seed % 2 == 1 && dialect != LG_DIALECT_POSTGRES,
             config,
             lg_config_find_table (config, "t"),
             strategies[seed % G_N_ELEMENTS (strategies)] };
  g_autoptr (GPtrArray) parents = make_parent_rows ();
  g_autoptr (GPtrArray) stored = NULL;
  g_autoptr (GPtrArray) rows = NULL;

  choose_types (&c);
  stored = make_stored_rows (&c, N_ROWS);
  rows = make_new_rows (&c, stored);
  add_all_rules (&c);
  store (project, parent, parents);
  append_table (trial->script, dialect, "parent", parent, parents, NULL);
  append_table (trial->script, dialect, "t", c.table, rows, c.types);
  add_query (trial, &c, (Expectation){ seed, LG_PRODUCT_VERDICT }, project, rows);
  add_query (trial, &c, (Expectation){ seed, seed % 4 < 2 ? LG_PRODUCT_ROWS : LG_PRODUCT_COUNTS },
             project, rows);

  store (project, c.table, stored);
  append_table (trial->script, dialect, "t", c.table, stored, c.types);
  append_table (trial->script, dialect, "t_staging", c.table, rows, c.types);
  add_query (trial, &c, (Expectation){ seed, LG_PRODUCT_CHANGES }, project, rows);
}

static guint
get_number (const char *variable, guint fallback)
{
  return g_getenv (variable) != NULL ? (guint) g_ascii_strtoull (g_getenv (variable), NULL, 10)
                                     : fallback;
}

static void
test_same_counts (gconstpointer data)
{
  LgDialect dialect = GPOINTER_TO_INT (data);
  guint first = get_number ("LOADGATE_TEST_SEED", 1),
        n_cases = get_number ("LOADGATE_TEST_CASES", 10);
  g_autoptr (GString) script = script_new (dialect);
  g_autoptr (GArray) expectations = g_array_new (FALSE, FALSE, sizeof (Expectation));
  Trial trial = { script, expectations };
  g_auto (GStrv) outputs = NULL;

  for (guint seed = first; seed < first + n_cases; seed++)
    add_case (&trial, dialect, seed);
  outputs = run_script (dialect, script->str);
  g_assert_cmpuint (g_strv_length (outputs), ==, expectations->len + 1);
  for (guint i = 0; i < expectations->len; i++)
    {
      Expectation expectation = g_array_index (expectations, Expectation, i);
      g_autofree char *expected = expectation.lines;
      g_autofree char *actual = describe_output (outputs[i], expectation.product);

      if (!g_str_equal (actual, expected))
        g_test_message ("seed %u, %s", expectation.seed, lg_products[expectation.product].name);
      g_assert_cmpstr (actual, ==, expected);
    }

  /* Agreement would be cheap if most were left out, or found nothing. */
  g_test_message ("Of %u rules and guards, %u are left out and %u tell rows apart.",
                  n_cases * (N_RULES + N_GUARDS), trial.n_left_out, trial.n_telling);
  g_assert_cmpuint (trial.n_left_out, <, n_cases * (N_RULES + N_GUARDS) / 5);
  g_assert_cmpuint (trial.n_telling, >, n_cases * (N_RULES + N_GUARDS) / 3);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  add_dialect_tests ("/differential/same-counts", test_same_counts);
  return g_test_run ();
}
