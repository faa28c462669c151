#include "exchange/sql/lg-compile.h"

#include "model/lg-config-json.h"

static JsonNode *
describe_table (const LgConfig *config, const char *name)
{
  return lg_table_to_json (lg_config_find_table (config, name), FALSE);
}

static JsonObject *
describe_query (const LgConfig *config, const LgCompiled *compiled)
{
  JsonObject *object = json_object_new ();
  JsonArray *omissions = json_array_new (), *targets = json_array_new ();
  const LgTableResult *table = compiled->result->tables->pdata[0];

  for (guint i = 0; i < compiled->omissions->len; i++)
    {
      const LgOmission *omission = compiled->omissions->pdata[i];
      JsonObject *entry = json_object_new ();

      json_object_set_string_member (entry, "code", omission->code);
      json_object_set_string_member (entry, "reason", omission->reason);
      json_array_add_object_element (omissions, entry);
    }
  for (guint i = 0; i < compiled->targets->len; i++)
    json_array_add_element (targets, describe_table (config, compiled->targets->pdata[i]));
  json_object_set_string_member (object, "sql", compiled->sql);
  json_object_set_array_member (object, "left_out", omissions);
  json_object_set_string_member (object, "judges", compiled->judged);
  json_object_set_member (object, "table", describe_table (config, table->name));
  json_object_set_array_member (object, "also_reads", targets);
  json_object_set_member (object, "result", lg_result_to_json (compiled->result));
  return object;
}

JsonNode *
lg_compiled_to_json (const LgConfig *config, const LgCompileOptions *options,
                     LgCompiled *const *queries, guint n_queries)
{
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *described = json_array_new ();

  for (guint i = 0; i < n_queries; i++)
    json_array_add_object_element (described, describe_query (config, queries[i]));
  json_object_set_string_member (object, "dialect", lg_dialects[options->dialect].name);
  json_object_set_string_member (object, "produces", lg_products[options->product].name);
  json_object_set_array_member (object, "queries", described);
  return json_node_init_object (json_node_alloc (), object);
}
