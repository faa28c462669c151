#include "exchange/suggest/sheets/lg-suggest-sheets.h"
#include "exchange/suggest/sheets/lg-sheets-private.h"

#include "job/sources/lg-new-source.h"
#include "model/lg-model-private.h"
#include "read/workbook/lg-sheet-names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  LgExtract *extract;
  const LgSheetsRequest *request;
  GCancellable *cancellable;
  GPtrArray *notes;
  LgConfig *config;
  GPtrArray *sheets; /* LgSuggestedSheet */
  guint n_done;
  guint n_names;
} Survey;

static void
sheet_free (gpointer data)
{
  LgSuggestedSheet *sheet = data;

  g_clear_pointer (&sheet->reader, lg_reader_free);
  g_clear_pointer (&sheet->inspection, lg_inspection_unref);
  g_clear_pointer (&sheet->config, lg_config_unref);
  g_clear_pointer (&sheet->keys, lg_key_set_free);
  g_free (sheet);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSuggestedSheet, sheet_free)

static gboolean
has_name (const GPtrArray *items, const char *name)
{
  for (guint i = 0; i < items->len; i++)
    if (g_ascii_strcasecmp (lg_item_get_name (items->pdata[i]), name) == 0)
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full): @wanted, numbered if one of @items has that name. */
static char *
dup_free_name (const GPtrArray *items, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (guint n = 2; has_name (items, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", wanted, n);
    }
  return name;
}

static char *
dup_table_name (const Survey *survey, const char *sheet)
{
  g_autofree char *dotless = g_strdelimit (g_strdup (sheet), "./", ' ');
  g_autofree char *wanted = lg_suggest_table_name (dotless);
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();

  g_ptr_array_extend (tables, survey->config->tables, NULL, NULL);
  for (guint i = 0; i < survey->sheets->len; i++)
    g_ptr_array_add (tables, ((LgSuggestedSheet *) survey->sheets->pdata[i])->table);
  return dup_free_name (tables, wanted);
}

static void
report_share (double share, gpointer data)
{
  const Survey *survey = data;

  if (survey->request->progress != NULL)
    survey->request->progress ((survey->n_done + share) / survey->n_names, survey->request->data);
}

static gboolean
add_sheet (Survey *survey, const char *name, GError **error)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_copy (survey->request->settings);
  g_autoptr (LgSuggestedSheet) sheet = g_new0 (LgSuggestedSheet, 1);
  g_autofree char *table = dup_table_name (survey, name);
  g_autoptr (GPtrArray) suggestions = NULL;
  const LgProfile *profile;

  g_free (settings->sheet);
  settings->sheet = g_strdup (name);
  sheet->name = name;
  sheet->reader = lg_reader_open (survey->extract, settings, NULL, survey->cancellable, error);
  if (sheet->reader != NULL)
    sheet->inspection =
        lg_inspection_new (sheet->reader, settings->time_zone, survey->request->n_threads, 1,
                           report_share, survey, survey->cancellable, error);
  if (sheet->inspection == NULL)
    return FALSE;
  profile = sheet->inspection->profile;
  if (profile->n_rows == 0 || profile->n_columns == 0)
    {
      g_ptr_array_add (survey->notes, g_strdup_printf (_ ("The sheet “%s” holds no table."), name));
      return TRUE;
    }
  suggestions = lg_suggest (sheet->inspection);
  if ((sheet->config =
           lg_suggest_build_config (sheet->inspection, suggestions, table, settings, error))
      == NULL)
    return FALSE;
  sheet->table = sheet->config->tables->pdata[0];
  sheet->key = profile->key->len == 1 ? (int) g_array_index (profile->key, guint, 0) : -1;
  g_ptr_array_add (survey->sheets, g_steal_pointer (&sheet));
  return TRUE;
}

static void
add_table (Survey *survey, const LgSuggestedSheet *sheet)
{
  LgTable *table = lg_table_copy (sheet->table);
  g_autofree char *key = lg_names_join (table->key, table->key->len);

  g_ptr_array_add (survey->config->tables, table);
  for (guint i = 0; i < table->columns->len; i++)
    {
      LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *suggested = lg_config_find_lookup (sheet->config, column->lookup);
      LgLookup *lookup;

      if (suggested == NULL)
        continue;
      lookup = lg_lookup_copy (suggested);
      g_free (lookup->name);
      g_free (column->lookup);
      lookup->name = dup_free_name (survey->config->lookups, suggested->name);
      column->lookup = g_strdup (lookup->name);
      g_ptr_array_add (survey->config->lookups, lookup);
    }
  g_ptr_array_add (
      survey->notes,
      table->key->len > 0
          ? g_strdup_printf (_ ("The sheet “%s” becomes the table “%s”, with the key %s."),
                             sheet->name, table->name, key)
          : g_strdup_printf (
              _ ("The sheet “%s” becomes the table “%s”. It has no key, so it can be "
                 "checked but not loaded."),
              sheet->name, table->name));
}

static void
add_source (const Survey *survey, guint first_table)
{
  const char *path = lg_extract_get_path (survey->extract), *project = survey->request->project;
  g_autofree char *wanted = lg_suggest_table_name (lg_extract_get_name (survey->extract));
  g_autofree char *name = dup_free_name (survey->config->sources, wanted);
  g_autoptr (LgSource) source = lg_source_new (name);
  g_autofree char *file = NULL;
  gboolean has_key = FALSE;

  if (path == NULL || !g_utf8_validate (path, -1, NULL))
    return;
  file = project != NULL ? lg_project_dup_relative_path (project, path) : g_strdup (path);
  for (guint i = first_table; i < survey->config->tables->len; i++)
    {
      const LgTable *table = survey->config->tables->pdata[i];

      has_key |= table->key->len > 0;
      g_ptr_array_add (source->inputs, lg_input_new (table->name, file));
    }
  if (has_key)
    g_ptr_array_add (survey->config->sources, g_steal_pointer (&source));
}

/* One column that nothing refers to is a cover or a page of notes. */
static gboolean
add_tables (Survey *survey, GError **error)
{
  guint first_table = survey->config->tables->len;

  for (guint i = 0; i < survey->sheets->len; i++)
    {
      const LgSuggestedSheet *sheet = survey->sheets->pdata[i];

      if (sheet->table->columns->len > 1 || sheet->is_referred_to
          || lg_table_get_column (sheet->table, 0)->reference_table != NULL)
        add_table (survey, sheet);
      else
        g_ptr_array_add (survey->notes,
                         g_strdup_printf (_ ("The sheet “%s” holds no table."), sheet->name));
    }
  add_source (survey, first_table);
  return survey->config->tables->len > first_table
         || lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID,
                     _ ("%s is no workbook with tables on its sheets."),
                     lg_extract_get_name (survey->extract));
}

LgConfig *
lg_suggest_sheets (LgExtract *extract, const LgSheetsRequest *request, GPtrArray *notes,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (LgReader) first =
      lg_reader_open (extract, request->settings, NULL, cancellable, error);
  g_auto (GStrv) names = lg_extract_dup_visible_sheets (extract);
  g_autoptr (LgConfig) config =
      request->base != NULL ? lg_config_copy (request->base) : lg_config_new ();
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (sheet_free);
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_free);
  Survey survey = {
    extract, request, cancellable, notes, config, sheets, 0, g_strv_length (names)
  };

  if (first == NULL)
    return NULL;
  for (; names[survey.n_done] != NULL; survey.n_done++)
    if (!add_sheet (&survey, names[survey.n_done], error))
      return NULL;
  if (!lg_sheets_add_references (sheets, references, cancellable, error)
      || !add_tables (&survey, error) || !lg_config_validate (config, error))
    return NULL;
  g_ptr_array_extend_and_steal (notes, g_steal_pointer (&references));
  return g_steal_pointer (&config);
}
