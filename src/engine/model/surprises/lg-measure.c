/* From a sample of an extract's rows to its figures. */
#include "model/surprises/lg-delivery-private.h"

#include <xxhash.h>

#include "value/lg-cell-traits.h"

#define N_MARKED_ROWS 256u
#define FEWEST_MATCHED_ROWS 30
#define FEWEST_FOR_QUANTILES 8
#define NULL_MARK G_MAXUINT32
#define JUMP 1.25
#define FEW_VALUES 20
#define LONGEST_COUNTED 1023
#define NEAREST_STRAY_DAYS 3650
#define LONG_SHARE 0.02
#define SECONDS_PER_HOUR 3600.0
#define DATE_LENGTH (sizeof "2024-01-31" - 1)

/* A set of figures. */
#define TRAIT(figure) (G_GUINT64_CONSTANT (1) << LG_FIGURE_##figure)
#define NUMBER_TRAITS (TRAIT (ZERO) | TRAIT (NEGATIVE) | TRAIT (FRACTIONAL))
#define TEXT_TRAITS                                                                                \
  (TRAIT (PLACEHOLDER) | TRAIT (GARBLED) | TRAIT (LEADING_ZERO) | TRAIT (UPPER_CASE)               \
   | TRAIT (LOWER_CASE) | TRAIT (ACCENTED) | TRAIT (LETTERS) | TRAIT (DIGITS)                      \
   | TRAIT (PUNCTUATION) | TRAIT (SPACES))

G_STATIC_ASSERT (LG_N_FIGURES <= 64);

static int
read_two_digits (const char *text)
{
  return (text[0] - '0') * 10 + text[1] - '0';
}

static double
get_hour (const char *time)
{
  return read_two_digits (time) + read_two_digits (time + 3) / 60.0
         + read_two_digits (time + 6) / SECONDS_PER_HOUR;
}

static double
get_day (const char *text)
{
  static const double julian_day_of_1970 = 719163;
  GDate date;

  g_date_clear (&date, 1);
  g_date_set_dmy (&date, (GDateDay) read_two_digits (text + 8), read_two_digits (text + 5),
                  (GDateYear) (read_two_digits (text) * 100 + read_two_digits (text + 2)));
  return g_date_get_julian (&date) - julian_day_of_1970;
}

/* Near enough for a figure. Text counts too if it is a plain number, but not 007. */
static double
get_number (LgCell cell)
{
  guint32 first = cell.len > 0 && cell.text[0] == '-';
  double digits = 0, divisor = 1;
  gboolean in_fraction = FALSE;

  if (first == cell.len || !g_ascii_isdigit (cell.text[first])
      || (cell.text[first] == '0' && first + 1 < cell.len && cell.text[first + 1] != '.'))
    return NAN;
  for (guint32 i = first; i < cell.len; i++)
    if (cell.text[i] == '.' && !in_fraction)
      in_fraction = TRUE;
    else if (!g_ascii_isdigit (cell.text[i]))
      return NAN;
    else if (divisor < 1e30)
      {
        digits = digits * 10 + (cell.text[i] - '0');
        divisor *= in_fraction ? 10 : 1;
      }
  return digits / divisor < 1e30 ? (first ? -digits : digits) / divisor : NAN;
}

double
lg_value_get_position (LgType type, LgCell value)
{
  if (value.text == NULL || type == LG_TYPE_BOOLEAN)
    return NAN;
  if (type == LG_TYPE_DATE || type == LG_TYPE_DATETIME)
    return get_day (value.text);
  return type == LG_TYPE_TIME ? get_hour (value.text) : get_number (value);
}

static guint64
find_text_traits (LgCell text)
{
  gboolean has_capital = FALSE, has_small = FALSE;
  guint64 traits = 0;

  for (guint32 i = 0; i < text.len; i++)
    {
      char c = text.text[i];

      has_small |= g_ascii_islower (c);
      has_capital |= g_ascii_isupper (c);
      traits |= (g_ascii_isdigit (c) ? TRAIT (DIGITS) : 0) | (c == ' ' ? TRAIT (SPACES) : 0)
                | (g_ascii_ispunct (c) ? TRAIT (PUNCTUATION) : 0)
                | ((guchar) c >= 0x80 ? TRAIT (ACCENTED) : 0);
    }
  if (has_small || has_capital)
    traits |= TRAIT (LETTERS);
  if (has_small && !has_capital)
    traits |= TRAIT (LOWER_CASE);
  if (!has_small && lg_cell_is_upper_case (text))
    traits |= TRAIT (UPPER_CASE);
  if ((traits & TRAIT (ACCENTED)) && lg_cell_is_garbled (text))
    traits |= TRAIT (GARBLED);
  if (lg_cell_is_placeholder (text) || lg_cell_may_be_placeholder (text))
    traits |= TRAIT (PLACEHOLDER);
  if (text.len > 1 && text.text[0] == '0' && g_ascii_isdigit (text.text[1]))
    traits |= TRAIT (LEADING_ZERO);
  return traits;
}

static const char *
get_time (LgType type, LgCell value)
{
  return type == LG_TYPE_DATETIME ? value.text + DATE_LENGTH + 1 : value.text;
}

static gboolean
has_time (LgType type)
{
  return type == LG_TYPE_DATETIME || type == LG_TYPE_TIME;
}

static guint64
find_traits (LgType type, LgCell value, double position)
{
  guint64 traits = type == LG_TYPE_TEXT ? find_text_traits (value) : 0;

  if (has_time (type))
    return get_hour (get_time (type, value)) == 0 ? TRAIT (MIDNIGHT) : 0;
  if (type == LG_TYPE_DATE || isnan (position))
    return traits;
  return traits | (position == 0 ? TRAIT (ZERO) : 0) | (position < 0 ? TRAIT (NEGATIVE) : 0)
         | (position != floor (position) ? TRAIT (FRACTIONAL) : 0);
}

gboolean
lg_value_has_trait (LgType type, LgCell value, LgFigure figure)
{
  return (find_traits (type, value, lg_value_get_position (type, value)) >> figure & 1) != 0;
}

LgMeasure
lg_measure_share (double count, double of)
{
  return of > 0 ? (LgMeasure){ count / of, 1 / sqrt (of) } : (LgMeasure){ NAN, 0 };
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_quantile (const double *sorted, guint n, double share)
{
  return sorted[lround (CLAMP (share, 0, 1) * (n - 1))];
}

/* Its error is read off the values around it, so it assumes no distribution. */
static LgMeasure
measure_quantile (const double *sorted, guint n, double share, LgSpacing spacing)
{
  double reach = 2 * sqrt (share * (1 - share) / n);
  double below = get_quantile (sorted, n, share - reach);
  double above = get_quantile (sorted, n, share + reach);

  return (LgMeasure){ get_quantile (sorted, n, share),
                      (spacing == LG_SPACING_RATIO ? log (above / below) : above - below) / 4 };
}

static void
measure_sizes (LgFigures *figures, const LgSample *sample, const double *sorted, guint n)
{
  static const LgFigure quantiles[] = { LG_FIGURE_SMALL_SIZE, LG_FIGURE_SIZE,
                                        LG_FIGURE_LARGE_SIZE };
  g_autofree double *sizes = g_new (double, n);
  double total = figures->sum != NULL ? get_number (lg_cell_from_string (figures->sum)) : NAN;
  double squares = 0;
  guint n_sizes = 0;

  for (guint i = 0; i < n; i++)
    {
      squares += sorted[i] * sorted[i];
      if (sorted[i] != 0)
        sizes[n_sizes++] = fabs (sorted[i]);
    }
  if (sorted[0] < 0)
    qsort (sizes, n_sizes, sizeof *sizes, compare_doubles);
  if (total != 0 && !isnan (total))
    figures->figures[LG_FIGURE_TOTAL] =
        (LgMeasure){ total, sqrt (squares / sample->share) / fabs (total) };
  for (guint i = 0; i < G_N_ELEMENTS (quantiles); i++)
    {
      LgMeasure *measure = &figures->figures[quantiles[i]];

      if (n_sizes < FEWEST_FOR_QUANTILES * (quantiles[i] == LG_FIGURE_SIZE ? 1 : 10))
        continue;
      *measure = measure_quantile (sizes, n_sizes, 0.1 + 0.4 * i, LG_SPACING_RATIO);

      /* Among a few values it moves in leaps, as from 1 to 2. */
      if (figures->counts->len <= FEW_VALUES)
        measure->error = MAX (measure->error, 0.15);
    }
}

void
lg_figures_get_date_fences (const LgFigures *figures, double *first, double *last)
{
  double early = g_array_index (figures->percentiles, float, 10);
  double late = g_array_index (figures->percentiles, float, 90);
  double margin = round (MAX ((late - early) * 0.75, NEAREST_STRAY_DAYS));

  *first = early - margin;
  *last = late + margin;
}

/* Too few to move a percentile, they are counted. */
static LgMeasure
measure_strays (const LgFigures *figures, const double *days, guint n)
{
  double first, last;
  guint n_strays = 0;

  lg_figures_get_date_fences (figures, &first, &last);
  for (guint i = 0; i < n; i++)
    n_strays += days[i] < first || days[i] > last;
  return lg_measure_share (n_strays, n);
}

static void
measure_dates (LgFigures *figures, const double *sorted, guint n)
{
  LgMeasure early = measure_quantile (sorted, n, 0.05, LG_SPACING_PLAIN);
  LgMeasure late = measure_quantile (sorted, n, 0.95, LG_SPACING_PLAIN);
  double days = late.value - early.value + 1;

  figures->figures[LG_FIGURE_DATE] = measure_quantile (sorted, n, 0.5, LG_SPACING_PLAIN);
  if (n < 5 * FEWEST_FOR_QUANTILES)
    return;

  figures->figures[LG_FIGURE_STRAY_DATE] = measure_strays (figures, sorted, n);

  /* A few new rows move the ends of a long period by weeks. */
  figures->figures[LG_FIGURE_EARLY_DATE] = (LgMeasure){ early.value, MAX (early.error, days / 20) };
  figures->figures[LG_FIGURE_LATE_DATE] = (LgMeasure){ late.value, MAX (late.error, days / 20) };
  figures->figures[LG_FIGURE_PERIOD] =
      (LgMeasure){ days, (hypot (early.error, late.error) + 0.3) / days };
}

/* Whole numbers that fill their range, each once, count rows and have no usual size. */
static gboolean
is_serial (const LgFigures *figures, const LgSample *sample, const double *sorted, guint n)
{
  return figures->counts->len == n && lg_figures_get (figures, LG_FIGURE_FRACTIONAL) == 0
         && sorted[n - 1] - sorted[0] < 2 * n / sample->share;
}

static void
measure_positions (LgFigures *figures, const LgSample *sample, double *positions, guint n)
{
  qsort (positions, n, sizeof *positions, compare_doubles);
  figures->percentiles = g_array_new (FALSE, FALSE, sizeof (float));
  for (guint i = 0; i < LG_N_PERCENTILES; i++)
    {
      float value = (float) get_quantile (positions, n, i / (LG_N_PERCENTILES - 1.0));

      g_array_append_val (figures->percentiles, value);
    }
  if (figures->type == LG_TYPE_DATE || figures->type == LG_TYPE_DATETIME)
    measure_dates (figures, positions, n);
  else if (figures->type != LG_TYPE_TIME && !figures->is_key
           && !is_serial (figures, sample, positions, n))
    measure_sizes (figures, sample, positions, n);
}

/* What is summed over the distinct values, each as often as it comes. */
typedef struct
{
  double n, traits[LG_N_FIGURES];
  double sum, squares; /* of lengths or hours */
  double shortest, longest, n_longest, commonest;
  guint32 by_length[LONGEST_COUNTED + 1];
} Census;

static void
add_to_census (Census *census, LgType type, LgCell value, double position, guint32 count)
{
  double amount = 0;

  if (type == LG_TYPE_TEXT)
    for (guint32 i = 0; i < value.len; i++)
      amount += ((guchar) value.text[i] & 0xC0) != 0x80;
  else if (has_time (type))
    amount = get_hour (get_time (type, value));
  for (guint64 traits = find_traits (type, value, position); traits != 0; traits &= traits - 1)
    census->traits[__builtin_ctzll (traits)] += count;
  if (amount > census->longest)
    census->n_longest = 0;
  census->shortest = census->n > 0 ? MIN (census->shortest, amount) : amount;
  census->longest = MAX (census->longest, amount);
  census->n_longest += amount == census->longest ? count : 0;
  census->commonest = MAX (census->commonest, count);
  census->by_length[(guint) MIN (amount, LONGEST_COUNTED)] += count;
  census->sum += amount * count;
  census->squares += amount * amount * count;
  census->n += count;
}

static guint
find_long_length (const Census *census)
{
  guint length = LONGEST_COUNTED;

  for (double count = census->by_length[length]; length > 0 && count < LONG_SHARE * census->n + 2;)
    count += census->by_length[--length];
  return length;
}

static void
measure_census (LgFigures *figures, const Census *census, gboolean has_numbers)
{
  double mean = census->sum / census->n;
  double error = sqrt (MAX (census->squares / census->n - mean * mean, 0) / census->n);
  guint64 traits = (figures->type == LG_TYPE_TEXT ? TEXT_TRAITS : 0)
                   | (has_numbers ? NUMBER_TRAITS : 0)
                   | (has_time (figures->type) ? TRAIT (MIDNIGHT) : 0);

  for (guint figure = 0; figure < LG_N_FIGURES; figure++)
    if (traits >> figure & 1)
      figures->figures[figure] = lg_measure_share (census->traits[figure], census->n);
  figures->figures[LG_FIGURE_COMMONEST] = lg_measure_share (census->commonest, census->n);
  if (has_time (figures->type))
    figures->figures[LG_FIGURE_HOUR] = (LgMeasure){ mean, error };
  if (figures->type != LG_TYPE_TEXT || mean <= 0)
    return;
  figures->figures[LG_FIGURE_LENGTH] = (LgMeasure){ mean, error / mean };
  figures->figures[LG_FIGURE_SHORTEST].value = census->shortest;
  figures->figures[LG_FIGURE_LONG].value = find_long_length (census);
  figures->figures[LG_FIGURE_LONGEST].value = census->longest;
  figures->figures[LG_FIGURE_CUT] = lg_measure_share (census->n_longest, census->n);
}

/* A number's mark is the number, so that a later delivery can tell how far it has moved. */
static guint32
mark_value (LgType type, LgCell value)
{
  float number = lg_type_is_number (type) ? (float) lg_value_get_position (type, value) : 0;
  guint32 mark;

  if (value.text == NULL || isnan (number))
    return NULL_MARK;
  if (!lg_type_is_number (type))
    return (guint32) XXH3_64bits (value.text, value.len) >> 1;
  memcpy (&mark, &number, sizeof mark);
  return mark;
}

void
lg_delivery_mark_keys (LgDelivery *delivery, const LgSample *sample)
{
  if (!sample->has_keys)
    return;
  delivery->whole->marks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint row = 0; row < MIN (sample->n_rows, N_MARKED_ROWS); row++)
    {
      /* The high bits of the lowest hashes are all zero. */
      guint32 mark = (guint32) sample->hashes[row];

      g_array_append_val (delivery->whole->marks, mark);
    }
}

void
lg_figures_measure (LgFigures *figures, const LgSample *sample, const LgCell *values)
{
  g_autofree double *positions = g_new (double, sample->n_rows + 1);
  Census census = { 0 };
  guint n_positions = 0;
  gboolean has_positions;

  if (sample->has_keys && !figures->is_key)
    figures->marks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint row = 0; figures->marks != NULL && row < MIN (sample->n_rows, N_MARKED_ROWS); row++)
    {
      guint32 mark = mark_value (figures->type, values[row]);

      g_array_append_val (figures->marks, mark);
    }
  for (guint row = 0; row < sample->n_rows; row++)
    if (values[row].text != NULL)
      lg_figures_count_value (figures, values[row], 1);
  for (guint32 id = 0; id < figures->counts->len; id++)
    {
      LgCell value = lg_key_set_get (figures->values, id);
      guint32 count = g_array_index (figures->counts, guint32, id);
      double position = lg_value_get_position (figures->type, value);

      add_to_census (&census, figures->type, value, position, count);
      for (guint32 i = 0; !isnan (position) && i < count; i++)
        positions[n_positions++] = position;
    }
  figures->figures[LG_FIGURE_SAMPLED].value = census.n;
  figures->figures[LG_FIGURE_DISTINCT].value = figures->counts->len;
  if (census.n == 0)
    return;
  has_positions = n_positions >= 0.9 * census.n;
  measure_census (figures, &census,
                  has_positions
                      && (figures->type == LG_TYPE_TEXT || lg_type_is_number (figures->type)));
  if (has_positions)
    measure_positions (figures, sample, positions, n_positions);
}

static gboolean
has_jumped (guint32 old_mark, guint32 new_mark)
{
  float before, after;

  memcpy (&before, &old_mark, sizeof before);
  memcpy (&after, &new_mark, sizeof after);
  return (before < 0) != (after < 0) || fabsf (after) > fabsf (before) * JUMP
         || fabsf (before) > fabsf (after) * JUMP;
}

/* @places has, for each of today's marked rows, its place among last time's, or LG_NO_ID. */
static void
measure_column_changes (LgFigures *figures, const GArray *old_marks, const guint32 *places)
{
  guint n_matched = 0, n_changed = 0, n_numbers = 0, n_jumped = 0;

  for (guint row = 0; row < figures->marks->len; row++)
    {
      guint32 mark = g_array_index (figures->marks, guint32, row), old_mark;

      if (places[row] >= old_marks->len)
        continue;
      old_mark = g_array_index (old_marks, guint32, places[row]);
      n_matched++;
      n_changed += mark != old_mark;
      if (!lg_type_is_number (figures->type) || mark == NULL_MARK || old_mark == NULL_MARK)
        continue;
      n_numbers++;
      n_jumped += has_jumped (old_mark, mark);
    }
  if (n_matched >= FEWEST_MATCHED_ROWS)
    figures->figures[LG_FIGURE_CHANGED] = lg_measure_share (n_changed, n_matched);
  if (n_numbers >= FEWEST_MATCHED_ROWS)
    figures->figures[LG_FIGURE_JUMPED] = lg_measure_share (n_jumped, n_numbers);
}

void
lg_delivery_measure_changes (LgDelivery *delivery, const LgDelivery *last)
{
  const GArray *keys = delivery->whole->marks, *old_keys = last != NULL ? last->whole->marks : NULL;
  guint32 places[N_MARKED_ROWS];

  if (keys == NULL || old_keys == NULL)
    return;
  for (guint row = 0; row < N_MARKED_ROWS; row++)
    {
      places[row] = LG_NO_ID;
      for (guint old = 0; row < keys->len && old < old_keys->len && places[row] == LG_NO_ID; old++)
        if (g_array_index (keys, guint32, row) == g_array_index (old_keys, guint32, old))
          places[row] = old;
    }
  for (guint i = 0; i < delivery->columns->len; i++)
    {
      LgFigures *figures = delivery->columns->pdata[i];
      const LgFigures *before = lg_delivery_find_column (last, figures->name);

      if (figures->marks != NULL && before != NULL && before->marks != NULL
          && before->type == figures->type)
        measure_column_changes (figures, before->marks, places);
    }
}
