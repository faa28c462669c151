/* What calls `loadgate-cli run PROJECT --due` every five minutes: a systemd user timer, or cron. */
#pragma once

#include <gio/gio.h>

gboolean lg_timer_is_available (void);
gboolean lg_timer_is_installed (const char *project);

/* Both block. After a failure to install, no file is left. */
gboolean lg_timer_install (const char *project, GError **error);
gboolean lg_timer_remove (const char *project, GError **error);

char *lg_timer_dup_cron_line (const char *project);
