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

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/stored-cache/it-follows-the-stored-rows", test_it_follows_the_stored_rows);
  g_test_add_func ("/stored-cache/an-index-is-loaded-once", test_an_index_is_loaded_once);
  return g_test_run ();
}
