#include "report/xlsx/lg-xlsx-private.h"

#include <glib/gi18n-lib.h>

#include "report/lg-markup-private.h"

/* Excel's limits. It counts text in UTF-16 units. */
#define MAX_CELL_UNITS 32767
#define MAX_NAME_UNITS 31
#define MAX_MESSAGE_UNITS 225
#define MAX_DIGITS 15
#define FIRST_TRUE_SERIAL 61 /* before 1 March 1900, programs disagree by a day */
#define JULIAN_DAY_OF_SERIAL_0 693594

#define CUT_NOTICE_UNITS 100
#define MIN_WIDTH 8
#define MAX_WIDTH 50
#define FILTER_BUTTON_WIDTH 4

struct _LgXlsx
{
  LgSink *zip;
  GString *out;
  guint max_rows;
  GArray *entries; /* LgXlsxEntry; the last is being written */
  LgXlsxSheet sheet;
  guint n_rows;
  char row_name[16];
};

static void
clear_entry (gpointer data)
{
  LgXlsxEntry *entry = data;

  g_free (entry->name);
  g_free (entry->filter);
}

LgXlsx *
lg_xlsx_new (LgSink *zip, guint max_rows)
{
  LgXlsx *workbook = g_new0 (LgXlsx, 1);

  workbook->zip = zip;
  workbook->out = lg_sink_get_text (zip);
  workbook->max_rows = max_rows;
  workbook->entries = g_array_new (FALSE, FALSE, sizeof (LgXlsxEntry));
  g_array_set_clear_func (workbook->entries, clear_entry);
  return workbook;
}

void
lg_xlsx_free (LgXlsx *workbook)
{
  g_array_unref (workbook->entries);
  g_free (workbook);
}

/* Returns: how many of @text's bytes make up at most @max_units of UTF-16. */
static guint32
measure_prefix (LgCell text, guint max_units)
{
  guint units = 0;

  for (guint32 at = 0; text.len > max_units && at < text.len; at++)
    {
      guchar byte = text.text[at];

      units += byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
      if (units > max_units)
        return at;
    }
  return text.len;
}

gboolean
lg_xlsx_text_fits (LgCell text)
{
  return measure_prefix (text, MAX_CELL_UNITS) == text.len;
}

void
lg_xlsx_fit_width (guint *width, LgCell text)
{
  guint wanted = CLAMP (text.len + FILTER_BUTTON_WIDTH, MIN_WIDTH, MAX_WIDTH);

  *width = MAX (*width, wanted);
}

static gboolean
is_name_taken (const LgXlsx *workbook, const char *name)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);

  for (guint i = 0; i < workbook->entries->len; i++)
    {
      g_autofree char *other =
          g_utf8_casefold (g_array_index (workbook->entries, LgXlsxEntry, i).name, -1);

      if (g_str_equal (folded, other))
        return TRUE;
    }
  return g_str_equal (folded, "history"); /* Excel keeps it for itself */
}

static char *
dup_sheet_name (const LgXlsx *workbook, const char *wanted)
{
  g_autofree char *base = g_utf8_make_valid (wanted != NULL && *wanted != '\0' ? wanted : "_", -1);

  for (char *p = base; *p != '\0'; p++)
    if (g_ascii_iscntrl (*p) || strchr ("[]:*?/\\", *p) != NULL || (*p == '\'' && p == base))
      *p = '_';
  for (guint n = 1;; n++)
    {
      g_autofree char *suffix = n > 1 ? g_strdup_printf (" %u", n) : g_strdup ("");
      guint32 length =
          measure_prefix (lg_cell_from_string (base), MAX_NAME_UNITS - strlen (suffix));
      g_autofree char *name = g_strdup_printf ("%.*s%s", (int) length, base, suffix);

      if (g_str_has_suffix (name, "'"))
        name[strlen (name) - 1] = '_';
      if (!is_name_taken (workbook, name))
        return g_steal_pointer (&name);
    }
}

void
lg_xlsx_append_column_name (GString *out, guint column)
{
  if (column >= 26)
    lg_xlsx_append_column_name (out, column / 26 - 1);
  g_string_append_c (out, (char) ('A' + column % 26));
}

/* Only a canonical spelling reads back as it was written: not 007, 1.50 or -0. */
static gboolean
is_exact_number (LgCell cell)
{
  const char *end = cell.text + cell.len;
  const char *digits = cell.text + (cell.len > 0 && *cell.text == '-');
  const char *point = memchr (digits, '.', end - digits);
  const char *whole_end = point != NULL ? point : end;

  if (whole_end == digits || end - digits - (point != NULL) > MAX_DIGITS)
    return FALSE;
  for (const char *p = digits; p < end; p++)
    if (!g_ascii_isdigit (*p) && p != point)
      return FALSE;
  if (*digits == '0' && (whole_end - digits > 1 || (point == NULL && digits != cell.text)))
    return FALSE;
  return point == NULL || (end[-1] != '0' && end[-1] != '.');
}

/* Returns: the date's number in a sheet, or 0. */
static guint
get_date_serial (LgCell cell)
{
  static const char shape[] = "0000-00-00";
  guint parts[3] = { 0 };
  GDate date;

  if (cell.len != strlen (shape))
    return 0;
  for (guint i = 0, part = 0; i < cell.len; i++)
    if (shape[i] == '-' && cell.text[i] == '-')
      part++;
    else if (shape[i] == '0' && g_ascii_isdigit (cell.text[i]))
      parts[part] = parts[part] * 10 + g_ascii_digit_value (cell.text[i]);
    else
      return 0;
  if (!g_date_valid_dmy (parts[2], parts[1], parts[0]))
    return 0;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, parts[2], parts[1], parts[0]);
  if (g_date_get_julian (&date) < JULIAN_DAY_OF_SERIAL_0 + FIRST_TRUE_SERIAL)
    return 0;
  return g_date_get_julian (&date) - JULIAN_DAY_OF_SERIAL_0;
}

static void
open_cell (LgXlsx *workbook, guint column, LgXlsxLook look, LgXlsxFormat format)
{
  GString *out = workbook->out;
  guint style = lg_xlsx_get_style (look, format);

  G_STATIC_ASSERT (LG_N_LOOKS * LG_XLSX_N_FORMATS <= 100);
  g_string_append (out, "<c r=\"");
  lg_xlsx_append_column_name (out, column);
  g_string_append (out, workbook->row_name);
  g_string_append (out, "\" s=\"");
  if (style >= 10)
    g_string_append_c (out, (char) ('0' + style / 10));
  g_string_append_c (out, (char) ('0' + style % 10));
  g_string_append_c (out, '"');
}

static void
append_text (GString *out, LgCell text)
{
  gboolean fits = lg_xlsx_text_fits (text);
  gboolean padded =
      text.len > 0 && (g_ascii_isspace (text.text[0]) || g_ascii_isspace (text.text[text.len - 1]));

  g_string_append (out, " t=\"inlineStr\"><is>");
  g_string_append (out, padded ? "<t xml:space=\"preserve\">" : "<t>");
  if (!fits)
    text.len = measure_prefix (text, MAX_CELL_UNITS - CUT_NOTICE_UNITS);
  lg_markup_append_cell (out, text);
  if (!fits)
    lg_markup_append (out, _ ("… (cut short: too long for a cell)"));
  g_string_append (out, "</t></is></c>");
}

static void
append_cell (LgXlsx *workbook, guint column, const LgXlsxCell *cell)
{
  LgCell value = cell->value;
  guint serial = cell->type == LG_TYPE_DATE ? get_date_serial (value) : 0;

  if (value.text == NULL)
    {
      if (cell->look == LG_LOOK_PLAIN)
        return;
      open_cell (workbook, column, cell->look, LG_XLSX_FORMAT_TEXT);
      g_string_append (workbook->out, "/>");
    }
  else if (serial != 0)
    {
      open_cell (workbook, column, cell->look, LG_XLSX_FORMAT_DATE);
      g_string_append_printf (workbook->out, "><v>%u</v></c>", serial);
    }
  else if (lg_type_is_number (cell->type) && is_exact_number (value))
    {
      open_cell (workbook, column, cell->look,
                 cell->type == LG_TYPE_INTEGER ? LG_XLSX_FORMAT_INTEGER : LG_XLSX_FORMAT_GENERAL);
      g_string_append (workbook->out, "><v>");
      g_string_append_len (workbook->out, value.text, value.len);
      g_string_append (workbook->out, "</v></c>");
    }
  else
    {
      open_cell (workbook, column, cell->look, LG_XLSX_FORMAT_TEXT);
      append_text (workbook->out, value);
    }
}

static void
append_row (LgXlsx *workbook, const LgXlsxCell *cells, guint n_cells)
{
  g_snprintf (workbook->row_name, sizeof workbook->row_name, "%u", ++workbook->n_rows);
  g_string_append (workbook->out, "<row r=\"");
  g_string_append (workbook->out, workbook->row_name);
  g_string_append (workbook->out, "\">");
  for (guint i = 0; i < n_cells; i++)
    append_cell (workbook, i, &cells[i]);
  g_string_append (workbook->out, "</row>");
}

static void
append_titles (LgXlsx *workbook)
{
  const LgXlsxSheet *sheet = &workbook->sheet;
  g_autofree LgXlsxCell *cells = g_new (LgXlsxCell, sheet->n_columns);

  for (guint i = 0; i < sheet->n_columns; i++)
    cells[i] =
        (LgXlsxCell){ .value = lg_cell_from_string (sheet->titles[i]), .look = LG_LOOK_HEADER };
  append_row (workbook, cells, sheet->n_columns);
}

static void
append_sheet_start (LgXlsx *workbook)
{
  const LgXlsxSheet *sheet = &workbook->sheet;
  GString *out = workbook->out;
  LgXlsxFormat format = sheet->typed_as_text ? LG_XLSX_FORMAT_TEXT : LG_XLSX_FORMAT_GENERAL;

  g_string_append (out, LG_XML_DECLARATION "<worksheet xmlns=\"" LG_SHEET_NAMESPACE "\">");
  if (sheet->fits_page)
    g_string_append (out, "<sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr>");
  if (sheet->titles != NULL)
    g_string_append_printf (out,
                            "<sheetViews><sheetView workbookViewId=\"0\"><pane ySplit=\"%u\" "
                            "topLeftCell=\"A%u\" activePane=\"bottomLeft\" state=\"frozen\"/>"
                            "</sheetView></sheetViews>",
                            sheet->rows_above + 1, sheet->rows_above + 2);
  for (guint n = 1; n <= sheet->n_columns; n++)
    g_string_append_printf (
        out, "%s<col min=\"%u\" max=\"%u\" width=\"%u\" style=\"%u\" customWidth=\"1\"/>%s",
        n == 1 ? "<cols>" : "", n, n, sheet->widths[n - 1],
        lg_xlsx_get_style (LG_LOOK_PLAIN, sheet->formats != NULL ? sheet->formats[n - 1] : format),
        n == sheet->n_columns ? "</cols>" : "");
  g_string_append (out, "<sheetData>");
  workbook->n_rows = sheet->rows_above;
  if (sheet->titles != NULL)
    append_titles (workbook);
}

static void
append_validation (LgXlsx *workbook, guint column, const LgXlsxValidation *validation)
{
  GString *out = workbook->out;
  g_autoptr (GString) letters = g_string_new (NULL);
  LgCell whole = lg_cell_from_string (validation->message);
  guint32 length = measure_prefix (whole, MAX_MESSAGE_UNITS - 1);
  g_autofree char *message =
      g_strdup_printf ("%.*s%s", (int) length, whole.text, length < whole.len ? "…" : "");

  lg_xlsx_append_column_name (letters, column);
  lg_markup_append_format (
      out,
      "<dataValidation type=\"%s\" operator=\"%s\" allowBlank=\"1\" "
      "showInputMessage=\"1\" showErrorMessage=\"1\" error=\"%s\" prompt=\"%s\"",
      validation->type != NULL ? validation->type : "none",
      validation->comparison != NULL ? validation->comparison : "between", message, message);
  g_string_append_printf (out, " sqref=\"%s%u:%s%u\">", letters->str,
                          workbook->sheet.rows_above + 2, letters->str, LG_XLSX_MAX_ROWS);
  if (validation->formulas[0] != NULL)
    lg_markup_append_format (out, "<formula1>%s</formula1>", validation->formulas[0]);
  if (validation->formulas[1] != NULL)
    lg_markup_append_format (out, "<formula2>%s</formula2>", validation->formulas[1]);
  g_string_append (out, "</dataValidation>");
}

static void
append_validations (LgXlsx *workbook)
{
  const LgXlsxSheet *sheet = &workbook->sheet;

  g_string_append_printf (workbook->out, "<dataValidations count=\"%u\">", sheet->n_columns);
  for (guint i = 0; i < sheet->n_columns; i++)
    append_validation (workbook, i, &sheet->validations[i]);
  g_string_append (workbook->out, "</dataValidations>");
}

static void
end_sheet (LgXlsx *workbook)
{
  const LgXlsxSheet *sheet = &workbook->sheet;
  g_autoptr (GString) last = g_string_new (NULL);

  if (workbook->entries->len == 0)
    return;
  g_string_append (workbook->out, "</sheetData>");
  if (sheet->titles != NULL && sheet->n_columns > 0)
    {
      lg_xlsx_append_column_name (last, sheet->n_columns - 1);
      g_string_append_printf (workbook->out, "<autoFilter ref=\"A%u:%s%u\"/>",
                              sheet->rows_above + 1, last->str, workbook->n_rows);
      g_array_index (workbook->entries, LgXlsxEntry, workbook->entries->len - 1).filter =
          g_strdup_printf ("$A$%u:$%s$%u", sheet->rows_above + 1, last->str, workbook->n_rows);
    }
  if (sheet->validations != NULL && sheet->n_columns > 0)
    append_validations (workbook);
  if (sheet->fits_page)
    g_string_append (workbook->out, "<pageSetup orientation=\"landscape\" fitToHeight=\"0\"/>");
  g_string_append (workbook->out, "</worksheet>");
}

gboolean
lg_xlsx_start_sheet (LgXlsx *workbook, const LgXlsxSheet *sheet, GError **error)
{
  LgXlsxEntry entry = { .name = dup_sheet_name (workbook, sheet->name) };
  g_autofree char *member =
      g_strdup_printf ("xl/worksheets/sheet%u.xml", workbook->entries->len + 1);

  end_sheet (workbook);
  g_array_append_val (workbook->entries, entry);
  workbook->sheet = *sheet;
  if (!lg_sink_start_member (workbook->zip, member, error))
    return FALSE;
  append_sheet_start (workbook);
  return TRUE;
}

gboolean
lg_xlsx_add_row (LgXlsx *workbook, const LgXlsxCell *cells, guint n_cells, GError **error)
{
  if (workbook->n_rows >= workbook->max_rows)
    {
      LgXlsxSheet continuation = workbook->sheet;

      if (!lg_xlsx_start_sheet (workbook, &continuation, error))
        return FALSE;
    }
  append_row (workbook, cells, n_cells);
  return lg_sink_drain (workbook->zip, error);
}

gboolean
lg_xlsx_finish (LgXlsx *workbook, GError **error)
{
  end_sheet (workbook);
  return lg_xlsx_write_parts (workbook->zip, workbook->entries, error);
}
