/* The project's settings. A change is saved as soon as the user pauses. */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "widgets/lg-basics.h"

/* Stepping through numbers should leave one entry in the audit log, not one for each. */
#define PAUSE_MS 500

#define LG_TYPE_SETTINGS_PAGE (lg_settings_page_get_type ())
G_DECLARE_FINAL_TYPE (LgSettingsPage, lg_settings_page, LG, SETTINGS_PAGE, LgPage)

struct _LgSettingsPage
{
  LgPage parent_instance;

  GtkSwitch *guard_switch;
  GtkSpinButton *keep_spin;

  guint pause;
  gboolean saving;
  GTask *leaving; /* answered once all is saved */
};

G_DEFINE_FINAL_TYPE (LgSettingsPage, lg_settings_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (settings, .id = "settings", .title = N_ ("Settings"),
                .icon_name = "emblem-system-symbolic", .section = LG_SECTION_SET_UP, .position = 40,
                .get_type = lg_settings_page_get_type, .help = "jobs.md#project-settings");

static void
show_saved (LgPage *page)
{
  LgSettingsPage *self = LG_SETTINGS_PAGE (page);

  if (self->saving || self->pause != 0)
    return;
  gtk_switch_set_active (self->guard_switch, lg_page_get_config (self)->guard_adhoc_jobs);
  gtk_spin_button_set_value (self->keep_spin, lg_page_get_config (self)->keep_jobs);
  g_clear_handle_id (&self->pause, g_source_remove);
}

static void
answer_leaving (LgSettingsPage *self, gboolean may_leave)
{
  g_autoptr (GTask) answer = g_steal_pointer (&self->leaving);

  if (answer != NULL)
    g_task_return_boolean (answer, may_leave);
}

static void save (LgSettingsPage *self);

static void
on_saved (GtkWidget *page, const GError *error)
{
  LgSettingsPage *self = LG_SETTINGS_PAGE (page);

  self->saving = FALSE;
  if (error == NULL)
    {
      if (self->pause == 0)
        save (self);
      return;
    }
  lg_show_error (GTK_WIDGET (self), _ ("Could Not Save the Settings"), error);
  g_clear_handle_id (&self->pause, g_source_remove);
  show_saved (LG_PAGE (self));
  answer_leaving (self, FALSE);
}

static void
save (LgSettingsPage *self)
{
  const LgConfig *saved = lg_page_get_config (self);
  g_autoptr (LgConfig) config = lg_config_copy (saved);

  if (self->saving)
    return;
  config->guard_adhoc_jobs = gtk_switch_get_active (self->guard_switch);
  config->keep_jobs = gtk_spin_button_get_value_as_int (self->keep_spin);
  if (config->guard_adhoc_jobs == saved->guard_adhoc_jobs && config->keep_jobs == saved->keep_jobs)
    {
      answer_leaving (self, TRUE);
      return;
    }
  self->saving = TRUE;
  lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_saved);
}

static void
on_paused (gpointer data)
{
  LG_SETTINGS_PAGE (data)->pause = 0;
  save (data);
}

static void
on_changed (LgSettingsPage *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add_once (PAUSE_MS, on_paused, self);
}

static void
lg_settings_page_confirm_leave (LgPage *page, GTask *answer)
{
  LgSettingsPage *self = LG_SETTINGS_PAGE (page);

  gtk_spin_button_update (self->keep_spin);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->leaving = g_object_ref (answer);
  save (self);
}

static void
lg_settings_page_dispose (GObject *object)
{
  lg_template_dispose (object);
  g_clear_handle_id (&LG_SETTINGS_PAGE (object)->pause, g_source_remove);
}

static void
lg_settings_page_class_init (LgSettingsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LG_PAGE_CLASS (klass)->config_changed = show_saved;
  G_OBJECT_CLASS (klass)->dispose = lg_settings_page_dispose;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_settings_page_confirm_leave;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/settings/lg-settings-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSettingsPage, guard_switch);
  gtk_widget_class_bind_template_child (widget_class, LgSettingsPage, keep_spin);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
lg_settings_page_init (LgSettingsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
