/* What a fix would change, before it is added. */
#pragma once

#include "model/fixes/lg-fix.h"
#include "value/lg-listing.h"

#define LG_N_FIX_EXAMPLES 6

typedef struct
{
  gint64 n_cells;
  guint n_examples;                /* each of another value */
  char *before[LG_N_FIX_EXAMPLES]; /* NULL for an empty cell */
  char *after[LG_N_FIX_EXAMPLES];
} LgFixTrial;

/* Tries @fix, which names no row, on @rows: an extract of @table, listed with its @headers
 * (LgMapping). Returns: (transfer full): NULL if the fix is not valid, or it was cancelled. */
LgFixTrial *lg_fix_try (const LgFix *fix, const LgTable *table, const GPtrArray *headers,
                        const LgListing *rows, GCancellable *cancellable, GError **error);
void lg_fix_trial_free (LgFixTrial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFixTrial, lg_fix_trial_free)
