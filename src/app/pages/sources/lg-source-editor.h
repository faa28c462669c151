/* Edits a copy of one source, as a form or as text, beside its data flow.
 *
 * Signals:
 *   changed ()   its name, or whether it has edits or can be saved, may have
 *   closed ()    the source is gone from the project */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_SOURCE_EDITOR (lg_source_editor_get_type ())
G_DECLARE_FINAL_TYPE (LgSourceEditor, lg_source_editor, LG, SOURCE_EDITOR, AdwBin)

/* Called once. @session must outlive the editor. */
void lg_source_editor_set_session (LgSourceEditor *self, LgSession *session);

/* Both drop any edits. A NULL @source starts a new one, for which the project needs a table. */
void lg_source_editor_open (LgSourceEditor *self, const LgSource *source);
void lg_source_editor_close (LgSourceEditor *self);

/* Returns: (nullable): the source with its edits. */
const LgSource *lg_source_editor_get_draft (LgSourceEditor *self);
gboolean lg_source_editor_has_edits (LgSourceEditor *self);
gboolean lg_source_editor_can_save (LgSourceEditor *self);

/* Judges the draft on a sample, and shows the outcome. */
void lg_source_editor_validate (LgSourceEditor *self);

/* Saves any edits once they pass validation, telling the user if not. @answer (nullable) then
 * returns whether it worked. */
void lg_source_editor_save (LgSourceEditor *self, GTask *answer);

/* Asks what to do with any edits. @answer returns FALSE if the user stays. */
void lg_source_editor_confirm_leave (LgSourceEditor *self, GTask *answer);
