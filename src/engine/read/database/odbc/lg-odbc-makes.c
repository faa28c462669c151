#include "read/database/odbc/lg-odbc-makes.h"

#include "read/database/lg-postgres-session.h"

#include <string.h>

static const char *const sqlite_begin[] = { "PRAGMA query_only = 1", "BEGIN", NULL };

static const char *const postgres_begin[] = {
  "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;"
  "SET LOCAL client_encoding = 'UTF8'; SET LOCAL standard_conforming_strings = "
  "on;" LG_POSTGRES_SETTINGS,
  LG_POSTGRES_TAKE_SNAPSHOT, NULL
};

static const char *const mysql_begin[] = {
  "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
  "SET time_zone = '+00:00', group_concat_max_len = 33554432",
  "START TRANSACTION WITH CONSISTENT SNAPSHOT", NULL
};

/* Without these, a server may end a result or a long text early, and say nothing. */
static const char *const sql_server_begin[] = { "SET ROWCOUNT 0", "SET TEXTSIZE 2147483647", NULL };

static const char *const oracle_begin[] = { "ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,'",
                                            "SET TRANSACTION READ ONLY", NULL };

static const char *const snowflake_begin[] = { "ALTER SESSION SET ROWS_PER_RESULTSET = 0", NULL };

static const LgOdbcMake makes[] = {
  { "sqlite3odbc", LG_VENDOR_SQLITE, NULL, NULL, "Database",
    "odbc:StepAPI=1;NoCreat=1;NoWCHAR=1;LoadExt=", sqlite_begin },
  { "psqlodbc", LG_VENDOR_POSTGRES, "Server", "Port", "Database",
    "odbc:UseDeclareFetch=1;Fetch=1000;UseServerSidePrepare=1;Protocol=7.4-2;BoolsAsChar=0;"
    "TrueIsMinus1=0;LFConversion=0;Parse=0;KeepaliveTime=60;KeepaliveInterval=10",
    postgres_begin, "SELECT 1" },
  { "maodbc", LG_VENDOR_MYSQL, "Server", "Port", "Database",
    "odbc:CHARSET=utf8mb4;FORWARDONLY=1;STREAMRS=1;AUTO_RECONNECT=0", mysql_begin, "SELECT 1" },
  { "myodbc", LG_VENDOR_MYSQL, "Server", "Port", "Database",
    "odbc:CHARSET=utf8mb4;FORWARD_CURSOR=1;NO_CACHE=1;AUTO_RECONNECT=0", mysql_begin, "SELECT 1" },
  { "msodbcsql", LG_VENDOR_SQL_SERVER, "Server", NULL, "Database", "odbc:ConnectRetryCount=0",
    sql_server_begin, "SELECT 1" },
  { "tdsodbc", LG_VENDOR_SQL_SERVER, "Server", "Port", "Database", "odbc:ClientCharset=UTF-8",
    sql_server_begin, "SELECT 1" },
  { "sqora", LG_VENDOR_ORACLE, "DBQ", NULL, NULL, NULL, oracle_begin, "SELECT 1 FROM DUAL" },
  { "snowflake", LG_VENDOR_SNOWFLAKE, "Server", NULL, "Database", NULL, snowflake_begin,
    "SELECT 1" },
  { "", LG_VENDOR_OTHER, "Server", "Port", "Database" },
};

const LgOdbcMake *
lg_odbc_find_make (const char *library)
{
  g_autofree char *name = g_ascii_strdown (library, -1);
  const LgOdbcMake *make = makes;

  while (strstr (name, make->library) == NULL)
    make++;
  return make;
}
