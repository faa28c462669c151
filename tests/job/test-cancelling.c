/* Long work stops soon after Cancel. Nothing here is timed: what is done afterwards is counted. */
#include "lg-test-desk.h"
#include "value/lg-near-names.h"
#include "value/lg-pattern.h"

#define N_CELLS 100

static void
test_patterns (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LgPattern) pattern = lg_pattern_new ("(a|a)*\\d\\d", NULL);
  LgCell cells[N_CELLS];
  guint8 matches[N_CELLS];

  for (guint i = 0; i < N_CELLS; i++)
    cells[i] = lg_cell_from_string ("aaaa-");
  g_cancellable_push_current (cancellable);
  lg_pattern_match_many (pattern, cells, N_CELLS, matches);
  g_assert_null (memchr (matches, LG_MATCH_GAVE_UP, N_CELLS));
  g_cancellable_cancel (cancellable);
  lg_pattern_match_many (pattern, cells, N_CELLS, matches);
  g_assert_null (memchr (matches, LG_MATCH_NO, N_CELLS));
  g_assert_cmpint (lg_pattern_match (pattern, cells[0]), ==, LG_MATCH_GAVE_UP);
  g_cancellable_pop_current (cancellable);
  g_assert_cmpint (lg_pattern_match (pattern, cells[0]), ==, LG_MATCH_NO);
}

/* Long texts are matched by other code, which can be cancelled at any step. */
static void
test_long_texts_match_alike (void)
{
  static const struct
  {
    const char *pattern;
    LgMatch match;
  } cases[] = {
    { "^x+é$", LG_MATCH_YES },  { "^x+$", LG_MATCH_NO },       { "(?i)(X)\\1É", LG_MATCH_YES },
    { "(?<=y)é", LG_MATCH_NO }, { "^(x|y)*.$", LG_MATCH_YES }, { "^(x|xx)+$", LG_MATCH_GAVE_UP },
  };
  g_autofree char *run = g_strnfill (5000, 'x');
  g_autofree char *text = g_strconcat (run, "é", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgPattern) pattern = lg_pattern_new (cases[i].pattern, NULL);

      g_assert_cmpint (lg_pattern_match (pattern, lg_cell_from_string (text)), ==, cases[i].match);
    }
}

static gboolean
cancel_and_count_pair (guint32 earlier, guint32 later, gpointer n_pairs)
{
  g_cancellable_cancel (g_cancellable_get_current ());
  ++*(guint *) n_pairs;
  return FALSE;
}

static void
test_near_names (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LgKeySet) names = lg_key_set_new (0);
  guint n_pairs = 0;

  for (guint i = 0; i < 2 * N_CELLS; i++)
    {
      g_autofree char *name = g_strdup_printf (i % 2 ? "Firm %u Ltd" : "Firm %u", i / 2);

      lg_key_set_add (names, lg_cell_from_string (name));
    }
  g_cancellable_push_current (cancellable);
  g_assert_null (lg_near_names_find (names, cancel_and_count_pair, &n_pairs));
  g_cancellable_pop_current (cancellable);
  g_assert_cmpuint (n_pairs, ==, 1);
}

typedef struct
{
  GCancellable *cancellable;
  guint n_before; /* reports to let pass */
  gint64 rows_at_cancel;
  gint64 rows;
} Cancelling;

static void
cancel_in_turn (const LgProgress *progress, gpointer data)
{
  Cancelling *cancelling = data;

  cancelling->rows = progress->rows;
  if (cancelling->n_before-- != 0)
    return;
  cancelling->rows_at_cancel = progress->rows;
  g_cancellable_cancel (cancelling->cancellable);
}

/* Cancel reaches a job that has a time limit, and is not recorded as lateness. */
static void
test_job_at_every_report (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}], "
      "'rules': [{'code': 'p', 'kind': 'pattern', 'column': 'v', 'pattern': '^x'}, "
      "{'code': 's', 'kind': 'sql', 'invalid_when': 'v = id'}]}]");
  g_autoptr (GString) csv = g_string_new ("id,v\n");
  g_autoptr (LgJob) job = NULL;
  guint n_before = 0;

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (csv, "%u,x%u\n", i, i);
  lg_desk_add (desk, "t", csv->str);
  desk->request->kind = LG_JOB_RUN;
  desk->request->mode = LG_MODE_SAVE;
  desk->request->is_unattended = TRUE;
  desk->request->n_threads = 1;
  desk->request->progress = cancel_in_turn;
  for (; job == NULL; n_before++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Cancelling cancelling = { cancellable, n_before };

      lg_assert_rows (desk, "SELECT count(*) FROM t UNION ALL SELECT count(*) FROM lg_jobs", "0 0");
      desk->request->progress_data = &cancelling;
      job = lg_job_run (desk->request, cancellable, &error);
      g_assert_cmpint (job == NULL, ==, g_cancellable_is_cancelled (cancellable));
      if (job != NULL)
        continue;
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_cmpint (cancelling.rows, ==, cancelling.rows_at_cancel);
    }
  g_assert_cmpuint (n_before, >, 5);
  lg_assert_rows (desk, "SELECT count(*) FROM t", "10000");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/cancelling/patterns", test_patterns);
  g_test_add_func ("/cancelling/long-texts-match-alike", test_long_texts_match_alike);
  g_test_add_func ("/cancelling/near-names", test_near_names);
  g_test_add_func ("/cancelling/job-at-every-report", test_job_at_every_report);
  return g_test_run ();
}
