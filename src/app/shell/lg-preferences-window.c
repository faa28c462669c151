#include "shell/lg-preferences-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-preferences.h"
#include "widgets/lg-basics.h"

/* Stepping through numbers should leave one entry in the audit log, not one for each. */
#define PAUSE_MS 500

#define LG_TYPE_PREFERENCES_WINDOW (lg_preferences_window_get_type ())
G_DECLARE_FINAL_TYPE (LgPreferencesWindow, lg_preferences_window, LG, PREFERENCES_WINDOW,
                      AdwPreferencesWindow)

struct _LgPreferencesWindow
{
  AdwPreferencesWindow parent_instance;

  AdwPreferencesGroup *project_group;
  GtkSwitch *guard_switch;
  GtkSpinButton *keep_spin;
  GtkSpinButton *time_limit_spin;
  GtkSwitch *sidebar_switch;

  LgSession *session; /* nullable */
  guint pause;
  gboolean saving;
  gboolean closing; /* once all is saved */
};

G_DEFINE_FINAL_TYPE (LgPreferencesWindow, lg_preferences_window, ADW_TYPE_PREFERENCES_WINDOW)

static void
show_saved (LgPreferencesWindow *self)
{
  if (self->session == NULL || self->saving || self->pause != 0)
    return;

  const LgConfig *saved = lg_session_get_config (self->session);
  gtk_switch_set_active (self->guard_switch, saved->guard_adhoc_jobs);
  gtk_spin_button_set_value (self->keep_spin, saved->keep_jobs);
  gtk_spin_button_set_value (self->time_limit_spin, saved->time_limit_minutes);
  g_clear_handle_id (&self->pause, g_source_remove);
}

static void save (LgPreferencesWindow *self);

static void
on_saved (GtkWidget *window, const GError *error)
{
  LgPreferencesWindow *self = LG_PREFERENCES_WINDOW (window);

  self->saving = FALSE;
  if (error != NULL)
    {
      self->closing = FALSE;
      lg_show_error (window, _ ("Could Not Save the Settings"), error);
      g_clear_handle_id (&self->pause, g_source_remove);
      show_saved (self);
    }
  else if (self->closing)
    gtk_window_close (GTK_WINDOW (self));
  else if (self->pause == 0)
    save (self);
}

static void
save (LgPreferencesWindow *self)
{
  if (self->session == NULL || self->saving)
    return;

  const LgConfig *saved = lg_session_get_config (self->session);
  g_autoptr (LgConfig) config = lg_config_copy (saved);
  config->guard_adhoc_jobs = gtk_switch_get_active (self->guard_switch);
  config->keep_jobs = gtk_spin_button_get_value_as_int (self->keep_spin);
  config->time_limit_minutes = gtk_spin_button_get_value_as_int (self->time_limit_spin);
  self->saving = config->guard_adhoc_jobs != saved->guard_adhoc_jobs
                 || config->keep_jobs != saved->keep_jobs
                 || config->time_limit_minutes != saved->time_limit_minutes;
  if (self->saving)
    lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_saved);
}

static void
on_paused (gpointer data)
{
  LG_PREFERENCES_WINDOW (data)->pause = 0;
  save (data);
}

static void
on_setting_changed (LgPreferencesWindow *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add_once (PAUSE_MS, on_paused, self);
}

static void
on_sidebar_switched (GtkSwitch *control, GParamSpec *pspec, LgWindow *parent)
{
  lg_window_set_sidebar_shown (parent, gtk_switch_get_active (control));
}

static gboolean
lg_preferences_window_close_request (GtkWindow *window)
{
  LgPreferencesWindow *self = LG_PREFERENCES_WINDOW (window);

  gtk_spin_button_update (self->keep_spin);
  gtk_spin_button_update (self->time_limit_spin);
  g_clear_handle_id (&self->pause, g_source_remove);
  save (self);
  self->closing = self->saving;
  return self->saving
         || GTK_WINDOW_CLASS (lg_preferences_window_parent_class)->close_request (window);
}

static void
show_project (LgPreferencesWindow *self, LgSession *session)
{
  g_autofree char *title =
      g_markup_printf_escaped (_ ("The Project “%s”"), lg_session_get_name (session));

  self->session = g_object_ref (session);
  g_object_set (self->project_group, "title", title, "visible", TRUE, NULL);
  g_signal_connect_object (session, "config-changed", G_CALLBACK (show_saved), self,
                           G_CONNECT_SWAPPED);
  show_saved (self);
}

void
lg_preferences_window_show (LgWindow *parent)
{
  LgSession *session = lg_find_session (GTK_WIDGET (parent));
  LgPreferencesWindow *self =
      g_object_new (LG_TYPE_PREFERENCES_WINDOW, "transient-for", parent, NULL);

  if (session != NULL)
    show_project (self, session);
  gtk_switch_set_active (self->sidebar_switch, lg_preferences_get_sidebar_shown ());
  g_signal_connect_object (self->sidebar_switch, "notify::active", G_CALLBACK (on_sidebar_switched),
                           parent, 0);

  /* A project that was still opening must not get the settings of the one before. */
  g_signal_connect_object (parent, "notify::session", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_preferences_window_dispose (GObject *object)
{
  LgPreferencesWindow *self = LG_PREFERENCES_WINDOW (object);

  g_clear_object (&self->session);
  lg_template_dispose (object);
  g_clear_handle_id (&self->pause, g_source_remove);
}

static void
lg_preferences_window_class_init (LgPreferencesWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_preferences_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = lg_preferences_window_close_request;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/shell/lg-preferences-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgPreferencesWindow, project_group);
  gtk_widget_class_bind_template_child (widget_class, LgPreferencesWindow, guard_switch);
  gtk_widget_class_bind_template_child (widget_class, LgPreferencesWindow, keep_spin);
  gtk_widget_class_bind_template_child (widget_class, LgPreferencesWindow, time_limit_spin);
  gtk_widget_class_bind_template_child (widget_class, LgPreferencesWindow, sidebar_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_setting_changed);
}

static void
lg_preferences_window_init (LgPreferencesWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
