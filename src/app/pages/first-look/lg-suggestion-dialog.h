/* Edits one suggestion before it becomes a rule. */
#pragma once

#include <gtk/gtk.h>

#include "exchange/suggest/lg-suggest.h"

/* Saving changes and ticks @suggestion, one of @suggestions, and then calls @saved with @owner. The
 * dialog keeps a reference to each of @inspection, @suggestions and the GObject @owner. */
void lg_suggestion_dialog_present (GtkWidget *parent, LgInspection *inspection,
                                   GPtrArray *suggestions, LgSuggestion *suggestion,
                                   void (*saved) (gpointer owner), gpointer owner);
