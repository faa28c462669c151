/* The totals of both files' numbers. */
#include "exchange/compare/lg-compare-private.h"

#include "value/types/lg-rational-private.h"

typedef struct
{
  const LgSifting *sifting;
  LgArena *arena;
  LgCell *cells, *numbers;
  mpq_t number;
} Adder;

static gboolean
is_totalled (const LgSifting *sifting, guint column)
{
  return sifting->columns[column].has_numbers
         && !lg_table_is_key_column (sifting->table,
                                     lg_table_get_column (sifting->table, column)->name);
}

static void
add_row (Adder *adder, const LgChangeSet *set, guint32 row, guint side, gboolean takes_away,
         mpq_t *sums)
{
  if (row == LG_NO_ID)
    return;
  lg_arena_reset (adder->arena);
  lg_sifting_get_row (adder->sifting, set, row, side, adder->arena, adder->cells, adder->numbers);
  for (guint i = 0; i < adder->sifting->table->columns->len; i++)
    if (adder->numbers[i].text != NULL)
      {
        lg_rational_set_canonical (adder->number, adder->numbers[i], adder->arena);
        (takes_away ? mpq_sub : mpq_add) (sums[i], sums[i], adder->number);
      }
}

static char *
dup_number (mpq_srcptr number, LgArena *arena)
{
  return lg_cell_dup_string (lg_rational_to_canonical (number, arena));
}

void
lg_file_diff_add_totals (LgFileDiff *comparison, const LgSifting *sifting,
                         GCancellable *cancellable)
{
  guint n_columns = sifting->table->columns->len, width = sifting->sets[LG_EARLIER]->n_columns;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *cells = g_new (LgCell, 2 * (gsize) width);
  g_autofree mpq_t *earlier = g_new (mpq_t, n_columns);
  g_autofree mpq_t *later = g_new (mpq_t, n_columns);
  Adder adder = { sifting, arena, cells, cells + width };

  mpq_init (adder.number);
  for (guint i = 0; i < n_columns; i++)
    mpq_inits (earlier[i], later[i], NULL);
  for (guint side = LG_EARLIER; side <= LG_LATER; side++)
    {
      const LgChangeSet *set = sifting->sets[side];
      mpq_t *sums = side == LG_EARLIER ? earlier : later;

      for (guint i = 0; i < set->changes->len && !g_cancellable_is_cancelled (cancellable); i++)
        {
          const LgChange *change = &g_array_index (set->changes, LgChange, i);

          add_row (&adder, set, change->old_values, LG_EARLIER, TRUE, sums);
          add_row (&adder, set, change->new_values, side, FALSE, sums);
        }
    }
  for (guint i = 0; i < n_columns; i++)
    {
      if (sifting->table->key->len > 0)
        mpq_add (later[i], later[i], earlier[i]);
      mpq_sub (adder.number, later[i], earlier[i]);
      if (is_totalled (sifting, i))
        {
          LgTotalChange total = { g_strdup (lg_table_get_column (sifting->table, i)->name),
                                  dup_number (earlier[i], arena), dup_number (later[i], arena),
                                  dup_number (adder.number, arena) };

          g_array_append_val (comparison->totals, total);
        }
      mpq_clears (earlier[i], later[i], NULL);
    }
  mpq_clear (adder.number);
}
