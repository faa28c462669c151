/* The pages of the Profile view. Each is (transfer floating), and keeps no pointer it is given. */
#pragma once

#include <gtk/gtk.h>

#include "job/run/lg-delivery-profile.h"

/* The rows, every sum, and the groups whose totals moved most. */
GtkWidget *lg_profile_overview_new (const LgDeliveryProfile *profile);

/* One column's figures, histogram and commonest values. */
GtkWidget *lg_profile_column_new (const LgDeliveryProfile *profile,
                                  const LgColumnComparison *column);
