/* Which columns hold another sheet's keys. Small numbers are among any sheet's keys by chance, so
 * numbers also need a name that says so. */
#include "exchange/suggest/sheets/lg-sheets-private.h"

#include "value/types/lg-figures.h"

#include <glib/gi18n-lib.h>

/* The rest are the faults that the reference is there to find. */
#define SHARE_IF_NAMED 0.75
#define SHARE_IF_UNNAMED 0.9
#define FEWEST_VALUES_IF_UNNAMED 3
#define SHORTEST_STEM 3

#define ID_WORDS "id no nr number code key ref"
#define SUPERIOR_WORDS "parent manager boss supervisor reports"

typedef struct
{
  guint column;
  LgSuggestedSheet *parent;
  gboolean is_named;
  guint32 n_values;
  guint32 n_found;
} Candidate;

static const LgColumnProfile *
get_column (const LgSuggestedSheet *sheet, guint index)
{
  return &sheet->inspection->profile->columns[index];
}

/* Returns: (transfer full): the letters and digits of @name, in lower case. */
static char *
dup_letters (const char *name)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);
  GString *letters = g_string_new (NULL);

  for (const char *at = folded; *at != '\0'; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (letters, g_utf8_get_char (at));
  return g_string_free (letters, FALSE);
}

/* Whether @header is the sheet's name without a plural's ending, and at most a word such as ID. */
static gboolean
names_sheet (const char *header, const char *sheet)
{
  static const char *const endings[][2] = { { "", "" },  { "s", "" },  { "es", "" }, { "ies", "y" },
                                            { "n", "" }, { "en", "" }, { "e", "" } };
  g_autofree char *letters = dup_letters (header);
  g_autofree char *plural = dup_letters (sheet);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (plural, endings[i][0]))
      {
        g_autofree char *stem = g_strdup_printf (
            "%.*s%s", (int) (strlen (plural) - strlen (endings[i][0])), plural, endings[i][1]);
        const char *found = strlen (stem) >= SHORTEST_STEM ? g_strrstr (letters, stem) : NULL;

        if (found != NULL
            && (found[strlen (stem)] == '\0'
                || lg_header_has_word (found + strlen (stem), ID_WORDS)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
is_named_for (const LgSuggestedSheet *child, guint column, const LgSuggestedSheet *parent)
{
  const char *header = get_column (child, column)->name;
  const char *key = get_column (parent, (guint) parent->key)->name;
  g_autofree char *letters = dup_letters (header);
  g_autofree char *key_letters = dup_letters (key);

  if (child == parent)
    return lg_header_has_word (header, SUPERIOR_WORDS);

  /* Two sheets with the same key are told apart only by their names. */
  if ((int) column == child->key)
    return names_sheet (header, parent->name) && !names_sheet (header, child->name);
  return names_sheet (header, parent->name)
         || (g_str_has_suffix (letters, key_letters)
             && !lg_header_has_word (key_letters, ID_WORDS " name"));
}

static GArray *
list_candidates (const LgSuggestedSheet *child, const GPtrArray *sheets)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  for (guint column = 0; column < child->table->columns->len; column++)
    for (guint i = 0; i < sheets->len; i++)
      {
        LgSuggestedSheet *parent = sheets->pdata[i];
        const LgColumnProfile *own = get_column (child, column);
        Candidate candidate = { column, parent,
                                parent->keys != NULL && is_named_for (child, column, parent) };
        gboolean is_own_key = (int) column == child->key;

        if (parent->keys == NULL || (is_own_key && parent == child))
          continue;
        if (candidate.is_named
            || (!is_own_key && own->type == LG_TYPE_TEXT
                && own->n_distinct >= FEWEST_VALUES_IF_UNNAMED
                && get_column (parent, (guint) parent->key)->type == LG_TYPE_TEXT))
          g_array_append_val (candidates, candidate);
      }
  return candidates;
}

static gboolean
gather_keys (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  const LgSuggestedSheet *sheet = data;

  for (guint row = 0; row < batch->n_rows; row++)
    lg_key_set_add (sheet->keys, lg_batch_column (batch, (guint) sheet->key)[row]);
  return TRUE;
}

static gboolean
count_found (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  GArray *candidates = data;

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      const LgCell *cells = lg_batch_column (batch, candidate->column);

      for (guint row = 0; row < batch->n_rows; row++)
        if (cells[row].len > 0 && (batch->records[row].flags & LG_RECORD_BROKEN) == 0)
          {
            candidate->n_values++;
            candidate->n_found += lg_key_set_find (candidate->parent->keys, cells[row]) != LG_NO_ID;
          }
    }
  return TRUE;
}

static const Candidate *
choose (const GArray *candidates, guint column)
{
  const Candidate *best = NULL;

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *each = &g_array_index (candidates, Candidate, i);

      if (each->column == column && each->n_found > 0
          && each->n_found >= each->n_values * (each->is_named ? SHARE_IF_NAMED : SHARE_IF_UNNAMED)
          && (best == NULL || each->is_named > best->is_named
              || (each->is_named == best->is_named && each->n_found > best->n_found)))
        best = each;
    }
  return best;
}

/* The other sheet takes the place of a list of values. A column's constraints share one impact, so
 * a “required” that only warned becomes a rule. */
static void
refer (LgSuggestedSheet *child, LgColumn *column, LgSuggestedSheet *parent)
{
  const LgColumn *key = lg_table_get_column (parent->table, (guint) parent->key);

  g_ptr_array_remove (child->config->lookups,
                      lg_config_find_lookup (child->config, column->lookup));
  g_clear_pointer (&column->lookup, g_free);
  if (column->required && column->impact != LG_IMPACT_REMOVE_ROW)
    {
      g_autofree char *name = g_strconcat (column->name, " filled", NULL);
      g_autofree char *code = lg_table_make_code (child->table, name);
      LgRule *rule = lg_rule_new (&lg_not_empty_rule, code);

      rule->column = g_strdup (column->name);
      rule->impact = column->impact;
      g_ptr_array_add (child->table->rules, rule);
      column->required = FALSE;
    }
  column->impact = LG_IMPACT_REMOVE_ROW;
  column->reference_table = g_strdup (parent->table->name);
  column->reference_column = g_strdup (key->name);
  if (parent->table->key->len == 0)
    g_ptr_array_add (parent->table->key, g_strdup (key->name));
  parent->is_referred_to = TRUE;
}

static char *
dup_note (const LgSuggestedSheet *child, const LgColumn *column, const Candidate *reference)
{
  g_autofree char *n_found = lg_count_format_fixed (reference->n_found);
  g_autofree char *n_values = lg_count_format_fixed (reference->n_values);

  return g_strdup_printf (_ ("“%s” of “%s” refers to “%s”, which has %s of its %s values."),
                          column->name, child->table->name, reference->parent->table->name, n_found,
                          n_values);
}

gboolean
lg_sheets_add_references (GPtrArray *sheets, GPtrArray *notes, GCancellable *cancellable,
                          GError **error)
{
  for (guint i = 0; i < sheets->len; i++)
    {
      LgSuggestedSheet *sheet = sheets->pdata[i];

      sheet->keys = sheet->key >= 0 ? lg_key_set_new (sheet->inspection->profile->n_keys) : NULL;
      if (sheet->keys != NULL
          && !lg_reader_scan (sheet->reader, &(LgScan){ .merge = gather_keys, .data = sheet },
                              cancellable, error))
        return FALSE;
    }
  for (guint i = 0; i < sheets->len; i++)
    {
      LgSuggestedSheet *child = sheets->pdata[i];
      g_autoptr (GArray) candidates = list_candidates (child, sheets);

      if (candidates->len > 0
          && !lg_reader_scan (child->reader, &(LgScan){ .merge = count_found, .data = candidates },
                              cancellable, error))
        return FALSE;
      for (guint index = 0; index < child->table->columns->len; index++)
        {
          const Candidate *reference = choose (candidates, index);
          LgColumn *column = lg_table_get_column (child->table, index);

          if (reference == NULL)
            continue;
          refer (child, column, reference->parent);
          g_ptr_array_add (notes, dup_note (child, column, reference));
        }
    }
  return TRUE;
}
