#include "store/lg-query-text.h"

#include "store/lg-sql-private.h"

/* Two result columns for each would pass SQLite's limit. */
#define MAX_COMPARED_COLUMNS 900

char *
lg_query_dup_name (const char *name)
{
  gsize length = strlen (name);
  GString *quoted;

  if (length > 0 && !g_ascii_isdigit (name[0]) && !sqlite3_keyword_check (name, length)
      && strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") == length)
    return g_strdup (name);
  quoted = g_string_new (NULL);
  lg_sql_append_name (quoted, name);
  return g_string_free (quoted, FALSE);
}

char *
lg_query_dup_select (const char *name)
{
  g_autofree char *quoted = lg_query_dup_name (name);

  return g_strdup_printf ("SELECT * FROM %s", quoted);
}

static char *
dup_suffixed (const char *name, const char *suffix)
{
  g_autofree char *whole = g_strconcat (name, suffix, NULL);

  return lg_query_dup_name (whole);
}

char *
lg_query_dup_comparison (const LgTable *table)
{
  g_autofree char *stored = lg_query_dup_name (table->name);
  g_autofree char *simulated = dup_suffixed (table->name, "__s");
  g_autoptr (GString) keys = g_string_new (NULL);
  g_autoptr (GString) join = g_string_new (NULL);
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GString) changed = g_string_new (NULL);
  g_autofree char *first_key = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *column = lg_table_get_column (table, i)->name;
      g_autofree char *name = lg_query_dup_name (column);
      g_autofree char *old_name = dup_suffixed (column, "_stored");

      if (lg_table_is_key_column (table, column))
        {
          g_string_append_printf (keys, "s.%s, ", name);
          g_string_append_printf (join, "%st.%s = s.%s", join->len > 0 ? " AND " : "", name, name);
          if (first_key == NULL)
            first_key = g_steal_pointer (&name);
          continue;
        }
      g_string_append_printf (changed, "\n    WHEN t.%s IS NOT s.%s THEN 'updated'", name, name);
      if (i < MAX_COMPARED_COLUMNS)
        g_string_append_printf (values, ",\n  t.%s AS %s, s.%s", name, old_name, name);
      else
        g_string_append_printf (values, ",\n  s.%s", name);
    }
  if (first_key == NULL)
    return lg_query_dup_select (table->name);
  return g_strdup_printf ("SELECT %s\n  CASE WHEN t.%s IS NULL THEN 'added'%s\n"
                          "    ELSE 'unchanged' END AS change%s\n"
                          "FROM %s AS s LEFT JOIN %s AS t ON %s",
                          g_strchomp (keys->str), first_key, changed->str, values->str, simulated,
                          stored, join->str);
}
