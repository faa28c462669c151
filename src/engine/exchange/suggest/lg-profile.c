#include "exchange/suggest/lg-census-private.h"

/* The slots of all distinct counts together: 64 MiB. */
#define SLOT_BUDGET (8u << 20)

#define MAX_THREADS 8u

/* A key may be empty or repeat in a few rows: those are what the check is to find. */
#define MIN_KEY_SHARE 0.95

/* Keys of several columns are looked for among the first, where they nearly always are. */
static const guint8 combinations[] = { 0x3, 0x5, 0x6, 0x9, 0x7, 0xF };

#define N_COMBINATIONS G_N_ELEMENTS (combinations)

typedef struct
{
  LgProfile *profile;
  LgCensus *censuses;
  LgDistinct combined[N_COMBINATIONS];
  LgExamined *examined; /* for each worker, each column */
  guint n_left_out[MAX_THREADS];
  LgProfileProgressFunc progress;
  gpointer progress_data;
} Survey;

/* Returns: how many records remain. */
static guint
leave_out_broken (LgBatch *batch)
{
  guint n_kept = 0;

  for (guint row = 0; row < batch->n_rows; row++)
    {
      if (batch->records[row].flags & LG_RECORD_BROKEN)
        continue;
      for (guint column = 0; column < batch->n_columns && n_kept < row; column++)
        lg_batch_column (batch, column)[n_kept] = lg_batch_column (batch, column)[row];
      n_kept++;
    }
  return n_kept;
}

static gboolean
examine_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Survey *survey = data;
  guint n_rows = leave_out_broken (batch);

  survey->n_left_out[worker] = batch->n_rows - n_rows;
  for (guint column = 0; column < batch->n_columns; column++)
    lg_census_examine (&survey->censuses[column], lg_batch_column (batch, column), n_rows,
                       batch->arena, &survey->examined[worker * batch->n_columns + column]);
  return TRUE;
}

static void
count_combination (LgDistinct *distinct, guint columns, const LgExamined *examined, LgArena *arena)
{
  guint64 *hashes = lg_arena_array (arena, guint64, examined->n_cells);

  for (guint row = 0; row < examined->n_cells; row++)
    {
      guint64 hash = 1;

      for (guint column = 0; columns >> column != 0 && hash != 0; column++)
        if (columns & (1u << column))
          hash = examined[column].hashes[row] == 0
                     ? 0
                     : (hash ^ hash >> 29) * 0x9E3779B97F4A7C15u + examined[column].hashes[row];
      hashes[row] = hash;
    }
  lg_distinct_add (distinct, hashes, examined->n_cells);
}

static gboolean
is_possible (const Survey *survey, gsize combination)
{
  return g_bit_storage (combinations[combination]) <= survey->profile->n_columns
         && survey->combined[combination].n_repeats == 0;
}

static gboolean
count_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Survey *survey = data;
  const LgExamined *examined = &survey->examined[worker * batch->n_columns];

  for (guint column = 0; column < batch->n_columns; column++)
    lg_census_count (&survey->censuses[column], &examined[column]);
  for (gsize i = 0; i < N_COMBINATIONS; i++)
    if (is_possible (survey, i))
      count_combination (&survey->combined[i], combinations[i], examined, batch->arena);
  survey->profile->n_broken += survey->n_left_out[worker];
  survey->profile->n_rows += batch->n_rows - survey->n_left_out[worker];
  if (survey->progress != NULL)
    survey->progress (batch->progress, survey->progress_data);
  return TRUE;
}

static gboolean
can_be_in_key (const LgColumnProfile *column)
{
  return column->type != LG_TYPE_DECIMAL && column->type != LG_TYPE_BOOLEAN
         && column->two_readings == NULL;
}

/* Returns: 0 for a column that is no key. Being unique counts, but a measure or a name can be so by
 * chance; its place, its header and the look of a code count too. */
static guint
score_column (const LgProfile *profile, guint index)
{
  const LgColumnProfile *column = &profile->columns[index];
  gboolean is_named = (column->hints & LG_HINT_KEY) != 0;

  /* In a short file a single repeat is a large share. */
  gboolean is_near = column->n_distinct >= MIN_KEY_SHARE * profile->n_rows
                     || (is_named && index == 0 && column->n_distinct >= 0.8 * profile->n_rows);

  if (!can_be_in_key (column) || !is_near)
    return 0;
  return 3 * (column->n_distinct == profile->n_rows) + 2 * is_named + 2 * (index == 0)
         + (column->n_shaped == profile->n_rows);
}

static guint
score_combination (const Survey *survey, gsize combination)
{
  const LgProfile *profile = survey->profile;
  guint columns = combinations[combination];

  if (!is_possible (survey, combination) || survey->combined[combination].n_added < profile->n_rows)
    return 0;
  for (guint column = 0; columns >> column != 0; column++)
    if ((columns & (1u << column))
        && (!can_be_in_key (&profile->columns[column])
            || profile->columns[column].n_distinct == profile->n_rows))
      return 0;
  return 3 + (columns & 1);
}

static void
choose_key (const Survey *survey)
{
  LgProfile *profile = survey->profile;
  guint best = 0;

  for (guint column = 0; column < profile->n_columns && profile->n_rows > 0; column++)
    if (score_column (profile, column) > best)
      {
        best = score_column (profile, column);
        g_array_append_val (g_array_set_size (profile->key, 0), column);
        profile->n_keys = profile->columns[column].n_distinct;
        profile->n_keys_is_exact = profile->columns[column].distinct_is_exact;
      }
  for (gsize i = 0; i < N_COMBINATIONS && profile->n_rows > 0; i++)
    if (score_combination (survey, i) > best)
      {
        g_array_set_size (profile->key, 0);
        for (guint column = 0; combinations[i] >> column != 0; column++)
          if (combinations[i] & (1u << column))
            g_array_append_val (profile->key, column);
        profile->n_keys = profile->n_rows;
        profile->n_keys_is_exact = survey->combined[i].n_halvings == 0;
        return;
      }
}

static void
survey_reset (Survey *survey)
{
  for (guint column = 0; column < survey->profile->n_columns; column++)
    lg_census_reset (&survey->censuses[column]);
  for (gsize i = 0; i < N_COMBINATIONS; i++)
    {
      lg_distinct_clear (&survey->combined[i]);
      survey->combined[i] = (LgDistinct){ .max_slots = survey->combined[i].max_slots };
    }
}

static gboolean
take_census (Survey *survey, LgReader *reader, const LgScan *scan, GCancellable *cancellable,
             GError **error)
{
  gboolean beside_commas = lg_reader_get_layout (reader)->has_decimal_commas;
  gboolean is_settled_late = FALSE;

  if (!lg_reader_scan (reader, scan, cancellable, error))
    return FALSE;
  for (guint column = 0; column < survey->profile->n_columns; column++)
    beside_commas |= lg_census_has_decimal_commas (&survey->censuses[column]);
  for (guint column = 0; column < survey->profile->n_columns; column++)
    is_settled_late |= lg_census_settle (&survey->censuses[column], beside_commas);
  if (!is_settled_late)
    return TRUE;
  survey_reset (survey);
  survey->profile->n_rows = survey->profile->n_broken = 0;
  return lg_reader_scan (reader, scan, cancellable, error);
}

LgProfile *
lg_profile_new (LgReader *reader, const char *time_zone, guint n_threads,
                LgProfileProgressFunc progress, gpointer data, GCancellable *cancellable,
                GError **error)
{
  const LgLayout *layout = lg_reader_get_layout (reader);
  guint32 max_slots = SLOT_BUDGET / (layout->n_columns + 2);
  g_autoptr (LgProfile) profile = g_new0 (LgProfile, 1);
  g_autofree LgCensus *censuses = g_new (LgCensus, layout->n_columns);
  g_autofree LgExamined *examined = g_new (LgExamined, MAX_THREADS * layout->n_columns);
  Survey survey = { profile, censuses, .examined = examined, .progress = progress,
                    .progress_data = data };
  LgScan scan = { MIN (n_threads, MAX_THREADS), .work = examine_batch, .merge = count_batch,
                  .data = &survey };
  gboolean ok;

  profile->key = g_array_new (FALSE, FALSE, sizeof (guint));
  if (time_zone != NULL && (profile->zone = lg_time_zone_new (time_zone, error)) == NULL)
    return NULL;
  profile->has_doubtful_layout = layout->is_in_doubt;
  profile->needed_sheet = layout->has_twin_sheets ? g_strdup (layout->sheet) : NULL;
  profile->n_columns = layout->n_columns;
  profile->columns = g_new0 (LgColumnProfile, layout->n_columns);
  for (guint column = 0; column < layout->n_columns; column++)
    lg_census_init (&censuses[column], layout->headers[column], profile->zone, max_slots);
  for (gsize i = 0; i < N_COMBINATIONS; i++)
    survey.combined[i].max_slots = max_slots / 2;

  ok = take_census (&survey, reader, &scan, cancellable, error);
  for (guint column = 0; column < layout->n_columns; column++)
    {
      profile->columns[column].name = g_strdup (layout->headers[column]);
      lg_census_describe (&censuses[column], &profile->columns[column]);
    }
  choose_key (&survey);
  survey_reset (&survey);
  return ok ? g_steal_pointer (&profile) : NULL;
}

gboolean
lg_profile_seems_misread (const LgProfile *profile)
{
  return profile->has_doubtful_layout || profile->n_broken > profile->n_rows / 4;
}

gboolean
lg_profile_is_in_key (const LgProfile *profile, guint column)
{
  for (guint i = 0; i < profile->key->len; i++)
    if (g_array_index (profile->key, guint, i) == column)
      return TRUE;
  return FALSE;
}

void
lg_profile_free (LgProfile *profile)
{
  for (guint i = 0; i < profile->n_columns; i++)
    {
      LgColumnProfile *column = &profile->columns[i];

      g_free (column->name);
      g_array_unref (column->commonest);
      g_array_unref (column->histogram);
      g_free (column->min);
      g_free (column->max);
      g_free (column->two_readings);
      g_free (column->shape);
    }
  g_free (profile->columns);
  g_free (profile->needed_sheet);
  g_array_unref (profile->key);
  g_clear_pointer (&profile->zone, g_time_zone_unref);
  g_free (profile);
}
