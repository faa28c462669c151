#include "widgets/lg-file-export.h"

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "report/lg-output.h"

typedef struct
{
  char *content; /* the text, or the original's path */
  char *path;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_free (export->content);
  g_free (export->path);
  g_free (export);
}

static gpointer
write_text (LgWork *work, gpointer input, GError **error)
{
  const Export *export = input;
  g_autoptr (LgOutput) output =
      lg_output_open_for (lg_work_get_project_path (work), export->path, error);

  if (output != NULL && lg_output_write (output, export->content, strlen (export->content), error))
    lg_output_finish (output, error);
  return NULL;
}

static gpointer
copy_file (LgWork *work, gpointer input, GError **error)
{
  const Export *export = input;
  g_autoptr (GFile) original = g_file_new_for_path (export->content);
  g_autoptr (GFile) copy = g_file_new_for_path (export->path);

  if (!g_file_equal (original, copy) && lg_output_check_path (export->path, error))
    g_file_copy (original, copy, G_FILE_COPY_OVERWRITE, lg_work_get_cancellable (work), NULL, NULL,
                 error);
  return NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  lg_tell_exported (owner, ((Export *) input)->path, error);
}

static void
start (LgWorker *worker, LgWorkFunc write, const char *content, const char *path)
{
  LgWorkType type = { write, on_written, export_free };
  Export *export = g_new (Export, 1);

  *export = (Export){ g_strdup (content), g_strdup (path) };
  lg_worker_run (worker, &type, lg_find_project_path (lg_worker_get_owner (worker)), export);
}

void
lg_export_text (LgWorker *worker, const char *text, const char *path)
{
  start (worker, write_text, text, path);
}

void
lg_export_copy (LgWorker *worker, const char *original, const char *path)
{
  start (worker, copy_file, original, path);
}
