/* The first lines of a file below a ruler. A click, or the space bar, sets or removes the place
 * where a column begins, and the ruler then emits "changed". */
#pragma once

#include <gtk/gtk.h>

#define LG_TYPE_RULER (lg_ruler_get_type ())
G_DECLARE_FINAL_TYPE (LgRuler, lg_ruler, LG, RULER, GtkWidget)

void lg_ruler_set_text (LgRuler *self, const char *text);

/* @widths (nullable) are valid, and as the read setting has them. */
void lg_ruler_set_widths (LgRuler *self, const char *const *widths);

/* Returns: (transfer full) (nullable): NULL if the lines are not divided. */
GStrv lg_ruler_dup_widths (LgRuler *self);
