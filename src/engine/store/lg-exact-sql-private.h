/* The SQL of rules, transforms and acceptance tests counts in exact decimals. SQLite does not, so
 * each expression is rewritten to call functions of ours wherever that makes a difference. */
#pragma once

#include "store/lg-sql-private.h"

/* A value of the row that an expression is about. */
typedef struct
{
  const char *name;
  LgType type;
  gboolean is_untyped; /* it is still the cell's text */
  gboolean has_no_column;
} LgSqlField;

/* Returns: (transfer full): a field for each column. */
LgSqlField *lg_sql_fields_new (const LgTable *table, gboolean are_untyped);

typedef struct
{
  const char *names[2]; /* that the row goes by; the second is optional */
  const LgSqlField *fields;
  guint n_fields;
  const char *number;    /* SQL for the row's number, if a statement judges many rows */
  gboolean has_affinity; /* its fields are the columns of a table */
  gboolean is_elsewhere; /* it runs on other data than the connection's, with no long decimals */
  gboolean is_condition; /* only its truth is asked */

  /* With a project, temporary tables are made in it wherever they speed a subquery up. */
  LgProject *project;
  const char *table;      /* SQL for the table that has the rows, if there is one */
  guint32 n_rows;         /* at most */
  gboolean runs_for_each; /* the statement is run afresh for each row */
} LgSqlRow;

typedef struct
{
  char *sql;
  char *difference;       /* the first part that SQLite alone might answer otherwise, or NULL */
  gboolean marks_numbers; /* see lg_exact_sql_get_result() */
  gboolean spells_numbers;
  gboolean spells_moments; /* it may give a date or a time that it wrote itself */
  LgProject *project;
  GPtrArray *made; /* the names of its temporary tables, which go with it */
} LgExactSql;

/* The tables are those of @db, whose rows must not change while the result is in use. On failure
 * @offset (nullable) is the byte of @expression at which the error lies. */
gboolean lg_exact_sql_init (LgExactSql *exact, sqlite3 *db, const LgSqlRow *row,
                            const char *expression, int *offset, GError **error);
void lg_exact_sql_clear (LgExactSql *exact);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgExactSql, lg_exact_sql_clear)

/* Returns: the first column of a statement that selects the expression. Numbers are LG_CELL_NATIVE.
 */
LgCell lg_exact_sql_get_result (const LgExactSql *exact, sqlite3_stmt *statement, LgArena *arena);

/* Returns: (transfer full): the names that @expression reads rows from, if it is one. */
GStrv lg_sql_list_tables (const char *expression);

/* Returns: whether @text starts as SQLite writes a date or a time. */
gboolean lg_sql_has_moment_shape (LgCell text);

typedef enum
{
  LG_USE_NUMBER,
  LG_USE_POINTED_NUMBER, /* the SQL gave it a decimal point */
  LG_USE_MOMENT,         /* on the extract's clock; midnight is the date alone */
  LG_USE_STORED_MOMENT,  /* as its column would store it */
  LG_USE_OTHER_MOMENT,   /* as LG_USE_MOMENT, but it is no field's text */
} LgCellUse;

/* Text from a field that is used as a number, a date or a time. */
typedef struct
{
  guint field;
  guint32 row;          /* see LgSqlRow's number */
  LgCell text;          /* LG_CELL_NATIVE if the SQL gave it a decimal point */
  gboolean may_be_text; /* it is only tested for being equal to one */
  LgCellUse use;
} LgSqlCell;

typedef struct _LgCellReader LgCellReader;

struct _LgCellReader
{
  /* Returns: whether the cell is fit for its use or empty, and then its canonical @value. */
  gboolean (*read) (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value);
  guint n_fields; /* SQL could ask for any */
};

/* Parameter 1 of a statement is kept for this. */
void lg_exact_sql_bind_reader (sqlite3_stmt *statement, LgCellReader *reader);
