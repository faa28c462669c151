#include "lg-fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  return 0;
}

LgReader *
lg_fuzz_open (const void *bytes, gsize size, const LgReadSettings *settings)
{
  static const char *const expected[] = { "id", "name", NULL };
  int fd = memfd_create ("extract", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (GError) error = NULL;
  LgReader *reader = NULL;

  g_assert_cmpint (write (fd, bytes, size), ==, size);
  extract = lg_extract_open (path, NULL, &error);
  close (fd);
  if (extract != NULL)
    reader = lg_reader_open (extract, settings, size % 2 == 0 ? expected : NULL, NULL, &error);
  g_assert_true ((reader == NULL) == (error != NULL));
  g_assert_true (error == NULL || g_utf8_validate (error->message, -1, NULL));
  return reader;
}

static void
add_cell (GChecksum *sum, LgCell cell)
{
  const guint32 facts[] = { cell.text != NULL, cell.len, cell.flags };

  g_checksum_update (sum, (const guchar *) facts, sizeof facts);
  if (cell.text == NULL)
    return;
  g_assert_cmpuint (cell.len, >, 0);
  g_assert_true (g_utf8_validate_len (cell.text, cell.len, NULL));
  g_checksum_update (sum, (const guchar *) cell.text, cell.len);
}

static gboolean
add_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  g_assert_cmpuint (batch->n_rows, >, 0);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      const LgRecord *record = &batch->records[row];
      const guint32 facts[] = { batch->first_index + row, record->row, record->line,
                                record->n_cells, record->flags };

      g_checksum_update (data, (const guchar *) facts, sizeof facts);
      add_cell (data, record->text);
      for (guint column = 0; column < batch->n_columns; column++)
        add_cell (data, lg_batch_column (batch, column)[row]);
    }
  return TRUE;
}

char *
lg_fuzz_scan (LgReader *reader)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GError) error = NULL;

  /* How many records come before an error does depend on the parts. */
  if (!lg_reader_scan (reader, &(LgScan){ .merge = add_batch, .data = sum }, NULL, &error))
    return g_strdup (error->message);
  return g_strdup (g_checksum_get_string (sum));
}
