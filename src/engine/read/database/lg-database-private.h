/* What the kinds of database share. */
#pragma once

#include "read/database/lg-catalogue.h"

typedef struct
{
  /* @close is called also after @open has failed. */
  gboolean (*open) (LgDatabase *database, const char *project, GError **error);
  GStrv (*describe) (LgDatabase *database, const char *sql, GError **error);

  /* Fills the database's cells and calls lg_database_deliver(), for each row. */
  gboolean (*query) (LgDatabase *database, const LgQuery *query, GError **error);
  void (*close) (LgDatabase *database);

  /* (nullable): for one whose snapshot can be stale. */
  gboolean (*renew) (LgDatabase *database, GError **error);

  /* (nullable): for vendors whose catalogue lg-catalogue.c has no query for. */
  gboolean (*list_tables) (LgDatabase *database, GPtrArray *tables, GError **error);
  gboolean (*script_table) (LgDatabase *database, const LgTableName *table, GString *sql,
                            gboolean *lacks_checks, GError **error);
} LgDriver;

extern const LgDriver lg_sqlite_driver, lg_postgres_driver, lg_odbc_driver;

struct _LgDatabase
{
  const LgDriver *driver;
  gpointer handle; /* the driver's own */
  LgVendor vendor;
  LgConnection *connection;
  GCancellable *cancellable;
  int error_offset;
  GPtrArray *replaced; /* the tables that have made a snapshot stale, as SQL names them */

  /* Of the query that runs. */
  GStrv fields;
  guint n_fields;
  LgCell *cells;
  LgArena *arena; /* reset after each row */
  guint32 n_rows;
  LgRowFunc func;
  gpointer data;
};

gboolean lg_database_deliver (LgDatabase *database, GError **error);

/* Each returns FALSE. A cancellation is reported instead, since it explains any failure. */
gboolean lg_database_fail (LgDatabase *database, GError **error, LgDatabaseError code,
                           const char *format, ...) G_GNUC_PRINTF (4, 5);
gboolean lg_database_refuse_writing (LgDatabase *database, GError **error);
gboolean lg_database_refuse_parameter (LgDatabase *database, GError **error);
gboolean lg_database_fail_lost (LgDatabase *database, const char *cause, GError **error);
gboolean lg_database_fail_stale (LgDatabase *database, const char *table, GError **error);

/* Returns: (transfer full): where a database's @file is, seen from @project (nullable). */
char *lg_database_dup_path (const char *file, const char *project);

/* lg-catalogue.c. @schema may be empty. */
void lg_table_names_add (GPtrArray *tables, LgCell schema, LgCell name);

#define LG_CONNECT_TIMEOUT_SECONDS 30
#define LG_MOST_PASSWORD_QUESTIONS 3

/* lg-passwords.c. The first two return NULL if there is none. */
char *lg_password_dup_remembered (const LgConnection *connection);
char *lg_password_ask (const LgConnection *connection, const char *refusal,
                       GCancellable *cancellable);
void lg_password_remember (const LgConnection *connection, const char *password);
