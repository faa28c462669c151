/* The dialog that accepts a finding with a reason, or changes a waiver. */
#pragma once

#include <gtk/gtk.h>

#include "model/waivers/lg-waiver.h"

/* @config is borrowed, and @told says in a sentence what was done. */
typedef void (*LgFixedFunc) (GtkWidget *parent, LgConfig *config, const char *told);

/* @waiver is one of that table's, or a draft without a code, whose key and value are then offered
 * as what it may cover; with @is_about_value the value alone comes first. @fixed is given a
 * changed copy of @config, unless @parent is gone. */
void lg_edit_waiver (GtkWidget *parent, const LgConfig *config, const char *table,
                     const LgWaiver *waiver, gboolean is_about_value, LgFixedFunc fixed);
