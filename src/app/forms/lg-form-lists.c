#include "forms/lg-form-lists.h"

#include "forms/builder/lg-builder.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define BUILDER_HEIGHT 240

static void
on_condition_changed (GtkWidget *builder, gpointer typed_in, LgCondition **slot)
{
  lg_condition_free (*slot);
  *slot = lg_builder_dup_condition (LG_BUILDER (builder));
  lg_form_changed (builder, typed_in);
}

GtkWidget *
lg_form_add_condition (LgForm *self, const LgTable *table, LgCondition **slot)
{
  GtkWidget *builder = g_object_new (LG_TYPE_BUILDER, "height-request", BUILDER_HEIGHT, NULL);

  lg_builder_show (LG_BUILDER (builder), table, NULL, *slot, FALSE);
  gtk_widget_add_css_class (builder, "text-area");
  g_signal_connect (builder, "changed", G_CALLBACK (on_condition_changed), slot);
  lg_form_add (self, builder);
  return builder;
}

static void
remove_entry (GtkWidget *button, GPtrArray *list)
{
  g_ptr_array_remove (list, g_object_get_data (G_OBJECT (button), "entry"));
  lg_form_changed (button, NULL);
}

void
lg_row_add_remove_button (GtkWidget *row, const char *name, GPtrArray *list, gpointer entry)
{
  GtkWidget *button = lg_form_reshapes (lg_icon_button_new ("user-trash-symbolic", name));

  g_object_set_data (G_OBJECT (button), "entry", entry);
  g_signal_connect (button, "clicked", G_CALLBACK (remove_entry), list);
  if (ADW_IS_ENTRY_ROW (row))
    adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), button);
  else
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}

typedef struct
{
  GtkWidget *button;
  LgPickedFunc picked;
  gpointer data;
} Picker;

static void
on_picked (const Picker *picker, GVariant *name)
{
  picker->picked (picker->data, g_variant_get_string (name, NULL));
  lg_form_changed (picker->button, NULL);
}

static void
picker_free (gpointer picker, GClosure *closure)
{
  g_free (picker);
}

void
lg_menu_button_offer (GtkWidget *button, const GPtrArray *names, LgPickedFunc picked, gpointer data)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new ("pick", G_VARIANT_TYPE_STRING);
  g_autoptr (GMenu) menu = g_menu_new ();
  Picker picker = { lg_form_reshapes (button), picked, data };

  for (guint i = 0; i < names->len; i++)
    lg_menu_append_for (menu, names->pdata[i], "picker.pick", names->pdata[i]);
  g_signal_connect_data (action, "activate", G_CALLBACK (on_picked),
                         g_memdup2 (&picker, sizeof picker), picker_free, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (button, "picker", G_ACTION_GROUP (actions));
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), G_MENU_MODEL (menu));
  gtk_widget_set_sensitive (button, names->len > 0);
}

void
lg_form_add_group_picker (LgForm *self, const char *label, const GPtrArray *names,
                          LgPickedFunc picked, gpointer data)
{
  g_autoptr (GMenu) none = g_menu_new ();
  g_autoptr (GString) spoken = g_string_new (label);
  GtkWidget *button = lg_form_add_group_button (self, label, none);

  lg_menu_button_offer (button, names, picked, data);
  g_string_replace (spoken, "_", "", 1);
  lg_set_accessible_name (button, spoken->str);
}

GtkWidget *
lg_row_explain (GtkWidget *row, const char *subtitle)
{
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle);
  return row;
}
