#include "core/lg-navigation.h"

typedef struct
{
  GtkWidget *window; /* which owns the toast */
  char *project;
  gint64 job;
} Offer;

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

void
lg_show_job (GtkWidget *from, gint64 job)
{
  lg_navigate (from, "jobs", g_variant_new_parsed ("{'job': <%x>}", job));
}

static void
take_offer (AdwToast *toast, const Offer *offer)
{
  if (g_strcmp0 (lg_find_project_path (offer->window), offer->project) == 0)
    lg_show_job (offer->window, offer->job);
}

static void
offer_free (gpointer offer, GClosure *closure)
{
  g_free (((Offer *) offer)->project);
  g_free (offer);
}

void
lg_toast_offer_job (AdwToast *toast, GtkWidget *from, const char *label, gint64 job)
{
  if (toast == NULL)
    return;

  Offer offer = { lg_find_main_window (from), g_strdup (lg_find_project_path (from)), job };

  adw_toast_set_button_label (toast, label);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (take_offer),
                         g_memdup2 (&offer, sizeof offer), offer_free, 0);
}
