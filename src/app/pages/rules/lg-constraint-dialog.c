/* One constraint from the gallery. It asks only for what that needs; afterwards it is among the
 * column's settings. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-column-dialogs.h"
#include "pages/rules/lg-rule-dialogs.h"

typedef struct
{
  const char *id;
  const char *example;
  LgConfig *config;
  LgTable *table;
  char *column;
  char *values; /* one a line */
  char *other_table;
  char *other_column;
  int type;
  LgChoice types[LG_N_TYPES + 1];
} ConstraintEdit;

static void
constraint_edit_free (gpointer data)
{
  ConstraintEdit *edit = data;

  g_free (edit->column);
  g_free (edit->values);
  g_free (edit->other_table);
  g_free (edit->other_column);
  g_free (edit);
}

static void
add_reference (LgForm *form, ConstraintEdit *edit)
{
  const LgTable *target = lg_config_find_table (edit->config, edit->other_table);
  g_autoptr (GPtrArray) tables = lg_config_list_tables (edit->config);

  lg_form_resets (lg_form_add_name (form, _ ("Refers to Table"), tables, NULL, &edit->other_table),
                  &edit->other_column);
  if (target != NULL)
    lg_form_add_column (form, _ ("Refers to Column"), target, 0, _ ("Its key"),
                        &edit->other_column);
}

static void
build (LgForm *form, gpointer data)
{
  ConstraintEdit *edit = data;
  g_autofree char *example = g_strdup_printf (_ ("For example: %s."), edit->example);

  lg_form_add_group (form, NULL, example);
  lg_form_add_column (form, _ ("Column"), edit->table, 0, NULL, &edit->column);
  if (g_str_equal (edit->id, "type"))
    lg_form_add_choice (form, _ ("Type"), edit->types, 0, &edit->type);
  else if (g_str_equal (edit->id, "reference"))
    add_reference (form, edit);
  else if (g_str_equal (edit->id, "lookup"))
    {
      lg_form_add_group (form, _ ("Allowed Values"), _ ("Type or paste them, one a line."));
      lg_form_add_lines (form, _ ("Allowed Values"), &edit->values);
    }
}

/* Returns: whether there are any values. */
static gboolean
add_lookup (LgConfig *config, LgColumn *column, const char *values)
{
  LgLookup *lookup = lg_lookup_new (column->name);

  for (guint number = 2; lg_config_find_lookup (config, lookup->name) != NULL; number++)
    {
      g_free (lookup->name);
      lookup->name = g_strdup_printf ("%s_%u", column->name, number);
    }
  lg_values_set_lines (lookup->values, values != NULL ? values : "");
  lg_set_text (&column->lookup, lookup->name);
  g_ptr_array_add (config->lookups, lookup);
  return lookup->values->len > 0;
}

/* Returns: (nullable): what is still missing. */
static const char *
apply (const ConstraintEdit *edit, LgConfig *config)
{
  const LgTable *table = lg_config_find_table (config, edit->table->name);
  int index = lg_table_find_column (table, edit->column);
  LgColumn *column = index >= 0 ? lg_table_get_column (table, (guint) index) : NULL;

  if (column == NULL)
    return _ ("Choose the column to test.");
  column->required |= g_str_equal (edit->id, "required");
  column->unique |= g_str_equal (edit->id, "unique");
  if (g_str_equal (edit->id, "type") && column->type != (LgType) edit->type)
    {
      column->type = (LgType) edit->type;
      column->decimal_mark = lg_type_is_number (column->type) ? column->decimal_mark : '\0';
      g_clear_pointer (&column->format, g_free);
    }
  if (g_str_equal (edit->id, "lookup") && !add_lookup (config, column, edit->values))
    return _ ("Type at least one value.");
  if (!g_str_equal (edit->id, "reference"))
    return NULL;
  lg_set_text (&column->reference_table, edit->other_table);
  lg_set_text (&column->reference_column, edit->other_column);
  return edit->other_table == NULL ? _ ("Choose the table that has the values.") : NULL;
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_form_dialog_get_config (dialog));
  const char *missing = apply (data, config);

  if (missing != NULL)
    lg_form_dialog_tell (dialog, missing, TRUE);
  else
    lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_constraint (GtkWidget *parent, const char *table, const LgOffer *offer)
{
  static const LgFormDialogType type = { build, submit, constraint_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, offer->title, _ ("_Save"));
  ConstraintEdit *edit = g_new (ConstraintEdit, 1);
  LgConfig *config = lg_form_dialog_get_config (dialog);

  *edit = (ConstraintEdit){ offer->id,
                            offer->example,
                            config,
                            lg_config_find_table (config, table),
                            g_strdup (offer->column),
                            .type = LG_TYPE_INTEGER };
  for (LgType each = 0; each < LG_N_TYPES; each++)
    edit->types[each] = (LgChoice){ lg_type_get_name (each), lg_type_get_label (each) };

  gtk_window_set_default_size (GTK_WINDOW (dialog), 560, 420);
  lg_form_dialog_present (dialog, &type, edit);
}
