/* Files that Loadgate wrote are marked, so that a glob does not take one for the next extract. */
#pragma once

#include <glib.h>

/* Does nothing on a file system without extended attributes. */
void lg_own_output_mark (int fd);
gboolean lg_own_output_is_marked (const char *path);
