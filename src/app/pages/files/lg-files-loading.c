#include "pages/files/lg-files-loading.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "exchange/many/lg-file-checks.h"
#include "widgets/lg-progress-row.h"

#define MAX_LISTED 12

struct _LgFilesLoading
{
  AdwBin parent_instance;

  LgSession *session;
  LgWorker *keeper;
  GPtrArray *checks;
  GPtrArray *asked; /* the checks that the open question is about */
  gboolean is_loading;
  gboolean is_kept;
  guint current; /* the index of the file that is being loaded */
  guint n_loaded;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgFilesLoading, lg_files_loading, ADW_TYPE_BIN)

static LgProgressRow *
get_progress_row (LgFilesLoading *self)
{
  return LG_PROGRESS_ROW (adw_bin_get_child (ADW_BIN (self)));
}

static gboolean
is_wanted (LgFilesLoading *self, guint index, gboolean as_history)
{
  const LgFileCheck *check = self->checks->pdata[index];

  return as_history ? lg_file_check_can_be_history (check)
                    : lg_file_check_can_be_loaded (check, lg_session_get_config (self->session));
}

gboolean
lg_files_loading_is_busy (LgFilesLoading *self)
{
  return self->is_loading || lg_worker_is_busy (self->keeper);
}

static gboolean
can_start (LgFilesLoading *self, gboolean as_history)
{
  if (self->session == NULL || self->checks == NULL || lg_files_loading_is_busy (self)
      || lg_worker_is_busy (lg_runner_get_worker (lg_session_get_runner (self->session))))
    return FALSE;
  for (guint i = 0; i < self->checks->len; i++)
    if (is_wanted (self, i, as_history))
      return TRUE;
  return FALSE;
}

gboolean
lg_files_loading_can_load (LgFilesLoading *self)
{
  return can_start (self, FALSE);
}

gboolean
lg_files_loading_can_keep (LgFilesLoading *self)
{
  return !self->is_kept && can_start (self, TRUE);
}

static void
end_loading (LgFilesLoading *self, const char *reason)
{
  g_autofree char *done = g_strdup_printf (
      ngettext ("%u file was loaded.", "%u files were loaded.", self->n_loaded), self->n_loaded);

  self->is_loading = FALSE;
  g_signal_emit (self, changed_signal, 0);
  if (reason == NULL)
    lg_toast (GTK_WIDGET (self), "%s", done);
  else
    {
      g_autofree char *body = g_strdup_printf (
          _ ("“%s” and the files after it were not loaded. %s\n\n%s"),
          ((const LgFileCheck *) self->checks->pdata[self->current])->name, reason, done);

      lg_show_message (GTK_WIDGET (self), _ ("Loading Has Stopped"), body);
    }
}

static void load_next (LgFilesLoading *self);

static void
on_loaded (GtkWidget *widget, LgResult *result, const GError *error)
{
  LgFilesLoading *self = LG_FILES_LOADING (widget);
  LgFileCheck *check = self->checks->pdata[self->current];
  g_autofree char *verdict = result != NULL ? lg_result_dup_verdict (result) : NULL;

  if (result != NULL)
    lg_file_check_set_result (check, result);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    end_loading (self, NULL);
  else if (result == NULL || !result->saved)
    end_loading (self, error != NULL ? error->message : verdict);
  else
    {
      self->n_loaded++;
      load_next (self);
    }
}

static void
load_next (LgFilesLoading *self)
{
  while (self->current < self->checks->len && !is_wanted (self, self->current, FALSE))
    self->current++;
  if (self->current == self->checks->len)
    {
      end_loading (self, NULL);
      return;
    }

  const LgFileCheck *check = self->checks->pdata[self->current];
  g_autofree char *title = g_strdup_printf (_ ("Loading “%s”…"), check->name);
  LgRunner *runner = lg_session_get_runner (self->session);
  LgRequest *request =
      lg_file_check_dup_request (check, LG_JOB_RUN, lg_session_get_path (self->session));

  request->mode = LG_MODE_SAVE;
  lg_runner_run (runner, GTK_WIDGET (self), request, title, on_loaded);
  lg_progress_row_watch (get_progress_row (self), lg_runner_get_worker (runner), title);
  g_signal_emit (self, changed_signal, 0);
}

/* The files may have been checked again while the question was open. */
static gboolean
is_still_agreed (LgFilesLoading *self, gboolean as_history)
{
  if (self->asked == self->checks && can_start (self, as_history))
    return TRUE;
  lg_toast (GTK_WIDGET (self), "%s", _ ("The project has changed meanwhile. Nothing was done."));
  return FALSE;
}

static void
start_loading (gpointer owner)
{
  LgFilesLoading *self = owner;

  if (!is_still_agreed (self, FALSE))
    return;
  self->is_loading = TRUE;
  self->current = self->n_loaded = 0;
  load_next (self);
}

/* Adds the files in their order, and how many are left out. */
static void
ask_about_files (LgFilesLoading *self, gboolean as_history, GString *body)
{
  guint n_wanted = 0, n_unfit = 0;

  g_clear_pointer (&self->asked, g_ptr_array_unref);
  self->asked = g_ptr_array_ref (self->checks);
  g_string_append_c (body, '\n');
  for (guint i = 0; i < self->checks->len; i++)
    {
      const LgFileCheck *check = self->checks->pdata[i];

      if (!is_wanted (self, i, as_history))
        n_unfit += !check->result->saved;
      else if (++n_wanted <= MAX_LISTED)
        g_string_append_printf (body, n_wanted > 1 ? " → %s" : "\n%s", check->name);
    }
  if (n_wanted > MAX_LISTED)
    g_string_append (body, " → …");
  if (n_unfit > 0)
    g_string_append_printf (g_string_append (body, "\n\n"),
                            ngettext ("%u file cannot be used, and is left out.",
                                      "%u files cannot be used, and are left out.", n_unfit),
                            n_unfit);
}

void
lg_files_loading_load (LgFilesLoading *self)
{
  g_autoptr (GString) body = g_string_new (
      _ ("The accepted rows of each file are loaded as a job of their own, which can be undone. "
         "Loading stops at the first file that fails."));
  gboolean deletes = FALSE;

  for (guint i = 0; i < self->checks->len; i++)
    {
      const LgPolicy *policy =
          &lg_policies[((const LgFileCheck *) self->checks->pdata[i])->result->strategy];

      deletes |= is_wanted (self, i, FALSE)
                 && (policy->deletes_lacking || policy->deletes_listed || policy->merges);
    }
  if (deletes)
    g_string_append_printf (body, " %s", _ ("Their source also deletes stored rows."));
  ask_about_files (self, FALSE, body);
  lg_confirm (GTK_WIDGET (self), _ ("Load the Files in This Order?"), body->str, _ ("_Load"),
              deletes ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED, start_loading, self);
}

static gpointer
keep_in_thread (LgWork *work, gpointer checks, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (LgRequest) watch = lg_request_new (LG_JOB_CHECK, NULL);

  lg_work_watch_request (work, watch);
  if (project != NULL)
    lg_file_checks_keep_as_history (checks, project, watch, lg_work_get_cancellable (work), error);
  return NULL;
}

static void
on_kept (gpointer owner, gpointer checks, gpointer result, const GError *error)
{
  LgFilesLoading *self = owner;

  self->is_kept = error == NULL;
  g_signal_emit (self, changed_signal, 0);
  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not Use the Files as History"), error);
      return;
    }
  lg_toast (owner, "%s", _ ("Later files will be compared with these. No row was stored."));
  lg_session_notify_data_changed (self->session);
}

static void
start_keeping (gpointer owner)
{
  static const LgWorkType type = { keep_in_thread, on_kept, (GDestroyNotify) g_ptr_array_unref };
  LgFilesLoading *self = owner;

  if (!is_still_agreed (self, TRUE))
    return;
  lg_progress_row_watch (get_progress_row (self), self->keeper, _ ("Reading the files…"));
  lg_worker_run (self->keeper, &type, lg_session_get_path (self->session),
                 g_ptr_array_ref (self->checks));
  g_signal_emit (self, changed_signal, 0);
}

void
lg_files_loading_keep_as_history (LgFilesLoading *self)
{
  g_autoptr (GString) body =
      g_string_new (_ ("Loadgate learns from them what is usual, and tells you when a later file "
                       "is not. No row is stored. The oldest should come first."));

  ask_about_files (self, TRUE, body);
  lg_confirm (GTK_WIDGET (self), _ ("Use the Files as History?"), body->str, _ ("_Use as History"),
              ADW_RESPONSE_SUGGESTED, start_keeping, self);
}

void
lg_files_loading_set_up (LgFilesLoading *self, LgSession *session)
{
  self->session = session;
}

void
lg_files_loading_set_checks (LgFilesLoading *self, GPtrArray *checks, gboolean same_files)
{
  g_clear_pointer (&self->checks, g_ptr_array_unref);
  self->checks = checks != NULL ? g_ptr_array_ref (checks) : NULL;
  self->is_kept &= same_files;
}

static void
lg_files_loading_dispose (GObject *object)
{
  g_clear_pointer (&LG_FILES_LOADING (object)->checks, g_ptr_array_unref);
  g_clear_pointer (&LG_FILES_LOADING (object)->asked, g_ptr_array_unref);
  G_OBJECT_CLASS (lg_files_loading_parent_class)->dispose (object);
}

static void
lg_files_loading_class_init (LgFilesLoadingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_files_loading_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_FILES_LOADING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_files_loading_init (LgFilesLoading *self)
{
  self->keeper = lg_worker_new (self);
  adw_bin_set_child (ADW_BIN (self), lg_progress_row_new ());
}
