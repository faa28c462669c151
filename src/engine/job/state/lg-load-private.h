/* One table's part of a job.
 *
 * The extract is not kept. Each record leaves a few numbers behind, and only rows that later stages
 * need have their values packed into the change set's list. Keys are numbered: the stored ones
 * first, so a stored row's id is its key's id. */
#pragma once

#include "job/lg-job.h"
#include "read/lg-reader.h"
#include "rules/lg-plan-private.h"
#include "store/lg-row-index.h"
#include "store/lg-sql-private.h"
#include "value/types/lg-spelling.h"

typedef struct
{
  guint32 key; /* LG_NO_ID if it has none that can be read */
  guint32 row;
  guint32 line;
  guint32 values; /* in the change set's rows, or LG_NO_ID */
} LgRow;

typedef enum
{
  LG_ROW_REJECTED = 1 << 0,
  LG_ROW_BROKEN = 1 << 1,  /* its cells mean nothing */
  LG_ROW_CHANGED = 1 << 2, /* it is new, or differs from its stored row */
  LG_ROW_TOTALS = 1 << 3,
} LgRowFlags;

/* Above a record's flags: the earliest stage that rejects it, plus 1. */
#define LG_ROW_STAGE_SHIFT 4

typedef enum
{
  LG_STORED_STAYS,
  LG_STORED_GOES,
  LG_STORED_GOES_WITH_PARENT,
  LG_STORED_HELD_BACK,
} LgStoredFate;

/* The values of some columns, numbered, for references and `unique`. */
typedef struct
{
  GArray *columns;
  LgKeySet *values;
  GArray *row_ids;     /* guint32 per record; LG_NO_ID where a part is null */
  guint32 *stored_ids; /* per stored row; NULL until they are needed */
  GHashTable *edited;  /* a key's id -> its value, if a derived change gives it one */
} LgColumnIndex;

typedef struct
{
  LgRuleResult *result;
  gboolean runs;
  gboolean muted;           /* it has its effect, but a preview of another rule does not show it */
  gboolean settled;         /* it removed a column, and its findings outlive reading again */
  LgColumnIndex *index;     /* of its columns, if it needs one */
  LgColumnIndex *own_index; /* of a check, which sees the values before any impact */
  guint8 *reported;         /* per record (a guard: per stored row), if judged in rounds */
  guint8 *claims; /* of `unique`: how each record claims its value; it outlives reading again */
  GData *seen;    /* what a check keeps from batch to batch */
  char *first_message;
} LgTally;

typedef struct
{
  guint32 index;
  guint column;
} LgRemoval;

/* Names a record's cell in an LgKeySet. */
#define LG_CELL_NAME(index, column)                                                                \
  ((LgCell){ (const char *) &(LgRemoval){ index, column }, sizeof (LgRemoval), 0 })

/* A record whose `unique` value a later record has had to give up. */
typedef struct
{
  const LgStep *step;
  guint32 record;
} LgRepeated;

/* A derived change that breaks a rule. */
typedef struct
{
  const LgStep *step;
  guint32 position; /* in the change set */
} LgDerivedHit;

typedef struct _LgLink LgLink;

/* See related/. */
typedef struct _LgIdentity LgIdentity;
typedef struct _LgDownload LgDownload;
typedef struct _LgDraft LgDraft;

/* See stages/lg-noticing-private.h. */
typedef struct _LgLedger LgLedger;
typedef struct _LgSurvey LgSurvey;
typedef struct _LgSurveyed LgSurveyed;

/* How the extract's cells become columns. It is made when the extract is opened; after that a rule
 * may remove a column, and the first pass may settle a spelling. */
typedef struct
{
  int *header_of;   /* per column: its place in the extract, or -1 */
  guint8 *brought;  /* per column: from a header or a transform, and not removed */
  guint8 *removed;  /* per column: by remove_column */
  guint8 *filled;   /* per column: reference data or a transform after the update gives it values */
  guint8 *compared; /* per column: an expression may want its stored value */
  int side_header;  /* the place of a custom key or a pair's survivor, which is no column; or -1 */
  gboolean has_keys;     /* the table has a key and the extract brings it */
  gboolean is_as_stored; /* an edit by hand, or our own accepted rows: plain spellings, our codes */
  GPtrArray *notes;
  GTimeZone *zone;
  LgSpelling *spellings;
  gboolean spellings_settled;
  struct _LgFixer *fixer; /* NULL if no fix applies */
  gboolean is_fixed;      /* we wrote these rows, with the fixes made */
  GPtrArray *transforms;  /* LgExpression, as the input lists them */
  GPtrArray *acceptance;  /* likewise */
} LgBinding;

/* What one pass over the extract finds, and what follows from that. Each pass has a new one. */
typedef struct
{
  GArray *rows;           /* LgRow */
  GArray *flags;          /* guint8 LgRowFlags per record */
  GArray *side_ids;       /* guint32 per record, if it has a side: its custom key or survivor */
  GByteArray *downloaded; /* per record, if it downloads */
  GByteArray **sent;      /* per column that the job may fill in: whether each record has a value */
  gint64 *n_transformed;  /* per transform: the cells that it changed */
  gint n_redirected;      /* atomic: the retired keys that were sent */
  LgKeySet *kept_cells; /* LgRemoval as bytes: where a stored value stays for a bad cell; or NULL */
  LgRowList *rejected;
  LgLedger *ledger;
  LgSurvey *survey;             /* during the scan, if its figures are wanted */
  struct _LgDelivery *delivery; /* and then those */

  LgKeySet *new_keys;
  GArray *owners; /* guint32 per key: the record that stands for it, or LG_NO_ID */
  gboolean has_duplicates;
  guint32 n_unreadable_keys;

  sqlite3_stmt *sql_insert;
  GArray *sql_columns;
  LgKeySet *bad_cells; /* LgRemoval as bytes, if there are SQL rules */

  gboolean keeps_all_values;
  gboolean table_removed;
  GArray *removals; /* LgRemoval that are yet to reach the packed rows */
  GArray *repeated; /* LgRepeated */
  guint8 *fates;    /* LgStoredFate per stored row */
  guint8 *held; /* per stored row: whether another source holds it; NULL unless that spares it */
  guint32 *old_values;  /* per stored row: in the change set's rows, or LG_NO_ID */
  LgDraft *draft;       /* NULL until changes are derived */
  GArray *derived_hits; /* LgDerivedHit */
} LgPass;

/* The table's place among the job's others. It is fixed once the tables are linked. */
typedef struct
{
  LgIdentity *identity; /* NULL when stored rows are validated */
  LgDownload *download; /* or NULL */
  LgLink *parent_link;  /* if its rows are sub-objects of a table in the job */
  LgLink *origin_link;  /* if its rows inherit from a table in the job */
  gboolean in_entity;   /* with a table that has an extract, or derived changes */
  gboolean may_derive;  /* its rows may change because of other rows */
  gboolean passes_on;   /* and a merge, download or unsubscription goes on to its children */
} LgRelated;

typedef struct
{
  LgJob *job;
  const LgTable *table;
  guint n_columns;
  LgPlan *plan;
  LgTableResult *result;
  LgTally *tallies; /* per step */

  LgExtract *extract; /* NULL if the table is only related to those that are loaded */
  LgReader *reader;
  LgBinding binding;
  LgRelated related;
  LgPass pass;
  LgChangeSet *changes; /* of the latest pass; the result shares it */

  GPtrArray *past; /* LgDelivery, oldest first; NULL if the extract is no delivery */
  LgRowIndex *stored;
  guint32 n_stored;
  GArray *borrowed;           /* guint: columns whose stored values stand in for absent ones */
  LgRowList *borrowed_values; /* per stored row */
  GPtrArray *indexes;         /* LgColumnIndex */

  GString *scratch;
  LgArena *arena; /* reset after each finding */
} LgLoad;

/* Returns: how many rows the table has. A preview may have numbered fewer. */
static inline guint32
lg_load_count_stored (const LgLoad *load)
{
  return load->n_stored + (load->stored != NULL ? load->stored->n_left_out : 0);
}

static inline LgRow *
lg_load_get_row (const LgLoad *load, guint32 index)
{
  return &g_array_index (load->pass.rows, LgRow, index);
}

static inline guint8 *
lg_load_get_flags (const LgLoad *load, guint32 index)
{
  return &g_array_index (load->pass.flags, guint8, index);
}

static inline gboolean
lg_load_is_accepted (const LgLoad *load, guint32 index)
{
  return index != LG_NO_ID && !(*lg_load_get_flags (load, index) & LG_ROW_REJECTED);
}

static inline guint32
lg_load_get_owner (const LgLoad *load, guint32 key)
{
  return g_array_index (load->pass.owners, guint32, key);
}

static inline gboolean
lg_load_is_going (const LgLoad *load, guint32 stored)
{
  return load->pass.fates[stored] == LG_STORED_GOES
         || load->pass.fates[stored] == LG_STORED_GOES_WITH_PARENT;
}

/* Returns: whether the extract has the column, even if a rule has removed it. */
static inline gboolean
lg_load_has_come (const LgLoad *load, guint column)
{
  return load->binding.brought[column] || load->binding.removed[column];
}

/* Returns: whether the job gives the column values, so that the stored ones do not just stay. */
static inline gboolean
lg_load_gives_column (const LgLoad *load, guint column)
{
  return load->binding.brought[column] || load->binding.filled[column];
}

static inline guint32
lg_load_get_side_id (const LgLoad *load, guint32 record)
{
  return record < load->pass.side_ids->len ? g_array_index (load->pass.side_ids, guint32, record)
                                           : LG_NO_ID;
}

static inline gboolean
lg_load_is_downloaded (const LgLoad *load, guint32 record)
{
  return record < load->pass.downloaded->len && load->pass.downloaded->data[record]
         && lg_load_is_accepted (load, record);
}

/* The index by which findings and changes name a row that the extract did not bring. */
static inline guint32
lg_load_index_of_stored (const LgLoad *load, guint32 stored)
{
  return load->pass.rows->len + stored;
}

static inline const char *
lg_load_get_column_name (const LgLoad *load, guint column)
{
  return lg_table_get_column (load->table, column)->name;
}

static inline const LgStep *
lg_load_get_step (const LgLoad *load, guint index)
{
  return lg_plan_get_step (load->plan, index);
}

/* Returns: NULL unless the step is of @kind, and runs. */
static inline const LgStep *
lg_load_get_running_step (const LgLoad *load, guint index, LgStepKind kind)
{
  const LgStep *step = lg_load_get_step (load, index);

  return step->kind == kind && load->tallies[index].runs ? step : NULL;
}

/* Returns: the accepted record that gives the stored row new values, or LG_NO_ID. */
guint32 lg_load_get_successor (const LgLoad *load, guint32 stored);

/* Returns: the key's id of a record's or a stored row's @index. */
guint32 lg_load_get_key_id (const LgLoad *load, guint32 index);
LgCell lg_load_get_key (const LgLoad *load, guint32 id);
guint32 lg_load_find_key (const LgLoad *load, LgCell key);

/* Calls @func with those columns of each stored row, in order. */
typedef void (*LgStoredFunc) (LgLoad *load, guint32 stored, const LgCell *cells, gpointer data);
gboolean lg_load_scan_stored (LgLoad *load, const guint *columns, guint n_columns,
                              LgStoredFunc func, gpointer data, GError **error);

/* Returns: a packed key of @columns for people: its parts joined by commas. */
const char *lg_load_format_key (const LgLoad *load, const GArray *columns, LgCell key,
                                LgArena *arena);

/* Returns: those @columns of a row as a packed key, which may be in the load's arena. */
LgCell lg_load_pack_columns (LgLoad *load, const GArray *columns, const LgCell *cells);

/* Returns: whether an empty cell of the column keeps the stored value, or is given one. */
gboolean lg_load_supplies_column (const LgLoad *load, guint index);

/* Returns: whether an accepted record itself gives the row @key a value in a column that the job
 * would otherwise fill in: an ordinal, an inherited column or their status. */
gboolean lg_load_was_sent (const LgLoad *load, guint32 key, guint column);

/* Returns: whether the country of the row @cells has the column. */
gboolean lg_load_has_column_in_row (const LgLoad *load, guint column, const LgCell *cells);

/* Empties the cells of the columns that the row's country does not have. */
void lg_load_clear_unavailable (const LgLoad *load, LgCell *cells);

/* Fetches the stored rows that are @wanted (a flag for each) into old_values, and seals the list.
 */
gboolean lg_load_fetch_stored (LgLoad *load, const guint8 *wanted, GError **error);

void lg_load_add_note (LgLoad *load, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns: whether the job gives any of the step's columns, or it has none. */
gboolean lg_load_gives_any_column (const LgLoad *load, const LgStep *step);

/* lg-impact.c */

/* What a finding is on. */
typedef enum
{
  LG_BEARER_RECORD,
  LG_BEARER_ERASING_RECORD, /* without the value, it would erase a stored one by mistake */
  LG_BEARER_DERIVED,        /* a derived change; the effect is on its causes */
  LG_BEARER_OTHER,          /* a stored row, or the whole extract */
} LgBearer;

typedef struct
{
  LgImpact impact;      /* as the finding shows it */
  LgImpact effect;      /* on its bearer; a warning has none */
  const LgCover *cover; /* its waiver, even if that has ended; or NULL */
} LgRuling;

/* Any thread may ask. */
LgRuling lg_load_decide (const LgLoad *load, const LgStep *step, LgBearer bearer);

/* After the scan: records a finding on a record, and applies its effect. Returns: whether that
 * changed anything. */
gboolean lg_load_enforce (LgLoad *load, const LgStep *step, LgFinding *finding);
void lg_load_reject (LgLoad *load, guint32 index);

/* Rejects every record, if a finding so far removes the table. */
void lg_load_apply_wide_impacts (LgLoad *load);

/* lg-load-findings.c */

void lg_load_skip_step (LgLoad *load, const LgStep *step, const char *reason);
void lg_load_fail_step (LgLoad *load, const LgStep *step, const char *reason);

/* Fails a step whose pattern gave up on the row at @index, unless it has failed already. */
void lg_load_fail_runaway (LgLoad *load, const LgStep *step, guint32 index);

/* Says that @step has just run. If the time limit was reached meanwhile, its message names the
 * step. Any thread may call this. */
void lg_load_blame_if_late (const LgLoad *load, const LgStep *step);

/* Both count and keep a finding, filling in what the step and the row at its index give. */
void lg_load_record (LgLoad *load, const LgStep *step, LgFinding *finding);
void lg_load_record_ruled (LgLoad *load, const LgStep *step, LgFinding *finding, LgRuling ruling);

/* Records a finding about the whole extract. */
void lg_load_record_whole (LgLoad *load, const LgStep *step, const char *column, const char *value,
                           const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Returns: the step's context columns as JSON, from a cell for each of them; NULL if it has none.
 */
const char *lg_load_format_context (const LgLoad *load, const LgStep *step, const LgCell *cells,
                                    GString *scratch, LgArena *arena);

/* lg-column-index.c */

/* Must be called before the scan. */
LgColumnIndex *lg_load_ensure_index (LgLoad *load, const GArray *columns);
LgColumnIndex *lg_column_index_new (const GArray *columns);
void lg_column_index_reset (LgColumnIndex *index);
void lg_column_index_free (LgColumnIndex *index);
gboolean lg_column_index_add (LgColumnIndex *index, const LgValues *rows, const guint8 *flags,
                              GError **error);
gboolean lg_column_index_read_stored (LgColumnIndex *index, LgLoad *load, GError **error);

/* Makes removed values null in the packed rows and the column indexes. */
gboolean lg_load_apply_removals (LgLoad *load, GError **error);

static inline guint32
lg_column_index_get (const LgColumnIndex *index, guint32 record)
{
  return g_array_index (index->row_ids, guint32, record);
}

/* Returns: the value that a stored row would have after the job, if it stays. */
static inline guint32
lg_column_index_get_standing (const LgColumnIndex *index, const LgLoad *load, guint32 stored)
{
  guint32 successor = lg_load_get_successor (load, stored);

  return successor != LG_NO_ID ? lg_column_index_get (index, successor) : index->stored_ids[stored];
}

/* Returns: the value that the row with this @key would have after the job, derived changes
 * included; LG_NO_ID if there would be no such row. */
guint32 lg_column_index_get_final (const LgColumnIndex *index, const LgLoad *load, guint32 key);

/* Returns: (transfer full): @n ids, each LG_NO_ID. */
guint32 *lg_ids_new (gsize n);
