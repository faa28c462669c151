#include "print/lg-json-output.h"

#include "model/lg-config-json.h"
#include "print/lg-terminal.h"

char *
lg_json_free_to_text (JsonNode *node)
{
  g_autofree char *text = lg_json_dup_text (node, TRUE);

  json_node_unref (node);
  return g_utf8_make_valid (text, -1);
}

void
lg_cli_print_json (JsonNode *node)
{
  g_autofree char *text = lg_json_free_to_text (node);

  lg_terminal_write_code (text);
  lg_print_line_end ();
}

void
lg_cli_print_object (JsonObject *object)
{
  lg_cli_print_json (json_node_init_object (json_node_alloc (), object));
}

JsonArray *
lg_json_set_array (JsonObject *object, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, name, array);
  return array;
}

void
lg_json_set_parsed (JsonObject *object, const char *name, const char *json)
{
  JsonNode *node = json != NULL ? lg_json_parse (json, -1, name, NULL) : NULL;

  if (node != NULL)
    json_object_set_member (object, name, node);
  else
    json_object_set_string_member (object, name, json);
}

void
lg_json_set_texts (JsonObject *object, const char *name, const GPtrArray *texts)
{
  JsonArray *array = lg_json_set_array (object, name);

  for (guint i = 0; i < texts->len; i++)
    json_array_add_string_element (array, g_ptr_array_index (texts, i));
}
