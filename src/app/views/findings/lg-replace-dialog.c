/* Asks what a value is to be replaced with, offering the likeliest first. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-worker.h"
#include "forms/lg-form-dialog.h"
#include "views/findings/lg-remedies.h"

#define DIALOG_WIDTH 480
#define DIALOG_HEIGHT 480

/* The dialog and its worker share it. */
typedef struct
{
  LgConfig *config;
  LgResult *result;
  const LgTableResult *table;
  LgListing *rows;
  LgValueGroups *groups;
  const LgValueGroup *group;
} Subject;

typedef struct
{
  GtkWidget *view; /* weak */
  LgFixedFunc fixed;
  Subject *subject;
  GtkWidget *entry;
  char *to;
} Replacing;

static void
subject_clear (gpointer data)
{
  Subject *subject = data;

  lg_config_unref (subject->config);
  lg_result_unref (subject->result);
  lg_listing_unref (subject->rows);
  lg_value_groups_unref (subject->groups);
}

static void
subject_unref (gpointer subject)
{
  g_atomic_rc_box_release_full (subject, subject_clear);
}

static void
replacing_free (gpointer data)
{
  Replacing *replacing = data;

  g_clear_weak_pointer (&replacing->view);
  subject_unref (replacing->subject);
  g_free (replacing->to);
  g_free (replacing);
}

static void
build (LgForm *form, gpointer data)
{
  Replacing *replacing = data;
  const LgValueGroup *group = replacing->subject->group;
  g_autofree char *title = lg_value_group_dup_title (group);
  g_autofree char *about = g_strdup_printf (
      _ ("Every such cell of “%s” is replaced, in this file and in later ones. The file itself is "
         "not changed."),
      group->column);

  lg_form_add_group (form, title, about);
  replacing->entry = lg_form_add_text (form, _ ("Replace With"), &replacing->to);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const Replacing *replacing = data;
  const Subject *subject = replacing->subject;
  g_autoptr (LgConfig) config = lg_config_copy (subject->config);
  g_autofree char *title = lg_value_group_dup_title (subject->group);
  g_autofree char *to = g_strstrip (g_strdup (replacing->to != NULL ? replacing->to : ""));
  g_autofree char *told = g_strdup_printf (_ ("%s replaced with “%s”"), title, to);

  if (*to == '\0' || g_strcmp0 (to, subject->group->value) == 0)
    {
      lg_form_dialog_tell (dialog, _ ("Type or choose another value."), TRUE);
      return;
    }
  if (!lg_form_dialog_require_current (dialog))
    return;
  lg_value_group_replace (subject->group, lg_config_find_table (config, subject->table->name), to);
  if (replacing->view != NULL)
    replacing->fixed (replacing->view, config, told);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
on_offer_activated (GtkWidget *row, GtkWidget *entry)
{
  gtk_editable_set_text (GTK_EDITABLE (entry),
                         adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  gtk_widget_grab_focus (entry);
}

static gpointer
list_replacements (LgWork *work, gpointer input, GError **error)
{
  const Subject *subject = input;

  return lg_value_group_list_replacements (subject->group, subject->config, subject->table,
                                           subject->rows, lg_work_get_cancellable (work), error);
}

static void
on_listed (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  const Replacing *replacing = lg_form_dialog_get_data (dialog);
  LgForm *form = lg_form_dialog_get_form (dialog);
  const GPtrArray *offers = result;

  if (error != NULL || offers->len == 0)
    return;
  lg_form_add_group (form, _ ("Likeliest Values"), NULL);
  for (guint i = 0; i < offers->len; i++)
    {
      const LgReplacement *offer = offers->pdata[i];
      g_autofree char *number = lg_count_format (offer->count);
      g_autofree char *note = g_strdup_printf (
          ngettext ("In %s row of this file", "In %s rows of this file", offer->count), number);
      GtkWidget *row = lg_form_add_row (form, offer->value, offer->count > 0 ? note : NULL);

      g_object_set (row, "activatable", TRUE, "title-lines", 2, NULL);
      g_signal_connect_object (row, "activated", G_CALLBACK (on_offer_activated), replacing->entry,
                               0);
      if (i > 0 || !offer->is_near || replacing->to != NULL)
        continue;
      gtk_editable_set_text (GTK_EDITABLE (replacing->entry), offer->value);
      gtk_editable_select_region (GTK_EDITABLE (replacing->entry), 0, -1);
      lg_form_dialog_forget_edits (dialog);
    }
}

void
lg_ask_for_replacement (const LgRemedies *remedies, const LgValueGroup *group)
{
  static const LgFormDialogType type = { build, submit, replacing_free };
  static const LgWorkType listing = { list_replacements, on_listed, subject_unref,
                                      (GDestroyNotify) g_ptr_array_unref };
  LgFormDialog *dialog = lg_form_dialog_new (remedies->view, _ ("Replace a Value"), _ ("_Replace"));
  Replacing *replacing = g_new0 (Replacing, 1);

  g_set_weak_pointer (&replacing->view, remedies->view);
  replacing->fixed = remedies->fixed;
  replacing->subject = g_atomic_rc_box_new (Subject);
  *replacing->subject = (Subject){
    lg_config_copy (remedies->config), lg_result_ref (remedies->result),       remedies->findings,
    lg_listing_ref (remedies->rows),   lg_value_groups_ref (remedies->groups), group
  };
  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, DIALOG_HEIGHT);
  lg_form_dialog_present (dialog, &type, replacing);
  lg_worker_run (lg_worker_new (dialog), &listing, NULL,
                 g_atomic_rc_box_acquire (replacing->subject));
}
