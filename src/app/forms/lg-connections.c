#include "forms/lg-connections.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "forms/lg-form-dialog.h"
#include "forms/lg-address-form.h"
#include "widgets/lg-controls.h"

#define DIALOG_WIDTH 600
#define DIALOG_HEIGHT 640

typedef struct
{
  LgConnection *connection; /* in the dialog's configuration */
  gboolean is_new;
  LgAddressForm *address;
} ConnectionEdit;

static void
edit_free (gpointer data)
{
  lg_address_form_free (((ConnectionEdit *) data)->address);
  g_free (data);
}

static void
build (LgForm *form, gpointer data)
{
  ConnectionEdit *edit = data;

  if (edit->is_new)
    lg_form_add_text (form, _ ("Name"), &edit->connection->name);
  else
    lg_form_add_row (form, _ ("Name"), edit->connection->name);
  lg_form_add_address (form, edit->address);
  lg_form_add_note (form,
                    _ ("A package carries only the name, so each project has its own address."));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  LgConnection *connection = ((ConnectionEdit *) data)->connection;
  g_autofree char *name = lg_form_dialog_require_name (dialog, connection->name);
  g_autoptr (GError) error = NULL;

  if (name == NULL)
    return;
  if (((ConnectionEdit *) data)->is_new)
    lg_set_text (&connection->name, name);
  if (!lg_address_form_is_complete (((ConnectionEdit *) data)->address))
    {
      lg_form_dialog_tell (dialog, _ ("Choose a data source or a driver."), TRUE);
      return;
    }
  if (connection->address != NULL)
    g_strstrip (connection->address);
  if (lg_connection_validate (connection, &error))
    lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
  else
    lg_form_dialog_tell_error (dialog, error);
}

void
lg_edit_connection (GtkWidget *parent, const char *name)
{
  static const LgFormDialogType type = { build, submit, edit_free };
  LgFormDialog *dialog =
      lg_form_dialog_new (parent, name != NULL ? _ ("Connection") : _ ("New Connection"),
                          name != NULL ? _ ("_Save") : _ ("_Add"));
  LgConfig *config = lg_form_dialog_get_config (dialog);
  ConnectionEdit *edit = g_new (ConnectionEdit, 1);

  *edit = (ConnectionEdit){ lg_config_find_connection (config, name) };
  edit->is_new = edit->connection == NULL;
  if (edit->is_new)
    g_ptr_array_add (config->connections, edit->connection = lg_connection_new (name, NULL));
  edit->address = lg_address_form_new (edit->connection);
  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, DIALOG_HEIGHT);
  lg_form_dialog_present (dialog, &type, edit);
}

static void
on_row_activated (GtkWidget *row)
{
  lg_edit_connection (row, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
}

static void
on_delete_clicked (GtkWidget *row)
{
  const char *name = adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row));
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (row));
  g_autofree char *heading = g_strdup_printf (_ ("Delete the Connection “%s”?"), name);

  g_ptr_array_remove (config->connections, lg_config_find_connection (config, name));
  lg_edits_delete (gtk_widget_get_ancestor (row, LG_TYPE_FORM), config, heading,
                   _ ("No source uses it. The database itself is not touched."));
}

static gboolean
is_used (const LgConfig *config, const char *connection)
{
  for (guint s = 0; s < config->sources->len; s++)
    {
      const GPtrArray *inputs = ((const LgSource *) config->sources->pdata[s])->inputs;

      for (guint i = 0; i < inputs->len; i++)
        if (g_strcmp0 (((const LgInput *) inputs->pdata[i])->connection, connection) == 0)
          return TRUE;
    }
  return FALSE;
}

static void
add_row (LgForm *form, const LgConfig *config, const LgConnection *connection)
{
  GtkWidget *row = lg_form_add_row (
      form, connection->name,
      connection->address != NULL ? connection->address
                                  : _ ("No address in this project yet. Click to give it one."));
  g_autofree char *edit = g_strdup_printf (_ ("Edit the Connection “%s”"), connection->name);
  g_autofree char *delete = g_strdup_printf (_ ("Delete the Connection “%s”"), connection->name);

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  g_signal_connect (row, "activated", G_CALLBACK (on_row_activated), NULL);
  if (connection->address == NULL)
    gtk_widget_add_css_class (row, "warning");
  if (!is_used (config, connection->name))
    g_signal_connect_swapped (lg_row_add_button (row, "user-trash-symbolic", delete), "clicked",
                              G_CALLBACK (on_delete_clicked), row);
  g_signal_connect_swapped (lg_row_add_button (row, "document-edit-symbolic", edit), "clicked",
                            G_CALLBACK (on_row_activated), row);
}

void
lg_form_add_connections (LgForm *form, const LgConfig *config)
{
  if (config->connections->len > 0)
    lg_form_add_group (form, _ ("Connections"), NULL);
  for (guint i = 0; i < config->connections->len; i++)
    add_row (form, config, config->connections->pdata[i]);
}
