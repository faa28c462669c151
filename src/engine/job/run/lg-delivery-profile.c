#include "job/run/lg-delivery-profile.h"

#include "job/run/lg-run-private.h"
#include "job/stages/lg-noticing-private.h"

#define N_COMMONEST 8u
#define N_MOVES 20u
#define MOST_BARS 12
#define OUTER_PERCENT 5

static void
clear_pair (gpointer data)
{
  g_free (((LgSharePair *) data)->label);
}

static GArray *
pairs_new (void)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (LgSharePair));

  g_array_set_clear_func (pairs, clear_pair);
  return pairs;
}

static void
comparison_free (gpointer data)
{
  LgColumnComparison *column = data;

  g_free (column->name);
  for (guint time = 0; time < LG_N_TIMES; time++)
    {
      g_free (column->sum[time]);
      g_free (column->min[time]);
      g_free (column->max[time]);
    }
  g_array_unref (column->commonest);
  g_array_unref (column->histogram);
  g_free (column);
}

static void
clear_move (gpointer data)
{
  LgGroupMove *move = data;

  g_free (move->column);
  g_free (move->value);
  g_free (move->summed);
}

void
lg_delivery_profile_free (LgDeliveryProfile *profile)
{
  if (profile == NULL)
    return;
  g_free (profile->last_label);
  g_ptr_array_unref (profile->columns);
  g_array_unref (profile->moves);
  g_free (profile);
}

static double
get_share (const LgFigures *figures, LgCell value)
{
  guint32 count = figures != NULL ? lg_figures_get_count (figures, value) : 0;

  /* Of last time's values, the rare ones were not kept. */
  if (figures == NULL || !lg_figures_have (figures, LG_FIGURE_SAMPLED)
      || (count == 0 && figures->counts->len < lg_figures_get (figures, LG_FIGURE_DISTINCT)))
    return NAN;
  return count / MAX (lg_figures_get (figures, LG_FIGURE_SAMPLED), 1);
}

static void
list_commonest (GArray *pairs, LgType type, const LgFigures *const *sides)
{
  g_autoptr (LgKeySet) listed = lg_key_set_new (0);

  for (guint time = 0; time < LG_N_TIMES; time++)
    {
      g_autoptr (GArray) ids = sides[time] != NULL ? lg_figures_list_commonest (sides[time]) : NULL;

      for (guint i = 0; ids != NULL && i < MIN (ids->len, N_COMMONEST); i++)
        {
          LgCell value = lg_key_set_get (sides[time]->values, g_array_index (ids, guint32, i));
          LgSharePair pair = { NULL, { get_share (sides[0], value), get_share (sides[1], value) } };

          if (lg_key_set_add (listed, value) < pairs->len)
            continue;
          pair.label = lg_cell_dup_string (lg_value_display (type, value));
          g_array_append_val (pairs, pair);
        }
    }
}

static double
get_percentile (const LgFigures *figures, guint percent)
{
  return g_array_index (figures->percentiles, float, percent);
}

/* Returns: 1, 2 or 5 times a power of ten. */
static double
choose_bar_width (double span, gboolean is_counted)
{
  double least = MAX (span / (MOST_BARS - 1), is_counted ? 1 : 1e-9);
  double power = pow (10, floor (log10 (least)));

  if (least <= power)
    return power;
  return least <= 2 * power ? 2 * power : (least <= 5 * power ? 5 : 10) * power;
}

static char *
dup_edge (LgType type, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (type == LG_TYPE_TIME)
    return lg_unit_format (LG_UNIT_HOUR, value);
  if (!lg_type_is_number (type))
    return lg_unit_format (LG_UNIT_DATE, value);
  return g_strdup (g_ascii_formatd (digits, sizeof digits, "%.12g", value));
}

static char *
dup_bar_label (LgType type, double from, double to, gboolean opens_below, gboolean opens_above)
{
  g_autofree char *first = dup_edge (type, from);
  g_autofree char *last = dup_edge (type, to);

  if (opens_below != opens_above)
    return opens_below ? g_strconcat ("… – ", last, NULL) : g_strconcat (first, " – …", NULL);
  return g_str_equal (first, last) ? g_strdup (first) : g_strdup_printf ("%s – %s", first, last);
}

/* The outer bars take in the outermost values, so that one far from the rest flattens nothing. */
static void
list_bars (GArray *pairs, LgType type, const LgFigures *const *sides)
{
  gboolean is_counted = type != LG_TYPE_DECIMAL && type != LG_TYPE_TIME;
  double low = INFINITY, high = -INFINITY, least = INFINITY, most = -INFINITY, width, first;
  guint n_bars;

  for (guint time = 0; time < LG_N_TIMES; time++)
    if (sides[time] != NULL && sides[time]->percentiles != NULL)
      {
        low = fmin (low, get_percentile (sides[time], OUTER_PERCENT));
        high = fmax (high, get_percentile (sides[time], 100 - OUTER_PERCENT));
        least = fmin (least, get_percentile (sides[time], 0));
        most = fmax (most, get_percentile (sides[time], LG_N_PERCENTILES - 1));
      }
  if (type == LG_TYPE_TEXT || !isfinite (low) || !isfinite (high) || low > high)
    return;
  width = choose_bar_width (high > low ? high - low : fabs (high), is_counted);
  first = floor (low / width);
  n_bars = (guint) MIN (floor (high / width) - first + 1, MOST_BARS + 1);
  for (guint bar = 0; bar < n_bars; bar++)
    {
      double from = (first + bar) * width, to = (first + bar + 1) * width;
      gboolean is_first = bar == 0, is_last = bar + 1 == n_bars;
      LgSharePair pair = { dup_bar_label (type, from, to - is_counted, is_first && least < from,
                                          is_last && most >= to),
                           { NAN, NAN } };

      for (guint time = 0; time < LG_N_TIMES; time++)
        if (sides[time] != NULL && sides[time]->percentiles != NULL)
          {
            guint count = 0;

            for (guint i = 0; i < LG_N_PERCENTILES; i++)
              count += (is_first || get_percentile (sides[time], i) >= (float) from)
                       && (is_last || get_percentile (sides[time], i) < (float) to);
            pair.shares[time] = (double) count / LG_N_PERCENTILES;
          }
      g_array_append_val (pairs, pair);
    }
}

static LgColumnComparison *
compare_column (const LgColumn *column, const LgDelivery *const *deliveries)
{
  LgColumnComparison *comparison = g_new0 (LgColumnComparison, 1);
  const LgFigures *sides[LG_N_TIMES] = { NULL };

  comparison->name = g_strdup (column->name);
  comparison->type = column->type;
  for (guint time = 0; time < LG_N_TIMES; time++)
    {
      const LgFigures *figures = deliveries[time] != NULL
                                     ? lg_delivery_find_column (deliveries[time], column->name)
                                     : NULL;

      if (figures == NULL || !lg_figures_have (figures, LG_FIGURE_EMPTY_CELLS))
        continue;
      comparison->came[time] = TRUE;
      comparison->n_empty[time] = (gint64) lg_figures_get (figures, LG_FIGURE_EMPTY_CELLS);
      if (figures->type != column->type)
        continue;
      sides[time] = figures;
      comparison->sum[time] = g_strdup (figures->sum);
      comparison->min[time] = g_strdup (figures->min);
      comparison->max[time] = g_strdup (figures->max);
    }
  list_commonest (comparison->commonest = pairs_new (), column->type, sides);
  list_bars (comparison->histogram = pairs_new (), column->type, sides);
  return comparison;
}

static gboolean
has_grouping (const LgDelivery *delivery, const LgGroupMove *move)
{
  for (guint i = 0; i < delivery->totals->len; i++)
    {
      const LgGroupTotal *total = &g_array_index (delivery->totals, LgGroupTotal, i);

      if (g_str_equal (total->column, move->column) && g_str_equal (total->summed, move->summed))
        return TRUE;
    }
  return FALSE;
}

/* Against the whole column's sum, so that columns in different units can be ranked together. */
static double
measure_move (const LgGroupMove *move, const LgDelivery *today)
{
  const LgFigures *summed = lg_delivery_find_column (today, move->summed);
  double whole = summed != NULL ? fabs (lg_figures_get (summed, LG_FIGURE_TOTAL)) : NAN;

  return fabs (move->totals[LG_THIS_TIME] - move->totals[LG_LAST_TIME]) / (whole > 0 ? whole : 1);
}

static int
compare_moves (gconstpointer a, gconstpointer b, gpointer today)
{
  double left = measure_move (a, today), right = measure_move (b, today);

  return (left < right) - (left > right);
}

static void
list_moves (GArray *moves, const LgDelivery *const *deliveries)
{
  g_autoptr (LgKeySet) groups = lg_key_set_new (0);
  const LgDelivery *today = deliveries[LG_THIS_TIME], *last = deliveries[LG_LAST_TIME];
  guint n_kept = 0;

  for (guint time = 0; time < LG_N_TIMES && deliveries[time] != NULL; time++)
    for (guint i = 0; i < deliveries[time]->totals->len; i++)
      {
        const LgGroupTotal *total = &g_array_index (deliveries[time]->totals, LgGroupTotal, i);
        g_autofree char *name =
            g_strjoin ("\x1f", total->column, total->summed, total->value, NULL);
        guint32 id = lg_key_set_add (groups, lg_cell_from_string (name));

        if (id == moves->len)
          g_array_append_vals (
              moves,
              &(LgGroupMove){ g_strdup (total->column),
                              *total->value != '\0' ? g_strdup (total->value) : NULL,
                              g_strdup (total->summed) },
              1);
        g_array_index (moves, LgGroupMove, id).totals[time] = total->total;
      }
  g_array_sort_with_data (moves, compare_moves, (gpointer) today);

  /* A column that was grouped only once would seem to have moved from or to nothing. */
  for (guint i = 0; i < moves->len && n_kept < N_MOVES; i++)
    {
      LgGroupMove move = g_array_index (moves, LgGroupMove, i);

      if (measure_move (&move, today) < 1e-12 || !has_grouping (today, &move)
          || (last != NULL && !has_grouping (last, &move)))
        continue;
      g_array_index (moves, LgGroupMove, i) = g_array_index (moves, LgGroupMove, n_kept);
      g_array_index (moves, LgGroupMove, n_kept++) = move;
    }
  g_array_set_size (moves, n_kept);
}

static void
see_batch (LgScanner *scanner, gpointer survey)
{
  lg_survey_see (survey, scanner);
}

static void
merge_batch (LgScanner *scanner, gpointer survey)
{
  lg_survey_merge (survey, scanner);
}

static LgDelivery *
survey_again (LgLoad *load, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgSurvey) survey = lg_survey_new (load, TRUE);

  if (!lg_load_read_again (load, see_batch, merge_batch, survey, cancellable, error))
    return NULL;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&load->job->reading_lock);
  return lg_survey_finish (survey, error);
}

LgDeliveryProfile *
lg_job_profile_delivery (LgJob *job, const char *table, GCancellable *cancellable, GError **error)
{
  LgLoad *load = lg_job_find_extract (job, table, error);
  g_autoptr (LgDelivery) today = load != NULL ? survey_again (load, cancellable, error) : NULL;
  const LgDelivery *last = today != NULL ? lg_load_get_last_delivery (load) : NULL;
  const LgDelivery *const deliveries[LG_N_TIMES] = { today, last };
  LgDeliveryProfile *profile;

  if (today == NULL)
    return NULL;
  profile = g_new0 (LgDeliveryProfile, 1);
  for (guint time = 0; time < LG_N_TIMES && deliveries[time] != NULL; time++)
    profile->rows[time] = (gint64) fmax (lg_delivery_get_rows (deliveries[time]), 0);
  profile->last_label = last != NULL ? g_strdup (lg_delivery_get_label (last)) : NULL;
  profile->last_job = last != NULL ? last->job : 0;
  profile->is_sampled = today->is_sampled;
  profile->columns = g_ptr_array_new_with_free_func (comparison_free);
  for (guint i = 0; i < load->n_columns; i++)
    g_ptr_array_add (profile->columns,
                     compare_column (lg_table_get_column (load->table, i), deliveries));
  profile->moves = g_array_new (FALSE, FALSE, sizeof (LgGroupMove));
  g_array_set_clear_func (profile->moves, clear_move);
  list_moves (profile->moves, deliveries);
  return profile;
}
