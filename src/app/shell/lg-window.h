/* The window: a sidebar, a header bar and one page at a time. */
#pragma once

#include "core/lg-page.h"

#define LG_TYPE_WINDOW (lg_window_get_type ())
G_DECLARE_FINAL_TYPE (LgWindow, lg_window, LG, WINDOW, AdwApplicationWindow)

LgWindow *lg_window_new (GtkApplication *application);

/* Returns: (transfer none) (nullable): the window that holds @widget, or its dialog. */
LgWindow *lg_window_for_widget (GtkWidget *widget);

/* Returns: (transfer none) (nullable): the open project. */
LgSession *lg_window_get_session (LgWindow *self);

/* Returns: (nullable): the path of the project in whose window, or dialog, @widget is. */
const char *lg_window_find_project (GtkWidget *widget);

/* Closes the open project, once its pages agree, and opens @session on the page @id. With a NULL
 * @session that page is one that needs no project. Sinks @argument (nullable). */
void lg_window_set_session (LgWindow *self, LgSession *session, const char *id, GVariant *argument);

/* Goes to the page @id in the window of @from, once the current page agrees, and hands it
 * @argument (nullable), which is sunk. */
void lg_navigate (GtkWidget *from, const char *id, GVariant *argument);
