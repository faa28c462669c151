/* A formula, with a button for each column and operator, so that none of it has to be typed. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-wrap-box.h"
#include "model/kinds/lg-value-rules.h"
#include "pages/editor/lg-item-forms.h"
#include "store/lg-query-text.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-sql-view.h"

/* The rest are offered while typing. */
#define MOST_COLUMN_BUTTONS 40
#define FORMULA_HEIGHT 40

static const struct
{
  const char *sign;
  const char *name;
  const char *sql;
} operators[] = {
  { "+", N_ ("Plus"), " + " },       { "−", N_ ("Minus"), " - " },
  { "×", N_ ("Times"), " * " },      { "÷", N_ ("Divided By"), " / " },
  { "(", N_ ("Open Bracket"), "(" }, { ")", N_ ("Close Bracket"), ")" },
};

static void
on_insert_clicked (GObject *button, LgSqlView *view)
{
  lg_sql_view_insert (view, g_object_get_data (button, "sql"), FALSE);
}

static void
on_round_clicked (LgSqlView *view)
{
  g_autofree char *formula = lg_sql_view_dup_text (view);
  g_autofree char *rounded = g_strdup_printf ("round(%s, 2)", formula);

  if (*formula != '\0')
    lg_sql_view_insert (view, rounded, TRUE);
}

static gboolean
append_zeroed (const GMatchInfo *match, GString *formula, gpointer names)
{
  g_autofree char *word = g_match_info_fetch (match, 0);

  if (g_ptr_array_find_with_equal_func (names, word, g_str_equal, NULL))
    g_string_append_printf (formula, "coalesce(%s, 0)", word);
  else
    g_string_append (formula, word);
  return FALSE;
}

/* It goes word by word, and passes over texts and over columns that have a default already. */
static void
on_zero_clicked (GObject *button, LgSqlView *view)
{
  g_autoptr (GRegex) words = g_regex_new ("(?:coalesce\\(\\s*)?(?:(?:\"[^\"]*\")+|\\w+)|'[^']*'",
                                          G_REGEX_CASELESS, 0, NULL);
  g_autofree char *formula = lg_sql_view_dup_text (view);
  g_autofree char *zeroed = g_regex_replace_eval (words, formula, -1, 0, 0, append_zeroed,
                                                  g_object_get_data (button, "names"), NULL);

  lg_sql_view_insert (view, zeroed, TRUE);
}

static void
on_clear_clicked (LgSqlView *view)
{
  lg_sql_view_insert (view, "", TRUE);
}

static GtkWidget *
add_button (GtkWidget *box, const char *label)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, NULL);

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_END,
                "max-width-chars", 24, NULL);
  gtk_box_append (GTK_BOX (box), button);
  return button;
}

/* Takes @sql. */
static void
add_inserter (GtkWidget *box, GtkWidget *view, const char *label, const char *name, char *sql)
{
  GtkWidget *button = add_button (box, label);

  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (button, name);
  gtk_widget_set_tooltip_text (button, name);
  g_object_set_data_full (G_OBJECT (button), "sql", sql, g_free);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_insert_clicked), view, 0);
}

static GtkWidget *
add_box (LgForm *form)
{
  GtkWidget *box = lg_wrap_box_new ();

  gtk_widget_set_margin_top (box, 6);
  lg_form_add (form, box);
  return box;
}

static void
add_columns (LgForm *form, const LgItemDraft *draft, GtkWidget *view)
{
  int own = lg_table_find_column (draft->table, draft->item.rule->column);
  gboolean wants_numbers =
      own < 0 || lg_type_is_number (lg_table_get_column (draft->table, (guint) own)->type);
  g_autoptr (GPtrArray) names =
      lg_table_list_columns (draft->table, wants_numbers ? LG_NUMBER_TYPES : 0);
  GtkWidget *box = add_box (form);

  for (guint i = 0; i < MIN (names->len, MOST_COLUMN_BUTTONS); i++)
    if (g_strcmp0 (names->pdata[i], draft->item.rule->column) != 0)
      {
        g_autofree char *name = g_strdup_printf (_ ("Insert %s"), (char *) names->pdata[i]);

        add_inserter (box, view, names->pdata[i], name, lg_query_dup_name (names->pdata[i]));
      }
}

static void
add_zero_button (GtkWidget *box, const LgTable *table, GtkWidget *view)
{
  g_autoptr (GPtrArray) columns = lg_table_list_columns (table, LG_NUMBER_TYPES);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  GtkWidget *button = add_button (box, _ ("Empty Counts as 0"));

  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (names, lg_query_dup_name (columns->pdata[i]));
  g_object_set_data_full (G_OBJECT (button), "names", names, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_zero_clicked), view, 0);
}

void
lg_build_formula_form (LgForm *form, gpointer data)
{
  LgItemDraft *draft = data;
  LgFormulaRule *rule = LG_FORMULA_RULE (draft->item.rule);
  GtkWidget *view, *box;

  lg_form_add_group (form, _ ("Must Equal"), NULL);
  view = lg_form_add_checked_sql (form, _ ("Formula"), draft, &rule->equals);
  gtk_widget_set_size_request (gtk_widget_get_parent (view), -1, FORMULA_HEIGHT);
  add_columns (form, draft, view);
  box = add_box (form);
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    add_inserter (box, view, operators[i].sign, _ (operators[i].name), g_strdup (operators[i].sql));
  g_signal_connect_object (add_button (box, _ ("Round to 2 Decimals")), "clicked",
                           G_CALLBACK (on_round_clicked), view, G_CONNECT_SWAPPED);
  add_zero_button (box, draft->table, view);
  g_signal_connect_object (add_button (box, _ ("Clear")), "clicked", G_CALLBACK (on_clear_clicked),
                           view, G_CONNECT_SWAPPED);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_text (form, _ ("May Differ By, Such As 0.01"), &rule->tolerance);
}
