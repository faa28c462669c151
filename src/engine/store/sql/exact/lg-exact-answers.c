/* A subquery that many rows ask alike is answered once, into a temporary table: the mean of a
 * region is not worked out for each of its rows, nor a list for each row of a transform. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "model/kinds/lg-kinds.h"

/* With fewer rows for each answer, the table saves less than it costs. */
#define ROWS_FOR_AN_ANSWER 4

const char *
lg_rewriter_name_table (LgRewriter *rewriter)
{
  static guint n_named;
  char *name = g_strdup_printf ("lg_made_%u", (guint) g_atomic_int_add (&n_named, 1));

  g_ptr_array_add (rewriter->made, name);
  return name;
}

gboolean
lg_rewriter_try (LgRewriter *rewriter, const char *sql)
{
  if (rewriter->failure != NULL)
    return FALSE;
  if (lg_sql_run (rewriter->row->project, &rewriter->failure, "%s", sql))
    return TRUE;
  if (g_error_matches (rewriter->failure, LG_STORE_ERROR, LG_STORE_ERROR_QUERY))
    g_clear_error (&rewriter->failure);
  return FALSE;
}

/* A column of text takes a list's numbers for their digits, but not those of a table's column. */
static gboolean
turns_list_to_text (LgRewriter *rewriter, const LgSqlNode *node)
{
  return node->type == LG_SQL_IN && node->last->type == LG_SQL_QUERY
         && lg_kind (rewriter, node->first) == LG_SQL_KIND_TEXT
         && lg_facts (rewriter, node->first)->has_affinity
         && lg_kind (rewriter, node->last) != LG_SQL_KIND_TEXT;
}

/* A table would give the values of all its selects the type of one. And if it is recursive, it may
 * never end for a row that the expression keeps from it. */
static gboolean
has_compound (const LgSqlNode *node)
{
  guint n_selects = 0;

  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if ((child->type == LG_SQL_SELECT && n_selects++ > 0) || has_compound (child))
      return TRUE;
  return FALSE;
}

void
lg_rewriter_find_questions (LgRewriter *rewriter, const LgSqlNode *node)
{
  if (turns_list_to_text (rewriter, node))
    return;
  if (node->type == LG_SQL_SUBQUERY || node->type == LG_SQL_EXISTS || node->type == LG_SQL_QUERY)
    lg_facts (rewriter, node)->is_question = !has_compound (node);
  else
    for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
      lg_rewriter_find_questions (rewriter, child);
}

static void
list_fields (LgRewriter *rewriter, const LgSqlNode *node, GPtrArray *fields)
{
  const LgFacts *facts = lg_facts (rewriter, node);

  if (node->type == LG_SQL_NAME && facts->column != NULL && facts->table == NULL
      && !g_ptr_array_find (fields, facts->column, NULL))
    g_ptr_array_add (fields, (gpointer) facts->column);
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    list_fields (rewriter, child, fields);
}

/* Cells are reported by row, the job's clock is filled in later, and a table would lose a
 * collation, the row's own number, or that a text is JSON. */
static gboolean
can_be_kept (const char *sql)
{
  static const char *const words[] = { "COLLATE", "rowid", "_rowid_", "oid" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (lg_sql_mentions (sql, words[i]))
      return FALSE;
  return strstr (sql, "?1") == NULL && strstr (sql, "${") == NULL && strstr (sql, "->") == NULL
         && strcasestr (sql, "json") == NULL;
}

/* Returns: SQL that reads an answer as the subquery gave it. Text is compared with an expression as
 * text, but not with a column that has no type, so a plus makes that an expression again. */
static const char *
select_answer (LgRewriter *rewriter, const char *table)
{
  const char *type = NULL;

  sqlite3_table_column_metadata (rewriter->db, "temp", table, "lg_answer", &type, NULL, NULL, NULL,
                                 NULL);
  return lg_rewriter_printf (rewriter, "SELECT %slg_answer FROM temp.%s",
                             type == NULL || *type == '\0' ? "+" : "", table);
}

static const char *
answer_once (LgRewriter *rewriter, const LgSqlNode *node, const char *sql)
{
  const char *name = lg_rewriter_name_table (rewriter);
  gboolean is_list = node->type == LG_SQL_QUERY;

  if (!lg_rewriter_try (rewriter, lg_rewriter_printf (
                                      rewriter,
                                      "CREATE TEMP TABLE %s AS WITH lg_list (lg_answer) AS (%s%s\n)"
                                      " SELECT lg_answer FROM lg_list;"
                                      "CREATE INDEX temp.%s_0 ON %s (lg_answer)",
                                      name, is_list ? "" : "SELECT ", sql, name, name)))
    return sql;
  return is_list ? lg_rewriter_printf (rewriter, "SELECT lg_answer FROM temp.%s", name)
                 : lg_rewriter_printf (rewriter, "(%s)", select_answer (rewriter, name));
}

static gboolean
has_few_values (LgRewriter *rewriter, const char *distinct)
{
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (rewriter->row->project, NULL, "SELECT 1 FROM %s LIMIT 1 OFFSET %u", distinct,
                      rewriter->row->n_rows / ROWS_FOR_AN_ANSWER);

  return sqlite3_step (query) == SQLITE_DONE;
}

static const char *
answer_for_each_value (LgRewriter *rewriter, const GPtrArray *fields, const char *sql)
{
  const char *row = lg_rewriter_quote (rewriter, "\"%w\"", rewriter->row->names[0]);
  g_autoptr (GString) columns = g_string_new (NULL);
  g_autoptr (GString) match = g_string_new (NULL);
  const char *distinct, *name;

  for (guint i = 0; i < fields->len; i++)
    {
      const char *field = lg_rewriter_quote (rewriter, "\"%w\"", fields->pdata[i]);

      g_string_append_printf (columns, "%s%s", i > 0 ? ", " : "", field);
      g_string_append_printf (match, "%s%s IS %s.%s", i > 0 ? " AND " : "", field, row, field);
    }
  distinct = lg_rewriter_printf (rewriter, "(SELECT DISTINCT %s FROM %s)", columns->str,
                                 rewriter->row->table);
  if (!has_few_values (rewriter, distinct))
    return sql;
  name = lg_rewriter_name_table (rewriter);
  if (!lg_rewriter_try (
          rewriter,
          lg_rewriter_printf (rewriter,
                              "CREATE TEMP TABLE %s AS SELECT %s AS lg_answer, %s FROM %s AS %s;"
                              "CREATE INDEX temp.%s_0 ON %s (%s)",
                              name, sql, columns->str, distinct, row, name, name, columns->str)))
    return sql;
  return lg_rewriter_printf (rewriter, "(%s WHERE %s)", select_answer (rewriter, name), match->str);
}

const char *
lg_rewriter_answer (LgRewriter *rewriter, const LgSqlNode *node, const char *sql)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();

  if (!can_be_kept (sql))
    return sql;
  list_fields (rewriter, node, fields);

  /* Within one run of a statement, SQLite itself keeps what depends on no row. */
  if (fields->len == 0)
    return rewriter->row->runs_for_each ? answer_once (rewriter, node, sql) : sql;
  return rewriter->row->table != NULL && node->type != LG_SQL_QUERY
             ? answer_for_each_value (rewriter, fields, sql)
             : sql;
}
