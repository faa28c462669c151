/* A database that query inputs name. */
#pragma once

#include "model/lg-record.h"

typedef struct
{
  char *name;

  /* A postgresql:// URI, an odbc: address, or a SQLite file relative to the project. NULL: unbound.
   */
  char *address;
} LgConnection;

LgConnection *lg_connection_new (const char *name, const char *address);
LG_DECLARE_RECORD (LgConnection, lg_connection)

gboolean lg_connection_is_postgres (const LgConnection *connection);
gboolean lg_connection_is_odbc (const LgConnection *connection);

/* Refuses an address that holds a password, or that is of no known kind. The message never repeats
 * the address. */
gboolean lg_connection_validate (const LgConnection *connection, GError **error);
