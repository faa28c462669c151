/* Checks as switches: those of the table, and a few for each column. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"
#include "pages/tables/lg-table-dialogs.h"
#include "pages/tables/lg-tabs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define GRID_ROW_HEIGHT 36
#define ROWS_PER_TITLES 11 /* the titles come again, since they scroll away */

/* The first field of each names its column or columns. */
static const LgKind *const column_kinds[] = { &lg_null_increase_check, &lg_no_duplicates_check,
                                              &lg_fresh_check };

/* Returns: (transfer full): the table's check with @code, be it listed or built in. */
static LgCheck *
dup_check (const LgTable *table, const char *code)
{
  const LgCheck *listed = lg_table_find_check (table, code);

  return listed != NULL ? lg_check_copy (listed)
                        : lg_check_new (lg_kind_find (lg_check_kinds, code), code);
}

static const char *
get_sole_column (const LgCheck *check)
{
  const LgField *field = check->kind->fields;

  if (check->kind == &lg_no_duplicates_check)
    return LG_SLOT (GPtrArray *, field, check)->len == 1
               ? LG_SLOT (GPtrArray *, field, check)->pdata[0]
               : NULL;
  return check->kind == &lg_null_increase_check || check->kind == &lg_fresh_check
             ? LG_SLOT (char *, field, check)
             : NULL;
}

/* Returns: (nullable): the check that a column's switch stands for. */
static const LgCheck *
find_column_check (const LgTable *table, const LgKind *kind, const char *column)
{
  for (guint i = 0; column != NULL && i < table->checks->len; i++)
    {
      const LgCheck *check = table->checks->pdata[i];

      if (check->kind == kind && g_strcmp0 (get_sole_column (check), column) == 0)
        return check;
    }
  return NULL;
}

/* Returns: (transfer full): a check that is off, and not yet in the table. */
static LgCheck *
create_check (const LgTable *table, const LgKind *kind, const char *column)
{
  g_autofree char *name = g_strjoin (" ", kind->name, column, NULL);
  g_autofree char *code = lg_table_make_code (table, name);
  LgCheck *check = lg_check_new (kind, code);

  check->enabled = FALSE;
  if (kind == &lg_no_duplicates_check)
    g_ptr_array_add (LG_NO_DUPLICATES_CHECK (check)->columns, g_strdup (column));
  else
    LG_SLOT (char *, kind->fields, check) = g_strdup (column);
  return check;
}

/* Saves what a switch or a percentage now says of the check that it stands for. */
static void
on_control_changed (GtkWidget *control, GParamSpec *pspec, LgShown *shown)
{
  const LgCheck *meant = g_object_get_data (G_OBJECT (control), "check");
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);
  LgCheck *check;

  if (lg_table_find_check (table, meant->code) == NULL)
    g_ptr_array_add (table->checks, lg_check_copy (meant));
  check = lg_table_find_check (table, meant->code);
  if (GTK_IS_SWITCH (control))
    check->enabled = gtk_switch_get_active (GTK_SWITCH (control));
  else
    LG_ROW_COUNT_CHECK (check)->min_percent = gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  lg_edits_save (shown->page, config, NULL, NULL);
}

static GtkWidget *
bind_control (GtkWidget *control, const char *signal, const LgCheck *check, LgShown *shown)
{
  g_object_set_data_full (G_OBJECT (control), "check", lg_check_copy (check),
                          (GDestroyNotify) lg_check_free);
  g_signal_connect (control, signal, G_CALLBACK (on_control_changed), shown);
  return control;
}

static void
fill_menu (GMenu *menu, const LgShown *shown, const char *code)
{
  lg_menu_append_for (menu, _ ("Edit…"), "page.edit-check", code);
  if (lg_built_in_check_find (code) == NULL)
    lg_menu_append_for (menu, _ ("Delete…"), "page.delete-check", code);
}

static void
add_percentage (AdwActionRow *row, const LgCheck *check, LgShown *shown)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (0, LG_MAX_PERCENT, 1);
  double percent = LG_ROW_COUNT_CHECK (check)->min_percent;

  g_object_set (spin, "digits", percent != (double) (int) percent ? 2 : 0, "value", percent,
                "valign", GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (spin, _ ("Percent of Last Time"));
  adw_action_row_add_suffix (row, bind_control (spin, "notify::value", check, shown));
  adw_action_row_add_suffix (row, gtk_label_new (_ ("%")));
}

static void
add_check (LgForm *form, LgShown *shown, const LgCheck *check)
{
  const char *title = check->name != NULL ? check->name : lg_check_get_label (check);
  g_autofree char *summary = lg_check_describe (check);
  g_autofree char *warning = g_strdup_printf (_ ("%s (only warns)"), summary);
  g_autofree char *switch_name = g_strdup_printf (_ ("Enable %s"), title);
  AdwActionRow *row;

  if (!lg_shown_admits (shown, title, summary))
    return;
  row = lg_form_add_link (form, title, check->impact == LG_IMPACT_WARNING ? warning : summary,
                          "page.edit-check", check->code);
  if (check->kind == &lg_row_count_check)
    add_percentage (row, check, shown);
  adw_action_row_add_suffix (row, bind_control (lg_switch_new (switch_name, check->enabled),
                                                "notify::active", check, shown));
  lg_row_add_menu (row, fill_menu, shown);
}

static void
add_table_checks (LgForm *form, LgShown *shown, const LgTable *table)
{
  lg_form_add_group (
      form, _ ("For the Table"),
      _ ("A file rule judges a whole extract, often against its source’s last one."));
  for (const LgKind *const *kind = lg_check_kinds; *kind != NULL; kind++)
    if ((*kind)->flags & LG_KIND_BUILT_IN)
      {
        g_autoptr (LgCheck) check = dup_check (table, (*kind)->name);

        add_check (form, shown, check);
      }
  for (guint i = 0; i < table->checks->len; i++)
    {
      const LgCheck *check = table->checks->pdata[i];

      if (lg_built_in_check_find (check->code) == NULL
          && find_column_check (table, check->kind, get_sole_column (check)) != check)
        add_check (form, shown, check);
    }
  lg_shown_end_list (shown, form);
}

static GtkWidget *
create_cell (LgShown *shown, const LgTable *table, const LgKind *kind, const char *column)
{
  const LgCheck *listed = find_column_check (table, kind, column);
  g_autoptr (LgCheck) check =
      listed != NULL ? lg_check_copy (listed) : create_check (table, kind, column);
  g_autofree char *name = g_strdup_printf ("%s: %s", _ (kind->label), column);
  g_autofree char *settings = g_strdup_printf (_ ("Settings of %s"), name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_box_append (GTK_BOX (box), bind_control (lg_switch_new (name, check->enabled),
                                               "notify::active", check, shown));
  if (listed != NULL)
    {
      GtkWidget *button = lg_icon_button_new ("emblem-system-symbolic", settings);

      g_object_set (button, "action-target", g_variant_new_string (check->code), "action-name",
                    "page.edit-check", NULL);
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static void
attach_titles (GtkGrid *grid, int row)
{
  for (int k = 0; k < (int) G_N_ELEMENTS (column_kinds); k++)
    {
      const LgKind *kind = column_kinds[k];
      GtkWidget *title = lg_wrapping_label_new (_ (kind->label), "caption-heading");

      gtk_widget_set_tooltip_text (title, _ (kind->explanation));
      gtk_widget_set_size_request (title, -1, GRID_ROW_HEIGHT);
      gtk_grid_attach (grid, title, k + 1, row, 1, 1);
    }
}

static void
add_column_checks (LgForm *form, LgShown *shown, const LgTable *table)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE,
                    "css-classes", (const char *[]){ "card", "check-grid", NULL }, NULL);
  int n_rows = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (!lg_shown_admits (shown, column->name, NULL))
        continue;
      if (n_rows % ROWS_PER_TITLES == 0)
        attach_titles (grid, ++n_rows);
      gtk_grid_attach (grid,
                       g_object_new (GTK_TYPE_LABEL, "label", column->name, "xalign", 0.0F,
                                     "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                       0, ++n_rows, 1, 1);
      for (int k = 0; k < (int) G_N_ELEMENTS (column_kinds); k++)
        if (column_kinds[k]->fields->types == 0
            || (column_kinds[k]->fields->types & 1U << column->type))
          gtk_grid_attach (grid, create_cell (shown, table, column_kinds[k], column->name), k + 1,
                           n_rows, 1, 1);
    }
  lg_form_add_group (form, _ ("For Each Column"), NULL);
  gtk_widget_set_visible (GTK_WIDGET (grid), n_rows > 0);
  lg_form_add (form, GTK_WIDGET (grid));
  lg_shown_end_list (shown, form);
}

void
lg_build_checks_tab (LgForm *form, gpointer data)
{
  add_table_checks (form, data, lg_shown_get_table (data));
  add_column_checks (form, data, lg_shown_get_table (data));
}

static void
edit_check (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const LgShown *shown = data;
  const LgTable *table = lg_shown_get_table (shown);
  g_autoptr (LgCheck) check = dup_check (table, g_variant_get_string (parameter, NULL));

  lg_edit_check (shown->page, shown->name, check);
}

static void
delete_check (GSimpleAction *action, GVariant *code, gpointer data)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);

  g_ptr_array_remove (table->checks,
                      lg_table_find_check (table, g_variant_get_string (code, NULL)));
  lg_edits_delete (((LgShown *) data)->page, config, _ ("Delete This File Rule?"),
                   _ ("Jobs will no longer run it. To keep it for later, switch it off instead."));
}

void
lg_add_check_actions (GActionMap *actions, LgShown *shown)
{
  static const GActionEntry entries[] = {
    { "edit-check", edit_check, "s" },
    { "delete-check", delete_check, "s" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), shown);
}
