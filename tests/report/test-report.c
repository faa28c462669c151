#include <libxml/parser.h>

#include "lg-test-support.h"
#include "lg-test-zip.h"
#include "read/lg-reader.h"
#include "report/lg-csv-writer.h"
#include "report/lg-report.h"

#define HOSTILE "=<b>\"&\001"

static LgRuleResult *
add_rule (LgTableResult *table, const char *code, LgRuleStatus status, LgImpact impact)
{
  LgRuleResult *rule = lg_table_result_add_rule (table, code);

  rule->name = g_strdup (code);
  rule->tag = g_strdup ("Rules");
  rule->status = status;
  rule->impact = impact;
  rule->count = status == LG_RULE_VIOLATED;
  rule->reason = g_strdup (status == LG_RULE_NOT_RUN ? "It is switched off." : NULL);
  return rule;
}

/* @texts has a NULL for each null, and a row for each title's worth of them. */
static LgListing *
make_listing (const char *const *titles, const LgType *types, const char *const *texts,
              guint n_rows)
{
  guint n_columns = g_strv_length ((GStrv) titles);
  g_autoptr (LgRowList) rows = lg_row_list_new (n_columns);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);

  for (guint row = 0; row < n_rows; row++)
    {
      for (guint i = 0; i < n_columns; i++)
        cells[i] = lg_cell_from_string (*texts++);
      lg_row_list_append (rows, cells);
    }
  g_assert_true (lg_row_list_seal (rows, NULL));
  return lg_listing_new_for_rows (titles, types, rows);
}

static LgResult *
make_result (void)
{
  static const LgFinding findings[] = {
    { .table = "t", .rule = "note", .index = LG_NO_ROW, .message = "About all." },
    { .table = "t",
      .rule = "type:n",
      .impact = LG_IMPACT_REMOVE_ROW,
      .index = 1,
      .row = 3,
      .line = 4,
      .key = "[\"007\",\"b\"]",
      .column = "n",
      .value = HOSTILE,
      .message = "Not a number.",
      .tag = "Types",
      .context = "{\"name\":\"Bo\"}" },
  };
  LgResult *result = lg_result_new ();
  LgTableResult *table = lg_result_add_table (result, "t");
  LgColumnChanges *changes = lg_table_result_add_changed_column (table, "status");

  result->status = LG_STATUS_PARTIAL;
  table->file = g_strdup ("in.csv");
  table->rows = (LgRowCounts){ .read = 2, .accepted = 1, .rejected = 1 };
  add_rule (table, "note", LG_RULE_VIOLATED, LG_IMPACT_WARNING);
  lg_rule_result_add_group (add_rule (table, "type:n", LG_RULE_VIOLATED, LG_IMPACT_REMOVE_ROW),
                            (const char *[]){ HOSTILE, NULL }, 1);
  lg_table_result_find_rule (table, "type:n")->group_by = g_strsplit ("n", ",", -1);
  add_rule (table, "fine", LG_RULE_PASSED, LG_IMPACT_REMOVE_ROW);
  add_rule (table, "off", LG_RULE_NOT_RUN, LG_IMPACT_REMOVE_ROW);
  changes->changed_cells = 1;
  lg_column_changes_add_transition (changes, "Active", HOSTILE, 1);
  table->findings = lg_finding_list_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (findings); i++)
    lg_finding_list_append (table->findings, &findings[i]);
  g_assert_true (lg_finding_list_seal (table->findings, NULL));
  lg_mappings_set (table->headers, "ID", "id");
  lg_mappings_set (table->headers, "Count", "n");
  lg_mappings_set (table->headers, LG_REASONS_HEADER, NULL);
  table->rejected = make_listing ((const char *[]){ "Row", "ID", "Count", LG_REASONS_HEADER, NULL },
                                  NULL, (const char *[]){ "3", "007", HOSTILE, "Last time’s." }, 1);
  return result;
}

static char *
write_report (const LgResult *result, const char *name)
{
  g_autoptr (GError) error = NULL;
  char *path = lg_test_path (name);

  lg_report_write (result, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static char *
dup_report (const char *name)
{
  g_autoptr (LgResult) result = make_result ();
  g_autofree char *path = write_report (result, name);

  return lg_test_read (path);
}

static void
assert_well_formed (const char *xml)
{
  xmlDoc *document = xmlReadDoc ((const xmlChar *) xml, NULL, NULL, XML_PARSE_NONET);

  g_assert_nonnull (document);
  xmlFreeDoc (document);
}

static void
test_json_lines (void)
{
  g_autofree char *text = dup_report ("r.jsonl");
  g_autofree char *expected = lg_test_json (
      "{'table':'t','rule':'note','impact':'warning','row':null,'line':null,'key':null,"
      "'column':null,'value':null,'old_value':null,'message':'About all.','tag':null,"
      "'context':null,'waiver':null}\n"
      "{'table':'t','rule':'type:n','impact':'remove_row','row':3,'line':4,'key':['007','b'],"
      "'column':'n','value':'=<b>\\'&\\u0001','old_value':null,'message':'Not a number.',"
      "'tag':'Types','context':{'name':'Bo'},'waiver':null}\n");

  g_assert_cmpstr (text, ==, expected);
}

static void
test_csv (void)
{
  g_autofree char *text = dup_report ("R.CSV");

  g_assert_cmpstr (
      text, ==,
      LG_CSV_BOM
      "table,rule,impact,row,line,key,column,value,old_value,message,tag,context,waiver\n"
      "t,note,warning,,,,,,,About all.,,,\n"
      "t,type:n,remove_row,3,4,\"007, b\",n,\"'=<b>\"\"&\001\",,Not a number.,Types,"
      "\"{\"\"name\"\":\"\"Bo\"\"}\",\n");
}

static void
test_junit (void)
{
  g_autofree char *xml = dup_report ("r.xml");

  assert_well_formed (xml);
  lg_assert_contains (
      xml, "<testsuite name=\"t\" tests=\"4\" failures=\"1\" errors=\"0\" skipped=\"1\">");
  lg_assert_contains (xml, "name=\"note\"><system-out>");
  lg_assert_contains (xml, "in.csv:4: n: “=&lt;b&gt;&quot;&amp;␁”: Not a number.");
  lg_assert_contains (xml, "<skipped message=\"It is switched off.\"/>");
}

static void
test_junit_of_a_skipped_source (void)
{
  g_autoptr (LgResult) result = lg_result_new ();
  g_autofree char *path = NULL;
  g_autofree char *xml = NULL;

  result->status = LG_STATUS_SKIPPED;
  result->reason = g_strdup ("There is no file.");
  path = write_report (result, "r.xml");
  xml = lg_test_read (path);
  lg_assert_contains (xml, "tests=\"1\" failures=\"1\"");
  lg_assert_contains (xml, "There is no file.</failure>");
}

static void
test_html (void)
{
  g_autofree char *page = dup_report ("r.html");

  lg_assert_contains (page, "<h1>1 of 2 rows would be rejected. There is 1 warning.</h1>");
  lg_assert_contains (page, "Active</bdi> → <bdi class=\"value\">=&lt;b&gt;&quot;&amp;␁</bdi>");
  lg_assert_contains (page, "<small>name: Bo</small>");
  lg_assert_contains (page, "It is switched off.");
  g_assert_null (strstr (page, "<b>"));
}

static void
test_workbook (void)
{
  static const char *const expected[] = { "1 of 2 rows would be rejected.", "name: Bo",
                                          "It is switched off.", "Grouped by", "Active" };
  g_autoptr (LgResult) result = make_result ();
  g_autofree char *path = write_report (result, "r.xlsx");

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *member = g_strdup_printf ("xl/worksheets/sheet%zu.xml", i + 1);
      g_autofree char *sheet = lg_test_unzip (path, member);

      assert_well_formed (sheet);
      lg_assert_contains (sheet, expected[i]);
    }
}

/* Returns: (transfer full): the file as Loadgate reads it, as CSV. */
static char *
read_back (const char *path, const LgReadSettings *settings)
{
  g_autoptr (LgExtract) extract = lg_extract_open (path, NULL, NULL);
  g_autoptr (LgReader) reader = lg_reader_open (extract, settings, NULL, NULL, NULL);
  g_autoptr (LgListing) rows = lg_reader_list (reader, 0, NULL, NULL);
  guint n_columns = lg_listing_get_n_columns (rows);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  GString *text = g_string_new (NULL);

  lg_csv_append_header (text, &lg_csv_exact, lg_listing_get_titles (rows) + 1);
  for (guint32 i = 0; i < lg_listing_get_n_rows (rows); i++)
    {
      lg_listing_get_row (rows, i, cells);
      lg_csv_append_row (text, &lg_csv_exact, cells + 1, n_columns - 1);
    }
  return g_string_free (text, FALSE);
}

static void
test_supplier (gconstpointer with_settings)
{
  g_autoptr (LgResult) result = make_result ();
  LgTableResult *table = g_ptr_array_index (result->tables, 0);
  g_autofree char *path = lg_test_path ("back.xlsx");
  g_autofree char *text = NULL;

  table->input = lg_input_new ("t", "in.csv");
  if (with_settings != NULL)
    {
      table->input->read->sheet = g_strdup ("Export");
      table->input->read->header_row = 3;
      table->input->read->footer_rows = 2;
    }
  g_assert_true (lg_report_write_for_supplier (result, table, path, NULL, NULL));
  text = read_back (path, table->input->read);
  g_assert_cmpstr (
      text, ==,
      "ID,Count,loadgate_row,loadgate_reasons\n007,\"=<b>\"\"&\001\",3,Count: Not a number.\n");
}

static void
test_listing (void)
{
  g_autoptr (LgListing) listing = make_listing (
      (const char *[]){ "code", "amount", "day", NULL },
      (LgType[]){ LG_TYPE_TEXT, LG_TYPE_DECIMAL, LG_TYPE_DATE },
      (const char *[]){ "007", "-1.5", "2024-01-31", "=x", "12345678901234567890", NULL }, 2);
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autofree char *book = lg_test_path ("rows.xlsx");
  g_autofree char *csv = lg_test_path ("rows.csv");
  g_autofree char *from_book = NULL;
  g_autofree char *from_csv = NULL;

  g_assert_true (lg_report_write_listing (NULL, listing, "Rows", book, NULL, NULL));
  g_assert_true (lg_report_write_listing (NULL, listing, "Rows", csv, NULL, NULL));
  from_book = read_back (book, settings);
  from_csv = read_back (csv, settings);
  g_assert_cmpstr (from_book, ==,
                   "code,amount,day\n007,-1.5,2024-01-31\n=x,12345678901234567890,\n");
  g_assert_cmpstr (from_csv, ==,
                   "code,amount,day\n007,-1.5,2024-01-31\n'=x,12345678901234567890,\n");
  g_assert_false (lg_report_write_listing (NULL, listing, "Rows", "rows.html", NULL, NULL));
}

static void
test_unknown_format (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (lg_report_check_path ("report.pdf", &error));
  g_assert_error (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT);
  lg_assert_contains (error->message, ".xlsx, .html, .xml, .csv, .jsonl");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/report/json-lines", test_json_lines);
  g_test_add_func ("/report/csv", test_csv);
  g_test_add_func ("/report/junit", test_junit);
  g_test_add_func ("/report/junit-of-a-skipped-source-fails", test_junit_of_a_skipped_source);
  g_test_add_func ("/report/html", test_html);
  g_test_add_func ("/report/workbook", test_workbook);
  g_test_add_data_func ("/report/supplier/reads-back", NULL, test_supplier);
  g_test_add_data_func ("/report/supplier/fits-the-read-settings", "", test_supplier);
  g_test_add_func ("/report/listing", test_listing);
  g_test_add_func ("/report/unknown-format", test_unknown_format);
  return g_test_run ();
}
