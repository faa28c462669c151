#include "widgets/lg-widgets.h"

#include "widgets/lg-findings-view.h"
#include "widgets/lg-grid.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-verdict.h"

static gboolean
is_stack (GtkWidget *widget)
{
  return GTK_IS_STACK (widget) || ADW_IS_VIEW_STACK (widget);
}

/* GTK 4.8 offers a screen reader every page of a stack, as if all of them were shown. */
static gboolean
hide_covered_pages (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                    gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  GtkWidget *stacks[] = { widget, gtk_widget_get_parent (widget) };

  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    if (is_stack (stacks[i]))
      for (GtkWidget *page = gtk_widget_get_first_child (stacks[i]); page != NULL;
           page = gtk_widget_get_next_sibling (page))
        gtk_accessible_update_state (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                     !gtk_widget_get_child_visible (page), -1);
  return TRUE;
}

void
lg_widgets_init (void)
{
  gpointer widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_type_ensure (LG_TYPE_FINDINGS_VIEW);
  g_type_ensure (LG_TYPE_GRID);
  g_type_ensure (LG_TYPE_PROGRESS_ROW);
  g_type_ensure (LG_TYPE_READ_CONTROLS);
  g_type_ensure (LG_TYPE_VERDICT);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, hide_covered_pages, NULL,
                              NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, hide_covered_pages,
                              NULL, NULL);
  g_type_class_unref (widget_class);
}
