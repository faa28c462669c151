/* Counting among flags that have a byte each. */
#pragma once

#include <glib.h>

/* Returns: how many of the @bytes are @wanted in the bits of @mask. */
gsize lg_count_bytes (const guint8 *bytes, gsize n_bytes, guint8 mask, guint8 wanted);
