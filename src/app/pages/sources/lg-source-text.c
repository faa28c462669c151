#include "pages/sources/lg-source-text.h"

#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"

#define DERIVED_LINE "^[ \\t]*job\\.(simulation|immutable|match\\.skipMerge)[ \\t]*[=:].*$"

static const struct
{
  const char *name;
  gboolean in_mode[LG_MODE_SAVE + 1];
} derived[] = {
  { "job.simulation", { [LG_MODE_SIMULATION] = TRUE } },
  { "job.immutable",
    { [LG_MODE_DEFAULT] = TRUE, [LG_MODE_TEST] = TRUE, [LG_MODE_SIMULATION] = TRUE } },
  { "job.match.skipMerge", { [LG_MODE_DEFAULT] = TRUE, [LG_MODE_TEST] = TRUE } },
};

char *
lg_mode_dup_derived_text (LgMode mode)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (derived); i++)
    g_string_append_printf (text, "%s%s = %s", i > 0 ? "\n" : "", derived[i].name,
                            derived[i].in_mode[mode] ? "true" : "false");
  return g_string_free (text, FALSE);
}

char *
lg_source_dup_text (const LgSource *source)
{
  g_autoptr (JsonNode) node = lg_source_to_json (source);

  json_object_remove_member (json_node_get_object (node), "name");
  json_object_remove_member (json_node_get_object (node), "mode");
  return lg_json_dup_text (node, TRUE);
}

static gboolean
drop_member (JsonObject *object, const char *name)
{
  gboolean had = json_object_has_member (object, name);

  json_object_remove_member (object, name);
  return had;
}

/* Returns: (transfer full): a configuration file with only @source, which it takes. */
static JsonNode *
wrap (JsonNode *source)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *sources = json_array_new ();

  json_array_add_element (sources, source);
  json_object_set_int_member (root, "format", LG_CONFIG_FORMAT);
  json_object_set_array_member (root, "sources", sources);
  return json_node_init_object (json_node_alloc (), root);
}

LgSource *
lg_source_from_text (const char *text, const LgSource *like, const LgConfig *config,
                     gboolean *ignored, GError **error)
{
  g_autoptr (GRegex) derived_line = g_regex_new (DERIVED_LINE, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *json = g_regex_replace_literal (derived_line, text, -1, 0, "", 0, NULL);
  g_autoptr (JsonNode) node = lg_json_parse (json, -1, _ ("The text"), error);
  const char *name = *like->name != '\0' ? like->name : _ ("new source");
  g_autoptr (JsonNode) file = NULL;
  g_autoptr (LgConfig) merged = NULL;
  LgSource *source;

  *ignored = !g_str_equal (json, text);
  if (node == NULL)
    return NULL;
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObject *object = json_node_get_object (node);

      *ignored |= drop_member (object, "mode");
      for (gsize i = 0; i < G_N_ELEMENTS (derived); i++)
        *ignored |= drop_member (object, derived[i].name);
      json_object_set_string_member (object, "name", name);
    }
  file = wrap (g_steal_pointer (&node));
  merged = lg_config_merge (config, file, FALSE, _ ("The text"), error);
  if (merged == NULL)
    return NULL;
  source = lg_source_copy (lg_config_find_source (merged, name));
  source->mode = like->mode;
  g_free (source->name);
  source->name = g_strdup (like->name);
  return source;
}
