/* A lookup: its values, typed, pasted or imported, or a table's column; and its map of codes. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-worker.h"
#include "forms/lg-column-dialogs.h"
#include "read/lg-reader.h"
#include "widgets/lg-file-choosers.h"

#define MAP_SEPARATOR " = "

typedef struct
{
  LgFormDialog *dialog;
  LgWorker *worker;
  LgConfig *config;
  const LgLookup *before; /* NULL for a new one */
  char *name;
  char *table;
  char *column;
  char *values;
  char *map;
} LookupEdit;

static void
lookup_edit_free (gpointer data)
{
  LookupEdit *edit = data;

  g_free (edit->name);
  g_free (edit->table);
  g_free (edit->column);
  g_free (edit->values);
  g_free (edit->map);
  g_free (edit);
}

char *
lg_values_dup_lines (const GPtrArray *values)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < values->len; i++)
    g_string_append_printf (text, "%s\n", (char *) values->pdata[i]);
  return g_string_free (text, FALSE);
}

static char *
dup_map_text (const LgLookup *lookup)
{
  GList *codes = g_list_sort (g_hash_table_get_keys (lookup->map), (GCompareFunc) g_strcmp0);
  GString *text = g_string_new (NULL);

  for (const GList *code = codes; code != NULL; code = code->next)
    g_string_append_printf (text, "%s" MAP_SEPARATOR "%s\n", (char *) code->data,
                            (char *) g_hash_table_lookup (lookup->map, code->data));
  g_list_free (codes);
  return g_string_free (text, FALSE);
}

static char *
dup_trimmed (const char *text, gsize length)
{
  LgCell cell = lg_text_trim ((LgCell){ text, (guint32) length, 0 });

  return cell.len > 0 ? lg_cell_dup_string (cell) : NULL;
}

void
lg_values_set_lines (GPtrArray *values, const char *text)
{
  g_autofree char *before = lg_values_dup_lines (values);
  g_auto (GStrv) lines = g_strsplit_set (text != NULL ? text : "", "\r\n", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (g_strcmp0 (text, before) == 0)
    return;
  g_ptr_array_set_size (values, 0);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *value = dup_trimmed (lines[i], strlen (lines[i]));

      if (value == NULL || g_hash_table_contains (seen, value))
        continue;
      g_hash_table_add (seen, value);
      g_ptr_array_add (values, g_steal_pointer (&value));
    }
}

/* Returns: (transfer full) (nullable): what is wrong with a line. */
static char *
read_map (LgLookup *lookup, const char *text)
{
  static const char *const separators[] = { "\t", MAP_SEPARATOR, "=" };
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);

  g_hash_table_remove_all (lookup->map);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) parts = NULL;
      g_autofree char *code = NULL;
      g_autofree char *value = NULL;

      for (gsize s = 0; s < G_N_ELEMENTS (separators) && parts == NULL; s++)
        if (strstr (lines[i], separators[s]) != NULL)
          parts = g_strsplit (lines[i], separators[s], 2);
      if (parts != NULL)
        {
          code = dup_trimmed (parts[0], strlen (parts[0]));
          value = dup_trimmed (parts[1], strlen (parts[1]));
        }
      if (code != NULL && value != NULL)
        g_hash_table_insert (lookup->map, g_steal_pointer (&code), g_steal_pointer (&value));
      else if (*g_strstrip (lines[i]) != '\0')
        return g_strdup_printf (
            _ ("“%s” needs a code, an equals sign and a value, as in USA = US."), lines[i]);
    }
  return NULL;
}

/* Every line is taken, since a list may have no header. */
static gpointer
read_first_column (LgWork *work, gpointer path, GError **error)
{
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgExtract) extract = lg_extract_open (path, cancellable, error);
  g_autoptr (LgReader) reader = NULL;
  g_autoptr (LgListing) rows = NULL;
  g_autofree LgCell *cells = NULL;
  GString *text;

  settings->header_row = 0;
  reader = extract != NULL ? lg_reader_open (extract, settings, NULL, cancellable, error) : NULL;
  rows = reader != NULL ? lg_reader_list (reader, 0, cancellable, error) : NULL;
  if (rows == NULL)
    return NULL;
  text = g_string_new (NULL);
  cells = g_new0 (LgCell, lg_listing_get_n_columns (rows) + 1);
  for (guint32 i = 0; i < lg_listing_get_n_rows (rows); i++)
    {
      lg_listing_get_row (rows, i, cells);
      if (cells[1].text != NULL)
        g_string_append_printf (text, "%s\n", cells[1].text);
    }
  return g_string_free (text, FALSE);
}

static void
on_imported (gpointer dialog, gpointer input, gpointer text, const GError *error)
{
  LookupEdit *edit = lg_form_dialog_get_data (dialog);
  LgForm *form = lg_form_dialog_get_form (dialog);
  g_autofree char *earlier = NULL;

  if (error != NULL)
    {
      lg_form_dialog_tell_error (dialog, error);
      return;
    }
  earlier = g_steal_pointer (&edit->values);
  edit->values = g_strconcat (text, earlier, NULL);
  lg_form_dialog_tell (dialog,
                       _ ("The file’s first column is now at the top of the values. If its "
                          "first line is a heading, delete that line."),
                       FALSE);
  lg_form_changed (GTK_WIDGET (form), NULL);
  lg_form_queue_rebuild (form);
}

static void
import_file (gpointer dialog, const char *path)
{
  static const LgWorkType importing = { read_first_column, on_imported, g_free, g_free };
  const LookupEdit *edit = lg_form_dialog_get_data (dialog);

  lg_worker_run (edit->worker, &importing, NULL, g_strdup (path));
}

static void
on_import_clicked (GtkWidget *dialog)
{
  lg_choose_file (dialog, _ ("Import Values"), LG_FILES_EXTRACTS, import_file, dialog);
}

static void
build (LgForm *form, gpointer data)
{
  LookupEdit *edit = data;
  g_autoptr (GPtrArray) tables = lg_config_list_tables (edit->config);
  const LgTable *table = lg_config_find_table (edit->config, edit->table);

  lg_form_add_text (form, _ ("Name"), &edit->name);
  lg_form_resets (
      lg_form_add_name (form, _ ("Values Come From"), tables, _ ("A list"), &edit->table),
      &edit->column);
  if (table != NULL)
    lg_form_add_column (form, _ ("Column"), table, 0, NULL, &edit->column);
  else
    {
      lg_form_add_group (form, _ ("Allowed Values"),
                         _ ("Type or paste them, one a line. Case matters."));
      g_signal_connect_swapped (lg_form_add_group_button (form, _ ("_Import…"), NULL), "clicked",
                                G_CALLBACK (on_import_clicked), edit->dialog);
      lg_form_add_lines (form, _ ("Values"), &edit->values);
    }
  lg_form_add_group (form, _ ("Codes to Translate"),
                     _ ("One a line, such as USA = US, or two columns pasted from a spreadsheet."));
  lg_form_add_lines (form, _ ("Codes"), &edit->map);
}

static void
rename_uses (LgConfig *config, const char *from, const char *to)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];

      for (guint i = 0; i < table->columns->len; i++)
        if (g_strcmp0 (lg_table_get_column (table, i)->lookup, from) == 0)
          lg_set_text (&lg_table_get_column (table, i)->lookup, to);
    }
}

/* Text that was not touched is not read again, so values with line breaks in them survive. */
static char *
fill_lookup (LgLookup *lookup, const LookupEdit *edit)
{
  g_autofree char *old_map = dup_map_text (lookup);

  lg_set_text (&lookup->table, edit->table);
  lg_set_text (&lookup->column, edit->table != NULL ? edit->column : NULL);
  lg_values_set_lines (lookup->values, edit->table == NULL ? edit->values : NULL);
  if (edit->table == NULL && lookup->values->len == 0)
    return g_strdup (_ ("Give it at least one value."));
  return edit->map != NULL && !g_str_equal (edit->map, old_map) ? read_map (lookup, edit->map)
                                                                : NULL;
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const LookupEdit *edit = data;
  g_autofree char *name = lg_form_dialog_require_name (dialog, edit->name);
  g_autoptr (LgConfig) config = lg_config_copy (edit->config);
  g_autofree char *problem = NULL;
  LgLookup *lookup;

  if (name == NULL)
    return;
  if (edit->before != NULL)
    {
      lookup = lg_config_find_lookup (config, edit->before->name);
      rename_uses (config, edit->before->name, name);
      lg_set_text (&lookup->name, name);
    }
  else
    {
      lookup = lg_lookup_new (name);
      g_ptr_array_add (config->lookups, lookup);
    }
  problem = fill_lookup (lookup, edit);
  if (problem != NULL)
    lg_form_dialog_tell (dialog, problem, TRUE);
  else
    lg_form_dialog_save (dialog, config, NULL);
}

void
lg_edit_lookup (GtkWidget *parent, const char *name)
{
  static const LgFormDialogType type = { build, submit, lookup_edit_free };
  LookupEdit *edit = g_new0 (LookupEdit, 1);

  edit->dialog = name != NULL ? lg_form_dialog_new (parent, _ ("Edit List"), _ ("_Save"))
                              : lg_form_dialog_new (parent, _ ("New List"), _ ("_Add"));
  edit->worker = lg_worker_new (edit->dialog);
  edit->config = lg_form_dialog_get_config (edit->dialog);
  edit->before = lg_config_find_lookup (edit->config, name);
  if (edit->before != NULL)
    {
      edit->name = g_strdup (name);
      edit->table = g_strdup (edit->before->table);
      edit->column = g_strdup (edit->before->column);
      edit->values = lg_values_dup_lines (edit->before->values);
      edit->map = dup_map_text (edit->before);
    }
  lg_form_dialog_present (edit->dialog, &type, edit);
}
