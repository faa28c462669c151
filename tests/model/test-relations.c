/* What the configuration of related records refuses, and completes. */
#include "lg-test-support.h"

#include "model/lg-config-json.h"
#include "model/lg-entities.h"

static const char template[] =
    "{'format': 1, 'tables': ["
    "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'a'}, {'name': 'sync'}, "
    "{'name': 'n', 'type': 'integer'},"
    " {'name': 'to', 'references': {'table': 'u'}}, {'name': 'b' %s}] %s},"
    "{'name': 'u', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'a'}, {'name': 'sync'}, "
    "{'name': 'card', 'generate': 'A0'},"
    " {'name': 'to', 'references': {'table': 't'}}] %s}],"
    "'sources': [{'name': 's' %s, 'inputs': [{'table': 't' %s}]}]}";

#define INHERIT(from, columns)                                                                     \
  ", 'inherit': {'from': '" from "', 'status': 'sync', 'columns': {" columns "}}"

typedef struct
{
  const char *message;
  const char *column, *table, *other, *source, *input;
} Case;

static const Case refusals[] = {
  { "“a” must refer to the key", .table = INHERIT ("a", "'a': 'b'") },
  { "Give both one type", .table = INHERIT ("to", "'a': 'n'") },
  { "is in the key", .table = INHERIT ("to", "'a': 'id'") },
  { "steers the inheritance", .table = INHERIT ("to", "'a': 'to'") },
  { "only when the job ends", .table = INHERIT ("to", "'card': 'a'") },
  { "at least one column", .table = INHERIT ("to", "") },
  { "back to this one", .table = INHERIT ("to", "'a': 'a'"), .other = INHERIT ("to", "'a': 'a'") },
  { "“link” is missing", .table = ", 'reference_data': {'table': 'u', 'match': {'a': 'a'}}" },
  { "its own reference data", .table = ", 'reference_data': {'table': 't'}" },
  { "“match”: List the columns to match on", .table = ", 'reference_data': {'table': 'u'}" },
  { "three text columns", .table = ", 'custom_keys': 'u'" },
  { "name its “country” column", .column = ", 'countries': ['US']" },
  { "countries", .column = ", 'countries': ['US']", .table = ", 'country': 'n'" },
  { "in every country. Remove this list", .column = ", 'countries': ['US']",
    .table = ", 'country': 'b'" },
  { "keeps no custom keys", .source = ", 'system': 'S'",
    .input = ", 'custom_key': {'header': 'h'}" },
  { "Give the source a “system”", .other = ", 'custom_keys': 'k'",
    .input = ", 'custom_references': [{'column': 'to'}]" },
  { "“download” needs", .input = ", 'download': true" },
  { "Only the strategies delete", .input = ", 'where': {'column': 'a', 'op': 'is_null'}" },
  { "no file", .source = ", 'strategy': 'delete'",
    .input = ", 'file': 'f', 'where': {'column': 'a', 'op': 'is_null'}" },
  { "cannot change after the update",
    .input = ", 'transforms': [{'column': 'id', 'expression': '1', 'at': 'updated'}]" },
};

static const char *
or_nothing (const char *text)
{
  return text != NULL ? text : "";
}

static LgConfig *
read_case (const Case *each, GError **error)
{
  g_autofree char *whole = g_strdup_printf (template, or_nothing (each->column),
                                            or_nothing (each->table), or_nothing (each->other),
                                            or_nothing (each->source), or_nothing (each->input));
  g_autofree char *text = lg_test_json (whole);

  return lg_config_from_text (text, NULL, error);
}

static void
test_each_refusal_names_its_cause (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_case (&refusals[i], &error));
      lg_assert_contains (error->message, refusals[i].message);
    }
}

static void
test_custom_keys_get_their_table_which_is_listed_last (void)
{
  static const char *const roles[] = { "main", "sub_object", "relationship", "custom_keys" };
  g_autoptr (LgConfig) config =
      read_case (&(Case){ .table = ", 'parent': 'to', 'custom_keys': 'k'" }, NULL);
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);
  g_autoptr (GString) listed = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++)
    g_string_append_printf (listed, "%s:%s ", ((const LgTable *) tables->pdata[i])->name,
                            roles[lg_config_get_role (config, tables->pdata[i])]);
  g_assert_cmpstr (listed->str, ==, "u:main t:sub_object k:custom_keys ");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/relations/each-refusal-names-its-cause", test_each_refusal_names_its_cause);
  g_test_add_func ("/relations/custom-keys-get-their-table-which-is-listed-last",
                   test_custom_keys_get_their_table_which_is_listed_last);
  return g_test_run ();
}
