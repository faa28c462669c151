/* A job while it runs. Nothing in state/ calls a stage. */
#pragma once

#include "job/lg-request-private.h"
#include "job/state/lg-load-private.h"
#include "store/lg-project.h"

/* What the sources of one Run All hand on to each other. */
typedef struct
{
  gint64 first_job;
  GPtrArray *pending;     /* LgChangeSet that earlier jobs worked out but did not save */
  GHashTable *state;      /* name -> GBytes, likewise */
  gboolean simulated;     /* the __s tables already belong to this run */
  gboolean skippable;     /* of the source that runs now */
  gboolean will_simulate; /* a source after it does */
  gint64 n_temporary_ids; /* that its jobs may have used */
  GHashTable *reserved;   /* see lg-reservations.c */

  /* Opening a project and reading its configuration cost as much as it has tables. */
  LgProject *project; /* the last job's connection, or NULL */
  LgConfig *config;
  gint64 data_version; /* of that connection, when it read that configuration */
} LgRunAll;

/* Work that must not grow faster than the rows, counted so that tests need no clock. */
typedef struct
{
  guint64 n_visits;    /* to rows, for references and deletions */
  guint64 n_sql_steps; /* of SQLite's, in the queries of rules */
} LgEffort;

struct _LgJob
{
  LgRequest *request;
  LgRunAll *run_all; /* or NULL; only while it runs */
  GCancellable *cancellable;
  struct _LgTimeLimit *time_limit; /* or NULL; it then owns the cancellable */
  LgProject *project;
  GMutex project_lock; /* for the scanners of a scan */
  GMutex reading_lock; /* once it has ended: for reading the extracts again */
  LgConfig *config;
  const LgSource *source;
  const LgPolicy *policy; /* of its strategy */
  gint64 now;
  gint64 start; /* monotonic */
  guint n_threads;
  gboolean validating; /* the extracts are the stored rows */
  gboolean lacks_figures;
  gboolean needs_changes;
  gboolean derives;          /* it looks for changes that its changes lead to */
  gint64 first_temporary_id; /* after those of a Run All's earlier jobs */
  GHashTable *key_maps;      /* LgKeyMap, or NULL */

  GPtrArray *loads; /* LgLoad: the tables with an extract, then those only related to them */
  guint n_extracts;
  GPtrArray *links;       /* LgLink */
  GHashTable *state;      /* name -> GBytes: what it leaves for later jobs */
  GHashTable *increments; /* a table's name -> what lg-increment.c extracted for it; or NULL */
  LgRowList *guard_log;
  GArray *simulated; /* LgOutboundRows, once they are gathered */
  LgResult *result;
  LgEffort effort;
  LgStage failed_at; /* LG_N_STAGES while nothing has failed it */

  guint n_traced_nodes;
  GByteArray *truths;     /* n_traced_nodes for each row that was judged */
  GArray *traced_indexes; /* guint32: which rows those are */
};

static inline LgLoad *
lg_job_get_load (const LgJob *job, guint index)
{
  return job->loads->pdata[index];
}

static inline gboolean
lg_load_may_add_rows (const LgLoad *load)
{
  return !load->job->validating && load->job->policy->adds_rows;
}

/* Returns: whether each record must bring a custom key or a survivor, beside its columns. */
static inline gboolean
lg_load_needs_side (const LgLoad *load)
{
  return load->job->policy->takes_pairs || load->result->input->custom_key->name != NULL;
}

/* lg-job-state.c */
LgLoad *lg_job_find_load (const LgJob *job, const char *table);
void lg_job_report (const LgJob *job, const LgLoad *load, LgStage stage, double fraction);
LgResult *lg_result_new_started (void);

/* Shares the time since @start (monotonic) among the tables, and brings the total up to date. */
void lg_job_charge (LgJob *job, LgStage stage, gint64 start);

/* Returns: the rejected records and held-back deletions so far. Neither is ever taken back within a
 * pass, so a round has settled if it leaves this as it was. */
gsize lg_job_count_fallen (const LgJob *job);

/* Only the first failure gives the job its reason. */
void lg_job_fail (LgJob *job, LgStage stage, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Returns: (transfer full): that a pattern gave up on the row with @key or, without one, on @row.
 */
char *lg_dup_runaway_message (guint32 row, const char *key);
gboolean lg_table_require_key (const LgTable *table, GError **error);

/* Returns: whether @source (nullable) reads @table, which has no key, from the workbook of one that
 * has. Its rows are then checked but not stored. Any other input needs a key. */
gboolean lg_source_only_checks (const LgSource *source, const LgConfig *config,
                                const LgTable *table);

/* Returns: (nullable): why the job cannot tell that @table lacks a row. */
const char *lg_job_explain_partial_view (const LgJob *job, const LgTable *table);

/* Returns: (transfer full): the settings, map and transforms for an extract called @name. */
LgInput *lg_job_combine_settings (const LgJob *job, const LgTable *table, const char *name);

/* What jobs leave for later ones, by name. */
char *lg_state_dup_name (const char *table, const char *kind, const char *subject);
gboolean lg_job_load_state (LgJob *job, const char *name, GBytes **value, GError **error);

/* lg-trace.c */
void lg_load_begin_trace (LgLoad *load);
void lg_job_trace (LgJob *job, guint32 index, const guint8 *truths);
