#include "exchange/formats/lg-condition-sql.h"
#include "job/lg-job.h"
#include "lg-test-random-rules.h"

#define N_ROWS 150

static char *
write_random_rows (GRand *random, const LgTable *table)
{
  g_autoptr (GString) csv = g_string_new ("order,\"a \"\"b\"\"\",n,m,x,y,p,q,d,e,h,i,at,to\n");

  for (guint row = 0; row < N_ROWS; row++)
    for (guint i = 0; i < table->columns->len; i++)
      {
        g_autofree char *value =
            lg_test_random_value (random, lg_table_get_column (table, i)->type);
        g_string_append_printf (csv, "%s%c", g_rand_int_range (random, 0, 4) > 0 ? value : "",
                                i + 1 < table->columns->len ? ',' : '\n');
      }
  return lg_test_write ("rows.csv", csv->str, -1);
}

/* Returns: (transfer full): for each rule of the table, a string with an x for each row it flags.
 */
static GPtrArray *
run_rules (LgConfig *config, const char *path)
{
  const LgTable *table = config->tables->pdata[0];
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, NULL);
  g_autoptr (GError) error = NULL;
  GPtrArray *flags = g_ptr_array_new_with_free_func (g_free);

  request->config = lg_config_ref (config);
  request->now = lg_datetime_to_unix (lg_cell_from_string (LG_TEST_NOW));
  lg_request_add_file (request, NULL, path);
  g_autoptr (LgJob) job = lg_job_run (request, NULL, &error);
  g_assert_no_error (error);

  const LgResult *result = lg_job_get_result (job);
  LgFindingList *findings = ((const LgTableResult *) result->tables->pdata[0])->findings;
  g_assert_cmpstr (result->reason, ==, NULL);
  g_assert_cmpint (result->status, ==, LG_STATUS_PASSED);
  for (guint i = 0; i < table->rules->len; i++)
    g_ptr_array_add (flags, g_strnfill (N_ROWS, '.'));
  for (guint32 i = 0; i < lg_finding_list_get_size (findings); i++)
    {
      LgFinding finding;
      guint rule;
      lg_finding_list_get (findings, i, &finding);
      g_assert_true (
          g_ptr_array_find (table->rules, lg_table_find_rule (table, finding.rule), &rule));
      ((char *) flags->pdata[rule])[finding.index] = 'x';
    }
  return flags;
}

/* Returns: how many of the rules flag some rows but not all. */
static guint
assert_sql_flags_the_same_rows (LgConfig *config, GRand *random)
{
  const LgTable *table = config->tables->pdata[0];
  g_autofree char *path = write_random_rows (random, table);
  g_autoptr (LgConfig) converted = lg_config_copy (config);
  GPtrArray *sql_rules = ((LgTable *) converted->tables->pdata[0])->rules;
  guint n_telling = 0;

  g_ptr_array_set_size (sql_rules, 0);
  for (guint i = 0; i < table->rules->len; i++)
    g_ptr_array_add (sql_rules, lg_rule_convert_to_sql (table->rules->pdata[i], table, NULL));

  g_autoptr (GPtrArray) expected = run_rules (config, path);
  g_autoptr (GPtrArray) actual = run_rules (converted, path);
  for (guint i = 0; i < table->rules->len; i++)
    {
      if (strcmp (actual->pdata[i], expected->pdata[i]) != 0)
        g_test_message ("%s", lg_rule_get_sql (sql_rules->pdata[i]));
      g_assert_cmpstr (actual->pdata[i], ==, expected->pdata[i]);
      n_telling += strchr (actual->pdata[i], 'x') != NULL && strchr (actual->pdata[i], '.') != NULL;
    }
  return n_telling;
}

static void
test_random_trees_flag_the_same_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (LgConfig) config = lg_test_load_config (LG_TEST_RANDOM_TABLE);
  LgTable *table = config->tables->pdata[0];

  while (table->rules->len < 1000)
    g_ptr_array_add (table->rules, lg_test_random_rule (random, table));
  g_assert_cmpuint (assert_sql_flags_the_same_rows (config, random), >, 600);
}

/* Each group has its terms first and the next group last, which is the worst case for SQLite. */
static LgCondition *
make_deepest_tree (GRand *random, const LgTable *table, guint n_terms)
{
  g_autoptr (LgConfig) other =
      lg_test_load_config (LG_TEST_TERM ("{'column': 'w', 'op': 'like', 'other': 'id'}"));
  LgCondition *tree = lg_condition_copy (
      LG_ROW_RULE (lg_table_find_rule (other->tables->pdata[0], "r"))->condition);

  g_free (tree->column);
  g_free (tree->test->other);
  tree->column = g_strdup ("order");
  tree->test->other = g_strdup ("order");
  for (guint depth = 0; depth < LG_MAX_GROUP_DEPTH; depth++)
    {
      LgCondition *group = lg_condition_new (depth % LG_CONDITION_TERM);
      for (guint i = 0; i < n_terms; i++)
        g_ptr_array_add (group->children, lg_test_random_condition (random, table, FALSE, 0));
      g_ptr_array_add (group->children, tree);
      tree = group;
    }
  return tree;
}

static void
test_the_largest_trees_fit_sqlite (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (20);
  g_autoptr (LgConfig) config = lg_test_load_config (LG_TEST_RANDOM_TABLE);
  LgTable *table = config->tables->pdata[0];
  LgCondition *wide = lg_condition_new (LG_CONDITION_ANY);

  while (wide->children->len < 1500)
    g_ptr_array_add (wide->children, lg_test_random_condition (random, table, FALSE, 0));

  LgCondition *const trees[] = { wide, make_deepest_tree (random, table, 1),
                                 make_deepest_tree (random, table, 70) };
  for (gsize i = 0; i < G_N_ELEMENTS (trees); i++)
    {
      LgRule *rule = lg_test_random_rule (random, table);
      lg_condition_free (LG_ROW_RULE (rule)->condition);
      LG_ROW_RULE (rule)->condition = trees[i];
      g_ptr_array_add (table->rules, rule);
    }
  assert_sql_flags_the_same_rows (config, random);
}

static void
test_the_sql_reads_well (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      LG_TEST_TERM ("{'all': [{'column': 'n', 'op': 'greater', 'value': 1}, {'none': [{'column': "
                    "'w', 'op': 'in', "
                    "'values': ['A', 'it`s']}, {'column': 'd', 'op': 'is_null'}]}]}"));
  const LgTable *table = config->tables->pdata[0];
  LgRule *rule = table->rules->pdata[0];
  g_autofree char *sql = lg_rule_dup_sql (rule, table, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (sql, ==,
                   "NOT (\"n\" > 1\n"
                   "AND (casefold(\"w\") IN ('a', 'it''s')\n"
                   "  OR \"d\" IS NULL) = 0)");
  g_ptr_array_set_size (LG_ROW_RULE (rule)->condition->children, 0);
  g_assert_null (lg_rule_dup_sql (rule, table, &error));
  lg_assert_contains (error->message, "A group is empty");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/condition-sql/random-trees-flag-the-same-rows",
                   test_random_trees_flag_the_same_rows);
  g_test_add_func ("/condition-sql/the-largest-trees-fit-sqlite",
                   test_the_largest_trees_fit_sqlite);
  g_test_add_func ("/condition-sql/the-sql-reads-well", test_the_sql_reads_well);
  return g_test_run ();
}
