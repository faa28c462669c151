#include "../../store/lg-store-test.h"
#include "exchange/example/lg-example.h"
#include "job/recorded/lg-commit.h"
#include "job/lg-job.h"

static LgProject *
create_example (const char *name)
{
  g_autofree char *path = lg_test_path (name);
  LgProject *project;

  assert_ok (lg_example_create (path, NULL, &error));
  assert_ok (project = lg_project_open (path, &error));
  return project;
}

static LgResult *
run (LgRequest *request)
{
  g_autoptr (LgJob) job = NULL;

  assert_ok (job = lg_job_run (request, NULL, &error));
  return lg_result_ref (lg_job_get_result (job));
}

static LgResult *
run_source (LgProject *project, const char *source)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, lg_project_get_path (project));

  request->source = g_strdup (source);
  return run (request);
}

static gint64
count_findings (const LgResult *result, const char *table, const char *code)
{
  const LgRuleResult *rule = lg_table_result_find_rule (lg_result_find_table (result, table), code);

  return rule != NULL ? rule->count : 0;
}

static void
test_baseline_is_clean (void)
{
  g_autoptr (LgProject) project = create_example ("example.loadgate");
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  g_autoptr (GPtrArray) warnings = lg_config_list_warnings (config);

  assert_query (project, "SELECT source, status, saved FROM lg_jobs",
                "registry,passed,1;crm,passed,1");
  assert_query (project, "SELECT DISTINCT rule FROM lg_findings WHERE row NOTNULL", "");
  assert_query (project, "SELECT count(*), sum(email LIKE '%@example.org') FROM provider",
                "2000,2000");
  assert_query (project, "SELECT count(DISTINCT provider) FROM address WHERE rank = 1", "2000");
  assert_query (project, "SELECT count(DISTINCT account) FROM organisation", "60");
  g_assert_cmpuint (warnings->len, ==, 0);
}

static void
test_next_day_has_faults_of_every_kind (void)
{
  static const char *const codes[] = {
    "structure:extra_cells",
    "structure:missing_cells",
    "key:missing",
    "key:duplicate",
    "type:birth_date",
    "type:years_in_practice",
    "type:opted_out",
    "required:last_name",
    "unique:email",
    "lookup:country",
    "reference:organisation",
    "email_format",
    "phone_format",
    "email_given",
    "rating_range",
    "birth_date_range",
    "licensed",
    "employer_open",
    "licence_once",
    "timestamps",
    "status_inactivated",
    "first_name_cleared",
    "opted_out_set",
    "type_changed",
  };
  g_autoptr (LgProject) project = create_example ("example.loadgate");
  g_autofree char *extract = lg_example_dup_extract_path (lg_project_get_path (project));
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_DRY_RUN, lg_project_get_path (project));

  /* As the full list, it must not look as if anyone had left. */
  request->strategy = LG_STRATEGY_REPLACE;
  lg_request_add_file (request, "provider", extract);

  g_autoptr (LgResult) result = run (request);
  LgRowCounts rows = lg_result_sum_rows (result);
  g_assert_cmpint (result->status, ==, LG_STATUS_PARTIAL);
  g_assert_cmpint (rows.read, ==, 2048);
  g_assert_cmpint (rows.added, ==, 43);
  g_assert_cmpint (rows.updated, >, 100);
  g_assert_cmpint (rows.deleted, ==, 0);
  g_assert_cmpuint (lg_result_count_surprises (result), ==, 1);

  const LgSurprise *surprise = lg_result_find_table (result, "provider")->surprises->pdata[0];
  g_assert_cmpstr (surprise->kind, ==, "midnight");
  g_assert_cmpuint (surprise->past->len, ==, 12);
  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (count_findings (result, "provider", codes[i]) == 0)
      g_test_fail_printf ("No finding of %s", codes[i]);
}

static void
test_sources (void)
{
  g_autoptr (LgProject) project = create_example ("Zoë's [first] try.loadgate");
  g_autoptr (LgResult) board = run_source (project, "licensing_board");
  g_autoptr (LgResult) leavers = run_source (project, "leavers");
  g_autoptr (LgResult) crm = run_source (project, "crm");
  g_autoptr (LgResult) commit = NULL;

  g_assert_cmpint (board->status, ==, LG_STATUS_FAILED);
  g_assert_cmpint (lg_result_sum_rows (board).rejected, ==, 0);
  g_assert_cmpint (count_findings (board, "provider", "status_inactivated"), >, 400);
  g_assert_cmpint (leavers->status, ==, LG_STATUS_PASSED);
  g_assert_cmpint (count_findings (leavers, "provider", "rows_deleted"), ==, 6);
  g_assert_cmpint (crm->status, ==, LG_STATUS_PARTIAL);
  g_assert_cmpint (count_findings (crm, "address", "postcode_format"), >, 0);
  g_assert_cmpint (count_findings (crm, "address", "parent_rejected:provider"), >, 0);
  assert_ok (commit = lg_test_commit (project, crm->job, &error));
  assert_query (project, "SELECT count(*) FROM provider", "2043");
}

static char *
sum_up (const LgResult *result)
{
  LgRowCounts rows = lg_result_sum_rows (result);

  return g_strdup_printf ("+%d ~%d -%d, %d derived, %d rejected",
                          (int) lg_row_counts_all_added (&rows),
                          (int) lg_row_counts_all_updated (&rows), (int) rows.deleted,
                          (int) rows.derived, (int) rows.rejected);
}

/* The figures of docs/related.md. */
static void
test_related_records (void)
{
  static const struct
  {
    const char *source;
    const char *table, *file;
    const char *figures, *finding;
    LgStrategy strategy;
  } steps[] = {
    { "leavers", "provider", NULL, "+0 ~0 -13, 0 derived, 0 rejected" },
    { NULL, "affiliation", "affiliations-new.csv", "+2 ~0 -0, 0 derived, 2 rejected",
      "lookup:role" },
    { "partners", "organisation", NULL, "+6 ~0 -0, 2 derived, 2 rejected", "custom_key:taken" },
    { NULL, "address", "addresses-closed.csv", "+0 ~2 -0, 1 derived, 0 rejected" },
    { NULL, "organisation", "organisation-moves.csv", "+0 ~6 -0, 4 derived, 0 rejected" },
    { NULL, "affiliation", "affiliation-rooms.csv", "+0 ~1 -0, 0 derived, 0 rejected" },
    { "duplicates", "provider", NULL, "+3 ~6 -5, 9 derived, 2 rejected", "pair:cycle" },
    { NULL, "organisation", "takeovers.csv", "+0 ~36 -0, 36 derived, 0 rejected",
      .strategy = LG_STRATEGY_REPOINT },
    { "newcomers", "organisation", NULL, "+7 ~0 -0, 4 derived, 1 rejected", "download:ambiguous" },
    { "closures", "organisation", NULL, "+0 ~0 -4, 0 derived, 1 rejected", "key:subscribed" },
    { "unsubscribe", "organisation", NULL, "+0 ~1 -0, 0 derived, 0 rejected" },
    { "survey", "provider", NULL, "+0 ~2 -0, 0 derived, 1 rejected", "source:not_accepted" },
    { NULL, "organisation", "tax-ids.csv", "+0 ~1 -0, 0 derived, 0 rejected", "country:tax_id" },
  };
  g_autoptr (LgProject) project = create_example ("example.loadgate");
  g_autofree char *folder = lg_test_path ("example-sample-data");

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (LgRequest) request =
          lg_request_new (LG_JOB_DRY_RUN, lg_project_get_path (project));
      g_autofree char *path = g_build_filename (folder, steps[i].file, NULL);

      request->source = g_strdup (steps[i].source);
      request->strategy = steps[i].strategy;
      if (steps[i].file != NULL)
        lg_request_add_file (request, steps[i].table, path);

      g_autoptr (LgResult) result = run (request);
      g_autofree char *figures = sum_up (result);
      g_assert_cmpstr (figures, ==, steps[i].figures);
      if (steps[i].finding != NULL)
        g_assert_cmpint (count_findings (result, steps[i].table, steps[i].finding), >, 0);
    }
}

static void
test_failure_leaves_no_project (void)
{
  g_autofree char *taken = lg_test_write ("taken.loadgate", "mine", -1);
  g_autofree char *path = lg_test_path ("cancelled.loadgate");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) failure = NULL;

  assert_refused (lg_example_create (taken, NULL, &error), LG_STORE_ERROR_EXISTS, "taken.loadgate");

  g_autofree char *content = lg_test_read (taken);
  g_assert_cmpstr (content, ==, "mine");

  g_cancellable_cancel (cancellable);
  g_assert_false (lg_example_create (path, cancellable, &failure));
  g_assert_error (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/example/baseline-is-clean", test_baseline_is_clean);
  g_test_add_func ("/example/next-day-has-faults-of-every-kind",
                   test_next_day_has_faults_of_every_kind);
  g_test_add_func ("/example/sources", test_sources);
  g_test_add_func ("/example/related-records", test_related_records);
  g_test_add_func ("/example/failure-leaves-no-project", test_failure_leaves_no_project);
  return g_test_run ();
}
