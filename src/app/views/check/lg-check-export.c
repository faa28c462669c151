#include "views/check/lg-check-export.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "job/recorded/lg-evidence.h"
#include "report/lg-report.h"
#include "views/lg-report-comment.h"
#include "views/upload/lg-upload-button.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-file-choosers.h"

typedef struct _Kind Kind;

typedef struct
{
  const Kind *kind;
  LgCheckRun *run;
  guint table;
  char *path;
  char *comment;
} Export;

struct _Kind
{
  const char *action;
  const char *title;
  const char *name; /* follows the extract's */
  const char *extension;
  gboolean (*write) (const Export *export, GCancellable *cancellable, GError **error);
  LgExport rows;
};

struct _LgCheckExport
{
  AdwBin parent_instance;

  GMenu *upload_section;
  LgCheckView *view;
  const Kind *kind; /* while its path is chosen */
  LgUploadButton *upload_button;
  char *comment; /* for the reports of the file with this stamp */
  char *stamp;
};

G_DEFINE_FINAL_TYPE (LgCheckExport, lg_check_export, ADW_TYPE_BIN)

static const LgTableResult *
get_table (const Export *export)
{
  return g_ptr_array_index (export->run->result->tables, export->table);
}

static gboolean
write_rows (const Export *export, GCancellable *cancellable, GError **error)
{
  return lg_job_export (export->run->job, get_table (export)->name, export->kind->rows,
                        export->path, cancellable, error);
}

static gboolean
write_report (const Export *export, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgResult) result = lg_job_dup_evidence (export->run->job, cancellable, error);

  if (result == NULL)
    return FALSE;
  result->comment = g_strdup (export->comment);
  return lg_report_write (result, export->path, cancellable, error);
}

static gboolean
is_rejected (gpointer data, guint32 origin, const LgCell *cells)
{
  const Export *export = data;

  return lg_job_is_rejected (export->run->job, get_table (export)->name, origin);
}

static gboolean
write_for_supplier (const Export *export, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgResult) result = lg_job_dup_evidence (export->run->job, cancellable, error);
  LgTableResult *table;

  if (result == NULL)
    return FALSE;
  table = g_ptr_array_index (result->tables, export->table);
  lg_listing_unref (table->rejected);
  table->rejected = lg_listing_filter (g_ptr_array_index (export->run->sent, export->table),
                                       is_rejected, (gpointer) export, cancellable, error);
  return table->rejected != NULL
         && lg_report_write_for_supplier (result, table, export->path, cancellable, error);
}

enum
{
  AS_SENT,
  AS_STORED,
  REJECTED,
  SUPPLIER,
  WORKBOOK,
  WEB_PAGE,
};

static const Kind kinds[] = {
  [AS_SENT] = { "export.as-sent", N_ ("Export Accepted Rows"), N_ ("accepted"), "csv", write_rows,
                LG_EXPORT_ACCEPTED_AS_SENT },
  [AS_STORED] = { "export.as-stored", N_ ("Export Accepted Rows"), N_ ("accepted"), "csv",
                  write_rows, LG_EXPORT_ACCEPTED },
  [REJECTED] = { "export.rejected", N_ ("Export Rejected Rows"), N_ ("rejected"), "csv", write_rows,
                 LG_EXPORT_REJECTED },
  [SUPPLIER] = { "export.supplier", N_ ("Export Workbook for the Supplier"), N_ ("to-fix"), "xlsx",
                 write_for_supplier },
  [WORKBOOK] = { "export.workbook", N_ ("Export Report"), N_ ("report"), "xlsx", write_report },
  [WEB_PAGE] = { "export.web-page", N_ ("Export Report"), N_ ("report"), "html", write_report },
};

static void
export_free (gpointer data)
{
  Export *export = data;

  lg_check_run_unref (export->run);
  g_free (export->path);
  g_free (export->comment);
  g_free (export);
}

static gpointer
export_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Export *export = input;

  export->kind->write (export, lg_work_get_cancellable (work), error);
  return NULL;
}

static void
on_exported (gpointer view, gpointer input, gpointer result, const GError *error)
{
  lg_tell_exported (view, ((Export *) input)->path, error);
}

static void
on_path_chosen (gpointer owner, const char *path)
{
  static const LgWorkType type = { export_in_thread, on_exported, export_free };
  LgCheckExport *self = owner;
  LgCheckRun *run = lg_check_view_get_run (self->view);
  Export *export;

  if (run == NULL)
    return;
  export = g_new0 (Export, 1);
  *export = (Export){ self->kind, lg_check_run_ref (run), lg_check_view_get_table (self->view),
                      g_strdup (path), g_strdup (self->comment) };
  lg_worker_run (lg_check_view_begin_export (self->view), &type, NULL, export);
}

static void
choose_path (LgCheckExport *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  const LgTableResult *table;
  g_autofree char *stem = NULL;
  g_autofree char *name = NULL;

  if (run == NULL)
    return;
  table = g_ptr_array_index (run->result->tables, lg_check_view_get_table (self->view));
  stem = table->path != NULL ? lg_session_dup_name_for_path (table->path) : g_strdup (table->name);
  name = g_strdup_printf ("%s-%s.%s", stem, _ (self->kind->name), self->kind->extension);
  lg_choose_save_path (GTK_WIDGET (self), _ (self->kind->title), name, on_path_chosen, self);
}

static void
on_comment_given (gpointer owner, const char *comment)
{
  g_object_set (owner, "comment", comment, NULL);
  choose_path (owner);
}

static void
begin (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgCheckExport *self = LG_CHECK_EXPORT (widget);

  for (self->kind = kinds; !g_str_equal (self->kind->action, action);)
    self->kind++;
  if (self->kind->write == write_report)
    lg_ask_for_report_comment (widget, self->comment, on_comment_given);
  else
    choose_path (self);
}

static void
follow_view (LgCheckExport *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  const LgTableResult *table;
  gboolean has_accepted, has_rejected;

  gtk_widget_set_sensitive (widget, run != NULL);
  if (run == NULL)
    return;
  table = g_ptr_array_index (run->result->tables, lg_check_view_get_table (self->view));
  if (g_strcmp0 (table->stamp, self->stamp) != 0)
    g_object_set (self, "comment", NULL, "stamp", table->stamp, NULL);
  has_accepted = table->file != NULL && run->result->status != LG_STATUS_FAILED;
  has_rejected = table->file != NULL && table->rows.rejected > 0;
  gtk_widget_action_set_enabled (widget, kinds[AS_SENT].action, has_accepted);
  gtk_widget_action_set_enabled (widget, kinds[AS_STORED].action, has_accepted);
  gtk_widget_action_set_enabled (widget, kinds[REJECTED].action, has_rejected);
  gtk_widget_action_set_enabled (widget, kinds[SUPPLIER].action,
                                 lg_report_has_news_for_supplier (table));
}

void
lg_check_export_set_view (LgCheckExport *self, LgCheckView *view)
{
  self->view = view;
  self->upload_button = lg_upload_button_attach (view, GTK_WIDGET (self), self->upload_section);
  g_signal_connect_object (view, "changed", G_CALLBACK (follow_view), self, G_CONNECT_SWAPPED);
  follow_view (self);
}

void
lg_check_export_start_upload (LgCheckExport *self)
{
  lg_upload_button_start (self->upload_button);
}

static void
lg_check_export_class_init (LgCheckExportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  lg_class_add_field (klass, LgCheckExport, comment, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckExport, stamp, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-check-export.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCheckExport, upload_section);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    gtk_widget_class_install_action (widget_class, kinds[i].action, NULL, begin);
}

static void
lg_check_export_init (LgCheckExport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
