/* A new custom key or generated value never leads to the wrong row. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"

static const char people[] =
    "'tables': ["
    "{'name': 'person', 'key': ['id'], 'custom_keys': 'alias', 'columns': ["
    " {'name': 'id', 'generate': 'P00'}, {'name': 'name', 'required': true},"
    " {'name': 'boss', 'references': {'table': 'person'}, 'impact': 'remove_value'}]},"
    "{'name': 'phone', 'key': ['number'], 'parent': 'person', 'columns': ["
    " {'name': 'number'}, {'name': 'person', 'references': {'table': 'person'}}]}],"
    "'sources': [{'name': 'crm', 'delta': true, 'system': 'CRM', 'inputs': ["
    " {'table': 'person', 'custom_key': {'header': 'ref'}, 'custom_references': [{'column': "
    "'boss'}]},"
    " {'table': 'phone', 'custom_references': [{'column': 'person'}]}]},"
    "{'name': 'keys', 'delta': true, 'strategy': 'replace', 'inputs': [{'table': 'alias'}]}]";

static LgDesk *
desk_with_people (void)
{
  LgDesk *desk = lg_desk_new (people);

  lg_desk_add (desk, "person", "id,name\nP01,Ada\nP02,Bo\nP03,Cy\n");
  lg_assert_save (desk, NULL, "passed +3 ~0 -0");
  return desk;
}

static char *
send (LgDesk *desk, const char *persons, const char *phones)
{
  lg_desk_use_source (desk, "crm");
  lg_desk_add (desk, "person", persons);
  if (phones != NULL)
    lg_desk_add (desk, "phone", phones);
  return lg_desk_run_every_way (desk, NULL);
}

static void
test_a_rejected_records_custom_key_names_no_parent (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_assert_text (send (desk, "ref,id,name\nk1,P01,Ada\nk2,P01,Di\nk3,P02,\n",
                        "number,person\n1,k1\n2,k2\n3,k3\n"),
                  "partial +0 ~0 -0 key:duplicate@3 required:name@4 | "
                  "+1 ~0 -0 custom_key:unknown@3 custom_key:unknown@4 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM phone", "1,P01");
}

static void
test_what_rests_on_a_fallen_record_falls_in_turn (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_assert_text (send (desk, "ref,id,name,boss\nk3,P03,Cy,k2\nk2,P02,Bo,k1\nk1,P01,,\nk4,,Di,\n",
                        "number,person\n3,k3\n"),
                  "partial +1 ~0 -0 custom_key:unknown@2 custom_key:unknown@3 required:name@4 | "
                  "+0 ~0 -0 custom_key:unknown@2 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT value, person FROM alias", "k4,P04");
}

static void
test_a_rejected_records_custom_key_matches_no_row (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_desk_amend (desk, "'tables': [{'name': 'person', 'duplicates': 'keep_last'}]");
  lg_assert_text (
      send (desk, "ref,id,name\nk1,P01,Ada\nk1,,Eve\nk2,,Flo\nk2,,Gus\n", NULL),
      "partial +1 ~0 -0 key:duplicate@2 custom_key:unknown@3 key:duplicate@4 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT name FROM person", "Ada Bo Cy Gus");
}

static void
test_a_full_list_of_custom_keys_spares_those_remembered (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  g_free (send (desk, "ref,id,name\nk1,P01,Ada\n", NULL));
  lg_desk_add (desk, "person", "loser,survivor\nP03,P02\n");
  desk->request->strategy = LG_STRATEGY_BULK_MERGE;
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_desk_use_source (desk, "keys");
  lg_desk_add (desk, "alias", "system,item,value,person\nCRM,id,k2,P02\nHR,id,7,P01\n");
  lg_assert_save (desk, NULL, "passed +2 ~0 -0");
  lg_desk_use_source (desk, "keys");
  lg_desk_add (desk, "alias", "system,item,value,person\nHR,id,7,P01\n");
  lg_assert_save (desk, NULL, "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT value FROM alias ORDER BY 1", "7 P03 k1");
}

static void
test_a_blank_key_stops_a_full_list_from_deleting (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_desk_add (desk, "person", "id,name\nP01,Ada\nP02,Bo\n,Cy\n");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, NULL, "failed +1 ~0 -1 key:unreadable");
  lg_desk_add (desk, "person", "id,name\nP01,Ada\nP02,Bo\nP03,Cy\n,Di\n");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
}

static void
delete_rows (LgDesk *desk, const char *csv, const char *expected)
{
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_every_way (desk, csv, expected);
}

static void
test_a_lost_value_is_not_given_out_again (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': ["
                                         "{'name': 'id', 'type': 'integer', 'generate': '000'},"
                                         "{'name': 'code', 'generate': 'A-0'}, {'name': 'a'}]}]");

  lg_assert_save (desk, "id,code\n1,A-1\n2,A-2\n3,A-4\n5,B-0\n7,other\n", "passed +5 ~0 -0");
  delete_rows (desk, "id\n2\n5\n3\n", "passed +0 ~0 -3");
  lg_assert_every_way (desk, "id,code\n1,A-9\n", "passed +0 ~1 -0");
  lg_assert_every_way (desk, "a\nx\ny\nz\n", "passed +3 ~0 -0");
  lg_assert_rows (desk, "SELECT id, code FROM t WHERE a IS NOT NULL", "4,A-3 6,A-5 8,A-6");
}

static void
test_undoing_a_deletion_restores_the_counter (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  lg_desk_add (desk, "person", "id\nP01\n");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, NULL, "passed +0 ~0 -1");
  g_assert_true (lg_job_undo (project, 2, NULL));
  g_assert_true (lg_job_undo (project, 1, NULL));
  lg_desk_add (desk, "person", "name\nDi\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT id FROM person", "P01");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/new-keys/a-rejected-records-custom-key-names-no-parent",
                   test_a_rejected_records_custom_key_names_no_parent);
  g_test_add_func ("/new-keys/what-rests-on-a-fallen-record-falls-in-turn",
                   test_what_rests_on_a_fallen_record_falls_in_turn);
  g_test_add_func ("/new-keys/a-rejected-records-custom-key-matches-no-row",
                   test_a_rejected_records_custom_key_matches_no_row);
  g_test_add_func ("/new-keys/a-full-list-of-custom-keys-spares-those-remembered",
                   test_a_full_list_of_custom_keys_spares_those_remembered);
  g_test_add_func ("/new-keys/a-blank-key-stops-a-full-list-from-deleting",
                   test_a_blank_key_stops_a_full_list_from_deleting);
  g_test_add_func ("/new-keys/a-lost-value-is-not-given-out-again",
                   test_a_lost_value_is_not_given_out_again);
  g_test_add_func ("/new-keys/undoing-a-deletion-restores-the-counter",
                   test_undoing_a_deletion_restores_the_counter);
  return g_test_run ();
}
