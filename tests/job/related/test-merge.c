/* Bulk merges and repointing. */
#include "lg-test-desk.h"

static const char people[] =
    "'tables': ["
    "{'name': 'person', 'key': ['id'], 'custom_keys': 'alias', 'columns': [{'name': 'id'}, "
    "{'name': 'name'},"
    " {'name': 'mail', 'unique': true}, {'name': 'boss', 'references': {'table': 'person'}}]},"
    "{'name': 'club', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'chair', 'references': "
    "{'table': 'person'}}]},"
    "{'name': 'home', 'key': ['id'], 'parent': 'person', 'columns': [{'name': 'id'},"
    " {'name': 'person', 'references': {'table': 'person'}}, {'name': 'rank', 'type': 'integer', "
    "'ordinal': {}}]},"
    "{'name': 'member', 'key': ['id'], 'parent': 'person', 'distinct_by': ['role'], 'columns': "
    "[{'name': 'id'},"
    " {'name': 'person', 'references': {'table': 'person'}}, {'name': 'club', 'references': "
    "{'table': 'club'}}, {'name': 'role'}]},"
    "{'name': 'fee', 'key': ['id'], 'parent': 'member', 'columns': [{'name': 'id'}, {'name': "
    "'member', 'references': {'table': 'member'}}]}]";

static LgDesk *
desk_with_people (void)
{
  LgDesk *desk = lg_desk_new (people);

  lg_desk_add (desk, "person", "id,name,mail,boss\na,Ada,,\nb,Ada L,ada@x,a\nc,,,\nd,Di,,b\n");
  lg_desk_add (desk, "club", "id,chair\nk,b\nl,\n");
  lg_desk_add (desk, "home", "id,person\nh,b\ni,a\nj,a\n");
  lg_desk_add (desk, "member", "id,person,club,role\nm,a,k,\nn,b,k,\no,b,k,coach\np,b,l,\n");
  lg_desk_add (desk, "fee", "id,member\nf,n\n");
  lg_desk_add (desk, "alias", "system,item,value,person\nCRM,id,7,b\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  return desk;
}

/* Returns: the part of the summary that is about the table of the pairs. */
static char *
run_pairs (LgDesk *desk, LgStrategy strategy, const char *table, const char *csv)
{
  char *line;

  desk->request->strategy = strategy;
  lg_desk_add (desk, table, csv);
  line = lg_desk_run_every_way (desk, NULL);
  return g_strchomp (g_strdelimit (line, "|", '\0'));
}

#define assert_merge(desk, csv, expected)                                                          \
  lg_assert_text (run_pairs (desk, LG_STRATEGY_BULK_MERGE, "person", csv), expected)

static void
test_a_merge_moves_everything_to_the_survivor (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  assert_merge (desk, "Loser,Survivor\nb,a\n", "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT * FROM person", "a,Ada,ada@x,- c,-,-,- d,Di,-,a");
  lg_assert_rows (desk, "SELECT chair FROM club", "a -");
  lg_assert_rows (desk, "SELECT * FROM home", "h,a,3 i,a,1 j,a,2");
  lg_assert_rows (desk, "SELECT id, person FROM member", "m,a o,a p,a");
  lg_assert_rows (desk, "SELECT member FROM fee", "m");
  lg_assert_rows (desk, "SELECT * FROM alias", "CRM,id,7,a loadgate,retired,b,a");
  lg_assert_rows (desk, "SELECT id FROM home__s ORDER BY id", "h i j");
  lg_assert_rows (desk, "SELECT DISTINCT cause FROM lg_changes WHERE job = 2 ORDER BY 1",
                  "In “person”, “b” was merged into “a”. In “person”, “b” was merged into “a”. "
                  "This row would then repeat “m”.");
}

static void
test_a_retired_key_leads_to_the_survivor (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  assert_merge (desk, "loser,survivor\nb,a\n", "passed +0 ~0 -1");
  assert_merge (desk, "loser,survivor\na,c\nb,d\n", "partial +0 ~0 -1 key:unknown@3");
  lg_desk_add (desk, "person", "id,name\nb,Countess\n");
  lg_desk_add (desk, "club", "id,chair\nl,a\n");
  lg_assert_every_way (desk, NULL, "passed +0 ~1 -0 | +0 ~1 -0");
  lg_assert_rows (desk, "SELECT id, name FROM person", "c,Countess d,Di");
  lg_assert_rows (desk, "SELECT chair FROM club", "c c");
  lg_assert_text (run_pairs (desk, LG_STRATEGY_DELETE, "person", "id\nb\n"),
                  "failed +0 ~0 -0 key:unknown@2");
  assert_merge (desk, "loser,survivor\nd,b\n", "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT id FROM person", "c");
}

static void
test_chains_resolve_and_cycles_are_findings (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  assert_merge (desk, "loser,survivor\na,b\nb,a\nc,c\nd,x\n",
                "failed +0 ~0 -0 pair:cycle@2 pair:cycle@3 pair:cycle@4 pair:survivor@5");
  assert_merge (desk, "loser,survivor\na,b\nb,c\nd,\n", "partial +0 ~0 -2 pair:survivor@4");
  lg_assert_rows (desk, "SELECT id, name, boss FROM person", "c,Ada,- d,Di,c");
  lg_assert_rows (desk, "SELECT id, person FROM member", "m,c o,c p,c");
}

static void
test_pairs_need_their_headers (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  assert_merge (desk, "id,other\nb,a\n", "failed +0 ~0 -0 structure:missing_key_column");
  assert_merge (desk, "old,survivor\nb,a\n", "failed +0 ~0 -0 structure:missing_key_column");
  lg_assert_text (
      run_pairs (desk, LG_STRATEGY_BULK_MERGE, "club", "loser,survivor\nk,l\n"),
      "refused: A merge remembers each loser’s key as a custom key, and “club” keeps none. Turn on "
      "Custom Keys in the Relations tab of “club”, or set “custom_keys” in its configuration.");
}

static void
test_repointing_keeps_the_row_and_its_sub_objects (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "person", "from,to\nb,c\n"),
                  "passed +0 ~0 -0");
  lg_assert_rows (desk, "SELECT id, boss FROM person", "a,- b,a c,- d,c");
  lg_assert_rows (desk, "SELECT person FROM home", "b a a");
  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "club", "from,to\nl,k\n"),
                  "passed +0 ~0 -0");
  lg_assert_rows (desk, "SELECT id FROM member", "m n o");
}

static void
test_a_reference_in_a_key_moves_with_what_refers_to_it (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_desk_amend (
      desk,
      "'tables': ["
      "{'name': 'seat', 'key': ['person', 'club'], 'parent': 'person', 'columns': ["
      " {'name': 'person', 'references': {'table': 'person'}}, {'name': 'club'}, {'name': 'row'}]},"
      "{'name': 'ticket', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'who'}, {'name': "
      "'club'},"
      " {'name': 'to', 'references': {'table': 'person', 'column': 'mail'}}],"
      " 'references': [{'columns': ['who', 'club'], 'table': 'seat'}]}]");
  lg_desk_add (desk, "seat", "person,club,row\nd,k,1\nb,k,\nb,l,3\n");
  lg_desk_add (desk, "ticket", "id,who,club,to\n1,b,k,ada@x\n2,b,l,\n");
  lg_desk_add (desk, "person", "id,mail\nd,di@x\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_assert_text (run_pairs (desk, LG_STRATEGY_REPOINT, "person", "from,to\nb,c\n"),
                  "failed +0 ~0 -0 derived:invalid@2");
  assert_merge (desk, "loser,survivor\nb,d\n", "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT * FROM seat", "d,k,1 d,l,3");
  lg_assert_rows (desk, "SELECT * FROM ticket", "1,d,k,di@x 2,d,l,-");
}

static void
test_guards_and_constraints_reject_the_pair (void)
{
  g_autoptr (LgDesk) desk = desk_with_people ();

  lg_desk_amend (desk, "'tables': [{'name': 'club', 'guards': [{'code': 'coup', 'threshold': 5, "
                       "'reject_below_threshold': true,"
                       " 'when': {'column': 'chair', 'op': 'changed'}}]}]");
  assert_merge (desk, "loser,survivor\nb,a\nc,d\n", "partial +0 ~0 -1 derived:invalid@2");
  lg_assert_rows (desk, "SELECT id FROM person", "a b d");

  lg_desk_amend (
      desk, "'tables': [{'name': 'club', 'guards': [{'code': 'coup', 'enabled': false, 'when': "
            "{'op': 'deleted'}}],"
            " 'columns': [{'name': 'chair', 'unique': true, 'references': {'table': 'person'}}]}]");
  lg_desk_add (desk, "club", "id,chair\nl,a\n");
  lg_assert_save (desk, NULL, "passed +0 ~1 -0");
  assert_merge (desk, "loser,survivor\nb,a\n", "failed +0 ~0 -0 derived:invalid@2");
}

static void
test_a_guard_stops_every_loser_that_would_fill_its_column (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 'person', 'key': ['id'], 'custom_keys': 'alias', "
                   "'columns': [{'name': 'id'}, {'name': 'mail'}],"
                   " 'guards': [{'code': 'g', 'threshold': 9, 'reject_below_threshold': true, "
                   "'when': {'column': 'mail', 'op': 'changed'}}]}]");

  lg_desk_add (desk, "person", "id,mail\na,1\nb,2\nc,\nd,\n");
  lg_assert_save (desk, NULL, "passed +4 ~0 -0");
  assert_merge (desk, "loser,survivor\na,c\nb,c\nd,c\n",
                "partial +0 ~0 -1 derived:invalid@2 derived:invalid@3 g@[c]");
  lg_assert_rows (desk, "SELECT * FROM person", "a,1 b,2 c,-");
}

static void
replace_from (LgDesk *desk, const char *source, const char *people_csv, const char *seats_csv)
{
  lg_desk_use_source (desk, source);
  lg_desk_add (desk, "person", people_csv);
  lg_desk_add (desk, "seat", seats_csv);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  g_assert_true (lg_job_get_result (desk->job)->saved);
}

static const char seats[] =
    "'tables': [{'name': 'person', 'key': ['id'], 'custom_keys': 'alias', 'columns': [{'name': "
    "'id'}]},"
    "{'name': 'seat', 'key': ['person', 'n'], 'parent': 'person', 'columns': [{'name': 'person', "
    "'references': {'table': 'person'}}, {'name': 'n'}]},"
    "{'name': 'ticket', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'who'}, {'name': 'n'}],"
    " 'references': [{'columns': ['who', 'n'], 'table': 'seat'}]}],"
    "'sources': [{'name': 'one', 'strategy': 'replace', 'inputs': [{'table': 'person'}, {'table': "
    "'seat'}]},"
    "{'name': 'two', 'strategy': 'replace', 'inputs': [{'table': 'person'}, {'table': 'seat'}]}]";

static LgDesk *
desk_with_merged_seats (void)
{
  LgDesk *desk = lg_desk_new (seats);

  replace_from (desk, "one", "id\nb\n", "person,n\nb,1\nb,2\n");
  replace_from (desk, "two", "id\na\n", "person,n\na,1\n");
  assert_merge (desk, "loser,survivor\nb,a\n", "passed +0 ~0 -1");
  return desk;
}

static void
test_a_source_holds_the_survivors_of_its_rows (void)
{
  g_autoptr (LgDesk) desk = desk_with_merged_seats ();

  replace_from (desk, "two", "id\nz\n", "person,n\nz,1\n");
  lg_assert_rows (desk, "SELECT * FROM person", "a z");
  lg_assert_rows (desk, "SELECT * FROM seat ORDER BY 1, 2", "a,1 a,2 z,1");
}

static void
test_a_retired_key_is_followed_in_a_reference_of_several_columns (void)
{
  g_autoptr (LgDesk) desk = desk_with_merged_seats ();

  lg_desk_add (desk, "ticket", "id,who,n\nt,b,2\n");
  lg_assert_every_way (desk, NULL, "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM ticket", "t,a,2");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/merge/a-merge-moves-everything-to-the-survivor",
                   test_a_merge_moves_everything_to_the_survivor);
  g_test_add_func ("/merge/a-retired-key-leads-to-the-survivor",
                   test_a_retired_key_leads_to_the_survivor);
  g_test_add_func ("/merge/chains-resolve-and-cycles-are-findings",
                   test_chains_resolve_and_cycles_are_findings);
  g_test_add_func ("/merge/pairs-need-their-headers", test_pairs_need_their_headers);
  g_test_add_func ("/merge/repointing-keeps-the-row-and-its-sub-objects",
                   test_repointing_keeps_the_row_and_its_sub_objects);
  g_test_add_func ("/merge/a-reference-in-a-key-moves-with-what-refers-to-it",
                   test_a_reference_in_a_key_moves_with_what_refers_to_it);
  g_test_add_func ("/merge/guards-and-constraints-reject-the-pair",
                   test_guards_and_constraints_reject_the_pair);
  g_test_add_func ("/merge/a-guard-stops-every-loser-that-would-fill-its-column",
                   test_a_guard_stops_every_loser_that_would_fill_its_column);
  g_test_add_func ("/merge/a-source-holds-the-survivors-of-its-rows",
                   test_a_source_holds_the_survivors_of_its_rows);
  g_test_add_func ("/merge/a-retired-key-is-followed-in-a-reference-of-several-columns",
                   test_a_retired_key_is_followed_in_a_reference_of_several_columns);
  return g_test_run ();
}
