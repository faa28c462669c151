/* The controls that edit a source in place.
 *
 * Signals: changed (); table-changed (), as an input editor's; and delete (), when the user asks
 * for that. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_SOURCE_FORM (lg_source_form_get_type ())
G_DECLARE_FINAL_TYPE (LgSourceForm, lg_source_form, LG, SOURCE_FORM, AdwBin)

/* @source (nullable) and @session must outlive their use here. */
void lg_source_form_edit (LgSourceForm *self, LgSession *session, LgSource *source);

/* Scrolls to the top. */
void lg_source_form_go_to_start (LgSourceForm *self, gboolean focuses_name);

/* See lg_input_editor_mark_query(). @input is a position among the source's. */
void lg_source_form_mark_query (LgSourceForm *self, guint input, int offset);

/* Jobs, baselines and held rows know a source by its name, so one with jobs keeps it. */
void lg_source_form_set_standing (LgSourceForm *self, gboolean is_saved, gboolean has_jobs);

/* Adds an input for the first table in @config that @source does not load yet.
 * Returns: whether there was one. */
gboolean lg_source_add_next_input (LgSource *source, const LgConfig *config);
