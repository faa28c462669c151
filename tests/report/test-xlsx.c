#include "lg-test-support.h"
#include "lg-test-zip.h"
#include "report/xlsx/lg-xlsx-private.h"

typedef struct
{
  const char *name;
  LgType type;
  const char *value;
  const char *xml;
} Case;

static const Case cases[] = {
  { "/xlsx/number", LG_TYPE_DECIMAL, "-1234.5", "<v>-1234.5</v>" },
  { "/xlsx/zero", LG_TYPE_INTEGER, "0", "<v>0</v>" },
  { "/xlsx/fifteen-digits", LG_TYPE_INTEGER, "123456789012345", "<v>123456789012345</v>" },
  { "/xlsx/sixteen-digits-are-text", LG_TYPE_INTEGER, "1234567890123456",
    "<t>1234567890123456</t>" },
  { "/xlsx/leading-zeros-are-text", LG_TYPE_INTEGER, "00417", "<t>00417</t>" },
  { "/xlsx/trailing-zeros-are-text", LG_TYPE_DECIMAL, "1.50", "<t>1.50</t>" },
  { "/xlsx/no-number-is-text", LG_TYPE_DECIMAL, "1.2.3", "<t>1.2.3</t>" },
  { "/xlsx/digits-in-text-stay-text", LG_TYPE_TEXT, "12", "<t>12</t>" },
  { "/xlsx/date", LG_TYPE_DATE, "2024-01-31", "<v>45322</v>" },
  { "/xlsx/first-safe-date", LG_TYPE_DATE, "1900-03-01", "<v>61</v>" },
  { "/xlsx/early-date-is-text", LG_TYPE_DATE, "1900-02-28", "<t>1900-02-28</t>" },
  { "/xlsx/no-such-date-is-text", LG_TYPE_DATE, "2023-02-29", "<t>2023-02-29</t>" },
  { "/xlsx/formula-is-text", LG_TYPE_TEXT, "=1+1", "t=\"inlineStr\"><is><t>=1+1</t>" },
  { "/xlsx/markup", LG_TYPE_TEXT, "<a&b>", "<t>&lt;a&amp;b&gt;</t>" },
  { "/xlsx/controls", LG_TYPE_TEXT, "a\001\r\nb\xef\xbf\xbf", "<t>a_x0001_&#13;&#10;b_xFFFF_</t>" },
  { "/xlsx/text-like-an-escape", LG_TYPE_TEXT, "a_b_x0041_", "<t>a_b_x005F_x0041_</t>" },
  { "/xlsx/text-that-an-escape-would-complete", LG_TYPE_TEXT, "_x0041\001",
    "<t>_x005F_x0041_x0001_</t>" },
  { "/xlsx/spaces", LG_TYPE_TEXT, " a", "<t xml:space=\"preserve\"> a</t>" },
};

/* Writes one sheet for each of @names, each with @n_rows rows of @cell. */
static char *
write_book (const char *const *names, LgXlsxCell cell, guint n_rows, guint max_rows)
{
  char *path = lg_test_path ("book.xlsx");
  g_autoptr (LgSink) zip = lg_sink_open (NULL, path, LG_SINK_ZIP, NULL, NULL);
  g_autoptr (LgXlsx) book = lg_xlsx_new (zip, max_rows);
  LgXlsxSheet sheet = { .n_columns = 1,
                        .titles = (const char *[]){ "Title", NULL },
                        .widths = (guint[]){ 10 } };

  for (; *names != NULL; names++)
    {
      sheet.name = *names;
      g_assert_true (lg_xlsx_start_sheet (book, &sheet, NULL));
      for (guint i = 0; i < n_rows; i++)
        g_assert_true (lg_xlsx_add_row (book, &cell, 1, NULL));
    }
  g_assert_true (lg_xlsx_finish (book, NULL) && lg_sink_finish (zip, NULL));
  return path;
}

static char *
write_cell (LgType type, const char *value)
{
  g_autofree char *path = write_book (
      (const char *[]){ "Sheet", NULL },
      (LgXlsxCell){ .value = lg_cell_from_string (value), .type = type }, 1, LG_XLSX_MAX_ROWS);

  return lg_test_unzip (path, "xl/worksheets/sheet1.xml");
}

static void
assert_cell (gconstpointer data)
{
  const Case *test = data;
  g_autofree char *sheet = write_cell (test->type, test->value);

  lg_assert_contains (sheet, test->xml);
}

static void
test_long_text (void)
{
  g_autoptr (GString) text = g_string_new ("x");
  g_autofree char *whole = NULL;
  g_autofree char *cut = NULL;

  /* Each of these is two of the 32,767 units. */
  for (guint i = 0; i < 16383; i++)
    g_string_append (text, "😀");
  whole = write_cell (LG_TYPE_TEXT, text->str);
  g_assert_nonnull (strstr (whole, "😀</t>"));
  cut = write_cell (LG_TYPE_TEXT, g_string_append_c (text, 'y')->str);
  g_assert_nonnull (strstr (cut, "😀… (cut short"));
}

static void
test_continuation (void)
{
  g_autofree char *path = write_book ((const char *[]){ "Findings", NULL },
                                      (LgXlsxCell){ .value = lg_cell_from_string ("x") }, 7, 4);
  g_autofree char *names = lg_test_unzip (path, "xl/workbook.xml");
  g_autofree char *last = lg_test_unzip (path, "xl/worksheets/sheet3.xml");

  lg_assert_contains (names, ">'Findings'!$A$1:$A$4<");
  lg_assert_contains (names, ">'Findings 2'!$A$1:$A$4<");
  lg_assert_contains (names, ">'Findings 3'!$A$1:$A$2<");
  lg_assert_contains (last, "<t>Title</t>");
  lg_assert_contains (last, "state=\"frozen\"");
  g_assert_null (strstr (names, "Findings 4"));
}

static void
test_sheet_names (void)
{
  static const char *const wanted[] = {
    "a/b", "A:B", "History", "'it's'", "a name that is far too long for a sheet", NULL
  };
  static const char *const given[] = { "\"a_b\"", "\"A_B 2\"", "\"History 2\"", "'_it''s_'!",
                                       "\"a name that is far too long for\"" };
  g_autofree char *path = write_book (wanted, (LgXlsxCell){ 0 }, 0, LG_XLSX_MAX_ROWS);
  g_autofree char *names = lg_test_unzip (path, "xl/workbook.xml");

  for (gsize i = 0; i < G_N_ELEMENTS (given); i++)
    lg_assert_contains (names, given[i]);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], assert_cell);
  g_test_add_func ("/xlsx/long-text-is-cut-and-says-so", test_long_text);
  g_test_add_func ("/xlsx/goes-on-in-another-sheet", test_continuation);
  g_test_add_func ("/xlsx/sheet-names", test_sheet_names);
  return g_test_run ();
}
