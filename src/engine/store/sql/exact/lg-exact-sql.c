/* Writing a node in the form that its parent needs. */
#include "store/sql/exact/lg-rewriter-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PLACE_LENGTH 60

/* Some tests repeat their subject, which would double the SQL at each level of them. */
#define MAX_WRITTEN (256 << 20)

const char *
lg_rewriter_differ (LgRewriter *rewriter, const LgSqlNode *node, const char *sql)
{
  if (rewriter->difference == NULL)
    rewriter->difference = node;
  return sql;
}

const char *
lg_rewriter_refuse (LgRewriter *rewriter, const LgSqlNode *node, const char *remedy)
{
  if (rewriter->refused == NULL)
    {
      rewriter->refused = node;
      rewriter->remedy = remedy;
    }
  return "NULL";
}

const char *
lg_rewriter_quote (LgRewriter *rewriter, const char *format, const char *text)
{
  char *quoted = sqlite3_mprintf (format, text);
  const char *copy = lg_rewriter_printf (rewriter, "%s", quoted);

  sqlite3_free (quoted);
  return copy;
}

static char *
dup_excerpt (const char *start, const char *end)
{
  const char *cut = start;

  for (guint i = 0; i < MAX_PLACE_LENGTH && cut < end; i++)
    cut = MIN (g_utf8_next_char (cut), end);
  return g_strdelimit (g_strdup_printf ("%.*s%s", (int) (cut - start), start, cut < end ? "…" : ""),
                       "\r\n\t", ' ');
}

const char *
lg_rewrite_place (LgRewriter *rewriter, const LgSqlNode *node)
{
  g_autofree char *excerpt = dup_excerpt (node->start, node->end);

  return lg_rewriter_quote (rewriter, "%Q", excerpt);
}

const char *
lg_rewrite_children (LgRewriter *rewriter, const LgSqlNode *node, const char *start)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (child->start >= start)
      {
        const char *part = lg_rewrite (rewriter, child, lg_facts (rewriter, child)->form);
        gsize size = (gsize) (child->end - child->start);

        /* What now starts with a word must not run into the word before it. */
        g_string_append_len (sql, start, child->start - start);
        g_string_append_printf (
            sql, strlen (part) == size && memcmp (part, child->start, size) == 0 ? "%s" : " %s ",
            part);
        lg_facts (rewriter, child)->form = LG_FORM_AS_IS;
        start = child->end;
      }
  g_string_append_len (sql, start, node->end - start);
  return lg_arena_copy (rewriter->arena, sql->str, sql->len).text;
}

static const char *
write_with_children_as (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    lg_facts (rewriter, child)->form = form;
  return lg_rewrite_children (rewriter, node, node->start);
}

/* SQLite's own reading of a fraction is not always the nearest float. */
static const char *
write_number (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgFacts *facts = lg_facts (rewriter, node);

  if (facts->kind == LG_SQL_KIND_INTEGER)
    return lg_rewrite_children (rewriter, node, node->start);
  if (lg_node_get_number (rewriter, node) == NULL)
    return lg_rewriter_refuse (rewriter, node, _ ("Write a number with an exponent up to 1000."));
  if (!facts->is_short)
    lg_rewriter_differ (rewriter, node, NULL);
  return lg_rewriter_printf (rewriter, "lg_number('%s', '')", node->name);
}

static gboolean
has_query (const LgSqlNode *node)
{
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_QUERY || child->type == LG_SQL_TABLE || has_query (child))
      return TRUE;
  return FALSE;
}

/* Newer versions of SQLite take the second part first, if only the first has a subquery. */
static const char *
write_connective (LgRewriter *rewriter, const LgSqlNode *node)
{
  const char *first = lg_rewrite (rewriter, node->first, LG_FORM_TRUTH);
  const char *second = lg_rewrite (rewriter, node->last, LG_FORM_TRUTH);

  if (strstr (second, "lg_cell(") != NULL && has_query (node->first))
    second = lg_rewriter_printf (rewriter, "((%s) AND (SELECT 1))", second);
  return lg_rewriter_printf (rewriter, "%s %s %s", first, node->name, second);
}

static const char *
write_infix (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *right = node->last;

  if (lg_sql_is_among (node->name, " AND OR "))
    return write_connective (rewriter, node);
  if (lg_sql_is_among (node->name, " & | << >> "))
    return write_with_children_as (rewriter, node, LG_FORM_NUMBER);
  if (g_str_equal (node->name, "->>"))
    return lg_rewrite_json_value (rewriter, node);
  if (lg_sql_is_among (node->name, " || -> "))
    return write_with_children_as (rewriter, node,
                                   node->name[0] == '|' ? LG_FORM_TEXT : LG_FORM_AS_IS);
  if (node->name[0] != 'I' || right->type != LG_SQL_NAME
      || !lg_sql_is_among (right->name, " TRUE FALSE "))
    return lg_rewrite_indexed_comparison (rewriter, node);
  lg_facts (rewriter, node->first)->form = LG_FORM_TRUTH;
  return lg_rewrite_children (rewriter, node, node->start);
}

static void
demand_short_results (LgRewriter *rewriter, const LgSqlNode *select)
{
  for (const LgSqlNode *result = select->first; result != NULL; result = result->next)
    if (result->type == LG_SQL_RESULT && result->first->type == LG_SQL_STAR)
      lg_rewriter_refuse (rewriter, result, _ ("Name the columns that are selected."));
    else if (result->type == LG_SQL_RESULT && lg_kind (rewriter, result) == LG_SQL_KIND_NUMBER)
      lg_facts (rewriter, result)->form = LG_FORM_SHORT;
}

/* The orders of a compound can only name its results, so those must be fit for SQLite's order. */
static const char *
write_query (LgRewriter *rewriter, const LgSqlNode *query)
{
  guint n_selects = 0;
  LgFacts *facts = lg_facts (rewriter, query);

  for (const LgSqlNode *child = query->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_SELECT)
      n_selects++;
    else if (child->type == LG_SQL_ORDER && n_selects > 1)
      {
        facts->orders_numbers |= lg_kind (rewriter, child) == LG_SQL_KIND_NUMBER
                                 && !lg_facts (rewriter, child)->is_short;
        lg_kind (rewriter, child) = LG_SQL_KIND_NULL;
      }
  for (const LgSqlNode *select = query->first; select != NULL; select = select->next)
    if (facts->orders_numbers && select->type == LG_SQL_SELECT)
      demand_short_results (rewriter, select);
  return lg_rewrite_children (rewriter, query, query->start);
}

/* A column of a subquery is still known by its name. */
static const char *
write_result (LgRewriter *rewriter, const LgSqlNode *result, LgForm form)
{
  const LgSqlNode *value = result->first;
  const char *sql;

  if (form == LG_FORM_AS_IS && lg_kind (rewriter, result) == LG_SQL_KIND_MIXED)
    form = LG_FORM_MARKED;
  sql = lg_rewrite (rewriter, value, value->type != LG_SQL_STAR ? form : LG_FORM_AS_IS);
  if (!result->takes_alias || result->alias != NULL || value->type != LG_SQL_NAME
      || form == LG_FORM_AS_IS)
    return sql;
  return lg_rewriter_printf (rewriter, "%s AS %s", sql,
                             lg_rewriter_quote (rewriter, "\"%w\"", value->name));
}

/* SQLite measures a range in floats, which hold whole numbers and the halves of Julian days. */
static const char *
write_window (LgRewriter *rewriter, const LgSqlNode *window)
{
  gboolean has_order = FALSE;

  for (const LgSqlNode *child = window->first; child != NULL; child = child->next)
    {
      has_order |= child->type == LG_SQL_ORDER;
      if (window->has_distance && has_order && lg_kind (rewriter, child) == LG_SQL_KIND_NUMBER)
        lg_facts (rewriter, child)->form = LG_FORM_HALVES;
    }
  if (window->has_distance && !has_order)
    return lg_rewriter_refuse (rewriter, window, _ ("Put its ORDER BY beside its RANGE."));
  return lg_rewrite_children (rewriter, window, window->start);
}

static const char *
write_node (LgRewriter *rewriter, const LgSqlNode *node)
{
  if (lg_node_calculates (node))
    return lg_rewrite_calculation (rewriter, node);
  switch (node->type)
    {
    case LG_SQL_NUMBER:
      return write_number (rewriter, node);
    case LG_SQL_PREFIX:
      if (node->name[0] == '+')
        return lg_rewrite_children (rewriter, node, node->start);
      return write_with_children_as (rewriter, node,
                                     node->name[0] == '~' ? LG_FORM_NUMBER : LG_FORM_TRUTH);
    case LG_SQL_INFIX:
      return write_infix (rewriter, node);
    case LG_SQL_MATCH:
    case LG_SQL_CAST:
      return write_with_children_as (rewriter, node, LG_FORM_TEXT);
    case LG_SQL_CONDITION:
      return write_with_children_as (rewriter, node, LG_FORM_TRUTH);
    case LG_SQL_BETWEEN:
      return lg_rewrite_between (rewriter, node);
    case LG_SQL_IN:
      return lg_rewrite_in (rewriter, node);
    case LG_SQL_CASE:
      return lg_rewrite_case (rewriter, node);
    case LG_SQL_CALL:
      return lg_rewrite_call (rewriter, node);
    case LG_SQL_ORDER:
      return lg_rewrite_order (rewriter, node);
    case LG_SQL_QUERY:
      return write_query (rewriter, node);
    case LG_SQL_WINDOW:
      return write_window (rewriter, node);
    case LG_SQL_NAME:
      return lg_rewrite_name (rewriter, node);
    case LG_SQL_TABLE:
      if (lg_facts (rewriter, node)->reads_copy)
        return lg_rewrite_copy (rewriter, node);
      if (node->first != NULL && node->name != NULL
          && lg_sql_is_among (node->name, " json_each json_tree "))
        lg_facts (rewriter, node->first)->form = LG_FORM_SHORT_JSON;
      return lg_rewrite_children (rewriter, node, node->start);
    default:
      return lg_rewrite_children (rewriter, node, node->start);
    }
}

static const char *
convert_to_number (LgRewriter *rewriter, const LgSqlNode *node, const char *sql,
                   gboolean may_be_text)
{
  const LgSqlRow *row = rewriter->row;
  const char *place = may_be_text ? "NULL" : lg_rewrite_place (rewriter, node);
  int field = lg_facts (rewriter, node)->field;

  rewriter->converts_text |= node->type != LG_SQL_TEXT && (field >= 0 || !may_be_text);
  if (field < 0)
    return lg_rewriter_printf (rewriter, "lg_number(%s, %s)", sql, place);
  return lg_rewriter_printf (rewriter, "lg_cell(%s, %s, ?1, %d, %s, %d)", sql, place, field,
                             row->number != NULL ? row->number : "0",
                             lg_facts (rewriter, node)->has_point ? LG_USE_POINTED_NUMBER
                                                                  : LG_USE_NUMBER);
}

static const char *
convert_to_moment (LgRewriter *rewriter, const LgSqlNode *node, const char *sql, LgForm form)
{
  const LgFacts *facts = lg_facts (rewriter, node);
  gboolean is_cell =
      facts->field >= 0 && facts->kind > LG_SQL_KIND_NUMBER && facts->kind != LG_SQL_KIND_MOMENT;

  if (!is_cell && form >= LG_FORM_STORED_MOMENT)
    return NULL;
  if (form >= LG_FORM_CELL_MOMENT && facts->kind == LG_SQL_KIND_CELL)
    return convert_to_number (rewriter, node, sql, FALSE);
  if (form == LG_FORM_CELL_MOMENT_OR_NUMBER)
    sql = convert_to_number (rewriter, node, sql, TRUE);
  rewriter->converts_text |= is_cell;
  return lg_rewriter_printf (rewriter, "lg_cell(%s, %s, ?1, %d, 0, %d)", sql,
                             is_cell && form != LG_FORM_MOMENT_IF_ANY ? "''" : "NULL",
                             MAX (facts->field, 0),
                             !is_cell                        ? LG_USE_OTHER_MOMENT
                             : form == LG_FORM_STORED_MOMENT ? LG_USE_STORED_MOMENT
                                                             : LG_USE_MOMENT);
}

/* Returns: (nullable): @sql in @form, if it is not in that form already. */
static const char *
convert (LgRewriter *rewriter, const LgSqlNode *node, const char *sql, LgForm form)
{
  const LgFacts *facts = lg_facts (rewriter, node);
  gboolean is_number = facts->kind <= LG_SQL_KIND_NUMBER;

  if (form == LG_FORM_AS_IS || facts->kind <= LG_SQL_KIND_INTEGER)
    return NULL;
  if (form <= LG_FORM_TRUTH)
    return is_number ? NULL
                     : convert_to_number (rewriter, node, sql, form == LG_FORM_NUMBER_IF_ANY);
  if (form == LG_FORM_TEXT)
    return is_number || facts->kind == LG_SQL_KIND_MIXED
               ? lg_rewriter_printf (rewriter, "lg_text(%s)", sql)
               : NULL;
  if (form < LG_FORM_MARKED)
    return convert_to_moment (rewriter, node, sql, form);
  if (form == LG_FORM_SHORT_JSON)
    return lg_rewriter_printf (rewriter, "lg_short_json(%s, %s)", sql,
                               lg_rewrite_place (rewriter, node));
  if (form == LG_FORM_MARKED)
    return is_number && !facts->is_short ? lg_rewriter_printf (rewriter, "lg_mark(%s)", sql) : NULL;
  return lg_rewriter_printf (rewriter, "lg_native(%s, %s, %d)", sql,
                             lg_rewrite_place (rewriter, node),
                             form == LG_FORM_UNMARKED ? LG_NATIVE_UNMARKED
                             : form == LG_FORM_SHORT  ? LG_NATIVE_SHORT
                                                      : LG_NATIVE_HALVES);
}

/* The form goes to the branches of a choice, as each may come from another column.
 * Returns: the form that is left for @node itself. */
static LgForm
pass_form_on (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  LgForm left = form;
  guint place = 0;

  if (form == LG_FORM_AS_IS && lg_kind (rewriter, node) == LG_SQL_KIND_MIXED)
    form = LG_FORM_MARKED;
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (lg_node_passes_on (node, child, place++))
      {
        lg_facts (rewriter, child)->form = form;
        left = LG_FORM_AS_IS;
      }
  return left;
}

/* Only in a condition does SQLite stop at the first part that decides, so that one part can keep
 * what is no number from the next. */
static const char *
write_as_condition (LgRewriter *rewriter, const LgSqlNode *node, const char *sql)
{
  if ((node->type != LG_SQL_INFIX && node->type != LG_SQL_PREFIX)
      || !lg_sql_is_among (node->name, " AND OR NOT ") || strstr (sql, "lg_cell(") == NULL)
    return sql;
  return lg_rewriter_printf (rewriter, "CASE WHEN %s THEN 1 WHEN NOT (%s) THEN 0 END", sql, sql);
}

const char *
lg_rewrite (LgRewriter *rewriter, const LgSqlNode *node, LgForm form)
{
  const LgFacts *facts = lg_facts (rewriter, node);
  const char *sql, *converted;

  if (rewriter->n_written > MAX_WRITTEN)
    return lg_rewriter_refuse (rewriter, node, _ ("Split the expression, which is too large."));
  if (node->type == LG_SQL_RESULT)
    return write_result (rewriter, node, form);
  if (node->type == LG_SQL_ORDER && form != LG_FORM_AS_IS)
    return lg_rewrite (rewriter, node->first, form);
  if (facts->compared_with != NULL && facts->term == NULL && !rewriter->writes_term)
    lg_rewriter_note_term (rewriter, node, form);
  form = pass_form_on (rewriter, node, form);
  sql = write_node (rewriter, node);
  if (facts->is_question)
    sql = lg_rewriter_answer (rewriter, node, sql);
  if (rewriter->made != NULL)
    sql = lg_rewrite_for_index (rewriter, node, sql);
  if (form != LG_FORM_TRUTH)
    sql = write_as_condition (rewriter, node, sql);
  rewriter->n_written += strlen (sql);
  converted = convert (rewriter, node, sql, form);
  if (converted != NULL && form != LG_FORM_SHORT_JSON)
    lg_rewriter_differ (rewriter, node, NULL);
  return converted != NULL ? converted : sql;
}

static gboolean
refuse (const char *expression, const char *start, const char *end, const char *remedy, int *offset,
        GError **error)
{
  g_autofree char *excerpt = dup_excerpt (start, end);

  if (offset != NULL)
    *offset = (int) (start - expression);
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_INEXACT,
                  _ ("“%s”, at character %ld of the SQL, cannot be made exact. %s"), excerpt,
                  g_utf8_pointer_to_offset (expression, start) + 1, remedy);
}

/* Writes the SQL again, over temporary tables. */
static gboolean
speed_up (LgExactSql *exact, LgRewriter *rewriter, const LgSqlNode *root, LgForm form,
          GError **error)
{
  const char *sql;

  exact->project = rewriter->row->project;
  exact->made = rewriter->made = g_ptr_array_new_with_free_func (g_free);
  rewriter->n_written = 0;
  lg_rewriter_index_probes (rewriter, root);
  lg_rewriter_find_questions (rewriter, root);
  sql = lg_rewrite (rewriter, root, form);
  g_free (exact->sql);
  exact->sql = g_strdup (sql);
  if (rewriter->failure == NULL)
    return TRUE;
  g_propagate_error (error, rewriter->failure);
  return FALSE;
}

gboolean
lg_exact_sql_init (LgExactSql *exact, sqlite3 *db, const LgSqlRow *row, const char *expression,
                   int *offset, GError **error)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgSqlTree tree = lg_sql_parse (expression, arena);
  g_autofree LgFacts *facts = g_new0 (LgFacts, tree.n_nodes);
  LgRewriter rewriter = { db, row, arena, facts };
  LgForm form = row->is_condition ? LG_FORM_TRUTH : LG_FORM_MARKED;
  g_autoptr (GPtrArray) probes = NULL;
  const LgFacts *root;
  const char *sql;

  *exact = (LgExactSql){ 0 };
  if (tree.root == NULL)
    return refuse (expression, tree.stop, tree.stop + strlen (tree.stop),
                   _ ("Write it as one expression, in plainer SQL."), offset, error);
  lg_rewriter_find_kinds (&rewriter, tree.root);
  if (row->project != NULL && has_query (tree.root))
    lg_rewriter_find_probes (&rewriter, tree.root);
  probes = rewriter.probes;
  sql = lg_rewrite (&rewriter, tree.root, form);
  if (rewriter.refused != NULL)
    return refuse (expression, rewriter.refused->start, rewriter.refused->end, rewriter.remedy,
                   offset, error);

  root = lg_facts (&rewriter, tree.root);
  exact->sql = g_strdup (sql);
  exact->marks_numbers = root->kind == LG_SQL_KIND_NUMBER || root->kind == LG_SQL_KIND_MIXED;
  exact->spells_numbers = root->spells_number && root->field < 0;
  exact->spells_moments = rewriter.spells_moments;
  if (rewriter.difference != NULL)
    exact->difference = dup_excerpt (rewriter.difference->start, rewriter.difference->end);
  return probes == NULL || speed_up (exact, &rewriter, tree.root, form, error);
}

void
lg_exact_sql_clear (LgExactSql *exact)
{
  g_clear_pointer (&exact->sql, g_free);
  g_clear_pointer (&exact->difference, g_free);
  for (guint i = 0; exact->made != NULL && i < exact->made->len; i++)
    lg_sql_run (exact->project, NULL, "DROP TABLE IF EXISTS temp.%s", exact->made->pdata[i]);
  g_clear_pointer (&exact->made, g_ptr_array_unref);
}

static void
add_tables (GStrvBuilder *names, const LgSqlNode *node)
{
  if (node->type == LG_SQL_TABLE && (node->first == NULL || node->first->type != LG_SQL_QUERY))
    g_strv_builder_add (names, node->name);
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    add_tables (names, child);
}

GStrv
lg_sql_list_tables (const char *expression)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const LgSqlNode *root = lg_sql_parse (expression, arena).root;

  if (root != NULL)
    add_tables (names, root);
  return g_strv_builder_end (names);
}

LgSqlField *
lg_sql_fields_new (const LgTable *table, gboolean are_untyped)
{
  LgSqlField *fields = g_new0 (LgSqlField, table->columns->len + 1);

  for (guint i = 0; i < table->columns->len; i++)
    fields[i] = (LgSqlField){ lg_table_get_column (table, i)->name,
                              lg_table_get_column (table, i)->type, are_untyped };
  return fields;
}
