/* The question that comes before an import that weakens protection. */
#pragma once

#include <gtk/gtk.h>

/* Lists @weakening (LgDifference), and calls @agreed with @from and the user's reason. */
void lg_ask_to_weaken (GtkWidget *from, const GPtrArray *weakening,
                       void (*agreed) (GtkWidget *from, const char *reason));
