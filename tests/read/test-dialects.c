/* Escapes, single quotes, unusual separators and fixed widths. */
#include "lg-test-reader.h"
#include "read/text/lg-text-private.h"

typedef struct
{
  const char *name;
  const char *text;
  const char *wanted;
  const char *note; /* a part of the notes, or NULL if there are none */
  const LgReadSettings *settings;
  const char *expected; /* column names, with commas between them */
} Case;

#define WITH(...)                                                                                  \
  &(const LgReadSettings) { UNSET, __VA_ARGS__ }
#define MYSQL WITH (.separator = "tab", .escape = "backslash")
#define WIDTHS(...) WITH (.widths = (char *[]){ __VA_ARGS__, NULL })

static const Case cases[] = {
  { "/escaped-quotes/inside", "a,b\n\"5\\\" pin\",1\n\"x\\\\y\",2\n",
    "a|b\n2: 5\" pin|1\n3: x\\y|2", "\\\" was read" },
  { "/escaped-quotes/at-the-end", "a,b\n1,\"say \\\"hi\\\"\"\n2,\"x\"\n",
    "a|b\n2: 1|say \"hi\"\n3: 2|x", "\\\" was read" },
  { "/escaped-quotes/before-a-separator", "a,b\n\"5\\\", long\",1\nx,2\n",
    "a|b\n2: 5\", long|1\n3: x|2", "\\\" was read" },
  { "/escaped-quotes/over-lines", "a,b\n1,\"x\\\"y\nz\"\n2,w\n", "a|b\n2: 1|x\"y\nz\n3/4: 2|w",
    "\\\" was read" },
  { "/escaped-quotes/paths", "a,b\n1,\"C:\\tmp\\\"\n2,\"\\\\x\\\\\"\n3,\"D:\\\"\n",
    "a|b\n2: 1|C:\\tmp\\\n3: 2|\\\\x\\\\\n4: 3|D:\\" },
  { "/escaped-quotes/and-paths",
    "a,b\n1,\"5\\\" x\"\n2,\"C:\\new\\\"\n3,\"6\\\" x\"\n4,\"\\\\s\\t\"\n",
    "a|b\n2: 1|5\" x\n3: 2|C:\\new\\\n4: 3|6\" x\n5: 4|\\\\s\\t", "\\\" was read" },
  { "/escaped-quotes/json-in-a-cell", "a,b\n1,\"{\"\"k\"\":\"\"x\\\"\"y\"\"}\"\n",
    "a|b\n2: 1|{\"k\":\"x\\\"y\"}" },
  { "/escaped-quotes/turned-off", "a,b\n1,\"5\\\" x\"\n", "a|b\n2: 1|\"5\\\" x\" !quote", NULL,
    WITH (.escape = "none") },

  { "/mysql/escapes", "a\tb\n\\N\tx\\ty\\\\N\\nz\n\\\\N\tC:\\dir\n",
    "a|b\n2: ~|x\ty\\N\nz\n3: \\N|C:\\dir", NULL, MYSQL },
  { "/mysql/escaped-line-ends-and-tabs", "a\tb\n1\tx\\\ny\\\tz\r\\\nw\n2\tv\n",
    "a|b\n2: 1|x\ny\tz\r\nw\n3/6: 2|v", NULL, MYSQL },
  { "/mysql/enclosed", "a,b\n\"x\\\",\\\\\",\\N\n", "a|b\n2: x\",\\|~", NULL,
    WITH (.escape = "backslash") },
  { "/mysql/nul", "a\tb\n1\tx\\0\n", "a|b\n2: 1|x\\0 !quote", NULL, MYSQL },
  { "/mysql/only-when-set", "a,b\n1,\\N\n", "a|b\n2: 1|\\N", "“escape”" },

  { "/single-quotes/everywhere", "'a','b'\n'x, y','5\" pin'\n'it''s',''\n",
    "a|b\n2: x, y|5\" pin\n3: it's|~", "single quotes" },
  { "/single-quotes/around-text", "a;b\n1;'x'\n2;'y'\n", "a|b\n2: 1|x\n3: 2|y", "single quotes" },
  { "/single-quotes/where-needed", "a,b\n1,x\n2,'Lee, Jo'\n", "a|b\n2: 1|x\n3: 2|Lee, Jo",
    "single quotes" },
  { "/single-quotes/escaped", "'a','b'\n'O\\'Hara',1\n", "a|b\n2: O'Hara|1", "\\' was read" },
  { "/single-quotes/apostrophes", "a,b\n's-Hertogenbosch,'007\nJones',x\n'Tis so',y\n",
    "a|b\n2: 's-Hertogenbosch|'007\n3: Jones'|x\n4: 'Tis so'|y" },
  { "/single-quotes/in-double-ones", "a,b\n\"'x'\",1\n\"'y'\",2\n", "a|b\n2: 'x'|1\n3: 'y'|2" },

  { "/separator/long", "a::b\n12:30::\"x::y\"\n::z\n", "a|b\n2: 12:30|x::y\n3: ~|z", "“::”" },
  { "/separator/around-a-bar", "a|~|b\n1|~|x\n", "a|b\n2: 1|x", "“|~|”" },
  { "/separator/two-bars", "a||b\n1||x|y\n2||z\n", "a|b\n2: 1|x|y\n3: 2|z", "“||”" },
  { "/separator/outside-ascii", "a§b\n£1§ü\n", "a|b\n2: £1|ü", "“§”" },
  { "/separator/hash", "a#b\n1#Lee, Jo\n2#Ek, Bo\n", "a|b\n2: 1|Lee, Jo\n3: 2|Ek, Bo", "“#”" },
  { "/separator/beats-bars-in-the-data", "a|b::c\nx|y::1\nz::2\n", "a|b|c\n2: x|y|1\n3: z|2",
    "“::”" },
  { "/separator/control", "a\001b\n1\001x\n", "a|b\n2: 1|x", "U+0001" },
  { "/separator/hash-in-the-data", "Order #\n#1\n#2\n", "Order #\n2: #1\n3: #2" },
  { "/separator/colons-in-the-data", "name\na::b\nc::d\n", "name\n2: a::b\n3: c::d" },
  { "/separator/colons-above-numbers", "a:b\nx:1\ny:2\n", "a|b\n2: x|1\n3: y|2", "“:”" },
  { "/separator/colons-in-doubt", "a:b\nx:y\n", "a:b\n2: x:y", "“separator”" },
  { "/separator/set", "a and b\n1 and \"x\" \n", "a|b\n2: 1|x", NULL, WITH (.separator = " and ") },
  { "/separator/stray-quotes", "id::v::n\n1::\"x::5\n2::y::6\n3::z::7\n4::w\"::8\n",
    "id|v|n\n2: 1|\"x::5|~ !quote\n3: 2|y|6\n4: 3|z|7\n5: 4|w\"|8", NULL,
    WITH (.separator = "::") },

  { "/spaces/runs", "a  b c\n 10  2   3 \n4    50  6\n", "a|b|c\n2: 10|2|3\n3: 4|50|6",
    "one or more" },
  { "/spaces/two-or-more", "name  town\nAnn Lee  New York\nBo  Rome\n",
    "name|town\n2: Ann Lee|New York\n3: Bo|Rome", "two or more" },
  { "/spaces/quoted", "\"a\" \"b\"\n\"x y\" 1\n", "a|b\n2: x y|1", "one or more" },
  { "/spaces/known-names", "id qty\nA1 5\n", "id|qty\n2: A1|5", "one or more",
    .expected = "id,qty" },
  { "/spaces/in-doubt", "Date of birth\n4 Nov 2016\n15 May 2017\n",
    "Date of birth\n2: 4 Nov 2016\n3: 15 May 2017", "“separator”" },
  { "/spaces/measurements", "x y\n1.5 2\n30 4\n", "x|y\n2: 1.5|2\n3: 30|4", "one or more" },
  { "/spaces/telephone-numbers", "Phone number\n030 123\n0211 45\n",
    "Phone number\n2: 030 123\n3: 0211 45", "“separator”" },
  { "/spaces/set", "a b\n1 \t 2\n", "a|b\n2: 1|2", NULL, WITH (.separator = "spaces") },

  { "/widths/set", "idnamen\n01Zoë 5\n02    \n03\n04Bo  67\n",
    "id|name|n\n2: 01|Zoë|5\n3: 02|~|~\n4: 03|~|~\n5: 04|Bo|6 !long", NULL,
    WIDTHS ("2", "4", "1") },
  { "/widths/quotes-are-data", "a b\n\"x,\n", "a|b\n2: \"x|,", NULL, WIDTHS ("2", "1") },
  { "/widths/lined-up", "id  item    qty\nA1  nut       5\nA2  5\" pin    6\nA3            7\n",
    "id|item|qty\n2: A1|nut|5\n3: A2|5\" pin|6\n4: A3|~|7", "4,7,4" },
  { "/widths/spaces-in-columns",
    "when              unit price  n\n2024-01-31 09:30  1.5         1\n2024-02-01 10:00  2.5       "
    "  2\n",
    "when|unit price|n\n2: 2024-01-31 09:30|1.5|1\n3: 2024-02-01 10:00|2.5|2", "18,12,1" },
  { "/widths/below-a-title",
    "Stock report for Monday\n\nid  item  qty\nA1  nut     5\nA2  cog     6\n",
    "id|item|qty\n4: A1|nut|5\n5: A2|cog|6", "lined up" },
  { "/widths/data-frame", "   mpg cyl\n1 21.0   6\n2 22.8   4\n",
    "column_1|mpg|cyl\n2: 1|21.0|6\n3: 2|22.8|4", "lined up" },
  { "/widths/no-break-spaces", "id\u00a0\u00a0n\nA\u00a0\u00a0\u00a05\n", "id|n\n2: A|5", "4,1" },
  { "/widths/sql-shell", "id  item\n--- ----\n  1 nut\n  2 cog\n\n(2 rows affected)\n",
    "id|item\n3: 1|nut\n4: 2|cog", "count of rows" },
  { "/widths/below-comments",
    "# Some data\n# from here, too\n1958   3   5.70\n1958   4   7.45\n1958  10   7.51\n",
    "column_1|column_2|column_3\n3: 1958|3|5.70\n4: 1958|4|7.45\n5: 1958|10|7.51", "lined up" },
  { "/widths/padded-cells", "Us\nname,  town\nAnn,   Rome\nBo,    Oslo\n",
    "name|town\n3: Ann|Rome\n4: Bo|Oslo", "row 2" },
  { "/widths/with-commas", "id  name     kg\n1   Lee, Jo  5\n2   Ek, Bo   6\n",
    "id|name|kg\n2: 1|Lee, Jo|5\n3: 2|Ek, Bo|6", "lined up" },
  { "/widths/in-doubt", "Codenameqty\nA001nuts005\nA002cogs006\n",
    "Codenameqty\n2: A001nuts005\n3: A002cogs006", "“widths”" },
};

static char *
dup_notes (LgReader *reader)
{
  g_autofree char *of_scan = lg_reader_dup_scan_note (reader);
  GString *notes = g_string_new (of_scan);

  for (guint i = 0; i < reader->layout.notes->len; i++)
    g_string_append (notes, reader->layout.notes->pdata[i]);
  return g_string_free (notes, FALSE);
}

static void
cut_into_parts (LgReader *reader, guint32 size)
{
  LgText *text = reader->input;

  text->part_size = size;
  reader->n_parts = (text->end - text->start + size - 1) / size;
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) expected = g_strsplit (c->expected != NULL ? c->expected : "", ",", -1);
  g_autoptr (LgReader) reader = lg_test_open ("extract.txt", c->text, -1, c->settings,
                                              (const char *const *) expected, &error);
  g_autofree char *notes = NULL;

  g_assert_no_error (error);
  lg_test_assert_shows (reader, c->wanted);
  notes = dup_notes (reader);
  if (c->note != NULL)
    lg_assert_contains (notes, c->note);
  else
    g_assert_cmpstr (notes, ==, "");
  for (guint32 size = 1; size < 6; size += 2)
    {
      cut_into_parts (reader, size);
      lg_test_assert_shows (reader, c->wanted);
    }
}

static void
test_late_escape (void)
{
  g_autoptr (GString) text = g_string_new ("a,b\n");
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *notes = NULL;

  lg_test_repeat (text, "1,\"a plain cell\"\n", 5000);
  g_string_append (text, "2,\"5\\\" pin\"\n3,\"C:\\\"\n");
  reader = lg_test_open ("late.csv", text->str, -1, NULL, NULL, NULL);
  shown = lg_test_show (reader, (LgScan){ .n_threads = 3 }, NULL);
  notes = dup_notes (reader);
  g_assert_true (g_str_has_suffix (shown, "\n5002: 2|5\" pin\n5003: 3|C:\\"));
  lg_assert_contains (notes, "\\\" was read");
}

/* Escapes that show only late count for the whole text, but paths and JSON in cells show none. */
static void
test_late_escapes_count_everywhere (void)
{
  static const char *const endings[][3] = {
    { "2,\"say \\\"hi\\\"\nnow\"\n", "2: 0|a\\b", "5003: 2|say \"hi\"\nnow" },
    { "2,\"C:\\\"\n", "2: 0|a\\\\b", "5003: 2|C:\\" },
    { "2,\"{\"\"k\"\": \"\"x\\\"\"y\"\"}\"\n", "2: 0|a\\\\b", "5003: 2|{\"k\": \"x\\\"y\"}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autoptr (GString) text = g_string_new ("a,b\n0,\"a\\\\b\"\n");
      g_autoptr (LgReader) reader = NULL;
      g_autofree char *shown = NULL;

      lg_test_repeat (text, "1,\"a plain cell\"\n", 5000);
      g_string_append (text, endings[i][0]);
      reader = lg_test_open ("late.csv", text->str, -1, NULL, NULL, NULL);
      shown = lg_test_show (reader, (LgScan){ .n_threads = 3 }, NULL);
      lg_assert_contains (shown, endings[i][1]);
      g_assert_true (g_str_has_suffix (shown, endings[i][2]));
    }
}

static void
test_late_row_out_of_line (void)
{
  g_autoptr (GString) text = g_string_new ("id  name  kg\n");
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *shown = NULL;

  lg_test_repeat (text, "1   Ann   5\n", 1200);
  g_string_append (text, "2   Bo    1234567\n3   Roberta 6\n");
  reader = lg_test_open ("late.txt", text->str, -1, NULL, NULL, NULL);
  shown = lg_test_show (reader, (LgScan){ .n_threads = 3 }, NULL);
  g_assert_true (g_str_has_suffix (shown, "\n1202: 2|Bo|1234567\n1203: 3   Roberta 6|~|~ !long"));
}

static void
test_faults_name_settings (void)
{
  const LgRecord escaped = { lg_cell_from_string ("\"a\\\"b"), .flags = LG_RECORD_BAD_QUOTE };
  const LgRecord extra = { lg_cell_from_string ("abc"), .flags = LG_RECORD_EXTRA_CELLS };
  g_autofree char *of_escape =
      lg_record_dup_message (&escaped, &(LgLayout){ .dialect = &(LgDialect){ ",", .quote = '"' } });
  g_autofree char *of_widths =
      lg_record_dup_message (&extra, &(LgLayout){ .dialect = &(LgDialect){ .n_widths = 2 } });

  lg_assert_contains (of_escape, "“escape”");
  lg_assert_contains (of_widths, "“widths”");
  lg_test_assert_refused ("abc\nxyz\n", -1, WIDTHS ("1", "1"), LG_READ_ERROR_SETTING, "“widths”");
  lg_test_assert_refused ("a\n", -1, WITH (.separator = "more than sixteen bytes"),
                          LG_READ_ERROR_SETTING, "“separator”");
}

static gboolean
collect_cells (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  for (guint row = 0; row < batch->n_rows; row++)
    for (guint column = 0; column < batch->n_columns; column++)
      g_string_append_printf (data, "%u[%.*s]", batch->records[row].flags,
                              (int) lg_batch_column (batch, column)[row].len,
                              lg_batch_column (batch, column)[row].len > 0
                                  ? lg_batch_column (batch, column)[row].text
                                  : "");
  return TRUE;
}

/* What is written in a dialect reads back the same, in one part or many, on any number of threads.
 */
static void
test_round_trip (gconstpointer data)
{
  static const char *const pieces[] = { "x", "é", " ", "\\", "\"", "'",
                                        ":", "§", "£", "N",  "\t", "\n" };
  const LgReadSettings *settings = data;
  gboolean has_widths = lg_read_settings_has_widths (settings);
  const char *header = has_widths ? "a     b     c\n" : "a\n";
  g_autoptr (LgReader) writer = lg_test_open ("a.txt", header, -1, settings, NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (18);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) wanted = g_string_new (NULL);
  g_autoptr (LgReader) reader = NULL;
  const guint columns[] = { 0, 1, 2 };
  LgCell cells[] = { { "a", 1 }, { "b", 1 }, { "c", 1 } };

  g_assert_true (lg_dialect_append_row (writer, text, columns, cells, 3, NULL));
  for (guint row = 0; row < 3000; row++)
    {
      char texts[3][16];

      for (guint column = 0; column < 3; column++)
        {
          g_strlcpy (texts[column], "x", sizeof texts[column]);
          for (gint n = g_rand_int_range (random, 0, 4); n > 0; n--)
            g_strlcat (texts[column],
                       pieces[g_rand_int_range (
                           random, 0, G_N_ELEMENTS (pieces) - (settings->escape == NULL))],
                       sizeof texts[column]);
          g_strlcat (texts[column], row % 2 == 0 ? "x" : "\\", sizeof texts[column]);
          cells[column] = lg_cell_from_string (texts[column]);
          g_string_append_printf (wanted, "0[%s]", texts[column]);
        }
      g_assert_true (lg_dialect_append_row (writer, text, columns, cells, 3, NULL));
    }
  reader = lg_test_open ("b.txt", text->str, -1, settings, NULL, NULL);
  for (guint n_threads = 1; n_threads < 4; n_threads++)
    {
      g_autoptr (GString) read = g_string_new (NULL);
      LgScan scan = { .n_threads = n_threads, .merge = collect_cells, .data = read };

      g_assert_true (lg_reader_scan (reader, &scan, NULL, NULL));
      g_assert_cmpstr (read->str, ==, wanted->str);
      cut_into_parts (reader, 1000 / n_threads);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_case);
  g_test_add_func ("/late-escapes-count-everywhere", test_late_escapes_count_everywhere);
  g_test_add_func ("/escaped-quotes/far-down", test_late_escape);
  g_test_add_func ("/widths/out-of-line-far-down", test_late_row_out_of_line);
  g_test_add_func ("/faults/name-settings", test_faults_name_settings);
  g_test_add_data_func ("/round-trip/long-separator", WITH (.separator = "::", .quote = "\""),
                        test_round_trip);
  g_test_add_data_func ("/round-trip/single-quotes", WITH (.separator = "§", .quote = "'"),
                        test_round_trip);
  g_test_add_data_func ("/round-trip/spaces", WITH (.separator = "spaces", .quote = "\""),
                        test_round_trip);
  g_test_add_data_func ("/round-trip/enclosed-escapes",
                        WITH (.separator = ",", .escape = "backslash", .quote = "\""),
                        test_round_trip);
  g_test_add_data_func ("/round-trip/bare-escapes",
                        WITH (.separator = "::", .escape = "backslash", .quote = "none"),
                        test_round_trip);
  g_test_add_data_func ("/round-trip/widths", WIDTHS ("6", "6", "6"), test_round_trip);
  return g_test_run ();
}
