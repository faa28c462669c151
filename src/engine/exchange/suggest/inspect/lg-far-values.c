/* Numbers and dates far from the rest. A few values are far if a wide gap parts them from all the
 * others. The longer a column's tail is anyway, as that of payments is, the wider it must be. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include <math.h>

#define MAX_FAR_SHARE 0.02

/* How many times as far from the median as the last of the others a far value is. */
#define MIN_LEAP 5.0
#define MAX_LEAP 200.0

/* A late invoice is ordinary, and a wrong year is not. */
#define MIN_GAP_IN_DAYS 300.0
#define MIN_DAYS_AHEAD 3650.0

void
lg_study_init_ends (LgStudy *study, gsize room)
{
  double n_far = MIN (MAX_FAR_SHARE * study->column->n_values, (double) room / 64);

  for (LgLowest *end = study->ends; end < study->ends + 2; end++)
    *end = (LgLowest){ g_array_new (FALSE, FALSE, sizeof (double)), (guint) n_far + 2, INFINITY };
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double left = *(const double *) a, right = *(const double *) b;

  return (left > right) - (left < right);
}

static void
trim (LgLowest *lowest)
{
  g_array_sort (lowest->numbers, compare_numbers);
  if (lowest->numbers->len < lowest->n_wanted)
    return;
  g_array_set_size (lowest->numbers, lowest->n_wanted);
  lowest->limit = g_array_index (lowest->numbers, double, lowest->n_wanted - 1);
}

static void
add_number (LgLowest *lowest, double number)
{
  if (number >= lowest->limit)
    return;
  g_array_append_val (lowest->numbers, number);
  if (lowest->numbers->len == 3 * lowest->n_wanted)
    trim (lowest);
}

void
lg_study_add_measure (LgStudy *study, double measure)
{
  add_number (&study->ends[0], measure);
  add_number (&study->ends[1], -measure);
}

/* Where most values are, and how far from there they reach. */
typedef struct
{
  double median;
  double reach;
} Bulk;

static gboolean
find_bulk (const LgStudy *study, gboolean is_date, Bulk *bulk)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < study->sample->len; i++)
    if (!isnan (g_array_index (study->sample, double, i)))
      g_array_append_val (sorted, g_array_index (study->sample, double, i));
  if (sorted->len < LG_ENOUGH_VALUES)
    return FALSE;
  g_array_sort (sorted, compare_numbers);
  bulk->median = g_array_index (sorted, double, sorted->len / 2);
  bulk->reach = MAX (bulk->median - g_array_index (sorted, double, sorted->len / 4),
                     g_array_index (sorted, double, sorted->len * 3 / 4) - bulk->median);
  if (bulk->reach == 0)
    bulk->reach = is_date ? 1 : 10 * fabs (bulk->median);

  /* Mostly zeros say nothing about how large the other numbers may be. */
  return bulk->reach > 0 && isfinite (bulk->reach);
}

char *
lg_study_dup_measure (const LgStudy *study, double measure)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  if (lg_type_is_number (study->column->type))
    return lg_cell_dup_string (lg_number_from_double (measure, arena));
  return g_strndup (lg_datetime_from_unix ((gint64) measure * G_TIME_SPAN_DAY, arena).text,
                    strlen ("2024-01-31"));
}

/* @last is the last ordinary value on that @side, and @inner its distance from the median. */
static char *
dup_limit (const LgStudy *study, guint side, double last, double inner, double gap)
{
  double direction = side == 0 ? -1 : 1, exponent = floor (log10 (inner)), steps;

  /* Dates move on, so only one that is years ahead gives a limit that lasts. */
  if (!lg_type_is_number (study->column->type))
    return side == 0 || gap > MIN_DAYS_AHEAD
               ? lg_study_dup_measure (study, last + direction * floor (gap / 2))
               : NULL;
  steps = direction * ceil ((direction * last + inner) / pow (10, exponent));
  return lg_study_dup_measure (study, exponent >= 0 ? steps * pow (10, exponent)
                                                    : steps / pow (10, -exponent));
}

static void
find_fence (LgStudy *study, guint side, Bulk bulk)
{
  const GArray *end = study->ends[side].numbers;
  double sign = side == 0 ? 1 : -1;
  double min_gap = lg_type_is_number (study->column->type) ? 0 : MIN_GAP_IN_DAYS;

  for (guint i = end->len; i-- > 1;)
    {
      double last = g_array_index (end, double, i), first_far = g_array_index (end, double, i - 1);
      double inner = MAX (sign * bulk.median - last, bulk.reach),
             outer = sign * bulk.median - first_far;

      /* Dates of birth span so much that even 1900-01-01 is no great leap. */
      gboolean is_another_age = min_gap > 0 && last - first_far > MAX (2 * inner, MIN_DAYS_AHEAD);

      if ((outer < inner * CLAMP (2 * inner / bulk.reach, MIN_LEAP, MAX_LEAP) && !is_another_age)
          || last - first_far < min_gap)
        continue;
      study->fences[side] = sign * last;
      study->habits->limits[side] = dup_limit (study, side, sign * last, inner, last - first_far);
      return;
    }
}

void
lg_study_find_fences (LgStudy *study)
{
  gboolean is_date = !lg_type_is_number (study->column->type);
  const GArray *highest = study->ends[1].numbers;
  Bulk bulk;

  if ((!is_date && (study->column->hints & LG_HINT_KEY)) || !find_bulk (study, is_date, &bulk))
    return;
  trim (&study->ends[0]);
  trim (&study->ends[1]);
  find_fence (study, 1, bulk);

  /* A refund is not far, if payments of its size are not. */
  if (!is_date && bulk.median >= 0)
    bulk.reach =
        MAX (bulk.reach, (-g_array_index (highest, double, highest->len - 1) - bulk.median) / 2);
  find_fence (study, 0, bulk);
}
