/* A check's settings. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "pages/tables/lg-table-dialogs.h"
#include "pages/tables/lg-tabs.h"

typedef struct
{
  LgTable *table;
  LgCheck *check;
  double tolerance;
} CheckEdit;

static void
build_by_kind (LgForm *form, CheckEdit *edit)
{
  LgCheck *check = edit->check;

  if (check->kind == LG_CHECK_ROW_COUNT)
    lg_form_add_number (form, _ ("Percent of Last Time"), _ ("The fewest rows that pass."),
                        LG_MAX_ROW_COUNT_PERCENT, 2, &check->min_percent);
  else if (check->kind == LG_CHECK_NULL_INCREASE)
    {
      lg_form_add_column (form, _ ("Column"), edit->table, 0, NULL, &check->column);
      lg_form_add_number (form, _ ("Tolerance"),
                          _ ("How many more empty cells than last time pass."), G_MAXINT32, 0,
                          &edit->tolerance);
    }
  else if (check->kind == LG_CHECK_FRESH)
    {
      lg_form_add_column (form, _ ("Column"), edit->table, LG_DATED_TYPES, NULL, &check->column);
      lg_form_add_text (form, _ ("Time Zone, Such As Europe/Paris (empty: UTC)"),
                        &check->time_zone);
    }
  else if (check->kind == LG_CHECK_NO_DUPLICATES)
    lg_form_add_columns (form, _ ("Columns"), _ ("No two rows may agree in all of them."),
                         edit->table, check->columns);
  else if (check->kind == LG_CHECK_TIMESTAMPS)
    {
      lg_form_add_column (form, _ ("Created"), edit->table, LG_DATED_TYPES, NULL, &check->created);
      lg_form_add_column (form, _ ("Updated"), edit->table, LG_DATED_TYPES, NULL, &check->updated);
    }
}

static void
build (LgForm *form, gpointer data)
{
  CheckEdit *edit = data;
  LgCheck *check = edit->check;

  lg_form_add_group (form, NULL, _ (lg_check_kinds[check->kind].explanation));
  build_by_kind (form, edit);
  lg_form_add_choice (form, _ ("Impact"), lg_impacts,
                      1U << LG_IMPACT_WARNING | 1U << LG_IMPACT_FAIL_JOB, &check->impact);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_text (form, _ ("Name"), &check->name);
  lg_form_add_text (form, _ ("Description"), &check->description);
  lg_form_add_switch (form, _ ("Enabled"), NULL, &check->enabled);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  CheckEdit *edit = data;

  edit->check->tolerance = (gint64) edit->tolerance;
  lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

void
lg_edit_check (GtkWidget *parent, const char *table, const LgCheck *check)
{
  static const LgFormDialogType type = { build, submit, g_free };
  LgFormDialog *dialog =
      lg_form_dialog_new (parent, _ (lg_check_kinds[check->kind].label), _ ("_Save"));
  CheckEdit *edit = g_new (CheckEdit, 1);

  edit->table = lg_config_find_table (lg_form_dialog_get_config (dialog), table);
  if (lg_table_find_check (edit->table, check->code) == NULL)
    g_ptr_array_add (edit->table->checks, lg_check_copy (check));
  edit->check = lg_table_find_check (edit->table, check->code);
  edit->tolerance = (double) check->tolerance;
  lg_form_dialog_present (dialog, &type, edit);
}
