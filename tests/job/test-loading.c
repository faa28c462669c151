/* One table: headers, impacts, keys, strategies and what is written out. */
#include "lg-test-desk.h"

#include "job/recorded/lg-explain.h"

#define TABLE(columns, rest)                                                                       \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, " columns "]" rest "}]"
#define PLAIN TABLE ("{'name': 'v'}, {'name': 'n', 'type': 'integer'}", "")

static void
test_merge_update_delete_replace (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);

  lg_assert_save (desk, "id,v,n\na,x,1\nb,y,2\nc,z,3\n", "passed +3 ~0 -0");
  lg_assert_save (desk, "N,Id\n1.0,a\n5,b\n6,d\n", "passed +1 ~1 -0");
  desk->request->strategy = LG_STRATEGY_UPDATE;
  lg_assert_save (desk, "id,v\nd,w\ne,w\n", "partial +0 ~1 -0 key:unknown@3");
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, "id,n\na,not judged\n", "passed +0 ~0 -1");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "id,v,n\nb,y,5\nc,z,bad\nTotal,,6\n",
                  "partial +0 ~0 -1 type:n@3 structure:totals_row@4");
  lg_assert_rows (desk, "SELECT * FROM t ORDER BY id", "b,y,5 c,z,3");
}

static void
test_totals_and_footers (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);
  g_autoptr (LgDesk) footed = lg_desk_new (
      TABLE ("{'name': 'v'}, {'name': 'n', 'type': 'integer'}", ", 'read': {'footer_rows': 1}"));

  lg_assert_save (desk, "id,v,n\nTotal,,9\nAcme,x,1\nBolt,y,8\n", "passed +2 ~0 -0");
  lg_assert_save (desk, "id,n\nAcme,1\nTotal,5\nBolt,8\n", "passed +1 ~0 -0");

  /* Once it is stored, that supplier may stand last, even with an amount that equals the sum. */
  lg_assert_save (desk, "id,n\nAcme,1\nBolt,8\nTotal,9\n", "passed +0 ~1 -0");
  lg_assert_test (footed, "id,v,n\na,x,1\nb,y,2\n", "passed structure:footer_is_data@3");
  lg_assert_test (footed, "id,v,n\na,x,1\nTotal,,7\n", "passed");
}

static void
test_unreadable_key_stops_deletions_unless_overridden (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);

  lg_assert_save (desk, "id\na\nb\n", "passed +2 ~0 -0");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "id,v\na,\nb,\n,x\n", "partial +0 ~0 -0 key:missing@4");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "id,v\na,\n,x\n", "failed +0 ~0 -1 key:unreadable key:missing@3");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  g_ptr_array_add (desk->request->overrides, g_strdup ("key:unreadable"));
  desk->request->reason = g_strdup ("Known");
  lg_assert_save (desk, "id,v\na,\n,x\n", "partial +0 ~0 -1 key:unreadable key:missing@3");
  lg_assert_rows (desk, "SELECT object, reason FROM lg_audit WHERE action = 'override'",
                  "t.key:unreadable,Known");
}

static void
test_duplicates (void)
{
  const char *const configs[] = {
    TABLE ("{'name': 'n', 'type': 'integer'}", ""),
    TABLE ("{'name': 'n', 'type': 'integer'}", ", 'duplicates': 'keep_last'"),
    TABLE ("{'name': 'n', 'type': 'integer'}", ", 'duplicates': 'reject_all'")
  };
  const char *const kept[] = { "a,1 c,9", "a,3 b,5 c,9", "c,9" };

  for (gsize i = 0; i < G_N_ELEMENTS (configs); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (configs[i]);

      g_free (lg_desk_run (desk, LG_MODE_SAVE, "id,n\na,1\na,2\nb,bad\na,3\nb,5\nc,9\n"));
      lg_assert_rows (desk, "SELECT * FROM t ORDER BY id", kept[i]);
      lg_assert_rows (desk, "SELECT count(*) FROM lg_findings WHERE rule = 'key:duplicate'",
                      i < 2 ? "3" : "5");
      g_assert_cmpuint (lg_listing_get_n_rows (lg_desk_get_table (desk, 0)->rejected), ==,
                        3 + (i == 0) + 2 * (i == 2));
    }
}

static void
test_removed_column_is_judged_as_absent (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      TABLE ("{'name': 'n', 'type': 'integer', 'impact': 'remove_column'}, {'name': 'v'}",
             ", 'rules': [{'code': 'small', 'kind': 'range', 'column': 'n', 'max': 5}]"));

  lg_assert_save (desk, "id,n,v\na,1,x\n", "passed +1 ~0 -0");
  lg_assert_save (desk, "id,n,v\na,9,y\nb,bad,z\n", "partial +1 ~1 -0 type:n@3");
  lg_assert_rows (desk, "SELECT * FROM t ORDER BY id", "a,1,y b,-,z");
}

static void
test_late_rules_remove_values (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("{'name': 'v'}", ""));

  lg_assert_save (desk, "id,v\na,old\nb,x\n", "passed +2 ~0 -0");
  lg_desk_import (desk, TABLE ("{'name': 'v', 'unique': true, 'impact': 'remove_value'}",
                               ", 'rules': [{'code': 'r', 'kind': 'sql', 'column': 'v', "
                               "'invalid_when': 'v = `old`', 'impact': 'remove_value'}]"));
  lg_assert_save (desk, "id,v\na,old\nc,x\n", "partial +1 ~1 -0 r@2 unique:v@3");
  lg_assert_rows (desk, "SELECT * FROM t ORDER BY id", "a,- b,x c,-");
}

static void
test_removing_a_required_value_rejects_the_row (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      TABLE ("{'name': 'n', 'type': 'integer', 'required': true, 'impact': 'remove_value'}", ""));

  lg_assert_save (desk, "id,n\na,1\nb,bad\n", "partial +1 ~0 -0 type:n@3");
}

static void
test_headers (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("{'name': 'e_mail', 'required': true}", ""));

  lg_assert_test (desk, "ID,E-Mail,loadgate_reasons\n1,x,y\n", "passed");
  lg_assert_test (desk, "id,e mail,E_MAIL\n1,x,y\n", "failed structure:duplicate_header");
  lg_assert_test (desk, "id,post\n1,x\n",
                  "failed structure:renamed_column structure:unknown_column required:e_mail@2");
  lg_mappings_set (desk->request->map, "Post", "e_mail");
  lg_assert_test (desk, "id,post\n1,x\n", "passed");
  lg_mappings_set (desk->request->map, "post", "mail");
  lg_assert_test (desk, "id,post\n1,x\n",
                  "refused: “post” is mapped to “mail”, but there is no such column.");
  desk->request->read->header_row = 0;
  lg_assert_test (desk, "1,x\n2,\n", "partial required:e_mail@2");
}

static void
test_a_table_without_a_key_is_only_checked (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [{'name': 't', 'columns': [{'name': 'n', 'type': 'integer', 'unique': true}]}]");

  desk->request->kind = LG_JOB_DRY_RUN;
  lg_assert_test (desk, "n\n1\n1\nx\n", "partial +0 ~0 -0 unique:n@3 type:n@4");
  lg_assert_save (
      desk, "n\n1\n",
      "refused: The table “t” has no key, so it can be checked but not loaded. Give it a key.");
}

static void
test_a_broken_row_settles_no_spelling (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("{'name': 'd', 'type': 'date'}", ""));

  lg_assert_test (desk, "id,d\na,03/04/2024\nb,2024-01-01\nc,25/04/2024,extra\nd,2024-01-01\n",
                  "partial type:d@2 structure:extra_cells@4");
  g_assert_cmpstr (((LgAmbiguity *) lg_desk_get_table (desk, 0)->ambiguous->pdata[0])->example, ==,
                   "03/04/2024");
}

static void
assert_export (LgDesk *desk, LgExport what, const char *expected)
{
  g_autofree char *path = lg_test_path ("out.csv");

  g_assert_true (lg_job_export (desk->job, NULL, what, path, NULL, NULL));
  lg_assert_text (g_strdelimit (lg_test_read (path), "\r", '^'), expected);
}

static void
test_exports (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (
      "{'name': 'n', 'type': 'decimal', 'impact': 'remove_value'}, {'name': 'v', 'required': true}",
      ""));

  lg_assert_test (desk, "V;ID;N\n\"x\"; a ;1,50\ny;b;bad\n;c;2\nz;d;3;4\n",
                  "partial type:n@3 required:v@4 structure:extra_cells@5");
  assert_export (desk, LG_EXPORT_ACCEPTED_AS_SENT, "V;ID;N\n\"x\"; a ;1,50\ny;b;\n");
  assert_export (desk, LG_EXPORT_REJECTED, "V;ID;N\n;c;2\nz;d;3;4\n");
  assert_export (desk, LG_EXPORT_ACCEPTED, "id,n,v\na,1.5,x\nb,,y\n");
  desk->request->read->encoding = g_strdup ("windows-1252");
  lg_assert_test (desk, "id,n,v\nZo\xeb,1,x\n", "passed");
  assert_export (desk, LG_EXPORT_ACCEPTED_AS_SENT, "id,n,v\nZo\xeb,1,x\n");
  assert_export (desk, LG_EXPORT_ACCEPTED, "id,n,v\nZoë,1,x\n");
}

static void
test_json_lines_are_exported_as_written (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE ("{'name': 'n', 'type': 'integer', 'impact': 'remove_value'}", ""));
  g_autofree char *extract = lg_test_write ("in.jsonl", "{\"id\":1,\"n\":\"x\"}\nnope\n", -1);
  g_autofree char *out = lg_test_path ("out.jsonl");

  lg_request_add_file (desk->request, NULL, extract);
  lg_assert_test (desk, NULL, "partial type:n@1 structure:bad_json@2");
  assert_export (desk, LG_EXPORT_REJECTED, "id,n\nnope\n");
  g_assert_true (lg_job_export (desk->job, NULL, LG_EXPORT_REJECTED, out, NULL, NULL));
  lg_assert_text (lg_test_read (out), "nope\n");
  g_assert_true (lg_job_export (desk->job, NULL, LG_EXPORT_ACCEPTED_AS_SENT, out, NULL, NULL));
  lg_assert_text (lg_test_read (out), "{\"id\": 1, \"n\": null}\n");
}

static void
test_a_row_with_a_bad_key_can_be_deleted (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);

  lg_assert_save (desk, "id\nbad\n", "passed +1 ~0 -0");
  lg_desk_import (
      desk,
      TABLE ("{'name': 'v'}, {'name': 'n', 'type': 'integer'}",
             ", 'rules': [{'code': 'r', 'kind': 'pattern', 'column': 'id', 'pattern': '^K'}]"));
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, "id\nbad\n", "passed +0 ~0 -1");
}

static void
test_typed_cells_are_exported_in_their_columns_spelling (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE ("{'name': 'n', 'type': 'decimal', 'decimal_mark': ','}, {'name': 'd', "
                          "'type': 'date', 'format': '%d %b %Y'}",
                          ""));
  g_autoptr (LgRowList) rows = lg_row_list_new (3);
  g_autoptr (LgExtract) extract = NULL;

  lg_row_list_append (rows,
                      (LgCell[]){ { "a", 1, 0 }, { "1.234", 5, 0 }, { "2024-03-04", 10, 0 } });
  g_assert_true (lg_row_list_seal (rows, NULL));
  extract = lg_extract_new_for_rows ("rows", (const char *[]){ "id", "n", "d", NULL }, rows, TRUE);
  lg_request_add_extract (desk->request, NULL, extract);
  lg_assert_test (desk, NULL, "passed");
  assert_export (desk, LG_EXPORT_ACCEPTED_AS_SENT, "id,n,d\na,\"1,234\",04 Mar 2024\n");
}

static void
test_threads_change_nothing (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE ("{'name': 'v', 'unique': true}, {'name': 'n', 'type': 'integer'}", ""));
  g_autoptr (GString) csv = g_string_new ("id,v,n\n");
  g_autofree char *alone = NULL;

  for (guint i = 0; i < 40000; i++)
    g_string_append_printf (csv, "%u,\"a long value\n%u\",%s\n", i % 39900, i % 39000,
                            i % 997 ? "1" : "x");
  desk->request->n_threads = 1;
  alone = lg_desk_run (desk, LG_MODE_TEST, csv->str);
  lg_assert_contains (alone, "key:duplicate@39902");
  desk->request->n_threads = 5;
  lg_assert_test (desk, csv->str, alone);
}

static void
cancel_at_outcome (const LgProgress *progress, gpointer cancellable)
{
  if (progress->stage == LG_STAGE_OUTCOME && progress->table != NULL)
    g_cancellable_cancel (cancellable);
}

static void
test_a_cancelled_job_leaves_nothing (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  lg_desk_add (desk, NULL, "id\na\n");
  desk->request->mode = LG_MODE_SAVE;
  desk->request->progress = cancel_at_outcome;
  desk->request->progress_data = cancellable;
  g_assert_null (lg_job_run (desk->request, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  lg_assert_rows (desk, "SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM lg_jobs)", "0,0");
}

static void
test_stored_rows_are_validated (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);

  lg_assert_save (desk, "id,v,n\na,,1\nb,x,9\nc,x,1\n", "passed +3 ~0 -0");
  lg_desk_import (desk,
                  TABLE ("{'name': 'v', 'required': true}, {'name': 'n', 'type': 'integer'}",
                         ", 'rules': [{'code': 'r', 'kind': 'sql', 'invalid_when': 'n > 5'}]"));
  lg_assert_test (desk, NULL, "partial required:v@[a] r@[b]");
  desk->request->only = LG_ONLY_SQL;
  lg_assert_test (desk, NULL, "partial r@[b]");
}

static char *
explain (LgDesk *desk, const char *key)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgExplanation) explanation = lg_job_explain (
      project, lg_job_get_result (desk->job)->job, "t", (const char *[]){ key, NULL }, NULL, NULL);
  const LgListing *steps = explanation->steps;
  GString *text = g_string_new (NULL);
  LgCell cells[4];

  for (guint32 i = 0; i < lg_listing_get_n_rows (steps); i++)
    {
      lg_listing_get_row (steps, i, cells);
      g_string_append_printf (text, "%s|%s\n", cells[2].text != NULL ? cells[2].text : "",
                              cells[3].text);
    }
  return g_string_free (text, FALSE);
}

static void
test_a_record_is_explained (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PLAIN);
  g_autofree char *rejected = NULL, *gone = NULL;

  lg_assert_save (desk, "id,n\na,1\n", "passed +1 ~0 -0");
  lg_assert_simulate (desk, "id,n\na,2.0\nb,x\n", "partial +0 ~1 -0 type:n@3");
  lg_assert_text (explain (desk, " a"),
                  "a|As read from row 2.\n2.0|As read from row 2.\n2|As its type spells it.\n"
                  "|It matched the stored row with this key.\n2|It was “1”.\n"
                  "|The row would be updated. Nothing was loaded.\n");
  rejected = explain (desk, "b");
  lg_assert_contains (rejected, "The row was rejected.");
  g_assert_true (g_file_set_contents (lg_desk_get_table (desk, 0)->path, "id\nz\n", -1, NULL));
  gone = explain (desk, "a");
  lg_assert_contains (gone, "no longer there");
  lg_assert_contains (gone, "It was “1”.");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/loading/merge-update-delete-replace", test_merge_update_delete_replace);
  g_test_add_func ("/loading/unreadable-key-stops-deletions-unless-overridden",
                   test_unreadable_key_stops_deletions_unless_overridden);
  g_test_add_func ("/loading/duplicates", test_duplicates);
  g_test_add_func ("/loading/removed-column-is-judged-as-absent",
                   test_removed_column_is_judged_as_absent);
  g_test_add_func ("/loading/late-rules-remove-values", test_late_rules_remove_values);
  g_test_add_func ("/loading/removing-a-required-value-rejects-the-row",
                   test_removing_a_required_value_rejects_the_row);
  g_test_add_func ("/loading/headers", test_headers);
  g_test_add_func ("/loading/a-table-without-a-key-is-only-checked",
                   test_a_table_without_a_key_is_only_checked);
  g_test_add_func ("/loading/a-broken-row-settles-no-spelling",
                   test_a_broken_row_settles_no_spelling);
  g_test_add_func ("/loading/exports", test_exports);
  g_test_add_func ("/loading/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func ("/loading/a-cancelled-job-leaves-nothing", test_a_cancelled_job_leaves_nothing);
  g_test_add_func ("/loading/stored-rows-are-validated", test_stored_rows_are_validated);
  g_test_add_func ("/loading/a-record-is-explained", test_a_record_is_explained);
  g_test_add_func ("/loading/json-lines-are-exported-as-written",
                   test_json_lines_are_exported_as_written);
  g_test_add_func ("/loading/a-row-with-a-bad-key-can-be-deleted",
                   test_a_row_with_a_bad_key_can_be_deleted);
  g_test_add_func ("/loading/typed-cells-are-exported-in-their-columns-spelling",
                   test_typed_cells_are_exported_in_their_columns_spelling);
  g_test_add_func ("/loading/totals-and-footers", test_totals_and_footers);
  return g_test_run ();
}
