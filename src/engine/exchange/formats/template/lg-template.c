/* A workbook for a supplier: a sheet to fill in for each table, the dictionary, and long lists. */
#include "exchange/formats/template/lg-dictionary-private.h"

#include <glib/gi18n-lib.h>

#define MIN_DATA_WIDTH 14
#define MAX_STANDARD_CODES 500

typedef struct
{
  const char *name;
  GPtrArray *values;
} List;

typedef struct
{
  const LgConfig *config;
  GPtrArray *tables;
  GPtrArray *entries; /* GStrv, for each column of each table */
  GArray *lists;      /* List: the columns of the last sheet */
  const char *lists_sheet;
  LgArena *arena;
  LgXlsx *workbook;
} Template;

static void
list_clear (gpointer data)
{
  g_ptr_array_unref (((List *) data)->values);
}

/* Returns: the range that @values are in. */
static const char *
place_list (Template *template, const char *name, GPtrArray *values)
{
  g_autoptr (GString) letters = g_string_new (NULL);
  g_autoptr (GString) sheet = g_string_new (template->lists_sheet);
  guint index = 0;

  while (index < template->lists->len
         && !g_str_equal (g_array_index (template->lists, List, index).name, name))
    index++;
  if (index == template->lists->len)
    g_array_append_vals (template->lists, &(List){ name, g_ptr_array_ref (values) }, 1);
  lg_xlsx_append_column_name (letters, index);
  g_string_replace (sheet, "'", "''", 0);
  return lg_arena_printf (template->arena, "'%s'!$%s$2:$%s$%u", sheet->str, letters->str,
                          letters->str, values->len + 1);
}

/* Returns: (nullable): the formula of the column's drop-down. */
static const char *
make_choices (Template *template, const LgTable *table, const LgColumn *column)
{
  const LgLookup *list = lg_dictionary_find_list (template->config, column);
  const LgRule *rule = lg_dictionary_find_rule (table, column, &lg_standard_rule);
  g_autoptr (GPtrArray) codes =
      rule != NULL ? lg_standard_list_codes (LG_STANDARD_RULE (rule)->standard) : NULL;
  g_autoptr (GString) joined = g_string_new (NULL);

  if (list != NULL && !lg_list_fits_cell (list))
    return place_list (template, list->name, list->values);
  for (guint i = 0; list != NULL && i < list->values->len; i++)
    g_string_append_printf (joined, ",%s", (const char *) list->values->pdata[i]);
  if (list != NULL)
    return lg_arena_printf (template->arena, "\"%s\"", joined->str + 1);
  if (codes != NULL && codes->len <= MAX_STANDARD_CODES)
    return place_list (template, _ (lg_standards[LG_STANDARD_RULE (rule)->standard].label), codes);
  return column->type == LG_TYPE_BOOLEAN ? "\"yes,no\"" : NULL;
}

static LgXlsxFormat
get_format (LgType type)
{
  if (type == LG_TYPE_TEXT || type == LG_TYPE_BOOLEAN)
    return LG_XLSX_FORMAT_TEXT;
  if (type == LG_TYPE_INTEGER)
    return LG_XLSX_FORMAT_INTEGER;
  return type == LG_TYPE_DATE ? LG_XLSX_FORMAT_DATE : LG_XLSX_FORMAT_GENERAL;
}

/* The sheet and its header are where the table's read settings will look for them. */
static gboolean
write_table (Template *template, const LgTable *table, GError **error)
{
  LgArena *arena = template->arena;
  guint n = table->columns->len;
  const char **titles = lg_arena_array (arena, const char *, n);
  guint *widths = lg_arena_array (arena, guint, n);
  LgXlsxFormat *formats = lg_arena_array (arena, LgXlsxFormat, n);
  LgXlsxValidation *validations = lg_arena_array (arena, LgXlsxValidation, n);
  gboolean is_named =
      table->read->sheet != NULL && !g_str_equal (table->read->sheet, LG_EVERY_SHEET);

  for (guint i = 0; i < n; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      GStrv entry = lg_dictionary_dup_entry (template->config, table, column);
      const char *choices = make_choices (template, table, column);

      g_ptr_array_add (template->entries, entry);
      titles[i] = column->name;
      widths[i] = column->type == LG_TYPE_DATETIME ? 2 * MIN_DATA_WIDTH : MIN_DATA_WIDTH;
      lg_xlsx_fit_width (&widths[i], lg_cell_from_string (column->name));
      formats[i] = get_format (column->type);
      validations[i] = (LgXlsxValidation){ choices != NULL ? "list" : NULL, .formulas = { choices },
                                           .message = entry[LG_ASPECT_SUMMARY] };
      if (choices == NULL)
        lg_validation_set_limits (&validations[i], table, i, arena);
    }
  return lg_xlsx_start_sheet (template->workbook,
                              &(LgXlsxSheet){ is_named ? table->read->sheet : table->name, n,
                                              titles, widths, MAX (table->read->header_row, 1) - 1,
                                              .formats = formats, .validations = validations },
                              error);
}

static LgXlsxCell
make_entry_cell (GStrv entry, LgAspect aspect)
{
  gboolean is_number = aspect == LG_ASPECT_KEY || aspect == LG_ASPECT_TOLERANCE
                       || (aspect >= LG_ASPECT_MIN && aspect <= LG_ASPECT_DIGITS_AFTER);

  return (LgXlsxCell){ *entry[aspect] != '\0' ? lg_cell_from_string (entry[aspect]) : LG_CELL_NULL,
                       is_number ? LG_TYPE_DECIMAL : LG_TYPE_TEXT, LG_LOOK_WRAPPED };
}

static gboolean
write_dictionary (const Template *template, GError **error)
{
  const char **titles = lg_arena_array (template->arena, const char *, LG_N_WRITTEN_ASPECTS);
  guint *widths = lg_arena_array (template->arena, guint, LG_N_WRITTEN_ASPECTS);
  LgAspect aspects[LG_N_WRITTEN_ASPECTS];
  LgXlsxSheet sheet = { lg_arena_printf (template->arena, "%s" LG_GUIDE_SHEET_SUFFIX,
                                         _ ("Columns")),
                        0, titles, widths, .typed_as_text = TRUE };

  for (LgAspect aspect = 0; aspect < LG_N_WRITTEN_ASPECTS; aspect++)
    {
      gboolean is_written = lg_aspect_is_always_written (aspect);
      guint at = sheet.n_columns;

      aspects[at] = aspect;
      titles[at] = lg_aspect_get_label (aspect);
      widths[at] = 0;
      lg_xlsx_fit_width (&widths[at], lg_cell_from_string (titles[at]));
      for (guint i = 0; i < template->entries->len; i++)
        {
          const char *text = ((GStrv) template->entries->pdata[i])[aspect];

          is_written |= *text != '\0';
          lg_xlsx_fit_width (&widths[at], lg_cell_from_string (text));
        }
      sheet.n_columns += is_written;
    }
  if (!lg_xlsx_start_sheet (template->workbook, &sheet, error))
    return FALSE;
  for (guint i = 0; i < template->entries->len; i++)
    {
      LgXlsxCell cells[LG_N_WRITTEN_ASPECTS];

      for (guint at = 0; at < sheet.n_columns; at++)
        cells[at] = make_entry_cell (template->entries->pdata[i], aspects[at]);
      if (!lg_xlsx_add_row (template->workbook, cells, sheet.n_columns, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_lists (const Template *template, GError **error)
{
  const List *lists = (const List *) template->lists->data;
  guint n = template->lists->len, n_rows = 0;
  const char **titles = lg_arena_array (template->arena, const char *, n);
  guint *widths = lg_arena_array (template->arena, guint, n);
  LgXlsxCell *cells = lg_arena_array (template->arena, LgXlsxCell, n);

  for (guint i = 0; i < n; i++)
    {
      titles[i] = lists[i].name;
      widths[i] = 2 * MIN_DATA_WIDTH;
      n_rows = MAX (n_rows, lists[i].values->len);
    }
  if (n_rows >= LG_XLSX_MAX_ROWS)
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                    _ ("A list has more values than a sheet can hold. Export a package instead."));
  if (!lg_xlsx_start_sheet (
          template->workbook,
          &(LgXlsxSheet){ template->lists_sheet, n, titles, widths, .typed_as_text = TRUE }, error))
    return FALSE;
  for (guint row = 0; row < n_rows; row++)
    {
      for (guint i = 0; i < n; i++)
        cells[i] = (LgXlsxCell){ lg_cell_from_string (
            row < lists[i].values->len ? lists[i].values->pdata[row] : NULL) };
      if (!lg_xlsx_add_row (template->workbook, cells, n, error))
        return FALSE;
    }
  return TRUE;
}

static void
leave_out_of_column (const LgConfig *config, const LgTable *table, const LgColumn *column,
                     GPtrArray *left_out)
{
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);
  g_autoptr (JsonNode) node = lg_record_write (&lg_column_record, column, table, FALSE);
  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (node));
  static const char *const held[] = { "name",   "description", "type",   "required", "unique",
                                      "lookup", "references",  "format", NULL };

  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_strv_contains (held, key->data))
      lg_leave_out (left_out, _ ("A template has no place for “%s” of the column “%s” of “%s”."),
                    (const char *) key->data, column->name, table->name);
  if (lookup != NULL && (lookup->table != NULL || g_hash_table_size (lookup->map) > 0))
    lg_leave_out (left_out,
                  _ ("A template has no place for the table or the mapped codes of the list “%s”."),
                  lookup->name);
}

static void
leave_out_of_table (const LgConfig *config, const LgTable *table, GPtrArray *left_out)
{
  const LgReadSettings *read = table->read;

  for (guint i = 0; i < table->columns->len; i++)
    leave_out_of_column (config, table, table->columns->pdata[i], left_out);
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRule *rule = table->rules->pdata[i];

      if (rule->enabled && !lg_dictionary_holds_rule (table, rule))
        lg_leave_out (left_out,
                      _ ("The rule “%s” of “%s” is only described in words, and is not read back."),
                      rule->code, table->name);
    }
  if (table->fixes->len > 0)
    lg_leave_out (left_out, _ ("A template has no place for the fixes of “%s”."), table->name);
  if (table->waivers->len > 0)
    lg_leave_out (left_out, _ ("A template has no place for the waivers of “%s”."), table->name);
  if (table->guards->len + table->checks->len + table->references->len > 0)
    lg_leave_out (
        left_out,
        _ ("A template has no place for the guards, file rules and references over several "
           "columns of “%s”."),
        table->name);
  if (read->header_row == 0 || read->header_rows > 1 || read->skip_rows > 0
      || read->footer_rows > 0)
    lg_leave_out (left_out,
                  _ ("“%s” is set to be read without a header or to skip rows. Its template has "
                     "one header and no rows to skip, so read it with those settings off."),
                  table->name);
}

static gboolean
write_sheets (Template *template, GError **error)
{
  for (guint i = 0; i < template->tables->len; i++)
    if (!write_table (template, template->tables->pdata[i], error))
      return FALSE;
  return write_dictionary (template, error)
         && (template->lists->len == 0 || write_lists (template, error))
         && lg_xlsx_finish (template->workbook, error);
}

gboolean
lg_template_write (const LgPackage *package, const char *path, GPtrArray *left_out, GError **error)
{
  const LgConfig *config = package->config;
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (List));
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (LgSink) zip = NULL;
  g_autoptr (LgXlsx) workbook = NULL;

  g_array_set_clear_func (lists, list_clear);
  for (guint i = 0; i < package->whole_tables->len; i++)
    g_ptr_array_add (tables, lg_config_find_table (config, package->whole_tables->pdata[i]));
  if (tables->len == 0)
    return lg_refuse (error, _ ("A template is for whole tables. Select at least one."));
  for (guint i = 0; i < tables->len; i++)
    leave_out_of_table (config, tables->pdata[i], left_out);
  zip = lg_sink_open (package->project, path, LG_SINK_ZIP, NULL, error);
  if (zip == NULL)
    return FALSE;
  workbook = lg_xlsx_new (zip, LG_XLSX_MAX_ROWS);
  return write_sheets (
             &(Template){ config, tables, entries, lists,
                          lg_arena_printf (arena, "%s" LG_GUIDE_SHEET_SUFFIX, _ ("Lists")), arena,
                          workbook },
             error)
         && lg_sink_finish (zip, error);
}
