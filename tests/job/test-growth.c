/* Work grows with the rows, not with their square. It is counted, never timed. */
#include "lg-test-desk.h"

#include "job/stages/lg-expression-private.h"
#include "model/lg-config-json.h"

#define N 600
#define N_TRIALS 88

/* A pass over a table for each row would take at least N. */
#define STEPS_FOR_A_ROW 150
#define VISITS_FOR_A_ROW 12

#define CUST                                                                                       \
  "{'name': 'cust', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'email'},"                 \
  " {'name': 'cap', 'type': 'decimal'}, {'name': 'n', 'type': 'integer'}]}"
#define SALE(rules)                                                                                \
  "{'name': 'sale', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'email'},"                 \
  " {'name': 'amount', 'type': 'decimal'}, {'name': 'n', 'type': 'integer'}, {'name': 'region'}]," \
  " 'rules': [" rules "]}"
#define SQL_RULE(where)                                                                            \
  "{'code': 'r', 'kind': 'sql', 'impact': 'warning', 'invalid_when': '" where "'}"

static char *
dup_customers (void)
{
  GString *csv = g_string_new ("id,email,cap,n\n");

  for (guint i = 0; i < N; i++)
    g_string_append_printf (csv, "%u,u%u@x.org,%u,%u\n", i, i, i, i);
  return g_string_free (csv, FALSE);
}

/* Only the last has no customer, and an amount far from the rest. */
static char *
dup_sales (void)
{
  GString *csv = g_string_new ("id,email,amount,n,region\n");

  for (guint i = 0; i + 1 < N; i++)
    g_string_append_printf (csv, "%u,u%u@x.org,%u,%u,r%u\n", i, i, i, i, i % 3);
  g_string_append (csv, "last,nobody@x.org,99999.5,-1,r0\n");
  return g_string_free (csv, FALSE);
}

static void
use_condition (LgDesk *desk, const char *condition, const char *ending)
{
  g_autofree char *json = g_strdup_printf (
      "{'format': 1, 'tables': [" CUST ", " SALE (SQL_RULE ("(%s)%s")) "]}", condition, ending);

  desk->request->kind = LG_JOB_CHECK;
  desk->request->config = lg_config_from_text (g_strdelimit (json, "'", '"'), "rules", NULL);
  g_assert_nonnull (desk->request->config);
}

static guint32
count_findings (LgDesk *desk)
{
  return lg_finding_list_get_size (lg_desk_get_table (desk, 0)->findings);
}

static void
test_subqueries_use_indexes (void)
{
  static const char *const conditions[] = {
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.email = sale.email)",
    "NOT EXISTS (SELECT * FROM cust WHERE sale.email = cust.email AND cap >= 0)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE lower(c.email) = lower(sale.email))",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE lower(trim(c.email)) = sale.email)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.email = upper(sale.email) COLLATE NOCASE)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.cap = sale.amount)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.cap = sale.n)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.n = sale.amount)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.cap * 0.1 = sale.amount / 10)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.cap >= sale.amount)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.email = sale.email OR c.n = sale.n)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE (c.email, c.n) = (sale.email, sale.n))",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.email IN (sale.region, sale.email))",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b ON b.n = a.n WHERE a.email = sale.email)",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b USING (n) WHERE a.email = sale.email)",
    "NOT EXISTS (WITH c AS (SELECT email AS e FROM cust) SELECT 1 FROM c WHERE e = sale.email)",
    "NOT EXISTS (SELECT 1 FROM cust c WHERE c.id = sale.n)",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b ON b.id = a.n WHERE a.email = sale.email)",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b ON b.id = a.n WHERE b.email = sale.email)",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b ON b.id = trim(a.id) WHERE a.n = sale.n)",
    "NOT EXISTS (SELECT 1 FROM cust a JOIN cust b ON b.id = trim(a.id) WHERE b.n = sale.n)",
    "n NOT IN (SELECT c.n FROM cust c WHERE c.email = sale.email)",
    "(SELECT c.n FROM cust c WHERE c.n <= sale.n ORDER BY c.n DESC LIMIT 1) IS NULL",
    "(SELECT count(*) FROM sale s WHERE s.email = sale.email AND s.n < 0) > 0",
    "amount > 10 * (SELECT avg(amount) FROM sale s WHERE s.region = sale.region)",
  };
  g_autofree char *customers = dup_customers ();
  g_autofree char *sales = dup_sales ();
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" CUST ", " SALE ("") "]");

  for (guint are_stored = FALSE; are_stored <= TRUE; are_stored++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (conditions); i++)
        {
          g_test_message ("%s", conditions[i]);
          use_condition (desk, conditions[i], "");
          lg_desk_add (desk, "sale", sales);
          if (!are_stored)
            lg_desk_add (desk, "cust", customers);
          g_free (lg_desk_run (desk, LG_MODE_TEST, NULL));
          g_assert_cmpuint (count_findings (desk), ==, 1);
          g_assert_cmpuint (desk->job->effort.n_sql_steps, >, N);
          g_assert_cmpuint (desk->job->effort.n_sql_steps, <, N * STEPS_FOR_A_ROW);
        }
      lg_desk_add (desk, "cust", customers);
      g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
    }
}

/* An index would have to work out what the rule keeps from happening. */
static void
test_a_guarded_expression_still_works (void)
{
  g_autofree char *customers = dup_customers ();
  g_autofree char *sales = dup_sales ();
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" CUST ", " SALE (SQL_RULE (
      "n < 0 OR (n < -1 AND EXISTS (SELECT 1 FROM cust c WHERE c.email + 1 = sale.n))")) "]");

  lg_desk_add (desk, "sale", sales);
  lg_desk_add (desk, "cust", customers);
  g_free (lg_desk_run (desk, LG_MODE_TEST, NULL));
  g_assert_cmpuint (count_findings (desk), ==, 1);
}

static guint
count_steps (const GPtrArray *expressions, guint index)
{
  return (guint) sqlite3_stmt_status (((const LgExpression *) expressions->pdata[index])->statement,
                                      SQLITE_STMTSTATUS_VM_STEP, FALSE);
}

static void
test_transforms_and_tests_use_indexes (void)
{
  g_autofree char *customers = dup_customers ();
  g_autofree char *sales = dup_sales ();
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" CUST ", " SALE (
      "") "], 'sources': [{'name': 's', 'inputs': [{'table': 'sale',"
          " 'file': 'unused.csv', 'transforms': ["
          "{'column': 'region', 'expression': '(SELECT c.id FROM cust c WHERE c.email = "
          "sale.email)'},"
          "{'column': 'n', 'expression': '(SELECT max(n) FROM cust)'}],"
          " 'accept': [{'expression': 'new.email IN (SELECT lower(email) FROM cust)',"
          " 'reason': 'Unknown'}]}]}]");
  const LgBinding *binding;

  lg_desk_add (desk, "cust", customers);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_desk_use_source (desk, "s");
  lg_desk_add (desk, "sale", sales);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_assert_rows (desk, "SELECT count(*), min(n) FROM sale WHERE region = id", "599,599");
  binding = &lg_job_get_load (desk->job, 0)->binding;
  g_assert_cmpuint (count_steps (binding->transforms, 0), <, N * STEPS_FOR_A_ROW);
  g_assert_cmpuint (count_steps (binding->transforms, 1), <, N * STEPS_FOR_A_ROW);
  g_assert_cmpuint (count_steps (binding->acceptance, 0), <, N * STEPS_FOR_A_ROW);
}

static void
test_plain_arithmetic_needs_no_table (void)
{
  g_autofree char *sales = dup_sales ();
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" SALE (SQL_RULE ("sale.n * 0.1 * 10 <> amount")) "]");

  lg_assert_test (desk, sales, "passed r@601");
  g_assert_cmpuint (desk->job->effort.n_sql_steps, <, STEPS_FOR_A_ROW);
}

static void
append_number (GString *sql, GRand *rand, guint depth)
{
  static const char *const leaves[] = { "amount", "amount", "n", "sale.n", "0", "3", "-2", "0.5" };
  static const char *const forms[] = { "(# + #)",  "(# - #)",     "(# * #)",
                                       "(# / #)",  "abs(#)",      "(- #)",
                                       "round(#)", "round(#, 1)", "coalesce(#, #)" };

  if (depth == 0 || g_rand_int_range (rand, 0, 4) == 0)
    g_string_append (sql, leaves[g_rand_int_range (rand, 0, G_N_ELEMENTS (leaves))]);
  else
    for (const char *c = forms[g_rand_int_range (rand, 0, G_N_ELEMENTS (forms))]; *c != '\0'; c++)
      if (*c == '#')
        append_number (sql, rand, depth - 1);
      else
        g_string_append_c (sql, *c);
}

static char *
run_condition (LgDesk *desk, const char *condition, const char *ending, const char *csv)
{
  use_condition (desk, condition, ending);
  lg_desk_add (desk, "sale", csv);
  return lg_desk_run (desk, LG_MODE_TEST, NULL);
}

/* A subquery keeps a rule from the sieve, and so gives SQLite's own answer. */
static void
test_the_sieve_loses_no_finding (void)
{
  static const char *const amounts[] = { "",
                                         "0",
                                         "0.5",
                                         "-2.5",
                                         "1.25",
                                         "3",
                                         "-0.05",
                                         "9223372036.85477",
                                         "0.3333333333333333333333333333" };
  static const char *const counts[] = { "", "0", "1", "-3", "7", "999999999999999999" };
  static const char *const forms[] = {
    "# <> #",
    "# = #",
    "# <= # AND # > #",
    "NOT (# < # OR # >= #)",
    "# NOT BETWEEN # AND #",
    "# NOT IN (#, #)",
    "# IS NULL",
    "# IS NOT NULL AND email < region",
    "#",
    "n / 3 * 3 = n AND #",
    "coalesce(n / 3, 0) * 3 <> n",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (23);
  g_autoptr (GString) csv = g_string_new ("id,email,amount,n,region\n");
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" CUST ", " SALE ("") "]");

  for (guint i = 0; i < G_N_ELEMENTS (amounts) * G_N_ELEMENTS (counts); i++)
    g_string_append_printf (csv, "%u,%.*s,%s,%s,%.*s\n", i, (int) (i % 4), "abc",
                            amounts[i / G_N_ELEMENTS (counts)], counts[i % G_N_ELEMENTS (counts)],
                            (int) (i % 3), "ab");
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (GString) sql = g_string_new (NULL);

      for (const char *c = forms[trial % G_N_ELEMENTS (forms)]; *c != '\0'; c++)
        if (*c == '#')
          append_number (sql, rand, 2);
        else
          g_string_append_c (sql, *c);
      g_test_message ("%s", sql->str);

      g_autofree char *expected = run_condition (desk, sql->str, " AND (SELECT 1)", csv->str);
      g_assert_true (g_str_has_prefix (expected, "passed"));
      lg_assert_text (run_condition (desk, sql->str, "", csv->str), expected);
    }
}

#define CHAINED(name, target, column)                                                              \
  "{'name': '" name "', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'code'},"              \
  " {'name': 'boss', 'references': {'table': '" target "', 'column': '" column "'}},"              \
  " {'name': 'v', 'type': 'integer'}]}"

static const char *const chains[] = {
  "'tables': [" CHAINED ("t", "t", "id") "]",
  "'tables': [" CHAINED ("t", "t", "code") "]",
  "'tables': [" CHAINED ("t", "u", "id") ", " CHAINED ("u", "t", "id") "]",
};

/* Each row refers to the one before it, and comes where a pass over the rows meets it too soon. */
static void
add_chain (LgDesk *desk, const char *table, gboolean descends, const char *root)
{
  g_autoptr (GString) csv = g_string_new ("id,code,boss,v\nok,ok,,1\n");

  for (guint i = 1; i < N; i++)
    {
      guint id = descends ? N - i : i;

      g_string_append_printf (csv, "%u,%u,%u,1\n", id, id, id - 1);
    }
  g_string_append_printf (csv, "0,0,,%s\n", root);
  lg_desk_add (desk, table, csv->str);
}

static void
test_a_rejection_runs_down_a_chain_once (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (chains[i]);

      add_chain (desk, "t", TRUE, "bad");
      if (i == 2)
        add_chain (desk, "u", TRUE, "bad");
      g_free (lg_desk_run (desk, LG_MODE_TEST, NULL));
      g_assert_cmpuint (count_findings (desk), ==, N);
      g_assert_cmpuint (desk->job->effort.n_visits, >=, N);
      g_assert_cmpuint (desk->job->effort.n_visits, <, N * VISITS_FOR_A_ROW);
    }
}

static void
test_holding_back_runs_up_a_chain_once (void)
{
  g_autofree char *list = g_strdup_printf ("id,code,boss,v\nok,ok,,1\n%u,,,bad\n", N - 1);

  for (guint i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (chains[i]);

      add_chain (desk, "t", FALSE, "1");
      if (i == 2)
        add_chain (desk, "u", FALSE, "1");
      g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
      lg_desk_add (desk, "t", list);
      if (i == 2)
        lg_desk_add (desk, "u", list);
      desk->request->strategy = LG_STRATEGY_REPLACE;
      g_free (lg_desk_run (desk, LG_MODE_TEST, NULL));
      g_assert_cmpuint (count_findings (desk), ==, N);
      g_assert_cmpuint (desk->job->effort.n_visits, >=, N);
      g_assert_cmpuint (desk->job->effort.n_visits, <, N * VISITS_FOR_A_ROW);
    }
}

static struct
{
  guint n_stored_rows; /* put into the tables whose names are one letter */
  guint n_configurations;
  guint n_renamings;
} seen;

static void
see_row (void *data, int operation, const char *schema, const char *table, sqlite3_int64 rowid)
{
  seen.n_stored_rows += strlen (table) == 1 && g_str_equal (schema, "main");
}

static int
see_statement (unsigned event, void *data, void *statement, void *sql)
{
  seen.n_configurations += g_str_has_prefix (sql, "SELECT json FROM main.lg_config");
  seen.n_renamings += g_str_has_prefix (sql, "ALTER TABLE");
  return 0;
}

static int
see_connection (sqlite3 *db, char **message, const sqlite3_api_routines *routines)
{
  sqlite3_update_hook (db, see_row, NULL);
  return sqlite3_trace_v2 (db, SQLITE_TRACE_STMT, see_statement, NULL);
}

static void
watch_sql (void)
{
  memset (&seen, 0, sizeof seen);
  sqlite3_auto_extension ((void (*) (void)) see_connection);
}

/* The fourth source needs the second's rows for SQL, and the third the first's for a reference. */
static void
test_run_all_applies_only_what_a_job_reads (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': ["
      "{'name': 'a', 'key': ['id'], 'columns': [{'name': 'id'}]},"
      "{'name': 'b', 'key': ['id'], 'columns': [{'name': 'id'}]},"
      "{'name': 'c', 'key': ['id'],"
      " 'columns': [{'name': 'id'}, {'name': 'to', 'references': {'table': 'a'}}]},"
      "{'name': 'd', 'key': ['id'], 'columns': [{'name': 'id'}],"
      " 'rules': [{'code': 'r', 'kind': 'sql', 'invalid_when': 'id NOT IN (SELECT id FROM B)'}]},"
      "{'name': 'e', 'key': ['id'], 'columns': [{'name': 'id'}]}],"
      "'sources': ["
      "{'name': 'a', 'inputs': [{'table': 'a', 'file': 'in.csv'}]},"
      "{'name': 'b', 'inputs': [{'table': 'b', 'file': 'in.csv'}]},"
      "{'name': 'c', 'inputs': [{'table': 'c', 'file': 'in.csv'}]},"
      "{'name': 'd', 'inputs': [{'table': 'd', 'file': 'in.csv'}]},"
      "{'name': 'e', 'inputs': [{'table': 'e', 'file': 'in.csv'}]}]");
  g_autofree char *folder = g_path_get_dirname (desk->path);
  g_autofree char *file = g_build_filename (folder, "in.csv", NULL);
  g_autoptr (GPtrArray) results = NULL;
  LgStatus status;

  g_assert_true (g_file_set_contents (file, "id,to\n1,1\n2,1\n", -1, NULL));
  desk->request->mode = LG_MODE_SIMULATION;
  watch_sql ();
  results = lg_job_run_all (desk->request, &status, NULL, NULL);
  sqlite3_reset_auto_extension ();
  g_assert_cmpint (status, ==, LG_STATUS_PASSED);
  g_assert_cmpuint (seen.n_stored_rows, ==, 4);
  g_assert_cmpuint (seen.n_configurations, ==, 2);
  lg_assert_rows (desk, "SELECT source, added FROM lg_jobs", "a,2 b,2 c,2 d,2 e,2");
  lg_assert_rows (desk, "SELECT count(*) FROM a", "0");
}

static void
test_new_tables_are_not_renamed (void)
{
  g_autoptr (LgDesk) desk = NULL;

  watch_sql ();
  desk = lg_desk_new ("'tables': [{'name': 'a', 'key': ['id'], 'columns': [{'name': 'id'}]},"
                      "{'name': 'b', 'key': ['id'], 'columns': [{'name': 'id'}]}]");
  sqlite3_reset_auto_extension ();
  g_assert_cmpuint (seen.n_configurations, >, 0);
  g_assert_cmpuint (seen.n_renamings, ==, 0);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/growth/subqueries", test_subqueries_use_indexes);
  g_test_add_func ("/growth/guarded-expression", test_a_guarded_expression_still_works);
  g_test_add_func ("/growth/transforms", test_transforms_and_tests_use_indexes);
  g_test_add_func ("/growth/arithmetic", test_plain_arithmetic_needs_no_table);
  g_test_add_func ("/growth/sieve", test_the_sieve_loses_no_finding);
  g_test_add_func ("/growth/rejected-root", test_a_rejection_runs_down_a_chain_once);
  g_test_add_func ("/growth/held-back", test_holding_back_runs_up_a_chain_once);
  g_test_add_func ("/growth/run-all", test_run_all_applies_only_what_a_job_reads);
  g_test_add_func ("/growth/new-tables", test_new_tables_are_not_renamed);
  return g_test_run ();
}
