/* What the store's tests share. Rows are written as text: cells joined by commas, rows by
 * semicolons, and ~ for null. */
#pragma once

#include "lg-test-desk.h"
#include "model/lg-config-json.h"
#include "store/lg-console.h"
#include "store/lg-sql-private.h"
#include "store/lg-stored-rows.h"

#define PEOPLE                                                                                     \
  "{'name': 'people', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'name'},"                \
  " {'name': 'age', 'type': 'integer'}]}"

/* Runs @call, which must succeed; it is given `&error`. */
#define assert_ok(call)                                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    GError *error = NULL;                                                                          \
    gboolean succeeded = !!(call);                                                                 \
    g_assert_no_error (error);                                                                     \
    g_assert_true (succeeded);                                                                     \
  }                                                                                                \
  G_STMT_END

#define assert_refused(call, wanted_code, words)                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GError) error = NULL;                                                               \
    g_assert_false (!!(call));                                                                     \
    g_assert_error (error, LG_STORE_ERROR, (wanted_code));                                         \
    lg_assert_contains (error->message, (words));                                                  \
  }                                                                                                \
  G_STMT_END

#define assert_query(project, sql, wanted)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *answer = ask ((project), (sql));                                              \
    g_assert_cmpstr (answer, ==, (wanted));                                                        \
  }                                                                                                \
  G_STMT_END

static inline LgConfig *
parse_config (const char *tables)
{
  g_autofree char *text = g_strdup_printf ("{'format': 1, 'tables': [%s]}", tables);
  g_autofree char *json = lg_test_json (text);
  LgConfig *config;

  assert_ok (config = lg_config_from_text (json, "test", &error));
  return config;
}

static inline gboolean
configure (LgProject *project, const char *tables, const LgConfigChange *change, GError **error)
{
  g_autoptr (LgConfig) config = parse_config (tables);

  return lg_project_save_config (project, config, change, error);
}

static inline LgProject *
create_project (const char *tables)
{
  g_autofree char *path = lg_test_path ("test.loadgate");
  LgProject *project;

  assert_ok (project = lg_project_create (path, &error));
  assert_ok (lg_sql_run (project, &error, "PRAGMA synchronous = OFF"));
  assert_ok (configure (project, tables, NULL, &error));
  return project;
}

static inline LgTable *
dup_table (LgProject *project, const char *name)
{
  g_autoptr (LgConfig) config = NULL;

  assert_ok (config = lg_project_load_config (project, &error));
  return lg_table_copy (lg_config_find_table (config, name));
}

static inline void
append_row (GString *text, const LgCell *cells, guint n_cells)
{
  for (guint i = 0; i < n_cells; i++)
    {
      LgCell cell = cells[i].text != NULL ? cells[i] : lg_cell_from_string ("~");

      g_string_append (text, i > 0 ? "," : text->len > 0 ? ";" : "");
      g_string_append_len (text, cell.text, cell.len);
    }
}

static inline char *
describe_listing (const LgListing *listing)
{
  GString *text = g_string_new (NULL);
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (listing));

  for (guint32 i = 0; i < lg_listing_get_n_rows (listing); i++)
    {
      lg_listing_get_row (listing, i, cells);
      append_row (text, cells, lg_listing_get_n_columns (listing));
    }
  return g_string_free (text, FALSE);
}

static inline char *
ask (LgProject *project, const char *sql)
{
  g_autoptr (LgListing) listing = NULL;

  assert_ok (listing = lg_console_list (project, sql, 0, &error));
  return describe_listing (listing);
}

/* Runs @sql as any other SQLite tool would. Returns: its result code. */
static inline int
run_elsewhere (const char *path, const char *sql)
{
  sqlite3 *db = NULL;

  g_assert_cmpint (sqlite3_open (path, &db), ==, SQLITE_OK);
  int status = sqlite3_exec (db, sql, NULL, NULL, NULL);
  sqlite3_close (db);
  return status;
}

#define edit_elsewhere(project, sql)                                                               \
  g_assert_cmpint (run_elsewhere (lg_project_get_path (project), (sql)), ==, SQLITE_OK)

static inline guint32
add_values (LgRowList *rows, const char *row)
{
  if (row == NULL)
    return LG_NO_ID;

  g_auto (GStrv) values = g_strsplit (row, ",", -1);
  g_autofree LgCell *cells = g_new (LgCell, g_strv_length (values));
  g_assert_cmpuint (g_strv_length (values), ==, lg_row_list_get_n_cells (rows));
  for (guint i = 0; values[i] != NULL; i++)
    cells[i] = lg_cell_from_string (g_str_equal (values[i], "~") ? NULL : values[i]);
  return lg_row_list_append (rows, cells);
}

/* Without an @old_row it is added; without a @new_row, deleted. */
static inline void
add_change (LgChangeSet *set, gint64 rowid, const char *old_row, const char *new_row)
{
  LgChange change = { .rowid = rowid, .index = set->changes->len };

  change.kind = old_row == NULL   ? LG_CHANGE_ADDED
                : new_row == NULL ? LG_CHANGE_DELETED
                                  : LG_CHANGE_UPDATED;
  change.old_values = add_values (set->rows, old_row);
  change.new_values = add_values (set->rows, new_row);
  g_array_append_val (set->changes, change);
}

static inline gboolean
apply (LgProject *project, const LgTable *table, LgChangeSet *set, GError **error)
{
  if (!lg_row_list_seal (set->rows, error) || !lg_project_begin_write (project, error))
    return FALSE;
  if (lg_stored_rows_apply (project, table, set, error))
    return lg_project_commit (project, error);
  lg_project_roll_back (project);
  return FALSE;
}

static inline void
store_rows (LgProject *project, const char *name, const char *rows)
{
  g_autoptr (LgTable) table = dup_table (project, name);
  g_autoptr (LgChangeSet) set = lg_change_set_new (table);
  g_auto (GStrv) lines = g_strsplit (rows, ";", -1);
  gint64 rowid = lg_stored_rows_get_last_rowid (project, name, NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    add_change (set, ++rowid, NULL, lines[i]);
  assert_ok (apply (project, table, set, &error));
}

static inline GBytes *
read_file (const char *path)
{
  char *content;
  gsize size;

  assert_ok (g_file_get_contents (path, &content, &size, &error));
  return g_bytes_new_take (content, size);
}
