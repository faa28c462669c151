/* The indexes and triggers that another program has added to a stored table, which SQLite drops
 * with the table when it is built anew. */
#include <glib/gi18n-lib.h>

#include "store/rows/lg-reshape-private.h"

/* The texts of its query, in their order. */
typedef struct
{
  char *name;
  char *table;
  char *sql;
} LgAddOn;

GPtrArray *
lg_add_ons_list (LgProject *project, const char *table, GError **error)
{
  sqlite3_stmt *query =
      lg_sql_prepare (project, error,
                      "SELECT name, tbl_name, sql FROM main.sqlite_schema"
                      " WHERE type IN ('index', 'trigger') AND tbl_name = %Q COLLATE NOCASE"
                      " AND sql IS NOT NULL AND name NOT GLOB 'lg_*:*'",
                      table);

  return lg_sql_collect_texts (project, query, error);
}

gboolean
lg_add_ons_check_unused (const GPtrArray *add_ons, const char *name, GError **error)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *word = g_strdup_printf ("(?<!\\w)%s(?!\\w)", escaped);

  for (guint i = 0; i < add_ons->len; i++)
    {
      const LgAddOn *add_on = add_ons->pdata[i];

      if (!g_regex_match_simple (word, add_on->sql, G_REGEX_CASELESS, 0))
        continue;
      return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
                      _ ("“%s” is named in the index or trigger “%s”, which another program added "
                         "to “%s”. Drop that first, and add it again after this change."),
                      name, add_on->name, add_on->table);
    }
  return TRUE;
}

gboolean
lg_add_ons_restore (LgProject *project, const GPtrArray *add_ons, GError **error)
{
  for (guint i = 0; i < add_ons->len; i++)
    {
      const LgAddOn *add_on = add_ons->pdata[i];
      /* Prepared, so that only its first statement runs: the file may have come from anyone. */
      g_autoptr (sqlite3_stmt) create = lg_sql_prepare (project, error, "%s", add_on->sql);

      if (create != NULL && lg_sql_execute (project, create, error))
        continue;
      g_prefix_error (error,
                      _ ("The index or trigger “%s”, which another program added to “%s”, cannot "
                         "be carried over, so drop it first. "),
                      add_on->name, add_on->table);
      return FALSE;
    }
  return TRUE;
}
