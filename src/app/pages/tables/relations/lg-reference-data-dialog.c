/* A table's pairing with a reference table. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "pages/tables/relations/lg-relation-dialogs.h"

#define LINK_COLUMN "reference_id"

/* Then its rows are not matched: they are downloaded with their parent. */
static gboolean
comes_with_parent (const LgRelationEdit *edit)
{
  const LgTable *ours = lg_config_find_parent (edit->config, edit->table);
  const LgTable *theirs = lg_config_find_parent (edit->config, lg_relation_edit_get_other (edit));

  return ours != NULL && theirs != NULL
         && g_strcmp0 (ours->reference_data->table, theirs->name) == 0;
}

static LgType
get_link_type (const LgTable *reference)
{
  int key = lg_table_get_single_key (reference);

  return key >= 0 ? lg_table_get_column (reference, key)->type : LG_TYPE_TEXT;
}

static void
start_afresh (LgRelationEdit *edit)
{
  lg_pairs_forget_theirs (edit->table->reference_data->match);
}

static void
build (LgForm *form, gpointer data)
{
  LgRelationEdit *edit = data;
  LgPairing *pairing = edit->table->reference_data;
  const LgTable *reference = lg_relation_edit_get_other (edit);
  g_autofree char *new_link = lg_dup_new_column_label (edit->table, LINK_COLUMN);
  g_autofree char *about_pairs = NULL;
  gboolean is_matched;

  lg_form_add_group (form, NULL,
                     _ ("A reference table, such as a licensed directory, can complete new rows. "
                        "A source with Match and Download switched on looks for them there, and "
                        "links each to its match."));
  lg_form_add_other_table (form, edit, _ ("Reference Table"), FALSE, start_afresh);
  if (reference == NULL)
    return;
  is_matched = !comes_with_parent (edit) || pairing->match->len > 0;
  lg_row_explain (lg_form_add_column (form, _ ("Link Column"), edit->table,
                                      1U << get_link_type (reference),
                                      is_matched ? new_link : _ ("None"), &pairing->link),
                  _ ("Empty in locally managed rows."));
  if (!is_matched)
    {
      lg_form_add_note (form, _ ("These rows need no matching: they are downloaded with their "
                                 "parent."));
      return;
    }
  about_pairs = g_strdup_printf (_ ("Each must equal a column of “%s”."), reference->name);
  lg_form_add_pairs (form, edit, _ ("Columns to Match On"), about_pairs, pairing->match);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const LgRelationEdit *edit = data;
  const GPtrArray *match = edit->table->reference_data->match;
  gboolean is_matched = edit->other != NULL && (!comes_with_parent (edit) || match->len > 0);
  g_autoptr (LgConfig) config = NULL;
  LgTable *table;

  if (is_matched && !lg_form_dialog_require_pairs (dialog, match))
    return;
  config = lg_config_copy (edit->config);
  table = lg_config_find_table (config, edit->table->name);
  if (edit->other == NULL)
    {
      lg_pairing_free (table->reference_data);
      table->reference_data = lg_pairing_new ();
    }
  lg_set_text (&table->reference_data->table, edit->other);
  if (is_matched)
    lg_table_ensure_column (table, &table->reference_data->link, LINK_COLUMN,
                            get_link_type (lg_relation_edit_get_other (edit)));
  lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_reference_data (GtkWidget *parent, const char *table)
{
  static const LgFormDialogType type = { build, submit, lg_relation_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Reference Data"), _ ("_Save"));
  LgRelationEdit *edit = lg_relation_edit_new (dialog, table);

  edit->other = g_strdup (edit->table->reference_data->table);
  lg_form_dialog_present (dialog, &type, edit);
}
