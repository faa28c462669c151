#include "sources/lg-input-editor.h"

#include <glib/gi18n-lib.h>

#include "jobs/lg-job-words.h"
#include "shell/lg-page.h"
#include "sources/lg-input-probe.h"
#include "sources/lg-mapping-list.h"
#include "sources/lg-transform-row.h"
#include "widgets/lg-dialogs.h"
#include "widgets/lg-read-controls.h"
#include "sources/lg-input-forms.h"
#include "tables/lg-table-dialogs.h"

#define TYPING_PAUSE_MS 300

struct _LgInputEditor
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *remove_button;
  AdwComboRow *table_row;
  GtkEditable *file_row;
  GtkLabel *file_note;
  LgReadControls *read_controls;
  AdwExpanderRow *mapping_row;
  LgMappingList *mappings;
  AdwExpanderRow *transforms_row;
  GtkBox *transforms;
  GtkWidget *where_row;
  GtkSwitch *where_switch;
  LgForm *where_form;
  AdwExpanderRow *matching_row;
  LgForm *matching_form;
  AdwExpanderRow *acceptance_row;
  LgForm *acceptance_form;

  LgSession *session;
  LgConfig *config;
  LgInput *input; /* NULL while the controls are being set */
  LgJob *probed;  /* owns seen */
  const LgTableResult *seen;
  LgWorker *worker;
  guint pause;
  LgInputContext context;
};

static guint changed_signal;
static guint remove_signal;

G_DEFINE_FINAL_TYPE (LgInputEditor, lg_input_editor, GTK_TYPE_BOX)

static const LgTable *
get_table (LgInputEditor *self)
{
  return lg_config_find_table (self->config, self->input->table);
}

static void
show_counts (LgInputEditor *self)
{
  guint n_mapped = self->input->map->len, n_transforms = self->input->transforms->len;
  g_autofree char *title = g_strdup_printf (_ ("Input for “%s”"), self->input->table);
  g_autofree char *mapped = g_strdup_printf (
      ngettext ("%u header is mapped or ignored", "%u headers are mapped or ignored", n_mapped),
      n_mapped);
  g_autofree char *transformed =
      g_strdup_printf (ngettext ("%u transform", "%u transforms", n_transforms), n_transforms);
  gboolean has_extract = !gtk_switch_get_active (self->where_switch);
  g_autofree char *matching = lg_input_describe_matching (self->input);
  g_autofree char *acceptance = lg_input_describe_acceptance (self->input);

  gtk_label_set_text (self->title, title);
  lg_text_row_set_subtitle (self->matching_row, matching);
  lg_text_row_set_subtitle (self->acceptance_row, acceptance);
  gtk_widget_set_visible (GTK_WIDGET (self->transforms_row), has_extract || n_transforms > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->acceptance_row),
                          has_extract || self->input->accept->len > 0);
  lg_text_row_set_subtitle (self->mapping_row,
                            n_mapped > 0 ? mapped : _ ("Headers match columns by name"));
  lg_text_row_set_subtitle (self->transforms_row, n_transforms > 0
                                                      ? transformed
                                                      : _ ("Values are loaded as they are read"));
}

static void
tell_changed (LgInputEditor *self)
{
  show_counts (self);
  g_signal_emit (self, changed_signal, 0);
}

/* A wide file has hundreds of headers, so their rows are only made to be looked at. */
static void
show_mappings (LgInputEditor *self)
{
  if (self->input != NULL && adw_expander_row_get_expanded (self->mapping_row))
    lg_mapping_list_edit (self->mappings, get_table (self), self->input->map, self->seen);
}

static void
show_matching (LgInputEditor *self)
{
  self->context.seen = self->seen;
  lg_form_show (self->matching_form, lg_build_matching_form, &self->context);
}

static void
show_where (LgInputEditor *self)
{
  lg_form_show (self->where_form,
                gtk_switch_get_active (self->where_switch) ? lg_build_where_form : NULL,
                &self->context);
}

static void
show_forms (LgInputEditor *self)
{
  show_matching (self);
  show_where (self);
  lg_form_show (self->acceptance_form, lg_build_acceptance_form, &self->context);
}

static void
show_file_note (LgInputEditor *self, const char *note, gboolean is_problem)
{
  gtk_label_set_text (self->file_note, note);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->file_note),
      (const char *[]){ "file-note", is_problem ? "error" : "dim-label", NULL });
}

static void
on_probed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgInputEditor *self = owner;
  const LgInputProbe *probe = result;
  g_autofree char *name = NULL;
  g_autofree char *note = NULL;

  g_clear_pointer (&self->probed, lg_job_unref);
  self->seen = error == NULL ? probe->table : NULL;
  if (self->seen != NULL)
    {
      self->probed = lg_job_ref (probe->job);
      name = g_filename_display_basename (self->seen->file);
      note = g_strdup_printf (ngettext ("A job would now read “%s”, which has %u header.",
                                        "A job would now read “%s”, which has %u headers.",
                                        self->seen->headers->len),
                              name, self->seen->headers->len);
      lg_read_controls_set_layout (
          self->read_controls, probe->reader != NULL ? lg_reader_get_layout (probe->reader) : NULL);
    }
  show_file_note (self, error != NULL ? error->message : note, error != NULL);
  show_mappings (self);
  show_matching (self);
}

static void
probe (gpointer data)
{
  LgInputEditor *self = data;

  self->pause = 0;
  if (self->input->file != NULL)
    {
      lg_input_probe_run (self->worker, self->session, self->input, on_probed);
      return;
    }
  lg_worker_abandon (self->worker);
  self->seen = NULL;
  show_file_note (self,
                  _ ("Choose a file, or type a pattern such as extracts/*.csv to read its newest "
                     "match. Paths start at the project’s folder."),
                  FALSE);
  show_mappings (self);
  show_matching (self);
}

static void
on_reading_changed (LgInputEditor *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add_once (TYPING_PAUSE_MS, probe, self);
  tell_changed (self);
}

static void
on_settings_changed (LgInputEditor *self)
{
  lg_read_settings_free (self->input->read);
  self->input->read = lg_read_settings_copy (lg_read_controls_get_settings (self->read_controls));
  on_reading_changed (self);
}

static void
on_file_changed (LgInputEditor *self)
{
  const char *text = gtk_editable_get_text (self->file_row);

  if (self->input == NULL)
    return;
  g_free (self->input->file);
  self->input->file = *text != '\0' ? g_strdup (text) : NULL;
  on_reading_changed (self);
}

/* A file in or below the project's folder is named from there, so that they can move together. */
static void
on_file_chosen (gpointer owner, const char *path)
{
  LgInputEditor *self = owner;
  g_autofree char *folder = g_path_get_dirname (lg_session_get_path (self->session));
  g_autofree char *prefix = g_build_path ("/", folder, "/", NULL);

  if (g_utf8_validate (path, -1, NULL))
    gtk_editable_set_text (self->file_row,
                           g_str_has_prefix (path, prefix) ? path + strlen (prefix) : path);
  else
    lg_show_message (owner, _ ("Could Not Use This File"),
                     _ ("Its path is not valid UTF-8, so it cannot be kept. Rename the file."));
}

static void
on_browse_clicked (LgInputEditor *self)
{
  lg_choose_file (GTK_WIDGET (self), _ ("Choose the Input’s File"), LG_FILES_EXTRACTS,
                  on_file_chosen, self);
}

static void
on_transform_removed (LgInputEditor *self, LgTransformRow *row)
{
  LgTransform *transform = lg_transform_row_get_transform (row);

  gtk_box_remove (self->transforms, GTK_WIDGET (row));
  g_ptr_array_remove (self->input->transforms, transform);
  tell_changed (self);
}

static GtkWidget *
add_transform_row (LgInputEditor *self, LgTransform *transform)
{
  GtkWidget *row =
      lg_transform_row_new (lg_session_get_path (self->session), get_table (self), transform);

  g_signal_connect_swapped (row, "changed", G_CALLBACK (tell_changed), self);
  g_signal_connect_swapped (row, "remove", G_CALLBACK (on_transform_removed), self);
  gtk_box_append (self->transforms, row);
  return row;
}

static void
on_add_transform_clicked (LgInputEditor *self)
{
  LgTransform *transform = lg_transform_new (lg_table_get_column (get_table (self), 0)->name, "");

  g_ptr_array_add (self->input->transforms, transform);
  gtk_widget_child_focus (add_transform_row (self, transform), GTK_DIR_TAB_FORWARD);
  tell_changed (self);
}

static void
show_transforms (LgInputEditor *self)
{
  GtkWidget *row;

  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->transforms))) != NULL)
    gtk_box_remove (self->transforms, row);
  for (guint i = 0; i < self->input->transforms->len; i++)
    add_transform_row (self, g_ptr_array_index (self->input->transforms, i));
}

/* Mappings and transforms that name columns of the other table stay, so that choosing that table
 * again loses nothing. The source cannot be saved with them, and says why. */
static void
on_table_chosen (LgInputEditor *self)
{
  GtkStringObject *item = adw_combo_row_get_selected_item (self->table_row);

  if (self->input == NULL || item == NULL)
    return;
  g_free (self->input->table);
  self->input->table = g_strdup (gtk_string_object_get_string (item));
  self->seen = NULL;
  show_mappings (self);
  show_transforms (self);
  show_forms (self);
  on_reading_changed (self);
}

/* A condition takes the place of the file, and of all that is about a file. */
static void
on_where_switched (LgInputEditor *self)
{
  if (self->input == NULL)
    return;
  g_clear_pointer (&self->input->where, lg_condition_free);
  g_clear_pointer (&self->input->custom_key->name, g_free);
  gtk_editable_set_text (self->file_row, "");
  show_forms (self);
  tell_changed (self);
}

void
lg_input_editor_set_strategy (LgInputEditor *self, LgStrategy strategy)
{
  gtk_widget_set_visible (self->where_row, gtk_switch_get_active (self->where_switch)
                                               || (lg_strategy_lists_keys (strategy)
                                                   && !lg_strategy_takes_pairs (strategy)));
}

static void
on_remove_clicked (LgInputEditor *self)
{
  g_signal_emit (self, remove_signal, 0);
}

GtkWidget *
lg_input_editor_new (LgSession *session, LgInput *input, gboolean can_remove)
{
  LgInputEditor *self = g_object_new (LG_TYPE_INPUT_EDITOR, NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  g_autoptr (GPtrArray) tables = lg_config_list_tables (lg_session_get_config (session));
  guint chosen = 0;

  self->session = session;
  self->config = lg_config_ref (lg_session_get_config (session));
  for (guint i = 0; i < tables->len; i++)
    gtk_string_list_append (names, tables->pdata[i]);
  g_ptr_array_find_with_equal_func (tables, input->table, g_str_equal, &chosen);
  adw_combo_row_set_model (self->table_row, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->table_row, chosen);
  gtk_editable_set_text (self->file_row, input->file != NULL ? input->file : "");
  lg_read_controls_set_settings (self->read_controls, input->read);
  gtk_widget_set_visible (self->remove_button, can_remove);
  gtk_switch_set_active (self->where_switch, input->where != NULL);

  self->input = input;
  self->context = (LgInputContext){ lg_session_get_path (session), self->config, input };
  show_forms (self);
  show_counts (self);
  show_transforms (self);
  probe (self);
  return GTK_WIDGET (self);
}

LgInput *
lg_input_editor_get_input (LgInputEditor *self)
{
  return self->input;
}

static void
lg_input_editor_dispose (GObject *object)
{
  LgInputEditor *self = LG_INPUT_EDITOR (object);

  self->input = NULL;
  g_clear_handle_id (&self->pause, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), LG_TYPE_INPUT_EDITOR);
  g_clear_pointer (&self->probed, lg_job_unref);
  g_clear_pointer (&self->config, lg_config_unref);
  G_OBJECT_CLASS (lg_input_editor_parent_class)->dispose (object);
}

static void
lg_input_editor_class_init (LgInputEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_input_editor_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_INPUT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", LG_TYPE_INPUT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_MAPPING_LIST);
  gtk_widget_class_set_css_name (widget_class, "inputeditor");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-input-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, title);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, remove_button);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, table_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, file_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, file_note);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, read_controls);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, mapping_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, mappings);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, transforms_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, transforms);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, where_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, where_switch);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, where_form);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, matching_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, matching_form);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, acceptance_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, acceptance_form);
  gtk_widget_class_bind_template_callback (widget_class, on_where_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_file_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_browse_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_mappings);
  gtk_widget_class_bind_template_callback (widget_class, tell_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_add_transform_clicked);
}

static void
lg_input_editor_init (LgInputEditor *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
