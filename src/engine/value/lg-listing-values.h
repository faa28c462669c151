/* The values in a listing's column: which there are, how often, and the rows that have them. */
#pragma once

#include "value/lg-listing.h"

/* Counting keeps this many values in memory, however many there are. */
#define LG_MAX_COUNTED_VALUES 20000

/* Keeps the rows whose cell in @column is one of @values, or is none of them if @excludes. */
typedef struct
{
  guint column;
  GPtrArray *values; /* text; NULL for null */
  gboolean excludes;
} LgValueFilter;

LgValueFilter *lg_value_filter_new (guint column);
LgValueFilter *lg_value_filter_copy (const LgValueFilter *filter);
void lg_value_filter_free (LgValueFilter *filter);
gboolean lg_value_filter_has (const LgValueFilter *filter, const char *value);
void lg_value_filter_set_has (LgValueFilter *filter, const char *value, gboolean has);

/* Returns: the rows that pass all of @filters (LgValueFilter), or NULL if cancelled. */
LgListing *lg_listing_filter_values (LgListing *listing, const GPtrArray *filters,
                                     GCancellable *cancellable, GError **error);

typedef struct
{
  const char *value; /* NULL for null; it lasts as long as the listing and the chosen values */
  guint32 count;     /* exact */
} LgValueCount;

typedef struct
{
  GArray *counts; /* LgValueCount */
  gboolean has_more;
} LgValueCounts;

/* Counts the values of @chosen's column that contain @search, in any case; null is found only by
 * "". The first is the one that equals @search, or null; the commonest follow, up to @max_values in
 * all. Those of @chosen that are found are listed besides, even if no row has them. Returns: NULL
 * if cancelled. */
LgValueCounts *lg_listing_count_values (LgListing *listing, const LgValueFilter *chosen,
                                        const char *search, guint max_values,
                                        GCancellable *cancellable, GError **error);
void lg_value_counts_free (LgValueCounts *counts);

/* Returns: whether @column is one of numbers: by its type, or else by a sample of its cells. */
gboolean lg_listing_holds_numbers (const LgListing *listing, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgValueFilter, lg_value_filter_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgValueCounts, lg_value_counts_free)
