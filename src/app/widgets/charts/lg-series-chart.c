#include "widgets/charts/lg-series-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/lg-job-words.h"
#include "widgets/charts/lg-chart-paint.h"

#define SMALL_WIDTH 150
#define SMALL_HEIGHT 34
#define LARGE_HEIGHT 104
#define MARK_RADIUS 4.0
#define GAP 6
#define WIDEST_BAR 28.0

typedef struct
{
  char *title;
  LgUnit unit;
  LgChartSize size;
  gboolean has_bars;
  GArray *figures;            /* LgPastFigure */
  double bottom, top;         /* the values at the plot's edges */
  double low, high;           /* of a line's usual range */
  double x, y, width, height; /* of the plot, as last drawn */
} Series;

static void
clear_figure (gpointer data)
{
  g_free (((LgPastFigure *) data)->label);
}

static void
series_free (gpointer data)
{
  Series *series = data;

  g_free (series->title);
  g_array_unref (series->figures);
  g_free (series);
}

static const LgPastFigure *
get_figure (const Series *series, guint index)
{
  return &g_array_index (series->figures, LgPastFigure, index);
}

static void
add_figure (Series *series, const char *label, double value)
{
  LgPastFigure figure = { g_strdup (label), 0, value };

  series->bottom = fmin (series->bottom, value);
  series->top = fmax (series->top, value);
  g_array_append_val (series->figures, figure);
}

static Series *
series_new (const char *title, LgUnit unit, LgChartSize size, const LgPastFigure *figures, guint n)
{
  Series *series = g_new (Series, 1);

  *series = (Series){ g_strdup (title), unit, size, .bottom = INFINITY, .top = -INFINITY };
  series->figures = g_array_new (FALSE, FALSE, sizeof (LgPastFigure));
  g_array_set_clear_func (series->figures, clear_figure);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *label = lg_delivery_dup_title (figures[i].job, figures[i].label);

      add_figure (series, label, figures[i].value);
    }
  return series;
}

static double
get_x (const Series *series, guint index)
{
  return series->x + series->width * (index + 0.5) / series->figures->len;
}

static double
get_y (const Series *series, double value)
{
  double span = series->top - series->bottom;

  return series->y + series->height * (span > 0 ? (series->top - value) / span : 1);
}

static PangoLayout *
value_text_new (GtkWidget *chart, const Series *series, double value, int most_width)
{
  g_autofree char *text = lg_unit_format (series->unit, value);

  return lg_chart_text_new (chart, text, most_width);
}

/* The plot is what the labels leave. */
static void
draw_axes (GtkWidget *chart, cairo_t *cr, Series *series, int width, int height)
{
  guint last = series->figures->len - 1;
  g_autoptr (PangoLayout) top = value_text_new (chart, series, series->top, width / 3);
  g_autoptr (PangoLayout) bottom = value_text_new (chart, series, series->bottom, width / 3);
  g_autoptr (PangoLayout) start =
      lg_chart_text_new (chart, get_figure (series, 0)->label, width / 3);
  g_autoptr (PangoLayout) end =
      lg_chart_text_new (chart, get_figure (series, last)->label, width / 3);
  int line = lg_chart_text_get_height (top);

  series->x = MAX (lg_chart_text_get_width (top), lg_chart_text_get_width (bottom)) + GAP;
  series->y = line / 2.0;
  series->width = width - series->x - MARK_RADIUS;
  series->height = height - series->y - line - GAP;

  lg_chart_use_ink (chart, cr, LG_INK_FAINT);
  lg_chart_fill (cr, series->x, series->y, series->width, 1);
  lg_chart_fill (cr, series->x, series->y + series->height, series->width, 1);
  lg_chart_use_ink (chart, cr, LG_INK_TEXT);
  if (series->top > series->bottom)
    lg_chart_text_draw (top, cr, series->x - GAP, series->y, 1, 0.5);
  lg_chart_text_draw (bottom, cr, series->x - GAP, series->y + series->height, 1, 0.5);
  for (guint side = last > 0 ? 0 : 1; side < 2; side++)
    {
      PangoLayout *label = side == 0 ? start : end;
      double half = lg_chart_text_get_width (label) / 2.0;

      lg_chart_text_draw (label, cr,
                          CLAMP (get_x (series, side * last), series->x + half, width - half),
                          height, 0.5, 1);
    }
}

static void
draw_dot (cairo_t *cr, double x, double y, double radius)
{
  cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
draw_line (GtkWidget *chart, cairo_t *cr, const Series *series)
{
  guint last = series->figures->len - 1;
  double band = get_y (series, series->high);

  lg_chart_use_ink (chart, cr, LG_INK_FAINT);
  lg_chart_fill (cr, series->x, band - 3, series->width, get_y (series, series->low) - band + 6);

  lg_chart_use_ink (chart, cr, LG_INK_TEXT);
  cairo_set_line_width (cr, 1);
  for (guint i = 0; i < last; i++)
    cairo_line_to (cr, get_x (series, i), get_y (series, get_figure (series, i)->value));
  cairo_stroke (cr);
  for (guint i = 0; i < last; i++)
    draw_dot (cr, get_x (series, i), get_y (series, get_figure (series, i)->value),
              series->size == LG_CHART_LARGE ? 2.5 : 1.5);

  lg_chart_use_colour (chart, cr);
  cairo_set_line_width (cr, 1.5);
  for (guint i = last - MIN (last, 1); i <= last; i++)
    cairo_line_to (cr, get_x (series, i), get_y (series, get_figure (series, i)->value));
  cairo_stroke (cr);
  draw_dot (cr, get_x (series, last), get_y (series, get_figure (series, last)->value),
            MARK_RADIUS);
}

static void
draw_bars (GtkWidget *chart, cairo_t *cr, const Series *series)
{
  double width = CLAMP (series->width / series->figures->len - 2, 1, WIDEST_BAR);
  double floor = series->y + series->height;

  for (guint i = 0; i < series->figures->len; i++)
    {
      double value = get_figure (series, i)->value;
      double tall = MAX (round (floor - get_y (series, value)), value > 0 ? 3 : 1);

      if (i + 1 == series->figures->len)
        lg_chart_use_colour (chart, cr);
      else
        lg_chart_use_ink (chart, cr, LG_INK_PAST);
      lg_chart_fill (cr, get_x (series, i) - width / 2, floor - tall, width, tall);
    }
}

/* A small line has today's value beside its mark. */
static void
draw_small_label (GtkWidget *chart, cairo_t *cr, Series *series, int width, int height)
{
  double now = get_figure (series, series->figures->len - 1)->value;
  g_autoptr (PangoLayout) text = value_text_new (chart, series, now, width / 2);
  double half = lg_chart_text_get_height (text) / 2.0;

  series->width -= lg_chart_text_get_width (text) + GAP;
  lg_chart_use_ink (chart, cr, 1);
  lg_chart_text_draw (text, cr, width, CLAMP (get_y (series, now), half, height - half), 1, 0.5);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  GtkWidget *chart = GTK_WIDGET (area);
  Series *series = data;

  series->x = 0;
  series->y = MARK_RADIUS;
  series->width = width;
  series->height = height - 2 * MARK_RADIUS;
  if (series->size == LG_CHART_LARGE)
    draw_axes (chart, cr, series, width, height);
  else if (!series->has_bars)
    draw_small_label (chart, cr, series, width, height);
  if (series->has_bars)
    draw_bars (chart, cr, series);
  else
    draw_line (chart, cr, series);
}

static void
append_figure (GString *text, const Series *series, guint index)
{
  g_autofree char *value = lg_unit_format (series->unit, get_figure (series, index)->value);

  g_string_append_printf (text, "%s: %s", get_figure (series, index)->label, value);
}

static gboolean
on_query_tooltip (GtkWidget *chart, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  const Series *series)
{
  guint n = series->figures->len;
  double place = (x - series->x) / MAX (series->width, 1) * n;
  g_autoptr (GString) text = g_string_append_c (g_string_new (series->title), '\n');

  append_figure (text, series, (guint) CLAMP (place, 0, n - 1));
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

/* Takes @series. */
static GtkWidget *
chart_new (Series *series, const char *css_class)
{
  g_autofree char *name = g_strdup_printf (_ ("Chart: %s, by delivery"), series->title);
  g_autoptr (GString) values = g_string_new (NULL);
  GtkWidget *chart;

  for (guint i = series->figures->len; i-- > 0;)
    append_figure (g_string_append (values, values->len > 0 ? "; " : ""), series, i);
  chart = lg_chart_area_new (name, values->str, css_class, SMALL_WIDTH,
                             series->size == LG_CHART_LARGE ? LARGE_HEIGHT : SMALL_HEIGHT);
  g_object_set (chart, "has-tooltip", TRUE, "hexpand", series->size == LG_CHART_LARGE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (chart), draw, series, series_free);
  g_signal_connect (chart, "query-tooltip", G_CALLBACK (on_query_tooltip), series);
  return chart;
}

GtkWidget *
lg_surprise_chart_new (const LgSurprise *surprise, LgChartSize size)
{
  Series *series = series_new (surprise->figure, surprise->unit, size,
                               (gconstpointer) surprise->past->data, surprise->past->len);

  add_figure (series, _ ("This delivery"), surprise->now);
  series->low = surprise->low;
  series->high = surprise->high;
  return chart_new (series, "warning");
}

GtkWidget *
lg_series_bars_new (const char *title, LgUnit unit, const LgPastFigure *figures, guint n_figures,
                    LgChartSize size, const char *css_class)
{
  Series *series = series_new (title, unit, size, figures, n_figures);

  series->has_bars = TRUE;
  series->bottom = 0;
  return chart_new (series, css_class);
}
