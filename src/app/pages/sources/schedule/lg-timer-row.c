#include "pages/sources/schedule/lg-timer-row.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "pages/sources/schedule/lg-timer.h"
#include "widgets/lg-basics.h"

struct _LgTimerRow
{
  AdwActionRow parent_instance;

  GtkWidget *install_button;
  GtkWidget *remove_button;

  char *project;
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgTimerRow, lg_timer_row, ADW_TYPE_ACTION_ROW)

static void
show_state (LgTimerRow *self)
{
  gboolean is_installed = lg_timer_is_installed (self->project);
  gboolean is_available = lg_timer_is_available ();
  const char *subtitle = _ ("Schedules run only once cron calls Loadgate.");

  if (is_installed)
    subtitle = _ ("While you are logged in, it runs what is due every five minutes.");
  else if (is_available)
    subtitle = _ ("Schedules run only once a timer, or cron, calls Loadgate.");
  g_object_set (self, "title",
                is_installed ? _ ("The Timer Is Installed") : _ ("No Timer Is Installed"),
                "subtitle", subtitle, NULL);
  gtk_widget_set_visible (self->install_button, is_available && !is_installed);
  gtk_widget_set_visible (self->remove_button, is_installed);
  gtk_widget_set_sensitive (GTK_WIDGET (self), !lg_worker_is_busy (self->worker));
}

static gpointer
install_in_thread (LgWork *work, gpointer project, GError **error)
{
  lg_timer_install (project, error);
  return NULL;
}

static gpointer
remove_in_thread (LgWork *work, gpointer project, GError **error)
{
  lg_timer_remove (project, error);
  return NULL;
}

static void
on_done (gpointer owner, gpointer project, gpointer result, const GError *error)
{
  g_autofree char *body =
      error != NULL ? g_strdup_printf (_ ("%s\n\nWhere systemd does not run your session, use the "
                                          "cron line instead."),
                                       error->message)
                    : NULL;

  show_state (owner);
  if (error != NULL && gtk_widget_get_root (owner) != NULL)
    lg_show_message (owner, _ ("Could Not Change the Timer"), body);
}

static void
on_change_clicked (LgTimerRow *self, GtkWidget *button)
{
  LgWorkType type = { button == self->install_button ? install_in_thread : remove_in_thread,
                      on_done, g_free };

  lg_worker_run (self->worker, &type, NULL, g_strdup (self->project));
  show_state (self);
}

static void
on_copy_confirmed (GtkLabel *label)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (label)),
                          gtk_label_get_text (label));
}

static void
on_cron_clicked (LgTimerRow *self)
{
  g_autofree char *line = lg_timer_dup_cron_line (self->project);
  GtkWidget *label = lg_wrapping_label_new (line, "monospace");
  AdwMessageDialog *dialog =
      lg_question_new (GTK_WIDGET (self), _ ("Run Schedules with Cron"),
                       _ ("Run “crontab -e” in a terminal, and add this as one line."), _ ("Co_py"),
                       ADW_RESPONSE_SUGGESTED);

  adw_message_dialog_set_extra_child (dialog, label);
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (on_copy_confirmed), label,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

GtkWidget *
lg_timer_row_new (LgSession *session)
{
  LgTimerRow *self = g_object_new (LG_TYPE_TIMER_ROW, NULL);

  self->project = g_strdup (lg_session_get_path (session));

  /* Another row, or another program, may have changed it meanwhile. */
  g_signal_connect (self, "map", G_CALLBACK (show_state), NULL);
  return GTK_WIDGET (self);
}

static void
lg_timer_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_TIMER_ROW);
  g_clear_pointer (&LG_TIMER_ROW (object)->project, g_free);
  G_OBJECT_CLASS (lg_timer_row_parent_class)->dispose (object);
}

static void
lg_timer_row_class_init (LgTimerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_timer_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-timer-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTimerRow, install_button);
  gtk_widget_class_bind_template_child (widget_class, LgTimerRow, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, on_change_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_cron_clicked);
}

static void
lg_timer_row_init (LgTimerRow *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
