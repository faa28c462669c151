/* A database that query inputs name. */
#pragma once

#include "model/lg-record.h"

typedef struct
{
  char *name;
  char *address; /* a postgresql:// URI, or a SQLite file relative to the project; NULL: unbound */
} LgConnection;

LgConnection *lg_connection_new (const char *name, const char *address);
LG_DECLARE_RECORD (LgConnection, lg_connection)

gboolean lg_connection_is_postgres (const LgConnection *connection);

/* Refuses an address that holds a password, or that is neither kind. The message never repeats
 * the address. */
gboolean lg_connection_validate (const LgConnection *connection, GError **error);
