/* The tables in a project file: Loadgate's own, and one for each table of the configuration. */
#pragma once

#include "store/lg-project-private.h"

gboolean lg_schema_create (LgProject *project, GError **error);

/* Refuses a file in which a view, which need never end, stands in for one of Loadgate's tables. */
gboolean lg_schema_check_own_tables (LgProject *project, GError **error);

/* Comes straight after a write to @table has broken a unique index. If another program has added
 * one, @error is replaced by one that says so. Returns: whether it has. */
gboolean lg_schema_blame_index (LgProject *project, const LgTable *table, GError **error);

/* SQLite counts changes to the schema, and each commit notes that count. If it has moved since,
 * another program has altered the schema, and may have changed rows behind the triggers' backs. */
gboolean lg_schema_is_altered (LgProject *project, gboolean *altered, GError **error);
gboolean lg_schema_acknowledge (LgProject *project, GError **error);

/* After such a change, marks every row index as stale and puts the triggers back. */
gboolean lg_schema_recover (LgProject *project, GError **error);

/* Creates an empty table called @name with @table's columns. */
gboolean lg_schema_create_table (LgProject *project, const char *name, const LgTable *table,
                                 GError **error);

/* Gives a created table its key index and triggers, and lists it as stored, with a stale index. */
gboolean lg_schema_adopt_table (LgProject *project, const LgTable *table, GError **error);
gboolean lg_schema_drop_table (LgProject *project, const char *name, GError **error);

/* @name is that of the stored table, or of its __s table. */
gboolean lg_schema_create_key_index (LgProject *project, const char *name, const LgTable *table,
                                     GError **error);
gboolean lg_schema_drop_key_index (LgProject *project, const LgTable *table, GError **error);

/* Returns: (transfer full) (element-type utf8): the columns that the file has for this table; none
 * if it has no such table. A view of that name is an error. */
GPtrArray *lg_schema_list_columns (LgProject *project, const char *table, GError **error);

/* Compares as SQLite does: without regard to the case of ASCII letters. */
gboolean lg_schema_has_column (const GPtrArray *columns, const char *name);

/* Returns: (nullable): a name for the rowid that none of these @columns hides. */
const char *lg_schema_choose_rowid_name (const GPtrArray *columns, const char *table,
                                         GError **error);

/* Returns: (transfer full): text that differs if the columns, their types or the key do. */
char *lg_schema_dup_shape (const LgTable *table);

/* Appends “a = ? AND b = ?” for the key. */
void lg_schema_append_key_match (GString *sql, const LgTable *table);
