/* An append-only list of packed rows that spills to a temporary file once it is large. */
#pragma once

#include "value/lg-row.h"

typedef struct _LgRowList LgRowList;

LgRowList *lg_row_list_new (guint n_cells);
LgRowList *lg_row_list_ref (LgRowList *list);
void lg_row_list_unref (LgRowList *list);

guint lg_row_list_get_n_cells (const LgRowList *list);
guint32 lg_row_list_get_n_rows (const LgRowList *list);

/* Both return the new row's index. A lack of space or memory is reported by lg_row_list_seal(). */
guint32 lg_row_list_append (LgRowList *list, const LgCell *cells);
guint32 lg_row_list_append_packed (LgRowList *list, const char *packed, gsize size);

/* Makes the rows readable, from any thread. Appending again invalidates the cells that were read,
 * and needs another seal. */
gboolean lg_row_list_seal (LgRowList *list, GError **error);

/* The cells are NUL-terminated. */
void lg_row_list_get (LgRowList *list, guint32 index, LgCell *cells);
const char *lg_row_list_get_packed (LgRowList *list, guint32 index, gsize *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRowList, lg_row_list_unref)
