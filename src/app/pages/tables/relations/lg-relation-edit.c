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
                         gboolean offers_itself, void (*start_afresh) (LgRelationEdit *edit))
{
  g_autoptr (GPtrArray) names = lg_config_list_tables (edit->config);
  GtkWidget *row;

  if (!offers_itself)
    g_ptr_array_remove (names, edit->table->name);
  row = lg_form_add_name (form, title, names, _ ("None"), &edit->other);
  g_signal_connect_swapped (row, "notify::selected", G_CALLBACK (start_afresh), edit);
  return lg_form_reshapes (row);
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

static LgColumn *
get_column (const LgTable *table, const char *name)
{
  return lg_table_get_column (table, lg_table_find_column (table, name));
}

gboolean
lg_form_dialog_ensure_reference (LgFormDialog *dialog, LgTable *table, char **slot,
                                 const LgTable *target)
{
  int key = lg_table_get_single_key (target);
  g_autofree char *problem = NULL;
  LgColumn *column;

  if (*slot != NULL && g_strcmp0 (get_column (table, *slot)->reference_table, target->name) == 0)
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
  column = get_column (table, *slot);
  lg_set_text (&column->reference_table, target->name);
  lg_set_text (&column->reference_column, target->key->pdata[0]);
  return TRUE;
}

/* Returns: whether @column is called like “customer”, “customer_id”, or that table's key. */
static gboolean
is_named_after (const LgTable *table, const LgColumn *column, const LgTable *other)
{
  const char *key = other->key->len == 1 ? other->key->pdata[0] : NULL;
  g_autofree char *joined = g_strjoin ("_", other->name, key, NULL);

  return column->reference_table == NULL && key != NULL
         && (g_ascii_strcasecmp (column->name, other->name) == 0
             || g_ascii_strcasecmp (column->name, joined) == 0
             || (g_str_equal (column->name, key) && !lg_table_is_key_column (table, key)));
}

void
lg_relation_edit_guess_column (const LgRelationEdit *edit, char **slot)
{
  const LgTable *other = lg_relation_edit_get_other (edit);

  lg_set_text (slot, NULL);
  for (guint i = 0; other != NULL && i < edit->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (edit->table, i);

      if (g_strcmp0 (column->reference_table, other->name) == 0)
        {
          lg_set_text (slot, column->name);
          return;
        }
      if (*slot == NULL && is_named_after (edit->table, column, other))
        lg_set_text (slot, column->name);
    }
}

GtkWidget *
lg_form_add_referring_column (LgForm *form, LgRelationEdit *edit, const char *title, char **slot)
{
  g_autofree char *new_column = lg_dup_new_column_label (edit->table, edit->other);

  return lg_form_add_column (form, title, edit->table, 0, new_column, slot);
}

void
lg_pairs_forget_theirs (GPtrArray *pairs)
{
  for (guint i = 0; i < pairs->len; i++)
    lg_set_text (&((LgMapping *) pairs->pdata[i])->header, NULL);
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
