/* Making a table, and a table's own settings. */
#include "config.h"

#include "forms/lg-table-dialog.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-lists.h"
#include "forms/lg-renaming.h"
#include "model/lg-column-spelling.h"
#include "model/lg-ready-guards.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-read-controls.h"

typedef struct
{
  LgConfig *config;
  LgTable *table; /* NULL for a new one */
  char *name;
  char *column_names;
  gboolean has_key;
  int mark; /* in lg_decimal_marks */
  gboolean warned;
} TableEdit;

static void
table_edit_free (gpointer data)
{
  TableEdit *edit = data;

  g_free (edit->name);
  g_free (edit->column_names);
  g_free (edit);
}

static void
build_new (LgForm *form, gpointer data)
{
  TableEdit *edit = data;

  lg_form_add_text (form, _ ("Name"), &edit->name);
  lg_form_add_group (
      form, _ ("Columns"),
      _ ("Type their names, one a line, or paste a header row. They start as text."));
  lg_form_add_lines (form, _ ("Column Names"), &edit->column_names);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_switch (form, _ ("The First Column Is the Key"),
                      _ ("A table without a key can be checked, but not loaded."), &edit->has_key);
  lg_form_add_note (form, _ ("A table of master data, such as customers, starts with ready-made "
                             "guards. They are on the Rules page."));
}

static void
submit_new (LgFormDialog *dialog, gpointer data)
{
  const TableEdit *edit = data;
  g_autofree char *name = lg_form_dialog_require_name (dialog, edit->name);
  g_auto (GStrv) names =
      g_strsplit_set (edit->column_names != NULL ? edit->column_names : "", "\n\t,;", -1);
  g_autoptr (LgConfig) config = lg_config_copy (edit->config);
  LgTable *table = lg_table_new (name);

  g_ptr_array_add (config->tables, table);
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *column = lg_cell_dup_string (lg_text_trim (lg_cell_from_string (names[i])));

      if (column != NULL && *column != '\0')
        g_ptr_array_add (table->columns, lg_column_new (column, LG_TYPE_TEXT));
    }
  if (name == NULL)
    return;
  if (table->columns->len == 0)
    {
      lg_form_dialog_tell (dialog, _ ("Give it at least one column."), TRUE);
      return;
    }
  if (edit->has_key)
    g_ptr_array_add (table->key, g_strdup (lg_table_get_column (table, 0)->name));
  lg_table_start_with_guards (table);
  lg_form_dialog_save (dialog, config, NULL);
}

static void
add_mapping (GtkWidget *entry, LgTable *table)
{
  lg_mappings_set (table->map, gtk_editable_get_text (GTK_EDITABLE (entry)), NULL);
  lg_form_queue_rebuild (LG_FORM (gtk_widget_get_ancestor (entry, LG_TYPE_FORM)));
  lg_form_changed (entry, NULL);
}

static void
build_map (LgForm *form, LgTable *table)
{
  GtkWidget *entry = g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Add a Header"),
                                   "show-apply-button", TRUE, NULL);

  lg_form_add_group (form, _ ("Headers with Other Names"),
                     _ ("The column that each goes to, in every extract of this table."));
  for (guint i = 0; i < table->map->len; i++)
    {
      LgMapping *mapping = table->map->pdata[i];

      lg_row_add_remove_button (
          lg_form_add_column (form, mapping->header, table, 0, _ ("Ignored"), &mapping->column),
          _ ("Forget This Header"), table->map, mapping);
    }
  lg_set_accessible_name (entry, _ ("Add a Header"));
  g_signal_connect (entry, "apply", G_CALLBACK (add_mapping), table);
  lg_form_add (form, entry);
}

static void
on_read_settings_changed (GtkWidget *controls, LgTable *table)
{
  lg_read_settings_free (table->read);
  table->read = lg_read_settings_copy (lg_read_controls_get_settings (LG_READ_CONTROLS (controls)));
  lg_form_changed (controls, NULL);
}

static void
build_settings (LgForm *form, gpointer data)
{
  TableEdit *edit = data;
  LgTable *table = edit->table;
  GtkWidget *controls = lg_read_controls_new ();

  lg_form_add_text (form, _ ("Name"), &edit->name);
  lg_form_add_text (form, _ ("Description"), &table->description);
  if (edit->warned)
    lg_form_add_sql_mentions (form, edit->config, table->name, NULL);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_columns (form, _ ("Key"), _ ("The columns that tell one row from another."), table,
                       table->key);
  lg_form_add_choice (form, _ ("When a Key Repeats"), lg_duplicates, 0, &table->duplicates);
  lg_form_add_switch (form, _ ("Unused"),
                      _ ("A source that loads only unused tables is skipped if it fails."),
                      &table->unused);
  lg_form_add_group (form, _ ("Cells with Two Readings"),
                     _ ("These count where a column’s other cells do not show which is meant."));
  lg_form_add_choice (form, _ ("Order in Dates"), lg_date_orders, 0, &table->date_order);
  lg_form_add_choice (form, _ ("Decimal Mark"), lg_decimal_marks, 0, &edit->mark);

  adw_preferences_group_set_title (ADW_PREFERENCES_GROUP (controls),
                                   _ ("How Its Extracts Are Read"));
  lg_read_controls_set_settings (LG_READ_CONTROLS (controls), table->read);
  g_signal_connect (controls, "changed", G_CALLBACK (on_read_settings_changed), table);
  gtk_box_append (GTK_BOX (form), controls);
  build_map (form, table);
}

static void
submit_settings (LgFormDialog *dialog, gpointer data)
{
  TableEdit *edit = data;
  g_autofree char *name = lg_form_dialog_require_name (dialog, edit->name);

  edit->table->decimal_mark = lg_decimal_mark_from_choice (edit->mark);
  if (name != NULL)
    lg_save_renamed (dialog, &(LgRename){ edit->table->name, NULL, name }, &edit->warned);
}

void
lg_edit_table (GtkWidget *parent, const char *name)
{
  static const LgFormDialogType making = { build_new, submit_new, table_edit_free };
  static const LgFormDialogType setting = { build_settings, submit_settings, table_edit_free };
  LgFormDialog *dialog = name != NULL
                             ? lg_form_dialog_new (parent, _ ("Table Settings"), _ ("_Save"))
                             : lg_form_dialog_new (parent, _ ("New Table"), _ ("C_reate"));
  TableEdit *edit = g_new0 (TableEdit, 1);

  edit->config = lg_form_dialog_get_config (dialog);
  edit->table = lg_config_find_table (edit->config, name);
  edit->name = g_strdup (name);
  edit->has_key = TRUE;
  edit->mark = edit->table != NULL ? lg_decimal_mark_to_choice (edit->table->decimal_mark) : 0;
  lg_form_dialog_present (dialog, name != NULL ? &setting : &making, edit);
}
