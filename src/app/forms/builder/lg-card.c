/* A group or a term on the canvas: its counts, its menu and the keys that move it. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "forms/builder/lg-builder-parts.h"
#include "model/describe/lg-describe.h"
#include "model/lg-refusal.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

struct _LgCard
{
  GtkBox parent_instance;

  GtkWidget *handle;
  AdwBin *controls;
  GtkWidget *truth;
  GtkWidget *count;
  GtkMenuButton *add_button;
  GtkMenuButton *menu_button;
  GtkWidget *problem;
  GtkBox *body;
  GtkWidget *placeholder;

  LgBuilder *builder;
  LgCondition *node;
  GtkWidget *first_control;
};

/* In the order of LgTreeStep. */
static const struct
{
  const char *action;
  const char *label;
  guint key;
} steps[] = {
  { "card.up", N_ ("Move _Up"), GDK_KEY_Up },
  { "card.down", N_ ("Move _Down"), GDK_KEY_Down },
  { "card.out", N_ ("Move _Out of Group"), GDK_KEY_Left },
  { "card.in", N_ ("Move Into _Nearest Group"), GDK_KEY_Right },
};

G_DEFINE_FINAL_TYPE (LgCard, lg_card, GTK_TYPE_BOX)

LgCondition *
lg_card_get_node (LgCard *self)
{
  return self->node;
}

GtkBox *
lg_card_get_body (LgCard *self)
{
  return self->body;
}

gboolean
lg_card_has_problem (LgCard *self)
{
  return gtk_widget_get_visible (self->problem);
}

void
lg_card_focus_inside (LgCard *self)
{
  if (self->first_control == NULL || !gtk_widget_grab_focus (self->first_control))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
lacks_value (const LgTest *test)
{
  if (test == NULL || test->other != NULL || test->op->operands == LG_OPERANDS_NONE)
    return FALSE;
  return test->values->len == 0
         || (test->op->operands == LG_OPERANDS_TWO
             && (test->values->len < 2 || *(char *) test->values->pdata[0] == '\0'));
}

static void
show_problem (LgCard *self)
{
  const LgCondition *term = self->node;
  g_autoptr (GError) error = NULL;
  g_autofree char *refusal = NULL;
  const char *text = NULL;

  if (lacks_value (term->test) || lacks_value (term->old_test) || lacks_value (term->new_test))
    text = _ ("Type a value, or pick one from the list.");
  else if (term->kind == LG_CONDITION_CHANGE && term->old_test == NULL && term->new_test == NULL)
    text = _ ("Say what the old value is, the new value, or both.");
  else if (!lg_condition_validate (term, self->builder->table, self->builder->for_guard, &error))
    text = refusal = lg_refusal_dup_form_text (error);
  gtk_label_set_text (GTK_LABEL (self->problem), text != NULL ? text : "");
  gtk_widget_set_visible (self->problem, text != NULL);
  gtk_widget_set_css_classes (self->problem,
                              (const char *[]){ "problem", error != NULL ? "error" : NULL, NULL });
}

void
lg_card_refresh (LgCard *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  LgCondition *node = self->node, *root = self->builder->root;
  gboolean is_group = lg_condition_is_group (node);
  g_autofree char *summary = is_group ? NULL : lg_condition_describe (node);
  g_autofree char *name =
      is_group ? g_strdup_printf (_ ("Group: %s"), _ (lg_group_parts[node->kind].label))
               : g_strdup_printf (_ ("Term: %s"), summary);

  lg_set_accessible_name (self, name);
  gtk_widget_set_visible (self->placeholder, is_group && node->children->len == 0);
  if (!is_group)
    show_problem (self);
  for (int step = 0; step < (int) G_N_ELEMENTS (steps); step++)
    gtk_widget_action_set_enabled (widget, steps[step].action,
                                   lg_tree_step (root, node, (LgTreeStep) step).group != NULL);
}

void
lg_card_show_trace (LgCard *self, const gint64 *counts, int truth)
{
  static const char *const words[] = { N_ ("false"), N_ ("unknown"), N_ ("true") };

  gtk_widget_set_visible (self->count, counts != NULL);
  gtk_widget_set_visible (self->truth, truth >= 0);
  if (truth >= 0)
    {
      gtk_label_set_text (GTK_LABEL (self->truth), _ (words[truth]));
      gtk_widget_set_css_classes (self->truth, (const char *[]){ "count", words[truth], NULL });
    }
  if (counts != NULL)
    {
      g_autofree char *n_true = lg_count_format (counts[LG_TRUE]);
      g_autofree char *n_false = lg_count_format (counts[LG_FALSE]);
      g_autofree char *n_unknown = lg_count_format (counts[LG_UNKNOWN]);
      g_autofree char *text =
          g_strdup_printf (ngettext ("%s row", "%s rows", counts[LG_TRUE]), n_true);
      g_autofree char *tooltip = g_strdup_printf (_ ("True for %s, false for %s, unknown for %s"),
                                                  n_true, n_false, n_unknown);

      gtk_label_set_text (GTK_LABEL (self->count), text);
      gtk_widget_set_tooltip_text (self->count, tooltip);
    }
}

static void
take_step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgCard *self = LG_CARD (widget);

  for (int step = 0; step < (int) G_N_ELEMENTS (steps); step++)
    if (g_str_equal (action, steps[step].action))
      lg_builder_put (self->builder, self->node,
                      lg_tree_step (self->builder->root, self->node, (LgTreeStep) step));
}

static void
move_into (GtkWidget *widget, const char *action, GVariant *number)
{
  LgCard *self = LG_CARD (widget);
  g_autoptr (GPtrArray) nodes = lg_tree_list (self->builder->root);
  LgCondition *group =
      nodes->pdata[g_ascii_strtoull (g_variant_get_string (number, NULL), NULL, 10)];

  lg_builder_put (self->builder, self->node, (LgPlace){ group, group->children->len });
}

static void
duplicate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgCard *self = LG_CARD (widget);
  LgPlace place = lg_tree_find (self->builder->root, self->node);

  place.index++;
  lg_builder_put (self->builder, lg_condition_copy (self->node), place);
}

static void
remove_card (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_builder_remove (LG_CARD (widget)->builder, LG_CARD (widget)->node);
}

static void
add_part (GtkWidget *widget, const char *action, GVariant *part)
{
  LgCard *self = LG_CARD (widget);

  lg_builder_add (self->builder, g_variant_get_string (part, NULL),
                  (LgPlace){ self->node, self->node->children->len });
}

static GMenu *
append_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
append_groups (LgCard *self, GMenu *menu)
{
  LgCondition *root = self->builder->root;
  g_autoptr (GPtrArray) nodes = lg_tree_list (root);
  g_autoptr (GMenu) groups = g_menu_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      LgCondition *group = nodes->pdata[i];

      if (lg_condition_is_group (group) && group != lg_tree_find (root, self->node).group
          && lg_tree_can_enter (root, self->node, group))
        {
          g_autofree char *number = g_strdup_printf ("%u", i);
          g_autofree char *summary = lg_condition_describe (group);
          g_autofree char *label =
              g_strdup_printf ("%s: %s", _ (lg_group_parts[group->kind].label), summary);
          g_autofree char *start = g_utf8_substring (label, 0, MIN (g_utf8_strlen (label, -1), 60));

          lg_menu_append_for (groups, start, "card.into", number);
        }
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (groups)) > 0)
    g_menu_append_submenu (menu, _ ("Move _Into"), G_MENU_MODEL (groups));
}

static void
create_card_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = append_section (menu);

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (steps[i].label), steps[i].action);
      g_autofree char *keys = gtk_accelerator_name (steps[i].key, GDK_ALT_MASK);

      g_menu_item_set_attribute (item, "accel", "s", keys);
      g_menu_append_item (section, item);
    }
  append_groups (data, section);
  section = append_section (menu);
  g_menu_append (section, _ ("Du_plicate"), "card.duplicate");
  g_menu_append (section, _ ("_Remove"), "card.remove");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
create_add_menu (GtkMenuButton *button, gpointer data)
{
  const LgBuilder *builder = LG_CARD (data)->builder;
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = append_section (menu);

  for (const LgChoice *group = lg_group_parts; group->name != NULL; group++)
    lg_menu_append_for (section, _ (group->label), "card.add", group->name);
  section = append_section (menu);
  if (builder->for_guard)
    lg_menu_append_for (section, _ ("Row is deleted"), "card.add", LG_PART_DELETED);
  for (guint i = 0; i < builder->table->columns->len; i++)
    {
      const char *name = lg_table_get_column (builder->table, i)->name;
      g_autofree char *part = g_strconcat (LG_PART_COLUMN, name, NULL);

      lg_menu_append_for (section, name, "card.add", part);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* A key is for the innermost card, even if that cannot do what it asks. */
static gboolean
on_key_pressed (LgCard *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();

  if (focus == NULL || gtk_widget_get_ancestor (focus, LG_TYPE_CARD) != widget
      || gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL
      || self->node == self->builder->root)
    return GDK_EVENT_PROPAGATE;
  for (int step = 0; step < (int) G_N_ELEMENTS (steps); step++)
    if (modifiers == GDK_ALT_MASK && key == steps[step].key)
      {
        if (lg_tree_step (self->builder->root, self->node, (LgTreeStep) step).group != NULL)
          take_step (widget, steps[step].action, NULL);
        else
          gtk_widget_error_bell (widget);
        return GDK_EVENT_STOP;
      }
  if (key == GDK_KEY_Delete && (focus == widget || modifiers == GDK_ALT_MASK))
    lg_builder_remove (self->builder, self->node);
  else if (focus == widget
           && (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK)))
    gtk_menu_button_popup (self->menu_button);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_group_kind_selected (LgCard *self, GParamSpec *pspec, GtkDropDown *choice)
{
  self->node->kind = (LgConditionKind) gtk_drop_down_get_selected (choice);
  lg_builder_renew (self->builder, self->node);
}

static GtkWidget *
create_group_controls (LgCard *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkStringList *kinds = gtk_string_list_new (NULL);
  GtkWidget *choice, *meaning;

  for (const LgChoice *group = lg_group_parts; group->name != NULL; group++)
    gtk_string_list_append (kinds, _ (group->label));
  choice = lg_card_drop_down_new (_ ("Kind of Group"), kinds, self->node->kind);
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (on_group_kind_selected), self);
  meaning = g_object_new (GTK_TYPE_LABEL, "label", _ (lg_group_parts[self->node->kind].explanation),
                          "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (choice, "group-kind");
  gtk_widget_add_css_class (meaning, "note");
  gtk_box_append (GTK_BOX (box), choice);
  gtk_box_append (GTK_BOX (box), meaning);
  return box;
}

LgCard *
lg_card_new (LgBuilder *builder, LgCondition *node)
{
  LgCard *self = g_object_new (LG_TYPE_CARD, NULL);
  gboolean is_group = lg_condition_is_group (node);

  self->builder = builder;
  self->node = node;
  adw_bin_set_child (self->controls,
                     is_group ? create_group_controls (self)
                              : lg_term_controls_new (builder, node, &self->first_control));
  gtk_widget_add_css_class (GTK_WIDGET (self), is_group ? "group" : "term");
  if (is_group)
    gtk_widget_add_css_class (GTK_WIDGET (self), lg_group_parts[node->kind].name);
  gtk_widget_set_visible (GTK_WIDGET (self->body), is_group);
  gtk_widget_set_visible (GTK_WIDGET (self->add_button), is_group);
  gtk_widget_set_visible (GTK_WIDGET (self->menu_button), node != builder->root);
  gtk_widget_set_visible (self->handle, node != builder->root);
  return self;
}

/* A box would pass the focus straight to its children. */
static gboolean
lg_card_grab_focus (GtkWidget *widget)
{
  return GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->grab_focus (widget);
}

static gboolean
lg_card_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->focus (widget, direction);
}

static void
lg_card_class_init (LgCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  widget_class->grab_focus = lg_card_grab_focus;
  widget_class->focus = lg_card_focus;

  gtk_widget_class_set_css_name (widget_class, "conditioncard");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, LG_RESOURCE_PATH "/forms/lg-card.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCard, handle);
  gtk_widget_class_bind_template_child (widget_class, LgCard, controls);
  gtk_widget_class_bind_template_child (widget_class, LgCard, truth);
  gtk_widget_class_bind_template_child (widget_class, LgCard, count);
  gtk_widget_class_bind_template_child (widget_class, LgCard, add_button);
  gtk_widget_class_bind_template_child (widget_class, LgCard, menu_button);
  gtk_widget_class_bind_template_child (widget_class, LgCard, problem);
  gtk_widget_class_bind_template_child (widget_class, LgCard, body);
  gtk_widget_class_bind_template_child (widget_class, LgCard, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    gtk_widget_class_install_action (widget_class, steps[i].action, NULL, take_step);
  gtk_widget_class_install_action (widget_class, "card.into", "s", move_into);
  gtk_widget_class_install_action (widget_class, "card.add", "s", add_part);
  gtk_widget_class_install_action (widget_class, "card.duplicate", NULL, duplicate);
  gtk_widget_class_install_action (widget_class, "card.remove", NULL, remove_card);
}

static void
lg_card_init (LgCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (self->handle, "grab");
  gtk_menu_button_set_create_popup_func (self->menu_button, create_card_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->add_button, create_add_menu, self, NULL);
}
