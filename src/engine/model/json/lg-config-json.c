/* The JSON of lookups, settings and the whole configuration. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"

static gboolean
read_code_map (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonObject *object = json_node_get_object (node);
  g_autoptr (GList) codes = json_object_get_members (object);
  for (GList *code = codes; code != NULL; code = code->next)
    {
      char *value = NULL;
      if (!lg_json_read_scalar (json_object_get_member (object, code->data), &value, error))
        return lg_refuse_in (error, NULL, code->data);
      g_hash_table_insert (((LgLookup *) record)->map, g_strdup (code->data), value);
    }
  return TRUE;
}

static JsonNode *
write_code_map (const LgField *field, gconstpointer record, const LgTable *table)
{
  GHashTable *map = ((const LgLookup *) record)->map;
  g_autoptr (GList) codes = g_list_sort (g_hash_table_get_keys (map), (GCompareFunc) strcmp);
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  for (GList *code = codes; code != NULL; code = code->next)
    json_object_set_string_member (object, code->data, g_hash_table_lookup (map, code->data));
  return node;
}

static const LgCodec code_map_codec = { read_code_map, write_code_map };

static const LgField lookup_fields[] = {
  { "name", &lg_codec_string, offsetof (LgLookup, name), .required = TRUE },
  { "values", &lg_codec_scalars, offsetof (LgLookup, values) },
  { "table", &lg_codec_string, offsetof (LgLookup, table) },
  { "column", &lg_codec_string, offsetof (LgLookup, column) },
  { "map", &code_map_codec },
  { NULL },
};

static gpointer
create_lookup (int kind)
{
  return lg_lookup_new (NULL);
}

static gpointer
create_config (int kind)
{
  return lg_config_new ();
}

static const LgRecordType lookup_record = { N_ ("lookup"), "name", lookup_fields,
                                            .create = create_lookup,
                                            .destroy = (GDestroyNotify) lg_lookup_free };

static const LgField connection_fields[] = {
  { "name", &lg_codec_string, offsetof (LgConnection, name), .required = TRUE },
  { "address", &lg_codec_string, offsetof (LgConnection, address) },
  { NULL },
};

static gpointer
create_connection (int kind)
{
  return lg_connection_new (NULL, NULL);
}

static const LgRecordType connection_record = { N_ ("connection"), "name", connection_fields,
                                                .create = create_connection,
                                                .destroy = (GDestroyNotify) lg_connection_free };

static const LgField settings_fields[] = {
  { "guard_adhoc_jobs", &lg_codec_boolean, offsetof (LgConfig, guard_adhoc_jobs) },
  { "keep_jobs", &lg_codec_optional_count, offsetof (LgConfig, keep_jobs) },
  { NULL },
};

static const LgRecordType settings_record = { .fields = settings_fields,
                                              .create = create_config,
                                              .destroy = (GDestroyNotify) lg_config_unref };

static gboolean
read_settings (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autoptr (LgConfig) settings = lg_record_read (&settings_record, node, error);
  LgConfig *config = record;

  if (settings == NULL)
    return FALSE;
  config->guard_adhoc_jobs = settings->guard_adhoc_jobs;
  config->keep_jobs = settings->keep_jobs;
  return TRUE;
}

static JsonNode *
write_settings (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_record_write (&settings_record, record, NULL, FALSE);
}

static const LgCodec settings_codec = { read_settings, write_settings };

static gboolean
read_format (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  gint64 format;
  return (lg_json_read_count (node, G_MAXINT, &format, NULL) && format == LG_CONFIG_FORMAT)
         || lg_refuse (error, _ ("This must be %d."), LG_CONFIG_FORMAT);
}

static JsonNode *
write_format (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_int (json_node_alloc (), LG_CONFIG_FORMAT);
}

static const LgCodec format_codec = { read_format, write_format };

/* Editors find the JSON Schema through "$schema"; it says nothing about the project. */
static gboolean
read_schema_link (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *link = NULL;
  return lg_json_read_string (node, &link, error);
}

static JsonNode *
write_schema_link (const LgField *field, gconstpointer record, const LgTable *table)
{
  return NULL;
}

static const LgCodec schema_link_codec = { read_schema_link, write_schema_link };

static const LgField config_fields[] = {
  { "format", &format_codec, .required = TRUE },
  { "settings", &settings_codec },
  { "lookups", &lg_codec_list, offsetof (LgConfig, lookups), &lookup_record },
  { "tables", &lg_codec_list, offsetof (LgConfig, tables), &lg_table_record },
  { "connections", &lg_codec_list, offsetof (LgConfig, connections), &connection_record },
  { "sources", &lg_codec_list, offsetof (LgConfig, sources), &lg_source_record },
  { "$schema", &schema_link_codec },
  { NULL },
};

static const LgRecordType config_record = { .fields = config_fields,
                                            .create = create_config,
                                            .destroy = (GDestroyNotify) lg_config_unref };

LgConfig *
lg_config_read (JsonNode *root, GError **error)
{
  /* A newer format has keys that we do not know; its number is the better thing to report. */
  JsonNode *node =
      JSON_NODE_HOLDS_OBJECT (root) ? lg_json_find (json_node_get_object (root), "format") : NULL;
  gint64 format;

  if (node != NULL && lg_json_read_count (node, G_MAXINT, &format, NULL)
      && format > LG_CONFIG_FORMAT)
    {
      g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_TOO_NEW,
                   _ ("This is format %d, which is newer than this Loadgate reads (format %d). "
                      "Update Loadgate."),
                   (int) format, LG_CONFIG_FORMAT);
      return NULL;
    }
  return lg_record_read (&config_record, root, error);
}

/* A reference that names no column is to the table's key. */
static void
complete_references (LgConfig *config)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];
      for (guint c = 0; c < table->columns->len; c++)
        {
          LgColumn *column = lg_table_get_column (table, c);
          const LgTable *target = lg_config_find_table (config, column->reference_table);
          if (column->reference_column == NULL && target != NULL && target->key->len == 1)
            column->reference_column = g_strdup (target->key->pdata[0]);
        }
    }
}

LgConfig *
lg_config_from_json (JsonNode *root, const char *origin, GError **error)
{
  g_autoptr (LgConfig) config = lg_config_read (root, error);

  for (guint i = 0; config != NULL && i < config->tables->len; i++)
    lg_config_complete_custom_keys (config, config->tables->pdata[i]);
  if (config != NULL && lg_config_validate (config, error))
    {
      complete_references (config);
      return g_steal_pointer (&config);
    }
  if (origin != NULL)
    g_prefix_error (error, "%s: ", origin);
  return NULL;
}

LgConfig *
lg_config_from_text (const char *text, const char *origin, GError **error)
{
  g_autoptr (JsonNode) root = lg_json_parse (text, -1, origin, error);
  return root != NULL ? lg_config_from_json (root, origin, error) : NULL;
}

JsonNode *
lg_config_to_json (const LgConfig *config)
{
  return lg_record_write (&config_record, config, NULL, FALSE);
}

JsonNode *
lg_settings_to_json (const LgConfig *config)
{
  return lg_record_write (&settings_record, config, NULL, TRUE);
}
