/* The Jobs page: the history, one job's details, or the summary of a Run All. Its argument is that
 * of lg_job_view_open(), or an a{sv} with `run` (x). */
#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "pages/jobs/details/lg-job-view.h"
#include "pages/jobs/lg-history-view.h"
#include "pages/jobs/lg-run-view.h"
#include "pages/jobs/lg-validate-dialog.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-basics.h"

#define LG_TYPE_JOBS_PAGE (lg_jobs_page_get_type ())
G_DECLARE_FINAL_TYPE (LgJobsPage, lg_jobs_page, LG, JOBS_PAGE, LgPage)

struct _LgJobsPage
{
  LgPage parent_instance;

  GtkWidget *export_button;
  GMenuModel *export_menu;
  LgProgressRow *progress_row;
  LgHistoryView *history;
  LgJobView *details;
  LgRunView *run_view;

  LgWorker *worker;
  gint64 run; /* of the job that is shown; else 0 */

  /* Properties. */
  char *state; /* "history", "job" or "run" */
  gboolean is_in_run;
  gboolean can_validate;
};

G_DEFINE_FINAL_TYPE (LgJobsPage, lg_jobs_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (jobs, .id = "jobs", .title = N_ ("Jobs"), .icon_name = "view-list-bullet-symbolic",
                .section = LG_SECTION_MORE, .position = 20, .get_type = lg_jobs_page_get_type,
                .help = "jobs.md#the-history");

static char *
dup_subtitle (LgJobsPage *self)
{
  const LgResult *result = lg_job_view_get_result (self->details);
  const LgRecordedRun *run = lg_run_view_get_run (self->run_view);
  g_autofree char *title = NULL;
  g_autofree char *time = NULL;

  if (result == NULL && run == NULL)
    return g_strdup ("");
  title = run != NULL ? lg_run_dup_title (run) : lg_job_dup_title (result);
  time = run != NULL ? lg_run_dup_time (run) : lg_job_dup_time (result);
  return g_strjoin (" · ", title, time, NULL);
}

static void
update_header (LgJobsPage *self)
{
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  gboolean busy = lg_worker_is_busy (lg_runner_get_worker (lg_session_get_runner (session)));
  g_autofree char *subtitle = dup_subtitle (self);

  g_object_set (self, "subtitle", subtitle, "is-in-run", self->run != 0, "can-validate",
                !busy && lg_session_get_config (session)->tables->len > 0, NULL);
}

static gpointer
load_in_thread (LgWork *work, gpointer job, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_history_load (project, *(gint64 *) job, error) : NULL;
}

/* The job's own view tells of an error. */
static void
on_loaded (gpointer owner, gpointer job, gpointer record, const GError *error)
{
  LG_JOBS_PAGE (owner)->run = record != NULL ? ((const LgJobRecord *) record)->run : 0;
  update_header (owner);
}

static void
show_place (LgPage *page, GVariant *argument)
{
  static const LgWorkType type = { load_in_thread, on_loaded, g_free,
                                   (GDestroyNotify) lg_job_record_free };
  LgJobsPage *self = LG_JOBS_PAGE (page);
  gint64 run = 0, job = 0;

  if (argument != NULL && !g_variant_lookup (argument, "run", "x", &run))
    g_variant_lookup (argument, "job", "x", &job);
  g_object_set (page, "state", run != 0 ? "run" : argument != NULL ? "job" : "history", NULL);
  self->run = 0;
  lg_worker_abandon (self->worker);
  if (job != 0)
    lg_worker_run (self->worker, &type, lg_session_get_path (lg_page_get_session (page)),
                   g_memdup2 (&job, sizeof job));
  lg_run_view_open (self->run_view, run);
  lg_job_view_open (self->details, run == 0 ? argument : NULL);
}

/* Only the way back from a job keeps the list where it was. */
static void
lg_jobs_page_enter (LgPage *page, GVariant *argument)
{
  show_place (page, argument);
  if (argument == NULL)
    lg_history_view_scroll_to_newest (LG_JOBS_PAGE (page)->history);
}

static void
on_run_clicked (LgJobsPage *self)
{
  lg_show_run (GTK_WIDGET (self), self->run);
}

/* In GTK 4.8 a menu that was built before its actions came never learns of them. */
static void
build_export_menu (GtkMenuButton *button, gpointer data)
{
  gtk_menu_button_set_menu_model (button, LG_JOBS_PAGE (data)->export_menu);
}

static void
on_back_clicked (LgJobsPage *self)
{
  show_place (LG_PAGE (self), NULL);
}

static void
on_validate_clicked (LgJobsPage *self)
{
  lg_ask_to_validate (GTK_WIDGET (self->history));
}

static void
lg_jobs_page_constructed (GObject *object)
{
  LgJobsPage *self = LG_JOBS_PAGE (object);
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  LgRunner *runner = lg_session_get_runner (session);

  G_OBJECT_CLASS (lg_jobs_page_parent_class)->constructed (object);
  lg_progress_row_watch_runner (self->progress_row, runner);
  lg_history_view_follow (self->history, session);
  lg_run_view_set_session (self->run_view, session);
  lg_job_view_set_session (self->details, session);
  lg_page_set_actions (LG_PAGE (self), lg_job_view_get_exports (self->details));
  g_signal_connect_object (lg_runner_get_worker (runner), "notify::busy",
                           G_CALLBACK (update_header), self, G_CONNECT_SWAPPED);
}

static void
lg_jobs_page_class_init (LgJobsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_jobs_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_jobs_page_enter;
  lg_class_add_field (klass, LgJobsPage, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobsPage, can_validate, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgJobsPage, is_in_run, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_RUN_VIEW);
  g_type_ensure (LG_TYPE_HISTORY_VIEW);
  g_type_ensure (LG_TYPE_JOB_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-jobs-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, export_menu);
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, history);
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, details);
  gtk_widget_class_bind_template_child (widget_class, LgJobsPage, run_view);
  gtk_widget_class_bind_template_callback (widget_class, on_run_clicked);
  gtk_widget_class_bind_template_callback (widget_class, lg_is_not);
  gtk_widget_class_bind_template_callback (widget_class, update_header);
  gtk_widget_class_bind_template_callback (widget_class, on_back_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_validate_clicked);
  gtk_widget_class_bind_template_callback (widget_class, lg_is);
}

static void
lg_jobs_page_init (LgJobsPage *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->export_button), build_export_menu,
                                         self, NULL);
}
