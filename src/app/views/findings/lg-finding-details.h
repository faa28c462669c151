/* The content of the pane below the findings' grid. */
#pragma once

#include <gtk/gtk.h>

#include "views/findings/lg-remedies.h"

/* The findings of one row. All of it is borrowed. */
typedef struct
{
  const LgRemedies *remedies;
  guint32 first; /* in the table's list */
  guint32 count;
  const char *code;        /* of the selected rule, whose findings come first; or NULL */
  const LgConfig *config;  /* in which a code can be mapped; or NULL */
  gboolean has_remedy_bar; /* the remedies for that rule's value are above the grid already */
} LgFindingDetails;

/* Returns: (transfer full) (element-type guint32): the positions of those shown, in order. */
GArray *lg_finding_details_list (const LgFindingDetails *details);

/* Returns: (transfer floating) */
GtkWidget *lg_finding_details_new (const LgFindingDetails *details);

/* Returns: (transfer floating) (nullable): the figures of a check, or the counts of an SQL rule by
 * its groups; NULL if @rule has neither. */
GtkWidget *lg_rule_figures_new (const LgRuleResult *rule);
