/* A project's connection, for the store alone. */
#pragma once

#include "store/lg-sql-private.h"

#define LG_PROJECT_APPLICATION_ID 0x4C444754 /* "LDGT" */
#define LG_PROJECT_FORMAT 3

/* SQL for the real path of the project's file. */
#define LG_OWN_PATH "(SELECT file FROM pragma_database_list WHERE name = 'main')"

/* The default file system, but with a clock that can be set. */
typedef struct
{
  sqlite3_vfs vfs;
  char name[40];
  gint64 now; /* microseconds since 1970; 0: the real time */
} LgClock;

typedef enum
{
  LG_ACCESS_ENGINE,
  LG_ACCESS_QUERY,
  LG_ACCESS_REPEATABLE_QUERY,
} LgAccess;

struct _LgProject
{
  sqlite3 *db;
  char *path;
  LgClock clock;
  GCancellable *cancellable;
  gboolean must_finish; /* no statement may be interrupted */
  gint64 patience;      /* how long to wait for a lock, in microseconds */
  gint64 waiting_since;
  gboolean gave_up;   /* on a lock, in this transaction */
  gboolean is_opened; /* as opposed to being made */
  gboolean ready;     /* see lg_project_get_ready() */
  guint depth;        /* of open transactions */
  guint write_depth;  /* of the outermost one that writes; 0 if none does */
  LgAccess access;    /* of the statement being prepared */
  char *refused_function;
  GError *loss;         /* why SQLite rolled the open transaction back; or NULL */
  LgArena *scratch;     /* for one call of an SQL function */
  GHashTable *patterns; /* source -> LgPattern */
};

void lg_clock_register (LgClock *clock);
void lg_clock_unregister (LgClock *clock);

/* These return SQLite's result code. */
int lg_sql_add_functions (LgProject *project);
int lg_sql_add_changes_view (LgProject *project);
int lg_sql_add_findings_view (LgProject *project);
int lg_sql_authorize (void *data, int action, const char *first, const char *second,
                      const char *database, const char *view);

/* Like lg_sql_prepare_query(). @offset is the byte at which an error lies, or -1. */
sqlite3_stmt *lg_sql_prepare_query_at (LgProject *project, const char *sql, gboolean repeatable,
                                       int *offset, GError **error);

/* Returns: the project as messages name it. */
const char *lg_project_get_name (const LgProject *project);

/* Does the part of opening that needs a lock, unless that is done. */
gboolean lg_project_get_ready (LgProject *project, GError **error);

/* Copies the file page by page, which can be done inside a transaction. */
gboolean lg_project_back_up (LgProject *project, const char *path, GError **error);

/* Writes the file afresh without its free space, outside any transaction. */
gboolean lg_project_vacuum (LgProject *project, GError **error);

/* Returns: (transfer full): the project's path with @ending, and a number if that is taken. An
 * earlier backup may hold other rows, so it is never replaced. */
char *lg_project_dup_spare_path (const LgProject *project, const char *ending);

/* SQL that takes each format to the next, ending in NULL. */
extern const char *const lg_upgrade_steps[];

/* Runs those of @steps that the project lacks, all or none, after copying it to PROJECT.format-N.
 */
gboolean lg_project_upgrade (LgProject *project, const char *const *steps, GError **error);

/* Comes before every statement. Fails if SQLite has rolled the open transaction back by itself, as
 * it does on a full disk. */
gboolean lg_project_check_transaction (LgProject *project, GError **error);

/* Returns: FALSE. */
gboolean lg_project_fail_damaged (LgProject *project, GError **error);

/* Gives the first column of the first row, or 0 if there is none. */
gboolean lg_sql_query_integer (LgProject *project, gint64 *result, GError **error,
                               const char *format, ...);

/* Runs a statement that gives no rows, and resets it. */
gboolean lg_sql_execute (LgProject *project, sqlite3_stmt *statement, GError **error);

typedef gpointer (*LgSqlItemFunc) (sqlite3_stmt *statement);

/* Returns: (transfer full): an item for each row of @statement, which is taken over. It may be
 * NULL, for a statement that could not be prepared. */
GPtrArray *lg_sql_collect (LgProject *project, sqlite3_stmt *statement, LgSqlItemFunc read_item,
                           GDestroyNotify free_item, GError **error);

/* The same for items that are a struct of one `char *` for each of the statement's columns. */
GPtrArray *lg_sql_collect_texts (LgProject *project, sqlite3_stmt *statement, GError **error);

/* The same for items that are the text of its one column. */
GPtrArray *lg_sql_collect_names (LgProject *project, sqlite3_stmt *statement, GError **error);

/* Returns: (transfer full) (nullable): valid UTF-8. */
char *lg_sql_dup_text (sqlite3_stmt *statement, int column);
LgCell lg_sql_read_value (sqlite3_value *value, LgType type, LgArena *arena);

/* The same in two steps, of which the second needs no connection. */
typedef struct
{
  int storage; /* SQLITE_NULL, SQLITE_INTEGER, SQLITE_FLOAT or SQLITE_TEXT */
  guint32 len; /* of a text; else 0 */
  union
  {
    gint64 integer;
    double real;
    const char *text; /* any bytes */
  };
} LgSqlValue;

void lg_sql_value_take (sqlite3_value *value, LgSqlValue *taken, LgArena *arena);
LgCell lg_sql_value_to_cell (const LgSqlValue *value, LgType type, LgArena *arena);

/* Returns: (transfer full): a time, in microseconds since 1970, as 2024-01-31T09:30:00Z. */
char *lg_sql_dup_time (gint64 time);
