#include <glib/gi18n-lib.h>

#include "job/pipeline/lg-pipeline-private.h"

const LgChoice lg_node_kinds[] = {
  { "source", N_ ("Source"), N_ ("A saved way to load extracts.") },
  { "input", N_ ("Input"), N_ ("The extract, and the settings of the job.") },
  { "stage", N_ ("Stage") },
  { "table", N_ ("Table"), N_ ("Its rules apply however data enters it.") },
  { "rejected", N_ ("Rejected"), N_ ("Rows that are left out of the load.") },
  { "guard-log", N_ ("Guard log"), N_ ("A zip with a line for each change that tripped a guard.") },
  { "simulation", N_ ("Simulation zip"), N_ ("The rows that would change, as CSV files.") },
  { NULL },
};

const LgChoice lg_node_states[] = {
  { "planned", N_ ("Planned") },         { "skipped", N_ ("Skipped") },
  { "running", N_ ("Running") },         { "done", N_ ("Done") },
  { "stopped", N_ ("Stopped the job") }, { NULL },
};

const LgChoice lg_edge_kinds[] = {
  { "rows" }, { "rejected" }, { "output" }, { "reference" }, { NULL },
};

static void
setting_free (gpointer data)
{
  LgNodeSetting *setting = data;

  g_free (setting->value);
  g_free (setting->text);
  g_free (setting);
}

static void
step_free (gpointer data)
{
  LgNodeStep *step = data;

  g_free (step->code);
  g_free (step->name);
  g_free (step);
}

static void
node_free (gpointer data)
{
  LgNode *node = data;

  g_free (node->table);
  g_free (node->name);
  g_free (node->title);
  g_free (node->summary);
  g_ptr_array_unref (node->settings);
  g_ptr_array_unref (node->steps);
  g_free (node);
}

static void
edge_free (gpointer data)
{
  g_free (((LgEdge *) data)->columns);
  g_free (data);
}

LgPipeline *
lg_pipeline_new (void)
{
  LgPipeline *pipeline = g_new0 (LgPipeline, 1);

  pipeline->nodes = g_ptr_array_new_with_free_func (node_free);
  pipeline->edges = g_ptr_array_new_with_free_func (edge_free);
  return pipeline;
}

void
lg_pipeline_free (LgPipeline *pipeline)
{
  g_free (pipeline->source);
  g_ptr_array_unref (pipeline->edges);
  g_ptr_array_unref (pipeline->nodes);
  g_clear_pointer (&pipeline->result, lg_result_unref);
  g_free (pipeline);
}

LgNode *
lg_pipeline_add_node (LgPipeline *pipeline, LgNodeKind kind, const char *table, const char *title)
{
  LgNode *node = g_new (LgNode, 1);

  *node = (LgNode){
    .index = pipeline->nodes->len,
    .kind = kind,
    .table = g_strdup (table),
    .title = g_utf8_make_valid (title != NULL ? title : _ (lg_node_kinds[kind].label), -1),
    .rows_in = -1,
    .rows_out = -1,
    .seconds = -1,
    .fraction = -1,
    .settings = g_ptr_array_new_with_free_func (setting_free),
    .steps = g_ptr_array_new_with_free_func (step_free),
  };
  g_ptr_array_add (pipeline->nodes, node);
  return node;
}

LgEdge *
lg_pipeline_add_edge (LgPipeline *pipeline, LgEdgeKind kind, LgNode *from, LgNode *to, gint64 rows)
{
  LgEdge *edge = g_new (LgEdge, 1);

  *edge = (LgEdge){ kind, from, to, rows };
  g_ptr_array_add (pipeline->edges, edge);
  return edge;
}

void
lg_node_add_setting (LgNode *node, const char *name, const char *label, const char *value,
                     const char *text)
{
  LgNodeSetting *setting;

  if (value == NULL)
    return;
  setting = g_new (LgNodeSetting, 1);
  *setting = (LgNodeSetting){ name, g_utf8_make_valid (value, -1), label,
                              g_utf8_make_valid (text != NULL ? text : value, -1) };
  g_ptr_array_add (node->settings, setting);
}

LgNodeStep *
lg_node_add_step (LgNode *node, const LgStepInfo *info, gboolean is_counted)
{
  LgNodeStep *step = g_new (LgNodeStep, 1);

  *step = (LgNodeStep){ g_strdup (info->code), g_strdup (info->name), info->category, info->impact,
                        info->enabled,         info->built_in,        is_counted };
  g_ptr_array_add (node->steps, step);
  return step;
}

char *
lg_node_describe_rules (const LgNode *node)
{
  LgRuleCounts counts = { 0 };

  for (guint i = 0; i < node->steps->len; i++)
    {
      const LgNodeStep *step = node->steps->pdata[i];

      if (step->is_counted)
        lg_rule_counts_add (&counts, step->category, step->enabled);
    }
  return lg_rule_counts_describe (&counts);
}

GPtrArray *
lg_pipeline_list_stops (const LgPipeline *pipeline)
{
  GPtrArray *stops = g_ptr_array_new ();

  for (guint i = 0; i < pipeline->nodes->len; i++)
    if (((const LgNode *) pipeline->nodes->pdata[i])->state == LG_NODE_STOPPED)
      g_ptr_array_add (stops, pipeline->nodes->pdata[i]);
  return stops;
}

void
lg_node_describe_job (LgNode *node, const char *source, const char *system, LgMode mode,
                      LgStrategy strategy, gboolean guards_on)
{
  const LgChoice *outcome = &lg_modes[mode == LG_MODE_DEFAULT ? LG_MODE_TEST : mode];
  const LgChoice *way =
      &lg_strategies[strategy == LG_STRATEGY_DEFAULT ? LG_STRATEGY_MERGE : strategy];

  lg_node_add_setting (node, "source", _ ("Source"), source, NULL);
  lg_node_add_setting (node, "system", _ ("System"), system, NULL);
  lg_node_add_setting (node, "mode", _ ("Mode"), outcome->name, _ (outcome->label));
  lg_node_add_setting (node, "strategy", _ ("File Holds"), way->name, _ (way->label));
  lg_node_add_setting (node, "guards", _ ("Guards"), guards_on ? "true" : "false",
                       guards_on ? _ ("On") : _ ("Off"));
  node->summary = g_strdup_printf ("%s · %s · %s", _ (outcome->label), _ (way->label),
                                   guards_on ? _ ("Guards on") : _ ("Guards off"));
}

LgPlan *
lg_pipeline_compile (const LgConfig *config, const char *name)
{
  const LgTable *table = lg_config_find_table (config, name);

  return table != NULL ? lg_plan_compile (config, table, g_get_real_time (), NULL) : NULL;
}

static void
move_stage (LgNode *node, const LgProgress *progress)
{
  gboolean is_current =
      progress != NULL && (progress->table == NULL || g_str_equal (progress->table, node->table));

  if (progress == NULL || (is_current && node->stage > progress->stage))
    node->state = LG_NODE_PLANNED;
  else if (is_current)
    node->state = node->stage == progress->stage ? LG_NODE_RUNNING : LG_NODE_DONE;
  else if (node->state == LG_NODE_RUNNING)
    node->state = LG_NODE_DONE;
  node->fraction = progress != NULL && node->state == LG_NODE_RUNNING ? progress->fraction : -1;
}

/* Progress counts the rows of all inputs together, so it only tells about an only input. */
static void
count_read_rows (LgPipeline *pipeline, const LgProgress *progress)
{
  LgEdge *only = NULL;

  for (guint i = 0; i < pipeline->edges->len; i++)
    {
      LgEdge *edge = pipeline->edges->pdata[i];

      if (edge->from->kind != LG_NODE_INPUT)
        continue;
      if (only != NULL)
        return;
      only = edge;
    }
  if (only != NULL)
    only->rows = progress != NULL ? progress->rows : -1;
}

void
lg_pipeline_set_progress (LgPipeline *pipeline, const LgProgress *progress)
{
  if (pipeline->result != NULL || pipeline->is_project)
    return;
  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      LgNode *node = pipeline->nodes->pdata[i];

      if (node->kind == LG_NODE_STAGE && node->state != LG_NODE_SKIPPED)
        move_stage (node, progress);
    }
  count_read_rows (pipeline, progress);
}
