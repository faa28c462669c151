/* One cause moves many figures, in many columns, and must give one surprise. */
#include "model/surprises/lg-notice-private.h"

#define MOST_TRIED_FOR_SWAPS 40u
#define FEWEST_SHIFTED 3
#define CLEARLY_ITS_OWN 2.5
#define YEAR 366

static LgCandidate *
get_candidate (GArray *candidates, guint index)
{
  return &g_array_index (candidates, LgCandidate, index);
}

static gboolean
is_kind (const LgCandidate *candidate, const char *kind)
{
  return g_str_equal (candidate->surprise->kind, kind);
}

static gboolean
is_figure (const LgCandidate *candidate, LgFigure figure)
{
  return is_kind (candidate, lg_figure_infos[figure].name);
}

/* Returns: 0 for columns that look the same, and more the less they do. */
static double
measure_unlikeness (const LgFigures *today, const LgFigures *before)
{
  double distance = 0, n_before = 0, n_today = 0;

  for (guint figure = LG_FIGURE_EMPTY; figure <= LG_FIGURE_LENGTH; figure++)
    {
      const LgFigureInfo *info = &lg_figure_infos[figure];

      if (lg_figures_have (today, figure) != lg_figures_have (before, figure))
        distance += 0.5;
      else if (lg_figures_have (today, figure))
        distance += MIN (fabs (lg_spacing_apply (info->spacing, lg_figures_get (today, figure))
                               - lg_spacing_apply (info->spacing, lg_figures_get (before, figure)))
                             / info->gross,
                         2);
    }
  for (guint32 id = 0; id < before->counts->len; id++)
    {
      guint32 count = g_array_index (before->counts, guint32, id);

      n_before += count;
      n_today += lg_figures_get_count (today, lg_key_set_get (before->values, id)) > 0 ? count : 0;
    }
  return distance + (n_before > 0 ? 3 * (1 - n_today / n_before) : 0);
}

/* Returns: how much better each fits the other's past than its own, from 0 to 1. */
static double
measure_swap (const LgTrack *a, const LgTrack *b)
{
  double own_a, own_b, as_b, as_a;

  if (a == b || a->n == 0 || b->n == 0)
    return 0;
  own_a = measure_unlikeness (a->today, a->past[a->n - 1]);
  own_b = measure_unlikeness (b->today, b->past[b->n - 1]);
  as_b = measure_unlikeness (a->today, b->past[b->n - 1]);
  as_a = measure_unlikeness (b->today, a->past[a->n - 1]);
  return 2 * as_b < own_a && 2 * as_a < own_b ? 1 - (as_a + as_b) / (own_a + own_b) : 0;
}

/* Notes what the column used to hold, if a rule could tell today's values from that. */
static void
note_what_it_held (LgSurprise *surprise, const LgTrack *track)
{
  const LgFigures *today = track->today;
  gboolean is_text = today->type == LG_TYPE_TEXT;
  double room = is_text ? LG_LENGTH_ROOM : LG_SIZE_ROOM;
  double typical = lg_figures_get (today, is_text ? LG_FIGURE_LENGTH : LG_FIGURE_SIZE);

  surprise->least = surprise->most = 0;
  if (surprise->known[0] == NULL && lg_track_is_list (track))
    lg_surprise_note_known_values (surprise, track);
  if (is_text || lg_type_is_number (today->type))
    lg_surprise_note_reach (surprise, track, is_text ? LG_FIGURE_LENGTH : LG_FIGURE_SIZE);
  if (!(typical < surprise->least / room || typical > surprise->most * room))
    surprise->least = surprise->most = 0;
}

static void
turn_into_swap (LgSurprise *surprise, const char *other)
{
  g_free (surprise->kind);
  surprise->kind = g_strdup (LG_SWAPPED);
  surprise->has_rows = TRUE;
  g_clear_pointer (&surprise->message, g_free);
  lg_strv_append (&surprise->others, lg_cell_from_string (other));
  lg_surprise_say (surprise,
                   _ ("“{column}” and “{what}” look swapped: each has what the other usually has. "
                      "Are the headers in the wrong order?"),
                   other);
}

static gboolean
may_be_shifted (const LgCandidate *candidate, const LgTrack *first)
{
  return candidate->surprise->column != NULL && candidate->track >= first
         && !is_kind (candidate, LG_SWAPPED);
}

static gboolean
looks_like (const LgTrack *track, const LgTrack *other)
{
  return track->n > 0 && other->n > 0 && lg_figures_get (track->today, LG_FIGURE_SAMPLED) > 0
         && 3 * measure_unlikeness (track->today, other->past[other->n - 1])
                < measure_unlikeness (track->today, track->past[track->n - 1]);
}

/* A lost or an added cell moves all that follow it, so every later column is surprising. */
static void
find_shift (GArray *candidates)
{
  for (guint i = 0; i + FEWEST_SHIFTED <= MIN (candidates->len, MOST_TRIED_FOR_SWAPS); i++)
    {
      LgCandidate *first = get_candidate (candidates, i), *next = first + 1;
      const LgTrack *track = first->track;
      LgSurprise *surprise = first->surprise;

      if (!may_be_shifted (first, track) || !may_be_shifted (next, track)
          || next->track != track + 1 || !may_be_shifted (next + 1, track)
          || !(looks_like (track, next->track) || looks_like (next->track, track)))
        continue;
      g_free (surprise->kind);
      surprise->kind = g_strdup (LG_SWAPPED);
      surprise->has_rows = TRUE;
      g_clear_pointer (&surprise->message, g_free);
      lg_surprise_say (surprise,
                       looks_like (track, next->track)
                           ? _ ("“{column}” has what “{what}” usually has, and later columns are "
                                "unusual too. Is a cell missing from each row?")
                           : _ ("“{what}” has what “{column}” usually has, and later columns are "
                                "unusual too. Does each row have a cell too many?"),
                       next->surprise->column);
      first->lost_share = 0;
      first->strength = INFINITY;
      for (guint j = i + 1; j < candidates->len;)
        if (may_be_shifted (get_candidate (candidates, j), track))
          {
            lg_strv_append (&surprise->others,
                            lg_cell_from_string (get_candidate (candidates, j)->surprise->column));
            g_array_remove_index (candidates, j);
          }
        else
          j++;
      return;
    }
}

void
lg_candidates_find_swaps (GArray *candidates, const LgTrack *tracks, guint n_tracks)
{
  for (guint i = 0; i < MIN (candidates->len, MOST_TRIED_FOR_SWAPS); i++)
    {
      LgCandidate *candidate = get_candidate (candidates, i);
      const LgTrack *partner = NULL;
      double best = 0;

      for (guint t = 0; candidate->surprise->column != NULL && t < n_tracks; t++)
        {
          double fit = measure_swap (candidate->track, &tracks[t]);

          partner = fit > best ? &tracks[t] : partner;
          best = MAX (best, fit);
        }
      if (partner == NULL)
        continue;
      turn_into_swap (candidate->surprise, partner->today->name);
      note_what_it_held (candidate->surprise, candidate->track);
      candidate->lost_share = 0;
      candidate->strength = INFINITY;
      for (guint j = candidates->len; j-- > i + 1;)
        if (get_candidate (candidates, j)->track == partner)
          g_array_remove_index (candidates, j);
    }
  find_shift (candidates);
}

/* Returns: how well it explains that other rows came than usually do; 0 if it does not. */
static double
rank_as_row_cause (const LgCandidate *candidate)
{
  if (is_figure (candidate, LG_FIGURE_REPEATED))
    return 5;
  if (is_kind (candidate, LG_VANISHED_VALUES))
    return 3 + candidate->lost_share / g_strv_length (candidate->surprise->values);
  if (is_figure (candidate, LG_FIGURE_ROWS))
    return 2;
  if (is_figure (candidate, LG_FIGURE_PERIOD))
    return 1;
  return is_kind (candidate, LG_VALUE_SHARE) ? 1 - 1 / (1 + candidate->strength) : 0;
}

/* Rows that are lost for another reason take values with them. */
static gboolean
explains_row_count (const LgCandidate *vanished, const LgCandidate *rows)
{
  return rows->shift < 0 && vanished->lost_share > 0.6 * (1 - exp (rows->shift));
}

/* Rows come to look alike when a column loses what told them apart. */
static void
drop_repeats_of_harm (GArray *candidates)
{
  gboolean has_harm = FALSE;

  for (guint i = candidates->len; i-- > 0;)
    {
      const LgCandidate *each = get_candidate (candidates, i);

      if (has_harm && is_figure (each, LG_FIGURE_REPEATED))
        g_array_remove_index (candidates, i);
      else if (rank_as_row_cause (each) == 0 && !is_figure (each, LG_FIGURE_TOTAL))
        has_harm |= each->strength >= CLEARLY_ITS_OWN;
    }
}

/* Missing or doubled rows move totals, shares and the values of every column. */
void
lg_candidates_drop_consequences (GArray *candidates)
{
  const LgCandidate *cause = NULL, *rows = NULL;
  const LgSurprise *kept;

  drop_repeats_of_harm (candidates);
  for (guint i = 0; i < candidates->len; i++)
    {
      const LgCandidate *each = get_candidate (candidates, i);

      if (is_figure (each, LG_FIGURE_ROWS))
        rows = each;
      if (rank_as_row_cause (each) > (cause != NULL ? rank_as_row_cause (cause) : 0))
        cause = each;
    }
  if (cause == NULL)
    return;
  if (rows != NULL && is_kind (cause, LG_VANISHED_VALUES) && !explains_row_count (cause, rows))
    cause = rows;
  kept = cause->surprise;
  for (guint i = candidates->len; i-- > 0;)
    {
      const LgCandidate *each = get_candidate (candidates, i);
      gboolean shows_harm = is_figure (each, LG_FIGURE_GARBLED) || is_kind (each, LG_NEW_VALUES)
                            || (each->surprise->high == 0 && each->surprise->unit == LG_UNIT_SHARE);

      if (each->surprise != kept
          && (rank_as_row_cause (each) > 0 || is_figure (each, LG_FIGURE_TOTAL)
              || (each->strength < CLEARLY_ITS_OWN && !shows_harm)))
        g_array_remove_index (candidates, i);
    }
}

/* Returns: the share of the cells that used to be filled and no longer are. */
static double
measure_emptied (const LgSurprise *surprise)
{
  double usual = (surprise->low + surprise->high) / 2;

  return (surprise->now - usual) / (1 - usual);
}

static gboolean
have_one_cause (const LgCandidate *a, const LgCandidate *b)
{
  if (!is_kind (b, a->surprise->kind) || a->surprise->column == NULL
      || lg_figure_find (a->surprise->kind) == LG_N_FIGURES || (a->shift > 0) != (b->shift > 0))
    return FALSE;
  if (is_figure (a, LG_FIGURE_GARBLED) || is_figure (a, LG_FIGURE_ACCENTED))
    return TRUE;
  if (is_figure (a, LG_FIGURE_EMPTY) && a->shift > 0
      && fabs (measure_emptied (a->surprise) - measure_emptied (b->surprise))
             <= 0.15 * measure_emptied (a->surprise))
    return TRUE;
  if (is_figure (a, LG_FIGURE_CUT))
    return a->surprise->most == b->surprise->most;
  if (is_figure (a, LG_FIGURE_STRAY_DATE) && fabs (a->surprise->least - b->surprise->least) > YEAR)
    return FALSE; /* the first one's limits find the rows of both */
  return !is_figure (a, LG_FIGURE_COMMONEST)
         && fabs (a->shift - b->shift) <= 0.15 * MAX (fabs (a->shift), fabs (b->shift));
}

void
lg_candidates_join_alike (GArray *candidates)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      LgSurprise *surprise = get_candidate (candidates, i)->surprise;
      g_autofree char *named = NULL;

      for (guint j = i + 1; j < candidates->len;)
        if (have_one_cause (get_candidate (candidates, i), get_candidate (candidates, j)))
          {
            lg_strv_append (&surprise->others,
                            lg_cell_from_string (get_candidate (candidates, j)->surprise->column));
            g_array_remove_index (candidates, j);
          }
        else
          j++;
      if (surprise->others[0] == NULL || g_str_equal (surprise->kind, LG_SWAPPED))
        continue;
      named = lg_quote_some ((const char *const *) surprise->others);
      lg_surprise_say (surprise, _ ("The same goes for {what}."), named);
    }
}
