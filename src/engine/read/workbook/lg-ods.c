/* An OpenDocument spreadsheet. Its sheets are all in one part, so they are parsed in one pass. */
#include "read/workbook/lg-ods-private.h"
#include "read/workbook/lg-sheet-cells-private.h"

#include <glib/gi18n-lib.h>

#define MAX_ROWS (1u << 30)
#define MAX_SHEETS 10000
#define MAX_STYLES_SIZE (256u << 20)

/* A few bytes can ask for a million copies of a row. Rows that are written out earn more room. */
#define ROOM_FOR_REPEATS (128 << 20)
#define ROOM_PER_CELL 256

typedef enum
{
  IN_STYLES,
  IN_BODY,
  IN_SPREADSHEET,
  IN_SHEET,
  IN_ROW,
  IN_CELL,
  IN_PARAGRAPH,
} Place;

typedef struct
{
  LgWorkbook *workbook;
  LgOdsStyles *styles;
  gboolean is_converted;
  gboolean has_volatile_formula;
  gint64 room;

  Place place;
  guint depth;                    /* of the current element */
  guint starts[IN_PARAGRAPH + 1]; /* the depth of each place's element */
  guint skipped;                  /* the depth of an element that is passed over, or 0 */

  LgSheetCells *sheet;
  const LgOdsStyle *column_styles[LG_MAX_COLUMNS];
  guint32 n_styled_columns;

  GString *row;
  const LgOdsStyle *row_style;
  gboolean row_is_hidden, row_has_text;
  guint32 n_rows_before, n_row_repeats;
  guint32 n_columns_before, n_cell_repeats;

  LgOdsCell cell;
  GString *spelled;
  gboolean is_unsaved;
  guint32 n_rows_merged, n_columns_merged;
} Parser;

static guint32
get_count (LgAttributes attributes, const char *name)
{
  LgCell digits = lg_attributes_get (attributes, name);
  gint64 count = digits.len > 9 ? MAX_ROWS : lg_xml_parse_index (digits);

  return MAX (count, 1);
}

static void
enter (Parser *parser, Place place)
{
  parser->place = place;
  parser->starts[place] = parser->depth;
}

static gboolean
take_room (LgXml *xml, gint64 size)
{
  Parser *parser = xml->data;

  parser->room -= size;
  if (parser->room < 0 && xml->error == NULL)
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                 _ ("%s, row %u: cells are repeated past the limit of 128 MiB. Clear those that "
                    "were filled to the end of the sheet."),
                 xml->name, parser->n_rows_before + 1);
  return xml->error == NULL;
}

static void
start_sheet (LgXml *xml, Parser *parser, LgAttributes attributes)
{
  GPtrArray *sheets = parser->workbook->sheets;
  LgSheet *sheet = g_new0 (LgSheet, 1);

  g_ptr_array_add (sheets, sheet);
  sheet->name = lg_attributes_dup (attributes, "name");
  if (sheet->name == NULL)
    sheet->name = g_strdup_printf ("%u", sheets->len);
  sheet->is_hidden = lg_ods_styles_hide_sheet (parser->styles, attributes);
  sheet->cells = parser->sheet = lg_sheet_cells_new ();
  parser->n_rows_before = parser->n_styled_columns = 0;
  enter (parser, IN_SHEET);
  if (sheets->len > MAX_SHEETS)
    g_set_error (
        &xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
        _ ("%s has more than the limit of 10,000 sheets. Copy the data to a new workbook."),
        xml->name);
}

/* LibreOffice calculates these on loading, and with them whatever depends on them. */
static void
look_for_volatile (Parser *parser, LgAttributes attributes, const char *attribute)
{
  static const char *const calls[] = { "TODAY(", "NOW(",  "RAND(", "RANDBETWEEN(",
                                       "CELL(",  "INFO(", "DDE(",  "WEBSERVICE(" };
  LgCell formula = lg_attributes_get (attributes, attribute);

  for (gsize i = 0; i < G_N_ELEMENTS (calls) && formula.len > 0; i++)
    parser->has_volatile_formula |= g_strstr_len (formula.text, formula.len, calls[i]) != NULL;
}

static void
start_in_sheet (Parser *parser, const char *name, LgAttributes attributes)
{
  if (lg_xml_is_named (name, "table-row"))
    {
      parser->n_row_repeats = get_count (attributes, "number-rows-repeated");
      parser->row_is_hidden = lg_attribute_is (attributes, "visibility", "collapse")
                              || lg_attribute_is (attributes, "visibility", "filter");
      parser->row_style =
          lg_ods_styles_find (parser->styles, attributes, "default-cell-style-name");
      parser->row_has_text = FALSE;
      parser->n_columns_before = 0;
      g_string_set_size (parser->row, sizeof (guint32));
      enter (parser, IN_ROW);
    }
  else if (lg_xml_is_named (name, "table-column"))
    {
      const LgOdsStyle *style =
          lg_ods_styles_find (parser->styles, attributes, "default-cell-style-name");

      for (guint32 n = get_count (attributes, "number-columns-repeated");
           n > 0 && parser->n_styled_columns < LG_MAX_COLUMNS; n--)
        parser->column_styles[parser->n_styled_columns++] = style;
    }
  else if (lg_xml_is_named (name, "shapes"))
    parser->skipped = parser->depth;
}

static void
pass_columns (Parser *parser)
{
  parser->n_columns_before = MIN (parser->n_columns_before + parser->n_cell_repeats, MAX_ROWS);
}

static void
start_in_row (Parser *parser, const char *name, LgAttributes attributes)
{
  LgOdsCell *cell = &parser->cell;

  parser->n_cell_repeats = get_count (attributes, "number-columns-repeated");
  if (!lg_xml_is_named (name, "table-cell"))
    {
      /* What a merged cell covers is not shown, even if it was kept. */
      if (lg_xml_is_named (name, "covered-table-cell"))
        pass_columns (parser);
      parser->skipped = parser->depth;
      return;
    }
  lg_ods_cell_start (cell, attributes);
  cell->style = cell->type == LG_ODS_NUMBER || cell->type == LG_ODS_TIME
                    ? lg_ods_styles_find (parser->styles, attributes, "style-name")
                    : NULL;
  parser->n_rows_merged = get_count (attributes, "number-rows-spanned");
  parser->n_columns_merged = get_count (attributes, "number-columns-spanned");
  parser->is_unsaved = parser->workbook->was_calculated_anew && cell->has_formula;
  if (parser->is_converted)
    look_for_volatile (parser, attributes, "formula");
  enter (parser, IN_CELL);
}

static void
start_in_paragraph (LgXml *xml, Parser *parser, const char *name, LgAttributes attributes)
{
  static const char *const asides[] = { "annotation", "frame", "note", "ruby-text", NULL };
  GString *shown = parser->cell.shown;

  if (lg_xml_is_named (name, "s"))
    {
      guint32 n_spaces = get_count (attributes, "c");

      for (n_spaces = take_room (xml, n_spaces) ? n_spaces : 0; n_spaces > 0; n_spaces--)
        g_string_append_c (shown, ' ');
    }
  else if (lg_xml_is_named (name, "tab"))
    g_string_append_c (shown, '\t');
  else if (lg_xml_is_named (name, "line-break"))
    g_string_append_c (shown, '\n');
  else if (g_strv_contains (asides, name))
    {
      parser->skipped = parser->depth;
      xml->text = NULL;
    }
}

static void
start_element (LgXml *xml, const char *name, LgAttributes attributes)
{
  Parser *parser = xml->data;

  parser->depth++;
  if (parser->is_converted && lg_xml_is_named (name, "named-expression"))
    look_for_volatile (parser, attributes, "expression");
  if (parser->skipped > 0)
    return;
  switch (parser->place)
    {
    case IN_STYLES:
      if (lg_xml_is_named (name, "body"))
        {
          xml->text = NULL;
          enter (parser, IN_BODY);
        }
      else
        lg_ods_styles_start (parser->styles, xml, name, attributes);
      break;
    case IN_BODY:
      if (lg_xml_is_named (name, "spreadsheet"))
        enter (parser, IN_SPREADSHEET);
      break;
    case IN_SPREADSHEET:
      if (lg_xml_is_named (name, "table") && parser->depth == parser->starts[IN_SPREADSHEET] + 1)
        start_sheet (xml, parser, attributes);
      else if (lg_xml_is_named (name, "null-date"))
        parser->workbook->is_1904 = lg_attribute_is (attributes, "date-value", "1904-01-01");
      break;
    case IN_SHEET:
      start_in_sheet (parser, name, attributes);
      break;
    case IN_ROW:
      start_in_row (parser, name, attributes);
      break;
    case IN_CELL:
      if (!lg_xml_is_named (name, "p") && !lg_xml_is_named (name, "h"))
        {
          parser->skipped = parser->depth;
          break;
        }
      if (parser->cell.n_paragraphs++ > 0)
        g_string_append_c (parser->cell.shown, '\n');
      xml->text = parser->cell.shown;
      enter (parser, IN_PARAGRAPH);
      break;
    default:
      start_in_paragraph (xml, parser, name, attributes);
    }
}

static const LgOdsStyle *
get_default_style (const Parser *parser, guint32 column)
{
  if (parser->row_style != NULL)
    return parser->row_style;
  return column < parser->n_styled_columns ? parser->column_styles[column] : NULL;
}

/* Each copy of a repeated cell is spelled by itself, as its column may have a style of its own. */
static void
add_cell (LgXml *xml, Parser *parser, guint32 column)
{
  LgOdsCell cell = parser->cell;
  guint32 row = parser->n_rows_before + 1;
  LgPackedCell packed = { .column = column, .flags = LG_CELL_ERROR };

  cell.value = g_string_assign (parser->spelled, cell.value->str);
  if (cell.style == NULL)
    cell.style = get_default_style (parser, column);
  if (parser->is_unsaved)
    {
      g_string_assign (cell.value, LG_NO_SAVED_VALUE);
      lg_sheet_cells_add_unsaved (parser->sheet, (LgRange){ 0 }, xml);
    }
  else
    packed.flags = lg_ods_cell_spell (&cell, parser->workbook->is_1904, parser->is_converted);
  if (packed.flags == LG_CELL_ERROR && g_str_equal (cell.value->str, LG_ROUNDED))
    parser->sheet->has_rounded = TRUE;
  packed.size = cell.value->len;
  parser->row_has_text |= packed.size > 0;
  if (take_room (xml, (gint64) sizeof packed + packed.size))
    lg_sheet_cells_pack (parser->sheet, parser->row, packed, cell.value->str, row, xml);
}

static void
end_cell (LgXml *xml, Parser *parser)
{
  const LgOdsCell *cell = &parser->cell;
  guint32 first = parser->n_columns_before, row = parser->n_rows_before + 1;
  gboolean is_bare = cell->n_paragraphs == 0 && cell->value->len == 0;

  parser->is_unsaved |= cell->has_formula && is_bare && cell->type != LG_ODS_TEXT;
  pass_columns (parser);
  if (!parser->is_unsaved && cell->value->len + cell->shown->len == 0 && cell->type != LG_ODS_TEXT
      && !cell->has_formula)
    return;
  parser->room += ROOM_PER_CELL + (gint64) (cell->value->len + cell->shown->len);
  parser->sheet->is_too_wide |=
      parser->n_columns_before > LG_MAX_COLUMNS && cell->value->len + cell->shown->len > 0;
  for (guint32 column = first;
       column < MIN (parser->n_columns_before, LG_MAX_COLUMNS) && xml->error == NULL; column++)
    {
      add_cell (xml, parser, column);
      if (parser->n_rows_merged > 1 || parser->n_columns_merged > 1)
        lg_sheet_cells_merge (parser->sheet,
                              (LgRange){ column + 1, row, column + parser->n_columns_merged,
                                         row + parser->n_rows_merged - 1 },
                              xml);
    }
}

static void
end_row (LgXml *xml, Parser *parser)
{
  guint32 n_repeats = parser->n_row_repeats;

  if (parser->row_has_text && parser->n_rows_before + n_repeats >= MAX_ROWS)
    lg_fail_damaged (&xml->error, xml->name, _ ("a row lies past the end of its sheet"));
  else if (parser->row_has_text
           && take_room (xml, (gint64) (n_repeats - 1) * (gint64) parser->row->len))
    for (guint32 i = 1; i <= n_repeats; i++)
      lg_sheet_cells_add_row (parser->sheet, parser->row, parser->n_rows_before + i,
                              parser->row_is_hidden);
  parser->n_rows_before = MIN (parser->n_rows_before + n_repeats, MAX_ROWS);
}

static void
end_element (LgXml *xml, const char *name)
{
  Parser *parser = xml->data;
  guint depth = parser->depth--;
  Place place = parser->place;

  if (parser->skipped == depth)
    parser->skipped = 0;
  else if (place == IN_STYLES)
    lg_ods_styles_end (parser->styles, xml, name);
  else if (parser->starts[place] == depth)
    {
      if (place == IN_CELL)
        end_cell (xml, parser);
      else if (place == IN_ROW)
        end_row (xml, parser);
      else if (place == IN_SHEET)
        lg_sheet_cells_seal (parser->sheet, &xml->error);
      parser->place--;
    }
  xml->text = parser->place == IN_PARAGRAPH && parser->skipped == 0 ? parser->cell.shown : NULL;
}

static void
start_in_manifest (LgXml *xml, const char *name, LgAttributes attributes)
{
  if (lg_xml_is_named (name, "encryption-data"))
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                 _ ("%s is password-protected. Open it and save it without a password."),
                 xml->name);
}

static gboolean
parse_parts (Parser *parser, GCancellable *cancellable, GError **error)
{
  LgContent *zip = parser->workbook->zip;
  g_autoptr (GPtrArray) members = lg_zip_list (zip, error);
  const char *limit = _ ("its list of sheets or styles is past the limit of 256 MiB. Copy the data "
                         "to a new workbook.");
  struct
  {
    const char *name;
    LgXml xml;
  } parts[] = {
    { "META-INF/manifest.xml", { start_in_manifest, NULL, NULL, MAX_STYLES_SIZE, limit } },
    { "styles.xml", { start_element, end_element, parser, MAX_STYLES_SIZE, limit } },
    { "content.xml", { start_element, end_element, parser } },
  };

  if (members == NULL)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (g_ptr_array_find_with_equal_func (members, parts[i].name, g_str_equal, NULL)
        && !lg_xml_parse (&parts[i].xml, zip, parts[i].name, cancellable, error))
      return FALSE;
  if (parser->workbook->sheets->len == 0)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                    _ ("%s is an OpenDocument file without sheets, such as a text. Copy its table "
                       "into a spreadsheet, and save that as .ods."),
                    zip->name);
  return TRUE;
}

static LgWorkbook *
parse_workbook (LgContent *zip, gboolean is_converted, gboolean was_calculated_anew,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (LgWorkbook) workbook = lg_workbook_new (zip);
  g_autoptr (LgOdsStyles) styles = lg_ods_styles_new ();
  g_autoptr (GString) row = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (GString) spelled = g_string_new (NULL);
  Parser parser = { workbook,          styles,
                    is_converted,      .room = ROOM_FOR_REPEATS,
                    .row = row,        .cell = { .value = value, .shown = shown },
                    .spelled = spelled };

  workbook->was_calculated_anew = was_calculated_anew;
  if (!parse_parts (&parser, cancellable, error))
    return NULL;
  if (parser.has_volatile_formula && !was_calculated_anew)
    return parse_workbook (zip, TRUE, TRUE, cancellable, error);
  return g_steal_pointer (&workbook);
}

LgWorkbook *
lg_workbook_open_ods (LgContent *content, GCancellable *cancellable, GError **error)
{
  return parse_workbook (content, FALSE, FALSE, cancellable, error);
}

LgWorkbook *
lg_workbook_open_converted (LgContent *content, GCancellable *cancellable, GError **error)
{
  return parse_workbook (content, TRUE, FALSE, cancellable, error);
}
