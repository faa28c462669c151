/* Guards and checks. */
#include "lg-test-desk.h"

#include "report/lg-summary.h"

#define TABLE(rest)                                                                                \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 's'}, {'name': "   \
  "'v'}], " rest "}]"
#define OFF                                                                                        \
  "'when': {'column': 's', 'old': {'op': 'equals', 'value': 'on'}, 'new': {'op': 'equals', "       \
  "'value': 'off'}}"

static LgDesk *
desk_with_rows (const char *config)
{
  LgDesk *desk = lg_desk_new (config);

  lg_assert_save (desk, "id,s,v\na,on,1\nb,on,1\nc,off,1\nd,on,1\n", "passed +4 ~0 -0");
  return desk;
}

static void
test_the_threshold_fails_the_job (void)
{
  g_autoptr (LgDesk) desk = desk_with_rows (TABLE (
      "'guards': [{'code': 'g', 'name': 'Off', 'message': 'Turned {0}', 'threshold': '26%', " OFF
      "}]"));

  lg_assert_save (desk, "id,s\na,off\nb,off\ne,off\n", "failed +1 ~2 -0 g@2 g@3");
  g_assert_cmpstr (lg_job_get_result (desk->job)->reason, ==,
                   "The guard “Off” counts 2 rows of “t”, and its threshold is 2. Turned off");
  lg_assert_test (desk, "id,s\na,off\nb,off\n", "failed g@2 g@3");
  desk->request->kind = LG_JOB_CHECK;
  lg_assert_test (desk, "id,s\na,off\nb,off\n", "failed g@2 g@3");
  desk->request->kind = LG_JOB_DRY_RUN;
  lg_assert_test (desk, "id,s\na,off\nb,off\n", "failed +0 ~2 -0 g@2 g@3");
  lg_assert_save (desk, "id,s,v\na,off,1\nc,off,2\n", "passed +0 ~2 -0 g@2");
  lg_assert_rows (desk, "SELECT count(*) FROM lg_jobs", "4");
}

static void
test_only_a_guard_with_a_deleted_term_sees_deletions (void)
{
  g_autoptr (LgDesk) desk =
      desk_with_rows (TABLE ("'guards': [{'code': 'old', 'when': {'column': 's', 'old': {'op': "
                             "'equals', 'value': 'on'}}}, "
                             "{'code': 'gone', 'threshold': 9, 'reject_below_threshold': true, "
                             "'when': {'all': [{'op': 'deleted'}, "
                             "{'column': 's', 'old': {'op': 'equals', 'value': 'on'}}]}}, "
                             "{'code': 'new', 'when': {'all': [{'op': 'deleted'}, {'column': 's', "
                             "'new': {'op': 'is_null'}}]}}]"));

  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "id,s,v\na,on,1\n", "partial +0 ~0 -1 gone@[b] gone@[d]");
  lg_assert_rows (desk, "SELECT id FROM t ORDER BY id", "a b d");
}

/* Returns: (transfer full): @n_rows rows, the first @n_empty of them without a value in s. */
static char *
dup_rows (int n_rows, int n_empty)
{
  GString *csv = g_string_new ("id,s,v\n");

  for (int i = 0; i < n_rows; i++)
    g_string_append_printf (csv, "%d,%s,1\n", i, i < n_empty ? "" : "x");
  return g_string_free (csv, FALSE);
}

static const LgRuleResult *
load_rows (LgDesk *desk, LgMode mode, int n_rows, int n_empty, const char *code)
{
  g_autofree char *csv = dup_rows (n_rows, n_empty);

  g_free (lg_desk_run (desk, mode, csv));
  return lg_table_result_find_rule (lg_desk_get_table (desk, 0), code);
}

static void
test_clearing_half_of_a_columns_values_is_stopped (void)
{
  static const struct
  {
    int n_rows, n_empty_before, n_empty_after;
    gint64 count;
  } cases[] = {
    { 41, 0, 20, 0 },  { 41, 0, 21, 21 },  { 9, 0, 9, 0 },
    { 12, 0, 10, 10 }, { 100, 80, 89, 0 }, { 100, 80, 90, 10 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'guards': []"));
      const LgRuleResult *guard;

      load_rows (desk, LG_MODE_SAVE, cases[i].n_rows, cases[i].n_empty_before, "mass_clear");
      guard = load_rows (desk, LG_MODE_TEST, cases[i].n_rows, cases[i].n_empty_after, "mass_clear");
      g_assert_cmpint (guard->count, ==, cases[i].count);
      g_assert_cmpint (guard->failed_job, ==, cases[i].count > 0);
    }
}

static void
test_a_listed_guard_replaces_mass_clear (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE ("'guards': [{'code': 'mass_clear', 'enabled': false, " OFF "}]"));

  load_rows (desk, LG_MODE_SAVE, 20, 0, "mass_clear");
  load_rows (desk, LG_MODE_SAVE, 20, 20, "mass_clear");
  lg_assert_rows (desk, "SELECT count(s) FROM t", "0");
}

static void
test_a_small_table_cannot_lose_every_row (void)
{
  static const struct
  {
    int n_stored, n_kept;
    gboolean fails;
  } cases[] = { { 4, 0, FALSE }, { 5, 0, TRUE }, { 9, 0, TRUE }, { 9, 1, FALSE }, { 11, 1, TRUE } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'guards': []"));
      const LgRuleResult *guard;

      load_rows (desk, LG_MODE_SAVE, cases[i].n_stored, 0, "mass_delete");
      desk->request->strategy = LG_STRATEGY_REPLACE;
      g_free (lg_desk_run (desk, LG_MODE_SAVE, cases[i].n_kept > 0 ? "id\n0\n" : "id\nnew\n"));
      guard = lg_table_result_find_rule (lg_desk_get_table (desk, 0), "mass_delete");
      g_assert_cmpint (guard->failed_job, ==, cases[i].fails);
      g_assert_cmpint (lg_summary_count_rows (guard), ==, cases[i].n_stored - cases[i].n_kept);
    }
}

static void
test_a_table_without_a_key_has_nothing_to_guard (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [{'name': 't', 'columns': [{'name': 's'}]}]");

  lg_assert_test (desk, "s\non\n", "passed");
  lg_assert_contains (
      lg_table_result_find_rule (lg_desk_get_table (desk, 0), "mass_delete")->reason, "has no key");
}

static void
test_an_override_must_name_something (void)
{
  g_autoptr (LgDesk) desk =
      desk_with_rows (TABLE ("'guards': [{'code': 'g', 'reject_below_threshold': true, " OFF "}]"));
  g_autofree char *refusal = NULL;

  g_ptr_array_add (desk->request->overrides, g_strdup ("h"));
  desk->request->reason = g_strdup ("Planned");
  refusal = lg_desk_run (desk, LG_MODE_SAVE, "id,s\na,off\n");
  lg_assert_contains (refusal, "“h” cannot be overridden");
  g_ptr_array_add (desk->request->overrides, g_strdup ("t.g"));
  desk->request->reason = g_strdup ("Planned");
  lg_assert_save (desk, "id,s\na,off\n", "passed +0 ~1 -0 g@2");
}

static void
test_transitions_come_commonest_first (void)
{
  g_autoptr (LgDesk) desk = desk_with_rows (TABLE ("'guards': []"));
  const LgColumnChanges *changes;

  lg_assert_simulate (desk, "id,s\nc,\na,off\nb,off\n", "passed +0 ~3 -0");
  changes = lg_desk_get_table (desk, 0)->changed_columns->pdata[0];
  g_assert_cmpint (changes->changed_cells, ==, 3);
  g_assert_cmpstr (((LgTransition *) changes->transitions->pdata[0])->new_value, ==, "off");
  g_assert_cmpint (((LgTransition *) changes->transitions->pdata[0])->count, ==, 2);
  g_assert_null (((LgTransition *) changes->transitions->pdata[1])->new_value);
}

static void
test_mass_deletion_starts_at_ten_rows (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'guards': []"));
  g_autofree char *stopped = NULL;

  lg_assert_save (desk, "id\na\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n", "passed +11 ~0 -0");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_simulate (desk, "id\na\nb\n", "passed +0 ~0 -9");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  stopped = lg_desk_run (desk, LG_MODE_SAVE, "id\na\n");
  lg_assert_contains (stopped, "failed +0 ~0 -10 mass_delete@[b]");
}

static void
test_checks_on_times (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'c', 'type': "
      "'datetime'}, "
      "{'name': 'u', 'type': 'datetime'}], 'checks': [{'code': 'times', 'kind': 'timestamps', "
      "'created': 'c', 'updated': 'u', "
      "'impact': 'warning'}, {'code': 'today', 'kind': 'fresh', 'column': 'u', 'time_zone': "
      "'Asia/Tokyo'}, "
      "{'code': 'once', 'kind': 'no_duplicates', 'columns': ['c', 'u'], 'impact': 'warning'}]}]");
  const gint64 noon = G_GINT64_CONSTANT (1704110400) * G_USEC_PER_SEC; /* 2024-01-01 */

  desk->request->now = noon;
  lg_assert_test (
      desk,
      "id,c,u\na,2023-12-31 10:00,2023-12-31 16:00\nb,2023-12-31 10:00,2023-12-31 16:00\n"
      "c,2023-12-31 10:00,2023-12-31 09:00\nd,,2023-12-31 09:00\n",
      "passed once@3 times@4 times@5");
  desk->request->now = noon;
  lg_assert_test (desk, "id,c,u\na,2023-12-31 10:00,2023-12-31 14:00\n", "failed today");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/guards/the-threshold-fails-the-job", test_the_threshold_fails_the_job);
  g_test_add_func ("/guards/only-a-guard-with-a-deleted-term-sees-deletions",
                   test_only_a_guard_with_a_deleted_term_sees_deletions);
  g_test_add_func ("/guards/a-table-without-a-key-has-nothing-to-guard",
                   test_a_table_without_a_key_has_nothing_to_guard);
  g_test_add_func ("/guards/an-override-must-name-something", test_an_override_must_name_something);
  g_test_add_func ("/guards/transitions-come-commonest-first",
                   test_transitions_come_commonest_first);
  g_test_add_func ("/guards/mass-deletion-starts-at-ten-rows",
                   test_mass_deletion_starts_at_ten_rows);
  g_test_add_func ("/guards/checks-on-times", test_checks_on_times);
  g_test_add_func ("/guards/clearing-half-of-a-columns-values-is-stopped",
                   test_clearing_half_of_a_columns_values_is_stopped);
  g_test_add_func ("/guards/a-listed-guard-replaces-mass-clear",
                   test_a_listed_guard_replaces_mass_clear);
  g_test_add_func ("/guards/a-small-table-cannot-lose-every-row",
                   test_a_small_table_cannot_lose_every_row);
  return g_test_run ();
}
