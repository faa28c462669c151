#include "widgets/charts/lg-chart-paint.h"

#include <math.h>

GtkWidget *
lg_chart_area_new (const char *name, const char *description, const char *css_class, int width,
                   int height)
{
  GtkWidget *area = g_object_new (
      GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height, "valign",
      GTK_ALIGN_CENTER, "accessible-role",
      name != NULL ? GTK_ACCESSIBLE_ROLE_IMG : GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (area, css_class);
  if (name != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  return area;
}

static void
use_colour_of (GtkWidget *widget, cairo_t *cr, double alpha)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

void
lg_chart_use_colour (GtkWidget *chart, cairo_t *cr)
{
  use_colour_of (chart, cr, 1);
}

void
lg_chart_use_ink (GtkWidget *chart, cairo_t *cr, double alpha)
{
  use_colour_of (gtk_widget_get_parent (chart), cr, alpha);
}

void
lg_chart_fill (cairo_t *cr, double x, double y, double width, double height)
{
  cairo_rectangle (cr, round (x), round (y), round (width), round (height));
  cairo_fill (cr);
}

PangoLayout *
lg_chart_text_new (GtkWidget *chart, const char *text, int most_width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (chart, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  if (lg_chart_text_get_width (layout) > most_width)
    {
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
      pango_layout_set_width (layout, MAX (most_width, 1) * PANGO_SCALE);
    }
  return layout;
}

int
lg_chart_text_get_width (PangoLayout *text)
{
  int width;

  pango_layout_get_pixel_size (text, &width, NULL);
  return width;
}

int
lg_chart_text_get_height (PangoLayout *text)
{
  int height;

  pango_layout_get_pixel_size (text, NULL, &height);
  return height;
}

void
lg_chart_text_draw (PangoLayout *text, cairo_t *cr, double x, double y, double xalign,
                    double yalign)
{
  cairo_move_to (cr, round (x - xalign * lg_chart_text_get_width (text)),
                 round (y - yalign * lg_chart_text_get_height (text)));
  pango_cairo_show_layout (cr, text);
  cairo_new_path (cr);
}
