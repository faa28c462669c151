#include "store/lg-audit.h"

#include "model/lg-config-diff.h"
#include "store/lg-project-private.h"

gboolean
lg_audit_add (LgProject *project, const char *action, const char *object_type, const char *object,
              const char *before, const char *after, const char *reason, GError **error)
{
  g_autofree char *time = lg_sql_dup_time (g_get_real_time ());

  return lg_sql_run (project, error,
                     "INSERT INTO main.lg_audit_log VALUES (NULL, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %Q)",
                     time, g_get_user_name (), action, object_type, object, before, after, reason);
}

static void
weigh (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  sqlite3_result_text (context,
                       lg_difference_weigh ((const char *) sqlite3_value_text (arguments[0]),
                                            (const char *) sqlite3_value_text (arguments[1]),
                                            (const char *) sqlite3_value_text (arguments[2])),
                       -1, g_free);
}

/* A weakening follows from the entry's before and after, so it is in the reader's language, and
 * old entries have it too. Edits are not weighed: a rename is logged as a removal. */
GPtrArray *
lg_audit_list (LgProject *project, const LgAuditFilter *filter, GError **error)
{
  sqlite3_stmt *query;

  sqlite3_create_function (project->db, "lg_weigh", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL, weigh,
                           NULL, NULL);
  query = lg_sql_prepare (
      project, error,
      "SELECT time, user, action, object_type, object, before, after, reason,"
      " iif(action = 'import', lg_weigh(object_type, before, after), NULL) AS weakening"
      " FROM main.lg_audit_log WHERE (?1 IS NULL OR object_type = ?1)"
      " AND (?2 IS NULL OR object = ?2) AND (?3 IS NULL OR user = ?3)"
      " AND (?4 IS NULL OR substr(time, 1, 10) >= ?4) AND (?5 IS NULL OR substr(time, 1, 10) <= ?5)"
      " AND (?6 IS NOT 1 OR weakening NOTNULL) ORDER BY id");
  if (query != NULL && filter != NULL)
    {
      const char *wanted[] = { filter->object_type, filter->object, filter->user, filter->since,
                               filter->until };

      for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
        sqlite3_bind_text (query, (int) i + 1, wanted[i], -1, SQLITE_STATIC);
      sqlite3_bind_int (query, 6, filter->only_weakening != FALSE);
    }
  return lg_sql_collect_texts (project, query, error);
}
