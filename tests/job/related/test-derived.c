/* Derived changes face the rules, and a second load of an extract changes nothing. */
#include "lg-test-desk.h"

#define COPIES(column, rules)                                                                      \
  "'tables': [{'name': 'o', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v', 'type': "     \
  "'integer'}]},"                                                                                  \
  "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'o', 'references': "          \
  "{'table': 'o'}},"                                                                               \
  " {'name': 'v', 'type': 'integer'" column "}, {'name': 'sync'}], 'rules': [" rules "],"          \
  " 'inherit': {'from': 'o', 'columns': {'v': 'v'}, 'status': 'sync'}}]"
#define SMALL(rest) "{'code': 'small', 'kind': 'range', 'column': 'v', 'max': 9" rest "}"
#define RANKED(rest)                                                                               \
  "'tables': [{'name': 'p', 'key': ['id'], 'columns': [{'name': 'id'}]},"                          \
  "{'name': 't', 'key': ['id'], 'parent': 'p', 'columns': [{'name': 'id'}, {'name': 'p', "         \
  "'references': {'table': 'p'}},"                                                                 \
  " {'name': 'rank', 'type': 'integer', 'ordinal': {}}]" rest "}]"
#define RANKS "SELECT id FROM t ORDER BY rank"

static void
assert_load (LgDesk *desk, const char *table, const char *csv, const char *expected)
{
  lg_desk_add (desk, table, csv);
  lg_assert_every_way (desk, NULL, expected);
}

static LgDesk *
desk_with_copies (const char *config)
{
  LgDesk *desk = lg_desk_new (config);

  lg_desk_add (desk, "o", "id,v\n1,5\n2,5\n3,5\n");
  assert_load (desk, "t", "id,o\nx,1\ny,2\n", "passed +3 ~0 -0 | +2 ~0 -0");
  return desk;
}

static LgDesk *
desk_with_ranks (const char *config)
{
  LgDesk *desk = lg_desk_new (config);

  lg_desk_add (desk, "p", "id\nP\nQ\n");
  assert_load (desk, "t", "id,p\na,P\nb,P\nc,P\n", "passed +2 ~0 -0 | +3 ~0 -0");
  return desk;
}

static void
test_each_kind_of_rule_rejects_the_cause (void)
{
  static const char *const configs[] = {
    COPIES (", 'required': true, 'zero_is_empty': true", ""),
    COPIES ("",
            "{'code': 'r', 'kind': 'range', 'column': 'v', 'min': 1, 'impact': 'remove_value'}"),
    COPIES ("", "{'code': 'r', 'kind': 'pattern', 'column': 'v', 'pattern': '^[1-9]$'}"),
    COPIES ("", "{'code': 'r', 'kind': 'row', 'invalid_when': {'column': 'v', 'op': 'equals', "
                "'value': 0}}"),
    COPIES ("", "{'code': 'r', 'kind': 'sql', 'invalid_when': 'v * 2 < 1'}"),
    COPIES ("", "{'code': 'r', 'kind': 'sql', 'invalid_when': 'v = (SELECT v FROM o WHERE o.id = "
                "t.o AND v = 0)'}"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (configs); i++)
    {
      g_autoptr (LgDesk) desk = desk_with_copies (configs[i]);

      lg_desk_add (desk, "o", "id,v\n1,0\n2,6\n3,0\n");
      lg_assert_test (desk, NULL, "partial derived:invalid@2");
      assert_load (desk, "o", "id,v\n1,0\n2,6\n3,0\n",
                   "partial +0 ~2 -0 derived:invalid@2 | +0 ~0 -0");
      lg_assert_rows (desk, "SELECT v FROM t", "5 6");
      assert_load (desk, "t", "id,o\nz,3\nw,1\n", "partial +1 ~0 -0 derived:invalid@2");
    }
}

static void
test_a_warning_is_given_on_the_derived_row (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies (COPIES ("", SMALL (", 'impact': 'warning'")));

  assert_load (desk, "o", "id,v\n1,10\n", "passed +0 ~1 -0 | +0 ~0 -0 small@[x]");
}

static void
test_fail_job_fails_it (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies (COPIES ("", SMALL (", 'impact': 'fail_job'")));

  lg_desk_add (desk, "o", "id,v\n1,10\n");
  lg_assert_save (desk, NULL, "failed +0 ~1 -0 | +0 ~0 -0 small@[x]");
}

static void
test_an_old_fault_in_other_columns_blames_nobody (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies (COPIES ("", ""));

  lg_desk_import (desk,
                  COPIES ("", "{'code': 'r', 'kind': 'pattern', 'column': 'id', 'pattern': '^z'}"));
  assert_load (desk, "o", "id,v\n1,6\n", "passed +0 ~1 -0 | +0 ~0 -0");
}

static void
test_a_sent_status_is_believed (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies (COPIES ("", ""));

  assert_load (desk, "t", "id,o,v,sync\nx,1,7,unsynced\n", "passed +0 ~1 -0");
  assert_load (desk, "t", "id,o,sync\nx,2,unsynced\n", "passed +0 ~1 -0");
  assert_load (desk, "t", "id,o,v\nx,3,7\n", "passed +0 ~1 -0");
  assert_load (desk, "t", "id,v,sync\nx,7,unsynced\ny,8,synced\n",
               "partial +0 ~0 -0 derived:invalid@3");
  lg_assert_rows (desk, "SELECT v, sync FROM t", "7,unsynced 5,synced");
}

static void
test_a_sent_value_stays_when_its_origin_changes (void)
{
  g_autoptr (LgDesk) desk = desk_with_copies (COPIES ("", ""));

  lg_desk_add (desk, "o", "id,v\n1,6\n2,6\n");
  assert_load (desk, "t", "id,v,sync\nx,5,\ny,5,synced\n", "passed +0 ~2 -0 | +0 ~1 -0");
  lg_assert_rows (desk, "SELECT v, sync FROM t", "5,unsynced 6,synced");
}

static void
test_a_sent_rank_is_a_place (void)
{
  g_autoptr (LgDesk) desk = desk_with_ranks (RANKED (""));

  for (guint again = 0; again < 2; again++)
    {
      assert_load (desk, "t", "id,p,rank\nd,P,1\na,P,3\ne,P,3\n",
                   again ? "passed +0 ~0 -0" : "passed +2 ~1 -0");
      lg_assert_rows (desk, RANKS, "d b a e c");
    }
}

static void
test_ranks_face_rules (void)
{
  g_autoptr (LgDesk) desk = desk_with_ranks (
      RANKED (", 'rules': [{'code': 'few', 'kind': 'range', 'column': 'rank', 'max': 3}]"));

  assert_load (desk, "t", "id,p,rank\nd,P,1\ne,Q,\n", "partial +1 ~0 -0 derived:invalid@2");
  assert_load (desk, "t", "id,p\nd,P\nf,Q\n", "partial +1 ~0 -0 derived:invalid@2");
}

static void
test_a_guard_on_ranks_tells_whom_it_rejects (void)
{
  g_autoptr (LgDesk) desk = desk_with_ranks (
      RANKED (", 'guards': [{'code': 'g', 'threshold': 9, 'reject_below_threshold': true, 'when': "
              "{'column': 'rank', 'old': {'op': 'equals', 'value': 3}}}]"));

  assert_load (desk, "t", "id,p,rank\nd,P,1\ne,Q,\n", "partial +1 ~0 -0 derived:invalid@2 g@[c]");
}

static void
test_a_value_of_a_lookup_stays_while_it_is_used (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'lookups': [{'name': 'kinds', 'table': 'kind', 'column': 'word'}], 'tables': ["
                   "{'name': 'kind', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'word'}]},"
                   "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'kind', "
                   "'lookup': 'kinds'}]}]");

  lg_desk_add (desk, "kind", "id,word\n1,a\n2,b\n3,b\n4,c\n");
  assert_load (desk, "t", "id,kind\nx,a\ny,b\n", "passed +4 ~0 -0 | +2 ~0 -0");
  assert_load (desk, "kind", "id,word\n1,z\n4,y\n", "partial +0 ~1 -0 key:referenced@2");
  desk->request->strategy = LG_STRATEGY_DELETE;
  assert_load (desk, "kind", "id\n1\n2\n4\n", "partial +0 ~0 -2 key:referenced@2");
}

static void
test_a_parent_takes_no_sub_object_of_another_source (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (RANKED ("") ", 'sources': [{'name': 'parents', 'delta': true, 'strategy': "
                               "'replace', 'inputs': [{'table': 'p'}]},"
                               "{'name': 'children', 'inputs': [{'table': 't'}]}]");

  lg_desk_use_source (desk, "parents");
  assert_load (desk, "p", "id\nP\nQ\nR\n", "passed +3 ~0 -0");
  assert_load (desk, "t", "id,p\nfree,Q\n", "passed +1 ~0 -0");
  lg_desk_use_source (desk, "children");
  assert_load (desk, "t", "id,p\nheld,P\n", "passed +1 ~0 -0");
  lg_desk_use_source (desk, "parents");
  assert_load (desk, "p", "id\nR\n", "partial +0 ~0 -1 key:referenced@[P] | +0 ~0 -1");
  lg_assert_rows (desk, "SELECT id FROM t", "held");
}

static void
test_a_merged_record_gives_way_to_a_broken_one (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'custom_keys': "
                                         "'alias', 'columns': [{'name': 'id'}, {'name': 'a'}]}]");

  assert_load (desk, "t", "id,a\nA,old\nB,good\n", "passed +2 ~0 -0");
  desk->request->strategy = LG_STRATEGY_BULK_MERGE;
  lg_desk_add (desk, "t", "loser,survivor\nA,B\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  assert_load (desk, "t", "id,a\nA,old\nB,good,extra\nC,c\n",
               "partial +1 ~0 -0 key:duplicate@2 structure:extra_cells@3");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/derived/each-kind-of-rule-rejects-the-cause",
                   test_each_kind_of_rule_rejects_the_cause);
  g_test_add_func ("/derived/a-warning-is-given-on-the-derived-row",
                   test_a_warning_is_given_on_the_derived_row);
  g_test_add_func ("/derived/fail-job-fails-it", test_fail_job_fails_it);
  g_test_add_func ("/derived/an-old-fault-in-other-columns-blames-nobody",
                   test_an_old_fault_in_other_columns_blames_nobody);
  g_test_add_func ("/derived/a-sent-status-is-believed", test_a_sent_status_is_believed);
  g_test_add_func ("/derived/a-sent-value-stays-when-its-origin-changes",
                   test_a_sent_value_stays_when_its_origin_changes);
  g_test_add_func ("/derived/a-sent-rank-is-a-place", test_a_sent_rank_is_a_place);
  g_test_add_func ("/derived/ranks-face-rules", test_ranks_face_rules);
  g_test_add_func ("/derived/a-guard-on-ranks-tells-whom-it-rejects",
                   test_a_guard_on_ranks_tells_whom_it_rejects);
  g_test_add_func ("/derived/a-value-of-a-lookup-stays-while-it-is-used",
                   test_a_value_of_a_lookup_stays_while_it_is_used);
  g_test_add_func ("/derived/a-parent-takes-no-sub-object-of-another-source",
                   test_a_parent_takes_no_sub_object_of_another_source);
  g_test_add_func ("/derived/a-merged-record-gives-way-to-a-broken-one",
                   test_a_merged_record_gives_way_to_a_broken_one);
  return g_test_run ();
}
