/* The dialog that changes how a table's or a source's files are read. */
#pragma once

#include "core/lg-check-target.h"

/* @config is a copy of the configuration, with the new settings. */
typedef void (*LgReadEditedFunc) (gpointer parent, LgConfig *config);

/* @path (nullable) is a file to show the ruler, the sheets and what is worked out for. */
void lg_read_dialog_show (GtkWidget *parent, const LgConfig *config, LgCheckTarget target,
                          const char *path, LgReadEditedFunc edited);
