/* Suggested rules with their evidence, to tick or untick. */
#pragma once

#include <gtk/gtk.h>

#include "exchange/suggest/lg-suggest.h"

/* Returns: (transfer floating): a list, to be put in a scrolled window, that sets `ticked` in
 * @suggestions. Remove it when they are freed. */
GtkWidget *lg_suggestion_list_new (GPtrArray *suggestions, const LgInspection *inspection);
