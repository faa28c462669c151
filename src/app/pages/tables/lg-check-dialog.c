/* A check's settings. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "pages/tables/lg-table-dialogs.h"

typedef struct
{
  LgTable *table;
  LgCheck *check;
} CheckEdit;

static void
build (LgForm *form, gpointer data)
{
  CheckEdit *edit = data;
  LgCheck *check = edit->check;

  lg_form_add_group (form, NULL, _ (check->kind->explanation));
  lg_form_add_kind (form, check->kind, check, edit->table);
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
  lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

void
lg_edit_check (GtkWidget *parent, const char *table, const LgCheck *check)
{
  static const LgFormDialogType type = { build, submit, g_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ (check->kind->label), _ ("_Save"));
  CheckEdit *edit = g_new (CheckEdit, 1);

  edit->table = lg_config_find_table (lg_form_dialog_get_config (dialog), table);
  if (lg_table_find_check (edit->table, check->code) == NULL)
    g_ptr_array_add (edit->table->checks, lg_check_copy (check));
  edit->check = lg_table_find_check (edit->table, check->code);
  lg_form_dialog_present (dialog, &type, edit);
}
