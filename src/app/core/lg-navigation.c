#include "core/lg-navigation.h"

GtkWidget *
lg_find_main_window (GtkWidget *from)
{
  GtkRoot *root = gtk_widget_get_root (from);
  GtkWindow *window = GTK_IS_WINDOW (root) ? GTK_WINDOW (root) : NULL;

  while (window != NULL && !GTK_IS_APPLICATION_WINDOW (window))
    window = gtk_window_get_transient_for (window);
  return (GtkWidget *) window;
}

LgSession *
lg_find_session (GtkWidget *from)
{
  GtkWidget *window = lg_find_main_window (from);
  g_autoptr (LgSession) session = NULL;

  if (window != NULL)
    g_object_get (window, "session", &session, NULL);
  return session; /* The window still holds it. */
}

const char *
lg_find_project_path (GtkWidget *from)
{
  LgSession *session = lg_find_session (from);

  return session != NULL ? lg_session_get_path (session) : NULL;
}

void
lg_navigate (GtkWidget *from, const char *id, GVariant *argument)
{
  gtk_widget_activate_action (lg_find_main_window (from), "win.go", "(smv)", id, argument);
}

static GVariant *
job_argument_new (gint64 job)
{
  return g_variant_new_parsed ("{'job': <%x>}", job);
}

void
lg_show_job (GtkWidget *from, gint64 job)
{
  lg_navigate (from, "jobs", job_argument_new (job));
}

static void
withdraw_offer (AdwToast *toast)
{
  adw_toast_set_button_label (toast, NULL);
}

void
lg_toast_offer_job (AdwToast *toast, GtkWidget *from, const char *label, gint64 job)
{
  if (toast == NULL)
    return;
  adw_toast_set_button_label (toast, label);
  adw_toast_set_action_target (toast, "(smv)", "jobs", job_argument_new (job));
  adw_toast_set_action_name (toast, "win.go");
  g_signal_connect_object (lg_find_main_window (from), "notify::session",
                           G_CALLBACK (withdraw_offer), toast, G_CONNECT_SWAPPED);
}

void
lg_show_run (GtkWidget *from, gint64 run)
{
  lg_navigate (from, "jobs", g_variant_new_parsed ("{'run': <%x>}", run));
}
