/* What ODBC leaves to each make of driver: how it streams, stays read-only and writes values. */
#pragma once

#include "read/database/lg-sql-lexer.h"

typedef struct
{
  const char *library; /* a part of its file name */
  LgVendor vendor;

  /* The keys of an address. One that the driver lacks is NULL. */
  const char *server_key, *port_key, *database_key;

  const char *settings;     /* (nullable): an address, whose keys override the user's */
  const char *const *begin; /* (nullable): the statements that start the transaction */
  const char *probe;        /* (nullable): a query that shows that the session is alive */
} LgOdbcMake;

/* Returns: the make of the driver in the file @library, or one that assumes only the standard. */
const LgOdbcMake *lg_odbc_find_make (const char *library);
