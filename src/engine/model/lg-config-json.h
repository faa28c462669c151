/* The configuration as JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/lg-config.h"

#define LG_MAX_CONFIG_BYTES (64 << 20)

/* Parses JSON within the limits on size and depth, keeping long numbers exact. @origin names the
 * file in messages. */
JsonNode *lg_json_parse (const char *text, gssize length, const char *origin, GError **error);

/* The same, but 1.500 is the number 1.5, and not a string that keeps its spelling. */
JsonNode *lg_json_parse_by_value (const char *text, gssize length, const char *origin,
                                  GError **error);

/* Returns: (transfer full): text that is stable and, if @pretty, reads well in a diff. */
char *lg_json_dup_text (JsonNode *node, gboolean pretty);

/* Returns: (transfer full): a valid configuration, or NULL with an error that names the place. */
LgConfig *lg_config_from_json (JsonNode *root, const char *origin, GError **error);
LgConfig *lg_config_from_text (const char *text, const char *origin, GError **error);

/* Defaults are left out. */
JsonNode *lg_config_to_json (const LgConfig *config);

/* The same for the parts. With @explicit_defaults a table's own properties are all written, so
 * that importing it resets them. */
JsonNode *lg_table_to_json (const LgTable *table, gboolean explicit_defaults);
JsonNode *lg_rule_to_json (const LgTable *table, const LgRule *rule);
JsonNode *lg_guard_to_json (const LgTable *table, const LgGuard *guard);
JsonNode *lg_source_to_json (const LgSource *source);
JsonNode *lg_settings_to_json (const LgConfig *config); /* with its defaults */

/* These check the JSON's form only: see lg_rule_validate() and its like. */
LgRule *lg_rule_from_json (JsonNode *node, GError **error);
LgGuard *lg_guard_from_json (JsonNode *node, GError **error);

/* Returns: (transfer full): @base (nullable) with @incoming laid over it as `import` does,
 * validated. */
LgConfig *lg_config_merge (const LgConfig *base, JsonNode *incoming, gboolean prune,
                           const char *origin, GError **error);
