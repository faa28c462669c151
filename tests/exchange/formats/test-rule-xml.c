#include "exchange/formats/lg-import.h"
#include "exchange/formats/lg-rule-xml.h"
#include "lg-test-random-rules.h"

/* Takes both. */
static void
assert_same_json (JsonNode *actual, JsonNode *expected)
{
  g_autofree char *actual_text = lg_test_show_json (actual);
  g_autofree char *expected_text = lg_test_show_json (expected);
  g_assert_cmpstr (actual_text, ==, expected_text);
}

static void
test_a_rule_reads_well (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      LG_TEST_RULE ("'kind': 'row', 'name': 'R & D', 'impact': 'remove_table', 'context': ['d'], "
                    "'valid_when': {'any': ["
                    "{'column': 'w', 'op': 'contains', 'values': ['<', 'b'], 'case': true}, "
                    "{'column': 'n', 'op': 'less', 'other': 'x'}]}"));
  g_autofree char *xml = lg_rule_to_xml (lg_table_find_rule (config->tables->pdata[0], "r"));

  g_assert_cmpstr (xml, ==,
                   "<TestRow Code=\"r\" Name=\"R &amp; D\">\n"
                   "  <ValidWhen>\n"
                   "    <AnyOf>\n"
                   "      <LikeContains Column=\"w\" MatchCase=\"true\">\n"
                   "        <Value>&lt;</Value>\n"
                   "        <Value>b</Value>\n"
                   "      </LikeContains>\n"
                   "      <LessThan Column=\"n\" OtherColumn=\"x\"/>\n"
                   "    </AnyOf>\n"
                   "  </ValidWhen>\n"
                   "  <Impact>Error_RemoveTable</Impact>\n"
                   "  <ContextColumns>\n"
                   "    <Column>d</Column>\n"
                   "  </ContextColumns>\n"
                   "</TestRow>\n");
}

static LgConfig *
import_xml (const char *xml, const LgConfig *base)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = lg_test_write ("rules.xml", xml, -1);
  LgConfig *config = lg_import_read (path, base, FALSE, left_out, &error);

  g_assert_no_error (error);
  return config;
}

static void
test_every_key_of_a_table_survives (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  const LgTable *item = lg_config_find_table (config, "item");
  g_autoptr (LgConfig) base = lg_config_copy (config);
  g_autofree char *xml = lg_table_to_xml (item);

  g_ptr_array_remove (base->tables, lg_config_find_table (base, "item"));
  g_autoptr (LgConfig) back = import_xml (xml, base);
  assert_same_json (lg_table_to_json (lg_config_find_table (back, "item"), FALSE),
                    lg_table_to_json (item, FALSE));
}

static void
test_random_trees_survive (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (LgConfig) config = lg_test_load_config (LG_TEST_RANDOM_TABLE);
  const LgTable *table = config->tables->pdata[0];

  for (guint round = 0; round < 400; round++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (LgRule) rule = lg_test_random_rule (random, table);
      g_autoptr (LgGuard) guard = lg_guard_new ("g");
      guard->when = lg_test_random_condition (random, table, TRUE, 4);
      guard->name = lg_test_random_literal (random, lg_operator_find ("equals"), LG_TYPE_TEXT);

      g_autofree char *rule_xml = lg_rule_to_xml (rule);
      g_autoptr (LgRule) rule_back = lg_rule_from_xml (rule_xml, table, NULL, &error);
      g_assert_no_error (error);
      assert_same_json (lg_rule_to_json (table, rule_back), lg_rule_to_json (table, rule));

      g_autofree char *guard_xml = lg_guard_to_xml (guard);
      g_autoptr (LgConfig) back = import_xml (guard_xml, config);
      const LgGuard *guard_back = lg_table_find_guard (back->tables->pdata[0], "g");
      assert_same_json (lg_guard_to_json (table, guard_back), lg_guard_to_json (table, guard));
    }
}

static void
test_an_unfinished_rule_has_xml_too (void)
{
  g_autoptr (LgRule) rule = lg_rule_new (&lg_row_rule, "r");
  LgCondition *term = lg_condition_new (LG_CONDITION_TERM);

  LG_ROW_RULE (rule)->condition = lg_condition_new (LG_CONDITION_ALL);
  term->test = lg_test_new (lg_operator_find ("equals"));
  g_ptr_array_add (LG_ROW_RULE (rule)->condition->children, term);
  g_ptr_array_add (LG_ROW_RULE (rule)->condition->children, lg_condition_new (LG_CONDITION_NONE));

  g_autofree char *xml = lg_rule_to_xml (rule);
  g_autoptr (LgRule) back = lg_rule_from_xml (xml, NULL, NULL, NULL);
  assert_same_json (lg_rule_to_json (NULL, back), lg_rule_to_json (NULL, rule));
}

static void
test_errors_have_their_line (void)
{
  static const struct
  {
    const char *xml;
    guint line;
    const char *part;
  } cases[] = {
    { "", 1, "XML" },
    { "<TestRow Code='r'>\n<Tag>\n</TestRow>", 3, "not well formed" },
    { "<!DOCTYPE a [<!ENTITY e 'x'>]>\n<TestRow Code='&e;'/>", 1, "DOCTYPE" },
    { "\n<TestRange Code='r'/>", 2, "TestValueInRange" },
    { "<TestRow/>", 1, "needs the attribute Code" },
    { "<TestRow Code='r' Colour='red'/>", 1, "no attribute “Colour”" },
    { "<TestRow Code='r'>\nstray</TestRow>", 1, "Its text has no place" },
    { "<TestRow Code='r'>\n<Min>1</Min></TestRow>", 2, "<Min> does not belong here" },
    { "<TestRow Code='r'><Tag/>\n<Tag/></TestRow>", 2, "given twice" },
    { "<TestRow Code='r'>\n<Impact>Error</Impact></TestRow>", 2, "Error_RemoveRow" },
    { "<TestRow Code='r'>\n<FailAt>0</FailAt></TestRow>", 2, "not a threshold" },
    { "<TestRow Code='r'>\n<Column>z</Column></TestRow>", 2, "no column “z”" },
    { "<TestRow Code='r'><ValidWhen><AllOf>\n<IsNull Column='n'/>\n<IsTrue "
      "Column='n'/>\n</AllOf></ValidWhen></TestRow>",
      3, "does not apply" },
    { "<TestRow Code='r'><ValidWhen>\n<Equal Column='n'/></ValidWhen></TestRow>", 2, "EqualTo" },
    { "<TestValueInRange Code='r'><Column>n</Column>\n\n<Max>lots</Max></TestValueInRange>", 3,
      "“lots”" },
  };
  g_autoptr (LgConfig) config = lg_test_load_config (LG_TEST_TABLE (""));

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      guint line;
      g_assert_null (lg_rule_from_xml (cases[i].xml, config->tables->pdata[0], &line, &error));
      lg_assert_contains (error->message, cases[i].part);
      g_assert_cmpuint (line, ==, cases[i].line);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/rule-xml/a-rule-reads-well", test_a_rule_reads_well);
  g_test_add_func ("/rule-xml/every-key-of-a-table-survives", test_every_key_of_a_table_survives);
  g_test_add_func ("/rule-xml/random-trees-survive", test_random_trees_survive);
  g_test_add_func ("/rule-xml/an-unfinished-rule-has-xml-too", test_an_unfinished_rule_has_xml_too);
  g_test_add_func ("/rule-xml/errors-have-their-line", test_errors_have_their_line);
  return g_test_run ();
}
