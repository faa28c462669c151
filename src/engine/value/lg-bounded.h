/* Users' text in findings and results, where one huge cell would be repeated many times. A text of
 * more than LG_BOUNDED_SIZE bytes keeps its start and its end, and says how much is left out. */
#pragma once

#include "value/lg-arena.h"

#define LG_BOUNDED_SIZE 10000

LgCell lg_cell_bound (LgCell cell, LgArena *arena);

/* The same for each string in a JSON array or object, which stays JSON. */
LgCell lg_cell_bound_json (LgCell json, LgArena *arena);

/* Returns: (transfer full): NULL if @text is. */
char *lg_dup_bounded (const char *text);

/* Returns: whether @text (nullable) is one that was shortened, and so equals no cell. */
gboolean lg_text_has_gap (const char *text);

/* Returns: whether @bounded is what lg_dup_bounded() makes of @cell. */
gboolean lg_cell_matches_bounded (LgCell cell, const char *bounded);
