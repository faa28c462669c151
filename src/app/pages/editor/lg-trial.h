/* One run of "Run on N rows": a job that records nothing, and what to show of it. */
#pragma once

#include "core/lg-item.h"
#include "core/lg-worker.h"
#include "widgets/grid/lg-grid.h"

typedef struct
{
  char *project;
  LgConfig *config; /* with the unsaved item in it */
  char *table;
  char *code;       /* the rule or guard being edited */
  char *extract;    /* a path; or else */
  char *source;     /* whose file to read; with neither, the stored rows */
  guint32 max_rows; /* 0: all */
  gboolean all_rules;
  gboolean with_passing; /* a rule's rows include those that do not break it */
} LgTrialSettings;

typedef struct
{
  LgJob *job;
  const LgTableResult *result;
  LgListing *listing;
  char *headline;
  char *detail; /* or NULL */
  LgMarkKind severity;
  gboolean could_not_run;
  double pressure; /* a guard's count as a share of its threshold; else -1 */

  char *code; /* NULL if all rules ran */
  gboolean lists_findings;
  int marked_column;
} LgTrial;

void lg_trial_settings_free (LgTrialSettings *settings);

/* An LgWorkFunc, from LgTrialSettings to an LgTrial. */
gpointer lg_trial_run (LgWork *work, gpointer input, GError **error);
LgTrial *lg_trial_ref (LgTrial *trial);
void lg_trial_unref (LgTrial *trial);

/* Returns: (nullable): how each term came out for the listing's row with @origin. */
const guint8 *lg_trial_get_truths (const LgTrial *trial, guint32 origin);

/* An LgMarkFunc. */
void lg_trial_mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark);

/* Sets the headline, "37 of the first 1,000 rows break this rule", and what goes with it, from the
 * rest of @trial. */
void lg_trial_word (LgTrial *trial, const LgTrialSettings *settings, gint64 n_rows_found);
