/* What history keeps of a save that only adds rows, and very many. Another thread can work that out
 * while they are being inserted. */
#pragma once

#include "model/lg-change-set.h"
#include "store/lg-project.h"

typedef struct _LgHistoryDraft LgHistoryDraft;

/* @set must last, and stay as it is, until the draft is freed.
 * The thread first calls @before, if that is given, so that they do not take two cores.
 * Returns: NULL if it is no such set, or no thread can be started. */
LgHistoryDraft *lg_history_draft_start (const LgChangeSet *set, GHookFunc before, gpointer data);

/* Records the set as a saved one of @job. lg_history_record() then leaves it out. */
gboolean lg_history_draft_record (LgHistoryDraft *draft, LgProject *project, gint64 job,
                                  GError **error);
void lg_history_draft_free (LgHistoryDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgHistoryDraft, lg_history_draft_free)
