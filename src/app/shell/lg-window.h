/* The window: a sidebar, a header bar and one page at a time. Its property "session" and its
 * action "win.go" are what core/lg-navigation.h uses. */
#pragma once

#include "core/lg-page.h"

#define LG_TYPE_WINDOW (lg_window_get_type ())
G_DECLARE_FINAL_TYPE (LgWindow, lg_window, LG, WINDOW, AdwApplicationWindow)

LgWindow *lg_window_new (GtkApplication *application);

/* Closes the open project, once its pages agree, and opens @session on the page @id. With a NULL
 * @session that page is one that needs no project. Sinks @argument (nullable). */
void lg_window_set_session (LgWindow *self, LgSession *session, const char *id, GVariant *argument);

/* Also remembers it for the next time. */
void lg_window_set_sidebar_shown (LgWindow *self, gboolean shown);
