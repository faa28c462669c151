/* Taking a table's key out of its rows. */
#pragma once

#include "model/lg-change-set.h"
#include "store/lg-sql-private.h"

/* Where a table's key lies in its rows. */
typedef struct
{
  guint n_parts;
  guint *columns;
  LgType *types;
  LgCell *parts; /* those of the last row picked from */
} LgKeyPicker;

void lg_key_picker_init (LgKeyPicker *picker, const LgTable *table);
void lg_key_picker_clear (LgKeyPicker *picker);

/* Returns: the row's packed key, which may point into @cells. */
LgCell lg_key_picker_pick (LgKeyPicker *picker, const LgCell *cells, LgArena *arena);

/* Reads a row of @set only as far as its key reaches, and leaves the other @cells as they are. */
void lg_change_set_read_key_cells (const LgChangeSet *set, guint32 row, LgCell *cells);

/* Binds the parts, from parameter 1 on. */
void lg_key_picker_bind (const LgKeyPicker *picker, sqlite3_stmt *statement);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgKeyPicker, lg_key_picker_clear)
