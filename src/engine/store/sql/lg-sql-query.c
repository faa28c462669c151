/* Preparing statements that have users' SQL in them. */
#include <glib/gi18n-lib.h>

#include "store/lg-project-private.h"

static const char *const unsafe_functions[] = { "load_extension", "fts3_tokenizer", NULL };
static const char *const unrepeatable_functions[] = {
  "random", "randomblob", "changes", "total_changes", "last_insert_rowid", NULL
};

static int
authorize_function (LgProject *project, const char *name)
{
  if (g_strv_contains (unsafe_functions, name))
    return SQLITE_DENY;
  if (project->access == LG_ACCESS_QUERY || !g_strv_contains (unrepeatable_functions, name))
    return SQLITE_OK;
  g_free (project->refused_function);
  project->refused_function = g_strdup (name);
  return SQLITE_DENY;
}

int
lg_sql_authorize (void *data, int action, const char *first, const char *second,
                  const char *database, const char *view)
{
  LgProject *project = data;

  if (project->access == LG_ACCESS_ENGINE)
    return SQLITE_OK;
  switch (action)
    {
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_READ:
      /* This one looks like a table, but may write statistics. */
      return g_ascii_strcasecmp (first, "pragma_optimize") == 0 ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_FUNCTION:
      return authorize_function (project, second);
    case SQLITE_UPDATE:
      /* SQLite asks this of itself at the first use of a virtual table, and writes nothing. */
      return g_str_equal (first, "sqlite_master") ? SQLITE_OK : SQLITE_DENY;
    default:
      return SQLITE_DENY;
    }
}

static gboolean
refuse (const char *message, GError **error)
{
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_QUERY, "%s", message);
}

static gboolean
refuse_writing (GError **error)
{
  return refuse (_ ("SQL can only read the project. Use a SELECT statement."), error);
}

static gboolean
explain_failure (LgProject *project, GError **error)
{
  if (project->refused_function != NULL)
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_QUERY,
                    _ ("Rules and transforms cannot use “%s()”, because they must give the same "
                       "answer every time."),
                    project->refused_function);
  if (sqlite3_errcode (project->db) == SQLITE_AUTH)
    return refuse_writing (error);
  return lg_sql_fail (project, error);
}

static gboolean
has_statement (LgProject *project, const char *sql)
{
  g_autoptr (sqlite3_stmt) statement = NULL;

  return sqlite3_prepare_v2 (project->db, sql, -1, &statement, NULL) != SQLITE_OK
         || statement != NULL;
}

static gboolean
prepare_one (LgProject *project, const char *sql, sqlite3_stmt **statement, int *offset,
             GError **error)
{
  const char *rest = NULL;

  if (sqlite3_prepare_v2 (project->db, sql, -1, statement, &rest) != SQLITE_OK)
    {
      *offset = sqlite3_error_offset (project->db);
      return explain_failure (project, error);
    }
  if (*statement == NULL)
    return refuse (_ ("There is no SQL to run. Enter a SELECT statement."), error);
  if (!sqlite3_stmt_readonly (*statement) || sqlite3_column_count (*statement) == 0)
    return refuse_writing (error);
  if (has_statement (project, rest))
    {
      *offset = (int) (rest - sql);
      return refuse (_ ("Only one statement can run at a time. Remove what follows the semicolon."),
                     error);
    }
  return TRUE;
}

sqlite3_stmt *
lg_sql_prepare_query_at (LgProject *project, const char *sql, gboolean repeatable, int *offset,
                         GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;

  *offset = -1;
  if (!lg_project_check_transaction (project, error))
    return NULL;
  g_clear_pointer (&project->refused_function, g_free);
  project->access = repeatable ? LG_ACCESS_REPEATABLE_QUERY : LG_ACCESS_QUERY;
  gboolean ok = prepare_one (project, sql, &statement, offset, error);
  project->access = LG_ACCESS_ENGINE;
  return ok ? g_steal_pointer (&statement) : NULL;
}

sqlite3_stmt *
lg_sql_prepare_query (LgProject *project, const char *sql, gboolean repeatable, GError **error)
{
  int offset;

  return lg_sql_prepare_query_at (project, sql, repeatable, &offset, error);
}
