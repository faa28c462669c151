/* A workbook's table of contents: its sheets, its date system and its number formats. */
#include "read/workbook/lg-workbook-private.h"

#include <glib/gi18n-lib.h>

#define MAX_INDEX_SIZE (256u << 20)

typedef struct
{
  LgWorkbook *workbook;
  GCancellable *cancellable;
  GHashTable *members;     /* in lower case, as links ignore case -> as in the zip */
  char *folder;            /* that links start from */
  GHashTable *sheet_parts; /* by the id of their link */
  char *main_part;
  char *styles_part;
  GHashTable *formats; /* 1 + id -> one of the workbook's, or NULL */
  gboolean in_formats;
  gboolean in_cell_styles;
  gboolean in_style;
  guint alternatives_start; /* how many styles came before the last AlternateContent */
  gboolean starts_alternative;
} Index;

static void
index_clear (Index *index)
{
  g_hash_table_unref (index->members);
  g_hash_table_unref (index->sheet_parts);
  g_hash_table_unref (index->formats);
  g_free (index->folder);
  g_free (index->main_part);
  g_free (index->styles_part);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Index, index_clear)

/* Returns: (transfer full) (nullable): the zip's name for the part that @target leads to. */
static char *
find_part (const Index *index, const char *target)
{
  g_autofree char *unescaped = g_uri_unescape_string (target, NULL);
  g_autofree char *path = g_canonicalize_filename (
      unescaped != NULL ? g_strdelimit (unescaped, "\\", '/') : target, index->folder);
  g_autofree char *lower = g_ascii_strdown (path + strspn (path, "/"), -1);

  return g_strdup (g_hash_table_lookup (index->members, lower));
}

static void
start_link (LgXml *xml, const char *name, LgAttributes attributes)
{
  Index *index = xml->data;
  g_autofree char *id = lg_attributes_dup (attributes, "Id");
  g_autofree char *type = lg_attributes_dup (attributes, "Type");
  g_autofree char *target = lg_attributes_dup (attributes, "Target");
  char **part = NULL;

  if (id == NULL || type == NULL || target == NULL)
    return;
  if (g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (index->sheet_parts, g_steal_pointer (&id), find_part (index, target));
  else if (g_str_has_suffix (type, "/officeDocument"))
    part = &index->main_part;
  else if (g_str_has_suffix (type, "/styles"))
    part = &index->styles_part;
  else if (g_str_has_suffix (type, "/sharedStrings"))
    part = &index->workbook->strings_part;
  if (part != NULL && *part == NULL)
    *part = find_part (index, target);
}

static void
add_sheet (Index *index, LgAttributes attributes)
{
  g_autofree char *id = lg_attributes_dup (attributes, "id");
  g_autofree char *name = lg_attributes_dup (attributes, "name");
  GString *unescaped;
  gpointer part;
  LgSheet *sheet;

  /* Charts and macros have sheets too, but no cells. */
  if (id == NULL || name == NULL
      || !g_hash_table_lookup_extended (index->sheet_parts, id, NULL, &part))
    return;
  unescaped = g_string_new (name);
  lg_xml_unescape (unescaped);
  sheet = g_new0 (LgSheet, 1);
  sheet->name = g_string_free (unescaped, FALSE);
  sheet->part = g_strdup (part);
  sheet->is_hidden = lg_attribute_is (attributes, "state", "hidden")
                     || lg_attribute_is (attributes, "state", "veryHidden");
  g_ptr_array_add (index->workbook->sheets, sheet);
}

/* XlsxWriter writes 0 for every formula. It asks for a calculation on loading, unless it is told
 * to leave that to the user; then only the version that it gives tells it from Excel. */
static gboolean
is_uncalculated (LgAttributes attributes)
{
  return lg_attributes_is_true (attributes, "fullCalcOnLoad")
         || (lg_attribute_is (attributes, "calcOnSave", "0")
             && lg_attribute_is (attributes, "calcId", "124519"));
}

static void
start_main (LgXml *xml, const char *name, LgAttributes attributes)
{
  Index *index = xml->data;

  if (g_str_equal (name, "sheet"))
    add_sheet (index, attributes);
  else if (g_str_equal (name, "workbookPr"))
    index->workbook->is_1904 |= lg_attributes_is_true (attributes, "date1904");
  else if (g_str_equal (name, "calcPr"))
    index->workbook->is_uncalculated = is_uncalculated (attributes);
}

static void
add_format (Index *index, gint64 id, LgNumberFormat *format)
{
  if (format != NULL)
    g_ptr_array_add (index->workbook->formats, format);
  g_hash_table_insert (index->formats, GINT_TO_POINTER (id + 1), format);
}

static void
add_style (Index *index, gint64 id)
{
  GPtrArray *styles = index->workbook->styles;

  /* Alternatives spell the same styles, and the last is the one for programs without extensions. */
  if (index->starts_alternative)
    g_ptr_array_set_size (styles, (gint) index->alternatives_start);
  index->starts_alternative = FALSE;
  if (!g_hash_table_contains (index->formats, GINT_TO_POINTER (id + 1)))
    add_format (index, id, lg_number_format_new_builtin (id));
  g_ptr_array_add (styles, g_hash_table_lookup (index->formats, GINT_TO_POINTER (id + 1)));
}

static void
start_style (LgXml *xml, const char *name, LgAttributes attributes)
{
  Index *index = xml->data;
  gint64 id = lg_xml_parse_index (lg_attributes_get (attributes, "numFmtId"));

  index->in_formats |= g_str_equal (name, "numFmts");
  index->in_cell_styles |= g_str_equal (name, "cellXfs");
  if (index->in_formats && g_str_equal (name, "numFmt"))
    {
      g_autofree char *code = lg_attributes_dup (attributes, "formatCode");

      if (code != NULL)
        add_format (index, id, lg_number_format_new (code));
    }
  else if (index->in_cell_styles && g_str_equal (name, "xf"))
    add_style (index, id);
  else if (g_str_equal (name, "AlternateContent") && !index->in_style)
    index->alternatives_start = index->workbook->styles->len;
  else if (g_str_equal (name, "Choice") || g_str_equal (name, "Fallback"))
    index->starts_alternative = !index->in_style;
  index->in_style |= g_str_equal (name, "xf");
}

static void
end_style (LgXml *xml, const char *name)
{
  Index *index = xml->data;

  index->in_formats &= !g_str_equal (name, "numFmts");
  index->in_cell_styles &= !g_str_equal (name, "cellXfs");
  index->in_style &= !g_str_equal (name, "xf");
  index->starts_alternative &= !g_str_equal (name, "AlternateContent");
}

/* A part that is not there (NULL) says nothing. */
static gboolean
parse_part (Index *index, const char *part, LgXml xml, GError **error)
{
  xml.data = index;
  xml.max_size = MAX_INDEX_SIZE;
  xml.size_limit = _ ("its list of sheets or styles is past the limit of 256 MiB. Copy the data to "
                      "a new workbook.");
  return part == NULL || lg_xml_parse (&xml, index->workbook->zip, part, index->cancellable, error);
}

/* Reads the links of @part, which is "" for the workbook as a whole. */
static gboolean
parse_links (Index *index, const char *part, GError **error)
{
  const char *slash = strrchr (part, '/');
  int folder_length = slash != NULL ? (int) (slash + 1 - part) : 0;
  g_autofree char *name = g_strdup_printf ("_rels/%s.rels", part + folder_length);
  g_autofree char *links = NULL;

  g_free (index->folder);
  index->folder = g_strdup_printf ("/%.*s", folder_length, part);
  links = find_part (index, name);
  return parse_part (index, links, (LgXml){ .start = start_link }, error);
}

static gboolean
parse_index (Index *index, GError **error)
{
  LgWorkbook *workbook = index->workbook;

  if (!parse_links (index, "", error))
    return FALSE;
  if (index->main_part == NULL)
    index->main_part = find_part (index, "xl/workbook.xml");
  if (index->main_part != NULL && !parse_links (index, index->main_part, error))
    return FALSE;
  if (index->styles_part == NULL)
    index->styles_part = find_part (index, "styles.xml");
  if (workbook->strings_part == NULL)
    workbook->strings_part = find_part (index, "sharedStrings.xml");
  if (!parse_part (index, index->main_part, (LgXml){ .start = start_main }, error)
      || !parse_part (index, index->styles_part, (LgXml){ .start = start_style, .end = end_style },
                      error))
    return FALSE;
  return workbook->sheets->len > 0
         || lg_fail_damaged (error, workbook->zip->name, _ ("it has no sheet with cells"));
}

static void
sheet_free (gpointer data)
{
  LgSheet *sheet = data;

  g_free (sheet->name);
  g_free (sheet->part);
  g_clear_pointer (&sheet->cells, lg_sheet_cells_free);
  g_free (sheet);
}

LgWorkbook *
lg_workbook_new (LgContent *zip)
{
  LgWorkbook *workbook = g_new0 (LgWorkbook, 1);

  workbook->zip = lg_content_ref (zip);
  workbook->sheets = g_ptr_array_new_with_free_func (sheet_free);
  workbook->formats = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_number_format_free);
  workbook->styles = g_ptr_array_new ();
  return workbook;
}

LgWorkbook *
lg_workbook_open_xlsx (LgContent *zip, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) members = lg_zip_list (zip, error);
  g_autoptr (LgWorkbook) workbook = lg_workbook_new (zip);
  g_auto (Index) index = {
    .workbook = workbook,
    .cancellable = cancellable,
    .members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .sheet_parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .formats = g_hash_table_new (NULL, NULL),
  };

  if (members == NULL)
    return NULL;
  for (guint i = 0; i < members->len; i++)
    {
      char *member = g_ptr_array_index (members, i);

      g_hash_table_insert (index.members, g_ascii_strdown (member + strspn (member, "/"), -1),
                           member);
    }
  return parse_index (&index, error) ? g_steal_pointer (&workbook) : NULL;
}

void
lg_workbook_free (LgWorkbook *workbook)
{
  lg_content_unref (workbook->zip);
  g_ptr_array_unref (workbook->sheets);
  g_ptr_array_unref (workbook->formats);
  g_ptr_array_unref (workbook->styles);
  g_free (workbook->strings_part);
  g_clear_pointer (&workbook->strings, lg_row_list_unref);
  g_free (workbook);
}
