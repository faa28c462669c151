#include "exchange/formats/lg-import.h"
#include "model/lg-config-json.h"

LgConfig *
lg_import_read (const char *path, const LgConfig *base, gboolean prune, GPtrArray *left_out,
                GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  g_autoptr (JsonNode) root = lg_json_parse (text, (gssize) length, path, error);
  return root != NULL ? lg_config_merge (base, root, prune, path, error) : NULL;
}
