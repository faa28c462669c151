/* Where a value must be listed: a file, its sheet and a header. The last two are chosen from what
 * the file has. For the extract's own workbook, that is the file on which the rule is tried. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "job/lg-job-paths.h"
#include "model/kinds/lg-value-rules.h"
#include "pages/editor/lg-item-forms.h"
#include "read/lg-reader.h"
#include "widgets/lg-file-choosers.h"

/* A look into a file. */
typedef struct
{
  LgItemDraft *draft;
  char *path;
  char *sheet; /* NULL until it is chosen; then, of a workbook, the one that was read */
  char *encoding;
  GStrv own_columns; /* if the file is an extract: the table's, whose sheet is not the one meant */
  GStrv sheets;
  GStrv headers;
  char *problem;
} Look;

static void
look_free (gpointer data)
{
  Look *look = data;

  g_free (look->path);
  g_free (look->sheet);
  g_free (look->encoding);
  g_strfreev (look->own_columns);
  g_strfreev (look->sheets);
  g_strfreev (look->headers);
  g_free (look->problem);
  g_free (look);
}

static LgReader *
open_sheet (const Look *look, LgExtract *extract, GStrv expected, LgWork *work, GError **error)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();

  settings->sheet = g_strdup (look->sheet);
  settings->encoding = g_strdup (look->encoding);
  return lg_reader_open_for_preview (extract, settings, (const char *const *) expected, 1,
                                     lg_work_get_cancellable (work), error);
}

static void
choose_other_sheet (Look *look, LgExtract *extract, LgWork *work)
{
  g_autoptr (LgReader) reader = open_sheet (look, extract, look->own_columns, work, NULL);
  const LgLayout *own = reader != NULL ? lg_reader_get_layout (reader) : NULL;

  for (GStrv sheet = own != NULL ? own->sheets : NULL; sheet != NULL && *sheet != NULL; sheet++)
    if (look->sheet == NULL && g_strcmp0 (*sheet, own->sheet) != 0)
      look->sheet = g_strdup (*sheet);
}

static gpointer
look_in_thread (LgWork *work, gpointer input, GError **error)
{
  Look *look = input;
  g_autoptr (LgExtract) extract =
      lg_extract_open_for_preview (look->path, lg_work_get_cancellable (work), error);
  g_autoptr (LgReader) reader = NULL;

  if (extract != NULL && look->sheet == NULL && look->own_columns != NULL)
    choose_other_sheet (look, extract, work);
  if (extract == NULL || (reader = open_sheet (look, extract, NULL, work, error)) == NULL)
    return NULL;
  look->sheets = g_strdupv (lg_reader_get_layout (reader)->sheets);
  look->headers = g_strdupv (lg_reader_get_layout (reader)->headers);
  if (look->sheet == NULL)
    look->sheet = g_strdup (lg_reader_get_layout (reader)->sheet);
  return NULL;
}

static LgListedRule *
get_rule (const LgItemDraft *draft)
{
  LgRule *rule = draft->table != NULL ? draft->item.rule : NULL;

  return rule != NULL && rule->kind == &lg_listed_rule ? LG_LISTED_RULE (rule) : NULL;
}

static char *
dup_path (LgForm *form, const LgItemDraft *draft)
{
  const char *file = get_rule (draft)->file;

  if (draft->form == LG_READY_OTHER_SHEET)
    return g_strdup (lg_preview_get_extract (draft->preview));
  return file != NULL ? lg_project_file_dup_path (file, lg_find_project_path (GTK_WIDGET (form)))
                      : NULL;
}

/* Returns: (nullable): the one of @headers that is @name. */
static const char *
find_header (GStrv headers, const char *name)
{
  for (; name != NULL && headers != NULL && *headers != NULL; headers++)
    if (lg_text_is_same_header (*headers, name))
      return *headers;
  return NULL;
}

static void
on_looked (gpointer form, gpointer input, gpointer result, const GError *error)
{
  Look *look = g_memdup2 (input, sizeof *look);
  LgListedRule *rule = get_rule (look->draft);
  g_autofree char *path = rule != NULL ? dup_path (form, look->draft) : NULL;

  *(Look *) input = (Look){ 0 };
  look->problem = error != NULL ? g_strdup (error->message) : NULL;
  g_object_set_data_full (form, "look", look, look_free);
  if (g_strcmp0 (path, look->path) != 0)
    return;
  if (rule->sheet == NULL || rule->header == NULL)
    {
      if (rule->sheet == NULL)
        lg_set_text (&rule->sheet, look->sheet);
      if (rule->header == NULL)
        lg_set_text (&rule->header, find_header (look->headers, rule->rule.column));
      lg_form_changed (form, NULL);
    }
  lg_form_refresh (form);
}

/* Returns: (nullable): what @path has, once that is known. */
static const Look *
look_into (LgForm *form, LgItemDraft *draft, const char *path)
{
  static const LgWorkType type = { look_in_thread, on_looked, look_free };
  const LgListedRule *rule = get_rule (draft);
  const Look *known = g_object_get_data (G_OBJECT (form), "look");
  g_autoptr (GPtrArray) columns = lg_table_list_columns (draft->table, 0);
  Look look = { draft };

  if (known != NULL && g_str_equal (known->path, path) && g_strcmp0 (known->sheet, rule->sheet) == 0
      && g_strcmp0 (known->encoding, rule->encoding) == 0)
    return known;
  g_ptr_array_add (columns, NULL);
  look.path = g_strdup (path);
  look.sheet = g_strdup (rule->sheet);
  look.encoding = g_strdup (rule->encoding);
  look.own_columns =
      draft->form == LG_READY_OTHER_SHEET ? g_strdupv ((GStrv) columns->pdata) : NULL;
  if (g_object_get_data (G_OBJECT (form), "looker") == NULL)
    g_object_set_data (G_OBJECT (form), "looker", lg_worker_new (form));
  lg_worker_run (g_object_get_data (G_OBJECT (form), "looker"), &type, NULL,
                 g_memdup2 (&look, sizeof look));
  return NULL;
}

static void
on_file_chosen (gpointer form, const char *path)
{
  LgItemDraft *draft = g_object_get_data (form, "draft");
  LgListedRule *rule = get_rule (draft);

  if (rule == NULL)
    return;
  if (draft->form == LG_READY_OTHER_SHEET)
    lg_preview_rows_use_file (lg_preview_get_rows (draft->preview), path);
  else
    {
      g_free (rule->file);
      rule->file = lg_project_file_dup_name (path, lg_find_project_path (form));
      g_clear_pointer (&rule->sheet, g_free);
      g_clear_pointer (&rule->header, g_free);
    }
  g_object_set_data (form, "look", NULL);
  lg_form_changed (form, NULL);
  lg_form_queue_rebuild (form);
}

static void
choose_file (GtkWidget *form)
{
  lg_choose_file (form, _ ("Choose the File That Has the Values"), LG_FILES_EXTRACTS,
                  on_file_chosen, form);
}

static void
add_file (LgForm *form, const LgItemDraft *draft, const char *path)
{
  gboolean is_own = draft->form == LG_READY_OTHER_SHEET;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  GtkWidget *row =
      lg_form_add_row (form, is_own ? _ ("Example Workbook") : _ ("File"),
                       name != NULL ? name
                       : is_own     ? _ ("To list its sheets. Each job looks in its own workbook.")
                                    : _ ("Each job reads it anew."));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Choose a _File…"),
                                    "use-underline", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_set_focusable (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_file), form);
}

/* What is chosen stays in sight, also while the file is not at hand. */
static GtkWidget *
add_names (LgForm *form, const char *title, GStrv offered, char **slot)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (; offered != NULL && *offered != NULL; offered++)
    g_ptr_array_add (names, *offered);
  if (*slot != NULL && !g_ptr_array_find_with_equal_func (names, *slot, g_str_equal, NULL))
    g_ptr_array_add (names, *slot);
  return lg_form_add_name (form, title, names, NULL, slot);
}

static void
forget_header (LgListedRule *rule)
{
  g_clear_pointer (&rule->header, g_free);
}

static void
add_encoding (LgForm *form, LgListedRule *rule)
{
  static const char *const encodings[] = { "UTF-8", "windows-1252", "windows-1250", "UTF-16",
                                           NULL };

  lg_form_reshapes (add_names (form, _ ("Encoding"), (GStrv) encodings, &rule->encoding));
}

void
lg_build_listed_form (LgForm *form, gpointer data)
{
  LgItemDraft *draft = data;
  LgListedRule *rule = get_rule (draft);
  g_autofree char *path = dup_path (form, draft);
  const Look *look = path != NULL ? look_into (form, draft, path) : NULL;

  g_object_set_data (G_OBJECT (form), "draft", draft);
  add_file (form, draft, path);
  if (rule->sheet != NULL)
    g_signal_connect_swapped (
        lg_form_reshapes (
            add_names (form, _ ("Sheet"), look != NULL ? look->sheets : NULL, &rule->sheet)),
        "notify::selected", G_CALLBACK (forget_header), rule);
  if (rule->header != NULL || (look != NULL && look->headers != NULL))
    add_names (form, _ ("Under the Header"), look != NULL ? look->headers : NULL, &rule->header);
  if (rule->encoding != NULL
      || (look != NULL && look->problem != NULL && rule->sheet == NULL && rule->file != NULL))
    add_encoding (form, rule);
  if (path != NULL && look == NULL)
    lg_form_add_note (form, _ ("Opening…"));
  else if (look != NULL && look->problem != NULL)
    lg_form_add_note (form, look->problem);
  else if (look != NULL && rule->file == NULL && rule->sheet == NULL)
    lg_form_add_note (form, _ ("This file is not a workbook, so it has no other sheet."));
}
