/* The compiled SELECT is a chain of common table expressions, one for each stage of a job that
 * needs the one before it. A stage keeps the columns that it is given and adds its own: above all a
 * flag, 1 or 0, for each step. What is accepted, and what a removed value has become, are
 * expressions over the flags. */
#pragma once

#include "exchange/sql/lg-writer-private.h"
#include "rules/lg-plan-private.h"

/* A line of the result. */
typedef struct
{
  const char *code;
  const char *flag;      /* NULL unless it is about single rows */
  const char *total;     /* an aggregate over the last stage; or NULL */
  const char *name;      /* of that total */
  const char *count;     /* from the totals; null if the step did not run */
  const char *threshold; /* the count that fails the job, from the totals; or NULL */
  LgStatus status;       /* of the job, if the count is lower but not 0 */
} LgLine;

/* Rows that come from a query and not from the table of that name. */
typedef struct
{
  const char *from;
  const char *const *columns; /* the query's name for each column; NULL if it lacks it */
  const LgReadSettings *read;
} LgOrigin;

typedef struct
{
  LgWriter writer;
  const LgConfig *config;
  const LgPlan *plan;
  const LgCompileOptions *options;
  const LgOrigin *origin; /* or NULL */
  LgStrategy strategy;
  LgCompiled *compiled;

  GPtrArray *stages; /* "NAME AS (...)" */
  const char *last;  /* the name of the latest that has the rows */
  GPtrArray *added;  /* what the next adds */
  guint width;
  gboolean has_case_table;

  /* For each column. NULL where nothing needs them. */
  const char **sent;
  const char **cells;     /* cleaned, but not yet typed */
  const char **emptiness; /* the mildest LgEmptyMode that finds the cell, or one beyond them all */

  GPtrArray *lines;     /* LgLine */
  GPtrArray *rejecting; /* flags */
  GPtrArray *removing_table;
  GPtrArray **removing_value; /* flags, for each column */
} LgStatement;

static inline gboolean
lg_statement_has_changes (const LgStatement *statement)
{
  return statement->options->product == LG_PRODUCT_CHANGES;
}

/* Adds a column to the next stage. Returns: @name. */
const char *lg_statement_add (LgStatement *statement, const char *sql, const char *name);
void lg_statement_define (LgStatement *statement, const char *name, const char *select);

/* Ends a stage, if anything was added. @join (nullable) brings in another table. */
void lg_statement_end_stage (LgStatement *statement, const char *name, const char *join);

/* Adds a line for the aggregate @total. */
LgLine *lg_statement_add_line (LgStatement *statement, const char *code, const char *total);

/* Each adds a line for @step, and its entry in the result. The second also adds a flag, and notes
 * the step's impact. After an obstacle they leave the step out instead, and return NULL. */
LgLine *lg_statement_count (LgStatement *statement, const LgStep *step, const char *total);
LgLine *lg_statement_flag (LgStatement *statement, const LgStep *step, const char *condition);

void lg_statement_skip (LgStatement *statement, const LgStep *step, const char *reason);
void lg_statement_omit (LgStatement *statement, const char *code, const char *reason);
void lg_statement_add_target (LgStatement *statement, const char *table);

/* Conditions on a row, given the flags so far. */
const char *lg_statement_write_standing (LgStatement *statement); /* nothing rejects it */
const char *lg_statement_write_accepted (LgStatement *statement);
const char *lg_statement_write_brings_key (LgStatement *statement);
const char *lg_statement_write_available (LgStatement *statement, const LgColumn *column);

/* The number of rows for which @condition holds. */
const char *lg_statement_write_sum (LgStatement *statement, const char *condition);
const char *lg_statement_write_threshold (LgStatement *statement, LgThreshold threshold,
                                          const char *total);

/* From here on, the writer's values are null where a flag so far removes them. */
void lg_statement_remove_values (LgStatement *statement);

/* The cell of a column that is not text, from what was @sent and its cleaned @text. */
const char *lg_write_cell (LgWriter *writer, const LgColumn *column, const char *sent,
                           const char *text);

/* Its value, with every digit; null if it is not of the column's type. */
const char *lg_write_typed (LgWriter *writer, const LgColumn *column, const char *cell);

/* What follows SELECT to give the values in @columns (NULL: all) of a stored table. They are named
 * @prefix and their place among those, from 1. */
const char *lg_statement_write_stored (LgStatement *statement, const LgTable *table,
                                       const GArray *columns, const char *prefix);

/* The stages, in their order. */
void lg_statement_read (LgStatement *statement);
void lg_statement_type (LgStatement *statement);
void lg_statement_match (LgStatement *statement);
void lg_statement_judge (LgStatement *statement);
void lg_statement_relate (LgStatement *statement);
void lg_statement_guard (LgStatement *statement);
void lg_statement_count_rows (LgStatement *statement);
const char *lg_statement_write_select (LgStatement *statement);

/* Returns: whether @step is to be compiled. If not, the result says why. */
gboolean lg_statement_runs (LgStatement *statement, const LgStep *step);

LgCompiled *lg_compile_from (const LgConfig *config, const LgTable *table,
                             const LgCompileOptions *options, const LgOrigin *origin,
                             GError **error);
