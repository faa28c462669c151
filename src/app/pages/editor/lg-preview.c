#include "config.h"

#include "pages/editor/lg-preview.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "forms/lg-form.h"
#include "pages/editor/lg-trial.h"
#include "value/types/lg-spelling.h"
#include "widgets/grid/lg-grid-export.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-basics.h"

#define PAUSE_MS 120
#define DEFAULT_ROWS 1000

struct _LgPreview
{
  AdwBin parent_instance;

  GtkEditable *row_count;
  GtkMenuButton *count_button;
  LgPreviewRows *rows;
  GtkDropDown *scope;
  GtkImage *icon;
  GtkLabel *headline;
  GtkLabel *detail;
  GtkLevelBar *pressure;
  LgProgressRow *progress;
  LgProgressRow *writing_row;
  LgProgressRow *counting_row;
  GtkWidget *choose_button;
  GtkWidget *all_button;
  LgGrid *grid;
  GtkCheckButton *passing;

  LgWorker *worker;
  LgWorker *counter; /* of all rows, once the first are shown */
  LgWorker *exporter;
  char *project;
  LgConfig *config; /* NULL while it is held */
  char *table;
  char *code;
  LgStoredCache *stored_cache; /* NULL while no rule is open */
  LgTrial *trial;
  gboolean is_stale; /* the trial is of an earlier edit */
  guint pause_source;
};

static guint traced_signal;
static guint extract_changed_signal;

G_DEFINE_FINAL_TYPE (LgPreview, lg_preview, ADW_TYPE_BIN)

static void
say (LgPreview *self, LgMarkKind severity, const char *headline, const char *detail)
{
  static const char *const looks[][2] = {
    [LG_MARK_NONE] = { "dialog-information-symbolic", "accent" },
    [LG_MARK_WARNING] = { "dialog-warning-symbolic", "warning" },
    [LG_MARK_ERROR] = { "dialog-error-symbolic", "error" },
    [LG_MARK_ADDED] = { "emblem-ok-symbolic", "success" },
  };

  gtk_image_set_from_icon_name (self->icon, *headline != '\0' ? looks[severity][0] : NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ looks[severity][1], NULL });
  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->detail, detail != NULL ? detail : "");
  gtk_widget_set_visible (GTK_WIDGET (self->detail), detail != NULL);
}

static void
show_pressure (LgPreview *self, const LgTrial *trial)
{
  double pressure = trial != NULL ? trial->pressure : -1;

  gtk_widget_set_visible (GTK_WIDGET (self->pressure), pressure >= 0);
  gtk_level_bar_set_value (self->pressure, MAX (pressure, 0));
}

static void
show_trial (LgPreview *self, LgTrial *trial)
{
  lg_grid_set_listing (self->grid, NULL);
  lg_grid_set_mark_func (self->grid, trial != NULL ? lg_trial_mark_cell : NULL, trial);
  g_clear_pointer (&self->trial, lg_trial_unref);
  self->is_stale = FALSE;
  show_pressure (self, trial);
  gtk_widget_set_visible (GTK_WIDGET (self->grid),
                          trial != NULL && !trial->could_not_run && !trial->lacks_rows);
  gtk_widget_set_visible (self->choose_button, trial != NULL && trial->lacks_rows);
  gtk_widget_set_visible (self->all_button, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "preview.download", trial != NULL);
  if (trial != NULL)
    {
      self->trial = lg_trial_ref (trial);
      say (self, trial->severity, trial->headline, trial->detail);
      gtk_widget_set_visible (GTK_WIDGET (self->passing), !trial->lists_findings);
      lg_grid_set_listing (self->grid, trial->listing);
    }
  g_signal_emit (self, traced_signal, 0);
}

static void
on_counted (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgPreview *self = owner;
  const LgTrial *count = result;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    say (self, self->trial->severity, self->trial->headline,
         _ ("The count was cancelled, so it is not known whether the job would stop."));
  else if (error != NULL)
    say (self, LG_MARK_ERROR, self->trial->headline, error->message);
  else
    {
      say (self, count->severity, self->trial->headline, count->detail);
      show_pressure (self, count);
    }
  gtk_widget_set_visible (self->all_button,
                          count == NULL || count->n_rows_found > self->trial->n_rows_found);
}

static void
on_tried (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  static const LgWorkType counting = { lg_trial_count, on_counted,
                                       (GDestroyNotify) lg_trial_settings_free,
                                       (GDestroyNotify) lg_trial_unref };
  LgPreview *self = owner;

  show_trial (self, result);
  if (self->trial != NULL && self->trial->needs_count)
    lg_worker_run (self->counter, &counting, NULL, lg_trial_settings_copy (input));
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    say (owner, LG_MARK_NONE, _ ("The run was cancelled"),
         _ ("It runs again after your next edit."));
  else if (error != NULL)
    say (owner, LG_MARK_ERROR, _ ("It could not run"), error->message);
}

static gboolean
read_row_count (LgPreview *self, guint32 *max_rows)
{
  static const LgSpelling whole = { .type = LG_TYPE_INTEGER, .is_bare = TRUE };
  g_autoptr (GString) text = g_string_new (gtk_editable_get_text (self->row_count));
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell number;
  gint64 count;

  *max_rows = 0;
  if (g_ascii_strcasecmp (text->str, _ ("All")) == 0)
    return TRUE;
  /* A count has no fraction, so these can only group its digits. */
  g_string_replace (text, ",", "", 0);
  g_string_replace (text, ".", "", 0);
  if (lg_spelling_parse (&whole, lg_text_trim (lg_cell_from_string (text->str)), arena, &number)
          != LG_PROBLEM_NONE
      || number.text == NULL || !lg_number_to_int64 (number, &count) || count < 1)
    return FALSE;
  *max_rows = (guint32) MIN (count, G_MAXINT32);
  return TRUE;
}

static gboolean
start (gpointer data)
{
  static const LgWorkType trying = { lg_trial_run, on_tried,
                                     (GDestroyNotify) lg_trial_settings_free,
                                     (GDestroyNotify) lg_trial_unref };
  LgPreview *self = data;
  LgItem item = lg_item_find (lg_config_find_table (self->config, self->table), self->code);
  LgTrialSettings settings = {
    .project = self->project,
    .config = self->config,
    .table = self->table,
    .code = self->code,
    .extract = (char *) lg_preview_rows_get_path (self->rows),
    .source = (char *) lg_preview_rows_get_source (self->rows),
    .all_rules = gtk_drop_down_get_selected (self->scope) == 1,
    .with_passing = gtk_check_button_get_active (self->passing),
  };

  self->pause_source = 0;
  if (item.guard != NULL && settings.extract == NULL && settings.source == NULL)
    {
      show_trial (self, NULL);
      say (self, LG_MARK_NONE, _ ("Choose an extract to try this guard on"),
           _ ("A guard compares an extract’s new values with the stored ones."));
      gtk_widget_set_visible (self->choose_button, TRUE);
    }
  else if (!read_row_count (self, &settings.max_rows))
    {
      show_trial (self, NULL);
      say (self, LG_MARK_NONE, _ ("Type how many rows to run on, or “All”."), NULL);
    }
  else
    {
      if (self->stored_cache == NULL)
        self->stored_cache = lg_stored_cache_new ();
      settings.stored_cache = self->stored_cache;
      lg_worker_run (self->worker, &trying, NULL, lg_trial_settings_copy (&settings));
    }
  return G_SOURCE_REMOVE;
}

static void
stop (LgPreview *self)
{
  g_clear_handle_id (&self->pause_source, g_source_remove);
  lg_worker_abandon (self->worker);
  lg_worker_abandon (self->counter);
  self->is_stale = TRUE;
}

static void
run_again (LgPreview *self)
{
  if (self->config == NULL)
    return;
  stop (self);
  self->pause_source = g_timeout_add (PAUSE_MS, start, self);
}

void
lg_preview_run (LgPreview *self, const char *project, LgConfig *config, const char *table,
                const char *code)
{
  LgItem item = lg_item_find (lg_config_find_table (config, table), code);
  gboolean needs_all = item.guard != NULL && lg_condition_sees_deletions (item.guard->when);
  GtkWidget *count_box = gtk_widget_get_parent (GTK_WIDGET (self->row_count));

  g_clear_pointer (&self->config, lg_config_unref);
  self->config = lg_config_ref (config);
  lg_set_text (&self->project, project);
  lg_set_text (&self->table, table);
  lg_set_text (&self->code, code);
  if (needs_all)
    gtk_editable_set_text (self->row_count, _ ("All"));
  gtk_widget_set_sensitive (count_box, !needs_all);
  gtk_widget_set_tooltip_text (
      count_box,
      needs_all ? _ ("To find deleted rows, the whole extract is taken as the full list") : NULL);
  run_again (self);
}

void
lg_preview_hold (LgPreview *self, const char *reason, gboolean is_error)
{
  stop (self);
  g_clear_pointer (&self->config, lg_config_unref);
  show_trial (self, NULL);
  say (self, is_error ? LG_MARK_ERROR : LG_MARK_NONE, is_error ? _ ("It cannot run yet") : reason,
       is_error ? reason : NULL);
}

void
lg_preview_close (LgPreview *self)
{
  lg_preview_hold (self, "", FALSE);
  g_clear_pointer (&self->stored_cache, lg_stored_cache_unref);
}

LgPreviewRows *
lg_preview_get_rows (LgPreview *self)
{
  return self->rows;
}

const char *
lg_preview_get_extract (LgPreview *self)
{
  return lg_preview_rows_get_path (self->rows);
}

LgJob *
lg_preview_get_job (LgPreview *self)
{
  return self->trial != NULL && self->trial->code != NULL && !self->is_stale ? self->trial->job
                                                                             : NULL;
}

const guint8 *
lg_preview_get_truths (LgPreview *self)
{
  guint32 origin;

  if (lg_preview_get_job (self) == NULL || !lg_grid_get_selected (self->grid, &origin))
    return NULL;
  return lg_trial_get_truths (self->trial, origin);
}

static void
on_selection_changed (LgPreview *self)
{
  g_signal_emit (self, traced_signal, 0);
}

static void
on_rows_changed (LgPreview *self)
{
  run_again (self);
  g_signal_emit (self, extract_changed_signal, 0);
}

static void
run_on_all (LgPreview *self)
{
  gtk_editable_set_text (self->row_count, _ ("All"));
}

static void
set_row_count (GtkWidget *widget, const char *action, GVariant *count)
{
  gtk_editable_set_text (LG_PREVIEW (widget)->row_count, g_variant_get_string (count, NULL));
}

static void
create_count_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (int count = DEFAULT_ROWS / 10; count <= DEFAULT_ROWS * 100; count *= 10)
    {
      g_autofree char *text = lg_count_format (count);

      lg_menu_append_for (menu, text, "preview.rows", text);
    }
  lg_menu_append_for (menu, _ ("All"), "preview.rows", _ ("All"));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_download_path_chosen (gpointer owner, const char *path)
{
  LgPreview *self = owner;

  if (self->trial != NULL)
    lg_grid_export_rows (self->exporter, self->trial->listing, self->code, path);
}

static void
download (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgPreview *self = LG_PREVIEW (widget);
  g_autofree char *name = g_strdup_printf ("%s-%s.xlsx", self->table, self->code);

  lg_choose_save_path (widget, _ ("Export as a Workbook"), name, on_download_path_chosen, self);
}

static void
lg_preview_dispose (GObject *object)
{
  LgPreview *self = LG_PREVIEW (object);

  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_pointer (&self->config, lg_config_unref);
  if (self->grid != NULL)
    lg_grid_set_listing (self->grid, NULL);
  g_clear_pointer (&self->trial, lg_trial_unref);
  lg_template_dispose (object);
}

static void
lg_preview_finalize (GObject *object)
{
  LgPreview *self = LG_PREVIEW (object);

  g_free (self->project);
  g_free (self->table);
  g_free (self->code);
  g_clear_pointer (&self->stored_cache, lg_stored_cache_unref);
  G_OBJECT_CLASS (lg_preview_parent_class)->finalize (object);
}

static void
lg_preview_class_init (LgPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_preview_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_preview_finalize;
  traced_signal = g_signal_new ("traced", LG_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  extract_changed_signal = g_signal_new ("extract-changed", LG_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (LG_TYPE_PREVIEW_ROWS);
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/editor/lg-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, LgPreview, row_count);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, count_button);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, rows);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, all_button);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, counting_row);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, scope);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, icon);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, headline);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, detail);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, pressure);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, progress);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, writing_row);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, choose_button);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, grid);
  gtk_widget_class_bind_template_child (widget_class, LgPreview, passing);
  gtk_widget_class_bind_template_callback (widget_class, run_again);
  gtk_widget_class_bind_template_callback (widget_class, run_on_all);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_changed);
  gtk_widget_class_bind_template_callback (widget_class, lg_preview_rows_choose_file);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);

  gtk_widget_class_install_action (widget_class, "preview.rows", "s", set_row_count);
  gtk_widget_class_install_action (widget_class, "preview.download", NULL, download);
}

static void
lg_preview_init (LgPreview *self)
{
  g_autofree char *count = lg_count_format (DEFAULT_ROWS);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  self->counter = lg_worker_new (self);
  self->exporter = lg_worker_new_queue (self);
  lg_progress_row_watch (self->progress, self->worker, _ ("Running…"));
  lg_progress_row_watch (self->counting_row, self->counter, _ ("Counting all rows…"));
  lg_progress_row_watch (self->writing_row, self->exporter, _ ("Writing the workbook…"));
  lg_grid_add_tool (self->grid, GTK_WIDGET (self->passing));
  lg_grid_set_empty_text (self->grid, _ ("Nothing was found in these rows."));
  gtk_menu_button_set_create_popup_func (self->count_button, create_count_menu, NULL, NULL);
  gtk_editable_set_text (self->row_count, count);
}
