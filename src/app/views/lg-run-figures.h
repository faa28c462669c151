/* The figures of several jobs, as a list with columns and a total. */
#pragma once

#include <gtk/gtk.h>

#include "model/results/lg-run-summary.h"
#include "widgets/lg-verdict.h"

typedef enum
{
  LG_FIGURES_BY_SOURCE, /* each row leads to its job */
  LG_FIGURES_BY_TABLE,
  LG_FIGURES_CHANGES, /* only those, and only of the tables that have any */
} LgFiguresKind;

/* A run that passed is good only if each of its jobs is. */
LgTone lg_tone_for_run (const LgRunSummary *summary);

/* Returns: (transfer floating) */
GtkWidget *lg_run_figures_new (const LgRunSummary *summary, LgFiguresKind kind);
