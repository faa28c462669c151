/* Rows that a job wrote out are marked, so that a glob does not take them for the next extract. */
#pragma once

#include <glib.h>

/* Marks the file as no extract for @project or, if that is NULL, for any. Does nothing on a file
 * system without extended attributes. */
void lg_own_output_mark (const char *path, const char *project);
gboolean lg_own_output_is_marked (const char *path, const char *project);
