/* A frozen table for people to look at: rows as read, findings, changes, a query's result.
 * Reading a row is a memory access, so any thread may do it, the main loop too. Filtering and
 * sorting visit every row: call them from a worker thread. */
#pragma once

#include <gio/gio.h>

#include "value/lg-row-list.h"
#include "value/types/lg-type.h"

typedef struct _LgListing LgListing;

/* Fills one NUL-terminated cell per column. They must stay valid as long as @data. */
typedef void (*LgListingRowFunc) (gpointer data, guint32 origin, LgCell *cells);
typedef gboolean (*LgListingFilterFunc) (gpointer data, guint32 origin, const LgCell *cells);

/* @types: (nullable): one per title; they decide order and alignment. NULL means text. */
LgListing *lg_listing_new (const char *const *titles, const LgType *types, guint32 n_rows,
                           LgListingRowFunc get_row, gpointer data, GDestroyNotify destroy);

/* @rows must be sealed. */
LgListing *lg_listing_new_for_rows (const char *const *titles, const LgType *types,
                                    LgRowList *rows);

/* Returns: a listing with the columns of @model and as many rows, but with other cells. */
LgListing *lg_listing_new_like (const LgListing *model, LgListingRowFunc get_row, gpointer data,
                                GDestroyNotify destroy);
LgListing *lg_listing_ref (LgListing *listing);
void lg_listing_unref (LgListing *listing);

/* Says what a table means @column to hold, though cells as read may hold anything. A row is known
 * by its cells in the key columns, of which its number is one. Call it before @listing is shared.
 */
void lg_listing_declare_column (LgListing *listing, guint column, LgType meant, gboolean is_key);
gboolean lg_listing_is_key_column (const LgListing *listing, guint column);

/* Returns: whether the column was declared, or has another type than text. */
gboolean lg_listing_get_meant_type (const LgListing *listing, guint column, LgType *meant);

guint lg_listing_get_n_columns (const LgListing *listing);
const char *const *lg_listing_get_titles (const LgListing *listing);
LgType lg_listing_get_column_type (const LgListing *listing, guint column);
guint32 lg_listing_get_n_rows (const LgListing *listing);
void lg_listing_get_row (const LgListing *listing, guint32 position, LgCell *cells);

/* Returns: the row's position before any filtering or sorting. */
guint32 lg_listing_get_origin (const LgListing *listing, guint32 position);

/* Each returns a new listing, or NULL if cancelled. A search ignores case. Nulls sort last. */
LgListing *lg_listing_filter (LgListing *listing, LgListingFilterFunc keep, gpointer data,
                              GCancellable *cancellable, GError **error);
LgListing *lg_listing_search (LgListing *listing, const char *text, GCancellable *cancellable,
                              GError **error);
LgListing *lg_listing_sort (LgListing *listing, guint column, gboolean descending,
                            GCancellable *cancellable, GError **error);

/* Returns: a listing of the rows with these origins, in this order. */
LgListing *lg_listing_select (LgListing *listing, const guint32 *origins, guint32 n_origins);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgListing, lg_listing_unref)
