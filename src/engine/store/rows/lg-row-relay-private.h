/* Hands the rows of a statement to a second thread, which types them and calls the caller's
 * function in their order. That is half the work of reading, and SQLite need not wait for it. */
#pragma once

#include "store/lg-project-private.h"
#include "store/lg-stored-rows.h"

typedef struct _LgRowRelay LgRowRelay;

/* @types is borrowed. */
LgRowRelay *lg_row_relay_new (const LgType *types, guint n_columns, LgStoredRowFunc func,
                              gpointer data);

/* Takes the current row of @statement: its rowid, then its columns. */
void lg_row_relay_add (LgRowRelay *relay, sqlite3_stmt *statement);

/* Waits for the rest, and frees @relay. No row is passed on after the function has failed. */
gboolean lg_row_relay_finish (LgRowRelay *relay, GError **error);
