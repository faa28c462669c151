#include "lg-store-test.h"
#include "store/lg-audit.h"

#define TABLE(key, columns) "{'name': 't', 'key': [" key "], 'columns': [" columns "]}"
#define TYPED(type) TABLE ("'id'", "{'name': 'id'}, {'name': 'v', 'type': '" type "'}")
#define WITH_RULE(sql)                                                                             \
  "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}],"                                      \
  " 'rules': [{'code': 'odd', 'kind': 'sql', 'invalid_when': '" sql "'}]}"

static const struct
{
  const char *before;
  const char *rows;
  const char *after;
  const char *converted; /* quote() of the values; NULL if it is refused */
  const char *words;
} conversions[] = {
  { TYPED ("text"), "a,12;b,~;c,13.0", TYPED ("integer"), "12;NULL;13" },
  { TYPED ("text"), "a,1.50;b,70000000000000000001.5", TYPED ("decimal"),
    "1.5;'70000000000000000001.5'" },
  { TYPED ("text"), "a,31.01.2024", TYPED ("date"), "'2024-01-31'" },
  { TYPED ("text"), "a,yes;b,N", TYPED ("boolean"), "1;0" },
  { TYPED ("boolean"), "a,1;b,0", TYPED ("text"), "'true';'false'" },
  { TYPED ("integer"), "a,5", TYPED ("text"), "'5'" },
  { TYPED ("date"), "a,2024-01-31", TYPED ("datetime"), "'2024-01-31T00:00:00'" },
  { TYPED ("text"), "a,five;b,5;c,five;d,six", TYPED ("integer"), NULL,
    "3 stored values do not fit it, such as “five”, “six”" },
  { TYPED ("decimal"), "a,1.234", TYPED ("integer"), NULL, "“1.234”" },
  { TYPED ("text"), "a,03/04/2024", TYPED ("date"), NULL, "“03/04/2024”" },
  { TYPED ("text"), "a,03/04/2024;b,25/04/2024", TYPED ("date"), "'2024-04-03';'2024-04-25'" },
  { TYPED ("text"), "a,2024-01-31 09:30",
    "{'name': 't', 'key': ['id'], 'read': {'time_zone': 'Europe/Berlin'},"
    " 'columns': [{'name': 'id'}, {'name': 'v', 'type': 'datetime'}]}",
    "'2024-01-31T08:30:00'" },
  { TYPED ("text"), "a,x;b,y", TABLE ("'v'", "{'name': 'id'}, {'name': 'v'}"), "'x';'y'" },
  { TYPED ("text"), "a,x;b,x", TABLE ("'v'", "{'name': 'id'}, {'name': 'v'}"), NULL, "(“x”)" },
  { TYPED ("text"), "a,x;b,~", TABLE ("'v'", "{'name': 'id'}, {'name': 'v'}"), NULL,
    "empty in 1 stored row" },
  { TYPED ("text"), "1,x;01,y", TABLE ("'id'", "{'name': 'id', 'type': 'integer'}, {'name': 'v'}"),
    NULL, "would repeat" },
  { TYPED ("text"), "a,x", TABLE ("", "{'name': 'id'}, {'name': 'v'}"), NULL, "needs a key" },
};

static void
test_conversion (gconstpointer data)
{
  const gsize i = GPOINTER_TO_SIZE (data);
  g_autoptr (LgProject) project = create_project (conversions[i].before);

  store_rows (project, "t", conversions[i].rows);
  if (conversions[i].converted != NULL)
    {
      assert_ok (configure (project, conversions[i].after, NULL, &error));
      assert_query (project, "SELECT quote(v) FROM t ORDER BY rowid", conversions[i].converted);
      return;
    }

  g_autofree char *version = lg_project_dup_version (project, NULL);
  assert_refused (configure (project, conversions[i].after, NULL, &error), LG_STORE_ERROR_UNFIT,
                  conversions[i].words);
  assert_query (project, "SELECT * FROM t", conversions[i].rows);

  g_autofree char *version_after = lg_project_dup_version (project, NULL);
  g_assert_cmpstr (version, ==, version_after);
}

static void
test_conversion_never_guesses (void)
{
  g_autoptr (LgProject) project = create_project (TYPED ("text"));

  edit_elsewhere (project, "INSERT INTO t VALUES ('a', '1.234'), ('b', '12,5')");
  assert_refused (configure (project, TYPED ("decimal"), NULL, &error), LG_STORE_ERROR_UNFIT,
                  "“1.234”");
}

static void
test_columns_can_be_added_and_moved (void)
{
  g_autoptr (LgProject) project = create_project (TYPED ("text"));

  store_rows (project, "t", "a,x;b,y");
  edit_elsewhere (project, "DELETE FROM t WHERE id = 'a'");
  assert_ok (configure (project, TABLE ("'id'", "{'name': 'v'}, {'name': 'n'}, {'name': 'id'}"),
                        NULL, &error));
  assert_query (project, "SELECT rowid, * FROM t", "2,y,~,b");
  g_assert_cmpint (run_elsewhere (lg_project_get_path (project), "INSERT INTO t (id) VALUES ('b')"),
                   ==, SQLITE_CONSTRAINT);
}

static void
test_renames_carry_the_rows (void)
{
  static const LgRename renames[] = { { "t", NULL, "u" }, { "t", "id", "v" }, { "t", "v", "id" } };
  const LgConfigChange change = { .renames = renames, .n_renames = G_N_ELEMENTS (renames) };
  g_autoptr (LgProject) project = create_project (TYPED ("text"));

  store_rows (project, "t", "a,x;b,x");
  assert_ok (configure (project,
                        "{'name': 'u', 'key': ['v'], 'columns': [{'name': 'v'}, {'name': 'id'}]},"
                        "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}]}",
                        &change, &error));
  assert_query (project, "SELECT v, id FROM u", "a,x;b,x");
  assert_query (project, "SELECT count(*) FROM t", "0");
}

static void
test_indexes_and_triggers_of_other_tools_are_not_lost (void)
{
  static const LgRename swap[] = { { "t", "id", "v" }, { "t", "v", "id" } };
  const LgConfigChange swapping = { .renames = swap, .n_renames = G_N_ELEMENTS (swap) };
  const LgConfigChange dropping = { .may_drop_data = TRUE };
  const LgConfigChange rewriting = { .may_rewrite_data = TRUE };
  g_autoptr (LgProject) project = create_project (TYPED ("text"));
  sqlite3 *tool;

  store_rows (project, "t", "a,1;b,01");
  g_assert_cmpint (sqlite3_open (lg_project_get_path (project), &tool), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (tool,
                                 "CREATE UNIQUE INDEX my_index ON t (V);"
                                 "CREATE TRIGGER my_trigger AFTER DELETE ON T BEGIN SELECT 1; END",
                                 NULL, NULL, NULL),
                   ==, SQLITE_OK);
  sqlite3_close (tool);

  assert_refused (configure (project, TYPED ("text"), &swapping, &error), LG_STORE_ERROR_UNFIT,
                  "“v” is named in the index or trigger “my_index”");
  assert_refused (configure (project, TABLE ("'id'", "{'name': 'id'}"), &dropping, &error),
                  LG_STORE_ERROR_UNFIT, "“my_index”");
  assert_refused (configure (project, TYPED ("integer"), &rewriting, &error), LG_STORE_ERROR_FAILED,
                  "“my_index”, which another program added to “t”, cannot be carried over");
  assert_ok (configure (project, TABLE ("'id'", "{'name': 'new'}, {'name': 'id'}, {'name': 'v'}"),
                        NULL, &error));
  assert_query (project, "SELECT name FROM sqlite_schema WHERE name GLOB 'my_*' ORDER BY name",
                "my_index;my_trigger");
}

static void
test_dropping_data_needs_consent (void)
{
  const char *id_alone = TABLE ("'id'", "{'name': 'id'}");
  g_autoptr (LgProject) project =
      create_project (TABLE ("'id'", "{'name': 'id'}, {'name': 'v'}, {'name': 'unused'}"));

  store_rows (project, "t", "a,x,~;b,~,~");
  assert_ok (configure (project, TYPED ("text"), NULL, &error));
  assert_refused (configure (project, id_alone, NULL, &error), LG_STORE_ERROR_WOULD_DROP,
                  "“v” from “t” would drop 1 stored value");
  assert_refused (configure (project, "", NULL, &error), LG_STORE_ERROR_WOULD_DROP,
                  "2 stored rows");

  assert_ok (configure (project, id_alone,
                        &(LgConfigChange){ .may_drop_data = TRUE, .dry_run = TRUE }, &error));
  assert_query (project, "SELECT * FROM t", "a,x;b,~");
  assert_ok (configure (project, id_alone, &(LgConfigChange){ .may_drop_data = TRUE }, &error));
  assert_query (project, "SELECT * FROM t", "a;b");

  edit_elsewhere (project, "ALTER TABLE t ADD COLUMN note; UPDATE t SET note = 'mine'");
  assert_refused (configure (project, TYPED ("text"), NULL, &error), LG_STORE_ERROR_WOULD_DROP,
                  "“note”");
  assert_ok (configure (project, "", &(LgConfigChange){ .may_drop_data = TRUE }, &error));
  assert_query (project, "SELECT count(*) FROM sqlite_schema WHERE tbl_name = 't'", "0");
}

static void
test_stale_edit_is_refused (void)
{
  g_autoptr (LgProject) project = create_project (TYPED ("text"));
  g_autoptr (LgConfig) base = lg_project_load_config (project, NULL);
  const LgConfigChange change = { .base = base };

  assert_ok (configure (project, TYPED ("integer"), &change, &error));
  assert_refused (configure (project, TYPED ("date"), &change, &error), LG_STORE_ERROR_BUSY,
                  "changed elsewhere");
}

static void
test_lossy_conversion_comes_after_a_copy (void)
{
  const LgConfigChange agreed = { .may_rewrite_data = TRUE };
  g_autoptr (LgProject) project = create_project (TYPED ("text"));
  g_autofree char *path = g_strconcat (lg_project_get_path (project), LG_REWRITE_ENDING, NULL);
  g_autoptr (LgProject) copy = NULL;

  store_rows (project, "t", "a,007");
  assert_refused (configure (project, TYPED ("integer"), NULL, &error),
                  LG_STORE_ERROR_WOULD_REWRITE, "“007” would become “7”");
  assert_refused (configure (project, TYPED ("date"), &agreed, &error), LG_STORE_ERROR_UNFIT,
                  "007");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  assert_ok (configure (project, TYPED ("integer"), &agreed, &error));
  assert_query (project, "SELECT * FROM t", "a,7");
  assert_ok (copy = lg_project_open (path, &error));
  assert_query (copy, "SELECT * FROM t", "a,007");
}

static void
test_sql_is_checked (void)
{
  /* SQLite's own words differ between its versions, so only ours and the names are looked for. */
  static const char *const refused[][2] = {
    { WITH_RULE ("nope = 1"), "nope" },
    { WITH_RULE ("\\\"nope\\\" = 1"), "nope" },
    { WITH_RULE ("id IN (SELECT id FROM absent)"), "absent" },
    { WITH_RULE ("random() > 0"), "“random()”" },
    { WITH_RULE ("count(*) > 1"), "count" },
    { WITH_RULE ("1) OR (1"), "rule “odd”: " },
    { WITH_RULE ("1 LIMIT 1"), "rule “odd”: " },
    { WITH_RULE ("id = :id"), "“:id”" },
  };
  g_autoptr (LgProject) project = create_project (
      WITH_RULE ("t.id IN (SELECT name FROM people) -- people is made alongside") ", " PEOPLE);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  LgSource *source = lg_source_new ("crm");
  LgInput *input = lg_input_new ("people", "people.csv");

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    assert_refused (configure (project, refused[i][0], NULL, &error), LG_STORE_ERROR_QUERY,
                    refused[i][1]);

  g_ptr_array_add (config->sources, source);
  g_ptr_array_add (source->inputs, input);
  g_ptr_array_add (input->transforms, lg_transform_new ("name", "upper(name)"));
  assert_ok (lg_project_save_config (project, config, NULL, &error));
  g_ptr_array_add (input->transforms, lg_transform_new ("age", "years + 1"));
  assert_refused (lg_project_save_config (project, config, NULL, &error), LG_STORE_ERROR_QUERY,
                  "Source “crm”, table “people”, transform of “age”");
}

static guint
count_entries (LgProject *project, LgAuditFilter filter)
{
  g_autoptr (GPtrArray) entries = NULL;

  assert_ok (entries = lg_audit_list (project, &filter, &error));
  return entries->len;
}

static void
test_differences_are_audited (void)
{
  const LgConfigChange change = { .action = "import", .reason = "It's a count" };
  g_autoptr (LgProject) project = create_project (TYPED ("text"));
  guint n_before = count_entries (project, (LgAuditFilter){ 0 });

  assert_ok (configure (project, TYPED ("integer"), &change, &error));
  assert_ok (configure (project, TYPED ("integer"), &change, &error));

  g_autoptr (GPtrArray) entries = lg_audit_list (project, NULL, NULL);
  g_assert_cmpuint (entries->len, ==, n_before + 1);

  const LgAuditEntry *entry = g_ptr_array_index (entries, n_before);
  g_assert_cmpstr (entry->action, ==, "import");
  g_assert_cmpstr (entry->object_type, ==, "column");
  g_assert_cmpstr (entry->object, ==, "t.v");
  g_assert_cmpstr (entry->user, ==, g_get_user_name ());
  g_assert_cmpstr (entry->reason, ==, "It's a count");
  g_assert_null (strstr (entry->before, "integer"));
  lg_assert_contains (entry->after, "integer");
  g_assert_true (g_pattern_match_simple ("2*-*-*T*:*:*Z", entry->time));
}

static void
test_audit_filters (void)
{
  g_autoptr (LgProject) project = create_project ("");

  edit_elsewhere (project, "INSERT INTO lg_audit_log (time, user, action, object_type, object)"
                           " VALUES ('2024-01-30T23:59:59Z', 'ann', 'edit', 'rule', 't.a'),"
                           " ('2024-01-31T09:00:00Z', 'bob', 'edit', 'rule', 't.b'),"
                           " ('2024-02-01T00:00:00Z', 'bob', 'undo', 'job', '4')");
  g_assert_cmpuint (count_entries (project, (LgAuditFilter){ .object_type = "rule" }), ==, 2);
  g_assert_cmpuint (count_entries (project, (LgAuditFilter){ .object = "t.a" }), ==, 1);
  g_assert_cmpuint (count_entries (project, (LgAuditFilter){ .user = "bob" }), ==, 2);
  g_assert_cmpuint (
      count_entries (project, (LgAuditFilter){ .since = "2024-01-31", .until = "2024-01-31" }), ==,
      1);
}

static void
test_audit_log_only_grows (void)
{
  static const char *const edits[] = {
    "DELETE FROM lg_audit_log",
    "UPDATE lg_audit_log SET user = 'nobody'",
    "REPLACE INTO lg_audit_log (id, time, action) VALUES (1, '', '')",
  };
  g_autoptr (LgProject) project = create_project (PEOPLE);

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    g_assert_cmpint (run_elsewhere (lg_project_get_path (project), edits[i]), ==,
                     SQLITE_CONSTRAINT);
}

static void
test_unloadable_config_is_refused (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgConfig) config = parse_config (PEOPLE);
  g_autoptr (LgConfig) kept = NULL;
  LgSource *source = lg_source_new ("crm");

  g_ptr_array_add (source->inputs, lg_input_new ("people", "caf\xe9.csv"));
  g_ptr_array_add (config->sources, source);
  assert_refused (lg_project_save_config (project, config, NULL, &error), LG_STORE_ERROR_FAILED,
                  "not valid UTF-8");
  assert_ok (kept = lg_project_load_config (project, &error));
  g_assert_cmpuint (kept->sources->len, ==, 0);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (conversions); i++)
    {
      g_autofree char *name = g_strdup_printf ("/config/conversion/%" G_GSIZE_FORMAT, i);

      g_test_add_data_func (name, GSIZE_TO_POINTER (i), test_conversion);
    }
  g_test_add_func ("/config/conversion-never-guesses", test_conversion_never_guesses);
  g_test_add_func ("/config/columns-can-be-added-and-moved", test_columns_can_be_added_and_moved);
  g_test_add_func ("/config/renames-carry-the-rows", test_renames_carry_the_rows);
  g_test_add_func ("/config/dropping-data-needs-consent", test_dropping_data_needs_consent);
  g_test_add_func ("/config/stale-edit-is-refused", test_stale_edit_is_refused);
  g_test_add_func ("/config/unloadable-config-is-refused", test_unloadable_config_is_refused);
  g_test_add_func ("/config/sql-is-checked", test_sql_is_checked);
  g_test_add_func ("/audit/differences-are-audited", test_differences_are_audited);
  g_test_add_func ("/audit/filters", test_audit_filters);
  g_test_add_func ("/audit/log-only-grows", test_audit_log_only_grows);
  g_test_add_func ("/config/add-ons", test_indexes_and_triggers_of_other_tools_are_not_lost);
  g_test_add_func ("/config/lossy-conversion-comes-after-a-copy",
                   test_lossy_conversion_comes_after_a_copy);
  return g_test_run ();
}
