#include "config.h"

#include "forms/lg-form-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "model/lg-config-diff.h"
#include "model/lg-refusal.h"
#include "widgets/lg-basics.h"

struct _LgFormDialog
{
  AdwWindow parent_instance;

  GtkButton *submit_button;
  GtkWidget *spinner;
  GtkLabel *banner;
  LgForm *form;

  const LgFormDialogType *type;
  gpointer data;
  LgConfig *base;
  LgConfig *config;
  gboolean is_changed;
};

G_DEFINE_FINAL_TYPE (LgFormDialog, lg_form_dialog, ADW_TYPE_WINDOW)

LgFormDialog *
lg_form_dialog_new (GtkWidget *parent, const char *title, const char *verb)
{
  LgFormDialog *self = g_object_new (LG_TYPE_FORM_DIALOG, "title", title, "transient-for",
                                     gtk_widget_get_root (parent), NULL);

  self->base = lg_find_session (parent) != NULL ? lg_config_copy (lg_edits_get_config (parent))
                                                : lg_config_new ();
  self->config = lg_config_copy (self->base);
  lg_form_dialog_set_verb (self, verb);
  return self;
}

void
lg_form_dialog_present (LgFormDialog *self, const LgFormDialogType *type, gpointer data)
{
  self->type = type;
  self->data = data;
  lg_form_show (self->form, type->build, data);
  gtk_window_present (GTK_WINDOW (self));
  gtk_root_set_focus (GTK_ROOT (self), NULL);
  gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
}

LgConfig *
lg_form_dialog_get_config (LgFormDialog *self)
{
  return self->config;
}

gpointer
lg_form_dialog_get_data (LgFormDialog *self)
{
  return self->data;
}

LgForm *
lg_form_dialog_get_form (LgFormDialog *self)
{
  return self->form;
}

void
lg_form_dialog_set_verb (LgFormDialog *self, const char *verb)
{
  gtk_button_set_label (self->submit_button, verb);
}

void
lg_form_dialog_set_destructive (LgFormDialog *self)
{
  gtk_widget_remove_css_class (GTK_WIDGET (self->submit_button), "suggested-action");
  gtk_widget_add_css_class (GTK_WIDGET (self->submit_button), "destructive-action");
}

void
lg_form_dialog_forget_edits (LgFormDialog *self)
{
  self->is_changed = FALSE;
}

void
lg_form_dialog_set_busy (LgFormDialog *self, gboolean busy)
{
  gtk_widget_set_visible (self->spinner, busy);
  gtk_widget_set_can_target (GTK_WIDGET (self->form), !busy);
}

void
lg_form_dialog_tell (LgFormDialog *self, const char *message, gboolean is_error)
{
  gtk_label_set_text (self->banner, message);
  gtk_widget_set_css_classes (GTK_WIDGET (self->banner),
                              (const char *[]){ "banner", is_error ? "bad" : "doubtful", NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->banner), TRUE);
}

void
lg_form_dialog_tell_error (LgFormDialog *self, const GError *error)
{
  g_autofree char *text = lg_refusal_dup_form_text (error);

  lg_form_dialog_tell (self, text, TRUE);
}

char *
lg_form_dialog_require_name (LgFormDialog *self, const char *name)
{
  LgCell trimmed = lg_text_trim (lg_cell_from_string (name != NULL ? name : ""));

  if (trimmed.len > 0)
    return lg_cell_dup_string (trimmed);
  lg_form_dialog_tell (self, _ ("Give it a name."), TRUE);
  return NULL;
}

static void
on_saved (GtkWidget *widget, const GError *error)
{
  lg_form_dialog_set_busy (LG_FORM_DIALOG (widget), FALSE);
  if (error != NULL)
    lg_form_dialog_tell_error (LG_FORM_DIALOG (widget), error);
  else
    gtk_window_destroy (GTK_WINDOW (widget));
}

gboolean
lg_form_dialog_require_current (LgFormDialog *self)
{
  g_autoptr (GPtrArray) since =
      lg_find_session (GTK_WIDGET (self)) != NULL
          ? lg_config_diff (self->base, lg_edits_get_config (GTK_WIDGET (self)), FALSE)
          : NULL;

  if (since != NULL && since->len > 0)
    {
      lg_form_dialog_tell (self,
                           _ ("Another program has changed the project meanwhile. Cancel, and make "
                              "your change again."),
                           TRUE);
      return FALSE;
    }
  return TRUE;
}

void
lg_form_dialog_save (LgFormDialog *self, const LgConfig *config, const LgRename *rename)
{
  if (!lg_form_dialog_require_current (self))
    return;
  lg_form_dialog_set_busy (self, TRUE);
  lg_edits_save (GTK_WIDGET (self), config, rename, on_saved);
}

static void
on_submit (LgFormDialog *self)
{
  if (gtk_widget_get_visible (self->spinner))
    return;
  /* A spin button takes what was typed only when the focus leaves it. */
  gtk_widget_grab_focus (GTK_WIDGET (self->submit_button));
  if (lg_form_get_problem (self->form) != NULL)
    lg_form_dialog_tell (self, lg_form_get_problem (self->form), TRUE);
  else
    self->type->submit (self, self->data);
}

static void
on_changed (LgFormDialog *self)
{
  self->is_changed = TRUE;
  if (gtk_widget_has_css_class (GTK_WIDGET (self->banner), "bad"))
    gtk_widget_set_visible (GTK_WIDGET (self->banner), FALSE);
}

static void
discard (gpointer self)
{
  gtk_window_destroy (self);
}

static gboolean
lg_form_dialog_close_request (GtkWindow *window)
{
  LgFormDialog *self = LG_FORM_DIALOG (window);

  if (gtk_widget_get_visible (self->spinner))
    return GDK_EVENT_STOP;
  if (self->is_changed)
    lg_confirm (GTK_WIDGET (self), _ ("Discard Your Changes?"), _ ("They have not been saved."),
                _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE, discard, self);
  return self->is_changed;
}

static void
lg_form_dialog_dispose (GObject *object)
{
  LgFormDialog *self = LG_FORM_DIALOG (object);

  if (self->form != NULL)
    lg_form_show (self->form, NULL, NULL);
  if (self->data != NULL)
    self->type->free (g_steal_pointer (&self->data));
  g_clear_pointer (&self->base, lg_config_unref);
  g_clear_pointer (&self->config, lg_config_unref);
  lg_template_dispose (object);
}

static void
lg_form_dialog_class_init (LgFormDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_form_dialog_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = lg_form_dialog_close_request;

  g_type_ensure (LG_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/forms/lg-form-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFormDialog, submit_button);
  gtk_widget_class_bind_template_child (widget_class, LgFormDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, LgFormDialog, banner);
  gtk_widget_class_bind_template_child (widget_class, LgFormDialog, form);
  gtk_widget_class_bind_template_callback (widget_class, on_submit);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_form_dialog_init (LgFormDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
