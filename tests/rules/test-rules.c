/* Each case is one rule on one extract, and the rows that it flags. */
#include "lg-test-desk.h"

#define COLUMNS                                                                                    \
  "{'name': 'id'}, {'name': 'w'}, {'name': 'v'}, {'name': 'n', 'type': 'decimal', "                \
  "'impact': 'remove_value'}, {'name': 'm', 'type': 'integer'}, {'name': 'b', 'type': 'boolean'}"

#define EXTRACT                                                                                    \
  "id,w,v,n,m,b\n"                                                                                 \
  "a,Été 5%,été,1.50,2,yes\n"                                                                  \
  "b,winter,winter,-3,-3,no\n"                                                                     \
  "c,,x,,7,\n"                                                                                     \
  "d,\"\",,oops,,y\n"                                                                              \
  "e,  ,,100000000000000000000.1,0,n\n"

#define WHEN(term) "'kind': 'row', 'invalid_when': {" term "}"

typedef struct
{
  const char *name;
  const char *rule;
  const char *rows;
} Case;

static const Case cases[] = {
  { "equals-ignores-case", WHEN ("'column': 'w', 'op': 'equals', 'value': 'WINTER'"), "b" },
  { "equals-minds-case-if-told",
    WHEN ("'column': 'w', 'op': 'equals', 'value': 'WINTER', 'case': true"), "" },
  { "equals-is-exact", WHEN ("'column': 'n', 'op': 'equals', 'values': ['1.5', '1e20']"), "a" },
  { "null-differs-from-a-value", WHEN ("'column': 'w', 'op': 'not_equals', 'value': 'winter'"),
    "acde" },
  { "null-does-not-differ-from-null", WHEN ("'column': 'w', 'op': 'not_equals', 'other': 'v'"),
    "ac" },
  { "in-a-long-list", WHEN ("'column': 'v', 'op': 'in', 'values': ['1', '2', '3', 'X', 'ÉTÉ']"),
    "ac" },
  { "not-in-passes-null", WHEN ("'column': 'v', 'op': 'not_in', 'values': ['x']"), "ab" },
  { "less-than-a-column", WHEN ("'column': 'n', 'op': 'less', 'other': 'm'"), "a" },
  { "at-most", WHEN ("'column': 'n', 'op': 'less_or_equal', 'other': 'm'"), "ab" },
  { "greater-is-exact", WHEN ("'column': 'n', 'op': 'greater', 'value': '100000000000000000000'"),
    "e" },
  { "at-least", WHEN ("'column': 'm', 'op': 'greater_or_equal', 'value': 2"), "ac" },
  { "between-excludes-both-ends", WHEN ("'column': 'm', 'op': 'between', 'values': [0, 7]"), "a" },
  { "contains-a-column", WHEN ("'column': 'w', 'op': 'contains', 'other': 'v'"), "ab" },
  { "not-contains-holds-for-null", WHEN ("'column': 'w', 'op': 'not_contains', 'value': '%'"),
    "bcde" },
  { "starts-with", WHEN ("'column': 'w', 'op': 'starts_with', 'value': 'ét'"), "a" },
  { "ends-with", WHEN ("'column': 'w', 'op': 'ends_with', 'values': ['TER', 'a winter']"), "b" },
  { "like-counts-characters", WHEN ("'column': 'v', 'op': 'like', 'value': '_t_'"), "a" },
  { "like-goes-back", WHEN ("'column': 'w', 'op': 'like', 'value': '%t%r'"), "b" },
  { "matches-minds-case", WHEN ("'column': 'w', 'op': 'matches', 'values': ['^W', 'É']"), "a" },
  { "not-matches-holds-for-null", WHEN ("'column': 'v', 'op': 'not_matches', 'value': 't'"),
    "cde" },
  { "a-bad-cell-is-not-null", WHEN ("'column': 'n', 'op': 'is_null'"), "c" },
  { "is-not-null", WHEN ("'column': 'n', 'op': 'is_not_null'"), "abe" },
  { "is-true", WHEN ("'column': 'b', 'op': 'is_true'"), "ad" },
  { "is-false", WHEN ("'column': 'b', 'op': 'is_false'"), "be" },
  { "none-keeps-unknown", WHEN ("'none': [{'column': 'b', 'op': 'is_true'}]"), "be" },
  { "any-outweighs-unknown",
    WHEN ("'any': [{'column': 'b', 'op': 'is_true'}, {'column': 'm', 'op': 'equals', 'value': 7}]"),
    "acd" },
  { "unknown-fails-if-told",
    "'kind': 'row', 'nulls': 'fail', 'valid_when': {'column': 'b', 'op': 'is_true'}", "bce" },
  { "range-passes-null",
    "'kind': 'range', 'column': 'n', 'min': -3, 'max': 1.5, 'min_inclusive': false", "be" },
  { "range-to-a-column", "'kind': 'range', 'column': 'n', 'max': {'column': 'm'}", "e" },
  { "pattern-sees-the-text", "'kind': 'pattern', 'column': 'n', 'pattern': '0$'", "be" },
  { "length-counts-characters", "'kind': 'length', 'column': 'v', 'min': 2, 'max': 3", "bc" },
  { "length-of-a-number-as-written", "'kind': 'length', 'column': 'n', 'max': 3", "ae" },
  { "digits-before-the-point", "'kind': 'digits', 'column': 'n', 'before': 1", "e" },
  { "digits-leave-out-last-zeros", "'kind': 'digits', 'column': 'n', 'after': 1", "" },
  { "digits-after-the-point", "'kind': 'digits', 'column': 'n', 'after': 0", "ae" },
  { "zero-has-no-digits", "'kind': 'digits', 'column': 'm', 'before': 0", "abc" },
  { "not-empty-null", "'kind': 'not_empty', 'column': 'w', 'mode': 'null'", "c" },
  { "not-empty-empty", "'kind': 'not_empty', 'column': 'w', 'mode': 'empty'", "cd" },
  { "not-empty-whitespace", "'kind': 'not_empty', 'column': 'w'", "cde" },
  { "sql-skips-a-bad-cell", "'kind': 'sql', 'invalid_when': 'n IS NULL -- why'", "c" },
  { "sql-sees-its-own-table", "'kind': 'sql', 'invalid_when': 'm = (SELECT max(m) FROM t)'", "c" },
};

static LgDesk *
desk_with_rule (const char *rule)
{
  g_autofree char *config =
      g_strdup_printf ("'tables': [{'name': 't', 'key': ['id'], 'columns': [" COLUMNS
                       "], 'rules': [{'code': 'r', %s}]}]",
                       rule);

  return lg_desk_new (config);
}

static void
test_case (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (LgDesk) desk = desk_with_rule (each->rule);

  g_free (lg_desk_run (desk, LG_MODE_TEST, EXTRACT));
  lg_assert_rows (
      desk, "SELECT coalesce(group_concat(key_text, ''), '') FROM lg_findings WHERE rule = 'r'",
      each->rows);
}

static void
test_runaway_pattern_fails_the_job (void)
{
  g_autoptr (LgDesk) desk = desk_with_rule (
      "'kind': 'pattern', 'column': 'w', 'pattern': '^(a+)+$', 'impact': 'warning'");

  lg_assert_test (desk, "id,w\n1,aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab\n", "failed");
  g_assert_cmpint (lg_table_result_find_rule (lg_desk_get_table (desk, 0), "r")->status, ==,
                   LG_RULE_ERROR);
}

static void
test_sql_error_fails_the_job (void)
{
  g_autoptr (LgDesk) desk = desk_with_rule ("'kind': 'sql', 'invalid_when': 'json(w) IS NULL'");

  lg_assert_test (desk, "id,w\n1,{\n", "failed");
  lg_assert_contains (lg_job_get_result (desk->job)->reason, "JSON");
}

static void
test_sql_counts_by_group (void)
{
  g_autoptr (LgDesk) desk = desk_with_rule (
      "'kind': 'sql', 'invalid_when': 'm > 0', 'group_by': ['w'], 'context': ['m']");
  const GPtrArray *groups;

  lg_assert_test (desk, "id,w,m\n1,x,1\n2,y,2\n3,y,3\n4,y,0\n", "partial r@2 r@3 r@4");
  groups = lg_table_result_find_rule (lg_desk_get_table (desk, 0), "r")->groups;
  g_assert_cmpuint (groups->len, ==, 2);
  g_assert_cmpstr (((LgGroupCount *) groups->pdata[0])->values[0], ==, "y");
  g_assert_cmpint (((LgGroupCount *) groups->pdata[0])->count, ==, 2);
  lg_assert_rows (desk, "SELECT context FROM lg_findings WHERE row = 4", "{\"m\":\"3\"}");
}

static void
test_preview_traces_each_term (void)
{
  g_autoptr (LgDesk) desk = desk_with_rule ("'enabled': false, " WHEN (
      "'all': [{'column': 'b', 'op': 'is_true'}, {'column': 'm', 'op': 'greater', 'value': 0}]"));

  desk->request->kind = LG_JOB_CHECK;
  desk->request->only_code = g_strdup ("r");
  desk->request->max_rows = 4;
  lg_assert_test (desk, EXTRACT, "partial r@2");
  g_assert_cmpuint (lg_job_get_n_traced_nodes (desk->job), ==, 3);
  g_assert_cmpint (lg_job_count_truth (desk->job, 1, LG_TRUE), ==, 2);
  g_assert_cmpint (lg_job_count_truth (desk->job, 0, LG_UNKNOWN), ==, 2);
  g_assert_cmpmem (lg_job_get_truths (desk->job, 2), 3,
                   ((guint8[]){ LG_UNKNOWN, LG_UNKNOWN, LG_TRUE }), 3);
  lg_assert_rows (desk, "SELECT count(*) FROM lg_jobs", "0");
}

static void
test_two_references_of_one_column (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 'a', 'key': ['id'], 'columns': [{'name': 'id'}]}, "
                   "{'name': 'b', 'key': ['id'], 'columns': [{'name': 'id'}]}, "
                   "{'name': 't', 'key': ['id'], 'references': [{'columns': ['x'], 'table': 'b'}], "
                   "'columns': [{'name': 'id'}, {'name': 'x', 'references': {'table': 'a'}}]}]");

  lg_desk_add (desk, "a", "id\n1\n2\n");
  lg_desk_add (desk, "b", "id\n1\n3\n");
  lg_desk_add (desk, "t", "id,x\np,1\nq,2\nr,3\n");
  lg_assert_test (desk, NULL, "partial | | reference:x:b@3 reference:x@4");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/rules/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/rules/runaway-pattern-fails-the-job", test_runaway_pattern_fails_the_job);
  g_test_add_func ("/rules/sql-error-fails-the-job", test_sql_error_fails_the_job);
  g_test_add_func ("/rules/sql-counts-by-group", test_sql_counts_by_group);
  g_test_add_func ("/rules/preview-traces-each-term", test_preview_traces_each_term);
  g_test_add_func ("/rules/two-references-of-one-column", test_two_references_of_one_column);
  return g_test_run ();
}
