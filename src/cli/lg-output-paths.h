/* Keeps a command from writing over the files that it reads. */
#pragma once

#include <glib.h>

/* Refuses an @output that cannot be written, is a project, or is one of the paths in @inputs. */
gboolean lg_cli_check_output (const char *output, const GPtrArray *inputs, GError **error);

/* Returns: whether the two paths name one file, which need not exist yet. */
gboolean lg_cli_is_same_file (gconstpointer a, gconstpointer b);
