/* What the dialogs of the Relations tab share. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "pages/tables/relations/lg-relation-dialogs.h"

LgRelationEdit *
lg_relation_edit_new (LgFormDialog *dialog, const char *table)
{
  LgRelationEdit *edit = g_new0 (LgRelationEdit, 1);

  edit->config = lg_form_dialog_get_config (dialog);
  edit->table = lg_config_find_table (edit->config, table);
  return edit;
}

void
lg_relation_edit_free (gpointer edit)
{
  g_free (((LgRelationEdit *) edit)->other);
  g_free (edit);
}

const LgTable *
lg_relation_edit_get_other (const LgRelationEdit *edit)
{
  return lg_config_find_table (edit->config, edit->other);
}

GtkWidget *
lg_form_add_other_table (LgForm *form, LgRelationEdit *edit, const char *title,
                         gboolean offers_itself)
{
  g_autoptr (GPtrArray) names = lg_config_list_tables (edit->config);

  if (!offers_itself)
    g_ptr_array_remove (names, edit->table->name);
  return lg_form_reshapes (lg_form_add_name (form, title, names, _ ("None"), &edit->other));
}

static char *
dup_free_name (const LgTable *table, const char *stem)
{
  char *name = g_strdup (stem);

  for (guint n = 2; lg_table_find_column (table, name) >= 0; n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", stem, n);
    }
  return name;
}

char *
lg_dup_new_column_label (const LgTable *table, const char *stem)
{
  g_autofree char *name = dup_free_name (table, stem);

  return g_strdup_printf (_ ("New: %s"), name);
}

void
lg_table_ensure_column (LgTable *table, char **slot, const char *stem, LgType type)
{
  if (*slot != NULL)
    return;
  *slot = dup_free_name (table, stem);
  g_ptr_array_add (table->columns, lg_column_new (*slot, type));
}

gboolean
lg_form_dialog_ensure_reference (LgFormDialog *dialog, LgTable *table, char **slot,
                                 const LgTable *target)
{
  int key = lg_table_get_single_key (target);
  g_autofree char *problem = NULL;
  LgColumn *column;

  if (*slot != NULL)
    return TRUE;
  if (key < 0)
    {
      problem = g_strdup_printf (_ ("A column can only name a row of “%s” once that table has a "
                                    "key of one column."),
                                 target->name);
      lg_form_dialog_tell (dialog, problem, TRUE);
      return FALSE;
    }
  lg_table_ensure_column (table, slot, target->name, lg_table_get_column (target, key)->type);
  column = lg_table_get_column (table, table->columns->len - 1);
  column->reference_table = g_strdup (target->name);
  column->reference_column = g_strdup (target->key->pdata[0]);
  return TRUE;
}

GtkWidget *
lg_form_add_referring_column (LgForm *form, LgRelationEdit *edit, const char *title, char **slot)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *new_column = lg_dup_new_column_label (edit->table, edit->other);

  for (guint i = 0; i < edit->table->columns->len; i++)
    if (g_strcmp0 (lg_table_get_column (edit->table, i)->reference_table, edit->other) == 0)
      g_ptr_array_add (names, lg_table_get_column (edit->table, i)->name);
  if (*slot == NULL || !g_ptr_array_find_with_equal_func (names, *slot, g_str_equal, NULL))
    lg_set_text (slot, names->len > 0 ? names->pdata[0] : NULL);
  return lg_form_add_name (form, title, names, names->len > 0 ? NULL : new_column, slot);
}

static void
add_pair (gpointer pairs, const char *column)
{
  LgMapping *pair = g_new0 (LgMapping, 1);

  pair->column = g_strdup (column);
  g_ptr_array_add (pairs, pair);
}

void
lg_form_add_pairs (LgForm *form, LgRelationEdit *edit, const char *title, const char *description,
                   GPtrArray *pairs)
{
  const LgTable *other = lg_relation_edit_get_other (edit);
  g_autoptr (GPtrArray) unpaired = lg_table_list_columns (edit->table, 0);

  lg_form_add_group (form, title, description);
  for (guint i = 0; i < pairs->len; i++)
    {
      LgMapping *pair = pairs->pdata[i];
      const LgColumn *ours =
          lg_table_get_column (edit->table, lg_table_find_column (edit->table, pair->column));
      g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), ours->name);
      int namesake = lg_table_find_column (other, ours->name);

      if (lg_table_find_column (other, pair->header) < 0)
        lg_set_text (&pair->header,
                     namesake >= 0 && lg_table_get_column (other, namesake)->type == ours->type
                         ? ours->name
                         : NULL);
      g_ptr_array_remove (unpaired, ours->name);
      lg_row_add_remove_button (
          lg_form_add_column (form, ours->name, other, 1U << ours->type, NULL, &pair->header),
          remove, pairs, pair);
    }
  lg_form_add_group_picker (form, _ ("_Add Column"), unpaired, add_pair, pairs);
}

gboolean
lg_form_dialog_require_pairs (LgFormDialog *dialog, const GPtrArray *pairs)
{
  g_autofree char *problem = pairs->len == 0 ? g_strdup (_ ("Add at least one column.")) : NULL;

  for (guint i = 0; i < pairs->len && problem == NULL; i++)
    {
      const LgMapping *pair = pairs->pdata[i];

      if (pair->header == NULL)
        problem = g_strdup_printf (_ ("Choose the other table’s column for “%s”."), pair->column);
    }
  if (problem != NULL)
    lg_form_dialog_tell (dialog, problem, TRUE);
  return problem == NULL;
}
