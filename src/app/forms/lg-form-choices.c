/* A form's rows for choosing from lists. */
#include "config.h"

#include "forms/lg-form.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-lists.h"
#include "forms/lg-wrap-box.h"
#include "model/lg-entities.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

GPtrArray *
lg_config_list_tables (const LgConfig *config)
{
  GPtrArray *names = lg_config_list_by_entity (config);

  for (guint i = 0; i < names->len; i++)
    names->pdata[i] = ((LgTable *) names->pdata[i])->name;
  return names;
}

GPtrArray *
lg_table_list_columns (const LgTable *table, guint types)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    if (types == 0 || (types & (1U << lg_table_get_column (table, i)->type)) != 0)
      g_ptr_array_add (names, lg_table_get_column (table, i)->name);
  return names;
}

static GtkWidget *
add_combo (LgForm *self, const char *title, GtkStringList *list, guint selected)
{
  GtkWidget *row = g_object_new (ADW_TYPE_COMBO_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "model", list, "selected", selected, NULL);
  lg_form_add (self, row);
  return row;
}

static const LgChoice *
get_choice (gpointer item)
{
  return g_object_get_data (item, "choice");
}

static void
explain_choice (GtkWidget *row)
{
  const LgChoice *choice = get_choice (adw_combo_row_get_selected_item (ADW_COMBO_ROW (row)));

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row),
                               choice->explanation != NULL ? _ (choice->explanation) : "");
}

static void
on_choice_selected (GtkWidget *row, GParamSpec *pspec, int *slot)
{
  const LgChoice *first = g_object_get_data (G_OBJECT (row), "choices");

  *slot = (int) (get_choice (adw_combo_row_get_selected_item (ADW_COMBO_ROW (row))) - first);
  explain_choice (row);
  lg_form_changed (row, NULL);
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item, gpointer is_explained)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, NULL));
  if (is_explained != NULL)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "css-classes",
                                                 (const char *[]){ "note", NULL }, NULL));
  gtk_list_item_set_child (item, box);
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  const LgChoice *choice = get_choice (gtk_list_item_get_item (item));
  GtkWidget *label = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *line = gtk_widget_get_next_sibling (label);

  gtk_label_set_text (GTK_LABEL (label), _ (choice->label));
  if (line != NULL)
    g_object_set (line, "label", choice->explanation != NULL ? _ (choice->explanation) : "",
                  "visible", choice->explanation != NULL, NULL);
}

/* Unlike the row's own, its labels are never cut short. */
static GtkListItemFactory *
choice_factory_new (gboolean is_explained)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), is_explained ? factory : NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  return factory;
}

static void
append_choice (GtkStringList *list, const LgChoice *choice)
{
  guint position = g_list_model_get_n_items (G_LIST_MODEL (list));
  g_autoptr (GObject) item = NULL;

  gtk_string_list_append (list, _ (choice->label));
  item = g_list_model_get_item (G_LIST_MODEL (list), position);
  g_object_set_data (item, "choice", (gpointer) choice);
}

void
lg_drop_down_offer_choices (GtkDropDown *drop_down, const LgChoice *choices)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) factory = choice_factory_new (TRUE);

  for (const LgChoice *choice = choices; choice->name != NULL; choice++)
    append_choice (list, choice);
  g_object_set (drop_down, "model", list, "list-factory", factory, NULL);
}

GtkWidget *
lg_form_add_choice (LgForm *self, const char *title, const LgChoice *choices, guint offered,
                    gpointer slot)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) factory = choice_factory_new (TRUE);
  g_autoptr (GtkListItemFactory) chosen = choice_factory_new (FALSE);
  int value = *(int *) slot;
  guint selected = 0, n_items = 0;
  GtkWidget *row;

  for (int i = 0; choices[i].name != NULL; i++)
    if (offered == 0 || (offered & (1U << i)) != 0 || i == value)
      {
        append_choice (list, &choices[i]);
        if (i == value)
          selected = n_items;
        n_items++;
      }
  row = add_combo (self, title, list, selected);

  g_object_set (row, "factory", chosen, "list-factory", factory, NULL);
  g_object_set_data (G_OBJECT (row), "choices", (gpointer) choices);
  explain_choice (row);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_choice_selected), slot);
  return row;
}

static void
on_name_selected (GtkWidget *row, GParamSpec *pspec, char **slot)
{
  AdwComboRow *combo = ADW_COMBO_ROW (row);
  gboolean is_none = adw_combo_row_get_selected (combo) == 0
                     && g_object_get_data (G_OBJECT (row), "has-none") != NULL;

  lg_set_text (slot, is_none
                         ? NULL
                         : gtk_string_object_get_string (adw_combo_row_get_selected_item (combo)));
  lg_form_changed (row, NULL);
}

GtkWidget *
lg_form_add_name (LgForm *self, const char *title, const GPtrArray *names, const char *none,
                  char **slot)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
  guint selected = 0;
  gboolean is_listed =
      *slot != NULL
      && g_ptr_array_find_with_equal_func ((GPtrArray *) names, *slot, g_str_equal, &selected);
  GtkWidget *row;

  /* A name that no longer fits is shown, since it would be saved. */
  gboolean is_stray = *slot != NULL && !is_listed;

  if (none == NULL && !is_listed)
    none = _ ("Choose…");
  if (none != NULL)
    gtk_string_list_append (list, none);
  for (guint i = 0; i < names->len; i++)
    gtk_string_list_append (list, names->pdata[i]);
  if (is_stray)
    gtk_string_list_append (list, *slot);
  row = add_combo (self, title, list,
                   is_stray ? names->len + 1 : selected + (is_listed && none != NULL));
  g_object_set_data (G_OBJECT (row), "has-none", GINT_TO_POINTER (none != NULL));
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_name_selected), slot);
  return row;
}

static void
empty_slot (char **slot)
{
  lg_set_text (slot, NULL);
}

GtkWidget *
lg_form_resets (GtkWidget *row, char **dependent)
{
  g_signal_connect_swapped (row, "notify::selected", G_CALLBACK (empty_slot), dependent);
  return lg_form_reshapes (row);
}

GtkWidget *
lg_form_add_column (LgForm *self, const char *title, const LgTable *table, guint types,
                    const char *none, char **slot)
{
  g_autoptr (GPtrArray) names = lg_table_list_columns (table, types);

  return lg_form_add_name (self, title, names, none, slot);
}

static void
remove_column (gpointer names, GtkWidget *chip)
{
  guint index;

  if (g_ptr_array_find (names, g_object_get_data (G_OBJECT (chip), "name"), &index))
    g_ptr_array_remove_index (names, index);
  lg_form_changed (chip, NULL);
}

static void
add_column (gpointer names, const char *name)
{
  g_ptr_array_add (names, g_strdup (name));
}

static GtkWidget *
create_column_menu (const char *title, const LgTable *table, GPtrArray *names)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), title);
  g_autoptr (GPtrArray) others = lg_table_list_columns (table, 0);
  GtkWidget *button = lg_icon_menu_new ("list-add-symbolic", name, NULL);

  for (guint i = others->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (names, others->pdata[i], g_str_equal, NULL))
      g_ptr_array_remove_index (others, i);
  lg_menu_button_offer (button, others, add_column, names);
  return button;
}

GtkWidget *
lg_form_add_columns (LgForm *self, const char *title, const char *subtitle, const LgTable *table,
                     GPtrArray *names)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *chips = lg_wrap_box_new ();
  GtkWidget *row = g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", box, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  gtk_widget_add_css_class (row, "chip-row");
  lg_set_accessible_name (row, title);
  gtk_box_append (GTK_BOX (box), lg_wrapping_label_new (title, NULL));
  if (subtitle != NULL)
    gtk_box_append (GTK_BOX (box), lg_wrapping_label_new (subtitle, "note"));
  gtk_box_append (GTK_BOX (box), chips);
  for (guint i = 0; i < names->len; i++)
    {
      GtkWidget *chip = lg_chip_new (names->pdata[i], remove_column, names);

      g_object_set_data (G_OBJECT (chip), "name", names->pdata[i]);
      gtk_box_append (GTK_BOX (chips), chip);
    }
  gtk_box_append (GTK_BOX (chips), create_column_menu (title, table, names));
  lg_form_add (self, row);
  return lg_form_reshapes (row);
}
