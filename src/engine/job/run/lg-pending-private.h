/* In a Run All that does not save, a job sees the changes of those before it: they are applied, and
 * taken back once it has been judged. Only those of tables that it can read are, or each job would
 * cost as much as all before it. */
#pragma once

#include "job/state/lg-job-private.h"

typedef struct
{
  LgJob *job;
  GHashTable *seen; /* LgTable */
  gboolean is_applied;
} LgPending;

LgPending lg_pending_new (LgJob *job);

/* Applies the changes of the tables that the job's source and its loads so far can read. */
gboolean lg_pending_apply (LgPending *pending, GError **error);

/* Takes them back. */
void lg_pending_clear (LgPending *pending);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgPending, lg_pending_clear)
