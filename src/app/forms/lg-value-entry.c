#include "config.h"

#include "forms/lg-value-entry.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

#define MAX_OFFERS 30
#define MAX_OFFERS_HEIGHT 240
#define MIN_CHARS 8
#define MAX_CHARS 22

struct _LgValueEntry
{
  GtkBox parent_instance;

  GtkWidget *entry;
  GtkWidget *popover; /* made when it is first needed */
  GtkListBox *list;
  GtkAdjustment *scroll;
  const LgColumn *column;
  const LgTable *table;
  LgColumnValues *values;
  gboolean is_field;
  gboolean setting;
};

const LgClockLiteral lg_clock_literals[] = {
  { "${Now.DateUtc}", N_ ("Today") },
  { "${Yesterday.DateUtc}", N_ ("Yesterday") },
  { "${Now.TimeUtc}", N_ ("Now") },
  { NULL },
};

static guint column_picked_signal;

G_DEFINE_FINAL_TYPE (LgValueEntry, lg_value_entry, GTK_TYPE_BOX)

gboolean
lg_literal_fits (const char *literal, LgType type)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;

  return lg_literal_resolve (literal, type, 0, arena, &value, NULL);
}

static gboolean
has_clock (LgType type)
{
  return type == LG_TYPE_DATE || type == LG_TYPE_DATETIME;
}

const char *
lg_literal_get_label (const char *literal, LgType type)
{
  for (const LgClockLiteral *clock = lg_clock_literals; clock->literal != NULL; clock++)
    if (has_clock (type) && g_str_equal (literal, clock->literal))
      return _ (clock->label);
  return literal;
}

const char *
lg_type_get_example (LgType type)
{
  static const char *const examples[LG_N_TYPES] = {
    "", "1234", "1234.5", "true", "2024-01-31", "09:30:00", "2024-01-31T09:30:00",
  };

  return examples[type];
}

guint
lg_column_get_comparable_types (const LgColumn *column, const LgTable *table)
{
  g_autoptr (LgCondition) term = lg_condition_new (LG_CONDITION_TERM);
  guint types = 1U << column->type, tried = types;

  term->column = g_strdup (column->name);
  term->test = lg_test_new (lg_operator_find ("equals"));
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *other = lg_table_get_column (table, i);

      if ((tried & (1U << other->type)) != 0)
        continue;
      tried |= 1U << other->type;
      g_free (term->test->other);
      term->test->other = g_strdup (other->name);
      if (lg_condition_validate (term, table, FALSE, NULL))
        types |= 1U << other->type;
    }
  return types;
}

void
lg_value_entry_set_literal (LgValueEntry *self, const char *literal)
{
  self->setting = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->entry),
                         literal != NULL ? lg_literal_get_label (literal, self->column->type) : "");
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
  self->setting = FALSE;
}

const char *
lg_value_entry_get_literal (LgValueEntry *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));

  for (const LgClockLiteral *clock = lg_clock_literals; clock->literal != NULL; clock++)
    if (has_clock (self->column->type) && g_ascii_strcasecmp (text, _ (clock->label)) == 0)
      return clock->literal;
  return text;
}

void
lg_value_entry_make_field (LgValueEntry *self, const char *value)
{
  self->is_field = TRUE;
  g_object_set (self->entry, "text", value != NULL ? value : "", "width-chars", MAX_CHARS,
                "activates-default", TRUE, "placeholder-text",
                lg_type_get_example (self->column->type), NULL);
}

GtkEntry *
lg_value_entry_get_entry (LgValueEntry *self)
{
  return GTK_ENTRY (self->entry);
}

static gboolean
is_offering (LgValueEntry *self)
{
  return self->popover != NULL && gtk_widget_get_visible (self->popover);
}

static void
hide_offers (LgValueEntry *self)
{
  if (is_offering (self))
    gtk_popover_popdown (GTK_POPOVER (self->popover));
}

static void
take_offer (LgValueEntry *self, GtkListBoxRow *row)
{
  g_autofree char *text = g_strdup (g_object_get_data (G_OBJECT (row), "text"));

  hide_offers (self);
  if (g_object_get_data (G_OBJECT (row), "is-column") != NULL)
    g_signal_emit (self, column_picked_signal, 0, text);
  else
    lg_value_entry_set_literal (self, text);
}

static void
create_popover (LgValueEntry *self)
{
  GtkWidget *scroller;

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "propagate-natural-width",
                    TRUE, "max-content-height", MAX_OFFERS_HEIGHT, NULL);
  self->scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, "autohide", FALSE, "has-arrow",
                                FALSE, "can-focus", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (self->popover, "value-offers");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  lg_set_accessible_name (self->list, _ ("Suggestions"));
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (take_offer), self);
}

/* Returns: whether @text was offered: it has @typed in it, and is not just that. */
static gboolean
offer (LgValueEntry *self, const char *typed, const char *text, gboolean is_column)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_typed = g_utf8_casefold (typed, -1);
  GtkWidget *box, *row;

  if (strstr (folded_text, folded_typed) == NULL || (!is_column && g_str_equal (text, typed)))
    return FALSE;
  box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 40,
                                "single-line-mode", TRUE, NULL));
  if (is_column)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label", _ ("column"), "css-classes",
                                  (const char *[]){ "note", NULL }, NULL));
  row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_object_set_data_full (G_OBJECT (row), "text", g_strdup (text), g_free);
  g_object_set_data (G_OBJECT (row), "is-column", is_column ? row : NULL);
  gtk_list_box_append (self->list, row);
  return TRUE;
}

static void
show_offers (LgValueEntry *self, const char *typed)
{
  const LgColumn *column = self->column;
  const GPtrArray *values =
      self->values != NULL ? lg_column_values_get (self->values, column->name) : NULL;
  guint types = self->table != NULL ? lg_column_get_comparable_types (column, self->table) : 0;

  if (self->popover == NULL)
    create_popover (self);
  /* GTK 4.8 does not always lay out the new rows of a popover that is showing. */
  hide_offers (self);
  lg_list_box_clear (self->list);
  for (const LgClockLiteral *clock = lg_clock_literals; clock->literal != NULL; clock++)
    if (!self->is_field && has_clock (column->type)
        && lg_literal_fits (clock->literal, column->type))
      offer (self, typed, _ (clock->label), FALSE);
  for (guint i = 0, n = 0; values != NULL && i < values->len && n < MAX_OFFERS; i++)
    n += offer (self, typed, values->pdata[i], FALSE);
  for (guint i = 0, n = 0; types != 0 && i < self->table->columns->len && n < MAX_OFFERS; i++)
    {
      const LgColumn *other = lg_table_get_column (self->table, i);

      if (other != column && (types & (1U << other->type)) != 0)
        n += offer (self, typed, other->name, TRUE);
    }
  if (gtk_list_box_get_row_at_index (self->list, 0) != NULL)
    gtk_popover_popup (GTK_POPOVER (self->popover));
  else
    hide_offers (self);
}

static void
on_changed (LgValueEntry *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  int n_chars = CLAMP ((int) g_utf8_strlen (text, -1) + 1, MIN_CHARS, MAX_CHARS);

  gtk_editable_set_max_width_chars (GTK_EDITABLE (self->entry), n_chars);
  /* In a form, offers would cover the next field. */
  if (self->setting || (self->is_field && !is_offering (self)) || *text == '\0'
      || gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    hide_offers (self);
  else
    show_offers (self, text);
}

static void
toggle_offers (LgValueEntry *self)
{
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  if (is_offering (self))
    hide_offers (self);
  else
    show_offers (self, "");
}

static void
move_selection (LgValueEntry *self, int step)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t bounds;

  row = gtk_list_box_get_row_at_index (self->list,
                                       row != NULL ? gtk_list_box_row_get_index (row) + step : 0);
  if (row == NULL)
    return;
  gtk_list_box_select_row (self->list, row);
  if (gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (self->scroll, bounds.origin.y,
                               bounds.origin.y + bounds.size.height * 1.5);
}

static gboolean
on_key_pressed (LgValueEntry *self, guint key, guint code, GdkModifierType state)
{
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if ((state & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  if (!is_offering (self))
    {
      if (key == GDK_KEY_Down)
        show_offers (self, "");
      return key == GDK_KEY_Down;
    }
  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    move_selection (self, key == GDK_KEY_Down ? 1 : -1);
  else if (is_enter && gtk_list_box_get_selected_row (self->list) != NULL)
    take_offer (self, gtk_list_box_get_selected_row (self->list));
  else if (key == GDK_KEY_Escape)
    hide_offers (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

GtkWidget *
lg_value_entry_new (const char *name, const LgColumn *column, LgColumnValues *values,
                    const LgTable *table)
{
  LgValueEntry *self = g_object_new (LG_TYPE_VALUE_ENTRY, "valign", GTK_ALIGN_CENTER, NULL);

  self->column = column;
  self->table = table;
  g_set_object (&self->values, values);
  lg_set_accessible_name (self->entry, name);
  return GTK_WIDGET (self);
}

static gboolean
lg_value_entry_grab_focus (GtkWidget *widget)
{
  return gtk_entry_grab_focus_without_selecting (GTK_ENTRY (LG_VALUE_ENTRY (widget)->entry));
}

static void
lg_value_entry_dispose (GObject *object)
{
  LgValueEntry *self = LG_VALUE_ENTRY (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->values);
  G_OBJECT_CLASS (lg_value_entry_parent_class)->dispose (object);
}

static void
lg_value_entry_class_init (LgValueEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_value_entry_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = lg_value_entry_grab_focus;

  column_picked_signal = g_signal_new ("column-picked", LG_TYPE_VALUE_ENTRY, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
lg_value_entry_init (LgValueEntry *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", MIN_CHARS, "max-width-chars",
                              MIN_CHARS, "secondary-icon-name", "pan-down-symbolic",
                              "secondary-icon-tooltip-text", _ ("Suggestions"), NULL);
  gtk_box_append (GTK_BOX (self), self->entry);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (hide_offers), self);
  g_signal_connect_swapped (self->entry, "icon-release", G_CALLBACK (toggle_offers), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (hide_offers), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
