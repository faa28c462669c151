/* The editor of one rule or guard. Its argument is described in lg-editor-argument.h. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-editor-argument.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "forms/lg-xml-dialog.h"
#include "model/gallery/lg-gallery.h"
#include "model/lg-refusal.h"
#include "pages/editor/lg-consequence.h"
#include "pages/editor/lg-definition.h"
#include "pages/editor/lg-draft-history.h"
#include "pages/editor/lg-preview.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-basics.h"

#define MAX_MADE_NAME_CHARS 60

#define LG_TYPE_EDITOR_PAGE (lg_editor_page_get_type ())
G_DECLARE_FINAL_TYPE (LgEditorPage, lg_editor_page, LG, EDITOR_PAGE, LgPage)

struct _LgEditorPage
{
  LgPage parent_instance;

  GtkEntry *name_entry;
  LgConsequence *consequence;
  GtkWidget *xml_button;
  AdwFlap *flap;
  LgDefinition *definition;
  LgForm *details;
  LgPreview *preview;

  GSimpleActionGroup *actions;
  LgItemDraft draft;
  LgDraftHistory *history;
  gboolean is_new;   /* its code stands in for the one that its name will give it */
  gboolean is_saved; /* and the page is about to be left */
  gboolean is_saving;
  gboolean showing;
  GTask *leaving; /* waits for an answer, or for the save */
};

G_DEFINE_FINAL_TYPE (LgEditorPage, lg_editor_page, LG_TYPE_PAGE)

/* Returns: (transfer full) (nullable): why the draft can neither run nor be saved. */
static char *
dup_obstacle (LgEditorPage *self, gboolean *is_error)
{
  LgItem item = self->draft.item;
  const char *problem = lg_definition_get_problem (self->definition);
  const char *hint = lg_definition_get_hint (self->definition);
  g_autoptr (GError) error = NULL;

  if (problem == NULL)
    problem = lg_consequence_get_problem (self->consequence);
  if (problem == NULL)
    problem = lg_form_get_problem (self->details);
  *is_error = problem != NULL || hint == NULL;
  if (problem != NULL || hint != NULL)
    return g_strdup (problem != NULL ? problem : hint);
  return lg_item_validate (item, self->draft.table, &error) ? NULL
                                                            : lg_refusal_dup_form_text (error);
}

static char *
dup_made_name (LgEditorPage *self)
{
  g_autofree char *summary = lg_item_describe_in (self->draft.item, self->draft.table);

  g_strdelimit (summary, "\n", ' ');
  return g_utf8_substring (summary, 0, MIN (g_utf8_strlen (summary, -1), MAX_MADE_NAME_CHARS));
}

static void
review (LgEditorPage *self)
{
  gboolean is_error;
  g_autofree char *obstacle = dup_obstacle (self, &is_error);
  g_autofree char *made_name = obstacle == NULL && self->is_new ? dup_made_name (self) : NULL;
  g_autoptr (LgConfig) config = NULL;

  lg_action_map_enable (self->actions, "undo",
                        lg_draft_history_can_move (self->history, -1)
                            || lg_definition_get_problem (self->definition) != NULL);
  lg_action_map_enable (self->actions, "redo", lg_draft_history_can_move (self->history, 1));
  gtk_entry_set_placeholder_text (self->name_entry, made_name != NULL ? made_name : _ ("Name"));
  gtk_widget_set_visible (self->xml_button, !lg_definition_has_xml_view (self->definition));
  if (obstacle != NULL)
    {
      lg_preview_hold (self->preview, obstacle, is_error);
      return;
    }
  config = lg_config_copy (self->draft.config);
  lg_item_put (self->draft.item, lg_config_find_table (config, self->draft.table->name));
  lg_preview_run (self->preview, lg_page_get_project_path (self), config, self->draft.table->name,
                  *LG_ITEM_FIELD (self->draft.item, code));
}

static void
on_changed (LgEditorPage *self, gpointer typed_in)
{
  lg_draft_history_record (self->history, self->draft.item, typed_in);
  review (self);
}

static void
on_details_changed (LgEditorPage *self, gpointer typed_in)
{
  lg_definition_refresh_text (self->definition);
  on_changed (self, typed_in);
}

/* The column that a consequence may need is chosen among the details. */
static void
on_consequence_changed (LgEditorPage *self, gpointer typed_in)
{
  const LgRule *rule = self->draft.item.rule;

  if (rule != NULL && rule->column == NULL && lg_item_draft_names_column_in_details (&self->draft)
      && (rule->impact == LG_IMPACT_REMOVE_VALUE || rule->impact == LG_IMPACT_REMOVE_COLUMN))
    adw_flap_set_reveal_flap (self->flap, TRUE);
  on_details_changed (self, typed_in);
}

static void
on_name_changed (LgEditorPage *self)
{
  LgCell name =
      lg_text_trim (lg_cell_from_string (gtk_editable_get_text (GTK_EDITABLE (self->name_entry))));
  g_autofree char *text = name.len > 0 ? lg_cell_dup_string (name) : NULL;

  if (self->showing)
    return;
  lg_set_text (LG_ITEM_FIELD (self->draft.item, name), text);
  on_details_changed (self, self->name_entry);
}

static void
show_details (LgEditorPage *self)
{
  const char *name = *LG_ITEM_FIELD (self->draft.item, name);

  self->showing = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->name_entry), name != NULL ? name : "");
  gtk_editable_set_position (GTK_EDITABLE (self->name_entry), -1);
  self->showing = FALSE;
  lg_consequence_show (self->consequence, self->draft.item);
  lg_form_show (self->details, lg_build_details_form, &self->draft);
}

static void
show_draft (LgEditorPage *self)
{
  lg_definition_show (self->definition, &self->draft);
  show_details (self);
  review (self);
}

static void
on_traced (LgEditorPage *self)
{
  if (self->draft.table != NULL)
    lg_definition_show_trace (self->definition, lg_preview_get_job (self->preview),
                              lg_preview_get_truths (self->preview));
}

static void
load_values (LgEditorPage *self)
{
  lg_column_values_load (self->draft.values, lg_page_get_project_path (self), self->draft.config,
                         self->draft.table->name, lg_preview_get_extract (self->preview));
}

/* Undo first takes back XML that never got into the draft. */
static void
step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgEditorPage *self = data;
  int by = g_str_equal (g_action_get_name (G_ACTION (action)), "undo") ? -1 : 1;
  g_auto (LgItem) old = self->draft.item;

  if (by < 0 && lg_definition_get_problem (self->definition) != NULL)
    by = 0;
  self->draft.item = lg_draft_history_move (self->history, by);
  show_draft (self);
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgEditorPage *self = data;

  lg_navigate (data, "rules",
               g_variant_new_parsed ("{'table': <%s>, 'code': <%s>}", self->draft.table->name,
                                     *LG_ITEM_FIELD (self->draft.item, code)));
}

static void
answer_leaving (LgEditorPage *self, gboolean may_leave)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->leaving);

  if (task != NULL && may_leave)
    lg_preview_close (self->preview);
  if (task != NULL)
    g_task_return_boolean (task, may_leave);
}

static void
refuse_to_save (LgEditorPage *self, const char *reason)
{
  answer_leaving (self, FALSE);
  lg_show_message (GTK_WIDGET (self), _ ("Could Not Save"), reason);
}

static void
on_saved (GtkWidget *widget, const GError *error)
{
  LgEditorPage *self = LG_EDITOR_PAGE (widget);
  g_autofree char *refusal = error != NULL ? lg_refusal_dup_form_text (error) : NULL;

  self->is_saving = FALSE;
  self->is_saved = error == NULL;
  if (error != NULL)
    refuse_to_save (self, refusal);
  else if (self->leaving != NULL)
    answer_leaving (self, TRUE);
  else
    go_back (NULL, NULL, self);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgEditorPage *self = data;
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (data));
  LgTable *table = lg_config_find_table (config, self->draft.table->name);
  g_auto (LgItem) item = lg_item_copy (self->draft.item);
  const char *name = *LG_ITEM_FIELD (item, name);
  gboolean is_error;
  g_autofree char *obstacle = dup_obstacle (self, &is_error);

  if (self->is_saving)
    return;
  if (obstacle == NULL && table == NULL)
    obstacle = g_strdup (_ ("Another program has removed or renamed this table."));
  if (obstacle == NULL && name != NULL
      && lg_item_name_is_taken (table, name, *LG_ITEM_FIELD (item, code)))
    obstacle =
        g_strdup_printf (_ ("Another rule or guard is called “%s”. Choose another name."), name);
  if (obstacle != NULL)
    {
      refuse_to_save (self, obstacle);
      return;
    }
  if (self->is_new)
    {
      g_autofree char *wanted = name != NULL ? g_strdup (name) : dup_made_name (self);

      lg_item_christen (item, table, wanted);
      lg_set_text (LG_ITEM_FIELD (self->draft.item, code), *LG_ITEM_FIELD (item, code));
    }
  lg_item_put (item, table);
  self->is_saving = TRUE;
  lg_edits_save (data, config, NULL, on_saved);
}

static void
show_xml (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_show_item_xml (data, LG_EDITOR_PAGE (data)->draft.item);
}

static void
on_leave_response (LgEditorPage *self, const char *response)
{
  if (g_str_equal (response, "confirm"))
    save (NULL, NULL, self);
  else
    answer_leaving (self, g_str_equal (response, "discard"));
}

static void
lg_editor_page_confirm_leave (LgPage *page, GTask *answer)
{
  LgEditorPage *self = LG_EDITOR_PAGE (page);
  AdwMessageDialog *dialog;

  self->leaving = g_object_ref (answer);
  if (self->is_saving)
    return;
  if (self->history == NULL || self->is_saved
      || (!lg_draft_history_is_changed (self->history)
          && lg_definition_get_problem (self->definition) == NULL))
    {
      answer_leaving (self, TRUE);
      return;
    }
  dialog = lg_save_question_new (GTK_WIDGET (self), _ ("Save Your Changes?"),
                                 _ ("Changes that are not saved will be lost."));
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_leave_response), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
close_draft (LgEditorPage *self)
{
  self->draft.table = NULL;
  lg_preview_close (self->preview);
  lg_definition_show (self->definition, NULL);
  lg_consequence_show (self->consequence, (LgItem){ 0 });
  lg_form_show (self->details, NULL, NULL);
  lg_item_clear (&self->draft.item);
  g_clear_pointer (&self->draft.config, lg_config_unref);
  g_clear_pointer (&self->history, lg_draft_history_free);
  self->is_saved = FALSE;
}

static void
show_subtitle (LgEditorPage *self)
{
  LgItem item = self->draft.item;
  g_autofree char *subtitle =
      item.guard != NULL ? g_strdup_printf (_ ("Guard of %s"), self->draft.table->name)
                         : g_strdup_printf (_ ("%s rule of %s"), _ (item.rule->kind->label),
                                            self->draft.table->name);

  lg_page_set_subtitle (LG_PAGE (self), subtitle);
}

static void
lg_editor_page_enter (LgPage *page, GVariant *argument)
{
  LgEditorPage *self = LG_EDITOR_PAGE (page);
  LgItemDraft *draft = &self->draft;
  const char *table = NULL, *file = NULL, *offer = NULL;

  close_draft (self);
  draft->config = lg_config_copy (lg_edits_get_config (GTK_WIDGET (self)));
  if (argument != NULL && g_variant_lookup (argument, "table", "&s", &table))
    draft->table = lg_config_find_table (draft->config, table);
  if (draft->table != NULL)
    draft->item = lg_editor_argument_dup_item (argument, draft->table);
  if (!lg_item_is_set (draft->item))
    {
      lg_toast (GTK_WIDGET (self), _ ("That rule or table is no longer there"));
      lg_navigate (GTK_WIDGET (self), "rules", NULL);
      return;
    }

  self->is_new = *LG_ITEM_FIELD (draft->item, code) == NULL;
  g_variant_lookup (argument, "offer", "&s", &offer);
  draft->form = self->is_new || draft->item.rule == NULL
                    ? lg_offer_get_form (offer)
                    : lg_rule_get_ready_form (draft->item.rule, draft->table);
  if (self->is_new)
    *LG_ITEM_FIELD (draft->item, code) = lg_table_make_code (draft->table, "unsaved");
  g_variant_lookup (argument, "file", "^&ay", &file);
  lg_preview_rows_start (lg_preview_get_rows (self->preview), draft->config, table, file,
                         lg_session_get_checked_file (lg_page_get_session (page), table),
                         draft->item.guard != NULL);
  self->history = lg_draft_history_new (draft->item);
  load_values (self);
  show_subtitle (self);
  show_draft (self);
  gtk_entry_grab_focus_without_selecting (self->name_entry);
}

static void
on_replaced (LgEditorPage *self)
{
  show_subtitle (self);
  show_details (self);
}

static void
lg_editor_page_dispose (GObject *object)
{
  LgEditorPage *self = LG_EDITOR_PAGE (object);

  if (self->definition != NULL)
    close_draft (self);
  g_clear_object (&self->leaving);
  g_clear_object (&self->actions);
  g_clear_object (&self->draft.values);
  lg_template_dispose (object);
}

static void
lg_editor_page_class_init (LgEditorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_editor_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_editor_page_enter;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_editor_page_confirm_leave;

  g_type_ensure (LG_TYPE_CONSEQUENCE);
  g_type_ensure (LG_TYPE_DEFINITION);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/editor/lg-editor-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, name_entry);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, consequence);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, xml_button);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, flap);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, definition);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, details);
  gtk_widget_class_bind_template_child (widget_class, LgEditorPage, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_consequence_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_details_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_replaced);
  gtk_widget_class_bind_template_callback (widget_class, on_traced);
  gtk_widget_class_bind_template_callback (widget_class, load_values);
}

static void
lg_editor_page_init (LgEditorPage *self)
{
  static const GActionEntry entries[] = {
    { "back", go_back }, { "undo", step },         { "redo", step },
    { "save", save },    { "show-xml", show_xml },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  lg_definition_put_above (self->definition, GTK_WIDGET (self->preview));
  self->draft.preview = self->preview;
  self->draft.values = g_object_new (LG_TYPE_COLUMN_VALUES, NULL);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (self->actions));
}

LG_DEFINE_PAGE (editor, .id = "editor", .title = N_ ("Rule Editor"),
                .icon_name = "document-edit-symbolic", .section = LG_SECTION_HIDDEN,
                .parent = "rules", .get_type = lg_editor_page_get_type,
                .help = "editor.md#the-rule-editor");
