/* SQLite never makes an index for a subquery that it runs for each row, and a job that only reads
 * cannot add one to a stored table. So a table that is searched is copied to a temporary one, with
 * an index on what is compared, in the very form in which the rewritten SQL compares it. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "model/kinds/lg-kinds.h"

/* For fewer rows, reading a table for each costs less than copying and sorting it. */
#define ROWS_WORTH_AN_INDEX 16

/* The terms of one index. */
typedef struct
{
  const LgSqlNode *table;
  const LgSqlNode *scope;   /* the select, or the branch of OR, that they all hold in */
  const LgSqlNode *partner; /* the table that it is joined to; NULL for the rows outside */
  GPtrArray *equal;         /* LgSqlNode */
  const LgSqlNode *range;
  gboolean descends;
} Probe;

typedef struct
{
  LgRewriter *rewriter;
  const LgSqlNode *query;
  gboolean is_order_free; /* the order of its rows makes no difference */
  gboolean runs_rarely;
} Search;

/* Where the values of an expression come from. */
typedef struct
{
  const LgSqlNode *table; /* the last of the select's own */
  gboolean is_mixed;      /* from several of them, or a query */
  gboolean is_outer;
} Origin;

static void
find_origin (LgRewriter *rewriter, const LgSqlNode *node, Origin *origin)
{
  const LgFacts *facts = lg_facts (rewriter, node);

  if (node->type == LG_SQL_QUERY)
    origin->is_mixed = TRUE;
  else if (node->type == LG_SQL_NAME && facts->is_own)
    {
      origin->is_mixed |=
          facts->table == NULL || (origin->table != NULL && origin->table != facts->table);
      origin->table = facts->table;
    }
  else if (node->type == LG_SQL_NAME)
    origin->is_outer |= !lg_sql_is_among (node->name, " TRUE FALSE ");
  else
    for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
      find_origin (rewriter, child, origin);
}

static void
probe_free (gpointer probe)
{
  g_ptr_array_unref (((Probe *) probe)->equal);
  g_free (probe);
}

static Probe *
ensure_probe (LgRewriter *rewriter, const LgSqlNode *table, const LgSqlNode *scope,
              const LgSqlNode *partner)
{
  Probe *probe;

  for (guint i = 0; i < rewriter->probes->len; i++)
    {
      probe = rewriter->probes->pdata[i];
      if (probe->table == table && probe->scope == scope && probe->partner == partner)
        return probe;
    }
  probe = g_new (Probe, 1);
  *probe = (Probe){ table, scope, partner, g_ptr_array_new () };
  g_ptr_array_add (rewriter->probes, probe);
  return probe;
}

/* Returns: (nullable): the query's first order, if that is by @side. */
static const LgSqlNode *
find_order_by (const Search *search, const LgSqlNode *side)
{
  const LgSqlNode *order = search->query->first;
  const LgFacts *ours = lg_facts (search->rewriter, side), *theirs;

  while (order != NULL && order->type != LG_SQL_ORDER)
    order = order->next;
  if (order == NULL || side->type != LG_SQL_NAME)
    return NULL;
  theirs = lg_facts (search->rewriter, order);
  return theirs->table == ours->table && theirs->column == ours->column ? order : NULL;
}

/* Among equal values an index keeps the order of the table. In a range it does not, which would
 * change the row that a query happens to give first. */
static void
add_side (const Search *search, const LgSqlNode *scope, const LgSqlNode *side,
          const LgSqlNode *other, gboolean is_range)
{
  LgRewriter *rewriter = search->rewriter;
  const LgSqlNode *order = is_range ? find_order_by (search, side) : NULL;
  Origin ours = { 0 }, theirs = { 0 };
  gboolean is_joined;
  Probe *probe;

  find_origin (rewriter, side, &ours);
  find_origin (rewriter, other, &theirs);
  is_joined = theirs.table != NULL || theirs.is_mixed;
  if (ours.table == NULL || ours.is_mixed || ours.is_outer || theirs.table == ours.table
      || !(is_joined || (theirs.is_outer && !search->runs_rarely))
      || (is_range && order == NULL && !search->is_order_free))
    return;
  probe = ensure_probe (rewriter, ours.table, scope, theirs.table);
  if (!is_range)
    g_ptr_array_add (probe->equal, (gpointer) side);
  else if (probe->range == NULL)
    {
      probe->range = side;
      probe->descends =
          order != NULL
          && g_ascii_strncasecmp (order->end + strspn (order->end, " \t\r\n"), "DESC", 4) == 0;
    }
  lg_facts (rewriter, side)->compared_with = other;
}

/* A column of codes is equal to an integer column wherever it spells the same number. */
static void
note_code (LgRewriter *rewriter, const LgSqlNode *side, const LgSqlNode *other)
{
  LgFacts *ours = lg_facts (rewriter, side);
  const LgFacts *theirs = lg_facts (rewriter, other);

  ours->becomes_number = ours->compared_with != NULL && side->type == LG_SQL_NAME
                         && ours->kind == LG_SQL_KIND_TEXT && ours->has_affinity
                         && theirs->kind == LG_SQL_KIND_INTEGER && theirs->has_affinity;
}

static void
add_comparison (const Search *search, const LgSqlNode *scope, const LgSqlNode *left,
                const LgSqlNode *right, gboolean is_range)
{
  if (left->type == LG_SQL_ROW && right->type == LG_SQL_ROW && !is_range)
    {
      for (left = left->first, right = right->first; left != NULL && right != NULL;
           left = left->next, right = right->next)
        add_comparison (search, scope, left, right, FALSE);
      return;
    }
  add_side (search, scope, left, right, is_range);
  add_side (search, scope, right, left, is_range);
  if (is_range)
    return;
  note_code (search->rewriter, left, right);
  note_code (search->rewriter, right, left);
}

static void
add_condition (const Search *search, const LgSqlNode *scope, const LgSqlNode *node)
{
  gboolean is_or = lg_sql_node_is (node, LG_SQL_INFIX, "OR");

  /* With indexes, the rows of an OR come branch by branch. */
  if (is_or && !search->is_order_free)
    return;
  if (is_or || lg_sql_node_is (node, LG_SQL_INFIX, "AND") || node->type == LG_SQL_BRACKETS
      || node->type == LG_SQL_CONDITION)
    for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
      add_condition (search, is_or ? child : scope, child);
  else if (node->type == LG_SQL_INFIX && lg_sql_is_among (node->name, " = IS < <= > >= "))
    add_comparison (search, scope, node->first, node->last, strchr ("<>", node->name[0]) != NULL);
  else if (node->type == LG_SQL_BETWEEN && !node->is_negated)
    add_comparison (search, scope, node->first, node->first->next, TRUE);
  else if (node->type == LG_SQL_IN && !node->is_negated && node->n_children > 1
           && search->is_order_free)
    add_side (search, scope, node->first, node->last, FALSE);
}

static gboolean
only_aggregates (const LgSqlNode *node)
{
  if (node->type == LG_SQL_CALL && node->n_arguments <= 1
      && lg_sql_is_among (node->name, " count sum total avg min max "))
    return TRUE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (!only_aggregates (child))
      return FALSE;
  return node->type != LG_SQL_NAME && node->type != LG_SQL_STAR;
}

/* The names of USING are children of the select, after their table. */
static void
add_shared_column (LgRewriter *rewriter, const LgSqlNode *select, const LgSqlNode *name)
{
  g_autofree char *before = g_strndup (select->start, (gsize) (name->start - select->start));

  if (!lg_sql_mentions (before, "USING") || lg_sql_mentions (before, "GROUP"))
    return;
  lg_facts (rewriter, name)->term = lg_rewriter_quote (rewriter, "\"%w\"", name->name);
  for (const LgSqlNode *table = select->first; table != name; table = table->next)
    if (table->type == LG_SQL_TABLE && table->first == NULL
        && !lg_facts (rewriter, table)->is_common)
      g_ptr_array_add (ensure_probe (rewriter, table, name, NULL)->equal, (gpointer) name);
}

static void
search_select (Search search, const LgSqlNode *select)
{
  gboolean aggregates = TRUE;

  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    aggregates &= child->type != LG_SQL_RESULT || only_aggregates (child);
  search.is_order_free |= aggregates;
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_CONDITION)
      add_condition (&search, select, child);
    else if (child->type == LG_SQL_NAME)
      add_shared_column (search.rewriter, select, child);
}

static void
search_below (LgRewriter *rewriter, const LgSqlNode *node, gboolean is_nested)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    {
      Search search = { rewriter, child, node->type == LG_SQL_EXISTS || node->type == LG_SQL_IN,
                        !is_nested && rewriter->row->n_rows < ROWS_WORTH_AN_INDEX };
      gboolean is_query = child->type == LG_SQL_QUERY;

      for (const LgSqlNode *part = child->first; is_query && part != NULL; part = part->next)
        if (part->type == LG_SQL_SELECT)
          search_select (search, part);
      search_below (rewriter, child, is_nested || is_query);
    }
}

void
lg_rewriter_find_probes (LgRewriter *rewriter, const LgSqlNode *root)
{
  rewriter->probes = g_ptr_array_new_with_free_func (probe_free);
  if (!lg_sql_mentions (root->start, "INDEXED"))
    search_below (rewriter, root, FALSE);
}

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
  else if (theirs->has_affinity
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
list_terms (LgRewriter *rewriter, const Probe *probe)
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
is_served (LgRewriter *rewriter, const Probe *probe)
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
      if (needs_all || lg_sql_mentions (root->start, column))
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

static void
add_index (LgRewriter *rewriter, const Probe *probe, guint number)
{
  const char *copy = lg_facts (rewriter, probe->table)->copy;
  g_autoptr (GPtrArray) terms = list_terms (rewriter, probe);
  g_autofree char *list = NULL;

  if (copy == NULL || terms->len == 0)
    return;
  g_ptr_array_add (terms, NULL);
  list = g_strjoinv (", ", (GStrv) terms->pdata);
  lg_rewriter_try (rewriter,
                   lg_rewriter_printf (rewriter, "CREATE INDEX temp.%s_%u ON %s (%s%s)", copy,
                                       number, copy, list, probe->descends ? " DESC" : ""));
}

void
lg_rewriter_index_probes (LgRewriter *rewriter, const LgSqlNode *root)
{
  for (guint i = 0; i < rewriter->probes->len; i++)
    {
      const Probe *probe = rewriter->probes->pdata[i];
      LgFacts *table = lg_facts (rewriter, probe->table);

      /* The engine's own tables are indexed for what is asked of them. */
      if (table->copy == NULL && g_ascii_strncasecmp (probe->table->name, "lg_", 3) != 0
          && (table->schema = find_schema (rewriter, probe->table)) != NULL
          && !is_served (rewriter, probe))
        table->copy = copy_table (rewriter, root, probe->table);
    }
  for (guint i = 0; i < rewriter->probes->len; i++)
    add_index (rewriter, rewriter->probes->pdata[i], i);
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
      || lg_facts (rewriter, facts->table)->copy == NULL)
    return lg_rewrite_children (rewriter, node, node->start);
  return lg_rewriter_printf (rewriter, "%s.%s",
                             lg_rewriter_quote (rewriter, "\"%w\"", node->qualifier),
                             lg_rewriter_quote (rewriter, "\"%w\"", node->name));
}
