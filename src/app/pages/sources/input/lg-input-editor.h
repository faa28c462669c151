/* Edits one of a source's inputs in place: its table, file or query, read settings, map,
 * transforms and dataset.
 *
 * Signals: changed (); table-changed (), once it has saved an edit of its table; and remove (),
 * when the user asks for that. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_INPUT_EDITOR (lg_input_editor_get_type ())
G_DECLARE_FINAL_TYPE (LgInputEditor, lg_input_editor, LG, INPUT_EDITOR, GtkBox)

/* @session and @input must outlive the editor. */
GtkWidget *lg_input_editor_new (LgSession *session, LgInput *input, gboolean can_remove);
LgInput *lg_input_editor_get_input (LgInputEditor *self);

/* With a maintenance job's @strategy, rows can be chosen by a condition. What the table lacks for
 * @strategy is shown. */
void lg_input_editor_set_strategy (LgInputEditor *self, LgStrategy strategy);

/* See lg_query_field_mark(). */
void lg_input_editor_mark_query (LgInputEditor *self, int offset);
