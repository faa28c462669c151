/* The configuration as JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/lg-config.h"

/* Parses JSON within the limits on size and depth, keeping long numbers exact. @origin names the
 * file in messages. */
JsonNode *lg_json_parse (const char *text, gssize length, const char *origin, GError **error);

/* Returns: (transfer full): text that is stable and, if @pretty, reads well in a diff. */
char *lg_json_dup_text (JsonNode *node, gboolean pretty);

/* Returns: (transfer full): a valid configuration, or NULL with an error that names the place. */
LgConfig *lg_config_from_json (JsonNode *root, const char *origin, GError **error);
LgConfig *lg_config_from_text (const char *text, const char *origin, GError **error);

/* Defaults are left out. */
JsonNode *lg_config_to_json (const LgConfig *config);

/* Returns: (transfer full): @base with @incoming laid over it as `import` does, validated. */
LgConfig *lg_config_merge (const LgConfig *base, JsonNode *incoming, gboolean prune,
                           const char *origin, GError **error);
