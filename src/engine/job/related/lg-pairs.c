/* An extract of pairs, to merge or to repoint. A record's key is its loser; its side is the key of
 * its survivor. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

static gboolean
takes_pairs (const LgLoad *load)
{
  return load->extract != NULL && load->binding.has_keys && load->job->policy->takes_pairs;
}

void
lg_scanner_find_survivors (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  LgArena *arena = scanner->rows.arena;

  if (!takes_pairs (load))
    return;
  scanner->side_ids = lg_scanner_new_ids (scanner);
  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      LgCell sent = lg_scanner_get_side (scanner, row), key;
      const char *text = lg_arena_string (arena, sent);

      if (scanner->flags[row] & LG_ROW_BROKEN)
        continue;
      if (text != NULL && load->n_stored > 0
          && lg_spelling_parse (&load->binding.spellings[load->related.identity->key], sent, arena,
                                &key)
                 == LG_PROBLEM_NONE)
        scanner->side_ids[row] = lg_key_set_find (
            load->stored->keys, lg_identity_redirect (load->related.identity, key));
      if (scanner->side_ids[row] == LG_NO_ID)
        lg_scanner_reject (
            scanner, LG_STEP_PAIR_SURVIVOR, row, -1, text,
            text != NULL
                ? lg_arena_printf (
                    arena,
                    _ ("No stored row has the key “%s”. Fix the pair, or load that row first."),
                    text)
                : _ ("The second key of the pair is empty. Fill it in, or remove the pair."));
    }
}

/* Returns: the row that the stored row @key is paired with, or LG_NO_ID. */
static guint32
get_next (const LgLoad *load, guint32 key)
{
  guint32 record = lg_load_get_owner (load, key);

  return lg_load_is_accepted (load, record) ? lg_load_get_side_id (load, record) : LG_NO_ID;
}

static void
reject_cycle (LgLoad *load, guint32 key)
{
  for (guint32 next; (next = get_next (load, key)) != LG_NO_ID; key = next)
    {
      guint32 record = lg_load_get_owner (load, key);
      const char *value =
          lg_load_format_key (load, load->plan->key, lg_load_get_key (load, key), load->arena);

      lg_load_record (
          load, lg_load_get_step (load, LG_STEP_PAIR_CYCLE),
          &(LgFinding){ .index = record,
                        .value = value,
                        .message = lg_arena_printf (
                            load->arena,
                            _ ("The pairs lead from “%s” back to it. Remove one of them."),
                            value) });
      lg_load_reject (load, record);
    }
}

void
lg_load_judge_pairs (LgLoad *load)
{
  g_autofree guint32 *walks = takes_pairs (load) ? lg_ids_new (load->n_stored) : NULL;

  for (guint32 first = 0; walks != NULL && first < load->n_stored; first++)
    {
      guint32 key = first;

      for (; key != LG_NO_ID && walks[key] == LG_NO_ID; key = get_next (load, key))
        walks[key] = first;
      if (key != LG_NO_ID && walks[key] == first)
        reject_cycle (load, key);
    }
}

/* @ends remembers the end of each chain, so that a long one is walked once. */
static guint32
find_end (const LgLoad *load, guint32 first, guint32 *ends)
{
  guint32 end = first;

  while (ends[end] == LG_NO_ID && get_next (load, end) != LG_NO_ID)
    end = get_next (load, end);
  if (ends[end] != LG_NO_ID)
    end = ends[end];
  for (guint32 key = first; key != end && ends[key] == LG_NO_ID; key = get_next (load, key))
    ends[key] = end;
  return end;
}

static void
fill_survivor (LgLoad *load, const LgMove *move)
{
  g_autofree LgCell *loser = g_new (LgCell, load->n_columns);
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
  g_autofree LgCell *filled = g_new (LgCell, load->n_columns);
  g_autofree LgCell *stored = g_new (LgCell, load->n_columns);
  gboolean gains = FALSE;

  lg_draft_get (load, move->from, loser);
  lg_draft_get (load, move->to, cells);
  lg_draft_get_unedited (load, move->to, stored);
  for (guint i = 0; i < load->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (load->table, i);
      gboolean names_the_pair =
          g_strcmp0 (column->reference_table, load->table->name) == 0
          && (lg_cell_equal (loser[i], lg_load_get_key (load, move->to))
              || lg_cell_equal (loser[i], lg_load_get_key (load, move->from)));

      filled[i] =
          stored[i].text == NULL && !names_the_pair && !column->ordinal ? loser[i] : cells[i];
    }
  if (load->plan->country >= 0 && cells[load->plan->country].text != NULL)
    filled[load->plan->country] = cells[load->plan->country];
  lg_load_clear_unavailable (load, filled);

  /* A loser that is next in line shares the blame: a round for each would be quadratic. */
  for (guint i = 0; i < load->n_columns; i++)
    if (stored[i].text == NULL && filled[i].text != NULL && loser[i].text != NULL)
      {
        if (cells[i].text == NULL)
          cells[i] = filled[i];
        gains = TRUE;
      }
  if (gains)
    lg_draft_put (load, move->to, cells, move->blame, move->cause);
}

static gboolean
retire_losers (LgLoad *load, const GArray *moves, GError **error)
{
  g_autofree guint8 *wanted = g_new0 (guint8, load->n_stored + 1);

  for (guint i = 0; i < moves->len; i++)
    wanted[g_array_index (moves, LgMove, i).from] = wanted[g_array_index (moves, LgMove, i).to] =
        TRUE;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint i = 0; i < moves->len; i++)
    {
      const LgMove *move = &g_array_index (moves, LgMove, i);
      const LgCell retired[] = { lg_cell_from_string (LG_RETIRED_SYSTEM),
                                 lg_cell_from_string (LG_RETIRED_ITEM),
                                 lg_load_get_key (load, move->from) };

      fill_survivor (load, move);
      lg_draft_put (load, move->from, NULL, move->blame, move->cause);
      lg_load_add_custom_key (load, move->to, retired, move->blame, move->cause);
    }
  return TRUE;
}

gboolean
lg_load_derive_from_pairs (LgLoad *load, GError **error)
{
  gboolean merges = load->job->policy->merges;
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (LgMove));
  g_autofree guint32 *ends = NULL;

  if (!takes_pairs (load))
    return TRUE;
  ends = lg_ids_new (load->n_stored);
  for (guint32 record = 0; record < load->pass.rows->len; record++)
    if (lg_load_is_accepted (load, record))
      {
        LgMove move = { .from = lg_load_get_row (load, record)->key,
                        .blame = lg_blame_new (load, record) };

        move.to = find_end (load, move.from, ends);
        move.cause = lg_draft_printf (load,
                                      merges ? _ ("In “%s”, “%s” was merged into “%s”.")
                                             : _ ("In “%s”, “%s” was repointed to “%s”."),
                                      load->table->name, lg_draft_format_key (load, move.from),
                                      lg_draft_format_key (load, move.to));
        g_array_append_val (moves, move);
      }
  return (!merges || retire_losers (load, moves, error))
         && lg_load_repoint (load, moves, merges, error)
         && (!merges || lg_load_remember_moved_keys (load, error));
}
