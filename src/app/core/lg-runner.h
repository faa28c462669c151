/* Runs a project's recorded jobs, one at a time, and tells the user how they ended. A job goes on
 * while other pages are shown, and after its project or window has closed.
 *
 * @from is the widget that asked. If that is still showing when the job ends, the job's details
 * open. None of the calls that start work may be made while the worker is busy. */
#pragma once

#include "core/lg-session.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_RUNNER (lg_runner_get_type ())
G_DECLARE_FINAL_TYPE (LgRunner, lg_runner, LG, RUNNER, GObject)

/* Returns: (transfer none): it lives as long as @session. */
LgRunner *lg_runner_for_session (LgSession *session);

/* Returns: (transfer none): to watch, not to run things on. */
LgWorker *lg_runner_get_worker (LgRunner *self);

/* Makes @row show all later work, and offer to cancel it. */
void lg_runner_show_in (LgRunner *self, LgProgressRow *row);

/* A NULL @source runs them all. */
void lg_runner_run_source (LgRunner *self, GtkWidget *from, const char *source, LgMode mode);

/* @tables holds names, and is copied. */
void lg_runner_validate (LgRunner *self, GtkWidget *from, const GPtrArray *tables, LgOnly only);

/* @overrides (nullable) holds codes, and is copied. No others apply. */
void lg_runner_run_again (LgRunner *self, GtkWidget *from, LgResult *result, LgMode mode,
                          const GPtrArray *overrides, const char *reason);
void lg_runner_commit (LgRunner *self, GtkWidget *from, LgResult *result);
void lg_runner_undo (LgRunner *self, GtkWidget *from, LgResult *result);

typedef enum
{
  LG_TURN_NONE, /* it has no part in what runs */
  LG_TURN_WAITING,
  LG_TURN_RUNNING,
  LG_TURN_DONE,
} LgTurn;

LgTurn lg_runner_get_turn (LgRunner *self, const char *source);

/* Returns: the outcome asked for the work that runs. */
LgMode lg_runner_get_mode (LgRunner *self);
