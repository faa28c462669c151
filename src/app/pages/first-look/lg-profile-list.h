/* Each column's profile: its type, empties, distinct and commonest values, and a histogram. */
#pragma once

#include <gtk/gtk.h>

#include "exchange/suggest/lg-suggest.h"

/* Returns: (transfer floating): a list, to be put in a scrolled window. Choosing a type changes
 * @suggestions, and activates the action look.retyped. */
GtkWidget *lg_profile_list_new (LgInspection *inspection, GPtrArray *suggestions);

/* Takes @model, a GListModel, and @factory. Returns: (transfer floating): such a list of any rows.
 */
GtkWidget *lg_look_list_new (const char *name, gpointer model, GtkListItemFactory *factory);
