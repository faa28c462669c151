/* Writes the graph to a file, off the main loop, and says so in the window of the worker's owner.
 */
#pragma once

#include <cairo.h>

#include "core/lg-worker.h"

/* Takes @recording and @xml. The end of @path chooses among them: .svg, .png or .xml. */
void lg_flow_export (LgWorker *worker, const char *path, cairo_surface_t *recording, char *xml);
