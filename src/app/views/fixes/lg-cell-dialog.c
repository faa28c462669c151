/* Editing one cell of the extract, for its row or wherever its column has that value. */
#include "views/fixes/lg-fix-dialogs.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-fixed-rows.h"
#include "model/fixes/lg-fix-trial.h"
#include "model/fixes/lg-row-naming.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define MAX_SHOWN 60
#define MAX_FINDINGS_SHOWN 3

typedef struct
{
  LgFormDialog *dialog;
  LgFixTarget *target;
  LgWorker *counter;
  LgWorker *namer;
  guint32 origin;
  char *column;
  char *shown_column; /* the one that the next two are of */
  char *old_value;
  char *value;
  gboolean is_for_all;
  GtkWidget *entry;
  GtkWidget *all_row;
} Edit;

typedef struct
{
  LgFixTarget *target;
  LgFix *fix;
  guint32 origin;
  gboolean is_for_all;
  gint64 n_cells;
} Task;

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  lg_fix_target_unref (edit->target);
  g_free (edit->column);
  g_free (edit->shown_column);
  g_free (edit->old_value);
  g_free (edit->value);
  g_free (edit);
}

static void
task_free (gpointer data)
{
  Task *task = data;

  lg_fix_target_unref (task->target);
  lg_fix_free (task->fix);
  g_free (task);
}

static Task *
task_new (const Edit *edit, const char *value, gboolean is_for_all)
{
  Task task = { lg_fix_target_ref (edit->target),
                lg_fix_new_value (edit->column, edit->old_value, value), edit->origin, is_for_all };

  return g_memdup2 (&task, sizeof task);
}

/* In a first look the key is only a suggestion, which may yet be unticked. */
static gpointer
prepare_in_thread (LgWork *work, gpointer input, GError **error)
{
  Task *task = input;
  const LgFixTarget *target = task->target;
  g_autoptr (LgFixTrial) trial = NULL;

  task->n_cells = 1;
  if (task->is_for_all)
    {
      trial = lg_fix_try (task->fix, target->table, target->result->headers, target->rows,
                          lg_work_get_cancellable (work), error);
      task->n_cells = trial != NULL ? trial->n_cells : 0;
    }
  else if (target->run->request->project != NULL)
    lg_fix_name_row (task->fix, target->table, target->result->headers, target->sent, task->origin);
  else
    lg_fix_name_row_by_content (task->fix, target->result->headers, target->sent, task->origin);
  return NULL;
}

static void
on_counted (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  const Edit *edit = lg_form_dialog_get_data (dialog);
  gint64 n_cells = ((Task *) input)->n_cells;
  g_autofree char *count = lg_count_format (n_cells);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%s cell of this column, and any in later files",
                                 "%s cells of this column, and any in later files", n_cells),
                       count);

  if (error == NULL)
    lg_text_row_set_subtitle (edit->all_row, text);
}

static char *
dup_cell (const LgListing *rows, guint32 origin, guint column)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rows));

  lg_listing_get_row (rows, origin, cells);
  return lg_cell_dup_string (cells[column]);
}

static void
add_findings (LgForm *form, const Edit *edit)
{
  LgFindingList *findings = edit->target->result->findings;
  guint32 first, count = lg_finding_list_find_row (findings, edit->origin, &first);

  for (guint32 i = 0, n_shown = 0; i < count && n_shown < MAX_FINDINGS_SHOWN; i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, first + i, &finding);
      if (g_strcmp0 (finding.column, edit->column) != 0)
        continue;
      lg_form_add_note (form, finding.message);
      n_shown++;
    }
}

static void
build (LgForm *form, gpointer data)
{
  static const LgWorkType counting = { prepare_in_thread, on_counted, task_free };
  Edit *edit = data;
  const LgFixTarget *target = edit->target;
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (target, 0);
  guint listed = lg_fix_target_find_column (target, edit->column);
  g_autofree char *sent = dup_cell (target->sent, edit->origin, listed);
  g_autofree char *shown = sent != NULL ? lg_dup_shown (sent, MAX_SHOWN) : NULL;
  g_autofree char *was = g_strdup_printf (_ ("It was sent as “%s”."), shown != NULL ? shown : "");

  if (g_strcmp0 (edit->column, edit->shown_column) != 0)
    {
      lg_set_text (&edit->shown_column, edit->column);
      g_free (edit->old_value);
      edit->old_value = dup_cell (target->rows, edit->origin, listed);
      lg_set_text (&edit->value, edit->old_value);
    }
  lg_form_add_group (form, NULL, NULL);
  lg_form_reshapes (lg_form_add_name (form, _ ("Column"), columns, NULL, &edit->column));
  edit->entry = lg_form_add_text (form, _ ("Value"), &edit->value);
  edit->all_row = lg_form_add_switch (
      form, edit->old_value != NULL ? _ ("Every Cell with This Value") : _ ("Every Empty Cell"),
      _ ("Counting…"), &edit->is_for_all);
  add_findings (form, edit);
  if (g_strcmp0 (sent, edit->old_value) != 0)
    lg_form_add_note (form, sent != NULL ? was : _ ("It was sent empty."));
  lg_form_add_note (form, _ ("The file stays as it is. The fix is made again in later files, as "
                             "long as the cell comes the same."));
  lg_worker_run (edit->counter, &counting, NULL,
                 task_new (edit, edit->old_value != NULL ? NULL : "-", TRUE));
}

static void
on_prepared (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  const Task *task = input;

  lg_form_dialog_set_busy (dialog, FALSE);
  if (error == NULL)
    lg_fix_target_add (task->target, dialog, &task->fix, 1, task->n_cells);
}

/* Fixes pass over a record whose cells may lie in the wrong columns. */
static gboolean
is_broken (const Edit *edit)
{
  return lg_job_is_broken (edit->target->run->job, edit->target->result->name, edit->origin);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  static const LgWorkType preparing = { prepare_in_thread, on_prepared, task_free };
  Edit *edit = data;
  LgCell typed = lg_cell_from_string (edit->value != NULL ? edit->value : "");
  g_autofree char *value = lg_cell_dup_string (
      edit->target->result->input->read->verbatim > 0 ? typed : lg_text_trim (typed));

  if (g_strcmp0 (value != NULL && *value != '\0' ? value : NULL, edit->old_value) == 0)
    gtk_window_destroy (GTK_WINDOW (dialog));
  else if (!edit->is_for_all && is_broken (edit))
    lg_form_dialog_tell (
        dialog,
        _ ("This row could not be split into its cells, so it cannot be fixed here. Correct it in "
           "the file."),
        TRUE);
  else
    {
      lg_form_dialog_set_busy (dialog, TRUE);
      lg_worker_run (edit->namer, &preparing, NULL, task_new (edit, value, edit->is_for_all));
    }
}

void
lg_cell_dialog_show (LgFixTarget *target, guint32 origin, const char *column)
{
  static const LgFormDialogType type = { build, submit, edit_free };
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (target, 0);
  g_autofree char *number = dup_cell (target->rows, origin, 0);
  g_autofree char *title = g_strdup_printf (_ ("Edit Row %s"), number);
  Edit *edit;

  if (columns->len == 0)
    return;
  edit = g_new0 (Edit, 1);
  edit->dialog = lg_form_dialog_new (GTK_WIDGET (target->view), title, _ ("_Fix"));
  edit->target = lg_fix_target_ref (target);
  edit->counter = lg_worker_new (edit->dialog);
  edit->namer = lg_worker_new (edit->dialog);
  edit->origin = origin;
  edit->column = g_strdup (column != NULL ? column : columns->pdata[0]);
  gtk_window_set_default_size (GTK_WINDOW (edit->dialog), 520, 400);
  lg_form_dialog_present (edit->dialog, &type, edit);
  gtk_widget_grab_focus (edit->entry);
  gtk_editable_select_region (GTK_EDITABLE (edit->entry), 0, -1);
}
