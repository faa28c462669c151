#include "config.h"

#include "forms/lg-wrap-box.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-controls.h"

#define GAP 4

static int
get_width (GtkWidget *child, int available)
{
  int minimum, natural;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &natural, NULL, NULL);
  return MAX (minimum, MIN (natural, available));
}

/* Returns: the first child of the next line. */
static GtkWidget *
measure_line (GtkWidget *child, int width, int *height)
{
  *height = 0;
  for (int x = 0; child != NULL; child = gtk_widget_get_next_sibling (child))
    {
      int child_width = get_width (child, width), child_height;

      if (!gtk_widget_should_layout (child))
        continue;
      if (x > 0 && x + child_width > width)
        break;
      gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, child_width, NULL, &child_height, NULL,
                          NULL);
      *height = MAX (*height, child_height);
      x += child_width + GAP;
    }
  return child;
}

static void
measure (GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (box);
  int total = -GAP;

  *minimum = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    for (; child != NULL; child = gtk_widget_get_next_sibling (child))
      {
        *minimum = MAX (*minimum, get_width (child, 0));
        total += get_width (child, G_MAXINT) + GAP;
      }
  else
    for (int height; child != NULL; *minimum = total)
      {
        child = measure_line (child, for_size < 0 ? G_MAXINT / 2 : for_size, &height);
        total += height + GAP;
      }
  *natural = MAX (total, 0);
}

static void
allocate (GtkWidget *box, int width, int height, int baseline)
{
  gboolean mirrored = gtk_widget_get_direction (box) == GTK_TEXT_DIR_RTL;
  GtkWidget *child = gtk_widget_get_first_child (box);

  for (int y = 0, line_height; child != NULL; y += line_height + GAP)
    {
      GtkWidget *next_line = measure_line (child, width, &line_height);

      for (int x = 0; child != next_line; child = gtk_widget_get_next_sibling (child))
        if (gtk_widget_should_layout (child))
          {
            int size = get_width (child, width);
            GtkAllocation place = { mirrored ? width - x - size : x, y, size, line_height };

            gtk_widget_size_allocate (child, &place, -1);
            x += size + GAP;
          }
    }
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *box)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

GtkWidget *
lg_wrap_box_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_set_layout_manager (box, gtk_custom_layout_new (get_request_mode, measure, allocate));
  gtk_widget_set_hexpand (box, TRUE);
  return box;
}

static void
on_remove_clicked (GtkWidget *button, gpointer data)
{
  void (*removed) (gpointer, GtkWidget *) = g_object_get_data (G_OBJECT (button), "removed");

  removed (data, gtk_widget_get_parent (button));
}

GtkWidget *
lg_chip_new (const char *text, void (*removed) (gpointer data, GtkWidget *chip), gpointer data)
{
  g_autofree char *name = g_strdup_printf (_ ("Remove %s"), text);
  GtkWidget *chip = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = lg_icon_button_new ("window-close-symbolic", name);

  gtk_widget_add_css_class (chip, "value-chip");
  gtk_box_append (GTK_BOX (chip), g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                                PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL));
  gtk_box_append (GTK_BOX (chip), button);
  g_object_set_data (G_OBJECT (button), "removed", removed);
  g_signal_connect (button, "clicked", G_CALLBACK (on_remove_clicked), data);
  return chip;
}
