/* The spellings of a column that probably mean the same, and the fixes that merge them. */
#pragma once

#include "model/fixes/lg-fix.h"
#include "value/lg-listing.h"

typedef struct
{
  char *text;
  gint64 count;
  gboolean is_doubtful; /* it differs in more than case, accents, spaces and punctuation */
  gboolean is_merged;   /* at first, unless it is doubtful */
} LgSpellingVariant;

typedef struct
{
  char *name;       /* what they become: at first, the commonest */
  GArray *variants; /* LgSpellingVariant, commonest first */
  gint64 count;
} LgVariantGroup;

/* Visits every row of @rows, which has the table's @column as its @listed one. Pairs that were
 * dismissed as near duplicates stay apart. Returns: (transfer full) (element-type LgVariantGroup):
 * the one with most cells first; NULL if it was cancelled. */
GPtrArray *lg_variant_groups_find (const LgTable *table, const char *column, const LgListing *rows,
                                   guint listed, GCancellable *cancellable, GError **error);

/* Returns: how many cells their fixes would change. */
gint64 lg_variant_groups_count_cells (const GPtrArray *groups);

/* Returns: (transfer full) (nullable): the fix that gives the merged variants the group's name;
 * NULL if that would change nothing. */
LgFix *lg_variant_group_make_fix (const LgVariantGroup *group, const char *column);
