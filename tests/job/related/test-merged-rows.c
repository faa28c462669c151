/* A merge loses no value, and later loads do not undo it. */
#include "lg-test-desk.h"

static const char shops[] =
    "'tables': ["
    "{'name': 'buyer', 'key': ['id'], 'custom_keys': 'alias',"
    " 'columns': [{'name': 'id'}, {'name': 'name'}]},"
    "{'name': 'shop', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'town'}]},"
    "{'name': 'sale', 'key': ['id'], 'parent': 'buyer', 'columns': [{'name': 'id'},"
    " {'name': 'buyer', 'references': {'table': 'buyer'}},"
    " {'name': 'shop', 'references': {'table': 'shop'}}, {'name': 'kind'}, {'name': 'amount'},"
    " {'name': 'rank', 'type': 'integer', 'ordinal': {}}]},"
    "{'name': 'note', 'key': ['id'],"
    " 'columns': [{'name': 'id'}, {'name': 'sale', 'references': {'table': 'sale'}}]},"
    "{'name': 'card', 'key': ['buyer', 'n'], 'parent': 'buyer', 'columns': ["
    " {'name': 'buyer', 'references': {'table': 'buyer'}}, {'name': 'n'}, {'name': 'pin'},"
    " {'name': 'colour'}]}],"
    "'sources': [{'name': 'crm', 'delta': true, 'system': 'CRM', 'inputs': ["
    " {'table': 'buyer', 'custom_key': {'header': 'ref'}},"
    " {'table': 'card', 'custom_references': [{'column': 'buyer'}]}]}]";

static void
store (LgDesk *desk, const char *table, const char *csv)
{
  lg_desk_add (desk, table, csv);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  g_assert_cmpint (lg_job_get_result (desk->job)->status, ==, LG_STATUS_PASSED);
}

static LgDesk *
desk_with_buyers (void)
{
  LgDesk *desk = lg_desk_new (shops);

  lg_desk_add (desk, "shop", "id,town\ns,Ely\nt,Rye\n");
  store (desk, "buyer", "id,name\na,Old\nb,Good\nc,Third\n");
  return desk;
}

/* Returns: the part of the summary that is about the table of the pairs. */
static char *
run_pairs (LgDesk *desk, LgStrategy strategy, const char *table, const char *csv)
{
  desk->request->strategy = strategy;
  lg_desk_add (desk, table, csv);
  return g_strchomp (g_strdelimit (lg_desk_run_every_way (desk, NULL), "|", '\0'));
}

#define assert_merge(desk, pairs, expected)                                                        \
  lg_assert_text (run_pairs (desk, LG_STRATEGY_BULK_MERGE, "buyer", "loser,survivor\n" pairs),     \
                  expected)

static void
test_a_row_with_other_values_moves (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  store (desk, "sale", "id,buyer,shop,amount\n1,a,s,10\n2,a,s,30\n3,b,s,30\n4,a,s,\n");
  assert_merge (desk, "a,b\n", "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT id, buyer, amount FROM sale", "1,b,10 3,b,30 4,b,-");
}

static void
test_repeats_are_dropped_one_for_one (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  store (desk, "sale",
         "id,buyer,shop,amount\n1,b,s,5\n2,a,s,5\n3,a,s,5\n4,c,s,5\n5,c,s,5\n6,c,s,5\n");
  store (desk, "note", "id,sale\nx,2\ny,5\n");
  assert_merge (desk, "a,b\nc,b\n", "passed +0 ~0 -2");
  lg_assert_rows (desk, "SELECT id, buyer FROM sale", "1,b 3,b 6,b");
  lg_assert_rows (desk, "SELECT sale FROM note", "1 3");
}

static void
test_the_parts_of_a_key_are_values (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  lg_desk_amend (desk, "'tables': [{'name': 'visit', 'key': ['buyer', 'day'], 'parent': 'buyer',"
                       " 'columns': [{'name': 'buyer', 'references': {'table': 'buyer'}},"
                       " {'name': 'day'}, {'name': 'shop', 'references': {'table': 'shop'}}]}]");
  store (desk, "visit", "buyer,day,shop\na,Monday,s\na,Friday,t\n");
  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "shop", "from,to\nt,s\n"),
                  "passed +0 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM visit", "a,Monday,s a,Friday,s");
}

static void
test_rows_with_one_key_become_one_or_stop_the_pair (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  store (desk, "card", "buyer,n,pin,colour\na,1,77,\nb,1,,red\nc,1,,blue\n");
  assert_merge (desk, "a,b\nc,b\n", "partial +0 ~0 -1 derived:invalid@3");
  lg_assert_rows (desk, "SELECT * FROM card", "b,1,77,red c,1,-,blue");
  lg_assert_rows (desk, "SELECT DISTINCT message FROM lg_findings",
                  "The rows “c, 1” and “b, 1” of “card” would become one, but they differ in "
                  "“colour”. Make them agree, or delete one of them first.");
}

static void
test_one_relationship_cannot_have_two_values (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  lg_desk_amend (desk, "'tables': [{'name': 'sale', 'distinct_by': ['kind']}]");
  store (desk, "sale", "id,buyer,shop,kind,amount\n1,b,s,x,\n2,a,s,x,5\n3,a,s,y,6\n4,c,s,y,7\n");
  store (desk, "note", "id,sale\nx,2\n");
  assert_merge (desk, "a,b\nc,b\n", "partial +0 ~0 -1 derived:invalid@3");
  lg_assert_rows (desk, "SELECT id, buyer, amount FROM sale", "1,b,5 3,b,6 4,c,7");
  lg_assert_rows (desk, "SELECT sale FROM note", "1");
}

static void
test_only_a_copys_own_values_count (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  lg_desk_amend (desk,
                 "'tables': [{'name': 'stall', 'key': ['shop', 'n'], 'columns': ["
                 " {'name': 'shop', 'references': {'table': 'shop'}}, {'name': 'n'},"
                 " {'name': 'town'}, {'name': 'sync'}],"
                 " 'inherit': {'from': 'shop', 'columns': {'town': 'town'}, 'status': 'sync'}}]");
  store (desk, "stall", "shop,n,town\ns,1,\nt,1,Mine\n");
  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "shop", "from,to\nt,s\n"),
                  "failed +0 ~0 -0 derived:invalid@2");
  store (desk, "stall", "shop,n,sync\nt,1,synced\n");
  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "shop", "from,to\nt,s\n"),
                  "passed +0 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM stall", "s,1,Ely,synced");
}

static void
test_a_lookup_of_the_key_is_repointed (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  lg_desk_amend (desk, "'lookups': [{'name': 'buyers', 'table': 'buyer', 'column': 'id'}],"
                       "'tables': [{'name': 'prize', 'key': ['id'],"
                       " 'columns': [{'name': 'id'}, {'name': 'winner', 'lookup': 'buyers'}]}]");
  store (desk, "prize", "id,winner\n1,a\n2,c\n");
  assert_merge (desk, "a,b\n", "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT winner FROM prize", "b c");
}

static void
test_the_survivors_own_record_wins (gconstpointer duplicates)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();
  g_autofree char *setting = g_strdup_printf (
      "'tables': [{'name': 'buyer', 'duplicates': '%s'}, {'name': 'card', 'duplicates': '%s'}]",
      (const char *) duplicates, (const char *) duplicates);

  lg_desk_amend (desk, setting);
  assert_merge (desk, "a,b\nc,b\n", "passed +0 ~0 -2");
  lg_desk_add (desk, "buyer", "id,name\na,Old\nb,Better\nc,Third\n");
  lg_desk_add (desk, "card", "buyer,n,pin\na,1,11\nb,1,22\nc,1,33\nc,2,44\n");
  lg_assert_every_way (desk, NULL,
                       "partial +0 ~1 -0 key:duplicate@2 key:duplicate@4 | "
                       "+2 ~0 -0 key:duplicate@2 key:duplicate@4");
  lg_assert_rows (desk, "SELECT * FROM buyer", "b,Better");
  lg_assert_rows (desk, "SELECT buyer, n, pin FROM card", "b,1,22 b,2,44");
  lg_assert_rows (desk,
                  "SELECT DISTINCT message FROM lg_findings WHERE \"table\" = 'buyer' AND row = 4",
                  "“c” was merged into another row. The key “b” is also in row 3. "
                  "Remove this row from the extract.");
}

static char *
send_by_custom_keys (LgDesk *desk)
{
  lg_desk_use_source (desk, "crm");
  lg_desk_add (desk, "buyer", "ref,name\nka,Old\nkb,Good\n");
  lg_desk_add (desk, "card", "buyer,n,pin\nka,1,11\nkb,1,22\n");
  return lg_desk_run (desk, LG_MODE_SAVE, NULL);
}

static void
test_a_moved_custom_key_gives_way_too (void)
{
  g_autoptr (LgDesk) desk = desk_with_buyers ();

  store (desk, "alias", "system,item,value,buyer\nCRM,id,ka,a\nCRM,id,kb,b\n");
  assert_merge (desk, "a,b\n", "passed +0 ~0 -1");
  lg_assert_text (send_by_custom_keys (desk),
                  "partial +0 ~0 -0 key:duplicate@2 | +1 ~0 -0 key:duplicate@2");
  lg_assert_rows (desk, "SELECT name, pin FROM buyer JOIN card ON buyer = id", "Good,22");

  /* Given to another row by hand, it is that row's own. */
  store (desk, "alias", "system,item,value,buyer\nCRM,id,ka,c\n");
  lg_desk_use_source (desk, "crm");
  lg_desk_add (desk, "buyer", "ref,id,name\nka,,First\n,c,Second\n");
  lg_assert_save (desk, NULL, "partial +0 ~1 -0 key:duplicate@3");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/merged-rows/a-row-with-other-values-moves",
                   test_a_row_with_other_values_moves);
  g_test_add_func ("/merged-rows/repeats-are-dropped-one-for-one",
                   test_repeats_are_dropped_one_for_one);
  g_test_add_func ("/merged-rows/the-parts-of-a-key-are-values",
                   test_the_parts_of_a_key_are_values);
  g_test_add_func ("/merged-rows/rows-with-one-key-become-one-or-stop-the-pair",
                   test_rows_with_one_key_become_one_or_stop_the_pair);
  g_test_add_func ("/merged-rows/one-relationship-cannot-have-two-values",
                   test_one_relationship_cannot_have_two_values);
  g_test_add_func ("/merged-rows/only-a-copys-own-values-count",
                   test_only_a_copys_own_values_count);
  g_test_add_func ("/merged-rows/a-lookup-of-the-key-is-repointed",
                   test_a_lookup_of_the_key_is_repointed);
  g_test_add_data_func ("/merged-rows/the-survivors-own-record-wins/keep-first", "keep_first",
                        test_the_survivors_own_record_wins);
  g_test_add_data_func ("/merged-rows/the-survivors-own-record-wins/keep-last", "keep_last",
                        test_the_survivors_own_record_wins);
  g_test_add_data_func ("/merged-rows/the-survivors-own-record-wins/reject-all", "reject_all",
                        test_the_survivors_own_record_wins);
  g_test_add_func ("/merged-rows/a-moved-custom-key-gives-way-too",
                   test_a_moved_custom_key_gives_way_too);
  return g_test_run ();
}
