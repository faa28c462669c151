#include "lg-store-test.h"
#include "store/lg-project-private.h"

static void
test_functions (void)
{
  static const char *const answers[][2] = {
    { "SELECT 'Ada' REGEXP '^A', 'ada' REGEXP '^A', 12 REGEXP '^\\d+$'", "1,0,1" },
    { "SELECT REGEXP_LIKE('é', '^.$'), REGEXP_LIKE('', '^$')", "1,1" },
    { "SELECT REGEXP_LIKE(NULL, 'a'), REGEXP_LIKE('a', NULL), NULL REGEXP 'a'", "~,~,~" },
    { "SELECT decimal_cmp('10000000000000000000.1', '10000000000000000000.2')", "-1" },
    { "SELECT decimal_cmp('1.50', 1.5), decimal_cmp(10, '9.5'), decimal_cmp(NULL, 1)", "0,1,~" },
    { "SELECT lower('ÉCOLE Σ'), upper('école ɐ'), casefold('İx'), upper(NULL)",
      "école σ,ÉCOLE Ɐ,ix,~" },
    { "SELECT quote(lower('')), quote(upper(''))", "'',''" },
    { "SELECT sum(value) FROM json_each('[1, 2]'); -- a note", "3" },
    { "SELECT 0.1 + 0.2, 1e3, x'41ff', 1e999", "0.30000000000000004,1000,A\uFFFD,Inf" },
  };
  g_autoptr (LgProject) project = create_project ("");

  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    assert_query (project, answers[i][0], answers[i][1]);
}

static void
test_refusals (void)
{
  static const char *const refused[][2] = {
    { "DELETE FROM people", "can only read" },
    { "WITH x AS (SELECT 1) INSERT INTO people (id) SELECT * FROM x RETURNING id",
      "can only read" },
    { "CREATE TEMP TABLE x (a)", "can only read" },
    { "ATTACH ':memory:' AS other", "can only read" },
    { "VACUUM", "can only read" },
    { "BEGIN", "can only read" },
    { "PRAGMA user_version = 99", "can only read" },
    { "SELECT * FROM pragma_optimize", "can only read" },
    { "SELECT load_extension('x')", "load_extension" },
    { "SELECT 1; DELETE FROM people", "one statement" },
    { "SELECT 1; PRAGMA cache_size = 1", "one statement" },
    { " -- nothing", "no SQL" },
    { "SELEC 1", "SELEC" },
    { "SELECT \"nmae\" FROM people", "nmae" },
    { "SELECT ?", "parameter" },
    { "SELECT 'a' REGEXP '('", "parenthesis" },
    { "SELECT printf('%.60c!', 'a') REGEXP '^(a|aa)+$'", "backtracking" },
    { "SELECT decimal_cmp('ten', 1)", "“ten”" },
  };
  g_autoptr (LgProject) project = create_project (PEOPLE);

  store_rows (project, "people", "1,Ada,36");
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    assert_refused (lg_console_list (project, refused[i][0], 0, &error), LG_STORE_ERROR_QUERY,
                    refused[i][1]);
  assert_query (project, "SELECT * FROM people, pragma_user_version, pragma_cache_size",
                "1,Ada,36," G_STRINGIFY (LG_PROJECT_FORMAT) ",-16384");
}

static void
test_listing_has_titles_types_and_a_limit (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgListing) listing = NULL;

  store_rows (project, "people", "1,Ada,~;2,Bo,7;3,Cy,50");
  assert_ok (listing = lg_console_list (project, "SELECT id, age AS years FROM people", 2, &error));
  g_assert_cmpuint (lg_listing_get_n_rows (listing), ==, 2);
  g_assert_cmpstr (lg_listing_get_titles (listing)[1], ==, "years");
  g_assert_cmpint (lg_listing_get_column_type (listing, 0), ==, LG_TYPE_TEXT);
  g_assert_cmpint (lg_listing_get_column_type (listing, 1), ==, LG_TYPE_DECIMAL);
}

static void
test_endless_query_can_be_cancelled (void)
{
  g_autoptr (LgProject) project = create_project ("");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) failure = NULL;

  lg_project_set_cancellable (project, cancellable);
  g_cancellable_cancel (cancellable);
  g_assert_null (lg_console_list (
      project,
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n", 0,
      &failure));
  g_assert_error (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_each_connection_has_its_clock (void)
{
  g_autoptr (LgProject) project = create_project ("");
  g_autoptr (LgProject) other = lg_project_open (lg_project_get_path (project), NULL);

  lg_sql_set_clock (project, G_GINT64_CONSTANT (1706693400) * G_USEC_PER_SEC);
  assert_query (project, "SELECT datetime('now'), CURRENT_DATE", "2024-01-31 09:30:00,2024-01-31");
  assert_query (other, "SELECT CURRENT_DATE > '2024-01-31'", "1");
}

static void
test_incoming_rows_can_be_laid_over_stored_ones (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  store_rows (project, "people", "1,Ada,36");
  assert_ok (lg_project_begin_read (project, &error));
  assert_ok (
      lg_sql_run (project, &error,
                  "CREATE TEMP TABLE incoming AS SELECT '2', 'Bo', 7; CREATE TEMP VIEW people"
                  " AS SELECT * FROM main.people UNION ALL SELECT * FROM incoming"));
  assert_query (project, "SELECT id FROM people", "1;2");
  g_assert_cmpint (lg_stored_rows_count (project, "people", NULL), ==, 1);
  store_rows (project, "people", "3,Cy,50");
  assert_ok (lg_project_commit (project, &error));
  assert_query (project, "SELECT id FROM main.people", "1;3");
}

static void
test_errors_have_a_place (void)
{
  g_autoptr (LgProject) project = create_project ("");
  g_autoptr (LgConfig) unsaved = parse_config (PEOPLE);
  const LgTable *table = lg_config_find_table (unsaved, "people");
  int offset;

  assert_ok (lg_console_check_query (project, "SELECT random()", &offset, &error));
  assert_refused (lg_console_check_query (project, "SELECT 1, nope", &offset, &error),
                  LG_STORE_ERROR_QUERY, "nope");
  g_assert_cmpint (offset, ==, 10);
  assert_ok (lg_console_check_expression (project, table, "people.age > 1", NULL, &error));
  assert_refused (lg_console_check_expression (project, table, "age > agee", &offset, &error),
                  LG_STORE_ERROR_QUERY, "agee");
  g_assert_cmpint (offset, ==, 6);
}

static void
test_saved_queries (void)
{
  static const char *const steps[][2] = {
    { "Zoo", "SELECT 1" }, { "gone", "SELECT 2" }, { "ada's", "SELECT 3" },
    { "Zoo", "SELECT 4" }, { "gone", NULL },
  };
  g_autoptr (LgProject) project = create_project ("");

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    assert_ok (lg_console_save_query (project, steps[i][0], steps[i][1], &error));

  g_autoptr (GPtrArray) queries = lg_console_list_saved (project, NULL);
  g_assert_cmpuint (queries->len, ==, 2);
  g_assert_cmpstr (((LgSavedQuery *) queries->pdata[0])->name, ==, "ada's");
  g_assert_cmpstr (((LgSavedQuery *) queries->pdata[1])->sql, ==, "SELECT 4");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/console/functions", test_functions);
  g_test_add_func ("/console/refusals", test_refusals);
  g_test_add_func ("/console/listing-has-titles-types-and-a-limit",
                   test_listing_has_titles_types_and_a_limit);
  g_test_add_func ("/console/endless-query-can-be-cancelled", test_endless_query_can_be_cancelled);
  g_test_add_func ("/console/each-connection-has-its-clock", test_each_connection_has_its_clock);
  g_test_add_func ("/console/incoming-rows-can-be-laid-over-stored-ones",
                   test_incoming_rows_can_be_laid_over_stored_ones);
  g_test_add_func ("/console/errors-have-a-place", test_errors_have_a_place);
  g_test_add_func ("/console/saved-queries", test_saved_queries);
  return g_test_run ();
}
