/* The JSON of sources and read settings. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_mappings (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonObject *object = json_node_get_object (node);
  g_autoptr (GList) headers = json_object_get_members (object);
  if (json_object_get_size (object) > 10 * LG_MAX_COLUMNS)
    return lg_refuse (error, _ ("There are far more headers than a table may have columns."));
  for (GList *header = headers; header != NULL; header = header->next)
    {
      JsonNode *target = lg_json_find (object, header->data);
      g_autofree char *column = NULL;
      if (target != NULL && !lg_json_read_string (target, &column, error))
        return lg_refuse_in (error, NULL, header->data);
      lg_mappings_set (LG_SLOT (GPtrArray *, field, record), header->data, column);
    }
  return TRUE;
}

static JsonNode *
write_mappings (const LgField *field, gconstpointer record, const LgTable *table)
{
  const GPtrArray *mappings = LG_SLOT (GPtrArray *, field, record);
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  for (guint i = 0; i < mappings->len; i++)
    {
      const LgMapping *mapping = mappings->pdata[i];
      json_object_set_string_member (object, mapping->header, mapping->column);
    }
  return node;
}

const LgCodec lg_codec_mappings = { read_mappings, write_mappings };

static gboolean
read_nulls (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autoptr (GPtrArray) texts = lg_names_new ();
  if (!lg_json_read_scalars (node, texts, error))
    return FALSE;
  g_ptr_array_add (texts, NULL);
  ((LgReadSettings *) record)->nulls = (GStrv) g_ptr_array_steal (texts, NULL);
  return TRUE;
}

static JsonNode *
write_nulls (const LgField *field, gconstpointer record, const LgTable *table)
{
  GStrv nulls = ((const LgReadSettings *) record)->nulls;
  if (nulls == NULL)
    return NULL;

  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);
  for (; *nulls != NULL; nulls++)
    json_array_add_string_element (array, *nulls);
  return node;
}

static const LgCodec nulls_codec = { read_nulls, write_nulls };

#define SETTING(member) offsetof (LgReadSettings, member)

static const LgField read_settings_fields[] = {
  { "encoding", &lg_codec_string, SETTING (encoding) },
  { "separator", &lg_codec_string, SETTING (separator) },
  { "quote", &lg_codec_string, SETTING (quote) },
  { "header_row", &lg_codec_optional_count, SETTING (header_row) },
  { "footer_rows", &lg_codec_optional_count, SETTING (footer_rows) },
  { "sheet", &lg_codec_scalar, SETTING (sheet) },
  { "time_zone", &lg_codec_string, SETTING (time_zone) },
  { "verbatim", &lg_codec_optional_boolean, SETTING (verbatim) },
  { "nulls", &nulls_codec },
  { NULL },
};

static gpointer
create_read_settings (int kind)
{
  return lg_read_settings_new ();
}

const LgRecordType lg_read_settings_record = { .fields = read_settings_fields,
                                               .create = create_read_settings,
                                               .destroy = (GDestroyNotify) lg_read_settings_free };

static const LgField transform_fields[] = {
  { "column", &lg_codec_string, offsetof (LgTransform, column), .required = TRUE },
  { "expression", &lg_codec_string, offsetof (LgTransform, expression), .required = TRUE },
  { "at", &lg_codec_choice, offsetof (LgTransform, at), lg_points },
  { NULL },
};

static gpointer
create_transform (int kind)
{
  return lg_transform_new (NULL, NULL);
}

static const LgRecordType transform_record = { N_ ("transform"), "column", transform_fields,
                                               .create = create_transform,
                                               .destroy = (GDestroyNotify) lg_transform_free };

static const LgField dataset_fields[] = {
  { "type", &lg_codec_choice, offsetof (LgDataset, type), lg_dataset_types },
  { "created", &lg_codec_string, offsetof (LgDataset, created) },
  { "updated", &lg_codec_string, offsetof (LgDataset, updated) },
  { "subject", &lg_codec_string, offsetof (LgDataset, subject) },
  { "identifier", &lg_codec_string, offsetof (LgDataset, identifier) },
  { NULL },
};

static gpointer
create_dataset (int kind)
{
  return lg_dataset_new ();
}

static const LgRecordType dataset_record = { .fields = dataset_fields,
                                             .create = create_dataset,
                                             .destroy = (GDestroyNotify) lg_dataset_free };

#define INPUT(member) offsetof (LgInput, member)

static const LgField input_fields[] = {
  { "table", &lg_codec_string, INPUT (table), .required = TRUE },
  { "file", &lg_codec_string, INPUT (file) },
  { "connection", &lg_codec_string, INPUT (connection) },
  { "query", &lg_codec_string, INPUT (query) },
  { "dataset", &lg_codec_record, INPUT (dataset), &dataset_record },
  { "read", &lg_codec_record, INPUT (read), &lg_read_settings_record },
  { "map", &lg_codec_mappings, INPUT (map) },
  { "transforms", &lg_codec_list, INPUT (transforms), &transform_record },
  { "accept", &lg_codec_list, INPUT (accept), &lg_acceptance_record },
  { "custom_key", &lg_codec_record, INPUT (custom_key), &lg_custom_key_record },
  { "custom_references", &lg_codec_list, INPUT (custom_references), &lg_custom_reference_record },
  { "download", &lg_codec_boolean, INPUT (download) },
  { "where", &lg_codec_foreign_condition, INPUT (where) },
  { NULL },
};

static gpointer
create_input (int kind)
{
  return lg_input_new (NULL, NULL);
}

static const LgRecordType input_record = { N_ ("input"), "table", input_fields,
                                           .create = create_input,
                                           .destroy = (GDestroyNotify) lg_input_free };

static const LgField schedule_fields[] = {
  { "every", &lg_codec_choice, offsetof (LgSchedule, every), lg_periods, .required = TRUE },
  { "at", &lg_codec_string, offsetof (LgSchedule, at) },
  { "weekday", &lg_codec_choice, offsetof (LgSchedule, weekday), lg_weekdays },
  { "day", &lg_codec_optional_count, offsetof (LgSchedule, day) },
  { "time_zone", &lg_codec_string, offsetof (LgSchedule, time_zone) },
  { NULL },
};

static gpointer
create_schedule (int kind)
{
  return lg_schedule_new ();
}

static const LgRecordType schedule_record = { .fields = schedule_fields,
                                              .create = create_schedule,
                                              .destroy = (GDestroyNotify) lg_schedule_free };

#define SOURCE(member) offsetof (LgSource, member)

static const LgField source_fields[] = {
  { "name", &lg_codec_string, SOURCE (name), .required = TRUE },
  { "system", &lg_codec_string, SOURCE (system) },
  { "mode", &lg_codec_choice, SOURCE (mode), lg_modes },
  { "strategy", &lg_codec_choice, SOURCE (strategy), lg_strategies },
  { "guards", &lg_codec_boolean, SOURCE (guards) },
  { "skippable", &lg_codec_boolean, SOURCE (skippable) },
  { "delta", &lg_codec_boolean, SOURCE (delta) },
  { "incremental", &lg_codec_boolean, SOURCE (incremental) },
  { "schedule", &lg_codec_record, SOURCE (schedule), &schedule_record },
  { "notify", &lg_codec_boolean, SOURCE (notify) },
  { "inputs", &lg_codec_list, SOURCE (inputs), &input_record },
  { NULL },
};

static gpointer
create_source (int kind)
{
  return lg_source_new (NULL);
}

const LgRecordType lg_source_record = { N_ ("source"), "name", source_fields,
                                        .create = create_source,
                                        .destroy = (GDestroyNotify) lg_source_free };

JsonNode *
lg_source_to_json (const LgSource *source)
{
  return lg_record_write (&lg_source_record, source, NULL, FALSE);
}
