/* A range's two limits, each on one row: its kind, its value or column, and whether it is allowed.
 */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-value-entry.h"
#include "pages/editor/lg-item-forms.h"
#include "widgets/lg-basics.h"

/* The kinds of limit; those of lg_clock_literals that suit the column follow. */
enum
{
  LIMIT_VALUE, /* also no limit, while nothing is typed */
  LIMIT_COLUMN,
  LIMIT_FIRST_CLOCK,
};

typedef struct
{
  LgLimit *limit;
  GPtrArray *columns; /* that it can be */
  GtkWidget *inclusive;
} LimitRow;

static void
limit_row_free (gpointer data)
{
  g_ptr_array_unref (((LimitRow *) data)->columns);
  g_free (data);
}

static void
on_kind_selected (GtkDropDown *choice, GParamSpec *pspec, const LimitRow *row)
{
  guint kind = gtk_drop_down_get_selected (choice);

  lg_set_text (&row->limit->column, kind == LIMIT_COLUMN ? row->columns->pdata[0] : NULL);
  lg_set_text (&row->limit->literal, kind >= LIMIT_FIRST_CLOCK
                                         ? lg_clock_literals[kind - LIMIT_FIRST_CLOCK].literal
                                         : NULL);
  lg_form_changed (GTK_WIDGET (choice), NULL);
}

static void
on_column_selected (GtkDropDown *choice, GParamSpec *pspec, const LimitRow *row)
{
  lg_set_text (&row->limit->column, row->columns->pdata[gtk_drop_down_get_selected (choice)]);
  lg_form_changed (GTK_WIDGET (choice), NULL);
}

static void
on_typed (GtkWidget *entry, const LimitRow *row)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));

  lg_set_text (&row->limit->literal, *text != '\0' ? text : NULL);
  gtk_widget_set_sensitive (row->inclusive, *text != '\0');
  lg_form_changed (entry, entry);
}

static void
on_inclusive_toggled (GtkCheckButton *button, const LimitRow *row)
{
  row->limit->inclusive = gtk_check_button_get_active (button);
  lg_form_changed (GTK_WIDGET (button), NULL);
}

static GtkWidget *
add_control (GtkWidget *row, GtkWidget *control, const char *what)
{
  g_autofree char *name =
      g_strdup_printf ("%s: %s", adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), what);

  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (control, name);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
  return control;
}

static void
add_choice (GtkWidget *row, GtkWidget *choice, guint selected, const char *what, GCallback changed)
{
  gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), selected);
  g_signal_connect (add_control (row, choice, what), "notify::selected", changed,
                    g_object_get_data (G_OBJECT (row), "limit"));
}

/* Returns: the kind of @limit. */
static guint
add_kinds (GtkWidget *row, const LgLimit *limit, LgType type)
{
  const char *const labels[] = { _ ("A value"), _ ("A column"), NULL };
  GtkStringList *kinds = gtk_string_list_new (labels);
  guint kind = limit->column != NULL ? LIMIT_COLUMN : LIMIT_VALUE;

  for (guint i = 0; type != LG_TYPE_TEXT && lg_clock_literals[i].literal != NULL
                    && lg_literal_fits (lg_clock_literals[i].literal, type);
       i++)
    {
      gtk_string_list_append (kinds, _ (lg_clock_literals[i].label));
      if (g_strcmp0 (limit->literal, lg_clock_literals[i].literal) == 0)
        kind = LIMIT_FIRST_CLOCK + i;
    }
  add_choice (row, lg_form_reshapes (gtk_drop_down_new (G_LIST_MODEL (kinds), NULL)), kind,
              _ ("Kind"), G_CALLBACK (on_kind_selected));
  return kind;
}

static void
add_columns (GtkWidget *row, LimitRow *state)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  guint selected = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < state->columns->len; i++)
    gtk_string_list_append (names, state->columns->pdata[i]);
  g_ptr_array_find_with_equal_func (state->columns, state->limit->column, g_str_equal, &selected);
  add_choice (row, gtk_drop_down_new (G_LIST_MODEL (names), NULL), selected, _ ("Column"),
              G_CALLBACK (on_column_selected));
}

static void
add_limit (LgForm *form, const LgItemDraft *draft, const char *title, LgLimit *limit)
{
  const LgTable *table = draft->table;
  const LgColumn *column =
      lg_table_get_column (table, (guint) lg_table_find_column (table, draft->item.rule->column));
  GtkWidget *row = lg_form_add_row (form, title, NULL);
  LimitRow *state = g_new (LimitRow, 1);
  GtkWidget *control;
  guint kind;

  *state =
      (LimitRow){ limit,
                  lg_table_list_columns (table, lg_column_get_comparable_types (column, table)) };
  if (state->columns->len > 1)
    g_ptr_array_remove (state->columns, column->name);
  g_object_set_data_full (G_OBJECT (row), "limit", state, limit_row_free);
  gtk_widget_set_focusable (row, FALSE);
  kind = add_kinds (row, limit, column->type);
  if (kind == LIMIT_COLUMN)
    add_columns (row, state);
  else if (kind == LIMIT_VALUE)
    {
      const char *example = lg_type_get_example (column->type);
      g_autofree char *hint =
          example != NULL && *example != '\0' ? g_strdup_printf (_ ("Such as %s"), example) : NULL;

      adw_action_row_set_subtitle (ADW_ACTION_ROW (row), hint != NULL ? hint : "");
      control = g_object_new (GTK_TYPE_ENTRY, "text", limit->literal != NULL ? limit->literal : "",
                              "width-chars", 10, "max-width-chars", 16, "placeholder-text",
                              _ ("No limit"), NULL);
      g_signal_connect (add_control (row, control, _ ("Value")), "changed", G_CALLBACK (on_typed),
                        state);
    }
  state->inclusive =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Inclusive"), "active", limit->inclusive,
                    "sensitive", limit->literal != NULL || limit->column != NULL, "tooltip-text",
                    _ ("A value equal to the limit passes"), NULL);
  g_signal_connect (add_control (row, state->inclusive, _ ("Inclusive")), "toggled",
                    G_CALLBACK (on_inclusive_toggled), state);
}

void
lg_build_range_form (LgForm *form, gpointer data)
{
  const LgItemDraft *draft = data;

  add_limit (form, draft, _ ("Lowest"), &LG_RANGE_RULE (draft->item.rule)->min);
  add_limit (form, draft, _ ("Highest"), &LG_RANGE_RULE (draft->item.rule)->max);
  lg_form_add_note (form, _ ("An empty cell passes. To require a value, add a “Not empty” rule."));
}
