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
  char *extract;    /* a path; or NULL */
  char *source;     /* that reads it, or else its own file; with neither, the stored rows */
  guint32 max_rows; /* 0: all */
  gboolean all_rules;
  gboolean with_passing; /* a rule's rows include those that do not break it */
  LgStoredCache *stored_cache;
} LgTrialSettings;

typedef struct
{
  LgJob *job;
  const LgTableResult *result;
  LgListing *listing;
  char *headline;
  char *detail; /* or NULL */
  LgMarkKind severity;
  gint64 n_rows_found;
  gboolean could_not_run;
  gboolean lacks_rows;  /* it ran on the stored rows, and there are none */
  gboolean needs_count; /* only lg_trial_count() can say whether the job would stop */
  double pressure;      /* a guard's count as a share of its threshold; else -1 */

  char *code; /* NULL if all rules ran */
  gboolean lists_findings;
  int marked_column;
} LgTrial;

LgTrialSettings *lg_trial_settings_copy (const LgTrialSettings *settings);
void lg_trial_settings_free (LgTrialSettings *settings);

/* An LgWorkFunc, from LgTrialSettings to an LgTrial. */
gpointer lg_trial_run (LgWork *work, gpointer input, GError **error);

/* The same on all rows and with all waivers, as a job would count. Its LgTrial has only a severity,
 * a detail, a pressure and n_rows_found. */
gpointer lg_trial_count (LgWork *work, gpointer input, GError **error);

LgTrial *lg_trial_ref (LgTrial *trial);
void lg_trial_unref (LgTrial *trial);

/* Returns: (nullable): how each term came out for the listing's row with @origin. */
const guint8 *lg_trial_get_truths (const LgTrial *trial, guint32 origin);

/* An LgMarkFunc. */
void lg_trial_mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark);

/* Sets the headline, "37 of the first 1,000 rows break this rule", and what goes with it, from the
 * rest of @trial. */
void lg_trial_word (LgTrial *trial, const LgTrialSettings *settings);

/* Sets what lg_trial_count() gives. */
void lg_trial_word_count (LgTrial *trial, const LgTrialSettings *settings);
