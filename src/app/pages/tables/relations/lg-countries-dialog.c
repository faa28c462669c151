/* A table's country column, and the columns that only some countries have. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "pages/tables/relations/lg-relation-dialogs.h"

typedef struct
{
  const char *column;
  char *countries; /* as typed */
} Limit;

typedef struct
{
  LgTable *table;
  GPtrArray *limits;
} CountriesEdit;

static void
limit_free (gpointer limit)
{
  g_free (((Limit *) limit)->countries);
  g_free (limit);
}

static void
countries_edit_free (gpointer edit)
{
  g_ptr_array_unref (((CountriesEdit *) edit)->limits);
  g_free (edit);
}

static LgColumn *
get_column (const LgTable *table, const char *name)
{
  return lg_table_get_column (table, lg_table_find_column (table, name));
}

static void
add_limit (gpointer data, const char *name)
{
  CountriesEdit *edit = data;
  const LgColumn *column = get_column (edit->table, name);
  Limit *limit = g_new (Limit, 1);

  *limit = (Limit){ column->name, lg_names_join (column->countries, column->countries->len) };
  g_ptr_array_add (edit->limits, limit);
}

static void
build (LgForm *form, gpointer data)
{
  CountriesEdit *edit = data;
  g_autoptr (GPtrArray) unlimited = lg_table_list_columns (edit->table, 0);

  lg_form_add_group (form, NULL,
                     _ ("A column can exist only in some countries. In other rows its rules and "
                        "guards do not apply, and a value in it is removed."));
  lg_form_reshapes (lg_form_add_column (form, _ ("Country Column"), edit->table, 0, _ ("None"),
                                        &edit->table->country));
  if (edit->table->country == NULL)
    return;
  g_ptr_array_remove (unlimited, get_column (edit->table, edit->table->country)->name);
  lg_form_add_group (form, _ ("Columns of Some Countries"),
                     _ ("Give each one’s countries as they are stored, such as US, CA."));
  for (guint i = 0; i < edit->limits->len; i++)
    {
      Limit *limit = edit->limits->pdata[i];
      g_autofree char *title = g_strdup_printf (_ ("Countries with %s"), limit->column);
      g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), limit->column);

      g_ptr_array_remove (unlimited, (gpointer) limit->column);
      lg_row_add_remove_button (lg_form_add_text (form, title, &limit->countries), remove,
                                edit->limits, limit);
    }
  lg_form_add_group_picker (form, _ ("_Add Column"), unlimited, add_limit, edit);
}

/* Text that was not touched is not read again, so a name with a comma in it survives. */
static void
read_countries (GPtrArray *countries, const GPtrArray *before, const char *text)
{
  g_autofree char *text_before = lg_names_join (before, before->len);
  g_auto (GStrv) parts = g_strsplit_set (text != NULL ? text : "", ",;", -1);

  if (g_strcmp0 (text, text_before) == 0)
    for (guint i = 0; i < before->len; i++)
      g_ptr_array_add (countries, g_strdup (before->pdata[i]));
  else
    for (guint i = 0; parts[i] != NULL; i++)
      if (*g_strstrip (parts[i]) != '\0')
        g_ptr_array_add (countries, g_strdup (parts[i]));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const CountriesEdit *edit = data;
  g_autoptr (LgConfig) config = lg_config_copy (lg_form_dialog_get_config (dialog));
  const LgTable *table = lg_config_find_table (config, edit->table->name);

  for (guint i = 0; i < table->columns->len; i++)
    g_ptr_array_set_size (lg_table_get_column (table, i)->countries, 0);
  for (guint i = 0; table->country != NULL && i < edit->limits->len; i++)
    {
      const Limit *limit = edit->limits->pdata[i];
      GPtrArray *countries = get_column (table, limit->column)->countries;

      read_countries (countries, get_column (edit->table, limit->column)->countries,
                      limit->countries);
      if (countries->len == 0)
        {
          g_autofree char *problem =
              g_strdup_printf (_ ("Give “%s” at least one country, or remove it."), limit->column);

          lg_form_dialog_tell (dialog, problem, TRUE);
          return;
        }
    }
  lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_countries (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build, submit, countries_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Columns by Country"), _ ("_Save"));
  CountriesEdit *edit = g_new (CountriesEdit, 1);

  edit->table = lg_config_find_table (lg_form_dialog_get_config (dialog), table);
  edit->limits = g_ptr_array_new_with_free_func (limit_free);
  for (guint i = 0; i < edit->table->columns->len; i++)
    if (lg_table_get_column (edit->table, i)->countries->len > 0)
      add_limit (edit, lg_table_get_column (edit->table, i)->name);
  lg_form_dialog_present (dialog, &type, edit);
}
