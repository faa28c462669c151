/* The rules that types and CHECK constraints become. Their codes follow from names, so that a
 * second import replaces them. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#include "model/lg-config-json.h"

static char *
make_code (const LgTable *table, const char *stem, const char *ending)
{
  g_autofree char *name = g_strjoin (" ", stem, ending, NULL);

  return lg_table_make_code (table, name);
}

/* Takes @code. Returns: (transfer full): the members that all rules have. */
static JsonNode *
start_rule (const char *kind, const char *column, char *code, JsonObject **rule)
{
  JsonNode *node = lg_json_new_object (rule);

  json_object_set_string_member (*rule, "code", code);
  json_object_set_string_member (*rule, "kind", kind);
  json_object_set_string_member (*rule, "column", column);
  g_free (code);
  return node;
}

static void
put_count (JsonObject *rule, const char *key, gint64 count)
{
  if (count >= 0)
    json_object_set_int_member (rule, key, count);
}

/* Takes @rule (nullable). Returns: whether it is valid, and was added. */
static gboolean
add_rule (LgTable *table, LgRule *rule)
{
  g_autoptr (LgRule) owned = rule;

  if (rule == NULL || !lg_rule_validate (rule, table, NULL))
    return FALSE;
  g_ptr_array_add (table->rules, g_steal_pointer (&owned));
  return TRUE;
}

static gboolean
finish_rule (LgTable *table, JsonNode *node)
{
  g_autoptr (JsonNode) owned = node;

  return add_rule (table, lg_rule_from_json (owned, NULL));
}

static LgRule *
new_rule (const LgTable *table, const LgKind *kind, const char *column, const char *stem,
          const char *ending)
{
  g_autofree char *code = make_code (table, stem, ending);
  LgRule *rule = lg_rule_new (kind, code);

  rule->column = g_strdup (column);
  return rule;
}

void
lg_ddl_add_not_empty (LgTable *table, const LgColumn *column)
{
  LgRule *rule = new_rule (table, &lg_not_empty_rule, column->name, column->name, "not null");

  LG_NOT_EMPTY_RULE (rule)->mode = LG_EMPTY_NULL;
  add_rule (table, rule);
}

static char *
dup_lookup_name (const LgTable *table, const LgColumn *column)
{
  return g_strconcat (table->name, ".", column->name, NULL);
}

/* A column has one lookup. Returns: (nullable): the new one, unless it has one already. */
static LgLookup *
start_lookup (LgDdl *ddl, const LgTable *table, LgColumn *column)
{
  g_autofree char *name = dup_lookup_name (table, column);
  const LgLookup *before = ddl->base != NULL ? lg_config_find_lookup (ddl->base, name) : NULL;
  LgLookup *lookup;

  if (lg_config_find_lookup (ddl->config, name) != NULL || (before != NULL && before->table != NULL)
      || (column->lookup != NULL && !g_str_equal (column->lookup, name)))
    return NULL;

  /* It keeps the codes that the user has mapped. */
  lookup = before != NULL ? lg_lookup_copy (before) : lg_lookup_new (name);
  g_ptr_array_set_size (lookup->values, 0);
  g_ptr_array_add (ddl->config->lookups, lookup);
  g_free (column->lookup);
  column->lookup = g_steal_pointer (&name);
  return lookup;
}

/* Takes @condition. */
static gboolean
add_row_rule (LgTable *table, LgCondition *condition, const char *stem, const char *ending)
{
  const LgCondition *first = condition;
  LgRule *rule;

  while (lg_condition_is_group (first))
    first = first->children->pdata[0];
  rule = new_rule (table, &lg_row_rule, first->column, stem, ending);
  LG_ROW_RULE (rule)->condition = condition;
  return add_rule (table, rule);
}

/* Takes @list, a term “is one of”. */
static gboolean
add_list (LgDdl *ddl, LgTable *table, LgCondition *list, const char *stem, const char *ending)
{
  LgLookup *lookup = lg_condition_validate (list, table, FALSE, NULL)
                         ? start_lookup (ddl, table, lg_items_find (table->columns, list->column))
                         : NULL;

  if (lookup == NULL)
    return add_row_rule (table, list, stem, ending);
  g_ptr_array_extend (lookup->values, list->test->values, (GCopyFunc) (GCallback) g_strdup, NULL);
  lg_condition_free (list);
  return TRUE;
}

static LgCondition *
new_list (const LgColumn *column)
{
  LgCondition *list = lg_condition_new (LG_CONDITION_TERM);

  list->column = g_strdup (column->name);
  list->test = lg_test_new (lg_operator_find ("in"));
  list->test->match_case = column->type == LG_TYPE_TEXT;
  return list;
}

static void
add_enumeration (LgDdl *ddl, LgTable *table, const LgColumn *column, LgWords values)
{
  LgCondition *list = new_list (column);

  while (lg_words_remain (&values))
    {
      LgWords item = lg_words_take_item (&values);
      const char *value = lg_ddl_take_string (ddl, &item);

      if (value != NULL && *value != '\0')
        g_ptr_array_add (list->test->values, g_strdup (value));
    }
  add_list (ddl, table, list, column->name, "values");
}

void
lg_ddl_add_limits (LgDdl *ddl, LgTable *table, LgColumn *column, const LgDdlType *type)
{
  const char *name = column->name;
  JsonObject *rule;
  JsonNode *node;

  if (type->length >= 0)
    {
      node = start_rule ("length", name, make_code (table, name, "length"), &rule);
      put_count (rule, "max", type->length);
      finish_rule (table, node);
    }
  if (type->before >= 0 || type->after >= 0)
    {
      node = start_rule ("digits", name, make_code (table, name, "digits"), &rule);
      put_count (rule, "before", type->before);
      put_count (rule, "after", type->after);
      finish_rule (table, node);
    }
  if (type->min != NULL)
    {
      node = start_rule ("range", name, make_code (table, name, "fits"), &rule);
      lg_json_put (rule, "min", lg_json_new_string (type->min));
      lg_json_put (rule, "max", lg_json_new_string (type->max));
      finish_rule (table, node);
    }
  if (type->standard != NULL)
    {
      node = start_rule ("standard", name, make_code (table, name, type->standard), &rule);
      json_object_set_string_member (rule, "standard", type->standard);
      finish_rule (table, node);
    }
  if (lg_words_remain (&type->values))
    add_enumeration (ddl, table, column, type->values);
}

static gboolean
has_op (const LgCondition *term, const char *start)
{
  return term->kind == LG_CONDITION_TERM && g_str_has_prefix (term->test->op->name, start);
}

/* SQL Server writes a list as a = 1 OR a = 2. A null passes a lookup, as it does any CHECK.
 * Returns: (transfer full) (nullable): @condition as one term, if it is a list. */
static LgCondition *
dup_as_list (const LgTable *table, const LgCondition *condition)
{
  gboolean is_group = condition->kind == LG_CONDITION_ANY;
  g_autoptr (LgCondition) list = NULL;

  for (guint i = 0; i < (is_group ? condition->children->len : 1); i++)
    {
      const LgCondition *term = is_group ? condition->children->pdata[i] : condition;

      if (!(has_op (term, "in") || has_op (term, "equals") || has_op (term, "is_null"))
          || term->test->other != NULL
          || (list != NULL && !g_str_equal (list->column, term->column)))
        return NULL;
      list = list != NULL ? list : new_list (lg_items_find (table->columns, term->column));
      g_ptr_array_extend (list->test->values, term->test->values, (GCopyFunc) (GCallback) g_strdup,
                          NULL);
    }
  return list != NULL && list->test->values->len > 0 ? g_steal_pointer (&list) : NULL;
}

static gboolean
add_length (LgTable *table, const LgCondition *term, const char *stem, const char *ending)
{
  gint64 count,
      is_strict = !has_op (term, "equals") && strstr (term->test->op->name, "_or_equal") == NULL;
  JsonObject *rule;
  JsonNode *node;

  if (!(has_op (term, "equals") || has_op (term, "less") || has_op (term, "greater"))
      || !g_ascii_string_to_signed (term->test->values->pdata[0], 10, 0, G_MAXINT - 1, &count,
                                    NULL))
    return FALSE;
  node = start_rule ("length", term->column, make_code (table, stem, ending), &rule);
  put_count (rule, "min", has_op (term, "less") ? -1 : count + is_strict);
  put_count (rule, "max", has_op (term, "greater") ? -1 : count - is_strict);
  return finish_rule (table, node);
}

static gboolean
is_limit (const LgTable *table, const LgCondition *term)
{
  return (has_op (term, "less") || has_op (term, "greater"))
         && ((const LgColumn *) lg_items_find (table->columns, term->column))->type != LG_TYPE_TEXT;
}

/* It goes into the last rule, if that is a range of the same CHECK which is open at this end. */
static gboolean
add_limit (LgTable *table, const LgCondition *term, guint first_rule, const char *stem,
           const char *ending)
{
  LgRule *rule = table->rules->len > first_rule ? table->rules->pdata[table->rules->len - 1] : NULL;
  gsize end = has_op (term, "less") ? offsetof (LgRangeRule, max) : offsetof (LgRangeRule, min);
  gboolean is_new = rule == NULL || rule->kind != &lg_range_rule
                    || !g_str_equal (rule->column, term->column)
                    || G_STRUCT_MEMBER (LgLimit, rule, end).literal != NULL
                    || G_STRUCT_MEMBER (LgLimit, rule, end).column != NULL;

  if (!lg_condition_validate (term, table, FALSE, NULL))
    return FALSE;
  rule = is_new ? new_rule (table, &lg_range_rule, term->column, stem, ending) : rule;
  G_STRUCT_MEMBER (LgLimit, rule, end) =
      (LgLimit){ term->test->other == NULL ? g_strdup (term->test->values->pdata[0]) : NULL,
                 g_strdup (term->test->other), strstr (term->test->op->name, "_or_equal") != NULL };
  return !is_new || add_rule (table, rule);
}

static gboolean
mentions_any (const LgCondition *condition, GPtrArray *terms)
{
  gboolean is_found = g_ptr_array_find (terms, condition, NULL);

  for (guint i = 0; i < condition->children->len && !is_found; i++)
    is_found = mentions_any (condition->children->pdata[i], terms);
  return is_found;
}

/* An empty cell is null here, so it is never compared with an empty string. */
static gboolean
is_not_blank (const LgCondition *term)
{
  return has_op (term, "not_in") && term->test->values->len == 1
         && *(const char *) term->test->values->pdata[0] == '\0';
}

static gboolean
add_part (LgDdl *ddl, LgTable *table, const LgCondition *part, GPtrArray *lengths, guint first_rule,
          const char *name)
{
  const LgCondition *first = part;
  const char *stem, *ending = name != NULL ? NULL : "check";
  LgCondition *list;

  while (lg_condition_is_group (first))
    first = first->children->pdata[0];
  stem = name != NULL ? name : first->column;
  if (mentions_any (part, lengths))
    return part == first && add_length (table, part, stem, ending);
  if (has_op (part, "is_not_null"))
    return ((LgColumn *) lg_items_find (table->columns, part->column))->required = TRUE;
  if (is_not_blank (part))
    return TRUE;
  if (is_limit (table, part))
    return add_limit (table, part, first_rule, stem, ending);
  if ((list = dup_as_list (table, part)) != NULL)
    return add_list (ddl, table, list, stem, ending);
  return add_row_rule (table, lg_condition_copy (part), stem, ending);
}

gboolean
lg_ddl_add_check (LgDdl *ddl, LgTable *table, const LgDdlConstraint *check)
{
  g_autoptr (GPtrArray) lengths = g_ptr_array_new ();
  g_autoptr (LgCondition) condition =
      lg_ddl_read_condition (ddl, table, check->column, check->inner, lengths);
  guint first_rule = table->rules->len;
  gboolean is_whole = TRUE;

  if (condition == NULL || condition->kind != LG_CONDITION_ALL)
    return condition != NULL && add_part (ddl, table, condition, lengths, first_rule, check->name);
  for (guint i = 0; i < condition->children->len; i++)
    is_whole &=
        add_part (ddl, table, condition->children->pdata[i], lengths, first_rule, check->name);
  return is_whole;
}
