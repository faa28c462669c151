/* Takes the files that are chosen for a window, dropped on it or named on the command line, and
 * leads to the page for them. It gives the window these actions:
 *
 *   file.open, file.open-folder, file.open-project, file.new-project, file.compare, file.example
 *   file.open-paths (aay)
 *   file.without-project (sv), which closes any project for that page and argument
 */
#pragma once

#include "shell/lg-window.h"

#define LG_TYPE_OPENER (lg_opener_get_type ())
G_DECLARE_FINAL_TYPE (LgOpener, lg_opener, LG, OPENER, GObject)

LgOpener *lg_opener_new (LgWindow *window);

/* Opens @files in the window of @from. */
void lg_open_files (GtkWidget *from, GFile *const *files, guint n_files);
