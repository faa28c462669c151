/* Users' own queries, which can only read. */
#pragma once

#include "store/lg-project.h"
#include "value/lg-listing.h"

/* Called once with NULL @cells, even if there are no rows, then for each row. Numbers have
 * LG_CELL_NATIVE. */
typedef gboolean (*LgQueryRowFunc) (const char *const *columns, const LgCell *cells, gpointer data,
                                    GError **error);

gboolean lg_console_run (LgProject *project, const char *sql, LgQueryRowFunc func, gpointer data,
                         GError **error);

/* Returns: (transfer full): the first @max_rows rows (0: all) of the result. */
LgListing *lg_console_list (LgProject *project, const char *sql, guint32 max_rows, GError **error);

/* Each says whether the SQL could run. If not, @offset (nullable) is the byte in it at which the
 * error lies, or -1. */
gboolean lg_console_check_query (LgProject *project, const char *sql, int *offset, GError **error);
gboolean lg_console_check_expression (LgProject *project, const LgTable *table,
                                      const char *expression, int *offset, GError **error);

/* The same for a transform or an acceptance test that runs @at a point. Which headers an extract
 * has is not known until it is read, so on the raw fields any name passes. */
gboolean lg_console_check_transform (LgProject *project, const LgTable *table, LgPoint at,
                                     const char *expression, int *offset, GError **error);

/* The texts of its query, in their order. */
typedef struct
{
  char *name;
  char *sql;
} LgSavedQuery;

/* A NULL @sql removes the query. */
gboolean lg_console_save_query (LgProject *project, const char *name, const char *sql,
                                GError **error);

/* Returns: (transfer full) (element-type LgSavedQuery): by name. */
GPtrArray *lg_console_list_saved (LgProject *project, GError **error);
