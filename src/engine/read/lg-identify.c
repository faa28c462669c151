/* Tells kinds of file apart by what is in them, as their names often mislead. */
#include "read/lg-archive-private.h"

#include <glib/gi18n-lib.h>

#define HEAD_SIZE 512
#define BYTES(literal) (literal), sizeof (literal) - 1

static const char other_archive[] = N_ ("It is a tar, 7z or RAR archive. Unpack it, or pack its "
                                        "files as .zip.");
static const char markup[] = N_ ("It is an HTML or XML document, whatever its name says. Open it "
                                 "in a spreadsheet program and save it as .xlsx or CSV.");

static const struct
{
  const char *magic;
  gsize size;
  LgPacking packing;
  const char *refusal;
  gsize offset;
} signatures[] = {
  { BYTES ("\x1F\x8B"), LG_PACKING_GZIP },
  { BYTES ("\xFD\x37zXZ\0"), LG_PACKING_STREAM },
  { BYTES ("\x28\xB5\x2F\xFD"), LG_PACKING_STREAM },
  { BYTES ("\x50\x2A\x4D\x18"), LG_PACKING_STREAM }, /* zstd, written in parallel */
  { BYTES ("1AY&SY"), LG_PACKING_STREAM, .offset = 4 },
  { BYTES ("PK\3\4"), LG_PACKING_ZIP },
  { BYTES ("PK\5\6"), LG_PACKING_ZIP },
  { BYTES ("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
    .refusal = N_ ("It is an Excel 97–2003 workbook (.xls) or a password-protected one. Open it "
                   "and save it as .xlsx without a password, or as CSV.") },
  { BYTES ("%PDF-"), .refusal = N_ ("It is a PDF document. Ask for the data as CSV or .xlsx.") },
  { BYTES ("PAR1\x15"), .refusal = N_ ("It is a Parquet file. Export it as CSV or JSON Lines.") },
  { BYTES ("SQLite format 3\0"),
    .refusal = N_ ("It is a project or another SQLite database. Export its table as CSV.") },
  { BYTES ("7z\xBC\xAF\x27\x1C"), .refusal = other_archive },
  { BYTES ("Rar!\x1A\x07"), .refusal = other_archive },
  { BYTES ("ustar\0"), .refusal = other_archive, .offset = 257 },
  { BYTES ("ustar  \0"), .refusal = other_archive, .offset = 257 },
};

/* A zip is told by a file that it has; the first match counts. */
static const struct
{
  const char *member;
  const char *refusal; /* NULL for a workbook */
} zip_kinds[] = {
  { "xl/workbook.bin",
    N_ ("It is a binary workbook (.xlsb). Open it and save it as .xlsx or CSV.") },
  { "word/document.xml",
    N_ ("It is a Word document. Copy its table into a workbook, and save that as .xlsx.") },
  { "[Content_Types].xml", NULL },
  { "xl/workbook.xml", NULL },
  { "META-INF/manifest.xml",
    N_ ("It is an OpenDocument file (.ods). Open it and save it as .xlsx or CSV.") },
  { "mimetype", N_ ("It is an OpenDocument file (.ods). Open it and save it as .xlsx or CSV.") },
  { "Index/Document.iwa", N_ ("It is a Numbers document. Export it as .xlsx or CSV.") },
};

static gboolean
refuse (const char *name, const char *refusal, GError **error)
{
  /* Translators: a file's name, then sentences on what it is and what to do. */
  g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
               _ ("%s cannot be read as an extract. %s"), name, _ (refusal));
  return FALSE;
}

static gboolean
is_markup (const char *text)
{
  static const char *const starts[] = { "<?xml", "<!doctype html", "<html", "<table" };

  text += strspn (text, "\xEF\xBB\xBF \t\r\n");
  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_ascii_strncasecmp (text, starts[i], strlen (starts[i])) == 0)
      return TRUE;
  return FALSE;
}

gboolean
lg_content_identify (const LgContent *content, LgPacking *packing, GError **error)
{
  g_autoptr (GString) head = lg_content_peek (content, 0, HEAD_SIZE, error);

  *packing = LG_PACKING_NONE;
  if (head == NULL)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (head->len >= signatures[i].offset + signatures[i].size
        && memcmp (head->str + signatures[i].offset, signatures[i].magic, signatures[i].size) == 0)
      {
        *packing = signatures[i].packing;
        return signatures[i].refusal == NULL
               || refuse (content->name, signatures[i].refusal, error);
      }
  return !is_markup (head->str) || refuse (content->name, markup, error);
}

gboolean
lg_zip_identify (const char *name, const GPtrArray *members, gboolean *is_workbook, GError **error)
{
  *is_workbook = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (zip_kinds); i++)
    if (g_ptr_array_find_with_equal_func ((GPtrArray *) members, zip_kinds[i].member, g_str_equal,
                                          NULL))
      {
        *is_workbook = zip_kinds[i].refusal == NULL;
        return *is_workbook || refuse (name, zip_kinds[i].refusal, error);
      }
  return TRUE;
}
