/* A first look at a file that has no table yet: what is odd in it, how it is read, what its columns
 * hold, the rules that suit it, and their findings. Its argument is the file's path (ay).
 *
 * With no project it ends in a new one; in a project it adds a table. */
#include <glib/gi18n-lib.h>

#include "core/lg-check-target.h"
#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-new-project.h"
#include "core/lg-page.h"
#include "model/fixes/lg-fix.h"
#include "model/remedies/lg-value-remedies.h"
#include "model/layouts/lg-upload-layout.h"
#include "pages/first-look/lg-first-look.h"
#include "pages/first-look/lg-oddities-view.h"
#include "pages/first-look/lg-profile-list.h"
#include "pages/first-look/lg-sheets-bar.h"
#include "pages/first-look/lg-suggestion-list.h"
#include "views/check/lg-check-export.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-verdict.h"
#include "widgets/lg-setting-words.h"

#define LG_TYPE_FIRST_LOOK_PAGE (lg_first_look_page_get_type ())
G_DECLARE_FINAL_TYPE (LgFirstLookPage, lg_first_look_page, LG, FIRST_LOOK_PAGE, LgPage)

struct _LgFirstLookPage
{
  LgPage parent_instance;

  GtkWidget *check_button;
  LgCheckExport *export_button;
  GtkButton *save_button;
  GtkStack *steps;
  GtkEditable *name_entry;
  LgProgressRow *progress_row;
  LgSheetsBar *sheets_bar;
  LgVerdict *verdict;
  GtkWidget *oddities_button;
  LgOdditiesView *oddities;
  AdwComboRow *member_row;
  LgReadControls *controls;
  LgGrid *grid;
  AdwStatusPage *error_page;
  LgReadControls *encoding_control;
  GtkScrolledWindow *columns;
  GtkScrolledWindow *rules;
  LgCheckView *view;

  /* Properties. */
  char *preview; /* "waiting", "rows" or "error" */
  char *state;   /* of the whole file: "reading", "profiled" or "failed" */
  char *notes;
  gboolean has_members;
  gboolean shows_verdict;

  LgWorker *reader;
  LgWorker *reviewer;
  LgWorker *saver;
  char *path;
  char *member;
  LgExtract *extract;
  LgInspection *inspection;
  LgInspection *review; /* of the file as fixed, for its oddities; the rules come from it as sent */
  GPtrArray *suggestions;
  LgConfig *answers;     /* a configuration with the spellings and fixes that the user chose */
  GError *error;         /* why there is no inspection */
  gboolean is_untouched; /* the user has chosen no step and no setting yet */
  gboolean is_adding;    /* the table is being saved into the open project */
};

G_DEFINE_FINAL_TYPE (LgFirstLookPage, lg_first_look_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (first_look, .id = "first-look", .title = N_ ("First Look"),
                .section = LG_SECTION_NO_PROJECT, .get_type = lg_first_look_page_get_type,
                .help = "first-file.md");
LG_DEFINE_PAGE (new_table, .id = "new-table", .title = N_ ("New Table"),
                .section = LG_SECTION_HIDDEN, .parent = "tables",
                .get_type = lg_first_look_page_get_type, .help = "first-file.md");

static const struct
{
  const char *step;
  const char *hint;
} hints[] = {
  { "oddities", N_ ("Cells unlike the rest of this file. Choose an oddity to see its rows.") },
  { "preview", N_ ("Does this look right? If not, change how the file is read.") },
  { "columns", N_ ("Each column’s type, spread and commonest values, over the whole file.") },
  { "rules", N_ ("Untick or edit any rule that should not hold for this data.") },
  { "findings", N_ ("Double-click a cell to fix it.") },
};

static char *
give_hint (LgFirstLookPage *self, const char *step)
{
  for (gsize i = 0; i < G_N_ELEMENTS (hints); i++)
    if (g_strcmp0 (step, hints[i].step) == 0)
      return g_strdup (_ (hints[i].hint));
  return NULL;
}

static void
apply_answers (LgTable *table, const LgTable *answers)
{
  lg_table_take_fixes (table, answers);
  table->date_order = answers->date_order;
  table->decimal_mark = answers->decimal_mark;
  for (guint i = 0; i < table->columns->len; i++)
    {
      LgColumn *column = lg_table_get_column (table, i);
      int index = lg_table_find_column (answers, column->name);
      const LgColumn *answer = index >= 0 ? lg_table_get_column (answers, index) : NULL;

      if (answer == NULL || answer->type != column->type)
        continue;
      g_free (column->format);
      column->format = g_strdup (answer->format);
      column->decimal_mark = answer->decimal_mark;
    }
  lg_table_adopt_layouts (table, answers);
}

static void
suggest_name (LgFirstLookPage *self)
{
  g_autofree char *name =
      lg_suggest_lasting_table_name (self->member != NULL ? self->member : self->path);

  g_object_set (self->name_entry, "text", name, "placeholder-text", name, NULL);
}

static LgConfig *
build_config (LgFirstLookPage *self, GError **error)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->name_entry)));
  const char *name =
      *typed != '\0' ? typed : gtk_entry_get_placeholder_text (GTK_ENTRY (self->name_entry));
  LgConfig *config =
      lg_suggest_build_config (self->inspection, self->suggestions, name,
                               lg_read_controls_get_settings (self->controls), error);

  if (config != NULL && self->answers != NULL)
    {
      apply_answers (config->tables->pdata[0], self->answers->tables->pdata[0]);
      lg_config_keep_acceptances (config, self->answers);
    }
  return config;
}

static void
check (LgFirstLookPage *self)
{
  g_autoptr (GError) error = self->error != NULL ? g_error_copy (self->error) : NULL;
  g_autoptr (LgConfig) config = self->inspection != NULL ? build_config (self, &error) : NULL;
  const LgTable *table = config != NULL ? g_ptr_array_index (config->tables, 0) : NULL;
  LgRequest *request;

  lg_check_view_wait_for (self->view, self->reader, _ ("Looking through the file…"));
  if (error != NULL)
    lg_check_view_show_error (self->view, error);
  if (config == NULL)
    return;
  request = lg_request_new (LG_JOB_CHECK, NULL);
  request->config = lg_config_ref (config);
  if (self->member != NULL)
    lg_request_add_extract (request, table->name, self->extract);
  else
    lg_request_add_file (request, table->name, self->path);
  lg_check_view_run (self->view, request, config, table->name);
}

static void
check_if_shown (LgFirstLookPage *self)
{
  if (gtk_stack_get_visible_child (self->steps) == GTK_WIDGET (self->view))
    check (self);
}

static gboolean
is_step (LgFirstLookPage *self, const char *step)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->steps), step) == 0;
}

static LgInspection *
get_latest_inspection (LgFirstLookPage *self)
{
  return self->review != NULL ? self->review : self->inspection;
}

static gboolean
has_oddities (LgFirstLookPage *self)
{
  return self->inspection != NULL && get_latest_inspection (self)->oddities->len > 0;
}

/* It stays above the findings, since rules that pass do not make the oddities go away. */
static void
show_verdict (LgFirstLookPage *self)
{
  g_autofree char *text =
      self->inspection != NULL ? lg_inspection_dup_verdict (get_latest_inspection (self)) : NULL;

  if (text != NULL)
    lg_verdict_set_text (self->verdict, has_oddities (self) ? LG_TONE_WARNING : LG_TONE_GOOD, text,
                         NULL);
  gtk_widget_set_visible (self->oddities_button,
                          has_oddities (self) && !is_step (self, "oddities"));
  g_object_set (
      self, "shows-verdict",
      has_oddities (self)
          || (text != NULL && self->inspection->profile->n_rows > 0 && !is_step (self, "findings")),
      NULL);
}

static void
on_reviewed (gpointer owner, gpointer input, gpointer review, const GError *error)
{
  LgFirstLookPage *self = owner;

  g_clear_pointer (&self->review, lg_inspection_unref);
  self->review = review != NULL ? lg_inspection_ref (review) : NULL;
  lg_oddities_view_show (self->oddities, get_latest_inspection (self));
  show_verdict (self);
}

/* What has been fixed is odd no longer. */
static void
on_checked (LgFirstLookPage *self)
{
  static const LgWorkType type = { lg_first_look_inspect, on_reviewed,
                                   (GDestroyNotify) lg_first_look_free,
                                   (GDestroyNotify) lg_inspection_unref };
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  LgFirstLook *look;

  if (run == NULL || self->inspection == NULL || lg_check_view_is_outdated (self->view))
    return;
  if (run->rows->pdata[0] == run->sent->pdata[0])
    {
      lg_worker_abandon (self->reviewer);
      if (self->review != NULL)
        on_reviewed (self, NULL, NULL, NULL);
      return;
    }
  look =
      lg_first_look_new (self->path, self->member, lg_read_controls_get_settings (self->controls));
  look->sent = lg_listing_ref (run->sent->pdata[0]);
  look->fixed = lg_listing_ref (run->rows->pdata[0]);
  lg_worker_run (self->reviewer, &type, NULL, look);
}

static void
show_oddities (LgFirstLookPage *self)
{
  gtk_stack_set_visible_child_name (self->steps, "oddities");
}

static void
on_step_changed (LgFirstLookPage *self)
{
  if (self->path == NULL)
    return;
  self->is_untouched = FALSE;
  show_verdict (self);
  check_if_shown (self);
}

/* Each list shows the types, so it is made anew when the other, the @source, has changed one. */
static void
show_lists (LgFirstLookPage *self, const char *source)
{
  if (g_strcmp0 (source, "columns") != 0)
    gtk_scrolled_window_set_child (self->columns,
                                   lg_profile_list_new (self->inspection, self->suggestions));
  if (g_strcmp0 (source, "rules") != 0)
    gtk_scrolled_window_set_child (self->rules,
                                   lg_suggestion_list_new (self->suggestions, self->inspection));
}

static void
on_retyped (GtkWidget *page, const char *action, GVariant *source)
{
  show_lists (LG_FIRST_LOOK_PAGE (page), g_variant_get_string (source, NULL));
}

static void
show_error (LgFirstLookPage *self, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  self->error = g_error_copy (error);
  lg_status_page_set_error (
      self->error_page, cancelled ? _ ("Reading Cancelled") : _ ("Could Not Read the File"), error);
  lg_read_controls_set_settings (self->encoding_control,
                                 lg_read_controls_get_settings (self->controls));
  gtk_widget_set_visible (GTK_WIDGET (self->encoding_control),
                          g_error_matches (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING));
  g_object_set (self, "preview", "error", "state", "failed", NULL);
  show_verdict (self);
  gtk_stack_set_visible_child_name (self->steps, "preview");
}

static void
on_inspected (gpointer owner, gpointer input, gpointer inspection, const GError *error)
{
  LgFirstLookPage *self = owner;

  if (error != NULL)
    {
      show_error (self, error);
      return;
    }
  self->extract = lg_extract_ref (((LgFirstLook *) input)->extract);
  self->inspection = lg_inspection_ref (inspection);
  self->suggestions = lg_suggest (inspection);
  show_lists (self, NULL);
  lg_oddities_view_show (self->oddities, inspection);
  g_object_set (self, "state", "profiled", NULL);
  show_verdict (self);
  if (self->is_untouched && has_oddities (self)
      && !lg_profile_seems_misread (self->inspection->profile))
    show_oddities (self);
  check_if_shown (self);
}

static void
start_work (LgFirstLookPage *self, const LgWorkType *type)
{
  lg_worker_run (
      self->reader, type, NULL,
      lg_first_look_new (self->path, self->member, lg_read_controls_get_settings (self->controls)));
}

static void
show_members (LgFirstLookPage *self, const LgFirstLook *look)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *const *) look->members);

  g_object_set (self, "has-members", look->members != NULL, NULL);
  if (look->members == NULL || self->member != NULL)
    return;
  self->member = g_strdup (look->member);
  suggest_name (self);
  adw_combo_row_set_model (self->member_row, G_LIST_MODEL (names));
}

static void
show_notes (LgFirstLookPage *self, const LgFirstLook *look)
{
  GPtrArray *notes = lg_reader_get_layout (look->reader)->notes;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *count = lg_count_format (LG_PREVIEW_ROWS);
  g_autofree char *skipped = lg_reader_dup_scan_note (look->reader);
  g_autofree char *reworded = NULL;

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%s ", (char *) g_ptr_array_index (notes, i));
  if (skipped != NULL)
    g_string_append_printf (text, "%s ", skipped);
  if (lg_listing_get_n_rows (look->preview) == LG_PREVIEW_ROWS)
    g_string_append_printf (
        text, _ ("This preview has the first %s rows; the check reads them all."), count);
  reworded = lg_message_reword (text->str);
  g_object_set (self, "notes", reworded, NULL);
}

static void
on_previewed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  static const LgWorkType type = { lg_first_look_inspect, on_inspected,
                                   (GDestroyNotify) lg_first_look_free,
                                   (GDestroyNotify) lg_inspection_unref };
  LgFirstLookPage *self = owner;
  const LgFirstLook *look = input;

  show_members (self, look);
  lg_sheets_bar_offer (self->sheets_bar, look->members == NULL ? look->extract : NULL);
  if (look->reader != NULL)
    lg_read_controls_set_layout (self->controls, lg_reader_get_layout (look->reader));
  if (error != NULL)
    {
      show_error (self, error);
      return;
    }
  show_notes (self, look);
  lg_grid_set_listing (self->grid, look->preview);
  g_object_set (self, "preview", "rows", NULL);
  start_work (self, &type);
}

static void
forget_inspection (LgFirstLookPage *self)
{
  g_clear_pointer (&self->extract, lg_extract_unref);
  g_clear_pointer (&self->inspection, lg_inspection_unref);
  g_clear_pointer (&self->review, lg_inspection_unref);
  g_clear_pointer (&self->suggestions, g_ptr_array_unref);
  g_clear_error (&self->error);
}

static void
read_again (LgFirstLookPage *self)
{
  static const LgWorkType type = { lg_first_look_preview, on_previewed,
                                   (GDestroyNotify) lg_first_look_free };

  lg_worker_abandon (self->reviewer);
  forget_inspection (self);
  gtk_scrolled_window_set_child (self->columns, NULL);
  gtk_scrolled_window_set_child (self->rules, NULL);
  lg_oddities_view_show (self->oddities, NULL);
  self->is_untouched = FALSE;
  start_work (self, &type);
  g_object_set (self, "state", "reading", NULL);
  show_verdict (self);
  check_if_shown (self);
}

static void
on_encoding_chosen (LgFirstLookPage *self)
{
  lg_read_controls_set_settings (self->controls,
                                 lg_read_controls_get_settings (self->encoding_control));
  read_again (self);
  self->is_untouched = TRUE;
}

static void
on_member_chosen (LgFirstLookPage *self)
{
  GtkStringObject *chosen = adw_combo_row_get_selected_item (self->member_row);

  if (chosen == NULL || g_strcmp0 (gtk_string_object_get_string (chosen), self->member) == 0)
    return;
  g_free (self->member);
  self->member = g_strdup (gtk_string_object_get_string (chosen));
  suggest_name (self);
  read_again (self);
}

static void
on_answered (LgFirstLookPage *self, LgConfig *config)
{
  g_clear_pointer (&self->answers, lg_config_unref);

  g_autoptr (LgConfig) suggested = self->inspection != NULL ? build_config (self, NULL) : NULL;
  self->answers = lg_config_copy (config);
  if (suggested != NULL)
    lg_config_forget_suggested_values (self->answers, suggested);
  lg_read_controls_set_settings (self->controls, ((LgTable *) config->tables->pdata[0])->read);
  check (self);
}

/* The rules stay as they are: the file was probably mended to meet them. */
static void
on_check_again (LgFirstLookPage *self)
{
  if (self->inspection != NULL && self->member == NULL)
    check (self);
  else
    read_again (self);
}

static void
on_check_clicked (LgFirstLookPage *self)
{
  gtk_stack_set_visible_child_name (self->steps, "findings");
}

static GVariant *
create_check_argument (LgFirstLookPage *self, const LgConfig *config)
{
  const LgTable *table = g_ptr_array_index (config->tables, config->tables->len - 1);

  return lg_check_argument_new (self->path, table->name);
}

static void
on_project_created (gpointer owner, gpointer input, gpointer session, const GError *error)
{
  if (error != NULL)
    lg_show_error (owner, _ ("Could Not Create the Project"), error);
  else
    lg_page_open_project (owner, session, "check",
                          create_check_argument (owner, lg_session_get_config (session)));
}

static void
on_project_path_chosen (gpointer owner, const char *path)
{
  LgFirstLookPage *self = owner;
  g_autoptr (LgConfig) config = self->inspection != NULL ? build_config (self, NULL) : NULL;

  if (config != NULL)
    lg_new_project_start (self->saver, path, config, on_project_created);
}

static void
on_table_added (GtkWidget *page, const GError *error)
{
  LgFirstLookPage *self = LG_FIRST_LOOK_PAGE (page);

  self->is_adding = FALSE;
  if (error != NULL)
    lg_show_error (page, _ ("Could Not Add the Table"), error);
  else if (gtk_widget_get_mapped (page))
    lg_navigate (page, "check",
                 create_check_argument (self, lg_session_get_config (lg_find_session (page))));
}

static void
on_save_clicked (LgFirstLookPage *self)
{
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) suggested = self->inspection != NULL ? build_config (self, &error) : NULL;

  if (self->inspection == NULL || self->is_adding)
    return;
  if (suggested == NULL)
    lg_show_error (GTK_WIDGET (self), _ ("Could Not Make a Table"), error);
  else if (session == NULL)
    lg_choose_new_project (GTK_WIDGET (self), _ ("Save as Project"),
                           ((LgTable *) suggested->tables->pdata[0])->name, on_project_path_chosen,
                           self);
  else
    {
      g_autoptr (LgConfig) config =
          lg_first_look_add_table (lg_session_get_config (session), suggested);

      self->is_adding = TRUE;
      lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_table_added);
    }
}

static void
lg_first_look_page_enter (LgPage *page, GVariant *argument)
{
  LgFirstLookPage *self = LG_FIRST_LOOK_PAGE (page);
  g_autoptr (LgReadSettings) automatic = lg_read_settings_new ();
  g_autofree char *name = NULL;

  g_return_if_fail (argument != NULL);

  g_free (self->path);
  self->path = g_variant_dup_bytestring (argument, NULL);
  name = g_filename_display_basename (self->path);
  lg_page_set_subtitle (page, name);
  gtk_button_set_label (self->save_button, lg_page_get_session (page) != NULL
                                               ? _ ("Add Table")
                                               : _ ("Save as Project…"));

  g_clear_pointer (&self->member, g_free);
  g_clear_pointer (&self->answers, lg_config_unref);
  suggest_name (self);
  lg_read_controls_set_settings (self->controls, automatic);
  lg_read_controls_set_layout (self->controls, NULL);
  lg_grid_set_listing (self->grid, NULL);
  lg_sheets_bar_offer (self->sheets_bar, NULL);
  g_object_set (self, "preview", "waiting", NULL);
  gtk_stack_set_visible_child_name (self->steps, "preview");
  read_again (self);
  self->is_untouched = TRUE;
  gtk_widget_grab_focus (self->check_button);
}

static void
lg_first_look_page_dispose (GObject *object)
{
  LgFirstLookPage *self = LG_FIRST_LOOK_PAGE (object);

  if (self->steps != NULL)
    g_signal_handlers_disconnect_by_data (self->steps, self);
  forget_inspection (self);
  g_clear_pointer (&self->answers, lg_config_unref);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->member, g_free);
  lg_template_dispose (object);
}

static void
lg_first_look_page_class_init (LgFirstLookPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_first_look_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_first_look_page_enter;

  lg_class_add_field (klass, LgFirstLookPage, preview, G_TYPE_STRING);
  lg_class_add_field (klass, LgFirstLookPage, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgFirstLookPage, notes, G_TYPE_STRING);
  lg_class_add_field (klass, LgFirstLookPage, has_members, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgFirstLookPage, shows_verdict, G_TYPE_BOOLEAN);
  gtk_widget_class_install_action (widget_class, "look.retyped", "s", on_retyped);
  g_type_ensure (LG_TYPE_ODDITIES_VIEW);
  g_type_ensure (LG_TYPE_SHEETS_BAR);
  g_type_ensure (LG_TYPE_VERDICT);
  g_type_ensure (LG_TYPE_CHECK_EXPORT);
  g_type_ensure (LG_TYPE_CHECK_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, LG_RESOURCE_PATH
                                               "/first-look/lg-first-look-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, check_button);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, save_button);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, steps);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, name_entry);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, sheets_bar);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, oddities_button);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, oddities);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, member_row);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, controls);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, grid);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, encoding_control);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, columns);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, rules);
  gtk_widget_class_bind_template_child (widget_class, LgFirstLookPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_step_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_oddities);
  gtk_widget_class_bind_template_callback (widget_class, read_again);
  gtk_widget_class_bind_template_callback (widget_class, on_encoding_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_member_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
  gtk_widget_class_bind_template_callback (widget_class, on_checked);
  gtk_widget_class_bind_template_callback (widget_class, on_check_again);
  gtk_widget_class_bind_template_callback (widget_class, on_check_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
  gtk_widget_class_bind_template_callback (widget_class, give_hint);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
  gtk_widget_class_bind_template_callback (widget_class, lg_is);
  gtk_widget_class_bind_template_callback (widget_class, lg_is_not);
}

static void
lg_first_look_page_init (LgFirstLookPage *self)
{
  self->reader = lg_worker_new (self);
  self->reviewer = lg_worker_new (self);
  self->saver = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->reader, _ ("Looking through the file…"));
  lg_read_controls_ask_encoding_only (self->encoding_control);
  lg_check_export_set_view (self->export_button, self->view);
  lg_grid_set_empty_text (self->grid, _ ("The file has no rows."));
}
