/* Finds the sheets that are dictionaries, their headers, and the table of each entry. */
#include "exchange/formats/template/lg-dictionary-private.h"

#include <glib/gi18n-lib.h>

#define MAX_TITLE_ROWS 20
#define ANY_SHEET                                                                                  \
  "(sheet|tabelle|feuil|hoja)\\d*|(data)?dictionary|fields?(list)?|columns|schema|spec(ification)" \
  "?"                                                                                              \
  "|layout|definitions|datenwörterbuch|felder|spalten"

typedef struct
{
  LgSheetText *sheet;
  guint header;              /* an index among its rows */
  int columns[LG_N_ASPECTS]; /* -1 for an aspect that it lacks */
  guint n_aspects;
} Layout;

static const LgTextRow *
get_row (const Layout *layout, guint index)
{
  return &g_array_index (layout->sheet->rows, LgTextRow, index);
}

static Layout
read_header (LgSheetText *sheet, guint index)
{
  Layout layout = { sheet, index };

  memset (layout.columns, -1, sizeof layout.columns);
  for (guint column = 0; column < sheet->width; column++)
    {
      int aspect = lg_words_find_aspect (get_row (&layout, index)->cells[column]);

      if (aspect >= 0 && layout.columns[aspect] < 0)
        {
          layout.columns[aspect] = (int) column;
          layout.n_aspects++;
        }
    }
  return layout;
}

/* Rows of data may well be headed “name” and “type” too, but their types are not ours. */
static gboolean
is_dictionary (const Layout *layout)
{
  const int *columns = layout->columns;
  guint n_known = 0, n_unknown = 0;

  if (layout->n_aspects < 2 || (columns[LG_ASPECT_COLUMN] < 0 && columns[LG_ASPECT_NAME] < 0))
    return FALSE;
  for (guint i = layout->header + 1;
       columns[LG_ASPECT_TYPE] >= 0 && i < MIN (layout->sheet->rows->len, 100); i++)
    {
      const char *type = get_row (layout, i)->cells[columns[LG_ASPECT_TYPE]];

      if (*type != '\0')
        ++*(lg_words_find_type (type) >= 0 ? &n_known : &n_unknown);
    }
  return layout->header + 1 < layout->sheet->rows->len
         && (columns[LG_ASPECT_COLUMN] >= 0 || columns[LG_ASPECT_REQUIRED] >= 0
             || n_known > n_unknown);
}

static GArray *
find_layouts (const GPtrArray *sheets)
{
  GArray *layouts = g_array_new (FALSE, FALSE, sizeof (Layout));

  for (guint s = 0; s < sheets->len; s++)
    {
      LgSheetText *sheet = sheets->pdata[s];
      Layout best = { 0 };

      for (guint i = 0; i < MIN (sheet->rows->len, MAX_TITLE_ROWS); i++)
        {
          Layout layout = read_header (sheet, i);

          if (is_dictionary (&layout) && layout.n_aspects > best.n_aspects)
            best = layout;
        }
      if (best.n_aspects > 0 && best.columns[LG_ASPECT_COLUMN] < 0)
        best.columns[LG_ASPECT_COLUMN] = best.columns[LG_ASPECT_NAME];
      best.columns[LG_ASPECT_NAME] = -1;
      if (best.n_aspects > 0)
        g_array_append_val (layouts, best);

      /* What follows a template's dictionary is its lists, whatever they are called. */
      if (best.n_aspects > 0 && sheet->name != NULL
          && g_str_has_suffix (sheet->name, LG_GUIDE_SHEET_SUFFIX))
        break;
    }
  return layouts;
}

static const char *
name_row (const Layout *layout, guint index, LgArena *arena)
{
  guint32 number = get_row (layout, index)->number;

  return layout->sheet->name != NULL
             ? lg_arena_printf (arena, _ ("Sheet “%s”, row %u"), layout->sheet->name, number)
             : lg_arena_printf (arena, _ ("Row %u"), number);
}

static void
list_unknown_headers (const LgDictionary *dictionary, const Layout *layout, LgArena *arena)
{
  for (guint column = 0; column < layout->sheet->width; column++)
    {
      gboolean is_known = FALSE, has_cells = FALSE;

      for (guint aspect = 0; aspect < LG_N_ASPECTS; aspect++)
        is_known |= layout->columns[aspect] == (int) column;
      for (guint i = layout->header + 1; i < layout->sheet->rows->len; i++)
        has_cells |= *get_row (layout, i)->cells[column] != '\0';
      if (has_cells && !is_known)
        lg_leave_out (dictionary->file->left_out,
                      _ ("%s: the header “%s” was not understood, so the cells below it were not "
                         "read."),
                      name_row (layout, layout->header, arena),
                      get_row (layout, layout->header)->cells[column]);
    }
}

static const char *
get_cell (const Layout *layout, guint index, LgAspect aspect, LgArena *arena)
{
  static const char *const blanks[] = { "-", "–", "—", "n/a", "N/A", NULL };
  const char *text;
  LgCell trimmed;

  if (layout->columns[aspect] < 0)
    return NULL;
  text = get_row (layout, index)->cells[layout->columns[aspect]];
  trimmed = lg_text_trim (lg_cell_from_string (text));
  if (aspect == LG_ASPECT_PATTERN && trimmed.len > 0 && !g_strv_contains (blanks, text))
    return text;
  text = lg_arena_printf (arena, "%.*s", (int) trimmed.len, trimmed.len > 0 ? trimmed.text : "");
  return aspect > LG_ASPECT_DESCRIPTION && g_strv_contains (blanks, text) ? "" : text;
}

static gpointer
find_alike (const GPtrArray *items, const char *name)
{
  gpointer found = lg_items_find (items, name);

  for (guint i = 0; i < items->len && found == NULL; i++)
    if (lg_text_is_same_header (lg_item_get_name (items->pdata[i]), name))
      found = items->pdata[i];
  return found;
}

static LgTable *
ensure_table (const LgDictionary *dictionary, const char *name)
{
  const LgConfig *base = dictionary->file->base;
  const LgTable *own = base != NULL ? find_alike (base->tables, name) : NULL;
  LgTable *table =
      lg_items_find_any_case (dictionary->config->tables, own != NULL ? own->name : name);

  if (table == NULL)
    {
      table = own != NULL ? lg_table_copy (own) : lg_table_new (name);
      g_ptr_array_add (dictionary->config->tables, table);
    }
  return table;
}

/* Returns: FALSE if an earlier entry has the column. */
static gboolean
ensure_column (LgEntry *entry, GHashTable *seen)
{
  const char *name = entry->cells[LG_ASPECT_COLUMN];

  entry->column = find_alike (entry->table->columns, name);
  if (entry->column == NULL)
    {
      entry->column = lg_column_new (name, LG_TYPE_TEXT);
      g_ptr_array_add (entry->table->columns, entry->column);
    }
  return g_hash_table_add (seen, entry->column);
}

/* A sentence that @stands_alone in its row is a note, such as “* must be filled in”. */
static gboolean
names_column (const char *text, gboolean stands_alone)
{
  return *text != '\0'
         && !(stands_alone && g_regex_match_simple ("^\\W|[.:!]$|^(\\S+\\s+){4}", text, 0, 0));
}

static void
add_entries (LgDictionary *dictionary, const Layout *layout, const char *table, GArray *entries,
             GHashTable *seen, LgArena *arena)
{
  for (guint i = layout->header + 1; i < layout->sheet->rows->len; i++)
    {
      LgEntry entry = { dictionary, name_row (layout, i, arena) };
      guint n_filled = 0;

      for (guint aspect = 0; aspect < LG_N_ASPECTS; aspect++)
        {
          entry.cells[aspect] = get_cell (layout, i, aspect, arena);
          n_filled += aspect != LG_ASPECT_TABLE && entry.cells[aspect] != NULL
                      && *entry.cells[aspect] != '\0';
        }
      if (entry.cells[LG_ASPECT_TABLE] != NULL && *entry.cells[LG_ASPECT_TABLE] != '\0')
        table = entry.cells[LG_ASPECT_TABLE];
      if (n_filled == 0
          || g_strv_equal ((const char *const *) get_row (layout, i)->cells,
                           (const char *const *) get_row (layout, layout->header)->cells))
        continue;
      if (names_column (entry.cells[LG_ASPECT_COLUMN], n_filled == 1))
        entry.table = ensure_table (dictionary, table);
      if (entry.table == NULL || !ensure_column (&entry, seen))
        {
          lg_leave_out (dictionary->file->left_out,
                        _ ("%s was not read: it names no column, or the same as an earlier row."),
                        entry.place);
          continue;
        }
      lg_entry_read_column (&entry);
      g_array_append_val (entries, entry);
    }
}

static int
compare_key_ranks (gconstpointer a, gconstpointer b)
{
  return (int) ((*(LgEntry *const *) a)->key_rank - (*(LgEntry *const *) b)->key_rank);
}

/* A dictionary that marks no key leaves the project's. */
static void
set_key (LgTable *table, GArray *entries)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++)
    {
      LgEntry *entry = &g_array_index (entries, LgEntry, i);

      if (entry->table == table && entry->key_rank > 0)
        g_ptr_array_add (parts, entry);
    }
  g_ptr_array_sort (parts, compare_key_ranks);
  if (parts->len > 0)
    g_ptr_array_set_size (table->key, 0);
  for (guint i = 0; i < parts->len; i++)
    g_ptr_array_add (table->key, g_strdup (((LgEntry *) parts->pdata[i])->column->name));
}

/* What the dictionary does not have is not part of the import, and so stays or is pruned. */
static void
keep_only_what_was_read (const LgDictionary *dictionary, LgTable *table, GHashTable *seen)
{
  g_autoptr (GPtrArray) unread = g_ptr_array_new ();

  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRule *rule = table->rules->pdata[i];

      if (g_hash_table_contains (dictionary->rules, rule))
        continue;
      g_ptr_array_add (unread, rule);
      if (lg_dictionary_holds_rule (table, rule)
          && g_hash_table_contains (seen, lg_items_find (table->columns, rule->column)))
        lg_leave_out (dictionary->file->left_out,
                      _ ("The dictionary does not have the rule “%s” of “%s”. It stays, unless "
                         "you have the import remove rules that the file lacks."),
                      rule->code, table->name);
    }
  for (guint i = 0; i < unread->len; i++)
    g_ptr_array_remove (table->rules, unread->pdata[i]);
  g_ptr_array_set_size (table->guards, 0);
  g_ptr_array_set_size (table->checks, 0);
}

static void
read_layouts (LgDictionary *dictionary, const GArray *layouts)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (LgEntry));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree char *stem = lg_rules_file_dup_stem (dictionary->file);
  const GPtrArray *tables = dictionary->config->tables;

  for (guint i = 0; i < layouts->len; i++)
    {
      const Layout *layout = &g_array_index (layouts, Layout, i);
      const char *name = layout->sheet->name;
      gboolean names_table =
          name != NULL && (layouts->len > 1 || !lg_words_match (name, ANY_SHEET));

      g_hash_table_add (dictionary->used_sheets, layout->sheet);
      list_unknown_headers (dictionary, layout, arena);
      add_entries (dictionary, layout, names_table ? name : stem, entries, seen, arena);
    }
  for (guint i = 0; i < tables->len; i++)
    set_key (tables->pdata[i], entries);
  for (guint i = 0; i < entries->len; i++)
    lg_entry_read_rules (&g_array_index (entries, LgEntry, i));
  for (guint i = 0; i < tables->len; i++)
    keep_only_what_was_read (dictionary, tables->pdata[i], seen);
}

/* The rows of a template that has been filled in are not even read. */
static GPtrArray *
list_sheets (LgExtract *extract, GError **error)
{
  g_autoptr (GPtrArray) guides = lg_extract_list_sheet_texts (extract, TRUE, error);
  g_autoptr (GArray) layouts = guides != NULL ? find_layouts (guides) : NULL;

  return layouts == NULL || layouts->len > 0 ? g_steal_pointer (&guides)
                                             : lg_extract_list_sheet_texts (extract, FALSE, error);
}

JsonNode *
lg_dictionary_read (const LgRulesFile *file, GError **error)
{
  g_autoptr (LgExtract) extract = lg_extract_open (file->path, NULL, error);
  g_autoptr (GPtrArray) sheets = extract != NULL ? list_sheets (extract, error) : NULL;
  g_autoptr (GArray) layouts = sheets != NULL ? find_layouts (sheets) : NULL;
  g_autoptr (GHashTable) used_sheets = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) rules = g_hash_table_new (NULL, NULL);
  g_autoptr (LgConfig) config = lg_config_new ();

  if (sheets == NULL)
    return NULL;
  read_layouts (&(LgDictionary){ file, sheets, used_sheets, config, rules }, layouts);
  if (config->tables->len == 0)
    {
      lg_refuse (error,
                 _ ("%s holds no rules that Loadgate knows. A data dictionary has a row for each "
                    "column, under headers such as Column, Type and Required."),
                 file->path);
      return NULL;
    }
  for (guint i = 0; i < sheets->len; i++)
    {
      const LgSheetText *sheet = sheets->pdata[i];

      if (sheet->rows->len > 0 && !g_hash_table_contains (used_sheets, sheet)
          && !g_str_has_suffix (sheet->name, LG_GUIDE_SHEET_SUFFIX))
        lg_leave_out (file->left_out, _ ("The sheet “%s” is no data dictionary, and was not read."),
                      sheet->name);
    }
  return lg_config_to_json (config);
}
