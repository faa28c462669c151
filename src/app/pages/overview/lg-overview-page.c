/* The page that a project opens on. It takes no argument. */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-log.h"
#include "core/lg-navigation.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "job/sources/lg-due.h"
#include "pages/overview/lg-overview-words.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"

/* Runs fall due, and a scheduler makes them, while nobody touches the window. */
#define REFRESH_SECONDS 60

#define LG_TYPE_OVERVIEW_PAGE (lg_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (LgOverviewPage, lg_overview_page, LG, OVERVIEW_PAGE, LgPage)

struct _LgOverviewPage
{
  LgPage parent_instance;

  LgOverviewList *concerns;
  LgOverviewList *sources;
  LgOverviewList *recent;

  /* Properties. */
  char *state; /* "first-step" or "overview" */
  gboolean is_read;
  char *failure; /* why it could not be read */

  LgWorker *worker;
  LgWorker *marker;
  guint timer;
};

G_DEFINE_FINAL_TYPE (LgOverviewPage, lg_overview_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (overview, .id = "overview", .title = N_ ("Overview"),
                .icon_name = "overview-symbolic", .section = LG_SECTION_WORK, .position = 5,
                .get_type = lg_overview_page_get_type, .help = "window.md#the-overview");

static gpointer
load_in_thread (LgWork *work, gpointer config, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_overview_load (project, config, g_get_real_time (), error) : NULL;
}

static void
on_loaded (gpointer owner, gpointer config, gpointer overview, const GError *error)
{
  LgOverviewPage *self = owner;

  if (error == NULL)
    {
      lg_overview_show_concerns (self->concerns, overview);
      lg_overview_show_sources (self->sources, overview);
      lg_overview_show_recent (self->recent, overview);
    }
  g_object_set (self, "is-read", error == NULL, "failure", error != NULL ? error->message : NULL,
                NULL);
}

static void
load (LgPage *page)
{
  static const LgWorkType type = { load_in_thread, on_loaded, (GDestroyNotify) lg_config_unref,
                                   (GDestroyNotify) lg_overview_free };

  lg_worker_run (LG_OVERVIEW_PAGE (page)->worker, &type, lg_page_get_project_path (page),
                 lg_config_ref (lg_page_get_config (page)));
}

static void
load_if_shown (LgPage *page)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (page)))
    load (page);
}

static gpointer
mark_in_thread (LgWork *work, gpointer jobs, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);
  gint64 first, last;

  g_variant_get (jobs, "(xx)", &first, &last);
  if (project != NULL)
    lg_due_mark_seen (project, first, last, error);
  return NULL;
}

static void
on_marked (gpointer page, gpointer jobs, gpointer result, const GError *error)
{
  if (error != NULL)
    lg_show_error (page, _ ("Could Not Mark the Runs as Seen"), error);
  load_if_shown (page);
}

/* @jobs are the first and the last of the scheduled runs that the user now knows of. */
static void
see_runs (GtkWidget *page, const char *action, GVariant *jobs)
{
  static const LgWorkType type = { mark_in_thread, on_marked, (GDestroyNotify) g_variant_unref };
  gint64 last;

  g_variant_get (jobs, "(xx)", NULL, &last);
  lg_worker_run (LG_OVERVIEW_PAGE (page)->marker, &type, lg_page_get_project_path (page),
                 g_variant_ref (jobs));
  lg_show_job (page, last);
}

static gboolean
on_time_passed (gpointer page)
{
  if (gtk_widget_get_mapped (page))
    {
      lg_session_refresh (lg_page_get_session (page));
      load (page);
    }
  return G_SOURCE_CONTINUE;
}

static void
lg_overview_page_enter (LgPage *page, GVariant *argument)
{
  load (page);
}

static void
lg_overview_page_config_changed (LgPage *page)
{
  g_object_set (page, "state",
                lg_page_get_config (page)->tables->len > 0 ? "overview" : "first-step", NULL);
}

static void
lg_overview_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (lg_overview_page_parent_class)->constructed (object);

  /* Only the log tells of a check that is recorded as its page is left. */
  g_signal_connect_object (lg_session_get_job_log (lg_page_get_session (LG_PAGE (object))),
                           "changed", G_CALLBACK (load_if_shown), object, G_CONNECT_SWAPPED);
}

static void
lg_overview_page_dispose (GObject *object)
{
  g_clear_handle_id (&LG_OVERVIEW_PAGE (object)->timer, g_source_remove);
  lg_template_dispose (object);
}

static void
lg_overview_page_class_init (LgOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_overview_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_overview_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_overview_page_enter;
  LG_PAGE_CLASS (klass)->config_changed = lg_overview_page_config_changed;
  LG_PAGE_CLASS (klass)->data_changed = load;
  lg_class_add_field (klass, LgOverviewPage, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgOverviewPage, is_read, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgOverviewPage, failure, G_TYPE_STRING);

  g_type_ensure (LG_TYPE_OVERVIEW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/overview/lg-overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgOverviewPage, concerns);
  gtk_widget_class_bind_template_child (widget_class, LgOverviewPage, sources);
  gtk_widget_class_bind_template_child (widget_class, LgOverviewPage, recent);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
  gtk_widget_class_install_action (widget_class, "overview.see-runs", "(xx)", see_runs);
}

static void
lg_overview_page_init (LgOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  self->marker = lg_worker_new_queue (self);
  self->timer = g_timeout_add_seconds (REFRESH_SECONDS, on_time_passed, self);
}
