/* Whether the order in which a query meets its rows can change its answer. An index may change that
 * order, so in doubt it can. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "model/kinds/lg-kinds.h"

static gboolean
is_aggregate (const LgSqlNode *node)
{
  return node->type == LG_SQL_CALL && node->n_arguments <= 1
         && lg_sql_is_among (node->name, " count sum total avg min max ");
}

static gboolean
has_aggregate (const LgSqlNode *node)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (has_aggregate (child))
      return TRUE;
  return is_aggregate (node);
}

static gboolean
has_bare_column (const LgSqlNode *node)
{
  if (is_aggregate (node))
    return FALSE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (has_bare_column (child))
      return TRUE;
  return node->type == LG_SQL_NAME || node->type == LG_SQL_STAR;
}

static gboolean
any_result (const LgSqlNode *select, gboolean (*holds) (const LgSqlNode *node))
{
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_RESULT && holds (child))
      return TRUE;
  return FALSE;
}

/* A column beside an aggregate comes from whichever row was first. */
static gboolean
picks_a_row (const LgSqlNode *node)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (picks_a_row (child))
      return TRUE;
  return any_result (node, has_aggregate) && any_result (node, has_bare_column);
}

static gboolean
mentions (const LgSqlNode *node, const char *word)
{
  g_autofree char *sql = g_strndup (node->start, (gsize) (node->end - node->start));

  return lg_sql_mentions (sql, word);
}

/* Of texts that a collation holds equal, the first stands for all. */
static gboolean
merges_spellings (const LgSqlNode *node)
{
  return mentions (node, "COLLATE")
         && (mentions (node, "min") || mentions (node, "max") || mentions (node, "DISTINCT")
             || mentions (node, "UNION") || mentions (node, "INTERSECT")
             || mentions (node, "EXCEPT"));
}

gboolean
lg_node_shows_order (const LgSqlNode *node)
{
  static const char *const words[] = { "OVER",
                                       "GROUP",
                                       "HAVING",
                                       "group_concat",
                                       "string_agg",
                                       "json_group_array",
                                       "json_group_object",
                                       "jsonb_group_array",
                                       "jsonb_group_object" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (mentions (node, words[i]))
      return TRUE;
  return picks_a_row (node) || merges_spellings (node);
}

gboolean
lg_query_is_order_free (const LgSqlNode *query, const LgSqlNode *parent)
{
  gboolean gives_columns = FALSE;

  for (const LgSqlNode *child = query->first; child != NULL; child = child->next)
    if (mentions (child, "LIMIT"))
      return FALSE;
    else
      gives_columns |= any_result (child, has_bare_column);
  return !lg_node_shows_order (query)
         && (!gives_columns || parent->type == LG_SQL_EXISTS
             || (parent->type == LG_SQL_IN && !mentions (query, "LIMIT")));
}

const LgSqlNode *
lg_select_get_sole_table (const LgSqlNode *select)
{
  const LgSqlNode *table = NULL;

  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_TABLE && table != NULL)
      return NULL;
    else if (child->type == LG_SQL_TABLE)
      table = child;
  return table;
}

typedef struct
{
  LgRewriter *rewriter;
  const LgSqlNode *table;
  gboolean leads_to_key;
  gboolean needs_table; /* the key's index lacks a column that is read */
} Reading;

/* With @leads, SQLite could find or order rows by @node if that is a column. */
static void
note_columns (Reading *reading, const LgSqlNode *node, gboolean leads)
{
  const LgFacts *facts = lg_facts (reading->rewriter, node);

  if (node->type == LG_SQL_NAME && facts->table == reading->table)
    {
      reading->leads_to_key |= leads && facts->is_indexed;
      reading->needs_table |= !facts->is_indexed;
    }
  if (node->type == LG_SQL_WINDOW)
    leads = TRUE;
  else if (node->type == LG_SQL_CALL)
    leads = lg_sql_is_among (node->name, " min max like glob likely unlikely likelihood ");
  else if (lg_node_calculates (node)
           || (node->type == LG_SQL_INFIX
               && (g_str_equal (node->name, "IS NOT") || lg_sql_is_among (node->name, " <> || "))))
    leads = FALSE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    note_columns (reading, child, leads);
}

gboolean
lg_select_scans_table (LgRewriter *rewriter, const LgSqlNode *query, const LgSqlNode *select)
{
  Reading reading = { rewriter, lg_select_get_sole_table (select) };

  if (reading.table == NULL || reading.table->first != NULL
      || lg_facts (rewriter, reading.table)->is_common)
    return FALSE;
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    note_columns (&reading, child, child->type != LG_SQL_RESULT || mentions (select, "DISTINCT"));

  /* A whole key leaves no two rows level, so any way to its order gives the same. */
  for (const LgSqlNode *order = query->first; order != NULL; order = order->next)
    if (order->type == LG_SQL_ORDER)
      {
        const LgFacts *facts = lg_facts (rewriter, order);

        reading.leads_to_key |= facts->is_indexed && !facts->is_sole_key;
        note_columns (&reading, order, !facts->is_sole_key);
      }
  return reading.needs_table && !reading.leads_to_key;
}
