#pragma once

#include <glib.h>

/* Sets @error as g_set_error() does. Returns: FALSE, for the caller to return. */
gboolean lg_fail (GError **error, GQuark domain, int code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
