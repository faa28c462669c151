/* The project's connections to databases. Each edit is saved at once. */
#pragma once

#include "forms/lg-form.h"

/* With a NULL @name it adds one. */
void lg_edit_connection (GtkWidget *parent, const char *name);

/* Adds a group that lists them, if there are any. */
void lg_form_add_connections (LgForm *form, const LgConfig *config);
