/* Many files, each checked by itself. Its argument is the paths of files and folders (aay); without
 * one it shows the same files again.
 *
 * With no project, they are checked against the rules that the first one suggests. */
#include <glib/gi18n-lib.h>

#include "core/lg-check-target.h"
#include "core/lg-dialogs.h"
#include "core/lg-new-project.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "exchange/many/lg-file-checks.h"
#include "exchange/many/lg-file-list.h"
#include "pages/files/lg-files-loading.h"
#include "pages/files/lg-files-table.h"
#include "views/check/lg-check-view.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_FILES_PAGE (lg_files_page_get_type ())
G_DECLARE_FINAL_TYPE (LgFilesPage, lg_files_page, LG, FILES_PAGE, LgPage)

struct _LgFilesPage
{
  LgPage parent_instance;

  GtkWidget *history_button, *load_button, *project_button, *compare_button, *back_button;
  GtkStack *pages;
  GtkWidget *overview, *findings, *bar;
  GtkLabel *intro, *file_label;
  GtkDropDown *target_choice;
  LgProgressRow *progress_row;
  LgFilesLoading *loading;
  GtkStack *stack;
  AdwStatusPage *status_page;
  LgFilesTable *table;
  LgCheckView *view;

  GSimpleActionGroup *actions;
  LgWorker *checker, *watcher, *saver;
  GArray *targets; /* LgCheckTarget; the first has no table, and stands for whatever fits */
  GStrv given;
  GPtrArray *checks;   /* LgFileCheck; NULL while there are none to show */
  GPtrArray *previous; /* the latest, whose order the user may have changed */
  char *note;
  char *version;       /* of the project that the checks show; NULL after they changed it */
  LgConfig *suggested; /* with no project */
  char *shown_path;    /* the file whose findings are shown here, with no project */
};

/* The input of a call, which also takes its outcome. */
typedef struct
{
  GStrv given;
  GPtrArray *order; /* paths */
  LgRequest *request;
  const char *table;
  char *note;
  char *version;
} Checking;

G_DEFINE_FINAL_TYPE (LgFilesPage, lg_files_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (files, .id = "files", .title = N_ ("Many Files"), .section = LG_SECTION_NO_PROJECT,
                .get_type = lg_files_page_get_type, .help = "many-files.md");
LG_DEFINE_PAGE (project_files, .id = "project-files", .title = N_ ("Many Files"),
                .section = LG_SECTION_TOOL, .get_type = lg_files_page_get_type,
                .help = "many-files.md");

static gboolean
has_project (LgFilesPage *self)
{
  return lg_page_get_session (LG_PAGE (self)) != NULL;
}

static void
update_actions (LgFilesPage *self)
{
  gboolean busy = lg_files_loading_is_busy (self->loading);

  lg_action_map_enable (self->actions, "load", lg_files_loading_can_load (self->loading));
  lg_action_map_enable (self->actions, "history", lg_files_loading_can_keep (self->loading));
  lg_action_map_enable (self->actions, "project", self->suggested != NULL);
  gtk_widget_set_sensitive (self->bar, !busy);
  gtk_widget_set_visible (self->compare_button, self->checks != NULL && self->checks->len == 2);
  lg_files_table_allow_moving (self->table, has_project (self) && !busy);
}

static void
checking_free (gpointer data)
{
  Checking *checking = data;

  g_strfreev (checking->given);
  g_ptr_array_unref (checking->order);
  lg_request_free (checking->request);
  g_free (checking->note);
  g_free (checking->version);
  g_free (checking);
}

/* Files that were there before keep their @order, and new ones follow. */
static void
restore_order (GPtrArray *paths, const GPtrArray *order)
{
  int place = 0;
  guint index;

  for (guint i = 0; i < order->len; i++)
    if (g_ptr_array_find_with_equal_func (paths, order->pdata[i], g_str_equal, &index))
      g_ptr_array_insert (paths, place++, g_ptr_array_steal_index (paths, index));
}

static gpointer
check_in_thread (LgWork *work, gpointer input, GError **error)
{
  Checking *checking = input;
  LgRequest *request = checking->request;
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (GPtrArray) paths = lg_list_extracts ((const char *const *) checking->given,
                                                  request->project, &checking->note, error);

  if (paths == NULL)
    return NULL;
  lg_paths_sort_by_period (paths);
  restore_order (paths, checking->order);
  if (request->project != NULL)
    checking->version = lg_work_read_version (work, NULL, error);
  else if (request->config == NULL)
    request->config = lg_suggest_for_files (paths, cancellable, error);
  if (checking->version == NULL && request->config == NULL)
    return NULL;
  lg_work_watch_request (work, request);
  return lg_check_each (request, checking->table, paths, NULL, NULL, cancellable, error);
}

static void
set_checks (LgFilesPage *self, GPtrArray *checks)
{
  if (checks != NULL)
    {
      g_clear_pointer (&self->previous, g_ptr_array_unref);
      self->previous = g_ptr_array_ref (checks);
      lg_files_table_show (self->table, checks, self->note);
    }
  self->checks = checks;
  lg_files_loading_set_checks (self->loading, checks, self->previous != NULL);
  gtk_stack_set_visible_child (self->stack, checks != NULL ? GTK_WIDGET (self->table)
                                                           : GTK_WIDGET (self->status_page));
  update_actions (self);
}

static void
on_checked (gpointer owner, gpointer input, gpointer checks, const GError *error)
{
  LgFilesPage *self = owner;
  Checking *checking = input;

  if (error != NULL)
    {
      lg_status_page_set_error (self->status_page, _ ("The Files Were Not Checked"), error);
      return;
    }
  if (self->suggested == NULL)
    self->suggested = g_steal_pointer (&checking->request->config);
  g_free (self->note);
  self->note = g_steal_pointer (&checking->note);
  g_free (self->version);
  self->version = g_steal_pointer (&checking->version);
  set_checks (self, checks);
}

static LgCheckTarget
get_target (LgFilesPage *self)
{
  guint index = gtk_drop_down_get_selected (self->target_choice);

  return self->targets != NULL && index < self->targets->len
             ? g_array_index (self->targets, LgCheckTarget, index)
             : (LgCheckTarget){ 0 };
}

static LgRequest *
create_request (LgFilesPage *self)
{
  LgRequest *request =
      lg_request_new (LG_JOB_CHECK, has_project (self) ? lg_page_get_project_path (self) : NULL);

  request->config = self->suggested != NULL ? lg_config_ref (self->suggested) : NULL;
  request->source = g_strdup (get_target (self).source);
  request->asks_later = TRUE;
  return request;
}

static void
check_again (LgFilesPage *self)
{
  static const LgWorkType type = { check_in_thread, on_checked, checking_free,
                                   (GDestroyNotify) g_ptr_array_unref };
  Checking *checking = g_new (Checking, 1);

  *checking = (Checking){ g_strdupv (self->given), g_ptr_array_new_with_free_func (g_free),
                          create_request (self), get_target (self).table };
  for (guint i = 0; self->previous != NULL && i < self->previous->len; i++)
    g_ptr_array_add (checking->order, g_strdup (((LgFileCheck *) self->previous->pdata[i])->path));
  g_object_set (self->status_page, "icon-name", "folder-open-symbolic", "title", _ ("Checking…"),
                "description", NULL, NULL);
  set_checks (self, NULL);
  lg_worker_abandon (self->watcher);
  lg_worker_run (self->checker, &type, checking->request->project, checking);
}

static void
on_version_read (gpointer owner, gpointer input, gpointer version, const GError *error)
{
  LgFilesPage *self = owner;

  if (error != NULL || lg_files_loading_is_busy (self->loading))
    return;
  if (self->version == NULL)
    self->version = g_strdup (version);
  else if (!g_str_equal (self->version, version))
    check_again (self);
}

/* Much is recorded that changes no verdict, and checking many files again takes time. */
static void
check_if_project_changed (LgPage *page)
{
  static const LgWorkType type = { lg_work_read_version, on_version_read, NULL, g_free };
  LgFilesPage *self = LG_FILES_PAGE (page);

  if (has_project (self) && self->checks != NULL && !lg_files_loading_is_busy (self->loading))
    lg_worker_run (self->watcher, &type, lg_page_get_project_path (self), NULL);
}

static void
on_loading_changed (LgFilesPage *self)
{
  g_clear_pointer (&self->version, g_free);
  lg_files_table_show (self->table, self->checks, self->note);
  update_actions (self);
  check_if_project_changed (LG_PAGE (self));
}

static void
check_shown_file (LgFilesPage *self)
{
  LgRequest *request = create_request (self);
  const char *table = ((const LgTable *) self->suggested->tables->pdata[0])->name;

  lg_request_add_file (request, table, self->shown_path);
  lg_check_view_run (self->view, request, self->suggested, table);
}

static void
show_findings (LgFilesPage *self, guint index)
{
  const LgFileCheck *check = self->checks->pdata[index];

  if (check->result->saved)
    lg_show_job (GTK_WIDGET (self), check->result->job);
  else if (has_project (self))
    lg_navigate (GTK_WIDGET (self), "check",
                 lg_check_argument_new_among_many (check->path, check->table, check->source));
  else
    {
      g_free (self->shown_path);
      self->shown_path = g_strdup (check->path);
      gtk_label_set_text (self->file_label, check->name);
      gtk_stack_set_visible_child (self->pages, self->findings);
      gtk_widget_grab_focus (self->back_button);
      check_shown_file (self);
    }
}

static void
show_overview (LgFilesPage *self)
{
  gtk_stack_set_visible_child (self->pages, self->overview);
}

static void
on_answered (LgFilesPage *self, LgConfig *config)
{
  LgConfig *before = self->suggested;

  self->suggested = lg_config_ref (config);
  lg_config_unref (before);
  check_shown_file (self);
  check_again (self);
}

static GVariant *
create_paths_argument (const GPtrArray *checks)
{
  g_autofree const char **paths = g_new (const char *, checks->len);

  for (guint i = 0; i < checks->len; i++)
    paths[i] = ((const LgFileCheck *) checks->pdata[i])->path;
  return g_variant_new_bytestring_array (paths, checks->len);
}

static void
compare (LgFilesPage *self)
{
  lg_navigate (GTK_WIDGET (self), has_project (self) ? "project-compare" : "compare",
               create_paths_argument (self->checks));
}

static void
on_project_created (gpointer owner, gpointer input, gpointer session, const GError *error)
{
  if (error != NULL)
    lg_show_error (owner, _ ("Could Not Create the Project"), error);
  else
    lg_page_open_project (
        owner, session, "project-files",
        g_variant_new_bytestring_array ((const char *const *) LG_FILES_PAGE (owner)->given, -1));
}

static void
on_project_path_chosen (gpointer owner, const char *path)
{
  LgFilesPage *self = owner;

  if (self->suggested != NULL)
    lg_new_project_start (self->saver, path, self->suggested, on_project_created);
}

static void
save_as_project (LgFilesPage *self)
{
  lg_choose_new_project (GTK_WIDGET (self), _ ("Save as Project"),
                         ((const LgTable *) self->suggested->tables->pdata[0])->name,
                         on_project_path_chosen, self);
}

static void
list_targets (LgFilesPage *self, LgCheckTarget chosen)
{
  g_autoptr (GtkStringList) labels =
      gtk_string_list_new ((const char *[]){ _ ("Whatever Each File Fits"), NULL });
  guint index;

  g_clear_pointer (&self->targets, g_array_unref);
  self->targets = lg_check_targets_new (lg_page_get_config (self), labels);
  g_array_prepend_vals (self->targets, &(LgCheckTarget){ 0 }, 1);
  index = lg_check_targets_find (self->targets, chosen.source, chosen.table);
  g_signal_handlers_block_by_func (self->target_choice, check_again, self);
  gtk_drop_down_set_model (self->target_choice, G_LIST_MODEL (labels));
  gtk_drop_down_set_selected (self->target_choice, index != GTK_INVALID_LIST_POSITION ? index : 0);
  g_signal_handlers_unblock_by_func (self->target_choice, check_again, self);
}

static void
lg_files_page_config_changed (LgPage *page)
{
  if (has_project (LG_FILES_PAGE (page)))
    list_targets (LG_FILES_PAGE (page), get_target (LG_FILES_PAGE (page)));
}

static void
lg_files_page_enter (LgPage *page, GVariant *argument)
{
  LgFilesPage *self = LG_FILES_PAGE (page);

  if (argument == NULL)
    check_if_project_changed (page);
  else if (lg_files_loading_is_busy (self->loading))
    lg_toast (GTK_WIDGET (page), "%s", _ ("Wait for the load to end, or cancel it"));
  else
    {
      g_strfreev (self->given);
      self->given = g_variant_dup_bytestring_array (argument, NULL);
      self->checks = NULL;
      g_clear_pointer (&self->previous, g_ptr_array_unref);
      g_clear_pointer (&self->suggested, lg_config_unref);
      if (has_project (self))
        list_targets (self, (LgCheckTarget){ 0 });
      show_overview (self);
      check_again (self);
    }
}

static void
lg_files_page_confirm_leave (LgPage *page, GTask *answer)
{
  gboolean is_busy = lg_files_loading_is_busy (LG_FILES_PAGE (page)->loading);

  if (is_busy)
    lg_toast (GTK_WIDGET (page), "%s", _ ("Wait for the load to end, or cancel it"));
  g_task_return_boolean (answer, !is_busy);
}

static void
lg_files_page_constructed (GObject *object)
{
  LgFilesPage *self = LG_FILES_PAGE (object);
  LgSession *session = lg_page_get_session (LG_PAGE (self));

  G_OBJECT_CLASS (lg_files_page_parent_class)->constructed (object);
  lg_action_map_add (self->actions, "again", G_CALLBACK (check_again), self);
  lg_action_map_add (self->actions, "compare", G_CALLBACK (compare), self);
  lg_action_map_add (self->actions, "project", G_CALLBACK (save_as_project), self);
  lg_action_map_add (self->actions, "load", G_CALLBACK (lg_files_loading_load), self->loading);
  lg_action_map_add (self->actions, "history", G_CALLBACK (lg_files_loading_keep_as_history),
                     self->loading);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (self->actions));

  gtk_widget_set_visible (self->history_button, session != NULL);
  gtk_widget_set_visible (self->load_button, session != NULL);
  gtk_widget_set_visible (self->project_button, session == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->target_choice), session != NULL);
  gtk_label_set_text (self->intro,
                      session != NULL
                          ? _ ("Check against")
                          : _ ("Each file is checked against the rules that the first suggests."));
  if (session == NULL)
    return;
  lg_files_loading_set_up (self->loading, session);
  g_signal_connect_object (lg_runner_get_worker (lg_session_get_runner (session)), "notify::busy",
                           G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
}

static void
lg_files_page_dispose (GObject *object)
{
  LgFilesPage *self = LG_FILES_PAGE (object);

  if (self->target_choice != NULL)
    g_signal_handlers_disconnect_by_data (self->target_choice, self);
  self->checks = NULL;
  g_clear_object (&self->actions);
  g_clear_pointer (&self->targets, g_array_unref);
  g_clear_pointer (&self->given, g_strfreev);
  g_clear_pointer (&self->previous, g_ptr_array_unref);
  g_clear_pointer (&self->note, g_free);
  g_clear_pointer (&self->version, g_free);
  g_clear_pointer (&self->suggested, lg_config_unref);
  g_clear_pointer (&self->shown_path, g_free);
  adw_bin_set_child (ADW_BIN (object), NULL);
  lg_template_dispose (object);
}

static void
lg_files_page_class_init (LgFilesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_files_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_files_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_files_page_enter;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_files_page_confirm_leave;
  LG_PAGE_CLASS (klass)->config_changed = lg_files_page_config_changed;
  LG_PAGE_CLASS (klass)->data_changed = check_if_project_changed;

  g_type_ensure (LG_TYPE_CHECK_VIEW);
  g_type_ensure (LG_TYPE_FILES_LOADING);
  g_type_ensure (LG_TYPE_FILES_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/files/lg-files-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, history_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, load_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, project_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, compare_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, pages);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, overview);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, findings);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, bar);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, intro);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, file_label);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, target_choice);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, loading);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, status_page);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, table);
  gtk_widget_class_bind_template_child (widget_class, LgFilesPage, view);
  gtk_widget_class_bind_template_callback (widget_class, check_again);
  gtk_widget_class_bind_template_callback (widget_class, on_loading_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_findings);
  gtk_widget_class_bind_template_callback (widget_class, show_overview);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
}

static void
lg_files_page_init (LgFilesPage *self)
{
  self->actions = g_simple_action_group_new ();
  self->checker = lg_worker_new (self);
  self->watcher = lg_worker_new (self);
  self->saver = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->checker, _ ("Checking…"));
  g_signal_connect_swapped (self->view, "check-again", G_CALLBACK (check_shown_file), self);
}
