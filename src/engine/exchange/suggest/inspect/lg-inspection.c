/* The two passes of an inspection. Cells are judged on any thread, and counted in order. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include <glib/gi18n-lib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_THREADS 8u
#define N_SAMPLED_ROWS 400u
#define MAX_EXAMPLES 3u

/* The bytes that all studies together keep, and the most for one. */
#define ROOM (64u << 20)
#define ROOM_PER_COLUMN (4u << 20)

/* The profile's share of the time; the two passes have equal parts of the rest. */
#define PROFILE_SHARE 0.5

/* One worker's batch. */
typedef struct
{
  LgSlice *slices;
  guint8 *row_marks;
  XXH128_hash_t *hashes;
  LgRegularity *tried;
} Bench;

typedef struct
{
  LgInspection *inspection;
  const LgProfile *profile;
  LgStudy *studies;
  Bench benches[MAX_THREADS];
  guint32 max_rows;

  LgKeySet *seen;  /* the rows' hashes; NULL if a key shows that none repeats */
  GArray *repeats; /* guint32: the records that repeat another, in order */
  guint n_repeats_met;
  LgOddity **found; /* for whole rows and then each column, one for each kind */
  LgRowList *kept;

  LgProfileProgressFunc progress;
  gpointer progress_data;
  double share_done;
  double share_of_pass;
} Inspector;

static void
report (double share, gpointer data)
{
  Inspector *inspector = data;

  if (inspector->progress != NULL)
    inspector->progress (inspector->share_done + share * inspector->share_of_pass,
                         inspector->progress_data);
}

static Bench *
slice_batch (Inspector *inspector, LgBatch *batch, guint worker)
{
  Bench *bench = &inspector->benches[worker];

  bench->slices = lg_arena_array (batch->arena, LgSlice, batch->n_columns);
  bench->row_marks = lg_arena_alloc (batch->arena, batch->n_rows);
  lg_mark_junk_rows (inspector->profile, batch, bench->row_marks);
  for (guint column = 0; column < batch->n_columns; column++)
    lg_study_slice (&inspector->studies[column], lg_batch_column (batch, column), bench->row_marks,
                    batch->n_rows, batch->arena, &bench->slices[column]);
  lg_mark_worded_rows (bench->slices, batch, bench->row_marks);
  return bench;
}

static gboolean
prepare_study (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Inspector *inspector = data;
  Bench *bench = slice_batch (inspector, batch, worker);

  if (inspector->seen == NULL)
    return TRUE;
  bench->hashes = lg_arena_array (batch->arena, XXH128_hash_t, batch->n_rows);
  memset (bench->hashes, 0, batch->n_rows * sizeof *bench->hashes);
  for (guint column = 0; column < batch->n_columns; column++)
    for (guint row = 0; row < batch->n_rows; row++)
      {
        LgCell cell = lg_batch_column (batch, column)[row];
        XXH128_hash_t *hash = &bench->hashes[row];

        *hash = XXH3_128bits_withSeed (cell.text, cell.len, hash->low64 + 3 * hash->high64);
      }
  return TRUE;
}

/* By a hash of the place, since every nth row can miss what comes in turns. */
static gboolean
is_sampled (const LgProfile *profile, guint32 index)
{
  return XXH3_64bits (&index, sizeof index) % MAX (profile->n_rows, 1) < N_SAMPLED_ROWS;
}

static void
note_repeats (Inspector *inspector, const LgBatch *batch, const Bench *bench)
{
  for (guint row = 0; row < batch->n_rows; row++)
    {
      LgCell hash = { (const char *) &bench->hashes[row], sizeof *bench->hashes, 0 };
      guint32 n_seen = lg_key_set_get_size (inspector->seen), index = batch->first_index + row;

      if (bench->row_marks[row] == LG_ODDITY_NONE
          && lg_key_set_add (inspector->seen, hash) < n_seen)
        g_array_append_val (inspector->repeats, index);
    }
}

static gboolean
study_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Inspector *inspector = data;
  const Bench *bench = &inspector->benches[worker];

  for (guint column = 0; column < batch->n_columns; column++)
    lg_study_add (&inspector->studies[column], &bench->slices[column], batch->n_rows);
  for (guint row = 0; row < batch->n_rows; row++)
    if (is_sampled (inspector->profile, batch->first_index + row))
      for (guint column = 0; column < batch->n_columns; column++)
        if (inspector->studies[column].sample != NULL)
          g_array_append_val (inspector->studies[column].sample,
                              bench->slices[column].measures[row]);
  if (inspector->seen != NULL)
    note_repeats (inspector, batch, bench);
  report (batch->progress, inspector);
  return TRUE;
}

static gboolean
mark_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Inspector *inspector = data;
  const GArray *regularities = inspector->inspection->regularities;
  Bench *bench = slice_batch (inspector, batch, worker);

  for (guint column = 0; column < batch->n_columns; column++)
    lg_study_mark (&inspector->studies[column], &bench->slices[column], batch->n_rows,
                   batch->arena);
  for (guint i = 0; i < regularities->len; i++)
    lg_regularity_try (&bench->tried[i], bench->slices, batch->n_rows);
  return TRUE;
}

static guint32
get_row_number (const LgBatch *batch, guint row)
{
  const LgRecord *record = &batch->records[row];

  return record->row != 0 ? record->row : batch->first_index + row + 1;
}

static guint32
keep_row (Inspector *inspector, const LgBatch *batch, guint row)
{
  LgCell *cells = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);

  cells[0] = lg_number_from_int64 (get_row_number (batch, row), batch->arena);
  for (guint column = 0; column < batch->n_columns; column++)
    cells[column + 1] = lg_batch_column (batch, column)[row];
  return lg_row_list_append (inspector->kept, cells);
}

static void
add_example (const Inspector *inspector, LgOddity *oddity, const LgBatch *batch, guint row)
{
  guint column = (guint) MAX (oddity->column, 0);
  g_autofree char *example = NULL;
  LgCell cell;

  while (oddity->column < 0 && column + 1 < batch->n_columns
         && lg_batch_column (batch, column)[row].text == NULL)
    column++;
  cell = lg_batch_column (batch, column)[row];
  if (cell.text == NULL)
    return;
  example = lg_study_dup_example (&inspector->studies[column], oddity->kind, cell);
  if (!g_ptr_array_find_with_equal_func (oddity->examples, example, g_str_equal, NULL))
    g_ptr_array_add (oddity->examples, g_steal_pointer (&example));
}

/* @origin is LG_NO_ID until the row has been kept. */
static void
count_oddity (Inspector *inspector, LgOddityKind kind, int column, const LgBatch *batch, guint row,
              guint32 *origin)
{
  LgOddity **slot = &inspector->found[(column + 1) * LG_N_ODDITY_KINDS + (int) kind];
  guint32 number = get_row_number (batch, row), index = batch->first_index + row;

  if (*slot == NULL)
    {
      *slot = lg_oddity_new (kind, column);
      g_ptr_array_add (inspector->inspection->oddities, *slot);
    }
  if ((*slot)->examples->len < MAX_EXAMPLES && (*slot)->count < N_SAMPLED_ROWS)
    add_example (inspector, *slot, batch, row);
  (*slot)->fingerprint = XXH3_64bits_withSeed (&index, sizeof index, (*slot)->fingerprint);
  if ((*slot)->count++ >= inspector->max_rows)
    return;
  if (*origin == LG_NO_ID)
    *origin = keep_row (inspector, batch, row);
  g_array_append_val ((*slot)->rows, number);
  g_array_append_val ((*slot)->origins, *origin);
}

static gboolean
collect_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Inspector *inspector = data;
  const Bench *bench = &inspector->benches[worker];
  guint8 *is_odd = memset (lg_arena_alloc (batch->arena, batch->n_rows), 0, batch->n_rows);

  for (guint column = 0; column < batch->n_columns; column++)
    for (guint row = 0; row < batch->n_rows; row++)
      is_odd[row] |= bench->slices[column].marks[row];
  for (guint row = 0; row < batch->n_rows; row++)
    {
      LgOddityKind kind = bench->row_marks[row];
      guint32 origin = LG_NO_ID;

      if (inspector->n_repeats_met < inspector->repeats->len
          && g_array_index (inspector->repeats, guint32, inspector->n_repeats_met)
                 == batch->first_index + row)
        {
          inspector->n_repeats_met++;
          kind = LG_ODDITY_REPEATED_ROWS;
        }
      if (kind == LG_ODDITY_NONE && !is_odd[row])
        continue;
      inspector->inspection->n_odd_rows++;
      if (kind != LG_ODDITY_NONE)
        count_oddity (inspector, kind, -1, batch, row, &origin);
      for (guint column = 0; column < batch->n_columns; column++)
        if (bench->slices[column].marks[row] != LG_ODDITY_NONE)
          count_oddity (inspector, bench->slices[column].marks[row], (int) column, batch, row,
                        &origin);
    }
  report (batch->progress, inspector);
  return TRUE;
}

static void
conclude (Inspector *inspector)
{
  LgInspection *inspection = inspector->inspection;
  GArray *proposed;

  g_clear_pointer (&inspector->seen, lg_key_set_free);
  if (!lg_repeats_are_odd (inspector->profile, inspector->repeats->len))
    g_array_set_size (inspector->repeats, 0);
  inspection->n_repeated_rows = inspector->repeats->len;
  for (guint column = 0; column < inspector->profile->n_columns; column++)
    lg_study_conclude (&inspector->studies[column]);
  proposed = inspection->regularities =
      lg_regularities_propose (inspector->studies, inspector->profile->n_columns);
  for (Bench *bench = inspector->benches; bench < inspector->benches + MAX_THREADS; bench++)
    bench->tried = g_memdup2 (proposed->data, proposed->len * sizeof (LgRegularity));
}

static void
keep_what_holds (Inspector *inspector)
{
  GArray *regularities = inspector->inspection->regularities;
  guint n_kept = 0;

  for (guint i = 0; i < regularities->len; i++)
    {
      LgRegularity regularity = g_array_index (regularities, LgRegularity, i);

      for (const Bench *bench = inspector->benches; bench < inspector->benches + MAX_THREADS;
           bench++)
        {
          regularity.n_tried += bench->tried[i].n_tried;
          regularity.n_broken += bench->tried[i].n_broken;
        }
      if (lg_regularity_holds (&regularity))
        g_array_index (regularities, LgRegularity, n_kept++) = regularity;
    }
  g_array_set_size (regularities, n_kept);
}

static void
finish (Inspector *inspector)
{
  const LgProfile *profile = inspector->profile;
  LgInspection *inspection = inspector->inspection;
  g_autofree const char **titles = g_new0 (const char *, profile->n_columns + 2);
  g_autofree LgType *types = g_new0 (LgType, profile->n_columns + 1);

  keep_what_holds (inspector);
  lg_oddities_rank (inspection->oddities);
  for (guint i = 0; i < inspection->oddities->len; i++)
    {
      LgOddity *oddity = inspection->oddities->pdata[i];

      lg_oddity_word (oddity, oddity->column >= 0 ? &inspector->studies[oddity->column] : NULL);
    }
  titles[0] = _ ("Row");
  types[0] = LG_TYPE_INTEGER;
  for (guint column = 0; column < profile->n_columns; column++)
    titles[column + 1] = profile->columns[column].name;
  inspection->listing = lg_listing_new_for_rows (titles, types, inspector->kept);
}

static gboolean
inspect (Inspector *inspector, LgReader *reader, guint n_threads, GCancellable *cancellable,
         GError **error)
{
  LgScan scan = { MIN (n_threads, MAX_THREADS), .work = prepare_study, .merge = study_batch,
                  .data = inspector };

  inspector->share_done = PROFILE_SHARE;
  inspector->share_of_pass = (1 - PROFILE_SHARE) / 2;
  if (!lg_reader_scan (reader, &scan, cancellable, error))
    return FALSE;
  conclude (inspector);
  inspector->share_done += inspector->share_of_pass;
  scan.work = mark_batch;
  scan.merge = collect_batch;
  if (!lg_reader_scan (reader, &scan, cancellable, error)
      || !lg_row_list_seal (inspector->kept, error))
    return FALSE;
  finish (inspector);
  return TRUE;
}

static void
inspector_begin (Inspector *inspector, const LgProfile *profile)
{
  guint n_columns = profile->n_columns;
  LgInspection *inspection = inspector->inspection;

  inspection->habits = g_new0 (LgHabits, n_columns);
  inspector->profile = profile;
  inspector->studies = g_new (LgStudy, n_columns);
  for (guint column = 0; column < n_columns; column++)
    lg_study_init (&inspector->studies[column], &profile->columns[column],
                   &inspection->habits[column], MIN (ROOM / n_columns, ROOM_PER_COLUMN));
  if (profile->n_keys < profile->n_rows || !profile->n_keys_is_exact)
    inspector->seen = lg_key_set_new (0);
  inspector->repeats = g_array_new (FALSE, FALSE, sizeof (guint32));
  inspector->found = g_new0 (LgOddity *, (n_columns + 1) * LG_N_ODDITY_KINDS);
  inspector->kept = lg_row_list_new (n_columns + 1);
}

static void
inspector_end (Inspector *inspector)
{
  for (guint column = 0; column < inspector->profile->n_columns; column++)
    lg_study_clear (&inspector->studies[column]);
  for (Bench *bench = inspector->benches; bench < inspector->benches + MAX_THREADS; bench++)
    g_free (bench->tried);
  g_free (inspector->studies);
  g_clear_pointer (&inspector->seen, lg_key_set_free);
  g_array_unref (inspector->repeats);
  g_free (inspector->found);
  lg_row_list_unref (inspector->kept);
}

LgInspection *
lg_inspection_new (LgReader *reader, const char *time_zone, guint n_threads, guint32 max_rows,
                   LgProfileProgressFunc progress, gpointer data, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LgInspection) inspection = g_atomic_rc_box_new0 (LgInspection);
  Inspector inspector = { inspection, .max_rows = max_rows, .progress = progress,
                          .progress_data = data, .share_of_pass = PROFILE_SHARE };
  gboolean ok;

  inspection->oddities = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_oddity_free);
  inspection->profile =
      lg_profile_new (reader, time_zone, n_threads, report, &inspector, cancellable, error);
  if (inspection->profile == NULL)
    return NULL;
  inspector_begin (&inspector, inspection->profile);
  ok = inspect (&inspector, reader, n_threads, cancellable, error);
  inspector_end (&inspector);
  return ok ? g_steal_pointer (&inspection) : NULL;
}

LgInspection *
lg_inspection_ref (LgInspection *inspection)
{
  return g_atomic_rc_box_acquire (inspection);
}

static void
inspection_clear (gpointer data)
{
  LgInspection *inspection = data;

  for (guint i = 0; inspection->profile != NULL && i < inspection->profile->n_columns; i++)
    {
      LgHabits *habits = &inspection->habits[i];

      g_ptr_array_unref (habits->nulls);
      g_free (habits->misfit);
      g_clear_pointer (&habits->values, g_array_unref);
      g_free (habits->format);
      g_free (habits->limits[0]);
      g_free (habits->limits[1]);
    }
  g_free (inspection->habits);
  g_clear_pointer (&inspection->regularities, g_array_unref);
  g_ptr_array_unref (inspection->oddities);
  g_clear_pointer (&inspection->listing, lg_listing_unref);
  g_clear_pointer (&inspection->profile, lg_profile_free);
}

void
lg_inspection_unref (LgInspection *inspection)
{
  g_atomic_rc_box_release_full (inspection, inspection_clear);
}
