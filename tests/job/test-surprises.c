/* Surprises, sums, and what the window asks about them. */
#include "job/recorded/lg-commit.h"
#include "job/recorded/lg-old-files.h"
#include "job/recorded/lg-scorecard.h"
#include "job/run/lg-delivery-profile.h"
#include "job/run/lg-surprise-rows.h"
#include "lg-test-desk.h"
#include "model/surprises/lg-surprise-remedies.h"
#include "store/lg-history.h"

#define N_ROWS 300
#define COLUMNS                                                                                    \
  "'columns': [{'name': 'id'}, {'name': 'supplier'}, {'name': 'team'}, {'name': 'code'},"          \
  " {'name': 'amount', 'type': 'decimal'}, {'name': 'paid', 'type': 'datetime'}]"
#define PAYMENTS                                                                                   \
  "'tables': [{'name': 't', 'key': ['id'], " COLUMNS "}],"                                         \
  "'sources': [{'name': 's', 'delta': true, 'inputs': [{'table': 't', 'file': 'x.csv'}]}]"

typedef enum
{
  WHOLE,
  CENTS,
  DEARER,
  NAMELESS,
  NO_HOUSING,
  RENAMED,
  SWAPPED,
  GARBLED,
  MIDNIGHT,
  LAST_YEAR,
  NO_ZEROS,
  TWICE,
  REFUNDS,
  SHORT,
  STRAYS,
} Harm;

static void
append_payment (GString *csv, GRand *dice, guint month, guint row, Harm harm)
{
  static const char *const teams[] = { "Parks", "Roads", "Housing" };
  const char *team = teams[g_rand_int_range (dice, 0, 3)];
  const char *accent = harm == GARBLED && row % 10 == 0 ? "Ã©" : "";
  g_autofree char *supplier =
      g_strdup_printf ("Supplier %d%s Ltd", g_rand_int_range (dice, 0, 900), accent);
  g_autofree char *shown_team =
      g_strconcat (harm == RENAMED && team == teams[2] ? "Homes" : team, accent, NULL);
  int cents = g_rand_int_range (dice, 50000, 900000), code = g_rand_int_range (dice, 0, 30000);
  int day = g_rand_int_range (dice, 1, 29), hour = g_rand_int_range (dice, 8, 18);
  int year = harm == LAST_YEAR ? 2023 : 2024;

  cents = harm == CENTS ? cents * 100 : harm == DEARER ? cents / 2 * 3 : cents;
  if (harm == NAMELESS && row % 20 == 0)
    *supplier = '\0';
  if (harm == STRAYS && row % 50 == 0)
    year = 1900;
  for (guint copy = 0; copy <= (harm == TWICE) && !(harm == NO_HOUSING && team == teams[2]); copy++)
    g_string_append_printf (csv, "%u,%s,%s,%0*d,%s%d.%02d,%d-%02u-%02dT%02d:00:00\n",
                            (100 + month) * 1000000 + row * 2 + copy,
                            harm == SWAPPED ? shown_team : supplier,
                            harm == SWAPPED ? supplier : shown_team, harm == NO_ZEROS ? 1 : 5, code,
                            harm == REFUNDS && row % 3 == 0 ? "-" : "", cents / 100, cents % 100,
                            year, month, day, harm == MIDNIGHT ? 0 : hour);
}

static char *
dup_payments (guint month, guint n_rows, Harm harm)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (month);
  GString *csv = g_string_new ("id,supplier,team,code,amount,paid\n");

  for (guint row = 0; row < (harm == SHORT ? n_rows / 3 : n_rows); row++)
    append_payment (csv, dice, month, row, harm);
  return g_string_free (csv, FALSE);
}

/* Returns: (transfer full): the job's surprises as KIND:COLUMN. */
static char *
deliver_rows (LgDesk *desk, LgMode mode, guint month, guint n_rows, Harm harm)
{
  g_autofree char *csv = dup_payments (month, n_rows, harm);
  GString *said = g_string_new (NULL);
  const GPtrArray *surprises;

  lg_desk_use_source (desk, "s");
  g_free (lg_desk_run (desk, mode, csv));
  surprises = lg_desk_get_table (desk, 0)->surprises;
  for (guint i = 0; i < surprises->len; i++)
    {
      const LgSurprise *surprise = surprises->pdata[i];

      g_string_append_printf (said, "%s%s:%s", i > 0 ? " " : "", surprise->kind,
                              surprise->column != NULL ? surprise->column : "");
    }
  return g_string_free (said, FALSE);
}

#define assert_says(desk, mode, month, harm, expected)                                             \
  lg_assert_text (deliver_rows (desk, LG_MODE_##mode, month, N_ROWS, harm), expected)

static LgDesk *
desk_with_months (guint n_months)
{
  LgDesk *desk = lg_desk_new (PAYMENTS);

  for (guint month = 1; month <= n_months; month++)
    assert_says (desk, SAVE, month, WHOLE, "");
  return desk;
}

static LgSurprise *
get_surprise (LgDesk *desk)
{
  return lg_desk_get_table (desk, 0)->surprises->pdata[0];
}

static guint
count_rows_behind (LgDesk *desk)
{
  g_autoptr (LgListing) rows =
      lg_job_list_surprise_rows (desk->job, "t", get_surprise (desk), NULL, NULL);

  return lg_listing_get_n_rows (rows);
}

static void
test_one_cause_gives_one_surprise (void)
{
  static const struct
  {
    Harm harm;
    const char *said, *words;
    int n_rows; /* -1: it depends on the dice */
  } cases[] = {
    { CENTS, "size:amount", "about 100 times its usual size", N_ROWS },
    { DEARER, "size:amount", "times its usual size", -1 },
    { NAMELESS, "empty:supplier", "empty in 5% of the rows, usually 0%.", N_ROWS / 20 },
    { NO_HOUSING, "vanished_values:team", "“Housing” is missing from “team”", 0 },
    { RENAMED, "new_values:team", "“Homes”. “Housing” is gone", -1 },
    { SWAPPED, "swapped:supplier", "“supplier” and “team” look swapped", N_ROWS },
    { GARBLED, "garbled:supplier", "The same goes for “team”.", N_ROWS / 10 },
    { MIDNIGHT, "midnight:paid", "100% of “paid” is at 00:00:00", N_ROWS },
    { LAST_YEAR, "date:paid", "earlier than expected", N_ROWS },
    { NO_ZEROS, "leading_zero:code", "0% of “code” begins with a zero", N_ROWS },
    { TWICE, "repeated:", "50% of the rows repeat", N_ROWS },
    { REFUNDS, "negative:amount", "33% of “amount” is negative", N_ROWS / 3 },
    { SHORT, "rows:", "only 100 rows, usually 300.", 0 },
  };
  g_autoptr (LgDesk) desk = desk_with_months (6);

  assert_says (desk, TEST, 7, WHOLE, "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_says (desk, TEST, 7, cases[i].harm, cases[i].said);
      if (strstr (get_surprise (desk)->message, cases[i].words) == NULL)
        g_test_fail_printf ("%s", get_surprise (desk)->message);
      g_assert_cmpuint (get_surprise (desk)->past->len, ==, 6);
      if (cases[i].n_rows >= 0)
        g_assert_cmpuint (count_rows_behind (desk), ==, cases[i].n_rows);
      else
        g_assert_cmpuint (count_rows_behind (desk), >, N_ROWS / 5);
    }
  assert_says (desk, TEST, 3, WHOLE, "sent_before:");
  g_assert_nonnull (strstr (get_surprise (desk)->message, "job 3"));
}

static void
test_figures_follow_commit_and_undo (void)
{
  static const char jobs[] = "SELECT job FROM lg_figures WHERE figure = 'rows' ORDER BY 1";
  g_autoptr (LgDesk) desk = desk_with_months (1);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgResult) commit = NULL;
  g_autoptr (LgResult) recorded = NULL;

  assert_says (desk, SIMULATION, 2, CENTS, "size:amount");
  lg_assert_rows (desk, jobs, "1");
  commit = lg_test_commit (project, 2, NULL);
  lg_assert_rows (desk, jobs, "1 3");
  assert_says (desk, TEST, 3, CENTS, "");
  g_assert_true (lg_job_undo (project, 3, NULL));
  lg_assert_rows (desk, jobs, "1");
  assert_says (desk, TEST, 3, CENTS, "size:amount");

  recorded = lg_history_load_result (project, 5, 0, NULL);
  const LgTableResult *table = recorded->tables->pdata[0];
  const LgSurprise *surprise = table->surprises->pdata[0];
  g_assert_cmpstr (surprise->message, ==, get_surprise (desk)->message);
  g_assert_true (surprise->has_rows);
  g_assert_cmpint (g_array_index (surprise->past, LgPastFigure, 0).job, ==, 1);
  g_assert_cmpstr (((const LgColumnSum *) table->sums->pdata[0])->rejected, ==, "0");
}

static void
test_pruning_keeps_36_deliveries (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'settings': {'keep_jobs': 2}, " PAYMENTS);

  for (guint i = 0; i < 40; i++)
    g_free (deliver_rows (desk, LG_MODE_SAVE, 1, 1, WHOLE));
  lg_assert_rows (desk, "SELECT count(DISTINCT delivery), min(job) FROM lg_figures", "38,3");
  lg_assert_rows (desk, "SELECT count(DISTINCT delivery) FROM lg_delivery_columns", "38");
}

static void
test_figures_ignore_threads (void)
{
  g_autofree char *figures = NULL;

  for (guint n_threads = 1; n_threads <= 5; n_threads += 4)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (PAYMENTS);

      desk->request->n_threads = n_threads;
      g_free (deliver_rows (desk, LG_MODE_SAVE, 1, 18000, NAMELESS));

      char *own = lg_desk_query (desk, "SELECT \"column\", figure, value FROM lg_figures UNION ALL"
                                       " SELECT column_name, value, total FROM lg_delivery_totals");
      if (figures != NULL)
        lg_assert_text (own, figures);
      else
        figures = own;
      lg_assert_rows (
          desk,
          "SELECT figure, value < 9000, value = 900 FROM lg_figures WHERE"
          " \"column\" = 'supplier' AND figure IN ('sampled', 'empty_cells') ORDER BY 1",
          "empty_cells,1,1 sampled,1,0");
    }
}

static void
edit_table (LgDesk *desk, void (*edit) (LgTable *table, const LgSurprise *surprise))
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  g_autoptr (GError) error = NULL;

  edit (config->tables->pdata[0], get_surprise (desk));
  lg_project_save_config (project, config, NULL, &error);
  g_assert_no_error (error);
}

static void
make_surprises_stop (LgTable *table, const LgSurprise *surprise)
{
  lg_table_set_surprises_stop (table, TRUE);
}

static void
add_remedy (LgTable *table, const LgSurprise *surprise)
{
  g_assert_false (lg_table_has_remedy (table, surprise));
  g_assert_true (lg_table_add_remedy (table, surprise));
  g_assert_true (lg_table_has_remedy (table, surprise));
}

static LgStatus
get_status (LgDesk *desk)
{
  return lg_job_get_result (desk->job)->status;
}

static void
test_mute_and_stop (void)
{
  g_autoptr (LgDesk) desk = desk_with_months (3);

  assert_says (desk, TEST, 4, CENTS, "size:amount");
  lg_assert_text (lg_result_dup_verdict (lg_job_get_result (desk->job)),
                  "All 300 rows would be accepted. There is 1 surprise.");
  edit_table (desk, lg_table_mute_surprise);
  assert_says (desk, TEST, 4, CENTS, "");
  assert_says (desk, TEST, 4, NAMELESS, "empty:supplier");
  lg_assert_text (lg_result_dup_verdict (lg_job_get_result (desk->job)),
                  "All 300 rows would be accepted. There is 1 surprise.");
  edit_table (desk, make_surprises_stop);
  assert_says (desk, SAVE, 4, NAMELESS, "empty:supplier");
  g_assert_cmpint (get_status (desk), ==, LG_STATUS_FAILED);
  lg_assert_rows (desk, "SELECT count(DISTINCT job) FROM lg_figures", "3");
  assert_says (desk, SAVE, 4, CENTS, "");
  g_assert_cmpint (get_status (desk), ==, LG_STATUS_PASSED);
}

static void
test_remedies_catch_the_fault_and_no_more (void)
{
  static const Harm harms[] = { CENTS, NAMELESS, RENAMED, GARBLED, TWICE, REFUNDS, SWAPPED };

  for (gsize i = 0; i < G_N_ELEMENTS (harms); i++)
    {
      g_autoptr (LgDesk) desk = desk_with_months (3);

      g_free (deliver_rows (desk, LG_MODE_TEST, 4, N_ROWS, harms[i]));
      g_assert_cmpint (get_status (desk), ==, LG_STATUS_PASSED);
      edit_table (desk, add_remedy);
      g_free (deliver_rows (desk, LG_MODE_TEST, 4, N_ROWS, harms[i]));
      g_assert_cmpint (get_status (desk), !=, LG_STATUS_PASSED);
      assert_says (desk, TEST, 4, WHOLE, "");
      g_assert_cmpint (get_status (desk), ==, LG_STATUS_PASSED);
    }
}

static void
test_a_few_dates_far_from_the_rest (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PAYMENTS);

  lg_assert_text (deliver_rows (desk, LG_MODE_SAVE, 1, 1000, WHOLE), "");
  lg_assert_text (deliver_rows (desk, LG_MODE_TEST, 2, 1000, STRAYS), "stray_date:paid");
  g_assert_nonnull (strstr (get_surprise (desk)->message, "2% of “paid” is far from the other "
                                                          "dates, such as 1900-02-"));
  g_assert_cmpuint (count_rows_behind (desk), ==, 20);
  edit_table (desk, add_remedy);
  g_free (deliver_rows (desk, LG_MODE_TEST, 2, 1000, STRAYS));
  g_assert_cmpint (lg_desk_get_table (desk, 0)->rows.rejected, ==, 20);
}

static void
deliver_names (LgDesk *desk, LgMode mode, guint month, int most_length)
{
  g_autoptr (GString) csv = g_string_new ("id,supplier\n");

  for (guint row = 0; row < N_ROWS; row++)
    g_string_append_printf (csv, "%u,%.*s\n", (100 + month) * 1000 + row,
                            MIN ((int) (6 + row % 30), most_length),
                            "Abcdefghijklmnopqrstuvwxyzabcdefghijklmn");
  g_free (lg_desk_run (desk, mode, csv->str));
}

static void
test_cut_text_gets_a_warning (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': "
                                         "[{'name': 'id'}, {'name': 'supplier'}]}]");

  deliver_names (desk, LG_MODE_SAVE, 1, 40);
  deliver_names (desk, LG_MODE_TEST, 2, 20);
  g_assert_cmpstr (get_surprise (desk)->kind, ==, "cut");
  edit_table (desk, add_remedy);
  deliver_names (desk, LG_MODE_TEST, 2, 20);
  g_assert_cmpint (lg_result_count_warnings (lg_job_get_result (desk->job)), ==, 160);
  g_assert_cmpint (lg_desk_get_table (desk, 0)->rows.rejected, ==, 0);
}

/* Returns: (transfer full): the kind of the first surprise about keys such as PREFIX-001, or "". */
static char *
deliver_keys (LgDesk *desk, LgMode mode, const char *prefix)
{
  g_autoptr (GString) csv = g_string_new ("id\n");

  for (guint row = 1; row <= N_ROWS; row++)
    g_string_append_printf (csv, "%s-%03u\n", prefix, row);
  g_free (lg_desk_run (desk, mode, csv->str));
  return g_strdup (lg_desk_get_table (desk, 0)->surprises->len > 0 ? get_surprise (desk)->kind
                                                                   : "");
}

static void
test_a_key_may_count_past_nine (void)
{
  static const struct
  {
    const char *earlier[6], *harmed, *kind;
  } cases[] = {
    { { "4", "5", "6", "7", "8", "9" }, "99", "length" },
    { { "4", "5", "6", "7", "8", "9" }, "100", "length" },
    { { "04", "05", "06", "07", "08", "09" }, "9", "leading_zero" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgDesk) desk =
          lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}]}]");

      for (guint month = 0; month < G_N_ELEMENTS (cases[i].earlier); month++)
        lg_assert_text (deliver_keys (desk, LG_MODE_SAVE, cases[i].earlier[month]), "");
      lg_assert_text (deliver_keys (desk, LG_MODE_TEST, "10"), "");
      lg_assert_text (deliver_keys (desk, LG_MODE_TEST, cases[i].harmed), cases[i].kind);
    }
}

static void
test_wild_total_gets_a_check (void)
{
  g_autoptr (LgDesk) desk = desk_with_months (3);
  g_autofree char *whole = dup_payments (4, N_ROWS, WHOLE);
  g_autofree char *wild = g_strconcat (
      whole, "104999999,Supplier 1 Ltd,Parks,00123,9000000,2024-04-02T09:00:00\n", NULL);

  lg_desk_use_source (desk, "s");
  g_free (lg_desk_run (desk, LG_MODE_TEST, wild));
  g_assert_cmpstr (get_surprise (desk)->kind, ==, "total");
  edit_table (desk, add_remedy);
  lg_desk_use_source (desk, "s");
  g_free (lg_desk_run (desk, LG_MODE_TEST, wild));
  g_assert_cmpint (get_status (desk), ==, LG_STATUS_FAILED);
  assert_says (desk, TEST, 4, WHOLE, "");
  g_assert_cmpint (get_status (desk), ==, LG_STATUS_PASSED);
}

static void
note_fraction (const LgProgress *progress, gpointer data)
{
  g_assert_cmpfloat (progress->fraction, >=, *(double *) data);
  *(double *) data = progress->fraction;
}

static void
test_old_files (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (PAYMENTS);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, desk->path);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LgOldFiles) files = NULL;
  double fraction = 0;
  gint64 n_forgotten;

  for (guint month = 1; month <= 3; month++)
    {
      g_autofree char *name = g_strdup_printf ("%u.csv", month);
      g_autofree char *csv = dup_payments (month, N_ROWS, WHOLE);
      g_autofree char *path = lg_test_write (name, csv, -1);

      lg_request_add_file (request, NULL, path);
    }
  request->progress = note_fraction;
  request->progress_data = &fraction;
  files = lg_old_files_read (request, cancellable, NULL);
  g_assert_cmpfloat (fraction, >, 0.99);
  g_assert_true (lg_old_files_keep (files, project, "s", NULL));
  g_assert_true (lg_old_files_keep (files, project, "s", NULL));
  lg_assert_rows (desk, "SELECT file FROM lg_figures WHERE figure = 'rows' ORDER BY delivery",
                  "1.csv 2.csv 3.csv");
  lg_assert_rows (desk, "SELECT count(*) FROM t UNION ALL SELECT count(*) FROM lg_jobs", "0 0");
  assert_says (desk, TEST, 4, CENTS, "size:amount");
  g_assert_true (lg_old_files_forget (project, "s", &n_forgotten, NULL));
  g_assert_cmpint (n_forgotten, ==, 3);
  assert_says (desk, TEST, 4, CENTS, "");

  request->progress = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (lg_old_files_read (request, cancellable, NULL));
}

static void
test_misaligned_column_of_a_full_list (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}]}]");

  for (guint day = 0; day < 4; day++)
    {
      g_autoptr (GString) csv = g_string_new ("id,v\n");

      for (guint row = 0; row < 100 + day; row++)
        g_string_append_printf (csv, "%u,v%u\n", row, day == 3 && row < 60 ? 59 - row : row);
      g_free (lg_desk_run (desk, LG_MODE_SAVE, csv->str));
      g_assert_cmpuint (lg_desk_get_table (desk, 0)->surprises->len, ==, day == 3);
    }
  g_assert_cmpstr (get_surprise (desk)->kind, ==, "changed");
  g_assert_cmpuint (count_rows_behind (desk), ==, 60);
}

static void
test_profile_and_scorecard (void)
{
  g_autoptr (LgDesk) desk = desk_with_months (2);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgDeliveryProfile) profile = NULL;
  g_autoptr (LgScorecard) scorecard = NULL;
  double shares[LG_N_TIMES] = { 0 };

  assert_says (desk, TEST, 3, NO_HOUSING, "vanished_values:team");
  profile = lg_job_profile_delivery (desk->job, "t", NULL, NULL);
  const LgColumnComparison *team = profile->columns->pdata[2], *amount = profile->columns->pdata[4];
  const LgGroupMove *move = &g_array_index (profile->moves, LgGroupMove, 0);
  g_assert_cmpint (profile->last_job, ==, 2);
  g_assert_cmpstr (move->value, ==, "Housing");
  g_assert_cmpfloat (move->totals[LG_THIS_TIME], ==, 0);
  g_assert_cmpstr (g_array_index (team->commonest, LgSharePair, 2).label, ==, "Housing");
  g_assert_cmpstr (amount->sum[LG_THIS_TIME], ==,
                   ((const LgColumnSum *) lg_desk_get_table (desk, 0)->sums->pdata[0])->accepted);
  lg_assert_rows (desk, "SELECT max(amount) FROM t WHERE id LIKE '102%'",
                  amount->max[LG_LAST_TIME]);
  for (guint i = 0; i < amount->histogram->len; i++)
    for (guint time = 0; time < LG_N_TIMES; time++)
      shares[time] += g_array_index (amount->histogram, LgSharePair, i).shares[time];
  g_assert_cmpfloat_with_epsilon (shares[LG_THIS_TIME] * shares[LG_LAST_TIME], 1, 1e-9);

  lg_desk_use_source (desk, "s");
  g_free (lg_desk_run (desk, LG_MODE_TEST, "id,amount\n1,x\n2,3\n"));
  scorecard = lg_scorecard_load (project, "s", 3, NULL);
  g_assert_cmpuint (scorecard->deliveries->len, ==, 3);
  g_assert_cmpuint (g_array_index (scorecard->deliveries, LgScoredDelivery, 1).n_surprises, ==, 1);
  g_assert_cmpfloat (g_array_index (scorecard->deliveries, LgScoredDelivery, 2).rejected_share, ==,
                     0.5);
  g_assert_cmpuint (scorecard->rules->len, >, 0);
  g_assert_cmpint (g_array_index (scorecard->rules, LgScoredRule, 0).counts[2], >, 0);
}

static void
test_sums_are_exact (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [{'name': 't', 'key': ['id'], 'duplicates': 'keep_last', 'columns': [{'name': "
      "'id'}, {'name': 'x', 'type': 'decimal'}], 'rules': [{'code': 'r', 'kind': 'range', "
      "'column': 'x', 'min': -1, 'impact': 'remove_value'}]}]");
  g_autoptr (GString) csv = g_string_new ("id,x\na,0.1\na,0.2\nb,-7\nc,\nd,much\ne,1,2\n"
                                          "f,100000000000000000000.000000000000000000001\n"
                                          "g,-0.25\n");

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (csv, "%u,99999999999999999\n", i);
  g_free (lg_desk_run (desk, LG_MODE_TEST, csv->str));

  const LgColumnSum *sum = lg_desk_get_table (desk, 0)->sums->pdata[0];
  g_assert_cmpstr (sum->accepted, ==, "119999999999999999799.950000000000000000001");
  g_assert_cmpstr (sum->rejected, ==, "-6.9");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/surprises/one-for-each-cause", test_one_cause_gives_one_surprise);
  g_test_add_func ("/surprises/follow-commit-and-undo", test_figures_follow_commit_and_undo);
  g_test_add_func ("/surprises/pruning", test_pruning_keeps_36_deliveries);
  g_test_add_func ("/surprises/threads", test_figures_ignore_threads);
  g_test_add_func ("/surprises/mute-and-stop", test_mute_and_stop);
  g_test_add_func ("/surprises/remedies", test_remedies_catch_the_fault_and_no_more);
  g_test_add_func ("/surprises/stray-dates", test_a_few_dates_far_from_the_rest);
  g_test_add_func ("/surprises/cut-text", test_cut_text_gets_a_warning);
  g_test_add_func ("/surprises/key-counts-on", test_a_key_may_count_past_nine);
  g_test_add_func ("/surprises/wild-total", test_wild_total_gets_a_check);
  g_test_add_func ("/surprises/old-files", test_old_files);
  g_test_add_func ("/surprises/misaligned", test_misaligned_column_of_a_full_list);
  g_test_add_func ("/surprises/profile-and-scorecard", test_profile_and_scorecard);
  g_test_add_func ("/sums/are-exact", test_sums_are_exact);
  return g_test_run ();
}
