#include "read/database/lg-database-private.h"

#include <glib/gi18n-lib.h>

#define SQLITE_TABLES                                                                              \
  "SELECT '', name FROM sqlite_master WHERE type = 'table' AND substr(name, 1, 7) <> 'sqlite_'"
#define SQLITE_SCRIPT                                                                              \
  "SELECT sql FROM sqlite_master WHERE tbl_name = %s COLLATE NOCASE AND sql IS NOT NULL"           \
  " ORDER BY type <> 'table', name"

#define POSTGRES_TABLES                                                                            \
  "SELECT nspname::text, relname::text FROM pg_class JOIN pg_namespace AS n ON n.oid = "           \
  "relnamespace"                                                                                   \
  " WHERE relkind IN ('r', 'p', 'f') AND NOT relispartition AND nspname <> 'information_schema'"   \
  " AND nspname !~ '^pg_'"

/* The server has no function for a whole table, so this writes one as pg_dump would. */
#define POSTGRES_SCRIPT                                                                            \
  "WITH RECURSIVE t AS (SELECT c.oid, c.oid::regclass::text AS name FROM pg_class AS c"            \
  "  JOIN pg_namespace AS n ON n.oid = relnamespace"                                               \
  "  WHERE nspname = convert_from(decode('%s', 'base64'), 'UTF8')"                                 \
  "  AND relname = convert_from(decode('%s', 'base64'), 'UTF8')),"                                 \
  " a AS (SELECT * FROM pg_attribute, t WHERE attrelid = t.oid AND attnum > 0 AND NOT "            \
  "attisdropped),"                                                                                 \
  " used(oid) AS (SELECT atttypid FROM a UNION SELECT typbasetype FROM pg_type JOIN used USING "   \
  "(oid))"                                                                                         \
  "SELECT sql FROM ("                                                                              \
  " SELECT 1, 'CREATE TYPE ' || enumtypid::regtype || ' AS ENUM ('"                                \
  "  || string_agg('''' || replace(enumlabel, '''', '''''') || '''', ', ' ORDER BY "               \
  "enumsortorder) || ')'"                                                                          \
  "  FROM pg_enum JOIN used ON used.oid = enumtypid GROUP BY enumtypid"                            \
  " UNION ALL SELECT 1, concat_ws(' ', 'CREATE DOMAIN', oid::regtype, format_type(typbasetype, "   \
  "typtypmod),"                                                                                    \
  "  CASE WHEN typnotnull THEN 'NOT NULL' END, 'DEFAULT ' || typdefault,"                          \
  "  (SELECT string_agg(pg_get_constraintdef(c.oid), ' ' ORDER BY conname) FROM pg_constraint AS " \
  "c"                                                                                              \
  "   WHERE contypid = used.oid)) FROM pg_type JOIN used USING (oid) WHERE typtype = 'd'"          \
  " UNION ALL SELECT 2, 'CREATE TABLE ' || name || ' (' || string_agg(concat_ws(' ',"              \
  "  '\"' || replace(attname, '\"', '\"\"') || '\"', format_type(atttypid, atttypmod),"            \
  "  CASE WHEN attnotnull THEN 'NOT NULL' END, CASE WHEN attidentity <> '' THEN 'IDENTITY' END,"   \
  "  CASE WHEN attgenerated <> '' THEN 'AS (' ELSE 'DEFAULT (' END || pg_get_expr(adbin, "         \
  "adrelid) || ')',"                                                                               \
  "  'COMMENT ' || quote_literal(col_description(attrelid, attnum))), ', ' ORDER BY attnum) || "   \
  "')'"                                                                                            \
  "  FROM a LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum GROUP BY name"           \
  " UNION ALL SELECT 3, 'COMMENT ON TABLE ' || name || ' IS '"                                     \
  "  || quote_nullable(obj_description(oid, 'pg_class')) FROM t"                                   \
  " UNION ALL SELECT 3, 'ALTER TABLE ' || name || ' ADD CONSTRAINT ' || quote_ident(conname) || "  \
  "' '"                                                                                            \
  "  || pg_get_constraintdef(c.oid) FROM pg_constraint AS c, t"                                    \
  "  WHERE conrelid = t.oid AND conparentid = 0 AND contype IN ('c', 'f', 'p', 'u', 'x')"          \
  " UNION ALL SELECT 4, pg_get_indexdef(indexrelid) FROM pg_index, t WHERE indrelid = t.oid AND "  \
  "indisunique"                                                                                    \
  " UNION ALL SELECT 5, pg_get_triggerdef(g.oid) FROM pg_trigger AS g, t"                          \
  "  WHERE tgrelid = t.oid AND NOT tgisinternal"                                                   \
  ") AS parts (rank, sql) ORDER BY rank, sql"

#define MYSQL_TABLES                                                                               \
  "SELECT table_schema, table_name FROM information_schema.tables WHERE table_type <> 'VIEW'"      \
  " AND table_schema = coalesce(database(), table_schema)"                                         \
  " AND table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')"

static void
table_name_free (gpointer data)
{
  LgTableName *table = data;

  g_free (table->schema);
  g_free (table->name);
  g_free (table->label);
  g_free (table);
}

void
lg_table_names_add (GPtrArray *tables, LgCell schema, LgCell name)
{
  LgTableName *table = g_new (LgTableName, 1);

  table->schema = schema.len > 0 ? lg_cell_dup_string (schema) : g_strdup ("");
  table->name = name.len > 0 ? lg_cell_dup_string (name) : g_strdup ("");
  table->label = g_strconcat (table->schema, schema.len > 0 ? "." : "", table->name, NULL);
  g_ptr_array_add (tables, table);
}

static gboolean
take_name (const LgCell *cells, gpointer tables, GError **error)
{
  lg_table_names_add (tables, cells[0], cells[1]);
  return TRUE;
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate ((*(LgTableName *const *) a)->label, (*(LgTableName *const *) b)->label);
}

GPtrArray *
lg_database_list_tables (LgDatabase *database, GError **error)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (table_name_free);
  const char *sql = database->vendor == LG_VENDOR_SQLITE     ? SQLITE_TABLES
                    : database->vendor == LG_VENDOR_POSTGRES ? POSTGRES_TABLES
                    : database->vendor == LG_VENDOR_MYSQL    ? MYSQL_TABLES
                                                             : NULL;

  if (sql != NULL ? !lg_database_query (database, &(LgQuery){ sql }, take_name, tables, error)
                  : !database->driver->list_tables (database, tables, error))
    return NULL;
  g_ptr_array_sort (tables, compare_labels);
  return g_steal_pointer (&tables);
}

LgTableScript *
lg_table_script_new (const char *origin, const char *sql)
{
  LgTableScript script = { g_strdup (origin), g_strdup (sql) };

  return g_memdup2 (&script, sizeof script);
}

LgTableScript *
lg_table_script_copy (const LgTableScript *script)
{
  LgTableScript *copy = lg_table_script_new (script->origin, script->sql);

  copy->vendor = script->vendor;
  copy->lacks_checks = script->lacks_checks;
  return copy;
}

void
lg_table_script_free (LgTableScript *script)
{
  g_free (script->origin);
  g_free (script->sql);
  g_free (script);
}

static const LgTableName *
find_table (LgDatabase *database, const GPtrArray *tables, const char *wanted, GError **error)
{
  g_autoptr (GString) labels = g_string_new (NULL);
  const LgTableName *found = NULL;
  guint n_found = 0;

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTableName *table = tables->pdata[i];

      if (g_str_equal (table->label, wanted))
        return table;
      if (g_ascii_strcasecmp (table->label, wanted) == 0
          || g_ascii_strcasecmp (table->name, wanted) == 0)
        {
          found = table;
          g_string_append_printf (labels, "%s%s", n_found++ > 0 ? ", " : "", table->label);
        }
    }
  if (n_found == 0)
    lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                      _ ("“%s” has no table “%s” that this user may see. Check its name."),
                      database->connection->name, wanted);
  else if (n_found > 1)
    lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                      _ ("Several tables are called “%s”. Name one of them in full: %s."), wanted,
                      labels->str);
  return n_found == 1 ? found : NULL;
}

/* Returns: (transfer full) (nullable): a query for the statements, if the vendor has one. */
static char *
dup_script_query (LgVendor vendor, const LgTableName *table)
{
  g_autofree char *quoted = lg_sql_dup_quoted (table->name, '\'');

  /* Whether a backslash escapes is up to the server's settings. */
  g_autofree char *schema =
      g_base64_encode ((const guchar *) table->schema, strlen (table->schema));
  g_autofree char *name = g_base64_encode ((const guchar *) table->name, strlen (table->name));

  if (vendor == LG_VENDOR_SQLITE)
    return g_strdup_printf (SQLITE_SCRIPT, quoted);
  return vendor == LG_VENDOR_POSTGRES ? g_strdup_printf (POSTGRES_SCRIPT, schema, name) : NULL;
}

static gboolean
take_statement (const LgCell *cells, gpointer sql, GError **error)
{
  g_string_append (g_string_append_len (sql, cells[0].text, cells[0].len), "\n;\n");
  return TRUE;
}

LgTableScript *
lg_database_script_table (LgDatabase *database, const char *table, GError **error)
{
  g_autoptr (GPtrArray) tables = lg_database_list_tables (database, error);
  const LgTableName *found = tables != NULL ? find_table (database, tables, table, error) : NULL;
  g_autofree char *query = found != NULL ? dup_script_query (database->vendor, found) : NULL;
  g_autoptr (GString) sql = g_string_new (NULL);
  gboolean lacks_checks = FALSE;

  if (found == NULL
      || (query != NULL
              ? !lg_database_query (database, &(LgQuery){ query }, take_statement, sql, error)
              : !database->driver->script_table (database, found, sql, &lacks_checks, error)))
    return NULL;
  return lg_table_script_copy (
      &(LgTableScript){ found->label, sql->str, database->vendor, lacks_checks });
}
