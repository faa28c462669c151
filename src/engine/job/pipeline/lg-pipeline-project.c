/* The graph of a project: sources, the tables that they load, and references between those. */
#include <glib/gi18n-lib.h>

#include "job/pipeline/lg-pipeline-private.h"
#include "model/describe/lg-describe-relations.h"

static LgNode *
add_table (LgPipeline *pipeline, const LgConfig *config, const LgTable *table)
{
  LgNode *node = lg_pipeline_add_node (pipeline, LG_NODE_TABLE, table->name, table->name);
  g_autoptr (LgPlan) plan = lg_pipeline_compile (config, table->name);
  const GPtrArray *steps = plan != NULL ? lg_plan_list_steps (plan) : NULL;
  g_autofree char *key = table->key->len > 0 ? lg_names_join (table->key, table->key->len) : NULL;
  g_autofree char *inheritance = lg_table_describe_inheritance (config, table);
  g_autofree char *countries = lg_table_describe_countries (config, table);

  node->name = g_strdup (table->name);
  lg_node_add_setting (node, "key", _ ("Key"), key, NULL);
  lg_node_add_setting (node, "parent", _ ("Parent column"), table->parent, NULL);
  lg_node_add_setting (node, "custom_keys", _ ("Custom keys"), table->custom_keys, NULL);
  lg_node_add_setting (node, "inherit", _ ("Inheritance"), table->inherit->from, inheritance);
  lg_node_add_setting (node, "reference_data", _ ("Reference data"), table->reference_data->table,
                       NULL);
  lg_node_add_setting (node, "country", _ ("Countries"), table->country, countries);
  for (guint i = 0; steps != NULL && i < steps->len; i++)
    lg_node_add_step (node, steps->pdata[i], lg_plan_counts_step (plan, steps->pdata[i]));
  return node;
}

/* References to the same table share an edge. */
static void
add_reference (LgPipeline *pipeline, LgNode *from, LgNode *to, const char *columns)
{
  for (guint i = pipeline->edges->len; i-- > 0;)
    {
      LgEdge *edge = pipeline->edges->pdata[i];

      if (edge->from == from && edge->to == to)
        {
          g_autofree char *earlier = edge->columns;

          edge->columns = g_strconcat (earlier, "; ", columns, NULL);
          return;
        }
    }
  if (to != NULL)
    lg_pipeline_add_edge (pipeline, LG_EDGE_REFERENCE, from, to, -1)->columns = g_strdup (columns);
}

static void
add_references (LgPipeline *pipeline, GHashTable *tables, const LgTable *table)
{
  LgNode *from = g_hash_table_lookup (tables, table->name);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (column->reference_table != NULL)
        add_reference (pipeline, from, g_hash_table_lookup (tables, column->reference_table),
                       column->name);
    }
  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      g_autofree char *columns = lg_names_join (reference->columns, reference->columns->len);

      add_reference (pipeline, from, g_hash_table_lookup (tables, reference->table), columns);
    }
}

static void
add_source (LgPipeline *pipeline, GHashTable *tables, const LgSource *source)
{
  LgNode *node = lg_pipeline_add_node (pipeline, LG_NODE_SOURCE, NULL, source->name);

  node->name = g_strdup (source->name);
  lg_node_describe_job (node, NULL, source->system, source->mode, source->strategy, source->guards);
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];
      LgNode *table = g_hash_table_lookup (tables, input->table);

      lg_node_add_setting (node, "file", _ ("File"), input->file, NULL);
      lg_node_add_setting (node, "connection", _ ("Connection"), input->connection, NULL);
      if (table != NULL)
        lg_pipeline_add_edge (pipeline, LG_EDGE_ROWS, node, table, -1);
    }
}

LgPipeline *
lg_pipeline_new_for_project (const LgConfig *config)
{
  LgPipeline *pipeline = lg_pipeline_new ();
  g_autoptr (GHashTable) tables = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) ordered = lg_config_list_by_entity (config);

  pipeline->is_project = TRUE;
  for (guint i = 0; i < ordered->len; i++)
    {
      const LgTable *table = ordered->pdata[i];

      g_hash_table_insert (tables, table->name, add_table (pipeline, config, table));
    }
  for (guint i = 0; i < config->tables->len; i++)
    add_references (pipeline, tables, config->tables->pdata[i]);
  for (guint i = 0; i < config->sources->len; i++)
    add_source (pipeline, tables, config->sources->pdata[i]);
  return pipeline;
}
