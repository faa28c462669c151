/* A changed value as text, "old → new", with the parts that differ marked. */
#pragma once

#include <pango/pango.h>

/* A cell shows so many characters of each value. The pane below the grid has the rest. */
#define LG_CHANGE_CHARACTERS_IN_CELL 160

/* Appends @value, or the word for null. */
void lg_grid_append_value (GString *text, PangoAttrList *attributes, const char *value,
                           guint max_characters);

/* Either value may be null. One that is too long first loses what it shares with the other.
 * Returns: the offset in @text of the space before the arrow, where a line may end. */
gsize lg_grid_append_change (GString *text, PangoAttrList *attributes, const char *old_value,
                             const char *new_value, guint max_characters);

/* Appends a paragraph for that pane: @title, the old value and the new. */
void lg_grid_append_titled_change (GString *text, PangoAttrList *attributes, const char *title,
                                   const char *old_value, const char *new_value);

gboolean lg_grid_value_is_longer (const char *value, guint max_characters);
