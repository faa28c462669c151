/* Map This Code: adds a supplier's code to a lookup's map, from the finding about it. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-config.h"
#include "model/lg-finding.h"

/* Returns: (nullable): the lookup in which the value of @finding, about a record for the table
 * @name, could be mapped. */
const LgLookup *lg_find_lookup_to_map (const LgConfig *config, const char *name,
                                       const LgFinding *finding);

void lg_map_code (GtkWidget *parent, const char *lookup, const char *code);
