#include "shell/lg-unseen-runs.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "job/sources/lg-due.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-verdict.h"

#define MOST_LISTED 100

static void
set_job (gpointer object, const LgJobRecord *record)
{
  g_object_set_data_full (object, "lg-job", g_memdup2 (&record->result->job, sizeof (gint64)),
                          g_free);
}

static gint64 *
get_job (gpointer object)
{
  return g_object_get_data (object, "lg-job");
}

static gpointer
mark_in_thread (LgWork *work, gpointer job, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_due_mark_seen (project, *(gint64 *) job, error);
  return NULL;
}

static void
on_marked (gpointer window, gpointer input, gpointer result, const GError *error)
{
  if (error != NULL)
    lg_show_error (window, _ ("Could Not Mark the Runs as Seen"), error);
}

static void
on_seen (GObject *dialog, const char *response, GtkWidget *window)
{
  static const LgWorkType type = { mark_in_thread, on_marked, g_free };

  lg_worker_run (lg_worker_new (window), &type, g_object_get_data (dialog, "lg-project"),
                 g_memdup2 (get_job (dialog), sizeof (gint64)));
}

static void
on_row_activated (GtkWidget *row, GtkWindow *dialog)
{
  lg_show_job (row, *get_job (row));
  gtk_window_close (dialog);
}

static GtkWidget *
row_new (const LgJobRecord *record, GObject *dialog)
{
  const LgResult *result = record->result;
  g_autofree char *job = lg_job_dup_title (result);
  g_autofree char *time = lg_job_dup_time (result);
  g_autofree char *title =
      g_strjoin (" · ", job, _ (lg_statuses[result->status].label), time, NULL);
  AdwActionRow *row = lg_text_row_new (title, result->reason);

  adw_action_row_set_subtitle_lines (row, 3);
  adw_action_row_add_prefix (row, lg_tone_icon_new (lg_tone_for_result (result)));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  set_job (row, record);
  g_signal_connect (row, "activated", G_CALLBACK (on_row_activated), dialog);
  return GTK_WIDGET (row);
}

static gpointer
list_in_thread (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_due_list_unseen (project, MOST_LISTED, input, error) : NULL;
}

static void
on_listed (gpointer window, gpointer input, gpointer result, const GError *error)
{
  const GPtrArray *records = result;
  guint count = *(guint *) input;
  g_autoptr (GtkBuilder) builder = NULL;
  g_autofree char *heading = NULL;
  GObject *dialog;

  if (error != NULL)
    lg_show_error (window, _ ("Could Not Look for Failed Runs"), error);
  if (error != NULL || records->len == 0)
    return;
  builder = gtk_builder_new_from_resource (LG_RESOURCE_PATH "/shell/lg-unseen-runs.ui");
  dialog = gtk_builder_get_object (builder, "dialog");
  heading = g_strdup_printf (ngettext ("%u Scheduled Run Did Not Go Through",
                                       "%u Scheduled Runs Did Not Go Through", count),
                             count);
  g_object_set (dialog, "transient-for", window, "heading", heading, NULL);
  for (guint i = 1; i <= records->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (gtk_builder_get_object (builder, "list")),
                         row_new (records->pdata[records->len - i], dialog));
  g_object_set (gtk_builder_get_object (builder, "more"), "visible", count > MOST_LISTED, NULL);
  set_job (dialog, records->pdata[records->len - 1]);
  g_object_set_data_full (dialog, "lg-project", g_strdup (lg_find_project_path (window)), g_free);
  g_signal_connect_object (dialog, "response::seen", G_CALLBACK (on_seen), window, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lg_show_unseen_runs (LgWorker *worker, LgSession *session)
{
  static const LgWorkType type = { list_in_thread, on_listed, g_free,
                                   (GDestroyNotify) g_ptr_array_unref };

  if (session != NULL)
    lg_worker_run (worker, &type, lg_session_get_path (session), g_new0 (guint, 1));
  else
    lg_worker_abandon (worker);
}
