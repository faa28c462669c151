/* A result as JSON, and back. The plain fields are listed once, for both directions. */
#include "model/results/lg-result-private.h"

#include <glib/gi18n-lib.h>

#include "model/json/lg-fields-private.h"

#define FIELD(Type, member, codec) #member, &(codec), offsetof(Type, member)
#define OPTIONAL .flags = LG_FIELD_OPTIONAL
#define PART_OF(Type, list)                                                                        \
  (&(const LgRecordType){ sizeof (Type), .fields = (list), .is_result = TRUE })

static const LgField result_fields[] = {
  { FIELD (LgResult, job, lg_codec_id) },
  { FIELD (LgResult, commits, lg_codec_count), OPTIONAL },
  { FIELD (LgResult, batch, lg_codec_count), OPTIONAL },
  { FIELD (LgResult, preview_rows, lg_codec_count), OPTIONAL },

  { FIELD (LgResult, source, lg_codec_string) },
  { FIELD (LgResult, system, lg_codec_string), OPTIONAL },
  { FIELD (LgResult, action, lg_codec_choice), lg_actions },
  { FIELD (LgResult, mode, lg_codec_choice), lg_modes, .initial = LG_MODE_TEST },
  { FIELD (LgResult, strategy, lg_codec_choice), lg_strategies, .initial = LG_STRATEGY_MERGE },
  { FIELD (LgResult, status, lg_codec_choice), lg_statuses },
  { FIELD (LgResult, reason, lg_codec_string), OPTIONAL },
  { FIELD (LgResult, saved, lg_codec_boolean) },
  { FIELD (LgResult, dry_run, lg_codec_boolean) },
  { FIELD (LgResult, has_changes, lg_codec_boolean) },
  { FIELD (LgResult, guards_on, lg_codec_boolean) },
  { FIELD (LgResult, overrides, lg_codec_scalars) },
  { FIELD (LgResult, override_reason, lg_codec_string), OPTIONAL },
  { FIELD (LgResult, comment, lg_codec_string), OPTIONAL },
  { FIELD (LgResult, fingerprint, lg_codec_string), OPTIONAL },
  { FIELD (LgResult, user, lg_codec_string) },
  { FIELD (LgResult, seconds, lg_codec_seconds) },
  { NULL },
};

static const LgField file_fields[] = {
  { "simulation", &lg_codec_string, offsetof (LgResult, simulation_file), OPTIONAL },
  { "guard_log", &lg_codec_string, offsetof (LgResult, guard_log_file), OPTIONAL },
  { NULL },
};

static const LgField row_fields[] = {
  { FIELD (LgRowCounts, read, lg_codec_count) },
  { FIELD (LgRowCounts, rejected, lg_codec_count) },
  { FIELD (LgRowCounts, accepted, lg_codec_count) },
  { FIELD (LgRowCounts, matched, lg_codec_count) },
  { FIELD (LgRowCounts, unmatched, lg_codec_count) },
  { FIELD (LgRowCounts, stored, lg_codec_count) },
  { FIELD (LgRowCounts, downloaded, lg_codec_count) },
  { NULL },
};

static const LgField change_fields[] = {
  { FIELD (LgRowCounts, added, lg_codec_count) },
  { FIELD (LgRowCounts, updated, lg_codec_count) },
  { FIELD (LgRowCounts, unchanged, lg_codec_count) },
  { FIELD (LgRowCounts, deleted, lg_codec_count) },
  { FIELD (LgRowCounts, derived, lg_codec_count) },
  { FIELD (LgRowCounts, derived_added, lg_codec_count) },
  { NULL },
};

static const LgField rule_fields[] = {
  { FIELD (LgRuleResult, status, lg_codec_choice), lg_rule_statuses },
  { FIELD (LgRuleResult, count, lg_codec_count) },
  { FIELD (LgRuleResult, waived, lg_codec_count), OPTIONAL },
  { FIELD (LgRuleResult, reason, lg_codec_string), OPTIONAL },
  { FIELD (LgRuleResult, name, lg_codec_string) },
  { FIELD (LgRuleResult, failure_title, lg_codec_string), OPTIONAL },
  { FIELD (LgRuleResult, tag, lg_codec_string) },
  { FIELD (LgRuleResult, category, lg_codec_choice), lg_categories },
  { FIELD (LgRuleResult, impact, lg_codec_choice), lg_impacts },
  { FIELD (LgRuleResult, threshold, lg_codec_count), OPTIONAL, .initial = -1 },
  { FIELD (LgRuleResult, figure, lg_codec_string), OPTIONAL },
  { FIELD (LgRuleResult, last_figure, lg_codec_string), OPTIONAL },
  { FIELD (LgRuleResult, lacks_history, lg_codec_boolean), OPTIONAL },
  { FIELD (LgRuleResult, failed_job, lg_codec_boolean), OPTIONAL },
  { FIELD (LgRuleResult, can_override, lg_codec_boolean), OPTIONAL },
  { FIELD (LgRuleResult, overridden, lg_codec_boolean), OPTIONAL },
  { FIELD (LgRuleResult, group_by, lg_codec_vector), OPTIONAL },
  { NULL },
};

static const LgField waiver_use_fields[] = {
  { FIELD (LgWaiverUse, code, lg_codec_string) },
  { FIELD (LgWaiverUse, rule, lg_codec_string) },
  { FIELD (LgWaiverUse, reason, lg_codec_string) },
  { FIELD (LgWaiverUse, until, lg_codec_string) },
  { FIELD (LgWaiverUse, ended, lg_codec_boolean) },
  { FIELD (LgWaiverUse, count, lg_codec_count) },
  { NULL },
};

const LgRecordType lg_waiver_use_record = { LG_RECORD_OF (LgWaiverUse, lg_waiver_use),
                                            waiver_use_fields, .is_result = TRUE };

static const LgField group_fields[] = {
  { FIELD (LgGroupCount, values, lg_codec_vector) },
  { FIELD (LgGroupCount, count, lg_codec_count) },
  { NULL },
};

static const LgField transition_fields[] = {
  { FIELD (LgTransition, old_value, lg_codec_string) },
  { FIELD (LgTransition, new_value, lg_codec_string) },
  { FIELD (LgTransition, count, lg_codec_count) },
  { NULL },
};

static const LgField stage_fields[] = {
  { FIELD (LgStageResult, status, lg_codec_choice), lg_stage_statuses },
  { FIELD (LgStageResult, rows_in, lg_codec_count) },
  { FIELD (LgStageResult, rows_out, lg_codec_count) },
  { FIELD (LgStageResult, seconds, lg_codec_seconds) },
  { NULL },
};

static const LgField ambiguity_fields[] = {
  { FIELD (LgAmbiguity, column, lg_codec_string) },
  { FIELD (LgAmbiguity, example, lg_codec_string) },
  { NULL },
};

static const LgField fix_fields[] = {
  { FIELD (LgFixResult, code, lg_codec_string) },
  { FIELD (LgFixResult, column, lg_codec_string) },
  { FIELD (LgFixResult, description, lg_codec_string) },
  { FIELD (LgFixResult, count, lg_codec_count) },
  { NULL },
};

static const LgField transform_fields[] = {
  { FIELD (LgTransform, column, lg_codec_string) },
  { FIELD (LgTransform, expression, lg_codec_string) },
  { FIELD (LgTransform, at, lg_codec_choice), lg_points },
  { NULL },
};

static const LgField acceptance_fields[] = {
  { FIELD (LgAcceptance, expression, lg_codec_string) },
  { FIELD (LgAcceptance, reason, lg_codec_string) },
  { NULL },
};

static const LgField custom_key_fields[] = {
  { FIELD (LgCustomKey, name, lg_codec_string) },
  { FIELD (LgCustomKey, item, lg_codec_string), "id" },
  { NULL },
};

static const LgField read_fields[] = {
  { FIELD (LgReadSettings, encoding, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, separator, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, quote, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, header_row, lg_codec_optional_count), OPTIONAL, .initial = -1 },
  { FIELD (LgReadSettings, footer_rows, lg_codec_optional_count), OPTIONAL, .initial = -1 },
  { FIELD (LgReadSettings, escape, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, widths, lg_codec_vector), OPTIONAL },
  { FIELD (LgReadSettings, header_rows, lg_codec_optional_count), OPTIONAL, .initial = -1 },
  { FIELD (LgReadSettings, skip_rows, lg_codec_optional_count), OPTIONAL, .initial = -1 },
  { FIELD (LgReadSettings, short_rows, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, sheet, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, time_zone, lg_codec_string), OPTIONAL },
  { FIELD (LgReadSettings, verbatim, lg_codec_optional_count), OPTIONAL, .initial = -1 },
  { FIELD (LgReadSettings, nulls, lg_codec_vector), OPTIONAL },
  { NULL },
};

static const LgField table_fields[] = {
  { FIELD (LgTableResult, notes, lg_codec_scalars) },
  { FIELD (LgTableResult, agreeing_totals, lg_codec_count), OPTIONAL },
  { FIELD (LgTableResult, fixes, lg_codec_list), &lg_fix_result_record, OPTIONAL },
  { FIELD (LgTableResult, file, lg_codec_string), OPTIONAL },
  { FIELD (LgTableResult, path, lg_codec_string), OPTIONAL },
  { FIELD (LgTableResult, stamp, lg_codec_string), OPTIONAL },
  { FIELD (LgTableResult, waivers, lg_codec_list), &lg_waiver_use_record, OPTIONAL },
  { FIELD (LgTableResult, sha256, lg_codec_string), OPTIONAL },
  { "unknown_headers", &lg_codec_scalars, offsetof (LgTableResult, unknown) },
  { "missing_columns", &lg_codec_scalars, offsetof (LgTableResult, missing) },
  { FIELD (LgTableResult, headers, lg_codec_list), &lg_mapping_record },
  { "two_readings", &lg_codec_list, offsetof (LgTableResult, ambiguous), &lg_ambiguity_record },
  { NULL },
};

static const LgField input_fields[] = {
  { FIELD (LgInput, connection, lg_codec_string), OPTIONAL },
  { FIELD (LgInput, query, lg_codec_string), OPTIONAL },
  { FIELD (LgInput, read, lg_codec_record), PART_OF (LgReadSettings, read_fields) },
  { FIELD (LgInput, map, lg_codec_list), &lg_mapping_record },
  { FIELD (LgInput, transforms, lg_codec_list), PART_OF (LgTransform, transform_fields) },
  { FIELD (LgInput, accept, lg_codec_list), PART_OF (LgAcceptance, acceptance_fields) },
  { FIELD (LgInput, custom_references, lg_codec_list), PART_OF (LgCustomKey, custom_key_fields) },
  { FIELD (LgInput, custom_key, lg_codec_record), PART_OF (LgCustomKey, custom_key_fields),
    OPTIONAL },
  { FIELD (LgInput, download, lg_codec_boolean), OPTIONAL },
  { FIELD (LgInput, where, lg_codec_condition), OPTIONAL },
  { NULL },
};

static const LgField column_fields[] = {
  { "derived", &lg_codec_count, offsetof (LgColumnChanges, derived_cells) },
  { "distinct", &lg_codec_count, offsetof (LgColumnChanges, n_transitions) },
  { "commonest", &lg_codec_list, offsetof (LgColumnChanges, transitions), &lg_transition_record },
  { NULL },
};

/* These lists have what a struct owns besides, and what the functions below write by hand. */
static const LgField other_rule_fields[] = {
  { FIELD (LgRuleResult, code, lg_codec_string) },
  { FIELD (LgRuleResult, groups, lg_codec_list), &lg_group_count_record },
  { NULL },
};

static const LgField other_column_fields[] = {
  { FIELD (LgColumnChanges, column, lg_codec_string) },
  { NULL },
};

static const LgField other_table_fields[] = {
  { FIELD (LgTableResult, name, lg_codec_string) },
  { FIELD (LgTableResult, rules, lg_codec_list), &lg_rule_result_record },
  { FIELD (LgTableResult, changed_columns, lg_codec_list), &lg_column_changes_record },
  { NULL },
};

const LgRecordType lg_group_count_record = { LG_RECORD_OF (LgGroupCount, lg_group_count),
                                             group_fields, .is_result = TRUE };
const LgRecordType lg_transition_record = { LG_RECORD_OF (LgTransition, lg_transition),
                                            transition_fields, .is_result = TRUE };
const LgRecordType lg_fix_result_record = { LG_RECORD_OF (LgFixResult, lg_fix_result), fix_fields,
                                            .is_result = TRUE };
const LgRecordType lg_ambiguity_record = { LG_RECORD_OF (LgAmbiguity, lg_ambiguity),
                                           ambiguity_fields, .is_result = TRUE };
const LgRecordType lg_rule_result_record = { LG_RECORD_OF (LgRuleResult, lg_rule_result),
                                             rule_fields, .last_fields = other_rule_fields };
const LgRecordType lg_column_changes_record = { LG_RECORD_OF (LgColumnChanges, lg_column_changes),
                                                column_fields, .last_fields = other_column_fields };
const LgRecordType lg_table_result_record = { sizeof (LgTableResult), NULL, table_fields,
                                              .last_fields = other_table_fields };
const LgRecordType lg_result_record = { .fields = result_fields, .last_fields = file_fields };

#define GROUPS_FIELD (&other_rule_fields[1])
#define WRITE_FIELDS(object, fields, record)                                                       \
  lg_record_write_into (PART_OF (*(record), fields), (record), NULL, FALSE, (object))

/* @object may be NULL. */
static void
read_fields_of (JsonObject *object, const LgField *fields, gpointer record)
{
  g_autoptr (JsonNode) node =
      object != NULL ? json_node_init_object (json_node_alloc (), object) : NULL;

  if (node != NULL)
    lg_record_read_into (&(LgRecordType){ .fields = fields, .is_result = TRUE }, node, record,
                         NULL);
}

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);
  return object;
}

static void
write_changed_columns (JsonObject *object, const LgTableResult *table)
{
  JsonObject *cells = add_object (object, "changed_cells");
  JsonObject *transitions = add_object (object, "transitions");

  for (guint i = 0; i < table->changed_columns->len; i++)
    {
      const LgColumnChanges *changes = table->changed_columns->pdata[i];

      if (changes->changed_cells > changes->derived_cells)
        json_object_set_int_member (cells, changes->column,
                                    changes->changed_cells - changes->derived_cells);
      WRITE_FIELDS (add_object (transitions, changes->column), column_fields, changes);
    }
}

static void
write_sums_and_surprises (JsonObject *object, const LgTableResult *table)
{
  JsonObject *sums = add_object (object, "sums");
  JsonArray *surprises = json_array_new ();

  for (guint i = 0; i < table->sums->len; i++)
    {
      const LgColumnSum *sum = table->sums->pdata[i];
      JsonObject *entry = add_object (sums, sum->column);

      json_object_set_string_member (entry, "accepted", sum->accepted);
      json_object_set_string_member (entry, "rejected", sum->rejected);
    }
  for (guint i = 0; i < table->surprises->len; i++)
    json_array_add_element (surprises, lg_surprise_to_json (table->surprises->pdata[i]));
  json_object_set_array_member (object, "surprises", surprises);
}

static void
write_fixed (JsonObject *object, const LgTableResult *table)
{
  JsonObject *fixed = add_object (object, "fixed");

  for (guint i = 0; i < table->fixes->len; i++)
    {
      const LgFixResult *fix = table->fixes->pdata[i];

      json_object_set_int_member (fixed, fix->code, fix->count);
    }
}

static void
write_table (JsonObject *object, const LgTableResult *table, gboolean has_changes)
{
  JsonObject *rows = WRITE_FIELDS (add_object (object, "rows"), row_fields, &table->rows);
  JsonObject *rules = add_object (object, "rules");
  JsonObject *stages;

  if (has_changes)
    WRITE_FIELDS (rows, change_fields, &table->rows);
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      JsonObject *entry = WRITE_FIELDS (add_object (rules, rule->code), rule_fields, rule);

      if (rule->group_by != NULL)
        WRITE_FIELDS (entry, GROUPS_FIELD, rule);
    }
  write_changed_columns (object, table);
  write_sums_and_surprises (object, table);
  write_fixed (object, table);
  WRITE_FIELDS (object, table_fields, table);
  if (table->input != NULL)
    WRITE_FIELDS (add_object (object, "input"), input_fields, table->input);
  stages = add_object (object, "stages");
  for (guint i = 0; i < LG_N_STAGES; i++)
    WRITE_FIELDS (add_object (stages, lg_stages[i].name), stage_fields, &table->stages[i]);
}

JsonNode *
lg_result_to_json (const LgResult *result)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell started = lg_datetime_from_unix (result->started, arena);
  JsonObject *tables;

  WRITE_FIELDS (object, result_fields, result);
  json_object_set_string_member (object, "started",
                                 lg_arena_printf (arena, "%.*sZ", (int) started.len, started.text));
  tables = add_object (object, "tables");
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      write_table (add_object (tables, table->name), table, result->has_changes);
    }
  WRITE_FIELDS (add_object (object, "files"), file_fields, result);
  return json_node_init_object (json_node_alloc (), object);
}

static JsonObject *
get_object (JsonObject *parent, const char *name)
{
  JsonNode *node = parent != NULL ? json_object_get_member (parent, name) : NULL;

  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

static GList *
list_names (JsonObject *object)
{
  return object != NULL ? json_object_get_members (object) : NULL;
}

static void
read_changed_columns (JsonObject *object, LgTableResult *table)
{
  JsonObject *cells = get_object (object, "changed_cells");
  g_autoptr (GList) columns = list_names (get_object (object, "transitions"));

  for (const GList *name = columns; name != NULL; name = name->next)
    {
      LgColumnChanges *changes = lg_table_result_add_changed_column (table, name->data);

      read_fields_of (get_object (get_object (object, "transitions"), name->data), column_fields,
                      changes);
      if (cells != NULL)
        changes->changed_cells =
            changes->derived_cells + json_object_get_int_member_with_default (cells, name->data, 0);
    }
}

static void
read_sums_and_surprises (JsonObject *object, LgTableResult *table)
{
  JsonObject *sums = get_object (object, "sums");
  JsonNode *list = object != NULL ? json_object_get_member (object, "surprises") : NULL;
  g_autoptr (GList) columns = list_names (sums);
  g_autoptr (GList) surprises = list != NULL && JSON_NODE_HOLDS_ARRAY (list)
                                    ? json_array_get_elements (json_node_get_array (list))
                                    : NULL;

  for (const GList *name = columns; name != NULL; name = name->next)
    {
      JsonObject *sum = get_object (sums, name->data);

      if (sum != NULL)
        lg_table_result_add_sum (table, name->data,
                                 json_object_get_string_member_with_default (sum, "accepted", "0"),
                                 json_object_get_string_member_with_default (sum, "rejected", "0"));
    }
  for (const GList *node = surprises; node != NULL; node = node->next)
    {
      LgSurprise *surprise = lg_surprise_from_json (node->data);

      if (surprise != NULL)
        g_ptr_array_add (table->surprises, surprise);
    }
}

static void
read_table (JsonObject *object, LgTableResult *table)
{
  JsonObject *rules = get_object (object, "rules");
  JsonObject *input = get_object (object, "input");
  g_autoptr (GList) codes = list_names (rules);

  read_fields_of (object, table_fields, table);
  read_fields_of (get_object (object, "rows"), row_fields, &table->rows);
  read_fields_of (get_object (object, "rows"), change_fields, &table->rows);
  for (const GList *code = codes; code != NULL; code = code->next)
    {
      LgRuleResult *rule = lg_table_result_add_rule (table, code->data);

      read_fields_of (get_object (rules, code->data), rule_fields, rule);
      read_fields_of (get_object (rules, code->data), GROUPS_FIELD, rule);
    }
  read_changed_columns (object, table);
  read_sums_and_surprises (object, table);
  if (input != NULL)
    {
      table->input = lg_input_new (table->name, table->path);
      read_fields_of (input, input_fields, table->input);
    }
  for (guint i = 0; i < LG_N_STAGES; i++)
    read_fields_of (get_object (get_object (object, "stages"), lg_stages[i].name), stage_fields,
                    &table->stages[i]);
}

LgResult *
lg_result_from_json (JsonNode *node, GError **error)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  JsonObject *tables = get_object (object, "tables");
  g_autoptr (GList) names = list_names (tables);
  g_autoptr (GDateTime) started = NULL;
  LgResult *result;

  if (tables != NULL)
    started = g_date_time_new_from_iso8601 (
        json_object_get_string_member_with_default (object, "started", ""), NULL);
  if (started == NULL)
    {
      g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID,
                   _ ("The record of this job is damaged. Restore the project from a copy."));
      return NULL;
    }
  result = lg_result_new ();
  result->started =
      g_date_time_to_unix (started) * G_USEC_PER_SEC + g_date_time_get_microsecond (started);
  read_fields_of (object, result_fields, result);
  read_fields_of (get_object (object, "files"), file_fields, result);
  for (const GList *name = names; name != NULL; name = name->next)
    read_table (get_object (tables, name->data), lg_result_add_table (result, name->data));
  return result;
}
