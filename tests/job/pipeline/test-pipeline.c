#include <libxml/parser.h>
#include <libxml/xpath.h>

#include "job/pipeline/lg-pipeline.h"
#include "lg-test-support.h"
#include "model/lg-config-json.h"
#include "store/lg-project.h"

static LgConfig *
create_config (void)
{
  g_autofree char *json = lg_test_json (
      "{'format': 1, 'tables': ["
      " {'name': 'clinic', 'key': ['code'], 'columns': [{'name': 'code'}]},"
      " {'name': 'member', 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'},"
      "   {'name': 'score', 'type': 'integer'},"
      "   {'name': 'home', 'references': {'table': 'clinic', 'column': 'code'}},"
      "   {'name': 'away', 'references': {'table': 'clinic', 'column': 'code'}}],"
      "  'rules': [{'code': 'top', 'name': 'Score <= 100 & \\'fair\\'', 'kind': 'range',"
      "             'column': 'score', 'max': 100}],"
      "  'guards': [{'code': 'moved', 'threshold': 2, 'when': {'column': 'score', 'op': "
      "'changed'}}]}],"
      " 'sources': [{'name': 'crm', 'inputs': [{'table': 'member', 'file': 'm.csv',"
      "   'transforms': [{'column': 'home', 'expression': 'upper(home)'}]}]}]}");
  g_autoptr (GError) error = NULL;
  LgConfig *config = lg_config_from_text (json, "test", &error);

  g_assert_no_error (error);
  return config;
}

static void
assert_xml (const LgPipeline *pipeline, const char *xpath, const char *expected)
{
  g_autofree char *xml = lg_pipeline_dup_xml (pipeline);
  xmlDoc *document = xmlReadMemory (xml, (int) strlen (xml), NULL, NULL, XML_PARSE_NONET);
  xmlXPathContext *context = xmlXPathNewContext (document);
  xmlXPathObject *found = xmlXPathEval ((const xmlChar *) xpath, context);
  xmlChar *text = xmlXPathCastToString (found);

  g_assert_nonnull (document);
  if (!g_str_equal (text, expected))
    g_error ("%s is “%s”, not “%s”, in\n%s", xpath, text, expected, xml);
  xmlFree (text);
  xmlXPathFreeObject (found);
  xmlXPathFreeContext (context);
  xmlFreeDoc (document);
}

static LgResult *
run (const char *csv, LgMode mode)
{
  g_autofree char *path = lg_test_path ("p.loadgate");
  g_autofree char *file = lg_test_write ("m.csv", csv, -1);
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, path);
  g_autoptr (GError) error = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (LgConfig) config = create_config ();
      g_autoptr (LgProject) project = lg_project_create (path, NULL);

      g_assert_true (lg_project_save_config (project, config, NULL, NULL));
    }
  request->source = g_strdup ("crm");
  request->mode = mode;

  g_autoptr (LgJob) job = lg_job_run (request, NULL, &error);
  g_assert_no_error (error);
  return lg_result_ref (lg_job_get_result (job));
}

static void
test_source_shows_its_tables_rules (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgPipeline) pipeline =
      lg_pipeline_new_for_source (config, config->sources->pdata[0], LG_MODE_DEFAULT);

  assert_xml (pipeline, "//input/setting[@name='mode']/@value", "test_mode");
  assert_xml (pipeline, "//stage[@name='transform']/setting/@value", "home = upper(home)");
  assert_xml (pipeline, "//stage[@name='rules']/rule/@name", "Score <= 100 & \"fair\"");
  assert_xml (pipeline, "//constraint[@code='reference:home']/../@name", "changes");
  assert_xml (pipeline, "count(//stage[@name='guards']/guard)", "3");
}

static void
test_mode_decides_where_rows_end (void)
{
  static const struct
  {
    LgMode mode;
    const char *skipped, *table, *zips;
  } cases[] = {
    { LG_MODE_TEST, "2", "member", "1" },
    { LG_MODE_SIMULATION, "0", "member__s", "2" },
    { LG_MODE_SAVE, "0", "member", "1" },
  };
  g_autoptr (LgConfig) config = create_config ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgPipeline) pipeline =
          lg_pipeline_new_for_source (config, config->sources->pdata[0], cases[i].mode);

      assert_xml (pipeline, "count(//*[@status='skipped'])", cases[i].skipped);
      assert_xml (pipeline, "//table/@name", cases[i].table);
      assert_xml (pipeline, "count(//simulation | //guard-log)", cases[i].zips);
    }
}

static void
test_progress_moves_and_ends (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgPipeline) pipeline =
      lg_pipeline_new_for_source (config, config->sources->pdata[0], LG_MODE_TEST);

  lg_pipeline_set_progress (pipeline, &(LgProgress){ "crm", "member", LG_STAGE_READ, 0.5, 30 });
  lg_pipeline_set_progress (pipeline, &(LgProgress){ "crm", "member", LG_STAGE_TYPES, -1, 70 });
  assert_xml (pipeline, "//stage[@status='running']/@name", "types");
  assert_xml (pipeline, "count(//stage[@status='done'])", "2");
  assert_xml (pipeline, "//edge/@rows", "70");
  lg_pipeline_set_progress (pipeline, NULL);
  assert_xml (pipeline, "count(//*[@status='done' or @status='running' or @rows])", "0");
  assert_xml (pipeline, "//stage[@name='outcome']/@status", "skipped");
}

static void
test_rows_add_up (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgResult) result = run (
      "id,score,home,away\n1,1,,\n1,2,,\n2,x,,\n3,300,,\n4,4,Z,\n5,5,,,,9\n6,6,,\n", LG_MODE_SAVE);
  g_autoptr (LgPipeline) pipeline = lg_pipeline_new_for_job (config, result);

  assert_xml (pipeline, "//edge[@from=//input/@id]/@rows", "7");
  assert_xml (pipeline, "//rejected/@rows-in", "5");
  assert_xml (pipeline, "count(//edge[@kind='rejected'][@rows=1])", "5");
  assert_xml (pipeline, "sum(//edge[@kind='rejected']/@rows)", "5");
  assert_xml (pipeline, "//edge[@to=//table/@id]/@rows", "2");
}

static void
test_stopped_job_keeps_the_rules_it_ran (void)
{
  g_autoptr (LgConfig) emptied = lg_config_new ();
  g_autoptr (LgResult) first = run ("id,score,home,away\n1,1,,\n2,2,,\n", LG_MODE_SAVE);
  g_autoptr (LgResult) second = run ("id,score,home,away\n1,5,,\n2,6,,\n", LG_MODE_SAVE);
  g_autoptr (LgPipeline) pipeline = lg_pipeline_new_for_job (emptied, second);

  assert_xml (pipeline, "//stage[@status='stopped']/guard[@code='moved']/@count", "2");
  assert_xml (pipeline, "//table/@status", "skipped");
  assert_xml (pipeline, "count(//rejected)", "0");
  assert_xml (pipeline, "//edge[@to=//guard-log/@id]/@rows", "2");
}

static void
test_only_the_guilty_table_stopped_the_job (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgResult) first = run ("id,score,home,away\n1,1,,\n2,2,,\n", LG_MODE_SAVE);
  g_autofree char *path = lg_test_path ("p.loadgate");
  g_autofree char *members = lg_test_write ("m.csv", "id,score,home,away\n1,5,,\n2,6,,\n", -1);
  g_autofree char *clinics = lg_test_write ("c.csv", "code\nA\n", -1);
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, path);
  g_autoptr (LgJob) job = NULL;
  g_autoptr (LgPipeline) pipeline = NULL;

  g_ptr_array_add (((LgSource *) config->sources->pdata[0])->inputs,
                   lg_input_new ("clinic", "c.csv"));
  request->config = lg_config_ref (config);
  request->source = g_strdup ("crm");
  job = lg_job_run (request, NULL, NULL);
  pipeline = lg_pipeline_new_for_job (config, lg_job_get_result (job));
  assert_xml (pipeline, "count(//stage[@status='stopped'])", "1");
  assert_xml (pipeline, "//stage[@status='stopped']/@table", "member");
  assert_xml (pipeline, "//stage[@name='guards'][@table='clinic']/@status", "done");
}

static void
test_accepting_no_row_stops_at_the_rules (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgResult) result = run ("id,score,home,away\n1,500,,\n", LG_MODE_SAVE);
  g_autoptr (LgPipeline) pipeline = lg_pipeline_new_for_job (config, result);

  assert_xml (pipeline, "//stage[@status='stopped']/@name", "rules");
}

static void
assert_counts (const LgPipeline *pipeline, const char *expected)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      g_autofree char *counts = lg_node_describe_rules (pipeline->nodes->pdata[i]);

      if (counts != NULL)
        g_string_append_printf (all, "[%s]", counts);
    }
  g_assert_cmpstr (all->str, ==, expected);
}

static void
test_project_source_and_job_count_alike (void)
{
  const char *by_stage =
      "[2 column constraints][1 rule · 3 file rules][2 column constraints][3 guards]";
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgResult) result = run ("id,score,home,away\n1,1,,\n1,2,,\n2,x,,\n", LG_MODE_SAVE);
  g_autoptr (LgPipeline) job = lg_pipeline_new_for_job (config, result);
  g_autoptr (LgPipeline) source =
      lg_pipeline_new_for_source (config, config->sources->pdata[0], LG_MODE_SAVE);
  g_autoptr (LgPipeline) project = NULL;

  assert_counts (source, by_stage);
  assert_counts (job, by_stage);
  lg_table_find_rule (lg_config_find_table (config, "member"), "top")->enabled = FALSE;
  project = lg_pipeline_new_for_project (config);
  assert_counts (project,
                 "[3 file rules · 1 guard]"
                 "[4 column constraints · 1 rule · 3 file rules · 3 guards · 1 is switched off]");
}

static void
test_project (void)
{
  g_autoptr (LgConfig) config = create_config ();
  g_autoptr (LgPipeline) pipeline = lg_pipeline_new_for_project (config);

  assert_xml (pipeline, "//table[@id=//edge[@from=//source/@id]/@to]/@name", "member");
  assert_xml (pipeline, "//edge[@to=//table[@name='clinic']/@id]/@columns", "home; away");
}

static void
test_related_records_show_at_their_stages (void)
{
  g_autofree char *json = lg_test_json (
      "{'format': 1, 'tables': ["
      " {'name': 'book', 'key': ['id'], 'columns': [{'name': 'id'}]},"
      " {'name': 'firm', 'key': ['id'], 'custom_keys': 'firm_key',"
      "  'reference_data': {'table': 'book', 'match': {'id': 'name'}, 'link': 'link'},"
      "  'columns': [{'name': 'id'}, {'name': 'name'}, {'name': 'link'}]}],"
      " 'sources': [{'name': 'erp', 'system': 'ERP', 'inputs': [{'table': 'firm',"
      "   'custom_key': {'header': 'No'}, 'download': true,"
      "   'accept': [{'expression': 'name > 0', 'reason': 'Odd'}],"
      "   'transforms': [{'column': 'name', 'expression': '1', 'at': 'raw'},"
      "                  {'column': 'name', 'expression': '2'},"
      "                  {'column': 'name', 'expression': '3', 'at': 'updated'}]}]},"
      "  {'name': 'purge', 'strategy': 'delete', 'inputs': [{'table': 'firm',"
      "   'where': {'column': 'name', 'op': 'is_null'}}]}]}");
  g_autoptr (LgConfig) config = lg_config_from_text (json, "test", NULL);
  g_autoptr (LgPipeline) erp =
      lg_pipeline_new_for_source (config, config->sources->pdata[0], LG_MODE_SIMULATION);
  g_autoptr (LgPipeline) purge =
      lg_pipeline_new_for_source (config, config->sources->pdata[1], LG_MODE_SIMULATION);

  assert_xml (erp, "//setting[@value='name = 1']/../@name", "read");
  assert_xml (erp, "//setting[@value='name = 2']/../@name", "transform");
  assert_xml (erp, "//setting[@value='name = 3']/../@name", "match");
  assert_xml (erp, "//stage[@name='rules']/setting[@name='accept']/@value", "name > 0");
  assert_xml (erp, "//stage[@name='match']/setting[@name='custom_key']/@value", "No (id)");
  assert_xml (erp, "//stage[@name='match']/setting[@name='download']/@value", "book");
  assert_xml (erp, "//stage[@name='changes']/setting[@name='derives']/@value", "firm_key");
  assert_xml (purge, "//stage[@name='read']/setting[@name='where']/@value", "name is empty");
  assert_xml (purge, "//stage[@name='changes']/setting[@name='derives']/@value", "firm_key");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/pipeline/source-shows-its-tables-rules", test_source_shows_its_tables_rules);
  g_test_add_func ("/pipeline/mode-decides-where-rows-end", test_mode_decides_where_rows_end);
  g_test_add_func ("/pipeline/progress-moves-and-ends", test_progress_moves_and_ends);
  g_test_add_func ("/pipeline/rows-add-up", test_rows_add_up);
  g_test_add_func ("/pipeline/stopped-job-keeps-the-rules-it-ran",
                   test_stopped_job_keeps_the_rules_it_ran);
  g_test_add_func ("/pipeline/only-the-guilty-table-stopped-the-job",
                   test_only_the_guilty_table_stopped_the_job);
  g_test_add_func ("/pipeline/accepting-no-row-stops-at-the-rules",
                   test_accepting_no_row_stops_at_the_rules);
  g_test_add_func ("/pipeline/project-source-and-job-count-alike",
                   test_project_source_and_job_count_alike);
  g_test_add_func ("/pipeline/project", test_project);
  g_test_add_func ("/pipeline/related-records", test_related_records_show_at_their_stages);
  return g_test_run ();
}
