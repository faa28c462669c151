/* SQLite, as the engine uses it. */
#pragma once

#include <sqlite3.h>

#include "store/lg-project.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

sqlite3 *lg_project_get_db (LgProject *project);

/* Sets @error from the connection's last failure, in words for users. Returns: FALSE. */
gboolean lg_sql_fail (LgProject *project, GError **error);

/* For the engine's own statements. @format is that of sqlite3_mprintf(). */
gboolean lg_sql_run (LgProject *project, GError **error, const char *format, ...);
sqlite3_stmt *lg_sql_prepare (LgProject *project, GError **error, const char *format, ...);

/* For a single statement with users' SQL in it, which may only read. If it must be @repeatable,
 * random() and its like are refused too. */
sqlite3_stmt *lg_sql_prepare_query (LgProject *project, const char *sql, gboolean repeatable,
                                    GError **error);

/* Makes 'now' and CURRENT_DATE mean @now (microseconds since 1970) on this connection. */
void lg_sql_set_clock (LgProject *project, gint64 now);

void lg_sql_append_name (GString *sql, const char *name);
const char *lg_sql_get_column_type (LgType type); /* as declared in CREATE TABLE */

/* Binds a canonical value as it is stored. Its text must stay valid until the statement is run. */
void lg_sql_bind_value (sqlite3_stmt *statement, int parameter, LgType type, LgCell value);

/* Returns: a result column as text in @arena: canonical for @type if it fits the type, and valid
 * UTF-8 in any case. */
LgCell lg_sql_get_value (sqlite3_stmt *statement, int column, LgType type, LgArena *arena);
