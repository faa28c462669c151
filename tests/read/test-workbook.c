#include "lg-test-reader.h"
#include "lg-test-zip.h"

#include "read/workbook/lg-workbook-private.h"

typedef struct
{
  const char *name;
  const char *rows;
  const char *wanted; /* or, with an error, words of its message */
  const char *strings;
  const char *index; /* what the workbook part has instead of one sheet */
  const char *sheet; /* the setting */
  const char *prologue;
  const char *after;  /* the rows */
  const char *styles; /* instead of the usual ones */
  LgReadError error;  /* 0: none */
} Case;

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define HEADER "<row>" TEXT ("a") TEXT ("b") "</row>"
#define NUMBER(text) "<c><v>" text "</v></c>"
#define ISO(style, text) "<c t='d' s='" style "'><v>" text "</v></c>"
#define MERGE(range) "<mergeCell ref='" range "'/>"
#define CALCULATION(attributes) "<sheet name='S' id='one'/><calcPr " attributes "/>"
#define TWO_SHEETS(state)                                                                          \
  "<sheet name='R&amp;D' id='one' state='" state "'/><sheet name='Other' id='two'/>"

static const Case cases[] = {
  { "/workbook/strings",
    HEADER
    "<row><c t='s'><v>1</v></c><c t='str'><f>X</f><v> 007_x000A__x005F_x0041_ &amp;</v></c></row>",
    "a|b\n2: rich text|007\n_x0041_ &",
    .strings = "<si><t/></si><si><r><t>rich </t></r> <r><t>text</t></r><rPh><t>x</t></rPh></si>" },
  { "/workbook/booleans-and-errors",
    HEADER "<row><c t='b'><v>0</v></c><c t='e'><v>#N/A</v></c></row>", "a|b\n2: false|#N/A" },
  { "/workbook/formula-without-a-value",
    HEADER "<row><c><f>1+1</f><v/></c><c t='str'><f>X</f><v/></c></row>",
    "a|b\n2: #NO_SAVED_VALUE|~" },
  { "/workbook/dates",
    HEADER "<row><c s='1'><v>45322</v></c><c s='2'><v>45322.395833333336</v></c></row>",
    "a|b\n2: 2024-01-31|2024-01-31T09:30:00" },
  { "/workbook/dates-from-1904",
    HEADER "<row><c s='1'><v>43860</v></c><c t='d'><v>2024-01-31T00:00:00</v></c></row>",
    "a|b\n2: 2024-01-31|2024-01-31",
    .index = "<workbookPr date1904='true'/><sheet name='S' id='one'/>" },
  { "/workbook/sparse-below-a-title",
    "<row r='2'>" TEXT ("Title") "</row><row r='4'><c r='B4' s='1'/>" TEXT ("a") TEXT ("b")
        TEXT ("c") "</row>"
                   "<row r='7'><c r='E7'><v>1</v></c></row><row><c t='s'><v>0</v></c></row><row><c "
                   "r='C9'><v>2</v></c><c r='XFD9' s='1'/></row>",
    "a|b|c\n7: ~|~|1\n9: 2|~|~", .strings = "<si><t> </t></si>" },
  { "/workbook/data-beyond-the-header", HEADER "<row><c><v>1</v></c><c r='D2'><v>2</v></c></row>",
    "a|b|column_4\n2: 1|~|2" },
  { "/workbook/totals", HEADER "<row>" TEXT ("Total") "<c><v>2</v></c></row>",
    "a|b\n2: Total|2 !total" },
  { "/workbook/zero-of-a-formula-that-was-never-calculated",
    HEADER "<row><c><f>X</f><v>0</v></c><c><f>X</f><v>0.5</v></c></row><row>" NUMBER ("0") "</row>",
    "a|b\n2: #NO_SAVED_VALUE|0.5\n3: 0|~", .index = CALCULATION ("fullCalcOnLoad='1'") },
  { "/workbook/zero-of-a-calculated-formula", HEADER "<row><c><f>X</f><v>0</v></c></row>",
    "a|b\n2: 0|~", .index = CALCULATION ("calcId='191029' calcMode='manual' calcOnSave='0'") },
  { "/workbook/array-formula-that-was-never-calculated",
    HEADER "<row><c><f t='array' ref='A2:B3'>X</f><v>0</v></c>" NUMBER ("0") "</row><row>" NUMBER (
        "0") "</row><row>" NUMBER ("0") "</row>",
    "a|b\n2: #NO_SAVED_VALUE|#NO_SAVED_VALUE\n3: #NO_SAVED_VALUE|#NO_SAVED_VALUE\n4: 0|~",
    .index = CALCULATION ("fullCalcOnLoad='true'") },
  { "/workbook/iso-cells",
    HEADER "<row>" ISO ("2", "2024-01-31T09:29:59.99999979") ISO ("0", "PT30H0M0S") "</row>",
    "a|b\n2: 2024-01-31T09:30:00|30:00:00" },
  { "/workbook/merged-downwards",
    HEADER "<row>" NUMBER ("1") "<c t='s'><v>0</v></c></row><row>" NUMBER ("2")
        TEXT ("covered") "</row><row>" NUMBER ("3") "</row><row>" NUMBER ("4") "</row>",
    "a|b\n2: 1|x\n3: 2|x\n4: 3|x\n5: 4|~", .strings = "<si><t>x</t></si>",
    .after = MERGE ("B2:B4") },
  { "/workbook/merged-header-stays-above", HEADER "<row>" NUMBER ("1") "</row>", "a|b\n2: 1|~",
    .after = MERGE ("B1:B2") },
  { "/workbook/merged-across-stays-in-its-column", HEADER "<row>" NUMBER ("1") "</row>",
    "a|b\n2: 1|~", .after = MERGE ("A2:B2") },
  { "/workbook/record-two-rows-high-comes-once",
    HEADER "<row>" NUMBER ("1") NUMBER ("2") "</row><row><c/><c/></row>", "a|b\n2: 1|2",
    .after = MERGE ("B2:B3") MERGE ("A2:A3") MERGE ("XFD2:XFD9") MERGE ("E2:E9") MERGE (":") },
  { "/workbook/alternative-styles-count-once",
    HEADER "<row><c s='1'><v>45322</v></c><c s='2'><v>45322</v></c></row>",
    "a|b\n2: 45322|2024-01-31",
    .styles =
        "<xf/><AlternateContent><Choice><xf/></Choice><Fallback><xf/></Fallback></AlternateContent>"
        "<xf numFmtId='14'><AlternateContent><Choice/></AlternateContent></xf><xf/>" },
  { "/workbook/hidden-sheet-is-not-chosen-unasked", HEADER, "“Secret”",
    .index = "<sheet name='Secret' id='one' state='veryHidden'/>", .error = LG_READ_ERROR_SETTING },
  { "/workbook/nothing", "", "" },
  { "/workbook/empty-sheet-is-passed-over", "", "other", .index = TWO_SHEETS ("visible") },
  { "/workbook/hidden-sheet-is-passed-over", HEADER, "other", .index = TWO_SHEETS ("hidden") },
  { "/workbook/sheet-by-name", HEADER, "a|b", .index = TWO_SHEETS ("hidden"), .sheet = "r&d" },
  { "/workbook/sheet-by-number", HEADER, "other", .index = TWO_SHEETS ("visible"), .sheet = "2" },
  { "/workbook/unknown-sheet", HEADER, "“R&D”, “Other”", .index = TWO_SHEETS ("visible"),
    .sheet = "x", .error = LG_READ_ERROR_SETTING },
  { "/workbook/broken-xml", HEADER "<row>", "sheet1.xml", .error = LG_READ_ERROR_DAMAGED },
  { "/workbook/broken-strings", HEADER, "sharedStrings.xml", .strings = "<si>",
    .error = LG_READ_ERROR_DAMAGED },
  { "/workbook/missing-string", "<row><c t='s'><v>5</v></c></row>", "shared string",
    .error = LG_READ_ERROR_DAMAGED },
  { "/workbook/no-entities", "<row>" TEXT ("&e;") "</row>", "DOCTYPE",
    .prologue = "<!DOCTYPE w [<!ENTITY e 'text'>]>", .error = LG_READ_ERROR_DAMAGED },
  { "/workbook/column-limit", "<row><c r='XFD1'><v>1</v></c></row>", "1,900 columns",
    .error = LG_READ_ERROR_LIMIT },
};

G_GNUC_PRINTF (3, 4)
static void
add_part (struct archive *archive, const char *name, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lg_test_archive_add (archive, name, text, strlen (text));
}

static GString *
make_workbook (const Case *c)
{
  GString *out = g_string_new (NULL);
  struct archive *zip = lg_test_archive_new (out, "zip", NULL);

  add_part (zip, "xl/workbook.xml", "<workbook>%s</workbook>",
            c->index != NULL ? c->index : "<sheet name='S' id='one'/>");
  add_part (zip, "xl/_rels/workbook.xml.rels", LG_TEST_WORKBOOK_LINKS);
  add_part (zip, "xl/styles.xml",
            "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='d/m/yy h:mm'/></numFmts>"
            "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>%s</cellXfs></styleSheet>",
            c->styles != NULL ? c->styles
                              : "<xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/>");
  add_part (zip, "xl/sheet1.xml", "%s<w><dimension ref='A1'/><sheetData>%s</sheetData>%s</w>",
            c->prologue != NULL ? c->prologue : "", c->rows, c->after != NULL ? c->after : "");
  add_part (zip, "xl/sheet2.xml", "<w><sheetData><row>" TEXT ("other") "</row></sheetData></w>");
  add_part (zip, "xl/sharedStrings.xml", "<sst>%s</sst>", c->strings != NULL ? c->strings : "");
  archive_write_free (zip);
  return out;
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GString) bytes = make_workbook (c);
  LgReadSettings settings = { UNSET, .sheet = (char *) c->sheet };

  if (c->error != 0)
    lg_test_assert_refused (bytes->str, (gssize) bytes->len, &settings, c->error, c->wanted);
  else
    lg_test_assert_reads (bytes->str, (gssize) bytes->len, &settings, c->wanted);
}

static void
test_cover_sheet (void)
{
  static const char *const names[][2] = { { "Other", "other" },
                                          { "b", "a|b" },
                                          { "neither", "a|b" } };
  g_autoptr (GString) bytes =
      make_workbook (&(Case){ .rows = HEADER, .index = TWO_SHEETS ("visible") });

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (LgReader) reader = lg_test_open ("a.xlsx", bytes->str, (gssize) bytes->len, NULL,
                                                  (const char *[]){ names[i][0], NULL }, NULL);

      lg_test_assert_shows (reader, names[i][1]);
      lg_assert_contains (g_ptr_array_index (lg_reader_get_layout (reader)->notes, 0), "“sheet”");
    }
}

static void
test_many_rows (void)
{
  g_autoptr (GString) rows = g_string_new (HEADER);
  g_autoptr (GString) wanted = g_string_new ("a|b");
  g_autoptr (GString) bytes = NULL;

  for (guint row = 2; row < 20000; row++)
    {
      g_string_append_printf (rows, "<row><c><v>%u</v></c><c t='s'><v>0</v></c></row>", row);
      g_string_append_printf (wanted, "\n%u: %u|x", row, row);
    }
  bytes = make_workbook (&(Case){ .rows = rows->str, .strings = "<si><t>x</t></si>" });
  lg_test_assert_reads (bytes->str, (gssize) bytes->len, NULL, wanted->str);
}

static void
test_cancelled_then_on_one_thread (void)
{
  g_autoptr (GString) bytes = make_workbook (
      &(Case){ .rows = "<row><c t='s'><v>0</v></c></row>", .strings = "<si><t>x</t></si>" });
  g_autofree char *path = lg_test_write ("a.xlsx", bytes->str, (gssize) bytes->len);
  g_autoptr (LgExtract) extract = lg_extract_open (path, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LgReader) reader = NULL;
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (lg_reader_open (extract, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  lg_extract_limit_threads (extract, 1);
  reader = lg_reader_open (extract, NULL, NULL, NULL, NULL);
  lg_test_assert_shows (reader, "x");
}

/* The size is the one that the zip declares, in the part's header and in its directory. */
static void
test_strings_limit (void)
{
  static const char part[] = "xl/sharedStrings.xml";
  const guint32 size = GUINT32_TO_LE (3u << 29);
  g_autoptr (GString) bytes = make_workbook (&(Case){ .rows = HEADER });
  char *header = memmem (bytes->str, bytes->len, part, strlen (part));
  char *entry = memmem (header + 1, bytes->str + bytes->len - header - 1, part, strlen (part));

  memcpy (header - 8, &size, sizeof size);
  memcpy (entry - 22, &size, sizeof size);
  lg_test_assert_refused (bytes->str, (gssize) bytes->len, NULL, LG_READ_ERROR_LIMIT, "1 GiB");
}

static void
test_numbers (void)
{
  static const struct
  {
    const char *saved, *format, *wanted;
  } numbers[] = {
    { "0.30000000000000004", "General", "0.3" },
    { "12323.0", "0", "12323" },
    { "-1.5E-7", "0.00E+00", "-0.00000015" },
    { "1.2345678901234568E+17", "#,##0", "123456789012345680" },
    { "1.2345678901234499E+17", "0", "123456789012345000" },
    { "4.000123412341231E+15", "0", "4000123412341231" },
    { "-9223372036854775807", "0", "-9223372036854775807" },
    { "12345678901234567.0", "0", "12345678901234567" },
    { "417", "00000", "00417" },
    { "-417", "00000", "-00417" },
    { "0", "00000", "00000" },
    { "417.5", "00000", "00417.5" },
    { "8.4", "000.00", "008.40" },
    { "8.456", "000.00", "008.456" },
    { "4170001", "00000\\-0000", "00417-0001" },
    { "12341700012", "00000-0000", "1234170-0012" },
    { "417.5", "00000-0000", "417.5" },
    { "417", "\"ID \"00000_)", "ID 00417" },
    { "612345678", "0#\" \"##\" \"##\" \"##\" \"##", "06 12 34 56 78" },
    { "417", "[<=99999]00000;00000-0000", "00417" },
    { "4170001", "[<=99999]00000;00000-0000", "00417-0001" },
    { "417", "00000;@", "00417" },
    { "0.05", "00%", "0.05" },
    { "5000", "000,", "5000" },
    { "5", "00.0E+00", "5" },
    { "45322", "[=0]\"\";dd/mm/yyyy", "2024-01-31" },
    { "0", "[=0]\"\";dd/mm/yyyy", "" },
    { "0", "dd/mm/yyyy;;", "" },
    { "0", "h:mm;;", "00:00:00" },
    { "45322", "[>40000]\"late\";dd/mm/yyyy;@", "2024-01-31" },
    { "12", "[<100]0;dd/mm/yyyy", "12" },
    { "-0.25", "[h]:mm", "-06:00:00" },
    { "0.5", "mm:ss,00", "12:00:00" },
    { "-0", "General", "0" },
    { "0.5", "0%", "0.5" },
    { "3", "[Red]0 \"days\";\\d0", "3" },
    { "3", "#,##0.00 USD", "3" },
    { "3", "[$-409]General", "3" },
    { "59", "[$-F800]dddd", "1900-02-28" },
    { "60", "yyyy-mm-dd", "1900-02-29" },
    { "61", "mmm", "1900-03-01" },
    { "45322.999999999", "yyyy-mm-dd", "2024-02-01" },
    { "-1", "yyyy-mm-dd", "-1" },
    { "0.5000057870370", "hh:mm:ss.000", "12:00:00.5" },
    { "1.25", "[h]:mm", "30:00:00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autoptr (GString) text = g_string_new (numbers[i].saved);

      g_autoptr (LgNumberFormat) format = lg_number_format_new (numbers[i].format);

      lg_workbook_spell_number (text, format, FALSE);
      g_assert_cmpstr (text->str, ==, numbers[i].wanted);
    }
}

static void
test_iso_moments (void)
{
  static const struct
  {
    const char *saved;
    LgNumberKind kind;
    const char *wanted;
  } moments[] = {
    { "2024-12-31T23:59:59.9999", LG_NUMBER_DATE, "2025-01-01" },
    { "2024-01-31T09:30:00.1234", LG_NUMBER_DATE, "2024-01-31T09:30:00.123" },
    { "2024-01-31T00:00:00.000+01:00", LG_NUMBER_DATE, "2024-01-31T00:00:00+01:00" },
    { "1850-06-01T00:00:00", LG_NUMBER_DATE, "1850-06-01" },
    { "2024-02-30T00:00:00", LG_NUMBER_DATE, "2024-02-30T00:00:00" },
    { "09:29:59.99999979045242400", LG_NUMBER_TIME, "09:30:00" },
    { "1899-12-30T09:30:00", LG_NUMBER_TIME, "09:30:00" },
    { "PT29H59M59.99999S", LG_NUMBER_DURATION, "30:00:00" },
    { "-P1DT6H", LG_NUMBER_DURATION, "-30:00:00" },
    { "PT5M", LG_NUMBER_PLAIN, "00:05:00" },
    { "P5M", LG_NUMBER_DURATION, "P5M" },
    { "P", LG_NUMBER_DURATION, "P" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      g_autoptr (GString) text = g_string_new (moments[i].saved);

      lg_workbook_spell_iso (text, moments[i].kind);
      g_assert_cmpstr (text->str, ==, moments[i].wanted);
    }
}

static void
test_merged_across_batches (void)
{
  g_autoptr (GString) rows = g_string_new (HEADER);
  g_autoptr (GString) merges = g_string_new (NULL);
  g_autoptr (GString) wanted = g_string_new ("a|b");
  g_autoptr (GString) bytes = NULL;

  for (guint row = 2, first = 0, last = 0; row < 20000; row++)
    {
      g_string_append_printf (rows, "<row>" NUMBER ("%u"), row);
      if (row > last)
        {
          first = row;
          last = row + row * 7 % 3001;
          g_string_append_printf (rows, NUMBER ("%u"), first);
          g_string_append_printf (merges, MERGE ("B%u:B%u"), first, last);
        }
      g_string_append (rows, "</row>");
      g_string_append_printf (wanted, "\n%u: %u|%u", row, row, first);
    }
  bytes = make_workbook (&(Case){ .rows = rows->str, .after = merges->str });
  lg_test_assert_reads (bytes->str, (gssize) bytes->len, NULL, wanted->str);
}

static void
test_real_titles (void)
{
  g_autofree char *path = lg_test_sample ("xlsx/excel-mac-titles.xlsx");
  g_autoptr (LgExtract) extract = path != NULL ? lg_extract_open (path, NULL, NULL) : NULL;
  g_autoptr (LgReader) reader =
      path != NULL ? lg_reader_open (extract, NULL, NULL, NULL, NULL) : NULL;

  if (path != NULL)
    g_assert_cmpuint (lg_reader_get_layout (reader)->header_row, ==, 5);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_case);
  g_test_add_func ("/workbook/cover-sheet-is-passed-over", test_cover_sheet);
  g_test_add_func ("/workbook/many-rows", test_many_rows);
  g_test_add_func ("/workbook/cancelled-then-on-one-thread", test_cancelled_then_on_one_thread);
  g_test_add_func ("/workbook/strings-limit", test_strings_limit);
  g_test_add_func ("/workbook/numbers", test_numbers);
  g_test_add_func ("/workbook/iso-moments", test_iso_moments);
  g_test_add_func ("/workbook/merged-across-batches", test_merged_across_batches);
  g_test_add_func ("/workbook/real-titles", test_real_titles);
  return g_test_run ();
}
