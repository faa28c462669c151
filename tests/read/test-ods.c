/* OpenDocument spreadsheets. */
#include "lg-test-reader.h"
#include "lg-test-zip.h"

#define TEXT(text) "<table-cell value-type='string'><p>" text "</p></table-cell>"
#define ROW(cells) "<table-row>" cells "</table-row>"
#define SHEET(name, rows) "<table name='" name "'>" rows "</table>"
#define HEADER ROW (TEXT ("id") TEXT ("v"))

static const char styles[] =
    "<automatic-styles><number-style name='N1'><number min-integer-digits='5'/></number-style>"
    "<number-style name='N2'><number min-integer-digits='9'>"
    "<embedded-text position='4'>-</embedded-text></number></number-style>"
    "<time-style name='N3'><hours/><text>:</text><minutes/></time-style>"
    "<style name='zip' family='table-cell' data-style-name='N1'/>"
    "<style name='child' family='table-cell' parent-style-name='zip'/>"
    "<style name='zip4' family='table-cell' data-style-name='N2'/>"
    "<style name='clock' family='table-cell' data-style-name='N3'/>"
    "<style name='hidden' family='table'><table-properties display='false'/></style>"
    "</automatic-styles>";

static GString *
zip_parts (const char *manifest, const char *content)
{
  GString *zip = g_string_new (NULL);
  struct archive *archive = lg_test_archive_new (zip, "zip", NULL);

  lg_test_archive_add (archive, "META-INF/manifest.xml", manifest, strlen (manifest));
  lg_test_archive_add (archive, "content.xml", content, strlen (content));
  archive_write_free (archive);
  return zip;
}

static GString *
zip_sheets (const char *sheets)
{
  g_autofree char *content = g_strconcat ("<document-content>", styles, "<body><spreadsheet>",
                                          sheets, "</spreadsheet></body></document-content>", NULL);

  return zip_parts ("<manifest/>", content);
}

static void
assert_reads (const char *sheets, const char *sheet, const char *wanted)
{
  g_autoptr (GString) zip = zip_sheets (sheets);

  lg_test_assert_reads (zip->str, (gssize) zip->len,
                        &(LgReadSettings){ UNSET, .sheet = (char *) sheet }, wanted);
}

static void
assert_refused (GString *given, LgReadError code, const char *words)
{
  g_autoptr (GString) zip = given;

  lg_test_assert_refused (zip->str, (gssize) zip->len, NULL, code, words);
}

static void
test_cells (void)
{
  static const char *const cases[][3] = {
    { "value-type='string'", "<p>00417</p>", "00417" },
    { "", "<p>a<s c='2'/><span>b</span><tab/>c</p><p>d<line-break/>e</p>", "a  b\tc\nd\ne" },
    { "value-type='string'", "<annotation><p>note</p></annotation><p>a</p>", "a" },
    { "value-type='string' string-value='a&amp;b'", "<p>shown</p>", "a&b" },
    { "value-type='float' value='70000000000000000001'", "<p>7E+19</p>", "70000000000000000001" },
    { "value-type='float' value='0.30000000000000004'", "<p>0,3</p>", "0.3" },
    { "value-type='percentage' value='0.125'", "<p>13%</p>", "0.125" },
    { "value-type='currency' value='-1234.5'", "<p>-1.234,50 €</p>", "-1234.5" },
    { "value-type='float' value='417' style-name='child'", "", "00417" },
    { "value-type='float' value='4170001' style-name='zip4'", "", "00417-0001" },
    { "value-type='date' date-value='2024-01-31T00:00:00'", "<p>31.01.24</p>", "2024-01-31" },
    { "value-type='date' date-value='2024-01-31T09:30:00'", "", "2024-01-31T09:30:00" },
    { "value-type='time' time-value='PT30H00M00S'", "", "30:00:00" },
    { "value-type='time' time-value='PT1087746H00M00S' style-name='clock'", "",
      "2024-01-31T18:00:00" },
    { "value-type='boolean' boolean-value='false'", "<p>FALSCH</p>", "false" },
    { "formula='1=1' value-type='float' value='1'", "<p>WAHR</p>", "true" },
    { "formula='1+1' value-type='float' value='7'", "<p>7</p>", "7" },
    { "formula='1/0' value-type='float' value='0'", "<p>#DIV/0!</p>", "#DIV/0!" },
    { "formula='NA()' value-type='string' xmlns:c='c:' c:value-type='error'", "<p>#N/A</p>",
      "#N/A" },
    { "formula='1+1'", "", "#NO_SAVED_VALUE" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *sheet =
          g_strdup_printf (SHEET ("S", HEADER ROW (TEXT ("1") "<table-cell %s>%s</table-cell>")),
                           cases[i][0], cases[i][1]);
      g_autofree char *wanted = g_strconcat ("id|v\n2: 1|", cases[i][2], NULL);

      assert_reads (sheet, NULL, wanted);
    }
}

/* clang-format off */
static void
test_repeated_and_merged (void)
{
  assert_reads (
      SHEET ("S", "<table-column/><table-column default-cell-style-name='zip'/>"
        ROW (TEXT ("Stock")) "<table-row number-rows-repeated='2'><table-cell/></table-row>"
        "<table-header-rows>" HEADER "</table-header-rows>"
        "<table-row number-rows-repeated='2'>"
        "<table-cell value-type='float' value='7' number-columns-repeated='2'/>"
        "<table-cell number-columns-repeated='16382'/></table-row>"
        ROW ("<table-cell number-rows-spanned='2'><p>m</p></table-cell>" TEXT ("a"))
        ROW ("<covered-table-cell><p>unseen</p></covered-table-cell>" TEXT ("b"))
        "<table-row number-rows-repeated='1048000'><table-cell/></table-row>"),
      NULL, "id|v\n5: 7|00007\n6: 7|00007\n7: m|a\n8: m|b");
}

static void
test_sheets (void)
{
  static const char sheets[] =
      "<table name='Old' style-name='hidden'>" HEADER ROW (TEXT ("1") TEXT ("a")) "</table>"
      SHEET ("Empty", "") SHEET ("New", HEADER ROW (TEXT ("2") TEXT ("b")));

  assert_reads (sheets, NULL, "id|v\n2: 2|b");
  assert_reads (sheets, "old", "id|v\n2: 1|a");
}

static void
test_refusals (void)
{
  assert_refused (zip_parts ("<manifest><encryption-data/></manifest>", "\x01"),
                  LG_READ_ERROR_UNSUPPORTED, "password");
  assert_refused (zip_parts ("<m/>", "<d><body><text/></body></d>"), LG_READ_ERROR_UNSUPPORTED,
                  "without sheets");
  assert_refused (zip_parts ("<m/>", "<d><body><spreadsheet><table>" HEADER), LG_READ_ERROR_DAMAGED,
                  "content.xml");
  assert_refused (zip_sheets (SHEET ("S", ROW ("<table-cell number-columns-repeated='1901'>"
                                               "<p>a</p></table-cell>"))),
                  LG_READ_ERROR_LIMIT, "1,900 columns");
  assert_refused (zip_sheets (SHEET ("S", "<table-row number-rows-repeated='999999999'>"
                                          TEXT ("a") "</table-row>")),
                  LG_READ_ERROR_LIMIT, "repeated past");
  assert_refused (zip_sheets (SHEET ("S", ROW (TEXT ("<s c='999999999'/>")))),
                  LG_READ_ERROR_LIMIT, "repeated past");
}
/* clang-format on */

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/ods/cells", test_cells);
  g_test_add_func ("/ods/repeated-and-merged", test_repeated_and_merged);
  g_test_add_func ("/ods/sheets", test_sheets);
  g_test_add_func ("/ods/refusals", test_refusals);
  return g_test_run ();
}
