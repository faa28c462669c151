/* One row's way through a recorded job. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

typedef enum
{
  LG_FATE_UNTOUCHED, /* the job does not have the row, or its details are gone */
  LG_FATE_ACCEPTED,
  LG_FATE_DOUBTED,  /* accepted with findings, or deleted */
  LG_FATE_REJECTED, /* or its job was stopped */
} LgFate;

/* The listings have a row per step, in order, with columns for the stage, the column, its value
 * and what happened. */
typedef struct
{
  LgFate fate;
  char *headline;     /* what happened to the row, in a sentence */
  GPtrArray *reasons; /* sentences that say why and what changed, the gravest first */
  LgListing *steps;
  LgListing *brief_steps; /* with one step for all the cells as read */
} LgExplanation;

/* @key has a part for each of the table's key columns, in any spelling that the table would take.
 * The row is read again from the job's extract if that file is still the same. Blocks. */
LgExplanation *lg_job_explain (LgProject *project, gint64 job, const char *table,
                               const char *const *key, GCancellable *cancellable, GError **error);

void lg_explanation_free (LgExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgExplanation, lg_explanation_free)
