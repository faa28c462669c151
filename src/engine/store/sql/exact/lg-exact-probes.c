/* Which comparisons in a subquery an index could serve, without changing its result. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "model/kinds/lg-kinds.h"

/* For fewer rows, reading a table for each costs less than copying and sorting it. */
#define ROWS_WORTH_AN_INDEX 16

typedef struct
{
  LgRewriter *rewriter;
  const LgSqlNode *query;
  gboolean is_order_free; /* the order of its rows makes no difference */
  gboolean runs_rarely;
  gboolean may_meet_bad_text; /* it takes text for a number or a date in choosing its rows */
  const LgSqlNode *select;
  guint n_tests; /* the parts of AND so far */
  gboolean has_converted;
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
  g_ptr_array_unref (((LgProbe *) probe)->equal);
  g_free (probe);
}

static LgProbe *
ensure_probe (LgRewriter *rewriter, const LgSqlNode *table, const LgSqlNode *scope,
              const LgSqlNode *partner)
{
  LgProbe *probe;

  for (guint i = 0; i < rewriter->probes->len; i++)
    {
      probe = rewriter->probes->pdata[i];
      if (probe->table == table && probe->scope == scope && probe->partner == partner)
        return probe;
    }
  probe = g_new (LgProbe, 1);
  *probe = (LgProbe){ table, scope, partner, g_ptr_array_new () };
  g_ptr_array_add (rewriter->probes, probe);
  return probe;
}

static const char *
skip_spaces (const char *at)
{
  return at + strspn (at, " \t\r\n\f");
}

/* Returns: (nullable): the query's first order, if that is by @side. */
static const LgSqlNode *
find_order_by (const Search *search, const LgSqlNode *side)
{
  const LgSqlNode *order = search->query->first;
  const LgFacts *ours = lg_facts (search->rewriter, side), *theirs;

  while (order != NULL && order->type != LG_SQL_ORDER)
    order = order->next;

  /* A comment could hide its direction. */
  if (order == NULL || side->type != LG_SQL_NAME || lg_node_shows_order (search->query)
      || strchr ("-/", *skip_spaces (order->end)) != NULL)
    return NULL;
  theirs = lg_facts (search->rewriter, order);
  return theirs->table == ours->table && theirs->column == ours->column ? order : NULL;
}

static gboolean
names_column (LgRewriter *rewriter, const LgSqlNode *node, const LgFacts *column,
              const LgSqlNode *left_out)
{
  if (node == left_out)
    return FALSE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (names_column (rewriter, child, column, left_out))
      return TRUE;
  return node->type == LG_SQL_NAME && lg_facts (rewriter, node)->table == column->table
         && lg_facts (rewriter, node)->column == column->column;
}

/* Returns: whether a child of @parent, of @type, names a column of @part outside @side. */
static gboolean
is_named_in (LgRewriter *rewriter, const LgSqlNode *parent, LgSqlNodeType type,
             const LgSqlNode *side, const LgSqlNode *part)
{
  for (const LgSqlNode *child = part->first; child != NULL; child = child->next)
    if (is_named_in (rewriter, parent, type, side, child))
      return TRUE;
  for (const LgSqlNode *child = parent->first; child != NULL; child = child->next)
    if (part->type == LG_SQL_NAME && child->type == type
        && names_column (rewriter, child, lg_facts (rewriter, part), side))
      return TRUE;
  return FALSE;
}

/* SQLite makes first the tests whose columns the index has, even before one that guards them. And
 * in a range, other rows come before the one that ends the search. */
static gboolean
changes_what_tests_meet (const Search *search, const LgSqlNode *side, gboolean is_range)
{
  const LgSqlNode *condition = search->select->first;

  if (!search->may_meet_bad_text)
    return FALSE;
  while (condition->type != LG_SQL_CONDITION)
    condition = condition->next;
  return is_named_in (search->rewriter, search->select, LG_SQL_CONDITION, side, side)
         || (is_range && condition->first->first != side && condition->first->last != side);
}

/* A column of codes is equal to an integer column wherever it spells the same number. */
static gboolean
is_code (LgRewriter *rewriter, const LgSqlNode *side, const LgSqlNode *other)
{
  const LgFacts *ours = lg_facts (rewriter, side), *theirs = lg_facts (rewriter, other);

  return side->type == LG_SQL_NAME && ours->kind == LG_SQL_KIND_TEXT && ours->has_affinity
         && theirs->kind == LG_SQL_KIND_INTEGER && theirs->has_affinity;
}

/* SQLite may sort by an index that it cannot search, which turns ties round. And it does not sort
 * by a column that is equal to one value, though codes may differ. */
static gboolean
changes_sorting (const Search *search, const LgSqlNode *side, const LgSqlNode *other)
{
  if (search->is_order_free)
    return FALSE;
  return is_named_in (search->rewriter, search->query, LG_SQL_ORDER, side, side)
         || (is_code (search->rewriter, side, other) && lg_node_shows_order (search->query));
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
  LgProbe *probe;

  find_origin (rewriter, side, &ours);
  find_origin (rewriter, other, &theirs);
  is_joined = theirs.table != NULL || theirs.is_mixed;
  if (side->type == LG_SQL_ROW || ours.table == NULL || ours.is_mixed || ours.is_outer
      || theirs.table == ours.table || !(is_joined || (theirs.is_outer && !search->runs_rarely))
      || (is_range && order == NULL && !search->is_order_free)
      || changes_what_tests_meet (search, side, is_range)
      || (!is_range && changes_sorting (search, side, other)))
    return;
  probe = ensure_probe (rewriter, ours.table, scope, theirs.table);
  if (!is_range)
    g_ptr_array_add (probe->equal, (gpointer) side);
  else if (probe->range == NULL)
    {
      probe->range = side;
      probe->descends =
          order != NULL && g_ascii_strncasecmp (skip_spaces (order->end), "DESC", 4) == 0;
    }
  lg_facts (rewriter, side)->compared_with = other;
}

static void
note_code (LgRewriter *rewriter, const LgSqlNode *side, const LgSqlNode *other)
{
  LgFacts *ours = lg_facts (rewriter, side);

  ours->becomes_number = ours->compared_with != NULL && is_code (rewriter, side, other);
}

static void
add_comparison (const Search *search, const LgSqlNode *scope, const LgSqlNode *left,
                const LgSqlNode *right, gboolean is_range)
{
  /* SQLite compares the parts of rows after all other tests. */
  if (left->type == LG_SQL_ROW && right->type == LG_SQL_ROW && !is_range
      && !search->may_meet_bad_text)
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

static gboolean
converts_text (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  rewriter->converts_text = FALSE;
  lg_rewrite (rewriter, node, form);
  rewriter->n_written = 0;
  return rewriter->converts_text;
}

/* @node is a query, or one of its selects. */
static gboolean
may_meet_bad_text (LgRewriter *rewriter, const LgSqlNode *node)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_SELECT
            ? may_meet_bad_text (rewriter, child)
            : (child->type == LG_SQL_CONDITION || child->type == LG_SQL_TABLE
               || child->type == LG_SQL_COMMON)
                  && converts_text (rewriter, child, LG_FORM_AS_IS))
      return TRUE;
  return FALSE;
}

/* Text that is no number or date gives a finding or an error when a test reaches it. So an index
 * may only leave out the rows that the tests before that one would have, and serve that test only
 * if it is the first. */
static gboolean
may_index (Search *search, const LgSqlNode *test)
{
  gboolean is_first = search->n_tests++ == 0;

  if (search->has_converted)
    return FALSE;
  search->has_converted =
      search->may_meet_bad_text && converts_text (search->rewriter, test, LG_FORM_TRUTH);
  return !search->has_converted
         || (is_first && test->type == LG_SQL_INFIX && !lg_sql_node_is (test, LG_SQL_INFIX, "OR"));
}

static void
add_condition (Search *search, const LgSqlNode *scope, const LgSqlNode *node)
{
  LgRewriter *rewriter = search->rewriter;
  gboolean is_or = lg_sql_node_is (node, LG_SQL_INFIX, "OR");
  gboolean has_parts = lg_sql_node_is (node, LG_SQL_INFIX, "AND") || node->type == LG_SQL_BRACKETS
                       || node->type == LG_SQL_CONDITION;

  /* With indexes, the rows of an OR come branch by branch. */
  if ((!has_parts && !may_index (search, node)) || (is_or && !search->is_order_free))
    return;
  if (is_or || has_parts)
    for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
      add_condition (search, is_or ? child : scope, child);
  else if (node->type == LG_SQL_INFIX && lg_sql_is_among (node->name, " = IS < <= > >= "))
    add_comparison (search, scope, node->first, node->last, strchr ("<>", node->name[0]) != NULL);
  else if (node->type == LG_SQL_BETWEEN && !node->is_negated)
    {
      lg_facts (rewriter, node->first)->keeps_affinity =
          lg_kind (rewriter, node->first->next) != lg_kind (rewriter, node->last);
      add_comparison (search, scope, node->first, node->first->next, TRUE);
    }
  else if (node->type == LG_SQL_IN && !node->is_negated && node->n_children > 1
           && search->is_order_free)
    {
      lg_facts (rewriter, node->last)->keeps_affinity = TRUE;
      add_side (search, scope, node->first, node->last, FALSE);
    }
}

static gboolean
comes_after (const LgSqlNode *select, const LgSqlNode *child, const char *keyword)
{
  g_autofree char *before = g_strndup (select->start, (gsize) (child->start - select->start));

  return lg_sql_mentions (before, keyword);
}

/* The names of USING are children of the select, after their table. */
static void
add_shared_column (LgRewriter *rewriter, const LgSqlNode *select, const LgSqlNode *name)
{
  if (!comes_after (select, name, "USING") || comes_after (select, name, "GROUP"))
    return;
  lg_facts (rewriter, name)->term = lg_rewriter_quote (rewriter, "\"%w\"", name->name);
  for (const LgSqlNode *table = select->first; table != name; table = table->next)
    if (table->type == LG_SQL_TABLE && table->first == NULL
        && !lg_facts (rewriter, table)->is_common)
      g_ptr_array_add (ensure_probe (rewriter, table, name, NULL)->equal, (gpointer) name);
}

/* An index takes the place of a scan without changing the order of the rows, or which of them a
 * test reaches. That does not hold of a join, nor of a search by the key. */
static void
search_select (Search search, const LgSqlNode *select)
{
  search.select = select;
  if ((!search.is_order_free || search.may_meet_bad_text)
      && !lg_select_scans_table (search.rewriter, search.query, select))
    return;
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_CONDITION && !comes_after (select, child, "HAVING"))
      add_condition (&search, select, child);
    else if (child->type == LG_SQL_NAME)
      add_shared_column (search.rewriter, select, child);
}

/* Returns: whether @query takes the rows of one table as they come, without a test. */
static gboolean
takes_all_rows (const LgSqlNode *query)
{
  for (const LgSqlNode *select = query->first; select != NULL; select = select->next)
    if (select->type == LG_SQL_SELECT
        && (lg_select_get_sole_table (select) == NULL || select->last->type != LG_SQL_TABLE))
      return FALSE;
  return TRUE;
}

/* SQLite may merge a query that serves as a table into the one around it, which is @outer. */
static void
search_below (LgRewriter *rewriter, const LgSqlNode *node, const Search *outer)
{
  gboolean is_table = outer != NULL && (node->type == LG_SQL_TABLE || node->type == LG_SQL_COMMON);

  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    {
      Search search = { rewriter, child, FALSE,
                        outer == NULL && rewriter->row->n_rows < ROWS_WORTH_AN_INDEX };

      if (child->type != LG_SQL_QUERY)
        {
          search_below (rewriter, child, outer);
          continue;
        }
      if (is_table && outer->may_meet_bad_text)
        continue;
      search.may_meet_bad_text = may_meet_bad_text (rewriter, child);
      search.is_order_free =
          (is_table && outer->is_order_free) || lg_query_is_order_free (child, node);
      for (const LgSqlNode *part = child->first; part != NULL; part = part->next)
        if (part->type == LG_SQL_SELECT
            && (!is_table || search.is_order_free || takes_all_rows (outer->query)))
          search_select (search, part);
      search_below (rewriter, child, &search);
    }
}

static guint
count_points (const char *start, const char *end)
{
  guint n_points = 0;

  for (; start != end && *start != '\0'; start++)
    n_points += *start == '.';
  return n_points;
}

/* The tree knows neither the schema of a column nor the name of a join in brackets, so it may take
 * one table for another. */
static gboolean
has_doubtful_name (const LgSqlNode *node)
{
  if (node->type == LG_SQL_NAME && node->qualifier != NULL)
    return count_points (node->start, node->end)
           > 1 + count_points (node->qualifier, NULL) + count_points (node->name, NULL);
  if (node->has_join_alias)
    return TRUE;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (has_doubtful_name (child))
      return TRUE;
  return FALSE;
}

void
lg_rewriter_find_probes (LgRewriter *rewriter, const LgSqlNode *root)
{
  rewriter->probes = g_ptr_array_new_with_free_func (probe_free);
  if (!lg_sql_mentions (root->start, "INDEXED") && !has_doubtful_name (root))
    search_below (rewriter, root, NULL);
}
