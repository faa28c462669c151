/* Users' text where there is no room for all of it. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): @text (nullable), or its start and "…" if it is longer. */
char *lg_dup_shortened (const char *text, guint max_characters);
