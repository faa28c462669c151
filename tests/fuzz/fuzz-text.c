/* Delimited text and JSON. The first byte chooses the settings, and the rest is the file,
 * whose records must not depend on where it is cut into parts. */
#include "lg-fuzz.h"

#include "exchange/suggest/lg-suggest.h"
#include "read/text/lg-text-private.h"

static void
suggest (LgReader *reader)
{
  g_autoptr (LgInspection) inspection =
      lg_inspection_new (reader, NULL, 1, 2, NULL, NULL, NULL, NULL);
  g_autoptr (GPtrArray) suggestions = inspection != NULL ? lg_suggest (inspection) : NULL;
  LgConfig *config = inspection != NULL
                         ? lg_suggest_build_config (inspection, suggestions, "t", NULL, NULL)
                         : NULL;

  g_clear_pointer (&config, lg_config_unref);
}

/* An input may start with 0xFF and this choice, before the byte of the other settings. */
static void
choose_dialect (LgReadSettings *settings, guint8 choice)
{
  static const char *const separators[] = { NULL, "::", "§", "spaces", "  ", "tab", "|~|" };

  if ((choice & 7) == G_N_ELEMENTS (separators))
    settings->widths = g_strsplit ("2,1,5,3", ",", -1);
  else if (choice & 7)
    {
      g_free (settings->separator);
      settings->separator = g_strdup (separators[choice & 7]);
    }
  if (choice & 8)
    settings->escape = g_strdup (choice & 0x10 ? "none" : "backslash");
  if ((choice & 0x20) && settings->quote == NULL)
    settings->quote = g_strdup ("'");
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *whole = NULL;
  g_autofree char *in_parts = NULL;
  guint8 dialect = 0;
  LgText *text;

  if (size > 2 && data[0] == 0xFF)
    {
      dialect = data[1];
      data += 2;
      size -= 2;
    }
  if (size == 0)
    return 0;
  settings->verbatim = data[0] & 1;
  settings->header_row = (data[0] >> 1 & 3) - 1;
  settings->footer_rows = data[0] >> 3 & 1;
  settings->separator = data[0] & 0x10 ? NULL : g_strdup (",");
  settings->quote = data[0] & 0x40 ? g_strdup ("") : NULL;
  settings->encoding = data[0] & 0x80 ? g_strdup ("utf-16le") : NULL;
  choose_dialect (settings, dialect);
  reader = lg_fuzz_open (data + 1, size - 1, settings);
  if (reader == NULL || reader->input_class != &lg_text_class || reader->n_parts == 0)
    return 0;
  whole = lg_fuzz_scan (reader);
  if (reader->layout.n_columns < 16)
    suggest (reader);

  text = reader->input;
  text->part_size = size / 8 + 1;
  reader->n_parts = (text->end - text->start + text->part_size - 1) / text->part_size;
  in_parts = lg_fuzz_scan (reader);
  g_assert_cmpstr (in_parts, ==, whole);
  return 0;
}
