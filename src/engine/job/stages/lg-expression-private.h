/* An expression of a rule or a source, made exact and prepared. */
#pragma once

#include "job/stages/lg-stages-private.h"
#include "store/lg-exact-sql-private.h"

typedef struct
{
  sqlite3_stmt *statement;
  LgExactSql exact;
} LgExpression;

/* The statement is @sql between @before and @after. */
LgExpression *lg_expression_new (LgJob *job, const LgSqlRow *row, const char *before,
                                 const char *sql, const char *after, GError **error);
void lg_expression_free (LgExpression *expression);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgExpression, lg_expression_free)

/* Parameter 1 is the reader of cells. */
#define LG_FIELD_PARAMETER(field) ((int) (field) + 2)

/* Reads cells as numbers, dates or times, and keeps the first that is none. */
typedef struct
{
  LgCellReader reader;
  const LgSpelling *spelling; /* of a column of what the cell is used as; else NULL */
  gboolean is_own_text;       /* the cell is that column's, as it was sent */
  GTimeZone *zone;            /* of the extract, or NULL */
  gint64 now;                 /* the job's clock */
  LgEvidence *evidence;       /* nullable */
  LgArena *arena;             /* for the fault */
  int field;                  /* of the fault, or -1 */
  LgCell text;
  const char *message;
} LgNumberReader;

LgNumberReader lg_number_reader_new (guint n_fields, LgArena *arena);

/* For the function of another LgCellReader, once it has chosen the spelling. */
gboolean lg_number_reader_read (LgNumberReader *numbers, const LgSqlCell *cell, LgArena *arena,
                                LgCell *value);

/* lg-stage-transform.c */

/* Runs a transform whose fields are bound for @row. If @numbers then has a fault, there is no
 * result. */
gboolean lg_scanner_evaluate (LgScanner *scanner, guint index, guint row, LgNumberReader *numbers,
                              LgCell *result, GError **error);

/* Gives @column a type finding for the fault of @numbers. */
void lg_scanner_report_no_number (LgScanner *scanner, guint column, guint row,
                                  const LgNumberReader *numbers);

/* lg-stage-update.c */
LgExpression *lg_load_prepare_updating (LgLoad *load, const char *sql, gboolean is_test,
                                        GError **error);
