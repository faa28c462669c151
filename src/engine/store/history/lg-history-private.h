/* The bulky parts of a recorded job. Each has a layout in JSON, and rows packed into blocks.
 * A block is compressed and kept under its hash, so jobs that have the same block share it. */
#pragma once

#include "store/lg-history.h"
#include "store/lg-project-private.h"

#define LG_PART_CHANGES "changes"
#define LG_PART_REJECTED "rejected"
#define LG_PART_HASHES "hashes" /* of the added rows of which only the keys are kept */

#define LG_JOB_IS_PRUNED "(SELECT pruned FROM main.lg_job_records WHERE id = job)"

/* These are about the row of lg_job_records that is called `record`. A commit belongs to the run of
 * its simulation, and a source that ran alone is no run. */
#define LG_BATCH_OF_RECORD                                                                         \
  "coalesce(record.batch, (SELECT batch FROM main.lg_job_records WHERE id = record.commits))"
#define LG_RUN_OF_RECORD                                                                           \
  "(SELECT batch FROM main.lg_job_records WHERE batch = " LG_BATCH_OF_RECORD                       \
  " AND id > " LG_BATCH_OF_RECORD ")"
#define LG_SELECT_RECORDS                                                                          \
  "SELECT result, version, undone, pruned, committed_by, " LG_RUN_OF_RECORD                        \
  " FROM main.lg_job_records AS record"

/* Takes @query (nullable), of LG_SELECT_RECORDS.
 * Returns: (transfer full) (element-type LgJobRecord) */
GPtrArray *lg_history_collect (LgProject *project, sqlite3_stmt *query, GError **error);

/* @jobs is SQL that lists their numbers. */
gboolean lg_history_prune (LgProject *project, const char *jobs, GError **error);

/* Compresses and shares the blocks that formats 1 and 2 wrote. */
gboolean lg_history_share_old_blocks (LgProject *project, GError **error);

typedef struct
{
  LgProject *project; /* NULL until it is opened */
  gint64 part;
  GPtrArray *held; /* the blocks that were flushed before that, or NULL */
  struct ZSTD_CCtx_s *compressor;
  char *block;
  gsize size;
  gsize capacity;
} LgPartWriter;

/* Any thread may fill a writer that is not open yet. Opening saves what it then holds. */
gboolean lg_part_writer_open (LgPartWriter *writer, LgProject *project, gint64 job,
                              const char *table, const char *kind, JsonObject *layout,
                              GError **error);

/* Returns: room for @size bytes at the end of a block, which is a new one if the last was full.
 * The caller adds what it uses to the writer's size. */
char *lg_part_writer_reserve (LgPartWriter *writer, gsize size, GError **error);
gboolean lg_part_writer_flush (LgPartWriter *writer, GError **error);
void lg_part_writer_clear (LgPartWriter *writer);

typedef struct
{
  LgProject *project;
  gint64 job;
  char *table;
  JsonObject *layout;
  sqlite3_stmt *blocks;
  char *block;      /* the current one, if it had to be decompressed */
  const char *next; /* in the current block */
  const char *end;
} LgPartReader;

/* Returns: a query for lg_part_reader_open(). A NULL @table and a negative @job mean all. */
sqlite3_stmt *lg_part_query (LgProject *project, gint64 job, const char *table, const char *kind,
                             GError **error);

/* Moves to the next part of @query. At the end it succeeds, and the layout is NULL. */
gboolean lg_part_reader_open (LgPartReader *reader, LgProject *project, sqlite3_stmt *query,
                              GError **error);

/* Moves to the next block if the current one is used up. At the end, next is NULL. */
gboolean lg_part_reader_fill (LgPartReader *reader, GError **error);
gboolean lg_part_reader_unpack (LgPartReader *reader, LgCell *cells, guint n_cells, GError **error);
void lg_part_reader_clear (LgPartReader *reader);

/* Every layout has columns with names and types. */
JsonObject *lg_layout_new (const char *const *columns, const LgType *types);
void lg_layout_set_strings (JsonObject *layout, const char *member, const char *const *strings,
                            guint n_strings);

/* Each returns NULL if the layout lacks that. */
GStrv lg_layout_dup_strings (JsonObject *layout, const char *member);
LgType *lg_layout_dup_types (JsonObject *layout, guint n_columns);

/* Reads a change set's part, change by change. */
typedef struct
{
  LgPartReader part;
  LgChangeSet *set;    /* the shape and causes; NULL after the last part */
  gboolean has_deltas; /* else updates have both rows whole, as formats 1 and 2 wrote them */
  gboolean has_change;
  LgChange change;
  LgCell *old_cells;
  LgCell *new_cells;
} LgChangeReader;

gboolean lg_change_reader_open (LgChangeReader *reader, LgProject *project, sqlite3_stmt *query,
                                GError **error);
gboolean lg_change_reader_next (LgChangeReader *reader, GError **error);
void lg_change_reader_clear (LgChangeReader *reader);

gboolean lg_history_save_changes (LgProject *project, const LgResult *result,
                                  const LgTableResult *table, GError **error);
gboolean lg_history_load_changes (LgProject *project, gint64 job, LgTableResult *table,
                                  GError **error);
gboolean lg_history_save_hashes (LgProject *project, gint64 job, const char *table,
                                 const guint32 *hashes, guint n_hashes, GError **error);
guint32 lg_history_hash_row (const char *packed, gsize size);

/* A NULL @to drops the table's state. */
gboolean lg_state_rename_table (LgProject *project, const char *from, const char *to,
                                GError **error);

/* Gives the counters and figures of @before's columns to the table @name, as those of @after's,
 * and drops the rest. @origins gives the index in @before of each column of @after, or -1. */
gboolean lg_state_follow_columns (LgProject *project, const LgTable *before, const LgTable *after,
                                  const int *origins, const char *name, GError **error);

/* Drops the state of pruned jobs that can never be in effect again. */
gboolean lg_state_prune (LgProject *project, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgPartWriter, lg_part_writer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgPartReader, lg_part_reader_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgChangeReader, lg_change_reader_clear)
