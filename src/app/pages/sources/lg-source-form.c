#include "pages/sources/lg-source-form.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "job/sources/lg-skipping.h"
#include "pages/sources/input/lg-input-editor.h"
#include "pages/sources/schedule/lg-schedule-form.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-outcome-list.h"
#include "widgets/lg-basics.h"

#define SKIPPABLE_FLAG 1

static const struct
{
  gsize offset;
  const char *title;
  const char *explanation;
} flags[] = {
  { G_STRUCT_OFFSET (LgSource, guards), N_ ("Guards"),
    N_ ("Guards stop a job that changes too many stored rows. The audit log records who "
        "switches them off.") },
  { G_STRUCT_OFFSET (LgSource, skippable), N_ ("Can Be Skipped"),
    N_ ("If it fails during Run All, its last good data stays and the other sources go on.") },
  { G_STRUCT_OFFSET (LgSource, delta), N_ ("Size Varies Freely"),
    N_ ("Its extracts may be short or empty, and are not compared with last time’s.") },
  { G_STRUCT_OFFSET (LgSource, notify), N_ ("Notify on Failure"),
    N_ ("Shows a desktop notification when it fails or is skipped.") },
};

struct _LgSourceForm
{
  AdwBin parent_instance;

  LgOutcomeList *outcome;
  AdwPreferencesGroup *options;
  GtkEditable *name_row;
  GtkWidget *name_lock;
  GtkEditable *system_row;
  AdwComboRow *strategy_row;
  GtkBox *inputs;
  GtkWidget *add_button;
  LgForm *schedule;
  GtkWidget *delete_button;
  AdwActionRow *skippable_row;
  GtkSwitch *switches[G_N_ELEMENTS (flags)];

  LgSession *session;
  LgSource *source; /* NULL while the controls are being set */
};

static guint changed_signal;
static guint table_changed_signal;
static guint delete_signal;

G_DEFINE_FINAL_TYPE (LgSourceForm, lg_source_form, ADW_TYPE_BIN)

static void
explain_skipping (LgSourceForm *self)
{
  lg_text_row_set_subtitle (
      self->skippable_row,
      lg_source_has_only_unused_tables (self->source, lg_session_get_config (self->session))
          ? _ ("Its tables are all marked as unused. Once it has loaded, Run All skips it if it "
               "fails, even with this switched off.")
          : _ (flags[SKIPPABLE_FLAG].explanation));
}

static void
tell_changed (LgSourceForm *self)
{
  if (self->source != NULL)
    explain_skipping (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
tell_table_changed (LgSourceForm *self)
{
  g_signal_emit (self, table_changed_signal, 0);
}

static LgStrategy
resolve_strategy (LgStrategy strategy)
{
  return strategy == LG_STRATEGY_DEFAULT ? LG_STRATEGY_MERGE : strategy;
}

static void
tell_inputs_strategy (LgSourceForm *self)
{
  for (GtkWidget *editor = gtk_widget_get_first_child (GTK_WIDGET (self->inputs)); editor != NULL;
       editor = gtk_widget_get_next_sibling (editor))
    lg_input_editor_set_strategy (LG_INPUT_EDITOR (editor), self->source->strategy);
}

/* A default that the user has not touched stays a default. */
static void
read_controls (LgSourceForm *self)
{
  LgSource *source = self->source;
  LgStrategy strategy = LG_STRATEGY_MERGE + adw_combo_row_get_selected (self->strategy_row);
  LgMode mode = lg_outcome_list_get_mode (self->outcome);

  if (strategy >= LG_STRATEGY_MERGE)
    lg_text_row_set_subtitle (self->strategy_row, _ (lg_strategies[strategy].explanation));
  if (source == NULL)
    return;
  if (mode != lg_outcome_resolve (source->mode))
    source->mode = mode;
  if (strategy != resolve_strategy (source->strategy))
    source->strategy = strategy;
  tell_inputs_strategy (self);
  g_free (source->name);
  source->name = g_strstrip (g_strdup (gtk_editable_get_text (self->name_row)));
  g_free (source->system);
  source->system = g_strstrip (g_strdup (gtk_editable_get_text (self->system_row)));
  if (*source->system == '\0')
    g_clear_pointer (&source->system, g_free);
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    G_STRUCT_MEMBER (gboolean, source, flags[i].offset) = gtk_switch_get_active (self->switches[i]);
  tell_changed (self);
}

static void on_input_removed (LgSourceForm *self, LgInputEditor *editor);

static void
show_inputs (LgSourceForm *self)
{
  const GPtrArray *inputs = self->source->inputs;

  lg_box_clear (self->inputs);
  for (guint i = 0; i < inputs->len; i++)
    {
      GtkWidget *editor =
          lg_input_editor_new (self->session, g_ptr_array_index (inputs, i), inputs->len > 1);

      g_signal_connect_swapped (editor, "changed", G_CALLBACK (tell_changed), self);
      g_signal_connect_swapped (editor, "table-changed", G_CALLBACK (tell_table_changed), self);
      g_signal_connect_swapped (editor, "remove", G_CALLBACK (on_input_removed), self);
      gtk_box_append (self->inputs, editor);
    }
  tell_inputs_strategy (self);
  gtk_widget_set_visible (self->add_button,
                          inputs->len < lg_session_get_config (self->session)->tables->len);
}

static void
on_input_removed (LgSourceForm *self, LgInputEditor *editor)
{
  LgInput *input = lg_input_editor_get_input (editor);

  lg_box_clear (self->inputs);
  g_ptr_array_remove (self->source->inputs, input);
  show_inputs (self);
  tell_changed (self);
}

static gboolean
loads_table (gconstpointer input, gconstpointer table)
{
  return g_str_equal (((const LgInput *) input)->table, table);
}

gboolean
lg_source_add_next_input (LgSource *source, const LgConfig *config)
{
  g_autoptr (GPtrArray) tables = lg_config_list_tables (config);

  for (guint i = 0; i < tables->len; i++)
    {
      const char *table = tables->pdata[i];

      if (g_ptr_array_find_with_equal_func (source->inputs, table, loads_table, NULL))
        continue;
      g_ptr_array_add (source->inputs, lg_input_new (table, NULL));
      return TRUE;
    }
  return FALSE;
}

static void
on_add_clicked (LgSourceForm *self)
{
  lg_source_add_next_input (self->source, lg_session_get_config (self->session));
  show_inputs (self);
  tell_changed (self);
}

static void
on_delete_clicked (LgSourceForm *self)
{
  g_signal_emit (self, delete_signal, 0);
}

static void
build_schedule (LgForm *form, gpointer data)
{
  LgSourceForm *self = data;

  lg_form_add_schedule (form, self->session, self->source);
}

void
lg_source_form_mark_query (LgSourceForm *self, guint input, int offset)
{
  GtkWidget *editor = gtk_widget_get_first_child (GTK_WIDGET (self->inputs));

  for (; editor != NULL && input > 0; input--)
    editor = gtk_widget_get_next_sibling (editor);
  if (editor != NULL)
    lg_input_editor_mark_query (LG_INPUT_EDITOR (editor), offset);
}

void
lg_source_form_edit (LgSourceForm *self, LgSession *session, LgSource *source)
{
  self->session = session;
  self->source = NULL;
  lg_box_clear (self->inputs);
  lg_form_show (self->schedule, NULL, NULL);
  if (source == NULL)
    return;
  lg_outcome_list_set_mode (self->outcome, lg_outcome_resolve (source->mode));
  gtk_editable_set_text (self->name_row, source->name);
  gtk_editable_set_text (self->system_row, source->system != NULL ? source->system : "");
  adw_combo_row_set_selected (self->strategy_row,
                              resolve_strategy (source->strategy) - LG_STRATEGY_MERGE);
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    gtk_switch_set_active (self->switches[i], G_STRUCT_MEMBER (gboolean, source, flags[i].offset));
  self->source = source;
  show_inputs (self);
  explain_skipping (self);
  lg_form_show (self->schedule, build_schedule, self);
}

void
lg_source_form_go_to_start (LgSourceForm *self, gboolean focuses_name)
{
  GtkScrolledWindow *scrolled = GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (self)));

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (scrolled), 0);
  if (!focuses_name)
    return;
  lg_set_scroll_to_focus (GTK_WIDGET (self->name_row), FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->name_row));
  lg_set_scroll_to_focus (GTK_WIDGET (self->name_row), TRUE);
}

void
lg_source_form_set_standing (LgSourceForm *self, gboolean is_saved, gboolean has_jobs)
{
  gtk_editable_set_editable (self->name_row, !has_jobs);
  gtk_widget_set_visible (self->name_lock, has_jobs);
  gtk_widget_set_visible (self->delete_button, is_saved);
}

static void
lg_source_form_dispose (GObject *object)
{
  LG_SOURCE_FORM (object)->source = NULL;
  lg_template_dispose (object);
}

static void
lg_source_form_class_init (LgSourceFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_source_form_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_SOURCE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  table_changed_signal = g_signal_new ("table-changed", LG_TYPE_SOURCE_FORM, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  delete_signal = g_signal_new ("delete", LG_TYPE_SOURCE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_OUTCOME_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-source-form.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, outcome);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, options);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, name_row);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, name_lock);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, system_row);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, strategy_row);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, inputs);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, add_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, delete_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceForm, schedule);
  gtk_widget_class_bind_template_callback (widget_class, tell_changed);
  gtk_widget_class_bind_template_callback (widget_class, read_controls);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_delete_clicked);
}

static void
lg_source_form_init (LgSourceForm *self)
{
  g_autoptr (GtkStringList) strategies = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const LgChoice *choice = &lg_strategies[LG_STRATEGY_MERGE]; choice->name != NULL; choice++)
    gtk_string_list_append (strategies, _ (choice->label));
  adw_combo_row_set_model (self->strategy_row, G_LIST_MODEL (strategies));

  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      AdwActionRow *row = lg_text_row_new (_ (flags[i].title), _ (flags[i].explanation));

      self->switches[i] = GTK_SWITCH (lg_switch_new (_ (flags[i].title), FALSE));
      g_signal_connect_swapped (self->switches[i], "notify::active", G_CALLBACK (read_controls),
                                self);
      adw_action_row_add_suffix (row, GTK_WIDGET (self->switches[i]));
      adw_action_row_set_activatable_widget (row, GTK_WIDGET (self->switches[i]));
      adw_preferences_group_add (self->options, GTK_WIDGET (row));
      if (i == SKIPPABLE_FLAG)
        self->skippable_row = row;
    }
}
