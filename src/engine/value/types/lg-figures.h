/* Numbers inside sentences that are stored or written to files. They are spelled as the sentence's
 * language spells them, whatever the locale's number format. lg_count_format() is for the screen.
 */
#pragma once

#include <glib.h>

/* Returns: (transfer full): "1,204" */
char *lg_count_format_fixed (gint64 count);

/* Returns: (transfer full): "99.5%" */
char *lg_percent_format_fixed (double percent);
