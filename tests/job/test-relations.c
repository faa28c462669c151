/* References, unique columns, sub-objects, ordinals and generated values. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"

#define TO(table, column) "'references': {'table': '" table "', 'column': '" column "'}"
#define OWNER                                                                                      \
  "{'name': 'owner', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'code', 'required': "     \
  "true}]}"
#define PET(rest)                                                                                  \
  "{'name': 'pet', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'owner', " TO (             \
      "owner", "id") "}" rest "}"
#define VISIT                                                                                      \
  "{'name': 'visit', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'pet', " TO ("pet",       \
                                                                                      "id") "}]}"
#define RANKED_PET(guards)                                                                         \
  PET (", {'name': 'alive', 'type': 'boolean'}, {'name': 'rank', 'type': 'integer', 'ordinal': "   \
       "{'active_when': {'column': 'alive', 'op': 'is_true'}}}], 'parent': 'owner', 'guards': "    \
       "[" guards "]")

static void
test_rejection_passes_down_a_chain (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" OWNER ", " PET ("]") ", " VISIT "]");

  lg_desk_add (desk, "visit", "id,pet\nv,p\nw,q\nx,none\n");
  lg_desk_add (desk, "pet", "id,owner\np,a\nq,b\n");
  lg_desk_add (desk, "owner", "id,code\na,\nb,B\n");
  lg_assert_save (desk, NULL,
                  "partial +1 ~0 -0 parent_rejected:pet@2 reference:pet@4 | +1 ~0 -0 "
                  "parent_rejected:owner@2 | +1 ~0 -0 required:code@2");
}

static void
test_a_reference_may_name_another_column (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" OWNER ", {'name': 'bill', 'key': ['id'], 'columns': "
                   "[{'name': 'id'}, {'name': 'to', " TO ("owner", "code") "}]}]");

  lg_desk_add (desk, "owner", "id,code\na,A\nb,B\n");
  lg_desk_add (desk, "bill", "id,to\n1,A\n2,a\n");
  lg_assert_save (desk, NULL, "partial +2 ~0 -0 | +1 ~0 -0 reference:to@3");
  lg_desk_add (desk, "owner", "id,code\na,Z\nb,Y\n");
  lg_assert_save (desk, NULL, "partial +0 ~1 -0 key:referenced@2");
  lg_desk_add (desk, "owner", "id\na\nb\n");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, NULL, "partial +0 ~0 -1 key:referenced@2");
  lg_desk_add (desk, "owner", "id,code\na,Z\n");
  lg_desk_add (desk, "bill", "id,to\n1,Z\n");
  lg_assert_save (desk, NULL, "passed +0 ~1 -0 | +0 ~1 -0");
}

static void
test_a_row_can_go_once_its_user_moves (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" OWNER ", " PET ("]") "]");

  lg_desk_add (desk, "owner", "id,code\na,A\nb,B\nc,C\n");
  lg_desk_add (desk, "pet", "id,owner\np,a\nq,b\n");
  lg_assert_save (desk, NULL, "passed +3 ~0 -0 | +2 ~0 -0");
  lg_desk_add (desk, "owner", "id,code\nc,C\n");
  lg_desk_add (desk, "pet", "id,owner\np,c\nq,b\nr,a\n");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, NULL, "partial +0 ~0 -1 key:referenced@[b] | +0 ~1 -0 reference:owner@4");
}

static void
test_a_sub_object_in_use_holds_its_parent (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" OWNER ", " PET ("], 'parent': 'owner'") ", " VISIT "]");

  lg_desk_add (desk, "owner", "id,code\na,A\nb,B\n");
  lg_desk_add (desk, "pet", "id,owner\np,a\nq,a\nr,b\n");
  lg_desk_add (desk, "visit", "id,pet\nv,p\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_desk_add (desk, "owner", "id\na\nb\n");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, NULL, "partial +0 ~0 -1 key:referenced@2 | +0 ~0 -1 key:referenced@[p]");
  lg_assert_rows (desk, "SELECT id FROM pet ORDER BY id", "p q");
}

static void
test_unique_follows_a_chain_of_rejections (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': "
                                         "[{'name': 'id'}, {'name': 'seat', 'unique': true}]}]");

  lg_assert_save (desk, "id,seat\na,1\nb,2\nc,3\nd,4\n", "passed +4 ~0 -0");
  lg_assert_save (desk, "id,seat\na,2\nb,3\nc,4\ne,5\n",
                  "partial +1 ~0 -0 unique:seat@2 unique:seat@3 unique:seat@4");
  lg_assert_save (desk, "id,seat\na,2\nb,3\nc,1\n", "passed +0 ~3 -0");
}

static LgDesk *
desk_with_ranked_pets (const char *config)
{
  LgDesk *desk = lg_desk_new (config);

  lg_desk_add (desk, "owner", "id,code\na,A\nb,B\n");
  lg_desk_add (desk, "pet", "id,owner,alive\np,a,n\nq,a,y\nr,a,y\ns,b,y\n");
  lg_assert_save (desk, NULL, "passed +2 ~0 -0 | +4 ~0 -0");
  lg_assert_rows (desk, "SELECT rank FROM pet ORDER BY id", "3 1 2 1");
  return desk;
}

static void
test_ordinals_follow_their_siblings (void)
{
  g_autoptr (LgDesk) desk = desk_with_ranked_pets ("'tables': [" OWNER ", " RANKED_PET ("") "]");

  lg_desk_add (desk, "pet", "id,owner\nq,b\n");
  lg_assert_every_way (desk, NULL, "passed +0 ~1 -0");
  g_assert_cmpint (lg_desk_get_table (desk, 0)->rows.derived, ==, 3);
  lg_assert_rows (desk, "SELECT id, rank FROM pet__s ORDER BY id", "p,2 q,1 r,1 s,2");
  lg_assert_rows (desk, "SELECT id FROM owner__s ORDER BY id", "a b");
  lg_desk_add (desk, "pet", "id,rank\ns,7\n");
  lg_assert_save (desk, NULL, "passed +0 ~0 -0");
}

static void
test_a_guard_on_derived_changes_rejects_their_cause (void)
{
  g_autoptr (LgDesk) desk = desk_with_ranked_pets ("'tables': [" OWNER ", " RANKED_PET (
      "{'code': 'g', 'threshold': 9, 'reject_below_threshold': true, 'when': {'column': 'rank', "
      "'old': {'op': 'equals', 'value': 3}}}") "]");

  lg_desk_add (desk, "pet", "id\nq\ns\n");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, NULL, "partial +0 ~0 -1 derived:invalid@2 g@[p]");
  lg_assert_rows (desk, "SELECT id, rank FROM pet ORDER BY id", "p,3 q,1 r,2");
}

static void
test_generated_values_skip_those_in_use (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': "
                   "'card', 'generate': 'A-0', 'required': true}]}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);

  lg_assert_save (desk, "id,card\na,\nb,A-2\nc,\n", "passed +3 ~0 -0");
  lg_assert_simulate (desk, "id,card\na,\nd,\n", "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT card FROM t__s", "X-9");
  lg_result_unref (lg_test_commit (project, 2, NULL));
  lg_assert_rows (desk, "SELECT card FROM t ORDER BY id", "A-1 A-2 A-3 A-4");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/relations/rejection-passes-down-a-chain", test_rejection_passes_down_a_chain);
  g_test_add_func ("/relations/a-reference-may-name-another-column",
                   test_a_reference_may_name_another_column);
  g_test_add_func ("/relations/a-row-can-go-once-its-user-moves",
                   test_a_row_can_go_once_its_user_moves);
  g_test_add_func ("/relations/a-sub-object-in-use-holds-its-parent",
                   test_a_sub_object_in_use_holds_its_parent);
  g_test_add_func ("/relations/unique-follows-a-chain-of-rejections",
                   test_unique_follows_a_chain_of_rejections);
  g_test_add_func ("/relations/ordinals-follow-their-siblings",
                   test_ordinals_follow_their_siblings);
  g_test_add_func ("/relations/a-guard-on-derived-changes-rejects-their-cause",
                   test_a_guard_on_derived_changes_rejects_their_cause);
  g_test_add_func ("/relations/generated-values-skip-those-in-use",
                   test_generated_values_skip_those_in_use);
  return g_test_run ();
}
