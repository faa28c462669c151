/* Which changes count, once case, small differences and the spelling of numbers are set aside. */
#include "exchange/compare/lg-compare-private.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-transitions.h"
#include "value/types/lg-rational-private.h"

/* A row of either file or of both. */
typedef struct
{
  guint32 rows[2];
  guint32 index;
} Match;

typedef struct
{
  const LgSifting *sifting;
  const LgChangeSet *sources[2]; /* where each side's rows are */
  guint n_columns;
  LgChangeSet *set;
  LgRowList *updates; /* a row for each of the set's changes, until they are sorted */
  const int *difference_of;
  LgArena *arena;
  LgCell *cells[2], *numbers[2], *update;
  mpq_t left, right;
} Sieve;

void
lg_sifting_get_row (const LgSifting *sifting, const LgChangeSet *set, guint32 row, guint side,
                    LgArena *arena, LgCell *cells, LgCell *numbers)
{
  lg_row_list_get (set->rows, row, cells);
  for (guint i = 0; i < sifting->table->columns->len; i++)
    {
      const LgComparedColumn *column = &sifting->columns[i];

      numbers[i] = column->has_numbers ? cells[i] : LG_CELL_NULL;
      if (numbers[i].text == NULL || set->types[i] != LG_TYPE_TEXT)
        continue;
      if (lg_spelling_parse (&column->spellings[side], cells[i], arena, &numbers[i])
          == LG_PROBLEM_NONE)
        cells[i] = numbers[i];
      else
        numbers[i] = LG_CELL_NULL;
    }
}

static void
read_side (Sieve *sieve, const Match *match, guint side)
{
  lg_sifting_get_row (sieve->sifting, sieve->sources[side], match->rows[side], side, sieve->arena,
                      sieve->cells[side], sieve->numbers[side]);
}

static LgCell
fold (Sieve *sieve, LgCell cell)
{
  return sieve->sifting->ignores_case && cell.text != NULL ? lg_text_fold (cell, sieve->arena)
                                                           : cell;
}

static LgCell
pack_key (Sieve *sieve, const Match *match, guint side)
{
  const LgChangeSet *set = sieve->set;
  LgCell *parts;
  char *packed;

  lg_arena_reset (sieve->arena);
  read_side (sieve, match, side);
  parts = lg_arena_array (sieve->arena, LgCell, set->n_key);
  for (guint i = 0; i < set->n_key; i++)
    {
      parts[i] = fold (sieve, sieve->cells[side][set->key[i]]);
      parts[i].flags = 0;
    }
  packed = lg_arena_alloc (sieve->arena, lg_row_measure (parts, set->n_key));
  return (LgCell){ packed, (guint32) lg_row_pack (parts, set->n_key, packed), 0 };
}

static GArray *
list_matches (const LgSifting *sifting)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (Match));

  for (guint side = sifting->table->key->len > 0 ? LG_LATER : LG_EARLIER; side <= LG_LATER; side++)
    for (guint i = 0; i < sifting->sets[side]->changes->len; i++)
      {
        const LgChange *change = &g_array_index (sifting->sets[side]->changes, LgChange, i);
        Match match = { { change->old_values, change->new_values }, change->index };

        if (side == LG_EARLIER)
          match = (Match){ { change->new_values, LG_NO_ID }, LG_NO_ID };
        g_array_append_val (matches, match);
      }
  return matches;
}

/* Gives each added row a deleted one whose key is as good as its own, if one is left. */
static void
pair_up (Sieve *sieve, GArray *matches)
{
  g_autoptr (LgKeySet) keys = lg_key_set_new (0);
  g_autofree guint32 *first = g_new (guint32, matches->len); /* by key */
  g_autofree guint32 *next = g_new (guint32, matches->len);

  for (guint32 i = matches->len; i-- > 0;)
    if (g_array_index (matches, Match, i).rows[LG_LATER] == LG_NO_ID)
      {
        guint32 n_keys = lg_key_set_get_size (keys);
        guint32 id =
            lg_key_set_add (keys, pack_key (sieve, &g_array_index (matches, Match, i), LG_EARLIER));

        next[i] = id < n_keys ? first[id] : LG_NO_ID;
        first[id] = i;
      }
  for (guint32 i = 0; i < matches->len && lg_key_set_get_size (keys) > 0; i++)
    {
      Match *added = &g_array_index (matches, Match, i), *deleted;
      guint32 id = added->rows[LG_EARLIER] == LG_NO_ID && added->rows[LG_LATER] != LG_NO_ID
                       ? lg_key_set_find (keys, pack_key (sieve, added, LG_LATER))
                       : LG_NO_ID;

      if (id == LG_NO_ID || first[id] == LG_NO_ID)
        continue;
      deleted = &g_array_index (matches, Match, first[id]);
      added->rows[LG_EARLIER] = deleted->rows[LG_EARLIER];
      deleted->rows[LG_EARLIER] = LG_NO_ID;
      first[id] = next[first[id]];
    }
}

/* Returns: whether the two cells of @column differ, and then notes by how much. */
static gboolean
differs (Sieve *sieve, guint column)
{
  LgCell earlier = sieve->numbers[LG_EARLIER][column], later = sieve->numbers[LG_LATER][column];
  LgCell difference;

  if (lg_cell_equal (fold (sieve, sieve->cells[LG_EARLIER][column]),
                     fold (sieve, sieve->cells[LG_LATER][column])))
    return FALSE;
  if (earlier.text == NULL || later.text == NULL || sieve->difference_of[column] < 0)
    return TRUE;
  lg_rational_set_canonical (sieve->left, later, sieve->arena);
  lg_rational_set_canonical (sieve->right, earlier, sieve->arena);
  mpq_sub (sieve->left, sieve->left, sieve->right);
  difference = lg_rational_to_canonical (sieve->left, sieve->arena);
  if (sieve->sifting->tolerance.text != NULL)
    {
      mpq_abs (sieve->left, sieve->left);
      lg_rational_set_canonical (sieve->right, sieve->sifting->tolerance, sieve->arena);
      if (mpq_cmp (sieve->left, sieve->right) <= 0)
        return FALSE;
    }
  sieve->update[sieve->difference_of[column]] = difference;
  return TRUE;
}

static void
sift_match (Sieve *sieve, const Match *match, LgRowCounts *counts)
{
  gboolean was = match->rows[LG_EARLIER] != LG_NO_ID, is = match->rows[LG_LATER] != LG_NO_ID;
  LgChange change = { .index = match->index, .new_values = LG_NO_ID, .old_values = LG_NO_ID };
  gboolean counts_as_change = was != is;

  lg_arena_reset (sieve->arena);
  memset (sieve->update, 0, lg_row_list_get_n_cells (sieve->updates) * sizeof (LgCell));
  if (was)
    read_side (sieve, match, LG_EARLIER);
  if (is)
    read_side (sieve, match, LG_LATER);
  for (guint i = 0; was && is && i < sieve->n_columns; i++)
    {
      LgCell later = sieve->cells[LG_LATER][i];

      if (differs (sieve, i))
        counts_as_change = TRUE;
      else
        sieve->cells[LG_EARLIER][i] = later;
      sieve->update[i] =
          later.text != NULL ? lg_value_display (sieve->set->types[i], later) : later;
    }
  counts->unchanged += was && !counts_as_change;
  if (!counts_as_change)
    return;
  counts->added += !was;
  counts->deleted += !is;
  counts->updated += was && is;
  change.kind = !was ? LG_CHANGE_ADDED : is ? LG_CHANGE_UPDATED : LG_CHANGE_DELETED;
  /* Nothing is stored, so this can say where the change's differences are. */
  change.rowid = lg_row_list_append (sieve->updates, sieve->update);
  if (was)
    change.old_values = lg_row_list_append (sieve->set->rows, sieve->cells[LG_EARLIER]);
  if (is)
    change.new_values = lg_row_list_append (sieve->set->rows, sieve->cells[LG_LATER]);
  g_array_append_val (sieve->set->changes, change);
}

typedef struct
{
  const LgChangeSet *set;
  LgCell *keys; /* by rowid */
} Order;

static int
compare_changes (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  const LgChangeSet *set = order->set;
  const LgCell *a = order->keys + ((const LgChange *) first)->rowid * set->n_key;
  const LgCell *b = order->keys + ((const LgChange *) second)->rowid * set->n_key;
  int sign = 0;

  for (guint i = 0; sign == 0 && i < set->n_key; i++)
    if (a[i].text == NULL || b[i].text == NULL)
      sign = (a[i].text == NULL) - (b[i].text == NULL);
    else if (set->types[set->key[i]] == LG_TYPE_TEXT)
      sign = strverscmp (a[i].text, b[i].text);
    else
      sign = lg_value_compare (set->types[set->key[i]], a[i], b[i]);
  return sign;
}

static void
sort_by_key (LgChangeSet *set, LgCell *cells)
{
  g_autofree LgCell *keys = g_new (LgCell, (gsize) set->changes->len * set->n_key);

  for (gsize i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      lg_row_list_get (set->rows,
                       change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                       cells);
      for (guint k = 0; k < set->n_key; k++)
        keys[i * set->n_key + k] = cells[set->key[k]];
    }
  g_array_sort_with_data (set->changes, compare_changes, &(Order){ set, keys });
}

typedef struct
{
  LgChangeSet *set;
  LgRowList *rows;
} Updates;

static void
get_update (gpointer data, guint32 origin, LgCell *cells)
{
  const Updates *updates = data;

  lg_row_list_get (updates->rows,
                   (guint32) g_array_index (updates->set->changes, LgChange, origin).rowid, cells);
}

static void
updates_free (gpointer data)
{
  lg_change_set_unref (((Updates *) data)->set);
  lg_row_list_unref (((Updates *) data)->rows);
  g_free (data);
}

/* Returns: (transfer full): the titles of the updates, having filled in @types and @difference_of.
 */
static GPtrArray *
lay_out_updates (const LgSifting *sifting, const LgChangeSet *set, LgType *types,
                 int *difference_of)
{
  GPtrArray *titles = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < set->n_columns; i++)
    {
      types[i] = set->types[i];
      g_ptr_array_add (titles, g_strdup (set->columns[i]));
    }
  for (guint i = 0; i < set->n_columns; i++)
    {
      difference_of[i] = -1;
      if (!sifting->columns[i].has_numbers
          || lg_table_is_key_column (sifting->table, set->columns[i]))
        continue;
      difference_of[i] = (int) titles->len;
      types[titles->len] = LG_TYPE_DECIMAL;
      g_ptr_array_add (titles, g_strdup_printf (_ ("%s (difference)"), set->columns[i]));
    }
  return titles;
}

static LgChangeSet *
create_set (const LgTable *compared)
{
  g_autoptr (LgTable) table = lg_table_copy (compared);

  for (guint i = 0; compared->key->len == 0 && i < table->columns->len; i++)
    g_ptr_array_add (table->key, g_strdup (lg_table_get_column (table, i)->name));
  return lg_change_set_new (table);
}

static void
sift_all (Sieve *sieve, LgRowCounts *counts, GCancellable *cancellable)
{
  g_autoptr (GArray) matches = list_matches (sieve->sifting);
  gboolean has_key = sieve->sifting->table->key->len > 0;

  sieve->sources[LG_EARLIER] = sieve->sifting->sets[has_key ? LG_LATER : LG_EARLIER];
  sieve->sources[LG_LATER] = sieve->sifting->sets[LG_LATER];
  mpq_inits (sieve->left, sieve->right, NULL);
  pair_up (sieve, matches);
  counts->added = counts->updated = counts->deleted = 0;
  for (guint i = 0; i < matches->len && !g_cancellable_is_cancelled (cancellable); i++)
    sift_match (sieve, &g_array_index (matches, Match, i), counts);
  counts->unmatched = counts->added;
  counts->matched = counts->accepted - counts->added;
  mpq_clears (sieve->left, sieve->right, NULL);
}

gboolean
lg_file_diff_sift (LgFileDiff *comparison, const LgSifting *sifting, GCancellable *cancellable,
                   GError **error)
{
  LgTableResult *result = comparison->result->tables->pdata[0];
  gsize width = sifting->sets[LG_LATER]->n_columns;
  g_autoptr (LgChangeSet) set = create_set (sifting->table);
  g_autofree LgType *types = g_new (LgType, 2 * width);
  int *difference_of = comparison->difference_of = g_new (int, width);
  g_autoptr (GPtrArray) titles = lay_out_updates (sifting, set, types, difference_of);
  g_autoptr (LgRowList) rows = lg_row_list_new (titles->len);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *cells = g_new (LgCell, 6 * width);
  Sieve sieve = { sifting,
                  .n_columns = set->n_columns,
                  .set = set,
                  .updates = rows,
                  .difference_of = difference_of,
                  .arena = arena,
                  .cells = { cells, cells + width },
                  .numbers = { cells + 2 * width, cells + 3 * width },
                  .update = cells + 4 * width };
  Updates *updates;

  sift_all (&sieve, &result->rows, cancellable);
  if (!lg_row_list_seal (set->rows, error) || !lg_row_list_seal (rows, error))
    return FALSE;
  sort_by_key (set, cells);
  g_ptr_array_set_size (result->changed_columns, 0);
  lg_table_result_count_transitions (result, set, LG_NO_ID, cancellable);
  lg_change_set_unref (result->changes);
  result->changes = lg_change_set_ref (set);

  updates = g_new (Updates, 1);
  *updates = (Updates){ lg_change_set_ref (set), lg_row_list_ref (rows) };
  comparison->updates = lg_listing_new ((const char *const *) titles->pdata, types,
                                        set->changes->len, get_update, updates, updates_free);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
