/* The stored row that some cells name, though the reader does not give them as a record. */
#pragma once

#include "job/stages/lg-stages-private.h"

/* @cells are one for each of the extract's columns. Returns: the row, or LG_NO_ID. */
guint32 lg_load_find_stored_row (const LgLoad *load, const LgCell *cells, LgArena *arena);
