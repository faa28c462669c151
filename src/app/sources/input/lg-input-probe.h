/* A look at the file or query that an input would read now. */
#pragma once

#include "read/lg-reader.h"
#include "shell/lg-session.h"
#include "shell/lg-worker.h"

typedef struct
{
  LgJob *job;
  const LgTableResult *table; /* the job's: how the headers match without the input's map */
  LgReader *reader;
} LgInputProbe;

/* @done's result is an LgInputProbe. */
void lg_input_probe_run (LgWorker *worker, LgSession *session, const LgInput *input,
                         LgWorkDoneFunc done);
