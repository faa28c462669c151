/* Which table's rows a table's rows belong to, and its references of several columns. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "pages/tables/relations/lg-relation-dialogs.h"

static void
start_afresh (LgRelationEdit *edit)
{
  lg_relation_edit_guess_column (edit, &edit->table->parent);
}

static void
build_parent (LgForm *form, gpointer data)
{
  LgRelationEdit *edit = data;

  lg_form_add_group (form, NULL,
                     _ ("Rows with a parent are its sub-objects, as addresses are a customer’s. "
                        "They are shown, merged and deleted with it."));
  lg_form_add_other_table (form, edit, _ ("Parent Table"), FALSE, start_afresh);
  if (edit->other == NULL)
    return;
  lg_row_explain (
      lg_form_add_referring_column (form, edit, _ ("Parent Column"), &edit->table->parent),
      _ ("Says which parent each row belongs to."));
  if (lg_config_get_role (edit->config, edit->table) != LG_ROLE_RELATIONSHIP
      && edit->table->distinct_by->len == 0)
    return;
  lg_form_add_group (form, _ ("Relationship"),
                     _ ("These rows refer to a second row too. When a merge leaves two equal "
                        "ones, one is dropped. If you choose columns, two between the same rows "
                        "that agree in these must become one."));
  lg_form_add_columns (form, _ ("Keep Both If They Differ In"), NULL, edit->table,
                       edit->table->distinct_by);
}

static void
submit_parent (LgFormDialog *dialog, gpointer data)
{
  const LgRelationEdit *edit = data;
  g_autoptr (LgConfig) config = lg_config_copy (edit->config);
  LgTable *table = lg_config_find_table (config, edit->table->name);

  if (edit->other == NULL)
    {
      g_clear_pointer (&table->parent, g_free);
      g_ptr_array_set_size (table->distinct_by, 0);
    }
  else if (!lg_form_dialog_ensure_reference (dialog, table, &table->parent,
                                             lg_relation_edit_get_other (edit)))
    return;
  lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_parent (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build_parent, submit_parent, lg_relation_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Parent"), _ ("_Save"));
  LgRelationEdit *edit = lg_relation_edit_new (dialog, table);
  const LgTable *owner = lg_config_find_parent (edit->config, edit->table);

  edit->other = owner != NULL ? g_strdup (owner->name) : NULL;
  lg_form_dialog_present (dialog, &type, edit);
}

static void
add_reference (gpointer references, const char *table)
{
  g_ptr_array_add (references, lg_reference_new (table));
}

static void
build_references (LgForm *form, gpointer data)
{
  const LgRelationEdit *edit = data;
  GPtrArray *references = edit->table->references;
  g_autoptr (GPtrArray) tables = lg_config_list_tables (edit->config);

  lg_form_add_group (form, NULL,
                     _ ("Together, the columns of each must be the key of a row in another table. "
                        "A reference of one column is set on that column."));
  lg_form_add_group_picker (form, _ ("_Add Reference"), tables, add_reference, references);
  for (guint i = 0; i < references->len; i++)
    {
      LgReference *reference = references->pdata[i];
      const GPtrArray *key = lg_config_find_table (edit->config, reference->table)->key;
      g_autofree char *parts = lg_names_join (key, key->len);
      g_autofree char *title = g_strdup_printf (_ ("Refers to “%s”"), reference->table);
      g_autofree char *order = g_strdup_printf (_ ("In the order of its key: %s."), parts);

      lg_form_add_group (form, NULL, NULL);
      lg_row_add_remove_button (lg_form_add_row (form, title, NULL), _ ("Remove Reference"),
                                references, reference);
      lg_form_add_columns (form, _ ("Referring Columns"), order, edit->table, reference->columns);
    }
}

static void
submit_references (LgFormDialog *dialog, gpointer data)
{
  lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

void
lg_edit_references (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build_references, submit_references,
                                         lg_relation_edit_free };
  LgFormDialog *dialog =
      lg_form_dialog_new (parent, _ ("References of Several Columns"), _ ("_Save"));

  lg_form_dialog_present (dialog, &type, lg_relation_edit_new (dialog, table));
}
