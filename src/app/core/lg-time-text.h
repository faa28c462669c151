#pragma once

#include <glib.h>

/* Returns: (transfer full): @time in the local zone, with the locale's way of writing a date. */
char *lg_time_dup_text (GDateTime *time);
