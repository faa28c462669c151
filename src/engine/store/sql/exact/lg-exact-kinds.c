/* What kind of value each node gives. Names are looked up as SQLite does, from the nearest query
 * outwards and last in the row. */
#include "store/sql/exact/lg-rewriter-private.h"

#include "value/types/lg-spelling.h"

/* A table in FROM, a common table or the results of a select. */
typedef struct
{
  const char *name;
  GArray *columns; /* LgFacts; NULL for a common table that has not been looked at */
  const LgSqlNode *common;
  gboolean is_recursive;
} Source;

typedef struct _Scope Scope;

struct _Scope
{
  const Scope *outer;
  GArray *commons; /* Source */
  GArray *tables;  /* Source */
  GArray *results; /* LgFacts */
};

static const LgFacts unknown = { LG_SQL_KIND_MIXED, -1 };

static void find_kind (LgRewriter *rewriter, const Scope *scope, const LgSqlNode *node);
static GArray *find_query_columns (LgRewriter *rewriter, const Scope *outer, const LgSqlNode *query,
                                   Source *itself);

static GArray *
columns_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LgFacts));
}

static void
source_clear (gpointer data)
{
  g_clear_pointer (&((Source *) data)->columns, g_array_unref);
}

static Scope
scope_new (const Scope *outer)
{
  Scope scope = { outer, g_array_new (FALSE, FALSE, sizeof (Source)),
                  g_array_new (FALSE, FALSE, sizeof (Source)), columns_new () };

  g_array_set_clear_func (scope.commons, source_clear);
  g_array_set_clear_func (scope.tables, source_clear);
  return scope;
}

static void
scope_clear (Scope *scope)
{
  g_array_unref (scope->commons);
  g_array_unref (scope->tables);
  g_array_unref (scope->results);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scope, scope_clear)

static gboolean
is_same_name (const char *a, const char *b)
{
  return a != NULL && b != NULL && g_ascii_strcasecmp (a, b) == 0;
}

static LgSqlKind
join_kinds (LgSqlKind a, LgSqlKind b)
{
  LgSqlKind lower = MIN (a, b), higher = MAX (a, b);

  if (lower == LG_SQL_KIND_NULL || lower == higher || higher == LG_SQL_KIND_NUMBER)
    return higher;
  if (higher == LG_SQL_KIND_TEXT && lower >= LG_SQL_KIND_CELL)
    return lower == LG_SQL_KIND_CELL ? LG_SQL_KIND_CELL : LG_SQL_KIND_TEXT;
  return LG_SQL_KIND_MIXED;
}

/* Makes @facts true of a value that may also be @other. */
static void
join (LgFacts *facts, const LgFacts *other)
{
  *facts = (LgFacts){ .kind = join_kinds (facts->kind, other->kind),
                      .field = facts->field >= 0 ? facts->field : other->field,
                      .is_short = facts->is_short && other->is_short,
                      .mixes_cells = lg_facts_get_compared_kind (facts) == LG_SQL_KIND_CELL
                                     || lg_facts_get_compared_kind (other) == LG_SQL_KIND_CELL,
                      .spells_number = facts->spells_number || other->spells_number,
                      .is_moment_cell = facts->is_moment_cell || other->is_moment_cell,
                      .name = facts->name };
}

static const LgFacts *
find_column (const GArray *columns, const char *name)
{
  for (guint i = 0; i < columns->len; i++)
    if (is_same_name (g_array_index (columns, LgFacts, i).name, name))
      return &g_array_index (columns, LgFacts, i);
  return NULL;
}

static LgFacts
describe_field (const LgSqlRow *row, guint index)
{
  const LgSqlField *field = &row->fields[index];
  gboolean is_whole = field->type == LG_TYPE_INTEGER || field->type == LG_TYPE_BOOLEAN;
  gboolean is_decimal = field->type == LG_TYPE_DECIMAL;
  LgFacts facts = { field->type == LG_TYPE_TEXT ? LG_SQL_KIND_TEXT : LG_SQL_KIND_MOMENT,
                    (int) index };

  if (field->has_no_column)
    facts.kind = LG_SQL_KIND_MIXED;
  else if (field->is_untyped)
    facts.kind = is_whole || is_decimal ? LG_SQL_KIND_CELL : LG_SQL_KIND_TEXT;
  else if (is_whole || is_decimal)
    facts = (LgFacts){ is_whole ? LG_SQL_KIND_INTEGER : LG_SQL_KIND_NUMBER, -1,
                       is_whole || row->is_elsewhere };
  facts.is_moment_cell = facts.kind == LG_SQL_KIND_TEXT && field->type != LG_TYPE_TEXT;
  facts.has_affinity = row->has_affinity && !is_decimal;
  facts.column = field->name;
  return facts;
}

static LgFacts
look_up (LgRewriter *rewriter, const Scope *scope, const LgSqlNode *node)
{
  const LgSqlRow *row = rewriter->row;
  const Scope *nearest = scope;
  const LgFacts *found = NULL;

  for (; scope != NULL && found == NULL; scope = scope->outer)
    {
      for (guint i = 0; i < scope->tables->len && found == NULL; i++)
        if (node->qualifier == NULL
            || is_same_name (node->qualifier, g_array_index (scope->tables, Source, i).name))
          found = find_column (g_array_index (scope->tables, Source, i).columns, node->name);
      if (found == NULL && node->qualifier == NULL)
        found = find_column (scope->results, node->name);
    }
  if (found != NULL)
    {
      LgFacts facts = *found;

      facts.is_own = scope == nearest->outer;
      return facts;
    }
  if (node->qualifier == NULL || is_same_name (node->qualifier, row->names[0])
      || is_same_name (node->qualifier, row->names[1]))
    for (guint i = 0; i < row->n_fields; i++)
      if (is_same_name (row->fields[i].name, node->name))
        return describe_field (row, i);
  if (lg_sql_is_among (node->name, " TRUE FALSE ROWID OID _ROWID_ "))
    return (LgFacts){ LG_SQL_KIND_INTEGER, -1, TRUE };
  if (lg_sql_is_among (node->name, " CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP "))
    return (LgFacts){ LG_SQL_KIND_MOMENT, -1 };
  return unknown;
}

/* In a stored table, a column without a type holds decimals; a view may call that type BLOB.
 * Elsewhere it may hold anything. */
static GArray *
read_table_columns (LgRewriter *rewriter, const LgSqlNode *table)
{
  gboolean is_stored = table->n_children == 0 && g_ascii_strncasecmp (table->name, "lg_", 3) != 0;
  const char *sql = lg_rewriter_quote (rewriter, "\"%w\"", table->name);
  g_autoptr (sqlite3_stmt) query = NULL;
  GArray *columns = columns_new ();
  guint n_indexed = 0;

  if (table->qualifier != NULL)
    sql = lg_rewriter_printf (rewriter, "%s.%s",
                              lg_rewriter_quote (rewriter, "\"%w\"", table->qualifier), sql);
  sqlite3_prepare_v2 (rewriter->db,
                      "SELECT name, type, pk > 0 OR name IN (SELECT i.name FROM"
                      " pragma_index_list(?1) AS l, pragma_index_info(l.name) AS i)"
                      " FROM pragma_table_info(?1)",
                      -1, &query, NULL);
  sqlite3_bind_text (query, 1, table->name, -1, SQLITE_STATIC);
  while (sqlite3_step (query) == SQLITE_ROW)
    {
      const char *type = (const char *) sqlite3_column_text (query, 1);
      LgFacts column = unknown;

      if (is_same_name (type, "INTEGER"))
        column = (LgFacts){ LG_SQL_KIND_INTEGER, -1, .is_short = TRUE, .has_affinity = TRUE };
      else if (is_same_name (type, "TEXT"))
        column = (LgFacts){ LG_SQL_KIND_TEXT, -1, .has_affinity = TRUE };
      else if (is_stored && (is_same_name (type, "") || is_same_name (type, "BLOB")))
        column.kind = LG_SQL_KIND_NUMBER;
      column.name = lg_sql_get_value (query, 0, LG_TYPE_TEXT, rewriter->arena).text;
      column.stored = lg_rewriter_printf (rewriter, "%s WHERE %s", sql,
                                          lg_rewriter_quote (rewriter, "\"%w\"", column.name));
      column.column = column.name;
      column.table = table;
      column.is_indexed = sqlite3_column_int (query, 2);
      n_indexed += column.is_indexed;
      g_array_append_val (columns, column);
    }
  for (guint i = 0; n_indexed == 1 && i < columns->len; i++)
    g_array_index (columns, LgFacts, i).is_sole_key =
        g_array_index (columns, LgFacts, i).is_indexed;
  return columns;
}

gboolean
lg_node_is_short (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgFacts *facts = lg_facts (rewriter, node);
  g_autoptr (sqlite3_stmt) query = NULL;

  if (facts->is_short || facts->kind != LG_SQL_KIND_NUMBER || facts->stored == NULL
      || rewriter->row->is_elsewhere)
    return facts->is_short;

  /* Text comes after every number. */
  sqlite3_prepare_v2 (rewriter->db,
                      lg_rewriter_printf (rewriter, "SELECT 1 FROM %s >= ''", facts->stored), -1,
                      &query, NULL);
  facts->is_short = sqlite3_step (query) == SQLITE_DONE;
  return facts->is_short;
}

static void
name_columns (GArray *columns, const LgSqlNode *common)
{
  guint place = 0;

  for (const LgSqlNode *name = common->first; name != NULL; name = name->next)
    if (name->type == LG_SQL_NAME && place < columns->len)
      g_array_index (columns, LgFacts, place++).name = name->name;
}

static gboolean
have_same_kinds (const GArray *a, const GArray *b)
{
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (g_array_index (a, LgFacts, i).kind != g_array_index (b, LgFacts, i).kind
        || g_array_index (a, LgFacts, i).is_short != g_array_index (b, LgFacts, i).is_short)
      return FALSE;
  return TRUE;
}

/* A recursive table is looked at until its kinds, which can only widen, stay as they are. */
static void
find_common_columns (LgRewriter *rewriter, const Scope *scope, Source *common)
{
  gboolean is_settled = FALSE;

  common->columns = columns_new ();
  while (!is_settled)
    {
      GArray *columns = find_query_columns (rewriter, scope, common->common->last, common);

      name_columns (columns, common->common);
      for (guint i = 0; common->is_recursive && i < MIN (columns->len, common->columns->len); i++)
        join (&g_array_index (columns, LgFacts, i), &g_array_index (common->columns, LgFacts, i));
      is_settled = !common->is_recursive || have_same_kinds (columns, common->columns);
      g_array_unref (common->columns);
      common->columns = columns;
    }
}

static GArray *
find_table_columns (LgRewriter *rewriter, const Scope *scope, const LgSqlNode *table)
{
  if (scope != NULL && table->first != NULL && table->first->type == LG_SQL_QUERY)
    return find_query_columns (rewriter, scope->outer, table->first, NULL);
  for (const LgSqlNode *argument = table->first; argument != NULL; argument = argument->next)
    find_kind (rewriter, scope, argument);
  for (; scope != NULL && table->qualifier == NULL; scope = scope->outer)
    for (guint i = 0; i < scope->commons->len; i++)
      {
        Source *common = &g_array_index (scope->commons, Source, i);

        if (!is_same_name (common->name, table->name))
          continue;
        if (common->columns == NULL)
          find_common_columns (rewriter, scope, common);
        lg_facts (rewriter, table)->is_common = TRUE;
        common->is_recursive = TRUE; /* which only matters while it is being looked at */
        return g_array_ref (common->columns);
      }
  return read_table_columns (rewriter, table);
}

static void
add_result (LgRewriter *rewriter, Scope *scope, const LgSqlNode *result, GArray *columns)
{
  const LgSqlNode *value = result->first;
  LgFacts column;

  for (guint i = 0; value->type == LG_SQL_STAR && i < scope->tables->len; i++)
    {
      const Source *table = &g_array_index (scope->tables, Source, i);

      if (value->qualifier == NULL || is_same_name (value->qualifier, table->name))
        for (guint place = 0; place < table->columns->len; place++)
          {
            column = g_array_index (table->columns, LgFacts, place);
            column.node = NULL;
            g_array_append_val (columns, column);
          }
    }
  if (value->type == LG_SQL_STAR)
    return;
  find_kind (rewriter, scope, value);
  column = *lg_facts (rewriter, result) = *lg_facts (rewriter, value);
  column.node = result;
  column.name = result->alias != NULL ? result->alias
                : value->type == LG_SQL_NAME
                    ? value->name
                    : lg_rewriter_printf (rewriter, "column%u", columns->len + 1);
  g_array_append_val (columns, column);
}

/* Fills @scope. */
static void
find_select_columns (LgRewriter *rewriter, Scope *scope, const LgSqlNode *select)
{
  g_autoptr (GArray) columns = columns_new ();

  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_TABLE)
      {
        Source table = { child->alias != NULL ? child->alias : child->name,
                         find_table_columns (rewriter, scope, child) };

        g_array_append_val (scope->tables, table);
      }
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_RESULT)
      add_result (rewriter, scope, child, columns);
  g_array_append_vals (scope->results, columns->data, columns->len);
  for (const LgSqlNode *child = select->first; child != NULL; child = child->next)
    if (child->type != LG_SQL_TABLE && child->type != LG_SQL_RESULT)
      find_kind (rewriter, scope, child);
}

/* An order that is a result's name or number means that result. */
static void
find_order_kind (LgRewriter *rewriter, const Scope *scope, const GArray *columns,
                 const LgSqlNode *order)
{
  const LgSqlNode *term = order->first;
  const LgFacts *column = NULL;
  guint64 number;

  find_kind (rewriter, scope, order);
  if (term->type == LG_SQL_NAME && term->qualifier == NULL)
    column = find_column (columns, term->name);
  else if (term->type == LG_SQL_NUMBER && columns->len > 0
           && g_ascii_string_to_unsigned (term->name, 10, 1, columns->len, &number, NULL))
    column = &g_array_index (columns, LgFacts, number - 1);
  if (column != NULL)
    *lg_facts (rewriter, order) = *column;
}

/* Returns: (transfer full): the columns of @query, which may be that of the common table @itself.
 */
static GArray *
find_query_columns (LgRewriter *rewriter, const Scope *outer, const LgSqlNode *query,
                    Source *itself)
{
  g_auto (Scope) scope = scope_new (outer);
  g_auto (Scope) inner = scope_new (&scope);
  g_autoptr (GPtrArray) selects = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GArray *columns = columns_new ();

  for (const LgSqlNode *child = query->first; child != NULL; child = child->next)
    if (child->type == LG_SQL_COMMON)
      g_array_append_vals (scope.commons, &(Source){ child->name, NULL, child }, 1);
    else if (child->type == LG_SQL_SELECT)
      {
        scope_clear (&inner);
        inner = scope_new (&scope);
        find_select_columns (rewriter, &inner, child);
        g_ptr_array_add (selects, g_array_ref (inner.results));
        if (selects->len == 1)
          g_array_append_vals (columns, inner.results->data, inner.results->len);
        for (guint i = 0; selects->len > 1 && i < MIN (columns->len, inner.results->len); i++)
          join (&g_array_index (columns, LgFacts, i), &g_array_index (inner.results, LgFacts, i));
        if (itself != NULL && itself->columns->len == 0)
          name_columns (g_array_append_vals (itself->columns, columns->data, columns->len),
                        itself->common);
      }
    else if (child->type == LG_SQL_ORDER)
      find_order_kind (rewriter, &inner, columns, child);
    else
      find_kind (rewriter, &scope, child);

  /* A result takes the kind of its whole column, so that its numbers are marked if need be. */
  for (guint s = 0; s < selects->len; s++)
    for (guint i = 0; i < MIN (columns->len, ((GArray *) selects->pdata[s])->len); i++)
      {
        const LgSqlNode *result = g_array_index ((GArray *) selects->pdata[s], LgFacts, i).node;

        if (result != NULL && g_array_index (columns, LgFacts, i).kind == LG_SQL_KIND_MIXED)
          lg_kind (rewriter, result) = LG_SQL_KIND_MIXED;
      }
  return columns;
}

const char *
lg_node_get_number (LgRewriter *rewriter, const LgSqlNode *node)
{
  static const LgSpelling plain = { .type = LG_TYPE_DECIMAL, .decimal_mark = '.', .is_bare = TRUE };
  LgCell number;

  if ((node->type != LG_SQL_NUMBER && node->type != LG_SQL_TEXT)
      || lg_spelling_parse (&plain, lg_cell_from_string (node->name), rewriter->arena, &number)
             != LG_PROBLEM_NONE)
    return NULL;
  return lg_arena_string (rewriter->arena, number);
}

static LgFacts
describe_number (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgCell number = lg_cell_from_string (lg_node_get_number (rewriter, node));
  gint64 integer;
  double real;

  if (strpbrk (node->name, "xX") != NULL
      || (strpbrk (node->name, ".eE") == NULL && lg_number_to_int64 (number, &integer)))
    return (LgFacts){ LG_SQL_KIND_INTEGER, -1, TRUE };
  return (LgFacts){ LG_SQL_KIND_NUMBER, -1, lg_number_to_double (number, &real) };
}

gboolean
lg_node_passes_on (const LgSqlNode *node, const LgSqlNode *child, guint place)
{
  if (node->type == LG_SQL_CASE)
    return child->next == NULL || (place > 0 && (place - node->has_subject) % 2 == 1);
  if (node->type != LG_SQL_CALL)
    return node->type == LG_SQL_BRACKETS || node->type == LG_SQL_COLLATE
           || lg_sql_node_is (node, LG_SQL_PREFIX, "+");
  if (place >= node->n_arguments)
    return FALSE;
  if (lg_sql_is_among (node->name, " iif if "))
    return place % 2 == 1 || place + 1 == node->n_arguments;
  if (lg_sql_is_among (node->name, " lag lead "))
    return place != 1;
  return lg_sql_is_among (node->name, " coalesce ifnull ")
         || (place == 0
             && lg_sql_is_among (node->name, " first_value last_value nth_value likely unlikely "
                                             "likelihood "));
}

/* By SQLite's rules for the affinity of a type's name. */
LgSqlKind
lg_cast_get_kind (const LgSqlNode *node)
{
  const char *type = node->name;

  if (strstr (type, "INT") != NULL)
    return LG_SQL_KIND_INTEGER;
  if (strstr (type, "CHAR") != NULL || strstr (type, "CLOB") != NULL
      || strstr (type, "TEXT") != NULL || strstr (type, "BLOB") != NULL)
    return LG_SQL_KIND_TEXT;
  return LG_SQL_KIND_NUMBER;
}

/* As in replace(amount, ',', '.') and euros || '.' || cents. */
static gboolean
is_added_point (const LgSqlNode *node, const LgSqlNode *child)
{
  return lg_sql_node_is (child, LG_SQL_TEXT, ".")
         && (node->type == LG_SQL_INFIX
             || (lg_sql_node_is (node, LG_SQL_CALL, "replace") && child == node->last));
}

/* Text that is made of the children's. */
static LgFacts
describe_text (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgFacts facts = { LG_SQL_KIND_TEXT, -1 };

  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    {
      const LgFacts *part = lg_facts (rewriter, child);

      facts.field = facts.field >= 0 ? facts.field : part->field;
      facts.spells_number |= part->kind == LG_SQL_KIND_NUMBER || part->spells_number;
      facts.has_point |= part->has_point || is_added_point (node, child);
    }
  return facts;
}

static LgFacts
describe_operation (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgFacts facts = { LG_SQL_KIND_NULL, -1, TRUE };
  gboolean passes_on = FALSE;
  guint place = 0;

  if (node->type == LG_SQL_BRACKETS || node->type == LG_SQL_ORDER)
    {
      facts = *lg_facts (rewriter, node->first);
      facts.node = NULL;
      return facts;
    }
  for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
    if (lg_node_passes_on (node, child, place++))
      {
        join (&facts, lg_facts (rewriter, child));
        passes_on = TRUE;
      }
  if (passes_on)
    return facts;
  if (lg_node_calculates (node))
    return (LgFacts){ LG_SQL_KIND_NUMBER, -1 };
  if (node->type == LG_SQL_INFIX && node->name[0] == '-')
    return (LgFacts){ LG_SQL_KIND_MIXED, describe_text (rewriter, node).field };
  if (node->type == LG_SQL_CAST || node->type == LG_SQL_CALL
      || lg_sql_node_is (node, LG_SQL_INFIX, "||"))
    {
      facts = describe_text (rewriter, node);
      facts.has_affinity = node->type == LG_SQL_CAST;
      return facts;
    }
  return (LgFacts){ LG_SQL_KIND_INTEGER, -1, TRUE };
}

static LgFacts
describe_first_column (GArray *columns)
{
  LgFacts facts = columns->len > 0 ? g_array_index (columns, LgFacts, 0) : unknown;

  g_array_unref (columns);
  return facts;
}

static void
find_kind (LgRewriter *rewriter, const Scope *scope, const LgSqlNode *node)
{
  LgFacts *facts = lg_facts (rewriter, node);

  if (node->type == LG_SQL_QUERY)
    *facts = describe_first_column (find_query_columns (rewriter, scope, node, NULL));
  else if (node->type == LG_SQL_TABLE)
    *facts = describe_first_column (find_table_columns (rewriter, scope, node));
  else if (node->type == LG_SQL_NAME)
    *facts = look_up (rewriter, scope, node);
  else if (node->type == LG_SQL_NUMBER)
    *facts = describe_number (rewriter, node);
  else if (node->type == LG_SQL_NULL)
    *facts = (LgFacts){ LG_SQL_KIND_NULL, -1, TRUE };
  else if (node->type == LG_SQL_TEXT || node->type == LG_SQL_OPAQUE)
    *facts = (LgFacts){ LG_SQL_KIND_TEXT, -1 };
  else
    {
      for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
        find_kind (rewriter, scope, child);
      *facts = node->type == LG_SQL_SUBQUERY ? *lg_facts (rewriter, node->first)
                                             : describe_operation (rewriter, node);
      if (node->type == LG_SQL_CALL && !lg_node_calculates (node))
        lg_rewriter_find_call_kind (rewriter, node);
    }
}

void
lg_rewriter_find_kinds (LgRewriter *rewriter, const LgSqlNode *root)
{
  find_kind (rewriter, NULL, root);
}
