/* Reading and changing a table's stored rows. A table or column that the project does not have yet,
 * as in a preview of unsaved edits, reads as empty or null. */
#pragma once

#include "model/lg-change-set.h"
#include "store/lg-project.h"

/* @cells are canonical, and valid during the call. */
typedef gboolean (*LgStoredRowFunc) (gint64 rowid, const LgCell *cells, gpointer data,
                                     GError **error);

/* Both return -1 on error. */
gint64 lg_stored_rows_count (LgProject *project, const char *table, GError **error);
gint64 lg_stored_rows_get_last_rowid (LgProject *project, const char *table, GError **error);

/* Returns: how many values a column has, counting no further than @most; -1 on error. */
gint64 lg_stored_rows_count_values (LgProject *project, const LgTable *table, guint column,
                                    gint64 most, GError **error);

/* Visits the first @max_rows rows (0: all) in rowid order, with the given @columns (indexes; NULL:
 * all). */
gboolean lg_stored_rows_scan (LgProject *project, const LgTable *table, const guint *columns,
                              guint n_columns, guint32 max_rows, LgStoredRowFunc func,
                              gpointer data, GError **error);

/* Visits the whole rows with these ascending @rowids. One that is absent is an error. */
gboolean lg_stored_rows_fetch (LgProject *project, const LgTable *table, const gint64 *rowids,
                               guint32 n_rowids, LgStoredRowFunc func, gpointer data,
                               GError **error);

/* The same, but @func may be called on a second thread, and so must not use the project. */
gboolean lg_stored_rows_fetch_many (LgProject *project, const LgTable *table, const gint64 *rowids,
                                    guint32 n_rowids, LgStoredRowFunc func, gpointer data,
                                    GError **error);

/* Returns: (transfer full): the first @max_rows rows (0: all), as people see their values. */
LgListing *lg_stored_rows_list (LgProject *project, const LgTable *table, guint32 max_rows,
                                GError **error);

/* Applies @changes, inside the caller's write transaction, and keeps the row index up to date. */
gboolean lg_stored_rows_apply (LgProject *project, const LgTable *table, LgChangeSet *changes,
                               GError **error);
