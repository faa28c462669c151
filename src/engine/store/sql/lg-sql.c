/* Running the engine's statements, and putting SQLite's failures in words. */
#include <glib/gi18n-lib.h>

#include "store/lg-project-private.h"
#include "value/lg-memory.h"

gboolean
lg_project_fail_damaged (LgProject *project, GError **error)
{
  g_autofree char *name = g_filename_display_name (lg_project_get_name (project));

  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                  _ ("The project “%s” is damaged or incomplete. Restore it from a copy."), name);
}

static gboolean
explain_failure (LgProject *project, GError **error)
{
  g_autofree char *name = g_filename_display_name (lg_project_get_name (project));
  g_autofree char *message = g_utf8_make_valid (sqlite3_errmsg (project->db), -1);
  int cause = sqlite3_system_errno (project->db);

  if (g_cancellable_set_error_if_cancelled (project->cancellable, error))
    return FALSE;
  switch (sqlite3_errcode (project->db))
    {
    case SQLITE_BUSY:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_BUSY,
                      _ ("The project “%s” is in use by another job or program. Try again when "
                         "that has finished."),
                      name);
    case SQLITE_FULL:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                      _ ("The disk is full, so “%s” was not changed. Free some space beside it and "
                         "in the folder for temporary files, then try again."),
                      name);
    case SQLITE_NOMEM:
      return lg_fail_out_of_memory (error);
    case SQLITE_READONLY:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                      _ ("The project “%s” cannot be changed. Check that it is still in place, and "
                         "that you may write to it and to its folder."),
                      name);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                      _ ("The project “%s” could not be read or written: %s. Check the disk, the "
                         "folder for temporary files and your permissions, then try again."),
                      name, cause != 0 ? g_strerror (cause) : message);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return lg_project_fail_damaged (project, error);
    case SQLITE_ERROR:
    case SQLITE_MISMATCH:
    case SQLITE_TOOBIG:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_QUERY, _ ("SQL error: %s."), message);
    default:
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                      _ ("The project “%s” could not be used: %s."), name, message);
    }
}

gboolean
lg_sql_fail (LgProject *project, GError **error)
{
  /* The caller may go on, as after a rule's SQL, and the next statement must then say why not. */
  if (project->depth > 0 && sqlite3_get_autocommit (project->db) && project->loss == NULL)
    explain_failure (project, &project->loss);
  return explain_failure (project, error);
}

gboolean
lg_sql_run (LgProject *project, GError **error, const char *format, ...)
{
  va_list arguments;

  if (!lg_project_check_transaction (project, error))
    return FALSE;
  va_start (arguments, format);
  char *sql = sqlite3_vmprintf (format, arguments);
  va_end (arguments);

  int status = sql != NULL ? sqlite3_exec (project->db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
  sqlite3_free (sql);
  return status == SQLITE_OK || lg_sql_fail (project, error);
}

static sqlite3_stmt *
prepare (LgProject *project, GError **error, const char *format, va_list arguments)
{
  sqlite3_stmt *statement = NULL;

  if (!lg_project_check_transaction (project, error))
    return NULL;

  char *sql = sqlite3_vmprintf (format, arguments);
  if (sqlite3_prepare_v2 (project->db, sql, -1, &statement, NULL) != SQLITE_OK)
    lg_sql_fail (project, error);
  sqlite3_free (sql);
  return statement;
}

sqlite3_stmt *
lg_sql_prepare (LgProject *project, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  sqlite3_stmt *statement = prepare (project, error, format, arguments);
  va_end (arguments);
  return statement;
}

gboolean
lg_sql_query_integer (LgProject *project, gint64 *result, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autoptr (sqlite3_stmt) statement = prepare (project, error, format, arguments);
  va_end (arguments);
  if (statement == NULL)
    return FALSE;

  int status = sqlite3_step (statement);
  *result = status == SQLITE_ROW ? sqlite3_column_int64 (statement, 0) : 0;
  return status == SQLITE_ROW || status == SQLITE_DONE || lg_sql_fail (project, error);
}

gboolean
lg_sql_execute (LgProject *project, sqlite3_stmt *statement, GError **error)
{
  gboolean ok = sqlite3_step (statement) == SQLITE_DONE || lg_sql_fail (project, error);

  sqlite3_reset (statement);
  return ok;
}

GPtrArray *
lg_sql_collect (LgProject *project, sqlite3_stmt *statement, LgSqlItemFunc read_item,
                GDestroyNotify free_item, GError **error)
{
  int status;

  if (statement == NULL)
    return NULL;

  GPtrArray *items = g_ptr_array_new_with_free_func (free_item);
  while ((status = sqlite3_step (statement)) == SQLITE_ROW)
    g_ptr_array_add (items, read_item (statement));
  if (status != SQLITE_DONE)
    {
      lg_sql_fail (project, error);
      g_clear_pointer (&items, g_ptr_array_unref);
    }
  sqlite3_finalize (statement);
  return items;
}

/* A box knows its size, and so the number of its texts. */
static gpointer
read_texts (sqlite3_stmt *statement)
{
  char **texts = g_rc_box_alloc (sqlite3_column_count (statement) * sizeof *texts);

  for (int i = 0; i < sqlite3_column_count (statement); i++)
    texts[i] = lg_sql_dup_text (statement, i);
  return texts;
}

static void
free_texts (gpointer texts)
{
  for (gsize i = 0; i < g_rc_box_get_size (texts) / sizeof (char *); i++)
    g_free (((char **) texts)[i]);
  g_rc_box_release (texts);
}

GPtrArray *
lg_sql_collect_texts (LgProject *project, sqlite3_stmt *statement, GError **error)
{
  return lg_sql_collect (project, statement, read_texts, free_texts, error);
}

static gpointer
read_name (sqlite3_stmt *statement)
{
  return lg_sql_dup_text (statement, 0);
}

GPtrArray *
lg_sql_collect_names (LgProject *project, sqlite3_stmt *statement, GError **error)
{
  return lg_sql_collect (project, statement, read_name, g_free, error);
}

void
lg_sql_append_name (GString *sql, const char *name)
{
  g_string_append_c (sql, '"');
  for (const char *c = name; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (sql, '"');
      g_string_append_c (sql, *c);
    }
  g_string_append_c (sql, '"');
}
