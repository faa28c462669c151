/* Each column's profile: its type, empties, distinct and commonest values, and a histogram. */
#pragma once

#include <gtk/gtk.h>

#include "exchange/suggest/lg-profile.h"

/* Returns: (transfer floating): a list, to be put in a scrolled window. */
GtkWidget *lg_profile_list_new (LgProfile *profile);

/* Returns: (transfer floating): a list view of @n_rows rows, which @bind fills as they come into
 * view. It is called with the GtkListItem and @data, which lives as long as the view. */
GtkWidget *lg_look_list_new (const char *name, guint n_rows, GCallback bind, GCallback unbind,
                             gpointer data, GDestroyNotify destroy);
