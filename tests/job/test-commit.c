/* Commit and undo. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"

#define RANDOM_TABLES                                                                              \
  "'tables': [{'name': 'p', 'key': ['id'], 'duplicates': '%s', 'columns': [{'name': 'id', "        \
  "'type': 'integer'}, "                                                                           \
  "{'name': 'x', 'type': '%s', 'impact': '%s', 'unique': %s}, {'name': 'card', 'generate': "       \
  "'A000'}], "                                                                                     \
  "'guards': [{'code': 'g', 'threshold': 99, 'reject_below_threshold': true, 'when': {'column': "  \
  "'x', 'new': {'op': 'is_null'}}}]}, "                                                            \
  "{'name': 'c', 'key': ['a', 'b'], %s 'columns': [{'name': 'a'}, {'name': 'b'}, {'name': 'p', "   \
  "'type': 'integer', "                                                                            \
  "'references': {'table': 'p', 'column': 'id'}}, {'name': 'n', 'type': 'integer'%s}]}]"

#define DUMP "SELECT rowid, id, typeof(x), x, card FROM p UNION ALL SELECT rowid, a, b, p, n FROM c"
#define PICK(rand, ...)                                                                            \
  ((const char *[]){                                                                               \
      __VA_ARGS__ })[g_rand_int_range (rand, 0, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))]

static char *
random_config (GRand *rand)
{
  const char *duplicates = PICK (rand, "keep_first", "keep_last", "reject_all");
  const char *type = PICK (rand, "text", "integer", "decimal");
  const char *impact = PICK (rand, "remove_value", "remove_row", "remove_column");
  const char *unique = PICK (rand, "true", "false");
  gboolean has_parent = g_rand_boolean (rand);

  return g_strdup_printf (
      RANDOM_TABLES, duplicates, type, impact, unique, has_parent ? "'parent': 'p'," : "",
      has_parent ? ", 'ordinal': {'active_when': {'column': 'b', 'op': 'equals', 'value': 'u'}}"
                 : "");
}

static void
add_random_job (GRand *rand, LgDesk *first, LgDesk *second)
{
  g_autoptr (GString) parents = g_string_new ("id,x\n");
  g_autoptr (GString) children = g_string_new ("a,b,p\n");
  LgStrategy strategy =
      g_rand_boolean (rand)
          ? LG_STRATEGY_MERGE
          : (LgStrategy) g_rand_int_range (rand, LG_STRATEGY_UPDATE, LG_STRATEGY_REPLACE + 1);
  gboolean with_children = g_rand_boolean (rand);

  for (guint i = 0; i < 7; i++)
    {
      const char *x =
          PICK (rand, "", "1", "2", "3", "2.50", "1e25", "0.1", "word", "9007199254740993");
      const char *a = PICK (rand, "k", "l", "m", "n");
      const char *b = PICK (rand, "u", "v");

      g_string_append_printf (parents, "%d,%s\n", g_rand_int_range (rand, 0, 9), x);
      g_string_append_printf (children, "%s,%s,%d\n", a, b, g_rand_int_range (rand, 0, 9));
    }
  for (LgDesk *desk = first; desk != NULL; desk = desk == first ? second : NULL)
    {
      desk->request->strategy = strategy;
      lg_desk_add (desk, "p", parents->str);
      if (with_children)
        lg_desk_add (desk, "c", children->str);
    }
}

/* Returns: how many jobs saved. */
static guint
compare_commit_with_saving (GRand *rand)
{
  g_autofree char *config = random_config (rand);
  g_autoptr (LgDesk) direct = lg_desk_new (config);
  g_autoptr (LgDesk) careful = lg_desk_new (config);
  g_autoptr (LgProject) project = lg_desk_open (careful);
  g_autoptr (GPtrArray) before = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) commits = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint round = 0; round < 5; round++)
    {
      g_autofree char *saved = NULL, *rows = NULL;
      g_autofree char *earlier = lg_desk_query (careful, DUMP);
      g_autoptr (LgResult) commit = NULL;

      add_random_job (rand, direct, careful);
      saved = lg_desk_run (direct, LG_MODE_SAVE, NULL);
      lg_assert_simulate (careful, NULL, saved);
      lg_assert_rows (careful, DUMP, earlier);
      commit = lg_test_commit (project, lg_job_get_result (careful->job)->job, NULL);
      g_assert_cmpint (commit != NULL, ==, lg_job_get_result (direct->job)->saved);
      rows = lg_desk_query (direct, DUMP);
      lg_assert_rows (careful, DUMP, rows);
      lg_assert_rows (careful, "SELECT count(*) FROM c WHERE p NOT IN (SELECT id FROM p)", "0");
      if (commit == NULL)
        continue;
      g_array_append_val (commits, commit->job);
      g_ptr_array_add (before, g_steal_pointer (&earlier));
    }
  for (guint i = commits->len; i-- > 0;)
    {
      g_assert_true (lg_job_undo (project, g_array_index (commits, gint64, i), NULL));
      lg_assert_rows (careful, DUMP, before->pdata[i]);
    }
  return commits->len;
}

static void
test_commit_equals_saving_and_undo_restores (void)
{
  guint n_saved = 0;

  for (guint seed = 0; seed < 20; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

      g_test_message ("seed %u", seed);
      n_saved += compare_commit_with_saving (rand);
    }
  g_assert_cmpuint (n_saved, >, 50);
}

#define TWO_TABLES(reference, more)                                                                \
  "'tables': [{'name': 'p', 'key': ['id'], 'columns': [{'name': 'id'}" more "]}, "                 \
  "{'name': 'c', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'p'" reference "}]}]"

static void
assert_refused (gboolean done, GError **error, const char *part)
{
  g_assert_false (done);
  g_assert_error (*error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED);
  lg_assert_contains ((*error)->message, part);
  g_clear_error (error);
}

static void
test_only_the_latest_fresh_simulation_commits (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 'p', 'key': ['id'], 'columns': [{'name': 'id'}]}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);
  GError *error = NULL;

  lg_assert_simulate (desk, "id\na\n", "passed +1 ~0 -0");
  lg_assert_simulate (desk, "id\nb\n", "passed +1 ~0 -0");
  lg_assert_test (desk, "id\nb\n", "passed");
  assert_refused (lg_job_can_commit (project, 1, &error), &error, "that is job 2");
  assert_refused (lg_job_can_commit (project, 3, &error), &error, "not a simulation");
  g_assert_true (lg_job_can_commit (project, 2, NULL));
  lg_assert_save (desk, "id\nc\n", "passed +1 ~0 -0");
  assert_refused (lg_job_can_commit (project, 2, &error), &error, "have changed since");
}

static void
test_undo_breaks_no_reference_and_needs_the_same_columns (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_TABLES ("", ""));
  g_autoptr (LgProject) project = lg_desk_open (desk);
  GError *error = NULL;

  lg_desk_add (desk, "c", "id,p\nk,a\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_desk_add (desk, "p", "id\na\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  assert_refused (lg_job_undo (project, 1, &error), &error, "Undo job 2 first");
  lg_desk_import (desk, TWO_TABLES (", 'references': {'table': 'p', 'column': 'id'}", ""));
  assert_refused (lg_job_undo (project, 2, &error), &error, "refer to nothing");
  lg_assert_rows (desk, "SELECT id FROM p", "a");
  lg_desk_import (desk, TWO_TABLES ("", ", {'name': 'added'}"));
  assert_refused (lg_job_undo (project, 2, &error), &error, "columns or key");
}

static void
test_only_a_saved_job_is_undone_and_only_once (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'settings': {'keep_jobs': 3}, "
                   "'tables': [{'name': 'p', 'key': ['id'], 'columns': [{'name': 'id'}]}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);
  GError *error = NULL;

  lg_assert_save (desk, "id\na\n", "passed +1 ~0 -0");
  lg_assert_simulate (desk, "id\nb\n", "passed +1 ~0 -0");
  assert_refused (lg_job_undo (project, 2, &error), &error, "loaded nothing");
  g_autoptr (LgResult) commit = lg_test_commit (project, 2, NULL);
  assert_refused (lg_job_undo (project, 2, &error), &error, "committed as job 3");
  g_assert_true (lg_job_can_undo (project, commit->job, NULL));
  lg_assert_rows (desk, "SELECT id FROM p", "a b");
  g_assert_true (lg_job_undo (project, commit->job, NULL));
  assert_refused (lg_job_can_undo (project, commit->job, &error), &error, "undone already");
  for (guint i = 0; i < 3; i++)
    lg_assert_save (desk, "id\na\n", "passed +0 ~0 -0");
  for (gint64 job = 6; job > 3; job--)
    g_assert_true (lg_job_undo (project, job, NULL));
  assert_refused (lg_job_undo (project, 1, &error), &error, "no longer kept");
  lg_assert_rows (desk, "SELECT id FROM p", "a");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/commit/commit-equals-saving-and-undo-restores",
                   test_commit_equals_saving_and_undo_restores);
  g_test_add_func ("/commit/only-the-latest-fresh-simulation-commits",
                   test_only_the_latest_fresh_simulation_commits);
  g_test_add_func ("/commit/undo-breaks-no-reference-and-needs-the-same-columns",
                   test_undo_breaks_no_reference_and_needs_the_same_columns);
  g_test_add_func ("/commit/only-a-saved-job-is-undone-and-only-once",
                   test_only_a_saved_job_is_undone_and_only_once);
  return g_test_run ();
}
