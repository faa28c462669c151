/* Desktop notifications, for runs that nobody watches. */
#pragma once

#include <glib.h>

/* Tells of each of @results (LgResult) that failed or was skipped, unless its source in the project
 * at @path is set not to. Says on standard error if there is no desktop to tell. */
void lg_desktop_tell_failures (const char *path, const GPtrArray *results);
