#include <locale.h>

#include "lg-test-support.h"
#include "lg-test-zip.h"
#include "report/lg-csv-writer.h"
#include "report/lg-outbound.h"

static LgResult *
make_result (const char *system, const char *source)
{
  LgResult *result = lg_result_new ();

  result->job = 7;
  result->started = G_GINT64_CONSTANT (1706693400) * G_USEC_PER_SEC;
  result->system = g_strdup (system);
  result->source = g_strdup (source);
  return result;
}

static LgTable *
make_table (const char *name)
{
  LgTable *table = lg_table_new (name);

  g_ptr_array_add (table->columns, lg_column_new ("id", LG_TYPE_TEXT));
  return table;
}

/* Writes the second and then the first of two rows to each member. */
static char *
write_simulation (const LgResult *result, LgOutboundRows *members, guint n_members)
{
  g_autofree char *folder = lg_test_path ("");
  g_autoptr (LgRowList) values = lg_row_list_new (1);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  const LgCell cells[] = { lg_cell_from_string ("1"), lg_cell_from_string ("=2") };

  lg_row_list_append (values, &cells[0]);
  lg_row_list_append (values, &cells[1]);
  g_assert_true (lg_row_list_seal (values, NULL));
  g_array_append_vals (rows, ((guint32[]){ 1, 0 }), 2);
  for (guint i = 0; i < n_members; i++)
    {
      members[i].values = values;
      members[i].rows = rows;
    }
  return lg_outbound_write_simulation (folder, result, members, n_members, NULL, NULL);
}

static void
assert_has_rows (const char *path, const char *member)
{
  g_autofree char *content = lg_test_unzip (path, member);

  g_assert_cmpstr (content, ==, LG_CSV_BOM "id\n'=2\n1\n");
}

static void
test_simulation (void)
{
  g_autoptr (LgResult) result = make_result ("crm", "../feed");
  g_autoptr (LgTable) table = make_table ("item");
  LgOutboundRows members[] = { { .table = table }, { .table = table, .deleted = TRUE } };
  g_autofree char *path = write_simulation (result, members, 2);
  g_autofree char *expected = lg_test_path (
      "outbound/data_load_simulation/crm-_._feed-data-load-simulation-20240131T093000Z-job7.zip");

  g_assert_cmpstr (path, ==, expected);
  assert_has_rows (path, "item.csv");
  assert_has_rows (path, "item.deleted.csv");
}

static void
test_member_names (void)
{
  g_autoptr (LgResult) result = make_result (NULL, NULL);
  g_autoptr (LgTable) first = make_table ("größe/a");
  g_autoptr (LgTable) second = make_table ("größe:a");
  LgOutboundRows members[] = { { .table = first }, { .table = second } };
  g_autofree char *path = NULL;

  setlocale (LC_CTYPE, "C");
  path = write_simulation (result, members, 2);
  setlocale (LC_CTYPE, "C.UTF-8");
  lg_assert_contains (path, "/adhoc-adhoc-data-load-simulation-");
  assert_has_rows (path, "größe_a.csv");
  assert_has_rows (path, "größe_a-2.csv");
}

static char *
write_guard_log (GCancellable *cancellable, GError **error)
{
  g_autoptr (LgResult) result = make_result ("crm", "feed");
  g_autofree char *folder = lg_test_path ("");
  g_autoptr (LgRowList) log = lg_row_list_new (LG_GUARD_LOG_N_CELLS);
  LgCell cells[LG_GUARD_LOG_N_CELLS] = { [LG_GUARD_LOG_KEY] = lg_cell_from_string ("1"),
                                         [LG_GUARD_LOG_NEW_VALUE] = lg_cell_from_string ("@x") };

  lg_row_list_append (log, cells);
  g_assert_true (lg_row_list_seal (log, NULL));
  return lg_outbound_write_guard_log (folder, result, log, cancellable, error);
}

static void
test_guard_log (void)
{
  g_autofree char *path = write_guard_log (NULL, NULL);
  g_autofree char *content = lg_test_unzip (path, "guard_log.csv");

  lg_assert_contains (path, "/outbound/job_validation_rules/feed-20240131T093000Z-job-7.zip");
  g_assert_cmpstr (content, ==,
                   LG_CSV_BOM "key,table,parent_key,parent_table,source_key,guard_name,guard_code,"
                              "column,old_value,new_value\n1,,,,,,,,,'@x\n");
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *path = lg_test_path ("outbound/job_validation_rules");
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) folder = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (write_guard_log (cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  folder = g_dir_open (path, 0, NULL);
  g_assert_null (g_dir_read_name (folder));
}

static void
test_blocked_folder (void)
{
  g_autofree char *obstacle = lg_test_write ("outbound", "", -1);
  g_autoptr (GError) error = NULL;

  g_assert_null (write_guard_log (NULL, &error));
  lg_assert_contains (error->message, obstacle);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/outbound/simulation", test_simulation);
  g_test_add_func ("/outbound/member-names-are-distinct-and-utf8", test_member_names);
  g_test_add_func ("/outbound/guard-log", test_guard_log);
  g_test_add_func ("/outbound/cancelled-leaves-no-file", test_cancelled);
  g_test_add_func ("/outbound/names-a-blocked-folder", test_blocked_folder);
  return g_test_run ();
}
