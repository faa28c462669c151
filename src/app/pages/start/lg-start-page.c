/* The first page: a file to check, a project, or the example. */
#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-preferences.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define LG_TYPE_START_PAGE (lg_start_page_get_type ())
G_DECLARE_FINAL_TYPE (LgStartPage, lg_start_page, LG, START_PAGE, LgPage)

struct _LgStartPage
{
  LgPage parent_instance;

  GtkWidget *open_button;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (LgStartPage, lg_start_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (start, .id = "start", .title = N_ ("Loadgate"), .section = LG_SECTION_NO_PROJECT,
                .get_type = lg_start_page_get_type, .help = "index.md");

static GtkWidget *
create_recent_row (const char *path)
{
  const char *paths[] = { path, NULL };
  g_autofree char *name = lg_session_dup_name_for_path (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *place = g_filename_display_name (folder);
  GtkWidget *row = GTK_WIDGET (lg_text_row_new (name, place));
  GtkWidget *forget = lg_row_add_button (row, "window-close-symbolic", _ ("Remove from List"));

  g_object_set (row, "subtitle-lines", 1, "activatable", TRUE, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^aay", paths);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "file.open-paths");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (forget), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (forget), "start.forget");
  return row;
}

static void
show_recent (LgStartPage *self)
{
  g_auto (GStrv) paths = lg_preferences_dup_recent ();

  lg_list_box_clear (self->recent_list);
  for (guint i = 0; paths[i] != NULL; i++)
    gtk_list_box_append (self->recent_list, create_recent_row (paths[i]));
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
}

static void
forget_recent (GtkWidget *widget, const char *action, GVariant *path)
{
  lg_preferences_remove_recent (g_variant_get_bytestring (path));
  gtk_widget_grab_focus (LG_START_PAGE (widget)->open_button);
  show_recent (LG_START_PAGE (widget));
}

static void
lg_start_page_enter (LgPage *page, GVariant *argument)
{
  show_recent (LG_START_PAGE (page));
  gtk_widget_grab_focus (LG_START_PAGE (page)->open_button);
}

static void
lg_start_page_class_init (LgStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_start_page_enter;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/start/lg-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgStartPage, open_button);
  gtk_widget_class_bind_template_child (widget_class, LgStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, LgStartPage, recent_list);
  gtk_widget_class_install_action (widget_class, "start.forget", "ay", forget_recent);
}

static void
lg_start_page_init (LgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
