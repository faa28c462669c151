/* From today's figures and the earlier ones to surprises: at most one for each column. */
#include "model/surprises/lg-notice-private.h"

#define NEARLY_ALL 0.95

/* Where rows often look alike, their share says only how many rows there are. */
#define MOST_USUAL_REPEATS 0.2

static void
track_init (LgTrack *track, const LgFigures *today, const GPtrArray *past)
{
  track->today = today;
  track->has_lookup = FALSE;
  track->n = 0;
  for (guint i = past->len - MIN (past->len, LG_DELIVERIES_COMPARED); i < past->len; i++)
    {
      const LgDelivery *delivery = past->pdata[i];
      const LgFigures *before = lg_delivery_find_column (delivery, today->name);
      double fewest = *today->name != '\0' ? LG_FEWEST_ROWS : 1;

      if (before == NULL || !(lg_delivery_get_rows (delivery) >= fewest)
          || (before->type != today->type && lg_figures_have (before, LG_FIGURE_SAMPLED)))
        continue;
      track->past[track->n] = before;
      track->deliveries[track->n++] = delivery;
    }
}

/* The very longest come and go by chance. */
static gboolean
has_shorter_texts_than_ever (const LgTrack *track)
{
  for (guint i = 0; i < track->n; i++)
    if (lg_figures_get (track->past[i], LG_FIGURE_LONG)
        <= lg_figures_get (track->today, LG_FIGURE_LONGEST))
      return FALSE;
  return TRUE;
}

/* Returns: whether one of the numbers in @value begins with 10, as it does just after a run of
 * nines. */
static gboolean
has_carried (LgCell value)
{
  for (guint32 i = 0; i + 1 < value.len; i++)
    if (value.text[i] == '1' && value.text[i + 1] == '0'
        && (i == 0 || !g_ascii_isdigit (value.text[i - 1])))
      return TRUE;
  return FALSE;
}

/* A key's counter gains a digit from 9-001 to 10-001, and loses its zero from 09-001 to 10-001.
 * Every key that has changed so must show the carry, which padding, a prefix or a lost zero would
 * not. */
static gboolean
has_counted_on (const LgTrack *track, LgFigure figure, gboolean rose)
{
  const LgFigures *today = track->today, *last = track->past[track->n - 1];
  double longest = lg_figures_get (last, LG_FIGURE_LONGEST);
  gboolean is_longer = figure == LG_FIGURE_LENGTH && rose
                       && lg_figures_get (today, LG_FIGURE_LONGEST) == longest + 1;
  gboolean is_as_long = figure == LG_FIGURE_LEADING_ZERO && !rose
                        && lg_figures_get (today, LG_FIGURE_SHORTEST) == longest
                        && lg_figures_get (today, LG_FIGURE_LONGEST) == longest;

  if (!today->is_key || !(is_longer || is_as_long))
    return FALSE;
  for (guint32 id = 0; id < today->counts->len; id++)
    {
      LgCell value = lg_key_set_get (today->values, id);

      if (is_longer
              ? (double) g_utf8_strlen (value.text, value.len) > longest && !has_carried (value)
              : value.text[0] != '0' && !has_carried ((LgCell){ value.text, MIN (value.len, 2) }))
        return FALSE;
    }
  return TRUE;
}

static LgCandidate
notice_figure (const LgTrack *track, LgFigure figure)
{
  const LgFigureInfo *info = &lg_figure_infos[figure];
  LgCandidate found = { .track = track };
  LgSeries series;
  double strength, usual;

  lg_series_init (&series, track, figure);
  strength = lg_series_judge (&series, info);
  usual = lg_series_get_median (&series);
  if (strength == 0 || (strength > 0 ? info->rise : info->fall) == NULL
      || (figure == LG_FIGURE_CUT && !has_shorter_texts_than_ever (track))
      || (figure == LG_FIGURE_REPEATED && usual > MOST_USUAL_REPEATS)
      || (figure == LG_FIGURE_ROWS && MAX (usual, series.now.value) < LG_FEWEST_ROWS))
    return found;

  /* A serial number soon outgrows those of its first deliveries. */
  if (track->today->is_key && (figure == LG_FIGURE_LENGTH || figure == LG_FIGURE_LEADING_ZERO)
      && series.n < 3)
    return found;
  if (has_counted_on (track, figure, strength > 0))
    return found;
  found.surprise = lg_surprise_new_for_figure (track, &series, figure, strength > 0);
  found.strength = fabs (strength);
  found.shift =
      lg_spacing_apply (info->spacing, series.now.value) - lg_spacing_apply (info->spacing, usual);
  return found;
}

static LgCandidate
notice_first (const LgTrack *track, LgFigure first, LgFigure last)
{
  LgCandidate found = { 0 };

  for (guint figure = first; found.surprise == NULL && figure <= last; figure++)
    found = notice_figure (track, figure);
  return found;
}

/* If only some numbers are in another unit, the median moves far less than one end. */
static LgCandidate
notice_mixed_units (const LgTrack *track)
{
  LgCandidate end = notice_first (track, LG_FIGURE_LARGE_SIZE, LG_FIGURE_SMALL_SIZE);
  LgSeries sizes;

  lg_series_init (&sizes, track, LG_FIGURE_SIZE);
  if (!(fabs (end.shift) > 3 * fabs (log (sizes.now.value / lg_series_get_median (&sizes)))))
    g_clear_pointer (&end.surprise, lg_surprise_free);
  return end;
}

/* In a list, a value that comes or goes moves every other figure. */
static LgCandidate
notice_change_of_list (const LgTrack *track)
{
  LgCandidate found =
      lg_track_is_list (track) ? lg_track_notice_values (track) : (LgCandidate){ 0 };

  /* If most of it is new, something has happened to all its values. */
  if (found.surprise != NULL && found.surprise->now > 0.5)
    g_clear_pointer (&found.surprise, lg_surprise_free);
  return found;
}

static LgCandidate
notice_column (const LgTrack *track)
{
  LgCandidate found = notice_first (track, LG_FIGURE_EMPTY, LG_FIGURE_GARBLED);
  gboolean is_one_value = lg_figures_get (track->today, LG_FIGURE_COMMONEST) >= NEARLY_ALL;

  if (found.surprise == NULL && !is_one_value)
    found = notice_change_of_list (track);
  if (found.surprise == NULL)
    found = notice_first (track, LG_FIGURE_MIDNIGHT, LG_FIGURE_ZERO);
  if (found.surprise == NULL && is_one_value)
    found = notice_figure (track, LG_FIGURE_COMMONEST);
  if (found.surprise == NULL)
    found = notice_mixed_units (track);
  if (found.surprise == NULL)
    found = notice_first (track, LG_FIGURE_NEGATIVE, LG_FIGURE_SMALL_SIZE);
  if (found.surprise == NULL)
    found = lg_track_notice_values (track);
  if (found.surprise == NULL)
    found = notice_first (track, LG_FIGURE_ACCENTED, LG_FIGURE_CHANGED);
  if (found.surprise == NULL)
    found = lg_track_notice_mix (track);
  if (found.surprise == NULL)
    found = notice_first (track, LG_FIGURE_COMMONEST, LG_FIGURE_TOTAL);
  return found;
}

static gboolean
are_the_same (const LgDelivery *a, const LgDelivery *b)
{
  return a->fingerprint != NULL && g_strcmp0 (a->fingerprint, b->fingerprint) == 0;
}

/* A full list may well stay as it is, unless it has changed every time so far. */
static gboolean
may_stay_the_same (const LgTrack *whole, gboolean is_delta)
{
  for (guint i = 1; i < whole->n; i++)
    if (are_the_same (whole->deliveries[i - 1], whole->deliveries[i]))
      return TRUE;
  return !is_delta && whole->n < 3;
}

/* Returns: (nullable): the latest delivery with the same rows. */
static const LgDelivery *
find_twin (const LgTrack *whole, const LgDelivery *today)
{
  for (guint i = whole->n; i-- > 0;)
    if (are_the_same (today, whole->deliveries[i]))
      return whole->deliveries[i];
  return NULL;
}

static LgSurprise *
describe_twin (const LgTrack *whole, const LgDelivery *twin)
{
  g_autofree char *job = g_strdup_printf ("%" G_GINT64_FORMAT, twin->job);
  g_autofree char *name =
      twin->job != 0 ? g_strdup_printf (_ ("job %s on %s"), job, twin->day != NULL ? twin->day : "")
                     : g_strdup_printf (_ ("“%s”"), lg_delivery_get_label (twin));
  LgSurprise *surprise;
  LgSeries series;

  lg_series_init (&series, whole, LG_FIGURE_ROWS);
  surprise = lg_surprise_new_for_series (LG_SENT_BEFORE, whole, &series,
                                         _ (lg_figure_infos[LG_FIGURE_ROWS].title), LG_UNIT_NUMBER);
  lg_surprise_say (surprise,
                   _ ("These are exactly the rows of {what}. Was an old file sent again?"), name);
  return surprise;
}

static gboolean
has_lookup (const LgTable *table, const char *name)
{
  const LgColumn *column = lg_table_get_column (table, (guint) lg_table_find_column (table, name));

  return column->lookup != NULL || column->reference_table != NULL;
}

static void
clear_candidate (gpointer data)
{
  lg_surprise_free (((LgCandidate *) data)->surprise);
}

static void
add_candidate (GArray *candidates, LgCandidate candidate)
{
  if (candidate.surprise != NULL)
    g_array_append_val (candidates, candidate);
}

static void
drop_muted (GArray *candidates, const LgTable *table)
{
  for (guint i = candidates->len; i-- > 0;)
    if (lg_table_mutes_surprise (table, g_array_index (candidates, LgCandidate, i).surprise))
      g_array_remove_index (candidates, i);
}

GPtrArray *
lg_delivery_notice (const LgDelivery *today, const GPtrArray *past, const LgTable *table,
                    gboolean is_delta)
{
  GPtrArray *surprises = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_surprise_free);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (LgCandidate));
  guint n_tracks = lg_delivery_get_rows (today) >= LG_FEWEST_ROWS ? today->columns->len : 0;
  g_autofree LgTrack *tracks = g_new (LgTrack, n_tracks + 1);
  const LgDelivery *twin;
  LgTrack whole;

  g_array_set_clear_func (candidates, clear_candidate);
  track_init (&whole, today->whole, past);
  if (whole.n == 0 || lg_delivery_get_rows (today) == 0)
    return surprises;
  twin = n_tracks > 0 ? find_twin (&whole, today) : NULL;
  if (twin != NULL)
    {
      if (twin != whole.deliveries[whole.n - 1] || !may_stay_the_same (&whole, is_delta))
        add_candidate (candidates, (LgCandidate){ describe_twin (&whole, twin), &whole });
    }
  else
    {
      add_candidate (candidates, notice_figure (&whole, LG_FIGURE_ROWS));

      /* With fewer columns, more rows look alike. */
      if (n_tracks > 0 && n_tracks >= whole.deliveries[whole.n - 1]->columns->len)
        add_candidate (candidates, notice_figure (&whole, LG_FIGURE_REPEATED));
      for (guint i = 0; i < n_tracks; i++)
        {
          track_init (&tracks[i], today->columns->pdata[i], past);
          tracks[i].has_lookup = has_lookup (table, tracks[i].today->name);
          add_candidate (candidates, notice_column (&tracks[i]));
        }
      lg_candidates_find_swaps (candidates, tracks, n_tracks);
    }

  /* What is muted must not hide anything else. */
  drop_muted (candidates, table);
  lg_candidates_drop_consequences (candidates);
  lg_candidates_join_alike (candidates);
  for (guint i = 0; i < candidates->len; i++)
    g_ptr_array_add (surprises,
                     g_steal_pointer (&g_array_index (candidates, LgCandidate, i).surprise));
  return surprises;
}

static gboolean
is_named (const LgSurprise *surprise, LgType type, LgCell value)
{
  for (GStrv each = surprise->values; *each != NULL; each++)
    if (lg_cell_equal (lg_cell_from_string (*each), lg_value_display (type, value)))
      return TRUE;
  return FALSE;
}

/* The limits were kept as floats. */
static gboolean
is_out_of_reach (const LgSurprise *surprise, double position)
{
  return (float) position < (float) surprise->least || (float) position > (float) surprise->most;
}

gboolean
lg_surprise_concerns (const LgSurprise *surprise, LgType type, LgCell value)
{
  LgFigure figure = lg_figure_find (surprise->kind);
  gboolean rose = surprise->now > surprise->high;

  if (figure == LG_FIGURE_EMPTY)
    return (value.text == NULL) == rose;
  if (value.text == NULL)
    return FALSE;
  if (g_str_equal (surprise->kind, LG_SWAPPED) || figure == LG_FIGURE_HOUR
      || figure == LG_FIGURE_JUMPED || figure == LG_FIGURE_CHANGED)
    return TRUE;
  if (figure == LG_N_FIGURES || figure == LG_FIGURE_COMMONEST)
    return is_named (surprise, type, value);
  if (figure == LG_FIGURE_CUT)
    return g_utf8_strlen (value.text, value.len) == (glong) surprise->most;
  if (figure == LG_FIGURE_LENGTH)
    return is_out_of_reach (surprise, (double) g_utf8_strlen (value.text, value.len));
  if (surprise->unit == LG_UNIT_SHARE && figure != LG_FIGURE_STRAY_DATE)
    return lg_value_has_trait (type, value, figure) == rose;
  return is_out_of_reach (surprise, lg_value_get_position (type, value));
}
