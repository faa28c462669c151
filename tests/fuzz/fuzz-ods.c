/* OpenDocument spreadsheets. The input is content.xml, and is zipped here. */
#include "lg-fuzz.h"

#include "../read/lg-test-zip.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GString) zip = g_string_new (NULL);
  g_autoptr (LgReader) reader = NULL;
  struct archive *archive = lg_test_archive_new (zip, "zip", NULL);

  archive_write_zip_set_compression_store (archive);
  lg_test_archive_add (archive, "mimetype", "x", 1);
  lg_test_archive_add (archive, "content.xml", data, size);
  archive_write_free (archive);
  reader = lg_fuzz_open (zip->str, zip->len, NULL);
  if (reader != NULL)
    g_free (lg_fuzz_scan (reader));
  return 0;
}
