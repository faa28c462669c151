#include "pages/first-look/lg-sheets-bar.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-navigation.h"
#include "core/lg-new-project.h"
#include "core/lg-page.h"
#include "exchange/suggest/lg-suggest.h"
#include "exchange/suggest/sheets/lg-suggest-sheets.h"
#include "job/sources/lg-new-source.h"
#include "read/workbook/lg-sheet-names.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"

#define MOST_NOTES_HEIGHT 320
#define NOTES_WIDTH 460

struct _LgSheetsBar
{
  GtkBox parent_instance;

  GtkLabel *label;
  LgWorker *worker;
  char *path;
  LgConfig *config; /* that the user is asked about */
};

G_DEFINE_FINAL_TYPE (LgSheetsBar, lg_sheets_bar, GTK_TYPE_BOX)

typedef struct
{
  char *path;
  LgConfig *base; /* or NULL */
  GPtrArray *notes;
} Errand;

static void
errand_free (gpointer data)
{
  Errand *errand = data;

  g_free (errand->path);
  g_clear_pointer (&errand->base, lg_config_unref);
  g_ptr_array_unref (errand->notes);
  g_free (errand);
}

static void
report_share (double share, gpointer work)
{
  lg_work_report (work, share, NULL);
}

static gpointer
suggest (LgWork *work, gpointer input, GError **error)
{
  const Errand *errand = input;
  g_autoptr (LgExtract) extract =
      lg_extract_open (errand->path, lg_work_get_cancellable (work), error);
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  LgSheetsRequest request = {
    settings,     errand->base, lg_work_get_project_path (work), g_get_num_processors (),
    report_share, work
  };

  return extract != NULL ? lg_suggest_sheets (extract, &request, errand->notes,
                                              lg_work_get_cancellable (work), error)
                         : NULL;
}

/* The new source is what checks and loads the sheets together. */
static const char *
get_next_page (const LgSheetsBar *self)
{
  return self->config->sources->len > 0 ? "sources" : "tables";
}

static void
on_project_created (gpointer self, gpointer input, gpointer session, const GError *error)
{
  if (error != NULL)
    lg_show_error (self, _ ("Could Not Create the Project"), error);
  else
    lg_page_open_project (LG_PAGE (gtk_widget_get_ancestor (self, LG_TYPE_PAGE)), session,
                          get_next_page (self), NULL);
}

static void
on_project_path_chosen (gpointer owner, const char *project)
{
  LgSheetsBar *self = owner;
  const LgSource *source = self->config->sources->len > 0 ? self->config->sources->pdata[0] : NULL;

  for (guint i = 0; source != NULL && i < source->inputs->len; i++)
    {
      LgInput *input = source->inputs->pdata[i];

      g_free (input->file);
      input->file = lg_project_dup_relative_path (project, self->path);
    }
  lg_new_project_start (self->worker, project, self->config, on_project_created);
}

static void
on_tables_added (GtkWidget *self, const GError *error)
{
  if (error != NULL)
    lg_show_error (self, _ ("Could Not Add the Table"), error);
  else if (gtk_widget_get_mapped (self))
    lg_navigate (self, get_next_page (LG_SHEETS_BAR (self)), NULL);
}

static void
on_confirmed (LgSheetsBar *self)
{
  g_autofree char *stem = lg_suggest_lasting_table_name (self->path);

  if (lg_find_session (GTK_WIDGET (self)) != NULL)
    lg_edits_save_for_good (GTK_WIDGET (self), self->config, NULL, on_tables_added);
  else
    lg_choose_new_project (GTK_WIDGET (self), _ ("Save as Project"), stem, on_project_path_chosen,
                           self);
}

static GtkWidget *
create_notes (const GPtrArray *notes)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  for (guint i = 0; i < notes->len; i++)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label", notes->pdata[i], "xalign", 0.0F, "wrap",
                                  TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       MOST_NOTES_HEIGHT, "width-request", NOTES_WIDTH, NULL);
}

static void
on_suggested (gpointer owner, gpointer input, gpointer config, const GError *error)
{
  LgSheetsBar *self = owner;
  const Errand *errand = input;
  AdwMessageDialog *dialog;

  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not Make a Table"), error);
      return;
    }
  g_clear_pointer (&self->config, lg_config_unref);
  self->config = lg_config_ref (config);
  dialog = lg_question_new (
      owner, _ ("Make These Tables?"),
      _ ("Each gets the rules that suit it, and a source checks and loads them together."),
      errand->base != NULL ? _ ("Add Tables") : _ ("Save as Project…"), ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_extra_child (dialog, create_notes (errand->notes));
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (on_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_clicked (LgSheetsBar *self)
{
  static const LgWorkType type = { suggest, on_suggested, errand_free,
                                   (GDestroyNotify) lg_config_unref };
  LgSession *session = lg_find_session (GTK_WIDGET (self));
  Errand errand = { g_strdup (self->path),
                    session != NULL ? lg_config_copy (lg_session_get_config (session)) : NULL,
                    g_ptr_array_new_with_free_func (g_free) };

  lg_worker_run (self->worker, &type, session != NULL ? lg_session_get_path (session) : NULL,
                 g_memdup2 (&errand, sizeof errand));
}

void
lg_sheets_bar_offer (LgSheetsBar *self, LgExtract *extract)
{
  g_auto (GStrv) sheets = extract != NULL ? lg_extract_dup_visible_sheets (extract) : NULL;
  guint n_sheets =
      sheets != NULL && lg_extract_get_path (extract) != NULL ? g_strv_length (sheets) : 0;
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "This workbook has %u sheet.",
                   "This workbook has %u sheets. Do they belong together?", n_sheets),
      n_sheets);

  if (extract == NULL)
    lg_worker_abandon (self->worker);
  g_free (self->path);
  self->path = n_sheets > 1 ? g_strdup (lg_extract_get_path (extract)) : NULL;
  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (GTK_WIDGET (self), n_sheets > 1);
}

static void
lg_sheets_bar_finalize (GObject *object)
{
  LgSheetsBar *self = LG_SHEETS_BAR (object);

  g_free (self->path);
  g_clear_pointer (&self->config, lg_config_unref);
  G_OBJECT_CLASS (lg_sheets_bar_parent_class)->finalize (object);
}

static void
lg_sheets_bar_class_init (LgSheetsBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_sheets_bar_finalize;
}

static void
lg_sheets_bar_init (LgSheetsBar *self)
{
  GtkBox *line = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 12,
                               "margin-bottom", 8, NULL);
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("Make a Table of Each S_heet…"));
  GtkWidget *progress = lg_progress_row_new ();

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
  self->worker = lg_worker_new (self);
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, NULL);
  gtk_box_append (line, GTK_WIDGET (self->label));
  gtk_box_append (line, button);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (line));
  gtk_box_append (GTK_BOX (self), progress);
  lg_progress_row_watch (LG_PROGRESS_ROW (progress), self->worker, _ ("Looking through the file…"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
}
