/* A driver's calls block, and may never return. So a session makes them all on a thread of its own,
 * which Cancel can leave behind. The functions that take an LgOdbc run there, and touch nothing but
 * it. Those that take an LgDatabase wait for them. */
#pragma once

#include <sqlext.h>

#include "read/database/lg-database-private.h"
#include "read/database/odbc/lg-odbc-makes.h"

/* How a field's text becomes a cell. */
typedef enum
{
  LG_ODBC_TEXT,
  LG_ODBC_NUMBER,
  LG_ODBC_PADDED_FLOAT, /* 0.1 comes as 0.10000000000000001 */
  LG_ODBC_BOOLEAN,
  LG_ODBC_TIME,
  LG_ODBC_MOMENT,     /* a date, or a date and time */
  LG_ODBC_UTC_MOMENT, /* one that has lost its zone on the way */
  LG_ODBC_BYTES,
  LG_ODBC_UUID, /* in capitals, unlike on the server */
} LgOdbcForm;

/* The name of a date or timestamp that the server has been asked to write as text. */
#define LG_ODBC_WRITTEN_MOMENT "lg_written_moment"

typedef struct
{
  char *name;
  LgOdbcForm form;
} LgOdbcField;

/* A cell in the session's @text. */
typedef struct
{
  gsize offset;
  guint32 len;
  guint32 flags;
  gboolean is_null;
} LgOdbcSpan;

typedef struct LgOdbcThread LgOdbcThread;

typedef struct
{
  const LgOdbcMake *make;
  LgOdbcThread *thread;
  SQLHENV environment;
  SQLHDBC connection;
  gboolean is_connected;
  SQLHSTMT statement;

  /* What the next step works on. */
  char *argument;
  guint32 max_rows; /* 0: all */

  /* Of the statement. */
  GArray *fields; /* of LgOdbcField */
  gboolean has_parameters;
  gboolean has_ended;
  guint32 n_rows;

  /* The rows that were fetched last. */
  GString *text;
  GArray *spans; /* of LgOdbcSpan */
  GByteArray *raw;
  LgArena *arena;

  /* Why the last step failed, in the driver's words. */
  char state[SQL_SQLSTATE_SIZE + 1];
  char *message;
} LgOdbc;

typedef gboolean (*LgOdbcStep) (LgOdbc *odbc);

/* lg-odbc-session.c */

LgOdbc *lg_odbc_new (const LgOdbcMake *make);

/* Rolls back, disconnects and frees, or leaves that to a thread that is still waiting. */
void lg_odbc_close (LgOdbc *odbc);

/* Runs @step on the session's thread, with a copy of @argument (nullable). If it returns FALSE and
 * the database was cancelled, the session is no longer the caller's to look at. */
gboolean lg_odbc_run (LgDatabase *database, LgOdbcStep step, const char *argument);

/* A step brackets with these a call that may wait for the server, so that Cancel can end it.
 * The first returns FALSE after Cancel. */
gboolean lg_odbc_begin_waiting (LgOdbc *odbc);
void lg_odbc_end_waiting (LgOdbc *odbc);

/* lg-odbc-calls.c */

/* Each returns whether @status is a success, and otherwise notes the handle's diagnostics. */
gboolean lg_odbc_check_connection (LgOdbc *odbc, SQLRETURN status);
gboolean lg_odbc_check (LgOdbc *odbc, SQLRETURN status);

/* Whether text goes to and from the driver as UTF-8. Otherwise it is UTF-16. */
gboolean lg_odbc_is_narrow (const LgOdbc *odbc);

gboolean lg_odbc_new_statement (LgOdbc *odbc);
gboolean lg_odbc_describe_fields (LgOdbc *odbc);

/* Steps. The argument is a connection string for the first, and SQL for the next two. */
gboolean lg_odbc_step_connect (LgOdbc *odbc);
gboolean lg_odbc_step_prepare (LgOdbc *odbc);
gboolean lg_odbc_step_run_directly (LgOdbc *odbc);
gboolean lg_odbc_step_execute (LgOdbc *odbc);
gboolean lg_odbc_step_roll_back (LgOdbc *odbc);
gboolean lg_odbc_step_probe (LgOdbc *odbc);
gboolean lg_odbc_step_disconnect (LgOdbc *odbc);

/* lg-odbc-fetch.c. Replaces the session's rows with the next few. */
gboolean lg_odbc_step_fetch (LgOdbc *odbc);

/* Returns: a cell of the rows that were fetched last. */
LgCell lg_odbc_get_cell (const LgOdbc *odbc, guint row, guint field);
guint lg_odbc_count_rows (const LgOdbc *odbc);

/* lg-odbc-connect.c. Sets the database's handle to an LgOdbc, asking for a password if need be. */
gboolean lg_odbc_connect (LgDatabase *database, const char *project, GError **error);

/* lg-odbc-statement.c */

/* Returns: (transfer full) (nullable): @sql without what is around it, if it is one statement that
 * only reads. Otherwise @offset is set to the character that shows that it is not. */
char *lg_odbc_dup_select (const char *sql, const LgOdbcMake *make, int *offset);

/* Returns: (transfer full) (nullable): @select, narrowed by @query's hint, if that is safe. */
char *lg_odbc_dup_narrowed (const LgOdbc *odbc, const char *select, const LgQuery *query);

/* Returns: (transfer full): @select, which has the session's fields, such that the driver hands
 * their values on unchanged. */
char *lg_odbc_dup_faithful (const LgOdbc *odbc, const char *select);

/* lg-odbc-catalogue.c */
gboolean lg_odbc_list_tables (LgDatabase *database, GPtrArray *tables, GError **error);
gboolean lg_odbc_script_table (LgDatabase *database, const LgTableName *table, GString *sql,
                               gboolean *lacks_checks, GError **error);

/* lg-odbc.c. Runs @step, and explains its failure. */
gboolean lg_odbc_call (LgDatabase *database, LgOdbcStep step, const char *argument, GError **error);
