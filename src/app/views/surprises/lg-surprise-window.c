#include "views/surprises/lg-surprise-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "job/recorded/lg-recorded-surprises.h"
#include "job/run/lg-surprise-rows.h"
#include "widgets/charts/lg-series-chart.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_SURPRISE_WINDOW (lg_surprise_window_get_type ())
G_DECLARE_FINAL_TYPE (LgSurpriseWindow, lg_surprise_window, LG, SURPRISE_WINDOW, AdwWindow)

struct _LgSurpriseWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkLabel *message;
  GtkLabel *figure;
  AdwBin *chart;
  GtkStack *stack;
  LgProgressRow *progress_row;
  AdwStatusPage *error_page;
  LgGrid *grid;
  GtkWidget *action_bar;
  GtkLabel *mute_label;
  GtkButton *remedy_button;
  GtkCheckButton *stop_button;

  LgFoundSurprise *found;
};

G_DEFINE_FINAL_TYPE (LgSurpriseWindow, lg_surprise_window, ADW_TYPE_WINDOW)

/* The listing's first column is the row's number. */
static gboolean
is_concerned (const LgFoundSurprise *found, guint column)
{
  const GPtrArray *headers = found->table->headers;
  const char *name = column > 0 && column <= headers->len
                         ? ((const LgMapping *) headers->pdata[column - 1])->column
                         : NULL;

  return name != NULL
         && (g_strcmp0 (name, found->surprise->column) == 0
             || g_strv_contains ((const char *const *) found->surprise->others, name));
}

static void
mark_cell (gpointer self, guint32 origin, guint column, LgMark *mark)
{
  const LgFoundSurprise *found = LG_SURPRISE_WINDOW (self)->found;

  if (found != NULL && is_concerned (found, column))
    mark->kind = LG_MARK_WARNING;
}

/* The cells in question come right after the row's number, however wide the file is. */
static void
show_rows (LgSurpriseWindow *self, LgListing *rows)
{
  guint n_columns = lg_listing_get_n_columns (rows), n_placed = 0;
  g_autofree guint *order = g_new (guint, n_columns);

  for (int leading = TRUE; leading >= FALSE; leading--)
    for (guint i = 0; i < n_columns; i++)
      if ((i == 0 || is_concerned (self->found, i)) == leading)
        order[n_placed++] = i;
  lg_grid_set_listing (self->grid, rows);
  lg_grid_set_columns (self->grid, order, n_columns);
}

static gpointer
list_in_thread (LgWork *work, gpointer input, GError **error)
{
  const LgFoundSurprise *found = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);

  if (found->job != NULL)
    return lg_job_list_surprise_rows (found->job, found->table->name, found->surprise, cancellable,
                                      error);
  return lg_result_list_surprise_rows (found->result, lg_work_get_project_path (work),
                                       found->table->name, found->surprise, cancellable, error);
}

static void
on_listed (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  LgSurpriseWindow *self = owner;

  if (error != NULL)
    lg_status_page_set_error (self->error_page, _ ("The Rows Cannot Be Shown"), error);
  else
    show_rows (self, rows);
  gtk_stack_set_visible_child_name (self->stack, error != NULL ? "error" : "rows");
}

static void
offer_actions (LgSurpriseWindow *self, GtkWidget *from)
{
  g_auto (LgSurpriseActions) actions = lg_surprise_actions_make (from, self->found);
  g_auto (GStrv) names = actions.group != NULL ? g_action_group_list_actions (actions.group) : NULL;

  gtk_widget_set_visible (self->action_bar, actions.group != NULL);
  if (actions.group == NULL)
    return;
  gtk_label_set_text (self->mute_label, actions.mute_label);
  lg_set_accessible_name (gtk_widget_get_parent (GTK_WIDGET (self->mute_label)),
                          actions.mute_label);
  gtk_check_button_set_label (self->stop_button, lg_surprises_stop_get_label ());
  g_object_set (self->remedy_button, "visible", actions.remedy_label != NULL, "label",
                actions.remedy_label != NULL ? actions.remedy_label : "", NULL);
  gtk_widget_insert_action_group (GTK_WIDGET (self), LG_SURPRISE_ACTIONS, actions.group);

  /* What each does shows on the page. */
  for (GStrv name = names; *name != NULL; name++)
    g_signal_connect_object (g_action_map_lookup_action (G_ACTION_MAP (actions.group), *name),
                             g_str_equal (*name, "stop") ? "change-state" : "activate",
                             G_CALLBACK (gtk_window_close), self, G_CONNECT_SWAPPED);
}

void
lg_surprise_window_show (GtkWidget *from, LgFoundSurprise *found)
{
  static const LgWorkType type = { list_in_thread, on_listed, lg_found_surprise_unref,
                                   (GDestroyNotify) lg_listing_unref };
  LgSurpriseWindow *self =
      g_object_new (LG_TYPE_SURPRISE_WINDOW, "transient-for", lg_get_window (from), NULL);
  LgWorker *worker = lg_worker_new (self);
  g_autofree char *file =
      g_path_get_basename (found->table->file != NULL ? found->table->file : found->table->name);

  self->found = g_atomic_rc_box_acquire (found);
  adw_window_title_set_subtitle (self->heading, file);
  gtk_label_set_text (self->message, found->surprise->message);
  gtk_label_set_text (self->figure, found->surprise->figure);
  adw_bin_set_child (self->chart, lg_surprise_chart_new (found->surprise, LG_CHART_LARGE));
  offer_actions (self, from);
  gtk_widget_set_visible (GTK_WIDGET (self->stack), found->surprise->has_rows);
  if (found->surprise->has_rows)
    {
      lg_progress_row_watch (self->progress_row, worker, _ ("Finding the rows…"));
      lg_worker_run (worker, &type, lg_find_project_path (from), g_atomic_rc_box_acquire (found));
    }
  else
    gtk_window_set_default_size (GTK_WINDOW (self), 760, -1);
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_surprise_window_dispose (GObject *object)
{
  g_clear_pointer (&LG_SURPRISE_WINDOW (object)->found, lg_found_surprise_unref);
  lg_template_dispose (object);
}

static void
lg_surprise_window_class_init (LgSurpriseWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_surprise_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-surprise-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, message);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, figure);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, chart);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, grid);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, action_bar);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, mute_label);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, remedy_button);
  gtk_widget_class_bind_template_child (widget_class, LgSurpriseWindow, stop_button);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_surprise_window_init (LgSurpriseWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_grid_set_mark_func (self->grid, mark_cell, self);
}
