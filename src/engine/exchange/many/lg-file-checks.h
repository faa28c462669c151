/* Many files, each checked by itself against the project as it stands. Calls with a GCancellable
 * block. */
#pragma once

#include "job/lg-job.h"
#include "store/lg-project.h"

typedef struct
{
  char *path;
  char *name;       /* for people: its path below the folder that all the files are in */
  char *table;      /* NULL for a zip of several files, or if none fits */
  char *source;     /* or NULL */
  LgResult *result; /* without findings and changes; failed, with no tables, if it could not run */
} LgFileCheck;

/* Sees a check while its result is whole. Returning FALSE ends them all with that error. */
typedef gboolean (*LgFileCheckFunc) (const LgFileCheck *check, gpointer data, GError **error);

/* Runs @request, which has no files, on each of @paths. Unless it has a source or @table is given,
 * each goes to the table and source that it fits. Its progress is of all the files. @seen may be
 * NULL. Returns: (transfer full) (element-type LgFileCheck) */
GPtrArray *lg_check_each (const LgRequest *request, const char *table, const GPtrArray *paths,
                          LgFileCheckFunc seen, gpointer data, GCancellable *cancellable,
                          GError **error);

/* Returns: (transfer full): the rules that the first readable one of @paths suggests. */
LgConfig *lg_suggest_for_files (const GPtrArray *paths, GCancellable *cancellable, GError **error);

/* Returns: (transfer full): a request for @check's file. It is refused if that has changed. */
LgRequest *lg_file_check_dup_request (const LgFileCheck *check, LgJobKind kind,
                                      const char *project);

/* Gives it the @result of the job that loaded its file, or tried to. */
void lg_file_check_set_result (LgFileCheck *check, const LgResult *result);

/* Returns: whether it passed or was partial, has not been saved, and its tables have keys. */
gboolean lg_file_check_can_be_loaded (const LgFileCheck *check, const LgConfig *config);

/* Returns: whether it has rows, did not fail, and is not history already by being saved. */
gboolean lg_file_check_can_be_history (const LgFileCheck *check);

/* Keeps the files that can be history, oldest first, each for its source: all of them or none. */
gboolean lg_file_checks_keep_as_history (const GPtrArray *checks, LgProject *project,
                                         const LgRequest *watch, GCancellable *cancellable,
                                         GError **error);
