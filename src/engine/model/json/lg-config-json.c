/* The JSON of the whole configuration, and of its parts. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"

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

  g_autoptr (LgConfig) config = lg_config_new ();
  return lg_record_read_into (&lg_config_record, root, config, error) ? g_steal_pointer (&config)
                                                                      : NULL;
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
  return lg_record_write (&lg_config_record, config, NULL, FALSE);
}

JsonNode *
lg_settings_to_json (const LgConfig *config)
{
  return lg_record_write (&lg_settings_record, config, NULL, TRUE);
}

JsonNode *
lg_table_to_json (const LgTable *table, gboolean explicit_defaults)
{
  return lg_record_write (&lg_table_record, table, table, explicit_defaults);
}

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

JsonNode *
lg_source_to_json (const LgSource *source)
{
  return lg_record_write (&lg_source_record, source, NULL, FALSE);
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
