/* Which sheets of a workbook hold the table. */
#include "read/lg-clean-private.h"
#include "read/workbook/lg-sheet-private.h"

#include <glib/gi18n-lib.h>

/* Enough for a sample, unless most are blank. */
#define ROWS_TO_PEEK 400

typedef struct
{
  LgWorkbook *workbook;
  LgReader *reader;
  int header_row;
  const char *const *expected; /* NULL if no table is known */
  GCancellable *cancellable;
  GArray *passed_over;
} Choice;

/* A sheet that has cells, by its first rows. */
typedef struct
{
  LgSheet *sheet;
  GArray *sample;
  GPtrArray *keys; /* of its headers, in order; without a header, of column_1 and so on */
  guint n_matches; /* with the table's columns */
} Candidate;

char *
lg_sheets_dup_names (const GPtrArray *sheets, const char *between)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < sheets->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? between : "",
                            ((LgSheet *) sheets->pdata[i])->name);
  return g_string_free (names, FALSE);
}

char *
lg_sheet_dup_header_key (const LgSampleRow *header, guint column)
{
  g_autofree char *name = NULL;

  if (header == NULL || column >= header->extent || header->cells[column] == NULL)
    return NULL;
  name = lg_cell_dup_string (lg_cell_trim (lg_cell_from_string (header->cells[column])));
  return lg_text_dup_header_key (name);
}

guint
lg_sheet_find_column (const LgSampleRow *header, const char *key)
{
  for (guint column = 0; column < header->extent; column++)
    {
      g_autofree char *own = lg_sheet_dup_header_key (header, column);

      if (g_strcmp0 (own, key) == 0)
        return column;
    }
  return header->extent;
}

/* By its name, else by its name in any case, else by its number. */
static LgSheet *
find_sheet (const LgWorkbook *workbook, const char *name)
{
  LgSheet *alike = NULL;
  guint64 number;

  for (guint i = 0; i < workbook->sheets->len; i++)
    {
      LgSheet *sheet = g_ptr_array_index (workbook->sheets, i);

      if (g_str_equal (sheet->name, name))
        return sheet;
      if (alike == NULL && lg_text_is_same_header (sheet->name, name))
        alike = sheet;
    }
  if (alike == NULL
      && g_ascii_string_to_unsigned (name, 10, 1, workbook->sheets->len, &number, NULL))
    return g_ptr_array_index (workbook->sheets, number - 1);
  return alike;
}

static void
candidate_clear (gpointer data)
{
  g_ptr_array_unref (((Candidate *) data)->keys);
  g_array_unref (((Candidate *) data)->sample);
}

static GArray *
sample_cells (const Choice *choice, const LgSheetCells *cells)
{
  LgSheetRows rows = { cells, choice->workbook->strings, 0, lg_row_list_get_n_rows (cells->rows) };

  return lg_sheet_rows_sample (&rows, MAX (choice->header_row, 0));
}

/* A sheet that will not be read must not cost the time to parse it whole. */
static GArray *
sample_sheet (const Choice *choice, LgSheet *sheet, gboolean is_likely, GError **error)
{
  if (sheet->cells != NULL)
    return sample_cells (choice, sheet->cells);
  if (!is_likely)
    {
      g_autoptr (LgSheetCells) first = lg_workbook_peek_sheet (
          choice->workbook, sheet, ROWS_TO_PEEK, choice->cancellable, error);
      g_autoptr (GArray) sample = first != NULL ? sample_cells (choice, first) : NULL;

      if (first == NULL || !first->has_more || lg_sample_is_full (sample, 0))
        return g_steal_pointer (&sample);
    }
  return lg_workbook_load_sheet (choice->workbook, sheet, choice->cancellable, error)
             ? sample_cells (choice, sheet->cells)
             : NULL;
}

static guint
find_header (const Choice *choice, const GArray *sample)
{
  return choice->header_row > 0 ? 0 : lg_sample_find_header (sample, choice->expected);
}

static GPtrArray *
list_keys (const Choice *choice, const GArray *sample)
{
  GPtrArray *keys = g_ptr_array_new_with_free_func (g_free);
  const LgSampleRow *header;

  for (guint i = 0; i < sample->len && choice->header_row == 0; i++)
    while (keys->len < lg_sample_get (sample, i)->extent)
      {
        g_autofree char *name = g_strdup_printf ("column_%u", keys->len + 1);

        g_ptr_array_add (keys, lg_text_dup_header_key (name));
      }
  if (choice->header_row == 0)
    return keys;
  header = lg_sample_get (sample, find_header (choice, sample));
  for (guint column = 0; column < header->extent; column++)
    if (header->cells[column] != NULL)
      g_ptr_array_add (keys, lg_sheet_dup_header_key (header, column));
  return keys;
}

/* Lists the sheets that are shown and have cells; at most @most of them. */
static GArray *
list_candidates (const Choice *choice, guint most, GError **error)
{
  const GPtrArray *sheets = choice->workbook->sheets;
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  g_array_set_clear_func (candidates, candidate_clear);
  for (guint i = 0; i < sheets->len && candidates->len < most; i++)
    {
      Candidate candidate = { sheets->pdata[i] };
      g_autoptr (GArray) sample = NULL;

      if (candidate.sheet->is_hidden || lg_sheet_is_guide (candidate.sheet))
        continue;
      if ((sample = sample_sheet (choice, candidate.sheet, candidates->len == 0, error)) == NULL)
        return NULL;
      if (sample->len == 0)
        continue;
      candidate.keys = list_keys (choice, sample);
      candidate.sample = g_steal_pointer (&sample);
      g_array_append_val (candidates, candidate);
    }
  return g_steal_pointer (&candidates);
}

static gboolean
has_key (const Candidate *candidate, const char *key)
{
  return g_ptr_array_find_with_equal_func (candidate->keys, key, g_str_equal, NULL);
}

/* Returns: the keys of the table's columns, which are the first sheet's if no table is known. */
static GHashTable *
index_columns (const Choice *choice, const Candidate *first)
{
  GHashTable *columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; choice->expected != NULL && choice->expected[i] != NULL; i++)
    g_hash_table_add (columns, lg_text_dup_header_key (choice->expected[i]));
  for (guint i = 0; choice->expected == NULL && i < first->keys->len; i++)
    g_hash_table_add (columns, g_strdup (first->keys->pdata[i]));
  return columns;
}

/* Returns: the first of those with the most of the table's columns. */
static const Candidate *
find_best (GArray *candidates, GHashTable *columns)
{
  const Candidate *best = &g_array_index (candidates, Candidate, 0);

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);

      for (guint k = 0; k < candidate->keys->len; k++)
        candidate->n_matches += g_hash_table_contains (columns, candidate->keys->pdata[k]);
      if (candidate->n_matches > best->n_matches)
        best = candidate;
    }
  return best;
}

/* Returns: how the cells look below the header with this @key, which the sheet has. */
static LgLook
find_look (const Choice *choice, const Candidate *candidate, const char *key)
{
  guint index = find_header (choice, candidate->sample);
  const LgSampleRow *header = lg_sample_get (candidate->sample, index);
  g_autofree guint8 *looks = lg_sample_dup_looks (candidate->sample, index + 1, header->extent);

  return looks[lg_sheet_find_column (header, key)];
}

/* Sheets about other things share some columns, such as “id” and “name”. One with fewer than the
 * best is therefore the table's only if it has the first, which is mostly the key, and either
 * nearly all of them, or most and then nothing else, or keys that look the same. */
static gboolean
holds_same_table (const Choice *choice, const Candidate *other, const Candidate *best,
                  GHashTable *columns)
{
  gboolean has_own = FALSE;
  guint first = 0;
  const char *key;

  if (other == best)
    return TRUE;
  if (choice->header_row == 0)
    return other->keys->len == best->keys->len;
  if (other->n_matches == 0 || other->n_matches == best->n_matches)
    return other->n_matches > 0;
  while (!g_hash_table_contains (columns, best->keys->pdata[first]))
    first++;
  for (guint k = 0; k < other->keys->len && !has_own; k++)
    has_own = !has_key (best, other->keys->pdata[k])
              && !g_hash_table_contains (columns, other->keys->pdata[k]);
  key = best->keys->pdata[first];
  return has_key (other, key) && 2 * other->n_matches > best->n_matches
         && (!has_own || 4 * other->n_matches >= 3 * best->n_matches
             || find_look (choice, other, key) == find_look (choice, best, key));
}

/* A table that outgrows its sheet may go on in another without a header. Words alone, or one
 * number beside a label, do not show that. */
static gboolean
continues_table (const Choice *choice, const Candidate *other, const Candidate *best)
{
  guint header = find_header (choice, best->sample);
  guint width = lg_sample_get (best->sample, header)->extent;
  const LgSampleRow *first = lg_sample_get (other->sample, 0);
  g_autofree guint8 *looks = lg_sample_dup_looks (best->sample, header + 1, width);
  g_autofree guint8 *own_looks = lg_sample_dup_looks (other->sample, 0, width);
  LgLikeness likeness = { 0 };

  if (first->extent > width
      || 2 * first->n_filled <= lg_sample_get (best->sample, header)->n_filled)
    return FALSE;
  for (guint column = 0; column < first->extent; column++)
    {
      if (first->cells[column] != NULL && own_looks[column] != looks[column])
        return FALSE;
      lg_likeness_add (&likeness, looks[column], lg_sample_row_get_cell (first, column));
    }
  return likeness.n_unlike == 0 && likeness.n_alike > (first->n_filled > 2 ? 0 : 1);
}

static gboolean
check_continuations (const Choice *choice, const GArray *candidates, const Candidate *best,
                     GError **error)
{
  const Candidate *end = &g_array_index (candidates, Candidate, candidates->len);

  for (const Candidate *other = end - candidates->len; other < end && choice->header_row != 0;
       other++)
    if (other != best && other->n_matches == 0 && continues_table (choice, other, best))
      return lg_fail (
          error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
          _ ("%s: the sheet “%s” has no header, but its rows look like those of “%s”. Give it the "
             "header and set “sheet” to “*”, or name the one sheet to read."),
          choice->reader->name, other->sheet->name, best->sheet->name);
  return TRUE;
}

static GPtrArray *
list_hidden (const LgWorkbook *workbook)
{
  GPtrArray *hidden = g_ptr_array_new ();

  for (guint i = 0; i < workbook->sheets->len; i++)
    if (((LgSheet *) workbook->sheets->pdata[i])->is_hidden)
      g_ptr_array_add (hidden, workbook->sheets->pdata[i]);
  return hidden;
}

/* No sheet that is shown has rows to read. */
static gboolean
choose_empty (const Choice *choice, GPtrArray *chosen, GError **error)
{
  g_autoptr (GPtrArray) hidden = list_hidden (choice->workbook);
  g_autofree char *names = lg_sheets_dup_names (hidden, "”, “");

  if (hidden->len == 0)
    g_ptr_array_add (chosen, choice->workbook->sheets->pdata[0]);
  else
    g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                 _ ("%s has no rows on a sheet that is shown. To read a hidden sheet, set “sheet” "
                    "to its name: “%s”."),
                 choice->reader->name, names);
  return hidden->len == 0;
}

static gboolean
choose_by_columns (const Choice *choice, gboolean wants_all, GPtrArray *chosen, GError **error)
{
  g_autoptr (GArray) candidates =
      list_candidates (choice, wants_all || choice->expected != NULL ? G_MAXUINT : 1, error);
  g_autoptr (GHashTable) columns = NULL;
  g_autofree char *names = NULL;
  const Candidate *best;

  if (candidates == NULL || candidates->len == 0)
    return candidates != NULL && choose_empty (choice, chosen, error);
  columns = index_columns (choice, &g_array_index (candidates, Candidate, 0));
  best = find_best (candidates, columns);
  if (!check_continuations (choice, candidates, best, error))
    return FALSE;
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *other = &g_array_index (candidates, Candidate, i);

      if (holds_same_table (choice, other, best, columns))
        g_ptr_array_add (chosen, other->sheet);
      else
        g_array_append_vals (choice->passed_over,
                             &(LgPassedOver){ other->sheet, g_array_ref (other->sample) }, 1);
    }
  if (chosen->len == 1 || wants_all)
    return TRUE;
  names = lg_sheets_dup_names (chosen, "”, “");
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                  _ ("%s has the table’s columns on several sheets: “%s”. Set “sheet” to one of "
                     "them, or to “*” for all."),
                  choice->reader->name, names);
}

/* With no table known, the first sheet was taken. One that cannot be read is no twin. */
static void
look_for_twins (const Choice *choice)
{
  g_autoptr (GArray) candidates = list_candidates (choice, G_MAXUINT, NULL);
  g_autoptr (GPtrArray) twins = g_ptr_array_new ();
  g_autoptr (GHashTable) columns = NULL;
  g_autofree char *names = NULL;
  const Candidate *first;

  if (candidates == NULL || candidates->len < 2)
    return;
  first = &g_array_index (candidates, Candidate, 0);
  columns = index_columns (choice, first);
  find_best (candidates, columns);
  for (const Candidate *other = first + 1; other < first + candidates->len; other++)
    if (holds_same_table (choice, other, first, columns))
      g_ptr_array_add (twins, other->sheet);
  if (twins->len == 0)
    return;
  choice->reader->layout.has_twin_sheets = TRUE;
  names = lg_sheets_dup_names (twins, "”, “");
  lg_reader_add_note (choice->reader,
                      _ ("The same columns are also on “%s”. Set “sheet” to “*” to read them all."),
                      names);
}

static gboolean
choose_by_name (const Choice *choice, const char *name, GPtrArray *chosen, GError **error)
{
  LgSheet *sheet = find_sheet (choice->workbook, name);
  g_autofree char *names = lg_sheets_dup_names (choice->workbook->sheets, "”, “");

  if (sheet != NULL)
    g_ptr_array_add (chosen, sheet);
  else
    g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                 _ ("%s has no sheet called “%s”. Set “sheet” to one of “%s”."),
                 choice->reader->name, name, names);
  return sheet != NULL;
}

static void
note_choice (const Choice *choice, const GPtrArray *chosen)
{
  g_autoptr (GPtrArray) hidden = list_hidden (choice->workbook);
  g_autofree char *hidden_names = lg_sheets_dup_names (hidden, "”, “");
  g_autofree char *names = lg_sheets_dup_names (chosen, "”, “");

  if (chosen->len > 1)
    lg_reader_add_note (choice->reader, _ ("The sheets “%s” were read, in this order."), names);
  else if (choice->workbook->sheets->len > 1)
    lg_reader_add_note (choice->reader, _ ("The sheet “%s” was read. Set “sheet” to read another."),
                        names);
  if (hidden->len > 0)
    lg_reader_add_note (choice->reader,
                        ngettext ("The hidden sheet “%s” was not read.",
                                  "The hidden sheets “%s” were not read.", hidden->len),
                        hidden_names);
}

GPtrArray *
lg_workbook_choose_sheets (LgWorkbook *workbook, LgReader *reader, const LgReadSettings *settings,
                           const char *const *expected, GArray *passed_over,
                           GCancellable *cancellable, GError **error)
{
  Choice choice = { workbook,
                    reader,
                    settings->header_row,
                    expected != NULL && *expected != NULL ? expected : NULL,
                    cancellable,
                    passed_over };
  gboolean wants_all = g_strcmp0 (settings->sheet, LG_EVERY_SHEET) == 0;
  gboolean is_named = settings->sheet != NULL && !wants_all;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  if (is_named ? !choose_by_name (&choice, settings->sheet, chosen, error)
               : !choose_by_columns (&choice, wants_all, chosen, error))
    return NULL;
  for (guint i = 0; i < chosen->len; i++)
    if (!lg_workbook_load_sheet (workbook, chosen->pdata[i], cancellable, error))
      return NULL;
  if (!is_named)
    note_choice (&choice, chosen);
  if (settings->sheet == NULL && choice.expected == NULL && workbook->sheets->len > 1)
    look_for_twins (&choice);
  return g_steal_pointer (&chosen);
}
