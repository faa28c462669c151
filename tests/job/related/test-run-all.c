/* Sources that run together save what their simulation shows, and overwrite nothing by chance. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"

#define SOURCE(name, table, more)                                                                  \
  "{'name': '" name "', 'delta': true, 'skippable': true, " more "'inputs': [{'table': '" table    \
  "', 'file': '" name ".csv'}]}"

static const char tables[] =
    "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id', 'generate': 'T0'},"
    " {'name': 'a'}, {'name': 'code', 'generate': 'C0', 'unique': true}],"
    " 'guards': [{'code': 'g', 'threshold': 2, 'when': {'column': 'a', 'op': 'changed'}}]},"
    "{'name': 'u', 'key': ['id'],"
    " 'columns': [{'name': 'id'}, {'name': 't', 'references': {'table': 't'}}]}]";

static void
put (const char *name, const char *csv)
{
  g_free (lg_test_write (name, csv, -1));
}

/* Returns: the last job. */
static gint64
run_all (LgDesk *desk, LgMode mode, LgStatus expected)
{
  g_autoptr (GPtrArray) results = NULL;
  LgStatus status;

  desk->request->mode = mode;
  results = lg_job_run_all (desk->request, &status, NULL, NULL);
  g_assert_cmpint (status, ==, expected);
  return ((const LgResult *) results->pdata[results->len - 1])->job;
}

static void
commit (LgDesk *desk, gint64 job)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgResult) result = lg_test_commit (project, job, &error);

  g_assert_no_error (error);
}

static void
test_no_value_is_generated_that_a_later_source_brings (gconstpointer mode)
{
  g_autoptr (LgDesk) desk = lg_desk_new (tables);
  gint64 job;

  lg_desk_amend (desk, "'sources': [" SOURCE ("one", "t", "") "," SOURCE (
                           "two", "t", "") "," SOURCE ("three", "u", "") "]");
  put ("one.csv", "id,a\n,first\n,second\n");
  put ("two.csv", "id,a,code\nT1,theirs,C2\n");
  put ("three.csv", "id,t\nx,T1\ny,T3\n");
  job = run_all (desk, GPOINTER_TO_INT (mode), LG_STATUS_PARTIAL);
  if (GPOINTER_TO_INT (mode) == LG_MODE_SIMULATION)
    commit (desk, job);
  lg_assert_rows (desk, "SELECT * FROM t", "T2,first,C1 T4,second,C3 T1,theirs,C2");
  lg_assert_rows (desk, "SELECT * FROM u", "x,T1");
}

static void
test_the_simulation_tables_show_what_is_committed (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (tables);
  gint64 job;

  lg_desk_add (desk, "t", "id,a\nT1,x\nT2,x\nT3,x\n");
  lg_assert_save (desk, NULL, "passed +3 ~0 -0");
  lg_desk_amend (desk, "'sources': [" SOURCE ("bad", "t", "") "," SOURCE (
                           "good", "t", "") "," SOURCE ("gone", "t", "'strategy': 'delete', ") "]");
  put ("bad.csv", "id,a\nT1,y\nT2,y\nT3,y\n");
  put ("good.csv", "id,a\nT1,z\nk,new\n");
  put ("gone.csv", "id\nk\n");
  job = run_all (desk, LG_MODE_SIMULATION, LG_STATUS_PARTIAL);
  lg_assert_rows (desk, "SELECT id, a FROM t__s", "T1,z");
  commit (desk, job);
  lg_assert_rows (desk, "SELECT id, a FROM t", "T1,z T2,x T3,x");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_data_func ("/run-all/no-value-is-generated-that-a-later-source-brings/committed",
                        GINT_TO_POINTER (LG_MODE_SIMULATION),
                        test_no_value_is_generated_that_a_later_source_brings);
  g_test_add_data_func ("/run-all/no-value-is-generated-that-a-later-source-brings/saved",
                        GINT_TO_POINTER (LG_MODE_SAVE),
                        test_no_value_is_generated_that_a_later_source_brings);
  g_test_add_func ("/run-all/the-simulation-tables-show-what-is-committed",
                   test_the_simulation_tables_show_what_is_committed);
  return g_test_run ();
}
