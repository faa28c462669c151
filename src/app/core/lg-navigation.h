/* How any widget reaches its window's project and other pages, without knowing either's type. The
 * widget may be in the window or in one of its dialogs. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

/* Each returns NULL if there is none, and lends what it finds. */
GtkWidget *lg_find_main_window (GtkWidget *from);
LgSession *lg_find_session (GtkWidget *from);
const char *lg_find_project_path (GtkWidget *from);

/* Goes to the page @id, once the current page agrees, and hands it @argument (nullable), which is
 * sunk. It activates the window's action "win.go", of type (smv), which templates can name too. */
void lg_navigate (GtkWidget *from, const char *id, GVariant *argument);

/* Goes to the details of the recorded @job. */
void lg_show_job (GtkWidget *from, gint64 job);

/* Goes to the summary of a Run All. @run is the `run` of a job's record. */
void lg_show_run (GtkWidget *from, gint64 run);

/* Gives @toast (nullable) a button that does the same, while the project stays open. */
void lg_toast_offer_job (AdwToast *toast, GtkWidget *from, const char *label, gint64 job);
