/* The files that `check` and `run` write on request: findings, accepted rows and rejected rows. */
#pragma once

#include "job/lg-job.h"
#include "lg-cli.h"

typedef struct
{
  char *findings;
  char *accepted;
  char *rejected;
  gboolean as_sent;
  char *layout;
  GPtrArray *inputs; /* paths that no output may replace */
  GPtrArray *tables; /* the names of those that the job loads; empty if they are not known */
} LgJobOutputs;

void lg_job_outputs_add (LgJobOutputs *outputs, LgCli *cli);
void lg_job_outputs_clear (LgJobOutputs *outputs);

/* Refuses, before @request runs, what could not be written or would replace one of its files. */
gboolean lg_job_outputs_check (LgJobOutputs *outputs, const LgRequest *request, GError **error);

/* For a job that cannot even start: it too leaves no earlier accepted rows to upload. */
void lg_job_outputs_give_up (const LgJobOutputs *outputs, const LgRequest *request);

gboolean lg_job_outputs_write (const LgJobOutputs *outputs, LgJob *job, GCancellable *cancellable,
                               GError **error);
