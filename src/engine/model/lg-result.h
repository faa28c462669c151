/* What a job found and did. It owns its fields, and is not changed once the job has ended. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/lg-change-set.h"
#include "model/lg-finding.h"
#include "model/surprises/lg-surprise.h"

typedef struct
{
  GStrv values; /* one per group_by column; a null value is "" */
  gint64 count;
} LgGroupCount;

/* Of a rule, guard, check or built-in code. */
typedef struct
{
  char *code;
  char *name;          /* for people; never NULL */
  char *tag;           /* what to list it under; never NULL */
  char *failure_title; /* see lg_rule_result_get_title(); older jobs have none */
  LgCategory category;
  LgImpact impact;
  LgRuleStatus status;
  gint64 count;
  gint64 waived;          /* findings that are not in the count */
  char *reason;           /* if not_run or error */
  gint64 threshold;       /* of a guard or fail_at, in rows; else -1 */
  char *figure;           /* of a check: this time's, or NULL */
  char *last_figure;      /* and last time's, or NULL */
  gboolean lacks_history; /* it did not run for want of stored rows or an earlier delivery */
  gboolean failed_job;
  gboolean can_override;
  gboolean overridden;
  GStrv group_by;    /* or NULL */
  GPtrArray *groups; /* LgGroupCount, commonest first */
} LgRuleResult;

/* What one of the table's waivers did. */
typedef struct
{
  char *code;
  char *rule;
  char *reason;
  char *until; /* or NULL */
  gboolean ended;
  gint64 count; /* of the findings that it covered */
} LgWaiverUse;

LG_DECLARE_RECORD (LgWaiverUse, lg_waiver_use)

typedef struct
{
  char *old_value; /* NULL for null */
  char *new_value;
  gint64 count;
} LgTransition;

typedef struct
{
  char *column;
  gint64 changed_cells;
  gint64 derived_cells;   /* of those */
  gint64 n_transitions;   /* how many distinct ones there are */
  GPtrArray *transitions; /* LgTransition: the commonest, first */
} LgColumnChanges;

typedef struct
{
  gint64 read, rejected, accepted, matched, unmatched;
  gint64 added, updated, unchanged, deleted, derived; /* if has_changes */
  gint64 derived_added; /* of the derived, which are otherwise updates */
  gint64 downloaded;    /* of the accepted */
  gint64 stored;        /* before the job */
} LgRowCounts;

/* These two count derived changes too. */
static inline gint64
lg_row_counts_all_added (const LgRowCounts *rows)
{
  return rows->added + rows->derived_added;
}

static inline gint64
lg_row_counts_all_updated (const LgRowCounts *rows)
{
  return rows->updated + rows->derived - rows->derived_added;
}

/* Of a fix that ran. */
typedef struct
{
  char *code;
  char *column;
  char *description; /* as lg_fix_describe() gave it */
  gint64 count;      /* the cells that it changed */
} LgFixResult;

/* Of a decimal column, as canonical numbers. A value that a rule removes counts as rejected. */
typedef struct
{
  char *column;
  char *accepted;
  char *rejected;
} LgColumnSum;

typedef struct
{
  LgStageStatus status;
  gint64 rows_in;
  gint64 rows_out;
  double seconds; /* summed over threads */
} LgStageResult;

typedef struct
{
  char *name;
  char *file;           /* the extract's name; NULL for stored rows and derived changes */
  char *path;           /* absolute, if it is a file */
  char *stamp;          /* tells whether that file is still the same */
  char *sha256;         /* of the file as it came, packed or not; NULL if none was wanted */
  LgInput *input;       /* the settings, map and transforms that applied; or NULL */
  GPtrArray *headers;   /* LgMapping for each of the extract's headers, in order */
  GPtrArray *unknown;   /* headers that match no column and are not ignored */
  GPtrArray *missing;   /* columns that the extract lacks */
  GPtrArray *ambiguous; /* LgAmbiguity */
  LgRowCounts rows;
  GPtrArray *fixes;           /* LgFixResult, in the table's order */
  GPtrArray *rules;           /* LgRuleResult, in the order of the stages */
  GPtrArray *waivers;         /* LgWaiverUse, for each that the table had */
  GPtrArray *changed_columns; /* LgColumnChanges, in the table's order; none with no changes */
  GPtrArray *sums;            /* LgColumnSum, in the table's order */
  GPtrArray *surprises;       /* LgSurprise */
  GPtrArray *notes;
  gint64 agreeing_totals; /* rows of totals that were skipped */
  LgStageResult stages[LG_N_STAGES];

  /* These are not in the JSON. History loads them on request; NULL until then, or if pruned. */
  LgFindingList *findings;
  LgChangeSet *changes; /* NULL unless has_changes */
  LgListing *rejected;  /* in recorded jobs: the row number, then the extract's cells as read */
} LgTableResult;

/* A column with cells that have two readings. */
typedef struct
{
  char *column;
  char *example;
} LgAmbiguity;

typedef struct
{
  gint64 job; /* 0 if it was not recorded */
  LgAction action;
  char *source;
  char *system;
  LgMode mode;
  LgStrategy strategy;
  gboolean dry_run;
  gboolean has_changes; /* it says what was or would be changed; test_mode does not */
  gboolean guards_on;
  gint64 preview_rows; /* it read only so many; else 0 */
  LgStatus status;
  char *reason;
  gboolean saved;
  gint64 commits;       /* the simulation that it saved; else 0 */
  gint64 batch;         /* the first job of the Run All that it was part of; else 0 */
  GPtrArray *overrides; /* codes */
  char *override_reason;
  char *comment;     /* the user's, for reports; or NULL */
  char *fingerprint; /* of a recorded check: its files and all that it was run with */
  char *user;
  gint64 started; /* microseconds since 1970 */
  double seconds;
  GPtrArray *tables; /* LgTableResult */
  char *simulation_file;
  char *guard_log_file;
  char *project; /* its path, or NULL; not in the JSON. Outputs are as private as that file. */
} LgResult;

/* Each is added to its owner, with empty arrays. */
LgTableResult *lg_result_add_table (LgResult *result, const char *name);
LgRuleResult *lg_table_result_add_rule (LgTableResult *table, const char *code);
LgFixResult *lg_table_result_add_fix (LgTableResult *table, const char *code);
LgColumnChanges *lg_table_result_add_changed_column (LgTableResult *table, const char *column);
void lg_table_result_add_header (LgTableResult *table, const char *header, const char *column);
void lg_table_result_add_sum (LgTableResult *table, const char *column, const char *accepted,
                              const char *rejected);
void lg_table_result_add_ambiguity (LgTableResult *table, const char *column, const char *example);
void lg_column_changes_add_transition (LgColumnChanges *changes, const char *old_value,
                                       const char *new_value, gint64 count);
void lg_rule_result_add_group (LgRuleResult *rule, const char *const *values, gint64 count);

LgResult *lg_result_new (void);

/* Returns: (transfer full): a copy that may be changed. It shares the findings, changes and
 * rejected rows. */
LgResult *lg_result_copy (const LgResult *result);
LgResult *lg_result_ref (LgResult *result);
void lg_result_unref (LgResult *result);

LgTableResult *lg_result_find_table (const LgResult *result, const char *name);
LgRuleResult *lg_table_result_find_rule (const LgTableResult *table, const char *code);

/* Returns: what to call it in a list of findings: what is wrong, as in "Total is not a number", or
 * its name if it found nothing. */
const char *lg_rule_result_get_title (const LgRuleResult *rule);

/* Returns: whether a query gave the rows of any table. */
gboolean lg_result_has_query (const LgResult *result);

guint lg_result_count_surprises (const LgResult *result);

/* Returns: the warnings, but for those that only list a surprise. */
gint64 lg_result_count_warnings (const LgResult *result);

/* Returns: the counts, summed over the tables. */
LgRowCounts lg_result_sum_rows (const LgResult *result);

/* Returns: (transfer full): the verdict in one sentence: "1,204 of 98,000 rows would be rejected."
 * The window, the command line and reports all lead with it. */
char *lg_result_dup_verdict (const LgResult *result);

/* Returns: (transfer full) (nullable): "120 rows would be added, 45 updated and 3 deleted." */
char *lg_result_dup_change_summary (const LgResult *result);

/* The JSON of `--json`, which history also keeps. */
JsonNode *lg_result_to_json (const LgResult *result);
LgResult *lg_result_from_json (JsonNode *node, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgResult, lg_result_unref)
