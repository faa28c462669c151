/* The graph of a source or of a job: for each table, its input, the stages, and where rows end. */
#include <glib/gi18n-lib.h>

#include "job/lg-request-private.h"
#include "job/pipeline/lg-pipeline-private.h"

typedef struct
{
  LgPipeline *pipeline;
  guint number;
  const char *table;
  const LgConfig *config;
  LgNode *input;
  LgNode *stages[LG_N_STAGES];
  LgNode *rejected; /* made when a stage first needs it */
} Branch;

static LgNode *
add_node (Branch *branch, LgNodeKind kind, const char *title)
{
  LgNode *node = lg_pipeline_add_node (branch->pipeline, kind, branch->table, title);

  node->branch = branch->number;
  if (branch->pipeline->result != NULL)
    node->state = LG_NODE_DONE;
  return node;
}

static void
add_number (LgNode *node, const char *name, const char *label, int number)
{
  g_autofree char *text = number >= 0 ? g_strdup_printf ("%d", number) : NULL;

  lg_node_add_setting (node, name, label, text, NULL);
}

static void
describe_input (Branch *branch, const LgInput *input)
{
  LgNode *read = branch->stages[LG_STAGE_READ];
  g_autofree char *widths =
      lg_read_settings_has_widths (input->read) ? g_strjoinv (",", input->read->widths) : NULL;

  lg_node_add_setting (read, "connection", _ ("Connection"), input->connection, NULL);
  lg_node_add_setting (read, "query", _ ("Query"), input->query, NULL);
  lg_node_add_setting (read, "encoding", _ ("Encoding"), input->read->encoding, NULL);
  lg_node_add_setting (read, "separator", _ ("Separator"), input->read->separator, NULL);
  lg_node_add_setting (read, "quote", _ ("Quote"), input->read->quote, NULL);
  lg_node_add_setting (read, "escape", _ ("Escapes"), input->read->escape, NULL);
  lg_node_add_setting (read, "widths", _ ("Widths"), widths, NULL);
  lg_node_add_setting (read, "short_rows", _ ("Short rows"), input->read->short_rows, NULL);
  lg_node_add_setting (read, "sheet", _ ("Sheet"), input->read->sheet, NULL);
  lg_node_add_setting (read, "time_zone", _ ("Time zone"), input->read->time_zone, NULL);
  add_number (read, "header_row", _ ("Header row"), input->read->header_row);
  add_number (read, "header_rows", _ ("Rows in the header"), input->read->header_rows);
  add_number (read, "skip_rows", _ ("Rows skipped below the header"), input->read->skip_rows);
  add_number (read, "footer_rows", _ ("Footer rows"), input->read->footer_rows);
  for (guint i = 0; i < input->map->len; i++)
    {
      const LgMapping *mapping = input->map->pdata[i];
      g_autofree char *value = g_strconcat (mapping->header, "=", mapping->column, NULL);
      g_autofree char *text = g_strdup_printf (
          "%s → %s", mapping->header, mapping->column != NULL ? mapping->column : _ ("ignored"));

      lg_node_add_setting (read, "map", _ ("Header"), value, text);
    }
}

static void
start_branch (Branch *branch, const char *file, const char *no_file, const LgInput *input)
{
  g_autofree char *name = file != NULL ? g_filename_display_basename (file) : g_strdup (no_file);

  branch->input = add_node (branch, LG_NODE_INPUT, name);
  branch->input->name = g_strdup (file);
  lg_node_add_setting (branch->input, "file", _ ("File"), file, NULL);
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    {
      branch->stages[stage] = add_node (branch, LG_NODE_STAGE, _ (lg_stages[stage].label));
      branch->stages[stage]->stage = stage;
    }
  if (input != NULL)
    {
      describe_input (branch, input);
      lg_stages_describe_input (branch->stages, input,
                                lg_config_find_table (branch->config, branch->table));
    }
}

static void
chain_stages (Branch *branch)
{
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    lg_pipeline_add_edge (branch->pipeline, LG_EDGE_ROWS,
                          stage > 0 ? branch->stages[stage - 1] : branch->input,
                          branch->stages[stage], branch->stages[stage]->rows_in);
}

static void
add_rejection (Branch *branch, LgStage stage, gint64 rows)
{
  if (branch->rejected == NULL)
    branch->rejected = add_node (branch, LG_NODE_REJECTED, NULL);
  lg_pipeline_add_edge (branch->pipeline, LG_EDGE_REJECTED, branch->stages[stage], branch->rejected,
                        rows);
}

static void
add_file (Branch *branch, LgNodeKind kind, const char *path, gint64 rows)
{
  LgNode *file = add_node (branch, kind, NULL);

  file->name = g_strdup (path);
  lg_node_add_setting (file, "file", _ ("File"), path, NULL);
  lg_pipeline_add_edge (
      branch->pipeline, LG_EDGE_OUTPUT,
      branch->stages[kind == LG_NODE_GUARD_LOG ? LG_STAGE_GUARDS : LG_STAGE_OUTCOME], file, rows);
}

/* A simulation ends in the table's twin. A table that nothing reaches is shown as skipped. */
static LgNode *
add_destination (Branch *branch, gboolean simulates, gboolean saves, gint64 rows)
{
  g_autofree char *name = g_strconcat (branch->table, simulates ? "__s" : "", NULL);
  LgNode *table = add_node (branch, LG_NODE_TABLE, name);

  table->name = g_steal_pointer (&name);
  table->summary = g_strdup (simulates ? _ ("Simulation table; nothing is loaded")
                             : saves   ? _ ("Stored table")
                                       : _ ("Stored table, left as it is"));
  if (!simulates && !saves)
    table->state = LG_NODE_SKIPPED;
  else
    table->rows_in = rows;
  lg_pipeline_add_edge (branch->pipeline, LG_EDGE_ROWS, branch->stages[LG_STAGE_OUTCOME], table,
                        table->rows_in);
  return table;
}

static gboolean
can_reject (const LgNode *node, const LgTable *table)
{
  for (guint i = 0; i < node->steps->len && node->state != LG_NODE_SKIPPED; i++)
    {
      const LgNodeStep *step = node->steps->pdata[i];
      const LgGuard *guard = lg_table_find_guard (table, step->code);

      if (step->enabled
          && (guard != NULL
                  ? guard->reject_below_threshold
                  : step->impact == LG_IMPACT_REMOVE_ROW || step->impact == LG_IMPACT_REMOVE_TABLE))
        return TRUE;
    }
  return FALSE;
}

static const char *
name_input_without_file (const LgInput *input)
{
  if (input->where != NULL)
    return _ ("Stored rows");
  return input->connection != NULL ? input->connection : _ ("No file chosen");
}

static void
plan_branch (Branch *branch, const LgConfig *config, const LgSource *source, const LgInput *input,
             LgMode mode)
{
  g_autoptr (LgPlan) plan = lg_pipeline_compile (config, input->table);
  const GPtrArray *steps = plan != NULL ? lg_plan_list_steps (plan) : NULL;

  start_branch (branch, input->file, name_input_without_file (input), input);
  lg_stages_foresee_derived (branch->stages, config, source->strategy, input);

  lg_node_describe_job (branch->input, source->name, source->system, mode, source->strategy,
                        source->guards);
  for (guint i = 0; steps != NULL && i < steps->len; i++)
    {
      const LgStepInfo *info = steps->pdata[i];

      if (!info->situational)
        lg_node_add_step (branch->stages[info->stage], info, lg_plan_counts_step (plan, info));
    }
  chain_stages (branch);
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    {
      if (!lg_job_mode_runs_stage (mode, stage) || (stage == LG_STAGE_GUARDS && !source->guards))
        branch->stages[stage]->state = LG_NODE_SKIPPED;
      if (can_reject (branch->stages[stage], lg_config_find_table (config, input->table))
          || (stage == LG_STAGE_RULES && input->accept->len > 0))
        add_rejection (branch, stage, -1);
    }
  if (branch->stages[LG_STAGE_GUARDS]->state != LG_NODE_SKIPPED)
    add_file (branch, LG_NODE_GUARD_LOG, NULL, -1);
  add_destination (branch, mode == LG_MODE_SIMULATION, mode == LG_MODE_SAVE, -1);
  if (mode == LG_MODE_SIMULATION)
    add_file (branch, LG_NODE_SIMULATION, NULL, -1);
}

LgPipeline *
lg_pipeline_new_for_source (const LgConfig *config, const LgSource *source, LgMode mode)
{
  LgPipeline *pipeline = lg_pipeline_new ();

  mode = lg_request_get_mode (&(LgRequest){ .kind = LG_JOB_RUN, .mode = mode }, source);
  pipeline->source = g_strdup (source->name);
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];

      if (input->table != NULL)
        plan_branch (&(Branch){ pipeline, i, input->table, config }, config, source, input, mode);
    }
  return pipeline;
}

/* A rule that has since been removed is placed by its category. */
static void
add_results (Branch *branch, const LgConfig *config, const LgTableResult *table)
{
  static const LgStage usual_stages[] = {
    [LG_CATEGORY_STRUCTURE] = LG_STAGE_READ, [LG_CATEGORY_CONSTRAINT] = LG_STAGE_RULES,
    [LG_CATEGORY_RULE] = LG_STAGE_RULES,     [LG_CATEGORY_CHECK] = LG_STAGE_RULES,
    [LG_CATEGORY_GUARD] = LG_STAGE_GUARDS,
  };
  g_autoptr (LgPlan) plan = lg_pipeline_compile (config, table->name);
  const GPtrArray *steps = plan != NULL ? lg_plan_list_steps (plan) : NULL;
  g_autoptr (GHashTable) planned = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; steps != NULL && i < steps->len; i++)
    g_hash_table_insert (planned, ((LgStepInfo *) steps->pdata[i])->code, steps->pdata[i]);
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      const LgStepInfo *known = g_hash_table_lookup (planned, rule->code);
      LgStepInfo info = { .code = rule->code,
                          .name = (char *) lg_rule_result_get_title (rule),
                          .category = rule->category,
                          .impact = rule->impact,
                          .enabled =
                              known == NULL || known->enabled || rule->status != LG_RULE_NOT_RUN,
                          .built_in = known != NULL && known->built_in };
      LgStage stage = known != NULL && known->category == rule->category
                          ? known->stage
                          : usual_stages[rule->category];

      gboolean is_counted = known != NULL ? lg_plan_counts_step (plan, known)
                                          : rule->category != LG_CATEGORY_STRUCTURE;

      lg_node_add_step (branch->stages[stage], &info, is_counted)->result = rule;
      g_hash_table_remove (planned, rule->code);
    }

  /* A result leaves out the types that found nothing. */
  for (guint i = 0; steps != NULL && table->rows.read > 0 && i < steps->len; i++)
    {
      const LgStepInfo *info = steps->pdata[i];

      if (info->stage == LG_STAGE_TYPES && g_hash_table_contains (planned, info->code)
          && lg_plan_counts_step (plan, info))
        lg_node_add_step (branch->stages[LG_STAGE_TYPES], info, TRUE);
    }
}

static gboolean
blames_a_rule (const LgResult *result)
{
  for (guint t = 0; t < result->tables->len; t++)
    {
      const GPtrArray *rules = ((const LgTableResult *) result->tables->pdata[t])->rules;

      for (guint i = 0; i < rules->len; i++)
        if (((const LgRuleResult *) rules->pdata[i])->failed_job)
          return TRUE;
    }
  return FALSE;
}

/* Every table's figures say at which stage the job stopped, but not whose doing that was. If it was
 * no rule's, no row was accepted. */
static gboolean
stopped_the_job (const LgNode *node, const LgTableResult *table, const LgResult *result)
{
  for (guint i = 0; i < node->steps->len; i++)
    {
      const LgRuleResult *rule = ((const LgNodeStep *) node->steps->pdata[i])->result;

      if (rule != NULL && rule->failed_job)
        return TRUE;
    }
  return table->stages[node->stage].status == LG_STAGE_STOPPED && table->rows.read > 0
         && !blames_a_rule (result);
}

static void
add_figures (Branch *branch, const LgTableResult *table)
{
  for (LgStage stage = 0; stage < LG_N_STAGES; stage++)
    {
      const LgStageResult *figures = &table->stages[stage];
      LgNode *node = branch->stages[stage];

      if (figures->status == LG_STAGE_SKIPPED)
        {
          node->state = LG_NODE_SKIPPED;
          continue;
        }
      node->state =
          stopped_the_job (node, table, branch->pipeline->result) ? LG_NODE_STOPPED : LG_NODE_DONE;
      node->rows_in = figures->rows_in;
      node->rows_out = figures->rows_out;
      node->seconds = figures->seconds;
      if (stage != LG_STAGE_OUTCOME && node->rows_out < node->rows_in)
        add_rejection (branch, stage, node->rows_in - node->rows_out);
    }
  if (branch->rejected != NULL)
    branch->rejected->rows_in = table->rows.rejected;
}

static void
add_outputs (Branch *branch, const LgResult *result, const LgTableResult *table)
{
  const LgRowCounts *rows = &table->rows;
  gint64 changed = rows->added + rows->updated + rows->deleted + rows->derived;
  const GPtrArray *guards = branch->stages[LG_STAGE_GUARDS]->steps;
  gint64 guarded = 0;
  LgNode *destination;

  for (guint i = 0; i < guards->len; i++)
    guarded += ((LgNodeStep *) guards->pdata[i])->result->count;
  if (result->guard_log_file != NULL && guarded > 0)
    add_file (branch, LG_NODE_GUARD_LOG, result->guard_log_file, guarded);
  destination = add_destination (branch, result->simulation_file != NULL, result->saved, changed);
  /* The zip also has the unchanged rows of each changed entity, which no result counts. */
  if (result->simulation_file != NULL)
    add_file (branch, LG_NODE_SIMULATION, result->simulation_file, -1);
  if (destination->state == LG_NODE_SKIPPED)
    return;
  add_number (destination, "added", _ ("Added"), (int) lg_row_counts_all_added (rows));
  add_number (destination, "updated", _ ("Updated"), (int) lg_row_counts_all_updated (rows));
  add_number (destination, "deleted", _ ("Deleted"), (int) rows->deleted);
  add_number (destination, "unchanged", _ ("Unchanged"), (int) rows->unchanged);
}

LgPipeline *
lg_pipeline_new_for_job (const LgConfig *config, LgResult *result)
{
  LgPipeline *pipeline = lg_pipeline_new ();

  pipeline->source = g_strdup (result->source);
  pipeline->result = lg_result_ref (result);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];
      Branch branch = { pipeline, i, table->name, config };

      start_branch (&branch, table->file,
                    result->action != LG_ACTION_VALIDATE && table->input == NULL
                            && table->rows.read == 0
                        ? _ ("Derived changes")
                        : _ ("Stored rows"),
                    table->input);
      lg_stages_count_derived (branch.stages, &table->rows);
      lg_node_describe_job (branch.input, result->source, result->system, result->mode,
                            result->strategy, result->guards_on);
      for (guint j = 0; j < result->overrides->len; j++)
        lg_node_add_setting (branch.input, "override", _ ("Overridden"),
                             result->overrides->pdata[j], NULL);
      branch.input->rows_out = table->rows.read;
      add_results (&branch, config, table);
      add_figures (&branch, table);
      chain_stages (&branch);
      add_outputs (&branch, result, table);
    }
  return pipeline;
}
