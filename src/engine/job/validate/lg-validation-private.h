#pragma once

#include "job/run/lg-run-private.h"
#include "job/sources/lg-sources-private.h"
#include "job/validate/lg-validation.h"

/* One input while it is validated. */
typedef struct
{
  const LgRequest *request;
  const LgConfig *config;
  const LgSource *source;
  const LgInput *input;
  const LgTable *table;
  GCancellable *cancellable;
  LgInputValidation *outcome;
  LgLoad *load; /* of a preview of the sample, once there is one */
} LgSampling;

LgFault *lg_sampling_add_fault (LgSampling *sampling, const char *code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void lg_fault_add_step (LgFault *fault, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns: whether a field or a transform gives @column. */
gboolean lg_sampling_brings (const LgSampling *sampling, const char *column);

/* Adds the steps that give @column a field. */
void lg_sampling_advise_bringing (const LgSampling *sampling, LgFault *fault, const char *column);

/* lg-validation-datasets.c */
void lg_sampling_judge_subject (LgSampling *sampling);
gboolean lg_sampling_judge_timestamps (LgSampling *sampling, GError **error);
