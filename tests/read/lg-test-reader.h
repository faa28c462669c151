/* Reads a file and shows what came, as short text:
 *
 *   id|name          the headers
 *   2: 1|Ann         a record's row, and its cells; ~ is null
 *   3/4: 2|~ !short  its line, if that differs, and what is wrong with it */
#pragma once

#include "lg-test-support.h"
#include "read/lg-reader.h"

#define UNSET .header_row = -1 /* NOLINT(bugprone-macro-parentheses): it is a designator */

static inline gboolean
lg_test_show_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  static const char *const faults[] = { " !long", " !short", " !quote", " !json", " !total" };

  g_assert_cmpuint (batch->n_rows, >, 0);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      const LgRecord *record = &batch->records[row];

      g_string_append_printf (data, "\n%u", record->row);
      if (record->line != 0 && record->line != record->row)
        g_string_append_printf (data, "/%u", record->line);
      for (guint column = 0; column < batch->n_columns; column++)
        {
          LgCell cell = lg_batch_column (batch, column)[row];

          g_string_append (data, column == 0 ? ": " : "|");
          g_string_append_len (data, cell.text != NULL ? cell.text : "~", MAX (cell.len, 1));
        }
      for (guint bit = 0; bit < G_N_ELEMENTS (faults); bit++)
        g_string_append (data, record->flags & (1u << bit) ? faults[bit] : "");
    }
  return TRUE;
}

/* Returns: (transfer full): the text, or NULL with @error set. */
static inline char *
lg_test_show (LgReader *reader, LgScan scan, GError **error)
{
  g_autofree char *headers = g_strjoinv ("|", lg_reader_get_layout (reader)->headers);
  GString *shown = g_string_new (headers);

  scan.merge = lg_test_show_batch;
  scan.data = shown;
  return g_string_free (shown, !lg_reader_scan (reader, &scan, NULL, error));
}

static inline LgReader *
lg_test_open (const char *name, const char *bytes, gssize size, const LgReadSettings *settings,
              const char *const *expected, GError **error)
{
  g_autofree char *path = lg_test_path (name);
  g_autoptr (LgExtract) extract = NULL;

  g_assert_true (
      g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  extract = lg_extract_open (path, NULL, error);
  return extract != NULL ? lg_reader_open (extract, settings, expected, NULL, error) : NULL;
}

static inline void
lg_test_assert_shows (LgReader *reader, const char *wanted)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = lg_test_show (reader, (LgScan){ .n_threads = 2 }, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (shown, ==, wanted);
}

static inline void
lg_test_assert_reads (const char *bytes, gssize size, const LgReadSettings *settings,
                      const char *wanted)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgReader) reader = lg_test_open ("extract", bytes, size, settings, NULL, &error);

  g_assert_no_error (error);
  lg_test_assert_shows (reader, wanted);
}

/* Opening or scanning must fail, with a message that has the file's name and @words. */
static inline void
lg_test_assert_refused (const char *bytes, gssize size, const LgReadSettings *settings,
                        LgReadError code, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgReader) reader = lg_test_open ("refused", bytes, size, settings, NULL, &error);

  if (reader != NULL)
    g_assert_false (lg_reader_scan (reader, &(LgScan){ .n_threads = 3 }, NULL, &error));
  g_assert_error (error, LG_READ_ERROR, (int) code);
  lg_assert_contains (error->message, "refused");
  lg_assert_contains (error->message, words);
}

static inline void
lg_test_repeat (GString *text, const char *piece, gsize n_times)
{
  gsize start = text->len, size = strlen (piece);

  g_string_set_size (text, start + size * n_times);
  memcpy (text->str + start, piece, MIN (size, size * n_times));
  for (gsize done = size; done < size * n_times; done *= 2)
    memcpy (text->str + start + done, text->str + start, MIN (done, size * n_times - done));
}
