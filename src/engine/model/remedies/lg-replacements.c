/* What a wrong value was probably meant to be. */
#include "model/remedies/lg-value-remedies.h"

#include "model/lg-column-spelling.h"
#include "model/lg-model-private.h"
#include "value/lg-variants.h"

#define MAX_DISTINCT 100000
#define MAX_OFFERED 50
#define MAX_SLIPS 4
#define LETTERS_PER_SLIP 3
#define ROWS_PER_CANCEL_CHECK 4096

/* A number of slips up to MAX_SLIPS, or one of these. */
enum
{
  ONE_BEGINS_THE_OTHER = MAX_SLIPS + 1,
  UNLIKE,
};

typedef struct
{
  LgReplacement replacement;
  guint distance;
} Candidate;

typedef struct
{
  GPtrArray *candidates;
  GHashTable *by_value;
} Offer;

static void
candidate_free (gpointer data)
{
  g_free (((Candidate *) data)->replacement.value);
  g_free (data);
}

static Candidate *
ensure_candidate (Offer *offer, const char *value)
{
  Candidate *candidate = g_hash_table_lookup (offer->by_value, value);

  if (candidate != NULL)
    return candidate;
  candidate = g_new (Candidate, 1);
  *candidate = (Candidate){ { g_strdup (value) }, UNLIKE };
  g_ptr_array_add (offer->candidates, candidate);
  g_hash_table_insert (offer->by_value, candidate->replacement.value, candidate);
  return candidate;
}

static gboolean
has_finding (LgFindingList *findings, guint32 index, const char *column)
{
  guint32 first, n_findings = lg_finding_list_find_row (findings, index, &first);

  for (guint32 i = first; i < first + n_findings; i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, i, &finding);

      /* One without a column may be about a row whose cells have shifted. */
      if (finding.column == NULL || g_str_equal (finding.column, column))
        return TRUE;
    }
  return FALSE;
}

static gboolean
count_good_cells (Offer *offer, const char *name, const LgTableResult *result,
                  const LgListing *rows, GCancellable *cancellable, GError **error)
{
  guint column = lg_table_result_find_listed_column (result, name);
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rows));

  for (guint32 i = 0; column > 0 && i < lg_listing_get_n_rows (rows); i++)
    {
      const char *text;

      if (i % ROWS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      lg_listing_get_row (rows, i, cells);
      text = cells[column].text;
      if (cells[column].len > 0 && !has_finding (result->findings, i, name)
          && (offer->candidates->len < MAX_DISTINCT
              || g_hash_table_contains (offer->by_value, text)))
        ensure_candidate (offer, text)->replacement.count++;
    }
  return TRUE;
}

/* Both are folded. */
static guint
measure (const GString *wrong, const GString *right)
{
  LgCell first = { wrong->str, (guint32) wrong->len, 0 },
         second = { right->str, (guint32) right->len, 0 };
  guint limit = MIN (MAX_SLIPS, (guint) g_utf8_strlen (right->str, -1) / LETTERS_PER_SLIP);
  guint slips;

  if (wrong->len == 0 || right->len == 0 || lg_variant_numbers_differ (first, second))
    return UNLIKE;
  slips = lg_variant_distance (first, second, limit);
  if (slips <= limit)
    return slips;
  return strncmp (wrong->str, right->str, MIN (wrong->len, right->len)) == 0 ? ONE_BEGINS_THE_OTHER
                                                                             : UNLIKE;
}

static void
measure_all (Offer *offer, const char *value)
{
  g_autoptr (GString) wrong = g_string_new (NULL);
  g_autoptr (GString) right = g_string_new (NULL);

  lg_variant_fold (lg_cell_from_string (value), "", wrong);
  for (guint i = 0; i < offer->candidates->len; i++)
    {
      Candidate *candidate = offer->candidates->pdata[i];

      lg_variant_fold (lg_cell_from_string (candidate->replacement.value), "", right);
      candidate->distance = measure (wrong, right);
    }
}

static void
offer_if_readable (Offer *offer, const LgSpelling *spelling, const char *text)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;

  if (*text != '\0'
      && lg_spelling_parse (spelling, lg_cell_from_string (text), arena, &value) == LG_PROBLEM_NONE)
    ensure_candidate (offer, text)->distance = 1;
}

/* Other rows' numbers and dates say nothing of this one. But it may have letters for digits, as
 * 1O has, or words after it, as “5 pcs” has. */
static void
offer_mended (Offer *offer, const char *value, const LgSpelling *spelling)
{
  g_autofree char *digits = g_strdelimit (g_strdelimit (g_strdup (value), "Oo", '0'), "Il", '1');
  g_autofree char *start = g_strchomp (g_strndup (value, strcspn (value, " ")));

  if (strpbrk (value, "0123456789") != NULL && !g_str_equal (digits, value))
    offer_if_readable (offer, spelling, digits);
  if (!g_str_equal (start, value) && strpbrk (value + strlen (start), "0123456789") == NULL)
    offer_if_readable (offer, spelling, start);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = *(const Candidate *const *) a, *second = *(const Candidate *const *) b;

  if (first->distance != second->distance)
    return first->distance < second->distance ? -1 : 1;
  return (first->replacement.count < second->replacement.count)
         - (first->replacement.count > second->replacement.count);
}

GPtrArray *
lg_value_group_list_replacements (const LgValueGroup *group, const LgConfig *config,
                                  const LgTableResult *result, const LgListing *rows,
                                  GCancellable *cancellable, GError **error)
{
  const LgTable *table = lg_config_find_table (config, result->name);
  const LgColumn *column = lg_items_find (table->columns, group->column);
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);
  LgSpelling spelling = lg_column_get_spelling (column, table, 0);
  gboolean has_names = column->type == LG_TYPE_TEXT || column->type == LG_TYPE_BOOLEAN;
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (candidate_free);
  g_autoptr (GHashTable) by_value = g_hash_table_new (g_str_hash, g_str_equal);
  Offer offer = { candidates, by_value };

  for (guint i = 0; lookup != NULL && i < lookup->values->len; i++)
    ensure_candidate (&offer, lookup->values->pdata[i]);

  /* Another row's key would only make a repeat. */
  if (has_names && !column->unique
      && !(table->key->len == 1 && lg_table_is_key_column (table, column->name))
      && !count_good_cells (&offer, column->name, result, rows, cancellable, error))
    return NULL;
  if (group->value != NULL && has_names)
    measure_all (&offer, group->value);
  else if (group->value != NULL)
    offer_mended (&offer, group->value, &spelling);
  if (group->value != NULL)
    g_ptr_array_remove (candidates, g_hash_table_lookup (by_value, group->value));

  g_ptr_array_sort (candidates, compare_candidates);
  g_ptr_array_set_size (candidates, (int) MIN (candidates->len, MAX_OFFERED));
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = candidates->pdata[i];

      candidate->replacement.is_near = candidate->distance < UNLIKE;
    }
  return g_steal_pointer (&candidates);
}
