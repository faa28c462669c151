/* A sheet of a workbook as an input, or several of them one after another. */
#include "read/workbook/lg-sheet.h"

#include "read/lg-clean-private.h"
#include "read/workbook/lg-sheet-private.h"

#include <glib/gi18n-lib.h>

/* A small workbook is quick to parse whole, and is then kept for every later reader. */
#define LARGEST_PREVIEWED_WHOLE (1u << 20)

typedef struct
{
  const LgSheet *sheet;
  LgSheetRows rows;
  guint64 first_part;
  gint first_index; /* atomic: of its first record; G_MAXINT until a scan has come to it */
  GArray *sample;
  const LgSampleRow *header; /* (nullable): in the sample */
} Stretch;

typedef struct
{
  GArray *stretches;
  GArray *passed_over; /* of LgPassedOver */
  guint rows_per_part;
  LgWorkbook *workbook;
  LgWorkbook *own_workbook; /* (nullable): the same, unless the extract keeps it */
} Input;

static Stretch *
get_stretch (const Input *input, guint index)
{
  return &g_array_index (input->stretches, Stretch, index);
}

static Stretch *
find_stretch (const Input *input, guint64 part)
{
  Stretch *stretch = get_stretch (input, input->stretches->len - 1);

  while (stretch->first_part > part)
    stretch--;
  return stretch;
}

static void
prepare_sheet (gconstpointer data, LgCursor *cursor)
{
  const Input *input = data;
  const Stretch *stretch = find_stretch (input, cursor->part);
  guint32 first, end;

  first = stretch->rows.first + (cursor->part - stretch->first_part) * input->rows_per_part;
  end = MIN (first + input->rows_per_part, stretch->rows.end);
  lg_sheet_rows_unpack (&stretch->rows, first, end, cursor->batch);
  if (cursor->trim)
    lg_batch_trim (cursor->batch);

  /* Each sheet may end in a row of totals. */
  cursor->ends_input = end == stretch->rows.end;
}

static void
note_first_index (gpointer input, const LgCursor *cursor)
{
  Stretch *stretch = find_stretch (input, cursor->part);

  if (stretch->first_part == cursor->part)
    g_atomic_int_set (&stretch->first_index, (gint) cursor->batch->first_index);
}

static void
stretch_clear (gpointer data)
{
  Stretch *stretch = data;

  g_free (stretch->rows.places);
  g_array_unref (stretch->sample);
}

static void
passed_over_clear (gpointer data)
{
  g_array_unref (((LgPassedOver *) data)->sample);
}

static void
input_free (gpointer data)
{
  g_array_unref (((Input *) data)->passed_over);
  g_array_unref (((Input *) data)->stretches);
  g_clear_pointer (&((Input *) data)->own_workbook, lg_workbook_free);
  g_free (data);
}

static const LgInputClass sheet_class = {
  .prepare = prepare_sheet,
  .numbered = note_first_index,
  .free_input = input_free,
};

const char *
lg_reader_find_sheet (const LgReader *reader, guint32 index)
{
  const Input *input = reader != NULL && reader->input_class == &sheet_class ? reader->input : NULL;

  if (input == NULL || input->stretches->len < 2)
    return NULL;
  for (guint i = input->stretches->len; i-- > 0;)
    if ((guint32) g_atomic_int_get (&get_stretch (input, i)->first_index) <= index)
      return get_stretch (input, i)->sheet->name;
  return NULL;
}

/* The sheet's columns are matched by their headers, or else by their places. */
static guint
count_missed (const LgReader *reader, const GArray *sample, LgIsMissedFunc is_missed,
              gconstpointer data)
{
  const LgLayout *layout = &reader->layout;
  const LgSampleRow *header =
      lg_sample_get (sample, lg_sample_find_header (sample, (const char *const *) layout->headers));
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell *cells = lg_arena_array (arena, LgCell, layout->n_columns + 1);
  guint *places = lg_arena_array (arena, guint, layout->n_columns + 1);
  guint n_missed = 0;

  for (guint column = 0; column < layout->n_columns; column++)
    {
      g_autofree char *key = lg_text_dup_header_key (layout->headers[column]);

      if ((places[column] = lg_sheet_find_column (header, key)) == header->extent)
        places[column] = reader->kept[column];
    }
  for (guint i = 0; i < sample->len; i++)
    {
      for (guint column = 0; column < layout->n_columns; column++)
        cells[column] = lg_sample_row_get_cell (lg_sample_get (sample, i), places[column]);
      n_missed += lg_sample_get (sample, i)->n_filled >= MIN (layout->n_columns, 2)
                  && is_missed (cells, arena, data);
    }
  return n_missed;
}

gboolean
lg_reader_check_other_sheets (const LgReader *reader, LgIsMissedFunc is_missed, gconstpointer data,
                              GError **error)
{
  const Input *input = reader->input_class == &sheet_class ? reader->input : NULL;

  for (guint i = 0; input != NULL && i < input->passed_over->len; i++)
    {
      const LgPassedOver *other = &g_array_index (input->passed_over, LgPassedOver, i);

      if (2 * count_missed (reader, other->sample, is_missed, data) < other->sample->len)
        continue;
      return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                      _ ("%s: the sheet “%s” was not read, but has the keys of rows that would be "
                         "deleted as missing. Give it the header of “%s” and set “sheet” to “*”, "
                         "or name the one sheet to read."),
                      reader->name, other->sheet->name, get_stretch (input, 0)->sheet->name);
    }
  return TRUE;
}

static GPtrArray *
load_sheets (LgReader *reader, const LgReadSettings *settings, const char *const *expected,
             GCancellable *cancellable, GError **error)
{
  LgExtract *extract = reader->extract;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&extract->workbook_mutex);
  Input *input = reader->input;
  LgWorkbook *workbook = input->own_workbook;

  if (workbook == NULL && extract->workbook == NULL)
    extract->workbook = extract->format->open_workbook (extract->content, cancellable, error);
  if (workbook == NULL && extract->workbook != NULL && reader->enough_rows > 0
      && extract->content->size > LARGEST_PREVIEWED_WHOLE)
    {
      workbook = input->own_workbook = lg_workbook_open_xlsx (extract->content, cancellable, error);
      if (workbook == NULL)
        return NULL;
      workbook->enough_rows = reader->enough_rows;
    }
  input->workbook = workbook = workbook != NULL ? workbook : extract->workbook;
  if (workbook == NULL)
    return NULL;
  workbook->on_one_thread = g_atomic_int_get (&extract->on_one_thread);
  reader->layout.sheets = g_new0 (char *, workbook->sheets->len + 1);
  for (guint i = 0; i < workbook->sheets->len; i++)
    reader->layout.sheets[i] =
        g_strdup (((LgSheet *) g_ptr_array_index (workbook->sheets, i))->name);
  return lg_workbook_choose_sheets (workbook, reader, settings, expected, input->passed_over,
                                    cancellable, error);
}

static gboolean
find_head (LgReader *reader, Stretch *stretch, const LgReadSettings *settings, const char *name,
           GError **error)
{
  GArray *sample = stretch->sample;
  guint32 end = lg_sample_get (sample, sample->len - 1)->position.offset + 1;
  guint index = settings->header_row < 0 ? lg_sample_find_header (sample, reader->expected) : 0;
  gboolean has_header;

  if (!lg_reader_find_head (reader, sample, settings, name, &index, &has_header, error))
    return FALSE;
  stretch->header = has_header ? lg_sample_get (sample, index++) : NULL;
  stretch->rows.header_row = has_header ? stretch->header->position.row : 0;
  stretch->rows.first = index < sample->len ? lg_sample_get (sample, index)->position.offset : end;
  return TRUE;
}

static gboolean
add_stretch (LgReader *reader, const LgSheet *sheet, const LgReadSettings *settings, GError **error)
{
  Input *input = reader->input;
  int header_row = settings->header_row;
  g_autofree char *name = g_strdup_printf (_ ("%s, sheet “%s”"), reader->name, sheet->name);
  Stretch *stretch;

  g_array_set_size (input->stretches, input->stretches->len + 1);
  stretch = get_stretch (input, input->stretches->len - 1);
  reader->has_only_start |= sheet->cells->has_more;
  stretch->sheet = sheet;
  stretch->first_index = G_MAXINT;
  stretch->rows = (LgSheetRows){ sheet->cells, input->workbook->strings, 0,
                                 lg_row_list_get_n_rows (sheet->cells->rows) };
  stretch->sample = lg_sheet_rows_sample (&stretch->rows, MAX (header_row, 0));
  if (!lg_sample_check_header_row (stretch->sample, header_row, name, error))
    return FALSE;
  if (stretch->sample->len > 0 && !find_head (reader, stretch, settings, name, error))
    return FALSE;
  return stretch->header == NULL || input->stretches->len == 1 || header_row >= 0
         || lg_sample_check_titles (stretch->header, name, error);
}

/* Gives each of a sheet's columns the place of an earlier sheet's with that header, or else a new
 * one. Columns without a header are matched in their order. */
static void
place_columns (Stretch *stretch, GPtrArray *keys, GPtrArray *headers)
{
  guint width = stretch->sheet->cells->width;
  guint n_known = keys->len;
  g_autofree gboolean *is_taken = g_new0 (gboolean, n_known + 1);

  stretch->rows.places = g_new0 (guint, width + 1);
  for (guint column = 0; column < width; column++)
    {
      g_autofree char *key = lg_sheet_dup_header_key (stretch->header, column);
      guint place = 0;

      while (place < n_known && (is_taken[place] || g_strcmp0 (keys->pdata[place], key) != 0))
        place++;
      is_taken[place] = TRUE;
      stretch->rows.places[column] = place < n_known ? place : keys->len;
      if (place < n_known)
        continue;
      g_ptr_array_add (headers, key != NULL ? stretch->header->cells[column] : NULL);
      g_ptr_array_add (keys, g_steal_pointer (&key));
    }
}

/* A column that only some sheets have would be empty in the others' rows, and erase what is stored.
 */
static gboolean
check_columns (const LgReader *reader, const Stretch *stretch, const GPtrArray *headers,
               const char *const *expected, GError **error)
{
  g_autofree gboolean *is_present = g_new0 (gboolean, headers->len + 1);

  for (guint column = 0; column < stretch->sheet->cells->width; column++)
    is_present[stretch->rows.places[column]] = TRUE;
  for (guint place = 0; place < headers->len; place++)
    {
      char *name = headers->pdata[place];
      LgSampleRow alone = { .extent = 1, .cells = &name };

      if (is_present[place] || lg_sample_count_matches (&alone, expected) == 0)
        continue;
      return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                      _ ("%s: the sheet “%s” lacks the column “%s”, which another sheet has. Add "
                         "it, or set “sheet” to read one sheet at a time."),
                      reader->name, stretch->sheet->name, name);
    }
  return TRUE;
}

static void
cut_into_parts (LgReader *reader, Input *input)
{
  input->rows_per_part = lg_batch_rows_for_width (reader->width);
  for (guint i = 0; i < input->stretches->len; i++)
    {
      Stretch *stretch = get_stretch (input, i);

      stretch->first_part = reader->n_parts;
      reader->n_parts += (stretch->rows.end - stretch->rows.first + input->rows_per_part - 1)
                         / input->rows_per_part;
    }
}

static gboolean
lay_out (LgReader *reader, const char *const *expected, GCancellable *cancellable, GError **error)
{
  Input *input = reader->input;
  const LgSampleRow *first_header = get_stretch (input, 0)->header;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();
  g_autofree gboolean *filled = NULL;
  LgSampleRow header = first_header != NULL ? *first_header : (LgSampleRow){ 0 };

  for (guint i = 0; i < input->stretches->len; i++)
    {
      place_columns (get_stretch (input, i), keys, headers);
      if (headers->len > LG_MAX_COLUMNS)
        return lg_fail_many_columns (error, reader->name);
    }
  for (guint i = 0; i < input->stretches->len; i++)
    if (!check_columns (reader, get_stretch (input, i), headers, expected, error))
      return FALSE;
  reader->width = header.extent = headers->len;
  header.cells = (char **) headers->pdata;
  filled = g_new0 (gboolean, reader->width + 1);
  cut_into_parts (reader, input);
  return lg_reader_take_header (reader, first_header != NULL ? &header : NULL, filled, TRUE,
                                cancellable, error);
}

static void
add_notes (LgReader *reader, const Input *input, gboolean header_was_found)
{
  guint n_unsaved = 0;
  gboolean has_rounded = FALSE;

  for (guint i = 0; i < input->stretches->len; i++)
    {
      const Stretch *stretch = get_stretch (input, i);
      guint32 first_hidden = 0;
      guint32 n_hidden = lg_sheet_rows_count_hidden (&stretch->rows, &first_hidden);

      n_unsaved += stretch->sheet->cells->n_unsaved;
      has_rounded |= stretch->sheet->cells->has_rounded;
      if (header_was_found && stretch->rows.header_row > 1 && input->stretches->len > 1)
        lg_reader_add_note (reader,
                            _ ("The header of “%s” is in row %u; the rows above it were skipped."),
                            stretch->sheet->name, stretch->rows.header_row);
      else if (header_was_found && stretch->rows.header_row > 1)
        lg_reader_note_header_row (reader);
      if (n_hidden > 0)
        lg_reader_add_note (
            reader,
            ngettext ("%u hidden row of “%s” was read like the others: row %u.",
                      "%u hidden rows of “%s” were read like the others; the first is row %u.",
                      n_hidden),
            n_hidden, stretch->sheet->name, first_hidden);
    }
  if (has_rounded)
    lg_reader_add_note (reader, _ ("LibreOffice rounds numbers of more than 15 digits, so they are "
                                   "read as #ROUNDED. Save the workbook as .xlsx."));
  if (n_unsaved > 0 && input->workbook->was_calculated_anew)
    lg_reader_add_note (reader,
                        _ ("The workbook uses a function such as TODAY or RAND, so LibreOffice "
                           "does not keep its formulas’ saved values. Save it as .xlsx."));
  else if (n_unsaved > 0)
    lg_reader_add_note (reader,
                        ngettext ("%u formula has no saved value. Open the workbook in a "
                                  "spreadsheet program, recalculate it and save it again.",
                                  "%u formulas have no saved value. Open the workbook in a "
                                  "spreadsheet program, recalculate it and save it again.",
                                  n_unsaved),
                        n_unsaved);
}

gboolean
lg_sheet_open_workbook (LgReader *reader, LgWorkbook *workbook, const LgReadSettings *settings,
                        GCancellable *cancellable, GError **error)
{
  const char *const *expected = reader->expected;
  g_autoptr (GPtrArray) sheets = NULL;
  Input *input = g_new0 (Input, 1);

  input->own_workbook = workbook;
  input->passed_over = g_array_new (FALSE, FALSE, sizeof (LgPassedOver));
  g_array_set_clear_func (input->passed_over, passed_over_clear);
  input->stretches = g_array_new (FALSE, TRUE, sizeof (Stretch));
  g_array_set_clear_func (input->stretches, stretch_clear);
  reader->input_class = &sheet_class;
  reader->input = input;
  if ((sheets = load_sheets (reader, settings, expected, cancellable, error)) == NULL)
    return FALSE;
  reader->layout.sheet = lg_sheets_dup_names (sheets, ", ");
  for (guint i = 0; i < sheets->len; i++)
    if (!add_stretch (reader, sheets->pdata[i], settings, error))
      return FALSE;
  if (!lay_out (reader, expected, cancellable, error))
    return FALSE;
  add_notes (reader, input, settings->header_row < 0);
  return TRUE;
}

LgFormatOpenFunc lg_sheet_open;

gboolean
lg_sheet_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
               GError **error)
{
  return lg_sheet_open_workbook (reader, NULL, settings, cancellable, error);
}
