#include "pages/sources/input/lg-input-editor.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "model/lg-entities.h"
#include "model/sources/lg-strategy-needs.h"
#include "pages/sources/input/lg-input-forms.h"
#include "pages/sources/input/lg-input-probe.h"
#include "pages/sources/input/lg-mapping-list.h"
#include "pages/sources/input/lg-query-field.h"
#include "pages/sources/input/lg-transform-list.h"
#include "forms/lg-relative-path.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-read-controls.h"

#define TYPING_PAUSE_MS 300

/* The items of kind_row. */
enum
{
  KIND_FILE,
  KIND_QUERY,
};

struct _LgInputEditor
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *remove_button;
  AdwComboRow *table_row;
  AdwActionRow *need_row;
  GtkWidget *custom_keys_button;
  AdwComboRow *kind_row;
  GtkWidget *query_row;
  LgQueryField *query_field;
  GtkEditable *file_row;
  GtkWidget *note_row;
  GtkLabel *file_note;
  AdwExpanderRow *read_row;
  LgReadControls *read_controls;
  AdwExpanderRow *mapping_row;
  LgMappingList *mappings;
  AdwExpanderRow *transforms_row;
  LgTransformList *transforms;
  GtkWidget *where_row;
  GtkSwitch *where_switch;
  LgForm *where_form;
  AdwExpanderRow *matching_row;
  LgForm *matching_form;
  AdwExpanderRow *acceptance_row;
  LgForm *acceptance_form;
  AdwExpanderRow *dataset_row;
  LgForm *dataset_form;

  LgSession *session;
  LgConfig *config;
  LgInput *input; /* NULL while the controls are being set */
  LgStrategy strategy;
  LgJob *probed; /* owns seen */
  const LgTableResult *seen;
  char *idle_query; /* what was typed, while the input reads a file */
  LgWorker *worker;
  guint pause;
  LgInputContext context;
};

static guint changed_signal;
static guint table_changed_signal;
static guint remove_signal;

G_DEFINE_FINAL_TYPE (LgInputEditor, lg_input_editor, GTK_TYPE_BOX)

static const LgTable *
get_table (LgInputEditor *self)
{
  return lg_config_find_table (self->config, self->input->table);
}

static void
show_summaries (LgInputEditor *self)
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
  g_autofree char *dataset = lg_input_describe_dataset (self->input);

  gtk_label_set_text (self->title, title);
  lg_text_row_set_subtitle (self->dataset_row, dataset);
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
  show_summaries (self);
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

/* The user may be at work in the form by now, and it shows the headers only for a custom key. */
static void
show_headers (LgInputEditor *self)
{
  self->context.seen = self->seen;
  show_mappings (self);
  if (lg_input_offers_custom_key (&self->context))
    lg_form_refresh (self->matching_form);
}

static void
show_where (LgInputEditor *self)
{
  lg_form_show (self->where_form,
                gtk_switch_get_active (self->where_switch) ? lg_build_where_form : NULL,
                &self->context);
}

static void
show_file_note (LgInputEditor *self, const char *note, gboolean is_problem)
{
  gtk_label_set_text (self->file_note, note);
  gtk_widget_set_visible (self->note_row,
                          note != NULL && !gtk_switch_get_active (self->where_switch));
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
    self->probed = lg_job_ref (probe->job);
  if (self->seen != NULL && self->input->query == NULL)
    {
      name = g_filename_display_basename (self->seen->file);
      note = g_strdup_printf (ngettext ("A job would now read “%s”, which has %u header.",
                                        "A job would now read “%s”, which has %u headers.",
                                        self->seen->headers->len),
                              name, self->seen->headers->len);
      lg_read_controls_set_layout (
          self->read_controls, probe->reader != NULL ? lg_reader_get_layout (probe->reader) : NULL);
    }
  show_file_note (self, error != NULL ? error->message : note, error != NULL);
  show_headers (self);
}

/* A database is not queried after each edit, but only for a row that shows its fields. */
static gboolean
wants_probe (LgInputEditor *self)
{
  const LgInput *input = self->input;

  if (input->query == NULL)
    return input->file != NULL;
  return input->connection != NULL && *input->query != '\0'
         && (adw_expander_row_get_expanded (self->mapping_row)
             || adw_expander_row_get_expanded (self->matching_row));
}

static void
probe (gpointer data)
{
  LgInputEditor *self = data;
  gboolean is_query = self->input->query != NULL;

  self->pause = 0;
  if (wants_probe (self))
    {
      lg_input_probe_run (self->worker, self->session, self->input, on_probed);
      return;
    }
  lg_worker_abandon (self->worker);
  self->seen = NULL;
  show_file_note (
      self,
      is_query ? NULL
               : _ ("Choose a file, or type a pattern such as extracts/*.csv to read its newest "
                    "match. Paths start at the project’s folder."),
      FALSE);
  show_headers (self);
}

static void
on_reading_changed (LgInputEditor *self)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add_once (TYPING_PAUSE_MS, probe, self);
  tell_changed (self);
}

static void
on_fields_toggled (LgInputEditor *self)
{
  if (self->input != NULL && self->input->query != NULL && self->pause == 0)
    probe (self);
  show_mappings (self);
}

static void
show_need (LgInputEditor *self)
{
  LgNeed need = lg_policy_find_need (&lg_policies[self->strategy], get_table (self), 1);
  g_autofree char *cause = NULL;
  g_autofree char *remedy = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->need_row), need != LG_NEED_NOTHING);
  gtk_widget_set_visible (self->custom_keys_button, need == LG_NEED_CUSTOM_KEYS);
  if (need == LG_NEED_NOTHING)
    return;
  cause = lg_need_dup_cause (need, get_table (self));
  remedy = need == LG_NEED_CUSTOM_KEYS
               ? g_strdup (_ ("Turning them on adds a table for them, and changes no stored row."))
               : lg_need_dup_remedy (need, get_table (self));
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->need_row), cause);
  lg_text_row_set_subtitle (self->need_row, remedy);
}

static void
show_forms (LgInputEditor *self)
{
  gboolean is_query = self->input->query != NULL;
  gboolean is_file = !is_query && !gtk_switch_get_active (self->where_switch);

  show_need (self);
  show_matching (self);
  show_where (self);
  lg_form_show (self->acceptance_form, lg_build_acceptance_form, &self->context);
  lg_query_field_refresh (self->query_field);
  lg_form_show (self->dataset_form, lg_build_dataset_form, &self->context);
  gtk_widget_set_visible (self->query_row, is_query);
  gtk_widget_set_visible (GTK_WIDGET (self->file_row), is_file);
  lg_read_controls_set_layout (self->read_controls,
                               is_query ? &(LgLayout){ lg_format_find ("rows") } : NULL);
  lg_text_row_set_subtitle (self->read_row,
                            is_query ? _ ("Time zone, and text that means no value")
                                     : _ ("Encoding, separator, header row and the like"));
}

static void
on_kind_chosen (LgInputEditor *self)
{
  LgInput *input = self->input;
  const char *file = gtk_editable_get_text (self->file_row);
  const GPtrArray *connections;

  if (input == NULL)
    return;
  connections = lg_session_get_config (self->session)->connections;
  if (adw_combo_row_get_selected (self->kind_row) == KIND_QUERY)
    {
      g_clear_pointer (&input->file, g_free);
      lg_set_text (&input->query, self->idle_query != NULL ? self->idle_query : "");
      if (connections->len == 1)
        lg_set_text (&input->connection, ((LgConnection *) connections->pdata[0])->name);
    }
  else
    {
      lg_set_text (&self->idle_query, input->query);
      lg_set_text (&input->file, *file != '\0' ? file : NULL);
      g_clear_pointer (&input->query, g_free);
      g_clear_pointer (&input->connection, g_free);
    }
  lg_worker_abandon (self->worker);
  show_file_note (self, NULL, FALSE);
  show_forms (self);
  on_reading_changed (self);
}

void
lg_input_editor_mark_query (LgInputEditor *self, int offset)
{
  lg_query_field_mark (self->query_field, offset);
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

static void
on_file_chosen (gpointer owner, const char *path)
{
  LgInputEditor *self = owner;

  lg_set_project_relative_path (self->file_row, self->session, path);
}

static void
on_browse_clicked (LgInputEditor *self)
{
  lg_choose_file (GTK_WIDGET (self), _ ("Choose the Input’s File"), LG_FILES_EXTRACTS,
                  on_file_chosen, self);
}

static void
show_transforms (LgInputEditor *self)
{
  lg_transform_list_edit (self->transforms, lg_session_get_path (self->session), get_table (self),
                          self->input->transforms);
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
  adw_combo_row_set_selected (self->kind_row, KIND_FILE);
  gtk_editable_set_text (self->file_row, "");
  show_file_note (self, NULL, FALSE);
  show_forms (self);
  on_reading_changed (self);
}

void
lg_input_editor_set_strategy (LgInputEditor *self, LgStrategy strategy)
{
  self->strategy = strategy;
  show_need (self);
  gtk_widget_set_visible (self->where_row, gtk_switch_get_active (self->where_switch)
                                               || (lg_policies[strategy].lists_keys
                                                   && !lg_policies[strategy].takes_pairs));
}

static void
on_custom_keys_kept (GtkWidget *widget, const GError *error)
{
  LgInputEditor *self = LG_INPUT_EDITOR (widget);
  g_autoptr (LgConfig) earlier = NULL; /* the forms point into it until they are made again */

  if (error != NULL)
    lg_show_error (widget, _ ("Could Not Turn On Custom Keys"), error);
  if (error != NULL || self->input == NULL)
    return;
  earlier = self->config;
  self->context.config = self->config = lg_config_ref (lg_session_get_config (self->session));
  if (lg_release_focus (widget))
    gtk_widget_grab_focus (GTK_WIDGET (self->table_row));
  show_mappings (self);
  show_transforms (self);
  show_forms (self);
  lg_toast (widget, _ ("“%s” now keeps custom keys"), self->input->table);
  g_signal_emit (self, table_changed_signal, 0);
}

static void
keep_custom_keys (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (widget));
  LgTable *table = lg_config_find_table (config, LG_INPUT_EDITOR (widget)->input->table);

  if (table == NULL)
    return;
  lg_config_keep_custom_keys (config, table);
  lg_edits_save (widget, config, NULL, on_custom_keys_kept);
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
  adw_combo_row_set_selected (self->kind_row, input->query != NULL ? KIND_QUERY : KIND_FILE);
  lg_read_controls_set_settings (self->read_controls, input->read);
  gtk_widget_set_visible (self->remove_button, can_remove);
  gtk_switch_set_active (self->where_switch, input->where != NULL);

  self->input = input;
  self->context = (LgInputContext){ lg_session_get_path (session), self->config, input };
  lg_query_field_edit (self->query_field, session, input);
  show_forms (self);
  show_summaries (self);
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
  g_clear_pointer (&self->idle_query, g_free);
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
  table_changed_signal = g_signal_new ("table-changed", LG_TYPE_INPUT_EDITOR, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", LG_TYPE_INPUT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_MAPPING_LIST);
  g_type_ensure (LG_TYPE_QUERY_FIELD);
  g_type_ensure (LG_TYPE_TRANSFORM_LIST);
  gtk_widget_class_set_css_name (widget_class, "inputeditor");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-input-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, title);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, remove_button);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, table_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, need_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, custom_keys_button);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, kind_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, query_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, query_field);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, file_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, note_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, read_row);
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
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, dataset_row);
  gtk_widget_class_bind_template_child (widget_class, LgInputEditor, dataset_form);
  gtk_widget_class_bind_template_callback (widget_class, on_where_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_file_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_browse_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_reading_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_fields_toggled);
  gtk_widget_class_bind_template_callback (widget_class, tell_changed);
  gtk_widget_class_install_action (widget_class, "input.keep-custom-keys", NULL, keep_custom_keys);
}

static void
lg_input_editor_init (LgInputEditor *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
