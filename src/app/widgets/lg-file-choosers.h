/* Asking for a file. @parent is any widget in the window. A callback's @owner is a GObject; the
 * callback is not called once that is gone. */
#pragma once

#include <gtk/gtk.h>

#define LG_PROJECT_SUFFIX ".loadgate"

typedef enum
{
  LG_FILES_ANY,
  LG_FILES_EXTRACTS,
  LG_FILES_PROJECTS,
  LG_FILES_RULES, /* packages, configuration and other tools' rules */
} LgFileKind;

/* Returns: whether the chooser for @kind lists a file with this name. */
gboolean lg_path_is_of_kind (const char *path, LgFileKind kind);

/* Not called if the user cancels. */
typedef void (*LgPathFunc) (gpointer owner, const char *path);

void lg_choose_file (GtkWidget *parent, const char *title, LgFileKind kind, LgPathFunc chosen,
                     gpointer owner);
void lg_choose_folder (GtkWidget *parent, const char *title, LgPathFunc chosen, gpointer owner);

/* The same for one or more. The callback may reorder @paths. */
typedef void (*LgPathsFunc) (gpointer owner, GPtrArray *paths);
void lg_choose_files (GtkWidget *parent, const char *title, LgFileKind kind, LgPathsFunc chosen,
                      gpointer owner);

void lg_choose_save_path (GtkWidget *parent, const char *title, const char *suggested_name,
                          LgPathFunc chosen, gpointer owner);

/* The same, starting in @folder (nullable) if that is still there. */
void lg_choose_save_path_in (GtkWidget *parent, const char *title, const char *folder,
                             const char *suggested_name, LgPathFunc chosen, gpointer owner);

/* A path without a project's ending is given one, so that Open Project lists it. */
void lg_choose_new_project (GtkWidget *parent, const char *title, const char *stem,
                            LgPathFunc chosen, gpointer owner);

/* Returns: (transfer full): the file's path; NULL, after telling the user, if it has none. */
char *lg_dup_local_path (GtkWidget *parent, GFile *file);
