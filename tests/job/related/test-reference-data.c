/* Match and download, and the maintenance jobs. */
#include "lg-test-desk.h"

static const char paired[] =
    "'tables': ["
    "{'name': 'person', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'licence'}, {'name': "
    "'name', 'required': true},"
    " {'name': 'age', 'type': 'integer'}, {'name': 'listed'}],"
    " 'rules': [{'code': 'adult', 'kind': 'range', 'column': 'age', 'min': 18}],"
    " 'reference_data': {'table': 'entry', 'match': {'number': 'licence'}, 'link': 'listed'}},"
    "{'name': 'home', 'key': ['id'], 'parent': 'person', 'reference_data': {'table': 'place', "
    "'link': 'listed'}, 'columns': ["
    " {'name': 'id', 'generate': 'H0'}, {'name': 'person', 'references': {'table': 'person'}}, "
    "{'name': 'town', 'required': true},"
    " {'name': 'listed'}, {'name': 'rank', 'type': 'integer', 'ordinal': {}}]},"
    "{'name': 'entry', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'number'}, {'name': "
    "'name'}, {'name': 'age', 'type': 'integer'}]},"
    "{'name': 'place', 'key': ['id'], 'parent': 'entry', 'columns': [{'name': 'id'}, {'name': "
    "'entry', 'references': {'table': 'entry'}}, {'name': 'town'}]}],"
    "'sources': [{'name': 'feed', 'delta': true, 'inputs': [{'table': 'person', 'download': "
    "true}]},"
    "{'name': 'tidy', 'strategy': 'delete_local', 'inputs': [{'table': 'person', 'where': "
    "{'column': 'name', 'op': 'is_not_null'}}]}]";

static LgDesk *
desk_with_directory (void)
{
  LgDesk *desk = lg_desk_new (paired);

  lg_desk_add (desk, "entry",
               "id,number,name,age\ne1,1,Ada,36\ne2,2,Bo,40\ne3,2,Bob,41\ne4,4,Di,9\ne5,5,Ed,"
               "50\ne6,,No,20\n");
  lg_desk_add (desk, "place", "id,entry,town\nx,e1,Ely\ny,e1,Ayr\nz,e5,\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_desk_use_source (desk, "feed");
  lg_desk_add (desk, "person", "id,licence,name\na,1,Ada L\nb,2,Bo\nc,3,Cy\nd,4,\ne,5,\nf,,Flo\n");
  lg_assert_every_way (
      desk, NULL, "partial +3 ~0 -0 download:ambiguous@3 adult@5 derived:invalid@6 | +0 ~0 -0");
  return desk;
}

static void
test_one_match_is_downloaded_with_its_sub_objects (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  g_assert_cmpint (lg_desk_get_table (desk, 0)->rows.downloaded, ==, 1);
  lg_assert_rows (desk, "SELECT * FROM person", "a,1,Ada L,36,e1 c,3,Cy,-,- f,-,Flo,-,-");
  lg_assert_rows (desk, "SELECT * FROM home", "H1,a,Ely,x,1 H2,a,Ayr,y,2");
  lg_assert_rows (desk, "SELECT id FROM home__s", "TEMP-home-1 TEMP-home-2");
}

static void
test_only_unmatched_rows_of_such_a_source_are_downloaded (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_use_source (desk, "feed");
  lg_desk_add (desk, "person", "id,licence\nc,1\n");
  lg_assert_save (desk, NULL, "passed +0 ~1 -0");
  lg_desk_add (desk, "person", "id,licence,name\ng,1,Gus\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT count(listed) FROM person", "1");
}

static void
test_only_local_rows_are_deleted (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_add (desk, "person", "id\na\nc\n");
  desk->request->strategy = LG_STRATEGY_DELETE_LOCAL;
  lg_assert_every_way (desk, NULL, "partial +0 ~0 -1 key:subscribed@2");
  lg_desk_use_source (desk, "tidy");
  lg_assert_every_way (desk, NULL, "partial +0 ~0 -1 key:subscribed@[a]");
  lg_assert_rows (desk, "SELECT id FROM person", "a");
}

static void
test_a_condition_chooses_rows_for_any_maintenance (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_use_source (desk, "tidy");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, NULL,
                  "refused: Only the strategies delete, delete_local and unsubscribe can choose "
                  "their rows by a condition.");
  lg_desk_use_source (desk, "tidy");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_every_way (desk, NULL, "passed +0 ~0 -3 | +0 ~0 -2");
  lg_desk_use_source (desk, "tidy");
  lg_assert_save (desk, NULL, "passed +0 ~0 -0");
}

static void
test_unsubscribing_cuts_the_links_of_the_entity (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_amend (desk, "'tables': [{'name': 'home', 'guards': [{'code': 'cut', 'threshold': 2, "
                       "'when': {'column': 'listed', 'op': 'changed'}}]}]");
  lg_desk_use_source (desk, "tidy");
  desk->request->strategy = LG_STRATEGY_UNSUBSCRIBE;
  lg_assert_every_way (desk, NULL, "failed +0 ~1 -0 | +0 ~0 -0 cut@[H1] cut@[H2]");

  lg_desk_add (desk, "person", "id\na\nc\n");
  desk->request->strategy = LG_STRATEGY_UNSUBSCRIBE;
  desk->request->reason = g_strdup ("The licence ended");
  g_ptr_array_add (desk->request->overrides, g_strdup ("cut"));
  lg_assert_every_way (desk, NULL, "passed +0 ~1 -0 | +0 ~0 -0 cut@[H1] cut@[H2]");
  lg_assert_rows (desk, "SELECT name, listed FROM person WHERE id = 'a'", "Ada L,-");
  lg_assert_rows (desk, "SELECT town, listed FROM home", "Ely,- Ayr,-");
}

static void
test_a_download_takes_the_key_of_a_row_that_the_job_deletes (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_amend (
      desk,
      "'tables': [{'name': 'room', 'key': ['id'], 'parent': 'person', 'reference_data': {'table': "
      "'place'},"
      " 'columns': [{'name': 'id'}, {'name': 'person', 'references': {'table': 'person'}}]}]");
  for (const char *const *csv = (const char *[]){ "id,licence\ng,1\n", "id,licence\nh,1\n", NULL };
       *csv != NULL; csv++)
    {
      lg_desk_use_source (desk, "feed");
      desk->request->strategy = LG_STRATEGY_REPLACE;
      lg_desk_add (desk, "person", *csv);
      g_free (lg_desk_run_every_way (desk, NULL));
    }
  lg_assert_rows (desk, "SELECT * FROM room", "x,h y,h");
}

static void
test_a_removed_column_is_not_downloaded (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  lg_desk_amend (desk, "'tables': [{'name': 'person', 'rules': [{'code': 'adult', 'kind': 'range', "
                       "'column': 'age', 'min': 18, 'impact': 'remove_column'}]}]");
  lg_desk_use_source (desk, "feed");
  lg_desk_add (desk, "person", "id,licence,age\nd,4,\n");
  lg_assert_every_way (desk, NULL, "partial +1 ~0 -0 adult@2");
  lg_assert_rows (desk, "SELECT name, age FROM person WHERE id = 'd'", "Di,-");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/reference-data/one-match-is-downloaded-with-its-sub-objects",
                   test_one_match_is_downloaded_with_its_sub_objects);
  g_test_add_func ("/reference-data/only-unmatched-rows-of-such-a-source-are-downloaded",
                   test_only_unmatched_rows_of_such_a_source_are_downloaded);
  g_test_add_func ("/reference-data/only-local-rows-are-deleted", test_only_local_rows_are_deleted);
  g_test_add_func ("/reference-data/a-condition-chooses-rows-for-any-maintenance",
                   test_a_condition_chooses_rows_for_any_maintenance);
  g_test_add_func ("/reference-data/unsubscribing-cuts-the-links-of-the-entity",
                   test_unsubscribing_cuts_the_links_of_the_entity);
  g_test_add_func ("/reference-data/a-download-takes-the-key-of-a-row-that-the-job-deletes",
                   test_a_download_takes_the_key_of_a_row_that_the_job_deletes);
  g_test_add_func ("/reference-data/a-removed-column-is-not-downloaded",
                   test_a_removed_column_is_not_downloaded);
  return g_test_run ();
}
