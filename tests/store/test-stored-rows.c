#include "lg-store-test.h"
#include "store/rows/lg-key-picker-private.h"
#include "store/rows/lg-row-index-private.h"
#include "store/lg-simulation-tables.h"

typedef struct
{
  GString *text;
  guint n_cells;
} Visited;

static gboolean
visit (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Visited *visited = data;

  append_row (visited->text, cells, visited->n_cells);
  return TRUE;
}

typedef struct
{
  const LgRowIndex *index;
  LgKeyPicker picker;
  guint n_cells;
  guint32 n_rows;
} IndexCheck;

static gboolean
check_indexed (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  IndexCheck *check = data;
  g_autoptr (LgArena) arena = lg_arena_new ();
  char *packed = lg_arena_alloc (arena, lg_row_measure (cells, check->n_cells));
  LgRowHash hash = lg_row_hash (packed, lg_row_pack (cells, check->n_cells, packed));
  guint32 id =
      lg_key_set_find (check->index->keys, lg_key_picker_pick (&check->picker, cells, arena));

  g_assert_cmpuint (id, ==, check->n_rows++);
  g_assert_cmpint (check->index->rowids[id], ==, rowid);
  g_assert_cmpmem (&check->index->hashes[id], sizeof hash, &hash, sizeof hash);
  return TRUE;
}

static void
assert_index_matches_rows (LgProject *project, const LgTable *table, gboolean from_blocks)
{
  g_autoptr (LgRowIndex) index = NULL;
  IndexCheck check = { .n_cells = table->columns->len };
  gboolean fresh;

  assert_ok (lg_row_index_is_fresh (project, table, &fresh, &error));
  g_assert_cmpint (fresh, ==, from_blocks);
  assert_ok (check.index = index = lg_row_index_load (project, table, &error));
  lg_key_picker_init (&check.picker, table);
  assert_ok (lg_stored_rows_scan (project, table, NULL, 0, 0, check_indexed, &check, &error));
  lg_key_picker_clear (&check.picker);
  g_assert_cmpuint (lg_key_set_get_size (index->keys), ==, check.n_rows);
}

static void
test_values_are_exact (void)
{
  const char *rows = "0042,70000000000000000001.5,-9223372036854775808,1,2024-05-31T23:00:00.25;"
                     "42,0.1,~,0,~;é,12,0,~,~;x,100000000000000000000000,1,~,~";
  g_autoptr (LgProject) project = create_project (
      "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'x', 'type': 'decimal'},"
      " {'name': 'n', 'type': 'integer'}, {'name': 'b', 'type': 'boolean'},"
      " {'name': 'at', 'type': 'datetime'}]}");
  g_autoptr (LgTable) table = dup_table (project, "t");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LgListing) listing = NULL;

  store_rows (project, "t", rows);
  assert_ok (
      lg_stored_rows_scan (project, table, NULL, 0, 0, visit, &(Visited){ text, 5 }, &error));
  g_assert_cmpstr (text->str, ==, rows);
  assert_query (project, "SELECT typeof(id), typeof(x), typeof(b) FROM t LIMIT 3",
                "text,text,integer;text,real,integer;text,integer,null");
  assert_index_matches_rows (project, table, TRUE);

  assert_ok (listing = lg_stored_rows_list (project, table, 2, &error));
  g_autofree char *shown = describe_listing (listing);
  g_assert_true (g_str_has_suffix (shown, ",true,2024-05-31T23:00:00.25;42,0.1,~,false,~"));
}

static void
test_names_stay_text (void)
{
  g_autoptr (LgProject) project = create_project (
      "{'name': 'a\\\"b`%s', 'key': ['select'], 'columns': [{'name': 'select'}, {'name': 'ROWID'},"
      " {'name': '_rowid_'}, {'name': '\\\"); DROP TABLE x; --%n'}]}");
  g_autoptr (LgTable) table = dup_table (project, "a\"b'%s");
  g_autoptr (LgChangeSet) set = lg_change_set_new (table);

  store_rows (project, table->name, "1,9,9,x;2,8,8,y");
  add_change (set, 2, "2,8,8,y", "2,7,7,')--");
  assert_ok (apply (project, table, set, &error));
  assert_query (project, "SELECT * FROM \"a\"\"b'%s\"", "1,9,9,x;2,7,7,')--");
  assert_index_matches_rows (project, table, TRUE);
}

static void
test_unsaved_tables_and_columns_are_empty (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (GString) text = g_string_new (NULL);

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  g_ptr_array_add (table->columns, lg_column_new ("town", LG_TYPE_TEXT));
  assert_ok (lg_stored_rows_scan (project, table, (const guint[]){ 3, 1 }, 2, 1, visit,
                                  &(Visited){ text, 2 }, &error));
  g_assert_cmpstr (text->str, ==, "~,Ada");
  assert_index_matches_rows (project, table, FALSE);

  table->name[0] = 'x';
  assert_index_matches_rows (project, table, FALSE);
  g_assert_cmpint (lg_stored_rows_count (project, table->name, NULL), ==, 0);
  g_assert_cmpint (lg_stored_rows_get_last_rowid (project, table->name, NULL), ==, 0);
}

static void
test_fetch (void)
{
  g_autoptr (LgProject) project = create_project (
      "{'name': 't', 'key': ['day', 'n'], 'columns': [{'name': 'n', 'type': 'integer'},"
      " {'name': 'day', 'type': 'date'}]}");
  g_autoptr (LgTable) table = dup_table (project, "t");
  g_autoptr (GString) text = g_string_new (NULL);
  Visited visited = { text, 2 };

  store_rows (project, "t", "1,2024-01-01;2,2024-01-01;3,2024-01-02");
  assert_ok (lg_stored_rows_fetch (project, table, (gint64[]){ 1, 3 }, 2, visit, &visited, &error));
  g_assert_cmpstr (text->str, ==, "1,2024-01-01;3,2024-01-02");
  assert_refused (
      lg_stored_rows_fetch (project, table, (gint64[]){ 4 }, 1, visit, &visited, &error),
      LG_STORE_ERROR_NOT_FOUND, "“t”");
}

/* The table's names are those that the query uses for itself. */
static void
test_fetch_many_runs (void)
{
  g_autoptr (LgProject) project =
      create_project ("{'name': 'run', 'key': ['column1'], 'columns': [{'name': 'column1'}]}");
  g_autoptr (LgTable) table = dup_table (project, "run");
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  g_autoptr (GString) rows = g_string_new ("1");
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Visited visited = { text, 1 };
  gint64 rowids[3000];

  for (guint i = 2; i <= 500; i++)
    g_string_append_printf (rows, ";%u", i);
  store_rows (project, "run", rows->str);
  for (gsize i = 0; i < G_N_ELEMENTS (rowids); i++)
    {
      rowids[i] = i > 0 && rowids[i - 1] < 500 && g_rand_boolean (dice)
                      ? rowids[i - 1] + 1
                      : g_rand_int_range (dice, 1, 501);
      g_string_append_printf (expected, "%s%d", i > 0 ? ";" : "", (int) rowids[i]);
    }
  assert_ok (lg_stored_rows_fetch (project, table, rowids, G_N_ELEMENTS (rowids), visit, &visited,
                                   &error));
  g_assert_cmpstr (text->str, ==, expected->str);

  rowids[1000] = 501;
  assert_refused (
      lg_stored_rows_fetch (project, table, rowids, G_N_ELEMENTS (rowids), visit, &visited, &error),
      LG_STORE_ERROR_NOT_FOUND, "“run”");
}

static void
test_index_notices_other_programs (void)
{
  static const char *const edits[] = {
    "UPDATE people SET name = 'Adeline' WHERE id = '1'",
    "INSERT INTO people (rowid, id, name, age) VALUES (-5, 'minus', x'41ff', 'old')",
    "DELETE FROM people WHERE id = '2'",
    "DROP TRIGGER \"lg_update:people\"; UPDATE people SET age = 1.5",
    "UPDATE people SET age = 2",
    ("CREATE TABLE copy AS SELECT * FROM people ORDER BY id DESC; DROP TABLE people; "
     "ALTER TABLE copy RENAME TO people"),
    "VACUUM",
  };
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *row = g_strdup_printf ("new%" G_GSIZE_FORMAT ",Cy,50", i);

      edit_elsewhere (project, edits[i]);
      assert_index_matches_rows (project, table, FALSE);
      store_rows (project, "people", row);
      assert_index_matches_rows (project, table, TRUE);
    }
}

static void
test_damaged_index_is_an_error (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  edit_elsewhere (project, "UPDATE lg_row_index SET data = substr(data, 1, length(data) - 2)");
  assert_refused (lg_row_index_load (project, table, &error), LG_STORE_ERROR_FAILED, "damaged");
}

static void
test_changes_must_meet_their_rows (void)
{
  static const struct
  {
    gint64 rowid;
    const char *old_row;
    const char *new_row;
  } misses[] = { { 1, "2,Bo,7", NULL },
                 { 3, "3,Cy,1", "3,Cy,2" },
                 { 2, NULL, "9,Di,9" },
                 { 3, NULL, "1,Ada again,1" } };
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  for (gsize i = 0; i < G_N_ELEMENTS (misses); i++)
    {
      g_autoptr (LgChangeSet) set = lg_change_set_new (table);

      add_change (set, misses[i].rowid, misses[i].old_row, misses[i].new_row);
      assert_refused (apply (project, table, set, &error), LG_STORE_ERROR_NOT_FOUND, "“people”");
    }
  assert_query (project, "SELECT * FROM people", "1,Ada,36;2,Bo,7");
  assert_index_matches_rows (project, table, TRUE);
}

static LgChangeSet *
new_additions (const LgTable *table, guint first_rowid, guint step, guint n_rows)
{
  LgChangeSet *set = lg_change_set_new (table);

  for (guint i = 0, rowid = first_rowid; i < n_rows; i++, rowid += step)
    {
      g_autofree char *row = g_strdup_printf ("%u,name %u,%u", rowid, i, i % 90);

      add_change (set, rowid, NULL, row);
    }
  return set;
}

static void
test_index_is_appended_on_another_thread (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgChangeSet) first = new_additions (table, 1, 1, 10000);
  g_autoptr (LgChangeSet) more = new_additions (table, 10001, 3, 10000);
  g_autoptr (LgChangeSet) same_rowid = new_additions (table, 50000, 1, 20000);
  g_autoptr (LgChangeSet) same_key = new_additions (table, 50000, 1, 20000);

  sqlite3_limit (lg_project_get_db (project), SQLITE_LIMIT_WORKER_THREADS, 1);
  assert_ok (apply (project, table, first, &error));
  assert_index_matches_rows (project, table, TRUE);

  add_change (more, 9999, "9999,name 9998,8", "9999,Ada,36");
  assert_ok (apply (project, table, more, &error));
  assert_index_matches_rows (project, table, TRUE);

  add_change (same_rowid, 51000, NULL, "x,Bo,7");
  assert_refused (apply (project, table, same_rowid, &error), LG_STORE_ERROR_NOT_FOUND, "“people”");
  add_change (same_key, 49999, NULL, "1,Bo,7");
  assert_refused (apply (project, table, same_key, &error), LG_STORE_ERROR_NOT_FOUND, "“people”");
  assert_query (project, "SELECT count(*) FROM people", "20000");
  assert_index_matches_rows (project, table, TRUE);
}

static void
test_rows_can_swap_keys (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgChangeSet) set = lg_change_set_new (table);

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  add_change (set, 2, "2,Bo,7", "1,Bo,7");
  add_change (set, 1, "1,Ada,36", "2,Ada,36");
  assert_ok (apply (project, table, set, &error));
  assert_query (project, "SELECT * FROM people ORDER BY rowid", "2,Ada,36;1,Bo,7");
  assert_index_matches_rows (project, table, TRUE);
}

/* Changes some of @rows, which holds each rowid's row or NULL. Returns: (transfer full) */
static LgChangeSet *
change_at_random (GRand *dice, const LgTable *table, GPtrArray *rows, int percent)
{
  LgChangeSet *set = lg_change_set_new (table);

  for (guint rowid = rows->len - 1; rowid > 0; rowid--)
    if (g_rand_int_range (dice, 0, 100) < percent)
      {
        g_autofree char *old_row = rows->pdata[rowid];

        rows->pdata[rowid] = old_row != NULL && g_rand_boolean (dice)
                                 ? NULL
                                 : g_strdup_printf ("k%u,~,%u", rowid, g_rand_int (dice));
        add_change (set, rowid, old_row, rows->pdata[rowid]);
      }
  return set;
}

static char *
join_rows (const GPtrArray *rows)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    if (rows->pdata[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ";" : "", (char *) rows->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
test_random_changes_and_their_inverse (void)
{
  static const int percents[] = { 60, 1, 100, 30, 5 };
  const char *all = "SELECT * FROM people ORDER BY rowid";
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (rows, 2 * LG_INDEX_BLOCK_SIZE + 3);
  for (gsize i = 0; i < G_N_ELEMENTS (percents); i++)
    {
      g_autofree char *before = join_rows (rows);
      g_autoptr (LgChangeSet) set = change_at_random (dice, table, rows, percents[i]);
      g_autofree char *after = join_rows (rows);

      assert_ok (apply (project, table, set, &error));
      assert_query (project, all, after);

      g_autoptr (LgChangeSet) inverse = lg_change_set_invert (set);
      assert_ok (apply (project, table, inverse, &error));
      assert_query (project, all, before);
      assert_ok (apply (project, table, set, &error));
      assert_index_matches_rows (project, table, TRUE);
    }
  assert_query (project, "SELECT * FROM pragma_integrity_check", "ok");
  assert_query (project, "SELECT \"unique\" FROM pragma_index_list('people')", "1");
}

static void
test_simulation_tables (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgRowList) values = lg_row_list_new (3);
  g_autoptr (LgResult) job = lg_result_new ();
  const guint32 rows[] = { add_values (values, "1,Ada,36"), add_values (values, "2,Bo,7"),
                           add_values (values, "1,Ada,37") };

  job->job = 4;
  job->source = g_strdup ("crm");
  assert_ok (lg_row_list_seal (values, &error) && lg_project_begin_write (project, &error));
  assert_ok (lg_simulation_tables_write (project, job, table, values, rows, 2, &error));
  assert_ok (lg_simulation_tables_write (project, job, table, values, rows + 2, 1, &error));
  assert_ok (lg_project_commit (project, &error));
  assert_query (project, "SELECT * FROM people__s ORDER BY id", "1,Ada,37;2,Bo,7");
  assert_index_matches_rows (project, table, TRUE);

  g_autoptr (GPtrArray) tables = lg_simulation_tables_list (project, NULL);
  g_assert_cmpuint (tables->len, ==, 1);

  const LgSimulationTable *listed = g_ptr_array_index (tables, 0);
  g_assert_cmpstr (listed->name, ==, "people__s");
  g_assert_cmpstr (listed->source, ==, "crm");
  g_assert_cmpint (listed->job, ==, 4);

  assert_ok (lg_project_begin_write (project, &error)
             && lg_simulation_tables_clear (project, &error)
             && lg_project_commit (project, &error));
  assert_query (project, "SELECT count(*) FROM sqlite_schema WHERE tbl_name = 'people__s'", "0");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/rows/values-are-exact", test_values_are_exact);
  g_test_add_func ("/rows/names-stay-text", test_names_stay_text);
  g_test_add_func ("/rows/unsaved-tables-and-columns-are-empty",
                   test_unsaved_tables_and_columns_are_empty);
  g_test_add_func ("/rows/index-is-appended-on-another-thread",
                   test_index_is_appended_on_another_thread);
  g_test_add_func ("/rows/fetch", test_fetch);
  g_test_add_func ("/rows/fetch-many-runs", test_fetch_many_runs);
  g_test_add_func ("/rows/index-notices-other-programs", test_index_notices_other_programs);
  g_test_add_func ("/rows/damaged-index-is-an-error", test_damaged_index_is_an_error);
  g_test_add_func ("/rows/changes-must-meet-their-rows", test_changes_must_meet_their_rows);
  g_test_add_func ("/rows/rows-can-swap-keys", test_rows_can_swap_keys);
  g_test_add_func ("/rows/random-changes-and-their-inverse", test_random_changes_and_their_inverse);
  g_test_add_func ("/rows/simulation-tables", test_simulation_tables);
  return g_test_run ();
}
