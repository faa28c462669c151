/* `unique`, on the data as it would stand. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "read/workbook/lg-sheet.h"

gboolean
lg_load_record_repeat (LgLoad *load, const LgStep *step, const LgColumnIndex *index, guint32 record,
                       guint32 holder)
{
  LgArena *arena = load->arena;
  LgCell value = lg_key_set_get (index->values, lg_column_index_get (index, record));
  guint32 row = holder < load->pass.rows->len ? lg_load_get_row (load, holder)->row : 0;
  const char *sheet = row > 0 ? lg_reader_find_sheet (load->reader, holder) : NULL;
  LgCell key = lg_load_get_key (load, lg_load_get_key_id (load, holder));
  LgFinding finding = {
    .index = record,
    .column = lg_load_get_column_name (load, lg_columns_get (index->columns, 0)),
    .value = lg_load_format_key (load, index->columns, value, arena),
  };

  if (sheet != NULL)
    finding.message =
        lg_arena_printf (arena, _ ("“%s” is also in row %u of “%s”."), finding.value, row, sheet);
  else if (row > 0 || key.text == NULL)
    finding.message = lg_arena_printf (arena, _ ("“%s” is also in row %u."), finding.value,
                                       row > 0 ? row : holder + 1);
  else
    finding.message =
        lg_arena_printf (arena, _ ("“%s” belongs to the stored row “%s”."), finding.value,
                         lg_load_format_key (load, load->plan->key, key, arena));
  return lg_load_enforce (load, step, &finding);
}

/* How a record claims its value. A holder that falls later in the job should have held nothing, so
 * the job is judged again with the holder excused. If it then stands, it comes last. */
typedef enum
{
  CLAIM_IN_ORDER,
  CLAIM_EXCUSED,
  CLAIM_LAST,
} Claim;

typedef struct
{
  const LgStep *step;
  LgTally *tally;
  guint32 *holders; /* per value: the index of the record or stored row that has it */
} Unique;

typedef struct
{
  const Unique *unique;
  guint32 record;
  guint32 holder;
} Repeat;

typedef struct
{
  LgLoad *load;
  GArray *uniques;
  GArray *repeats; /* those still to be recorded */
  gboolean changed;
} Judging;

static void
clear_unique (gpointer unique)
{
  g_free (((Unique *) unique)->holders);
}

/* A rejected record holds nothing. Its stored row keeps its values, which may in turn have been
 * given to earlier records. */
static void
withdraw (Judging *judging, guint32 record)
{
  const LgLoad *load = judging->load;
  guint32 stored = lg_load_get_row (load, record)->key;

  for (guint i = 0; i < judging->uniques->len; i++)
    {
      const Unique *unique = &g_array_index (judging->uniques, Unique, i);
      guint32 value = lg_column_index_get (unique->tally->index, record);
      guint32 kept = stored < load->n_stored ? unique->tally->index->stored_ids[stored] : LG_NO_ID;
      Repeat displaced = { unique, LG_NO_ID, lg_load_index_of_stored (load, stored) };

      if (value != LG_NO_ID && unique->holders[value] == record)
        unique->holders[value] = LG_NO_ID;
      if (kept == LG_NO_ID || lg_load_is_going (load, stored))
        continue;
      displaced.record = unique->holders[kept];
      unique->holders[kept] = displaced.holder;
      if (displaced.record < load->pass.rows->len)
        g_array_append_val (judging->repeats, displaced);
    }
}

/* The chain is followed at once: a round for each link would be quadratic. */
static void
give_way (Judging *judging, Repeat first)
{
  LgLoad *load = judging->load;

  g_array_append_val (judging->repeats, first);
  for (guint i = 0; i < judging->repeats->len; i++)
    {
      Repeat repeat = g_array_index (judging->repeats, Repeat, i);
      const Unique *unique = repeat.unique;

      if (unique->tally->reported[repeat.record] || !lg_load_is_accepted (load, repeat.record))
        continue;
      unique->tally->reported[repeat.record] = TRUE;
      if (repeat.holder < load->pass.rows->len)
        g_array_append_vals (load->pass.repeated, &(LgRepeated){ unique->step, repeat.holder }, 1);
      judging->changed |= lg_load_record_repeat (load, unique->step, unique->tally->index,
                                                 repeat.record, repeat.holder);
      if (!lg_load_is_accepted (load, repeat.record))
        withdraw (judging, repeat.record);
    }
  g_array_set_size (judging->repeats, 0);
}

/* A record is judged in all its columns before the next, so that a rejected one takes no value. */
static void
judge_records (Judging *judging, Claim turn)
{
  const LgLoad *load = judging->load;

  for (guint32 record = 0; record < load->pass.rows->len; record++)
    for (guint i = 0; i < judging->uniques->len && lg_load_is_accepted (load, record); i++)
      {
        const Unique *unique = &g_array_index (judging->uniques, Unique, i);
        const guint8 *claims = unique->tally->claims;
        guint32 value = lg_column_index_get (unique->tally->index, record);
        guint32 key = lg_load_get_row (load, record)->key;

        if (value == LG_NO_ID || (claims != NULL ? claims[record] : CLAIM_IN_ORDER) != turn)
          continue;
        if (unique->holders[value] == LG_NO_ID)
          unique->holders[value] = record;
        else if ((key >= load->n_stored
                  || unique->holders[value] != lg_load_index_of_stored (load, key))
                 && !lg_load_is_placeholder (load, unique->step->column,
                                             lg_key_set_get (unique->tally->index->values, value)))
          give_way (judging, (Repeat){ unique, record, unique->holders[value] });
      }
}

static guint32 *
find_stored_holders (const LgLoad *load, const LgColumnIndex *index)
{
  guint32 *holders = lg_ids_new (lg_key_set_get_size (index->values));

  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      guint32 value = index->stored_ids[stored];

      if (value != LG_NO_ID && holders[value] == LG_NO_ID && !lg_load_is_going (load, stored)
          && lg_column_index_get_standing (index, load, stored) == value)
        holders[value] = lg_load_index_of_stored (load, stored);
    }
  return holders;
}

gboolean
lg_load_judge_unique (LgLoad *load, gboolean *changed, GError **error)
{
  g_autoptr (GArray) uniques = g_array_new (FALSE, FALSE, sizeof (Unique));
  g_autoptr (GArray) repeats = g_array_new (FALSE, FALSE, sizeof (Repeat));
  Judging judging = { load, uniques, repeats };
  gboolean has_claims = FALSE;

  g_array_set_clear_func (uniques, clear_unique);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      Unique unique = { lg_load_get_running_step (load, i, LG_STEP_UNIQUE), &load->tallies[i] };

      if (unique.step == NULL)
        continue;
      if (!lg_column_index_read_stored (unique.tally->index, load, error))
        return FALSE;
      if (unique.tally->reported == NULL)
        unique.tally->reported = g_new0 (guint8, load->pass.rows->len + 1);
      unique.holders = find_stored_holders (load, unique.tally->index);
      has_claims |= unique.tally->claims != NULL;
      g_array_append_val (uniques, unique);
    }
  if (uniques->len > 0)
    judge_records (&judging, CLAIM_IN_ORDER);
  if (has_claims)
    judge_records (&judging, CLAIM_LAST);
  *changed |= judging.changed;
  return TRUE;
}

static gboolean
keeps_value (const LgLoad *load, const LgTally *tally, guint32 record)
{
  return lg_load_is_accepted (load, record)
         && lg_column_index_get (tally->index, record) != LG_NO_ID;
}

gboolean
lg_load_reconsider_unique (LgLoad *load, gboolean for_the_last_time)
{
  gboolean differs = FALSE;

  for (guint i = 0; i < load->pass.repeated->len && !load->pass.table_removed; i++)
    {
      const LgRepeated *repeated = &g_array_index (load->pass.repeated, LgRepeated, i);
      LgTally *tally = &load->tallies[repeated->step->index];

      if (keeps_value (load, tally, repeated->record))
        continue;
      if (tally->claims == NULL)
        tally->claims = g_new0 (guint8, load->pass.rows->len);
      if (tally->claims[repeated->record] != CLAIM_IN_ORDER)
        continue;
      tally->claims[repeated->record] = CLAIM_EXCUSED;
      differs = TRUE;
    }
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      LgTally *tally = &load->tallies[i];

      for (guint32 record = 0;
           tally->runs && tally->claims != NULL && record < load->pass.rows->len; record++)
        if (tally->claims[record] == CLAIM_EXCUSED
            && (for_the_last_time || keeps_value (load, tally, record)))
          {
            differs |= keeps_value (load, tally, record);
            tally->claims[record] = CLAIM_LAST;
          }
    }
  return differs;
}
