/* Whether a figure is unusual. It must pass three tests: it lies outside the earlier ones by more
 * than they differ among themselves, by more than chance explains, and by enough to matter. The
 * fewer the earlier ones, the less their range says, and the more it takes. */
#include "model/surprises/lg-notice-private.h"

/* A job judges hundreds of figures, so chance must be very unlikely for each. */
#define STANDARD_ERRORS 4.5
#define ENOUGH_TO_TRIM 8
#define STEPS_AHEAD 3
#define MOST_WIDENING 1.5

void
lg_series_init (LgSeries *series, const LgTrack *track, LgFigure figure)
{
  series->now = track->today->figures[figure];
  series->n = 0;
  series->shrinkage = track->n > 0
                          ? fmax (lg_figures_get (track->past[track->n - 1], LG_FIGURE_SAMPLED)
                                      / lg_figures_get (track->today, LG_FIGURE_SAMPLED),
                                  1)
                          : 1;
  for (guint i = 0; i < track->n; i++)
    if (lg_figures_have (track->past[i], figure))
      {
        series->past[series->n] = track->past[i]->figures[figure];
        series->deliveries[series->n++] = track->deliveries[i];
      }
}

static void
sort (double *values, guint n)
{
  for (guint i = 1; i < n; i++)
    for (guint j = i; j > 0 && values[j - 1] > values[j]; j--)
      {
        double larger = values[j - 1];

        values[j - 1] = values[j];
        values[j] = larger;
      }
}

static double
get_middle (const double *sorted, guint n)
{
  return (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
}

double
lg_series_get_median (const LgSeries *series)
{
  double values[LG_DELIVERIES_COMPARED] = { 0 };

  for (guint i = 0; i < series->n; i++)
    values[i] = series->past[i].value;
  sort (values, series->n);
  return series->n > 0 ? get_middle (values, series->n) : NAN;
}

double
lg_spacing_apply (LgSpacing spacing, double value)
{
  if (spacing == LG_SPACING_SHARE)
    return 2 * asin (sqrt (CLAMP (value, 0, 1)));
  return spacing == LG_SPACING_RATIO ? log (MAX (fabs (value), 1e-30)) : value;
}

static double
get_chance (const LgSeries *series, const LgFigureInfo *info)
{
  double errors[LG_DELIVERIES_COMPARED] = { 0 };
  double today = series->now.error, usual;

  for (guint i = 0; i < series->n; i++)
    errors[i] = series->past[i].error;
  sort (errors, series->n);
  usual = get_middle (errors, series->n);

  /* Wild values widen today's error, and must not excuse the move that they make. */
  if (info->spacing != LG_SPACING_SHARE && info != &lg_figure_infos[LG_FIGURE_ROWS] && usual > 0)
    today = MIN (today, MOST_WIDENING * usual * sqrt (series->shrinkage));
  return STANDARD_ERRORS * hypot (today, usual / sqrt (series->n));
}

/* Returns: the longest step, if the dates have mostly moved on from one delivery to the next. */
static double
find_longest_step (const LgSeries *series)
{
  double longest = 0;
  guint n_forward = 0;

  for (guint i = 1; i < series->n; i++)
    {
      double step = series->past[i].value - series->past[i - 1].value;

      n_forward += step > 0;
      longest = MAX (longest, step);
    }
  return 4 * n_forward >= 3 * (series->n - 1) ? longest : 0;
}

/* Dates that move on are expected after the last ones, wherever those before them lay. */
static double
judge_moving_dates (const LgSeries *series, const LgFigureInfo *info, double step, double least)
{
  double move = series->now.value - series->past[series->n - 1].value;
  double allowed = MAX (get_chance (series, info), move > 0 ? MAX (STEPS_AHEAD * step, least)
                                                            : MAX (1.5 * step, info->slight));

  return fabs (move) > allowed ? move / allowed : 0;
}

double
lg_series_judge (const LgSeries *series, const LgFigureInfo *info)
{
  double values[LG_DELIVERIES_COMPARED] = { 0 };
  double now = lg_spacing_apply (info->spacing, series->now.value);
  guint n = series->n;
  double least, width, margin, beyond, strength, step;

  if (n == 0 || isnan (series->now.value))
    return 0;
  least = info->slight + (info->gross - info->slight) / (n * n);
  if (info->unit == LG_UNIT_DATE && (step = find_longest_step (series)) > 0)
    return judge_moving_dates (series, info, step, least);
  for (guint i = 0; i < n; i++)
    values[i] = lg_spacing_apply (info->spacing, series->past[i].value);
  sort (values, n);

  /* Harm that has never been seen is worth a word at once. */
  if (info->spacing == LG_SPACING_SHARE && values[n - 1] == 0
      && info <= &lg_figure_infos[LG_FIGURE_GARBLED])
    least = info->slight;

  /* One odd delivery that was saved is usual from then on, but blinds us to nothing beyond it. */
  width = n >= ENOUGH_TO_TRIM ? 1.3 * (values[n - 2] - values[1]) : values[n - 1] - values[0];
  margin = MAX (width, MIN (width * (0.6 + 5.0 / MAX (n - 1, 1)), info->gross));
  beyond = MAX (now - values[n - 1], values[0] - now);
  strength = MIN (beyond / MAX (margin, least),
                  fabs (now - get_middle (values, n)) / MAX (get_chance (series, info), 1e-9));
  if (strength <= 1)
    return 0;
  return now > values[n - 1] ? strength : -strength;
}
