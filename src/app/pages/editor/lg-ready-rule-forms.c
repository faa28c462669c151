/* “Required when…” and “One date before another”. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-value-entry.h"
#include "pages/editor/lg-item-forms.h"

#define MOMENTS (LG_DATED_TYPES | 1U << LG_TYPE_TIME)

static const LgColumn *
get_column (const LgItemDraft *draft, const char *name)
{
  int index = lg_table_find_column (draft->table, name);

  return index >= 0 ? lg_table_get_column (draft->table, (guint) index) : NULL;
}

static void
add_way_out (LgForm *form, const char *label)
{
  gtk_actionable_set_action_name (GTK_ACTIONABLE (lg_form_add_group_button (form, label, NULL)),
                                  "definition.generalise");
}

/* Returns: (transfer container): the operators that take at most one value, for the term's column.
 */
static GPtrArray *
list_operators (const LgItemDraft *draft)
{
  const LgCondition *term = lg_required_when_get_term (draft->item.rule);
  GPtrArray *suitable = g_ptr_array_new ();
  guint n_operators;
  const LgOperator *all = lg_operator_list (&n_operators);

  for (guint i = 0; i < n_operators; i++)
    if (all[i].operands != LG_OPERANDS_TWO
        && (all[i].types & 1U << get_column (draft, term->column)->type))
      g_ptr_array_add (suitable, (gpointer) &all[i]);
  return suitable;
}

static void
on_columns_selected (GtkWidget *row, GParamSpec *pspec, const LgItemDraft *draft)
{
  LgTest *test = lg_required_when_get_term (draft->item.rule)->test;
  g_autoptr (GPtrArray) operators = list_operators (draft);

  lg_required_when_follow_column (draft->item.rule);
  if (!g_ptr_array_find (operators, test->op, NULL))
    test->op = operators->pdata[0];
  lg_form_changed (row, row);
}

static void
on_operator_selected (GtkWidget *row, GParamSpec *pspec, const LgItemDraft *draft)
{
  LgTest *test = lg_required_when_get_term (draft->item.rule)->test;
  g_autoptr (GPtrArray) operators = list_operators (draft);

  test->op = operators->pdata[adw_combo_row_get_selected (ADW_COMBO_ROW (row))];
  if (test->op->operands == LG_OPERANDS_NONE)
    g_ptr_array_set_size (test->values, 0);
  lg_form_changed (row, NULL);
}

static void
on_value_changed (GtkWidget *entry, LgTest *test)
{
  const char *literal = lg_value_entry_get_literal (
      LG_VALUE_ENTRY (gtk_widget_get_ancestor (entry, LG_TYPE_VALUE_ENTRY)));

  g_ptr_array_set_size (test->values, 0);
  if (*literal != '\0')
    g_ptr_array_add (test->values, g_strdup (literal));
  lg_form_changed (entry, entry);
}

static void
add_operators (LgForm *form, LgItemDraft *draft, const LgTest *test)
{
  g_autoptr (GPtrArray) operators = list_operators (draft);
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  guint selected = 0;
  GtkWidget *row;

  for (guint i = 0; i < operators->len; i++)
    gtk_string_list_append (labels, _ (((const LgOperator *) operators->pdata[i])->label));
  g_ptr_array_find (operators, test->op, &selected);
  row = g_object_new (ADW_TYPE_COMBO_ROW, "title", _ ("Comparison"), "model", labels, NULL);
  adw_combo_row_set_selected (ADW_COMBO_ROW (row), selected);
  lg_form_add (form, lg_form_reshapes (row));
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_operator_selected), draft);
}

static void
add_value (LgForm *form, const LgItemDraft *draft, const LgCondition *term)
{
  GtkWidget *row = lg_form_add_row (form, _ ("Value"), NULL);
  LgValueEntry *entry = LG_VALUE_ENTRY (
      lg_value_entry_new (_ ("Value"), get_column (draft, term->column), draft->values, NULL));

  lg_value_entry_set_literal (entry,
                              term->test->values->len > 0 ? term->test->values->pdata[0] : "");
  gtk_widget_set_valign (GTK_WIDGET (entry), GTK_ALIGN_CENTER);
  gtk_widget_set_focusable (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (entry));
  g_signal_connect (lg_value_entry_get_entry (entry), "changed", G_CALLBACK (on_value_changed),
                    term->test);
}

void
lg_build_required_when_form (LgForm *form, gpointer data)
{
  LgItemDraft *draft = data;
  LgCondition *term = lg_required_when_get_term (draft->item.rule);
  GtkWidget *rows[2];

  lg_form_add_group (form, _ ("A value is required only in some rows."), NULL);
  add_way_out (form, _ ("More C_onditions…"));
  rows[0] = lg_form_add_column (form, _ ("Required Column"), draft->table, 0, NULL,
                                &draft->item.rule->column);
  rows[1] = lg_form_reshapes (
      lg_form_add_column (form, _ ("When"), draft->table, 0, NULL, &term->column));
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    g_signal_connect (rows[i], "notify::selected", G_CALLBACK (on_columns_selected), draft);
  add_operators (form, draft, term->test);
  if (term->test->op->operands != LG_OPERANDS_NONE)
    add_value (form, draft, term);
}

void
lg_build_date_order_form (LgForm *form, gpointer data)
{
  LgItemDraft *draft = data;
  LgRangeRule *range = LG_RANGE_RULE (draft->item.rule);
  g_autoptr (GPtrArray) moments = lg_table_list_columns (draft->table, MOMENTS);

  lg_form_add_group (form, _ ("One date must come before another."), NULL);
  add_way_out (form, _ ("More _Limits…"));
  lg_form_add_name (form, _ ("Earlier"), moments, NULL, &range->rule.column);
  lg_form_add_name (form, _ ("Later"), moments, NULL, &range->max.column);
  lg_form_add_switch (form, _ ("They May Be the Same"), NULL, &range->max.inclusive);
  lg_form_add_note (
      form, moments->len < 2 ? _ (
                "This needs two columns of dates or times. Set their types on the Columns tab.")
                             : _ ("A row passes if either is empty."));
}

const char *
lg_ready_form_get_hint (const LgItemDraft *draft)
{
  const LgRule *rule = draft->item.rule;

  if (draft->form == LG_READY_REQUIRED_WHEN)
    {
      const LgTest *test = lg_required_when_get_term (rule)->test;

      return test->op->operands != LG_OPERANDS_NONE && test->values->len == 0
                 ? _ ("Type the value that makes it required.")
                 : NULL;
    }
  return rule->column == NULL || LG_RANGE_RULE (rule)->max.column == NULL
                 || g_str_equal (rule->column, LG_RANGE_RULE (rule)->max.column)
             ? _ ("Choose two different columns.")
             : NULL;
}
