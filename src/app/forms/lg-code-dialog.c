#include "config.h"

#include "forms/lg-code-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "forms/lg-form-dialog.h"
#include "store/lg-stored-rows.h"
#include "widgets/lg-basics.h"

#define DIALOG_WIDTH 480
#define DIALOG_HEIGHT 280

typedef struct
{
  LgLookup *lookup;
  char *code;
  GtkStringList *values; /* after a first entry that stands for no choice */
  GtkDropDown *choice;
} CodeEdit;

typedef struct
{
  LgTable *table;
  guint column;
  GHashTable *seen;
} Listing;

const LgLookup *
lg_find_lookup_to_map (const LgConfig *config, const char *name, const LgFinding *finding)
{
  const LgTable *table = lg_config_find_table (config, name);
  int column = table != NULL ? lg_table_find_column (table, finding->column) : -1;

  if (column < 0 || finding->value == NULL || finding->row == 0
      || !g_str_has_prefix (finding->rule, "lookup:"))
    return NULL;
  return lg_config_find_lookup (config, lg_table_get_column (table, column)->lookup);
}

static void
code_edit_free (gpointer data)
{
  CodeEdit *edit = data;

  g_object_unref (edit->values);
  g_free (edit->code);
  g_free (edit);
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  lg_table_free (listing->table);
  g_hash_table_unref (listing->seen);
  g_free (listing);
}

static gboolean
keep_value (gint64 rowid, const LgCell *cells, gpointer seen, GError **error)
{
  if (cells[0].text != NULL)
    g_hash_table_add (seen, lg_cell_dup_string (cells[0]));
  return TRUE;
}

static gpointer
list_stored_values (LgWork *work, gpointer input, GError **error)
{
  Listing *listing = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project == NULL
      || !lg_stored_rows_scan (project, listing->table, &listing->column, 1, 0, keep_value,
                               listing->seen, error))
    return NULL;
  return g_list_sort (g_hash_table_get_keys (listing->seen), (GCompareFunc) g_strcmp0);
}

static void
on_listed (gpointer dialog, gpointer input, gpointer values, const GError *error)
{
  const CodeEdit *edit = lg_form_dialog_get_data (dialog);
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  if (error != NULL)
    lg_form_dialog_tell_error (dialog, error);
  else if (values == NULL)
    lg_form_dialog_tell (dialog, _ ("The list’s table has no values yet. Load it first."), TRUE);
  for (const GList *value = values; value != NULL; value = value->next)
    g_ptr_array_add (texts, value->data);
  g_ptr_array_add (texts, NULL);
  gtk_string_list_splice (edit->values, 1, 0, (const char *const *) texts->pdata);
}

static void
offer_values (LgFormDialog *dialog, GtkWidget *parent, const CodeEdit *edit)
{
  static const LgWorkType type = { list_stored_values, on_listed, listing_free,
                                   (GDestroyNotify) g_list_free };
  const LgLookup *lookup = edit->lookup;
  const LgTable *table = lg_config_find_table (lg_form_dialog_get_config (dialog), lookup->table);
  Listing *listing;

  for (guint i = 0; i < lookup->values->len; i++)
    gtk_string_list_append (edit->values, lookup->values->pdata[i]);
  if (table == NULL)
    return;
  listing = g_new (Listing, 1);
  *listing = (Listing){ lg_table_copy (table), (guint) lg_table_find_column (table, lookup->column),
                        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  lg_worker_run (lg_worker_new (dialog), &type, lg_find_project_path (parent), listing);
}

static void
build (LgForm *form, gpointer data)
{
  CodeEdit *edit = data;
  g_autofree char *about = g_strdup_printf (
      _ ("“%s” is not in the list “%s”. Choose what it stands for, and every later check and "
         "load will translate it, in each column with this list."),
      edit->code, edit->lookup->name);
  GtkWidget *row;

  lg_form_add_group (form, NULL, about);
  row = lg_form_add_row (form, _ ("Our Value"), NULL);
  edit->choice = GTK_DROP_DOWN (
      gtk_drop_down_new (G_LIST_MODEL (g_object_ref (edit->values)),
                         gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string")));
  g_object_set (edit->choice, "enable-search", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (edit->choice, _ ("Our Value"));
  gtk_widget_set_focusable (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (edit->choice));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const CodeEdit *edit = data;
  guint chosen = gtk_drop_down_get_selected (edit->choice);

  if (chosen == 0)
    {
      lg_form_dialog_tell (dialog, _ ("Choose the value that it stands for."), TRUE);
      return;
    }
  g_hash_table_insert (edit->lookup->map, g_strdup (edit->code),
                       g_strdup (gtk_string_list_get_string (edit->values, chosen)));
  lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

void
lg_map_code (GtkWidget *parent, const char *lookup, const char *code)
{
  static const LgFormDialogType type = { build, submit, code_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Map This Code"), _ ("_Map"));
  CodeEdit *edit = g_new0 (CodeEdit, 1);

  edit->lookup = lg_config_find_lookup (lg_form_dialog_get_config (dialog), lookup);
  edit->code = g_strdup (code);
  edit->values = gtk_string_list_new ((const char *[]){ _ ("Choose…"), NULL });
  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, DIALOG_HEIGHT);
  offer_values (dialog, parent, edit);
  lg_form_dialog_present (dialog, &type, edit);
}
