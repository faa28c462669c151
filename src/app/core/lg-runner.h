/* Runs a project's recorded jobs, one at a time, and tells the user how they ended. A job goes on
 * while other pages are shown, and after its project or window has closed.
 *
 * @from is the widget that asked. If that is still showing when the job ends, the job's details
 * open. None of the calls that start work may be made while the worker is busy. */
#pragma once

#include <gtk/gtk.h>

#include "core/lg-session.h"
#include "core/lg-worker.h"

#define LG_TYPE_RUNNER (lg_runner_get_type ())
G_DECLARE_FINAL_TYPE (LgRunner, lg_runner, LG, RUNNER, GObject)

/* For the session; others call lg_session_get_runner(). */
LgRunner *lg_runner_new (LgSession *session);

/* Returns: (transfer none): to watch, not to run things on. */
LgWorker *lg_runner_get_worker (LgRunner *self);

/* Returns: what the latest work does, such as "Committing…". */
const char *lg_runner_get_title (LgRunner *self);

/* Gives @from an @error, or else the job's @result, which the session's data-changed follows. */
typedef void (*LgEndedFunc) (GtkWidget *from, LgResult *result, const GError *error);

/* Runs @request, and takes it. While @from is in the window, @ended tells the user how it went, and
 * the runner does not. */
void lg_runner_run (LgRunner *self, GtkWidget *from, LgRequest *request, const char *title,
                    LgEndedFunc ended);

/* A NULL @source runs them all. */
void lg_runner_run_source (LgRunner *self, GtkWidget *from, const char *source, LgMode mode);

/* @tables holds names, and is copied. */
void lg_runner_validate (LgRunner *self, GtkWidget *from, const GPtrArray *tables, LgOnly only);

/* With a @reason (nullable) it overrides what stopped @result. Otherwise no overrides apply. */
void lg_runner_run_again (LgRunner *self, GtkWidget *from, LgResult *result, LgMode mode,
                          const char *reason);

/* Each covers all of the Run All that @result is part of. */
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
