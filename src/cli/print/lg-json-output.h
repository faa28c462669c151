/* The JSON that commands print and the API answers with. */
#pragma once

#include <json-glib/json-glib.h>

/* Frees @node. Returns: (transfer full): its text, in UTF-8 even where a file's name is not. */
char *lg_json_free_to_text (JsonNode *node);

/* Prints @node, and frees it. */
void lg_cli_print_json (JsonNode *node);

/* Prints @object, which stays the caller's. */
void lg_cli_print_object (JsonObject *object);

/* Returns: (transfer none): a new, empty member of @object. */
JsonArray *lg_json_set_array (JsonObject *object, const char *name);

/* A NULL @json is null, and one that cannot be parsed is text. */
void lg_json_set_parsed (JsonObject *object, const char *name, const char *json);
void lg_json_set_texts (JsonObject *object, const char *name, const GPtrArray *texts);
