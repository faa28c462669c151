/* A column and its rules, as a Table Schema's field. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "model/kinds/lg-size-rules.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgSchemaWriter *writer;
  const LgColumn *column;
  const char *owner;  /* "table.column" */
  const char *format; /* of its dates and times; NULL for any */
  GTimeZone *zone;    /* or NULL */
  LgArena *arena;
  JsonObject *object;
  JsonObject *constraints;
  JsonObject *own_constraints;
} Field;

/* Takes @node. Returns: FALSE if the key is already in use. */
static gboolean
put_once (JsonObject *object, const char *key, JsonNode *node)
{
  g_autoptr (JsonNode) owned = node;
  if (json_object_has_member (object, key))
    return FALSE;
  json_object_set_member (object, key, g_steal_pointer (&owned));
  return TRUE;
}

/* Returns: (nullable): the canonical value of a literal, unless it depends on the clock. */
static const char *
resolve (const Field *field, const char *literal)
{
  LgCell value, later;

  if (!lg_literal_resolve (literal, field->column->type, 0, field->arena, &value, NULL)
      || !lg_literal_resolve (literal, field->column->type, G_TIME_SPAN_DAY, field->arena, &later,
                              NULL)
      || !lg_cell_equal (value, later))
    return NULL;
  return lg_arena_string (field->arena, lg_value_display (field->column->type, value));
}

static JsonNode *
make_plain (const Field *field, const char *value)
{
  return lg_literal_to_json (value, field->writer->table, field->column->name);
}

/* Tools that guess at a date-time cannot compare one that has a zone with one that has none. */
static gboolean
can_compare (const Field *field)
{
  return field->column->type != LG_TYPE_DATETIME || field->format != NULL;
}

/* Returns: (transfer full) (nullable): @value as the field spells it, if it can. */
static JsonNode *
make_spelled (const Field *field, const char *value)
{
  const LgColumn *column = field->column;

  if (field->format != NULL)
    {
      g_autofree char *text =
          lg_schema_dup_moment (column->type, value, field->format, field->zone);
      return lg_json_new_string (text);
    }
  if (!can_compare (field) || (column->type == LG_TYPE_INTEGER && strchr (value, '.') != NULL))
    return NULL;

  g_autoptr (JsonNode) plain = make_plain (field, value);
  if (column->decimal_mark != ',' || json_node_get_value_type (plain) != G_TYPE_STRING)
    return g_steal_pointer (&plain);

  g_autofree char *with_comma = g_strdelimit (g_strdup (value), ".", ',');
  return lg_json_new_string (with_comma);
}

/* Returns: (nullable): the first value that a limit allows, if its type tells which that is. @step
 * is 1 for a minimum and -1 for a maximum. */
static const char *
find_first_allowed (const Field *field, const char *limit, gboolean inclusive, int step)
{
  LgType type = field->column->type;
  gboolean has_fraction = type == LG_TYPE_INTEGER && strchr (limit, '.') != NULL;

  if (inclusive && !has_fraction)
    return limit;
  if (type == LG_TYPE_INTEGER)
    {
      gint64 whole = g_ascii_strtoll (limit, NULL, 10);
      gboolean is_inside = has_fraction && (*limit == '-') == (step > 0);

      if (whole == G_MAXINT64 || whole == G_MININT64)
        return NULL;
      return lg_arena_printf (field->arena, "%" G_GINT64_FORMAT, is_inside ? whole : whole + step);
    }
  if (type != LG_TYPE_DATE || strcmp (limit, step > 0 ? "9999-12-31" : "0001-01-01") == 0)
    return NULL;

  LgCell midnight = lg_cell_from_string (lg_arena_printf (field->arena, "%sT00:00:00", limit));
  LgCell next =
      lg_datetime_from_unix (lg_datetime_to_unix (midnight) + step * G_TIME_SPAN_DAY, field->arena);
  return lg_arena_printf (field->arena, "%.*s", (int) strlen (limit), next.text);
}

/* frictionless-py refuses a whole schema that has an exclusive limit, so others get the nearest
 * inclusive one. Returns: whether that says the same. */
static gboolean
put_limit (const Field *field, const LgLimit *limit, int step)
{
  const char *key = step > 0 ? "minimum" : "maximum";
  const char *exclusive_key = step > 0 ? "exclusiveMinimum" : "exclusiveMaximum";
  const char *value = limit->literal != NULL ? resolve (field, limit->literal) : NULL;

  if (value == NULL)
    return limit->literal == NULL && limit->column == NULL;

  const char *first = find_first_allowed (field, value, limit->inclusive, step);
  JsonNode *spelled = make_spelled (field, first != NULL ? first : value);
  if (spelled != NULL && put_once (field->constraints, key, spelled) && first != NULL)
    return TRUE;
  put_once (field->own_constraints, limit->inclusive ? key : exclusive_key,
            make_plain (field, value));
  return FALSE;
}

static gboolean
put_count (JsonObject *constraints, const char *key, gint64 count)
{
  return count < 0 || put_once (constraints, key, json_node_init_int (json_node_alloc (), count));
}

static gboolean
put_length_pattern (JsonObject *constraints, const char *pattern)
{
  if (!g_str_has_prefix (pattern, LG_LENGTH_PATTERN_START))
    return FALSE;

  const char *counts = pattern + strlen (LG_LENGTH_PATTERN_START);
  gboolean is_max = g_str_has_prefix (counts, "0,") && g_ascii_isdigit (counts[2]);
  char *end;
  gint64 length = g_ascii_strtoll (is_max ? counts + 2 : counts, &end, 10);
  return strcmp (end, is_max ? "}\\z" : ",}\\z") == 0
         && put_count (constraints, is_max ? "maxLength" : "minLength", length);
}

static gboolean
is_string (const Field *field)
{
  return strcmp (json_object_get_string_member (field->object, "type"), "string") == 0;
}

static gboolean
put_text_form (const Field *field, const char *pattern)
{
  /* Only a string may have these. */
  gboolean stays_string = json_object_has_member (field->constraints, "pattern")
                          || json_object_has_member (field->constraints, "minLength")
                          || json_object_has_member (field->constraints, "maxLength");

  for (const LgTextForm *form = lg_text_forms; form->type != NULL; form++)
    if (strcmp (form->pattern, pattern) == 0 && !json_object_has_member (field->object, "format")
        && (strcmp (form->type, "year") == 0 ? field->column->type == LG_TYPE_INTEGER
                                             : is_string (field))
        && (form->format != NULL || !stays_string))
      {
        json_object_set_string_member (field->object, "type", form->type);
        lg_json_put (field->object, "format", lg_json_new_string (form->format));
        return TRUE;
      }
  return FALSE;
}

static gboolean
put_pattern (const Field *field, const LgRule *rule)
{
  gboolean is_standard;

  if (put_text_form (field, LG_PATTERN_RULE (rule)->pattern)
      || (is_string (field)
          && put_length_pattern (field->constraints, LG_PATTERN_RULE (rule)->pattern)))
    return TRUE;

  g_autofree char *pattern =
      is_string (field) ? lg_schema_pattern_write (LG_PATTERN_RULE (rule)->pattern, &is_standard)
                        : NULL;
  if (pattern == NULL || !put_once (field->constraints, "pattern", lg_json_new_string (pattern)))
    return FALSE;
  if (!is_standard)
    lg_leave_out (
        field->writer->left_out,
        _ ("The pattern of “%s.%s” goes beyond XML Schema’s, so it is written as Python’s. "
           "Some tools cannot read that."),
        field->writer->table->name, rule->code);
  return TRUE;
}

static gboolean
put_length (const Field *field, const LgLengthRule *rule)
{
  gboolean has_min = put_count (field->constraints, "minLength", rule->min);

  return put_count (field->constraints, "maxLength", rule->max) && has_min;
}

static gboolean
put_rule (const Field *field, const LgRule *rule)
{
  if (rule->kind == &lg_pattern_rule)
    return put_pattern (field, rule);
  if (rule->kind == &lg_length_rule)
    return is_string (field) && put_length (field, LG_LENGTH_RULE (rule));
  if (rule->kind == &lg_not_empty_rule)
    {
      /* `required` would also find the quoted or blank cells that the milder modes let pass. */
      json_object_set_boolean_member (field->constraints, "required", TRUE);
      return LG_NOT_EMPTY_RULE (rule)->mode == LG_EMPTY_WHITESPACE;
    }
  if (rule->kind != &lg_range_rule || field->column->type == LG_TYPE_TEXT)
    return FALSE;

  gboolean has_min = put_limit (field, &LG_RANGE_RULE (rule)->min, 1);
  gboolean has_max = put_limit (field, &LG_RANGE_RULE (rule)->max, -1);
  return has_min && has_max;
}

static void
put_enum (const Field *field, const LgLookup *lookup)
{
  g_autoptr (JsonArray) spelled = json_array_new ();
  g_autoptr (JsonArray) plain = json_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < lookup->values->len; i++)
    {
      const char *value = resolve (field, lookup->values->pdata[i]);
      if (value == NULL)
        {
          lg_schema_report_property (field->writer, field->owner, TRUE, "lookup");
          return;
        }
      if (!g_hash_table_add (seen, (gpointer) value))
        continue;

      /* No cell can hold a value that the field cannot spell. */
      JsonNode *node = make_spelled (field, value);
      if (node != NULL)
        json_array_add_element (spelled, node);
      json_array_add_element (plain, make_plain (field, value));
    }
  if (json_array_get_length (spelled) > 0)
    {
      json_object_set_array_member (field->constraints, "enum", g_steal_pointer (&spelled));
      return;
    }
  json_object_set_array_member (field->own_constraints, "enum", g_steal_pointer (&plain));
  lg_schema_report_property (field->writer, field->owner, TRUE, "lookup");
}

static void
put_constraints (const Field *field, const LgLookup *lookup)
{
  const LgColumn *column = field->column;
  const LgTable *table = field->writer->table;

  /* Every constraint of a schema is an error, so what only warns cannot be one. */
  gboolean rejects = column->impact != LG_IMPACT_WARNING;

  /* frictionless-py minds an empty key only if all of its parts are. */
  if ((column->required && rejects)
      || (table->key->len > 1 && lg_table_is_key_column (table, column->name)))
    json_object_set_boolean_member (field->constraints, "required", TRUE);
  if (column->unique && rejects)
    json_object_set_boolean_member (field->constraints, "unique", TRUE);
  if (lookup != NULL && lookup->table == NULL && rejects)
    put_enum (field, lookup);
  if (!rejects
      && (column->required || column->unique || lookup != NULL || column->reference_table != NULL))
    lg_leave_out (field->writer->left_out,
                  _ ("A Table Schema has no place for the constraints of “%s”, which only warn."),
                  field->owner);

  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRule *rule = table->rules->pdata[i];
      if (rule->enabled && rule->impact != LG_IMPACT_WARNING
          && g_strcmp0 (rule->column, column->name) == 0 && put_rule (field, rule))
        g_hash_table_add (field->writer->carried, rule);
    }
}

/* A schema's words mind case, so each of ours is listed in every mix of cases. */
static void
put_boolean_words (const Field *field, const char *key, const char *const *words, GHashTable *codes)
{
  g_autoptr (GList) sorted =
      codes != NULL ? g_list_sort (g_hash_table_get_keys (codes), (GCompareFunc) strcmp) : NULL;
  JsonArray *list;

  lg_json_put (field->object, key, lg_json_new_array (&list));
  for (const char *const *word = words; *word != NULL; word++)
    for (guint capitals = 0; capitals < 1U << strspn (*word, G_CSET_a_2_z); capitals++)
      {
        g_autofree char *spelled = g_strdup (*word);

        for (guint i = 0; spelled[i] != '\0'; i++)
          if (capitals >> i & 1)
            spelled[i] = g_ascii_toupper (spelled[i]);
        if (codes == NULL || !g_hash_table_contains (codes, spelled))
          json_array_add_string_element (list, spelled);
      }
  for (GList *code = sorted; code != NULL; code = code->next)
    if (g_strcmp0 (resolve (field, g_hash_table_lookup (codes, code->data)), words[0]) == 0)
      json_array_add_string_element (list, code->data);
}

static void
put_spelling (const Field *field, const LgLookup *lookup)
{
  const LgColumn *column = field->column;
  GHashTable *codes = lookup != NULL ? lookup->map : NULL;

  json_object_set_string_member (field->object, "type", lg_schema_types[column->type]);
  if (column->type >= LG_TYPE_DATE && field->format == NULL)
    json_object_set_string_member (field->object, "format", "any");
  else if (g_strcmp0 (field->format, lg_schema_default_formats[column->type]) != 0)
    json_object_set_string_member (field->object, "format", field->format);
  lg_schema_report_property (field->writer, field->owner,
                             column->format != NULL && field->format == NULL, "format");

  if (column->type == LG_TYPE_DECIMAL && column->decimal_mark == ',')
    json_object_set_string_member (field->object, "decimalChar", ",");
  if (column->decimal_mark == ','
      || (column->decimal_mark == '.' && column->type == LG_TYPE_INTEGER))
    json_object_set_string_member (field->object, "groupChar",
                                   column->decimal_mark == ',' ? "." : ",");

  if (column->type == LG_TYPE_BOOLEAN)
    {
      put_boolean_words (field, "trueValues",
                         (const char *const[]){ "true", "yes", "y", "1", NULL }, codes);
      put_boolean_words (field, "falseValues",
                         (const char *const[]){ "false", "no", "n", "0", NULL }, codes);
    }
  else if (lookup != NULL)
    lg_schema_report_property (field->writer, lookup->name, g_hash_table_size (codes) > 0, "map");
  if (column->nulls->len > 0)
    lg_json_put (field->object, "missingValues",
                 lg_schema_make_missing_values (field->writer->table, column));
}

JsonNode *
lg_schema_field_write (const LgSchemaWriter *writer, const LgColumn *column)
{
  const LgLookup *lookup = lg_config_find_lookup (writer->config, column->lookup);
  const char *zone_name = writer->table->read->time_zone;
  g_autofree char *owner = g_strconcat (writer->table->name, ".", column->name, NULL);
  g_autofree char *format = column->format != NULL ? lg_schema_dup_format (column->format) : NULL;
  g_autoptr (GTimeZone) zone = zone_name != NULL ? lg_time_zone_new (zone_name, NULL) : NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();
  Field field = { writer, column, owner, format, zone, arena };
  JsonNode *node = lg_json_new_object (&field.object);
  g_autoptr (JsonNode) constraints = lg_json_new_object (&field.constraints);
  g_autoptr (JsonNode) own_constraints = lg_json_new_object (&field.own_constraints);

  json_object_set_string_member (field.object, "name", column->name);
  put_spelling (&field, lookup);
  lg_json_put (field.object, "description", lg_json_new_string (column->description));
  put_constraints (&field, lookup);
  if (json_object_get_size (field.constraints) > 0)
    lg_json_put (field.object, "constraints", g_steal_pointer (&constraints));
  if (json_object_get_size (field.own_constraints) > 0)
    lg_json_put (field.object, LG_OWN_CONSTRAINTS, g_steal_pointer (&own_constraints));
  return node;
}
