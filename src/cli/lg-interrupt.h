/* Ctrl-C and other requests to stop. The first cancels the work; the second ends the process. */
#pragma once

#include <gio/gio.h>

/* Call before any other thread starts. Returns: (transfer none): what those signals cancel. */
GCancellable *lg_interrupt_watch (void);

/* Returns: the exit status by which shells know the signal that came: 130 for Ctrl-C. */
int lg_interrupt_get_exit_status (void);
