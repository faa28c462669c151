/* Telling which files outside the project are its own. */
#include <glib/gstdio.h>

#include "store/history/lg-compact-private.h"

/* The texts of the query, in their order. */
typedef struct
{
  char *path;
  char *folder; /* in outbound/ */
  char *ending; /* of the name */
  char *writer; /* the project's path then; empty if an earlier format did not note it */
} Output;

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}

static char *
dup_place (const char *folder, const Output *output)
{
  g_autofree char *name = g_path_get_basename (output->path);

  return g_build_filename (folder, "outbound", output->folder, name, NULL);
}

/* A project that came from elsewhere may name any path, so it must be one that a job would write.
 */
static gboolean
is_output (const char *path, const Output *output)
{
  g_autofree char *tail = dup_place ("/", output);
  GStatBuf status;

  return g_str_has_suffix (path, tail) && g_str_has_suffix (path, output->ending)
         && g_lstat (path, &status) == 0 && S_ISREG (status.st_mode);
}

static void
add_files (GPtrArray *paths, const char *folder, const char *prefix)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    if (g_str_has_prefix (name, prefix))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
}

/* Returns: whether, going by names, another project is in its folder. */
static gboolean
shares_folder (LgProject *project)
{
  g_autofree char *folder = g_path_get_dirname (project->path);
  g_autofree char *name = g_path_get_basename (project->path);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const char *ending = strrchr (name, '.');

  add_files (paths, folder, "");
  for (guint i = 0; i < paths->len; i++)
    if ((g_str_has_suffix (paths->pdata[i], ".loadgate")
         || (ending != NULL && g_str_has_suffix (paths->pdata[i], ending)))
        && !is_same_file (paths->pdata[i], project->path))
      return TRUE;
  return FALSE;
}

/* A copy of a project has the original's history, but not its files. It has those that were copied
 * or moved along with it, and so has a project that was only renamed. Where the writer
 * is not known, any other project in the folder may be it. */
static void
add_own (GPtrArray *paths, LgProject *project, gboolean is_alone, const Output *output)
{
  g_autofree char *folder = g_path_get_dirname (project->path);
  g_autofree char *beside = dup_place (folder, output);
  g_autofree char *writers_folder = g_path_get_dirname (output->writer);
  gboolean is_writer = is_same_file (output->writer, project->path);
  gboolean is_shared =
      *output->writer == '\0'
          ? !is_alone
          : !is_writer && g_file_test (output->writer, G_FILE_TEST_EXISTS)
                && (is_same_file (folder, writers_folder) || is_same_file (beside, output->path));

  if (is_writer && is_output (output->path, output))
    g_ptr_array_add (paths, g_strdup (output->path));
  else if (!is_shared && is_output (beside, output))
    g_ptr_array_add (paths, g_steal_pointer (&beside));
}

GPtrArray *
lg_history_list_old_outputs (LgProject *project, gboolean all, GError **error)
{
  g_autoptr (GPtrArray) outputs = lg_sql_collect_texts (
      project,
      lg_sql_prepare (project, error,
                      "SELECT json_extract(result, '$.files.simulation'), 'data_load_simulation',"
                      " '-job' || id || '.zip', written_by FROM main.lg_job_records"
                      " WHERE pruned AND written_by NOTNULL AND (%d OR committed_by IS NULL)"
                      " UNION ALL"
                      " SELECT json_extract(result, '$.files.guard_log'), 'job_validation_rules',"
                      " '-job-' || id || '.zip', written_by FROM main.lg_job_records"
                      " WHERE pruned AND written_by NOTNULL AND %d",
                      all, all),
      error);

  if (outputs == NULL)
    return NULL;

  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  gboolean is_alone = !shares_folder (project);
  for (guint i = 0; i < outputs->len; i++)
    if (((const Output *) outputs->pdata[i])->path != NULL)
      add_own (paths, project, is_alone, outputs->pdata[i]);
  return paths;
}

GPtrArray *
lg_project_list_neighbours (LgProject *project)
{
  static const char *const endings[] = { ".format-", LG_REWRITE_ENDING };
  static const char *const kinds[] = { "data_load_simulation", "job_validation_rules" };
  g_autofree char *folder = g_path_get_dirname (project->path);
  g_autofree char *name = g_path_get_basename (project->path);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *prefix = g_strconcat (name, endings[i], NULL);

      add_files (paths, folder, prefix);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *inner = g_build_filename (folder, "outbound", kinds[i], NULL);

      add_files (paths, inner, "");
    }
  return paths;
}
