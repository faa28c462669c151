#include "pages/jobs/lg-validate-dialog.h"

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "model/lg-entities.h"
#include "widgets/lg-basics.h"

#define LG_TYPE_VALIDATE_DIALOG (lg_validate_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LgValidateDialog, lg_validate_dialog, LG, VALIDATE_DIALOG, AdwMessageDialog)

struct _LgValidateDialog
{
  AdwMessageDialog parent_instance;

  GtkWidget *tables; /* a check button for each */
  GtkCheckButton *all_types;
  GtkWidget *types;
};

/* In the order of their check buttons. */
static const LgOnly types[] = { LG_ONLY_REQUIRED, LG_ONLY_REFERENCES, LG_ONLY_LOOKUPS,
                                LG_ONLY_SQL };

G_DEFINE_FINAL_TYPE (LgValidateDialog, lg_validate_dialog, ADW_TYPE_MESSAGE_DIALOG)

static GPtrArray *
list_tables (LgValidateDialog *self)
{
  GPtrArray *names = g_ptr_array_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (self->tables); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (child)))
      g_ptr_array_add (names, (gpointer) gtk_check_button_get_label (GTK_CHECK_BUTTON (child)));
  return names;
}

static LgOnly
get_only (LgValidateDialog *self)
{
  GtkWidget *child = gtk_widget_get_first_child (self->types);
  LgOnly only = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++, child = gtk_widget_get_next_sibling (child))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (child)))
      only |= types[i];
  return gtk_check_button_get_active (self->all_types) ? 0 : only;
}

static void
on_toggled (LgValidateDialog *self)
{
  g_autoptr (GPtrArray) tables = list_tables (self);
  gboolean has_types = gtk_check_button_get_active (self->all_types) || get_only (self) != 0;

  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "confirm",
                                           tables->len > 0 && has_types);
}

static void
on_confirmed (LgValidateDialog *self, const char *response, GtkWidget *from)
{
  g_autoptr (GPtrArray) tables = list_tables (self);

  lg_runner_validate (lg_session_get_runner (lg_find_session (from)), from, tables,
                      get_only (self));
}

void
lg_ask_to_validate (GtkWidget *from)
{
  LgValidateDialog *self =
      g_object_new (LG_TYPE_VALIDATE_DIALOG, "transient-for", lg_get_window (from), NULL);
  g_autoptr (GPtrArray) tables =
      lg_config_list_by_entity (lg_session_get_config (lg_find_session (from)));

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (tables, i);
      GtkWidget *button;

      if (table->key->len == 0)
        continue;
      button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", table->name, "active", TRUE, NULL);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
      gtk_box_append (GTK_BOX (self->tables), button);
    }
  g_signal_connect_object (self, "response::confirm", G_CALLBACK (on_confirmed), from, 0);
  on_toggled (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_validate_dialog_class_init (LgValidateDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-validate-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LgValidateDialog, tables);
  gtk_widget_class_bind_template_child (widget_class, LgValidateDialog, all_types);
  gtk_widget_class_bind_template_child (widget_class, LgValidateDialog, types);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
lg_validate_dialog_init (LgValidateDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
