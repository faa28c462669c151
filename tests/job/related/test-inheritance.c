/* Copies, their origins, and the status between them. */
#include "lg-test-desk.h"

static const char places[] =
    "'tables': ["
    "{'name': 'site', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'road'}, {'name': "
    "'city'},"
    " {'name': 'open', 'type': 'boolean'}]},"
    "{'name': 'desk', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'site', 'references': "
    "{'table': 'site'}},"
    " {'name': 'street', 'required': true}, {'name': 'city'}, {'name': 'sync'}],"
    " 'inherit': {'from': 'site', 'columns': {'road': 'street', 'city': 'city'}, 'status': 'sync',"
    " 'when': {'column': 'open', 'op': 'is_true'}}}]";

static const char chain[] = "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "
                            "{'name': 'up', 'references': {'table': 't'}},"
                            " {'name': 'a'}, {'name': 'sync'}], 'inherit': {'from': 'up', "
                            "'columns': {'a': 'a'}, 'status': 'sync'}}]";

#define DESKS "SELECT street, city, sync FROM desk"

static void
assert_load (LgDesk *desk, const char *table, const char *csv, const char *expected,
             const char *desks)
{
  lg_desk_add (desk, table, csv);
  lg_assert_every_way (desk, NULL, expected);
  lg_assert_rows (desk, DESKS, desks);
}

static LgDesk *
desk_with_copies (void)
{
  LgDesk *desk = lg_desk_new (places);

  lg_desk_add (desk, "site", "id,road,city,open\ns,Elm,Ely,y\nt,Oak,Ayr,y\n");
  assert_load (desk, "desk", "id,site,street,city\na,s,,\nb,s,Own,\nc,,Ash,\n",
               "passed +2 ~0 -0 | +3 ~0 -0", "Elm,Ely,synced Own,Ely,unsynced Ash,-,-");
  return desk;
}

static void
test_a_change_reaches_synced_copies (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  assert_load (desk, "site", "id,road\ns,Fir\n", "passed +0 ~1 -0 | +0 ~0 -0",
               "Fir,Ely,synced Own,Ely,unsynced Ash,-,-");
  g_assert_cmpint (lg_desk_get_table (desk, 1)->rows.derived, ==, 1);
  g_assert_cmpint (
      ((LgColumnChanges *) lg_desk_get_table (desk, 1)->changed_columns->pdata[0])->derived_cells,
      ==, 1);
  lg_assert_rows (
      desk, "SELECT DISTINCT cause FROM lg_changes WHERE \"table\" = 'desk' AND change = 'updated'",
      "It inherits from “s” in “site”.");
}

static void
test_the_same_extract_again_changes_nothing (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_add (desk, "desk", "id,site,street,city\na,s,,\nb,s,Own,\nc,,Ash,\n");
  lg_assert_save (desk, NULL, "passed +0 ~0 -0");
  g_assert_cmpint (lg_desk_get_table (desk, 0)->rows.unchanged, ==, 3);
}

static void
test_an_edit_stops_the_sync_until_it_is_resumed (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  assert_load (desk, "desk", "id,city\na,Rye\n", "passed +0 ~1 -0",
               "Elm,Rye,unsynced Own,Ely,unsynced Ash,-,-");
  assert_load (desk, "desk", "id,site,sync\na,s,Synced\nb,t,\n", "passed +0 ~2 -0",
               "Elm,Ely,synced Oak,Ayr,synced Ash,-,-");
  assert_load (desk, "desk", "id,site,sync\na,s,unsynced\nb,,\n", "passed +0 ~2 -0",
               "Elm,Ely,unsynced Oak,Ayr,- Ash,-,-");
}

static void
test_emptying_by_hand_is_an_edit (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  desk->request->by_hand = TRUE;
  assert_load (desk, "desk", "id,site,street,city,sync\na,s,Elm,,synced\n", "passed +0 ~1 -0",
               "Elm,-,unsynced Own,Ely,unsynced Ash,-,-");
}

static void
test_a_disqualified_copy_keeps_its_values (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  assert_load (desk, "site", "id,road,open\ns,Fir,n\n", "passed +0 ~1 -0 | +0 ~0 -0",
               "Elm,Ely,disqualified Own,Ely,unsynced Ash,-,-");
  assert_load (desk, "site", "id,open\ns,y\n", "passed +0 ~1 -0 | +0 ~0 -0",
               "Fir,Ely,synced Own,Ely,unsynced Ash,-,-");
}

static void
test_a_side_effect_that_breaks_a_constraint_rejects_its_cause (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_add (desk, "site", "id,road\ns,\nt,\n");
  lg_assert_test (desk, NULL, "partial derived:invalid@2");
  assert_load (desk, "site", "id,road\ns,\nt,\n", "partial +0 ~1 -0 derived:invalid@2",
               "Elm,Ely,synced Own,Ely,unsynced Ash,-,-");
  lg_desk_add (desk, "desk", "id,site\nd,t\ne,s\nf,\n");
  lg_assert_save (desk, NULL, "partial +1 ~0 -0 derived:invalid@2 required:street@4");
  g_assert_cmpuint (lg_desk_get_table (desk, 0)->missing->len, ==, 0);
}

static void
test_a_side_effect_strands_no_row (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_amend (desk, "'tables': [{'name': 'route', 'key': ['id'], 'columns': [{'name': 'id'}, "
                       "{'name': 'to', 'references': {'table': 'desk', 'column': 'street'}}]}]");
  lg_desk_add (desk, "route", "id,to\nr,Elm\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_desk_add (desk, "site", "id,road\ns,Fir\nt,Yew\n");
  lg_assert_test (desk, NULL, "partial derived:invalid@2");
  assert_load (desk, "site", "id,road\ns,Fir\nt,Yew\n", "partial +0 ~1 -0 derived:invalid@2",
               "Elm,Ely,synced Own,Ely,unsynced Ash,-,-");

  /* The value may go once the same job takes the reference off it. */
  lg_desk_add (desk, "route", "id,to\nr,Ash\n");
  assert_load (desk, "site", "id,road\ns,Fir\n", "passed +0 ~1 -0 | +0 ~1 -0 | +0 ~0 -0",
               "Fir,Ely,synced Own,Ely,unsynced Ash,-,-");
}

static void
test_copies_face_guards (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_amend (desk, "'tables': [{'name': 'desk', 'guards': [{'code': 'moved', 'threshold': 2, "
                       "'reject_below_threshold': true,"
                       " 'when': {'column': 'city', 'op': 'changed'}}]}]");
  assert_load (desk, "site", "id,city\ns,Rye\nt,Rye\n",
               "partial +0 ~1 -0 derived:invalid@2 | +0 ~0 -0 moved@[a]",
               "Elm,Ely,synced Own,Ely,unsynced Ash,-,-");
  lg_assert_rows (desk, "SELECT city FROM site", "Ely Rye");

  /* An unsynced copy's own change is not its origin's doing. */
  lg_desk_add (desk, "site", "id,city\ns,Rye\n");
  lg_desk_add (desk, "desk", "id,sync,street,city\na,unsynced,,\nb,,,Diss\n");
  lg_assert_save (desk, NULL, "partial +0 ~1 -0 | +0 ~1 -0 moved@3");
}

static void
test_a_chain_is_followed_and_a_cycle_refused (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (chain);

  lg_assert_every_way (desk, "id,up,a\nc,b,\nb,a,\na,,1\nx,x,\n",
                       "partial +3 ~0 -0 inherit:cycle@5");
  lg_assert_every_way (desk, "id,a\na,2\n", "passed +0 ~1 -0");
  lg_assert_rows (desk, "SELECT a FROM t", "2 2 2");
  lg_assert_every_way (desk, "id,up\na,c\nd,c\n", "partial +1 ~0 -0 inherit:cycle@2");
}

static void
test_values_from_before_inheritance_are_kept (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (chain);

  lg_desk_amend (desk, "'tables': [{'name': 't', 'inherit': {}}]");
  lg_assert_save (desk, "id,up,a\na,,1\nb,a,own\nc,a,\n", "passed +3 ~0 -0");
  lg_desk_amend (desk, chain);
  lg_assert_every_way (desk, "id,a\na,2\n", "passed +0 ~1 -0");
  lg_assert_rows (desk, "SELECT a, sync FROM t", "2,- own,unsynced 2,synced");
}

static void
test_a_merge_keeps_own_values_and_the_sync (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_amend (desk, "'tables': [{'name': 'desk', 'custom_keys': 'alias'},"
                       "{'name': 'lamp', 'key': ['desk', 'n'], 'parent': 'desk', 'columns': "
                       "[{'name': 'desk', 'references': {'table': 'desk'}},"
                       " {'name': 'n'}, {'name': 'street'}, {'name': 'sync'}], 'inherit': {'from': "
                       "'desk', 'columns': {'street': 'street'}, 'status': 'sync'}}]");
  lg_desk_add (desk, "lamp", "desk,n\na,1\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  desk->request->strategy = LG_STRATEGY_BULK_MERGE;
  lg_desk_add (desk, "desk", "loser,survivor\na,c\n");
  g_free (lg_desk_run_every_way (desk, NULL));
  lg_assert_rows (desk, DESKS, "Own,Ely,unsynced Ash,Ely,unsynced");
  lg_assert_rows (desk, "SELECT * FROM lamp", "c,1,Ash,synced");
}

static void
test_an_unsynced_copy_cannot_lose_a_required_value (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  desk->request->by_hand = TRUE;
  lg_desk_add (desk, "desk", "id,site,street,city,sync\nb,s,,Ely,unsynced\n");
  lg_assert_save (desk, NULL, "failed +0 ~0 -0 derived:invalid@2");
}

static void
test_an_unknown_status_is_a_finding (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_add (desk, "desk", "id,sync\na,unsyncd\nb,synced\n");
  lg_assert_save (desk, NULL, "partial +0 ~1 -0 derived:invalid@2");
}

static void
test_a_preview_misses_no_origin_beyond_its_rows (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (places);

  desk->request->max_rows = 1;
  lg_desk_add (desk, "site", "id,road,open\ns,Elm,y\nt,Oak,y\n");
  lg_desk_add (desk, "desk", "id,site\na,t\n");
  desk->request->kind = LG_JOB_CHECK;
  lg_assert_test (desk, NULL, "passed |");
}

static void
test_guards_see_what_is_derived_after_they_reject (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies ();

  lg_desk_amend (
      desk, "'tables': [{'name': 'desk', 'guards': ["
            "{'code': 'relinked', 'threshold': 9, 'reject_below_threshold': true, 'when': "
            "{'column': 'site', 'op': 'changed'}},"
            "{'code': 'moved', 'threshold': 1, 'when': {'column': 'city', 'op': 'changed'}}]}]");
  lg_desk_add (desk, "site", "id,city\ns,Rye\nt,Ely\n");
  lg_desk_add (desk, "desk", "id,site\na,t\n");
  lg_assert_save (desk, NULL, "failed +0 ~2 -0 | +0 ~0 -0 relinked@2 moved@[a]");
  lg_assert_rows (desk, "SELECT city FROM desk", "Ely Ely -");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/inheritance/a-change-reaches-synced-copies",
                   test_a_change_reaches_synced_copies);
  g_test_add_func ("/inheritance/the-same-extract-again-changes-nothing",
                   test_the_same_extract_again_changes_nothing);
  g_test_add_func ("/inheritance/an-edit-stops-the-sync-until-it-is-resumed",
                   test_an_edit_stops_the_sync_until_it_is_resumed);
  g_test_add_func ("/inheritance/emptying-by-hand-is-an-edit", test_emptying_by_hand_is_an_edit);
  g_test_add_func ("/inheritance/a-disqualified-copy-keeps-its-values",
                   test_a_disqualified_copy_keeps_its_values);
  g_test_add_func ("/inheritance/a-side-effect-that-breaks-a-constraint-rejects-its-cause",
                   test_a_side_effect_that_breaks_a_constraint_rejects_its_cause);
  g_test_add_func ("/inheritance/a-side-effect-strands-no-row", test_a_side_effect_strands_no_row);
  g_test_add_func ("/inheritance/copies-face-guards", test_copies_face_guards);
  g_test_add_func ("/inheritance/a-chain-is-followed-and-a-cycle-refused",
                   test_a_chain_is_followed_and_a_cycle_refused);
  g_test_add_func ("/inheritance/values-from-before-inheritance-are-kept",
                   test_values_from_before_inheritance_are_kept);
  g_test_add_func ("/inheritance/a-merge-keeps-own-values-and-the-sync",
                   test_a_merge_keeps_own_values_and_the_sync);
  g_test_add_func ("/inheritance/an-unsynced-copy-cannot-lose-a-required-value",
                   test_an_unsynced_copy_cannot_lose_a_required_value);
  g_test_add_func ("/inheritance/an-unknown-status-is-a-finding",
                   test_an_unknown_status_is_a_finding);
  g_test_add_func ("/inheritance/a-preview-misses-no-origin-beyond-its-rows",
                   test_a_preview_misses_no_origin_beyond_its_rows);
  g_test_add_func ("/inheritance/guards-see-what-is-derived-after-they-reject",
                   test_guards_see_what_is_derived_after_they_reject);
  return g_test_run ();
}
