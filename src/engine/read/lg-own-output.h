/* Rows that a job wrote out are marked, so that a glob does not take them for the next extract. */
#pragma once

#include <glib.h>

/* Marks the file as no extract for @project or, if that is NULL, for any. Does nothing on a file
 * system without extended attributes. */
void lg_own_output_mark (const char *path, const char *project);
gboolean lg_own_output_is_marked (const char *path, const char *project);

/* Notes on the file how its rows are written. The note holds only until the file changes. */
void lg_own_output_set_form (const char *path, const char *form);

/* Returns: (transfer full) (nullable) */
char *lg_own_output_dup_form (const char *path);
