/* What the stages of a job share. */
#pragma once

#include "job/lg-job.h"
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
} LgRunAll;

struct _LgJob
{
  LgRequest *request;
  LgRunAll *run_all; /* or NULL; only while it runs */
  GCancellable *cancellable;
  LgProject *project;
  GMutex project_lock; /* for the workers of a scan */
  GMutex reading_lock; /* once it has ended: for reading the extracts again */
  LgConfig *config;
  const LgSource *source;
  gint64 now;
  gint64 start; /* monotonic */
  guint n_threads;
  gboolean validating; /* the extracts are the stored rows */
  gboolean needs_changes;
  gboolean derives;          /* it looks for changes that its changes lead to */
  gboolean is_unsettled;     /* a guard or a derived change has just had something rejected */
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
  LgStrategy strategy = load->job->result->strategy;

  return !load->job->validating
         && (strategy == LG_STRATEGY_MERGE || strategy == LG_STRATEGY_REPLACE);
}

typedef struct
{
  char *table;
  char *path;
  LgExtract *extract;
} LgRequestedExtract;

/* lg-request.c */
void lg_mappings_overlay (GPtrArray *mappings, const GPtrArray *over);

/* Each refuses a job that does not find what its request expects, inside the job's transaction. */
gboolean lg_job_check_version (const LgJob *job, GError **error);
gboolean lg_job_check_stamps (const LgJob *job, GError **error);

/* lg-job.c */
LgJob *lg_job_run_within (const LgRequest *request, LgRunAll *run_all, GCancellable *cancellable,
                          GError **error);

/* Returns: (transfer full): a job whose extracts can be read. It judges and records nothing. */
LgJob *lg_job_open (const LgRequest *request, GCancellable *cancellable, GError **error);
LgLoad *lg_job_find_load (const LgJob *job, const char *table);
void lg_job_report (const LgJob *job, const LgLoad *load, LgStage stage, double fraction);
LgResult *lg_result_new_started (void);

/* Shares the time since @start (monotonic) among the tables, and brings the total up to date. */
void lg_job_charge (LgJob *job, LgStage stage, gint64 start);
const char *lg_job_explain_giving_up (void);

/* Prepares a statement with users' SQL in it, in which '${Now.DateUtc}' and its like are the job's.
 */
sqlite3_stmt *lg_job_prepare_sql (LgJob *job, GString *sql, GError **error);

/* Only the first failure gives the job its reason. */
void lg_job_fail (LgJob *job, LgStage stage, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Returns: FALSE, having set @error to LG_JOB_ERROR_REQUEST. */
gboolean lg_job_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* lg-settings.c */
LgMode lg_request_get_mode (const LgRequest *request, const LgSource *source);
gboolean lg_request_check_reason (const LgRequest *request, GError **error);
gboolean lg_job_settle_request (LgJob *job, GError **error);
gboolean lg_job_check_overrides (const LgJob *job, GError **error);
gboolean lg_job_is_overridden (const LgJob *job, const LgLoad *load, const LgStep *step);

/* lg-inputs.c: makes a load for each extract. */
gboolean lg_job_open_inputs (LgJob *job, GError **error);
gboolean lg_table_require_key (const LgTable *table, GError **error);

/* Returns: (transfer full): the settings, map and transforms for an extract called @name. */
LgInput *lg_job_combine_settings (const LgJob *job, const LgTable *table, const char *name);

/* Returns: the table's load; a new one, without an extract, if the job has none. */
LgLoad *lg_job_ensure_load (LgJob *job, const LgTable *table, GError **error);

/* lg-headers.c */
void lg_load_map_headers (LgLoad *load);
gboolean lg_load_has_no_headers (const LgLoad *load);

/* Returns: whether each record must bring a custom key or a survivor, beside its columns. */
static inline gboolean
lg_load_needs_side (const LgLoad *load)
{
  return lg_strategy_takes_pairs (load->job->result->strategy)
         || load->result->input->custom_key->name != NULL;
}

/* lg-header-findings.c */
void lg_load_judge_headers (LgLoad *load);

/* lg-selection.c: decides which steps run, and says why the others do not. */
void lg_load_select_steps (LgLoad *load);

/* Returns: (nullable): why the job cannot tell that @table lacks a row. */
const char *lg_job_explain_partial_view (const LgJob *job, const LgTable *table);

/* lg-stage-match.c */
gboolean lg_load_read_stored (LgLoad *load, GError **error);
void lg_load_judge_duplicates (LgLoad *load);

/* lg-scan.c: the stages that see each batch. */
gboolean lg_load_scan (LgLoad *load, GError **error);

/* lg-stage-checks.c */
static inline gboolean
lg_check_kind_looks_back (LgCheckKind kind)
{
  return kind >= LG_CHECK_ROW_COUNT && kind <= LG_CHECK_NULL_INCREASE;
}

static inline gboolean
lg_datetime_has_fraction (LgCell datetime)
{
  return datetime.len > sizeof "2024-01-31T09:30:00" - 1;
}

void lg_checks_prepare (LgLoad *load);
gboolean lg_checks_finish (LgLoad *load, GError **error);

/* lg-stage-sql-rules.c */
gboolean lg_sql_rules_run (LgJob *job, GError **error);

/* lg-stage-deletions.c */
gboolean lg_load_choose_deletions (LgLoad *load, GError **error);
void lg_load_judge_unreadable_keys (LgLoad *load);

/* lg-link.c: adds a load for each related table that the job needs, and links them. */
gboolean lg_job_link_tables (LgJob *job, GError **error);
gboolean lg_table_refers_to (const LgTable *table, const char *target, gboolean as_sub_object);

/* lg-stage-references.c */
gboolean lg_job_settle_relations (LgJob *job, GError **error);

/* lg-stage-unique.c. Sets @changed if it rejects a row or removes a value. */
gboolean lg_load_judge_unique (LgLoad *load, gboolean *changed, GError **error);

/* Once nothing more falls. Returns: whether a record gave way to one that fell afterwards, so that
 * the job must be judged again. */
gboolean lg_load_reconsider_unique (LgLoad *load, gboolean for_the_last_time);

/* Records that @record has the value in @index that the row at the index @holder has too. */
void lg_load_record_repeat (LgLoad *load, const LgStep *step, const LgColumnIndex *index,
                            guint32 record, guint32 holder);

/* lg-stage-changes.c */
gboolean lg_load_build_changes (LgLoad *load, GError **error);

/* Fetches the stored rows that are @wanted (a flag for each) into old_values, and seals the list.
 */
gboolean lg_load_fetch_stored (LgLoad *load, const guint8 *wanted, GError **error);

/* lg-change-editing.c */

/* Gives each change the values in @edited at the same place as its position in @positions. */
gboolean lg_change_set_replace_values (LgChangeSet *set, const GArray *positions, LgRowList *edited,
                                       GError **error);

/* Lets @func replace cells in the old, then the new row of each change. */
typedef gboolean (*LgRewriteFunc) (const LgChange *change, LgCell *cells, gpointer data,
                                   GError **error);
gboolean lg_change_set_rewrite (LgChangeSet *set, gboolean only_added, LgRewriteFunc func,
                                gpointer data, GError **error);

/* A row may have been given its stored values back, as by ranking or inheritance. */
void lg_change_set_drop_empty_updates (LgChangeSet *set);

/* lg-transitions.c */
void lg_load_count_transitions (LgLoad *load);

/* lg-stage-guards.c. If they reject anything, the job is_unsettled. What is derived after that may
 * be new to them, so they look @again. */
gboolean lg_load_run_guards (LgLoad *load, gboolean again, GError **error);

/* lg-tally.c */
gboolean lg_job_tally (LgJob *job, GError **error);

/* lg-job-state.c */
char *lg_state_dup_name (const char *table, const char *kind, const char *subject);
gboolean lg_job_load_state (LgJob *job, const char *name, GBytes **value, GError **error);

/* lg-baseline.c */

/* Gives the rows of the source's last saved job, and an a{sx} of the nulls in each column that
 * came. Sets neither if there was none. */
gboolean lg_load_read_baseline (LgLoad *load, gint64 *rows, GVariant **nulls, GError **error);
void lg_load_leave_baseline (LgLoad *load);
void lg_load_forget_baseline (LgLoad *load);

/* lg-holdings.c */
gboolean lg_load_find_held_by_others (LgLoad *load, guint8 *held, GError **error);
gboolean lg_load_update_holdings (LgLoad *load, GError **error);

/* lg-stage-outcome.c */
gboolean lg_job_write_outcome (LgJob *job, GError **error);

/* lg-simulation.c */
gboolean lg_job_shows_simulation (const LgJob *job);
gboolean lg_job_gather_simulation (LgJob *job, GError **error);
gboolean lg_job_write_simulation (LgJob *job, const char *folder, GError **error);

/* lg-commit.c. {0} in @message is the job. */
gboolean lg_job_refuse_action (GError **error, gint64 job, const char *message);
gboolean lg_job_audit (LgProject *project, const char *action, const LgResult *result, gint64 job,
                       GError **error);

/* lg-job-rows.c. Refuses a table that has no extract in the job. */
LgLoad *lg_job_find_extract (LgJob *job, const char *table, GError **error);

/* lg-trace.c */
void lg_load_begin_trace (LgLoad *load);
void lg_job_trace (LgJob *job, guint32 index, const guint8 *truths);

/* lg-respell.c: a record's cells, as text that its columns would read the same. */
void lg_load_respell (const LgLoad *load, const LgBatch *batch, guint row, LgCell *cells);

/* lg-rejected-rows.c */
void lg_load_keep_rejected (LgLoad *load, const LgBatch *batch);
gboolean lg_load_list_rejected (LgLoad *load, GError **error);
