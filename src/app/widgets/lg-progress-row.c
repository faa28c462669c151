#include "widgets/lg-progress-row.h"

#include "core/lg-page.h"
#include "widgets/lg-basics.h"

/* Quick work would only make the row flash. */
#define SHOW_AFTER_MS 250

struct _LgProgressRow
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *text;
  GtkProgressBar *bar;

  LgWorker *worker;
  guint delay;
};

G_DEFINE_FINAL_TYPE (LgProgressRow, lg_progress_row, ADW_TYPE_BIN)

static void
appear (gpointer data)
{
  LgProgressRow *self = data;

  self->delay = 0;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
follow_worker (LgProgressRow *self)
{
  g_autofree char *text = NULL;
  double fraction;

  if (!lg_worker_is_busy (self->worker))
    {
      g_clear_handle_id (&self->delay, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }
  if (self->delay == 0 && !gtk_widget_get_visible (GTK_WIDGET (self)))
    self->delay = g_timeout_add_once (SHOW_AFTER_MS, appear, self);

  g_object_get (self->worker, "fraction", &fraction, "text", &text, NULL);
  gtk_label_set_text (self->text, text);
  if (fraction < 0)
    gtk_progress_bar_pulse (self->bar);
  else
    gtk_progress_bar_set_fraction (self->bar, fraction);
}

static void
on_cancel_clicked (LgProgressRow *self)
{
  lg_worker_cancel (self->worker);
}

static void
forget_worker (LgProgressRow *self)
{
  if (self->worker != NULL)
    g_signal_handlers_disconnect_by_data (self->worker, self);
  g_clear_object (&self->worker);
}

void
lg_progress_row_watch (LgProgressRow *self, LgWorker *worker, const char *title)
{
  forget_worker (self);
  self->worker = g_object_ref (worker);
  g_signal_connect_swapped (worker, "notify::busy", G_CALLBACK (follow_worker), self);
  g_signal_connect_swapped (worker, "notify::text", G_CALLBACK (follow_worker), self);
  gtk_label_set_text (self->title, title);
  follow_worker (self);
}

static void
show_runner_title (LgProgressRow *self)
{
  gtk_label_set_text (self->title, lg_runner_get_title (lg_worker_get_owner (self->worker)));
}

void
lg_progress_row_watch_runner (LgProgressRow *self, LgRunner *runner)
{
  lg_progress_row_watch (self, lg_runner_get_worker (runner), lg_runner_get_title (runner));
  g_signal_connect_swapped (self->worker, "notify::busy", G_CALLBACK (show_runner_title), self);
}

GtkWidget *
lg_progress_row_new (void)
{
  return g_object_new (LG_TYPE_PROGRESS_ROW, NULL);
}

static void
lg_progress_row_dispose (GObject *object)
{
  LgProgressRow *self = LG_PROGRESS_ROW (object);

  g_clear_handle_id (&self->delay, g_source_remove);
  forget_worker (self);
  lg_template_dispose (object);
}

static void
lg_progress_row_class_init (LgProgressRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_progress_row_dispose;
  gtk_widget_class_set_css_name (widget_class, "progressrow");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-progress-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LgProgressRow, title);
  gtk_widget_class_bind_template_child (widget_class, LgProgressRow, text);
  gtk_widget_class_bind_template_child (widget_class, LgProgressRow, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
}

static void
lg_progress_row_init (LgProgressRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
