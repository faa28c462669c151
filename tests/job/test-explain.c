/* What an explanation leads with. */
#include "job/recorded/lg-explain.h"
#include "lg-test-desk.h"

static const char config[] =
    "'tables': [{'name': 't', 'key': ['id'], 'custom_keys': 'alias',"
    " 'columns': [{'name': 'id'}, {'name': 'v'}, {'name': 'n', 'type': 'integer'}],"
    " 'rules': [{'code': 'w', 'name': 'Short', 'kind': 'sql', 'invalid_when': 'length(v) > 3',"
    " 'impact': 'warning', 'message': 'Too long.'},"
    " {'code': 'r', 'name': 'Small', 'kind': 'sql', 'invalid_when': 'n = 9', 'message': 'Too "
    "big.'},"
    " {'code': 'f', 'name': 'Sane', 'kind': 'sql', 'invalid_when': 'n = 99', 'impact': 'fail_job',"
    " 'message': 'Absurd.'}]}]";

typedef struct
{
  const char *name;
  LgStrategy strategy;
  const char *csv;
  const char *key;
  LgFate fate;
  const char *words; /* the headline, then the reasons */
} Case;

#define HEAD "id,v,n\n"

static const Case cases[] = {
  { "added", LG_STRATEGY_MERGE, HEAD "c,x,1\n", "c", LG_FATE_ACCEPTED, "The row was added." },
  { "updated", LG_STRATEGY_MERGE, HEAD "a,,2\n", "a", LG_FATE_ACCEPTED,
    "The row was updated.|“v” changes from “x” to empty.|“n” changes from “1” to “2”." },
  { "filled", LG_STRATEGY_MERGE, HEAD "b,y,\n", "b", LG_FATE_ACCEPTED,
    "The row was updated.|“v” changes from empty to “y”." },
  { "warned", LG_STRATEGY_MERGE, HEAD "c,long,1\n", "c", LG_FATE_DOUBTED,
    "The row was added.|Short (Warn): Too long." },
  { "rejection-before-warning", LG_STRATEGY_MERGE, HEAD "a,long,9\nb,,\n", "a", LG_FATE_REJECTED,
    "The row was rejected. What is stored stays as it is.|Rejected by “Small”: Too big.|Short "
    "(Warn): Too long." },
  { "stopped", LG_STRATEGY_MERGE, HEAD "a,x,99\nb,,\n", "a", LG_FATE_REJECTED,
    "The row has a finding that stopped the job.|“Sane” stopped the job: Absurd." },
  { "lacking", LG_STRATEGY_REPLACE, HEAD "a,x,1\n", "b", LG_FATE_DOUBTED,
    "The row was deleted.|The extract holds the full list, and lacks this row." },
  { "merged", LG_STRATEGY_BULK_MERGE, "loser,survivor\nb,a\n", "b", LG_FATE_DOUBTED,
    "The row was merged into another.|In “t”, “b” was merged into “a”." },
  { "repeated", LG_STRATEGY_MERGE, HEAD "a,x,1\na,x,9\n", "a", LG_FATE_DOUBTED,
    "Only one of the rows with this key counts. The row was accepted, and is the same as the "
    "stored one.|Row 3 was rejected: The key “a” is also in row 2." },
  { "absent", LG_STRATEGY_MERGE, HEAD "a,x,1\n", "z", LG_FATE_UNTOUCHED,
    "The extract has no row with this key, and the job changes nothing about it." },
};

static void
test_case (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (LgDesk) desk = lg_desk_new (config);
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgExplanation) explanation = NULL;
  g_autoptr (GString) words = NULL;

  lg_desk_add (desk, "t", HEAD "a,x,1\nb,,\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  desk->request->strategy = each->strategy;
  lg_desk_add (desk, "t", each->csv);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  project = lg_desk_open (desk);
  explanation = lg_job_explain (project, lg_job_get_result (desk->job)->job, "t",
                                (const char *[]){ each->key, NULL }, NULL, NULL);
  words = g_string_new (explanation->headline);
  for (guint i = 0; i < explanation->reasons->len; i++)
    g_string_append_printf (words, "|%s", (char *) explanation->reasons->pdata[i]);
  g_assert_cmpstr (words->str, ==, each->words);
  g_assert_cmpint (explanation->fate, ==, each->fate);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/explain/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  return g_test_run ();
}
