#include "widgets/grid/lg-grid-values.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "widgets/grid/lg-grid-filters.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define MAX_LISTED_VALUES 100

/* The thread narrows `rows` by `row_search` and `others`, and later queries start from that. */
typedef struct
{
  LgListing *rows;
  char *row_search;
  GPtrArray *others;
  LgValueFilter *chosen;
  char *search;
} Query;

struct _LgGridValues
{
  GtkPopover parent_instance;

  GtkLabel *title;
  GtkEditable *search_entry;
  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkBox *list;
  GtkWidget *more_note;
  GtkCheckButton *excludes;

  Query *query; /* NULL while it is closed */
  LgWorker *worker;
  gboolean takes_first; /* Enter was pressed in the search field */
};

static guint filter_changed_signal;

G_DEFINE_FINAL_TYPE (LgGridValues, lg_grid_values, GTK_TYPE_POPOVER)

static void
query_free (gpointer data)
{
  Query *query = data;

  lg_listing_unref (query->rows);
  g_free (query->row_search);
  g_ptr_array_unref (query->others);
  lg_value_filter_free (query->chosen);
  g_free (query->search);
  g_free (query);
}

static void
choose (LgGridValues *self, const char *value, gboolean is_chosen)
{
  lg_value_filter_set_has (self->query->chosen, value, is_chosen);
  g_signal_emit (self, filter_changed_signal, 0, self->query->chosen);
}

static void
on_value_toggled (LgGridValues *self, GtkCheckButton *button)
{
  if (self->query != NULL)
    choose (self, g_object_get_data (G_OBJECT (button), "lg-value"),
            gtk_check_button_get_active (button));
}

static void
on_excludes_toggled (LgGridValues *self)
{
  if (self->query == NULL)
    return;
  self->query->chosen->excludes = gtk_check_button_get_active (self->excludes);
  if (self->query->chosen->values->len > 0)
    g_signal_emit (self, filter_changed_signal, 0, self->query->chosen);
}

static GtkWidget *
create_row (LgGridValues *self, const LgValueCount *counted)
{
  g_autofree char *text = lg_grid_dup_value_label (counted->value);
  g_autofree char *count = lg_count_format (counted->count);
  g_autofree char *name = g_strdup_printf ("%s, %s", text, count);
  GtkWidget *label = lg_label_new (text, counted->value == NULL ? "null" : NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "child", box, "active",
                    lg_value_filter_has (self->query->chosen, counted->value), NULL);

  g_object_set (label, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode",
                TRUE, NULL);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), lg_badge_new (count));
  lg_set_accessible_name (button, name);
  g_object_set_data_full (G_OBJECT (button), "lg-value", g_strdup (counted->value), g_free);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_value_toggled), self);
  return button;
}

static gpointer
count_in_thread (LgWork *work, gpointer input, GError **error)
{
  Query *query = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (LgListing) all = g_steal_pointer (&query->rows);
  g_autoptr (LgListing) kept = lg_listing_filter_values (all, query->others, cancellable, error);

  if (kept != NULL)
    query->rows = lg_listing_search (kept, query->row_search, cancellable, error);
  if (query->rows == NULL)
    return NULL;
  return lg_listing_count_values (query->rows, query->chosen, query->search, MAX_LISTED_VALUES,
                                  cancellable, error);
}

static void
on_counted (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgGridValues *self = owner;
  LgValueCounts *found = result;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (owner));

  if (error != NULL)
    return;
  lg_listing_unref (self->query->rows);
  self->query->rows = lg_listing_ref (((Query *) input)->rows);
  *self->query->row_search = '\0';
  g_ptr_array_set_size (self->query->others, 0);

  if (self->takes_first && found->counts->len > 0)
    {
      choose (self, g_array_index (found->counts, LgValueCount, 0).value, TRUE);
      gtk_popover_popdown (GTK_POPOVER (self));
      return;
    }
  self->takes_first = FALSE;
  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->list)))
    gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  lg_box_clear (self->list);
  for (guint i = 0; i < found->counts->len; i++)
    gtk_box_append (self->list, create_row (self, &g_array_index (found->counts, LgValueCount, i)));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_widget_set_visible (self->more_note, found->has_more);
  gtk_stack_set_visible_child_name (self->stack, found->counts->len > 0 ? "values" : "none");
}

static void
count_values (LgGridValues *self)
{
  static const LgWorkType type = { count_in_thread, on_counted, query_free,
                                   (GDestroyNotify) lg_value_counts_free };
  Query *input = g_new (Query, 1);

  g_free (self->query->search);
  self->query->search = g_strdup (gtk_editable_get_text (self->search_entry));
  *input = (Query){ lg_listing_ref (self->query->rows), g_strdup (self->query->row_search),
                    lg_grid_filters_copy (self->query->others, -1),
                    lg_value_filter_copy (self->query->chosen), g_strdup (self->query->search) };
  lg_worker_run (self->worker, &type, NULL, input);
}

static void
on_search_changed (LgGridValues *self)
{
  if (self->query != NULL
      && !g_str_equal (self->query->search, gtk_editable_get_text (self->search_entry)))
    count_values (self);
}

static void
on_search_activated (LgGridValues *self)
{
  self->takes_first = *gtk_editable_get_text (self->search_entry) != '\0';
  if (self->takes_first && self->query != NULL)
    count_values (self);
  else
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_closed (LgGridValues *self)
{
  lg_worker_abandon (self->worker);
  g_clear_pointer (&self->query, query_free);
}

void
lg_grid_values_open (LgGridValues *self, LgListing *listing, guint column, const char *search,
                     const GPtrArray *filters)
{
  const LgValueFilter *filter = lg_grid_filters_find (filters, column);
  g_autofree char *title =
      g_strdup_printf (_ ("Filter by “%s”"), lg_listing_get_titles (listing)[column]);

  on_closed (self);
  self->takes_first = FALSE;
  gtk_label_set_text (self->title, title);
  gtk_editable_set_text (self->search_entry, "");
  gtk_check_button_set_active (self->excludes, filter != NULL && filter->excludes);
  gtk_widget_set_visible (self->more_note, FALSE);
  gtk_stack_set_visible_child_name (self->stack, "counting");
  self->query = g_new (Query, 1);
  *self->query =
      (Query){ lg_listing_ref (listing), g_strdup (search),
               lg_grid_filters_copy (filters, (int) column),
               filter != NULL ? lg_value_filter_copy (filter) : lg_value_filter_new (column) };
  count_values (self);
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

static void
lg_grid_values_dispose (GObject *object)
{
  g_clear_pointer (&LG_GRID_VALUES (object)->query, query_free);
  lg_template_dispose (object);
}

static void
lg_grid_values_class_init (LgGridValuesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_grid_values_dispose;
  filter_changed_signal = g_signal_new ("filter-changed", LG_TYPE_GRID_VALUES, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-grid-values.ui");
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, title);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, stack);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, list);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, more_note);
  gtk_widget_class_bind_template_child (widget_class, LgGridValues, excludes);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_excludes_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
lg_grid_values_init (LgGridValues *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
