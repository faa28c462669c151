/* The SHA-256 of a job's files, and checks that are recorded afterwards. */
#include <stdio.h>

#include "job/recorded/lg-evidence.h"
#include "lg-test-desk.h"
#include "store/lg-history.h"

#define COLUMNS "'name': 't', 'columns': [{'name': 'id'}, {'name': 'n', 'type': 'integer'}]"
#define KEYED "'tables': [{" COLUMNS ", 'key': ['id']}]"
#define MONDAY "id,n\n1,1\n2,x\n"

static void
run_as (LgDesk *desk, LgJobKind kind, const char *csv)
{
  desk->request->kind = kind;
  g_free (lg_desk_run (desk, LG_MODE_TEST, csv));
  g_assert_nonnull (desk->job);
}

static gint64
record (LgDesk *desk)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgProject) project = lg_desk_open (desk);
  gint64 job = lg_job_record_check (desk->job, project, NULL, &error);

  g_assert_no_error (error);
  return job;
}

static gint64
check_and_record (LgDesk *desk, const char *csv)
{
  run_as (desk, LG_JOB_DRY_RUN, csv);
  return record (desk);
}

static void
test_sha256 (gconstpointer n_threads)
{
  g_autoptr (LgDesk) desk = lg_desk_new (KEYED);
  g_autoptr (GString) csv = g_string_new ("id,n\n");
  g_autoptr (LgResult) evidence = NULL;
  g_autofree char *expected = NULL;

  for (int i = 0; i < 600; i++)
    g_string_append_printf (csv, "%01000d,1\n", i);
  expected = g_compute_checksum_for_string (G_CHECKSUM_SHA256, csv->str, -1);
  desk->request->n_threads = GPOINTER_TO_UINT (n_threads);
  run_as (desk, LG_JOB_RUN, csv->str);
  g_assert_cmpstr (lg_desk_get_table (desk, 0)->sha256, ==, expected);

  run_as (desk, LG_JOB_CHECK, csv->str);
  evidence = lg_job_dup_evidence (desk->job, NULL, NULL);
  g_assert_cmpstr (lg_result_find_table (evidence, "t")->sha256, ==, expected);
  g_assert_null (lg_desk_get_table (desk, 0)->sha256);
}

static void
test_changed_file (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (KEYED);
  g_autoptr (GError) error = NULL;
  FILE *file;

  run_as (desk, LG_JOB_CHECK, MONDAY);
  file = fopen (lg_desk_get_table (desk, 0)->path, "a");
  g_assert_nonnull (file);
  g_assert_cmpint (fputs ("3,3\n", file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
  g_assert_null (lg_job_dup_evidence (desk->job, NULL, &error));
  g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_CHANGED);
}

static void
test_once (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (KEYED);

  g_assert_cmpint (check_and_record (desk, MONDAY), ==, 1);
  g_assert_cmpint (check_and_record (desk, MONDAY), ==, 1);
  g_assert_cmpint (check_and_record (desk, MONDAY "3,3\n"), ==, 2);
  desk->request->strategy = LG_STRATEGY_REPLACE;
  g_assert_cmpint (check_and_record (desk, MONDAY), ==, 3);
  lg_desk_amend (desk, "'tables': [{'name': 't', 'columns': [{'name': 'n'}]}]");
  g_assert_cmpint (check_and_record (desk, MONDAY), ==, 4);
  lg_desk_import (desk, KEYED);
  g_assert_cmpint (check_and_record (desk, MONDAY), ==, 1);
  lg_assert_rows (desk, "SELECT id, action, saved, rejected, added FROM lg_jobs",
                  "1,check,0,1,- 2,check,0,1,- 3,check,0,1,- 4,check,0,0,-");
  lg_assert_rows (desk, "SELECT (SELECT count(*) FROM t), count(*) FROM lg_changes", "0,0");
}

static void
test_details (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{" COLUMNS "}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgResult) result = NULL;

  desk->request->keeps_evidence = TRUE;
  run_as (desk, LG_JOB_CHECK, MONDAY);
  result = lg_history_load_result (project, record (desk), LG_DETAIL_ALL, NULL);
  g_assert_cmpuint (lg_listing_get_n_rows (lg_result_find_table (result, "t")->rejected), ==, 1);
  g_assert_cmpint (lg_history_get_last_run (project, NULL), ==, 0);

  lg_assert_test (desk, MONDAY "3,y\n", "partial type:n@3 type:n@4");
  lg_assert_rows (desk, "SELECT job, value, known FROM lg_findings", "1,x,- 2,x,1 2,y,0");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_data_func ("/evidence/sha256/one-thread", GUINT_TO_POINTER (1), test_sha256);
  g_test_add_data_func ("/evidence/sha256/beside-the-scan", GUINT_TO_POINTER (2), test_sha256);
  g_test_add_func ("/evidence/sha256/not-of-a-file-that-has-changed", test_changed_file);
  g_test_add_func ("/evidence/check/once-for-each-file-and-configuration", test_once);
  g_test_add_func ("/evidence/check/keeps-findings-and-rejected-rows", test_details);
  return g_test_run ();
}
