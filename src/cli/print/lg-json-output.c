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
lg_cli_print_built (JsonBuilder *builder)
{
  lg_cli_print_json (json_builder_get_root (builder));
}

void
lg_json_add_text (JsonBuilder *builder, const char *name, const char *text)
{
  json_builder_set_member_name (builder, name);
  if (text != NULL)
    json_builder_add_string_value (builder, text);
  else
    json_builder_add_null_value (builder);
}

void
lg_json_add_parsed (JsonBuilder *builder, const char *name, const char *json)
{
  JsonNode *node = json != NULL ? lg_json_parse (json, -1, name, NULL) : NULL;

  if (node != NULL)
    json_builder_add_value (json_builder_set_member_name (builder, name), node);
  else
    lg_json_add_text (builder, name, json);
}

void
lg_json_add_texts (JsonBuilder *builder, const char *name, const GPtrArray *texts)
{
  json_builder_begin_array (json_builder_set_member_name (builder, name));
  for (guint i = 0; i < texts->len; i++)
    json_builder_add_string_value (builder, g_ptr_array_index (texts, i));
  json_builder_end_array (builder);
}

void
lg_json_add_number (JsonBuilder *builder, const char *name, gint64 number)
{
  json_builder_add_int_value (json_builder_set_member_name (builder, name), number);
}

void
lg_json_add_flag (JsonBuilder *builder, const char *name, gboolean flag)
{
  json_builder_add_boolean_value (json_builder_set_member_name (builder, name), flag);
}
