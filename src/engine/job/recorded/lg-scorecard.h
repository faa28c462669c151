/* How a source has done over time. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* The findings of one rule, guard or check. */
typedef struct
{
  char *table;
  char *code;
  char *name;
  gint64 total;
  gint64 *counts; /* one for each of the scorecard's deliveries */
} LgScoredRule;

typedef struct
{
  LgResult *result; /* with its job, time, status, surprises and sums; without findings */
  gint64 read, rejected;
  double rejected_share; /* from 0 to 1 */
  guint n_surprises;
} LgScoredDelivery;

typedef struct
{
  GArray *deliveries; /* LgScoredDelivery, oldest first */
  GArray *rules;      /* LgScoredRule: those with findings, the most first */
  gint64 read, rejected;
  guint n_surprises;
} LgScorecard;

/* It has the latest @limit deliveries of @source, saved or not. Jobs in a row on the same unchanged
 * files, such as a test, a simulation and its commit, are one delivery, and the last stands for it.
 * Returns: (transfer full) */
LgScorecard *lg_scorecard_load (LgProject *project, const char *source, guint limit,
                                GError **error);
void lg_scorecard_free (LgScorecard *scorecard);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgScorecard, lg_scorecard_free)
