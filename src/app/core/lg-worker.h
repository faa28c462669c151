/* Runs blocking calls off the main loop, for one owner. A newer call cancels the one before.
 *
 * Properties, to read and bind: "busy", "fraction" (-1 if unknown) and "text". */
#pragma once

#include "job/lg-job.h"
#include "store/lg-project.h"

#define LG_TYPE_WORKER (lg_worker_get_type ())
G_DECLARE_FINAL_TYPE (LgWorker, lg_worker, LG, WORKER, GObject)

/* One call, as its thread sees it. */
typedef struct _LgWork LgWork;

/* Runs on another thread, and touches no widget. It has failed if it sets @error; its result may
 * be NULL either way. */
typedef gpointer (*LgWorkFunc) (LgWork *work, gpointer input, GError **error);

/* Runs on the main thread, unless a newer call has replaced it or the owner is gone. @result is
 * borrowed: take a reference, or steal its fields. After lg_worker_cancel(), @error is
 * G_IO_ERROR_CANCELLED, unless the work had already succeeded. */
typedef void (*LgWorkDoneFunc) (gpointer owner, gpointer input, gpointer result,
                                const GError *error);

/* A kind of call; keep it in a static constant. Only `run` is required. */
typedef struct
{
  LgWorkFunc run;
  LgWorkDoneFunc done;
  GDestroyNotify free_input;
  GDestroyNotify free_result;
} LgWorkType;

/* Returns: (transfer none): a worker that is cancelled and freed when the GObject @owner is
 * disposed of. */
LgWorker *lg_worker_new (gpointer owner);

/* The same, but a newer call waits its turn. It is for exports, of which none may be dropped. */
LgWorker *lg_worker_new_queue (gpointer owner);

/* Takes @input. @project (nullable) is the path for lg_work_get_project(). */
void lg_worker_run (LgWorker *self, const LgWorkType *type, const char *project, gpointer input);

/* Runs a job with progress. Takes @request, which is @done's input; its result is the LgJob. */
void lg_worker_run_job (LgWorker *self, LgRequest *request, LgWorkDoneFunc done);

void lg_worker_cancel (LgWorker *self);

/* Cancels the call, and forgets it: its `done` is not called. */
void lg_worker_abandon (LgWorker *self);
gboolean lg_worker_is_busy (LgWorker *self);
gpointer lg_worker_get_owner (LgWorker *self);

/* Returns: (nullable): where a running job has got to; "fraction" is notified when it moves. */
const LgProgress *lg_worker_get_progress (LgWorker *self);

GCancellable *lg_work_get_cancellable (LgWork *work);
const char *lg_work_get_project_path (LgWork *work); /* as given to lg_worker_run() */

/* Returns: (transfer none): this call's own connection, cancelled with it and closed after it. */
LgProject *lg_work_get_project (LgWork *work, GError **error);

/* An LgWorkFunc without input. Returns: (transfer full): the project's version, as text. */
gpointer lg_work_read_version (LgWork *work, gpointer unused, GError **error);

/* Says how far the work has got. It is cheap: the main loop picks it up ten times a second. */
void lg_work_report (LgWork *work, double fraction, const char *text);

/* Makes @request report its progress to @work. */
void lg_work_watch_request (LgWork *work, LgRequest *request);
