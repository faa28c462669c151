#include "config.h"

#include "lg-desktop.h"

#include "job/sources/lg-notifying.h"
#include "lg-cli.h"
#include "model/results/lg-verdict.h"
#include "print/lg-terminal.h"

#define SERVICE "org.freedesktop.Notifications"
#define PATIENCE_MS 5000

/* GNotification would need this process to be the application, which the window is. */
static gboolean
notify (const char *title, const char *body, GError **error)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, error);
  g_autofree char *markup = g_markup_escape_text (body, -1);
  g_autoptr (GVariant) reply = NULL;

  if (bus != NULL)
    reply = g_dbus_connection_call_sync (
        bus, SERVICE, "/org/freedesktop/Notifications", SERVICE, "Notify",
        g_variant_new_parsed ("('Loadgate', @u 0, %s, %s, %s, @as [], {'desktop-entry': <%s>}, -1)",
                              LG_APPLICATION_ID, title, markup, LG_APPLICATION_ID),
        NULL, G_DBUS_CALL_FLAGS_NONE, PATIENCE_MS, NULL, error);
  return reply != NULL;
}

void
lg_desktop_tell_failures (const char *path, const GPtrArray *results)
{
  g_autoptr (LgProject) project = results->len > 0 ? lg_project_open (path, NULL) : NULL;
  g_autoptr (LgConfig) config = project != NULL ? lg_project_load_config (project, NULL) : NULL;
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < results->len && error == NULL; i++)
    {
      const LgResult *result = results->pdata[i];
      g_autofree char *title = NULL;
      g_autofree char *reason = NULL;

      if (!lg_config_notifies (config, result->source, result->status))
        continue;
      title = g_strdup_printf (
          result->status == LG_STATUS_SKIPPED ? _ ("The source “%s” of %s was skipped")
          : lg_result_was_stopped (result)    ? _ ("The source “%s” of %s was stopped")
                                              : _ ("The source “%s” of %s failed"),
          result->source, name);
      reason = g_utf8_make_valid (result->reason, -1);
      if (!notify (title, reason, &error))
        lg_print_message (LG_STYLE_FAINT, _ ("The desktop could not be notified: %s"),
                          error->message);
    }
}
