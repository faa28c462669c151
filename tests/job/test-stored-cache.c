/* Previews that share what they read of the stored rows find what they would find alone. */
#include <sqlite3.h>

#include "lg-test-desk.h"

#define CONFIG(first, second)                                                                      \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': '" first "'}, "    \
  "{'name': '" second "'}], 'guards': [{'code': 'g', 'threshold': 9, 'when': "                     \
  "{'column': 'a', 'op': 'changed'}}]}]"
#define ROWS "id,a,b\n1,x,p\n2,y,q\n"

static void
assert_preview (LgDesk *desk, LgStoredCache *cache, const char *csv, const char *expected)
{
  /* Alone, and twice with the cache: once to fill it, once to use it. */
  for (guint run = 0; run < 3; run++)
    {
      desk->request->kind = LG_JOB_DRY_RUN;
      desk->request->only_code = g_strdup ("g");
      desk->request->max_rows = 10;
      desk->request->stored_cache = run > 0 ? lg_stored_cache_ref (cache) : NULL;
      lg_assert_test (desk, csv, expected);
    }
}

static void
test_it_follows_the_stored_rows (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG ("a", "b"));
  g_autoptr (LgStoredCache) cache = lg_stored_cache_new ();
  sqlite3 *other_program;

  assert_preview (desk, cache, ROWS, "passed +2 ~0 -0");
  lg_assert_save (desk, ROWS, "passed +2 ~0 -0");
  assert_preview (desk, cache, ROWS, "passed +0 ~0 -0");

  /* Each of these borrows another column from the stored rows. */
  assert_preview (desk, cache, "id,a\n1,x\n2,z\n", "passed +0 ~1 -0 g@3");
  assert_preview (desk, cache, "id,a\n1,x\n2,y\n", "passed +0 ~0 -0");
  assert_preview (desk, cache, "id,b\n1,p\n2,q\n", "passed +0 ~0 -0");

  g_assert_cmpint (sqlite3_open (desk->path, &other_program), ==, SQLITE_OK);
  g_assert_cmpint (
      sqlite3_exec (other_program, "UPDATE t SET a = 'w' WHERE id = '1'", NULL, NULL, NULL), ==,
      SQLITE_OK);
  sqlite3_close (other_program);
  assert_preview (desk, cache, "id,b\n1,p\n2,q\n", "passed +0 ~0 -0");
  assert_preview (desk, cache, ROWS, "passed +0 ~1 -0 g@2");

  lg_desk_import (desk, CONFIG ("b", "a"));
  assert_preview (desk, cache, ROWS, "passed +0 ~1 -0 g@2");
}

static void
test_an_index_is_loaded_once (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG ("a", "b"));
  g_autoptr (LgStoredCache) cache = lg_stored_cache_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  const LgTable *table = lg_config_find_table (config, "t");
  g_autoptr (LgRowIndex) first = lg_stored_cache_load_index (cache, project, table, NULL);
  g_autoptr (LgRowIndex) again = lg_stored_cache_load_index (cache, project, table, NULL);
  g_autoptr (LgRowIndex) later = NULL;

  g_assert_true (first == again);
  lg_assert_save (desk, ROWS, "passed +2 ~0 -0");
  later = lg_stored_cache_load_index (cache, project, table, NULL);
  g_assert_cmpuint (lg_key_set_get_size (first->keys), ==, 0);
  g_assert_cmpuint (lg_key_set_get_size (later->keys), ==, 2);
}

static char *
describe_guard_preview (LgDesk *desk, const char *csv, guint32 max_rows)
{
  g_autofree char *summary = NULL;
  const LgTableResult *table;

  desk->request->kind = LG_JOB_DRY_RUN;
  desk->request->only_code = g_strdup ("g");
  desk->request->max_rows = max_rows;
  lg_desk_add (desk, "t", csv);
  summary = lg_desk_run (desk, LG_MODE_TEST, NULL);
  table = lg_desk_get_table (desk, 0);
  return g_strdup_printf ("%s of %d, limit %d", summary, (int) table->rows.stored,
                          (int) lg_table_result_find_rule (table, "g")->threshold);
}

/* With room for 1,000 rows, the whole index is the cheaper way. */
static void
assert_sampled_alike (LgDesk *desk, const char *csv, const char *expected)
{
  lg_assert_text (describe_guard_preview (desk, csv, 1000), expected);
  lg_assert_text (describe_guard_preview (desk, csv, 8), expected);
}

#define SAMPLED(of_b)                                                                              \
  "'tables': [{'name': 't', 'key': ['id', 'n'], 'columns': [{'name': 'id'}, {'name': 'n', "        \
  "'type': 'integer'}, {'name': 'a'}, {'name': 'b', 'required': true" of_b "}], 'guards': "        \
  "[{'code': 'g', 'threshold': '1%', 'when': {'column': 'a', 'op': 'changed'}}]}]"

static void
test_a_few_rows_are_looked_up (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (SAMPLED (""));
  g_autoptr (GString) stored = g_string_new ("id,n,a,b\n");
  const char *taken = "id,n,a,b\nk7,7,y,b8\n";
  sqlite3 *other_program;

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (stored, "k%u,%u,x,b%u\n", i % 100, i, i);
  lg_assert_save (desk, stored->str, "passed +300 ~0 -0");

  assert_sampled_alike (desk, "id,n,a,b\nk99,299,y,b299\nk0,0,x,b0\nk1,2,y,p\nk5,+5,z,b5\n",
                        "passed +1 ~2 -0 g@2 g@5 of 300, limit 3");
  assert_sampled_alike (desk, "id,n,a\nk2,2,y\nk1,101,y\nk3,3,x\nk0,200,y\n",
                        "failed +0 ~3 -0 g@2 g@3 g@5 of 300, limit 3");
  assert_sampled_alike (desk, "id,n,a,b\nnew,1,y,p\n", "passed +1 ~0 -0 of 300, limit 3");

  /* Another stored row has the value. */
  assert_sampled_alike (desk, taken, "passed +0 ~1 -0 g@2 of 300, limit 3");
  lg_desk_import (desk, SAMPLED (", 'unique': true"));
  assert_sampled_alike (desk, taken, "failed +0 ~0 -0 of 300, limit 3");
  lg_desk_import (desk, SAMPLED (""));
  lg_assert_save (desk, "id,n,a,b\nk7,7,x,b\n", "passed +0 ~1 -0");

  /* The saved index is not read, or this would be noticed. */
  g_assert_cmpint (sqlite3_open (desk->path, &other_program), ==, SQLITE_OK);
  g_assert_cmpint (
      sqlite3_exec (other_program, "UPDATE lg_row_index SET data = x''", NULL, NULL, NULL), ==,
      SQLITE_OK);
  sqlite3_close (other_program);
  lg_assert_text (describe_guard_preview (desk, taken, 8), "passed +0 ~1 -0 g@2 of 300, limit 3");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/stored-cache/it-follows-the-stored-rows", test_it_follows_the_stored_rows);
  g_test_add_func ("/stored-cache/an-index-is-loaded-once", test_an_index_is_loaded_once);
  g_test_add_func ("/stored-cache/a-few-rows-are-looked-up", test_a_few_rows_are_looked_up);
  return g_test_run ();
}
