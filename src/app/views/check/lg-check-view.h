/* Runs a check and shows it: the verdict, questions, findings and changes, or why it could not run.
 *
 * Signals:
 *   changed ()                   the run, its table or whether it is current has changed
 *   check-again ()               the user asks for that
 *   exporting ()                 a file is about to be written from the run
 *   answered (LgConfig *config)  the user settled a question; @config is to be kept, and checked
 */
#pragma once

#include <adwaita.h>

#include "views/check/lg-check-run.h"

#define LG_TYPE_CHECK_VIEW (lg_check_view_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckView, lg_check_view, LG, CHECK_VIEW, AdwBin)

/* Takes @request. @config is what it runs with, and @table (nullable) the one its file is for. */
void lg_check_view_run (LgCheckView *self, LgRequest *request, LgConfig *config, const char *table);

/* Drops the run, and shows that @worker prepares another. */
void lg_check_view_wait_for (LgCheckView *self, LgWorker *worker, const char *title);

/* Drops the run, and shows why there is none. */
void lg_check_view_show_error (LgCheckView *self, const GError *error);

/* Returns: (transfer none) (nullable) */
LgCheckRun *lg_check_view_get_run (LgCheckView *self);

/* Returns: the index, in the run's result, of the table shown. */
guint lg_check_view_get_table (LgCheckView *self);

/* Returns: whether a file has changed on disk since the run. */
gboolean lg_check_view_is_outdated (LgCheckView *self);

/* These are for lg-amending.h. The configuration is NULL while none is being checked. */
const LgConfig *lg_check_view_get_config (LgCheckView *self);
gboolean lg_check_view_is_of_project (LgCheckView *self);

/* Leaves the result in sight during the next check, and the user's place in it afterwards. */
void lg_check_view_keep_place (LgCheckView *self);
gboolean lg_check_view_awaits_check (LgCheckView *self);

/* Shows the verdict of the job that was run after the check. */
void lg_check_view_show_outcome (LgCheckView *self, const LgResult *result);
void lg_check_view_show_changes (LgCheckView *self);
void lg_check_view_add_verdict_button (LgCheckView *self, GtkWidget *button);

/* Returns: (transfer none): a worker, owned by the view, whose progress it shows. */
LgWorker *lg_check_view_begin_export (LgCheckView *self);
