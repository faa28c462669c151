#include "exchange/suggest/lg-layout-sample.h"

#include <glib/gi18n-lib.h>

#include "model/layouts/lg-upload-speller.h"
#include "model/layouts/lg-upload-styles.h"
#include "model/lg-model-private.h"
#include "read/lg-dialect.h"
#include "value/lg-variants.h"
#include "value/types/lg-spelling.h"

#define SAMPLE_ROWS 1000
#define WESTERN "windows-1252"

typedef struct
{
  const LgTable *table;
  LgUploadLayout *layout;
  GPtrArray *cells; /* for each column, the strings of its cells that are not empty */
  guint n_rows;
  GPtrArray *notes;
} Sample;

static LgUploadColumn *
get_column (const Sample *sample, guint place)
{
  return sample->layout->columns->pdata[place];
}

/* Returns: the cell's number of decimals if @style writes numbers so; else -1. */
static int
count_decimals (const LgUploadColumn *style, const char *text, LgArena *arena)
{
  LgUploadColumn trial = *style;
  char mark = style->decimal_mark != NULL ? style->decimal_mark[0] : '.';
  const char *point = strrchr (text, mark);
  g_autoptr (GString) bare = g_string_new (text);
  LgCell value;

  if (style->thousands_mark != NULL)
    g_string_replace (bare, style->thousands_mark, "", 0);
  trial.decimals = point != NULL ? (int) strlen (point + 1) : 0;
  return trial.decimals <= LG_MAX_DECIMALS
                 && lg_spelling_parse (&(LgSpelling){ LG_TYPE_DECIMAL, .decimal_mark = mark },
                                       lg_cell_from_string (bare->str), arena, &value)
                        == LG_PROBLEM_NONE
                 && lg_cell_equal (lg_upload_spell_number (&trial, value, arena),
                                   lg_cell_from_string (text))
             ? trial.decimals
             : -1;
}

static gboolean
writes_like (const LgUploadColumn *style, LgType type, const char *text, LgArena *arena)
{
  g_autofree char *again = NULL;
  LgCell value;

  if (lg_type_is_number (type))
    return count_decimals (style, text, arena) >= 0;
  if (type == LG_TYPE_BOOLEAN)
    return g_str_equal (text, style->true_text != NULL ? style->true_text : "1")
           || g_str_equal (text, style->false_text != NULL ? style->false_text : "0");
  if (lg_spelling_parse (&(LgSpelling){ type, style->format }, lg_cell_from_string (text), arena,
                         &value)
      != LG_PROBLEM_NONE)
    return FALSE;
  again = style->format != NULL
              ? lg_spelling_dup_formatted (lg_arena_string (arena, value), style->format)
              : lg_cell_dup_string (value);
  return g_strcmp0 (again, text) == 0;
}

/* Returns: (transfer full): the styles of @type that write each of @cells as it is. */
static GPtrArray *
list_fitting_styles (const GPtrArray *cells, LgType type)
{
  GPtrArray *styles = lg_upload_styles_new (type);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint i = 0; i < cells->len; i++)
    for (guint s = styles->len; s-- > 0;)
      if (!writes_like (styles->pdata[s], type, cells->pdata[i], arena))
        g_ptr_array_remove_index (styles, s);
  return styles;
}

/* Returns: the number of decimals that all cells have, or -1. */
static int
find_decimals (const LgUploadColumn *column, const GPtrArray *cells)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  int decimals = count_decimals (column, cells->pdata[0], arena);

  for (guint i = 1; i < cells->len; i++)
    if (count_decimals (column, cells->pdata[i], arena) != decimals)
      return -1;
  return decimals > 0 ? decimals : -1;
}

static void
learn_style (Sample *sample, guint place)
{
  LgUploadColumn *column = get_column (sample, place);
  const GPtrArray *cells = sample->cells->pdata[place];
  LgType type = ((const LgColumn *) lg_items_find (sample->table->columns, column->column))->type;
  g_autoptr (GPtrArray) styles = list_fitting_styles (cells, type);

  if (type == LG_TYPE_TEXT || cells->len == 0)
    return;
  if (styles->len == 0)
    {
      g_ptr_array_add (sample->notes,
                       g_strdup_printf (_ ("No usual format writes “%s” like “%s”. Choose one."),
                                        column->header, (char *) cells->pdata[0]));
      return;
    }
  lg_upload_style_apply (styles->pdata[0], column);
  if (lg_type_is_number (type) && sample->layout->file == LG_UPLOAD_CSV)
    column->decimals = find_decimals (column, cells);
  else if (styles->len > 1 && (LG_DATED_TYPES & 1U << type))
    g_ptr_array_add (sample->notes,
                     g_strdup_printf (_ ("“%s” could be written like %s or like %s. Check which."),
                                      column->header, lg_item_get_name (styles->pdata[0]),
                                      lg_item_get_name (styles->pdata[1])));
}

static gboolean
is_used (const Sample *sample, const char *name)
{
  for (guint place = 0; place < sample->layout->columns->len; place++)
    if (g_strcmp0 (get_column (sample, place)->column, name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_same_name (const Sample *sample, guint place, const LgColumn *column)
{
  const char *header = get_column (sample, place)->header;
  const LgMapping *mapping = lg_items_find (sample->table->map, header);
  g_autofree char *ours = lg_variant_dup_folded (column->name, "");
  g_autofree char *theirs = lg_variant_dup_folded (header, "");

  return g_str_equal (ours, theirs)
         || (mapping != NULL && g_strcmp0 (mapping->column, column->name) == 0);
}

/* As “Supplier” and “supplier_name” do. */
static gboolean
has_part_of_name (const Sample *sample, guint place, const LgColumn *column)
{
  g_autofree char *ours = lg_variant_dup_folded (column->name, " ");
  g_autofree char *theirs = lg_variant_dup_folded (get_column (sample, place)->header, " ");
  g_autofree char *our_words = g_strconcat (" ", ours, " ", NULL);
  g_autofree char *their_words = g_strconcat (" ", theirs, " ", NULL);

  return strstr (our_words, their_words) != NULL || strstr (their_words, our_words) != NULL;
}

/* Only dates, times and numbers with decimals say enough of themselves. */
static gboolean
has_same_type (const Sample *sample, guint place, const LgColumn *column)
{
  const GPtrArray *cells = sample->cells->pdata[place];
  g_autoptr (GPtrArray) styles = NULL;
  gboolean is_telling = column->type >= LG_TYPE_DATE;

  for (guint i = 0; column->type == LG_TYPE_DECIMAL && i < cells->len; i++)
    is_telling |= strpbrk (cells->pdata[i], ".,") != NULL;
  if (!is_telling || cells->len == 0)
    return FALSE;
  styles = list_fitting_styles (cells, column->type);
  return styles->len > 0;
}

typedef gboolean (*MatchFunc) (const Sample *sample, guint place, const LgColumn *column);

/* Pairs a free column of the sample with a free one of the table, if each fits only the other. */
static void
pair_columns (Sample *sample, MatchFunc matches)
{
  for (guint i = 0; i < sample->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (sample->table, i);
      guint n_places = 0, n_rivals = 0, found = 0;

      if (is_used (sample, column->name))
        continue;
      for (guint place = 0; place < sample->layout->columns->len; place++)
        if (get_column (sample, place)->column == NULL && matches (sample, place, column)
            && n_places++ == 0)
          found = place;
      for (guint r = 0; n_places == 1 && r < sample->table->columns->len; r++)
        n_rivals += r != i && !is_used (sample, lg_table_get_column (sample->table, r)->name)
                    && matches (sample, found, lg_table_get_column (sample->table, r));
      if (n_places != 1 || n_rivals > 0)
        continue;
      get_column (sample, found)->column = g_strdup (column->name);
      if (matches != has_same_name)
        g_ptr_array_add (sample->notes,
                         g_strdup_printf (_ ("“%s” is taken to be “%s”."),
                                          get_column (sample, found)->header, column->name));
    }
}

static void
learn_constant (Sample *sample, guint place)
{
  LgUploadColumn *column = get_column (sample, place);
  const GPtrArray *cells = sample->cells->pdata[place];
  gboolean is_constant = sample->n_rows > 1 && cells->len == sample->n_rows;

  for (guint i = 1; is_constant && i < cells->len; i++)
    is_constant = g_str_equal (cells->pdata[i], cells->pdata[0]);
  if (is_constant)
    column->value = g_strdup (cells->pdata[0]);
  g_ptr_array_add (
      sample->notes,
      is_constant
          ? g_strdup_printf (_ ("“%s” is taken to be always “%s”."), column->header, column->value)
          : g_strdup_printf (_ ("“%s” stays empty until you choose its column."), column->header));
}

/* The line of headers tells whether text is quoted, and the first row whether all is. */
static LgQuoting
learn_quoting (const LgLayout *read, char separator)
{
  g_auto (GStrv) lines = g_strsplit (read->first_lines != NULL ? read->first_lines : "", "\n", -1);
  g_autofree char *joint = g_strdup_printf ("\"%c\"", separator);
  guint first = MAX (read->header_row, 1) - 1, n_whole = 0, n_lines = 0;

  for (guint i = first; i < g_strv_length (lines) && i < first + 2 && *lines[i] != '\0'; i++)
    {
      g_auto (GStrv) parts = g_strsplit (g_strstrip (lines[i]), joint, -1);

      n_lines++;
      if (n_whole == i - first && g_str_has_suffix (lines[i], "\"")
          && g_strv_length (parts) == read->n_columns)
        n_whole++;
    }
  if (n_whole == 0)
    return LG_QUOTING_NEEDED;
  return n_whole == n_lines ? LG_QUOTING_ALL : LG_QUOTING_TEXT;
}

static const char *
find_marked_encoding (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  char start[3] = "";

  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), start, 2, NULL, NULL, NULL);
  if (g_str_equal (start, "\xff\xfe"))
    return "UTF-16LE";
  return g_str_equal (start, "\xfe\xff") ? "UTF-16BE" : NULL;
}

static gboolean
learn_file (LgUploadLayout *layout, const LgLayout *read, const char *path, GError **error)
{
  const char *marked = find_marked_encoding (path);

  layout->headers = read->header_row > 0;
  if (read->sheet != NULL)
    {
      layout->file = LG_UPLOAD_WORKBOOK;
      return TRUE;
    }
  if (read->dialect == NULL || strlen (read->dialect->separator) != 1 || read->n_columns == 0)
    return lg_fail (
        error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
        _ ("A sample must be a workbook, or text with one character between its cells."));
  if (*read->dialect->separator != ',')
    layout->separator =
        g_strdup (*read->dialect->separator == '\t' ? "tab" : read->dialect->separator);
  layout->quoting = learn_quoting (read, *read->dialect->separator);
  layout->line_end = g_str_equal (read->line_end, "\r\n") ? LG_LINE_END_CRLF : LG_LINE_END_LF;
  layout->bom = read->has_bom || marked != NULL;
  if (marked != NULL)
    layout->encoding = g_strdup (marked);
  return TRUE;
}

static void
gather_cells (Sample *sample, const LgLayout *read, const LgListing *rows)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rows));

  for (guint place = 0; place < read->n_columns; place++)
    {
      LgUploadColumn *column = lg_upload_column_new ();

      column->header =
          g_strdup ((read->header_row > 0 ? read->headers_as_written : read->headers)[place]);
      g_ptr_array_add (sample->layout->columns, column);
      g_ptr_array_add (sample->cells, g_ptr_array_new_with_free_func (g_free));
    }
  sample->n_rows = lg_listing_get_n_rows (rows);
  for (guint32 row = 0; row < sample->n_rows; row++)
    {
      lg_listing_get_row (rows, row, cells);
      for (guint place = 0; place < read->n_columns; place++)
        if (cells[place + 1].len > 0)
          g_ptr_array_add (sample->cells->pdata[place], lg_cell_dup_string (cells[place + 1]));
    }
}

static gboolean
read_sample (Sample *sample, LgExtract *extract, const char *path, const char *encoding,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgReader) reader = NULL;
  g_autoptr (LgListing) rows = NULL;

  settings->encoding = g_strdup (encoding);
  reader = lg_reader_open_for_preview (extract, settings, NULL, SAMPLE_ROWS, cancellable, error);
  rows = reader != NULL ? lg_reader_list (reader, SAMPLE_ROWS, cancellable, error) : NULL;
  if (rows == NULL || !learn_file (sample->layout, lg_reader_get_layout (reader), path, error))
    return FALSE;
  gather_cells (sample, lg_reader_get_layout (reader), rows);
  if (encoding != NULL && sample->layout->encoding == NULL)
    {
      sample->layout->encoding = g_strdup (encoding);
      g_ptr_array_add (
          sample->notes,
          g_strdup_printf (_ ("The sample is not UTF-8, and is taken to be %s."), encoding));
    }
  return TRUE;
}

LgUploadLayout *
lg_upload_layout_new_from_sample (const char *name, const LgTable *table, const char *path,
                                  GPtrArray *notes, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgUploadLayout) layout = lg_upload_layout_new (name);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (LgExtract) extract = lg_extract_open_for_preview (path, cancellable, error);
  g_autoptr (GError) failure = NULL;
  Sample sample = { table, layout, cells, 0, notes };

  if (extract == NULL)
    return NULL;
  if (!read_sample (&sample, extract, path, NULL, cancellable, &failure))
    {
      if (!g_error_matches (failure, LG_READ_ERROR, LG_READ_ERROR_ENCODING))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      if (!read_sample (&sample, extract, path, WESTERN, cancellable, error))
        return NULL;
    }
  pair_columns (&sample, has_same_name);
  pair_columns (&sample, has_part_of_name);
  pair_columns (&sample, has_same_type);
  for (guint place = 0; place < layout->columns->len; place++)
    (get_column (&sample, place)->column != NULL ? learn_style : learn_constant) (&sample, place);
  return g_steal_pointer (&layout);
}
