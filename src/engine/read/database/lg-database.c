#include "config.h"

#include "read/database/lg-database-private.h"

#include "model/lg-table.h"
#include "read/lg-reader-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_QUARK (lg_database_error, lg_database_error)

gboolean
lg_database_fail (LgDatabase *database, GError **error, LgDatabaseError code, const char *format,
                  ...)
{
  g_autofree char *message = NULL;
  g_autofree char *valid = NULL;
  va_list arguments;

  if (g_cancellable_set_error_if_cancelled (database->cancellable, error))
    return FALSE;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  valid = g_utf8_make_valid (message, -1);
  g_set_error_literal (error, LG_DATABASE_ERROR, code, valid);
  return FALSE;
}

gboolean
lg_database_refuse_writing (LgDatabase *database, GError **error)
{
  return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                           _ ("A query must be one SELECT statement, which only reads."));
}

gboolean
lg_database_fail_stale (LgDatabase *database, const char *table, GError **error)
{
  return lg_database_fail (database, error, LG_DATABASE_ERROR_STALE,
                           _ ("Another session reloaded or replaced %s while “%s” was read, so "
                              "rows may be missing. Try again once it has finished."),
                           table, database->connection->name);
}

gboolean
lg_database_fail_lost (LgDatabase *database, const char *cause, GError **error)
{
  return lg_database_fail (database, error, LG_DATABASE_ERROR_LOST,
                           _ ("The connection “%s” was lost before all rows had come: %s. Run the "
                              "source again."),
                           database->connection->name, cause);
}

gboolean
lg_database_refuse_parameter (LgDatabase *database, GError **error)
{
  return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                           _ ("The query has a parameter, which nothing fills. Write its value."));
}

char *
lg_database_dup_path (const char *file, const char *project)
{
  g_autofree char *folder = project != NULL ? g_path_get_dirname (project) : NULL;
  g_autofree char *base = g_canonicalize_filename (folder != NULL ? folder : ".", NULL);

  return g_canonicalize_filename (file, base);
}

static gboolean
choose_driver (LgDatabase *database, GError **error)
{
  const LgConnection *connection = database->connection;

  if (connection->address == NULL)
    return lg_database_fail (database, error, LG_DATABASE_ERROR_UNBOUND,
                             _ ("The connection “%s” has no address in this project. Give it one "
                                "on the Sources page, or with “loadgate-cli bind”."),
                             connection->name);
  if (lg_connection_is_odbc (connection))
    {
#ifdef LG_HAVE_ODBC
      database->driver = &lg_odbc_driver;
#endif
      return database->driver != NULL
             || lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                                  _ ("“%s” is an ODBC connection, which this build cannot use. "
                                     "Build Loadgate with unixODBC and -Dodbc=enabled."),
                                  connection->name);
    }
  if (!lg_connection_is_postgres (connection))
    database->driver = &lg_sqlite_driver;
#ifdef LG_HAVE_POSTGRES
  else
    database->driver = &lg_postgres_driver;
#endif
  return database->driver != NULL
         || lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                              _ ("“%s” is a PostgreSQL server, which this build cannot reach. "
                                 "Build Loadgate with libpq and -Dpostgres=enabled."),
                              connection->name);
}

LgDatabase *
lg_database_open (const LgConnection *connection, const char *project, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (LgDatabase) database = g_new0 (LgDatabase, 1);

  database->connection = lg_connection_copy (connection);
  database->arena = lg_arena_new ();
  database->error_offset = -1;
  database->replaced = g_ptr_array_new_with_free_func (g_free);
  g_set_object (&database->cancellable, cancellable);
  if (!lg_connection_validate (connection, error) || !choose_driver (database, error)
      || !database->driver->open (database, project, error))
    return NULL;
  return g_steal_pointer (&database);
}

void
lg_database_close (LgDatabase *database)
{
  if (database == NULL)
    return;
  if (database->driver != NULL)
    database->driver->close (database);
  lg_connection_free (database->connection);
  lg_arena_free (database->arena);
  g_clear_object (&database->cancellable);
  g_ptr_array_unref (database->replaced);
  g_free (database);
}

gboolean
lg_database_renew (LgDatabase *database, GError **error)
{
  return database->driver->renew == NULL || database->driver->renew (database, error);
}

int
lg_database_get_error_offset (const LgDatabase *database)
{
  return database->error_offset;
}

GStrv
lg_database_describe (LgDatabase *database, const char *sql, GError **error)
{
  g_auto (GStrv) fields = NULL;

  database->error_offset = -1;
  if ((fields = database->driver->describe (database, sql, error)) == NULL)
    return NULL;
  if (fields[0] == NULL)
    lg_database_refuse_writing (database, error);
  else if (g_strv_length (fields) > LG_MAX_COLUMNS)
    lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                      _ ("The query has more than the limit of 1,900 fields. Select fewer."));
  else
    return g_steal_pointer (&fields);
  return NULL;
}

static gboolean
check_row (LgDatabase *database, GError **error)
{
  gsize size = 0;

  for (guint i = 0; i < database->n_fields; i++)
    {
      LgCell cell = database->cells[i];

      size += cell.len;
      if (cell.len > 0 && !g_utf8_validate_len (cell.text, cell.len, NULL))
        return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                                 _ ("In row %u, “%s” is not UTF-8 text. Leave the field out, or "
                                    "convert it, as with hex()."),
                                 database->n_rows, database->fields[i]);
    }
  if (size > LG_MAX_RECORD_SIZE)
    return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                             _ ("Row %u is larger than the limit of 16 MiB. Leave out or shorten "
                                "its longest field."),
                             database->n_rows);
  return database->n_rows < G_MAXINT32
         || lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                              _ ("The query has more than the limit of two billion rows. Narrow "
                                 "it with a WHERE clause."));
}

gboolean
lg_database_deliver (LgDatabase *database, GError **error)
{
  gboolean ok;

  database->n_rows++;
  ok = !g_cancellable_set_error_if_cancelled (database->cancellable, error)
       && check_row (database, error) && database->func (database->cells, database->data, error);
  lg_arena_reset (database->arena);
  return ok;
}

static gboolean
run_described (LgDatabase *database, const LgQuery *query, GStrv fields, LgRowFunc func,
               gpointer data, GError **error)
{
  g_autofree LgCell *cells = g_new0 (LgCell, g_strv_length (fields));

  database->fields = fields;
  database->n_fields = g_strv_length (fields);
  database->cells = cells;
  database->n_rows = 0;
  database->func = func;
  database->data = data;
  return database->driver->query (database, query, error);
}

gboolean
lg_database_query (LgDatabase *database, const LgQuery *query, LgRowFunc func, gpointer data,
                   GError **error)
{
  g_auto (GStrv) fields = lg_database_describe (database, query->sql, error);

  return fields != NULL && run_described (database, query, fields, func, data, error);
}

typedef struct
{
  LgRowList *rows;
  LgArena *arena;
  LgRowFilterFunc keep;
  gpointer data;
} Spool;

static gboolean
spool_row (const LgCell *cells, gpointer data, GError **error)
{
  const Spool *spool = data;

  if (spool->keep == NULL || spool->keep (cells, spool->data))
    lg_query_rows_append (spool->rows, cells, spool->arena);
  return TRUE;
}

LgExtract *
lg_database_extract (LgDatabase *database, const char *name, const LgQuery *query,
                     LgRowFilterFunc keep, gpointer data, GError **error)
{
  g_auto (GStrv) fields = lg_database_describe (database, query->sql, error);
  g_autoptr (LgRowList) rows = fields != NULL ? lg_row_list_new (g_strv_length (fields) + 1) : NULL;
  Spool spool = { rows, database->arena, keep, data };
  LgExtract *extract;

  if (rows == NULL || !run_described (database, query, fields, spool_row, &spool, error)
      || !lg_row_list_seal (rows, error))
    return NULL;
  extract = lg_extract_new_for_rows (name, (const char *const *) fields, rows, FALSE);
  extract->is_query = TRUE;
  return extract;
}
