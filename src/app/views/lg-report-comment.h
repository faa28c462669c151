/* Asks for the comment that a report is to have. */
#pragma once

#include <gtk/gtk.h>

/* @comment may be empty. Not called if the user cancels, or once the widget @owner is gone. */
typedef void (*LgCommentFunc) (gpointer owner, const char *comment);

/* The field starts with @comment (nullable). */
void lg_ask_for_report_comment (GtkWidget *owner, const char *comment, LgCommentFunc given);
