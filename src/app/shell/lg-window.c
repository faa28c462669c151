#include "config.h"

#include "shell/lg-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-preferences.h"
#include "shell/help/lg-help-window.h"
#include "shell/lg-opener.h"
#include "shell/lg-pages.h"
#include "shell/lg-preferences-window.h"
#include "shell/lg-project-compacting.h"
#include "shell/lg-project-copy.h"
#include "shell/lg-sidebar.h"
#include "widgets/lg-basics.h"

/* A move that waits for the current page's consent. */
typedef struct
{
  const LgPageInfo *page; /* NULL: the window closes */
  GVariant *argument;
  gboolean changes_session;
  LgSession *session;
} Move;

struct _LgWindow
{
  AdwApplicationWindow parent_instance;

  GtkWidget *side;
  AdwWindowTitle *project_title;
  LgSidebar *sidebar;
  GtkWidget *sidebar_button;
  GtkWidget *back_button;
  AdwWindowTitle *page_title;
  AdwBin *header_start;
  AdwBin *header_end;
  GtkStack *stack;

  LgSession *session;
  LgOpener *opener;
  const LgPageInfo *current;
  GBindingGroup *page_bindings;
  Move *asked; /* what waits for the page to say whether it may be left */
  gboolean may_close;
};

G_DEFINE_FINAL_TYPE (LgWindow, lg_window, ADW_TYPE_APPLICATION_WINDOW)

static void
move_free (Move *move)
{
  g_clear_pointer (&move->argument, g_variant_unref);
  g_clear_object (&move->session);
  g_free (move);
}

static void
drop_pages (LgWindow *self)
{
  GtkWidget *page;

  g_binding_group_set_source (self->page_bindings, NULL);
  adw_bin_set_child (self->header_start, NULL);
  adw_bin_set_child (self->header_end, NULL);
  gtk_root_set_focus (GTK_ROOT (self), NULL);
  while ((page = gtk_widget_get_first_child (GTK_WIDGET (self->stack))) != NULL)
    gtk_stack_remove (self->stack, page);
  self->current = NULL;
}

static void
show_session (LgWindow *self)
{
  gboolean is_open = self->session != NULL;
  const char *name = is_open ? lg_session_get_name (self->session) : NULL;
  g_autofree char *title = is_open ? g_strdup_printf (_ ("%s – Loadgate"), name) : NULL;
  g_autofree char *path =
      is_open ? g_filename_display_name (lg_session_get_path (self->session)) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), is_open ? title : _ ("Loadgate"));
  adw_window_title_set_title (self->project_title, is_open ? name : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->project_title), path);
  gtk_widget_set_visible (self->side, is_open && lg_preferences_get_sidebar_shown ());
  gtk_widget_set_visible (self->sidebar_button, is_open);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.save-copy", is_open);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.compact", is_open);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.close-project", is_open);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.toggle-sidebar", is_open);
  if (is_open)
    lg_preferences_add_recent (lg_session_get_path (self->session));
}

static void
show_way_back (LgWindow *self)
{
  gboolean is_tool = self->current->section == LG_SECTION_TOOL;
  const char *name = is_tool ? _ ("Back to Tools") : _ ("Back to Start");

  gtk_widget_set_visible (
      self->back_button,
      is_tool || (self->session == NULL && !g_str_equal (self->current->id, "start")));
  gtk_widget_set_tooltip_text (self->back_button, name);
  lg_set_accessible_name (self->back_button, name);
}

static void
show_page (LgWindow *self, const LgPageInfo *info, GVariant *argument)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->stack, info->id);
  gboolean loses_focus = info != self->current
                         && (lg_release_focus (GTK_WIDGET (self->header_start))
                             || lg_release_focus (GTK_WIDGET (self->header_end))
                             || lg_release_focus (self->back_button));

  if (page == NULL)
    {
      page = g_object_new (info->get_type (), "session", self->session, NULL);
      g_signal_connect_swapped (page, "open-project", G_CALLBACK (lg_window_set_session), self);
      gtk_stack_add_titled (self->stack, page, info->id, _ (info->title));
    }
  self->current = info;
  gtk_stack_set_visible_child (self->stack, page);
  adw_window_title_set_title (self->page_title, _ (info->title));
  g_binding_group_set_source (self->page_bindings, page);
  lg_page_reconnect_actions (LG_PAGE (page));
  show_way_back (self);
  lg_sidebar_mark (self->sidebar, info);
  if (LG_PAGE_GET_CLASS (page)->enter != NULL)
    LG_PAGE_GET_CLASS (page)->enter (LG_PAGE (page), argument);
  if (loses_focus && gtk_root_get_focus (GTK_ROOT (self)) == NULL)
    gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
make_move (LgWindow *self, Move *move)
{
  if (move->page == NULL)
    {
      self->may_close = TRUE;
      gtk_window_close (GTK_WINDOW (self));
      return;
    }
  if (move->changes_session)
    {
      drop_pages (self);
      g_set_object (&self->session, move->session);
      g_object_notify (G_OBJECT (self), "session");
      show_session (self);
    }
  show_page (self, move->page, move->argument);
}

static void
on_leave_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  LgWindow *self = LG_WINDOW (source);
  Move *move = g_steal_pointer (&self->asked);

  if (self->stack != NULL && g_task_propagate_boolean (G_TASK (result), NULL))
    make_move (self, move);
  move_free (move);
}

static LgPage *
get_page_to_ask (LgWindow *self)
{
  GtkWidget *page = gtk_stack_get_visible_child (self->stack);

  return page != NULL && LG_PAGE_GET_CLASS (page)->confirm_leave != NULL ? LG_PAGE (page) : NULL;
}

static void
request_move (LgWindow *self, Move *move)
{
  LgPage *page = get_page_to_ask (self);

  /* The answer comes later even if nothing is asked. A wish to quit must not be lost in between. */
  if (self->asked != NULL && move->page == NULL)
    {
      move_free (self->asked);
      self->asked = move;
    }
  else if (self->asked != NULL)
    move_free (move);
  else if (page == NULL || (move->page == self->current && !move->changes_session))
    {
      make_move (self, move);
      move_free (move);
    }
  else
    {
      g_autoptr (GTask) answer = g_task_new (self, NULL, on_leave_answered, NULL);

      self->asked = move;
      LG_PAGE_GET_CLASS (page)->confirm_leave (page, answer);
    }
}

static void
go_to (LgWindow *self, gboolean changes_session, LgSession *session, const char *id,
       GVariant *argument)
{
  g_autoptr (GVariant) sunk = argument != NULL ? g_variant_ref_sink (argument) : NULL;
  const LgPageInfo *info = lg_pages_find (id);
  Move *move;

  g_return_if_fail (info != NULL);
  g_return_if_fail ((info->section == LG_SECTION_NO_PROJECT) == (session == NULL));

  move = g_new0 (Move, 1);
  move->page = info;
  move->argument = g_steal_pointer (&sunk);
  move->changes_session = changes_session;
  g_set_object (&move->session, session);
  request_move (self, move);
}

void
lg_window_set_session (LgWindow *self, LgSession *session, const char *id, GVariant *argument)
{
  go_to (self, TRUE, session, id, argument);
}

static void
go (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgWindow *self = LG_WINDOW (widget);
  g_autoptr (GVariant) argument = NULL;
  const char *id;

  g_variant_get (parameter, "(&smv)", &id, &argument);
  go_to (self, FALSE, self->session, id, argument);
}

static void
go_to_start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_window_set_session (LG_WINDOW (widget), NULL, "start", NULL);
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (LG_WINDOW (widget)->session != NULL)
    lg_navigate (widget, "tools", NULL);
  else
    go_to_start (widget, action, parameter);
}

static void
show_preferences (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_preferences_window_show (LG_WINDOW (widget));
}

static void
compact (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_project_compacting_start (LG_WINDOW (widget));
}

static void
save_copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_project_copy_start (LG_WINDOW (widget));
}

void
lg_window_set_sidebar_shown (LgWindow *self, gboolean shown)
{
  gtk_widget_set_visible (self->side, shown && self->session != NULL);
  lg_preferences_set_sidebar_shown (shown);
}

static void
toggle_sidebar (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgWindow *self = LG_WINDOW (widget);

  lg_window_set_sidebar_shown (self, !gtk_widget_get_visible (self->side));
}

static void
show_help (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *topic = LG_WINDOW (widget)->current->help;

  lg_help_show (GTK_WINDOW (widget), topic != NULL ? topic : LG_HELP_INDEX);
}

static void
on_active_changed (LgWindow *self)
{
  if (self->session != NULL && gtk_window_is_active (GTK_WINDOW (self)))
    lg_session_refresh (self->session);
}

static gboolean
lg_window_close_request (GtkWindow *window)
{
  LgWindow *self = LG_WINDOW (window);

  if (!self->may_close && get_page_to_ask (self) != NULL)
    {
      request_move (self, g_new0 (Move, 1));
      return GDK_EVENT_STOP;
    }
  lg_preferences_save_window (window);
  return GTK_WINDOW_CLASS (lg_window_parent_class)->close_request (window);
}

LgWindow *
lg_window_new (GtkApplication *application)
{
  return g_object_new (LG_TYPE_WINDOW, "application", application, NULL);
}

static void
lg_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, LG_WINDOW (object)->session);
}

static void
lg_window_dispose (GObject *object)
{
  LgWindow *self = LG_WINDOW (object);

  if (self->stack != NULL)
    drop_pages (self);
  g_clear_object (&self->page_bindings);
  g_clear_object (&self->opener);
  g_clear_object (&self->session);
  lg_template_dispose (object);
}

static void
lg_window_class_init (LgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = lg_window_get_property;
  G_OBJECT_CLASS (klass)->dispose = lg_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = lg_window_close_request;

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_object ("session", NULL, NULL, LG_TYPE_SESSION, G_PARAM_READABLE));

  g_type_ensure (LG_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/shell/lg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgWindow, side);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, project_title);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, sidebar_button);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, page_title);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, header_start);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, header_end);
  gtk_widget_class_bind_template_child (widget_class, LgWindow, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);

  gtk_widget_class_install_action (widget_class, "win.go", "(smv)", go);
  gtk_widget_class_install_action (widget_class, "win.help", NULL, show_help);
  gtk_widget_class_install_action (widget_class, "win.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "win.preferences", NULL, show_preferences);
  gtk_widget_class_install_action (widget_class, "win.save-copy", NULL, save_copy);
  gtk_widget_class_install_action (widget_class, "win.compact", NULL, compact);
  gtk_widget_class_install_action (widget_class, "win.close-project", NULL, go_to_start);
  gtk_widget_class_install_action (widget_class, "win.toggle-sidebar", NULL, toggle_sidebar);
}

static void
lg_window_init (LgWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->page_bindings = g_binding_group_new ();
  g_binding_group_bind (self->page_bindings, "subtitle", self->page_title, "subtitle", 0);
  g_binding_group_bind (self->page_bindings, "header-start", self->header_start, "child", 0);
  g_binding_group_bind (self->page_bindings, "header-end", self->header_end, "child", 0);
  self->opener = lg_opener_new (self);

  lg_preferences_restore_window (GTK_WINDOW (self));
  lg_window_set_session (self, NULL, "start", NULL);
}
