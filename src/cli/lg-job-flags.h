/* What `check` and `run` have in common: the flags that shape a job, and running it. */
#pragma once

#include "job/lg-job.h"
#include "lg-job-outputs.h"
#include "lg-read-flags.h"

typedef struct
{
  LgRequest *request; /* complete after lg_job_flags_parse(), but for its project or config */
  LgJobOutputs outputs;
  LgReadFlags read;
  char *strategy;
  char *threads;
  char *now;
  GStrv map;
  GStrv expected;
  GStrv overrides;
  GStrv tables;
  GStrv only;
} LgJobFlags;

/* Parses the command line, with the command's own @entries. The arguments after the first are
 * extracts. */
gboolean lg_job_flags_parse (LgJobFlags *flags, LgCli *cli, const GOptionEntry *entries,
                             const char *details, GError **error);
void lg_job_flags_clear (LgJobFlags *flags);

/* Adds figures that are written as CODE=VALUE. Errors name @flag. */
gboolean lg_job_flags_expect (LgRequest *request, const char *const *pairs, const char *flag,
                              GError **error);

/* Returns: whether the job has neither files nor a source, and so validates stored rows. */
gboolean lg_job_flags_lack_extract (const LgJobFlags *flags);

/* Checks the output paths, runs the job, writes the outputs and prints the result. */
LgExit lg_job_flags_run (LgJobFlags *flags, LgCli *cli, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgJobFlags, lg_job_flags_clear)
