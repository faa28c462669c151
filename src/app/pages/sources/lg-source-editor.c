#include "pages/sources/lg-source-editor.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-job-log.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "job/recorded/lg-old-files.h"
#include "pages/sources/lg-source-draft.h"
#include "pages/sources/lg-source-form.h"
#include "pages/sources/lg-source-text.h"
#include "pages/sources/lg-validation-view.h"
#include "views/flow/lg-flow-view.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-sql-view.h"
#include "widgets/lg-basics.h"

struct _LgSourceEditor
{
  AdwBin parent_instance;

  GtkStack *tabs;
  LgSourceForm *form;
  LgFlowView *flow;
  GtkWidget *advanced;
  LgSqlView *text;
  LgValidationView *validation;

  /* Properties. */
  char *problem; /* why the draft cannot be saved; or NULL */
  char *warning; /* the same, but not about a new source that is still untouched */
  char *derived;
  gboolean ignores_text; /* a part of it */

  LgSession *session;
  LgSourceDraft draft;
  char *judged_json;   /* of the draft that is, or was last, validated; NULL once it is edited */
  LgConfig *passed_in; /* the project's configuration, if that draft passed in it */
  gboolean form_is_stale;
  gboolean moving;
  LgWorker *history_worker;
  GQueue writings; /* oldest first */
  GTask *leaving;  /* waits for the open question about unsaved edits */
};

/* A save or a deletion that is under way. */
typedef struct
{
  LgSource *source; /* NULL if it is deleted */
  GTask *answer;    /* or NULL */
  gboolean is_new;
  guint n_inherited;
} Writing;

static guint changed_signal;
static guint closed_signal;

G_DEFINE_FINAL_TYPE (LgSourceEditor, lg_source_editor, ADW_TYPE_BIN)

const LgSource *
lg_source_editor_get_draft (LgSourceEditor *self)
{
  return self->draft.source;
}

gboolean
lg_source_editor_has_edits (LgSourceEditor *self)
{
  return lg_source_draft_has_edits (&self->draft);
}

gboolean
lg_source_editor_can_save (LgSourceEditor *self)
{
  return self->draft.source != NULL && self->problem == NULL;
}

static void
forget_validation (LgSourceEditor *self)
{
  g_clear_pointer (&self->judged_json, g_free);
  g_clear_pointer (&self->passed_in, lg_config_unref);
}

static void
check_draft (LgSourceEditor *self)
{
  g_autofree char *json = lg_source_draft_dup_json (&self->draft);
  g_autofree char *problem =
      lg_source_draft_dup_problem (&self->draft, lg_session_get_config (self->session));
  gboolean is_untouched = self->draft.saved_name == NULL && !lg_source_editor_has_edits (self);

  if (self->judged_json != NULL && !g_str_equal (json, self->judged_json))
    {
      forget_validation (self);
      lg_validation_view_outdate (self->validation);
    }
  g_object_set (self, "problem", problem, "warning", is_untouched ? NULL : problem, NULL);
  g_signal_emit (self, changed_signal, 0);
}

/* Its faults may be gone now. */
static void
on_table_changed (LgSourceEditor *self)
{
  forget_validation (self);
  lg_validation_view_clear (self->validation);
}

static void
on_form_changed (LgSourceEditor *self)
{
  g_clear_error (&self->draft.text_error);
  check_draft (self);
}

/* Takes @source (nullable). */
static void
replace_draft (LgSourceEditor *self, LgSource *source)
{
  lg_source_form_edit (self->form, self->session, NULL);
  self->form_is_stale = TRUE;
  g_clear_pointer (&self->draft.source, lg_source_free);
  self->draft.source = source;
}

static void
on_text_changed (LgSourceEditor *self)
{
  g_autofree char *text = lg_sql_view_dup_text (self->text);
  gboolean ignored;
  LgSource *source;

  g_clear_error (&self->draft.text_error);
  source = lg_source_from_text (text, self->draft.source, lg_session_get_config (self->session),
                                &ignored, &self->draft.text_error);
  g_object_set (self, "ignores-text", ignored, NULL);
  if (source != NULL)
    replace_draft (self, source);
  check_draft (self);
}

static void
show_text (LgSourceEditor *self)
{
  g_autofree char *derived = lg_mode_dup_derived_text (self->draft.source->mode);
  g_autofree char *text = lg_source_dup_text (self->draft.source);

  g_object_set (self, "derived", derived, NULL);
  if (self->draft.text_error != NULL)
    return;
  lg_sql_view_set_text (self->text, text);
  g_object_set (self, "ignores-text", FALSE, NULL);
}

static void
show_tab (LgSourceEditor *self)
{
  gpointer tab = gtk_stack_get_visible_child (self->tabs);
  LgMode mode;

  if (self->draft.source == NULL)
    return;
  mode =
      self->moving ? lg_runner_get_mode (lg_session_get_runner (self->session)) : LG_MODE_DEFAULT;
  if (tab == self->advanced)
    show_text (self);
  else if (tab == self->flow)
    lg_flow_view_show_source (self->flow, lg_session_get_config (self->session), self->draft.source,
                              mode);
  else if (self->form_is_stale)
    {
      self->form_is_stale = FALSE;
      lg_source_form_edit (self->form, self->session, self->draft.source);
    }
}

static void
follow_job (LgSourceEditor *self)
{
  LgRunner *runner = lg_session_get_runner (self->session);
  gboolean was_moving = self->moving;

  self->moving = lg_runner_get_turn (runner, self->draft.saved_name) == LG_TURN_RUNNING;
  if (self->moving != was_moving
      && gtk_stack_get_visible_child (self->tabs) == GTK_WIDGET (self->flow))
    show_tab (self);
  else if (self->moving && !was_moving && !lg_source_editor_has_edits (self))
    gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->flow));
  if (self->moving || was_moving)
    lg_flow_view_set_progress (
        self->flow, self->moving ? lg_worker_get_progress (lg_runner_get_worker (runner)) : NULL);
}

static void
show_standing (LgSourceEditor *self)
{
  lg_source_form_set_standing (
      self->form, self->draft.saved_name != NULL,
      self->draft.saved_name != NULL
          && lg_job_log_find_last (lg_session_get_job_log (self->session), self->draft.saved_name)
                 != NULL);
}

static void
note_saved (LgSourceEditor *self, const LgSource *source, gboolean in_project)
{
  lg_source_draft_set_base (&self->draft, source, in_project);
  show_standing (self);
}

/* Takes @source. */
static void
begin (LgSourceEditor *self, LgSource *source, gboolean in_project)
{
  g_clear_error (&self->draft.text_error);
  replace_draft (self, source);
  note_saved (self, source, in_project);
  show_tab (self);
  check_draft (self);
}

void
lg_source_editor_close (LgSourceEditor *self)
{
  forget_validation (self);
  lg_validation_view_clear (self->validation);
  replace_draft (self, NULL);
  lg_source_draft_clear (&self->draft);
  follow_job (self);
  g_signal_emit (self, changed_signal, 0);
}

void
lg_source_editor_open (LgSourceEditor *self, const LgSource *source)
{
  LgSource *draft = source != NULL ? lg_source_copy (source) : lg_source_new ("");

  if (source == NULL)
    lg_source_add_next_input (draft, lg_session_get_config (self->session));
  lg_source_editor_close (self);
  gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->form));
  begin (self, draft, source != NULL);
  lg_source_form_go_to_start (self->form, source == NULL);
  follow_job (self);
}

static void
on_config_changed (LgSourceEditor *self)
{
  const LgConfig *config = lg_session_get_config (self->session);
  const LgSource *saved = lg_config_find_source (config, self->draft.saved_name);

  if (self->draft.source == NULL)
    return;
  if (lg_source_draft_holds_in (&self->draft, config))
    check_draft (self);
  else if (saved != NULL)
    begin (self, lg_source_copy (saved), TRUE);
  else
    g_signal_emit (self, closed_signal, 0);
}

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  g_clear_pointer (&writing->source, lg_source_free);
  g_clear_object (&writing->answer);
  g_free (writing);
}

static gpointer
inherit_history (LgWork *work, gpointer input, GError **error)
{
  Writing *writing = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_old_files_inherit_if_first (project, writing->source->name, &writing->n_inherited, error);
  return NULL;
}

static void
on_history_inherited (gpointer editor, gpointer input, gpointer result, const GError *error)
{
  const Writing *writing = input;

  if (error != NULL)
    lg_show_error (editor, _ ("The Source Starts Without History"), error);
  else if (writing->n_inherited > 0)
    lg_toast (editor,
              g_dngettext (GETTEXT_PACKAGE, "Its files will be compared with %u earlier delivery",
                           "Its files will be compared with %u earlier deliveries",
                           writing->n_inherited),
              writing->n_inherited);
  if (writing->answer != NULL)
    g_task_return_boolean (writing->answer, TRUE);
}

static void
on_written (GtkWidget *widget, const GError *error)
{
  static const LgWorkType inheriting = { inherit_history, on_history_inherited, writing_free };
  LgSourceEditor *self = LG_SOURCE_EDITOR (widget);
  Writing *writing = g_queue_pop_head (&self->writings);

  if (error != NULL)
    lg_show_error (widget, _ ("Could Not Save the Source"), error);
  else if (self->draft.source != NULL && writing->source != NULL)
    {
      note_saved (self, writing->source, TRUE);
      check_draft (self);
    }
  else if (self->draft.source != NULL)
    g_signal_emit (self, closed_signal, 0);

  /* The answer waits, since it may start a job that should see that history. */
  if (error == NULL && writing->is_new)
    {
      lg_worker_run (self->history_worker, &inheriting, lg_session_get_path (self->session),
                     writing);
      return;
    }
  if (writing->answer != NULL)
    g_task_return_boolean (writing->answer, error == NULL);
  writing_free (writing);
}

/* Saves the draft or, unless it @stays, deletes its source. */
static void
write_source (LgSourceEditor *self, gboolean stays, GTask *answer)
{
  const LgConfig *base = lg_session_get_config (self->session);
  g_autoptr (LgConfig) config = stays ? lg_source_draft_dup_config (&self->draft, base)
                                      : lg_source_draft_dup_config_without (&self->draft, base);
  Writing *writing = g_new0 (Writing, 1);

  writing->source = stays ? lg_source_copy (self->draft.source) : NULL;
  writing->is_new = stays && lg_config_find_source (base, self->draft.source->name) == NULL;
  g_set_object (&writing->answer, answer);
  g_queue_push_tail (&self->writings, writing);
  lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_written);
}

/* From the last, so that the focus ends in the first. */
static void
mark_queries (LgSourceEditor *self, const LgValidation *validation)
{
  for (guint i = validation->inputs->len; i-- > 0;)
    {
      const GPtrArray *faults = ((const LgInputValidation *) validation->inputs->pdata[i])->faults;
      const LgFault *first = faults->len > 0 ? faults->pdata[0] : NULL;

      if (first == NULL || !g_str_equal (first->code, "query"))
        continue;
      gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->form));
      lg_source_form_mark_query (self->form, i, first->offset);
    }
}

/* @data (nullable) is a task that waits for the source to be saved. */
static void
on_validated (GObject *object, GAsyncResult *result, gpointer data)
{
  LgSourceEditor *self = LG_SOURCE_EDITOR (object);
  g_autoptr (GTask) answer = data;
  const LgValidation *validation =
      self->judged_json != NULL ? lg_validation_view_finish (self->validation, result) : NULL;
  gboolean passed = validation != NULL && validation->n_faults == 0;

  if (passed && self->passed_in == NULL)
    self->passed_in = lg_config_ref (g_task_get_task_data (G_TASK (result)));
  if (validation != NULL)
    mark_queries (self, validation);
  if (answer != NULL && passed)
    write_source (self, TRUE, answer);
  else if (answer != NULL)
    g_task_return_boolean (answer, FALSE);
}

/* Takes @answer (nullable). */
static void
validate (LgSourceEditor *self, GTask *answer)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_validated, answer);
  LgRequest *request = lg_request_new (LG_JOB_CHECK, lg_session_get_path (self->session));

  request->config =
      lg_source_draft_dup_config (&self->draft, lg_session_get_config (self->session));
  request->source = g_strdup (self->draft.source->name);
  g_task_set_task_data (task, lg_config_ref (lg_session_get_config (self->session)),
                        (GDestroyNotify) lg_config_unref);
  forget_validation (self);
  self->judged_json = lg_source_draft_dup_json (&self->draft);
  lg_validation_view_run (self->validation, request, task);
}

void
lg_source_editor_validate (LgSourceEditor *self)
{
  validate (self, NULL);
}

void
lg_source_editor_save (LgSourceEditor *self, GTask *answer)
{
  g_autoptr (GTask) done =
      answer != NULL ? g_object_ref (answer) : g_task_new (self, NULL, NULL, NULL);

  if (!lg_source_editor_has_edits (self))
    g_task_return_boolean (done, TRUE);
  else if (self->passed_in == lg_session_get_config (self->session))
    write_source (self, TRUE, done);
  else
    validate (self, g_steal_pointer (&done));
}

static void
on_leave_response (AdwMessageDialog *dialog, const char *response, LgSourceEditor *self)
{
  g_autoptr (GTask) answer = g_steal_pointer (&self->leaving);

  if (answer == NULL)
    return;
  if (g_str_equal (response, "confirm"))
    {
      lg_source_editor_save (self, answer);
      return;
    }
  if (g_str_equal (response, "discard"))
    g_signal_emit (self, closed_signal, 0);
  g_task_return_boolean (answer, g_str_equal (response, "discard"));
}

void
lg_source_editor_confirm_leave (LgSourceEditor *self, GTask *answer)
{
  AdwMessageDialog *dialog;

  if (self->leaving != NULL || !lg_source_editor_has_edits (self))
    {
      g_task_return_boolean (answer, self->leaving == NULL);
      return;
    }
  dialog = lg_save_question_new (GTK_WIDGET (self), _ ("Save the Source?"),
                                 lg_source_editor_can_save (self)
                                     ? _ ("It has edits that have not been saved.")
                                     : self->problem);
  adw_message_dialog_set_response_enabled (dialog, "confirm", lg_source_editor_can_save (self));
  self->leaving = g_object_ref (answer);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_leave_response), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_delete_confirmed (gpointer owner)
{
  write_source (owner, FALSE, NULL);
}

static void
on_delete_asked (LgSourceEditor *self)
{
  g_autofree char *heading =
      g_strdup_printf (_ ("Delete the Source “%s”?"), self->draft.saved_name);

  lg_confirm (GTK_WIDGET (self), heading,
              _ ("Its settings are removed. Its files, its jobs and the rows that it loaded stay."),
              _ ("_Delete"), ADW_RESPONSE_DESTRUCTIVE, on_delete_confirmed, self);
}

void
lg_source_editor_set_session (LgSourceEditor *self, LgSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (on_config_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_session_get_job_log (session), "changed", G_CALLBACK (show_standing),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_runner_get_worker (lg_session_get_runner (session)), "notify",
                           G_CALLBACK (follow_job), self, G_CONNECT_SWAPPED);
}

static void
lg_source_editor_dispose (GObject *object)
{
  LgSourceEditor *self = LG_SOURCE_EDITOR (object);

  if (self->form != NULL)
    replace_draft (self, NULL);
  forget_validation (self);
  g_queue_clear_full (&self->writings, writing_free);
  g_clear_object (&self->leaving);
  lg_source_draft_clear (&self->draft);
  lg_template_dispose (object);
}

static void
lg_source_editor_class_init (LgSourceEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_source_editor_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_SOURCE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  closed_signal = g_signal_new ("closed", LG_TYPE_SOURCE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  lg_class_add_field (klass, LgSourceEditor, problem, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceEditor, warning, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceEditor, derived, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceEditor, ignores_text, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_FLOW_VIEW);
  g_type_ensure (LG_TYPE_SOURCE_FORM);
  g_type_ensure (LG_TYPE_SQL_VIEW);
  g_type_ensure (LG_TYPE_VALIDATION_VIEW);
  gtk_widget_class_set_css_name (widget_class, "sourceeditor");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-source-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, tabs);
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, form);
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, flow);
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, advanced);
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, text);
  gtk_widget_class_bind_template_child (widget_class, LgSourceEditor, validation);
  gtk_widget_class_bind_template_callback (widget_class, show_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_form_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_table_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_delete_asked);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_source_editor_init (LgSourceEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->history_worker = lg_worker_new_queue (self);
  lg_sql_view_set_language (self->text, "json");
}
