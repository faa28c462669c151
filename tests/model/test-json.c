#include "lg-test-config.h"

static void
assert_refused (const char *short_json, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = lg_test_json (short_json);
  g_autoptr (LgConfig) config = lg_config_from_text (text, "rules.json", &error);

  if (config != NULL || error->domain != LG_MODEL_ERROR
      || !g_str_has_prefix (error->message, "rules.json") || strstr (error->message, part) == NULL)
    g_test_fail_printf ("Wanted “%s”, got: %s", part, error != NULL ? error->message : "no error");
}

static void
test_every_key_is_written_as_it_was_read (void)
{
  g_autofree char *path = lg_test_source_path ("model/every-key.json");
  g_autofree char *text = lg_test_read (path);
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgConfig) copy = lg_config_copy (config);
  g_clear_pointer (&config, lg_config_unref);
  g_autofree char *expected = lg_test_show_json (lg_json_parse (text, -1, path, NULL));
  g_autofree char *written = lg_test_show_json (lg_config_to_json (copy));

  g_assert_cmpstr (written, ==, expected);
}

static void
test_defaults_are_left_out_and_text_reads_well (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      "\xEF\xBB\xBF{'$schema': 'x', 'format': 1, 'settings': {'guard_adhoc_jobs': true}, 'tables': "
      "[{"
      "'columns': [{'type': 'text', 'name': 'é'}], 'parent': null, 'name': 't', 'key': ['é']}]}");
  g_autoptr (JsonNode) json = lg_config_to_json (config);
  g_autofree char *text = g_strdelimit (lg_json_dup_text (json, TRUE), "\"", '\'');

  g_assert_cmpstr (text, ==,
                   "{\n"
                   "  'format': 1,\n"
                   "  'tables': [\n"
                   "    {\n"
                   "      'name': 't',\n"
                   "      'key': ['é'],\n"
                   "      'columns': [\n"
                   "        {'name': 'é'}\n"
                   "      ]\n"
                   "    }\n"
                   "  ]\n"
                   "}");
}

static void
test_numbers_stay_as_written (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (LG_TEST_TERM (
      "{'column': 'x', 'op': 'in', 'values': [0.1, -0.5, 1.50, 1e3, 9007199254740993, "
      "70000000000000000001, 0.30000000000000000001, -9223372036854775808]}"));
  const LgRule *rule = lg_table_find_rule (config->tables->pdata[0], "r");
  g_autofree char *values = lg_test_join (LG_ROW_RULE (rule)->condition->test->values);

  g_assert_cmpstr (values, ==,
                   "0.1 | -0.5 | 1.50 | 1e3 | 9007199254740993 | 70000000000000000001 | "
                   "0.30000000000000000001 | -9223372036854775808");
}

static void
test_bad_syntax_names_its_line (void)
{
  assert_refused ("", "line 1: The JSON ends too early");
  assert_refused ("{'format': 1,\n\n'tables': [,]}", "line 3: This is not valid JSON");
  assert_refused ("{'format': 1,\n'format': 1}", "line 2: The key “format” is given twice");
  assert_refused ("{\n// note\n'format': 1}", "line 2: This is not JSON");
  assert_refused ("{'format': 1} {}", "more text");
  assert_refused ("{\n'a': '\\d'}", "line 2: A backslash");
  assert_refused ("{'a': 'x\\u0000y'}", "backslash");
  assert_refused ("{'a': '\\ud800'}", "backslash");
  assert_refused ("{'a': 2024-01-31}", "need quotes");
  assert_refused ("{\n'a': '\xE9'}", "line 2: The text is not valid UTF-8");
  assert_refused ("[]", "must be an object");
}

static void
test_bad_form_names_its_place (void)
{
  assert_refused ("{'tables': []}", "“format” is missing");
  assert_refused ("{'format': 2, 'novel': 1}", "newer");
  assert_refused ("{'format': 1, 'settings': {'guards': true}}",
                  "“settings”: “guards” is not a known key");
  assert_refused ("{'format': 1, 'tables': {}}", "“tables”: This must be a list");
  assert_refused ("{'format': 1, 'tables': [{'name': 'a'}, {}]}", "table 2: “name” is missing");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'minimum': 0"),
                  "table “t”: rule “r”: “minimum” is not");
  assert_refused (LG_TEST_RULE ("'kind': 'pattern', 'min': 0"), "“min” is not a known key");
  assert_refused (LG_TEST_RULE ("'column': 'n'"), "“kind” is missing");
  assert_refused (LG_TEST_RULE ("'kind': 'sql', 'enabled': 'no'"),
                  "“enabled”: This must be true or false");
  assert_refused (LG_TEST_RULE ("'kind': 'sql', 'fail_at': '101%'"), "“101%” is not a threshold");
  assert_refused (LG_TEST_TERM ("{'all': [{'column': 'n', 'op': 'above'}]}"),
                  "item 1 of “all”: “above” is not an operator");
  assert_refused (LG_TEST_TERM ("{'all': [], 'any': []}"), "“any” is not a known key");
  assert_refused (LG_TEST_TERM ("{'column': 'n', 'op': 'in', 'value': 1, 'other': 'x'}"),
                  "only one of");
  assert_refused (LG_TEST_TERM ("{'op': 'deleted'}, 'invalid_when': {'op': 'deleted'}"),
                  "not both");
}

static void
test_unfit_rules_are_refused (void)
{
  assert_refused (LG_TEST_RULE ("'kind': 'not_empty', 'column': 'N'"),
                  "no column “N”. Did you mean “n”?");
  assert_refused (LG_TEST_RULE ("'kind': 'not_empty'"), "“column” is missing");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'column': 'n', 'min': 'lots'"),
                  "“min”: “lots” does not fit");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'column': 'd', 'max': '03/04/2024'"),
                  "like 2024-01-31");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'column': 'd', 'max': '${Now.TimeUtc}'"),
                  "${Now.DateUtc}");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'column': 'n', 'max': {'column': 'd'}"),
                  "cannot be compared");
  assert_refused (LG_TEST_RULE ("'kind': 'range', 'column': 'n'"), "needs “min”");
  assert_refused (LG_TEST_RULE ("'kind': 'pattern', 'column': 'w', 'pattern': '(a'"), "rule “r”");
  assert_refused (LG_TEST_RULE ("'kind': 'not_empty', 'column': 'id', 'impact': 'remove_column'"),
                  "in the key");
  assert_refused (LG_TEST_RULE ("'kind': 'sql', 'invalid_when': '1', 'impact': 'remove_value'"),
                  "needs a “column”");
  assert_refused (LG_TEST_TERM ("{'any': []}"), "A group is empty");
  assert_refused (LG_TEST_TERM ("{'column': 'n', 'op': 'contains', 'value': 1}"), "does not apply");
  assert_refused (LG_TEST_TERM ("{'column': 'n', 'op': 'between', 'values': [1]}"), "exactly two");
  assert_refused (LG_TEST_TERM ("{'column': 'n', 'op': 'equals', 'value': null}"), "is_null");
  assert_refused (LG_TEST_TERM ("{'column': 'n', 'op': 'changed'}"), "Only a guard");
  assert_refused (LG_TEST_GUARD ("'when': {'column': 'n', 'op': 'is_null'}"),
                  "guard “g”: A guard judges a change");
  assert_refused (LG_TEST_GUARD ("'threshold': 0, 'when': {'op': 'deleted'}"), "not a threshold");
  assert_refused (LG_TEST_CHECK ("'kind': 'fresh', 'column': 'n'"), "date or datetime");
  assert_refused (LG_TEST_CHECK ("'kind': 'fresh', 'column': 'd', 'time_zone': 'Mars'"), "“Mars”");
  assert_refused (LG_TEST_CHECK ("'kind': 'not_empty', 'impact': 'remove_row'"),
                  "fail_job or warning");
  assert_refused (LG_TEST_TABLE (", 'checks': [{'code': 'a b', 'kind': 'not_empty'}]"),
                  "only letters");
  assert_refused (LG_TEST_TABLE (", 'checks': [{'code': 'a', 'kind': 'not_empty'}], "
                                 "'guards': [{'code': 'a', 'when': {'op': 'deleted'}}]"),
                  "the same code");
}

#define COLUMN(members)                                                                            \
  "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'c', " members "}]}]}"
#define SOURCE(input)                                                                              \
  "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'c'}]}], 'sources': [{'name': "     \
  "'s', 'inputs': [" input "]}]}"

static void
test_unfit_tables_and_sources_are_refused (void)
{
  assert_refused (COLUMN ("'type': 'float'"), "column “c”: “type”: “float” is not known");
  assert_refused (COLUMN ("'type': 'text'}, {'name': 'C'"), "only in case");
  assert_refused (COLUMN ("'lookup': 'none'"), "no lookup “none”");
  assert_refused (COLUMN ("'references': {'table': 'u'}"), "no table “u”");
  assert_refused (COLUMN ("'references': {'table': 't'}"), "not a single column");
  assert_refused (COLUMN ("'type': 'date', 'format': 'dd/MM/yyyy'"), "no year");
  assert_refused (COLUMN ("'decimal_mark': ','"), "Only integer and decimal");
  assert_refused (COLUMN ("'generate': 'XYZ'"), "AAA-0000");
  assert_refused (COLUMN ("'type': 'integer', 'ordinal': {}"), "Give the table a parent");
  assert_refused (LG_TEST_TABLE (", 'parent': 'w'"), "needs “references”");
  assert_refused (LG_TEST_TABLE (", 'references': [{'columns': ['w', 'n'], 'table': 't'}]"),
                  "each part");
  assert_refused (LG_TEST_TABLE (", 'read': {'encoding': 'klingon'}"),
                  "“klingon” is not a known encoding");
  assert_refused ("{'format': 1, 'tables': [{'name': 'LG_x', 'columns': [{'name': 'c'}]}]}",
                  "reserved");
  assert_refused (
      "{'format': 1, 'lookups': [{'name': 'l', 'values': ['x']}], 'tables': [{'name': 't', "
      "'columns': [{'name': 'c', 'type': 'integer', 'lookup': 'l'}]}]}",
      "list “l”: “x” does not fit");
  assert_refused (SOURCE (""), "source “s”: “inputs” must list");
  assert_refused (SOURCE ("{'table': 't', 'map': {'H': 'z'}}"),
                  "“map”: Table “t” has no column “z”");
  assert_refused (SOURCE ("{'table': 't'}, {'table': 't'}"), "Two inputs");
}

static char *
dup_nested (guint depth)
{
  g_autoptr (GString) term = g_string_new ("{'column': 'n', 'op': 'is_null'}");
  for (guint i = 0; i < depth; i++)
    g_string_append (g_string_prepend (term, "{'all': ["), "]}");
  return g_strdup_printf (LG_TEST_TERM ("%s"), term->str);
}

static void
test_limits (void)
{
  g_autofree char *deepest = dup_nested (LG_MAX_GROUP_DEPTH);
  g_autofree char *too_deep = dup_nested (LG_MAX_GROUP_DEPTH + 1);
  g_autofree char *brackets = g_strnfill (200000, '[');
  g_autoptr (LgConfig) config = lg_test_load_config (deepest);
  g_autoptr (GError) error = NULL;
  LgTable *table = config->tables->pdata[0];

  assert_refused (too_deep, "more than 20 deep");
  assert_refused (brackets, "nested too deeply");
  while (table->columns->len <= LG_MAX_COLUMNS)
    {
      g_autofree char *name = g_strdup_printf ("c%u", table->columns->len);
      g_ptr_array_add (table->columns, lg_column_new (name, LG_TYPE_TEXT));
    }
  g_assert_false (lg_config_validate (config, &error));
  g_assert_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT);
  g_ptr_array_set_size (table->columns, LG_MAX_COLUMNS);
  g_assert_true (lg_config_validate (config, NULL));
}

static char *
show_merged (const char *incoming, gboolean prune)
{
  g_autoptr (LgConfig) base = lg_test_load_config (
      "{'format': 1, 'settings': {'keep_jobs': 5}, 'tables': [{'name': 't', 'key': ['a'], "
      "'unused': true, "
      "'columns': [{'name': 'a', 'unique': true}, {'name': 'b'}], 'checks': [{'code': 'x', 'kind': "
      "'not_empty'}, {'code': 'y', 'kind': 'not_empty'}]}]}");
  g_autoptr (GError) error = NULL;
  g_autofree char *text = lg_test_json (incoming);
  g_autoptr (JsonNode) json = lg_json_parse (text, -1, "in.json", NULL);
  g_autoptr (LgConfig) merged = lg_config_merge (base, json, prune, "in.json", &error);

  return merged != NULL ? lg_test_show_json (lg_config_to_json (merged))
                        : g_strdup (error->message);
}

static void
test_merge (void)
{
  static const struct
  {
    const char *members;
    gboolean prune;
    const char *expected;
  } cases[] = {
    { "'columns': [{'name': 'c', 'references': {'table': 't'}}, {'name': 'a'}]", FALSE,
      "{'keep_jobs':5},'tables':[{'name':'t','key':['a'],'unused':true,'columns':[{'name':'a'},"
      "{'name':'b'},{'name':'c','references':{'table':'t','column':'a'}}],'checks':[{'code':'x'" },
    { "'unused': false, 'key': null", FALSE, "{'name':'t','columns':" },
    { "'checks': [{'code': 'x', 'kind': 'row_count'}]", FALSE,
      "'checks':[{'code':'x','kind':'row_count'},{'code':'y'" },
    { "'checks': [{'code': 'y', 'kind': 'row_count'}]", TRUE,
      "{'name':'b'}],'checks':[{'code':'y','kind':'row_count'}]}" },
    { "'rules': [{'code': 'x', 'kind': 'not_empty', 'column': 'b'}]", FALSE,
      "'column':'b'}],'checks':[{'code':'y'" },
    { "'columns': [{'name': 'a'}, {'name': 'a'}]", FALSE,
      "in.json: table “t”: column “a”: The name is used twice" },
    { "'columns': [{}]", FALSE, "in.json: table “t”: column 1: “name” is missing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *incoming = g_strdup_printf (
          "{'format': 1, 'settings': {}, 'tables': [{'name': 't', %s}]}", cases[i].members);
      g_autofree char *merged = show_merged (incoming, cases[i].prune);
      lg_assert_contains (merged, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/json/every-key-is-written-as-it-was-read",
                   test_every_key_is_written_as_it_was_read);
  g_test_add_func ("/json/defaults-are-left-out-and-text-reads-well",
                   test_defaults_are_left_out_and_text_reads_well);
  g_test_add_func ("/json/numbers-stay-as-written", test_numbers_stay_as_written);
  g_test_add_func ("/json/bad-syntax-names-its-line", test_bad_syntax_names_its_line);
  g_test_add_func ("/json/bad-form-names-its-place", test_bad_form_names_its_place);
  g_test_add_func ("/json/unfit-rules-are-refused", test_unfit_rules_are_refused);
  g_test_add_func ("/json/unfit-tables-and-sources-are-refused",
                   test_unfit_tables_and_sources_are_refused);
  g_test_add_func ("/json/limits", test_limits);
  g_test_add_func ("/json/merge", test_merge);
  return g_test_run ();
}
