#include "model/results/lg-transitions.h"

#include "model/results/lg-change-prefetch.h"
#include "value/lg-row-diff.h"

#define N_COMMONEST 20

typedef struct
{
  LgKeySet *pairs; /* the old and the new value, packed */
  GArray *counts;  /* guint32 per pair */
  gint64 n_cells;
  gint64 n_derived;
} Counter;

static void
count_pair (Counter *counter, LgType type, LgCell old_value, LgCell new_value, LgArena *arena)
{
  LgCell pair[] = { old_value.text != NULL ? lg_value_display (type, old_value) : old_value,
                    new_value.text != NULL ? lg_value_display (type, new_value) : new_value };
  char *packed = lg_arena_alloc (arena, lg_row_measure (pair, 2));
  guint32 id;

  if (counter->pairs == NULL)
    {
      counter->pairs = lg_key_set_new (0);
      counter->counts = g_array_new (FALSE, TRUE, sizeof (guint32));
    }
  id = lg_key_set_add (counter->pairs,
                       (LgCell){ packed, (guint32) lg_row_pack (pair, 2, packed), 0 });
  if (id == counter->counts->len)
    g_array_set_size (counter->counts, id + 1);
  g_array_index (counter->counts, guint32, id)++;
  counter->n_cells++;
  lg_arena_reset (arena);
}

static void
report_column (LgTableResult *result, const char *column, const Counter *counter)
{
  LgColumnChanges *changes = lg_table_result_add_changed_column (result, column);
  const guint32 *counts = &g_array_index (counter->counts, guint32, 0);
  guint32 commonest[N_COMMONEST + 1];
  guint n_listed = 0;

  changes->changed_cells = counter->n_cells;
  changes->derived_cells = counter->n_derived;
  changes->n_transitions = counter->counts->len;
  for (guint32 id = 0; id < counter->counts->len; id++)
    {
      guint place = n_listed;

      for (; place > 0 && counts[commonest[place - 1]] < counts[id]; place--)
        commonest[place] = commonest[place - 1];
      commonest[place] = id;
      n_listed = MIN (n_listed + 1, N_COMMONEST);
    }
  for (guint i = 0; i < n_listed; i++)
    {
      LgCell pair[2];

      lg_key_unpack (lg_key_set_get (counter->pairs, commonest[i]), pair, 2);
      lg_column_changes_add_transition (changes, pair[0].text, pair[1].text, counts[commonest[i]]);
    }
}

void
lg_table_result_count_transitions (LgTableResult *result, const LgChangeSet *set, guint32 n_records,
                                   GCancellable *cancellable)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree Counter *counters = g_new0 (Counter, set->n_columns);
  g_autofree LgCellChange *cells = g_new (LgCellChange, set->n_columns);

  /* A cancelled job has no result, so the counts may stop short. */
  for (guint i = 0; i < set->changes->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      if (change->kind != LG_CHANGE_UPDATED)
        continue;
      lg_change_set_prefetch (set, i);

      guint n_cells = lg_row_list_diff (set->rows, change->old_values, change->new_values, cells);
      for (const LgCellChange *cell = cells; cell < cells + n_cells; cell++)
        {
          count_pair (&counters[cell->column], set->types[cell->column], cell->old_value,
                      cell->new_value, arena);
          counters[cell->column].n_derived += change->index >= n_records;
        }
    }
  for (guint column = 0; column < set->n_columns; column++)
    if (counters[column].pairs != NULL)
      {
        report_column (result, set->columns[column], &counters[column]);
        lg_key_set_free (counters[column].pairs);
        g_array_unref (counters[column].counts);
      }
}
