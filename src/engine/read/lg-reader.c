#include "read/lg-asides-private.h"
#include "read/lg-clean-private.h"
#include "read/lg-dialect.h"

#include <glib/gi18n-lib.h>

void
lg_reader_add_note (LgReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (reader->layout.notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static gboolean
may_be_named (const LgReader *reader, char *name)
{
  LgSampleRow alone = { .extent = 1, .cells = &name };

  return reader->expected == NULL || lg_sample_count_matches (&alone, reader->expected) > 0;
}

/* A second “name” becomes “name_2”. A known table must have that column, or else the repeat stays,
 * for the job to fail on: nothing says which of the two is meant. */
static void
number_repeated_headers (LgReader *reader)
{
  char **headers = reader->layout.headers;
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *first = NULL;
  const char *renamed = NULL;
  guint n_numbered = 0;

  for (char **header = headers; *header != NULL; header++)
    g_hash_table_add (taken, lg_text_dup_header_key (*header));
  for (char **header = headers; *header != NULL; header++)
    {
      g_autofree char *key = lg_text_dup_header_key (*header);
      guint *number = g_hash_table_lookup (numbers, key);
      g_autofree char *name = NULL;

      if (number == NULL)
        {
          g_hash_table_insert (numbers, g_steal_pointer (&key), g_new0 (guint, 1));
          continue;
        }
      do
        {
          g_free (name);
          name = g_strdup_printf ("%s_%u", *header, 1 + ++*number);
        }
      while (!g_hash_table_add (taken, lg_text_dup_header_key (name)));
      if (!may_be_named (reader, name))
        continue;
      if (n_numbered++ == 0)
        {
          first = g_strdup (*header);
          renamed = name;
        }
      g_free (*header);
      *header = g_steal_pointer (&name);
    }
  if (n_numbered > 0)
    lg_reader_add_note (
        reader,
        ngettext ("%u header is repeated, and was numbered: the second “%s” is “%s”.",
                  "%u headers are repeated, and were numbered: the second “%s” is "
                  "“%s”, and so on.",
                  n_numbered),
        n_numbered, first, renamed);
}

void
lg_reader_set_headers (LgReader *reader, const char *const *as_written)
{
  LgLayout *layout = &reader->layout;
  g_autoptr (LgArena) arena = lg_arena_new ();

  if (reader->kept == NULL)
    layout->n_columns = reader->width;
  layout->headers = g_new0 (char *, layout->n_columns + 1);
  layout->headers_as_written = g_new0 (char *, layout->n_columns + 1);
  for (guint column = 0; column < layout->n_columns; column++)
    {
      guint place = reader->kept != NULL ? reader->kept[column] : column;
      LgCell header = lg_cell_from_string (as_written[place]);

      layout->headers_as_written[column] = g_strdup (header.text != NULL ? header.text : "");
      layout->headers[column] =
          lg_cell_is_blank (header)
              ? g_strdup_printf ("column_%u", place + 1)
              : lg_cell_dup_string (lg_cell_normalize (lg_cell_trim (header), arena));
    }
  number_repeated_headers (reader);
}

static gboolean
open_input (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
            GError **error)
{
  const LgFormatRow *row = reader->extract->format;

  if (reader->extract->members != NULL)
    {
      g_autofree char *names = g_strjoinv ("”, “", reader->extract->members);

      return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                      _ ("%s holds several files: “%s”. Unpack the one that is wanted, or name "
                         "each after its table."),
                      reader->name, names);
    }
  if (row == NULL)
    return lg_text_open (reader, settings, cancellable, error);
  reader->layout.format = &row->format;
  return row->open (reader, settings, cancellable, error);
}

LgReader *
lg_reader_open_on_start (LgExtract *extract, const LgReadSettings *settings,
                         const char *const *expected, guint32 enough_rows,
                         GCancellable *cancellable, GError **error)
{
  static const LgReadSettings unset = { .header_row = -1, .footer_rows = -1, .verbatim = -1 };
  g_autoptr (LgReader) reader = g_new0 (LgReader, 1);

  if (settings == NULL)
    settings = &unset;
  reader->extract = lg_extract_ref (extract);
  reader->name = extract->content != NULL ? extract->content->name : extract->name;
  reader->enough_rows = enough_rows;
  reader->has_only_start = extract->packed != NULL;
  reader->verbatim = settings->verbatim > 0;
  reader->nulls = g_strdupv (settings->nulls);
  reader->footer_rows = MAX (settings->footer_rows, 0);
  reader->fills_short_rows = lg_read_settings_fills_short_rows (settings);
  reader->dropped_records = lg_dropped_records_new ();
  g_mutex_init (&reader->mutex);
  reader->layout = (LgLayout){ .line_end = "\n", .notes = g_ptr_array_new_with_free_func (g_free) };
  reader->expected = expected;
  if (!open_input (reader, settings, cancellable, error))
    return NULL;
  reader->expected = NULL;

  /* Any that were found meanwhile are of columns that may have gone. */
  g_clear_pointer (&reader->asides, lg_asides_free);
  if (reader->shape == NULL && (reader->layout.format->settings & LG_TAKES_FOOTER_ROWS))
    reader->shape = lg_shape_new (NULL, NULL, 0, 0);
  return g_steal_pointer (&reader);
}

LgReader *
lg_reader_open (LgExtract *extract, const LgReadSettings *settings, const char *const *expected,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (LgExtract) whole = lg_extract_unpack_more (extract, 0, cancellable, error);

  return whole != NULL ? lg_reader_open_on_start (whole, settings, expected, 0, cancellable, error)
                       : NULL;
}

void
lg_reader_free (LgReader *reader)
{
  if (reader == NULL)
    return;
  if (reader->input != NULL)
    reader->input_class->free_input (reader->input);
  g_strfreev (reader->layout.headers);
  g_strfreev (reader->layout.headers_as_written);
  g_free (reader->layout.sheet);
  g_strfreev (reader->layout.sheets);
  g_ptr_array_unref (reader->layout.notes);
  g_strfreev (reader->nulls);
  g_free (reader->kept);
  g_free (reader->layout.last_cell_example);
  g_clear_pointer (&reader->repeats, lg_repeats_free);
  g_clear_pointer (&reader->shape, lg_shape_free);
  g_clear_pointer (&reader->asides, lg_asides_free);
  g_array_unref (reader->dropped_records);
  g_mutex_clear (&reader->mutex);
  if (reader->header != NULL)
    g_array_unref (reader->header->sample);
  lg_extract_unref (reader->extract);
  g_free (reader);
}

const LgLayout *
lg_reader_get_layout (const LgReader *reader)
{
  return &reader->layout;
}

gboolean
lg_reader_set_recogniser (LgReader *reader, LgRecogniseFunc func, gpointer data, GError **error)
{
  if (reader->recognise == func && reader->recognise_data == data)
    return TRUE;
  reader->recognise = func;
  reader->recognise_data = data;

  /* A quoted cell may now turn out to be several records, and an aside to be one. */
  g_clear_pointer (&reader->asides, lg_asides_free);
  return lg_reader_check_titles_are_not_stored (reader, error);
}

LgRecognition
lg_reader_recognise (const LgReader *reader, LgCell *cells, LgArena *arena)
{
  if (reader->recognise == NULL)
    return LG_RECOGNISED_NOTHING;
  for (guint column = 0; reader->kept != NULL && column < reader->layout.n_columns; column++)
    cells[column] = cells[reader->kept[column]];
  return reader->recognise (cells, arena, reader->recognise_data);
}

gboolean
lg_reader_has_stored (const LgReader *reader, const LgCell *cells, LgArena *arena)
{
  LgCell *moved = lg_arena_array (arena, LgCell, reader->width + 1);

  memcpy (moved, cells, reader->width * sizeof (LgCell));
  return lg_reader_recognise (reader, moved, arena) == LG_RECOGNISED_KEY;
}

void
lg_reader_set_cut_off (LgReader *reader)
{
  reader->is_cut_off = TRUE;
}

char *
lg_reader_dup_scan_note (LgReader *reader)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&reader->mutex);
  g_autofree char *escapes = lg_text_dup_scan_note (reader);
  g_autoptr (GString) notes = g_string_new (escapes);
  guint n_repeats = g_atomic_int_get (&reader->n_repeats);

  if (n_repeats > 0)
    g_string_append_printf (g_string_append_c (notes, ' '),
                            ngettext ("%u row repeats the header or a title, and was skipped.",
                                      "%u rows repeat the header or a title, and were skipped.",
                                      n_repeats),
                            n_repeats);
  if (reader->asides != NULL)
    lg_asides_append_notes (reader->asides, reader, notes);
  return notes->len > 0 ? g_strdup (g_strchug (notes->str)) : NULL;
}

guint
lg_reader_count_agreeing_totals (LgReader *reader)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&reader->mutex);
  guint count = 0;

  for (guint i = 0; reader->asides != NULL && i < reader->asides->list->len; i++)
    count += lg_asides_get (reader->asides, i)->kind == LG_ASIDE_TOTALS;
  return count;
}

static void
dropped_record_clear (gpointer data)
{
  g_free (((LgDroppedRecord *) data)->text);
}

GArray *
lg_dropped_records_new (void)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (LgDroppedRecord));

  g_array_set_clear_func (records, dropped_record_clear);
  return records;
}

GArray *
lg_reader_ref_dropped_records (LgReader *reader)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&reader->mutex);

  return g_array_ref (reader->dropped_records);
}

char *
lg_dropped_record_dup_message (const LgDroppedRecord *record)
{
  return g_strdup_printf (
      _ ("“footer_rows” drops row %u, which looks like data: “%s”. If it is, lower that setting."),
      record->row, record->text);
}

static gboolean
list_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  LgCell *cells = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);

  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint32 number = batch->records[row].row;

      cells[0] =
          lg_number_from_int64 (number > 0 ? number : batch->first_index + row + 1, batch->arena);
      for (guint column = 0; column < batch->n_columns; column++)
        cells[column + 1] = lg_batch_column (batch, column)[row];
      lg_row_list_append (data, cells);
    }
  return TRUE;
}

LgListing *
lg_reader_list (LgReader *reader, guint32 max_rows, GCancellable *cancellable, GError **error)
{
  guint n_columns = reader->layout.n_columns;
  g_autoptr (LgRowList) rows = lg_row_list_new (n_columns + 1);
  g_autofree const char **titles = g_new0 (const char *, n_columns + 2);
  g_autofree LgType *types = g_new0 (LgType, n_columns + 1);
  LgScan scan = { .n_threads = 2, .max_rows = max_rows, .merge = list_batch, .data = rows };
  LgListing *listing;

  if (!lg_reader_scan (reader, &scan, cancellable, error) || !lg_row_list_seal (rows, error))
    return NULL;
  titles[0] = _ ("Row");
  types[0] = LG_TYPE_INTEGER;
  for (guint column = 0; column < n_columns; column++)
    titles[column + 1] = reader->layout.headers[column];
  listing = lg_listing_new_for_rows (titles, types, rows);
  lg_listing_declare_column (listing, 0, LG_TYPE_INTEGER, TRUE);
  return listing;
}

static char *
dup_fault (const LgRecord *record, const LgLayout *layout)
{
  char *of_dialect =
      layout->dialect != NULL ? lg_dialect_dup_fault (layout->dialect, record) : NULL;

  if (of_dialect != NULL)
    return of_dialect;
  if (record->flags & LG_RECORD_BAD_JSON)
    return g_strdup (
        _ ("The line is not one whole JSON object, repeats a key, or has an escape that is no "
           "character. Fix it, or remove it."));
  if (record->flags & LG_RECORD_BAD_QUOTE)
    return g_strdup (_ ("A quoted cell does not close properly. End it with a quote, and double "
                        "any quote inside it."));
  if (record->flags & LG_RECORD_CUT_OFF)
    return g_strdup (
        _ ("The file seems to be cut off: it has no last line end, and its last cell "
           "may be only the beginning of a stored value. Fetch it again or, if the cell "
           "is right, add the line end."));
  if (record->flags & LG_RECORD_EXTRA_CELLS)
    return g_strdup_printf (
        ngettext ("The row has %u cell instead of %u. Remove what is extra, or put quotes around "
                  "any text that holds the separator.",
                  "The row has %u cells instead of %u. Remove what is extra, or put quotes around "
                  "any text that holds the separator.",
                  record->n_cells),
        record->n_cells, layout->n_columns);
  if (record->flags & LG_RECORD_MISSING_CELLS)
    return g_strdup_printf (
        ngettext ("The row has only %u cell instead of %u. Add what is missing. Set "
                  "“short_rows” to “fill” if the exporter leaves out empty last cells, or "
                  "“footer_rows” if this is a note below the table.",
                  "The row has only %u cells instead of %u. Add what is missing. Set "
                  "“short_rows” to “fill” if the exporter leaves out empty last cells, or "
                  "“footer_rows” if this is a note below the table.",
                  record->n_cells),
        record->n_cells, layout->n_columns);
  return g_strdup (
      _ ("This is a row of totals, but its figures cannot be compared with the rows. Remove "
         "it, or set “footer_rows”."));
}

char *
lg_record_dup_message (const LgRecord *record, const LgLayout *layout)
{
  g_autofree char *fault = dup_fault (record, layout);
  guint32 n_lines = 1 + lg_count_line_ends (record->text.text, record->text.len);

  if (n_lines > 1 && (record->flags & LG_RECORD_BAD_QUOTE))
    return g_strdup (
        _ ("A quoted cell does not close properly, or holds lines that may be other rows, so none "
           "of the row’s lines was taken. Remove any stray quotes. If the cell is right, write it "
           "on one line."));
  if (n_lines == 1 || !(record->flags & (LG_RECORD_EXTRA_CELLS | LG_RECORD_MISSING_CELLS)))
    return g_steal_pointer (&fault);

  /* Two stray quotes can pair up, and make one cell of all the rows between them. */
  return g_strdup_printf (ngettext ("%s It runs over %u line, so look first for a stray quote.",
                                    "%s It runs over %u lines, so look first for a stray quote.",
                                    n_lines),
                          fault, n_lines);
}

char *
lg_reader_dup_fault (LgReader *reader, const LgBatch *batch, guint row)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&reader->mutex);
  char *message = reader->asides != NULL
                      ? lg_asides_dup_message (reader->asides, reader, batch->first_index + row)
                      : NULL;

  return message != NULL ? message : lg_record_dup_message (&batch->records[row], &reader->layout);
}
