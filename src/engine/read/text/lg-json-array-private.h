/* A JSON array is copied with one element to a line, and is then read as JSON Lines are. */
#pragma once

#include "read/text/lg-text-private.h"

/* Returns: (transfer full): a line for each element of the array that @text is: the number of the
 * line that it starts on, a space, and the element. */
LgContent *lg_json_array_split (const LgText *text, GCancellable *cancellable, GError **error);
