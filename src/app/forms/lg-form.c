#include "forms/lg-form.h"

#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define GROUP_SPACING 20

struct _LgForm
{
  GtkBox parent_instance;

  LgFormFunc build;
  gpointer data;
  AdwPreferencesGroup *group;
  GHashTable *problems; /* row -> sentence */
  gboolean building;
  guint rebuild_source;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgForm, lg_form, GTK_TYPE_BOX)

/* Returns: how many siblings come before the focus and each of its ancestors, from the outside. */
static GArray *
find_focus_path (LgForm *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *widget = root != NULL ? gtk_root_get_focus (root) : NULL;
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint));

  if (widget == NULL || !gtk_widget_is_ancestor (widget, GTK_WIDGET (self)))
    return path;
  for (; widget != GTK_WIDGET (self); widget = gtk_widget_get_parent (widget))
    {
      guint position = 0;

      for (GtkWidget *other = widget; (other = gtk_widget_get_prev_sibling (other)) != NULL;)
        position++;
      g_array_prepend_val (path, position);
    }
  return path;
}

static void
follow_focus_path (LgForm *self, const GArray *path)
{
  GtkWidget *widget = GTK_WIDGET (self);

  for (guint i = 0; i < path->len; i++)
    {
      GtkWidget *child = gtk_widget_get_first_child (widget);

      for (guint n = g_array_index (path, guint, i);
           n > 0 && child != NULL && gtk_widget_get_next_sibling (child) != NULL; n--)
        child = gtk_widget_get_next_sibling (child);
      if (child == NULL || !gtk_widget_get_visible (child))
        break;
      widget = child;
    }
  if (GTK_IS_TEXT (widget))
    {
      gtk_text_grab_focus_without_selecting (GTK_TEXT (widget));
      gtk_editable_set_position (GTK_EDITABLE (widget), -1);
      return;
    }
  while (widget != GTK_WIDGET (self) && !gtk_widget_grab_focus (widget))
    widget = gtk_widget_get_parent (widget);
}

void
lg_set_scroll_to_focus (GtkWidget *inside, gboolean scrolls)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (inside, GTK_TYPE_VIEWPORT);

  if (viewport != NULL)
    gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), scrolls);
}

void
lg_form_show (LgForm *self, LgFormFunc build, gpointer data)
{
  g_autoptr (GArray) focus = find_focus_path (self);

  self->building = TRUE;
  self->build = build;
  self->data = data;
  self->group = NULL;
  lg_release_focus (GTK_WIDGET (self)); /* Closing a list can queue a rebuild. */
  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  lg_box_clear (GTK_BOX (self));
  g_hash_table_remove_all (self->problems);
  if (build != NULL)
    build (self, data);
  self->building = FALSE;
  lg_set_scroll_to_focus (GTK_WIDGET (self), FALSE);
  follow_focus_path (self, focus);
  lg_set_scroll_to_focus (GTK_WIDGET (self), TRUE);
}

static gboolean
rebuild (gpointer data)
{
  LgForm *self = data;

  self->rebuild_source = 0;
  lg_form_show (self, self->build, self->data);
  return G_SOURCE_REMOVE;
}

void
lg_form_queue_rebuild (LgForm *self)
{
  if (self->rebuild_source == 0)
    self->rebuild_source = g_idle_add_full (G_PRIORITY_HIGH, rebuild, self, NULL);
}

void
lg_form_refresh (LgForm *self)
{
  GtkPopover *popover = lg_get_open_popover (GTK_WIDGET (self));

  if (popover == NULL)
    lg_form_show (self, self->build, self->data);
  else
    g_signal_connect_object (popover, "closed", G_CALLBACK (lg_form_queue_rebuild), self,
                             G_CONNECT_SWAPPED);
}

GtkWidget *
lg_form_reshapes (GtkWidget *row)
{
  g_object_set_data (G_OBJECT (row), "reshapes", row);
  return row;
}

void
lg_form_changed (GtkWidget *inside, gpointer typed_in)
{
  LgForm *self = LG_FORM (gtk_widget_get_ancestor (inside, LG_TYPE_FORM));

  if (self == NULL || self->building)
    return;
  for (GtkWidget *row = inside; row != GTK_WIDGET (self); row = gtk_widget_get_parent (row))
    if (g_object_get_data (G_OBJECT (row), "reshapes") != NULL)
      lg_form_queue_rebuild (self);
  g_signal_emit (self, changed_signal, 0, typed_in);
}

void
lg_form_set_problem (GtkWidget *row, const char *problem)
{
  LgForm *self = LG_FORM (gtk_widget_get_ancestor (row, LG_TYPE_FORM));

  gtk_widget_set_tooltip_text (row, problem);
  if (problem != NULL)
    {
      gtk_widget_add_css_class (row, "error");
      g_hash_table_insert (self->problems, row, g_strdup (problem));
    }
  else
    {
      gtk_widget_remove_css_class (row, "error");
      g_hash_table_remove (self->problems, row);
    }
}

const char *
lg_form_get_problem (LgForm *self)
{
  GHashTableIter iter;
  gpointer problem;

  g_hash_table_iter_init (&iter, self->problems);
  return g_hash_table_iter_next (&iter, NULL, &problem) ? problem : NULL;
}

AdwPreferencesGroup *
lg_form_add_group (LgForm *self, const char *title, const char *description)
{
  g_autofree char *title_markup = g_markup_escape_text (title != NULL ? title : "", -1);
  g_autofree char *markup = g_markup_escape_text (description != NULL ? description : "", -1);

  self->group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title_markup, "description", markup, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->group));
  return self->group;
}

void
lg_form_add (LgForm *self, GtkWidget *row)
{
  if (self->group == NULL)
    lg_form_add_group (self, NULL, NULL);
  adw_preferences_group_add (self->group, row);
}

GtkWidget *
lg_form_add_group_button (LgForm *self, const char *label, GMenu *menu)
{
  GtkWidget *button =
      g_object_new (menu != NULL ? GTK_TYPE_MENU_BUTTON : GTK_TYPE_BUTTON, "label", label,
                    "use-underline", TRUE, "valign", GTK_ALIGN_CENTER, "margin-start", 12, NULL);

  if (menu != NULL)
    gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), G_MENU_MODEL (menu));
  adw_preferences_group_set_header_suffix (self->group, button);
  return button;
}

static void
lg_form_dispose (GObject *object)
{
  LgForm *self = LG_FORM (object);

  self->building = TRUE;
  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  G_OBJECT_CLASS (lg_form_parent_class)->dispose (object);
}

static void
lg_form_finalize (GObject *object)
{
  g_hash_table_unref (LG_FORM (object)->problems);
  G_OBJECT_CLASS (lg_form_parent_class)->finalize (object);
}

static void
lg_form_class_init (LgFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_form_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_form_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "modelform");

  changed_signal = g_signal_new ("changed", LG_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
lg_form_init (LgForm *self)
{
  self->problems = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", GROUP_SPACING, NULL);
}
