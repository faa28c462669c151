/* Variants: different spellings of what is probably one value. */
#pragma once

#include "value/lg-cell.h"

/* Sets @folded to @cell in small letters and without accents. Each run of spaces and punctuation
 * between words becomes @gap, such as " ", or "" to join the words; an apostrophe is just dropped.
 * Variants in case, punctuation, spacing and accents thus fold alike. */
void lg_variant_fold (LgCell cell, const char *gap, GString *folded);
char *lg_variant_dup_folded (const char *text, const char *gap);

/* Returns: how many characters must be added, dropped, changed or swapped with their neighbour to
 * turn @a into @b; or @limit + 1 if that is more than @limit. Takes time in proportion to the
 * length times the limit. */
guint lg_variant_distance (LgCell a, LgCell b, guint limit);

/* Returns: whether the runs of digits differ, as in “Depot 12” and “Depot 13”, which are no
 * variants. */
gboolean lg_variant_numbers_differ (LgCell a, LgCell b);
