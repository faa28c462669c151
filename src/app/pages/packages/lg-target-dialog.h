/* Asks for the table that extracts are loaded into: its statements, or its name on a connection. */
#pragma once

#include <adwaita.h>

#include "read/database/lg-catalogue.h"
#include "widgets/lg-file-choosers.h"

typedef void (*LgScriptFunc) (gpointer parent, const LgTableScript *script);

/* Unless it is cancelled, it calls one of the functions with @parent. */
void lg_ask_for_target (GtkWidget *parent, LgScriptFunc take_script, LgPathFunc take_file);
