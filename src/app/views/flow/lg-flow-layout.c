#include "views/flow/lg-flow-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "report/lg-summary.h"

#define MARGIN 16
#define NODE_WIDTH 240
#define SIDE_GAP 56
#define SIDE_WIDTH 124
#define BRANCH_GAP 24
#define RANK_GAP 22
#define PROJECT_GAP 100
#define N_RANKS (LG_N_STAGES + 2)

char *
lg_flow_dup_time (double seconds)
{
  if (seconds < 0.001)
    return g_strdup (_ ("< 1 ms"));
  return seconds < 1 ? g_strdup_printf (_ ("%.0f ms"), seconds * 1000)
                     : g_strdup_printf (_ ("%.1f s"), seconds);
}

/* Takes @text. */
static void
add_line (LgFlowBox *box, char *text, const LgRuleResult *result)
{
  box->lines[box->n_lines++] = (LgFlowLine){ text, result };
}

/* What failed the job comes first, then what found most, then what the user wrote. */
static gint64
get_interest (const LgNodeStep *step)
{
  if (step->result == NULL)
    return step->enabled && !step->built_in && step->category >= LG_CATEGORY_RULE;
  if (step->result->failed_job)
    return G_MAXINT64;
  return lg_summary_has_findings (step->result) ? MAX (step->result->count, 1) : 0;
}

static int
compare_interest (gconstpointer a, gconstpointer b)
{
  gint64 first = get_interest (*(LgNodeStep *const *) a);
  gint64 second = get_interest (*(LgNodeStep *const *) b);

  return (second > first) - (second < first);
}

static void
add_step_lines (LgFlowBox *box, const LgNode *node)
{
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();
  guint room = LG_FLOW_MAX_LINES - 1;

  if (node->summary != NULL)
    add_line (box, g_strdup (node->summary), NULL);

  for (guint i = 0; i < node->steps->len; i++)
    if (get_interest (node->steps->pdata[i]) > 0)
      g_ptr_array_add (steps, node->steps->pdata[i]);
  g_ptr_array_sort (steps, compare_interest);

  guint n_shown = steps->len > room ? room - 1 : steps->len;
  guint n_more = steps->len - n_shown;
  for (guint i = 0; i < n_shown; i++)
    {
      const LgNodeStep *step = steps->pdata[i];

      add_line (box, g_strdup (step->name), step->result);
    }
  if (n_more > 0)
    add_line (box,
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", n_more),
                               n_more),
              NULL);
}

static void
fill_box (LgFlowBox *box, const LgNode *node)
{
  g_autofree char *rows = lg_count_format (node->rows_in);

  if (node->kind == LG_NODE_STAGE && node->state != LG_NODE_SKIPPED)
    add_step_lines (box, node);
  else if (node->kind == LG_NODE_REJECTED && node->rows_in >= 0)
    add_line (
        box,
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", node->rows_in), rows),
        NULL);
  else if (node->kind != LG_NODE_STAGE && node->summary != NULL)
    add_line (box, g_strdup (node->summary), NULL);
  box->rect.size.width = node->kind >= LG_NODE_REJECTED ? SIDE_WIDTH : NODE_WIDTH;
  box->rect.size.height =
      LG_FLOW_TITLE_HEIGHT + box->n_lines * LG_FLOW_LINE_HEIGHT + (box->n_lines > 0 ? 2 : 0);
}

static guint
get_rank (const LgNode *node)
{
  static const guint ranks[] = {
    [LG_NODE_INPUT] = 0,
    [LG_NODE_TABLE] = N_RANKS - 1,
    [LG_NODE_REJECTED] = 1 + LG_STAGE_GUARDS,
    [LG_NODE_GUARD_LOG] = 1 + LG_STAGE_OUTCOME,
    [LG_NODE_SIMULATION] = N_RANKS - 1,
  };

  return node->kind == LG_NODE_STAGE ? 1 + node->stage : ranks[node->kind];
}

/* A column for each table, with the same stages side by side, and outputs to their right. */
static void
lay_out_job (LgFlowLayout *layout)
{
  const GPtrArray *nodes = layout->pipeline->nodes;
  float heights[N_RANKS] = { 0 }, tops[N_RANKS] = { MARGIN };
  float left = MARGIN;

  for (guint i = 0; i < nodes->len; i++)
    {
      guint rank = get_rank (nodes->pdata[i]);

      heights[rank] = MAX (heights[rank], layout->boxes[i].rect.size.height);
    }
  for (guint rank = 1; rank < N_RANKS; rank++)
    tops[rank] = tops[rank - 1] + heights[rank - 1] + RANK_GAP;
  for (guint i = 0; i < nodes->len; i++)
    {
      const LgNode *node = nodes->pdata[i];
      graphene_rect_t *rect = &layout->boxes[i].rect;

      if (node->kind == LG_NODE_INPUT && i > 0)
        left = layout->width - MARGIN + BRANCH_GAP;
      rect->origin.x = left + (node->kind >= LG_NODE_REJECTED ? NODE_WIDTH + SIDE_GAP : 0);
      rect->origin.y = tops[get_rank (node)];
      layout->width = MAX (layout->width, rect->origin.x + rect->size.width + MARGIN);
    }
  layout->height = tops[N_RANKS - 1] + heights[N_RANKS - 1] + MARGIN;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer data)
{
  const float *keys = data;
  float first = keys[(*(LgNode *const *) a)->index], second = keys[(*(LgNode *const *) b)->index];

  return (first > second) - (first < second);
}

/* So that few edges cross, tables are put in the order in which sources first load them, and each
 * source at the mean position of its tables. */
static void
untangle (const LgPipeline *pipeline, GPtrArray *sources, GPtrArray *tables)
{
  g_autofree float *places = g_new0 (float, pipeline->nodes->len);
  g_autofree guint *counts = g_new0 (guint, pipeline->nodes->len);

  /* Places count up to zero, which leaves the tables that no source loads at the end. */
  float next = -(float) tables->len;

  for (guint i = 0; i < pipeline->edges->len; i++)
    {
      const LgEdge *edge = pipeline->edges->pdata[i];
      guint from = edge->from->index, to = edge->to->index;

      if (edge->kind != LG_EDGE_ROWS)
        continue;
      if (counts[to]++ == 0)
        places[to] = next++;
      places[from] += (places[to] - places[from]) / ++counts[from];
    }
  g_ptr_array_sort_with_data (sources, compare_keys, places);
  g_ptr_array_sort_with_data (tables, compare_keys, places);
}

static void
spread (LgFlowLayout *layout, const GPtrArray *column, float x)
{
  for (guint i = 0; i < column->len; i++)
    {
      graphene_rect_t *rect = &layout->boxes[((LgNode *) column->pdata[i])->index].rect;
      float middle = MARGIN + (layout->height - 2 * MARGIN) * (i + 0.5F) / column->len;

      rect->origin = GRAPHENE_POINT_INIT (x, roundf (middle - rect->size.height / 2));
    }
}

float
lg_flow_layout_get_reach (const LgFlowLayout *layout, const LgEdge *edge)
{
  float distance = fabsf (layout->boxes[edge->from->index].rect.origin.y
                          - layout->boxes[edge->to->index].rect.origin.y);

  return 24 + 0.3F * MIN (distance, 600);
}

static void
lay_out_project (LgFlowLayout *layout)
{
  const LgPipeline *pipeline = layout->pipeline;
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  float left;

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      LgNode *node = pipeline->nodes->pdata[i];

      g_ptr_array_add (node->kind == LG_NODE_SOURCE ? sources : tables, node);
    }
  untangle (pipeline, sources, tables);
  left = MARGIN + (sources->len > 0 ? NODE_WIDTH + PROJECT_GAP : 0);
  layout->height = 2 * MARGIN + 80 * MAX (sources->len, tables->len);
  layout->width = left + NODE_WIDTH + MARGIN;
  spread (layout, sources, MARGIN);
  spread (layout, tables, left);
  for (guint i = 0; i < pipeline->edges->len; i++)
    if (((LgEdge *) pipeline->edges->pdata[i])->kind == LG_EDGE_REFERENCE)
      layout->width =
          MAX (layout->width, left + NODE_WIDTH + LG_FLOW_LABEL_WIDTH + MARGIN
                                  + lg_flow_layout_get_reach (layout, pipeline->edges->pdata[i]));
}

LgFlowLayout *
lg_flow_layout_new (const LgPipeline *pipeline)
{
  LgFlowLayout *layout = g_new (LgFlowLayout, 1);

  *layout = (LgFlowLayout){ pipeline, 1, 1, g_new0 (LgFlowBox, pipeline->nodes->len) };
  for (guint i = 0; i < pipeline->nodes->len; i++)
    fill_box (&layout->boxes[i], pipeline->nodes->pdata[i]);
  if (pipeline->is_project)
    lay_out_project (layout);
  else
    lay_out_job (layout);
  return layout;
}

void
lg_flow_layout_free (LgFlowLayout *layout)
{
  for (guint i = 0; i < layout->pipeline->nodes->len; i++)
    for (guint line = 0; line < layout->boxes[i].n_lines; line++)
      g_free (layout->boxes[i].lines[line].text);
  g_free (layout->boxes);
  g_free (layout);
}
