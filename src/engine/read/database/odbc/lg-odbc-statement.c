/* The text of a user's query. Not every database has a read-only transaction, and SQL Server needs
 * no semicolon between statements, so whatever could write is kept from the driver. */
#include "read/database/odbc/lg-odbc-private.h"

#define WRITING_WORDS                                                                              \
  "ALTER COMMIT CREATE DELETE DROP EXEC EXECUTE GRANT INTO REVOKE ROLLBACK UPDATE"

/* Elsewhere, these may be the names of fields. */
#define SQL_SERVER_WORDS                                                                           \
  "BACKUP BEGIN CHECKPOINT DBCC DECLARE DENY KILL RECONFIGURE RESTORE SET SHUTDOWN UPDATETEXT "    \
  "USE WRITETEXT"

/* MySQL has functions of these names, and SQL Server a MERGE JOIN. */
#define STATEMENTS_OR_FUNCTIONS "INSERT MERGE TRUNCATE"

static gboolean
may_write (const LgLexeme *word, const LgLexeme *next, const LgOdbcMake *make)
{
  return lg_lexeme_is (word, WRITING_WORDS)
         || (make->vendor == LG_VENDOR_SQL_SERVER && lg_lexeme_is (word, SQL_SERVER_WORDS))
         || (lg_lexeme_is (word, STATEMENTS_OR_FUNCTIONS) && !lg_lexeme_is (next, "( JOIN UNION"));
}

/* SQLite takes a misspelt "name" for a string, but not a `name`. */
static char *
dup_requoted (const char *start, const char *end, LgLexFlags syntax)
{
  GString *sql = g_string_new (NULL);

  for (LgLexeme at; start < end; start = at.end)
    {
      g_autofree char *name = NULL;
      g_autofree char *quoted = NULL;

      at = lg_lex (start, syntax);
      if (at.kind == LG_LEXEME_NAME && *at.start == '"')
        quoted = lg_sql_dup_quoted (name = lg_lexeme_dup_value (&at, syntax), '`');
      g_string_append_len (sql, start, (quoted != NULL ? at.start : at.end) - start);
      g_string_append (sql, quoted != NULL ? quoted : "");
    }
  return g_string_free (sql, FALSE);
}

char *
lg_odbc_dup_select (const char *sql, const LgOdbcMake *make, int *offset)
{
  LgLexFlags syntax = lg_vendor_get_syntax (make->vendor);
  LgLexeme first = lg_lex (sql, syntax), at, next;
  const char *end;

  /* ;WITH is a habit on SQL Server. */
  while (lg_lexeme_is (&first, ";"))
    first = lg_lex (first.end, syntax);
  at = first;
  end = first.end;
  if (lg_lexeme_is (&first, "SELECT WITH VALUES TABLE ("))
    {
      for (; at.kind != LG_LEXEME_END && !lg_lexeme_is (&at, ";"); at = next)
        {
          next = lg_lex (at.end, syntax);
          if (may_write (&at, &next, make))
            break;
          if (lg_lexeme_is (&at, ".") && next.kind == LG_LEXEME_WORD && next.start == at.end)
            {
              at = next;
              next = lg_lex (at.end, syntax);
            }
          end = at.end;
        }
      while (lg_lexeme_is (&at, ";"))
        at = lg_lex (at.end, syntax);
      if (at.kind == LG_LEXEME_END)
        return make->vendor == LG_VENDOR_SQLITE
                   ? dup_requoted (first.start, end, syntax)
                   : g_strndup (first.start, (gsize) (end - first.start));
    }
  *offset = (int) g_utf8_strlen (sql, at.start - sql);
  return NULL;
}

/* Only PostgreSQL keeps the order of a subquery's rows. */
static gboolean
can_be_subquery (const char *select, const LgOdbcMake *make)
{
  LgLexFlags syntax = lg_vendor_get_syntax (make->vendor);
  LgLexeme at = lg_lex (select, syntax);

  if (make->vendor == LG_VENDOR_POSTGRES)
    return TRUE;
  while (at.kind != LG_LEXEME_END && !lg_lexeme_is (&at, "ORDER"))
    at = lg_lex (at.end, syntax);
  return at.kind == LG_LEXEME_END && make->vendor != LG_VENDOR_OTHER;
}

static gboolean
is_one_moment (const LgOdbc *odbc, const char *name)
{
  guint n_named = 0;
  LgOdbcForm form = LG_ODBC_TEXT;

  for (guint i = 0; i < odbc->fields->len; i++)
    if (g_str_equal (g_array_index (odbc->fields, LgOdbcField, i).name, name) && n_named++ == 0)
      form = g_array_index (odbc->fields, LgOdbcField, i).form;
  return n_named == 1 && (form == LG_ODBC_MOMENT || form == LG_ODBC_UTC_MOMENT);
}

char *
lg_odbc_dup_narrowed (const LgOdbc *odbc, const char *select, const LgQuery *query)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) since = g_date_time_new_from_iso8601 (query->since, utc);

  /* No zone is a whole day from UTC. */
  g_autoptr (GDateTime) limit = since != NULL ? g_date_time_add_days (since, -1) : NULL;
  g_autofree char *day = limit != NULL ? g_date_time_format (limit, "%F") : NULL;
  g_autofree char *field = NULL;

  if (day == NULL || !is_one_moment (odbc, query->since_field)
      || !can_be_subquery (select, odbc->make))
    return NULL;
  field = lg_sql_dup_quoted (query->since_field, odbc->make->vendor == LG_VENDOR_MYSQL ? '`' : '"');
  return g_strdup_printf ("SELECT * FROM (%s) lg_extract WHERE %s >= {d '%s'} OR %s IS NULL",
                          select, field, day, field);
}

/* PostgreSQL's driver drops a timestamp's zone and era, and makes infinity the year 9999. */
char *
lg_odbc_dup_faithful (const LgOdbc *odbc, const char *select)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) values = g_string_new (NULL);

  if (odbc->make->vendor != LG_VENDOR_POSTGRES)
    return g_strdup (select);
  for (guint i = 0; i < odbc->fields->len; i++)
    {
      gboolean is_moment = g_array_index (odbc->fields, LgOdbcField, i).form == LG_ODBC_MOMENT;

      g_string_append_printf (names, "%sf%u", i > 0 ? ", " : "", i);
      g_string_append_printf (values, "%sf%u%s", i > 0 ? ", " : "", i,
                              is_moment ? "::text AS " LG_ODBC_WRITTEN_MOMENT : "");
    }
  return g_strdup_printf ("SELECT %s FROM (%s) AS lg_fields (%s)", values->str, select, names->str);
}
