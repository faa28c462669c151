/* The JSON that commands print and the API answers with. */
#pragma once

#include <json-glib/json-glib.h>

/* Frees @node. Returns: (transfer full): its text, in UTF-8 even where a file's name is not. */
char *lg_json_free_to_text (JsonNode *node);

/* Prints @node, and frees it. */
void lg_cli_print_json (JsonNode *node);

/* Prints what @builder has built. */
void lg_cli_print_built (JsonBuilder *builder);

/* Each adds a member to the object being built; NULL is null. */
void lg_json_add_text (JsonBuilder *builder, const char *name, const char *text);
void lg_json_add_parsed (JsonBuilder *builder, const char *name, const char *json);
void lg_json_add_texts (JsonBuilder *builder, const char *name, const GPtrArray *texts);
void lg_json_add_number (JsonBuilder *builder, const char *name, gint64 number);
void lg_json_add_flag (JsonBuilder *builder, const char *name, gboolean flag);
