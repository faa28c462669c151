/* The open project, as the main thread knows it.
 *
 * Signals, both without arguments:
 *   config-changed   lg_session_get_config() gives a new configuration
 *   data-changed     stored rows, history or the audit log may have changed; follows config-changed
 */
#pragma once

#include "store/lg-project.h"

#define LG_TYPE_SESSION (lg_session_get_type ())
G_DECLARE_FINAL_TYPE (LgSession, lg_session, LG, SESSION, GObject)

typedef struct _LgEdits LgEdits;
typedef struct _LgRunner LgRunner;
typedef struct _LgJobLog LgJobLog;

/* Blocks, so it is called on a worker thread; the session then belongs to the main thread. */
LgSession *lg_session_open (const char *path, GError **error);

const char *lg_session_get_path (LgSession *self); /* absolute */
const char *lg_session_get_name (LgSession *self); /* for people */

/* Returns: (transfer none): the saved configuration. It is never changed: edit a copy, and take a
 * reference to keep it past config-changed or to hand it to a thread. */
LgConfig *lg_session_get_config (LgSession *self);

/* Each returns (transfer none) a part that lives as long as the session. */
LgEdits *lg_session_get_edits (LgSession *self);
LgRunner *lg_session_get_runner (LgSession *self);
LgJobLog *lg_session_get_job_log (LgSession *self);

/* Tells the other pages, through data-changed, that a job was recorded, committed or undone. */
void lg_session_notify_data_changed (LgSession *self);

/* Looks for changes made by another program, and emits the signals if there are any. */
void lg_session_refresh (LgSession *self);

/* For lg-edits.c, through which everything else saves. @config and @change are borrowed until
 * @callback, which is called after the signals. Saves happen in the order asked. */
void lg_session_save_config_async (LgSession *self, const LgConfig *config,
                                   const LgConfigChange *change, GAsyncReadyCallback callback,
                                   gpointer user_data);
gboolean lg_session_save_config_finish (LgSession *self, GAsyncResult *result, GError **error);

/* Returns: (transfer full): the name of the project at @path, for people. */
char *lg_session_dup_name_for_path (const char *path);
