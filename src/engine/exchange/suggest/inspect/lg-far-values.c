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

/* @body is how far from the @median the bulk reaches. Returns: the lowest number that is not far.
 */
static double
find_fence (const LgLowest *lowest, double median, double body, double min_gap)
{
  const double *numbers = (const double *) (gconstpointer) lowest->numbers->data;

  for (guint i = lowest->numbers->len; i-- > 1;)
    {
      double inner = MAX (median - numbers[i], body), outer = median - numbers[i - 1];

      if (outer >= inner * CLAMP (2 * inner / body, MIN_LEAP, MAX_LEAP) && outer - inner >= min_gap)
        return numbers[i];
    }
  return -INFINITY;
}

void
lg_study_find_fences (LgStudy *study)
{
  gboolean is_date = !lg_type_is_number (study->column->type);
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (double));
  double median, body;

  for (guint i = 0; i < study->sample->len; i++)
    if (!isnan (g_array_index (study->sample, double, i)))
      g_array_append_val (sorted, g_array_index (study->sample, double, i));
  if (sorted->len < LG_ENOUGH_VALUES || (!is_date && (study->column->hints & LG_HINT_KEY)))
    return;
  g_array_sort (sorted, compare_numbers);
  median = g_array_index (sorted, double, sorted->len / 2);
  body = MAX (median - g_array_index (sorted, double, sorted->len / 4),
              g_array_index (sorted, double, sorted->len * 3 / 4) - median);

  /* Mostly zeros say nothing about how large the other numbers may be. */
  if (body == 0 && !is_date && median == 0)
    return;
  if (body == 0)
    body = is_date ? 1 : 10 * fabs (median);
  trim (&study->ends[0]);
  trim (&study->ends[1]);
  study->fences[1] = -find_fence (&study->ends[1], -median, body, is_date ? MIN_GAP_IN_DAYS : 0);

  /* A refund is not far, if payments of its size are not. */
  if (!is_date && median >= 0 && study->ends[1].numbers->len > 0)
    body =
        MAX (body, (-g_array_index (study->ends[1].numbers, double, study->ends[1].numbers->len - 1)
                    - median)
                       / 2);
  study->fences[0] = find_fence (&study->ends[0], median, body, is_date ? MIN_GAP_IN_DAYS : 0);
}
