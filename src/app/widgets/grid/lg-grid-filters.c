#include "widgets/grid/lg-grid-filters.h"

#include <glib/gi18n-lib.h>

#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define MAX_VALUE_CHARACTERS 100
#define MAX_CHIP_CHARACTERS 40

GPtrArray *
lg_grid_filters_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lg_value_filter_free);
}

GPtrArray *
lg_grid_filters_copy (const GPtrArray *filters, int except)
{
  GPtrArray *copy = lg_grid_filters_new ();

  for (guint i = 0; i < filters->len; i++)
    if ((int) ((const LgValueFilter *) filters->pdata[i])->column != except)
      g_ptr_array_add (copy, lg_value_filter_copy (filters->pdata[i]));
  return copy;
}

LgValueFilter *
lg_grid_filters_find (const GPtrArray *filters, guint column)
{
  for (guint i = 0; i < filters->len; i++)
    if (((const LgValueFilter *) filters->pdata[i])->column == column)
      return filters->pdata[i];
  return NULL;
}

void
lg_grid_filters_set (GPtrArray *filters, const LgValueFilter *filter)
{
  guint index = filters->len;

  if (g_ptr_array_find (filters, lg_grid_filters_find (filters, filter->column), &index))
    g_ptr_array_remove_index (filters, index);
  if (filter->values->len > 0)
    g_ptr_array_insert (filters, (int) index, lg_value_filter_copy (filter));
}

char *
lg_grid_dup_value_label (const char *value)
{
  LgCell cell = lg_cell_from_string (value);
  g_autofree char *shown = lg_dup_shown (value, MAX_VALUE_CHARACTERS);

  if (value == NULL)
    return g_strdup (_ ("empty"));
  if (cell.len == 0 || lg_text_trim (cell).len != cell.len || g_str_equal (value, _ ("empty")))
    return g_strdup_printf (_ ("“%s”"), shown);
  return g_steal_pointer (&shown);
}

static char *
dup_description (const LgValueFilter *filter, const char *title)
{
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < filter->values->len; i++)
    {
      g_autofree char *label = lg_grid_dup_value_label (filter->values->pdata[i]);

      g_string_append_printf (values, "%s%s", i > 0 ? ", " : "", label);
    }
  /* Translators: a filter. The first is a column, and the second a list of its values. */
  return g_strdup_printf (filter->excludes ? _ ("%s is not %s") : _ ("%s is %s"), title,
                          values->str);
}

static GtkWidget *
create_button (GtkWidget *child, const char *css_class, int column)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, NULL);

  gtk_widget_add_css_class (button, css_class);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", column);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "grid.clear-filter");
  return button;
}

static GtkWidget *
create_chip (const LgValueFilter *filter, const char *title)
{
  g_autofree char *text = dup_description (filter, title);
  g_autofree char *name = g_strdup_printf (_ ("Clear Filter: %s"), text);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *chip = create_button (box, "filter-chip", (int) filter->column);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                                               "max-width-chars", MAX_CHIP_CHARACTERS, NULL));
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_widget_set_tooltip_text (chip, name);
  lg_set_accessible_name (chip, name);
  return chip;
}

void
lg_grid_filters_show (const GPtrArray *filters, LgListing *listing, GtkBox *bar)
{
  lg_box_clear (bar);
  for (guint i = 0; i < filters->len; i++)
    {
      const LgValueFilter *filter = filters->pdata[i];

      gtk_box_append (bar, create_chip (filter, lg_listing_get_titles (listing)[filter->column]));
    }
  if (filters->len > 1)
    {
      GtkWidget *all = create_button (NULL, "flat", -1);

      gtk_button_set_label (GTK_BUTTON (all), _ ("Clear All Filters"));
      gtk_box_append (bar, all);
    }
  gtk_widget_set_visible (GTK_WIDGET (bar), filters->len > 0);
}
