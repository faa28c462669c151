#include "exchange/example/lg-example.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "exchange/example/lg-example-private.h"
#include "job/lg-job.h"
#include "job/recorded/lg-old-files.h"
#include "model/lg-config-json.h"
#include "store/lg-project.h"

#define CONFIG_RESOURCE "/org/loadgate/Loadgate/example/example.json"
#define SAMPLES_RESOURCE "/org/loadgate/Loadgate/example/samples/"
#define NEXT_EXTRACT "providers-tuesday.csv"
#define N_MONTHS 12
#define HIRED_EACH_MONTH 35

/* The large extracts are made up here, and the small ones are resources. */
static const struct
{
  const char *name;
  void (*write) (GString *csv, LgExampleDay day);
  LgExampleDay day;
} extracts[] = {
  { "organisations.csv", lg_example_write_organisations, LG_EXAMPLE_MONDAY },
  { "departments.csv", lg_example_write_departments, LG_EXAMPLE_MONDAY },
  { "providers-monday.csv", lg_example_write_providers, LG_EXAMPLE_MONDAY },
  { "addresses-monday.csv", lg_example_write_addresses, LG_EXAMPLE_MONDAY },
  { NEXT_EXTRACT, lg_example_write_providers, LG_EXAMPLE_TUESDAY },
  { "addresses-tuesday.csv", lg_example_write_addresses, LG_EXAMPLE_TUESDAY },
  { "leavers.csv", lg_example_write_leavers, LG_EXAMPLE_TUESDAY },
  { "licensing-board.csv", lg_example_write_board_feed, LG_EXAMPLE_TUESDAY },
};

/* It becomes part of the configuration, so it must be UTF-8 and no glob. */
static char *
dup_folder_name (const char *project_path)
{
  g_autofree char *stem = g_filename_display_basename (project_path);
  char *extension = strrchr (stem, '.');

  if (extension != NULL && extension != stem)
    *extension = '\0';
  return g_strconcat (g_strdelimit (stem, "*?[]{}\\:", '_'), "-sample-data", NULL);
}

/* A NULL @name gives the folder itself. */
static char *
dup_path (const char *project_path, const char *name)
{
  g_autofree char *parent = g_path_get_dirname (project_path);
  g_autofree char *folder = dup_folder_name (project_path);

  return g_build_filename (parent, folder, name, NULL);
}

char *
lg_example_dup_extract_path (const char *project_path)
{
  return dup_path (project_path, NEXT_EXTRACT);
}

static gboolean
copy_samples (const char *project_path, GError **error)
{
  g_auto (GStrv) names =
      g_resources_enumerate_children (SAMPLES_RESOURCE, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autofree char *resource = g_strconcat (SAMPLES_RESOURCE, names[i], NULL);
      g_autofree char *path = dup_path (project_path, names[i]);
      g_autoptr (GBytes) csv =
          g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

      if (csv == NULL
          || !g_file_set_contents (path, g_bytes_get_data (csv, NULL),
                                   (gssize) g_bytes_get_size (csv), error))
        return FALSE;
    }
  return names != NULL;
}

static gboolean
write_extracts (const char *project_path, GError **error)
{
  g_autofree char *folder = dup_path (project_path, NULL);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      int cause = errno;
      g_autofree char *name = g_filename_display_name (folder);

      return lg_fail (error, G_IO_ERROR, g_io_error_from_errno (cause),
                      _ ("The folder “%s” cannot be created: %s."), name, g_strerror (cause));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (extracts); i++)
    {
      g_autofree char *path = dup_path (project_path, extracts[i].name);
      g_autoptr (GString) csv = g_string_new (NULL);

      extracts[i].write (csv, extracts[i].day);
      if (!g_file_set_contents (path, csv->str, (gssize) csv->len, error))
        return FALSE;
    }
  return copy_samples (project_path, error);
}

static gboolean
configure (LgProject *project, const char *project_path, GError **error)
{
  g_autoptr (GBytes) json =
      g_resources_lookup_data (CONFIG_RESOURCE, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  g_autoptr (LgConfig) config =
      json != NULL ? lg_config_from_text (g_bytes_get_data (json, NULL), "example.json", error)
                   : NULL;
  g_autofree char *folder = dup_folder_name (project_path);

  if (config == NULL)
    return FALSE;
  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, i);

      for (guint j = 0; j < source->inputs->len; j++)
        {
          LgInput *input = g_ptr_array_index (source->inputs, j);
          g_autofree char *name = input->file;

          input->file = name != NULL ? g_build_filename (folder, name, NULL) : NULL;
        }
    }
  return lg_project_save_config (project, config, &(LgConfigChange){ .action = "import" }, error);
}

/* @files are pairs of a table and a file, then NULL. With none, the source reads its own. */
static gboolean
store_baseline (const char *project_path, const char *source, const char *const *files,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, project_path);

  request->source = g_strdup (source);
  request->mode = LG_MODE_SAVE;
  for (; *files != NULL; files += 2)
    {
      g_autofree char *path = dup_path (project_path, files[1]);

      lg_request_add_file (request, files[0], path);
    }

  g_autoptr (LgJob) job = lg_job_run (request, cancellable, error);
  if (job == NULL)
    return FALSE;

  const LgResult *result = lg_job_get_result (job);
  return result->saved
         || lg_job_refuse (error, _ ("The example’s rows could not be stored: %s"), result->reason);
}

/* Each month's list is the start of Monday's: providers only joined. */
static gboolean
write_months (const char *project_path, LgRequest *request, GError **error)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  const char *end;
  guint n_lines = 0;

  lg_example_write_providers (csv, LG_EXAMPLE_MONDAY);
  end = csv->str;
  for (guint i = 0; i < N_MONTHS; i++)
    {
      guint month = 2 + i; /* from January 2024 */
      guint n_rows = LG_EXAMPLE_N_PROVIDERS - (N_MONTHS - i) * HIRED_EACH_MONTH + i * i * 7 % 23;
      g_autofree char *name =
          g_strdup_printf ("providers-%u-%02u.csv", 2024 + month / 12, 1 + month % 12);
      g_autofree char *path = dup_path (project_path, name);

      for (; n_lines <= n_rows; n_lines++)
        end = strchr (end, '\n') + 1;
      if (!g_file_set_contents_full (path, csv->str, end - csv->str, G_FILE_SET_CONTENTS_NONE, 0666,
                                     error))
        return FALSE;
      lg_request_add_file (request, "provider", path);
    }
  return TRUE;
}

/* The year counts for the source, and for a file that is checked on its own. */
static gboolean
give_history (LgProject *project, const char *project_path, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, project_path);
  g_autoptr (LgOldFiles) year = write_months (project_path, request, error)
                                    ? lg_old_files_read (request, cancellable, error)
                                    : NULL;

  return year != NULL && lg_old_files_keep (year, project, "crm", error)
         && lg_old_files_keep (year, project, NULL, error);
}

gboolean
lg_example_create (const char *path, GCancellable *cancellable, GError **error)
{
  static const char *const mondays_files[] = {
    "provider",    "providers-monday.csv", "address", "addresses-monday.csv",
    "affiliation", "affiliations.csv",     NULL,
  };
  g_autoptr (LgProject) project = lg_project_create (path, error);

  if (project == NULL)
    return FALSE;
  if (configure (project, path, error) && write_extracts (path, error)
      && give_history (project, path, cancellable, error)
      && store_baseline (path, "registry", (const char *[]){ NULL }, cancellable, error)
      && store_baseline (path, "crm", mondays_files, cancellable, error))
    return TRUE;
  g_clear_pointer (&project, lg_project_close);
  g_unlink (path);
  return FALSE;
}
