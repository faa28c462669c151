#include "pages/outputs/lg-output-files.h"

#include <glib/gi18n-lib.h>

#include "core/lg-time-text.h"
#include "read/lg-reader.h"
#include "store/lg-history.h"

#define ATTRIBUTES "standard::name,standard::type,standard::size,standard::is-hidden,time::*"

/* A zip without members is only its closing record. */
#define EMPTY_ZIP_BYTES 22

typedef struct
{
  GPtrArray *files;
  GHashTable *jobs; /* the paths of files not yet listed -> the LgResult that wrote each */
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
  const LgResult *job = g_hash_table_lookup (search->jobs, path);
  g_autoptr (GDateTime) modified = g_file_info_get_modification_date_time (info);
  g_autofree char *time = lg_time_dup_text (modified);
  g_autofree char *size = g_format_size (g_file_info_get_size (info));
  LgOutputFile *file = g_new0 (LgOutputFile, 1);

  file->path = g_strdup (path);
  file->group = dup_group (path);
  if (job == NULL)
    file->title = g_filename_display_basename (path);
  else
    file->title = g_strdup_printf (_ ("Job %lld · %s"), (long long) job->job,
                                   job->source != NULL ? job->source : _ ("No source"));
  file->note = g_strdup_printf ("%s · %s", time, size);
  file->modified =
      g_date_time_to_unix (modified) * G_USEC_PER_SEC + g_date_time_get_microsecond (modified);
  g_ptr_array_add (search->files, file);
  g_hash_table_remove (search->jobs, path);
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

static void
add_files_written_elsewhere (Search *search)
{
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (search->jobs, NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (paths[i]);
      g_autoptr (GFileInfo) info =
          g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, search->cancellable, NULL);

      if (info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR)
        add_file (search, paths[i], info);
    }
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
  g_autoptr (GPtrArray) records = project != NULL ? lg_history_list (project, error) : NULL;
  g_autofree char *home = g_path_get_dirname (project_path);
  g_autoptr (GFile) outbound = g_file_new_build_filename (home, "outbound", NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (output_file_free);
  g_autoptr (GHashTable) jobs = g_hash_table_new (g_str_hash, g_str_equal);
  Search search = { files, jobs, cancellable };

  if (records == NULL)
    return NULL;
  for (guint i = records->len; i-- > 0;)
    {
      LgResult *job = ((LgJobRecord *) records->pdata[i])->result;

      if (job->simulation_file != NULL)
        g_hash_table_insert (jobs, job->simulation_file, job);
      if (job->guard_log_file != NULL)
        g_hash_table_insert (jobs, job->guard_log_file, job);
    }
  if (g_file_query_exists (outbound, cancellable) && !add_folder (&search, outbound, error))
    return NULL;
  add_files_written_elsewhere (&search);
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
