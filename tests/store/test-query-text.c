#include "lg-test-support.h"
#include "model/lg-config-json.h"
#include "store/lg-console.h"
#include "store/lg-query-text.h"

static void
test_names_are_quoted_only_if_needed (void)
{
  static const char *const cases[][2] = {
    { "first_name", "first_name" }, { "order", "\"order\"" }, { "2nd", "\"2nd\"" },
    { "a b", "\"a b\"" },           { "a\"b", "\"a\"\"b\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = lg_query_dup_name (cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_comparison_runs_with_awkward_names (void)
{
  g_autofree char *json =
      lg_test_json ("{'format': 1, 'tables': [{'name': 'order', 'key': ['group', 'line no'],"
                    " 'columns': [{'name': 'group'}, {'name': 'line no'}, {'name': 'to'}]}]}");
  g_autoptr (LgConfig) config = lg_config_from_text (json, "test", NULL);
  g_autoptr (LgProject) project = lg_project_new_in_memory (config, NULL);
  g_autofree char *comparison = lg_query_dup_comparison (config->tables->pdata[0]);
  g_autofree char *sql = g_strconcat (
      "WITH \"order\"(\"group\", \"line no\", \"to\") AS (VALUES (1, 1, 'a'), (1, 2, NULL)),"
      " order__s(\"group\", \"line no\", \"to\") AS (VALUES (1, 1, 'a'), (1, 2, 'b'), (2, 1, 'c'))"
      " SELECT group_concat(change) FROM (",
      comparison, " ORDER BY 1, 2)", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgListing) rows = lg_console_list (project, sql, 0, &error);
  LgCell changes;

  g_assert_no_error (error);
  lg_listing_get_row (rows, 0, &changes);
  g_assert_cmpstr (changes.text, ==, "unchanged,updated,added");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/query-text/names-are-quoted-only-if-needed",
                   test_names_are_quoted_only_if_needed);
  g_test_add_func ("/query-text/comparison-runs-with-awkward-names",
                   test_comparison_runs_with_awkward_names);
  return g_test_run ();
}
