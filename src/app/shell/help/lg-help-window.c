#include "shell/help/lg-help-window.h"

#include "core/lg-page.h"
#include "shell/help/lg-markdown.h"
#include "widgets/lg-basics.h"

#define DOCS_PATH LG_RESOURCE_PATH "/help/docs/"

#define LG_TYPE_HELP_WINDOW (lg_help_window_get_type ())
G_DECLARE_FINAL_TYPE (LgHelpWindow, lg_help_window, LG, HELP_WINDOW, AdwWindow)

struct _LgHelpWindow
{
  AdwWindow parent_instance;

  GtkListBox *topics; /* each row's widget name is its file's */
  GtkScrolledWindow *scroller;
  AdwBin *text;

  char *anchor; /* to scroll to, once the text has been laid out */
};

G_DEFINE_FINAL_TYPE (LgHelpWindow, lg_help_window, ADW_TYPE_WINDOW)

/* Returns: (transfer full) (nullable): the text of the file that @topic names. */
static GBytes *
load_topic (const char *topic)
{
  g_autofree char *path = g_strdup_printf (DOCS_PATH "%.*s", (int) strcspn (topic, "#"), topic);

  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static gboolean
can_follow (const char *topic)
{
  g_autoptr (GBytes) text = *topic != '#' ? load_topic (topic) : NULL;

  return *topic == '#' || text != NULL;
}

static GtkWidget *
find_child (GtkWidget *parent, const char *name)
{
  GtkWidget *child = gtk_widget_get_first_child (parent);

  while (child != NULL && g_strcmp0 (gtk_widget_get_name (child), name) != 0)
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static gboolean
scroll_to_anchor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LgHelpWindow *self = LG_HELP_WINDOW (widget);
  GtkWidget *heading = find_child (adw_bin_get_child (self->text), self->anchor);
  GtkAllocation place = { 0 };

  if (gtk_widget_get_height (adw_bin_get_child (self->text)) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_selected_row (self->topics)));
  if (heading != NULL)
    gtk_widget_get_allocation (heading, &place);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), place.y);
  return G_SOURCE_REMOVE;
}

static void
on_topic_selected (LgHelpWindow *self, GtkWidget *row)
{
  g_autoptr (GBytes) text = row != NULL ? load_topic (gtk_widget_get_name (row)) : NULL;

  if (text == NULL)
    return;
  adw_bin_set_child (self->text, lg_markdown_new (g_bytes_get_data (text, NULL), can_follow));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
show_topic (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgHelpWindow *self = LG_HELP_WINDOW (widget);
  g_auto (GStrv) parts = g_strsplit (g_variant_get_string (parameter, NULL), "#", 2);
  GtkWidget *row = find_child (GTK_WIDGET (self->topics), parts[0]);

  /* The link that was clicked is about to go, and the focus must not go with it. */
  if (row != NULL)
    {
      gtk_root_set_focus (GTK_ROOT (self), NULL);
      gtk_list_box_select_row (self->topics, GTK_LIST_BOX_ROW (row));
    }
  g_free (self->anchor);
  self->anchor = g_strdup (parts[1]);
  gtk_widget_add_tick_callback (widget, scroll_to_anchor, NULL, NULL);
}

static void
show_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *heading = g_object_get_data (G_OBJECT (row), "heading");

  if (heading != NULL && gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, lg_wrapping_label_new (heading, "topic-heading"));
}

/* @heading: (transfer full) (nullable): to show above the topic. */
static void
add_topic (LgHelpWindow *self, const char *file, char *heading)
{
  g_autoptr (GBytes) bytes = load_topic (file);
  const char *text = g_bytes_get_data (bytes, NULL);
  const char *start = text + strspn (text, "# ");
  g_autofree char *title = g_strndup (start, strcspn (start, "\n"));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", file, "child",
                                 lg_wrapping_label_new (title, "topic"), NULL);

  g_object_set_data_full (G_OBJECT (row), "heading", heading, g_free);
  lg_set_accessible_name (row, title);
  gtk_list_box_append (self->topics, row);
}

/* The topics are the pages that start the rows of the index's tables, under its headings. */
static void
add_topics (LgHelpWindow *self)
{
  g_autoptr (GBytes) index = load_topic (LG_HELP_INDEX);
  g_autoptr (GRegex) entry =
      g_regex_new ("^(?:## (.+)|\\| \\[[^]]+\\]\\(([^)]+)\\))", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *heading = NULL;

  add_topic (self, LG_HELP_INDEX, NULL);
  for (g_regex_match (entry, g_bytes_get_data (index, NULL), 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *file = g_match_info_fetch (match, 2);

      if (file == NULL || *file == '\0')
        {
          g_free (heading);
          heading = g_match_info_fetch (match, 1);
        }
      else if (can_follow (file))
        add_topic (self, file, g_steal_pointer (&heading));
    }
}

void
lg_help_show (GtkWindow *parent, const char *topic)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWindow *help = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (LG_IS_HELP_WINDOW (window) && gtk_window_get_transient_for (window) == parent)
        help = window;
    }
  if (help == NULL)
    help = g_object_new (LG_TYPE_HELP_WINDOW, "transient-for", parent, NULL);
  gtk_widget_activate_action (GTK_WIDGET (help), "help.show", "s", topic);
  gtk_window_present (help);
}

static void
lg_help_window_dispose (GObject *object)
{
  g_clear_pointer (&LG_HELP_WINDOW (object)->anchor, g_free);
  lg_template_dispose (object);
}

static void
lg_help_window_class_init (LgHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_help_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/help/lg-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgHelpWindow, topics);
  gtk_widget_class_bind_template_child (widget_class, LgHelpWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgHelpWindow, text);
  gtk_widget_class_bind_template_callback (widget_class, on_topic_selected);
  gtk_widget_class_install_action (widget_class, "help.show", "s", show_topic);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_help_window_init (LgHelpWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_header_func (self->topics, show_heading, NULL, NULL);
  add_topics (self);
}
