#include "pages/check/lg-check-saving.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-navigation.h"
#include "job/recorded/lg-old-files.h"
#include "job/sources/lg-new-source.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"

struct _LgCheckSaving
{
  AdwBin parent_instance;

  /* Properties. */
  gboolean busy;
  char *new_source;

  LgSession *session;
  LgCheckView *view;
  LgCheckRun *asked; /* the run that the open question is about */
  gboolean saved;
};

static guint remembered_signal;

G_DEFINE_FINAL_TYPE (LgCheckSaving, lg_check_saving, ADW_TYPE_BIN)

gboolean
lg_check_saving_is_busy (LgCheckSaving *self)
{
  return self->busy;
}

gboolean
lg_check_saving_is_saved (LgCheckSaving *self)
{
  return self->saved && self->asked == lg_check_view_get_run (self->view);
}

const char *
lg_check_saving_get_obstacle (LgCheckSaving *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);

  if (run == NULL)
    return _ ("Check a file first.");
  if (self->busy)
    return _ ("The load is under way.");
  if (lg_check_saving_is_saved (self))
    return _ ("These rows have been loaded.");
  if (lg_check_view_is_outdated (self->view))
    return _ ("The file has changed. Check it again first.");
  if (run->result->status == LG_STATUS_FAILED)
    return _ ("The load would be stopped, so nothing can be loaded.");
  if (run->request->kind != LG_JOB_DRY_RUN)
    return _ ("A table needs a key to store rows. Choose one first.");
  if (lg_job_lacks_figures (run->job))
    return _ ("Enter the supplier’s figure first.");
  if (lg_worker_is_busy (lg_runner_get_worker (lg_session_get_runner (self->session))))
    return _ ("Wait for the running job to end.");
  return NULL;
}

static LgCheckRun *
ask_about_run (LgCheckSaving *self)
{
  LgCheckRun *run = lg_check_run_ref (lg_check_view_get_run (self->view));

  self->saved = lg_check_saving_is_saved (self);
  g_clear_pointer (&self->asked, lg_check_run_unref);
  self->asked = run;
  return run;
}

static void
tell_saved (GtkWidget *view, gint64 job)
{
  g_autofree char *number = lg_count_format (job);
  AdwToast *toast = lg_toast (view, _ ("Loaded as job %s"), number);

  lg_toast_offer_job (toast, view, _ ("View or Undo"), job);
}

static void
on_saved (GtkWidget *widget, LgResult *result, const GError *error)
{
  LgCheckSaving *self = LG_CHECK_SAVING (widget);

  self->saved = result != NULL && result->saved;
  g_object_set (self, "busy", FALSE, NULL);
  if (error != NULL)
    {
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        lg_toast (widget, "%s", _ ("Cancelled. Nothing was loaded."));
      lg_show_error (widget, _ ("Nothing Was Loaded"), error);
      return;
    }
  if (lg_check_view_get_run (self->view) == self->asked)
    lg_check_view_show_outcome (self->view, result);
  if (result->saved)
    tell_saved (widget, result->job);
  else
    {
      g_autofree char *verdict = lg_result_dup_verdict (result);

      lg_show_message (widget, _ ("Nothing Was Loaded"), verdict);
    }
}

static void
record (LgCheckSaving *self, LgJobKind kind, LgMode mode, const char *title, LgEndedFunc ended)
{
  g_object_set (self, "busy", TRUE, NULL);
  lg_runner_run (lg_session_get_runner (self->session), GTK_WIDGET (self),
                 lg_check_run_dup_request (self->asked, kind, mode), title, ended);
}

static void
on_save_response (LgCheckSaving *self, const char *response)
{
  if (g_str_equal (response, "confirm"))
    record (self, LG_JOB_RUN, LG_MODE_SAVE, _ ("Loading…"), on_saved);
  else if (g_str_equal (response, "review"))
    lg_check_view_show_changes (self->view);
}

void
lg_check_saving_save (LgCheckSaving *self)
{
  const LgResult *result = ask_about_run (self)->result;
  LgRowCounts rows = lg_result_sum_rows (result);
  g_autofree char *changes = lg_result_dup_change_summary (result);
  g_autofree char *rejected = lg_count_format (rows.rejected);
  g_autoptr (GString) body = g_string_new (changes);
  guint n_surprises = lg_result_count_surprises (result);
  AdwMessageDialog *dialog;

  if (rows.rejected > 0)
    {
      g_string_append_c (body, ' ');
      g_string_append_printf (body,
                              ngettext ("%s rejected row would be left out.",
                                        "%s rejected rows would be left out.", rows.rejected),
                              rejected);
    }
  if (n_surprises > 0)
    g_string_append_printf (g_string_append_c (body, ' '),
                            ngettext ("%u surprise suggests that the file may be wrong.",
                                      "%u surprises suggest that the file may be wrong.",
                                      n_surprises),
                            n_surprises);
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (lg_get_window (GTK_WIDGET (self->view)),
                                                       _ ("Load Accepted Rows?"), body->str));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "review",
                                    _ ("_Review Changes"), "confirm", _ ("_Load"), NULL);
  adw_message_dialog_set_response_appearance (
      dialog, "confirm", rows.deleted > 0 ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, rows.deleted > 0 ? "review" : "confirm");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_save_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_baseline_recorded (GtkWidget *widget, LgResult *result, const GError *error)
{
  g_object_set (widget, "busy", FALSE, NULL);
  if (error != NULL)
    lg_show_error (widget, _ ("Could Not Set the Baseline"), error);
  else
    lg_toast (widget, _ ("The next file from “%s” will be compared with this one"), result->source);
}

static void
on_baseline_confirmed (gpointer owner)
{
  record (owner, LG_JOB_BASELINE, LG_MODE_TEST, _ ("Setting the baseline…"), on_baseline_recorded);
}

void
lg_check_saving_use_as_baseline (LgCheckSaving *self)
{
  g_autofree char *body = g_strdup_printf (
      _ ("Later files from “%s” will be compared with this one, for their number of rows, their "
         "columns and their empty cells. No row is loaded."),
      ask_about_run (self)->request->source);

  lg_confirm (GTK_WIDGET (self->view), _ ("Use This File as the Baseline?"), body,
              _ ("_Use as Baseline"), ADW_RESPONSE_SUGGESTED, on_baseline_confirmed, self);
}

static gpointer
inherit_in_thread (LgWork *work, gpointer source, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_old_files_inherit (project, source, error);
  return NULL;
}

static void
on_history_inherited (gpointer widget, gpointer source, gpointer result, const GError *error)
{
  if (error != NULL)
    lg_show_error (widget, _ ("The Source Starts Without History"), error);
  lg_toast (widget, _ ("Remembered as the source “%s”"), (const char *) source);
  g_signal_emit (widget, remembered_signal, 0, source);
}

static void
on_source_saved (GtkWidget *widget, const GError *error)
{
  static const LgWorkType type = { inherit_in_thread, on_history_inherited, g_free };
  const char *source = LG_CHECK_SAVING (widget)->new_source;

  if (error != NULL)
    {
      lg_show_error (widget, _ ("Could Not Remember the Source"), error);
      return;
    }
  lg_worker_run (lg_worker_new (widget), &type,
                 lg_session_get_path (LG_CHECK_SAVING (widget)->session), g_strdup (source));
}

void
lg_check_saving_remember_source (LgCheckSaving *self)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_session_get_config (self->session));
  const LgSource *source = lg_config_add_source_for (
      config, lg_check_view_get_run (self->view)->result, lg_session_get_path (self->session));

  g_object_set (self, "new-source", source->name, NULL);
  lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_source_saved);
}

void
lg_check_saving_set_up (LgCheckSaving *self, LgSession *session, LgCheckView *view)
{
  self->session = session;
  self->view = view;
  lg_progress_row_watch_runner (LG_PROGRESS_ROW (adw_bin_get_child (ADW_BIN (self))),
                                lg_session_get_runner (session));
}

static void
lg_check_saving_dispose (GObject *object)
{
  g_clear_pointer (&LG_CHECK_SAVING (object)->asked, lg_check_run_unref);
  G_OBJECT_CLASS (lg_check_saving_parent_class)->dispose (object);
}

static void
lg_check_saving_class_init (LgCheckSavingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_check_saving_dispose;
  lg_class_add_field (klass, LgCheckSaving, busy, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgCheckSaving, new_source, G_TYPE_STRING);
  remembered_signal = g_signal_new ("remembered", LG_TYPE_CHECK_SAVING, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
lg_check_saving_init (LgCheckSaving *self)
{
  adw_bin_set_child (ADW_BIN (self), lg_progress_row_new ());
}
