/* What happens to the rows that a rule or guard finds: a rule's consequence, or a guard's threshold
 * and the consequence below it. It edits the item in place.
 *
 * Signal: changed (gpointer typed_in), as in lg-form.h. */
#pragma once

#include "core/lg-item.h"
#include "forms/lg-form.h"

#define LG_TYPE_CONSEQUENCE (lg_consequence_get_type ())
G_DECLARE_FINAL_TYPE (LgConsequence, lg_consequence, LG, CONSEQUENCE, GtkBox)

/* @item, which may be unset, must last until the next call. */
void lg_consequence_show (LgConsequence *self, LgItem item);

/* Returns: (nullable): what is wrong with the threshold that was typed. */
const char *lg_consequence_get_problem (LgConsequence *self);
