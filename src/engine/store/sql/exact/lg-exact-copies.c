/* SQLite never makes an index for a subquery that it runs for each row, and a job that only reads
 * cannot add one to a stored table. So a table that is searched is copied to a temporary one, with
 * an index on what is compared, in the very form in which the rewritten SQL compares it. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "model/kinds/lg-kinds.h"

static const char *
write_as_number (LgRewriter *rewriter, const char *sql)
{
  return lg_rewriter_printf (rewriter, "iif(%s = CAST(%s AS NUMERIC), CAST(%s AS NUMERIC), %s)",
                             sql, sql, sql, sql);
}

/* SQLite uses an index without affinity only against a value without. That changes no answer where
 * the affinity would have left the indexed values as they are. */
void
lg_rewriter_note_term (LgRewriter *rewriter, const LgSqlNode *side, LgForm form)
{
  LgFacts *ours = lg_facts (rewriter, side), *theirs = lg_facts (rewriter, ours->compared_with);
  const LgSqlNode *other = ours->compared_with;
  gboolean is_text = form == LG_FORM_TEXT
                     || (form == LG_FORM_AS_IS
                         && (ours->kind == LG_SQL_KIND_TEXT || ours->kind == LG_SQL_KIND_MOMENT));
  gboolean is_number = form == LG_FORM_NUMBER || form == LG_FORM_NUMBER_IF_ANY
                       || (!is_text && lg_sql_kind_is_number (ours->kind));

  rewriter->writes_term = TRUE;
  ours->term = lg_rewrite (rewriter, side, form);
  rewriter->writes_term = FALSE;
  if (ours->becomes_number)
    ours->term = write_as_number (rewriter, ours->term);
  if (other->type == LG_SQL_COLLATE)
    ours->term = lg_rewriter_printf (rewriter, "(%s) %.*s", ours->term,
                                     (int) (other->end - other->first->end), other->first->end);
  if (ours->becomes_number)
    theirs->sheds_affinity = TRUE;
  else if (theirs->has_affinity && !theirs->keeps_affinity
           && !(ours->has_affinity && (form == LG_FORM_AS_IS || ours->kind == LG_SQL_KIND_INTEGER)))
    theirs->sheds_affinity = theirs->kind == LG_SQL_KIND_INTEGER ? is_number : is_text;
}

const char *
lg_rewrite_for_index (LgRewriter *rewriter, const LgSqlNode *side, const char *sql)
{
  const LgFacts *facts = lg_facts (rewriter, side);
  const LgSqlNode *other = facts->compared_with;

  if (facts->becomes_number
      && (lg_facts (rewriter, other)->compared_with == NULL || rewriter->searched == side))
    return write_as_number (rewriter, sql);
  if (facts->sheds_affinity && (other == NULL || rewriter->searched == other))
    return lg_rewriter_printf (rewriter, "+(%s)", sql);
  return sql;
}

/* What fits a join to the index on one side hides that on the other, so it is written both ways. */
const char *
lg_rewrite_indexed_comparison (LgRewriter *rewriter, const LgSqlNode *node)
{
  const char *sql = lg_rewrite_comparison (rewriter, node->first, node->name, node->last);

  for (const LgSqlNode *side = node->first; side != NULL; side = side->next)
    if (rewriter->made != NULL && lg_facts (rewriter, side)->sheds_affinity
        && lg_facts (rewriter, side)->compared_with != NULL)
      {
        rewriter->searched = lg_facts (rewriter, side)->compared_with;
        sql = lg_rewriter_printf (
            rewriter, "(%s AND %s)", sql,
            lg_rewrite_comparison (rewriter, node->first, node->name, node->last));
        rewriter->searched = NULL;
      }
  return sql;
}

static GPtrArray *
list_terms (LgRewriter *rewriter, const LgProbe *probe)
{
  GPtrArray *terms = g_ptr_array_new ();

  for (guint i = 0; i <= probe->equal->len; i++)
    {
      const LgSqlNode *side = i < probe->equal->len ? probe->equal->pdata[i] : probe->range;
      const char *term = side != NULL ? lg_facts (rewriter, side)->term : NULL;

      if (term != NULL)
        g_ptr_array_add (terms, (gpointer) term);
    }
  return terms;
}

/* Returns: whether the table has an index that the terms fill, or that starts with them all. */
static gboolean
is_served (LgRewriter *rewriter, const LgProbe *probe)
{
  g_autoptr (GPtrArray) terms = list_terms (rewriter, probe);
  g_autoptr (sqlite3_stmt) query = NULL;
  guint n_met = 0;

  sqlite3_prepare_v2 (rewriter->db,
                      "SELECT i.seqno, printf('\"%w\"', i.name),"
                      " (SELECT count(*) FROM pragma_index_info(l.name, ?2))"
                      " FROM pragma_index_list(?1, ?2) AS l, pragma_index_info(l.name, ?2) AS i"
                      " WHERE NOT l.partial ORDER BY l.seq, i.seqno",
                      -1, &query, NULL);
  sqlite3_bind_text (query, 1, probe->table->name, -1, SQLITE_STATIC);
  sqlite3_bind_text (query, 2, lg_facts (rewriter, probe->table)->schema, -1, SQLITE_STATIC);
  while (sqlite3_step (query) == SQLITE_ROW)
    {
      guint place = (guint) sqlite3_column_int (query, 0);

      n_met = place == 0 ? 0 : n_met;
      n_met += n_met == place
               && g_ptr_array_find_with_equal_func (terms, sqlite3_column_text (query, 1),
                                                    g_str_equal, NULL);
      if (n_met == terms->len || n_met == (guint) sqlite3_column_int (query, 2))
        return TRUE;
    }
  return terms->len == 0;
}

static gboolean
has_star (const LgSqlNode *node)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if ((node->type == LG_SQL_RESULT && child->type == LG_SQL_STAR) || has_star (child))
      return TRUE;
  return FALSE;
}

static gboolean
has_name (const LgSqlNode *node, const char *name)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (has_name (child, name))
      return TRUE;
  return lg_sql_node_is (node, LG_SQL_NAME, name);
}

/* No test is made of an empty table, whereas an index would still be given a value to look for. */
static gboolean
has_rows (LgRewriter *rewriter, const LgSqlNode *table)
{
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (rewriter->row->project, NULL, "SELECT 1 FROM %s.\"%w\"",
                      lg_facts (rewriter, table)->schema, table->name);

  return sqlite3_step (query) == SQLITE_ROW;
}

/* Returns: (nullable): the schema in which SQLite finds the table; NULL if it is a view. */
static const char *
find_schema (LgRewriter *rewriter, const LgSqlNode *table)
{
  static const char *const schemas[] = { "temp", "main" };

  for (gsize i = 0; i < G_N_ELEMENTS (schemas); i++)
    if ((table->qualifier == NULL || g_ascii_strcasecmp (table->qualifier, schemas[i]) == 0)
        && sqlite3_table_column_metadata (rewriter->db, schemas[i], table->name, "_rowid_", NULL,
                                          NULL, NULL, NULL, NULL)
               == SQLITE_OK)
      return schemas[i];
  return NULL;
}

/* It has all columns, but values only in those that the SQL may read. */
static const char *
copy_table (LgRewriter *rewriter, const LgSqlNode *root, const LgSqlNode *table)
{
  const char *schema = lg_facts (rewriter, table)->schema, *name;
  gboolean needs_all = has_star (root) || lg_sql_mentions (root->start, "NATURAL");
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) columns = g_string_new ("_rowid_");
  g_autoptr (sqlite3_stmt) query = NULL;

  sqlite3_prepare_v2 (rewriter->db, "SELECT name, type FROM pragma_table_xinfo(?1, ?2)", -1, &query,
                      NULL);
  sqlite3_bind_text (query, 1, table->name, -1, SQLITE_STATIC);
  sqlite3_bind_text (query, 2, schema, -1, SQLITE_STATIC);
  while (sqlite3_step (query) == SQLITE_ROW)
    {
      const char *column = (const char *) sqlite3_column_text (query, 0), *collation = "BINARY";
      const char *type = (const char *) sqlite3_column_text (query, 1);

      sqlite3_table_column_metadata (rewriter->db, schema, table->name, column, NULL, &collation,
                                     NULL, NULL, NULL);
      lg_sql_append_name (g_string_append (definitions, definitions->len > 0 ? ", " : ""), column);
      if (*type != '\0')
        lg_sql_append_name (g_string_append_c (definitions, ' '), type);
      lg_sql_append_name (g_string_append (definitions, " COLLATE "), collation);
      if (needs_all || has_name (root, column))
        lg_sql_append_name (g_string_append (columns, ", "), column);
    }
  name = lg_rewriter_name_table (rewriter);
  return lg_rewriter_try (rewriter,
                          lg_rewriter_printf (rewriter,
                                              "CREATE TEMP TABLE %s (%s);"
                                              "INSERT INTO temp.%s (%s) SELECT %s FROM %s.%s",
                                              name, definitions->str, name, columns->str,
                                              columns->str, schema,
                                              lg_rewriter_quote (rewriter, "\"%w\"", table->name)))
             ? name
             : NULL;
}

static gboolean
add_index (LgRewriter *rewriter, const LgProbe *probe, guint number)
{
  const char *copy = lg_facts (rewriter, probe->table)->copy;
  g_autoptr (GPtrArray) terms = list_terms (rewriter, probe);
  g_autofree char *list = NULL;

  if (copy == NULL || terms->len == 0)
    return FALSE;
  g_ptr_array_add (terms, NULL);
  list = g_strjoinv (", ", (GStrv) terms->pdata);
  return lg_rewriter_try (
      rewriter, lg_rewriter_printf (rewriter, "CREATE INDEX temp.%s_%u ON %s (%s%s)", copy, number,
                                    copy, list, probe->descends ? " DESC" : ""));
}

void
lg_rewriter_index_probes (LgRewriter *rewriter, const LgSqlNode *root)
{
  for (guint i = 0; i < rewriter->probes->len; i++)
    {
      const LgProbe *probe = rewriter->probes->pdata[i];
      LgFacts *table = lg_facts (rewriter, probe->table);

      /* The engine's own tables are indexed for what is asked of them. */
      if (table->copy == NULL && g_ascii_strncasecmp (probe->table->name, "lg_", 3) != 0
          && (table->schema = find_schema (rewriter, probe->table)) != NULL
          && !is_served (rewriter, probe) && has_rows (rewriter, probe->table))
        table->copy = copy_table (rewriter, root, probe->table);
    }
  for (guint i = 0; i < rewriter->probes->len; i++)
    {
      const LgProbe *probe = rewriter->probes->pdata[i];

      lg_facts (rewriter, probe->table)->reads_copy |= add_index (rewriter, probe, i);
    }
}

const char *
lg_rewrite_copy (LgRewriter *rewriter, const LgSqlNode *table)
{
  const char *copy = lg_facts (rewriter, table)->copy;

  if (table->alias != NULL)
    return lg_rewriter_printf (rewriter, "temp.%s", copy);
  return lg_rewriter_printf (rewriter, "temp.%s AS %s", copy,
                             lg_rewriter_quote (rewriter, "\"%w\"", table->name));
}

/* An index names its columns alone, and a copy is in another schema than its table. */
const char *
lg_rewrite_name (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgFacts *facts = lg_facts (rewriter, node);

  if (facts->table != NULL && rewriter->writes_term)
    return lg_rewriter_quote (rewriter, "\"%w\"", facts->column);
  if (facts->table == NULL || node->qualifier == NULL
      || !lg_facts (rewriter, facts->table)->reads_copy)
    return lg_rewrite_children (rewriter, node, node->start);
  return lg_rewriter_printf (rewriter, "%s.%s",
                             lg_rewriter_quote (rewriter, "\"%w\"", node->qualifier),
                             lg_rewriter_quote (rewriter, "\"%w\"", node->name));
}
