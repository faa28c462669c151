#include "pages/jobs/lg-charts.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-log.h"
#include "core/lg-job-words.h"
#include "widgets/lg-basics.h"

#define TRACK_ALPHA 0.15
#define BAR_HEIGHT 8
/* Leaves room past the mark, so that a bar that reaches it is seen to. */
#define THRESHOLD_ROOM 1.25

#define TREND_JOBS LG_JOB_LOG_PER_SOURCE
#define TREND_WIDTH 160
#define TREND_HEIGHT 22

typedef struct
{
  guint n_values;
  double values[TREND_JOBS];
} Series;

static void
paint (GtkWidget *widget, cairo_t *cr, double alpha, graphene_rect_t area)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * alpha);
  cairo_rectangle (cr, area.origin.x, area.origin.y, area.size.width, area.size.height);
  cairo_fill (cr);
}

/* The series holds the count, then the threshold. */
static void
draw_threshold (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const double *values = ((Series *) data)->values;
  GtkWidget *widget = GTK_WIDGET (area), *parent = gtk_widget_get_parent (widget);
  double scale = width / MAX (values[0], values[1] * THRESHOLD_ROOM);
  int top = (height - BAR_HEIGHT) / 2;
  int length = values[0] > 0 ? MAX ((int) (values[0] * scale), 2) : 0;
  int mark = MAX ((int) (values[1] * scale) - 1, 0);

  paint (parent, cr, TRACK_ALPHA, GRAPHENE_RECT_INIT (0, top, width, BAR_HEIGHT));
  paint (widget, cr, 1, GRAPHENE_RECT_INIT (0, top, length, BAR_HEIGHT));
  paint (parent, cr, 1, GRAPHENE_RECT_INIT (mark, 0, 2, height));
}

static void
draw_series (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Series *series = data;
  GtkWidget *widget = GTK_WIDGET (area);
  int step = width / (int) MAX (series->n_values, TREND_JOBS / 2);
  double highest = 1;

  for (guint i = 0; i < series->n_values; i++)
    highest = MAX (highest, series->values[i]);
  paint (gtk_widget_get_parent (widget), cr, TRACK_ALPHA,
         GRAPHENE_RECT_INIT (0, height - 1, width, 1));
  for (guint i = 0; i < series->n_values; i++)
    {
      int left = width - (int) (series->n_values - i) * step + 2;
      int tall = MAX ((int) (series->values[i] / highest * height), series->values[i] > 0 ? 2 : 1);

      paint (widget, cr, i + 1 == series->n_values ? 1 : 0.55,
             GRAPHENE_RECT_INIT (left, height - tall, step - 2, tall));
    }
}

static GtkWidget *
drawing_new (GtkDrawingAreaDrawFunc draw, const Series *series, int height, const char *css_class)
{
  GtkDrawingArea *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", height, "content-width", TREND_WIDTH,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (area), css_class);
  gtk_drawing_area_set_draw_func (area, draw, g_memdup2 (series, sizeof *series), g_free);
  return GTK_WIDGET (area);
}

GtkWidget *
lg_threshold_bar_new (const LgRuleResult *guard)
{
  Series series = { 2, { (double) guard->count, (double) MAX (guard->threshold, 1) } };

  return drawing_new (draw_threshold, &series, 2 * BAR_HEIGHT,
                      guard->failed_job ? "error" : (guard->overridden ? "warning" : "accent"));
}

static void
append_series (GtkBox *box, const char *title, const Series *series, const char *css_class)
{
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *label = lg_label_new (title, "note");
  g_autoptr (GString) figures = g_string_new (NULL);
  g_autofree char *latest = NULL;
  g_autofree char *tooltip = NULL;

  for (guint i = 0; i < series->n_values; i++)
    {
      g_free (latest);
      latest = lg_count_format ((gint64) series->values[i]);
      g_string_append_printf (figures, "%s%s", i > 0 ? " · " : "", latest);
    }
  tooltip = g_strdup_printf (_ ("%s, oldest job first: %s"), title, figures->str);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (line, label);
  gtk_box_append (line,
                  g_object_new (GTK_TYPE_LABEL, "label", latest, "css-classes",
                                (const char *[]){ "caption-heading", "numeric", NULL }, NULL));
  gtk_box_append (box, GTK_WIDGET (line));
  gtk_box_append (box, drawing_new (draw_series, series, TREND_HEIGHT, css_class));
  gtk_widget_set_tooltip_text (gtk_widget_get_last_child (GTK_WIDGET (box)), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  tooltip, -1);
}

GtkWidget *
lg_trend_chart_new (const char *title, const GPtrArray *results)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                              "hexpand", FALSE, NULL);
  Series rows = { 0 }, findings = { 0 };

  for (guint i = results->len - MIN (results->len, TREND_JOBS); i < results->len; i++)
    {
      const LgResult *result = g_ptr_array_index (results, i);

      rows.values[rows.n_values++] = (double) lg_result_sum_rows (result).read;
      findings.values[findings.n_values++] = (double) lg_job_count_findings (result);
    }
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 16, "css-classes",
                                     (const char *[]){ "heading", NULL }, NULL));
  append_series (box, _ ("Rows read"), &rows, "accent");
  append_series (box, _ ("Findings"), &findings, "warning");
  return GTK_WIDGET (box);
}
