/* The confirmations that come before a job. @from is a widget of a project's page; once the user
 * agrees, the work goes to the project's runner. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* A NULL @source asks about running them all. */
void lg_ask_to_start (GtkWidget *from, const LgSource *source);
void lg_ask_to_run_again (GtkWidget *from, LgResult *result);
void lg_ask_to_override (GtkWidget *from, LgResult *result);

/* If @result is part of a Run All, each asks about the whole run, with its figures. */
void lg_ask_to_commit (GtkWidget *from, LgResult *result);
void lg_ask_to_undo (GtkWidget *from, LgResult *result);

/* The same question about a check, which its caller runs again. @overridden is given the GObject
 * @owner, and what lg_request_override() takes. */
typedef void (*LgOverrideFunc) (gpointer owner, LgResult *result, const char *reason);
void lg_ask_to_override_check (GtkWidget *from, LgResult *result, LgOverrideFunc overridden,
                               gpointer owner);
