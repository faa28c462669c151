/* Comparing and ordering. Wherever it can be, a stored column is left as it is and the other side
 * is adapted to it, so that SQLite still finds its rows through an index. */
#include "store/sql/exact/lg-rewriter-private.h"

static gboolean
is_word (LgRewriter *rewriter, const LgSqlNode *node)
{
  return node->type == LG_SQL_OPAQUE
         || (node->type == LG_SQL_TEXT && lg_node_get_number (rewriter, node) == NULL);
}

static gboolean
is_whole (LgRewriter *rewriter, const LgSqlNode *node)
{
  return lg_kind (rewriter, node) == LG_SQL_KIND_INTEGER;
}

static gboolean
may_be_numbers (const LgFacts *cell, const LgFacts *other)
{
  return lg_facts_get_compared_kind (cell) == LG_SQL_KIND_CELL
         && (other->kind == LG_SQL_KIND_CELL || other->kind == LG_SQL_KIND_MIXED);
}

/* Returns: @form if one is a cell of dates or times and the other may be one too. A stored column
 * stays as it is. */
static LgForm
choose_moment_form (const LgFacts *own, const LgFacts *other, LgForm form)
{
  if (!(own->is_moment_cell || other->is_moment_cell) || own->stored != NULL
      || MIN (lg_facts_get_compared_kind (own), lg_facts_get_compared_kind (other))
             < LG_SQL_KIND_MOMENT)
    return LG_FORM_AS_IS;
  return other->stored != NULL ? LG_FORM_STORED_MOMENT : form;
}

/* Such as 'n/a' or '01/02/1900', which stands for a cell's spelling. */
static gboolean
is_no_iso_moment (const LgSqlNode *node)
{
  return node->type == LG_SQL_TEXT && !lg_sql_has_moment_shape (lg_cell_from_string (node->name));
}

/* Returns: the form in which @node is tested for being equal to @other. */
static LgForm
choose_equality_form (LgRewriter *rewriter, const LgSqlNode *node, const LgSqlNode *other)
{
  const LgFacts *own = lg_facts (rewriter, node), *theirs = lg_facts (rewriter, other);
  LgForm as_moment = choose_moment_form (own, theirs, LG_FORM_MOMENT_IF_ANY);

  if (as_moment != LG_FORM_AS_IS && !is_no_iso_moment (node) && !is_no_iso_moment (other))
    return as_moment;

  /* A choice may have a word among its branches, as coalesce(amount, '') has. */
  if (lg_facts_get_compared_kind (own) == LG_SQL_KIND_CELL && lg_sql_kind_is_number (theirs->kind))
    return node->type == LG_SQL_NAME ? LG_FORM_NUMBER : LG_FORM_NUMBER_IF_ANY;
  if (may_be_numbers (own, theirs) || may_be_numbers (theirs, own))
    return LG_FORM_NUMBER_IF_ANY;

  /* A column of codes takes a whole number for its digits. Its key takes any number so. */
  if (own->kind == LG_SQL_KIND_NUMBER && theirs->kind == LG_SQL_KIND_TEXT && theirs->is_indexed)
    return LG_FORM_TEXT;
  if (own->kind == LG_SQL_KIND_TEXT && own->has_affinity
      && (is_whole (rewriter, other) || own->is_indexed))
    return LG_FORM_AS_IS;
  if (own->kind >= LG_SQL_KIND_TEXT && lg_sql_kind_is_number (theirs->kind)
      && !is_word (rewriter, node))
    return LG_FORM_NUMBER_IF_ANY;

  /* An integer column would round the text of a long number. */
  if (own->kind == LG_SQL_KIND_NUMBER && theirs->kind == LG_SQL_KIND_INTEGER && theirs->has_affinity
      && !(own->stored != NULL && lg_node_is_short (rewriter, node)))
    return LG_FORM_MARKED;
  return LG_FORM_AS_IS;
}

gboolean
lg_equality_converts (LgRewriter *rewriter, const LgSqlNode *left, const LgSqlNode *right)
{
  return choose_equality_form (rewriter, left, right) != LG_FORM_AS_IS
         || choose_equality_form (rewriter, right, left) != LG_FORM_AS_IS;
}

static const LgSqlNode *
get_query (const LgSqlNode *node)
{
  return node->type == LG_SQL_SUBQUERY ? node->first : node->type == LG_SQL_QUERY ? node : NULL;
}

/* Returns: (transfer full): the nodes that give part @place of a row, or of each row of a query. */
static GPtrArray *
list_parts (const LgSqlNode *node, guint place)
{
  GPtrArray *parts = g_ptr_array_new ();
  const LgSqlNode *row = get_query (node) != NULL ? get_query (node)->first : node;

  if (node->type != LG_SQL_ROW && row == node)
    g_ptr_array_add (parts, (gpointer) node);
  for (; row != NULL; row = row != node ? row->next : NULL)
    {
      const LgSqlNode *part = row->first;

      if (row->type != LG_SQL_ROW && row->type != LG_SQL_SELECT)
        continue;
      for (guint i = 0; i < place && part != NULL; i++)
        part = part->next;
      if (part != NULL && (row->type == LG_SQL_ROW || part->type == LG_SQL_RESULT))
        g_ptr_array_add (parts, (gpointer) part);
    }
  return parts;
}

static guint
count_parts (const LgSqlNode *node)
{
  const LgSqlNode *select = get_query (node) != NULL ? get_query (node)->first : NULL;
  guint n_results = 0;

  while (select != NULL && select->type != LG_SQL_SELECT)
    select = select->next;
  if (select == NULL)
    return node->type == LG_SQL_ROW ? node->n_children : 1;
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    n_results += child->type == LG_SQL_RESULT;
  return n_results;
}

/* Sets the forms of the parts of two rows or queries, pair by pair. */
static void
match_parts (LgRewriter *rewriter, const LgSqlNode *left, const LgSqlNode *right, gboolean orders)
{
  for (guint place = 0; place < MAX (count_parts (left), count_parts (right)); place++)
    {
      g_autoptr (GPtrArray) lefts = list_parts (left, place);
      g_autoptr (GPtrArray) rights = list_parts (right, place);

      for (guint i = 0; i < lefts->len * rights->len; i++)
        for (guint side = 0; side < 2; side++)
          {
            const LgSqlNode *pair[] = { lefts->pdata[i / rights->len],
                                        rights->pdata[i % rights->len] };
            LgForm form = choose_equality_form (rewriter, pair[side], pair[!side]);

            if (orders && lg_kind (rewriter, pair[side]) == LG_SQL_KIND_NUMBER)
              form = lg_node_is_short (rewriter, pair[side]) ? LG_FORM_AS_IS : LG_FORM_SHORT;
            if (orders && form == LG_FORM_MOMENT_IF_ANY)
              form = LG_FORM_MOMENT;
            if (form != LG_FORM_AS_IS)
              lg_facts (rewriter, pair[side])->form = form;
          }
    }
}

/* Returns: the form in which both are ordered as numbers, or as they are if they are not. */
static LgForm
choose_order_form (LgRewriter *rewriter, const LgSqlNode *left, const LgSqlNode *right)
{
  LgSqlKind lower = MIN (lg_compared_kind (rewriter, left), lg_compared_kind (rewriter, right));
  LgSqlKind higher = MAX (lg_compared_kind (rewriter, left), lg_compared_kind (rewriter, right));

  if (lower == LG_SQL_KIND_NULL || higher == LG_SQL_KIND_MOMENT || is_word (rewriter, left)
      || is_word (rewriter, right))
    return LG_FORM_AS_IS;
  if (lower <= LG_SQL_KIND_CELL)
    return LG_FORM_NUMBER;
  return lower == LG_SQL_KIND_MIXED ? LG_FORM_NUMBER_IF_ANY : LG_FORM_AS_IS;
}

/* The source may not spell the comparison out, so a side may bind less tightly than it. */
static const char *
write_side (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  const char *sql = lg_rewrite (rewriter, node, form);

  if (node->type < LG_SQL_PREFIX || node->type > LG_SQL_IN || lg_node_calculates (node))
    return sql;
  return lg_rewriter_printf (rewriter, "(%s)", sql);
}

static const char *
write_beside (LgRewriter *rewriter, const LgSqlNode *node, const char *sql, gboolean is_above)
{
  return lg_rewriter_differ (
      rewriter, node, lg_rewriter_printf (rewriter, "lg_beside(%s, %d)", sql, is_above ? 1 : -1));
}

static const char *
write_ordering (LgRewriter *rewriter, const LgSqlNode *left, const char *sign,
                const LgSqlNode *right)
{
  const LgFacts *lefts = lg_facts (rewriter, left), *rights = lg_facts (rewriter, right);
  LgForm form = choose_order_form (rewriter, left, right);
  gboolean are_numbers = form != LG_FORM_AS_IS;
  const char *first = write_side (
      rewriter, left, are_numbers ? form : choose_moment_form (lefts, rights, LG_FORM_MOMENT));
  const char *second = write_side (
      rewriter, right, are_numbers ? form : choose_moment_form (rights, lefts, LG_FORM_MOMENT));
  gboolean is_left_short = are_numbers && lg_node_is_short (rewriter, left);
  gboolean is_right_short = are_numbers && lg_node_is_short (rewriter, right);

  /* Among short numbers, those below x are those below the nearest short one above it. */
  gboolean right_goes_up = g_str_equal (sign, "<") || g_str_equal (sign, ">=");

  if (are_numbers && !is_left_short && !is_right_short)
    return lg_rewriter_differ (
        rewriter, left,
        lg_rewriter_printf (rewriter, "lg_compare(%s, %s) %s 0", first, second, sign));
  if (is_left_short && !is_right_short)
    second = write_beside (rewriter, right, second, right_goes_up);
  else if (is_right_short && !is_left_short)
    first = write_beside (rewriter, left, first, !right_goes_up);
  return lg_rewriter_printf (rewriter, "%s %s %s", first, sign, second);
}

static const char *
write_in_own_form (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgForm form = lg_facts (rewriter, node)->form;

  lg_facts (rewriter, node)->form = LG_FORM_AS_IS;
  return write_side (rewriter, node, form);
}

const char *
lg_rewrite_comparison (LgRewriter *rewriter, const LgSqlNode *left, const char *sign,
                       const LgSqlNode *right)
{
  gboolean orders = lg_sql_is_among (sign, " < <= > >= ");
  const char *first;

  if (count_parts (left) > 1 || count_parts (right) > 1)
    match_parts (rewriter, left, right, orders);
  else if (orders)
    return write_ordering (rewriter, left, sign, right);
  else
    {
      lg_facts (rewriter, left)->form = choose_equality_form (rewriter, left, right);
      lg_facts (rewriter, right)->form = choose_equality_form (rewriter, right, left);
    }
  first = write_in_own_form (rewriter, left);
  return lg_rewriter_printf (rewriter, "%s %s %s", first, sign,
                             write_in_own_form (rewriter, right));
}

const char *
lg_rewrite_between (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *subject = node->first;
  gboolean has_moment_cell = FALSE;
  const char *above;

  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    has_moment_cell |= lg_facts (rewriter, child)->is_moment_cell;
  if (count_parts (subject) == 1 && !has_moment_cell
      && choose_order_form (rewriter, subject, subject->next) == LG_FORM_AS_IS
      && choose_order_form (rewriter, subject, node->last) == LG_FORM_AS_IS)
    return lg_rewrite_children (rewriter, node, node->start);
  above = lg_rewrite_comparison (rewriter, subject, ">=", subject->next);
  return lg_rewriter_printf (rewriter, node->is_negated ? "(NOT (%s AND %s))" : "(%s AND %s)",
                             above, lg_rewrite_comparison (rewriter, subject, "<=", node->last));
}

static const char *
write_in_list (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  const LgSqlNode *subject = node->first;
  g_autoptr (GString) members = g_string_new (NULL);

  for (const LgSqlNode *member = subject->next; member != NULL; member = member->next)
    if (choose_equality_form (rewriter, subject, member) == form)
      g_string_append_printf (
          members, members->len > 0 ? ", %s" : "%s",
          lg_rewrite (rewriter, member, choose_equality_form (rewriter, member, subject)));
  if (members->len == 0)
    return NULL;
  return lg_rewriter_printf (rewriter, "(%s) IN (%s)", lg_rewrite (rewriter, subject, form),
                             members->str);
}

/* A list may hold both words and numbers. The words come first, so that they count as no faults. */
static const char *
write_in_lists (LgRewriter *rewriter, const LgSqlNode *node)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  for (LgForm form = LG_FORM_AS_IS; form <= LG_FORM_MARKED; form++)
    {
      const char *test = write_in_list (rewriter, node, form);

      if (test != NULL)
        g_string_append_printf (sql, sql->len > 0 ? " OR %s" : "%s", test);
    }
  return lg_rewriter_printf (rewriter, node->is_negated ? "(NOT (%s))" : "(%s)", sql->str);
}

const char *
lg_rewrite_in (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *subject = node->first, *member = subject->next;

  if (member == NULL)
    return lg_rewrite_children (rewriter, node, node->start);
  if (count_parts (subject) == 1 && member->type != LG_SQL_QUERY && member->type != LG_SQL_TABLE)
    return write_in_lists (rewriter, node);
  if (count_parts (subject) > 1)
    for (; member != NULL && member->type != LG_SQL_TABLE; member = member->next)
      match_parts (rewriter, subject, member, FALSE);
  else
    {
      g_autoptr (GPtrArray) results = list_parts (member, 0);

      lg_facts (rewriter, subject)->form = choose_equality_form (rewriter, subject, member);
      for (guint i = 0; member->type == LG_SQL_QUERY && i < results->len; i++)
        lg_facts (rewriter, (LgSqlNode *) results->pdata[i])->form =
            choose_equality_form (rewriter, member, subject);
    }
  return lg_rewrite_children (rewriter, node, node->start);
}

const char *
lg_rewrite_case (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *test = node->has_subject ? node->first->next : node->first;
  g_autoptr (GString) sql = g_string_new ("CASE");

  for (; test != NULL && test->next != NULL; test = test->next->next)
    {
      g_string_append_printf (sql, " WHEN %s",
                              node->has_subject
                                  ? lg_rewrite_comparison (rewriter, node->first, "=", test)
                                  : lg_rewrite (rewriter, test, LG_FORM_TRUTH));
      g_string_append_printf (sql, " THEN %s", write_in_own_form (rewriter, test->next));
    }
  if (test != NULL)
    g_string_append_printf (sql, " ELSE %s", write_in_own_form (rewriter, test));
  return lg_rewriter_printf (rewriter, "%s END", sql->str);
}

const char *
lg_rewrite_nullif (LgRewriter *rewriter, const LgSqlNode *node)
{
  const char *test = lg_rewrite_comparison (rewriter, node->first, "=", node->last);

  return lg_rewriter_printf (rewriter, "CASE WHEN %s THEN NULL ELSE %s END", test,
                             lg_rewrite (rewriter, node->first, LG_FORM_AS_IS));
}

const char *
lg_rewrite_order (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgFacts *facts = lg_facts (rewriter, node);
  const LgSqlNode *term = facts->node != NULL ? facts->node->first : node->first;
  LgSqlKind kind = lg_facts_get_compared_kind (facts);
  const char *sql;

  if (facts->is_moment_cell && term->type != LG_SQL_NUMBER)
    return lg_rewrite (rewriter, term, LG_FORM_MOMENT);
  if (kind == LG_SQL_KIND_MIXED && term->type != LG_SQL_NUMBER)
    return lg_rewrite (rewriter, term, LG_FORM_UNMARKED);
  if (kind != LG_SQL_KIND_CELL && (kind != LG_SQL_KIND_NUMBER || lg_node_is_short (rewriter, node)))
    return lg_rewrite (rewriter, node->first, LG_FORM_AS_IS);

  /* A number may point among the columns of a star. */
  sql = facts->node == NULL && term->type == LG_SQL_NUMBER && facts->name != NULL
            ? lg_rewriter_quote (rewriter, "\"%w\"", facts->name)
            : lg_rewrite (rewriter, term, LG_FORM_NUMBER);
  return lg_rewriter_differ (rewriter, node,
                             lg_rewriter_printf (rewriter, "lg_text(%s) COLLATE lg_decimal", sql));
}
