/* Chooses parts of the configuration, shows what they bring with them, and writes the file. */
#pragma once

#include <adwaita.h>

#include "model/lg-config.h"

#define LG_TYPE_EXPORT_VIEW (lg_export_view_get_type ())
G_DECLARE_FINAL_TYPE (LgExportView, lg_export_view, LG, EXPORT_VIEW, AdwBin)

/* @name starts the file name that is suggested. */
void lg_export_view_set_config (LgExportView *self, LgConfig *config, const char *name);
