/* A Table Schema's field, as a column and its rules. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "model/kinds/lg-size-rules.h"
#include "model/validation/lg-validation-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  LgProperties *properties;
  LgConfig *config;
  LgTable *table;
  LgColumn *column;
  gboolean is_ordered; /* FALSE for what we hold as text, though it has another order */
  LgRule *range;       /* its latest range rule */
  gboolean has_list;   /* of allowed values, which a second list narrows */

  /* How it spells a number. */
  char *decimal_char;
  char *group_char;
  gboolean is_bare;
} Field;

static void
field_clear (Field *field)
{
  g_free (field->decimal_char);
  g_free (field->group_char);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Field, field_clear)

static LgRule *
add_rule (const Field *field, const LgKind *kind, const char *suffix)
{
  g_autofree char *name = g_strconcat (field->column->name, "_", suffix, NULL);
  g_autofree char *code = lg_table_make_code (field->table, name);
  LgRule *rule = lg_rule_new (kind, code);

  rule->column = g_strdup (field->column->name);
  g_ptr_array_add (field->table->rules, rule);
  return rule;
}

static void
add_pattern (const Field *field, const char *suffix, const char *pattern, const char *message)
{
  LgRule *rule = add_rule (field, &lg_pattern_rule, suffix);
  LG_PATTERN_RULE (rule)->pattern = g_strdup (pattern);
  rule->message = g_strdup (message);
}

static LgLookup *
ensure_lookup (const Field *field)
{
  if (field->column->lookup == NULL)
    {
      field->column->lookup = g_strconcat (field->table->name, ".", field->column->name, NULL);
      g_ptr_array_add (field->config->lookups, lg_lookup_new (field->column->lookup));
    }
  return lg_config_find_lookup (field->config, field->column->lookup);
}

static void
read_moment_format (const Field *field, const char *format)
{
  LgColumn *column = field->column;
  g_autoptr (GError) cause = NULL;

  if (format == NULL)
    format = lg_schema_default_formats[column->type];
  if (format == NULL || strcmp (format, "any") == 0)
    return;
  if (g_str_has_prefix (format, "fmt:"))
    format += strlen ("fmt:");
  if (lg_spelling_check_format (column->type, format, &cause))
    column->format = g_strdup (format);
  else
    lg_properties_report (field->properties, "%s", cause->message);
}

static void
read_number_marks (Field *field)
{
  const char *mark = field->decimal_char =
      lg_properties_take_text (field->properties, "decimalChar");
  const char *grouping = field->group_char =
      lg_properties_take_text (field->properties, "groupChar");
  gboolean has_comma =
      g_strcmp0 (mark, ",") == 0 || (mark == NULL && g_strcmp0 (grouping, ".") == 0);

  if (has_comma || field->column->type == LG_TYPE_DECIMAL || g_strcmp0 (grouping, ",") == 0)
    field->column->decimal_mark = has_comma ? ',' : '.';
  if (mark != NULL && !has_comma && strcmp (mark, ".") != 0)
    lg_properties_report (field->properties, _ ("“%s” cannot be a decimal mark."), mark);
  if (grouping != NULL && strstr (", . ' \u00A0 \u202F \u2019", grouping) == NULL)
    lg_properties_report (field->properties, _ ("“%s” cannot part groups of digits."), grouping);
  field->is_bare = lg_properties_take_flag (field->properties, "bareNumber", TRUE);
  if (!field->is_bare)
    lg_properties_report (
        field->properties, "%s",
        /* xgettext:no-c-format */
        _ ("Of the text around a number, only a currency is removed (bareNumber), "
           "and 95% is 0.95. A source’s transform can remove the rest."));
}

/* Words that a boolean column does not know become a lookup's codes. */
static void
read_boolean_words (const Field *field, const char *key, const char *value)
{
  static const LgSpelling spelling = { .type = LG_TYPE_BOOLEAN };
  g_autoptr (GPtrArray) words = lg_properties_take_texts (field->properties, key);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint i = 0; words != NULL && i < words->len; i++)
    {
      LgCell read;
      lg_spelling_parse (&spelling, lg_cell_from_string (words->pdata[i]), arena, &read);
      if (!lg_cell_equal (lg_value_display (LG_TYPE_BOOLEAN, read), lg_cell_from_string (value)))
        g_hash_table_insert (ensure_lookup (field)->map, g_strdup (words->pdata[i]),
                             g_strdup (value));
    }
}

static gboolean
read_text_form (const Field *field, const char *type, const char *format)
{
  for (const LgTextForm *form = lg_text_forms; form->type != NULL; form++)
    if (strcmp (form->type, type) == 0 && g_strcmp0 (form->format, format) == 0)
      {
        add_pattern (field, "format", form->pattern, _ (form->message));
        return TRUE;
      }
  return FALSE;
}

static void
read_type (Field *field)
{
  g_autofree char *stated = lg_properties_take_text (field->properties, "type");
  g_autofree char *format = lg_properties_take_text (field->properties, "format");
  const char *type = stated != NULL && strcmp (stated, "any") != 0 ? stated : "string";
  LgColumn *column = field->column;
  gboolean is_known = strcmp (type, "year") == 0;

  if (g_strcmp0 (format, "default") == 0 || g_strcmp0 (format, "") == 0)
    g_clear_pointer (&format, g_free);
  column->type = is_known ? LG_TYPE_INTEGER : LG_TYPE_TEXT;
  for (LgType each = 0; each < LG_N_TYPES; each++)
    if (strcmp (type, lg_schema_types[each]) == 0)
      {
        column->type = each;
        is_known = TRUE;
      }
  field->is_ordered = is_known || strcmp (type, "yearmonth") == 0;

  if (column->type >= LG_TYPE_DATE)
    read_moment_format (field, format);
  else if (!read_text_form (field, type, format) && (!is_known || format != NULL))
    lg_properties_report (field->properties,
                          is_known ? _ ("The format “%s” is not checked.")
                                   : _ ("The type “%s” is read as text, and not checked."),
                          is_known ? format : type);
  if (lg_type_is_number (column->type))
    read_number_marks (field);
  if (column->type == LG_TYPE_BOOLEAN)
    {
      read_boolean_words (field, "trueValues", "true");
      read_boolean_words (field, "falseValues", "false");
    }
}

/* Returns: (transfer full) (nullable): the value of @text, as a literal. */
static char *
dup_parsed (LgSpelling spelling, const char *text)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;

  if (*text == '\0'
      || lg_spelling_parse (&spelling, lg_cell_from_string (text), arena, &value)
             != LG_PROBLEM_NONE)
    return NULL;
  return lg_cell_dup_string (lg_value_display (spelling.type, value));
}

static char *
dup_spelled_number (const Field *field, const char *text)
{
  const char *mark = field->decimal_char, *grouping = field->group_char;
  g_autoptr (GString) number = g_string_new (text);

  if (!field->is_bare)
    {
      g_string_erase (number, 0, (gssize) strcspn (text, "-" G_CSET_DIGITS));
      while (number->len > 0 && !g_ascii_isdigit (number->str[number->len - 1]))
        g_string_truncate (number, number->len - 1);
    }

  /* Points must stand between groups, so that a long number from JSON is not taken for one. */
  if (g_strcmp0 (grouping, ".") == 0)
    return dup_parsed ((LgSpelling){ LG_TYPE_DECIMAL, .decimal_mark = ',' }, number->str);
  if (grouping != NULL && *grouping != '\0')
    g_string_replace (number, grouping, "", 0);
  if (mark != NULL && *mark != '\0')
    g_string_replace (number, mark, ".", 0);
  return dup_parsed ((LgSpelling){ LG_TYPE_DECIMAL }, number->str);
}

/* Returns: (transfer full) (nullable): the value of a cell of this field, as a literal. */
static char *
dup_spelled (const Field *field, const char *text)
{
  const LgColumn *column = field->column;
  const LgLookup *lookup = lg_config_find_lookup (field->config, column->lookup);

  if (lg_type_is_number (column->type))
    return dup_spelled_number (field, text);
  if (column->format != NULL)
    return dup_parsed ((LgSpelling){ column->type, column->format }, text);
  return lookup != NULL ? g_strdup (g_hash_table_lookup (lookup->map, text)) : NULL;
}

/* Returns: (transfer full) (nullable): a value as a literal. A string is in the field's own
 * spelling, unless @is_plain, or else in the plain one. One that fits neither is reported. */
static char *
dup_literal (const Field *field, JsonNode *node, gboolean is_plain)
{
  LgType type = field->column->type;
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;
  char *literal = NULL;

  lg_json_read_scalar (node, &text, NULL);
  if (!is_plain && (json_node_get_value_type (node) == G_TYPE_STRING || type >= LG_TYPE_DATE))
    literal = dup_spelled (field, text);
  if (literal == NULL && type != LG_TYPE_TEXT)
    literal = dup_parsed ((LgSpelling){ lg_type_is_number (type) ? LG_TYPE_DECIMAL : type }, text);
  if (literal != NULL)
    return literal;
  if (lg_require_literal (text, type, &cause))
    return g_steal_pointer (&text);
  lg_properties_report (field->properties, "%s", cause->message);
  return NULL;
}

static void
add_limit (Field *field, const char *literal, gboolean is_min, gboolean inclusive)
{
  /* A minimum and a maximum share one rule, as do the two forms of one limit. */
  const char *taken =
      field->range != NULL
          ? (is_min ? LG_RANGE_RULE (field->range)->min : LG_RANGE_RULE (field->range)->max).literal
          : NULL;
  if (field->range == NULL || (taken != NULL && strcmp (taken, literal) != 0))
    field->range = add_rule (field, &lg_range_rule, "range");

  LgLimit *limit = is_min ? &LG_RANGE_RULE (field->range)->min : &LG_RANGE_RULE (field->range)->max;
  limit->inclusive = inclusive && (limit->literal == NULL || limit->inclusive);
  lg_replace_string (&limit->literal, literal);
}

static void
read_limits (Field *field, LgProperties *constraints, gboolean is_plain)
{
  static const struct
  {
    const char *key;
    gboolean is_min;
    gboolean inclusive;
  } limits[] = {
    { "minimum", .is_min = TRUE, .inclusive = TRUE },
    { "maximum", .inclusive = TRUE },
    { "exclusiveMinimum", .is_min = TRUE },
    { "exclusiveMaximum" },
  };

  if (!field->is_ordered || field->column->type == LG_TYPE_BOOLEAN)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      JsonNode *node = lg_properties_take (constraints, limits[i].key, JSON_NODE_VALUE);
      g_autofree char *literal = node != NULL ? dup_literal (field, node, is_plain) : NULL;
      if (literal != NULL)
        add_limit (field, literal, limits[i].is_min, limits[i].inclusive);
    }
}

static void
read_length (const Field *field, LgProperties *constraints, const char *key, gboolean is_min)
{
  JsonNode *node = lg_json_find (constraints->object, key);
  gint64 count;

  if (node == NULL || !lg_json_read_count (node, G_MAXINT, &count, NULL))
    return;
  lg_properties_take (constraints, key, JSON_NODE_VALUE);

  LgLengthRule *rule =
      LG_LENGTH_RULE (add_rule (field, &lg_length_rule, is_min ? "min_length" : "max_length"));
  *(is_min ? &rule->min : &rule->max) = (int) count;
}

static void
read_pattern (const Field *field, LgProperties *constraints)
{
  g_autofree char *stated = lg_properties_take_text (constraints, "pattern");
  g_autoptr (GError) cause = NULL;
  gboolean is_doubtful;

  if (stated == NULL)
    return;

  g_autofree char *pattern = lg_schema_pattern_read (stated, &is_doubtful, &cause);
  if (pattern == NULL)
    {
      lg_properties_report (field->properties, "%s", cause->message);
      return;
    }
  add_pattern (field, "pattern", pattern, NULL);
  if (is_doubtful)
    lg_properties_report (field->properties,
                          _ ("The $ that ends its pattern is read as the end of the value. For a "
                             "dollar sign, write [$]."));
}

static void
read_allowed_values (Field *field, LgProperties *properties, const char *key, gboolean is_plain)
{
  g_autoptr (GPtrArray) nodes = lg_properties_take_values (properties, key);
  if (nodes == NULL)
    return;

  LgLookup *lookup = ensure_lookup (field);
  g_autoptr (GPtrArray) before = g_steal_pointer (&lookup->values);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < before->len; i++)
    g_hash_table_add (listed, before->pdata[i]);
  lookup->values = lg_names_new ();
  for (guint i = 0; i < nodes->len; i++)
    {
      g_autofree char *literal = dup_literal (field, nodes->pdata[i], is_plain);
      if (literal != NULL && (!field->has_list || g_hash_table_contains (listed, literal)))
        g_ptr_array_add (lookup->values, g_steal_pointer (&literal));
    }
  field->has_list = TRUE;
}

static void
read_constraints (Field *field, const char *key, gboolean is_plain)
{
  JsonNode *node = lg_properties_take (field->properties, key, JSON_NODE_OBJECT);
  if (node == NULL)
    return;

  g_autoptr (LgProperties) constraints = lg_properties_new (
      json_node_get_object (node), field->properties->left_out, "%s", field->properties->place);

  field->column->required |= lg_properties_take_flag (constraints, "required", FALSE);
  field->column->unique |= lg_properties_take_flag (constraints, "unique", FALSE);
  read_limits (field, constraints, is_plain);
  if (field->is_ordered)
    {
      read_length (field, constraints, "minLength", TRUE);
      read_length (field, constraints, "maxLength", FALSE);
    }
  read_pattern (field, constraints);
  read_allowed_values (field, constraints, "enum", is_plain);
  lg_properties_report_untaken (constraints);
}

GPtrArray *
lg_schema_take_missing_values (LgProperties *properties)
{
  GPtrArray *texts = lg_properties_take_texts (properties, "missingValues");
  guint empty;

  if (texts != NULL && g_ptr_array_find_with_equal_func (texts, "", g_str_equal, &empty))
    g_ptr_array_remove_index (texts, empty);
  else if (texts != NULL)
    lg_properties_report (properties,
                          _ ("An empty cell is always missing, though missingValues does "
                             "not list it."));
  return texts;
}

gboolean
lg_schema_field_read (JsonNode *node, LgTable *table, LgConfig *config, GPtrArray **nulls,
                      GPtrArray *left_out, GError **error)
{
  g_autofree char *name = NULL;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonNode *name_node = lg_json_find (json_node_get_object (node), "name");
  if (name_node == NULL || !lg_json_read_scalar (name_node, &name, NULL))
    return lg_refuse (error, _ ("“%s” is missing."), "name");

  g_autoptr (LgProperties) properties = lg_properties_new (
      json_node_get_object (node), left_out, _ ("Table “%s”, field “%s”"), table->name, name);
  g_auto (Field) field = { properties, config, table, lg_column_new (name, LG_TYPE_TEXT) };
  g_autoptr (GPtrArray) own_nulls = lg_schema_take_missing_values (properties);

  g_ptr_array_add (table->columns, field.column);
  lg_properties_take (properties, "name", JSON_NODE_VALUE);
  field.column->description = lg_properties_take_description (properties);
  read_type (&field);
  if (field.column->lookup != NULL)
    {
      g_ptr_array_add (ensure_lookup (&field)->values, g_strdup ("true"));
      g_ptr_array_add (ensure_lookup (&field)->values, g_strdup ("false"));
    }
  read_allowed_values (&field, properties, "categories", FALSE);
  read_constraints (&field, "constraints", FALSE);
  read_constraints (&field, LG_OWN_CONSTRAINTS, TRUE);
  *nulls = g_steal_pointer (&own_nulls);
  lg_properties_report_untaken (properties);
  return TRUE;
}
