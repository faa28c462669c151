/* What the application remembers between runs, outside any project. */
#pragma once

#include <gtk/gtk.h>

void lg_preferences_restore_window (GtkWindow *window);
void lg_preferences_save_window (GtkWindow *window);

gboolean lg_preferences_get_sidebar_shown (void);
void lg_preferences_set_sidebar_shown (gboolean shown);

/* Returns: (transfer full): the paths of recent projects, newest first. */
GStrv lg_preferences_dup_recent (void);
void lg_preferences_add_recent (const char *path);
void lg_preferences_remove_recent (const char *path);
