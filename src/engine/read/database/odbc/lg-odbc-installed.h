/* The ODBC drivers and data sources of this computer. Listing them loads no driver. */
#pragma once

#include "read/database/odbc/lg-odbc-makes.h"

typedef struct
{
  char *name;
  gboolean is_data_source; /* or a driver */
  const LgOdbcMake *make;
} LgOdbcEntry;

/* Whether this build has ODBC. Without it, nothing is listed. */
gboolean lg_odbc_is_available (void);

/* Returns: (transfer full): of LgOdbcEntry, the data sources first. */
GPtrArray *lg_odbc_list_installed (void);

/* Returns: (nullable): the one of @installed that an ODBC @address names. */
const LgOdbcEntry *lg_odbc_find_installed (const GPtrArray *installed, const char *address);
