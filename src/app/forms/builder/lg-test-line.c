/* A test's operator and operands. What is in the entry is already the test's last value; Enter
 * makes a chip of it, so that another can be typed. A lone value that is the name of another
 * column can mean that column or that text, and a drop-down then says which. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/builder/lg-builder-parts.h"
#include "forms/lg-form.h"
#include "forms/lg-value-entry.h"
#include "forms/lg-wrap-box.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

typedef struct
{
  LgBuilder *builder;
  LgCondition *term;
  const LgColumn *column;
  LgTest **test;
  const char *side;
  GPtrArray *operators; /* as in the drop-down; NULL is "is anything" */
  GtkBox *box;
  GtkWidget *operator_choice;
  GtkWidget *entries[2];
  GtkWidget *meaning; /* NULL if the operand cannot be a column */
  GtkWidget *more;    /* NULL if there is no button for another value */
  guint n_chips;
} Line;

enum
{
  MEANS_COLUMN,
  MEANS_TEXT,
};

static void show_operands (Line *line, gboolean all_as_chips);

static void
line_free (gpointer data)
{
  Line *line = data;

  g_ptr_array_unref (line->operators);
  g_free (line);
}

static GtkWidget *
get_control_to_fill (Line *line)
{
  return line->entries[0] != NULL ? line->entries[0] : line->operator_choice;
}

static void
renew_operands (Line *line, gboolean all_as_chips)
{
  gtk_widget_grab_focus (line->operator_choice);
  show_operands (line, all_as_chips);
  gtk_widget_grab_focus (get_control_to_fill (line));
  lg_builder_edited (line->builder, line->term, NULL);
}

static const char *
get_literal (Line *line, guint entry)
{
  return lg_value_entry_get_literal (LG_VALUE_ENTRY (line->entries[entry]));
}

/* Returns: (nullable): the other column whose name is in the entry, written as a header may be. */
static const LgColumn *
find_named_column (Line *line)
{
  const LgTable *table = line->builder->table;
  const char *text = get_literal (line, 0);
  g_autofree char *wanted = lg_text_dup_header_key (text);
  const LgColumn *found = NULL;

  for (guint i = 0; line->meaning != NULL && *text != '\0' && i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      g_autofree char *key = lg_text_dup_header_key (column->name);

      if (g_str_equal (column->name, text) || (found == NULL && g_str_equal (key, wanted)))
        found = column;
    }
  return found != line->column || (*line->test)->other != NULL ? found : NULL;
}

/* "kind is email" means the text if some row has that kind, though there is a column of emails. */
static gboolean
is_likely_text (Line *line, const LgColumn *named)
{
  const char *text = get_literal (line, 0);
  LgColumnValues *known = line->builder->values;
  const GPtrArray *values = known != NULL ? lg_column_values_get (known, line->column->name) : NULL;

  if (!lg_literal_fits (text, line->column->type))
    return FALSE;
  for (guint i = 0; values != NULL && i < values->len; i++)
    if (g_ascii_strcasecmp (values->pdata[i], text) == 0)
      return TRUE;
  return (lg_column_get_comparable_types (line->column, line->builder->table) & (1U << named->type))
         == 0;
}

static void
show_meaning (Line *line)
{
  gboolean is_column = (*line->test)->other != NULL;

  if (line->meaning == NULL)
    return;
  g_signal_handlers_block_matched (line->meaning, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, line);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (line->meaning), is_column ? MEANS_COLUMN : MEANS_TEXT);
  g_signal_handlers_unblock_matched (line->meaning, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, line);
  gtk_widget_set_visible (line->meaning, find_named_column (line) != NULL);
  gtk_widget_set_visible (line->more, !is_column);
}

/* Makes @other the operand or, if that is NULL, what has been typed. */
static void
take_operands (Line *line, const LgColumn *other, gpointer typed_in)
{
  GPtrArray *values = (*line->test)->values;
  guint n_entries = line->entries[1] != NULL ? 2 : 1;

  lg_set_text (&(*line->test)->other, other != NULL ? other->name : NULL);
  g_ptr_array_set_size (values, (int) line->n_chips);
  for (guint i = 0; other == NULL && i < n_entries; i++)
    g_ptr_array_add (values, g_strdup (get_literal (line, i)));
  while (values->len > line->n_chips && *(char *) values->pdata[values->len - 1] == '\0')
    g_ptr_array_remove_index (values, values->len - 1);
  show_meaning (line);
  lg_builder_edited (line->builder, line->term, typed_in);
}

static void
on_typed (Line *line, GtkWidget *entry)
{
  const LgColumn *named;

  g_clear_pointer (&(*line->test)->other, g_free);
  named = find_named_column (line);
  take_operands (line, named != NULL && !is_likely_text (line, named) ? named : NULL, entry);
}

static void
on_meaning_selected (Line *line)
{
  gboolean is_column = gtk_drop_down_get_selected (GTK_DROP_DOWN (line->meaning)) == MEANS_COLUMN;

  take_operands (line, is_column ? find_named_column (line) : NULL, NULL);
}

static void
start_another_value (Line *line)
{
  if (line->entries[1] != NULL)
    gtk_widget_grab_focus (line->entries[1]);
  else if ((*line->test)->values->len > line->n_chips)
    renew_operands (line, TRUE);
  else
    gtk_widget_grab_focus (line->entries[0]);
}

static void
on_column_picked (Line *line, const char *name)
{
  g_ptr_array_set_size ((*line->test)->values, 0);
  lg_set_text (&(*line->test)->other, name);
  renew_operands (line, FALSE);
}

static void
remove_operand (gpointer data, GtkWidget *chip)
{
  Line *line = data;
  LgTest *test = *line->test;
  guint index;

  if (g_ptr_array_find (test->values, g_object_get_data (G_OBJECT (chip), "value"), &index))
    g_ptr_array_remove_index (test->values, index);
  renew_operands (line, FALSE);
}

static gboolean
takes_column (const LgOperator *op)
{
  return op->operands == LG_OPERANDS_ANY_OF && op->comparison != LG_COMPARISON_MATCHES;
}

static void
add_meaning (Line *line)
{
  const char *const meanings[] = {
    [MEANS_COLUMN] = _ ("the column"), [MEANS_TEXT] = _ ("the text"), NULL
  };

  line->meaning = lg_card_drop_down_new (_ ("Column or Text"), gtk_string_list_new (meanings), 0);
  g_signal_connect_swapped (line->meaning, "notify::selected", G_CALLBACK (on_meaning_selected),
                            line);
  gtk_box_append (line->box, line->meaning);
}

static void
add_entry (Line *line, guint number, const char *name, const char *literal)
{
  const LgOperator *op = (*line->test)->op;
  GtkWidget *widget = lg_value_entry_new (name, line->column, line->builder->values,
                                          line->meaning != NULL ? line->builder->table : NULL);
  GtkEntry *entry = lg_value_entry_get_entry (LG_VALUE_ENTRY (widget));

  lg_value_entry_set_literal (LG_VALUE_ENTRY (widget), literal);
  gtk_entry_set_placeholder_text (entry, line->n_chips > 0 ? _ ("or…") : _ ("value"));
  if (op->comparison == LG_COMPARISON_LIKE)
    /* xgettext:no-c-format */
    gtk_widget_set_tooltip_text (widget, _ ("% stands for any text, and _ for any one character"));
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), line);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (start_another_value), line);
  g_signal_connect_swapped (widget, "column-picked", G_CALLBACK (on_column_picked), line);
  gtk_box_append (line->box, widget);
  line->entries[number] = widget;
}

static const char *
get_value (const LgTest *test, guint index)
{
  return index < test->values->len ? test->values->pdata[index] : NULL;
}

static void
add_values (Line *line, gboolean all_as_chips)
{
  const LgTest *test = *line->test;
  const GPtrArray *values = test->values;

  if (all_as_chips || values->len != 1 || *get_value (test, 0) == '\0')
    line->n_chips = values->len;
  for (guint i = 0; i < line->n_chips; i++)
    {
      GtkWidget *chip = lg_chip_new (lg_literal_get_label (values->pdata[i], line->column->type),
                                     remove_operand, line);

      g_object_set_data (G_OBJECT (chip), "value", values->pdata[i]);
      gtk_box_append (line->box, chip);
    }
  if (line->n_chips == 0 && takes_column (test->op))
    add_meaning (line);
  add_entry (line, 0, line->side != NULL ? line->side : _ ("Value"),
             test->other != NULL ? test->other : get_value (test, line->n_chips));
  if (line->n_chips > 0)
    return;
  line->more = lg_icon_button_new ("list-add-symbolic", _ ("Add Another Value"));
  g_signal_connect_swapped (line->more, "clicked", G_CALLBACK (start_another_value), line);
  gtk_box_append (line->box, line->more);
  show_meaning (line);
}

static void
on_case_toggled (Line *line, GtkToggleButton *button)
{
  (*line->test)->match_case = gtk_toggle_button_get_active (button);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), (*line->test)->match_case
                                                        ? _ ("Case matters. Click to ignore it.")
                                                        : _ ("Case is ignored. Click to mind it."));
  if (gtk_widget_get_parent (GTK_WIDGET (button)) != NULL)
    lg_builder_edited (line->builder, line->term, NULL);
}

static void
add_case_button (Line *line)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Aa"), "active",
                                    (*line->test)->match_case, "valign", GTK_ALIGN_CENTER, NULL);

  on_case_toggled (line, GTK_TOGGLE_BUTTON (button));
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "match-case");
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (button, _ ("Match Case"));
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_case_toggled), line);
  gtk_box_append (line->box, button);
}

static gboolean
can_mind_case (const LgOperator *op, LgType type)
{
  return type == LG_TYPE_TEXT && op->operands != LG_OPERANDS_NONE
         && op->comparison != LG_COMPARISON_MATCHES;
}

static void
show_operands (Line *line, gboolean all_as_chips)
{
  static const char *const on_null[] = {
    [LG_FALSE] = N_ ("For an empty cell this is false"),
    [LG_UNKNOWN] = N_ ("For an empty cell this is unknown"),
    [LG_TRUE] = N_ ("For an empty cell this is true"),
  };
  const LgTest *test = *line->test;
  GtkWidget *old;

  while ((old = gtk_widget_get_next_sibling (line->operator_choice)) != NULL)
    gtk_box_remove (line->box, old);
  line->entries[0] = line->entries[1] = line->meaning = line->more = NULL;
  line->n_chips = 0;
  gtk_widget_set_tooltip_text (line->operator_choice,
                               test != NULL ? _ (on_null[test->op->on_null]) : NULL);
  if (test == NULL || test->op->operands == LG_OPERANDS_NONE)
    return;

  if (test->op->operands == LG_OPERANDS_TWO)
    {
      add_entry (line, 0, _ ("Lower Value"), get_value (test, 0));
      gtk_box_append (line->box, gtk_label_new (_ ("and")));
      add_entry (line, 1, _ ("Upper Value"), get_value (test, 1));
    }
  else
    add_values (line, all_as_chips);
  if (can_mind_case (test->op, line->column->type))
    add_case_button (line);
}

static void
on_operator_selected (Line *line, GParamSpec *pspec, GtkDropDown *choice)
{
  const LgOperator *op = line->operators->pdata[gtk_drop_down_get_selected (choice)];
  g_autoptr (LgTest) old = g_steal_pointer (line->test);
  LgTest *test = *line->test = op != NULL ? lg_test_new (op) : NULL;

  if (old != NULL && op != NULL && op->operands != LG_OPERANDS_NONE)
    {
      for (guint i = 0; i < old->values->len && (i < 2 || op->operands != LG_OPERANDS_TWO); i++)
        g_ptr_array_add (test->values, g_strdup (old->values->pdata[i]));
      if (takes_column (op))
        test->other = g_strdup (old->other);
      test->match_case = old->match_case && can_mind_case (op, line->column->type);
    }
  show_operands (line, FALSE);
  lg_builder_edited (line->builder, line->term, NULL);
}

GtkWidget *
lg_test_line_fill (GtkWidget *box, LgBuilder *builder, LgCondition *term, LgTest **test,
                   const char *side)
{
  guint index = (guint) lg_table_find_column (builder->table, term->column);
  g_autofree char *name =
      side != NULL ? g_strdup_printf (_ ("Operator for: %s"), side) : g_strdup (_ ("Operator"));
  GtkStringList *labels = gtk_string_list_new (NULL);
  Line *line = g_new (Line, 1);
  guint n_operators, selected = 0;
  const LgOperator *operators = lg_operator_list (&n_operators);

  *line = (Line){ builder,      term, lg_table_get_column (builder->table, index),
                  test,         side, g_ptr_array_new (),
                  GTK_BOX (box) };
  g_object_set_data_full (G_OBJECT (box), "line", line, line_free);
  if (side != NULL)
    {
      g_ptr_array_add (line->operators, NULL);
      gtk_string_list_append (labels, _ ("is anything"));
    }
  for (guint i = 0; i < n_operators; i++)
    if ((operators[i].types & (1U << line->column->type)) != 0)
      {
        g_ptr_array_add (line->operators, (gpointer) &operators[i]);
        gtk_string_list_append (labels, _ (operators[i].label));
      }
  g_ptr_array_find (line->operators, *test != NULL ? (*test)->op : NULL, &selected);
  line->operator_choice = lg_card_drop_down_new (name, labels, selected);
  g_signal_connect_swapped (line->operator_choice, "notify::selected",
                            G_CALLBACK (on_operator_selected), line);
  gtk_box_append (line->box, line->operator_choice);
  show_operands (line, FALSE);
  return get_control_to_fill (line);
}
