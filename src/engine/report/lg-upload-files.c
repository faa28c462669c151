#include "report/lg-upload-files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "read/lg-own-output.h"
#include "report/lg-csv-writer.h"
#include "report/xlsx/lg-xlsx-private.h"
#include "store/lg-files.h"

#define PART_FORM "upload part"
#define COLUMN_WIDTH 18

struct _LgUploadFiles
{
  const LgUploadLayout *layout;
  const char *project;
  const char *path;
  const GPtrArray *inputs;
  GCancellable *cancellable;
  char *folder; /* where the parts wait until all are whole; NULL for one file */
  guint n_parts;
  GString *line;
  guint *widths;
  LgXlsxCell *sheet_cells;

  /* Of the part that is being written. */
  LgSink *sink;
  LgXlsx *workbook;
  GCharsetConverter *encoder;
  gint64 n_rows;
};

/* Returns: the dot that starts the name's ending, or else the end of @path. */
static const char *
find_ending (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && dot > path && dot[-1] != '/' && strchr (dot, '/') == NULL
             ? dot
             : path + strlen (path);
}

char *
lg_upload_dup_part_path (const char *path, guint number)
{
  const char *ending = find_ending (path);

  return g_strdup_printf ("%.*s.%u%s", (int) (ending - path), path, number, ending);
}

static gboolean
is_marked_part (const char *path)
{
  g_autofree char *form = lg_own_output_dup_form (path);

  return g_strcmp0 (form, PART_FORM) == 0;
}

/* Beyond the run of numbers from 1, only the mark tells a part from a file such as sales.2024.csv.
 */
GPtrArray *
lg_upload_list_earlier_parts (const LgUploadLayout *layout, const char *path)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  gsize stem = find_ending (name) - name;
  guint n_in_run;

  while (layout->max_rows > 0)
    {
      g_autofree char *part = lg_upload_dup_part_path (path, parts->len + 1);

      if (!g_file_test (part, G_FILE_TEST_IS_REGULAR))
        break;
      g_ptr_array_add (parts, g_steal_pointer (&part));
    }
  n_in_run = parts->len;
  for (const char *other; dir != NULL && (other = g_dir_read_name (dir)) != NULL;)
    if (strncmp (other, name, stem) == 0 && other[stem] == '.')
      {
        guint number = (guint) g_ascii_strtoull (other + stem + 1, NULL, 10);
        g_autofree char *expected = lg_upload_dup_part_path (name, number);
        g_autofree char *part = lg_upload_dup_part_path (path, number);

        if (number > n_in_run && g_str_equal (other, expected) && is_marked_part (part))
          g_ptr_array_add (parts, g_steal_pointer (&part));
      }
  return parts;
}

gboolean
lg_upload_check_ending (const LgUploadLayout *layout, const char *path, GError **error)
{
  gboolean names_workbook = g_ascii_strcasecmp (find_ending (path), ".xlsx") == 0;
  g_autofree char *name = g_filename_display_name (path);

  return names_workbook == (layout->file == LG_UPLOAD_WORKBOOK)
         || lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                     _ ("The layout “%s” writes another kind of file than “%s”. End the name "
                        "with %s."),
                     layout->name, name, lg_upload_layout_get_ending (layout));
}

static void
append_cell (GString *out, const LgUploadLayout *layout, LgUploadCell cell)
{
  LgCell text = cell.text;

  /* A blank line would be no row at all. */
  gboolean is_needed =
      lg_upload_needs_quotes (layout, text) || (text.len == 0 && layout->columns->len == 1);
  gboolean is_text = text.text != NULL && !lg_type_is_number (cell.type);

  if (layout->quoting == LG_QUOTING_NONE
      || !(is_needed || layout->quoting == LG_QUOTING_ALL
           || (layout->quoting == LG_QUOTING_TEXT && is_text)))
    {
      g_string_append_len (out, text.text, text.len);
      return;
    }
  g_string_append_c (out, '"');
  for (guint32 i = 0; i < text.len; i++)
    {
      if (text.text[i] == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, text.text[i]);
    }
  g_string_append_c (out, '"');
}

void
lg_upload_append_row (GString *out, const LgUploadLayout *layout, const LgUploadCell *cells)
{
  for (guint i = 0; i < layout->columns->len; i++)
    {
      if (i > 0)
        g_string_append_c (out, lg_upload_layout_get_separator (layout));
      append_cell (out, layout, cells[i]);
    }
  g_string_append (out, layout->line_end == LG_LINE_END_CRLF ? "\r\n" : "\n");
}

static LgUploadCell *
list_headers (const LgUploadLayout *layout)
{
  LgUploadCell *cells = g_new0 (LgUploadCell, layout->columns->len);

  for (guint i = 0; i < layout->columns->len; i++)
    cells[i].text = lg_cell_from_string (lg_upload_column_get_header (layout->columns->pdata[i]));
  return cells;
}

void
lg_upload_append_headers (GString *out, const LgUploadLayout *layout)
{
  g_autofree LgUploadCell *cells = list_headers (layout);

  if (layout->headers)
    lg_upload_append_row (out, layout, cells);
}

static gboolean
write_text (LgUploadFiles *files, const char *text, gsize size, GError **error)
{
  GString *out = lg_sink_get_text (files->sink);

  if (files->encoder == NULL)
    g_string_append_len (out, text, (gssize) size);
  for (gsize done = 0, n_read = 0; files->encoder != NULL && done < size; done += n_read)
    {
      char bytes[4096];
      gsize n_bytes;

      if (g_converter_convert (G_CONVERTER (files->encoder), text + done, size - done, bytes,
                               sizeof bytes, G_CONVERTER_NO_FLAGS, &n_read, &n_bytes, error)
          == G_CONVERTER_ERROR)
        return FALSE;
      g_string_append_len (out, bytes, (gssize) n_bytes);
    }
  return lg_sink_drain (files->sink, error);
}

static gboolean
write_row (LgUploadFiles *files, const LgUploadCell *cells, GError **error)
{
  guint n_columns = files->layout->columns->len;

  if (files->workbook == NULL)
    {
      lg_upload_append_row (g_string_truncate (files->line, 0), files->layout, cells);
      return write_text (files, files->line->str, files->line->len, error);
    }
  if (files->n_rows + files->layout->headers > LG_XLSX_MAX_ROWS)
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                    _ ("There are more rows than a sheet holds. Split the upload, or choose CSV."));
  for (guint i = 0; i < n_columns; i++)
    files->sheet_cells[i] = (LgXlsxCell){ cells[i].text, cells[i].type };
  return lg_xlsx_add_row (files->workbook, files->sheet_cells, n_columns, error);
}

/* As UTF-16 without LE or BE does. */
static gboolean
starts_with_own_mark (const char *encoding)
{
  gsize one = 0, two = 0;

  g_free (g_convert ("a", -1, encoding, "UTF-8", NULL, &one, NULL));
  g_free (g_convert ("aa", -1, encoding, "UTF-8", NULL, &two, NULL));
  return two != 2 * one;
}

static gboolean
start_text (LgUploadFiles *files, GError **error)
{
  const char *encoding = files->layout->encoding;

  if (encoding != NULL
      && (files->encoder = g_charset_converter_new (encoding, "UTF-8", error)) == NULL)
    return FALSE;
  return !files->layout->bom || (encoding != NULL && starts_with_own_mark (encoding))
         || write_text (files, LG_CSV_BOM, strlen (LG_CSV_BOM), error);
}

static gboolean
start_workbook (LgUploadFiles *files, GError **error)
{
  LgXlsxSheet sheet = { files->layout->name, files->layout->columns->len, .widths = files->widths };

  files->workbook = lg_xlsx_new (files->sink, LG_XLSX_MAX_ROWS);
  return lg_xlsx_start_sheet (files->workbook, &sheet, error);
}

static char *
dup_waiting_path (const LgUploadFiles *files, guint number)
{
  return g_strdup_printf ("%s/%u", files->folder, number);
}

static gboolean
start_part (LgUploadFiles *files, GError **error)
{
  gboolean is_workbook = files->layout->file == LG_UPLOAD_WORKBOOK;
  g_autofree LgUploadCell *headers = list_headers (files->layout);
  g_autofree char *path =
      files->folder != NULL ? dup_waiting_path (files, files->n_parts + 1) : g_strdup (files->path);

  files->n_parts++;
  files->n_rows = 0;
  files->sink = lg_sink_open (files->project, path, is_workbook ? LG_SINK_ZIP : LG_SINK_FILE,
                              files->cancellable, error);
  return files->sink != NULL && (is_workbook ? start_workbook : start_text) (files, error)
         && (!files->layout->headers || write_row (files, headers, error));
}

static void
drop_part (LgUploadFiles *files)
{
  g_clear_pointer (&files->workbook, lg_xlsx_free);
  g_clear_pointer (&files->sink, lg_sink_free);
  g_clear_object (&files->encoder);
}

static gboolean
end_part (LgUploadFiles *files, GError **error)
{
  gboolean ended = (files->workbook == NULL || lg_xlsx_finish (files->workbook, error))
                   && lg_sink_finish (files->sink, error);

  drop_part (files);
  return ended;
}

static gboolean
fail (const char *path, GError **error)
{
  const char *cause = g_strerror (errno);
  g_autofree char *name = g_filename_display_name (path);

  return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE, _ ("Cannot write “%s”: %s."),
                  name, cause);
}

static gboolean
check_may_replace (const LgUploadFiles *files, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  GStatBuf output, input;

  for (guint i = 0; i < files->inputs->len; i++)
    if (g_stat (path, &output) == 0 && g_stat (files->inputs->pdata[i], &input) == 0
        && output.st_dev == input.st_dev && output.st_ino == input.st_ino)
      return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                      _ ("Writing “%s” would overwrite the extract. Choose another name."), name);
  return lg_output_check_path (path, error);
}

static gboolean
make_waiting_folder (LgUploadFiles *files, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (files->path);
  g_autofree char *folder = g_build_filename (parent, ".loadgate-XXXXXX", NULL);

  if (g_file_test (files->path, G_FILE_TEST_EXISTS)
      && !g_file_test (files->path, G_FILE_TEST_IS_REGULAR))
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                    _ ("The layout “%s” splits the rows, so it needs the name of a file."),
                    files->layout->name);
  if (g_mkdtemp (folder) == NULL)
    return fail (files->path, error);
  files->folder = g_steal_pointer (&folder);
  return TRUE;
}

LgUploadFiles *
lg_upload_files_open (const LgUploadLayout *layout, const char *project, const char *path,
                      const GPtrArray *inputs, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgUploadFiles) files = g_new0 (LgUploadFiles, 1);
  guint n_columns = layout->columns->len;

  *files = (LgUploadFiles){ layout,
                            project,
                            path,
                            inputs,
                            cancellable,
                            .line = g_string_new (NULL),
                            .widths = g_new (guint, n_columns),
                            .sheet_cells = g_new (LgXlsxCell, n_columns) };
  for (guint i = 0; i < n_columns; i++)
    files->widths[i] = COLUMN_WIDTH;
  return lg_upload_check_ending (layout, path, error) && check_may_replace (files, path, error)
                 && (layout->max_rows < 0 || make_waiting_folder (files, error))
                 && start_part (files, error)
             ? g_steal_pointer (&files)
             : NULL;
}

gboolean
lg_upload_files_add_row (LgUploadFiles *files, const LgUploadCell *cells, GError **error)
{
  if (files->n_rows == files->layout->max_rows
      && !(end_part (files, error) && start_part (files, error)))
    return FALSE;
  files->n_rows++;
  return write_row (files, cells, error);
}

static void
mark (const LgUploadFiles *files, const char *path)
{
  if (files->project != NULL)
    lg_own_output_mark (path, files->project);
  if (files->folder != NULL)
    lg_own_output_set_form (path, PART_FORM);
}

/* If one cannot be moved, those before it go again: half an upload must not pass for a whole. */
static gboolean
move_parts (LgUploadFiles *files, const GPtrArray *parts, GError **error)
{
  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *waiting = dup_waiting_path (files, i + 1);

      mark (files, waiting);
      if (g_rename (waiting, parts->pdata[i]) == 0)
        continue;
      fail (parts->pdata[i], error);
      while (i > 0)
        g_unlink (parts->pdata[--i]);
      return FALSE;
    }
  lg_file_sync_folder (files->path);
  return TRUE;
}

gboolean
lg_upload_files_finish (LgUploadFiles *files, GError **error)
{
  g_autoptr (GPtrArray) earlier = lg_upload_list_earlier_parts (files->layout, files->path);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  for (guint number = 1; files->folder != NULL && number <= files->n_parts; number++)
    g_ptr_array_add (parts, lg_upload_dup_part_path (files->path, number));
  if (files->folder != NULL && g_file_test (files->path, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (earlier, g_strdup (files->path));
  for (guint i = 0; i < earlier->len + parts->len; i++)
    if (!check_may_replace (
            files, i < earlier->len ? earlier->pdata[i] : parts->pdata[i - earlier->len], error))
      return FALSE;
  if (!end_part (files, error))
    return FALSE;
  for (guint i = 0; i < earlier->len; i++)
    if (g_unlink (earlier->pdata[i]) != 0)
      return fail (earlier->pdata[i], error);
  if (files->folder != NULL)
    return move_parts (files, parts, error);
  mark (files, files->path);
  return TRUE;
}

void
lg_upload_files_free (LgUploadFiles *files)
{
  drop_part (files);
  for (guint number = 1; files->folder != NULL && number <= files->n_parts; number++)
    {
      g_autofree char *waiting = dup_waiting_path (files, number);

      g_unlink (waiting);
    }
  if (files->folder != NULL)
    g_rmdir (files->folder);
  g_free (files->folder);
  g_string_free (files->line, TRUE);
  g_free (files->widths);
  g_free (files->sheet_cells);
  g_free (files);
}
