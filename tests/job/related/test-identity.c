/* Generated keys and custom keys. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"

static const char people[] =
    "'tables': ["
    "{'name': 'person', 'key': ['id'], 'custom_keys': 'alias', 'columns': ["
    " {'name': 'id', 'generate': 'P00'}, {'name': 'name', 'required': true},"
    " {'name': 'boss', 'references': {'table': 'person'}}],"
    " 'rules': [{'code': 'ours', 'kind': 'pattern', 'column': 'id', 'pattern': '^P'}],"
    " 'guards': [{'code': 'renamed', 'threshold': 9, 'when': {'column': 'name', 'op': "
    "'changed'}}]},"
    "{'name': 'phone', 'key': ['person', 'number'], 'parent': 'person', 'columns': ["
    " {'name': 'person', 'references': {'table': 'person'}}, {'name': 'number'}]}],"
    "'sources': ["
    "{'name': 'crm', 'delta': true, 'system': 'CRM', 'inputs': ["
    " {'table': 'phone', 'custom_references': [{'column': 'person'}]},"
    " {'table': 'person', 'custom_key': {'header': 'Ref'}, 'custom_references': [{'column': "
    "'boss'}]}]},"
    "{'name': 'hr', 'delta': true, 'system': 'HR', 'inputs': [{'table': 'person', 'custom_key': "
    "{'header': 'id'}}]}]";

static void
send (LgDesk *desk, const char *source, const char *table, const char *csv)
{
  lg_desk_use_source (desk, source);
  lg_desk_add (desk, table, csv);
}

static void
test_children_share_a_temporary_id (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  lg_desk_add (desk, "person", "id,name,boss\n,Ada,TEMP-bo\nTEMP-bo,Bo,\nP01,Cy,\n");
  lg_desk_add (desk, "phone", "person,number\nTEMP-bo,1\nTEMP-nobody,2\n");
  lg_assert_every_way (desk, NULL, "partial +3 ~0 -0 | +1 ~0 -0 reference:person@3");
  lg_assert_rows (desk, "SELECT id, boss FROM person__s", "TEMP-person-1,TEMP-bo TEMP-bo,- P01,-");
  lg_assert_rows (desk, "SELECT * FROM person", "P02,Ada,P03 P03,Bo,- P01,Cy,-");
  lg_assert_rows (desk, "SELECT * FROM phone", "P03,1");
}

static void
test_an_integer_key_is_negative_until_saved (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': ["
                   "{'name': 'id', 'type': 'integer', 'generate': '000'}, {'name': 'a'}]}]");

  lg_assert_every_way (desk, "a\nx\ny\n", "passed +2 ~0 -0");
  lg_assert_rows (desk, "SELECT id FROM t__s", "-1000001 -1000002");
  lg_assert_save (desk, "id,a\n1,x\n2,y\n,z\n", "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT id FROM t", "1 2 3");
}

static void
test_no_key_is_generated_for_what_is_no_new_row (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  lg_desk_add (desk, "person", "Person No,name\nP01,Ada\n");
  lg_assert_test (
      desk, NULL,
      "failed structure:missing_key_column structure:renamed_column structure:unknown_column");
  lg_desk_add (desk, "person", "id,name\n,Ada\n,Total\n");
  lg_assert_test (desk, NULL, "partial structure:totals_row@3");
  lg_desk_add (desk, "person", "id,name\n,Ada\n");
  desk->request->strategy = LG_STRATEGY_UPDATE;
  lg_assert_test (desk, NULL, "failed key:missing@2");
}

static void
test_a_custom_key_is_remembered_and_matched (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  send (desk, "crm", "phone", "person,number\nc2,1\nc3,2\nc9,3\n");
  send (desk, "crm", "person", "ref,name,boss\nc1,Ada,c2\nc2,Bo,\nc3,,\n,Di,\n");
  lg_assert_every_way (desk, NULL,
                       "partial +2 ~0 -0 required:name@4 key:missing@5 | +1 ~0 -0 "
                       "parent_rejected:person@3 custom_key:unknown@4 | +0 ~0 -0");
  g_assert_cmpint (lg_desk_get_table (desk, 2)->rows.derived_added, ==, 2);
  lg_assert_rows (desk, "SELECT * FROM person", "P01,Ada,P02 P02,Bo,-");
  lg_assert_rows (desk, "SELECT * FROM alias", "CRM,id,c1,P01 CRM,id,c2,P02");
  lg_assert_rows (desk, "SELECT * FROM phone", "P02,1");

  send (desk, "crm", "person", "ref,name\nc1,Ada\nc2,Bob\n");
  lg_assert_every_way (desk, NULL, "passed +0 ~1 -0 renamed@3");
  lg_assert_rows (desk, "SELECT value FROM alias__s", "c2");
}

static void
test_each_system_has_its_own_keys (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  send (desk, "crm", "person", "ref,name\n7,Ada\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0 | +0 ~0 -0");
  send (desk, "hr", "person", "id,name\n7,Bo\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT system, person FROM alias", "CRM,P01 HR,P02");
  send (desk, "hr", "person", "id\n7\n8\n");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_every_way (desk, NULL, "partial +0 ~0 -1 custom_key:unknown@3 | +0 ~0 -1");
  send (desk, "hr", "person", "name\nCy\n");
  lg_assert_test (desk, NULL, "failed structure:missing_key_column");
}

static void
test_a_custom_key_has_one_entity (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  send (desk, "crm", "person", "ref,id,name\nc1,P10,Ada\n,P11,Bo\n");
  lg_assert_save (desk, NULL, "passed +2 ~0 -0 | +0 ~0 -0");
  send (desk, "crm", "person",
        "ref,id,name\nc1,P11,Bo\nc2,P12,Cy\nc2,P13,Di\nc3,,Ed\nc3,P14,Flo\nc4,,Gus\nc4,,Hal\n");
  lg_assert_every_way (desk, NULL,
                       "partial +3 ~0 -0 custom_key:taken@2 custom_key:claimed@4 "
                       "custom_key:claimed@6 key:duplicate@8 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT value, person FROM alias", "c1,P10 c2,P12 c3,P01 c4,P02");
}

static void
test_sources_that_run_together_share_new_rows (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autofree char *first = lg_test_write ("first.csv", "ref,name\nc1,Ada\n", -1);
  g_autofree char *second = lg_test_write ("second.csv", "ref,name\nc2,Bo\nc1,Ada L\n", -1);
  LgStatus status;

  lg_desk_amend (desk, "'sources': ["
                       "{'name': 'crm', 'delta': true, 'system': 'CRM', 'inputs': [{'table': "
                       "'person', 'file': 'first.csv', 'custom_key': {'header': 'ref'}}]},"
                       "{'name': 'hr', 'delta': true, 'system': 'CRM', 'inputs': [{'table': "
                       "'person', 'file': 'second.csv', 'custom_key': {'header': 'ref'}}]}]");
  desk->request->mode = LG_MODE_SIMULATION;
  g_ptr_array_unref (lg_job_run_all (desk->request, &status, NULL, NULL));
  g_assert_cmpint (status, ==, LG_STATUS_PASSED);
  lg_result_unref (lg_test_commit (project, 2, NULL));
  lg_assert_rows (desk, "SELECT id, name FROM person", "P01,Ada L P02,Bo");
  lg_assert_rows (desk, "SELECT value, person FROM alias", "c1,P01 c2,P02");
}

static void
test_a_full_list_keeps_the_row_of_a_taken_custom_key (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  send (desk, "crm", "person", "ref,id,name\nc1,P10,Ada\nc2,P11,Bo\nc3,P12,Cy\n");
  lg_assert_save (desk, NULL, "passed +3 ~0 -0 | +0 ~0 -0");
  send (desk, "crm", "person", "ref,id,name\nc1,P01,Ada\nc2,P11,Bo\n");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_every_way (desk, NULL, "partial +0 ~0 -1 custom_key:taken@2 | +0 ~0 -1");
  lg_assert_rows (desk, "SELECT id FROM person", "P10 P11");
}

static void
test_rules_on_a_reference_see_only_real_ids (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  lg_desk_amend (desk, "'tables': [{'name': 'phone', 'rules': [{'code': 'ours', 'kind': 'pattern', "
                       "'column': 'person', 'pattern': '^P'}]}]");
  send (desk, "crm", "phone", "person,number\nc1,1\n");
  send (desk, "crm", "person", "ref,name\nc1,Ada\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0 | +1 ~0 -0 | +0 ~0 -0");
  send (desk, "crm", "phone", "person,number\nc1,2\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_desk_add (desk, "phone", "person,number\nQ1,2\n");
  lg_assert_test (desk, NULL, "failed ours@2");
}

static void
test_a_preview_misses_no_custom_key_beyond_its_rows (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (people);

  send (desk, "crm", "phone", "person,number\nc2,1\n");
  send (desk, "crm", "person", "ref,name\nc1,Ada\nc2,Bo\n");
  desk->request->max_rows = 1;
  desk->request->kind = LG_JOB_CHECK;
  lg_assert_test (desk, NULL, "passed |");
}

static const char tickets[] =
    "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id', 'generate': 'T0'}, "
    "{'name': 'a'},"
    " {'name': 'code', 'generate': 'C0'}, {'name': 'up', 'references': {'table': 't'}}]}],"
    "'sources': [{'name': 'one', 'delta': true, 'inputs': [{'table': 't', 'file': 'one.csv'}]},"
    "{'name': 'two', 'delta': true, 'inputs': [{'table': 't', 'file': 'two.csv'}]}]";

static void
test_sources_that_run_together_commit_what_they_would_save (void)
{
  g_autofree char *one = lg_test_write ("one.csv", "id,a,up\nTEMP-x,1,\nk,2,TEMP-x\n", -1);
  g_autofree char *two = lg_test_write ("two.csv", "id,a,up\nTEMP-x,3,\nk,4,TEMP-x\n,5,\n", -1);
  g_autoptr (LgDesk) desk = lg_desk_new (tickets);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  const char *saved = "T1,1,C1,- k,4,C2,T2 T2,3,C3,- T3,5,C4,-";
  LgStatus status;

  desk->request->mode = LG_MODE_SIMULATION;
  g_ptr_array_unref (lg_job_run_all (desk->request, &status, NULL, NULL));
  lg_result_unref (lg_test_commit (project, 2, NULL));
  lg_assert_rows (desk, "SELECT * FROM t", saved);
  g_assert_true (lg_job_undo (project, 4, NULL));
  lg_assert_rows (desk, "SELECT count(*) FROM t", "0");

  desk->request->mode = LG_MODE_SAVE;
  g_ptr_array_unref (lg_job_run_all (desk->request, &status, NULL, NULL));
  lg_assert_rows (desk, "SELECT * FROM t", saved);
}

static void
test_a_sent_placeholder_is_a_finding (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (tickets);

  lg_assert_every_way (desk, "id,code\na,C9\nb,C8\n", "partial +1 ~0 -0 type:code@2");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/identity/children-share-a-temporary-id", test_children_share_a_temporary_id);
  g_test_add_func ("/identity/an-integer-key-is-negative-until-saved",
                   test_an_integer_key_is_negative_until_saved);
  g_test_add_func ("/identity/no-key-is-generated-for-what-is-no-new-row",
                   test_no_key_is_generated_for_what_is_no_new_row);
  g_test_add_func ("/identity/a-custom-key-is-remembered-and-matched",
                   test_a_custom_key_is_remembered_and_matched);
  g_test_add_func ("/identity/each-system-has-its-own-keys", test_each_system_has_its_own_keys);
  g_test_add_func ("/identity/a-custom-key-has-one-entity", test_a_custom_key_has_one_entity);
  g_test_add_func ("/identity/sources-that-run-together-share-new-rows",
                   test_sources_that_run_together_share_new_rows);
  g_test_add_func ("/identity/a-full-list-keeps-the-row-of-a-taken-custom-key",
                   test_a_full_list_keeps_the_row_of_a_taken_custom_key);
  g_test_add_func ("/identity/rules-on-a-reference-see-only-real-ids",
                   test_rules_on_a_reference_see_only_real_ids);
  g_test_add_func ("/identity/a-preview-misses-no-custom-key-beyond-its-rows",
                   test_a_preview_misses_no_custom_key_beyond_its_rows);
  g_test_add_func ("/identity/sources-that-run-together-commit-what-they-would-save",
                   test_sources_that_run_together_commit_what_they_would_save);
  g_test_add_func ("/identity/a-sent-placeholder-is-a-finding",
                   test_a_sent_placeholder_is_a_finding);
  return g_test_run ();
}
