/* What tables a database has, and how each is defined. */
#pragma once

#include "read/database/lg-database.h"
#include "read/database/lg-sql-lexer.h"

typedef struct
{
  char *schema; /* empty if there are none */
  char *name;
  char *label; /* for people: schema.name */
} LgTableName;

/* Returns: (transfer full) (element-type LgTableName): the tables that are not the system's. */
GPtrArray *lg_database_list_tables (LgDatabase *database, GError **error);

/* Statements that define tables. */
typedef struct
{
  char *origin; /* for messages */
  char *sql;
  LgVendor vendor;       /* LG_VENDOR_OTHER: the statements have to show it */
  gboolean lacks_checks; /* the database would not tell its CHECK constraints */
} LgTableScript;

LgTableScript *lg_table_script_new (const char *origin, const char *sql);
LgTableScript *lg_table_script_copy (const LgTableScript *script);
void lg_table_script_free (LgTableScript *script);

/* @table is a label, or a name that only one table has. */
LgTableScript *lg_database_script_table (LgDatabase *database, const char *table, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgTableScript, lg_table_script_free)
