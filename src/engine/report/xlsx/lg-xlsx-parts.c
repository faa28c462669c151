/* What a workbook needs besides its sheets: their list, styles, relationships and content types. */
#include "report/lg-markup-private.h"
#include "report/xlsx/lg-xlsx-private.h"

#define PACKAGE "http://schemas.openxmlformats.org/package/2006"
#define RELATIONSHIPS "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define CONTENT_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml"

/* The format reserves the first two fills. */
#define RESERVED_FILLS 2
#define DATE_FORMAT_ID 164

static const struct
{
  gboolean bold;
  guint size;
  const char *ink;
  const char *fill;
} looks[LG_N_LOOKS] = {
  [LG_LOOK_PLAIN] = { .size = 11, .ink = "000000" },
  [LG_LOOK_HEADER] = { .bold = TRUE, .size = 11, .ink = "000000", .fill = "E3E8EF" },
  [LG_LOOK_TITLE] = { .bold = TRUE, .size = 14, .ink = "000000" },
  [LG_LOOK_STRONG] = { .bold = TRUE, .size = 11, .ink = "000000" },
  [LG_LOOK_BAD] = { .bold = TRUE, .size = 11, .ink = "8F0F18", .fill = "FBD0D3" },
  [LG_LOOK_WARNING] = { .size = 11, .ink = "6B4A00", .fill = "FDF0C2" },
  [LG_LOOK_WRAPPED] = { .size = 11, .ink = "000000" },
};

static const guint number_format_ids[LG_XLSX_N_FORMATS] = {
  [LG_XLSX_FORMAT_GENERAL] = 0,
  [LG_XLSX_FORMAT_TEXT] = 49,
  [LG_XLSX_FORMAT_DATE] = DATE_FORMAT_ID,
  [LG_XLSX_FORMAT_INTEGER] = 1, /* General would show 1.23E+11 */
};

static void
append_fonts_and_fills (GString *out)
{
  g_string_append_printf (out, "<fonts count=\"%d\">", LG_N_LOOKS);
  for (LgXlsxLook look = 0; look < LG_N_LOOKS; look++)
    g_string_append_printf (
        out, "<font>%s<sz val=\"%u\"/><color rgb=\"FF%s\"/><name val=\"Calibri\"/></font>",
        looks[look].bold ? "<b/>" : "", looks[look].size, looks[look].ink);
  g_string_append_printf (out,
                          "</fonts><fills count=\"%d\">"
                          "<fill><patternFill patternType=\"none\"/></fill>"
                          "<fill><patternFill patternType=\"gray125\"/></fill>",
                          RESERVED_FILLS + LG_N_LOOKS);
  for (LgXlsxLook look = 0; look < LG_N_LOOKS; look++)
    g_string_append_printf (
        out,
        "<fill><patternFill patternType=\"solid\"><fgColor rgb=\"FF%s\"/></patternFill></fill>",
        looks[look].fill != NULL ? looks[look].fill : "FFFFFF");
  g_string_append (out, "</fills>");
}

static void
append_styles (GString *out, const GArray *entries)
{
  g_string_append_printf (out,
                          "<styleSheet xmlns=\"" LG_SHEET_NAMESPACE "\"><numFmts count=\"1\">"
                          "<numFmt numFmtId=\"%d\" formatCode=\"yyyy\\-mm\\-dd\"/></numFmts>",
                          DATE_FORMAT_ID);
  append_fonts_and_fills (out);
  g_string_append_printf (out,
                          "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/>"
                          "</border></borders><cellStyleXfs count=\"1\"><xf numFmtId=\"0\" "
                          "fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>"
                          "<cellXfs count=\"%d\">",
                          LG_N_LOOKS * LG_XLSX_N_FORMATS);
  for (LgXlsxLook look = 0; look < LG_N_LOOKS; look++)
    for (LgXlsxFormat format = 0; format < LG_XLSX_N_FORMATS; format++)
      g_string_append_printf (
          out,
          "<xf numFmtId=\"%u\" fontId=\"%u\" fillId=\"%u\" borderId=\"0\" "
          "xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\"%s",
          number_format_ids[format], look, looks[look].fill != NULL ? RESERVED_FILLS + look : 0,
          look == LG_LOOK_WRAPPED
              ? " applyAlignment=\"1\"><alignment vertical=\"top\" wrapText=\"1\"/></xf>"
              : "/>");
  g_string_append (out, "</cellXfs><cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" "
                        "builtinId=\"0\"/></cellStyles></styleSheet>");
}

/* LibreOffice shows a filter only if its range has this name. */
static void
append_filter_name (GString *out, const LgXlsxEntry *entry, guint index)
{
  g_autoptr (GString) name = g_string_new (entry->name);

  g_string_replace (name, "'", "''", 0);
  g_string_append_printf (
      out, "<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%u\" hidden=\"1\">", index);
  lg_markup_append_format (out, "'%s'!%s</definedName>", name->str, entry->filter);
}

static void
append_workbook (GString *out, const GArray *entries)
{
  g_autoptr (GString) names = g_string_new (NULL);

  g_string_append (out, "<workbook xmlns=\"" LG_SHEET_NAMESPACE "\" xmlns:r=\"" RELATIONSHIPS
                        "\"><bookViews><workbookView/></bookViews><sheets>");
  for (guint i = 0; i < entries->len; i++)
    {
      const LgXlsxEntry *entry = &g_array_index (entries, LgXlsxEntry, i);

      lg_markup_append_format (out, "<sheet name=\"%s\"", entry->name);
      g_string_append_printf (out, " sheetId=\"%u\" r:id=\"rId%u\"/>", i + 1, i + 1);
      if (entry->filter != NULL)
        append_filter_name (names, entry, i);
    }
  g_string_append (out, "</sheets>");
  if (names->len > 0)
    g_string_append_printf (out, "<definedNames>%s</definedNames>", names->str);
  g_string_append (out, "</workbook>");
}

static void
append_workbook_relationships (GString *out, const GArray *entries)
{
  g_string_append (out, "<Relationships xmlns=\"" PACKAGE "/relationships\">");
  for (guint n = 1; n <= entries->len; n++)
    g_string_append_printf (out,
                            "<Relationship Id=\"rId%u\" Type=\"" RELATIONSHIPS
                            "/worksheet\" Target=\"worksheets/sheet%u.xml\"/>",
                            n, n);
  g_string_append_printf (out,
                          "<Relationship Id=\"rId%u\" Type=\"" RELATIONSHIPS
                          "/styles\" Target=\"styles.xml\"/></Relationships>",
                          entries->len + 1);
}

static void
append_package_relationships (GString *out, const GArray *entries)
{
  g_string_append (out, "<Relationships xmlns=\"" PACKAGE "/relationships\">"
                        "<Relationship Id=\"rId1\" Type=\"" RELATIONSHIPS
                        "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>");
}

static void
append_content_types (GString *out, const GArray *entries)
{
  g_string_append (out, "<Types xmlns=\"" PACKAGE "/content-types\"><Default Extension=\"rels\" "
                        "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                        "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" CONTENT_TYPE
                        ".sheet.main+xml\"/>"
                        "<Override PartName=\"/xl/styles.xml\" ContentType=\"" CONTENT_TYPE
                        ".styles+xml\"/>");
  for (guint n = 1; n <= entries->len; n++)
    g_string_append_printf (out,
                            "<Override PartName=\"/xl/worksheets/sheet%u.xml\" "
                            "ContentType=\"" CONTENT_TYPE ".worksheet+xml\"/>",
                            n);
  g_string_append (out, "</Types>");
}

gboolean
lg_xlsx_write_parts (LgSink *zip, const GArray *entries, GError **error)
{
  static const struct
  {
    const char *name;
    void (*append) (GString *out, const GArray *entries);
  } parts[] = {
    { .name = "xl/styles.xml", .append = append_styles },
    { .name = "xl/workbook.xml", .append = append_workbook },
    { .name = "xl/_rels/workbook.xml.rels", .append = append_workbook_relationships },
    { .name = "_rels/.rels", .append = append_package_relationships },
    { .name = "[Content_Types].xml", .append = append_content_types },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      if (!lg_sink_start_member (zip, parts[i].name, error))
        return FALSE;
      parts[i].append (g_string_append (lg_sink_get_text (zip), LG_XML_DECLARATION), entries);
    }
  return TRUE;
}
