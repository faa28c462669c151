/* The states that a rule or guard went through while it was edited, for Undo and Redo. */
#pragma once

#include "core/lg-item.h"

typedef struct _LgDraftHistory LgDraftHistory;

LgDraftHistory *lg_draft_history_new (LgItem first);
void lg_draft_history_free (LgDraftHistory *history);

/* Keeps a copy of @item, if it differs. A run of keystrokes in one @typed_in (nullable) is one
 * step. */
void lg_draft_history_record (LgDraftHistory *history, LgItem item, gconstpointer typed_in);

/* @by is -1 to undo, and 1 to redo. */
gboolean lg_draft_history_can_move (const LgDraftHistory *history, int by);

/* Returns: (transfer full): the state that it moved to. */
LgItem lg_draft_history_move (LgDraftHistory *history, int by);

/* Returns: whether the state is other than the first. */
gboolean lg_draft_history_is_changed (const LgDraftHistory *history);
