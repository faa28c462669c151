/* Every stage that shares something between the workers, on an extract of many batches. */
#include "lg-test-desk.h"

#define N_ROWS 6000

static const char config[] =
    "'tables': ["
    "{'name': 't', 'key': ['id'], 'custom_keys': 'k', 'columns': [{'name': 'id', 'generate': "
    "'T00000'}, {'name': 'code'},"
    " {'name': 'name'}, {'name': 'boss', 'references': {'table': 't'}}, {'name': 'listed'}],"
    " 'rules': [{'code': 'sql', 'kind': 'sql', 'impact': 'warning', 'invalid_when': 'code = "
    "`77`'}],"
    " 'reference_data': {'table': 'entry', 'match': {'id': 'code'}, 'link': 'listed'}},"
    "{'name': 'entry', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'name'}]}],"
    "'sources': [{'name': 's', 'system': 'S', 'inputs': [{'table': 't', 'download': true,"
    " 'custom_key': {'header': 'ref'}, 'custom_references': [{'column': 'boss'}],"
    " 'transforms': [{'column': 'code', 'at': 'raw', 'expression': 'substr(note, 1, 3) + 0'},"
    " {'column': 'name', 'at': 'updated', 'expression': 'upper(name)'}],"
    " 'accept': [{'expression': 'code <> `500`', 'reason': 'No'}]}]}]";

static char *
simulate (LgDesk *desk, const char *csv, guint n_threads)
{
  lg_desk_use_source (desk, "s");
  lg_desk_add (desk, "t", csv);
  desk->request->n_threads = n_threads;

  g_autofree char *line = lg_desk_run (desk, LG_MODE_SIMULATION, NULL);
  g_autofree char *rows = lg_desk_query (desk, "SELECT * FROM t__s");

  return g_strjoin ("\n", line, rows, NULL);
}

static void
test_their_number_changes_nothing (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (config);
  g_autoptr (GString) csv = g_string_new ("ref,boss,note\n");
  g_autofree char *alone = NULL;

  lg_desk_add (desk, "entry", "id,name\n7,seven\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  for (guint i = 0; i < N_ROWS; i++)
    g_string_append_printf (csv, "r%u,r%u,%03u%0400u\n", i % (N_ROWS - 9), N_ROWS - 10, i % 1000,
                            0);
  alone = simulate (desk, csv->str, 1);
  lg_assert_contains (alone, "TEMP-t-5008,7,SEVEN,TEMP-t-5991,7");
  lg_assert_text (simulate (desk, csv->str, 4), alone);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/threads/their-number-changes-nothing", test_their_number_changes_nothing);
  return g_test_run ();
}
