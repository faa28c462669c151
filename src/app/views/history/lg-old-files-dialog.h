/* Giving old files as history, and taking them back. @from is a part of a page or of one of its
 * dialogs. A NULL @source stands for jobs without one. */
#pragma once

#include <gtk/gtk.h>

/* Without a @table, it offers those of @source. */
void lg_ask_for_old_files (GtkWidget *from, const char *source, const char *table);
void lg_ask_to_forget_old_files (GtkWidget *from, const char *source);
