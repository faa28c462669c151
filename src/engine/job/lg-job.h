/* The one runner behind the window, the command line, the API, previews and hand edits. Every call
 * that takes a GCancellable blocks: the window makes it on a worker thread. */
#pragma once

#include "model/lg-config.h"
#include "model/lg-result.h"
#include "read/lg-extract.h"
#include "store/lg-stored-cache.h"

#define LG_JOB_ERROR (lg_job_error_quark ())
GQuark lg_job_error_quark (void);

typedef enum
{
  LG_JOB_ERROR_REQUEST,  /* it cannot run as asked */
  LG_JOB_ERROR_REFUSED,  /* a commit or undo */
  LG_JOB_ERROR_NOT_DUE,  /* another process has made this scheduled run */
  LG_JOB_ERROR_OUTDATED, /* the project or a file is not as the request expects */
} LgJobError;

/* Returns: FALSE, having set @error to LG_JOB_ERROR_REQUEST. */
gboolean lg_job_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

typedef enum
{
  LG_JOB_CHECK,    /* like test_mode, but it records nothing */
  LG_JOB_DRY_RUN,  /* the same, and it says what would change */
  LG_JOB_RUN,      /* recorded, in its mode */
  LG_JOB_BASELINE, /* recorded in test_mode; later extracts are compared with it */
} LgJobKind;

typedef enum
{
  LG_ONLY_REQUIRED = 1 << 0,
  LG_ONLY_REFERENCES = 1 << 1,
  LG_ONLY_LOOKUPS = 1 << 2,
  LG_ONLY_SQL = 1 << 3,
} LgOnly;

typedef struct
{
  const char *source; /* or NULL */
  const char *table;  /* or NULL */
  LgStage stage;
  double fraction; /* of the stage, or -1 if unknown */
  gint64 rows;     /* read so far */
} LgProgress;

/* Called from any thread, but never twice at once. */
typedef void (*LgProgressFunc) (const LgProgress *progress, gpointer data);

/* It owns its fields. With neither extracts nor a source, it validates the stored rows. */
typedef struct
{
  LgJobKind kind;
  char *project;    /* a path; NULL: nothing is stored, and config is required */
  LgConfig *config; /* stands in for the project's, in a job that records nothing */
  char *source;
  GPtrArray *extracts;  /* see lg_request_add_file() */
  LgReadSettings *read; /* laid over the table's and the source's; never NULL */
  GPtrArray *map;       /* LgMapping, likewise */
  LgMode mode;
  LgStrategy strategy;
  gboolean by_hand; /* an edit in the window: checks, which judge whole extracts, do not apply */
  gboolean is_old_file; /* set by lg_old_files_read(): it is measured, and compared with nothing */
  GPtrArray *overrides; /* codes, each alone or as TABLE.CODE */
  char *reason;
  GPtrArray *expected; /* see lg_request_expect() */
  gboolean asks_later; /* a job that records nothing may lack such a figure: its check is not_run */
  char *out_folder;
  char *comment;           /* for its reports; or NULL */
  gboolean keeps_evidence; /* as a recorded job does: its files' SHA-256, and its rejected rows */
  char *layout;     /* a value that the tables' layout of this name cannot write is a finding */
  gint64 now;       /* microseconds since 1970; 0: the real time */
  guint n_threads;  /* at most; 0: one per core */
  guint32 max_rows; /* a preview; 0: all */
  gboolean full;    /* an incremental source extracts all its rows */
  gint64 due_at;    /* the time in the source's schedule that this run is for; else 0 */
  gboolean is_unattended; /* nobody is there to cancel it, so the project's time limit applies */
  guint time_limit;       /* in seconds, in place of that one; 0: none */

  /* For a job that someone agreed to on the strength of what they saw. It is refused unless the
   * project is still at this lg_project_dup_version(), and the files are those of this result. */
  char *expected_version; /* or NULL */
  LgResult *checked;      /* or NULL */

  GPtrArray *tables; /* names of the stored tables to validate; empty: all */
  LgOnly only;       /* 0: every kind of rule */
  char *only_code;   /* runs only this rule or guard, even if disabled, and traces its condition */
  LgStoredCache *stored_cache; /* shared by previews, which record nothing; or NULL */

  LgProgressFunc progress;
  gpointer progress_data;
} LgRequest;

LgRequest *lg_request_new (LgJobKind kind, const char *project);
LgRequest *lg_request_copy (const LgRequest *request);
void lg_request_free (LgRequest *request);

/* Returns: (transfer full): the request's own configuration, if it is valid, or else its project's.
 */
LgConfig *lg_request_load_config (const LgRequest *request, GError **error);

/* @table may be NULL if there is only one, or for a zip whose members are named after tables. */
void lg_request_add_file (LgRequest *request, const char *table, const char *path);
void lg_request_add_extract (LgRequest *request, const char *table, LgExtract *extract);

/* Gives the @figure that a total asks for, or with NULL takes it back. @code may be TABLE.CODE. */
void lg_request_expect (LgRequest *request, const char *code, const char *figure);
const char *lg_request_find_expected (const LgRequest *request, const char *table,
                                      const char *code);

/* Returns: whether @name is @code, alone or as TABLE.CODE. */
gboolean lg_code_is_named (const char *name, const char *table, const char *code);

/* Returns: (transfer full): a request that repeats a recorded job, on its files as they are now. */
LgRequest *lg_request_new_again (const char *project, const LgResult *result);

/* A job that has ended. It can still read its extracts. */
typedef struct _LgJob LgJob;

/* Returns: (transfer full): the job, whatever its status; NULL if it could not run or was
 * cancelled, and then nothing was recorded or changed. A job that reaches its time limit is
 * recorded as failed, without any table. */
LgJob *lg_job_run (const LgRequest *request, GCancellable *cancellable, GError **error);
LgJob *lg_job_ref (LgJob *job);
void lg_job_unref (LgJob *job);

LgResult *lg_job_get_result (LgJob *job);

/* Returns: whether a total did not run for want of its figure, so that saving would be refused. */
gboolean lg_job_lacks_figures (LgJob *job);

/* Returns: whether a job in @mode goes as far as @stage. */
gboolean lg_job_mode_runs_stage (LgMode mode, LgStage stage);

/* Runs every source, parents first, with @request's mode and settings. A source that cannot run
 * is recorded as skipped or failed. @status is that of the whole run.
 * Returns: (transfer full) (element-type LgResult) */
GPtrArray *lg_job_run_all (const LgRequest *request, LgStatus *status, GCancellable *cancellable,
                           GError **error);

/* Returns: (transfer full): @table's rows as read: the row number, then a column for each of the
 * result's headers. A row's origin is its findings' index. */
LgListing *lg_job_list_rows (LgJob *job, const char *table, GCancellable *cancellable,
                             GError **error);
gboolean lg_job_is_rejected (LgJob *job, const char *table, guint32 index);

typedef enum
{
  LG_EXPORT_ACCEPTED,         /* as they would be stored */
  LG_EXPORT_ACCEPTED_AS_SENT, /* with the extract's headers, spellings and separator */
  LG_EXPORT_REJECTED,         /* as written */
} LgExport;

/* Writes rows of @table as CSV; JSON Lines stay so if @path ends in .jsonl. With a NULL @table it
 * writes them all, to NAME.TABLE.csv if there are several. Accepted rows of a failed job are
 * refused. */
gboolean lg_job_export (LgJob *job, const char *table, LgExport what, const char *path,
                        GCancellable *cancellable, GError **error);

/* How each group and term of only_code's condition came out. Nodes are numbered in pre-order. */
guint lg_job_get_n_traced_nodes (LgJob *job);
gint64 lg_job_count_truth (LgJob *job, guint node, LgTruth truth);

/* Returns: (nullable): an LgTruth per node for the row with @index; NULL if it was not judged. */
const guint8 *lg_job_get_truths (LgJob *job, guint32 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRequest, lg_request_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgJob, lg_job_unref)
