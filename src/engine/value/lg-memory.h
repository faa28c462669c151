/* GLib ends the program when an allocation fails. So whatever is about to grow with the data first
 * asks whether there is room, and can fail like anything else. */
#pragma once

#include <glib.h>

#define LG_ELEMENTS_BETWEEN_CHECKS 16384

/* Fails unless @size more bytes could be allocated, with some to spare for small things. */
gboolean lg_memory_check_room (guint64 size, GError **error);

/* For an array that grows one element at a time: whether it can go on. It asks only now and then.
 */
gboolean lg_memory_check_growth (GArray *array, GError **error);

/* Sets @error and returns FALSE. */
gboolean lg_fail_out_of_memory (GError **error);

/* The text of that error. */
const char *lg_memory_explain_lack (void);
