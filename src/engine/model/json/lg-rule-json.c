/* The JSON of rules, guards and checks. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_threshold (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *text = NULL;
  if (!lg_json_read_scalar (node, &text, error))
    return FALSE;
  return lg_threshold_parse (text, &LG_SLOT (LgThreshold, field, record))
         || lg_refuse (error,
                       _ ("“%s” is not a threshold. Give a count of rows from 1, or a share above "
                          "0%% and up to 100%%."),
                       text);
}

static JsonNode *
write_threshold (const LgField *field, gconstpointer record, const LgTable *table)
{
  LgThreshold threshold = LG_SLOT (LgThreshold, field, record);
  if (threshold.count > 0)
    return json_node_init_int (json_node_alloc (), threshold.count);

  g_autofree char *text = lg_threshold_dup_text (threshold);
  return threshold.percent > 0 ? lg_json_new_string (text) : NULL;
}

static const LgCodec threshold_codec = { read_threshold, write_threshold };

static gboolean
read_limit (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgLimit *limit = &LG_SLOT (LgLimit, field, record);
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return lg_json_read_scalar (node, &limit->literal, error);

  JsonObject *object = json_node_get_object (node);
  if (!lg_json_check_keys (object, (const char *const[]){ "column", NULL }, error))
    return FALSE;
  if (lg_json_find (object, "column") == NULL)
    return lg_refuse (error, _ ("“%s” is missing."), "column");
  return lg_json_read_string (lg_json_find (object, "column"), &limit->column, error);
}

static JsonNode *
write_limit (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgRule *rule = record;
  const LgLimit *limit = &LG_SLOT (LgLimit, field, record);
  if (limit->column == NULL)
    return limit->literal != NULL ? lg_literal_to_json (limit->literal, table, rule->column) : NULL;

  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);
  json_object_set_string_member (object, "column", limit->column);
  return node;
}

static const LgCodec limit_codec = { read_limit, write_limit };

static gboolean
is_invalid_when (const LgField *field)
{
  return strcmp (field->key, "invalid_when") == 0;
}

static gboolean
read_row_condition (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgRule *rule = record;
  if (rule->condition != NULL)
    return lg_refuse (error, _ ("Give either “valid_when” or “invalid_when”, not both."));
  rule->invalid_when = is_invalid_when (field);
  rule->condition = lg_condition_from_json (node, error);
  return rule->condition != NULL;
}

static JsonNode *
write_row_condition (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgRule *rule = record;
  if (!rule->invalid_when != !is_invalid_when (field))
    return NULL;
  return lg_condition_to_json (rule->condition, table);
}

static const LgCodec row_condition_codec = { read_row_condition, write_row_condition };

static gboolean
read_when (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgGuard *guard = record;
  guard->when = lg_condition_from_json (node, error);
  return guard->when != NULL;
}

static JsonNode *
write_when (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_condition_to_json (((const LgGuard *) record)->when, table);
}

static const LgCodec when_codec = { read_when, write_when };

static gboolean
read_percent (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *text = NULL;
  char *end;

  if (!lg_json_read_scalar (node, &text, error))
    return FALSE;
  LG_SLOT (double, field, record) = g_ascii_strtod (text, &end);
  return (end != text && (*end == '\0' || strcmp (end, "%") == 0))
         || lg_refuse (error, _ ("This must be a number, such as 75."));
}

static JsonNode *
write_percent (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_double (json_node_alloc (), LG_SLOT (double, field, record));
}

static const LgCodec percent_codec = { read_percent, write_percent };

static const LgChoice null_outcomes[] = { { "pass" }, { "fail" }, { NULL } };

#define RULE(member) offsetof (LgRule, member)

static const LgField rule_fields[] = {
  { "code", &lg_codec_string, RULE (code), .required = TRUE },
  { "kind", &lg_codec_choice, RULE (kind), lg_rule_kinds, .required = TRUE },
  { "name", &lg_codec_string, RULE (name) },
  { "description", &lg_codec_string, RULE (description) },
  { "enabled", &lg_codec_boolean, RULE (enabled) },
  { "column", &lg_codec_string, RULE (column) },
  { "mode", &lg_codec_choice, RULE (empty_mode), lg_empty_modes, 1 << LG_RULE_NOT_EMPTY },
  { "min", &limit_codec, RULE (min), .kinds = 1 << LG_RULE_RANGE },
  { "min_inclusive", &lg_codec_boolean, RULE (min.inclusive), .kinds = 1 << LG_RULE_RANGE },
  { "max", &limit_codec, RULE (max), .kinds = 1 << LG_RULE_RANGE },
  { "max_inclusive", &lg_codec_boolean, RULE (max.inclusive), .kinds = 1 << LG_RULE_RANGE },
  { "pattern", &lg_codec_string, RULE (pattern), .kinds = 1 << LG_RULE_PATTERN },
  { "columns", &lg_codec_scalars, RULE (columns), .kinds = 1 << LG_RULE_COLUMNS_EXIST },
  { "valid_when", &row_condition_codec, .kinds = 1 << LG_RULE_ROW },
  { "invalid_when", &row_condition_codec, .kinds = 1 << LG_RULE_ROW },
  { "nulls", &lg_codec_choice, RULE (nulls_fail), null_outcomes, 1 << LG_RULE_ROW },
  { "invalid_when", &lg_codec_string, RULE (sql), .kinds = 1 << LG_RULE_SQL },
  { "group_by", &lg_codec_scalars, RULE (group_by), .kinds = 1 << LG_RULE_SQL },
  { "stop", &lg_codec_boolean, RULE (stop), .kinds = 1 << LG_RULE_SQL },
  { "impact", &lg_codec_choice, RULE (impact), lg_impacts },
  { "fail_at", &threshold_codec, RULE (fail_at) },
  { "tag", &lg_codec_string, RULE (tag) },
  { "message", &lg_codec_string, RULE (message) },
  { "context", &lg_codec_scalars, RULE (context) },
  { NULL },
};

#define GUARD(member) offsetof (LgGuard, member)

static const LgField guard_fields[] = {
  { "code", &lg_codec_string, GUARD (code), .required = TRUE },
  { "name", &lg_codec_string, GUARD (name) },
  { "description", &lg_codec_string, GUARD (description) },
  { "message", &lg_codec_string, GUARD (message) },
  { "enabled", &lg_codec_boolean, GUARD (enabled) },
  { "threshold", &threshold_codec, GUARD (threshold) },
  { "reject_below_threshold", &lg_codec_boolean, GUARD (reject_below_threshold) },
  { "when", &when_codec },
  { NULL },
};

#define CHECK(member) offsetof (LgCheck, member)

static const LgField check_fields[] = {
  { "code", &lg_codec_string, CHECK (code), .required = TRUE },
  { "kind", &lg_codec_choice, CHECK (kind), lg_check_kinds, .required = TRUE },
  { "name", &lg_codec_string, CHECK (name) },
  { "description", &lg_codec_string, CHECK (description) },
  { "enabled", &lg_codec_boolean, CHECK (enabled) },
  { "impact", &lg_codec_choice, CHECK (impact), lg_impacts },
  { "min_percent", &percent_codec, CHECK (min_percent), .kinds = 1 << LG_CHECK_ROW_COUNT },
  { "column", &lg_codec_string, CHECK (column),
    .kinds = 1 << LG_CHECK_NULL_INCREASE | 1 << LG_CHECK_FRESH },
  { "tolerance", &lg_codec_count, CHECK (tolerance), .kinds = 1 << LG_CHECK_NULL_INCREASE },
  { "time_zone", &lg_codec_string, CHECK (time_zone), .kinds = 1 << LG_CHECK_FRESH },
  { "columns", &lg_codec_scalars, CHECK (columns), .kinds = 1 << LG_CHECK_NO_DUPLICATES },
  { "created", &lg_codec_string, CHECK (created), .kinds = 1 << LG_CHECK_TIMESTAMPS },
  { "updated", &lg_codec_string, CHECK (updated), .kinds = 1 << LG_CHECK_TIMESTAMPS },
  { NULL },
};

static gpointer
create_rule (int kind)
{
  return lg_rule_new ((LgRuleKind) kind, NULL);
}

static gpointer
create_guard (int kind)
{
  return lg_guard_new (NULL);
}

static gpointer
create_check (int kind)
{
  return lg_check_new ((LgCheckKind) kind, NULL);
}

const LgRecordType lg_rule_record = { N_ ("rule"),
                                      "code",
                                      rule_fields,
                                      lg_rule_kinds,
                                      RULE (kind),
                                      create_rule,
                                      (GDestroyNotify) lg_rule_free };
const LgRecordType lg_guard_record = { N_ ("guard"), "code", guard_fields, .create = create_guard,
                                       .destroy = (GDestroyNotify) lg_guard_free };
const LgRecordType lg_check_record = { N_ ("check"),
                                       "code",
                                       check_fields,
                                       lg_check_kinds,
                                       CHECK (kind),
                                       create_check,
                                       (GDestroyNotify) lg_check_free };

JsonNode *
lg_rule_to_json (const LgTable *table, const LgRule *rule)
{
  return lg_record_write (&lg_rule_record, rule, table, FALSE);
}

JsonNode *
lg_guard_to_json (const LgTable *table, const LgGuard *guard)
{
  return lg_record_write (&lg_guard_record, guard, table, FALSE);
}

LgRule *
lg_rule_from_json (JsonNode *node, GError **error)
{
  return lg_record_read (&lg_rule_record, node, error);
}

LgGuard *
lg_guard_from_json (JsonNode *node, GError **error)
{
  return lg_record_read (&lg_guard_record, node, error);
}
