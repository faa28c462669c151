#include "pages/jobs/details/lg-job-files.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "report/lg-report.h"
#include "views/lg-report-comment.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-file-export.h"

/* What is asked for: a report of the job, unless it has one of the two middle fields. */
typedef struct
{
  LgResult *result;
  const LgTableResult *for_supplier;
  const char *copy_of;
  char *path;
  char *comment;
} Writing;

struct _LgJobFiles
{
  AdwBin parent_instance;

  GtkListBox *list;
  LgResult *result;
  const LgTableResult *table;
  const char *extension; /* interned; while a comment is asked for */
  Writing *wanted;       /* while its path is chosen */
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgJobFiles, lg_job_files, ADW_TYPE_BIN)

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  lg_result_unref (writing->result);
  g_free (writing->path);
  g_free (writing->comment);
  g_free (writing);
}

static gpointer
write_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Writing *writing = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);

  if (writing->for_supplier != NULL)
    lg_report_write_for_supplier (writing->result, writing->for_supplier, writing->path,
                                  cancellable, error);
  else
    {
      g_autoptr (LgResult) result = lg_result_copy (writing->result);

      g_free (result->comment);
      result->comment = g_strdup (writing->comment);
      lg_report_write (result, writing->path, cancellable, error);
    }
  return NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  lg_tell_exported (owner, ((Writing *) input)->path, error);
}

static void
on_path_chosen (gpointer owner, const char *path)
{
  static const LgWorkType type = { write_in_thread, on_written, writing_free };
  LgJobFiles *self = owner;

  if (self->wanted == NULL)
    return;
  self->wanted->path = g_strdup (path);
  if (self->wanted->copy_of != NULL)
    lg_export_copy (self->worker, self->wanted->copy_of, path);
  else
    lg_worker_run (self->worker, &type, NULL, g_steal_pointer (&self->wanted));
}

static void
choose_path (LgJobFiles *self, Writing writing, const char *title, const char *name)
{
  g_clear_pointer (&self->wanted, writing_free);
  writing.result = lg_result_ref (self->result);
  self->wanted = g_memdup2 (&writing, sizeof writing);
  lg_choose_save_path (GTK_WIDGET (self), title, name, on_path_chosen, self);
}

static void
choose_report_path (gpointer owner, const char *comment)
{
  LgJobFiles *self = owner;
  g_autofree char *name = NULL;

  if (self->result == NULL)
    return;
  name = g_strdup_printf ("job-%" G_GINT64_FORMAT "-%s%s", self->result->job, _ ("report"),
                          self->extension);
  choose_path (self, (Writing){ .comment = g_strdup (comment) }, _ ("Export Report"), name);
}

void
lg_job_files_write_report (LgJobFiles *self, const char *extension)
{
  self->extension = g_intern_string (extension);
  if (lg_report_shows_evidence (extension))
    lg_ask_for_report_comment (GTK_WIDGET (self), self->result->comment, choose_report_path);
  else
    choose_report_path (self, NULL);
}

void
lg_job_files_write_for_supplier (LgJobFiles *self)
{
  g_autofree char *name = g_strdup_printf ("%s-%s.xlsx", self->table->name, _ ("to-fix"));

  choose_path (self, (Writing){ .for_supplier = self->table },
               _ ("Export Workbook for the Supplier"), name);
}

static void
on_save_clicked (GtkWidget *button, const char *path)
{
  LgJobFiles *self = LG_JOB_FILES (gtk_widget_get_ancestor (button, LG_TYPE_JOB_FILES));
  g_autofree char *name = g_filename_display_basename (path);

  choose_path (self, (Writing){ .copy_of = path }, _ ("Save a Copy"), name);
}

static void
on_open_clicked (GtkWidget *button, const char *path)
{
  lg_navigate (button, "outputs", g_variant_new_bytestring (path));
}

/* @path (nullable) belongs to the result. */
static void
append_output (LgJobFiles *self, char *path, const char *title, const char *open, const char *save)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  GtkWidget *row;

  if (path == NULL)
    return;
  row = GTK_WIDGET (lg_text_row_new (title, name));
  adw_action_row_set_subtitle_lines (ADW_ACTION_ROW (row), 1);
  gtk_widget_set_tooltip_text (row, name);
  g_signal_connect (lg_row_add_button (row, "document-open-symbolic", open), "clicked",
                    G_CALLBACK (on_open_clicked), path);
  g_signal_connect (lg_row_add_button (row, "document-save-symbolic", save), "clicked",
                    G_CALLBACK (on_save_clicked), path);
  gtk_list_box_append (self->list, row);
}

void
lg_job_files_set_result (LgJobFiles *self, LgResult *result, const LgTableResult *table)
{
  G_GNUC_UNUSED g_autoptr (LgResult) before = self->result;

  self->result = result != NULL ? lg_result_ref (result) : NULL;
  self->table = table;
  lg_list_box_clear (self->list);
  if (result == NULL)
    return;
  append_output (self, result->simulation_file, _ ("Simulation Tables"),
                 _ ("Open the Simulation Tables"), _ ("Save a Copy of the Simulation Tables"));
  append_output (self, result->guard_log_file, _ ("Guard Log"), _ ("Open the Guard Log"),
                 _ ("Save a Copy of the Guard Log"));
  gtk_widget_set_visible (GTK_WIDGET (self), gtk_list_box_get_row_at_index (self->list, 0) != NULL);
}

void
lg_job_files_set_up (LgJobFiles *self, LgProgressRow *row)
{
  lg_progress_row_watch (row, self->worker, _ ("Exporting…"));
}

static void
lg_job_files_finalize (GObject *object)
{
  LgJobFiles *self = LG_JOB_FILES (object);

  g_clear_pointer (&self->wanted, writing_free);
  g_clear_pointer (&self->result, lg_result_unref);
  G_OBJECT_CLASS (lg_job_files_parent_class)->finalize (object);
}

static void
lg_job_files_class_init (LgJobFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_job_files_finalize;
}

static void
lg_job_files_init (LgJobFiles *self)
{
  self->worker = lg_worker_new_queue (self);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "boxed-list", NULL }, NULL);
  lg_set_accessible_name (self->list, _ ("Output Files"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}
