/* Parses a sheet into packed rows, and beside it the strings that its cells share. */
#include "read/workbook/lg-sheet-cells-private.h"

#include <glib/gi18n-lib.h>

#define MAX_STRINGS_SIZE (1u << 30)

/* A string is the text of its t elements, but for those that give its pronunciation. */
typedef struct
{
  GString *text;
  gboolean in_phonetic;
} RichText;

static void
start_rich_text (LgXml *xml, RichText *rich, const char *name)
{
  if (lg_xml_is_named (name, "t") && !rich->in_phonetic)
    xml->text = rich->text;
  else if (lg_xml_is_named (name, "rPh"))
    rich->in_phonetic = TRUE;
}

static void
end_rich_text (LgXml *xml, RichText *rich, const char *name)
{
  xml->text = NULL;
  if (rich->in_phonetic && lg_xml_is_named (name, "rPh"))
    rich->in_phonetic = FALSE;
}

typedef struct
{
  LgRowList *list;
  RichText rich;
  guint32 enough; /* 0: all */
} Strings;

static void
start_string (LgXml *xml, const char *name, LgAttributes attributes)
{
  start_rich_text (xml, &((Strings *) xml->data)->rich, name);
}

static void
end_string (LgXml *xml, const char *name)
{
  Strings *strings = xml->data;
  GString *text = strings->rich.text;

  end_rich_text (xml, &strings->rich, name);
  if (!lg_xml_is_named (name, "si"))
    return;
  lg_xml_unescape (text);
  if (lg_row_list_append (strings->list, &(LgCell){ text->str, text->len, 0 }) + 1
      == strings->enough)
    xml->has_enough = TRUE;
  g_string_truncate (text, 0);
}

static gboolean
load_strings (LgWorkbook *workbook, guint32 enough, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRowList) list = lg_row_list_new (1);
  g_autoptr (GString) text = g_string_new (NULL);
  Strings strings = { list, { text }, enough };
  LgXml xml = { start_string, end_string, &strings, MAX_STRINGS_SIZE,
                _ ("its shared strings are past the limit of 1 GiB. Save the sheet as CSV.") };

  if ((workbook->strings_part != NULL
       && !lg_xml_parse (&xml, workbook->zip, workbook->strings_part, cancellable, error))
      || !lg_row_list_seal (list, error))
    return FALSE;
  lg_row_list_unref (workbook->strings);
  workbook->has_more_strings = xml.has_enough;
  workbook->strings = g_steal_pointer (&list);
  return TRUE;
}

typedef enum
{
  CELL_NUMBER,
  CELL_SHARED,
  CELL_TEXT,
  CELL_BOOLEAN,
  CELL_ERROR,
  CELL_ISO_DATE,
} CellType;

typedef struct
{
  const LgWorkbook *workbook;
  LgSheetCells *sheet;
  guint32 max_rows; /* 0: all */
  gboolean in_data;
  GString *row;
  guint32 row_number;
  gboolean is_hidden;
  guint32 next_column;

  gboolean in_cell;
  CellType type;
  gint64 style;
  gboolean has_formula;
  LgRange array; /* that its formula fills; otherwise its last row is 0 */
  gboolean has_value;
  RichText value;
} Cells;

static CellType
parse_cell_type (LgCell name)
{
  switch (name.len > 0 ? name.text[0] : 'n')
    {
    case 's':
      return name.len == 1 ? CELL_SHARED : CELL_TEXT;
    case 'i':
      return CELL_TEXT;
    case 'b':
      return CELL_BOOLEAN;
    case 'e':
      return CELL_ERROR;
    case 'd':
      return CELL_ISO_DATE;
    default:
      return CELL_NUMBER;
    }
}

/* Takes the letters off the front of a place such as AB12. */
static inline guint32
take_column (LgCell *place)
{
  guint32 column = 0;

  for (guint i = 0; i < 6 && place->len > 0 && g_ascii_isalpha (*place->text); i++, place->len--)
    column = column * 26 + (*place->text++ & 0x1F);
  return column;
}

LgRange
lg_attributes_get_range (LgAttributes attributes)
{
  LgCell first = lg_attributes_get (attributes, "ref"), last;
  const char *colon = first.len > 0 ? memchr (first.text, ':', first.len) : NULL;
  LgRange range;

  if (colon == NULL)
    return (LgRange){ 0 };
  last = (LgCell){ colon + 1, first.text + first.len - colon - 1, 0 };
  first.len = colon - first.text;
  range.first_column = take_column (&first);
  range.first_row = MAX (lg_xml_parse_index (first), 0);
  range.last_column = take_column (&last);
  range.last_row = MAX (lg_xml_parse_index (last), 0);
  return range.first_column > 0 && range.first_row > 0 ? range : (LgRange){ 0 };
}

static void
start_formula (Cells *cells, LgAttributes attributes)
{
  gboolean is_array =
      lg_cell_equal (lg_attributes_get (attributes, "t"), lg_cell_from_string ("array"));

  cells->has_formula = TRUE;
  cells->array = is_array ? lg_attributes_get_range (attributes) : (LgRange){ 0 };
}

static void
start_cell (Cells *cells, LgAttributes attributes)
{
  LgCell place = lg_attributes_get (attributes, "r");
  guint32 column = take_column (&place);

  cells->next_column = column > 0 ? column : cells->next_column + 1;
  cells->type = parse_cell_type (lg_attributes_get (attributes, "t"));
  cells->style = lg_xml_parse_index (lg_attributes_get (attributes, "s"));
  cells->in_cell = TRUE;
  cells->has_formula = cells->has_value = FALSE;
  g_string_truncate (cells->value.text, 0);
}

static void
start_row (Cells *cells, LgAttributes attributes)
{
  gint64 number = lg_xml_parse_index (lg_attributes_get (attributes, "r"));

  cells->row_number = number > 0 ? number : cells->row_number + 1;
  cells->next_column = 0;
  cells->is_hidden = lg_attributes_is_true (attributes, "hidden");
  g_string_truncate (cells->row, sizeof cells->row_number);
}

static void
start_in_sheet (LgXml *xml, const char *name, LgAttributes attributes)
{
  Cells *cells = xml->data;

  if (!cells->in_data)
    {
      cells->in_data = lg_xml_is_named (name, "sheetData");
      if (lg_xml_is_named (name, "mergeCell"))
        lg_sheet_cells_merge (cells->sheet, lg_attributes_get_range (attributes), xml);
    }
  else if (lg_xml_is_named (name, "c"))
    start_cell (cells, attributes);
  else if (!cells->in_cell)
    {
      if (lg_xml_is_named (name, "row"))
        start_row (cells, attributes);
    }
  else if (lg_xml_is_named (name, "v") || lg_xml_is_named (name, "is"))
    {
      /* Some programs write an inline string both ways. */
      if (cells->value.text->len == 0 && name[0] == 'v')
        xml->text = cells->value.text;
      else if (name[0] == 'i')
        g_string_truncate (cells->value.text, 0);
      cells->has_value = TRUE;
    }
  else if (lg_xml_is_named (name, "f"))
    start_formula (cells, attributes);
  else
    start_rich_text (xml, &cells->value, name);
}

static const LgNumberFormat *
get_format (const Cells *cells)
{
  const GPtrArray *styles = cells->workbook->styles;
  gint64 style = MAX (cells->style, 0);

  return style < styles->len ? styles->pdata[style] : NULL;
}

/* Spells the value as a cell's text. Returns: its LgCellFlags. */
static guint8
spell_value (Cells *cells)
{
  GString *text = cells->value.text;

  switch (cells->type)
    {
    case CELL_NUMBER:
      return lg_workbook_spell_number (text, get_format (cells), cells->workbook->is_1904);
    case CELL_BOOLEAN:
      g_string_assign (text, strchr ("0fF", text->str[0]) != NULL ? "false" : "true");
      return LG_CELL_NATIVE;
    case CELL_ISO_DATE:
      lg_workbook_spell_iso (text, lg_number_format_get_section (get_format (cells), "1")->kind);
      return LG_CELL_NATIVE;
    case CELL_ERROR:
      return LG_CELL_ERROR;
    default:
      lg_xml_unescape (text);
      return 0;
    }
}

static gboolean
lacks_saved_value (const Cells *cells)
{
  const GString *text = cells->value.text;

  if (text->len == 0)
    return cells->type != CELL_TEXT || !cells->has_value;
  return cells->workbook->is_uncalculated && cells->type != CELL_BOOLEAN
         && cells->type != CELL_SHARED && text->str[0] == '0'
         && text->str[strspn (text->str, "0.")] == '\0';
}

/* Taking it as empty or as 0 could wipe out a stored value. */
static void
mark_unsaved (LgXml *xml, Cells *cells)
{
  g_string_assign (cells->value.text, LG_NO_SAVED_VALUE);
  cells->type = CELL_ERROR;
  lg_sheet_cells_add_unsaved (cells->sheet, cells->array, xml);
}

static void
end_cell (LgXml *xml, Cells *cells)
{
  GString *text = cells->value.text;
  LgSheetCells *sheet = cells->sheet;
  LgPackedCell packed = { .column = cells->next_column - 1 };
  gboolean is_empty_text = cells->type == CELL_TEXT && cells->has_value;

  cells->in_cell = FALSE;
  if (cells->has_formula && lacks_saved_value (cells))
    mark_unsaved (xml, cells);
  if (text->len == 0 && !is_empty_text)
    return;
  if (cells->next_column > LG_MAX_COLUMNS)
    {
      if (text->len > 0 && cells->max_rows == 0)
        lg_fail_many_columns (&xml->error, xml->name);
      sheet->is_too_wide |= text->len > 0;
      return;
    }
  if (cells->type == CELL_SHARED)
    {
      packed.is_shared = TRUE;
      packed.size =
          MIN ((guint64) lg_xml_parse_index ((LgCell){ text->str, text->len, 0 }), G_MAXINT32);
      sheet->n_strings_needed = MAX (sheet->n_strings_needed, packed.size + 1);
    }
  else
    {
      packed.flags = spell_value (cells);
      packed.size = text->len;
    }
  lg_sheet_cells_pack (sheet, cells->row, packed, text->str, cells->row_number, xml);
}

static void
end_row (LgXml *xml, Cells *cells)
{
  LgSheetCells *sheet = cells->sheet;

  if (lg_sheet_cells_add_row (sheet, cells->row, cells->row_number, cells->is_hidden)
      == cells->max_rows)
    sheet->has_more = xml->has_enough = TRUE;
  g_string_truncate (cells->row, sizeof cells->row_number);
}

static void
end_in_sheet (LgXml *xml, const char *name)
{
  Cells *cells = xml->data;

  end_rich_text (xml, &cells->value, name);
  if (cells->in_cell)
    {
      if (lg_xml_is_named (name, "c"))
        end_cell (xml, cells);
    }
  else if (lg_xml_is_named (name, "sheetData"))
    cells->in_data = FALSE;
  else if (lg_xml_is_named (name, "row") && cells->row->len > sizeof cells->row_number)
    end_row (xml, cells);
}

typedef struct
{
  const LgWorkbook *workbook;
  const char *part;
  guint32 max_rows;
  LgSheetCells *sheet;
  GCancellable *cancellable;
  GError *error;
} Task;

static gpointer
parse_cells (gpointer data)
{
  Task *task = data;
  g_autoptr (GString) row = g_string_new_len ("\0\0\0\0", sizeof (guint32));
  g_autoptr (GString) value = g_string_new (NULL);
  Cells cells = { task->workbook, task->sheet, task->max_rows, .row = row, .value.text = value };
  LgXml xml = { start_in_sheet, end_in_sheet, &cells };

  if (lg_xml_parse (&xml, task->workbook->zip, task->part, task->cancellable, &task->error))
    lg_sheet_cells_seal (task->sheet, &task->error);
  return NULL;
}

static void
pass_on_cancel (GCancellable *cancellable, gpointer other)
{
  g_cancellable_cancel (other);
}

/* Cells hold only the index of a shared string, so the two parts can be parsed side by side. */
static gboolean
parse_cells_and_strings (LgWorkbook *workbook, Task *task, GCancellable *cancellable,
                         GError **error)
{
  gulong handler = cancellable != NULL ? g_cancellable_connect (
                       cancellable, G_CALLBACK (pass_on_cancel), task->cancellable, NULL)
                                       : 0;
  gboolean has_strings = workbook->strings != NULL;
  GThread *thread = NULL;

  if (!has_strings && !workbook->on_one_thread)
    thread = g_thread_try_new ("lg-sheet", parse_cells, task, NULL);
  has_strings = has_strings || load_strings (workbook, 0, cancellable, error);
  if (!has_strings)
    g_cancellable_cancel (task->cancellable);
  if (thread != NULL)
    g_thread_join (thread);
  else if (has_strings)
    parse_cells (task);
  g_cancellable_disconnect (cancellable, handler);
  if (has_strings && task->error == NULL)
    return TRUE;
  if (has_strings)
    g_propagate_error (error, g_steal_pointer (&task->error));
  g_clear_error (&task->error);
  return FALSE;
}

/* Strings are listed in the order of their first use, so a sheet's first rows need few of them. */
static gboolean
parse_cells_then_strings (LgWorkbook *workbook, Task *task, GCancellable *cancellable,
                          GError **error)
{
  guint32 n_needed, n_loaded;

  task->cancellable = cancellable;
  parse_cells (task);
  if (task->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&task->error));
      return FALSE;
    }
  n_needed = MAX (task->sheet->n_strings_needed, 1);
  if (workbook->strings == NULL)
    return load_strings (workbook, n_needed, cancellable, error);
  n_loaded = lg_row_list_get_n_rows (workbook->strings);
  return n_needed <= n_loaded || !workbook->has_more_strings
         || load_strings (workbook, MAX (n_needed, 2 * n_loaded), cancellable, error);
}

LgSheetCells *
lg_workbook_peek_sheet (LgWorkbook *workbook, const LgSheet *sheet, guint32 n_rows,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (LgSheetCells) cells = lg_sheet_cells_new ();
  g_autoptr (GCancellable) own = g_cancellable_new ();
  Task task = { workbook, sheet->part, n_rows, cells, own };

  if (sheet->part == NULL)
    {
      lg_fail_damaged (error, workbook->zip->name, _ ("the sheet’s cells are missing"));
      return NULL;
    }
  if (!(workbook->enough_rows > 0 ? parse_cells_then_strings
                                  : parse_cells_and_strings) (workbook, &task, cancellable, error))
    return NULL;
  if (cells->n_strings_needed > lg_row_list_get_n_rows (workbook->strings))
    {
      lg_fail_damaged (error, workbook->zip->name, _ ("a cell’s shared string is missing"));
      return NULL;
    }
  return g_steal_pointer (&cells);
}

gboolean
lg_workbook_load_sheet (LgWorkbook *workbook, LgSheet *sheet, GCancellable *cancellable,
                        GError **error)
{
  if (sheet->cells == NULL)
    {
      g_autoptr (LgSheetCells) cells =
          lg_workbook_peek_sheet (workbook, sheet, workbook->enough_rows, cancellable, error);

      if (cells == NULL
          || (cells->has_more
              && !lg_sheet_cells_read_merges (cells, workbook->zip, sheet->part, cancellable,
                                              error)))
        return FALSE;
      sheet->cells = g_steal_pointer (&cells);
    }
  return !sheet->cells->is_too_wide || lg_fail_many_columns (error, workbook->zip->name);
}
