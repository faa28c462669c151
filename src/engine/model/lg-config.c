#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_KEEP_JOBS 100
#define DEFAULT_TIME_LIMIT_MINUTES 120

static const LgField lookup_fields[] = {
  { "name", &lg_codec_string, offsetof (LgLookup, name), .flags = LG_FIELD_REQUIRED },
  { "values", &lg_codec_scalars, offsetof (LgLookup, values) },
  { "table", &lg_codec_table, offsetof (LgLookup, table) },
  { "column", &lg_codec_string, offsetof (LgLookup, column) },
  { "map", &lg_codec_code_map, offsetof (LgLookup, map) },
  { NULL },
};

const LgRecordType lg_lookup_record = { LG_RECORD_OF (LgLookup, lg_lookup), lookup_fields,
                                        N_ ("lookup"), "name" };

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

static const LgCodec format_codec = { LG_SHAPE_PLAIN, read_format, write_format };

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

static const LgCodec schema_link_codec = { LG_SHAPE_PLAIN, read_schema_link, write_schema_link };

#define CONFIG(member) offsetof (LgConfig, member)

static const LgField settings_fields[] = {
  { "guard_adhoc_jobs", &lg_codec_boolean, CONFIG (guard_adhoc_jobs), .initial = TRUE,
    .laxer = LG_LAXER_LOWER,
    .weakening = N_ ("Guards are switched off for jobs without a source.") },
  { "keep_jobs", &lg_codec_optional_count, CONFIG (keep_jobs), .initial = DEFAULT_KEEP_JOBS,
    .laxer = LG_LAXER_LOWER,
    .weakening = N_ ("Fewer jobs keep their findings and can be undone.") },
  { "time_limit_minutes", &lg_codec_optional_count, CONFIG (time_limit_minutes),
    .initial = DEFAULT_TIME_LIMIT_MINUTES, .laxer = LG_LAXER_NEVER },
  { NULL },
};

const LgRecordType lg_settings_record = { sizeof (LgConfig), .fields = settings_fields };

static const LgField config_fields[] = {
  { "format", &format_codec, .flags = LG_FIELD_REQUIRED },
  { "settings", &lg_codec_part, 0, &lg_settings_record },
  { "lookups", &lg_codec_list, CONFIG (lookups), &lg_lookup_record },
  { "tables", &lg_codec_list, CONFIG (tables), &lg_table_record },
  { "connections", &lg_codec_list, CONFIG (connections), &lg_connection_record },
  { "sources", &lg_codec_list, CONFIG (sources), &lg_source_record },
  { "$schema", &schema_link_codec },
  { NULL },
};

const LgRecordType lg_config_record = { sizeof (LgConfig), .fields = config_fields };

LgConfig *
lg_config_new (void)
{
  return lg_record_init (&lg_config_record, g_atomic_rc_box_new0 (LgConfig));
}

LgConfig *
lg_config_copy (const LgConfig *config)
{
  return lg_record_unshare (&lg_config_record,
                            g_atomic_rc_box_dup (sizeof *config, (gpointer) config));
}

LgConfig *
lg_config_ref (LgConfig *config)
{
  return g_atomic_rc_box_acquire (config);
}

static void
config_clear (gpointer data)
{
  lg_record_clear (&lg_config_record, data);
}

void
lg_config_unref (LgConfig *config)
{
  if (config != NULL)
    g_atomic_rc_box_release_full (config, config_clear);
}

LgTable *
lg_config_find_table (const LgConfig *config, const char *name)
{
  return lg_items_find (config->tables, name);
}

LgLookup *
lg_config_find_lookup (const LgConfig *config, const char *name)
{
  return lg_items_find (config->lookups, name);
}

LgSource *
lg_config_find_source (const LgConfig *config, const char *name)
{
  return lg_items_find (config->sources, name);
}

LgConnection *
lg_config_find_connection (const LgConfig *config, const char *name)
{
  return lg_items_find (config->connections, name);
}
