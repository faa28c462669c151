/* Files of many parts: threads, limits, and what can end a scan. */
#include "lg-test-reader.h"

#include <unistd.h>

#include "read/text/lg-chunk-private.h"
#include "read/lg-clean-private.h"

#define MIB ((gsize) 1 << 20)

static LgReader *
open_text (const GString *text)
{
  g_autoptr (GError) error = NULL;
  LgReader *reader = lg_test_open ("big.csv", text->str, (gssize) text->len, NULL, NULL, &error);

  g_assert_no_error (error);
  return reader;
}

static GString *
make_rows (const char *row, gsize n_rows)
{
  GString *text = g_string_new ("a,b\n");

  lg_test_repeat (text, row, n_rows);
  return text;
}

static void
test_threads_change_nothing (void)
{
  static const struct
  {
    const char *written, *read;
    guint n_lines;
  } cells[] = {
    { "plain", "plain", 1 },
    { "\"one\n9,like a row\n\"\"q\"\"\"", "one\n9,like a row\n\"q\"", 3 },
    { "\"\r\n,\"\"\r\n.\"", ",\"\r\n.", 3 },
    { " 東京e\u0308 ", "東京ë", 1 },
    { "", "~", 1 },
  };
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GString) text = g_string_new ("a,b\n");
  g_autoptr (GString) wanted = g_string_new ("a|b");
  g_autoptr (LgReader) reader = NULL;

  for (guint row = 2, line = 2; row < 60000; row++)
    {
      guint pick = g_rand_int_range (random, 0, G_N_ELEMENTS (cells));

      g_string_append_printf (text, "%u,%s%s", row, cells[pick].written,
                              line_ends[g_rand_int_range (random, 0, 3)]);
      g_string_append_printf (wanted, line == row ? "\n%u" : "\n%u/%u", row, line);
      g_string_append_printf (wanted, ": %u|%s", row, cells[pick].read);
      line += cells[pick].n_lines;
    }
  reader = open_text (text);
  for (guint n_threads = 1; n_threads < 9; n_threads += 3)
    {
      g_autofree char *shown = lg_test_show (reader, (LgScan){ n_threads }, NULL);

      g_assert_true (g_str_equal (shown, wanted->str));
    }
}

typedef struct
{
  guint32 n_rows;
  guint32 n_flagged;
  double progress;
  guint32 fail_from; /* 0: never */
} Count;

static gboolean
count_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Count *count = data;

  g_assert_cmpuint (batch->first_index, ==, count->n_rows);
  g_assert_cmpfloat (batch->progress, >=, count->progress);
  count->progress = batch->progress;
  count->n_rows += batch->n_rows;
  for (guint row = 0; row < batch->n_rows; row++)
    count->n_flagged += batch->records[row].flags != 0;
  return TRUE;
}

static void
assert_counts (const GString *text, guint32 max_rows, guint32 n_rows, guint32 n_flagged)
{
  g_autoptr (LgReader) reader = open_text (text);
  g_autoptr (GError) error = NULL;
  Count count = { 0 };

  lg_reader_scan (reader, &(LgScan){ 4, max_rows, .merge = count_batch, .data = &count }, NULL,
                  &error);
  g_assert_no_error (error);
  g_assert_cmpuint (count.n_rows, ==, n_rows);
  g_assert_cmpuint (count.n_flagged, ==, n_flagged);
}

static void
test_bad_bytes_far_down (void)
{
  g_autoptr (GString) text = make_rows ("1,é\n", 50000);

  lg_test_repeat (text, "2,\xE9\n1,x\n", 50000);
  lg_test_assert_refused (text->str, -1, NULL, LG_READ_ERROR_ENCODING, "line 50002:");
  assert_counts (text, 50000, 50000, 0);
}

static void
test_totals_are_only_the_last_row (void)
{
  g_autoptr (GString) text = make_rows ("Total,1\n", 50000);

  assert_counts (text, 100, 100, 0);
  assert_counts (text, 0, 50000, 1);
  lg_test_repeat (text, ",\n", 200000);
  assert_counts (text, 0, 50000, 1);
}

static void
test_late_data_in_an_unnamed_column (void)
{
  g_autoptr (GString) text = g_string_new ("a,,\n");
  g_autoptr (LgReader) reader = NULL;

  lg_test_repeat (text, "1,,\n", 50000);
  g_string_append (text, "2,,late\n");
  reader = open_text (text);
  g_assert_cmpstrv (lg_reader_get_layout (reader)->headers,
                    ((const char *[]){ "a", "column_3", NULL }));
}

static void
test_stray_quotes (void)
{
  g_autoptr (GString) many = make_rows ("1,x\n2,\"y\n", 50000);
  g_autoptr (GString) one = g_string_new ("a,b\n1,\"never closed\n");
  g_autofree char *cell = g_strnfill (1020, 'x');
  g_autofree char *row = g_strconcat ("1,", cell, "\n", NULL);

  assert_counts (many, 0, 100000, 50000);
  lg_test_repeat (one, row, 17000);
  assert_counts (one, 0, 17001, 1);
  g_string_append (one, "\"\n");
  lg_test_assert_refused (one->str, -1, NULL, LG_READ_ERROR_LIMIT, "line 2");
}

static void
test_record_limit (void)
{
  g_autoptr (GString) text = g_string_new ("a,b\n1,2\n3,");

  lg_test_repeat (text, "x", 16 * MIB - 2);
  g_string_append (text, "\r\n4,5\n");
  assert_counts (text, 0, 3, 0);
  g_string_insert_c (text, 20, 'x');
  lg_test_assert_refused (text->str, -1, NULL, LG_READ_ERROR_LIMIT,
                          "line 3: the row is longer than the limit of 16 MiB");
}

static void
test_column_limit (void)
{
  g_autoptr (GString) text = g_string_new ("c");

  lg_test_repeat (text, ",c", 1899);
  lg_test_repeat (text, ",", 5000);
  g_string_append (text, "\n");
  lg_test_repeat (text, "x\n", 3000);
  assert_counts (text, 0, 3000, 3000);
  g_string_prepend (text, "c,");
  lg_test_assert_refused (text->str, -1, NULL, LG_READ_ERROR_LIMIT, "1,900 columns");
}

static gboolean
fail_from_row (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  guint32 index = MAX (((Count *) data)->fail_from, batch->first_index);

  if (index >= batch->first_index + batch->n_rows)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%u", index);
  return FALSE;
}

static void
test_first_error_wins (void)
{
  g_autoptr (GString) text = make_rows ("1,2\n", 200000);
  g_autoptr (LgReader) reader = open_text (text);
  g_autoptr (GError) error = NULL;
  Count count = { .fail_from = 70000 };

  g_assert_false (lg_reader_scan (
      reader, &(LgScan){ 8, .work = fail_from_row, .merge = count_batch, .data = &count }, NULL,
      &error));
  g_assert_cmpstr (error->message, ==, "70000");
  g_assert_cmpuint (count.n_rows, <=, 70000);
}

static gboolean
cancel (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  g_cancellable_cancel (data);
  return TRUE;
}

static gboolean
shrink (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  g_assert_cmpint (truncate (data, 1000), ==, 0);
  return TRUE;
}

static void
test_cancelled_or_shrunk (void)
{
  g_autoptr (GString) text = make_rows ("1,2\n", 200000);
  g_autoptr (LgReader) reader = open_text (text);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *path = lg_test_path ("big.csv");
  g_autoptr (GError) error = NULL;

  lg_reader_scan (reader, &(LgScan){ 3, .merge = cancel, .data = cancellable }, cancellable,
                  &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&error);
  lg_reader_scan (reader, &(LgScan){ 3, .merge = shrink, .data = path }, NULL, &error);
  g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_CHANGED);
}

static void
test_vector_paths_agree (void)
{
  static const char alphabet[] = "a;'\r\n,\"\0\x7F\x80\xBF\xC0\xC1\xC2\xCB\xCC\xFF";
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  guint64 first[3][64], other[3][64];
  char text[64 * 64];

  for (gsize i = 0; i < sizeof text; i++)
    text[i] = alphabet[g_rand_int_range (random, 0, sizeof alphabet)];
  lg_mark_funcs ()[0](text, 64, ';', '\'', (LgMarks){ first[0], first[1], first[2] });
  g_assert_cmpuint (lg_marks_next (first[0], 0), ==,
                    MIN ((char *) memchr (text, ';', 999),
                         MIN ((char *) memchr (text, '\r', 999), (char *) memchr (text, '\n', 999)))
                        - text);
  for (const LgMarkFunc *mark = lg_mark_funcs () + 1; *mark != NULL; mark++)
    {
      (*mark) (text, 64, ';', '\'', (LgMarks){ other[0], other[1], other[2] });
      g_assert_cmpmem (other, sizeof other, first, sizeof first);
    }
}

/* The short cut in normalising rests on this list. */
static void
test_stable_characters (void)
{
  for (gunichar c = 1; c < 0x20000; c++)
    {
      char text[8] = { 0 };
      g_autofree char *normal = NULL;
      gunichar first, second;

      if (g_unichar_decompose (c, &first, &second) && second != 0
          && g_unichar_compose (first, second, &first))
        g_assert_false (lg_unichar_is_stable (second));
      if (!lg_unichar_is_stable (c))
        continue;
      g_unichar_to_utf8 (c, text);
      normal = g_utf8_normalize (text, -1, G_NORMALIZE_NFC);
      g_assert_cmpstr (normal, ==, text);
      g_assert_cmpint (g_unichar_combining_class (c), ==, 0);
    }
}

static void
test_rows_in_memory (void)
{
  static const char *const headers[] = { "a", "b", NULL };
  g_autoptr (LgRowList) rows = lg_row_list_new (2);

  lg_row_list_append (rows, (LgCell[]){ lg_cell_from_string (" x "), LG_CELL_NULL });
  lg_row_list_append (rows, (LgCell[]){ lg_cell_from_string ("Total"), lg_cell_from_string ("") });
  g_assert_true (lg_row_list_seal (rows, NULL));
  for (gboolean native = FALSE; native <= TRUE; native++)
    {
      g_autoptr (LgExtract) extract = lg_extract_new_for_rows ("edits", headers, rows, native);
      g_autoptr (LgReader) reader = lg_reader_open (extract, NULL, NULL, NULL, NULL);

      lg_test_assert_shows (reader,
                            native ? "a|b\n0:  x |~\n0: Total|~" : "a|b\n0: x|~\n0: Total|~");
    }
}

static void
test_listing (void)
{
  g_autoptr (LgReader) reader =
      lg_test_open ("a.csv", "a,b\n1,2\n\n3\n4,5\n", -1, NULL, NULL, NULL);
  g_autoptr (LgListing) listing = lg_reader_list (reader, 2, NULL, NULL);
  LgCell cells[3];

  g_assert_cmpuint (lg_listing_get_n_rows (listing), ==, 2);
  g_assert_cmpstr (lg_listing_get_titles (listing)[2], ==, "b");
  lg_listing_get_row (listing, 1, cells);
  g_assert_cmpstr (cells[0].text, ==, "4");
  g_assert_cmpstr (cells[1].text, ==, "3");
  g_assert_null (cells[2].text);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/scan/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func ("/scan/bad-bytes-far-down", test_bad_bytes_far_down);
  g_test_add_func ("/scan/totals-are-only-the-last-row", test_totals_are_only_the_last_row);
  g_test_add_func ("/scan/late-data-in-an-unnamed-column", test_late_data_in_an_unnamed_column);
  g_test_add_func ("/scan/stray-quotes", test_stray_quotes);
  g_test_add_func ("/scan/record-limit", test_record_limit);
  g_test_add_func ("/scan/column-limit", test_column_limit);
  g_test_add_func ("/scan/first-error-wins", test_first_error_wins);
  g_test_add_func ("/scan/cancelled-or-shrunk", test_cancelled_or_shrunk);
  g_test_add_func ("/scan/vector-paths-agree", test_vector_paths_agree);
  g_test_add_func ("/scan/stable-characters", test_stable_characters);
  g_test_add_func ("/scan/rows-in-memory", test_rows_in_memory);
  g_test_add_func ("/scan/listing", test_listing);
  return g_test_run ();
}
