/* Configurations for tests, in the short JSON of lg_test_json(). */
#pragma once

#include "lg-test-support.h"
#include "model/lg-config-json.h"

/* A table “t” with a column of each type, and the @rest of its members. */
#define LG_TEST_TABLE(rest)                                                                        \
  "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "             \
  "{'name': 'w'}, {'name': 'n', 'type': 'integer'}, {'name': 'x', 'type': 'decimal'}, "            \
  "{'name': 'b', 'type': 'boolean'}, {'name': 'd', 'type': 'date'}, "                              \
  "{'name': 'at', 'type': 'datetime'}]" rest "}]}"
#define LG_TEST_RULE(members) LG_TEST_TABLE (", 'rules': [{'code': 'r', " members "}]")
#define LG_TEST_TERM(term) LG_TEST_RULE ("'kind': 'row', 'valid_when': " term)
#define LG_TEST_GUARD(members) LG_TEST_TABLE (", 'guards': [{'code': 'g', " members "}]")
#define LG_TEST_CHECK(members) LG_TEST_TABLE (", 'checks': [{'code': 'c', " members "}]")

static inline LgConfig *
lg_test_load_config (const char *short_json)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = lg_test_json (short_json);
  LgConfig *config = lg_config_from_text (text, "rules.json", &error);
  g_assert_no_error (error);
  return config;
}

/* Returns: (transfer full): the path of a file in the tests' own folder. */
static inline char *
lg_test_source_path (const char *relative_path)
{
  return g_test_build_filename (G_TEST_DIST, relative_path, NULL);
}

/* Returns: (transfer full): a configuration that uses every key, none at its default. */
static inline LgConfig *
lg_test_load_every_key (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lg_test_source_path ("model/every-key.json");
  g_autofree char *text = lg_test_read (path);
  LgConfig *config = lg_config_from_text (text, path, &error);
  g_assert_no_error (error);
  return config;
}

/* Takes @node. Returns: (transfer full): its compact text, with ' for ". */
static inline char *
lg_test_show_json (JsonNode *node)
{
  g_autoptr (JsonNode) owned = node;
  return g_strdelimit (lg_json_dup_text (owned, FALSE), "\"", '\'');
}

static inline void
lg_assert_same_config (const LgConfig *actual, const LgConfig *expected)
{
  g_autoptr (JsonNode) actual_json = lg_config_to_json (actual);
  g_autoptr (JsonNode) expected_json = lg_config_to_json (expected);
  g_autofree char *actual_text = lg_json_dup_text (actual_json, FALSE);
  g_autofree char *expected_text = lg_json_dup_text (expected_json, FALSE);
  g_assert_cmpstr (actual_text, ==, expected_text);
}

/* Returns: (transfer full): the strings, joined by " | ". */
static inline char *
lg_test_join (const GPtrArray *texts)
{
  GString *joined = g_string_new (NULL);
  for (guint i = 0; i < texts->len; i++)
    g_string_append_printf (joined, "%s%s", i > 0 ? " | " : "", (const char *) texts->pdata[i]);
  return g_string_free (joined, FALSE);
}
