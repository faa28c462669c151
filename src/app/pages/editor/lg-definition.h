/* What a rule or guard tests: a form or, for a condition, the builder with its XML and SQL views.
 * It edits the draft in place, and may replace the draft's rule.
 *
 * Signals:
 *   changed (gpointer typed_in)   as in lg-form.h
 *   replaced ()                   the draft has a new rule; comes before "changed"
 */
#pragma once

#include "job/lg-job.h"
#include "pages/editor/lg-item-forms.h"

#define LG_TYPE_DEFINITION (lg_definition_get_type ())
G_DECLARE_FINAL_TYPE (LgDefinition, lg_definition, LG, DEFINITION, AdwBin)

/* Puts @below, once, under the form or the canvas. The builder's palette runs beside both. */
void lg_definition_put_above (LgDefinition *self, GtkWidget *below);

/* Returns: whether XML is one of its views of the draft. */
gboolean lg_definition_has_xml_view (LgDefinition *self);

/* @draft (nullable) must last until the next call. */
void lg_definition_show (LgDefinition *self, LgItemDraft *draft);

/* Shows the draft again, after it was changed elsewhere, if it is shown as text. */
void lg_definition_refresh_text (LgDefinition *self);

/* Returns: (nullable): what has yet to be filled in. */
const char *lg_definition_get_hint (LgDefinition *self);

/* Returns: (nullable): why XML that was typed could not be taken into the draft. */
const char *lg_definition_get_problem (LgDefinition *self);

/* As lg_builder_show_trace(). */
void lg_definition_show_trace (LgDefinition *self, LgJob *job, const guint8 *truths);
