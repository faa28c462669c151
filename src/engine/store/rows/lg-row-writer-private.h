/* Inserts many rows, a few dozen to each statement. */
#pragma once

#include "store/lg-project-private.h"

typedef struct _LgRowWriter LgRowWriter;

/* @target is what follows INSERT INTO, up to VALUES. */
LgRowWriter *lg_row_writer_new (LgProject *project, const char *target, const LgType *types,
                                guint n_columns);

/* Writes @table's columns to the table @name. With a @rowid_name, rows get the rowids given. */
LgRowWriter *lg_row_writer_new_for_table (LgProject *project, const char *name,
                                          const LgTable *table, const char *rowid_name);
void lg_row_writer_free (LgRowWriter *writer);

/* Returns: the next row's cells, to be filled in with canonical values. Their text must last as
 * long as the writer, or be in its arena. */
LgCell *lg_row_writer_get_cells (LgRowWriter *writer);
LgArena *lg_row_writer_get_arena (LgRowWriter *writer);
gboolean lg_row_writer_add (LgRowWriter *writer, gint64 rowid, GError **error);

/* Writes the rows that are still waiting. */
gboolean lg_row_writer_flush (LgRowWriter *writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRowWriter, lg_row_writer_free)
