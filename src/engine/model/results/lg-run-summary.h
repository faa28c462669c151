/* What several jobs did together: those of a Run All, or of its commit or undo. */
#pragma once

#include "model/lg-result.h"

/* Derived changes count as additions and updates. A job that was stopped has no changes. */
typedef struct
{
  const char *name; /* of the source or table; NULL for the total */
  gint64 read, rejected;
  gint64 added, updated, deleted;
  gboolean has_changes; /* those three are known; a test does not work them out */
} LgRunFigures;

typedef struct
{
  GPtrArray *results; /* LgResult */
  LgStatus status;
  LgRunFigures total;
  GArray *sources; /* LgRunFigures, one for each result */
  GArray *tables;  /* LgRunFigures, for each that was read or changed */
} LgRunSummary;

/* Keeps a reference to @results (LgResult), which are in the order in which they ran. */
LgRunSummary *lg_run_summary_new (GPtrArray *results);
void lg_run_summary_free (LgRunSummary *summary);

/* Returns: as lg_result_get_ending(), for them all. */
const LgChoice *lg_run_summary_get_ending (const LgRunSummary *summary);

/* Returns: (transfer full): how the sources ended, and how many rows they rejected. */
char *lg_run_summary_dup_verdict (const LgRunSummary *summary);

/* Returns: (transfer full) (nullable): what was changed, then what would be. */
char *lg_run_summary_dup_changes (const LgRunSummary *summary);

JsonObject *lg_run_summary_to_json (const LgRunSummary *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRunSummary, lg_run_summary_free)
