/* A look at the file or query that an input would read now. */
#pragma once

#include "core/lg-session.h"
#include "core/lg-worker.h"
#include "read/lg-reader.h"

typedef struct
{
  LgJob *job;
  const LgTableResult *table; /* the job's: how the headers match without the input's map */
  LgReader *reader;
} LgInputProbe;

/* @done's result is an LgInputProbe. */
void lg_input_probe_run (LgWorker *worker, LgSession *session, const LgInput *input,
                         LgWorkDoneFunc done);
