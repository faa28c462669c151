#include "widgets/charts/lg-pair-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "widgets/charts/lg-chart-paint.h"

#define HISTOGRAM_HEIGHT 130
#define LEAST_WIDTH 80
#define WIDEST_BAR 32.0
#define LEVEL_BAR 6
#define SAMPLE_SIZE 10
#define GAP 6

typedef struct
{
  GArray *bars;
  double x, step; /* as last drawn */
} Histogram;

static void
histogram_free (gpointer data)
{
  g_array_unref (((Histogram *) data)->bars);
  g_free (data);
}

static void
use_colour_for (GtkWidget *chart, cairo_t *cr, LgTime time)
{
  if (time == LG_THIS_TIME)
    lg_chart_use_colour (chart, cr);
  else
    lg_chart_use_ink (chart, cr, LG_INK_PAST);
}

static const LgSharePair *
get_bar (const Histogram *histogram, guint index)
{
  return &g_array_index (histogram->bars, LgSharePair, index);
}

/* As many as fit. */
static void
draw_bar_labels (GtkWidget *chart, cairo_t *cr, const Histogram *histogram, int width, int height)
{
  double taken = -GAP * 2;

  lg_chart_use_ink (chart, cr, LG_INK_TEXT);
  for (guint i = 0; i < histogram->bars->len; i++)
    {
      g_autoptr (PangoLayout) text =
          lg_chart_text_new (chart, get_bar (histogram, i)->label, width);
      int wide = lg_chart_text_get_width (text);
      double left = histogram->x + histogram->step * (i + 0.5) - wide / 2.0;

      if (left < taken + GAP * 2 || left + wide > width)
        continue;
      lg_chart_text_draw (text, cr, left, height, 0, 1);
      lg_chart_fill (cr, left + wide / 2.0, height - lg_chart_text_get_height (text) - 3, 1, 3);
      taken = left + wide;
    }
}

static void
draw_histogram (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  GtkWidget *chart = GTK_WIDGET (area);
  Histogram *histogram = data;
  guint n_times = isnan (get_bar (histogram, 0)->shares[LG_LAST_TIME]) ? 1 : LG_N_TIMES;
  g_autofree char *highest = NULL;
  g_autoptr (PangoLayout) text = NULL;
  double most = 0.01, top, base, wide;

  for (guint i = 0; i < histogram->bars->len; i++)
    for (guint time = 0; time < n_times; time++)
      most = fmax (most, get_bar (histogram, i)->shares[time]);
  highest = lg_unit_format (LG_UNIT_SHARE, most);
  text = lg_chart_text_new (chart, highest, width);
  top = lg_chart_text_get_height (text) / 2.0;
  base = height - 2 * top - 4;
  histogram->x = lg_chart_text_get_width (text) + GAP;
  histogram->step = (width - histogram->x) / histogram->bars->len;
  wide = floor (CLAMP ((histogram->step - GAP) / n_times, 1, WIDEST_BAR));

  lg_chart_use_ink (chart, cr, LG_INK_TEXT);
  lg_chart_text_draw (text, cr, 0, top, 0, 0.5);
  lg_chart_use_ink (chart, cr, LG_INK_FAINT);
  lg_chart_fill (cr, histogram->x, top, width - histogram->x, 1);
  lg_chart_fill (cr, histogram->x, base, width - histogram->x, 1);
  for (guint i = 0; i < histogram->bars->len; i++)
    for (guint time = 0; time < n_times; time++)
      {
        double share = get_bar (histogram, i)->shares[time];
        double tall = MAX (round (share / most * (base - top)), 2);

        use_colour_for (chart, cr, time);
        if (share > 0)
          lg_chart_fill (cr,
                         histogram->x + histogram->step * (i + 0.5) + wide * (time - n_times / 2.0),
                         base - tall, wide, tall);
      }
  draw_bar_labels (chart, cr, histogram, width, height);
}

static void
append_bar (GString *text, const LgSharePair *bar)
{
  g_autofree char *now = lg_unit_format (LG_UNIT_SHARE, fmax (bar->shares[LG_THIS_TIME], 0));
  g_autofree char *last = lg_unit_format (LG_UNIT_SHARE, fmax (bar->shares[LG_LAST_TIME], 0));

  if (isnan (bar->shares[LG_LAST_TIME]))
    g_string_append_printf (text, "%s: %s", bar->label, now);
  else
    g_string_append_printf (text, _ ("%s: %s, last time %s"), bar->label, now, last);
}

static gboolean
on_query_tooltip (GtkWidget *chart, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  const Histogram *histogram)
{
  double place = (x - histogram->x) / MAX (histogram->step, 1);
  g_autoptr (GString) text = g_string_new (NULL);

  append_bar (text, get_bar (histogram, (guint) CLAMP (place, 0, histogram->bars->len - 1)));
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

GtkWidget *
lg_histogram_new (const char *column, GArray *bars)
{
  Histogram *histogram = g_new0 (Histogram, 1);
  g_autofree char *name = g_strdup_printf (_ ("Histogram of “%s”"), column);
  g_autoptr (GString) values = g_string_new (NULL);
  GtkWidget *chart;

  histogram->bars = g_array_ref (bars);
  for (guint i = 0; i < bars->len; i++)
    append_bar (g_string_append (values, i > 0 ? "; " : ""), get_bar (histogram, i));
  chart = lg_chart_area_new (name, values->str, "accent", LEAST_WIDTH, HISTOGRAM_HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (chart), draw_histogram, histogram,
                                  histogram_free);
  gtk_widget_set_has_tooltip (chart, TRUE);
  g_signal_connect (chart, "query-tooltip", G_CALLBACK (on_query_tooltip), histogram);
  return chart;
}

static void
draw_bar_pair (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const double *lengths = data;

  for (guint time = 0; time < LG_N_TIMES; time++)
    {
      use_colour_for (GTK_WIDGET (area), cr, time);
      if (lengths[time] > 0)
        lg_chart_fill (cr, 0, time * (LEVEL_BAR + 1), MAX (lengths[time] * width, 2), LEVEL_BAR);
    }
}

GtkWidget *
lg_bar_pair_new (const double *lengths)
{
  GtkWidget *chart = lg_chart_area_new (NULL, NULL, "accent", LEAST_WIDTH, 2 * LEVEL_BAR + 1);

  gtk_widget_set_hexpand (chart, TRUE);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (chart), draw_bar_pair,
                                  g_memdup2 (lengths, LG_N_TIMES * sizeof *lengths), g_free);
  return chart;
}

static void
draw_sample (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer time)
{
  use_colour_for (GTK_WIDGET (area), cr, GPOINTER_TO_UINT (time));
  lg_chart_fill (cr, 0, 0, width, height);
}

GtkWidget *
lg_time_legend_new (LgTime time, const char *text)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, GAP);
  GtkWidget *sample = lg_chart_area_new (NULL, NULL, "accent", SAMPLE_SIZE, SAMPLE_SIZE);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (sample), draw_sample, GUINT_TO_POINTER (time),
                                  NULL);
  g_object_set (sample, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_widget_set_hexpand (box, FALSE);
  gtk_box_append (GTK_BOX (box), sample);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", text, "css-classes",
                                               (const char *[]){ "note", NULL }, NULL));
  return box;
}
