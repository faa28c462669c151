#include "shell/lg-project-copy.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-worker.h"
#include "widgets/lg-file-choosers.h"

static gpointer
copy_project (LgWork *work, gpointer path, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_project_save_copy (project, path, error);
  return NULL;
}

static void
on_copied (gpointer dialog, gpointer path, gpointer result, const GError *error)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL)
    lg_show_error (window, _ ("Could Not Save a Copy"), error);
  else
    lg_toast (window, _ ("Saved a copy as “%s”"), name);
  gtk_window_destroy (dialog);
}

static void
on_path_chosen (gpointer window, const char *path)
{
  static const LgWorkType type = { copy_project, on_copied, g_free };
  LgSession *session = lg_find_session (window);

  if (session == NULL)
    return;

  GtkWidget *dialog = adw_message_dialog_new (window, _ ("Saving a Copy…"), NULL);
  LgWorker *worker = lg_worker_new (dialog);

  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog),
                                      g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "cancel", _ ("_Cancel"));
  g_signal_connect_object (dialog, "response", G_CALLBACK (lg_worker_abandon), worker,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  lg_worker_run (worker, &type, lg_session_get_path (session), g_strdup (path));
}

void
lg_project_copy_start (LgWindow *window)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *day = g_date_time_format (now, "%F");
  g_autofree char *name = g_strdup_printf (
      "%s %s" LG_PROJECT_SUFFIX, lg_session_get_name (lg_find_session (GTK_WIDGET (window))), day);

  lg_choose_save_path (GTK_WIDGET (window), _ ("Save a Copy"), name, on_path_chosen, window);
}
