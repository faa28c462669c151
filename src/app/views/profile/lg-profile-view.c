#include "views/profile/lg-profile-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "views/profile/lg-profile-pages.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-side-list.h"

typedef struct
{
  LgJob *job;
  char *table;
  LgDeliveryProfile *profile;
} Profiling;

struct _LgProfileView
{
  AdwBin parent_instance;

  GtkStack *stack;
  LgProgressRow *progress_row;
  AdwStatusPage *error_page;
  GtkListBox *list;
  GtkViewport *page;

  LgWorker *worker;
  Profiling *shown; /* without its profile until that has been made */
  char *column;     /* the one that the user chose, which outlasts a new check */
};

G_DEFINE_FINAL_TYPE (LgProfileView, lg_profile_view, ADW_TYPE_BIN)

static Profiling *
profiling_new (LgJob *job, const char *table)
{
  Profiling profiling = { lg_job_ref (job), g_strdup (table) };

  return g_memdup2 (&profiling, sizeof profiling);
}

static void
profiling_free (gpointer data)
{
  Profiling *profiling = data;

  lg_job_unref (profiling->job);
  g_free (profiling->table);
  lg_delivery_profile_free (profiling->profile);
  g_free (profiling);
}

static void
on_row_selected (LgProfileView *self, GtkListBoxRow *row)
{
  const LgDeliveryProfile *profile = self->shown != NULL ? self->shown->profile : NULL;
  const LgColumnComparison *column;
  int index;

  if (row == NULL || profile == NULL)
    return;
  index = gtk_list_box_row_get_index (row);
  column = index > 0 ? profile->columns->pdata[index - 1] : NULL;
  g_free (self->column);
  self->column = column != NULL ? g_strdup (column->name) : NULL;
  gtk_viewport_set_child (self->page, column != NULL ? lg_profile_column_new (profile, column)
                                                     : lg_profile_overview_new (profile));
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->page)), 0);
}

static void
list_columns (LgProfileView *self, const GPtrArray *columns)
{
  GtkListBoxRow *chosen = lg_side_list_add (self->list, NULL, _ ("Overview"), NULL);

  for (guint i = 0; i < columns->len; i++)
    {
      const LgColumnComparison *column = columns->pdata[i];
      GtkListBoxRow *row =
          lg_side_list_add (self->list, _ ("Columns"), column->name,
                            column->came[LG_THIS_TIME] ? NULL : _ ("Not in the file"));

      if (g_strcmp0 (column->name, self->column) == 0)
        chosen = row;
    }
  gtk_list_box_select_row (self->list, chosen);
}

static gpointer
profile_in_thread (LgWork *work, gpointer input, GError **error)
{
  Profiling *profiling = input;

  profiling->profile = lg_job_profile_delivery (profiling->job, profiling->table,
                                                lg_work_get_cancellable (work), error);
  return NULL;
}

static void
on_profiled (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgProfileView *self = owner;

  if (error != NULL)
    lg_status_page_set_error (self->error_page, _ ("No Profile"), error);
  else
    {
      self->shown->profile = g_steal_pointer (&((Profiling *) input)->profile);
      list_columns (self, self->shown->profile->columns);
    }
  gtk_stack_set_visible_child_name (self->stack, error != NULL ? "error" : "profile");
}

static void
start (LgProfileView *self)
{
  static const LgWorkType type = { profile_in_thread, on_profiled, profiling_free };

  if (self->shown == NULL || self->shown->profile != NULL || lg_worker_is_busy (self->worker)
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  gtk_stack_set_visible_child_name (self->stack, "busy");
  lg_worker_run (self->worker, &type, NULL, profiling_new (self->shown->job, self->shown->table));
}

void
lg_profile_view_set_table (LgProfileView *self, LgJob *job, const char *table)
{
  lg_worker_abandon (self->worker);
  g_clear_pointer (&self->shown, profiling_free);
  gtk_stack_set_visible_child_name (self->stack, "busy");
  lg_list_box_clear (self->list);
  gtk_viewport_set_child (self->page, NULL);
  self->shown = job != NULL ? profiling_new (job, table) : NULL;
  start (self);
}

static void
lg_profile_view_dispose (GObject *object)
{
  LgProfileView *self = LG_PROFILE_VIEW (object);

  g_clear_pointer (&self->shown, profiling_free);
  g_clear_pointer (&self->column, g_free);
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_template_dispose (object);
}

static void
lg_profile_view_class_init (LgProfileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_profile_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-profile-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgProfileView, stack);
  gtk_widget_class_bind_template_child (widget_class, LgProfileView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgProfileView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgProfileView, list);
  gtk_widget_class_bind_template_child (widget_class, LgProfileView, page);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, start);
}

static void
lg_profile_view_init (LgProfileView *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_side_list_init (self->list);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Making the profile…"));
}
