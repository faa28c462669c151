/* Small files of delimited text, and what they read as. */
#include "lg-test-reader.h"
#include "read/lg-dialect.h"

typedef struct
{
  const char *name;
  const char *text;
  const char *wanted;
  const LgReadSettings *settings;
  const char *expected; /* column names, with commas between them */
} Case;

#define WITH(...)                                                                                  \
  &(const LgReadSettings) { __VA_ARGS__ }

static const Case cases[] = {
  { "/cells/quotes", "a,b\n\"x,\"\"y\"\"\",\"\"\n", "a|b\n2: x,\"y\"|~" },
  { "/cells/lines-in-a-cell", "a,b\n\"x\r\ny\nz\",1\n\n2,3\n", "a|b\n2: x\r\ny\nz|1\n4/6: 2|3" },
  { "/cells/quote-inside-is-data", "a,b\n5\" pin,say \"hi\"\n", "a|b\n2: 5\" pin|say \"hi\"" },
  { "/cells/spaces-around-quotes", "a, b, c\n1, \"x, y\" , \"z\n", "a|b|c\n2: 1|x, y|\"z" },
  { "/cells/trimmed-and-composed", "a,b\n\u00a0x\u3000,\" Zoe\u0308 \"\n", "a|b\n2: x|Zoë" },
  { "/cells/verbatim", "a,b\n x ,e\u0308\n", "a|b\n2:  x |e\u0308", WITH (UNSET, .verbatim = 1) },
  { "/cells/never-retyped", "a,b,c\nNA,null,00417\n", "a|b|c\n2: NA|null|00417" },
  { "/cells/nulls", "a,b,c\n\"NA\", NA,na\n", "a|b|c\n2: ~|~|na",
    WITH (UNSET, .nulls = (char *[]){ "NA", NULL }) },
  { "/cells/other-quote", "a,b\n'x,y',\"z\n", "a|b\n2: x,y|\"z", WITH (UNSET, .quote = "'") },
  { "/cells/no-quote", "a,b\n\"x,y\"\n", "a|b\n2: \"x|y\"", WITH (UNSET, .quote = "none") },

  { "/rows/any-line-end", "a\r1\r\n2\n3", "a\n2: 1\n3: 2\n4: 3" },
  { "/rows/blank-ones-count", "a,b\n\n,\n \t,\"\"\n,,,,\n1,2\n", "a|b\n6: 1|2" },
  { "/rows/ragged", "a,b\n1\n1,2,3\n1,2\n3,4\n",
    "a|b\n2: 1|~ !short\n3: 1|2 !long\n4: 1|2\n5: 3|4" },
  { "/rows/shifted-into-an-empty-cell", "a,b,c\n1,x,\n2,Lee, Jo,\n3,y,\n",
    "a|b|c\n2: 1|x|~\n3: 2|Lee|Jo !long\n4: 3|y|~" },
  { "/rows/stray-quote", "a,b\n1,\"x\n2,\"y\"\n3,\"z",
    "a|b\n2: 1|\"x !quote\n3: 2|y\n4: 3|\"z !quote" },
  { "/rows/text-after-a-quote", "a,b\n\"x\"y,1\n2,3\n", "a|b\n2: \"x\"y,1|~ !quote\n3: 2|3" },
  { "/rows/totals", "a,b\nx,1\n,Grand Total:\n,\n\n", "a|b\n2: x|1\n3: ~|Grand Total: !total" },
  { "/rows/footer", "a,b\n1,2\nTotal,2\n\nEnd\n\n", "a|b\n2: 1|2", WITH (UNSET, .footer_rows = 2) },
  { "/rows/only-a-footer", "a,b\n1,2\n", "a|b", WITH (UNSET, .footer_rows = 5) },
  { "/rows/end-of-file-mark", "a,b\r\n1,2\r\n\x1A", "a|b\n2: 1|2" },
  { "/rows/nothing", "", "" },
  { "/rows/only-blanks", "\xEF\xBB\xBF\n,,\n", "" },

  { "/columns/trailing-separator", "a,b,\n1,2,\n3,4\n", "a|b\n2: 1|2\n3: 3|4" },
  { "/columns/trailing-separator-in-the-header", "a,b,\n1,x\n2,Lee, Jo\n3,y\n",
    "a|b\n2: 1|x\n3: 2|Lee !long\n4: 3|y" },
  { "/columns/trailing-separator-in-rows", "a,b\n1,2,\n3,4,\n", "a|b\n2: 1|2\n3: 3|4" },
  { "/columns/unnamed-with-data", ",a,\n0,x,\n1,y,z\n", "column_1|a|column_3\n2: 0|x|~\n3: 1|y|z" },
  { "/columns/unnamed-and-empty", ",a,,b\n,1,,2\n", "a|b\n2: 1|2" },
  { "/columns/no-header", "a,,b,\n1,,2,\n", "column_1|column_2|column_3\n1: a|~|b\n2: 1|~|2",
    WITH (.header_row = 0) },

  { "/separator/tab", "a\tb\n1,5\t2,5\n", "a|b\n2: 1,5|2,5" },
  { "/separator/semicolon-and-decimal-commas", "a;b\n1,5;2,5\n3,5;4,5\n",
    "a|b\n2: 1,5|2,5\n3: 3,5|4,5" },
  { "/separator/commas-in-the-header", "kg, net;m, max\n1,5;2\n3;4\n",
    "kg, net|m, max\n2: 1,5|2\n3: 3|4" },
  { "/separator/bars-in-the-data", "a,b\nx|y|z,1\nu|v|w,2\n", "a|b\n2: x|y|z|1\n3: u|v|w|2" },
  { "/separator/in-quotes", "\"a;b\",c\n\"1;2\",3\n", "a;b|c\n2: 1;2|3" },
  { "/separator/header-only", "a;b;c, d\n", "a|b|c, d" },
  { "/separator/one-column", "note\nx\ny;z\nw\n", "note\n2: x\n3: y;z\n4: w" },
  { "/separator/one-known-column", "tags\na;b\nc;d\n", "tags\n2: a;b\n3: c;d", .expected = "tags" },
  { "/separator/named-in-the-file", "\"sep=:\"\r\na:b\r\n1,2:3\r\n", "a|b\n3: 1,2|3" },
  { "/separator/set", "a b,c\n1 2,3\n", "a|b,c\n2: 1|2,3", WITH (UNSET, .separator = "space") },

  { "/header/bom-before-a-quote", "\xEF\xBB\xBF\"a\", b \n1,2\n", "a|b\n2: 1|2" },
  { "/header/below-titles", "Export\nRun on 1 March, 09:00\n\na,b,c,d\nw,x,y,z\n",
    "a|b|c|d\n5: w|x|y|z" },
  { "/header/below-padded-titles", "Export;;\n;;\na;b;c\nx;y;z\n", "a|b|c\n4: x|y|z" },
  { "/header/below-a-title-with-a-comma", "Sales, March\nid,name,kg\n1,x,2\n2,y,3\n",
    "id|name|kg\n3: 1|x|2\n4: 2|y|3" },
  { "/header/below-labelled-values", "Report,Sales\nBy,Ann\n\nid,kg\n1,2\n3,4\n",
    "id|kg\n5: 1|2\n6: 3|4" },
  { "/header/below-comments", "# made by x, y\nid,kg\n1,2\n", "id|kg\n3: 1|2" },
  { "/header/of-years", "Prices\nland,2019,2020\nx,1,2\n", "land|2019|2020\n3: x|1|2" },
  { "/header/shorter-than-its-rows", "id\n1,x\n2,y\n", "id\n2: 1 !long\n3: 2 !long" },
  { "/header/above-sparse-rows", "a,b,c\nx,,\n,y,\nx,y,z\n",
    "a|b|c\n2: x|~|~\n3: ~|y|~\n4: x|y|z" },
  { "/header/known-names", "From:,Ann\nOrder ID,City\nx,y\n", "Order ID|City\n3: x|y",
    .expected = "order_id,city" },
  { "/header/known-name-in-the-data", "ref,kind\n1,id\n", "ref|kind\n2: 1|id",
    .expected = "id,memo" },
  { "/header/set", "a,b\n\nc,d\n1,2\n", "c|d\n4: 1|2", WITH (.header_row = 3) },

  { "/encoding/windows-1252", "a\nZo\xEB \x80\n", "a\n2: Zoë €",
    WITH (UNSET, .encoding = "windows-1252") },
};

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) expected = g_strsplit (c->expected != NULL ? c->expected : "", ",", -1);
  g_autoptr (LgReader) reader = lg_test_open ("extract.csv", c->text, -1, c->settings,
                                              (const char *const *) expected, &error);

  g_assert_no_error (error);
  lg_test_assert_shows (reader, c->wanted);
}

static void
test_layout (void)
{
  g_autoptr (LgReader) plain = lg_test_open ("a.csv", "a,b\n1,2\n", -1, NULL, NULL, NULL);
  g_autoptr (LgReader) reader =
      lg_test_open ("b.csv", "\xEF\xBB\xBFTitle\r\n a ;b\r\n1;2\r\n", -1, NULL, NULL, NULL);
  const LgLayout *layout = lg_reader_get_layout (reader);

  g_assert_cmpuint (lg_reader_get_layout (plain)->notes->len, ==, 0);
  g_assert_cmpstr (layout->dialect->separator, ==, ";");
  g_assert_cmpstr (layout->line_end, ==, "\r\n");
  g_assert_true (layout->has_bom);
  g_assert_cmpuint (layout->header_row, ==, 2);
  g_assert_cmpstr (layout->headers_as_written[0], ==, " a ");
  g_assert_cmpuint (layout->notes->len, ==, 2);
  lg_assert_contains (g_ptr_array_index (layout->notes, 0), "semicolons");
  lg_assert_contains (g_ptr_array_index (layout->notes, 1), "row 2");
}

static gboolean
check_kinds_of_empty (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  static const guint32 flags[] = { 0, LG_CELL_WAS_EMPTY, LG_CELL_WAS_SPACES, LG_CELL_WAS_SPACES };
  LgCell text = batch->records[0].text;

  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      g_assert_null (lg_batch_column (batch, i + 1)->text);
      g_assert_cmpuint (lg_batch_column (batch, i + 1)->flags, ==, flags[i]);
    }
  *(char **) data = lg_cell_dup_string (text);
  return TRUE;
}

static void
test_kinds_of_empty (void)
{
  g_autoptr (LgReader) reader =
      lg_test_open ("a.csv", "a,b,c,d,e\n1,,\"\", ,\" \"\r\n", -1, NULL, NULL, NULL);
  g_autofree char *text = NULL;

  g_assert_true (lg_reader_scan (
      reader, &(LgScan){ .work = check_kinds_of_empty, .data = (gpointer) &text }, NULL, NULL));
  g_assert_cmpstr (text, ==, "1,,\"\", ,\" \"");
}

static void
test_as_written (void)
{
  g_autoptr (LgReader) reader = lg_test_open (
      "a.csv", "a,b\n x ,NA\n", -1, WITH (UNSET, .nulls = (char *[]){ "NA", NULL }), NULL, NULL);
  g_autofree char *shown = lg_test_show (reader, (LgScan){ .as_written = TRUE }, NULL);

  g_assert_cmpstr (shown, ==, "a|b\n2:  x |NA");
}

static void
test_encodings (void)
{
  static const char utf16[] = "\xFF\xFE\x61\0\t\0b\0\n\0\xEB\0\t\0y\0";
  static const char *const invalid[] = { "\xEB",         "\xC0\x80",
                                         "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                         "\xE0\x9F\xBF", "\xF0\x9F\x98" };

  lg_test_assert_reads (utf16, sizeof utf16 - 1, WITH (UNSET, .encoding = "utf-16"), "a|b\n2: ë|y");
  lg_test_assert_refused (utf16, sizeof utf16 - 2, WITH (UNSET, .encoding = "utf-16"),
                          LG_READ_ERROR_ENCODING, "line 2");
  lg_test_assert_refused (utf16 + 2, 8, NULL, LG_READ_ERROR_ENCODING, "“encoding”");
  lg_test_assert_refused ("a\r\nb\r\n\x81\n", -1, WITH (UNSET, .encoding = "windows-1252"),
                          LG_READ_ERROR_ENCODING, "line 3");
  lg_test_assert_refused ("a\nx\0y\n", 6, NULL, LG_READ_ERROR_ENCODING, "line 2: there is a NUL");
  for (gsize i = 0; i < G_N_ELEMENTS (invalid); i++)
    {
      g_autofree char *text = g_strconcat ("a\n\"x\ny", invalid[i], NULL);

      lg_test_assert_refused (text, -1, NULL, LG_READ_ERROR_ENCODING, "line 3");
    }
}

static void
test_messages (void)
{
  const LgLayout layout = { .n_columns = 3 };
  LgRecord record = { lg_cell_from_string ("1,\"x\n2,y,z\n3,5\""), .n_cells = 2,
                      .flags = LG_RECORD_MISSING_CELLS };
  g_autofree char *swallowed = lg_record_dup_message (&record, &layout);
  g_autofree char *extra =
      lg_record_dup_message (&(LgRecord){ .n_cells = 4, .flags = LG_RECORD_EXTRA_CELLS }, &layout);

  lg_assert_contains (swallowed, "only 2 cells instead of 3");
  lg_assert_contains (swallowed, "3 lines");
  lg_assert_contains (extra, "4 cells instead of 3");
  g_assert_null (strstr (extra, "stray"));
}

static void
test_bad_settings (void)
{
  lg_test_assert_refused ("a\n", -1, WITH (UNSET, .encoding = "martian"), LG_READ_ERROR_SETTING,
                          "martian");
  lg_test_assert_refused ("a\n", -1, WITH (UNSET, .separator = "|\"|"), LG_READ_ERROR_SETTING,
                          "“separator”");
  lg_test_assert_refused ("a\n", -1, WITH (UNSET, .quote = "«"), LG_READ_ERROR_SETTING, "“quote”");
  lg_test_assert_refused ("a\n\nb\n", -1, WITH (.header_row = 2), LG_READ_ERROR_SETTING,
                          "“header_row”");
  lg_test_assert_refused ("a,\"b\n1,2\n", -1, NULL, LG_READ_ERROR_DAMAGED, "line 1");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_case);
  g_test_add_func ("/layout/is-reported", test_layout);
  g_test_add_func ("/cells/kinds-of-empty", test_kinds_of_empty);
  g_test_add_func ("/cells/as-written", test_as_written);
  g_test_add_func ("/encoding/named-not-guessed", test_encodings);
  g_test_add_func ("/rows/messages", test_messages);
  g_test_add_func ("/settings/refused-by-name", test_bad_settings);
  return g_test_run ();
}
