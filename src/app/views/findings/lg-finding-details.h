/* The content of the pane below the findings' grid. */
#pragma once

#include <gtk/gtk.h>

#include "views/findings/lg-mending.h"

/* Returns: (transfer floating): the @count findings from position @first on, which are about one
 * row, in full; those of the rule with @code (nullable) come first. With the open project's @config
 * (nullable), an unknown code can be mapped. */
GtkWidget *lg_finding_details_new (const LgMending *mending, guint32 first, guint32 count,
                                   const char *code, const LgConfig *config);

/* Returns: (transfer floating) (nullable): the figures of a check, or the counts of an SQL rule by
 * its groups; NULL if @rule has neither. */
GtkWidget *lg_rule_figures_new (const LgRuleResult *rule);
