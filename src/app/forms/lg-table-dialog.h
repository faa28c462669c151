#pragma once

#include <gtk/gtk.h>

/* Edits a table's own settings. With a NULL @name it makes a new table. */
void lg_edit_table (GtkWidget *parent, const char *name);
