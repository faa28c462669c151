/* A table's enabled fixes, made ready for one extract. Any number of threads may use it. */
#pragma once

#include "model/fixes/lg-fix.h"
#include "value/lg-batch.h"
#include "value/types/lg-spelling.h"

typedef struct _LgFixer LgFixer;

/* Told of each cell that the fix with @index among the enabled ones changes. */
typedef void (*LgFixedFunc) (guint index, guint row, LgCell value, gpointer data);

/* Borrows all: for each of @table's columns, its place in the extract or -1, and its spelling.
 * With @trims, a replacement leaves no spaces at the ends of a cell. */
LgFixer *lg_fixer_new (const LgTable *table, const int *header_of, const LgSpelling *spellings,
                       gboolean trims);
void lg_fixer_free (LgFixer *fixer);

/* Returns: @batch itself if no fix changes it, and else a copy in its arena. @func may be NULL. */
LgBatch *lg_fixer_apply (const LgFixer *fixer, LgBatch *batch, LgFixedFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFixer, lg_fixer_free)
