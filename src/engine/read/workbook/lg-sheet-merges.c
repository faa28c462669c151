/* The merged cells of a sheet of which only the first rows were parsed. They are listed after the
 * last row, and the rows give no sign of them: openpyxl leaves a covered cell out like any empty
 * one, and LibreOffice can keep a value in it. */
#include "read/workbook/lg-sheet-cells-private.h"

/* Of a name, of which the others may have been copied from some cell's text. */
#define LETTERS_TO_BE_SURE 6

/* Returns: the first place from @at on that can hold @word, and has @n_known of its letters for
 * certain; or else the length of @text, whose unknown bytes are 0. */
static gsize
find_word (const GString *text, gsize at, const char *word, guint n_known)
{
  for (gsize size = strlen (word); at + size <= text->len; at++)
    {
      const char *here = text->str + at;
      guint n_fitting = 0, n_same = 0;

      while (n_fitting < size && (here[n_fitting] == word[n_fitting] || here[n_fitting] == '\0'))
        n_same += here[n_fitting++] != '\0';
      if (n_fitting == size && n_same >= n_known)
        return at;
    }
  return text->len;
}

/* The list belongs between the rows and the page setup. In that, LibreOffice repeats so much of the
 * rows' markup that unknown bytes alone must not count. */
static gboolean
is_seen_to_have_none (LgContent *zip, const char *part)
{
  g_autoptr (GString) end = lg_zip_peek_end (zip, part);
  gsize after_rows = end != NULL ? find_word (end, 0, "sheetData", LETTERS_TO_BE_SURE) : 0;
  gsize page_setup;

  if (end == NULL || after_rows == end->len)
    return FALSE;
  page_setup = MIN (find_word (end, after_rows, "<printOptions", LETTERS_TO_BE_SURE),
                    find_word (end, after_rows, "<pageMargins", LETTERS_TO_BE_SURE));
  return find_word (end, after_rows, "mergeCell", 0) >= page_setup
         && find_word (end, page_setup, "mergeCell", 3) == end->len;
}

static void
start_element (LgXml *xml, const char *name, LgAttributes attributes)
{
  if (lg_xml_is_named (name, "mergeCell"))
    lg_sheet_cells_merge (xml->data, lg_attributes_get_range (attributes), xml);
}

static void
end_element (LgXml *xml, const char *name)
{
  xml->has_enough |= lg_xml_is_named (name, "mergeCells");
}

gboolean
lg_sheet_cells_read_merges (LgSheetCells *cells, LgContent *zip, const char *part,
                            GCancellable *cancellable, GError **error)
{
  LgXml xml = { start_element, end_element, cells, .skips_to = "mergeCells" };

  return is_seen_to_have_none (zip, part)
         || (lg_xml_parse (&xml, zip, part, cancellable, error)
             && lg_sheet_cells_seal (cells, error));
}
