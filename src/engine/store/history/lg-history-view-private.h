/* Virtual tables over the rows of recorded jobs. A query that comes back to one, as a join does,
 * gets an index on the columns that it compares, for as long as it runs. */
#pragma once

#include "store/lg-project-private.h"

#define LG_VIEW_MAX_COLUMNS 16
#define LG_VIEW_ALL_JOBS (-1)

/* Sets of columns have a bit for each. Column 0 is the job. */
typedef struct
{
  const char *module;
  const char *declaration;
  guint n_columns;
  guint integers;  /* the others are text */
  guint selective; /* few rows share a value of these */

  /* Returns: (transfer full): a scan that stands before its first row, and gives @columns. */
  gpointer (*open) (LgProject *project, gint64 job, guint columns, GError **error);

  /* Returns: the next row's id, which is the same in every scan; 0 at the end; or -1. */
  gint64 (*step) (gpointer scan, GError **error);

  /* The cell lasts until the next step. */
  LgCell (*get) (gpointer scan, guint column);
  GDestroyNotify close;
} LgHistoryView;

/* Returns: SQLite's result code. */
int lg_history_view_register (LgProject *project, const LgHistoryView *view);
