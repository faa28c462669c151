#include "pages/outputs/lg-output-files.h"

#include <glib/gi18n-lib.h>

#include "core/lg-time-text.h"
#include "read/lg-reader.h"
#include "report/lg-csv-writer.h"
#include "store/lg-job-query.h"

#define ATTRIBUTES "standard::name,standard::type,standard::size,standard::is-hidden,time::*"

/* A zip without members is only its closing record. */
#define EMPTY_ZIP_BYTES 22

typedef struct
{
  GPtrArray *files;
  GCancellable *cancellable;
} Search;

static void
output_file_free (gpointer data)
{
  LgOutputFile *file = data;

  g_free (file->path);
  g_free (file->group);
  g_free (file->title);
  g_free (file->note);
  g_free (file);
}

static char *
dup_group (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_str_has_suffix (folder, "/data_load_simulation"))
    return g_strdup (_ ("Simulations"));
  if (g_str_has_suffix (folder, "/job_validation_rules"))
    return g_strdup (_ ("Guard Logs"));
  return g_filename_display_basename (folder);
}

static void
add_file (Search *search, const char *path, GFileInfo *info)
{
  g_autoptr (GDateTime) modified = g_file_info_get_modification_date_time (info);
  g_autofree char *time = lg_time_dup_text (modified);
  g_autofree char *size = g_format_size (g_file_info_get_size (info));
  LgOutputFile *file = g_new0 (LgOutputFile, 1);

  file->path = g_strdup (path);
  file->group = dup_group (path);
  file->title = g_filename_display_basename (path);
  file->note = g_strdup_printf ("%s · %s", time, size);
  file->modified =
      g_date_time_to_unix (modified) * G_USEC_PER_SEC + g_date_time_get_microsecond (modified);
  g_ptr_array_add (search->files, file);
}

static gboolean
add_folder (Search *search, GFile *folder, GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, ATTRIBUTES, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, search->cancellable, error);
  GFileInfo *info;
  GFile *child;

  while (children != NULL
         && g_file_enumerator_iterate (children, &info, &child, search->cancellable, error))
    {
      if (info == NULL)
        return TRUE;
      if (g_file_info_get_is_hidden (info))
        continue;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR)
        add_file (search, g_file_peek_path (child), info);
      else if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY
               && !add_folder (search, child, error))
        return FALSE;
    }
  return FALSE;
}

/* Returns: (transfer full): the numbers of jobs with which the files' names end. */
static GArray *
list_named_jobs (const GPtrArray *files)
{
  g_autoptr (GRegex) ending = g_regex_new ("job-?([0-9]{1,18})\\.zip$", G_REGEX_RAW, 0, NULL);
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (ending, ((const LgOutputFile *) files->pdata[i])->path, 0, &match))
        {
          g_autofree char *number = g_match_info_fetch (match, 1);
          gint64 job = g_ascii_strtoll (number, NULL, 10);

          g_array_append_val (jobs, job);
        }
    }
  return jobs;
}

static LgOutputFile *
add_file_written_elsewhere (Search *search, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, search->cancellable, NULL);

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;
  add_file (search, path, info);
  return search->files->pdata[search->files->len - 1];
}

static gboolean
name_by_jobs (Search *search, LgProject *project, GError **error)
{
  g_autoptr (GArray) jobs = list_named_jobs (search->files);
  g_autoptr (GPtrArray) outputs = lg_history_list_outputs (project, jobs, error);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < search->files->len; i++)
    g_hash_table_insert (listed, ((LgOutputFile *) search->files->pdata[i])->path,
                         search->files->pdata[i]);
  for (guint i = 0; outputs != NULL && i < outputs->len; i++)
    {
      const LgJobOutput *output = outputs->pdata[i];
      LgOutputFile *file = g_hash_table_lookup (listed, output->path);

      if (file == NULL && (file = add_file_written_elsewhere (search, output->path)) == NULL)
        continue;
      g_free (file->title);
      file->title = g_strdup_printf (_ ("Job %s · %s"), output->job,
                                     output->source != NULL ? output->source : _ ("No source"));
    }
  return outputs != NULL;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const LgOutputFile *first = *(LgOutputFile *const *) a, *second = *(LgOutputFile *const *) b;
  int order = strcmp (second->group, first->group);

  return order != 0 ? order
                    : (second->modified > first->modified) - (second->modified < first->modified);
}

GPtrArray *
lg_output_files_list (const char *project_path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgProject) project = lg_project_open (project_path, error);
  g_autofree char *home = g_path_get_dirname (project_path);
  g_autoptr (GFile) outbound = g_file_new_build_filename (home, "outbound", NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (output_file_free);
  Search search = { files, cancellable };

  if (project == NULL
      || (g_file_query_exists (outbound, cancellable) && !add_folder (&search, outbound, error))
      || !name_by_jobs (&search, project, error))
    return NULL;
  g_ptr_array_sort (files, compare_files);
  return g_steal_pointer (&files);
}

static LgListing *
list_rows (LgExtract *extract, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgReader) reader = NULL;

  settings->header_row = 1;
  settings->verbatim = TRUE;
  reader = lg_reader_open (extract, settings, NULL, cancellable, error);
  return reader != NULL ? lg_reader_list (reader, 0, cancellable, error) : NULL;
}

static void
get_unprotected_row (gpointer rows, guint32 origin, LgCell *cells)
{
  lg_listing_get_row (rows, origin, cells);
  for (guint i = 0; i < lg_listing_get_n_columns (rows); i++)
    cells[i] = lg_csv_unprotect (cells[i]);
}

/* Takes @rows, of a CSV that a job wrote. Its apostrophes against formulas are no data. */
static LgListing *
unprotect (LgListing *rows)
{
  guint n_columns = lg_listing_get_n_columns (rows);
  g_autofree const char **titles = g_new0 (const char *, n_columns + 1);
  g_autofree LgType *types = g_new (LgType, n_columns);
  LgListing *listing;

  for (guint i = 0; i < n_columns; i++)
    {
      titles[i] = lg_csv_unprotect (lg_cell_from_string (lg_listing_get_titles (rows)[i])).text;
      types[i] = lg_listing_get_column_type (rows, i);
    }
  listing = lg_listing_new (titles, types, lg_listing_get_n_rows (rows), get_unprotected_row, rows,
                            (GDestroyNotify) lg_listing_unref);
  lg_listing_declare_column (listing, 0, LG_TYPE_INTEGER, TRUE);
  return listing;
}

LgOutputContent *
lg_output_content_read (const char *path, guint member, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, error);
  LgOutputContent content = { 0 };

  if (info == NULL)
    return NULL;
  if (g_str_has_suffix (path, ".zip") && g_file_info_get_size (info) == EMPTY_ZIP_BYTES)
    return g_new0 (LgOutputContent, 1);

  g_autoptr (LgExtract) whole = lg_extract_open (path, cancellable, error);
  if (whole == NULL)
    return NULL;

  GStrv members = (GStrv) lg_extract_get_members (whole);
  g_autoptr (LgExtract) part =
      members == NULL
          ? lg_extract_ref (whole)
          : lg_extract_open_member (whole, members[MIN (member, g_strv_length (members) - 1)],
                                    cancellable, error);
  content.rows = part != NULL ? list_rows (part, cancellable, error) : NULL;
  if (content.rows == NULL)
    return NULL;
  /* Jobs write only zips. */
  if (g_str_has_suffix (path, ".zip"))
    content.rows = unprotect (content.rows);
  content.members = g_strdupv (members);
  return g_memdup2 (&content, sizeof content);
}

void
lg_output_content_free (LgOutputContent *content)
{
  g_strfreev (content->members);
  g_clear_pointer (&content->rows, lg_listing_unref);
  g_free (content);
}
