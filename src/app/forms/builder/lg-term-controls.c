/* A term's column and, in a guard, its kind of change. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/builder/lg-builder-parts.h"
#include "forms/lg-wrap-box.h"
#include "widgets/lg-basics.h"

#define MAX_UNSEARCHED_ITEMS 20

GtkWidget *
lg_card_drop_down_new (const char *name, GtkStringList *list, guint selected)
{
  GtkWidget *choice = gtk_drop_down_new (G_LIST_MODEL (list), NULL);

  if (g_list_model_get_n_items (G_LIST_MODEL (list)) > MAX_UNSEARCHED_ITEMS)
    {
      g_autoptr (GtkExpression) text =
          gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

      g_object_set (choice, "expression", text, "enable-search", TRUE, NULL);
    }
  g_object_set (choice, "selected", selected, "valign", GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (choice, name);
  return choice;
}

static LgCard *
get_card (gpointer control)
{
  return LG_CARD (gtk_widget_get_ancestor (control, LG_TYPE_CARD));
}

static void
on_column_selected (GtkDropDown *choice, GParamSpec *pspec, LgBuilder *builder)
{
  LgCondition *term = lg_card_get_node (get_card (choice));
  guint index = gtk_drop_down_get_selected (choice);

  lg_tree_set_column (term, builder->table, lg_table_get_column (builder->table, index)->name);
  lg_builder_renew (builder, term);
}

static void
on_change_kind_selected (GtkDropDown *choice, GParamSpec *pspec, LgBuilder *builder)
{
  LgCondition *term = lg_card_get_node (get_card (choice));

  term->kind =
      gtk_drop_down_get_selected (choice) == 0 ? LG_CONDITION_CHANGED : LG_CONDITION_CHANGE;
  g_clear_pointer (&term->old_test, lg_test_free);
  g_clear_pointer (&term->new_test, lg_test_free);
  lg_builder_renew (builder, term);
}

static GtkWidget *
create_column_choice (LgBuilder *builder, const LgCondition *term)
{
  const LgTable *table = builder->table;
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkWidget *choice;

  for (guint i = 0; i < table->columns->len; i++)
    gtk_string_list_append (names, lg_table_get_column (table, i)->name);
  choice = lg_card_drop_down_new (_ ("Column"), names,
                                  (guint) lg_table_find_column (table, term->column));
  gtk_widget_add_css_class (choice, "term-column");
  g_signal_connect (choice, "notify::selected", G_CALLBACK (on_column_selected), builder);
  return choice;
}

static GtkWidget *
add_side (GtkBox *lines, GtkSizeGroup *labels, LgBuilder *builder, LgCondition *term, LgTest **test,
          const char *side)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", side, "xalign", 0.0F, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *line = lg_wrap_box_new ();
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

  gtk_widget_add_css_class (label, "term-side");
  gtk_size_group_add_widget (labels, label);
  gtk_box_append (row, label);
  gtk_box_append (row, line);
  gtk_box_append (lines, GTK_WIDGET (row));
  return lg_test_line_fill (line, builder, term, test, side);
}

static GtkWidget *
create_change_controls (LgBuilder *builder, LgCondition *term, GtkWidget *line, GtkWidget **first)
{
  const char *const kinds[] = { _ ("is changed"), _ ("changes from … to …"), NULL };
  gboolean has_sides = term->kind == LG_CONDITION_CHANGE;
  g_autoptr (GtkSizeGroup) labels = NULL;
  GtkBox *lines;

  *first = lg_card_drop_down_new (_ ("Kind of Change"), gtk_string_list_new (kinds), has_sides);
  g_signal_connect (*first, "notify::selected", G_CALLBACK (on_change_kind_selected), builder);
  gtk_box_append (GTK_BOX (line), *first);
  if (!has_sides)
    return line;

  /* No grid: the card asks for a width at a given height, which a grid cannot say. */
  lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_box_append (lines, line);
  *first = add_side (lines, labels, builder, term, &term->old_test, _ ("Old value"));
  add_side (lines, labels, builder, term, &term->new_test, _ ("New value"));
  return GTK_WIDGET (lines);
}

GtkWidget *
lg_term_controls_new (LgBuilder *builder, LgCondition *term, GtkWidget **first)
{
  GtkWidget *line;

  if (term->kind == LG_CONDITION_DELETED)
    return lg_wrapping_label_new (_ ("The row is deleted"), "term-side");
  line = lg_wrap_box_new ();
  gtk_box_append (GTK_BOX (line), create_column_choice (builder, term));
  if (term->kind != LG_CONDITION_TERM)
    return create_change_controls (builder, term, line, first);
  *first = lg_test_line_fill (line, builder, term, &term->test, NULL);
  return line;
}
