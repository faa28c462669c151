/* A result as JSON, and back. The plain fields are listed once, for both directions. */
#include "model/lg-result.h"

#include <glib/gi18n-lib.h>

#include "model/json/lg-fields-private.h"

#include "model/lg-config.h"

typedef enum
{
  TEXT,
  INTEGER,
  SMALL_INTEGER,
  NUMBER,
  BOOLEAN,
  CHOICE,
  TEXT_ARRAY,
  TEXT_VECTOR,
} Kind;

typedef struct
{
  const char *name;
  Kind kind;
  glong offset;
  gboolean optional; /* left out if null, false or negative */
  const LgChoice *choices;
} Field;

#define FIELD(Type, member, kind) #member, kind, G_STRUCT_OFFSET(Type, member)

static const Field result_fields[] = {
  { FIELD (LgResult, source, TEXT) },
  { FIELD (LgResult, system, TEXT), TRUE },
  { FIELD (LgResult, action, CHOICE), FALSE, lg_actions },
  { FIELD (LgResult, mode, CHOICE), FALSE, lg_modes },
  { FIELD (LgResult, strategy, CHOICE), FALSE, lg_strategies },
  { FIELD (LgResult, status, CHOICE), FALSE, lg_statuses },
  { FIELD (LgResult, reason, TEXT), TRUE },
  { FIELD (LgResult, saved, BOOLEAN) },
  { FIELD (LgResult, dry_run, BOOLEAN) },
  { FIELD (LgResult, has_changes, BOOLEAN) },
  { FIELD (LgResult, guards_on, BOOLEAN) },
  { FIELD (LgResult, overrides, TEXT_ARRAY) },
  { FIELD (LgResult, override_reason, TEXT), TRUE },
  { FIELD (LgResult, user, TEXT) },
  { FIELD (LgResult, seconds, NUMBER) },
  { NULL },
};

/* Null rather than 0. */
static const Field result_ids[] = {
  { FIELD (LgResult, job, INTEGER) },
  { FIELD (LgResult, commits, INTEGER), TRUE },
  { FIELD (LgResult, batch, INTEGER), TRUE },
  { FIELD (LgResult, preview_rows, INTEGER), TRUE },
  { NULL },
};

static const Field file_fields[] = {
  { "simulation", TEXT, G_STRUCT_OFFSET (LgResult, simulation_file), TRUE },
  { "guard_log", TEXT, G_STRUCT_OFFSET (LgResult, guard_log_file), TRUE },
  { NULL },
};

static const Field query_fields[] = {
  { FIELD (LgInput, connection, TEXT), TRUE },
  { FIELD (LgInput, query, TEXT), TRUE },
  { NULL },
};

static const Field table_fields[] = {
  { FIELD (LgTableResult, notes, TEXT_ARRAY) },
  { FIELD (LgTableResult, file, TEXT), TRUE },
  { FIELD (LgTableResult, path, TEXT), TRUE },
  { FIELD (LgTableResult, stamp, TEXT), TRUE },
  { "unknown_headers", TEXT_ARRAY, G_STRUCT_OFFSET (LgTableResult, unknown) },
  { "missing_columns", TEXT_ARRAY, G_STRUCT_OFFSET (LgTableResult, missing) },
  { NULL },
};

static const Field row_fields[] = {
  { FIELD (LgRowCounts, read, INTEGER) },       { FIELD (LgRowCounts, rejected, INTEGER) },
  { FIELD (LgRowCounts, accepted, INTEGER) },   { FIELD (LgRowCounts, matched, INTEGER) },
  { FIELD (LgRowCounts, unmatched, INTEGER) },  { FIELD (LgRowCounts, stored, INTEGER) },
  { FIELD (LgRowCounts, downloaded, INTEGER) }, { NULL },
};

static const Field change_fields[] = {
  { FIELD (LgRowCounts, added, INTEGER) },
  { FIELD (LgRowCounts, updated, INTEGER) },
  { FIELD (LgRowCounts, unchanged, INTEGER) },
  { FIELD (LgRowCounts, deleted, INTEGER) },
  { FIELD (LgRowCounts, derived, INTEGER) },
  { FIELD (LgRowCounts, derived_added, INTEGER) },
  { NULL },
};

static const Field rule_fields[] = {
  { FIELD (LgRuleResult, status, CHOICE), FALSE, lg_rule_statuses },
  { FIELD (LgRuleResult, count, INTEGER) },
  { FIELD (LgRuleResult, reason, TEXT), TRUE },
  { FIELD (LgRuleResult, name, TEXT) },
  { FIELD (LgRuleResult, tag, TEXT) },
  { FIELD (LgRuleResult, category, CHOICE), FALSE, lg_categories },
  { FIELD (LgRuleResult, impact, CHOICE), FALSE, lg_impacts },
  { FIELD (LgRuleResult, threshold, INTEGER), TRUE },
  { FIELD (LgRuleResult, figure, TEXT), TRUE },
  { FIELD (LgRuleResult, last_figure, TEXT), TRUE },
  { FIELD (LgRuleResult, failed_job, BOOLEAN), TRUE },
  { FIELD (LgRuleResult, can_override, BOOLEAN), TRUE },
  { FIELD (LgRuleResult, overridden, BOOLEAN), TRUE },
  { FIELD (LgRuleResult, group_by, TEXT_VECTOR), TRUE },
  { NULL },
};

static const Field group_fields[] = {
  { FIELD (LgGroupCount, values, TEXT_VECTOR) },
  { FIELD (LgGroupCount, count, INTEGER) },
  { NULL },
};

static const Field transition_fields[] = {
  { FIELD (LgTransition, old_value, TEXT) },
  { FIELD (LgTransition, new_value, TEXT) },
  { FIELD (LgTransition, count, INTEGER) },
  { NULL },
};

static const Field stage_fields[] = {
  { FIELD (LgStageResult, status, CHOICE), FALSE, lg_stage_statuses },
  { FIELD (LgStageResult, rows_in, INTEGER) },
  { FIELD (LgStageResult, rows_out, INTEGER) },
  { FIELD (LgStageResult, seconds, NUMBER) },
  { NULL },
};

static const Field mapping_fields[] = { { FIELD (LgMapping, header, TEXT) },
                                        { FIELD (LgMapping, column, TEXT) },
                                        { NULL } };
static const Field ambiguity_fields[] = { { FIELD (LgAmbiguity, column, TEXT) },
                                          { FIELD (LgAmbiguity, example, TEXT) },
                                          { NULL } };
static const Field transform_fields[] = {
  { FIELD (LgTransform, column, TEXT) },
  { FIELD (LgTransform, expression, TEXT) },
  { FIELD (LgTransform, at, CHOICE), FALSE, lg_points },
  { NULL },
};

static const Field acceptance_fields[] = {
  { FIELD (LgAcceptance, expression, TEXT) },
  { FIELD (LgAcceptance, reason, TEXT) },
  { NULL },
};

static const Field custom_key_fields[] = {
  { FIELD (LgCustomKey, name, TEXT) },
  { FIELD (LgCustomKey, item, TEXT) },
  { NULL },
};

static const Field input_fields[] = {
  { FIELD (LgInput, download, BOOLEAN), TRUE },
  { NULL },
};

static const Field read_fields[] = {
  { FIELD (LgReadSettings, encoding, TEXT), TRUE },
  { FIELD (LgReadSettings, separator, TEXT), TRUE },
  { FIELD (LgReadSettings, quote, TEXT), TRUE },
  { FIELD (LgReadSettings, header_row, SMALL_INTEGER), TRUE },
  { FIELD (LgReadSettings, footer_rows, SMALL_INTEGER), TRUE },
  { FIELD (LgReadSettings, sheet, TEXT), TRUE },
  { FIELD (LgReadSettings, time_zone, TEXT), TRUE },
  { FIELD (LgReadSettings, verbatim, SMALL_INTEGER), TRUE },
  { FIELD (LgReadSettings, nulls, TEXT_VECTOR), TRUE },
  { NULL },
};

static JsonNode *
text_array_new (char *const *texts, guint n_texts)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; i < n_texts; i++)
    json_array_add_string_element (array, texts[i]);
  return json_node_init_array (json_node_alloc (), array);
}

/* Returns: (nullable): NULL if the field has no value. */
static JsonNode *
write_field (const Field *field, gconstpointer member)
{
  gint64 integer;

  switch (field->kind)
    {
    case TEXT:
      if (*(char *const *) member == NULL)
        return NULL;
      return json_node_init_string (json_node_alloc (), *(char *const *) member);
    case INTEGER:
    case SMALL_INTEGER:
      integer = field->kind == INTEGER ? *(const gint64 *) member : *(const int *) member;
      return integer >= 0 ? json_node_init_int (json_node_alloc (), integer) : NULL;
    case NUMBER:
      /* A binary fraction prints short; a thousandth of a second is fine enough. */
      return json_node_init_double (json_node_alloc (),
                                    (double) (gint64) (*(const double *) member * 1024) / 1024);
    case BOOLEAN:
      if (field->optional && !*(const gboolean *) member)
        return NULL;
      return json_node_init_boolean (json_node_alloc (), *(const gboolean *) member);
    case CHOICE:
      return json_node_init_string (json_node_alloc (), field->choices[*(const int *) member].name);
    case TEXT_ARRAY:
      return text_array_new ((char **) (*(GPtrArray *const *) member)->pdata,
                             (*(GPtrArray *const *) member)->len);
    default:
      if (*(const GStrv *) member == NULL)
        return NULL;
      return text_array_new (*(const GStrv *) member, g_strv_length (*(const GStrv *) member));
    }
}

static JsonObject *
write_fields (JsonObject *object, const Field *fields, gconstpointer owner)
{
  for (const Field *field = fields; field->name != NULL; field++)
    {
      gconstpointer member = G_STRUCT_MEMBER_P (owner, field->offset);
      gboolean no_id = fields == result_ids && *(const gint64 *) member == 0;
      JsonNode *node = no_id ? NULL : write_field (field, member);

      if (node != NULL)
        json_object_set_member (object, field->name, node);
      else if (!field->optional)
        json_object_set_null_member (object, field->name);
    }
  return object;
}

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);
  return object;
}

static void
write_list (JsonObject *parent, const char *name, const Field *fields, const GPtrArray *items)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < items->len; i++)
    json_array_add_object_element (array,
                                   write_fields (json_object_new (), fields, items->pdata[i]));
  json_object_set_array_member (parent, name, array);
}

static void
write_changed_columns (JsonObject *object, const LgTableResult *table)
{
  JsonObject *cells = add_object (object, "changed_cells");
  JsonObject *transitions = add_object (object, "transitions");

  for (guint i = 0; i < table->changed_columns->len; i++)
    {
      const LgColumnChanges *changes = table->changed_columns->pdata[i];
      JsonObject *column = add_object (transitions, changes->column);

      if (changes->changed_cells > changes->derived_cells)
        json_object_set_int_member (cells, changes->column,
                                    changes->changed_cells - changes->derived_cells);
      json_object_set_int_member (column, "derived", changes->derived_cells);
      json_object_set_int_member (column, "distinct", changes->n_transitions);
      write_list (column, "commonest", transition_fields, changes->transitions);
    }
}

static void
write_table (JsonObject *object, const LgTableResult *table, gboolean has_changes)
{
  JsonObject *rows = write_fields (add_object (object, "rows"), row_fields, &table->rows);
  JsonObject *rules = add_object (object, "rules");
  JsonObject *stages;

  if (has_changes)
    write_fields (rows, change_fields, &table->rows);
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      JsonObject *entry = write_fields (add_object (rules, rule->code), rule_fields, rule);

      if (rule->group_by != NULL)
        write_list (entry, "groups", group_fields, rule->groups);
    }
  write_changed_columns (object, table);
  write_fields (object, table_fields, table);
  write_list (object, "headers", mapping_fields, table->headers);
  write_list (object, "two_readings", ambiguity_fields, table->ambiguous);
  if (table->input != NULL)
    {
      JsonObject *input = add_object (object, "input");

      write_fields (input, query_fields, table->input);
      write_fields (add_object (input, "read"), read_fields, table->input->read);
      write_list (input, "map", mapping_fields, table->input->map);
      write_list (input, "transforms", transform_fields, table->input->transforms);
      write_list (input, "accept", acceptance_fields, table->input->accept);
      write_list (input, "custom_references", custom_key_fields, table->input->custom_references);
      if (table->input->custom_key->name != NULL)
        write_fields (add_object (input, "custom_key"), custom_key_fields,
                      table->input->custom_key);
      write_fields (input, input_fields, table->input);
      lg_json_put (input, "where", lg_condition_to_json (table->input->where, NULL));
    }
  stages = add_object (object, "stages");
  for (guint i = 0; i < LG_N_STAGES; i++)
    write_fields (add_object (stages, lg_stages[i].name), stage_fields, &table->stages[i]);
}

JsonNode *
lg_result_to_json (const LgResult *result)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell started = lg_datetime_from_unix (result->started, arena);
  JsonObject *tables;

  write_fields (object, result_ids, result);
  write_fields (object, result_fields, result);
  json_object_set_string_member (object, "started",
                                 lg_arena_printf (arena, "%.*sZ", (int) started.len, started.text));
  tables = add_object (object, "tables");
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      write_table (add_object (tables, table->name), table, result->has_changes);
    }
  write_fields (add_object (object, "files"), file_fields, result);
  return json_node_init_object (json_node_alloc (), object);
}

static void
read_texts (JsonArray *array, GPtrArray *texts)
{
  for (guint i = 0; i < json_array_get_length (array); i++)
    g_ptr_array_add (texts, g_strdup (json_array_get_string_element (array, i)));
}

static void
read_value (const Field *field, JsonNode *node, gpointer member)
{
  if (field->kind == TEXT)
    lg_replace_string (member, json_node_get_string (node));
  else if (field->kind == INTEGER)
    *(gint64 *) member = json_node_get_int (node);
  else if (field->kind == SMALL_INTEGER)
    *(int *) member = (int) json_node_get_int (node);
  else if (field->kind == NUMBER && json_node_get_string (node) != NULL)
    *(double *) member = g_ascii_strtod (json_node_get_string (node), NULL);
  else if (field->kind == NUMBER)
    *(double *) member = json_node_get_double (node);
  else if (field->kind == BOOLEAN)
    *(gboolean *) member = json_node_get_boolean (node);
  else if (field->kind == CHOICE && json_node_get_string (node) != NULL)
    *(int *) member = MAX (lg_choice_find (field->choices, json_node_get_string (node)), 0);
}

static void
read_fields_of (JsonObject *object, const Field *fields, gpointer owner)
{
  for (const Field *field = fields; object != NULL && field->name != NULL; field++)
    {
      JsonNode *node = json_object_get_member (object, field->name);
      gpointer member = G_STRUCT_MEMBER_P (owner, field->offset);

      if (node == NULL)
        continue;
      if (JSON_NODE_HOLDS_VALUE (node))
        read_value (field, node, member);
      else if (JSON_NODE_HOLDS_ARRAY (node) && field->kind == TEXT_ARRAY)
        read_texts (json_node_get_array (node), *(GPtrArray **) member);
      else if (JSON_NODE_HOLDS_ARRAY (node) && field->kind == TEXT_VECTOR)
        {
          GPtrArray *texts = g_ptr_array_new ();

          read_texts (json_node_get_array (node), texts);
          g_ptr_array_add (texts, NULL);
          *(GStrv *) member = (GStrv) g_ptr_array_free (texts, FALSE);
        }
    }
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

/* Adds a struct of @size to @items for each object in the list. */
static void
read_list (JsonObject *parent, const char *name, const Field *fields, gsize size, GPtrArray *items)
{
  JsonNode *node = parent != NULL ? json_object_get_member (parent, name) : NULL;
  JsonArray *array =
      node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++)
    {
      gpointer item = g_malloc0 (size);

      read_fields_of (json_array_get_object_element (array, i), fields, item);
      g_ptr_array_add (items, item);
    }
}

static void
read_changed_columns (JsonObject *object, LgTableResult *table)
{
  JsonObject *cells = get_object (object, "changed_cells");
  g_autoptr (GList) columns = list_names (get_object (object, "transitions"));

  for (const GList *name = columns; name != NULL; name = name->next)
    {
      LgColumnChanges *changes = lg_table_result_add_changed_column (table, name->data);
      JsonObject *column = get_object (get_object (object, "transitions"), name->data);

      if (column == NULL || cells == NULL)
        continue;
      changes->derived_cells = json_object_get_int_member_with_default (column, "derived", 0);
      changes->changed_cells =
          changes->derived_cells + json_object_get_int_member_with_default (cells, name->data, 0);
      changes->n_transitions = json_object_get_int_member (column, "distinct");
      read_list (column, "commonest", transition_fields, sizeof (LgTransition),
                 changes->transitions);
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
      read_list (get_object (rules, code->data), "groups", group_fields, sizeof (LgGroupCount),
                 rule->groups);
    }
  read_changed_columns (object, table);
  read_list (object, "headers", mapping_fields, sizeof (LgMapping), table->headers);
  read_list (object, "two_readings", ambiguity_fields, sizeof (LgAmbiguity), table->ambiguous);
  if (input != NULL)
    {
      table->input = lg_input_new (table->name, table->path);
      read_fields_of (input, query_fields, table->input);
      read_fields_of (get_object (input, "read"), read_fields, table->input->read);
      read_list (input, "map", mapping_fields, sizeof (LgMapping), table->input->map);
      read_list (input, "transforms", transform_fields, sizeof (LgTransform),
                 table->input->transforms);
      read_list (input, "accept", acceptance_fields, sizeof (LgAcceptance), table->input->accept);
      read_list (input, "custom_references", custom_key_fields, sizeof (LgCustomKey),
                 table->input->custom_references);
      if (get_object (input, "custom_key") != NULL)
        read_fields_of (get_object (input, "custom_key"), custom_key_fields,
                        table->input->custom_key);
      read_fields_of (input, input_fields, table->input);
      if (lg_json_find (input, "where") != NULL)
        table->input->where = lg_condition_from_json (lg_json_find (input, "where"), NULL);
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
  read_fields_of (object, result_ids, result);
  read_fields_of (object, result_fields, result);
  read_fields_of (get_object (object, "files"), file_fields, result);
  for (const GList *name = names; name != NULL; name = name->next)
    read_table (get_object (tables, name->data), lg_result_add_table (result, name->data));
  return result;
}
