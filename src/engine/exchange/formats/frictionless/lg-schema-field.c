/* A Table Schema's field, as a column and its rules. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"
#include "model/validation/lg-validation-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

#define MAX_PATTERN_REPEAT 65535 /* PCRE2's */

typedef struct
{
  LgProperties *properties;
  LgConfig *config;
  LgTable *table;
  LgColumn *column;
  gboolean is_ordered; /* FALSE for what we hold as text, though it has another order */
} Field;

static LgRule *
add_rule (const Field *field, LgRuleKind kind, const char *suffix)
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
  LgRule *rule = add_rule (field, LG_RULE_PATTERN, suffix);
  rule->pattern = g_strdup (pattern);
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
read_number_marks (const Field *field)
{
  g_autofree char *mark = lg_properties_take_text (field->properties, "decimalChar");
  g_autofree char *grouping = lg_properties_take_text (field->properties, "groupChar");
  gboolean has_comma =
      g_strcmp0 (mark, ",") == 0 || (mark == NULL && g_strcmp0 (grouping, ".") == 0);

  if (has_comma || field->column->type == LG_TYPE_DECIMAL)
    field->column->decimal_mark = has_comma ? ',' : '.';
  if (mark != NULL && !has_comma && strcmp (mark, ".") != 0)
    lg_properties_report (field->properties, _ ("“%s” cannot be a decimal mark."), mark);
  if (grouping != NULL && strstr (", . ' \u00A0 \u202F \u2019", grouping) == NULL)
    lg_properties_report (field->properties, _ ("“%s” cannot part groups of digits."), grouping);
  if (!lg_properties_take_flag (field->properties, "bareNumber", TRUE))
    lg_properties_report (field->properties,
                          _ ("Text around a number, such as a currency sign, is not removed "
                             "(bareNumber). A source’s transform can do that."));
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

/* Returns: (transfer full) (nullable): a value in the field's own spelling or the plain one, as a
 * literal. One that fits neither is reported. */
static char *
dup_literal (const Field *field, const char *text)
{
  const LgColumn *column = field->column;
  const LgLookup *lookup = lg_config_find_lookup (field->config, column->lookup);
  const char *mapped = lookup != NULL ? g_hash_table_lookup (lookup->map, text) : NULL;
  LgSpelling spelling = { .type = column->type, .format = column->format };
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GError) cause = NULL;
  LgCell value;

  if (mapped != NULL)
    return g_strdup (mapped);
  if (column->format != NULL && *text != '\0'
      && lg_spelling_parse (&spelling, lg_cell_from_string (text), arena, &value)
             == LG_PROBLEM_NONE)
    return lg_cell_dup_string (value);
  if (lg_require_literal (text, column->type, &cause))
    return g_strdup (text);
  lg_properties_report (field->properties, "%s", cause->message);
  return NULL;
}

static void
read_limit (const Field *field, LgProperties *constraints, const char *key, gboolean is_min,
            gboolean inclusive)
{
  g_autofree char *text = lg_properties_take_text (constraints, key);
  char *literal = text != NULL ? dup_literal (field, text) : NULL;
  if (literal == NULL)
    return;

  /* A minimum and a maximum share one rule. */
  GPtrArray *rules = field->table->rules;
  LgRule *rule = rules->len > 0 ? rules->pdata[rules->len - 1] : NULL;
  if (rule == NULL || rule->kind != LG_RULE_RANGE || strcmp (rule->column, field->column->name) != 0
      || (is_min ? rule->min : rule->max).literal != NULL)
    rule = add_rule (field, LG_RULE_RANGE, "range");
  *(is_min ? &rule->min : &rule->max) = (LgLimit){ literal, NULL, inclusive };
}

static void
read_length (const Field *field, LgProperties *constraints, const char *key, gboolean is_min)
{
  JsonNode *node = lg_json_find (constraints->object, key);
  gint64 count;

  if (node == NULL || !lg_json_read_count (node, MAX_PATTERN_REPEAT, &count, NULL))
    return;
  lg_properties_take (constraints, key, JSON_NODE_VALUE);

  int length = (int) count;
  g_autofree char *pattern =
      g_strdup_printf (is_min ? "%s%d,}\\z" : "%s0,%d}\\z", LG_LENGTH_PATTERN_START, length);
  g_autofree char *message =
      g_strdup_printf (is_min ? dngettext (GETTEXT_PACKAGE, "{0} has fewer than %d character",
                                           "{0} has fewer than %d characters", (gulong) length)
                              : dngettext (GETTEXT_PACKAGE, "{0} has more than %d character",
                                           "{0} has more than %d characters", (gulong) length),
                       length);
  add_pattern (field, is_min ? "min_length" : "max_length", pattern, message);
}

static void
read_pattern (const Field *field, LgProperties *constraints)
{
  g_autofree char *stated = lg_properties_take_text (constraints, "pattern");
  g_autofree char *whole = stated != NULL ? g_strdup_printf ("^(?:%s)$", stated) : NULL;
  g_autoptr (GError) cause = NULL;

  if (whole != NULL && lg_require_pattern (whole, &cause))
    add_pattern (field, "pattern", whole, NULL);
  else if (whole != NULL)
    lg_properties_report (field->properties, "%s", cause->message);
}

static void
read_allowed_values (const Field *field, LgProperties *properties, const char *key)
{
  g_autoptr (GPtrArray) texts = lg_properties_take_texts (properties, key);
  if (texts == NULL)
    return;

  LgLookup *lookup = ensure_lookup (field);
  g_ptr_array_set_size (lookup->values, 0);
  for (guint i = 0; i < texts->len; i++)
    {
      char *literal = dup_literal (field, texts->pdata[i]);
      if (literal != NULL)
        g_ptr_array_add (lookup->values, literal);
    }
}

static void
read_constraints (const Field *field, JsonObject *object)
{
  g_autoptr (LgProperties) constraints =
      lg_properties_new (object, field->properties->left_out, "%s", field->properties->place);

  field->column->required = lg_properties_take_flag (constraints, "required", FALSE);
  field->column->unique = lg_properties_take_flag (constraints, "unique", FALSE);
  if (field->is_ordered && field->column->type != LG_TYPE_BOOLEAN)
    {
      read_limit (field, constraints, "minimum", TRUE, TRUE);
      read_limit (field, constraints, "maximum", FALSE, TRUE);
      read_limit (field, constraints, "exclusiveMinimum", TRUE, FALSE);
      read_limit (field, constraints, "exclusiveMaximum", FALSE, FALSE);
    }
  if (field->is_ordered)
    {
      read_length (field, constraints, "minLength", TRUE);
      read_length (field, constraints, "maxLength", FALSE);
    }
  read_pattern (field, constraints);
  read_allowed_values (field, constraints, "enum");
  lg_properties_report_untaken (constraints);
}

gboolean
lg_schema_field_read (JsonNode *node, LgTable *table, LgConfig *config, GPtrArray *left_out,
                      GError **error)
{
  g_autofree char *name = NULL;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonNode *name_node = lg_json_find (json_node_get_object (node), "name");
  if (name_node == NULL || !lg_json_read_scalar (name_node, &name, NULL))
    return lg_refuse (error, _ ("“%s” is missing."), "name");

  g_autoptr (LgProperties) properties = lg_properties_new (
      json_node_get_object (node), left_out, _ ("Table “%s”, field “%s”"), table->name, name);
  Field field = { properties, config, table, lg_column_new (name, LG_TYPE_TEXT) };
  JsonNode *constraints = lg_properties_take (properties, "constraints", JSON_NODE_OBJECT);

  g_ptr_array_add (table->columns, field.column);
  lg_properties_take (properties, "name", JSON_NODE_VALUE);
  field.column->description = lg_properties_take_description (properties);
  read_type (&field);
  if (field.column->lookup != NULL)
    {
      g_ptr_array_add (ensure_lookup (&field)->values, g_strdup ("true"));
      g_ptr_array_add (ensure_lookup (&field)->values, g_strdup ("false"));
    }
  read_allowed_values (&field, properties, "categories");
  if (constraints != NULL)
    read_constraints (&field, json_node_get_object (constraints));
  lg_properties_report_untaken (properties);
  return TRUE;
}
