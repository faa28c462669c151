/* One sheet of a workbook as an input. */
#include "read/lg-clean-private.h"
#include "read/lg-header-private.h"
#include "read/workbook/lg-workbook-private.h"

#include <glib/gi18n-lib.h>

/* The lists belong to the extract, which the reader holds. */
typedef struct
{
  LgRowList *rows;
  LgRowList *strings;
  guint32 first;
  guint rows_per_part;
} Input;

/* Adds the row to the batch, which has room, unless it is blank. */
static void
unpack_row (const Input *input, guint32 index, LgBatch *batch)
{
  LgRecord record = { .n_cells = batch->n_columns };
  gboolean is_blank = TRUE;
  LgCell row;

  lg_row_list_get (input->rows, index, &row);
  memcpy (&record.row, row.text, sizeof record.row);
  for (guint column = 0; column < batch->n_columns; column++)
    lg_batch_column (batch, column)[batch->n_rows] = LG_CELL_NULL;
  for (const char *p = row.text + sizeof record.row; p < row.text + row.len;)
    {
      LgPackedCell packed;
      LgCell cell;

      memcpy (&packed, p, sizeof packed);
      p += sizeof packed;
      cell = (LgCell){ p, packed.size, packed.flags };
      if (packed.is_shared)
        lg_row_list_get (input->strings, packed.size, &cell);
      else
        p += packed.size;
      if (cell.len == 0)
        cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
      if (packed.column < batch->n_columns)
        lg_batch_column (batch, packed.column)[batch->n_rows] = cell;
      is_blank = is_blank && lg_cell_is_blank (cell);
    }
  if (!is_blank)
    batch->records[batch->n_rows++] = record;
}

static void
prepare_sheet (gconstpointer data, LgCursor *cursor)
{
  const Input *input = data;
  guint32 n_rows = lg_row_list_get_n_rows (input->rows);
  guint32 first = input->first + cursor->part * input->rows_per_part;
  guint32 end = MIN (first + input->rows_per_part, n_rows);

  lg_batch_reset (cursor->batch);
  lg_batch_reserve (cursor->batch, end - first);
  for (guint32 index = first; index < end; index++)
    unpack_row (input, index, cursor->batch);
  if (cursor->trim)
    lg_batch_trim (cursor->batch);
  cursor->ends_input = end == n_rows;
}

static const LgInputClass sheet_class = {
  .prepare = prepare_sheet,
  .free_input = g_free,
};

/* By its name, else by its name in any case, else by its number. */
static LgSheet *
find_sheet (const LgWorkbook *workbook, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *key = lg_text_dup_header_key (valid);
  LgSheet *alike = NULL;
  guint64 number;

  for (guint i = 0; i < workbook->sheets->len; i++)
    {
      LgSheet *sheet = g_ptr_array_index (workbook->sheets, i);
      g_autofree char *sheet_key = lg_text_dup_header_key (sheet->name);

      if (g_str_equal (sheet->name, name))
        return sheet;
      if (alike == NULL && g_str_equal (sheet_key, key))
        alike = sheet;
    }
  if (alike == NULL
      && g_ascii_string_to_unsigned (name, 10, 1, workbook->sheets->len, &number, NULL))
    return g_ptr_array_index (workbook->sheets, number - 1);
  return alike;
}

static LgSheet *
load_named_sheet (LgReader *reader, LgWorkbook *workbook, const char *name,
                  GCancellable *cancellable, GError **error)
{
  LgSheet *sheet = find_sheet (workbook, name);
  g_autofree char *names = g_strjoinv ("”, “", reader->layout.sheets);

  if (sheet != NULL)
    return lg_workbook_load_sheet (workbook, sheet, cancellable, error) ? sheet : NULL;
  g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
               _ ("%s has no sheet called “%s”. Set “sheet” to one of “%s”."), reader->name, name,
               names);
  return NULL;
}

/* Samples the rows from @first_row on. A sampled row's offset is its index in the list. */
static GArray *
read_sample (const Input *input, guint width, guint first_row)
{
  g_autoptr (LgBatch) batch = lg_batch_new (width);
  GArray *sample = lg_sample_new ();
  gsize size = 0;

  for (guint32 index = 0;
       index < lg_row_list_get_n_rows (input->rows) && !lg_sample_is_full (sample, size); index++)
    {
      lg_batch_reset (batch);
      lg_batch_reserve (batch, 1);
      unpack_row (input, index, batch);
      if (batch->n_rows > 0 && batch->records[0].row >= first_row)
        size += lg_sample_add (sample, batch, 0, index);
    }
  return sample;
}

static gboolean
has_expected_header (const LgWorkbook *workbook, const LgSheet *sheet, const char *const *expected)
{
  g_autoptr (GArray) sample =
      read_sample (&(Input){ sheet->rows, workbook->strings }, sheet->width, 0);

  return sample->len > 0
         && lg_sample_count_matches (
                lg_sample_get (sample, lg_sample_find_header (sample, expected)), expected)
                > 0;
}

/* The first sheet that is shown and has cells. One with none of the expected columns, such as a
 * cover sheet, is passed over if another has some. */
static LgSheet *
load_first_sheet (LgWorkbook *workbook, const char *const *expected, GCancellable *cancellable,
                  GError **error)
{
  LgSheet *first = NULL;

  for (guint i = 0; i < workbook->sheets->len; i++)
    {
      LgSheet *sheet = g_ptr_array_index (workbook->sheets, i);

      if (sheet->is_hidden)
        continue;
      if (!lg_workbook_load_sheet (workbook, sheet, cancellable, error))
        return NULL;
      if (sheet->width == 0)
        continue;
      if (expected == NULL || *expected == NULL || has_expected_header (workbook, sheet, expected))
        return sheet;
      if (first == NULL)
        first = sheet;
    }
  if (first == NULL)
    first = g_ptr_array_index (workbook->sheets, 0);
  return lg_workbook_load_sheet (workbook, first, cancellable, error) ? first : NULL;
}

static const LgSheet *
load_sheet (LgReader *reader, const char *name, const char *const *expected,
            GCancellable *cancellable, GError **error)
{
  LgExtract *extract = reader->extract;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&extract->workbook_mutex);
  LgWorkbook *workbook;

  if (extract->workbook == NULL)
    extract->workbook = lg_workbook_open (extract->content, cancellable, error);
  workbook = extract->workbook;
  if (workbook == NULL)
    return NULL;
  workbook->on_one_thread = g_atomic_int_get (&extract->on_one_thread);
  reader->layout.sheets = g_new0 (char *, workbook->sheets->len + 1);
  for (guint i = 0; i < workbook->sheets->len; i++)
    reader->layout.sheets[i] =
        g_strdup (((LgSheet *) g_ptr_array_index (workbook->sheets, i))->name);
  return name != NULL ? load_named_sheet (reader, workbook, name, cancellable, error)
                      : load_first_sheet (workbook, expected, cancellable, error);
}

static gboolean
lay_out (LgReader *reader, Input *input, int header_row, const char *const *expected,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) sample = read_sample (input, reader->width, MAX (header_row, 0));
  g_autofree gboolean *filled = g_new0 (gboolean, reader->width + 1);
  guint32 n_rows = lg_row_list_get_n_rows (input->rows);
  const LgSampleRow *header = NULL;

  if (!lg_sample_check_header_row (sample, header_row, reader->name, error))
    return FALSE;
  if (header_row != 0 && sample->len > 0)
    {
      header =
          lg_sample_get (sample, header_row < 0 ? lg_sample_find_header (sample, expected) : 0);
      input->first = header->position.offset + 1;
    }
  input->rows_per_part = lg_batch_rows_for_width (reader->width);
  reader->n_parts = (n_rows - input->first + input->rows_per_part - 1) / input->rows_per_part;
  if (!lg_reader_take_header (reader, header, filled, TRUE, cancellable, error))
    return FALSE;
  if (header_row < 0 && reader->layout.header_row > 1)
    lg_reader_note_header_row (reader);
  return TRUE;
}

gboolean
lg_sheet_open (LgReader *reader, const LgReadSettings *settings, const char *const *expected,
               GCancellable *cancellable, GError **error)
{
  const LgSheet *sheet = load_sheet (
      reader, settings->sheet, settings->header_row != 0 ? expected : NULL, cancellable, error);
  Input *input;

  if (sheet == NULL)
    return FALSE;
  input = g_new0 (Input, 1);
  input->rows = sheet->rows;
  input->strings = reader->extract->workbook->strings;
  reader->input_class = &sheet_class;
  reader->input = input;
  reader->width = sheet->width;
  reader->layout.format = LG_FORMAT_WORKBOOK;
  reader->layout.sheet = g_strdup (sheet->name);
  if (settings->sheet == NULL && g_strv_length (reader->layout.sheets) > 1)
    lg_reader_add_note (reader, _ ("The sheet “%s” was read. Set “sheet” to read another."),
                        sheet->name);
  if (sheet->n_unsaved > 0)
    lg_reader_add_note (reader,
                        ngettext ("%u formula has no saved value. Open the workbook in a "
                                  "spreadsheet program and save it again.",
                                  "%u formulas have no saved value. Open the workbook in a "
                                  "spreadsheet program and save it again.",
                                  sheet->n_unsaved),
                        sheet->n_unsaved);
  return lay_out (reader, input, settings->header_row, expected, cancellable, error);
}
