/* The table of formats. They are told apart by what is in a file, as its name often misleads. */
#include "read/lg-format-private.h"

#include <glib/gi18n-lib.h>

#include "read/workbook/lg-libreoffice-private.h"

#define HEAD_SIZE 512
#define BYTES(literal) (literal), sizeof (literal) - 1

#define WORKBOOK_TRAITS(more_settings)                                                             \
  .settings = LG_TAKES_HEADER_ROW | LG_TAKES_FOOTER_ROWS | (more_settings),                        \
  .has_typed_cells = TRUE, .has_error_cells = TRUE, .exports_utf8 = TRUE

/* Each reader's file declares its functions in the same way. */
LgFormatOpenFunc lg_csv_open, lg_json_array_open, lg_json_lines_open, lg_markup_open, lg_rows_open,
    lg_sheet_open;
LgFormatSniffFunc lg_json_array_sniff, lg_json_lines_sniff;

/* Without its NULs, UTF-16 starts as other text does. */
static gboolean
sniff_markup (const GString *head)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < head->len; i++)
    g_string_append_len (text, head->str + i, head->str[i] != '\0');
  return g_regex_match_simple (
      "^<(\\?xml|!doctype html|!--|(html|head|meta|link|style|body|form|div"
      "|h[1-6]|table|(ss:)?workbook)[\\s>])",
      text->str + strspn (text->str, "\xEF\xBB\xBF\xFE\xFF \t\r\n"), G_REGEX_RAW | G_REGEX_CASELESS,
      0);
}

/* The first match counts. Text that matches none is in the last format. */
static const LgFormatRow formats[] = {
  { .format = { "xls", .endings = { "xls" }, WORKBOOK_TRAITS (0) },
    .magic = { { BYTES ("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1") } },
    .open = lg_sheet_open,
    .open_workbook = lg_workbook_open_xls,
    .needs_libreoffice = TRUE,
    .refusal = N_ ("It is an Excel 97–2003 workbook (.xls) or a password-protected one. Open it "
                   "and save it as .xlsx without a password, or as CSV.") },
  { .format = { "pdf" },
    .magic = { { BYTES ("%PDF-") } },
    .refusal = N_ ("It is a PDF document. Ask for the data as CSV or .xlsx.") },
  { .format = { "parquet" },
    .magic = { { BYTES ("PAR1\x15") } },
    .refusal = N_ ("It is a Parquet file. Export it as CSV or JSON Lines.") },
  { .format = { "sqlite" },
    .magic = { { BYTES ("SQLite format 3\0") } },
    .refusal = N_ ("It is a project or another SQLite database. Export its table as CSV.") },
  { .format = { "other_archive" },
    .magic = { { BYTES ("7z\xBC\xAF\x27\x1C") },
               { BYTES ("Rar!\x1A\x07") },
               { BYTES ("ustar\0"), .offset = 257 },
               { BYTES ("ustar  \0"), .offset = 257 } },
    .refusal = N_ ("It is a tar, 7z or RAR archive. Unpack it, or pack its files as .zip.") },
  { .format = { "markup", .endings = { "html", "htm" }, WORKBOOK_TRAITS (LG_TAKES_ENCODING) },
    .sniff_bytes = sniff_markup,
    .open = lg_markup_open,
    .needs_libreoffice = TRUE,
    .refusal = N_ ("It is an HTML or XML document, whatever its name says. Open it in a "
                   "spreadsheet program and save it as .xlsx or CSV.") },
  { .format = { "xlsb", .endings = { "xlsb" }, WORKBOOK_TRAITS (0) },
    .members = { "xl/workbook.bin" },
    .open = lg_sheet_open,
    .open_workbook = lg_workbook_open_xlsb,
    .needs_libreoffice = TRUE,
    .refusal = N_ ("It is a binary workbook (.xlsb). Open it and save it as .xlsx or CSV.") },
  { .format = { "docx" },
    .members = { "word/document.xml" },
    .refusal =
        N_ ("It is a Word document. Copy its table into a workbook, and save that as .xlsx.") },
  { .format = { "xlsx", .endings = { "xlsx", "xlsm" }, WORKBOOK_TRAITS (0) },
    .members = { "[Content_Types].xml", "xl/workbook.xml" },
    .open = lg_sheet_open,
    .open_workbook = lg_workbook_open_xlsx },
  { .format = { "ods", .endings = { "ods" }, WORKBOOK_TRAITS (0) },
    .members = { "META-INF/manifest.xml", "mimetype" },
    .open = lg_sheet_open,
    .open_workbook = lg_workbook_open_ods },
  { .format = { "numbers" },
    .members = { "Index/Document.iwa" },
    .refusal = N_ ("It is a Numbers document. Export it as .xlsx or CSV.") },
  { .format = { "rows" }, .open = lg_rows_open },
  { .format = { "json_lines", .endings = { "jsonl", "ndjson" },
                .settings = LG_TAKES_ENCODING | LG_TAKES_FOOTER_ROWS, .has_typed_cells = TRUE,
                .has_json_records = TRUE },
    .sniff_text = lg_json_lines_sniff,
    .open = lg_json_lines_open },
  { .format = { "json_array", .endings = { "json" },
                .settings = LG_TAKES_ENCODING | LG_TAKES_FOOTER_ROWS, .has_typed_cells = TRUE,
                .has_json_records = TRUE },
    .sniff_text = lg_json_array_sniff,
    .open = lg_json_array_open },
  { .format = { "delimited", .endings = { "csv", "tsv", "txt", "psv" },
                .settings = LG_TAKES_ENCODING | LG_TAKES_SEPARATOR | LG_TAKES_HEADER_ROW
                            | LG_TAKES_FOOTER_ROWS },
    .open = lg_csv_open },
};

static const struct
{
  const char *ending;
  LgPacking packing;
  LgMagic magic[2];
} packings[] = {
  { "gz", LG_PACKING_GZIP, { { BYTES ("\x1F\x8B") } } },
  { "xz", LG_PACKING_STREAM, { { BYTES ("\xFD\x37zXZ\0") } } },
  /* The second is how it starts when it was written in parallel. */
  { "zst", LG_PACKING_STREAM, { { BYTES ("\x28\xB5\x2F\xFD") }, { BYTES ("\x50\x2A\x4D\x18") } } },
  { "bz2", LG_PACKING_STREAM, { { BYTES ("1AY&SY"), .offset = 4 } } },
  { "zip", LG_PACKING_ZIP, { { BYTES ("PK\3\4") }, { BYTES ("PK\5\6") } } },
};

const LgFormatRow *
lg_format_find_row (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].format.name, name))
      return &formats[i];
  return NULL;
}

const LgFormat *
lg_format_find (const char *name)
{
  return (const LgFormat *) lg_format_find_row (name);
}

gboolean
lg_format_names_file (const LgFormat *format, const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_strv_contains (format->endings, dot + 1);
}

const LgFormat *
lg_format_find_by_ending (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (lg_format_names_file (&formats[i].format, lower))
      return &formats[i].format;
  return NULL;
}

const char *const *
lg_format_get_all_endings (void)
{
  static const char *endings[G_N_ELEMENTS (formats) * G_N_ELEMENTS (formats->format.endings)
                             + G_N_ELEMENTS (packings)];
  static gsize n_endings;
  gsize n = 0;

  if (!g_once_init_enter (&n_endings))
    return endings;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    for (const char *const *ending = formats[i].format.endings; *ending != NULL; ending++)
      endings[n++] = *ending;
  for (gsize i = 0; i < G_N_ELEMENTS (packings); i++)
    endings[n++] = packings[i].ending;
  g_once_init_leave (&n_endings, n);
  return endings;
}

static gboolean
has_magic (const GString *head, const LgMagic *magic, gsize n_magic)
{
  for (gsize i = 0; i < n_magic && magic[i].bytes != NULL; i++)
    if (head->len >= magic[i].offset + magic[i].size
        && memcmp (head->str + magic[i].offset, magic[i].bytes, magic[i].size) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
check_is_read (const char *name, const LgFormatRow *row, GError **error)
{
  if (row == NULL || row->refusal == NULL
      || (row->needs_libreoffice && lg_libreoffice_is_installed ()))
    return TRUE;
  if (row->needs_libreoffice)
    /* Translators: a file's name, then sentences on what it is and what to do. */
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                    _ ("%s cannot be read as an extract. %s Or install LibreOffice Calc, with "
                       "which Loadgate reads such files unless they have a password."),
                    name, _ (row->refusal));
  /* Translators: a file's name, then sentences on what it is and what to do. */
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                  _ ("%s cannot be read as an extract. %s"), name, _ (row->refusal));
}

gboolean
lg_content_identify (const LgContent *content, LgPacking *packing, const LgFormatRow **row,
                     GError **error)
{
  g_autoptr (GString) head = lg_content_peek (content, 0, HEAD_SIZE, error);

  *packing = LG_PACKING_NONE;
  *row = NULL;
  if (head == NULL)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (packings); i++)
    if (has_magic (head, packings[i].magic, G_N_ELEMENTS (packings[i].magic)))
      {
        *packing = packings[i].packing;
        return TRUE;
      }
  for (gsize i = 0; i < G_N_ELEMENTS (formats) && *row == NULL; i++)
    if (has_magic (head, formats[i].magic, G_N_ELEMENTS (formats[i].magic))
        || (formats[i].sniff_bytes != NULL && formats[i].sniff_bytes (head)))
      *row = &formats[i];
  return check_is_read (content->name, *row, error);
}

gboolean
lg_zip_identify (const char *name, GPtrArray *members, const LgFormatRow **row, GError **error)
{
  *row = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (formats) && *row == NULL; i++)
    for (gsize m = 0; m < G_N_ELEMENTS (formats[i].members) && formats[i].members[m] != NULL; m++)
      if (g_ptr_array_find_with_equal_func (members, formats[i].members[m], g_str_equal, NULL))
        *row = &formats[i];
  return check_is_read (name, *row, error);
}

/* The name decides when the first line is broken. */
const LgFormatRow *
lg_text_identify (const char *name, const GString *head)
{
  g_autofree char *unpacked = g_ascii_strdown (name, -1);
  char *dot = strrchr (unpacked, '.');

  for (gsize i = 0; dot != NULL && i < G_N_ELEMENTS (packings); i++)
    if (g_str_equal (dot + 1, packings[i].ending))
      *dot = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].sniff_text != NULL && formats[i].sniff_text (head))
      return &formats[i];
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].sniff_text != NULL && lg_format_names_file (&formats[i].format, unpacked))
      return &formats[i];
  return &formats[G_N_ELEMENTS (formats) - 1];
}
