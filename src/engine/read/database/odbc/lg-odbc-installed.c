#include "config.h"

#include "read/database/odbc/lg-odbc-installed.h"

#include "model/sources/lg-odbc-address.h"

#include <string.h>

static void
entry_free (gpointer entry)
{
  g_free (((LgOdbcEntry *) entry)->name);
  g_free (entry);
}

static const LgOdbcEntry *
find (const GPtrArray *installed, const char *name, gboolean is_data_source)
{
  for (guint i = 0; i < installed->len; i++)
    {
      const LgOdbcEntry *entry = installed->pdata[i];

      if (entry->is_data_source == is_data_source && g_ascii_strcasecmp (entry->name, name) == 0)
        return entry;
    }
  return NULL;
}

#ifdef LG_HAVE_ODBC
#include <sqlext.h>

static void
insert (GPtrArray *installed, int position, const char *name, gboolean is_data_source,
        const LgOdbcMake *make)
{
  LgOdbcEntry entry = { g_utf8_make_valid (name, -1), is_data_source, make };

  g_ptr_array_insert (installed, position, g_memdup2 (&entry, sizeof entry));
}

/* @settings are strings one after the other, and then an empty one. */
static const char *
find_library (const char *settings)
{
  for (; *settings != '\0'; settings += strlen (settings) + 1)
    if (g_ascii_strncasecmp (settings, "driver", strlen ("driver")) == 0)
      return settings;
  return "";
}

static void
add_installed (GPtrArray *installed)
{
  SQLHENV environment = NULL;
  char name[1024], text[8192] = "";
  int n_data_sources = 0;

  if (!SQL_SUCCEEDED (SQLAllocHandle (SQL_HANDLE_ENV, NULL, &environment)))
    return;
  SQLSetEnvAttr (environment, SQL_ATTR_ODBC_VERSION, (SQLPOINTER) SQL_OV_ODBC3, 0);
  while (SQL_SUCCEEDED (SQLDrivers (environment, SQL_FETCH_NEXT, (SQLCHAR *) name, sizeof name,
                                    NULL, (SQLCHAR *) text, sizeof text - 2, NULL)))
    {
      insert (installed, -1, name, FALSE, lg_odbc_find_make (find_library (text)));
      memset (text, 0, sizeof text);
    }

  /* A data source names its driver, or the driver's library. */
  while (SQL_SUCCEEDED (SQLDataSources (environment, SQL_FETCH_NEXT, (SQLCHAR *) name, sizeof name,
                                        NULL, (SQLCHAR *) text, sizeof text, NULL)))
    {
      const LgOdbcEntry *driver = find (installed, text, FALSE);

      if (find (installed, name, TRUE) == NULL)
        insert (installed, n_data_sources++, name, TRUE,
                driver != NULL ? driver->make : lg_odbc_find_make (text));
    }
  SQLFreeHandle (SQL_HANDLE_ENV, environment);
}
#endif

gboolean
lg_odbc_is_available (void)
{
#ifdef LG_HAVE_ODBC
  return TRUE;
#else
  return FALSE;
#endif
}

GPtrArray *
lg_odbc_list_installed (void)
{
  GPtrArray *installed = g_ptr_array_new_with_free_func (entry_free);

#ifdef LG_HAVE_ODBC
  add_installed (installed);
#endif
  return installed;
}

const LgOdbcEntry *
lg_odbc_find_installed (const GPtrArray *installed, const char *address)
{
  g_autofree char *data_source = lg_odbc_address_get (address, "DSN");
  g_autofree char *driver = lg_odbc_address_get (address, "Driver");

  if (data_source != NULL)
    return find (installed, data_source, TRUE);
  return driver != NULL ? find (installed, driver, FALSE) : NULL;
}
