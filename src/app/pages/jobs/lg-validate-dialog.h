#pragma once

#include <gtk/gtk.h>

/* Asks which stored tables to validate, and for what; then starts that job. */
void lg_ask_to_validate (GtkWidget *from);
