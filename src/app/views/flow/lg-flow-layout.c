#include "views/flow/lg-flow-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "report/lg-summary.h"

#define MARGIN 16
#define NODE_WIDTH 270
#define SIDE_GAP 56
#define SIDE_WIDTH 124
#define BRANCH_GAP 24
#define RANK_GAP 22
#define PROJECT_GAP 80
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

/* A list wraps between its items, so that no count is parted from its noun. */
static void
add_list_line (LgFlowBox *box, const char *list)
{
  GString *text = g_string_new (list);

  if (strstr (list, " · ") != NULL)
    {
      g_string_replace (text, " ", "\u00a0", 0);
      g_string_replace (text, "·\u00a0", "· ", 0);
    }
  add_line (box, g_string_free (text, FALSE), NULL);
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
  guint room = LG_FLOW_MAX_LINES - 2;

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
  if (n_more > 0 && box->lines[box->n_lines - 1].result == NULL)
    add_line (box, g_strdup ("…"), NULL);
  else if (n_more > 0)
    add_line (box,
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more with findings",
                                            "and %u more with findings", n_more),
                               n_more),
              NULL);
}

/* A side box is as wide as its title. Any other text wraps, and the box grows with it. */
static void
measure_box (LgFlowBox *box, const LgNode *node, PangoLayout *text)
{
  const float insets = LG_FLOW_TEXT_INSET + LG_FLOW_END_INSET;
  graphene_size_t title =
      lg_flow_text_set (text, node->title, LG_FLOW_TITLE_SIZE, TRUE, NODE_WIDTH - insets);
  float width =
      node->kind >= LG_NODE_REJECTED ? MAX (SIDE_WIDTH, title.width + insets + 1) : NODE_WIDTH;
  float bottom = LG_FLOW_TITLE_HEIGHT / 2.0F + title.height + 1
                 - title.height / (2.0F * pango_layout_get_line_count (text));

  for (LgFlowLine *line = box->lines; line < box->lines + box->n_lines; line++)
    {
      g_autofree char *count = line->result != NULL ? lg_count_format (line->result->count) : NULL;

      line->top = bottom;
      line->room = width - insets;
      if (count != NULL)
        line->room -= 8 + lg_flow_text_set (text, count, LG_FLOW_SMALL_SIZE, TRUE, width).width;
      bottom += lg_flow_text_set (text, line->text, LG_FLOW_SMALL_SIZE, FALSE, line->room).height;
    }
  box->rect.size = GRAPHENE_SIZE_INIT (width, MAX (LG_FLOW_TITLE_HEIGHT, ceilf (bottom) + 4));
}

static void
fill_box (LgFlowBox *box, const LgNode *node)
{
  g_autofree char *rows = lg_count_format (node->rows_in);
  g_autofree char *rules = lg_node_describe_rules (node);

  if (node->kind == LG_NODE_STAGE && node->state == LG_NODE_SKIPPED)
    return;
  if (node->kind == LG_NODE_INPUT)
    add_line (box, g_strdup_printf (_ ("For the table “%s”"), node->table), NULL);
  if (node->summary != NULL)
    add_list_line (box, node->summary);
  if (rules != NULL)
    add_list_line (box, rules);
  if (node->kind == LG_NODE_STAGE)
    add_step_lines (box, node);
  else if (node->kind == LG_NODE_REJECTED && node->rows_in >= 0)
    add_line (
        box,
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", node->rows_in), rows),
        NULL);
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
  float left, tallest = 0;

  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      LgNode *node = pipeline->nodes->pdata[i];

      g_ptr_array_add (node->kind == LG_NODE_SOURCE ? sources : tables, node);
      tallest = MAX (tallest, layout->boxes[i].rect.size.height);
    }
  untangle (pipeline, sources, tables);
  left = MARGIN + (sources->len > 0 ? NODE_WIDTH + PROJECT_GAP : 0);
  layout->height = 2 * MARGIN + (tallest + RANK_GAP) * MAX (sources->len, tables->len);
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
lg_flow_layout_new (const LgPipeline *pipeline, const char *font_family)
{
  LgFlowLayout *layout = g_new (LgFlowLayout, 1);

  *layout = (LgFlowLayout){ pipeline, 1, 1, lg_flow_text_new (font_family),
                            g_new0 (LgFlowBox, pipeline->nodes->len) };
  for (guint i = 0; i < pipeline->nodes->len; i++)
    {
      fill_box (&layout->boxes[i], pipeline->nodes->pdata[i]);
      measure_box (&layout->boxes[i], pipeline->nodes->pdata[i], layout->text);
    }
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
  g_object_unref (layout->text);
  g_free (layout->boxes);
  g_free (layout);
}
