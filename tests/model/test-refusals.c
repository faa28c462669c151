/* What forms say of a refusal, beside what the command line says. */

#include "lg-test-config.h"
#include "model/lg-refusal.h"

#define COLUMN(members)                                                                            \
  "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "             \
  "{'name': 'c', " members "}]}]}"
#define SOURCE(members, input)                                                                     \
  "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'custom_keys': 'k', 'columns': "          \
  "[{'name': 'id'}]}, {'name': 'u', 'columns': [{'name': 'id'}]}], "                               \
  "'sources': [{'name': 's', " members " 'inputs': [{" input "}]}]}"

static GError *
refuse (const char *short_json)
{
  g_autofree char *text = lg_test_json (short_json);
  g_autoptr (GError) error = NULL;

  g_assert_null (lg_config_from_text (text, "rules.json", &error));
  /* The window gets a copy, from another thread. */
  return g_error_copy (error);
}

static void
test_forms_get_labels_and_the_message_keeps_the_keys (void)
{
  static const struct
  {
    const char *config, *in_message, *in_form;
  } cases[] = {
    { SOURCE ("", "'table': 't', 'custom_key': {'header': 'h'}"), "input “t”: “custom_key”: ",
      "In source “s” › input “t” › Custom Key: A custom key belongs to a system. Fill in" },
    { SOURCE ("", "'table': 'u', 'custom_key': {'header': 'h'}"), "“custom_keys”",
      "Relations tab" },
    { SOURCE ("", "'table': 't', 'download': true"), "“reference_data”", "Match and Download" },
    { SOURCE ("", "'table': 't', 'accept': [{'expression': '1', 'reason': ' '}]"),
      "“accept”: “reason” is", "Acceptance Tests: “Reason for Dropping a Row” is missing." },
    { SOURCE ("", "'table': 't', 'dataset': {'type': 'event'}"), "“dataset”: “created”",
      "Dataset: “Created Timestamp” is missing." },
    { SOURCE ("", "'table': 't', 'where': {'column': 'id', 'op': 'is_null'}"), "delete_local",
      "Local Rows to Delete" },
    { SOURCE ("'incremental': true,", "'table': 't'"), "“delta”", "Size Varies Freely" },
    { SOURCE ("'schedule': {'every': 'day', 'time_zone': 'Mars'},", "'table': 't'"),
      "“schedule”: “time_zone”: ", "Schedule › Time Zone: “Mars” is not" },
    { COLUMN ("'generate': 'x'"), "“generate”: ", "column “c” › Generated Values: It needs an A" },
    { LG_TEST_RULE ("'name': 'Few', 'kind': 'range', 'column': 'n', 'min': 'few'"),
      "rule “r”: “min”: ", "rule “Few” › Lowest: “few” does not fit" },
    { LG_TEST_RULE ("'kind': 'sql', 'invalid_when': '1', 'impact': 'remove_value'"), "remove_value",
      "rule “r”: The consequence “Remove the value”" },
    { LG_TEST_RULE ("'kind': 'not_empty', 'column': 'id', 'impact': 'remove_column'"),
      "remove_column", "Choose another consequence." },
    { LG_TEST_TERM ("{'column': 'w', 'op': 'is_true'}"), "“is_true”", "“is true” does not apply" },
    { LG_TEST_TABLE (", 'parent': 'w'"), "“references”", "“w” names each row’s parent" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = refuse (cases[i].config);
      g_autofree char *text = lg_refusal_dup_form_text (error);

      lg_assert_contains (error->message, cases[i].in_message);
      lg_assert_contains (text, cases[i].in_form);
      g_assert_null (strchr (text, '_'));
      g_assert_null (lg_refusal_get_place_of_use (error));
    }
}

static void
test_a_use_of_what_is_not_there_has_its_place (void)
{
  static const char *const cases[][2] = {
    { COLUMN ("'lookup': 'gone'"), "table “t” › column “c”" },
    { COLUMN ("'references': {'table': 'gone'}"), "table “t” › column “c” › Refers to Table" },
    { LG_TEST_TABLE (", 'country': 'gone'"), "table “t” › Country Column" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = refuse (cases[i][0]);

      g_assert_cmpstr (lg_refusal_get_place_of_use (error), ==, cases[i][1]);
    }
}

/* JSON cannot say this, but a form can. */
static void
test_a_column_is_inherited_only_once (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "
      "{'name': 'a'}, {'name': 'b'}, {'name': 's'}, {'name': 'of', 'references': {'table': 't'}}], "
      "'inherit': {'from': 'of', 'status': 's', 'columns': {'a': 'a'}}}]}");
  g_autoptr (GError) error = NULL;
  LgMapping *second = g_new (LgMapping, 1);

  *second = (LgMapping){ .header = g_strdup ("a"), .column = g_strdup ("b") };
  g_ptr_array_add (lg_config_find_table (config, "t")->inherit->columns, second);
  g_assert_false (lg_config_validate (config, &error));
  lg_assert_contains (error->message, "“a” can go with only one column.");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/refusals/forms-get-labels-and-the-message-keeps-the-keys",
                   test_forms_get_labels_and_the_message_keeps_the_keys);
  g_test_add_func ("/refusals/a-use-of-what-is-not-there-has-its-place",
                   test_a_use_of_what_is_not_there_has_its_place);
  g_test_add_func ("/refusals/a-column-is-inherited-only-once",
                   test_a_column_is_inherited_only_once);
  return g_test_run ();
}
