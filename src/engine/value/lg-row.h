/* A row packed into bytes: for each cell a varint (0 for null, else length + 1) and, unless it is
 * null, its text and a NUL. Project files hold packed rows and their hashes, so neither may change
 * without a new format version. Cell flags are not kept. */
#pragma once

#include "value/lg-arena.h"

typedef struct
{
  guint64 low;
  guint64 high;
} LgRowHash;

/* Returns: a size that the packed row cannot exceed. */
gsize lg_row_measure (const LgCell *cells, guint n_cells);

/* Returns: the number of bytes written to @out. */
gsize lg_row_pack (const LgCell *cells, guint n_cells, char *out);

/* Returns: the end of the row, or NULL if the bytes before @end are not such a row. The cells
 * point into @packed and are NUL-terminated. */
const char *lg_row_unpack (const char *packed, const char *end, LgCell *cells, guint n_cells);

LgRowHash lg_row_hash (const char *packed, gsize size);

/* A key is the value itself if it has one part, and a packed row otherwise. It is null if any
 * part is. */
LgCell lg_key_pack (const LgCell *parts, guint n_parts, LgArena *arena);
void lg_key_unpack (LgCell key, LgCell *parts, guint n_parts);

/* Appends @cell as a JSON string, or null. */
void lg_cell_append_json (GString *out, LgCell cell);

/* Appends the parts as people are shown a key: with commas between them. */
void lg_key_append_text (GString *out, const LgCell *parts, guint n_parts);

/* Appends the parts as a JSON array, the form in which findings and changes give a key. */
void lg_key_append_json (GString *out, const LgCell *parts, guint n_parts);
