/* Standards, formulas and orders of dates. Each is proposed from a sample, and tried on all rows.
 * Formulas and orders are looked for among neighbours, so that time grows in step with the columns.
 */
#include "exchange/suggest/inspect/lg-study-private.h"

#include <math.h>

#define N_NEIGHBOURS 5
#define MAX_TRIED_TEXTS 50u

/* So many rows must bear a formula out with no operand that is 0, or 1 in a product. */
#define MIN_TELLING_ROWS 3u
#define MIN_ROWS 10u

typedef enum
{
  ROW_UNKNOWN,
  ROW_BREAKS,
  ROW_FITS,
  ROW_TELLS,
} Outcome;

/* Some standards are met by chance, as two capitals often are a country. Those need a word in the
 * header, or so many different values that chance is ruled out. */
static const struct
{
  LgStandard standard;
  guint min_values; /* without a word; 0 if one is needed */
  const char *words;
} standards[] = {
  { LG_STANDARD_EMAIL, 1, "" },
  { LG_STANDARD_UUID, 1, "" },
  { LG_STANDARD_IBAN, 1, "" },
  { LG_STANDARD_URL, 1, "" },
  { LG_STANDARD_IP, 0, "ip ipv address host" },
  { LG_STANDARD_BIC, 0, "bic swift" },
  { LG_STANDARD_NPI, 0, "npi" },
  { LG_STANDARD_ISBN, 10, "isbn" },
  { LG_STANDARD_GTIN, 10, "gtin ean upc barcode" },
  { LG_STANDARD_CARD, 10, "card pan" },
  { LG_STANDARD_COUNTRY, 15, "country nation nationality land" },
  { LG_STANDARD_COUNTRY3, 10, "country nation nationality land" },
  { LG_STANDARD_CURRENCY, 10, "currency ccy curr wahrung" },
  { LG_STANDARD_LANGUAGE, 0, "language lang sprache" },
  { LG_STANDARD_PHONE, 0, "phone telephone tel mobile fax telefon" },
};

static gboolean
is_likely (const LgStudy *study, LgStandard standard)
{
  guint32 n_tried = MIN (study->counts->len, MAX_TRIED_TEXTS), n_broken = 0;

  for (guint32 id = 0; id < n_tried && 4 * n_broken <= n_tried; id++)
    n_broken += !lg_standard_is_met (standard, lg_key_set_get (study->texts, id), LG_CELL_NULL);
  return n_tried > 0 && 4 * n_broken <= n_tried;
}

static void
propose_standard (const LgStudy *study, guint column, GArray *proposed)
{
  for (gsize i = 0; i < G_N_ELEMENTS (standards); i++)
    if (is_likely (study, standards[i].standard)
        && ((standards[i].min_values > 0 && study->counts->len >= standards[i].min_values)
            || lg_header_has_word (study->column->name, standards[i].words)))
      {
        LgRegularity found = { LG_REGULARITY_STANDARD, column, .standard = standards[i].standard };

        g_array_append_val (proposed, found);
        return;
      }
}

static Outcome
judge_row (const LgRegularity *regularity, double value, const double *operands)
{
  gboolean is_product = regularity->kind == LG_REGULARITY_PRODUCT, tells = TRUE;
  double result = is_product, size = fabs (value), tolerance;

  for (guint i = 0; i < regularity->n_operands; i++)
    {
      result = is_product ? result * operands[i] : result + operands[i];
      size = MAX (size, fabs (operands[i]));
      tells &= operands[i] != 0 && (!is_product || operands[i] != 1);
    }
  if (isnan (result) || isnan (value))
    return ROW_UNKNOWN;
  if (regularity->kind == LG_REGULARITY_ORDER)
    return value < result ? ROW_BREAKS : value > result ? ROW_TELLS : ROW_FITS;
  tolerance = regularity->rounded_to >= 0 ? pow (10, -regularity->rounded_to) : 0;
  if (fabs (value - result) > tolerance + 1e-13 * size)
    return ROW_BREAKS;
  return tells && fabs (value) > 20 * tolerance ? ROW_TELLS : ROW_FITS;
}

static gboolean
fits_sample (const LgStudy *studies, const LgRegularity *regularity)
{
  const GArray *sample = studies[regularity->column].sample;
  guint counts[ROW_TELLS + 1] = { 0 };

  for (guint row = 0; row < sample->len && counts[ROW_BREAKS] <= 1 + row / 10; row++)
    {
      double operands[LG_MAX_OPERANDS];

      for (guint i = 0; i < regularity->n_operands; i++)
        operands[i] = g_array_index (studies[regularity->operands[i]].sample, double, row);
      counts[judge_row (regularity, g_array_index (sample, double, row), operands)]++;
    }
  return counts[ROW_TELLS]
         >= MAX (MIN_TELLING_ROWS, 10 * counts[ROW_BREAKS] - 5.0 * (counts[ROW_BREAKS] > 0));
}

/* @near gets the columns around @column in @family, which is a list of columns. */
static guint
list_neighbours (const GArray *family, guint at, guint *near)
{
  guint n_near = 0;

  for (guint i = at > N_NEIGHBOURS ? at - N_NEIGHBOURS : 0;
       i < family->len && i <= at + N_NEIGHBOURS; i++)
    if (i != at)
      near[n_near++] = g_array_index (family, guint, i);
  return n_near;
}

static gboolean
try_operands (const LgStudy *studies, LgRegularity *formula)
{
  formula->kind = LG_REGULARITY_SUM;
  formula->rounded_to = -1;
  if (fits_sample (studies, formula))
    return TRUE;
  if (formula->n_operands > 2)
    return FALSE;
  formula->kind = LG_REGULARITY_PRODUCT;

  /* A product is taken as rounded whenever its factors could give it more decimals. */
  if (studies[formula->operands[0]].decimals + studies[formula->operands[1]].decimals
      > studies[formula->column].decimals)
    formula->rounded_to = (int) studies[formula->column].decimals;
  return fits_sample (studies, formula);
}

static gboolean
find_formula (const LgStudy *studies, const guint *near, guint n_near, LgRegularity *formula)
{
  for (formula->n_operands = 2; formula->n_operands <= LG_MAX_OPERANDS; formula->n_operands++)
    for (guint a = 0; a < n_near; a++)
      for (guint b = a + 1; b < n_near; b++)
        {
          formula->operands[0] = near[a];
          formula->operands[1] = near[b];
          if (formula->n_operands == 2 && try_operands (studies, formula))
            return TRUE;

          /* Three parts of a sum stand together. */
          if (formula->n_operands == 2 || b != a + 1 || b + 1 == n_near)
            continue;
          formula->operands[2] = near[b + 1];
          if (try_operands (studies, formula))
            return TRUE;
        }
  return FALSE;
}

/* Takes the latest of the columns that come before it; the others then follow from theirs. */
static gboolean
find_order (const LgStudy *studies, const guint *near, guint n_near, LgRegularity *order)
{
  const LgColumnProfile *column = studies[order->column].column;
  LgRegularity tried = { LG_REGULARITY_ORDER, order->column, .n_operands = 1 };

  for (guint i = 0; i < n_near; i++)
    {
      const LgColumnProfile *other = studies[near[i]].column;

      tried.operands[0] = near[i];
      if (other->type == column->type && other->max != NULL && fits_sample (studies, &tried)
          && (order->n_operands == 0
              || strcmp (other->max, studies[order->operands[0]].column->max) >= 0))
        *order = tried;
    }
  return order->n_operands > 0;
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  return (int) ((const LgRegularity *) a)->column - (int) ((const LgRegularity *) b)->column;
}

GArray *
lg_regularities_propose (const LgStudy *studies, guint n_studies)
{
  GArray *proposed = g_array_new (FALSE, FALSE, sizeof (LgRegularity));
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) dates = g_array_new (FALSE, FALSE, sizeof (guint));
  guint near[2 * N_NEIGHBOURS];

  for (guint column = 0; column < n_studies; column++)
    {
      const LgColumnProfile *profile = studies[column].column;

      if (studies[column].texts != NULL)
        propose_standard (&studies[column], column, proposed);
      if (studies[column].sample != NULL && !lg_type_is_number (profile->type))
        g_array_append_val (dates, column);
      else if (studies[column].sample != NULL && !(profile->hints & LG_HINT_KEY))
        g_array_append_val (numbers, column);
    }
  for (guint i = 0; i < numbers->len; i++)
    {
      LgRegularity formula = { .column = g_array_index (numbers, guint, i) };

      if (studies[formula.column].column->n_distinct >= MIN_TELLING_ROWS
          && find_formula (studies, near, list_neighbours (numbers, i, near), &formula))
        g_array_append_val (proposed, formula);
    }
  for (guint i = 0; i < dates->len; i++)
    {
      LgRegularity order = { .column = g_array_index (dates, guint, i) };

      if (find_order (studies, near, list_neighbours (dates, i, near), &order))
        g_array_append_val (proposed, order);
    }
  g_array_sort (proposed, compare_columns);
  return proposed;
}

static Outcome
try_row (const LgRegularity *regularity, const LgSlice *slices, guint row)
{
  const LgSlice *slice = &slices[regularity->column];
  double operands[LG_MAX_OPERANDS];

  if (slice->states[row] != LG_STATE_VALUE)
    return ROW_UNKNOWN;
  if (regularity->kind == LG_REGULARITY_STANDARD)
    return lg_standard_judge (regularity->standard, slice->cells[row], LG_CELL_NULL, NULL)
                   == LG_STANDARD_BROKEN
               ? ROW_BREAKS
               : ROW_FITS;
  for (guint i = 0; i < regularity->n_operands; i++)
    operands[i] = slices[regularity->operands[i]].measures[row];

  /* Measures are whole days, which cannot order two times on one day. */
  if (regularity->kind == LG_REGULARITY_ORDER && operands[0] == slice->measures[row]
      && lg_value_compare (LG_TYPE_DATETIME, slice->values[row],
                           slices[regularity->operands[0]].values[row])
             < 0)
    return ROW_BREAKS;
  return judge_row (regularity, slice->measures[row], operands);
}

void
lg_regularity_try (LgRegularity *regularity, const LgSlice *slices, guint n_rows)
{
  for (guint row = 0; row < n_rows; row++)
    {
      Outcome outcome = try_row (regularity, slices, row);

      regularity->n_tried += outcome != ROW_UNKNOWN;
      regularity->n_broken += outcome == ROW_BREAKS;
    }
}

gboolean
lg_regularity_holds (const LgRegularity *regularity)
{
  if (regularity->kind == LG_REGULARITY_STANDARD)
    return regularity->n_broken <= 0.1 * regularity->n_tried;
  return regularity->n_tried >= MIN_ROWS
         && regularity->n_broken
                <= MAX (0.02 * regularity->n_tried, regularity->n_tried >= LG_ENOUGH_VALUES);
}
