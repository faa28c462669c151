/* Expression points, code maps and columns by country. */
#include "lg-test-desk.h"

static const char expressions[] =
    "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'name'}, "
    "{'name': 'score', 'type': 'integer'},"
    " {'name': 'best', 'type': 'integer'}], 'rules': [{'code': 'top', 'kind': 'range', 'column': "
    "'best', 'max': 100}]}],"
    "'sources': [{'name': 's', 'delta': true, 'inputs': [{'table': 't', 'transforms': ["
    " {'column': 'best', 'at': 'updated', 'expression': 'max(score, coalesce(old.best, 0))'},"
    " {'column': 'name', 'expression': 'upper(name)'},"
    " {'column': 'name', 'at': 'raw', 'expression': '[First Name] || last'}],"
    " 'accept': [{'expression': 'new.score >= old.score - 50', 'reason': 'It fell too far.'}]}]}]";

static const char countries[] =
    "'tables': [{'name': 't', 'key': ['id'], 'country': 'land', 'columns': [{'name': 'id'}, "
    "{'name': 'land'},"
    " {'name': 'npi', 'type': 'integer', 'required': true, 'countries': ['US']}],"
    " 'rules': [{'code': 'given', 'kind': 'row', 'valid_when': {'column': 'npi', 'op': "
    "'is_not_null'}},"
    " {'code': 'asked', 'kind': 'sql', 'invalid_when': 'npi IS NULL'}],"
    " 'guards': [{'code': 'new_npi', 'threshold': 5, 'when': {'column': 'npi', 'op': "
    "'changed'}}]}]";

static void
test_expressions_run_at_their_points_in_order (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (expressions);

  lg_desk_use_source (desk, "s");
  lg_assert_every_way (desk,
                       "id,First Name,Last,score\na,Ada,l,70\nb,Bo,m,80\nc,Cy,n,101\nd,Di,o,x\n",
                       "partial +2 ~0 -0 top@4 type:score@5");
  lg_desk_use_source (desk, "s");
  lg_assert_every_way (desk, "id,First Name,Last,score\na,Ada,l,60\nb,Bo,m,10\n",
                       "partial +0 ~1 -0 source:not_accepted@3");
  lg_assert_rows (desk, "SELECT * FROM t", "a,ADAL,60,70 b,BOM,80,80");
  lg_assert_rows (desk, "SELECT DISTINCT message FROM lg_findings WHERE rule LIKE 'source%'",
                  "It fell too far.");
}

static void
test_a_faulty_expression_names_its_place (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (expressions);
  g_autofree char *line = NULL;

  lg_desk_use_source (desk, "s");
  line = lg_desk_run (desk, LG_MODE_TEST, "id,Last\na,l\n");
  g_assert_true (g_str_has_prefix (line, "refused: The transform of “name”: "));
  g_assert_nonnull (strstr (line, "First Name"));

  lg_desk_amend (desk,
                 "'sources': [{'name': 's', 'delta': true, 'inputs': [{'table': 't', 'transforms': "
                 "[{'column': 'best', 'at': 'updated', 'expression': 'name'}]}]}]");
  lg_desk_use_source (desk, "s");
  lg_assert_test (desk, "id,name\na,7\nb,seven\n", "partial type:best@3");
}

static void
test_rules_apply_only_where_their_column_is_available (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (countries);

  lg_assert_every_way (desk, "id,land,npi\na,US,1\nb,US,\nc,CA,\nd,CA,x\ne,,\nf,US,2\n",
                       "partial +5 ~0 -0 required:npi@3 given@3 asked@3 country:npi@5");
  lg_assert_every_way (desk, "id,land,npi\na,CA,\n", "passed +0 ~1 -0");
  lg_assert_every_way (desk, "id,npi\nf,3\n", "passed +0 ~1 -0 new_npi@2");
  lg_assert_rows (desk, "SELECT npi FROM t", "- - - - 3");
}

static void
test_codes_are_mapped_or_are_findings (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'lookups': [{'name': 'kinds', 'values': ['doctor'], 'map': {'Dr': 'doctor'}}],"
                   "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': "
                   "'kind', 'lookup': 'kinds'}]}]");

  lg_assert_every_way (desk, "id,kind\na,Dr\nb,Vet\n", "partial +1 ~0 -0 lookup:kind@3");
  lg_assert_rows (desk, "SELECT kind FROM t", "doctor");
  lg_assert_rows (desk, "SELECT DISTINCT message FROM lg_findings",
                  "“Vet” is not in the list “kinds”, and is not mapped to a value of it.");
}

static void
test_no_transform_brings_a_removed_column_back (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (expressions);

  lg_desk_amend (desk, "'tables': [{'name': 't', 'rules': [{'code': 'top', 'kind': 'range', "
                       "'column': 'best', 'max': 100, 'impact': 'remove_column'}]}]");
  lg_desk_use_source (desk, "s");
  lg_assert_every_way (desk, "id,First Name,Last,score,best\na,Ada,l,101,1\n",
                       "partial +1 ~0 -0 top@2");
  lg_assert_rows (desk, "SELECT best FROM t", "-");
}

static void
test_stored_values_are_not_translated_again (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'lookups': [{'name': 'grades', 'values': ['2', '3'], 'map': {'1': '2', '2': '3'}}],"
      "'tables': [{'name': 't', 'key': ['id'], 'map': {'Grade': 'id', 'id': 'a'}, 'columns': "
      "[{'name': 'id', 'lookup': 'grades'}, {'name': 'a'}]}],"
      "'sources': [{'name': 'tidy', 'strategy': 'delete', 'inputs': [{'table': 't', 'where': "
      "{'column': 'a', 'op': 'equals', 'value': 'go'}}]}]");

  lg_assert_save (desk, "Grade,id\n1,x\n2,stay\n", "passed +2 ~0 -0");
  desk->request->by_hand = TRUE;
  lg_assert_save (desk, "id,a\n2,go\n", "passed +0 ~1 -0");
  lg_desk_use_source (desk, "tidy");
  lg_assert_every_way (desk, NULL, "passed +0 ~0 -1");
  lg_assert_rows (desk, "SELECT * FROM t", "3,stay");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/row-by-row/expressions-run-at-their-points-in-order",
                   test_expressions_run_at_their_points_in_order);
  g_test_add_func ("/row-by-row/a-faulty-expression-names-its-place",
                   test_a_faulty_expression_names_its_place);
  g_test_add_func ("/row-by-row/rules-apply-only-where-their-column-is-available",
                   test_rules_apply_only_where_their_column_is_available);
  g_test_add_func ("/row-by-row/codes-are-mapped-or-are-findings",
                   test_codes_are_mapped_or_are_findings);
  g_test_add_func ("/row-by-row/no-transform-brings-a-removed-column-back",
                   test_no_transform_brings_a_removed_column_back);
  g_test_add_func ("/row-by-row/stored-values-are-not-translated-again",
                   test_stored_values_are_not_translated_again);
  return g_test_run ();
}
