#include "pages/jobs/lg-validate-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "core/lg-runner.h"
#include "model/lg-entities.h"
#include "widgets/lg-basics.h"

#define MAX_LIST_HEIGHT 220

static const struct
{
  LgOnly only;
  const char *label;
} types[] = {
  { LG_ONLY_REQUIRED, N_ ("Required values") },
  { LG_ONLY_REFERENCES, N_ ("References") },
  { LG_ONLY_LOOKUPS, N_ ("Lookups") },
  { LG_ONLY_SQL, N_ ("SQL rules") },
};

/* Its dialog owns it. */
typedef struct
{
  GtkWidget *from;
  AdwMessageDialog *dialog;
  GtkWidget *tables; /* a check button for each */
  GtkCheckButton *all_types;
  GtkCheckButton *types[G_N_ELEMENTS (types)];
} Form;

static void
form_free (gpointer form, GClosure *closure)
{
  g_free (form);
}

static GPtrArray *
list_tables (const Form *form)
{
  GPtrArray *names = g_ptr_array_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (form->tables); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (child)))
      g_ptr_array_add (names, (gpointer) gtk_check_button_get_label (GTK_CHECK_BUTTON (child)));
  return names;
}

static LgOnly
get_only (const Form *form)
{
  LgOnly only = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (!gtk_check_button_get_active (form->all_types)
        && gtk_check_button_get_active (form->types[i]))
      only |= types[i].only;
  return only;
}

static void
on_toggled (Form *form)
{
  g_autoptr (GPtrArray) tables = list_tables (form);
  gboolean all = gtk_check_button_get_active (form->all_types);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    gtk_widget_set_sensitive (GTK_WIDGET (form->types[i]), !all);
  adw_message_dialog_set_response_enabled (form->dialog, "confirm",
                                           tables->len > 0 && (all || get_only (form) != 0));
}

static void
on_confirmed (const Form *form)
{
  GtkWidget *from = form->from;
  g_autoptr (GPtrArray) tables = list_tables (form);

  lg_runner_validate (lg_session_get_runner (lg_find_session (from)), from, tables,
                      get_only (form));
}

static GtkCheckButton *
add_choice (Form *form, GtkWidget *list, const char *label)
{
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "active", TRUE, NULL);

  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), form);
  gtk_box_append (GTK_BOX (list), button);
  return GTK_CHECK_BUTTON (button);
}

static GtkWidget *
add_list (GtkGrid *grid, int column, const char *title)
{
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_grid_attach (grid, lg_wrapping_label_new (title, "heading"), column, 0, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hexpand", TRUE,
                                 "propagate-natural-height", TRUE, "min-content-height",
                                 MAX_LIST_HEIGHT * 2 / 3, "max-content-height", MAX_LIST_HEIGHT,
                                 "min-content-width", 180, NULL),
                   column, 1, 1, 1);
  return list;
}

void
lg_ask_to_validate (GtkWidget *from)
{
  const LgConfig *config = lg_session_get_config (lg_find_session (from));
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 18, NULL);
  Form *form = g_new0 (Form, 1);
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);
  GClosure *confirmed = g_cclosure_new_swap (G_CALLBACK (on_confirmed), form, form_free);
  GtkWidget *type_list;

  form->dialog = lg_question_new (
      from, _ ("Validate Stored Tables"),
      _ ("Finds stored rows that break today’s rules. No row is changed, and the result is a job "
         "like any other."),
      _ ("_Validate"), ADW_RESPONSE_SUGGESTED);
  form->from = from;

  form->tables = add_list (grid, 0, _ ("Tables"));
  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (tables, i);

      if (table->key->len > 0)
        add_choice (form, form->tables, table->name);
    }
  type_list = add_list (grid, 1, _ ("Types"));
  form->all_types = add_choice (form, type_list, _ ("All rules"));
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    form->types[i] = add_choice (form, type_list, _ (types[i].label));

  adw_message_dialog_set_extra_child (form->dialog, GTK_WIDGET (grid));
  g_object_watch_closure (G_OBJECT (from), confirmed);
  g_signal_connect_closure (form->dialog, "response::confirm", confirmed, FALSE);
  on_toggled (form);
  gtk_window_present (GTK_WINDOW (form->dialog));
}
