/* A grid of switches: for each column, the file rules that can watch it. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "pages/rules/lg-rule-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define GRID_ROW_HEIGHT 36
#define ROWS_PER_TITLES 11 /* the titles come again, since they scroll away */

/* The first field of each names its column or columns. */
static const LgKind *const column_kinds[] = { &lg_null_increase_check, &lg_no_duplicates_check,
                                              &lg_fresh_check };

static const char *
get_sole_column (const LgCheck *check)
{
  const LgField *field = check->kind->fields;

  if (check->kind != &lg_no_duplicates_check)
    return LG_SLOT (char *, field, check);
  return LG_SLOT (GPtrArray *, field, check)->len == 1
             ? LG_SLOT (GPtrArray *, field, check)->pdata[0]
             : NULL;
}

/* Returns: (nullable): the check that a column's switch stands for. */
static LgCheck *
find_check (const LgTable *table, const LgKind *kind, const char *column)
{
  for (guint i = 0; i < table->checks->len; i++)
    {
      LgCheck *check = table->checks->pdata[i];

      if (check->kind == kind && g_strcmp0 (get_sole_column (check), column) == 0)
        return check;
    }
  return NULL;
}

static LgCheck *
add_check (LgTable *table, const LgKind *kind, const char *column)
{
  g_autofree char *name = g_strjoin (" ", kind->name, column, NULL);
  g_autofree char *code = lg_table_make_code (table, name);
  LgCheck *check = lg_check_new (kind, code);

  if (kind == &lg_no_duplicates_check)
    g_ptr_array_add (LG_NO_DUPLICATES_CHECK (check)->columns, g_strdup (column));
  else
    LG_SLOT (char *, kind->fields, check) = g_strdup (column);
  g_ptr_array_add (table->checks, check);
  return check;
}

static void
on_switched (GtkWidget *toggle, GParamSpec *pspec, LgTable *table)
{
  const LgKind *kind = g_object_get_data (G_OBJECT (toggle), "kind");
  const char *column = g_object_get_data (G_OBJECT (toggle), "column");
  LgCheck *check = find_check (table, kind, column);

  if (check == NULL)
    check = add_check (table, kind, column);
  check->enabled = gtk_switch_get_active (GTK_SWITCH (toggle));
  lg_form_changed (toggle, NULL);
}

static GtkWidget *
create_switch (LgTable *table, const LgKind *kind, char *column)
{
  const LgCheck *check = find_check (table, kind, column);
  g_autofree char *name = g_strdup_printf ("%s: %s", _ (kind->label), column);
  GtkWidget *toggle = lg_switch_new (name, check != NULL && check->enabled);

  gtk_widget_set_halign (toggle, GTK_ALIGN_START);
  g_object_set_data (G_OBJECT (toggle), "kind", (gpointer) kind);
  g_object_set_data (G_OBJECT (toggle), "column", column);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), table);
  return toggle;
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
build (LgForm *form, gpointer data)
{
  LgTable *table = data;
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE,
                    "css-classes", (const char *[]){ "card", "check-grid", NULL }, NULL);
  int n_rows = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (n_rows % ROWS_PER_TITLES == 0)
        attach_titles (grid, ++n_rows);
      gtk_grid_attach (grid,
                       g_object_new (GTK_TYPE_LABEL, "label", column->name, "xalign", 0.0F,
                                     "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                       0, ++n_rows, 1, 1);
      for (int k = 0; k < (int) G_N_ELEMENTS (column_kinds); k++)
        if (column_kinds[k]->fields->types == 0
            || (column_kinds[k]->fields->types & 1U << column->type))
          gtk_grid_attach (grid, create_switch (table, column_kinds[k], column->name), k + 1,
                           n_rows, 1, 1);
    }
  lg_form_add_group (form, NULL,
                     _ ("Each that you switch on joins the list of file rules, where you can "
                        "change its limits."));
  lg_form_add (form, GTK_WIDGET (grid));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

/* The table belongs to the dialog's configuration. */
static void
keep_table (gpointer table)
{
}

void
lg_edit_column_checks (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build, submit, keep_table };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("File Rules for Each Column"), _ ("_Save"));

  lg_form_dialog_present (dialog, &type,
                          lg_config_find_table (lg_form_dialog_get_config (dialog), table));
}
