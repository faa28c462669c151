/* Apply to Other Columns: a copy of a rule or guard for each column that is switched on. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-item.h"
#include "pages/rules/lg-rule-dialogs.h"

typedef struct
{
  const LgTable *table;
  LgItem item;
  const char *from;
  gboolean chosen[]; /* for each column */
} Applying;

typedef struct
{
  const char *from;
  const char *to;
} Swap;

const char *
lg_find_main_column (const LgTable *table, const char *code)
{
  LgItem item = lg_item_find (table, code);
  LgCondition **slot = lg_item_get_condition (item);
  const LgCondition *node = slot != NULL ? *slot : NULL;

  if (item.rule != NULL && lg_rule_get_sql (item.rule) != NULL)
    return NULL;
  if (item.rule != NULL && (item.rule->column != NULL || node == NULL))
    return item.rule->column;
  while (node->children->len > 0)
    node = node->children->pdata[0];
  return node->column;
}

static void
swap_column (char **name, gpointer data)
{
  const Swap *swap = data;

  if (g_str_equal (*name, swap->from))
    lg_set_text (name, swap->to);
}

/* Returns: (transfer full): the item for @column; neither rule nor guard if it does not suit it. */
static LgItem
apply (const Applying *applying, const char *column)
{
  LgItem copy = lg_item_copy (applying->item);
  Swap swap = { applying->from, column };

  if (copy.rule != NULL)
    lg_rule_foreach_column (copy.rule, swap_column, &swap);
  else
    lg_condition_foreach_column (copy.guard->when, swap_column, &swap);
  if (g_str_equal (column, applying->from) || !lg_item_validate (copy, applying->table, NULL))
    lg_item_clear (&copy);
  return copy;
}

static void
build (LgForm *form, gpointer data)
{
  Applying *applying = data;
  g_autofree char *about = g_strdup_printf (
      _ ("Each column gets a copy of “%s”, with itself in the place of “%s”. Columns "
         "that it does not suit are left out."),
      lg_item_get_title (applying->item), applying->from);

  lg_form_add_group (form, NULL, about);
  for (guint i = 0; i < applying->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (applying->table, i);
      g_auto (LgItem) copy = apply (applying, column->name);

      if (lg_item_is_set (copy))
        lg_form_add_switch (form, column->name, NULL, &applying->chosen[i]);
    }
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const Applying *applying = data;
  g_autoptr (LgConfig) config = lg_config_copy (lg_form_dialog_get_config (dialog));
  LgTable *table = lg_config_find_table (config, applying->table->name);
  guint n_chosen = 0;

  for (guint i = 0; i < table->columns->len; i++)
    if (applying->chosen[i])
      {
        const char *column = lg_table_get_column (table, i)->name;
        g_auto (LgItem) copy = apply (applying, column);
        g_autofree char *name = g_strdup_printf (_ ("%s (%s)"), lg_item_get_title (copy), column);

        lg_item_christen (copy, table, name);
        lg_item_put (copy, table);
        n_chosen++;
      }
  if (n_chosen > 0)
    lg_form_dialog_save (dialog, config, NULL);
  else
    lg_form_dialog_tell (dialog, _ ("Switch on at least one column."), TRUE);
}

void
lg_apply_to_columns (GtkWidget *parent, const char *table, const char *code)
{
  static const LgFormDialogType type = { build, submit, g_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Apply to Other Columns"), _ ("_Apply"));
  const LgTable *own = lg_config_find_table (lg_form_dialog_get_config (dialog), table);
  Applying *applying = g_malloc0 (sizeof *applying + own->columns->len * sizeof (gboolean));

  applying->table = own;
  applying->item = lg_item_find (own, code);
  applying->from = lg_find_main_column (own, code);
  lg_form_dialog_present (dialog, &type, applying);
}
