#include "exchange/suggest/lg-census-private.h"

/* A column with this share of its values of one type gets it, so that the rest become findings. */
#define NEARLY_ALL 0.95

/* From this many values on, a single stray is always few enough. */
#define VALUES_FOR_ONE_STRAY 10

/* Up to this share of times of day among dates are taken for mistakes. */
#define FEW 0.01

#define MIN_LONG_CODE_DIGITS 11u

#define SORT(name) (1u << LG_SORT_##name)

static const struct
{
  guint sorts; /* that are of the type */
  LgAxis axis;
  LgScale scale;
} types[LG_N_TYPES] = {
  [LG_TYPE_TEXT] = { ~SORT (EMPTY), LG_AXIS_LENGTH, LG_SCALE_WHOLE },
  [LG_TYPE_INTEGER] = { SORT (BIT) | SORT (INTEGER), LG_AXIS_NUMBER, LG_SCALE_WHOLE },
  [LG_TYPE_DECIMAL] = { SORT (BIT) | SORT (INTEGER) | SORT (DECIMAL) | SORT (SCIENTIFIC),
                        LG_AXIS_NUMBER, LG_SCALE_FRACTIONAL },
  [LG_TYPE_BOOLEAN] = { SORT (BIT) | SORT (BOOLEAN), LG_AXIS_LENGTH, LG_SCALE_WHOLE },
  [LG_TYPE_DATE] = { SORT (DATE), LG_AXIS_DAY, LG_SCALE_DAYS },
  [LG_TYPE_TIME] = { SORT (TIME), LG_AXIS_HOUR, LG_SCALE_HOURS },
  [LG_TYPE_DATETIME] = { SORT (DATE) | SORT (DATETIME), LG_AXIS_DAY, LG_SCALE_DAYS },
};

static const LgAxis axes[LG_N_SORTS] = {
  [LG_SORT_BIT] = LG_AXIS_NUMBER,        [LG_SORT_INTEGER] = LG_AXIS_NUMBER,
  [LG_SORT_DECIMAL] = LG_AXIS_NUMBER,    [LG_SORT_DATE] = LG_AXIS_DAY,
  [LG_SORT_DATETIME] = LG_AXIS_DAY,      [LG_SORT_TIME] = LG_AXIS_HOUR,
  [LG_SORT_SCIENTIFIC] = LG_AXIS_NUMBER,
};

void
lg_census_init (LgCensus *census, const char *header, GTimeZone *zone, guint32 max_slots)
{
  *census = (LgCensus){ .hints = lg_header_get_hints (header), .distinct.max_slots = max_slots };
  for (LgType type = 0; type < LG_N_TYPES; type++)
    census->spellings[type] = (LgSpelling){ .type = type, .zone = zone };
}

void
lg_census_reset (LgCensus *census)
{
  LgCensus empty = { .hints = census->hints, .distinct.max_slots = census->distinct.max_slots };

  for (LgSpread *spread = census->spreads; spread < census->spreads + LG_N_AXES; spread++)
    {
      if (spread->min != NULL)
        {
          g_string_free (spread->min, TRUE);
          g_string_free (spread->max, TRUE);
        }
      g_free (spread->two_readings);
    }
  lg_distinct_clear (&census->distinct);
  lg_frequent_clear (&census->frequent);
  lg_frequent_clear (&census->shapes);
  memcpy (empty.spellings, census->spellings, sizeof empty.spellings);
  *census = empty;
}

static void
move_end (GString *end, LgType type, LgCell value, int direction)
{
  if (direction * lg_value_compare (type, value, (LgCell){ end->str, end->len, 0 }) > 0)
    g_string_append_len (g_string_truncate (end, 0), value.text, value.len);
}

static void
spread_value (LgSpread *spread, LgAxis axis, LgCell value, double measure)
{
  LgType type = axis == LG_AXIS_NUMBER ? LG_TYPE_DECIMAL : LG_TYPE_TEXT;

  if (spread->min == NULL)
    {
      spread->min = g_string_new_len (value.text, value.len);
      spread->max = g_string_new_len (value.text, value.len);
    }
  move_end (spread->min, type, value, -1);
  move_end (spread->max, type, value, 1);
  lg_histogram_add (&spread->histogram, measure);
}

void
lg_census_count (LgCensus *census, const LgExamined *examined)
{
  for (guint row = 0; row < examined->n_cells; row++)
    {
      LgCell cell = examined->cells[row];
      LgSort sort = examined->sorts[row];
      LgSpread *spread = &census->spreads[axes[sort]];

      census->counts[sort]++;
      if (sort == LG_SORT_EMPTY)
        continue;
      lg_frequent_add (&census->frequent, cell);
      lg_histogram_add (&census->spreads[LG_AXIS_LENGTH].histogram,
                        lg_cell_count_characters (cell));
      if (examined->shapes[row].text != NULL)
        lg_frequent_add (&census->shapes, examined->shapes[row]);
      if (axes[sort] == LG_AXIS_LENGTH)
        continue;
      if (examined->values[row].text != NULL)
        spread_value (spread, axes[sort], examined->values[row], examined->measures[row]);
      else if (spread->two_readings == NULL)
        spread->two_readings = lg_cell_dup_string (cell);
    }
  lg_distinct_add (&census->distinct, examined->hashes, examined->n_cells);
  for (LgType type = 0; type < LG_N_TYPES; type++)
    lg_evidence_add (&census->evidence[type], examined->evidence[type]);
}

static guint32
count_of_type (const LgCensus *census, LgType type)
{
  guint32 count = 0;

  for (LgSort sort = 0; sort < LG_N_SORTS; sort++)
    count += types[type].sorts & (1u << sort) ? census->counts[sort] : 0;
  return count;
}

/* A spreadsheet writes a long code as 4.0E+12, and leaves the shorter ones whole. */
static gboolean
has_codes (const LgCensus *census)
{
  const guint32 *counts = census->counts;
  const GString *least = census->spreads[LG_AXIS_NUMBER].min;

  if (counts[LG_SORT_CODE] > 0 || (census->hints & LG_HINT_CODE))
    return TRUE;
  if (counts[LG_SORT_SCIENTIFIC] == 0 || counts[LG_SORT_DECIMAL] > 0
      || (census->hints & LG_HINT_MEASURE))
    return FALSE;
  return (census->hints & LG_HINT_KEY)
         || (counts[LG_SORT_INTEGER] > 0 && least->len >= MIN_LONG_CODE_DIGITS);
}

static LgType
choose_type (const LgCensus *census)
{
  const guint32 *counts = census->counts;
  guint32 n_values = count_of_type (census, LG_TYPE_TEXT) - counts[LG_SORT_PLACEHOLDER];
  double needed = n_values >= VALUES_FOR_ONE_STRAY ? MIN (NEARLY_ALL * n_values, n_values - 1)
                                                   : MAX (n_values, 1);

  if (counts[LG_SORT_BOOLEAN] > FEW * n_values && count_of_type (census, LG_TYPE_BOOLEAN) >= needed)
    return LG_TYPE_BOOLEAN;
  if (count_of_type (census, LG_TYPE_DECIMAL) >= needed && !has_codes (census))
    return counts[LG_SORT_DECIMAL] + counts[LG_SORT_SCIENTIFIC] > 0
                   || (census->hints & LG_HINT_MEASURE)
               ? LG_TYPE_DECIMAL
               : LG_TYPE_INTEGER;
  if (count_of_type (census, LG_TYPE_DATETIME) >= needed)
    return counts[LG_SORT_DATETIME] > FEW * n_values ? LG_TYPE_DATETIME : LG_TYPE_DATE;
  return count_of_type (census, LG_TYPE_TIME) >= needed ? LG_TYPE_TIME : LG_TYPE_TEXT;
}

gboolean
lg_census_has_decimal_commas (const LgCensus *census)
{
  return lg_type_is_number (choose_type (census))
         && lg_evidence_shows_decimal_commas (census->evidence[LG_TYPE_DECIMAL]);
}

gboolean
lg_census_settle (LgCensus *census, gboolean beside_commas)
{
  LgEvidence of_dates = census->evidence[LG_TYPE_DATE];
  LgAxis axis = types[choose_type (census)].axis;

  lg_evidence_add (&of_dates, census->evidence[LG_TYPE_DATETIME]);
  census->evidence[LG_TYPE_DECIMAL].beside_commas = beside_commas;
  if (axis == LG_AXIS_NUMBER)
    return lg_spelling_settle (&census->spellings[LG_TYPE_DECIMAL],
                               census->evidence[LG_TYPE_DECIMAL]);
  if (axis != LG_AXIS_DAY)
    return FALSE;
  lg_spelling_settle (&census->spellings[LG_TYPE_DATETIME], of_dates);
  return lg_spelling_settle (&census->spellings[LG_TYPE_DATE], of_dates);
}

/* Dates and date-times share an axis, so its ends may be of the other type. */
static char *
dup_end (const GString *end, LgType type)
{
  const gsize date_size = strlen ("2024-01-31");

  if (end == NULL)
    return NULL;
  if (type == LG_TYPE_DATE)
    return g_strndup (end->str, date_size);
  return g_strconcat (end->str,
                      type == LG_TYPE_DATETIME && end->len == date_size ? "T00:00:00" : NULL, NULL);
}

void
lg_census_describe (const LgCensus *census, LgColumnProfile *column)
{
  LgType type = choose_type (census);
  const LgSpread *spread = &census->spreads[types[type].axis];

  column->type = type;
  column->n_empty = census->counts[LG_SORT_EMPTY];
  column->n_values = count_of_type (census, LG_TYPE_TEXT);
  column->n_strays = column->n_values - count_of_type (census, type);
  column->n_distinct = lg_distinct_get_count (&census->distinct);
  column->distinct_is_exact = census->distinct.n_halvings == 0;
  column->commonest = lg_frequent_list (&census->frequent, LG_PROFILE_COMMONEST);
  column->histogram = type == LG_TYPE_BOOLEAN
                          ? lg_frequencies_new ()
                          : lg_histogram_list (&spread->histogram, types[type].scale);
  column->min = dup_end (spread->min, type);
  column->max = dup_end (spread->max, type);
  column->two_readings = g_strdup (spread->two_readings);
  column->hints = census->hints;
  column->spelling = census->spellings[lg_type_is_number (type) ? LG_TYPE_DECIMAL : type];
  column->evidence = census->evidence[column->spelling.type];
  if (type == LG_TYPE_TEXT)
    column->shape = lg_shapes_dup_pattern (&census->shapes, &column->n_shaped);
  if (2 * (guint64) column->n_shaped <= column->n_values)
    {
      g_clear_pointer (&column->shape, g_free);
      column->n_shaped = 0;
    }
}
