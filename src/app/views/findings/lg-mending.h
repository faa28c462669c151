/* The remedies that the findings view offers for a value or a finding. */
#pragma once

#include "forms/lg-waiver-dialog.h"
#include "model/mending/lg-value-remedies.h"

/* What is shown, and can be mended. All of it is borrowed. */
typedef struct
{
  GtkWidget *view;
  const LgConfig *config;
  const LgTable *table; /* NULL if nothing can be mended */
  LgResult *result;
  const LgTableResult *findings;
  LgListing *rows;       /* or NULL */
  LgValueGroups *groups; /* or NULL */
  LgMendedFunc mended;
} LgMending;

/* The view's action that the controls below activate. It hands its target to lg_mending_start(). */
#define LG_MENDING_ACTION "findings.mend"
#define LG_MENDING_TARGET "(uub)"

void lg_mending_start (const LgMending *mending, GVariant *target);

/* Returns: (transfer floating) (nullable): a button for each remedy that fits the value. */
GtkWidget *lg_mending_create_bar (const LgMending *mending, const LgValueGroup *group);

/* Returns: (transfer floating) (nullable): a control with what fits the finding at @position. */
GtkWidget *lg_mending_create_button (const LgMending *mending, guint32 position);

/* lg-replace-dialog.c */
void lg_ask_for_replacement (const LgMending *mending, const LgValueGroup *group);

/* Returns: (transfer full): the group's value in quotes, or that its cells are empty. */
char *lg_value_group_dup_title (const LgValueGroup *group);
