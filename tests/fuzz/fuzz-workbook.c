/* Workbooks. A mutated zip rarely passes its checksums, so the input is a workbook's parts, one to
 * a line, and is zipped here. Input that starts like a zip is taken as it is. */
#include "lg-fuzz.h"

#include "../read/lg-test-zip.h"

static void
zip_parts (GString *out, const char *text, const char *end)
{
  static const char *const parts[] = { "xl/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml",
                                       "xl/workbook.xml", "xl/_rels/workbook.xml.rels" };
  static const char *const defaults[] = { "", "<sst/>", "<styleSheet/>",
                                          "<workbook><sheet name='S' id='one'/></workbook>",
                                          (LG_TEST_WORKBOOK_LINKS) };
  struct archive *archive = lg_test_archive_new (out, "zip", NULL);

  archive_write_zip_set_compression_store (archive);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      const char *line_end = memchr (text, '\n', end - text);
      gsize size = (line_end != NULL ? line_end : end) - text;

      lg_test_archive_add (archive, parts[i], size > 0 ? text : defaults[i],
                           size > 0 ? size : strlen (defaults[i]));
      text = line_end != NULL ? line_end + 1 : end;
    }
  archive_write_free (archive);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GString) zip = g_string_new (NULL);
  g_autoptr (LgReader) reader = NULL;
  const char *text = (const char *) data;

  if (size >= 2 && memcmp (text, "PK", 2) == 0)
    g_string_append_len (zip, text, (gssize) size);
  else
    zip_parts (zip, text, text + size);
  reader = lg_fuzz_open (zip->str, zip->len, NULL);
  if (reader != NULL)
    g_free (lg_fuzz_scan (reader));
  return 0;
}
