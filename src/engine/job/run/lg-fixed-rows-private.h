/* The cells that fixes change in an extract. Fixes see cells trimmed, so a scan of the cells as
 * written takes them from here. */
#pragma once

#include "job/state/lg-job-private.h"

typedef struct _LgFixedCells LgFixedCells;

/* Reads the extract, if a fix has changed anything in it. The caller holds the reading lock. */
LgFixedCells *lg_load_gather_fixed_cells (LgLoad *load, GCancellable *cancellable, GError **error);
void lg_fixed_cells_free (LgFixedCells *fixed);

/* A record that this changes loses its text as written. */
void lg_fixed_cells_lay_over (const LgFixedCells *fixed, LgBatch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFixedCells, lg_fixed_cells_free)
