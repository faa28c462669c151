/* A column's name, type and constraints. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-lists.h"
#include "forms/lg-renaming.h"
#include "model/lg-column-spelling.h"
#include "forms/lg-column-dates.h"
#include "forms/lg-column-dialogs.h"

typedef struct
{
  LgConfig *config;
  LgTable *table;
  LgColumn *column; /* a new one is not in the table until it is saved */
  gboolean is_new;
  char *name;
  char *nulls; /* one a line */
  gboolean in_key;
  int mark; /* in lg_decimal_marks */
  LgColumnDates dates;
  gboolean warned;
  LgChoice types[LG_N_TYPES + 1];
} ColumnEdit;

static void
column_edit_free (gpointer data)
{
  ColumnEdit *edit = data;

  if (edit->is_new)
    lg_column_free (edit->column);
  lg_column_dates_clear (&edit->dates);
  g_free (edit->name);
  g_free (edit->nulls);
  g_free (edit);
}

static gboolean
can_generate (LgType type)
{
  return type == LG_TYPE_TEXT || type == LG_TYPE_INTEGER;
}

static gboolean
can_rank (const ColumnEdit *edit)
{
  return edit->column->type == LG_TYPE_INTEGER && edit->table->parent != NULL;
}

static void
build_relations (LgForm *form, ColumnEdit *edit)
{
  LgColumn *column = edit->column;
  const LgTable *target = lg_config_find_table (edit->config, column->reference_table);
  g_autoptr (GPtrArray) tables = lg_config_list_tables (edit->config);
  g_autoptr (GPtrArray) lookups = g_ptr_array_new ();

  for (guint i = 0; i < edit->config->lookups->len; i++)
    g_ptr_array_add (lookups, ((LgLookup *) edit->config->lookups->pdata[i])->name);
  adw_action_row_set_subtitle (
      ADW_ACTION_ROW (
          lg_form_add_name (form, _ ("List of Values"), lookups, _ ("None"), &column->lookup)),
      _ ("Only the list’s values are allowed."));
  lg_form_resets (
      lg_form_add_name (form, _ ("Refers to Table"), tables, _ ("None"), &column->reference_table),
      &column->reference_column);
  if (target != NULL)
    lg_form_add_column (form, _ ("Refers to Column"), target, 0, _ ("Its key"),
                        &column->reference_column);
}

static void
build_ordinal (LgForm *form, ColumnEdit *edit)
{
  lg_form_add_group (form, NULL, NULL);
  lg_form_reshapes (lg_form_add_switch (form, _ ("Ordinal"),
                                        _ ("Numbers each parent’s rows from 1, active ones first."),
                                        &edit->column->ordinal));
  if (!edit->column->ordinal)
    return;
  lg_form_add_group (form, _ ("A Row Is Active When"), _ ("With no condition, every row is."));
  lg_form_add_condition (form, edit->table, &edit->column->active_when);
}

static void
build (LgForm *form, gpointer data)
{
  ColumnEdit *edit = data;
  LgColumn *column = edit->column;

  lg_form_add_text (form, _ ("Name"), &edit->name);
  if (edit->warned)
    {
      lg_form_add_sql_mentions (form, edit->config, edit->table->name, column->name);
      lg_form_add_group (form, NULL, NULL);
    }
  lg_form_reshapes (lg_form_add_choice (form, _ ("Type"), edit->types, 0, &column->type));
  lg_column_dates_build (&edit->dates, form);
  if (lg_type_is_number (column->type))
    lg_form_add_choice (form, _ ("Decimal Mark"), lg_decimal_marks, 0, &edit->mark);
  lg_form_add_switch (form, _ ("Part of the Key"), NULL, &edit->in_key);

  lg_form_add_group (form, _ ("Constraints"), NULL);
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    lg_form_add_kind (form, *kind, column, edit->table);
  build_relations (form, edit);
  lg_form_add_choice (form, _ ("Consequence"), lg_impacts, 0, &column->impact);

  lg_form_add_group (form, NULL, NULL);
  lg_form_add_text (form, _ ("Description"), &column->description);
  lg_form_add_group (form, _ ("Cells That Count as Empty"),
                     _ ("One a line, such as -99. They apply to this column of an extract only."));
  lg_form_add_lines (form, _ ("Cells That Count as Empty"), &edit->nulls);
  if (can_generate (column->type))
    {
      lg_form_add_group (form, _ ("Generated Values"),
                         _ ("A new row that brings no value gets the next one from a counter. This "
                            "works for a key too. In the pattern, A is a letter and 0 a digit."));
      lg_form_add_text (form, _ ("Generate Missing Values Like AAA-0000"), &column->generate);
    }
  if (can_rank (edit))
    build_ordinal (form, edit);
}

/* What the form no longer shows, since the type changed, must not be saved. */
static void
settle (ColumnEdit *edit)
{
  LgColumn *column = edit->column;
  const LgTable *target = lg_config_find_table (edit->config, column->reference_table);

  /* The project spells this out, and Undo needs the edit to equal what was saved. */
  if (target != NULL && target->key->len == 1 && column->reference_column == NULL)
    column->reference_column = g_strdup (target->key->pdata[0]);
  column->decimal_mark =
      lg_type_is_number (column->type) ? lg_decimal_mark_from_choice (edit->mark) : 0;
  lg_values_set_lines (column->nulls, edit->nulls);
  lg_column_dates_apply (&edit->dates);
  if (!can_generate (column->type))
    g_clear_pointer (&column->generate, g_free);
  column->ordinal = column->ordinal && can_rank (edit);
}

static void
place_in_key (LgTable *table, const char *column, gboolean in_key)
{
  guint index;
  gboolean was_in_key = g_ptr_array_find_with_equal_func (table->key, column, g_str_equal, &index);

  if (in_key && !was_in_key)
    g_ptr_array_add (table->key, g_strdup (column));
  else if (was_in_key && !in_key)
    g_ptr_array_remove_index (table->key, index);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  ColumnEdit *edit = data;
  g_autofree char *name = lg_form_dialog_require_name (dialog, edit->name);
  g_autoptr (LgConfig) config = NULL;
  LgTable *table;

  if (name == NULL)
    return;
  settle (edit);
  if (!edit->is_new)
    {
      place_in_key (edit->table, edit->column->name, edit->in_key);
      lg_save_renamed (dialog, &(LgRename){ edit->table->name, edit->column->name, name },
                       &edit->warned);
      return;
    }
  config = lg_config_copy (edit->config);
  table = lg_config_find_table (config, edit->table->name);
  lg_set_text (&edit->column->name, name);
  g_ptr_array_add (table->columns, lg_column_copy (edit->column));
  place_in_key (table, name, edit->in_key);
  lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_column (GtkWidget *parent, const char *table, const char *name)
{
  static const LgFormDialogType type = { build, submit, column_edit_free };
  LgFormDialog *dialog = name != NULL ? lg_form_dialog_new (parent, _ ("Edit Column"), _ ("_Save"))
                                      : lg_form_dialog_new (parent, _ ("New Column"), _ ("_Add"));
  ColumnEdit *edit = g_new0 (ColumnEdit, 1);

  edit->config = lg_form_dialog_get_config (dialog);
  edit->table = lg_config_find_table (edit->config, table);
  edit->is_new = name == NULL;
  edit->column =
      edit->is_new
          ? lg_column_new (NULL, LG_TYPE_TEXT)
          : lg_table_get_column (edit->table, (guint) lg_table_find_column (edit->table, name));
  edit->name = g_strdup (name);
  edit->nulls = lg_values_dup_lines (edit->column->nulls);
  edit->in_key = lg_table_is_key_column (edit->table, name);
  edit->mark = lg_decimal_mark_to_choice (edit->column->decimal_mark);
  lg_column_dates_init (&edit->dates, edit->column);
  for (int i = 0; i < LG_N_TYPES; i++)
    edit->types[i] = (LgChoice){ lg_type_get_name ((LgType) i), lg_type_get_label ((LgType) i) };
  if (can_rank (edit))
    g_object_set (dialog, "default-width", LG_CONDITION_FORM_WIDTH, NULL);
  lg_form_dialog_present (dialog, &type, edit);
}
