/* `unique`, on the data as it would stand. */
#include "job/lg-job-private.h"

#include <glib/gi18n-lib.h>

void
lg_load_record_repeat (LgLoad *load, const LgStep *step, const LgColumnIndex *index, guint32 record,
                       guint32 holder)
{
  LgArena *arena = load->arena;
  LgCell value = lg_key_set_get (index->values, lg_column_index_get (index, record));
  guint32 row = holder < load->rows->len ? lg_load_get_row (load, holder)->row : 0;
  LgCell key = lg_load_get_key (load, lg_load_get_key_id (load, holder));
  LgFinding finding = {
    .index = record,
    .column = lg_load_get_column_name (load, lg_columns_get (index->columns, 0)),
    .value = lg_load_format_key (load, index->columns, value, arena),
  };

  if (row > 0 || key.text == NULL)
    finding.message = lg_arena_printf (arena, _ ("“%s” is also in row %u."), finding.value,
                                       row > 0 ? row : holder + 1);
  else
    finding.message =
        lg_arena_printf (arena, _ ("“%s” belongs to the stored row “%s”."), finding.value,
                         lg_load_format_key (load, load->plan->key, key, arena));
  lg_load_record (load, step, &finding);
}

/* A rejected row keeps its stored value, which may in turn have been given to an earlier row. The
 * chain is followed at once: a round for each link would be quadratic. */
static gboolean
give_way (LgLoad *load, const LgStep *step, guint32 *holders, guint32 record, guint32 holder)
{
  LgTally *tally = &load->tallies[step->index];
  gboolean changed = FALSE;

  while (record < load->rows->len && !tally->reported[record])
    {
      guint32 stored = lg_load_get_row (load, record)->key;
      guint32 kept = stored < load->n_stored ? tally->index->stored_ids[stored] : LG_NO_ID;

      tally->reported[record] = TRUE;
      lg_load_record_repeat (load, step, tally->index, record, holder);
      changed |= lg_load_apply_impact (load, step, record);
      if (lg_load_is_accepted (load, record) || kept == LG_NO_ID)
        break;
      record = holders[kept];
      holder = holders[kept] = lg_load_index_of_stored (load, stored);
    }
  return changed;
}

gboolean
lg_load_judge_unique (LgLoad *load, const LgStep *step)
{
  LgTally *tally = &load->tallies[step->index];
  const LgColumnIndex *index = tally->index;
  g_autofree guint32 *holders = lg_ids_new (lg_key_set_get_size (index->values));
  gboolean changed = FALSE;

  if (tally->reported == NULL)
    tally->reported = g_new0 (guint8, load->rows->len + 1);
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      guint32 value = index->stored_ids[stored];

      if (value != LG_NO_ID && holders[value] == LG_NO_ID && !lg_load_is_going (load, stored)
          && lg_column_index_get_standing (index, load, stored) == value)
        holders[value] = lg_load_index_of_stored (load, stored);
    }
  for (guint32 record = 0; record < load->rows->len; record++)
    {
      guint32 value = lg_column_index_get (index, record);
      guint32 key = lg_load_get_row (load, record)->key;

      if (value == LG_NO_ID || !lg_load_is_accepted (load, record))
        continue;
      if (holders[value] == LG_NO_ID)
        holders[value] = record;
      else if (key >= load->n_stored || holders[value] != lg_load_index_of_stored (load, key))
        changed |= give_way (load, step, holders, record, holders[value]);
    }
  return changed;
}
