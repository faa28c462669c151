#include "config.h"

#include "pages/editor/lg-definition.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "exchange/formats/lg-condition-sql.h"
#include "exchange/formats/lg-rule-xml.h"
#include "forms/builder/lg-builder.h"
#include "pages/editor/lg-split.h"
#include "widgets/lg-sql-view.h"
#include "widgets/lg-basics.h"

#define ERROR_MARK "xml-error"

struct _LgDefinition
{
  AdwBin parent_instance;

  GtkStack *kinds;
  LgForm *form;
  GtkWidget *rule_bar;
  GtkWidget *guard_bar;
  GtkDropDown *sense;
  GtkDropDown *nulls;
  GtkStack *views;
  LgBuilder *builder;
  AdwBin *canvas_place;
  LgSqlView *xml_view;
  GtkLabel *xml_problem;
  LgSqlView *sql_view;
  GtkWidget *convert_button;

  LgSplit *split;
  LgItemDraft *draft;
  gboolean showing;
};

static guint changed_signal;
static guint replaced_signal;

G_DEFINE_FINAL_TYPE (LgDefinition, lg_definition, ADW_TYPE_BIN)

static gboolean
is_viewing (LgDefinition *self, const char *view)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->views), view) == 0;
}

static LgRule *
get_row_rule (LgDefinition *self)
{
  LgRule *rule = self->draft != NULL ? self->draft->item.rule : NULL;

  return rule != NULL && rule->kind == &lg_row_rule ? rule : NULL;
}

/* @message is NULL to take the mark away. */
static void
mark_xml_error (LgDefinition *self, guint line, const char *message)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->xml_view));
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_source_buffer_remove_source_marks (GTK_SOURCE_BUFFER (buffer), &start, &end, ERROR_MARK);
  gtk_widget_set_visible (GTK_WIDGET (self->xml_problem), message != NULL);
  if (message == NULL)
    return;
  text = g_strdup_printf (_ ("Line %u: %s"), line, message);
  gtk_label_set_text (self->xml_problem, text);
  gtk_text_buffer_get_iter_at_line (buffer, &start, (int) MAX (line, 1) - 1);
  gtk_source_buffer_create_source_mark (GTK_SOURCE_BUFFER (buffer), NULL, ERROR_MARK, &start);
}

const char *
lg_definition_get_problem (LgDefinition *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->xml_problem))
             ? gtk_label_get_text (self->xml_problem)
             : NULL;
}

void
lg_definition_refresh_text (LgDefinition *self)
{
  const LgRule *rule = get_row_rule (self);
  g_autofree char *text = NULL;

  if (rule != NULL && is_viewing (self, "xml") && lg_definition_get_problem (self) == NULL)
    {
      text = lg_rule_to_xml (rule);
      lg_sql_view_set_text (self->xml_view, text);
    }
  else if (rule != NULL && is_viewing (self, "sql"))
    {
      text = LG_ROW_RULE (rule)->condition != NULL
                 ? lg_rule_dup_sql (rule, self->draft->table, NULL)
                 : NULL;
      lg_sql_view_set_text (self->sql_view,
                            text != NULL ? text : _ ("-- Finish the condition first."));
      gtk_widget_set_sensitive (self->convert_button, text != NULL);
    }
}

static void
show_condition (LgDefinition *self)
{
  const LgItemDraft *draft = self->draft;
  const LgRule *rule = draft->item.rule;

  self->showing = TRUE;
  lg_builder_show (self->builder, draft->table, draft->values, *lg_item_get_condition (draft->item),
                   rule == NULL);
  gtk_widget_set_visible (self->rule_bar, rule != NULL);
  gtk_widget_set_visible (self->guard_bar, rule == NULL);
  gtk_drop_down_set_selected (self->sense, rule != NULL && !LG_ROW_RULE (rule)->invalid_when);
  gtk_drop_down_set_selected (self->nulls, rule != NULL && LG_ROW_RULE (rule)->nulls_fail);
  self->showing = FALSE;
}

static gboolean
needs_builder (const LgItemDraft *draft)
{
  return lg_item_get_condition (draft->item) != NULL && draft->form == LG_READY_NONE;
}

void
lg_definition_put_above (LgDefinition *self, GtkWidget *below)
{
  self->split = lg_split_new (GTK_WIDGET (self->kinds), below);
  lg_builder_surround (self->builder, GTK_WIDGET (self->split), self->canvas_place);
}

gboolean
lg_definition_has_xml_view (LgDefinition *self)
{
  return get_row_rule (self) != NULL && needs_builder (self->draft);
}

static void
show_palette (LgDefinition *self)
{
  lg_builder_show_palette (self->builder, self->draft != NULL && needs_builder (self->draft)
                                              && is_viewing (self, "builder"));
}

void
lg_definition_show (LgDefinition *self, LgItemDraft *draft)
{
  gboolean has_condition = draft != NULL && needs_builder (draft);

  self->draft = draft;
  if (draft == NULL)
    lg_split_reset (self->split);
  mark_xml_error (self, 0, NULL);
  lg_form_show (self->form, draft != NULL && !has_condition ? lg_build_definition_form : NULL,
                draft);
  gtk_stack_set_visible_child_name (self->kinds, has_condition ? "condition" : "form");
  if (get_row_rule (self) == NULL)
    gtk_stack_set_visible_child_name (self->views, "builder");
  if (has_condition)
    show_condition (self);
  else
    lg_builder_show (self->builder, NULL, NULL, NULL, FALSE);
  show_palette (self);
  lg_definition_refresh_text (self);
}

const char *
lg_definition_get_hint (LgDefinition *self)
{
  LgItem item = self->draft->item;

  if (self->draft->form == LG_READY_REQUIRED_WHEN || self->draft->form == LG_READY_DATE_ORDER)
    return lg_ready_form_get_hint (self->draft);
  return needs_builder (self->draft) ? lg_builder_get_hint (self->builder)
                                     : lg_rule_get_hint (item.rule);
}

/* Leaves a ready form for the editor of its kind. */
static void
generalise (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgDefinition *self = LG_DEFINITION (widget);

  self->draft->form = LG_READY_NONE;
  lg_definition_show (self, self->draft);
  g_signal_emit (self, replaced_signal, 0);
  g_signal_emit (self, changed_signal, 0, NULL);
}

void
lg_definition_show_trace (LgDefinition *self, LgJob *job, const guint8 *truths)
{
  lg_builder_show_trace (self->builder, needs_builder (self->draft) ? job : NULL, truths);
}

static void
on_form_changed (LgDefinition *self, gpointer typed_in)
{
  g_signal_emit (self, changed_signal, 0, typed_in);
}

static void
on_builder_changed (LgDefinition *self, gpointer typed_in)
{
  LgCondition **slot = lg_item_get_condition (self->draft->item);

  lg_condition_free (*slot);
  *slot = lg_builder_dup_condition (self->builder);
  g_signal_emit (self, changed_signal, 0, typed_in);
}

static void
on_option_selected (LgDefinition *self)
{
  LgRule *rule = get_row_rule (self);

  if (self->showing || rule == NULL)
    return;
  LG_ROW_RULE (rule)->invalid_when = gtk_drop_down_get_selected (self->sense) == 0;
  LG_ROW_RULE (rule)->nulls_fail = gtk_drop_down_get_selected (self->nulls) == 1;
  lg_definition_refresh_text (self);
  g_signal_emit (self, changed_signal, 0, NULL);
}

/* Takes @rule. The old one lasts until no form points into it. */
static void
replace_rule (LgDefinition *self, LgRule *rule)
{
  g_autoptr (LgRule) old = self->draft->item.rule;

  self->draft->item.rule = rule;
  if (rule->kind == old->kind)
    show_condition (self);
  else
    lg_definition_show (self, self->draft);
  g_signal_emit (self, replaced_signal, 0);
}

static guint
find_line (const char *text, const char *wanted)
{
  const char *found = strstr (text, wanted);
  guint line = 1;

  for (; found != NULL && text < found; text++)
    line += *text == '\n';
  return line;
}

static void
on_xml_changed (LgDefinition *self)
{
  g_autofree char *xml = lg_sql_view_dup_text (self->xml_view);
  g_autoptr (GError) error = NULL;
  guint line = 1;
  g_autoptr (LgRule) rule = lg_rule_from_xml (xml, self->draft->table, &line, &error);

  if (rule == NULL)
    mark_xml_error (self, line, error->message);
  else if (rule->kind != &lg_row_rule)
    mark_xml_error (self, find_line (xml, "<Test"), _ ("This rule must stay a TestRow."));
  else if (!g_str_equal (rule->code, self->draft->item.rule->code))
    mark_xml_error (self, find_line (xml, rule->code), _ ("A rule’s code never changes."));
  else
    {
      mark_xml_error (self, 0, NULL);
      replace_rule (self, g_steal_pointer (&rule));
    }
  g_signal_emit (self, changed_signal, 0, self->xml_view);
}

static void
discard_xml (gpointer data)
{
  LgDefinition *self = data;

  mark_xml_error (self, 0, NULL);
  gtk_stack_set_visible_child_name (self->views, "builder");
  g_signal_emit (self, changed_signal, 0, NULL);
}

static void
on_view_changed (LgDefinition *self)
{
  if (self->draft == NULL)
    return;
  show_palette (self);
  if (lg_definition_get_problem (self) == NULL)
    lg_definition_refresh_text (self);
  else if (!is_viewing (self, "xml"))
    {
      gtk_stack_set_visible_child_name (self->views, "xml");
      lg_confirm (GTK_WIDGET (self), _ ("Discard the XML with the Error?"),
                  _ ("The rule goes back to how it was when its XML was last right."),
                  _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE, discard_xml, self);
    }
}

static void
convert (gpointer data)
{
  LgDefinition *self = data;
  g_autoptr (GError) error = NULL;
  LgRule *rule = lg_rule_convert_to_sql (self->draft->item.rule, self->draft->table, &error);

  if (rule == NULL)
    {
      lg_show_error (GTK_WIDGET (self), _ ("Could Not Convert"), error);
      return;
    }
  replace_rule (self, rule);
  g_signal_emit (self, changed_signal, 0, NULL);
}

static void
on_convert_clicked (LgDefinition *self)
{
  lg_confirm (GTK_WIDGET (self), _ ("Convert to an SQL Rule?"),
              _ ("Once it is saved as SQL, it cannot go back to the builder. SQL also sees a value "
                 "that does not fit its column’s type as an empty cell."),
              _ ("Con_vert"), ADW_RESPONSE_DESTRUCTIVE, convert, self);
}

static void
lg_definition_dispose (GObject *object)
{
  LG_DEFINITION (object)->draft = NULL;
  adw_bin_set_child (ADW_BIN (object), NULL);
  lg_template_dispose (object);
}

static void
lg_definition_class_init (LgDefinitionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_definition_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_DEFINITION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  replaced_signal = g_signal_new ("replaced", LG_TYPE_DEFINITION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

  g_type_ensure (LG_TYPE_BUILDER);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_install_action (widget_class, "definition.generalise", NULL, generalise);
  gtk_widget_class_set_css_name (widget_class, "definition");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/editor/lg-definition.ui");
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, kinds);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, form);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, rule_bar);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, guard_bar);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, sense);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, nulls);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, views);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, builder);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, canvas_place);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, xml_view);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, xml_problem);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, sql_view);
  gtk_widget_class_bind_template_child (widget_class, LgDefinition, convert_button);
  gtk_widget_class_bind_template_callback (widget_class, on_form_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_builder_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_option_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_xml_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_convert_clicked);
}

static void
lg_definition_init (LgDefinition *self)
{
  static const GdkRGBA red = { 0.88F, 0.11F, 0.14F, 0.22F };
  g_autoptr (GtkSourceMarkAttributes) look = gtk_source_mark_attributes_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  lg_sql_view_set_language (self->xml_view, "xml");
  gtk_source_mark_attributes_set_background (look, &red);
  gtk_source_view_set_mark_attributes (GTK_SOURCE_VIEW (self->xml_view), ERROR_MARK, look, 0);
}
