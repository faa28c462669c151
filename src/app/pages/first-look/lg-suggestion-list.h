/* Suggested rules with their evidence, to tick, untick or edit. */
#pragma once

#include <gtk/gtk.h>

#include "exchange/suggest/lg-suggest.h"

/* Returns: (transfer floating): a list, to be put in a scrolled window, that changes @suggestions.
 * It activates the action look.retyped when that changes a column's type. */
GtkWidget *lg_suggestion_list_new (GPtrArray *suggestions, LgInspection *inspection);
