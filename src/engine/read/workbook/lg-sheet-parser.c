/* Parses a sheet into packed rows, and beside it the strings that its cells share. */
#include "read/workbook/lg-workbook-private.h"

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
  lg_row_list_append (strings->list, &(LgCell){ text->str, text->len, 0 });
  g_string_truncate (text, 0);
}

static gboolean
load_strings (LgWorkbook *workbook, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRowList) list = lg_row_list_new (1);
  g_autoptr (GString) text = g_string_new (NULL);
  Strings strings = { list, { text } };
  LgXml xml = { start_string, end_string, &strings, MAX_STRINGS_SIZE,
                _ ("its shared strings are past the limit of 1 GiB. Save the sheet as CSV.") };

  if ((workbook->strings_part != NULL
       && !lg_xml_parse (&xml, workbook->zip, workbook->strings_part, cancellable, error))
      || !lg_row_list_seal (list, error))
    return FALSE;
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
  LgSheet *sheet;
  LgRowList *rows;
  gboolean in_data;
  GString *row;
  guint32 row_number;
  guint32 next_column;

  gboolean in_cell;
  CellType type;
  gint64 style;
  gboolean has_formula;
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

static void
start_cell (Cells *cells, LgAttributes attributes)
{
  LgCell place = lg_attributes_get (attributes, "r");
  guint32 column = 0;

  for (guint32 i = 0; i < MIN (place.len, 6) && g_ascii_isalpha (place.text[i]); i++)
    column = column * 26 + (place.text[i] & 0x1F);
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
  g_string_truncate (cells->row, sizeof cells->row_number);
  memcpy (cells->row->str, &cells->row_number, sizeof cells->row_number);
}

static void
start_in_sheet (LgXml *xml, const char *name, LgAttributes attributes)
{
  Cells *cells = xml->data;

  if (!cells->in_data)
    cells->in_data = lg_xml_is_named (name, "sheetData");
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
    cells->has_formula = TRUE;
  else
    start_rich_text (xml, &cells->value, name);
}

static LgNumberKind
get_number_kind (const Cells *cells)
{
  const GByteArray *styles = cells->workbook->styles;
  gint64 style = MAX (cells->style, 0);

  return style < styles->len ? styles->data[style] : LG_NUMBER_PLAIN;
}

/* Spells the value as a cell's text. Returns: its LgCellFlags. */
static guint8
spell_value (Cells *cells)
{
  GString *text = cells->value.text;

  switch (cells->type)
    {
    case CELL_NUMBER:
      return lg_workbook_spell_number (text, get_number_kind (cells), cells->workbook->is_1904)
                 ? LG_CELL_NATIVE
                 : 0;
    case CELL_BOOLEAN:
      g_string_assign (text, strchr ("0fF", text->str[0]) != NULL ? "false" : "true");
      return LG_CELL_NATIVE;
    case CELL_ISO_DATE:
      if (g_str_has_suffix (text->str, "T00:00:00"))
        g_string_truncate (text, text->len - strlen ("T00:00:00"));
      return LG_CELL_NATIVE;
    case CELL_ERROR:
      return LG_CELL_ERROR;
    default:
      lg_xml_unescape (text);
      return 0;
    }
}

static void
end_cell (LgXml *xml, Cells *cells)
{
  GString *text = cells->value.text;
  LgSheet *sheet = cells->sheet;
  LgPackedCell packed = { .column = cells->next_column - 1 };
  gboolean is_empty_text = cells->type == CELL_TEXT && cells->has_value;

  cells->in_cell = FALSE;
  if (text->len == 0 && cells->has_formula && !is_empty_text)
    {
      /* Taking it as empty could wipe out a stored value. */
      g_string_assign (text, "#NO_SAVED_VALUE");
      cells->type = CELL_ERROR;
      sheet->n_unsaved++;
    }
  if (text->len == 0 && (!is_empty_text || cells->next_column > LG_MAX_COLUMNS))
    return;
  if (cells->next_column > LG_MAX_COLUMNS)
    {
      lg_fail_many_columns (&xml->error, xml->name);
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
  sheet->width = MAX (sheet->width, cells->next_column);
  g_string_append_len (cells->row, (const char *) &packed, sizeof packed);
  if (!packed.is_shared)
    g_string_append_len (cells->row, text->str, (gssize) text->len);
  if (cells->row->len > LG_MAX_RECORD_SIZE + sizeof packed * LG_MAX_COLUMNS)
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                 _ ("%s, row %u: the record is longer than the limit of 16 MiB. Shorten it."),
                 xml->name, cells->row_number);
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
    {
      lg_row_list_append (cells->rows, &(LgCell){ cells->row->str, cells->row->len, 0 });
      g_string_truncate (cells->row, sizeof cells->row_number);
    }
}

typedef struct
{
  const LgWorkbook *workbook;
  LgSheet *sheet;
  LgRowList *rows;
  GCancellable *cancellable;
  GError *error;
} Task;

static gpointer
parse_cells (gpointer data)
{
  Task *task = data;
  LgSheet *sheet = task->sheet;
  g_autoptr (GString) row = g_string_new_len ("\0\0\0\0", sizeof (guint32));
  g_autoptr (GString) value = g_string_new (NULL);
  Cells cells = { task->workbook, sheet, task->rows, .row = row, .value.text = value };
  LgXml xml = { start_in_sheet, end_in_sheet, &cells };

  sheet->width = sheet->n_strings_needed = sheet->n_unsaved = 0;
  if (lg_xml_parse (&xml, task->workbook->zip, sheet->part, task->cancellable, &task->error))
    lg_row_list_seal (task->rows, &task->error);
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
  has_strings = has_strings || load_strings (workbook, cancellable, error);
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

gboolean
lg_workbook_load_sheet (LgWorkbook *workbook, LgSheet *sheet, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (LgRowList) rows = lg_row_list_new (1);
  g_autoptr (GCancellable) own = g_cancellable_new ();
  Task task = { workbook, sheet, rows, own };

  if (sheet->rows != NULL)
    return TRUE;
  if (sheet->part == NULL)
    return lg_fail_damaged (error, workbook->zip->name, _ ("the sheet’s cells are missing"));
  if (!parse_cells_and_strings (workbook, &task, cancellable, error))
    return FALSE;
  if (sheet->n_strings_needed > lg_row_list_get_n_rows (workbook->strings))
    return lg_fail_damaged (error, workbook->zip->name, _ ("a cell’s shared string is missing"));
  sheet->rows = g_steal_pointer (&rows);
  return TRUE;
}
