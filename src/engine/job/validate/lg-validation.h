/* Validate: judges a source's configuration on a sample of each input, and records nothing. */
#pragma once

#include "job/lg-job.h"

#define LG_SAMPLE_ROWS 1000

typedef struct
{
  const char *code; /* docs/sources.md lists them */
  char *message;    /* what is wrong */
  GPtrArray *steps; /* sentences that mend it, in order */
  int offset;       /* its place in the query, in characters from 0; or -1 */
} LgFault;

typedef struct
{
  char *table;
  char *extract;     /* its name; NULL if none was read, and so is the sample */
  LgListing *sample; /* the row number, then the fields as read */
  GPtrArray *faults; /* LgFault */
} LgInputValidation;

typedef struct
{
  guint n_faults;    /* 0: it passes */
  GPtrArray *inputs; /* LgInputValidation, in the source's order */
} LgValidation;

/* Uses @request's project, source, clock and max_rows (0: LG_SAMPLE_ROWS). Its config, if any, is
 * an edit of the project's. Blocks.
 * Returns: (transfer full): NULL only if it was cancelled, or there is no such source to judge. */
LgValidation *lg_source_validate (const LgRequest *request, GCancellable *cancellable,
                                  GError **error);
void lg_validation_free (LgValidation *validation);

/* Returns: (transfer full): the outcome in one sentence. */
char *lg_validation_dup_verdict (const LgValidation *validation);

/* Gives the line and column of @fault's offset in @query, each from 1. */
void lg_fault_locate (const LgFault *fault, const char *query, guint *line, guint *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgValidation, lg_validation_free)
