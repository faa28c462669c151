/* Users' text where there is no room for all of it. */
#pragma once

#include "value/lg-arena.h"

/* Returns: (transfer full): @text (nullable), or its start and "…" if it is longer. */
char *lg_dup_shortened (const char *text, guint max_characters);

/* Returns: whether @character takes no room, and is pasted in without anyone meaning it. */
gboolean lg_unichar_is_invisible (gunichar character);

/* Returns: @cell with those characters spelled out, as in 1<U+200B>2. */
LgCell lg_cell_make_visible (LgCell cell, LgArena *arena);

/* Returns: (transfer full): a value for a finding: shortened, and with them spelled out. */
char *lg_dup_shown (const char *text, guint max_characters);
