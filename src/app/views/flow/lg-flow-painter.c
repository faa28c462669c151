#include "views/flow/lg-flow-painter.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "report/lg-summary.h"

#define RADIUS 8
#define MAX_EDGE_WIDTH 14

/* libadwaita's colours, as 0xRRGGBB. An exported picture has no theme to ask. */
typedef struct
{
  guint32 background, card, border, text, faint, accent, good, warning, bad;
} Palette;

static const Palette light = { 0xfafafa, 0xffffff, 0xd0d0d0, 0x2e2e2e, 0x6b6b6b,
                               0x1c71d8, 0x1b8553, 0x9c6e03, 0xc01c28 };
static const Palette dark = { 0x242424, 0x363636, 0x555555, 0xffffff, 0xb0b0b0,
                              0x78aeed, 0x8ff0a4, 0xf8e45c, 0xff7b63 };

typedef struct
{
  cairo_t *cr;
  const LgFlowLayout *layout;
  const LgFlowStyle *style;
  const Palette *colours;
  gint64 most_rows;
} Painter;

typedef struct
{
  double size;
  guint32 colour;
  gboolean bold;
  gboolean to_left; /* x is where it ends */
  gboolean hangs;   /* y is its top, and not the middle of its first line */
  gboolean covers;  /* hides the edges behind it */
} Pen;

static void
set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

/* Returns: its width. */
static double
write_text (Painter *painter, const char *text, double x, double y, double room, Pen pen)
{
  PangoLayout *layout = painter->layout->text;
  graphene_size_t size = lg_flow_text_set (layout, text, pen.size, pen.bold, room);
  double top = pen.hangs ? y : y - size.height / (2.0 * pango_layout_get_line_count (layout));

  if (pen.covers)
    {
      set_colour (painter->cr, painter->colours->background, 1);
      cairo_rectangle (painter->cr, x, top, size.width, size.height);
      cairo_fill (painter->cr);
    }
  set_colour (painter->cr, pen.colour, 1);
  cairo_move_to (painter->cr, pen.to_left ? x - size.width : x, top);
  pango_cairo_show_layout (painter->cr, layout);
  cairo_new_path (painter->cr);
  return size.width;
}

static void
write_count (Painter *painter, gint64 count, double x, double y, Pen pen)
{
  g_autofree char *text = lg_count_format (count);

  if (count >= 0)
    write_text (painter, text, x, y, LG_FLOW_LABEL_WIDTH, pen);
}

static const graphene_rect_t *
get_rect (const Painter *painter, const LgNode *node)
{
  return &painter->layout->boxes[node->index].rect;
}

/* Strokes the current path, which ends at the base of an arrowhead that points along @angle. */
static void
stroke_edge (Painter *painter, const LgEdge *edge, double angle)
{
  cairo_t *cr = painter->cr;
  gboolean is_idle = edge->to->state == LG_NODE_SKIPPED || edge->rows == 0;
  double share = edge->rows > 0 ? sqrt ((double) edge->rows / painter->most_rows) : 0;
  double width = 1.5 + (MAX_EDGE_WIDTH - 1.5) * share, half = width / 2 + 3, x, y;
  guint32 colour = edge->kind == LG_EDGE_REJECTED           ? painter->colours->bad
                   : edge->kind == LG_EDGE_ROWS && !is_idle ? painter->colours->accent
                                                            : painter->colours->faint;

  cairo_get_current_point (cr, &x, &y);
  cairo_save (cr);
  set_colour (cr, colour, is_idle ? 0.4 : 0.6);
  cairo_set_line_width (cr, width);
  if (edge->to->state == LG_NODE_RUNNING)
    cairo_set_dash (cr, (double[]){ 5, 3 }, 2, 8 - fmod (painter->style->seconds * 24, 8));
  else if (is_idle || edge->kind == LG_EDGE_REFERENCE)
    cairo_set_dash (cr, (double[]){ 4, 3 }, 2, 0);
  cairo_stroke (cr);
  cairo_translate (cr, x, y);
  cairo_rotate (cr, angle);
  cairo_move_to (cr, 0, -half);
  cairo_line_to (cr, 7, 0);
  cairo_line_to (cr, 0, half);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
paint_reference (Painter *painter, const LgEdge *edge, gboolean as_label)
{
  const graphene_rect_t *from = get_rect (painter, edge->from), *to = get_rect (painter, edge->to);
  double x = from->origin.x + from->size.width;
  double reach = lg_flow_layout_get_reach (painter->layout, edge);
  double share = to->origin.y < from->origin.y ? 0.3 : 0.7;
  double start = from->origin.y + from->size.height * share;
  double end = to->origin.y + to->size.height * (1 - share);
  g_autofree char *label = g_strdup_printf (_ ("refers by %s"), edge->columns);

  if (as_label)
    {
      write_text (painter, label, x + reach + 7, (start + end) / 2, LG_FLOW_LABEL_WIDTH,
                  (Pen){ LG_FLOW_SMALL_SIZE, painter->colours->faint, .covers = TRUE });
      return;
    }
  cairo_move_to (painter->cr, x, start);
  cairo_curve_to (painter->cr, x + reach / 0.75, start, x + reach / 0.75, end, x + 8, end);
  stroke_edge (painter, edge, G_PI);
}

static void
paint_edge (Painter *painter, const LgEdge *edge)
{
  cairo_t *cr = painter->cr;
  const graphene_rect_t *from = get_rect (painter, edge->from), *to = get_rect (painter, edge->to);
  double right = from->origin.x + from->size.width, bottom = from->origin.y + from->size.height;
  double centre = to->origin.x + to->size.width / 2;
  Pen pen = { LG_FLOW_SMALL_SIZE,
              edge->kind == LG_EDGE_REJECTED ? painter->colours->bad : painter->colours->text };

  if (from->origin.x == to->origin.x)
    {
      cairo_move_to (cr, centre, bottom);
      cairo_line_to (cr, centre, to->origin.y - 7);
      stroke_edge (painter, edge, G_PI / 2);
      write_count (painter, edge->rows, centre + 16, to->origin.y - 11, pen);
    }
  else if (edge->kind == LG_EDGE_REJECTED)
    {
      double y = from->origin.y + LG_FLOW_TITLE_HEIGHT / 2.0;
      gboolean turns = to->origin.y > bottom;

      cairo_move_to (cr, right, y);
      if (turns)
        cairo_arc (cr, centre - 20, y + 20, 20, -G_PI / 2, 0);
      cairo_line_to (cr, turns ? centre : to->origin.x - 7, turns ? to->origin.y - 7 : y);
      stroke_edge (painter, edge, turns ? G_PI / 2 : 0);
      write_count (painter, edge->rows, right + 6, y - 14, pen);
    }
  else
    {
      double start = edge->kind == LG_EDGE_OUTPUT ? bottom - 7 : bottom - from->size.height / 2;
      double end = to->origin.y + to->size.height / 2, bend = (right + to->origin.x) / 2;

      cairo_move_to (cr, right, start);
      cairo_curve_to (cr, bend, start, bend - 7, end, to->origin.x - 7, end);
      stroke_edge (painter, edge, 0);
      write_count (painter, edge->rows, bend + 10, to->origin.y - 10, pen);
    }
}

static void
trace_card (cairo_t *cr, const graphene_rect_t *rect)
{
  double left = rect->origin.x + RADIUS, right = rect->origin.x + rect->size.width - RADIUS;
  double top = rect->origin.y + RADIUS, bottom = rect->origin.y + rect->size.height - RADIUS;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, RADIUS, -G_PI / 2, 0);
  cairo_arc (cr, right, bottom, RADIUS, 0, G_PI / 2);
  cairo_arc (cr, left, bottom, RADIUS, G_PI / 2, G_PI);
  cairo_arc (cr, left, top, RADIUS, G_PI, 3 * G_PI / 2);
  cairo_close_path (cr);
}

/* Signs are strokes around the origin: pairs of coordinates, with LIFT between strokes. */
enum
{
  LIFT = 100,
  END
};

static const gint8 tick_sign[] = { -5, 0, -2, 4, 5, -4, END };
static const gint8 cross_sign[] = { -4, -4, 4, 4, LIFT, 4, -4, -4, 4, END };
static const gint8 dash_sign[] = { -4, 0, 4, 0, END };
static const gint8 alert_sign[] = { 0, -5, 0, 1, LIFT, 0, 5, 0, 5, END };
static const gint8 run_sign[] = { -3, -5, 5, 0, -3, 5, -3, -5, END };
static const gint8 waiting_sign[] = { 0, -4, 4, 0, 0, 4, -4, 0, 0, -4, END };
static const gint8 file_sign[] = { 1, -6, -5, -6, -5, 6, 5, 6, 5, -2, 1, -6, 1, -2, 5, -2, END };
static const gint8 table_sign[] = { -6, -5, 6, -5, 6,    5,  -6, 5,  -6, -5, LIFT,
                                    -6, -1, 6, -1, LIFT, -2, -1, -2, 5,  END };

static void
paint_sign (cairo_t *cr, const gint8 *sign, double x, double y, guint32 colour)
{
  cairo_save (cr);
  for (; *sign != END; sign += *sign == LIFT ? 1 : 2)
    if (*sign == LIFT)
      cairo_new_sub_path (cr);
    else
      cairo_line_to (cr, x + sign[0], y + sign[1]);
  set_colour (cr, colour, 1);
  cairo_set_line_width (cr, 1.8);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static const gint8 *
choose_sign (const Painter *painter, const LgNode *node, guint32 *colour)
{
  const Palette *colours = painter->colours;
  const LgFlowBox *box = &painter->layout->boxes[node->index];
  gboolean has_findings = FALSE;

  for (guint i = 0; i < box->n_lines; i++)
    has_findings |= box->lines[i].result != NULL;
  *colour = node->state == LG_NODE_SKIPPED ? colours->faint : colours->accent;
  if (node->kind == LG_NODE_REJECTED || node->state == LG_NODE_STOPPED)
    {
      *colour = colours->bad;
      return cross_sign;
    }
  if (node->kind != LG_NODE_STAGE)
    return node->kind == LG_NODE_TABLE ? table_sign : file_sign;
  if (node->state == LG_NODE_DONE)
    {
      /* While the job runs, a stage is only known to be over. */
      if (painter->layout->pipeline->result != NULL)
        *colour = has_findings ? colours->warning : colours->good;
      return has_findings ? alert_sign : tick_sign;
    }
  if (node->state == LG_NODE_RUNNING)
    return run_sign;
  *colour = colours->faint;
  return node->state == LG_NODE_SKIPPED ? dash_sign : waiting_sign;
}

static void
paint_card (Painter *painter, const LgNode *node, guint32 tint)
{
  cairo_t *cr = painter->cr;
  const graphene_rect_t *rect = get_rect (painter, node);
  gboolean selected = node == painter->style->selected;
  gboolean stands_out = node->state == LG_NODE_STOPPED || node->state == LG_NODE_RUNNING;
  gboolean skipped = node->state == LG_NODE_SKIPPED;

  cairo_save (cr);
  trace_card (cr, rect);
  set_colour (cr, skipped ? painter->colours->background : painter->colours->card, 1);
  cairo_fill_preserve (cr);
  set_colour (cr, tint, !skipped && (stands_out || node->kind != LG_NODE_STAGE) ? 0.09 : 0);
  cairo_fill_preserve (cr);
  set_colour (cr,
              selected     ? painter->colours->accent
              : stands_out ? tint
                           : painter->colours->border,
              1);
  cairo_set_line_width (cr, selected || stands_out ? 2 : 1);
  cairo_set_dash (cr, (double[]){ 4, 3 }, skipped ? 2 : 0, 0);
  cairo_stroke_preserve (cr);
  cairo_clip (cr);
  cairo_rectangle (cr, rect->origin.x, rect->origin.y, rect->size.width * MAX (node->fraction, 0),
                   rect->size.height);
  set_colour (cr, tint, 0.22);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* What a stage says at the end of its title. */
static char *
dup_remark (const LgNode *node)
{
  if (node->state != LG_NODE_PLANNED && node->state != LG_NODE_DONE)
    return g_strdup (_ (lg_node_states[node->state].label));
  return node->seconds >= 0 ? lg_flow_dup_time (node->seconds) : g_strdup ("");
}

static void
paint_node (Painter *painter, const LgNode *node)
{
  const Palette *colours = painter->colours;
  const LgFlowBox *box = &painter->layout->boxes[node->index];
  double left = box->rect.origin.x + LG_FLOW_TEXT_INSET;
  double right = box->rect.origin.x + box->rect.size.width - LG_FLOW_END_INSET;
  double y = box->rect.origin.y + LG_FLOW_TITLE_HEIGHT / 2.0;
  g_autofree char *remark = node->kind == LG_NODE_STAGE ? dup_remark (node) : g_strdup ("");
  guint32 tint;
  const gint8 *sign = choose_sign (painter, node, &tint);

  paint_card (painter, node, tint);
  paint_sign (painter->cr, sign, left - 14, y, tint);

  double taken = write_text (painter, node->title, left, y, right - left,
                             (Pen){ LG_FLOW_TITLE_SIZE,
                                    node->state == LG_NODE_SKIPPED ? colours->faint : colours->text,
                                    node->state != LG_NODE_SKIPPED });
  write_text (painter, remark, right, y, right - left - taken - 8,
              (Pen){ LG_FLOW_SMALL_SIZE,
                     node->state == LG_NODE_STOPPED ? colours->bad : colours->faint,
                     .to_left = TRUE });
  for (const LgFlowLine *line = box->lines; line < box->lines + box->n_lines; line++)
    {
      const LgRuleResult *result = line->result;

      y = box->rect.origin.y + line->top;
      write_text (painter, line->text, left, y, line->room,
                  (Pen){ LG_FLOW_SMALL_SIZE, result != NULL ? colours->text : colours->faint,
                         .hangs = TRUE });
      if (result != NULL)
        write_count (painter, result->count, right, y,
                     (Pen){ LG_FLOW_SMALL_SIZE,
                            lg_summary_is_mild (result) ? colours->warning : colours->bad,
                            .bold = TRUE, .to_left = TRUE, .hangs = TRUE });
    }
}

void
lg_flow_paint (cairo_t *cr, const LgFlowLayout *layout, const LgFlowStyle *style)
{
  const LgPipeline *pipeline = layout->pipeline;
  Painter painter = { cr, layout, style, style->dark ? &dark : &light, 1 };

  if (style->opaque)
    {
      set_colour (cr, painter.colours->background, 1);
      cairo_paint (cr);
    }
  for (guint i = 0; i < pipeline->edges->len; i++)
    painter.most_rows = MAX (painter.most_rows, ((LgEdge *) pipeline->edges->pdata[i])->rows);
  for (guint i = 0; i < pipeline->edges->len; i++)
    if (((LgEdge *) pipeline->edges->pdata[i])->kind == LG_EDGE_REFERENCE)
      paint_reference (&painter, pipeline->edges->pdata[i], FALSE);
    else
      paint_edge (&painter, pipeline->edges->pdata[i]);
  for (guint i = 0; i < pipeline->edges->len; i++)
    if (((LgEdge *) pipeline->edges->pdata[i])->kind == LG_EDGE_REFERENCE)
      paint_reference (&painter, pipeline->edges->pdata[i], TRUE);
  for (guint i = 0; i < pipeline->nodes->len; i++)
    paint_node (&painter, pipeline->nodes->pdata[i]);
}
