/* A fix for a whole column, with what it would change shown as the user types. */
#include "views/fixes/lg-fix-dialogs.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-fix-trial.h"
#include "model/kinds/lg-kinds.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define MAX_SHOWN 40
#define USUAL_WIDTH 5

typedef struct
{
  LgFixTarget *target;
  LgFix *fix;
  LgWorker *trier;
  LgWorker *adder;
  GtkLabel *count;
  GtkLabel *examples;
} Draft;

typedef struct
{
  LgFixTarget *target;
  LgFix *fix;
} Task;

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  lg_fix_target_unref (draft->target);
  lg_fix_free (draft->fix);
  g_free (draft);
}

static void
task_free (gpointer data)
{
  Task *task = data;

  lg_fix_target_unref (task->target);
  lg_fix_free (task->fix);
  g_free (task);
}

static gpointer
try_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Task *task = input;

  return lg_fix_try (task->fix, task->target->table, task->target->result->headers,
                     task->target->rows, lg_work_get_cancellable (work), error);
}

static char *
dup_shown (const char *value)
{
  return value != NULL ? lg_dup_shown (value, MAX_SHOWN) : g_strdup (_ ("empty"));
}

static void
on_tried (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  const Draft *draft = lg_form_dialog_get_data (dialog);
  const LgFixTrial *trial = result;
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *count = trial != NULL ? lg_count_format (trial->n_cells) : NULL;
  g_autofree char *text = NULL;

  if (trial != NULL && trial->n_cells > 0)
    text = g_strdup_printf (
        ngettext ("%s cell would change", "%s cells would change", trial->n_cells), count);
  for (guint i = 0; trial != NULL && i < trial->n_examples; i++)
    {
      g_autofree char *before = dup_shown (trial->before[i]);
      g_autofree char *after = dup_shown (trial->after[i]);

      g_string_append_printf (lines, "%s%s → %s", i > 0 ? "\n" : "", before, after);
    }
  gtk_label_set_text (draft->count, text != NULL    ? text
                                    : trial != NULL ? _ ("No cell of this file would change")
                                                    : "");
  gtk_label_set_text (draft->examples, lines->str);
}

static void
start_trial (Draft *draft, LgWorker *worker, const LgWorkType *type)
{
  Task task = { lg_fix_target_ref (draft->target), lg_fix_copy (draft->fix) };

  lg_worker_run (worker, type, NULL, g_memdup2 (&task, sizeof task));
}

static void
preview (Draft *draft)
{
  static const LgWorkType type = { try_in_thread, on_tried, task_free,
                                   (GDestroyNotify) lg_fix_trial_free };

  start_trial (draft, draft->trier, &type);
}

static void
build (LgForm *form, gpointer data)
{
  Draft *draft = data;
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (draft->target, 0);

  lg_form_add_group (form, NULL, _ (draft->fix->kind->explanation));
  lg_form_add_name (form, _ ("Column"), columns, NULL, &draft->fix->column);
  lg_form_add_kind (form, draft->fix->kind, draft->fix, draft->target->table);
  lg_form_add_group (form, NULL, NULL);
  draft->count = GTK_LABEL (lg_wrapping_label_new ("", "heading"));
  draft->examples = GTK_LABEL (lg_wrapping_label_new ("", NULL));
  g_object_set (draft->examples, "margin-top", 6, "yalign", 0.0, "height-request", 110, NULL);
  lg_form_add (form, GTK_WIDGET (draft->count));
  lg_form_add (form, GTK_WIDGET (draft->examples));
  preview (draft);
}

static void
on_confirmed (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  const Task *task = input;

  lg_form_dialog_set_busy (dialog, FALSE);
  if (error != NULL)
    lg_form_dialog_tell_error (dialog, error);
  else
    lg_fix_target_add (task->target, dialog, &task->fix, 1, ((LgFixTrial *) result)->n_cells);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  static const LgWorkType type = { try_in_thread, on_confirmed, task_free,
                                   (GDestroyNotify) lg_fix_trial_free };
  Draft *draft = data;

  lg_form_dialog_set_busy (dialog, TRUE);
  start_trial (draft, draft->adder, &type);
}

void
lg_column_fix_dialog_show (LgFixTarget *target, const LgKind *kind, const char *column)
{
  static const LgFormDialogType type = { build, submit, draft_free };
  LgFormDialog *dialog =
      lg_form_dialog_new (GTK_WIDGET (target->view), _ (kind->label), _ ("_Fix"));
  Draft *draft = g_new0 (Draft, 1);

  draft->target = lg_fix_target_ref (target);
  draft->fix = lg_fix_new (kind, column);
  draft->fix->width = USUAL_WIDTH;
  draft->trier = lg_worker_new (dialog);
  draft->adder = lg_worker_new (dialog);
  g_signal_connect_swapped (lg_form_dialog_get_form (dialog), "changed", G_CALLBACK (preview),
                            draft);
  gtk_window_set_default_size (GTK_WINDOW (dialog), 520, 480);
  lg_form_dialog_present (dialog, &type, draft);
}
