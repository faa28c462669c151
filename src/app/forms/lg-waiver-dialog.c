#include "config.h"

#include "forms/lg-waiver-dialog.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-dialog.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define DIALOG_WIDTH 540
#define DIALOG_HEIGHT 540

typedef enum
{
  SCOPE_BOTH,
  SCOPE_ROW,
  SCOPE_VALUE,
  N_SCOPES
} Scope;

typedef struct
{
  GtkWidget *parent; /* weak */
  LgFixedFunc fixed;
  LgConfig *config;
  LgTable *table;
  LgWaiver *waiver;
  Scope scope;
  GtkWidget *choices[N_SCOPES]; /* NULL if there is nothing to choose */
} WaiverEdit;

static void
waiver_edit_free (gpointer data)
{
  WaiverEdit *edit = data;

  g_clear_weak_pointer (&edit->parent);
  lg_config_unref (edit->config);
  lg_waiver_free (edit->waiver);
  g_free (edit);
}

static LgWaiver *
dup_narrowed (const LgWaiver *waiver, Scope scope)
{
  LgWaiver *copy = lg_waiver_copy (waiver);

  if (scope == SCOPE_ROW)
    g_clear_pointer (&copy->value, g_free);
  if (scope == SCOPE_VALUE)
    g_ptr_array_set_size (copy->key, 0);
  return copy;
}

static void
add_scopes (LgForm *form, WaiverEdit *edit)
{
  for (Scope scope = 0; scope < N_SCOPES; scope++)
    {
      g_autoptr (LgWaiver) narrowed = dup_narrowed (edit->waiver, scope);
      g_autofree char *title = lg_waiver_describe (narrowed);
      GtkWidget *row = lg_form_add_row (form, title, NULL);
      GtkWidget *choice =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "group",
                        scope > 0 ? edit->choices[0] : NULL, "active", scope == edit->scope, NULL);

      edit->choices[scope] = choice;
      lg_set_accessible_name (choice, title);
      gtk_widget_set_focusable (row, FALSE);
      adw_action_row_add_prefix (ADW_ACTION_ROW (row), choice);
      adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), choice);
    }
}

static void
on_day_selected (GtkCalendar *calendar, GtkEditable *entry)
{
  g_autoptr (GDateTime) day = gtk_calendar_get_date (calendar);
  g_autofree char *text = g_date_time_format (day, "%F");

  gtk_editable_set_text (entry, text);
}

static void
add_last_day (LgForm *form, WaiverEdit *edit)
{
  GtkWidget *row = lg_form_add_text (form, _ ("Last Day (Optional)"), &edit->waiver->until);
  GtkWidget *button = lg_icon_menu_new ("pan-down-symbolic", _ ("Choose a Day"), NULL);
  GtkWidget *calendar = gtk_calendar_new ();

  lg_set_accessible_name (calendar, _ ("Last Day"));
  g_signal_connect_object (calendar, "day-selected", G_CALLBACK (on_day_selected), row, 0);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (button),
                               g_object_new (GTK_TYPE_POPOVER, "child", calendar, NULL));
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), button);
}

static void
finish (LgFormDialog *dialog, const char *told)
{
  const WaiverEdit *edit = lg_form_dialog_get_data (dialog);

  if (!lg_form_dialog_require_current (dialog))
    return;
  if (edit->parent != NULL)
    edit->fixed (edit->parent, edit->config, told);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
withdraw (GtkWidget *button)
{
  LgFormDialog *dialog = LG_FORM_DIALOG (gtk_widget_get_root (button));
  const WaiverEdit *edit = lg_form_dialog_get_data (dialog);

  g_ptr_array_remove (edit->table->waivers, lg_table_find_waiver (edit->table, edit->waiver->code));
  finish (dialog, _ ("Waiver deleted"));
}

static void
build (LgForm *form, gpointer data)
{
  WaiverEdit *edit = data;
  const LgWaiver *waiver = edit->waiver;
  g_autofree char *rule = lg_waiver_dup_rule_name (waiver, edit->table);
  g_autofree char *covered = lg_waiver_describe (waiver);

  lg_form_add_group (form, NULL,
                     _ ("A waived finding is still shown, but does not hold its row back, in this "
                        "file or in later ones."));
  lg_form_add_text (form, _ ("Reason"), &edit->waiver->reason);
  add_last_day (form, edit);
  lg_form_add_group (form, _ ("What Is Accepted"), rule);
  if (waiver->code != NULL)
    g_signal_connect (lg_form_add_group_button (form, _ ("_Delete Waiver"), NULL), "clicked",
                      G_CALLBACK (withdraw), NULL);
  if (waiver->code == NULL && waiver->key->len > 0 && waiver->value != NULL)
    add_scopes (form, edit);
  else
    lg_form_add_row (form, covered, NULL);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  WaiverEdit *edit = data;
  g_autoptr (LgWaiver) waiver = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_new = edit->waiver->code == NULL;
  Scope chosen = SCOPE_BOTH;

  for (Scope scope = 0; scope < N_SCOPES && edit->choices[scope] != NULL; scope++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (edit->choices[scope])))
      chosen = scope;
  waiver = dup_narrowed (edit->waiver, chosen);
  if (waiver->until != NULL)
    g_strstrip (waiver->until);
  if (is_new && lg_waiver_count_days_left (waiver, g_get_real_time ()) < 0)
    lg_form_dialog_tell (dialog, _ ("That day has passed. Choose a later one, or none."), TRUE);
  else if (!lg_table_put_waiver (edit->table, waiver, &error))
    lg_form_dialog_tell_error (dialog, error);
  else
    finish (dialog, is_new ? _ ("Waiver added") : _ ("Waiver changed"));
}

void
lg_edit_waiver (GtkWidget *parent, const LgConfig *config, const char *table,
                const LgWaiver *waiver, gboolean is_about_value, LgFixedFunc fixed)
{
  static const LgFormDialogType type = { build, submit, waiver_edit_free };
  LgFormDialog *dialog =
      waiver->code == NULL ? lg_form_dialog_new (parent, _ ("Accept with a Reason"), _ ("_Accept"))
                           : lg_form_dialog_new (parent, _ ("Edit Waiver"), _ ("_Save"));
  WaiverEdit *edit = g_new0 (WaiverEdit, 1);

  g_set_weak_pointer (&edit->parent, parent);
  edit->fixed = fixed;
  edit->config = lg_config_copy (config);
  edit->table = lg_config_find_table (edit->config, table);
  edit->waiver = lg_waiver_copy (waiver);
  edit->scope = is_about_value ? SCOPE_VALUE : SCOPE_BOTH;
  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, DIALOG_HEIGHT);
  lg_form_dialog_present (dialog, &type, edit);
}
