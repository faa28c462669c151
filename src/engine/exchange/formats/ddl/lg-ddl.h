/* Rules from the definitions of the tables that extracts are loaded into. */
#pragma once

#include "model/lg-config.h"
#include "read/database/lg-catalogue.h"

/* As lg_import_read(), for statements that are in no file. */
LgConfig *lg_import_read_script (const LgTableScript *script, const LgConfig *base, gboolean prune,
                                 GPtrArray *left_out, GError **error);
