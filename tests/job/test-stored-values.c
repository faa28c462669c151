/* No impact erases a stored value that the extract did not ask to change, and no rejected record
 * takes anything from another. */
#include "lg-test-desk.h"

#define TABLE(columns, rest)                                                                       \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, " columns "]" rest "}]"
#define LOW_AND_HIGH "{'name': 'low', 'type': 'integer'}, {'name': 'high', 'type': 'integer'}"
#define ORDER(impact)                                                                              \
  ", 'rules': [{'code': 'order', 'kind': 'range', 'column': 'high', 'min': {'column': 'low'}, "    \
  "'impact': '" impact "'}]"
#define TAX(rest) "{'name': 'land'}, {'name': 'tax', 'countries': ['US']" rest "}"
#define BY_LAND ", 'country': 'land'"
#define ALL "SELECT * FROM t ORDER BY id"

static LgDesk *
desk_with (const char *config, const char *csv)
{
  LgDesk *desk = lg_desk_new (config);
  g_autofree char *line = lg_desk_run (desk, LG_MODE_SAVE, csv);

  g_assert_true (g_str_has_prefix (line, "passed"));
  return desk;
}

static void
test_a_warning_of_a_type_keeps_the_stored_value (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE ("{'name': 'n', 'type': 'integer', 'impact': 'warning'}, {'name': 'a'}", ""),
                 "id,n,a\n1,41,x\n");

  lg_assert_every_way (desk, "id,n,a\n1,forty,y\n2,fifty,z\n", "passed +1 ~1 -0 type:n@2 type:n@3");
  lg_assert_rows (desk, ALL, "1,41,y 2,-,z");
}

static void
test_a_kept_value_faces_the_rules (void)
{
  g_autoptr (LgDesk) desk = desk_with (TABLE ("{'name': 'low', 'type': 'integer', 'impact': "
                                              "'warning'}, {'name': 'high', 'type': 'integer'}",
                                              ORDER ("remove_row")),
                                       "id,low,high\n1,5,9\n2,5,9\n");

  lg_assert_every_way (desk, "id,low,high\n1,x,2\n2,x,6\n",
                       "partial +0 ~1 -0 type:low@2 derived:invalid@2 type:low@3");
}

static void
test_no_row_rests_on_one_that_the_job_deletes (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 'k', 'key': ['id'], 'columns': [{'name': 'id'}]}, {'name': "
                   "'t', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'kind'}],"
                   " 'rules': [{'code': 'known', 'kind': 'sql', 'invalid_when': 'kind NOT IN "
                   "(SELECT id FROM k)'}]}]");

  lg_desk_add (desk, "k", "id\n1\n2\n");
  lg_assert_save (desk, NULL, "passed +2 ~0 -0");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_desk_add (desk, "k", "id\n1\n");
  lg_desk_add (desk, "t", "id,kind\na,1\nb,2\n");
  lg_assert_every_way (desk, NULL, "partial +0 ~0 -1 | +1 ~0 -0 derived:invalid@3");
}

static void
test_a_value_that_was_not_sent_is_not_removed (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE (LOW_AND_HIGH, ORDER ("remove_value")), "id,low,high\n1,1,5\n2,1,5\n");

  lg_assert_every_way (desk, "id,low\n1,9\n2,2\n", "partial +0 ~1 -0 order@2");
  lg_assert_rows (desk, ALL, "1,1,5 2,2,5");
  lg_assert_rows (desk, "SELECT DISTINCT impact FROM lg_findings WHERE rule = 'order'",
                  "remove_row");
}

static void
test_removing_an_absent_column_rejects_nothing (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE (LOW_AND_HIGH, ORDER ("remove_column")), "id,low,high\n1,1,5\n");

  lg_assert_save (desk, "id,low\n1,9\n", "partial +0 ~1 -0 order@2");
  lg_assert_rows (desk, ALL, "1,9,5");
}

static void
test_no_row_is_added_without_a_removed_required_column (void)
{
  g_autoptr (LgDesk) desk = desk_with (
      TABLE ("{'name': 'a', 'required': true, 'impact': 'remove_column'}, {'name': 'b'}", ""),
      "id,a,b\n1,x,x\n");

  lg_assert_every_way (desk, "id,a,b\n1,,y\n2,z,z\n", "partial +0 ~1 -0 required:a@2 required:a@3");
  lg_assert_rows (desk, ALL, "1,x,y");
}

static void
test_an_unknown_key_lacks_no_unsent_column (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE ("{'name': 'a', 'required': true, 'impact': 'fail_job'}, {'name': 'b'}",
                        ", 'rules': [{'code': 'q', 'kind': 'sql', 'invalid_when': 'a IS NULL', "
                        "'impact': 'fail_job'}]"),
                 "id,a,b\n1,x,x\n");

  desk->request->strategy = LG_STRATEGY_UPDATE;
  lg_assert_save (desk, "id,b\n1,y\n2,z\n", "partial +0 ~1 -0 key:unknown@3");
}

static void
test_a_slip_in_the_country_erases_nothing (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE (TAX ("") ", {'name': 'sin', 'countries': ['CA']}", BY_LAND),
                 "id,land,tax\n1,US,a\n2,US,b\n3,US,c\n4,US,d\n");

  lg_assert_every_way (desk, "id,land,tax\n1,,a\n2,USA,b\n3,CA,c\n4,FR,\n",
                       "partial +0 ~2 -0 country:tax@2 country:tax@3 country:tax@4");
  lg_assert_rows (desk, "SELECT land, tax FROM t ORDER BY id", "US,a US,b CA,- FR,-");
  lg_assert_save (desk, "id,land\n1,us\n2,US\n", "partial +0 ~0 -0 country:tax@2");
}

static void
test_a_row_that_moves_meets_its_new_country (void)
{
  g_autoptr (LgDesk) desk =
      desk_with (TABLE (TAX (", 'required': true"), BY_LAND), "id,land\n1,CA\n2,CA\n");

  lg_assert_every_way (desk, "id,land\n1,US\n2,MX\n", "partial +0 ~1 -0 required:tax@2");
}

#define TWO_UNIQUE "{'name': 'a', 'unique': true}, {'name': 'b', 'unique': true}"

static void
test_a_rejected_record_takes_no_unique_value (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (TWO_UNIQUE, ""));

  lg_assert_every_way (desk, "id,a,b\n1,a,1\n2,b,1\n3,b,3\n", "partial +2 ~0 -0 unique:b@3");
}

static void
test_nor_does_one_that_falls_later (void)
{
  g_autoptr (LgDesk) desk = desk_with (
      TABLE (TWO_UNIQUE,
             ", 'guards': [{'code': 'g', 'threshold': 9, 'reject_below_threshold': true, "
             "'when': {'column': 'b', 'op': 'changed'}}]"),
      "id,a,b\n1,a,1\n");

  lg_assert_every_way (desk, "id,a,b\n1,b,2\n2,b,3\n", "partial +1 ~0 -0 g@2");
  lg_assert_rows (desk, ALL, "1,a,1 2,b,3");
}

static void
test_a_stored_value_has_no_spelling_to_judge (void)
{
  g_autoptr (LgDesk) desk = desk_with (TABLE ("{'name': 'n', 'type': 'decimal'}",
                                              ", 'rules': [{'code': 'cents', 'kind': 'pattern', "
                                              "'column': 'n', 'pattern': '[.][0-9]{2}$'}]"),
                                       "id,n\n1,1.50\n");

  desk->request->kind = LG_JOB_CHECK;
  lg_assert_test (desk, NULL, "passed");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/stored-values/a-warning-of-a-type-keeps-the-stored-value",
                   test_a_warning_of_a_type_keeps_the_stored_value);
  g_test_add_func ("/stored-values/a-value-that-was-not-sent-is-not-removed",
                   test_a_value_that_was_not_sent_is_not_removed);
  g_test_add_func ("/stored-values/removing-an-absent-column-rejects-nothing",
                   test_removing_an_absent_column_rejects_nothing);
  g_test_add_func ("/stored-values/no-row-is-added-without-a-removed-required-column",
                   test_no_row_is_added_without_a_removed_required_column);
  g_test_add_func ("/stored-values/an-unknown-key-lacks-no-unsent-column",
                   test_an_unknown_key_lacks_no_unsent_column);
  g_test_add_func ("/stored-values/a-slip-in-the-country-erases-nothing",
                   test_a_slip_in_the_country_erases_nothing);
  g_test_add_func ("/stored-values/a-row-that-moves-meets-its-new-country",
                   test_a_row_that_moves_meets_its_new_country);
  g_test_add_func ("/stored-values/a-rejected-record-takes-no-unique-value",
                   test_a_rejected_record_takes_no_unique_value);
  g_test_add_func ("/stored-values/nor-does-one-that-falls-later",
                   test_nor_does_one_that_falls_later);
  g_test_add_func ("/stored-values/a-stored-value-has-no-spelling-to-judge",
                   test_a_stored_value_has_no_spelling_to_judge);
  g_test_add_func ("/stored-values/a-kept-value-faces-the-rules",
                   test_a_kept_value_faces_the_rules);
  g_test_add_func ("/stored-values/no-row-rests-on-one-that-the-job-deletes",
                   test_no_row_rests_on_one_that_the_job_deletes);
  return g_test_run ();
}
