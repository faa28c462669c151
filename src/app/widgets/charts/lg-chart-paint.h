/* What all charts draw with. A chart's own colour, which a CSS class gives it, marks what matters.
 * The rest is in its parent's colour, so that both follow the theme. */
#pragma once

#include <gtk/gtk.h>

#define LG_INK_FAINT 0.12
#define LG_INK_PAST 0.4
#define LG_INK_TEXT 0.75

/* Returns: (transfer floating): an image to a screen reader, if it has a @name. */
GtkWidget *lg_chart_area_new (const char *name, const char *description, const char *css_class,
                              int width, int height);

void lg_chart_use_colour (GtkWidget *chart, cairo_t *cr);
void lg_chart_use_ink (GtkWidget *chart, cairo_t *cr, double alpha);
void lg_chart_fill (cairo_t *cr, double x, double y, double width, double height);

/* Returns: (transfer full): a line of small text, shortened to @most_width. */
PangoLayout *lg_chart_text_new (GtkWidget *chart, const char *text, int most_width);
int lg_chart_text_get_width (PangoLayout *text);
int lg_chart_text_get_height (PangoLayout *text);

/* @xalign and @yalign say which point of the text is at @x and @y. */
void lg_chart_text_draw (PangoLayout *text, cairo_t *cr, double x, double y, double xalign,
                         double yalign);
