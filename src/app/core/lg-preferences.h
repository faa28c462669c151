/* What the application remembers between runs, outside any project. */
#pragma once

#include <gtk/gtk.h>

void lg_preferences_restore_window (GtkWindow *window);
void lg_preferences_save_window (GtkWindow *window);

gboolean lg_preferences_get_sidebar_shown (void);
void lg_preferences_set_sidebar_shown (gboolean shown);

/* Returns: (transfer full) (nullable): the folder that a layout was last exported to. @project is
 * NULL in a first look. @age (nullable) counts the layouts exported since, or is G_MAXUINT. */
char *lg_preferences_dup_upload_folder (const char *project, const char *table, const char *layout,
                                        guint *age);
void lg_preferences_set_upload_folder (const char *project, const char *table, const char *layout,
                                       const char *folder);

/* Returns: (transfer full): the paths of recent projects, newest first. */
GStrv lg_preferences_dup_recent (void);
void lg_preferences_add_recent (const char *path);
void lg_preferences_remove_recent (const char *path);
