/* The remedies that the findings view offers for a value or a finding. */
#pragma once

#include "forms/lg-waiver-dialog.h"
#include "model/remedies/lg-value-remedies.h"

/* What is shown, and can be fixed. All of it is borrowed. */
typedef struct
{
  GtkWidget *view;
  const LgConfig *config;
  const LgTable *table; /* NULL if nothing can be fixed */
  LgResult *result;
  const LgTableResult *findings;
  LgListing *rows;       /* or NULL */
  LgValueGroups *groups; /* or NULL */
  LgFixedFunc fixed;
} LgRemedies;

/* The view's action that the controls below activate. It hands its target to lg_remedies_start().
 */
#define LG_REMEDIES_ACTION "findings.remedy"
#define LG_REMEDIES_TARGET "(uub)"

void lg_remedies_start (const LgRemedies *remedies, GVariant *target);

/* Returns: (transfer floating) (nullable): a button for each remedy that fits the value. */
GtkWidget *lg_remedies_create_bar (const LgRemedies *remedies, const LgValueGroup *group);

/* These are for the finding at @position. Each button is floating, or NULL if none fits: the one
 * that edits its waiver, and the one for its likeliest remedy. */
GtkWidget *lg_remedies_create_waiver_button (const LgRemedies *remedies, guint32 position);
GtkWidget *lg_remedies_create_first_button (const LgRemedies *remedies, guint32 position);
void lg_remedies_append_section (const LgRemedies *remedies, guint32 position, GMenu *menu);

/* lg-replace-dialog.c */
void lg_ask_for_replacement (const LgRemedies *remedies, const LgValueGroup *group);

/* Returns: (transfer full): the group's value in quotes, or that its cells are empty. */
char *lg_value_group_dup_title (const LgValueGroup *group);
