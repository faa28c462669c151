/* Values that are gone, values that are new, and values whose share has moved. */
#include "model/surprises/lg-notice-private.h"

#define RECENT 12u

/* A value that is expected this often is absent by chance about once in 3,000 deliveries. */
#define FEWEST_EXPECTED 8.0
#define FEWEST_NEW 3

static const LgFigureInfo value_share = { LG_VALUE_SHARE, LG_UNIT_SHARE, LG_SPACING_SHARE, 0.35,
                                          1.2 };

static double
count_sampled (const LgFigures *figures)
{
  return lg_figures_get (figures, LG_FIGURE_SAMPLED);
}

static double
get_share (const LgFigures *figures, LgCell value)
{
  return count_sampled (figures) > 0
             ? lg_figures_get_count (figures, value) / count_sampled (figures)
             : 0;
}

static gboolean
came_before (const LgTrack *track, guint end, LgCell value)
{
  for (guint i = end; i-- > 0;)
    if (lg_figures_get_count (track->past[i], value) > 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_dated (const LgTrack *track)
{
  return track->today->type == LG_TYPE_DATE || track->today->type == LG_TYPE_DATETIME;
}

/* A list: all its values are known, and it has stopped growing. */
gboolean
lg_track_is_list (const LgTrack *track)
{
  if (track->n == 0 || is_dated (track) || track->today->type == LG_TYPE_DECIMAL)
    return FALSE;
  for (guint i = 0; i < track->n; i++)
    {
      const LgFigures *past = track->past[i];

      if (!(past->counts->len >= lg_figures_get (past, LG_FIGURE_DISTINCT)))
        return FALSE;
      for (guint32 id = 0; i >= track->n / 2 && id < past->counts->len; id++)
        if (i > 0 ? !came_before (track, i, lg_key_set_get (past->values, id))
                  : g_array_index (past->counts, guint32, id) < FEWEST_NEW)
          return FALSE;
    }
  return TRUE;
}

/* Returns: the share that @value can be counted on to have; 0 unless it came each time of late. */
static double
find_steady_share (const LgTrack *track, LgCell value)
{
  guint first = track->n - MIN (track->n, RECENT);
  double least = 1, mean = 0;

  for (guint i = first; i < track->n; i++)
    {
      least = MIN (least, get_share (track->past[i], value));
      mean += get_share (track->past[i], value) / (track->n - first);
    }
  return least > 0 ? (least + mean) / 2 : 0;
}

static void
track_values (LgSeries *series, const LgTrack *track, const GPtrArray *values)
{
  *series = (LgSeries){ .shrinkage = 1 };
  for (guint i = 0; i <= track->n; i++)
    {
      const LgFigures *figures = i < track->n ? track->past[i] : track->today;
      double count = 0;

      for (guint v = 0; v < values->len; v++)
        count += lg_figures_get_count (figures, lg_cell_from_string (values->pdata[v]));
      if (i == track->n)
        series->now = lg_measure_share (count, count_sampled (figures));
      else if (count_sampled (figures) > 0)
        {
          series->past[series->n] = lg_measure_share (count, count_sampled (figures));
          series->deliveries[series->n++] = track->deliveries[i];
        }
    }
}

static void
append_shown (GStrv *shown, LgType type, const GPtrArray *values)
{
  for (guint i = 0; i < values->len; i++)
    lg_strv_append (shown, lg_value_display (type, lg_cell_from_string (values->pdata[i])));
}

static LgSurprise *
new_for_values (const char *kind, const LgTrack *track, const GPtrArray *values, const char *title)
{
  LgSeries series;
  LgSurprise *surprise;

  track_values (&series, track, values);
  surprise = lg_surprise_new_for_series (kind, track, &series, title, LG_UNIT_SHARE);
  append_shown (&surprise->values, track->today->type, values);
  return surprise;
}

static GPtrArray *
list_vanished (const LgTrack *track, double *strength, double *lost_share)
{
  const LgFigures *last = track->past[track->n - 1];
  g_autoptr (GArray) ids = lg_figures_list_commonest (last);
  GPtrArray *vanished = g_ptr_array_new_with_free_func (g_free);
  double needed = FEWEST_EXPECTED * (1 + 2.0 / (track->n * track->n));

  for (guint i = 0; i < ids->len; i++)
    {
      LgCell value = lg_key_set_get (last->values, g_array_index (ids, guint32, i));
      double share = find_steady_share (track, value);
      double expected = share * count_sampled (track->today);

      /* It takes a few deliveries to show that a supplier or a product comes every time. */
      if (expected < needed || share < 0.01 + 0.1 / (track->n * track->n)
          || lg_figures_get_count (track->today, value) > 0)
        continue;
      g_ptr_array_add (vanished, lg_cell_dup_string (value));
      *strength += expected / needed;
      *lost_share += share;
    }
  return vanished;
}

static GPtrArray *
list_new (const LgTrack *track, double *count)
{
  const LgFigures *today = track->today;
  g_autoptr (GArray) ids = lg_figures_list_commonest (today);
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < ids->len; i++)
    {
      LgCell value = lg_key_set_get (today->values, g_array_index (ids, guint32, i));

      if (came_before (track, track->n, value))
        continue;
      g_ptr_array_add (values, lg_cell_dup_string (value));
      *count += lg_figures_get_count (today, value);
    }
  return values;
}

void
lg_surprise_note_known_values (LgSurprise *surprise, const LgTrack *track)
{
  for (guint i = 0; i < track->n; i++)
    for (guint32 id = 0; id < track->past[i]->counts->len; id++)
      {
        LgCell value = lg_key_set_get (track->past[i]->values, id);

        if (!came_before (track, i, value))
          lg_strv_append (&surprise->known, lg_value_display (track->today->type, value));
      }
}

static LgSurprise *
describe_new (const LgTrack *track, const GPtrArray *values, const GPtrArray *vanished)
{
  LgSurprise *surprise =
      new_for_values (LG_NEW_VALUES, track, values, _ ("Share of the new values"));
  g_autofree char *named = lg_quote_some ((const char *const *) surprise->values);
  g_auto (GStrv) gone = g_new0 (char *, 1);
  g_autofree char *named_gone = NULL;

  surprise->has_rows = TRUE;
  lg_surprise_note_known_values (surprise, track);
  lg_surprise_say (surprise,
                   g_dngettext (GETTEXT_PACKAGE,
                                "{now} of “{column}” is a value that never came before: {what}.",
                                "{now} of “{column}” is values that never came before: {what}.",
                                values->len),
                   named);
  if (vanished->len == 0)
    return surprise;
  append_shown (&gone, track->today->type, vanished);
  named_gone = lg_quote_some ((const char *const *) gone);
  lg_surprise_say (surprise,
                   g_dngettext (GETTEXT_PACKAGE, "{what} is gone. Was it renamed?",
                                "{what} are gone. Were they renamed?", vanished->len),
                   named_gone);
  return surprise;
}

static LgSurprise *
describe_vanished (const LgTrack *track, const GPtrArray *values)
{
  LgSurprise *surprise =
      new_for_values (LG_VANISHED_VALUES, track, values, _ ("Share of the missing values"));
  g_autofree char *named = lg_quote_some ((const char *const *) surprise->values);

  lg_surprise_say (
      surprise,
      g_dngettext (GETTEXT_PACKAGE,
                   "{what} is missing from “{column}”. It usually makes up {usual}. Were its rows "
                   "left out?",
                   "{what} are missing from “{column}”. They usually make up {usual}. Were their "
                   "rows left out?",
                   values->len),
      named);
  return surprise;
}

LgCandidate
lg_track_notice_values (const LgTrack *track)
{
  LgCandidate found = { .track = track };
  double n_new = 0, sampled = count_sampled (track->today);
  g_autoptr (GPtrArray) vanished = NULL;
  g_autoptr (GPtrArray) fresh = NULL;

  if (track->n == 0 || is_dated (track) || !(sampled > 0))
    return found;
  vanished = list_vanished (track, &found.strength, &found.lost_share);

  /* After one delivery, a column that is all new may just name the month. */
  if (track->n == 1 && found.lost_share > 0.9)
    return found;
  if ((!track->has_lookup || vanished->len > 0) && lg_track_is_list (track))
    fresh = list_new (track, &n_new);
  if (n_new >= FEWEST_NEW && n_new / sampled >= 0.003 + 0.1 / (track->n * track->n))
    {
      found.surprise = describe_new (track, fresh, vanished);
      found.strength += n_new / FEWEST_NEW;
      found.lost_share = 0;
    }
  else if (vanished->len > 0)
    found.surprise = describe_vanished (track, vanished);
  return found;
}

LgCandidate
lg_track_notice_mix (const LgTrack *track)
{
  LgCandidate found = { .track = track };
  const LgFigures *last = track->n > 1 && !is_dated (track) ? track->past[track->n - 1] : NULL;
  g_autoptr (GPtrArray) best = NULL;
  g_autofree char *named = NULL;

  for (guint32 id = 0; last != NULL && id < last->counts->len; id++)
    {
      LgCell value = lg_key_set_get (last->values, id);
      g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
      LgSeries series;
      double strength;

      if (find_steady_share (track, value) == 0)
        continue;
      g_ptr_array_add (values, lg_cell_dup_string (value));
      track_values (&series, track, values);
      strength = fabs (lg_series_judge (&series, &value_share));
      if (strength <= found.strength)
        continue;
      found.strength = strength;
      g_clear_pointer (&best, g_ptr_array_unref);
      best = g_steal_pointer (&values);
    }
  if (best == NULL)
    return found;
  found.surprise = new_for_values (LG_VALUE_SHARE, track, best, _ ("Share of the value"));
  found.surprise->has_rows = found.surprise->now > 0;
  named = lg_quote_some ((const char *const *) found.surprise->values);
  lg_surprise_say (found.surprise, _ ("{what} makes up {now} of “{column}”, usually {usual}."),
                   named);
  return found;
}
