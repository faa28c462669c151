#include "pages/check/lg-check-saving.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-basics.h"

struct _LgCheckSaving
{
  GObject parent_instance;

  LgSession *session;
  LgCheckView *view;
  LgProgressRow *progress;
  LgWorker *worker;
  LgCheckRun *asked; /* the run that the open question is about */
  gboolean saved;
  char *new_source;
};

static guint changed_signal;
static guint overridden_signal;
static guint remembered_signal;

G_DEFINE_FINAL_TYPE (LgCheckSaving, lg_check_saving, G_TYPE_OBJECT)

gboolean
lg_check_saving_is_busy (LgCheckSaving *self)
{
  return lg_worker_is_busy (self->worker);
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
  if (lg_check_saving_is_busy (self))
    return _ ("Saving is under way.");
  if (lg_check_saving_is_saved (self))
    return _ ("These rows have been saved.");
  if (lg_check_view_is_outdated (self->view))
    return _ ("The file has changed. Check it again first.");
  if (run->result->status == LG_STATUS_FAILED)
    return _ ("The load would be stopped, so nothing can be saved.");
  if (run->request->kind != LG_JOB_DRY_RUN)
    return _ ("A table needs a key to store rows. Choose one first.");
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

static gpointer
save_in_thread (LgWork *work, gpointer run, GError **error)
{
  return lg_check_run_record (run, LG_JOB_RUN, LG_MODE_SAVE, work, error);
}

static void
tell_saved (GtkWidget *view, gint64 job)
{
  g_autofree char *number = lg_count_format (job);
  AdwToast *toast = lg_toast (view, _ ("Saved as job %s"), number);

  lg_toast_offer_job (toast, view, _ ("View or Undo"), job);
}

static void
on_saved (gpointer owner, gpointer run, gpointer job, const GError *error)
{
  LgCheckSaving *self = owner;
  GtkWidget *view = GTK_WIDGET (self->view);
  const LgResult *result;

  if (error != NULL)
    {
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        lg_toast (view, "%s", _ ("Cancelled. Nothing was saved."));
      lg_show_error (view, _ ("Nothing Was Saved"), error);
      return;
    }
  result = lg_job_get_result (job);
  self->saved = result->saved;
  if (lg_check_view_get_run (self->view) == run)
    lg_check_view_show_outcome (self->view, result);
  if (result->saved)
    tell_saved (view, result->job);
  else
    {
      g_autofree char *verdict = lg_result_dup_verdict (result);

      lg_show_message (view, _ ("Nothing Was Saved"), verdict);
    }
  g_signal_emit (self, changed_signal, 0);
  lg_session_notify_data_changed (self->session);
}

static void
record (LgCheckSaving *self, LgWorkFunc run, LgWorkDoneFunc done, const char *title)
{
  LgWorkType type = { run, done, (GDestroyNotify) lg_check_run_unref,
                      (GDestroyNotify) lg_job_unref };

  lg_progress_row_watch (self->progress, self->worker, title);
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session),
                 lg_check_run_ref (self->asked));
}

static void
on_save_response (LgCheckSaving *self, const char *response)
{
  if (g_str_equal (response, "confirm"))
    record (self, save_in_thread, on_saved, _ ("Saving…"));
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
  AdwMessageDialog *dialog;

  if (rows.rejected > 0)
    {
      g_string_append_c (body, ' ');
      g_string_append_printf (body,
                              ngettext ("%s rejected row would be left out.",
                                        "%s rejected rows would be left out.", rows.rejected),
                              rejected);
    }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (lg_get_window (GTK_WIDGET (self->view)),
                                                       _ ("Save Accepted Rows?"), body->str));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "review",
                                    _ ("_Review Changes"), "confirm", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (
      dialog, "confirm", rows.deleted > 0 ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, rows.deleted > 0 ? "review" : "confirm");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_save_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static char *
dup_reason (AdwMessageDialog *dialog)
{
  return g_strstrip (g_strdup (
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)))));
}

static void
on_reason_changed (AdwMessageDialog *dialog)
{
  g_autofree char *reason = dup_reason (dialog);

  adw_message_dialog_set_response_enabled (dialog, "confirm", *reason != '\0');
}

static void
on_override_confirmed (AdwMessageDialog *dialog, const char *response, LgCheckSaving *self)
{
  g_autoptr (GPtrArray) codes = lg_result_list_overridable (self->asked->result, NULL);
  g_autofree char *reason = dup_reason (dialog);

  if (*reason != '\0')
    g_signal_emit (self, overridden_signal, 0, codes, reason);
}

void
lg_check_saving_override (LgCheckSaving *self)
{
  g_autoptr (GString) body = g_string_new (NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Why is this intended?"),
                                   "activates-default", TRUE, NULL);
  AdwMessageDialog *dialog;

  g_ptr_array_unref (lg_result_list_overridable (ask_about_run (self)->result, body));
  g_string_append_printf (body, "\n%s",
                          _ ("The file is checked again with these findings as warnings. If you "
                             "then save it, your reason goes into the audit log."));
  dialog = lg_question_new (GTK_WIDGET (self->view), _ ("Override for This Load?"), body->str,
                            _ ("_Override"), ADW_RESPONSE_SUGGESTED);
  lg_set_accessible_name (entry, _ ("Reason"));
  adw_message_dialog_set_extra_child (dialog, entry);
  on_reason_changed (dialog);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_reason_changed), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (on_override_confirmed), self,
                           0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static gpointer
record_baseline (LgWork *work, gpointer run, GError **error)
{
  return lg_check_run_record (run, LG_JOB_BASELINE, LG_MODE_TEST, work, error);
}

static void
on_baseline_recorded (gpointer owner, gpointer run, gpointer job, const GError *error)
{
  LgCheckSaving *self = owner;

  if (error != NULL)
    {
      lg_show_error (GTK_WIDGET (self->view), _ ("Could Not Set the Baseline"), error);
      return;
    }
  lg_toast (GTK_WIDGET (self->view), _ ("The next file from “%s” will be compared with this one"),
            lg_job_get_result (job)->source);
  lg_session_notify_data_changed (self->session);
}

static void
on_baseline_confirmed (gpointer owner)
{
  record (owner, record_baseline, on_baseline_recorded, _ ("Setting the baseline…"));
}

void
lg_check_saving_use_as_baseline (LgCheckSaving *self)
{
  g_autofree char *body =
      g_strdup_printf (_ ("Later files from “%s” will be compared with this one, for their number "
                          "of rows, their columns and their empty cells. No row is saved."),
                       ask_about_run (self)->request->source);

  lg_confirm (GTK_WIDGET (self->view), _ ("Use This File as the Baseline?"), body,
              _ ("_Use as Baseline"), ADW_RESPONSE_SUGGESTED, on_baseline_confirmed, self);
}

static char *
dup_free_source_name (const LgConfig *config, const char *table)
{
  char *name = g_strdup (table);

  for (guint n = 2; lg_config_find_source (config, name) != NULL; n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", table, n);
    }
  return name;
}

/* A file in or below the project's folder is named from there, so that they can move together. */
static char *
dup_input_path (const char *project_path, const char *path)
{
  g_autoptr (GFile) project = g_file_new_for_path (project_path);
  g_autoptr (GFile) folder = g_file_get_parent (project);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  char *relative = g_file_get_relative_path (folder, file);

  return relative != NULL ? relative : g_strdup (path);
}

static void
on_source_saved (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (LgCheckSaving) self = data;
  g_autoptr (GError) error = NULL;

  if (self->view == NULL)
    return;
  if (!lg_session_save_config_finish (LG_SESSION (session), result, &error))
    {
      lg_show_error (GTK_WIDGET (self->view), _ ("Could Not Remember the Source"), error);
      return;
    }
  lg_toast (GTK_WIDGET (self->view), _ ("Remembered as the source “%s”"), self->new_source);
  g_signal_emit (self, remembered_signal, 0, self->new_source);
}

void
lg_check_saving_remember_source (LgCheckSaving *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  const LgTableResult *first = g_ptr_array_index (run->result->tables, 0);
  LgConfigChange change = { .base = lg_session_get_config (self->session) };
  g_autoptr (LgConfig) config = lg_config_copy (change.base);
  LgSource *source;

  g_free (self->new_source);
  self->new_source = dup_free_source_name (config, first->name);
  source = lg_source_new (self->new_source);
  source->strategy = run->request->strategy;
  g_ptr_array_add (config->sources, source);
  for (guint i = 0; i < run->result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (run->result->tables, i);
      g_autofree char *file =
          table->path != NULL ? dup_input_path (lg_session_get_path (self->session), table->path)
                              : NULL;

      if (file != NULL)
        g_ptr_array_add (source->inputs, lg_input_new (table->name, file));
    }
  lg_session_save_config_async (self->session, config, &change, on_source_saved,
                                g_object_ref (self));
}

static void
on_busy_changed (LgCheckSaving *self)
{
  g_signal_emit (self, changed_signal, 0);
}

LgCheckSaving *
lg_check_saving_new (LgSession *session, LgCheckView *view, LgProgressRow *progress)
{
  LgCheckSaving *self = g_object_new (LG_TYPE_CHECK_SAVING, NULL);

  self->session = g_object_ref (session);
  g_set_weak_pointer (&self->view, view);
  self->progress = progress;
  return self;
}

static void
lg_check_saving_finalize (GObject *object)
{
  LgCheckSaving *self = LG_CHECK_SAVING (object);

  g_clear_weak_pointer (&self->view);
  g_clear_object (&self->session);
  g_clear_pointer (&self->asked, lg_check_run_unref);
  g_free (self->new_source);
  G_OBJECT_CLASS (lg_check_saving_parent_class)->finalize (object);
}

static void
lg_check_saving_class_init (LgCheckSavingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_check_saving_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_CHECK_SAVING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  overridden_signal = g_signal_new ("overridden", LG_TYPE_CHECK_SAVING, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_PTR_ARRAY, G_TYPE_STRING);
  remembered_signal = g_signal_new ("remembered", LG_TYPE_CHECK_SAVING, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
lg_check_saving_init (LgCheckSaving *self)
{
  self->worker = lg_worker_new (self);
  g_signal_connect_swapped (self->worker, "notify::busy", G_CALLBACK (on_busy_changed), self);
}
