/* Which of a table's columns follow another row's. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "pages/tables/relations/lg-relation-dialogs.h"

#define STATUS_COLUMN "sync_status"

static void
start_afresh (LgRelationEdit *edit)
{
  LgInheritance *inherit = edit->table->inherit;

  lg_relation_edit_guess_column (edit, &inherit->from);
  lg_pairs_forget_theirs (inherit->columns);
  g_clear_pointer (&inherit->when, lg_condition_free);
}

static void
build (LgForm *form, gpointer data)
{
  LgRelationEdit *edit = data;
  LgInheritance *inherit = edit->table->inherit;
  const LgTable *origin = lg_relation_edit_get_other (edit);
  g_autofree char *new_status = lg_dup_new_column_label (edit->table, STATUS_COLUMN);
  g_autofree char *about_pairs = NULL;

  lg_form_add_group (form, NULL,
                     _ ("A row can copy columns from another row, its origin. A change to the "
                        "origin then reaches every copy, until a load gives the copy a value of "
                        "its own."));
  lg_form_add_other_table (form, edit, _ ("Inherit from Table"), TRUE, start_afresh);
  if (origin == NULL)
    return;
  lg_row_explain (lg_form_add_referring_column (form, edit, _ ("Origin Column"), &inherit->from),
                  _ ("Says which row each one copies from."));
  lg_row_explain (lg_form_add_column (form, _ ("Status Column"), edit->table, 1U << LG_TYPE_TEXT,
                                      new_status, &inherit->status),
                  _ ("Loadgate writes synced, unsynced or disqualified here."));

  about_pairs = g_strdup_printf (_ ("Each takes its value from a column of “%s”."), origin->name);
  lg_form_add_pairs (form, edit, _ ("Inherited Columns"), about_pairs, inherit->columns);
  lg_form_add_group (form, _ ("An Origin Qualifies When"),
                     _ ("While an origin does not qualify, its copies keep their last values. With "
                        "no condition, every origin qualifies."));
  lg_form_add_condition (form, origin, &inherit->when);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const LgRelationEdit *edit = data;
  g_autoptr (LgConfig) config = NULL;
  LgTable *table;

  if (edit->other != NULL && !lg_form_dialog_require_pairs (dialog, edit->table->inherit->columns))
    return;
  config = lg_config_copy (edit->config);
  table = lg_config_find_table (config, edit->table->name);
  if (edit->other == NULL)
    {
      lg_inheritance_free (table->inherit);
      table->inherit = lg_inheritance_new ();
    }
  else if (lg_form_dialog_ensure_reference (dialog, table, &table->inherit->from,
                                            lg_relation_edit_get_other (edit)))
    lg_table_ensure_column (table, &table->inherit->status, STATUS_COLUMN, LG_TYPE_TEXT);
  else
    return;
  lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_inheritance (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build, submit, lg_relation_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Inheritance"), _ ("_Save"));
  LgRelationEdit *edit = lg_relation_edit_new (dialog, table);
  const LgTable *origin = lg_config_find_origin (edit->config, edit->table);

  edit->other = origin != NULL ? g_strdup (origin->name) : NULL;
  g_object_set (dialog, "default-width", LG_CONDITION_FORM_WIDTH, NULL);
  lg_form_dialog_present (dialog, &type, edit);
}
