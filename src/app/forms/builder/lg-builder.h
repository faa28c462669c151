/* The condition builder: a palette of groups and columns, and a canvas of cards to drag.
 *
 * Signal: changed (gpointer typed_in), as in lg-form.h. */
#pragma once

#include <adwaita.h>

#include "forms/lg-column-values.h"
#include "job/lg-job.h"

#define LG_TYPE_BUILDER (lg_builder_get_type ())
G_DECLARE_FINAL_TYPE (LgBuilder, lg_builder, LG, BUILDER, AdwBin)

/* Puts @content beside the palette, and moves the canvas into @canvas_place, which is inside it. */
void lg_builder_surround (LgBuilder *self, GtkWidget *content, AdwBin *canvas_place);
void lg_builder_show_palette (LgBuilder *self, gboolean shown);

/* Shows a copy of @condition; NULL is an empty one. @table must last until the next call, and
 * @values may be NULL. With a NULL @table it shows nothing. */
void lg_builder_show (LgBuilder *self, const LgTable *table, LgColumnValues *values,
                      const LgCondition *condition, gboolean for_guard);

/* Returns: (transfer full) (nullable): the condition as it stands; NULL while it is empty. */
LgCondition *lg_builder_dup_condition (LgBuilder *self);

/* Returns: (nullable): what the user has to do before the condition can run. */
const char *lg_builder_get_hint (LgBuilder *self);

/* Puts counts on the cards, from a @job (nullable) that traced this condition. @truths (nullable)
 * are those of one of its rows. */
void lg_builder_show_trace (LgBuilder *self, LgJob *job, const guint8 *truths);
