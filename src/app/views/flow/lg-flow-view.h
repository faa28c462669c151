/* The data-flow view: a graph to zoom, walk by keyboard and export, with the selected node's rules
 * beside it and the same pipeline as XML on a second tab. It fills the space that it is given, and
 * wants 420 pixels of height. For a template to name it, call g_type_ensure (LG_TYPE_FLOW_VIEW)
 * first.
 *
 * It leads to a table's rules by itself. For a job's rows it asks its owner:
 *   open-findings (const char *table, const char *code)   @code is NULL for all of them
 *   open-changes (const char *table, gboolean rejected)   the simulation result tables
 * The buttons for these are only shown if the signal has a handler. */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"

#define LG_TYPE_FLOW_VIEW (lg_flow_view_get_type ())
G_DECLARE_FINAL_TYPE (LgFlowView, lg_flow_view, LG, FLOW_VIEW, AdwBin)

/* Each keeps what it needs of its arguments. */

/* What @source would do in @mode; LG_MODE_DEFAULT is its own. It need not be saved in @config. */
void lg_flow_view_show_source (LgFlowView *self, LgConfig *config, const LgSource *source,
                               LgMode mode);

/* Moves a source's graph while its job runs; NULL once it has ended. Call it as often as
 * lg_worker_get_progress() changes. */
void lg_flow_view_set_progress (LgFlowView *self, const LgProgress *progress);

/* What a job did. */
void lg_flow_view_show_job (LgFlowView *self, LgConfig *config, LgResult *result);

/* Sources, the tables that they load, and the references between those. */
void lg_flow_view_show_project (LgFlowView *self, LgConfig *config);
