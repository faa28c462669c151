/* Guards judge the change set, old value against new. All are counted before any has its effect. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-change-prefetch.h"
#include "report/lg-outbound.h"
#include "store/lg-stored-rows.h"
#include "value/types/lg-figures.h"

typedef struct
{
  guint32 position; /* of the change */
  int column;       /* the first of the guard's that changes; -1 for a deletion */
} Trip;

typedef struct
{
  LgLoad *load;
  GArray **trips; /* Trip, per step; NULL unless it is a guard that runs */
} Watch;

static int
find_changed_column (const LgValues *rows, const LgStep *step, guint row)
{
  for (guint i = 0; i < step->columns->len; i++)
    {
      guint column = lg_columns_get (step->columns, i);

      if (!lg_cell_equal (rows->old[column][row], rows->values[column][row]))
        return (int) column;
    }
  return -1;
}

static void
watch_step (const Watch *watch, const LgStep *step, LgChangeBatch *batch)
{
  LgJob *job = watch->load->job;
  LgValues *rows = &batch->rows;
  gboolean sees_deletions = lg_predicate_sees_deletions (step->predicate);
  gboolean traced = job->n_traced_nodes == lg_predicate_count_nodes (step->predicate)
                    && g_strcmp0 (step->info.code, job->request->only_code) == 0;
  guint8 *trace =
      traced ? lg_arena_alloc (rows->arena, (gsize) rows->n_rows * job->n_traced_nodes) : NULL;
  const guint8 *truths;

  rows->gave_up = FALSE;
  truths = lg_predicate_evaluate (step->predicate, rows, trace);
  if (rows->gave_up)
    lg_load_fail_runaway (
        watch->load, step,
        lg_load_get_change (watch->load, batch->positions[rows->runaway_row])->index);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      Trip trip = { batch->positions[row], -1 };

      if (truths[row] != LG_TRUE && !traced)
        continue;
      if (step->limits->len > 0
          && !lg_step_applies_in (step, rows->values[watch->load->plan->country][row]))
        continue;
      if (rows->gone[row] ? !sees_deletions
                          : (trip.column = find_changed_column (rows, step, row)) < 0)
        continue;
      if (traced)
        lg_job_trace (job,
                      g_array_index (watch->load->changes->changes, LgChange, trip.position).index,
                      trace + (gsize) row * job->n_traced_nodes);
      if (truths[row] == LG_TRUE)
        g_array_append_val (watch->trips[step->index], trip);
    }
}

static void
watch_batch (LgChangeBatch *batch, gpointer data)
{
  const Watch *watch = data;

  for (guint i = 0; i < watch->load->plan->steps->len; i++)
    if (watch->trips[i] != NULL && !lg_step_counts_cleared (lg_load_get_step (watch->load, i)))
      watch_step (watch, lg_load_get_step (watch->load, i), batch);
}

static gboolean
is_of_stored_row (const LgLoad *load, const LgChange *change)
{
  return change->kind != LG_CHANGE_ADDED;
}

/* Calls @func for each cell of an updated row that loses its value, until it returns FALSE. */
static void
visit_cleared (LgLoad *load, gboolean (*func) (Trip trip, gpointer data), gpointer data)
{
  LgChangeSet *set = load->changes;
  g_autofree LgCell *cells = g_new (LgCell, 2 * (gsize) set->n_columns);
  LgCell *old = cells + set->n_columns;

  for (guint32 position = 0; position < set->changes->len; position++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, position);
      guint first_null = 0;

      if (change->kind != LG_CHANGE_UPDATED)
        continue;
      lg_row_list_get (set->rows, change->new_values, cells);
      while (first_null < set->n_columns && cells[first_null].text != NULL)
        first_null++;
      if (first_null == set->n_columns)
        continue;
      lg_change_set_prefetch (set, position);
      lg_row_list_get (set->rows, change->old_values, old);
      for (guint i = first_null; i < set->n_columns; i++)
        if (cells[i].text == NULL && old[i].text != NULL
            && !func ((Trip){ position, (int) i }, data))
          break;
    }
}

typedef struct
{
  gint64 *counts; /* per column */
  GArray *trips;
} Clearing;

static gboolean
count_cleared (Trip trip, gpointer clearing)
{
  ((Clearing *) clearing)->counts[trip.column]++;
  return TRUE;
}

static gboolean
add_cleared (Trip trip, gpointer data)
{
  Clearing *clearing = data;

  if (clearing->counts[trip.column] > 0)
    g_array_append_val (clearing->trips, trip);
  return clearing->counts[trip.column] == 0;
}

/* Its trips are the rows that lose a value in a column which loses too many. */
static gboolean
find_mass_clearing (LgLoad *load, const LgStep *step, GArray *trips, GError **error)
{
  LgRuleResult *result = load->tallies[step->index].result;
  g_autofree gint64 *counts = g_new0 (gint64, load->n_columns);
  Clearing clearing = { counts, trips };

  visit_cleared (load, count_cleared, &clearing);
  for (guint i = 0; i < load->n_columns; i++)
    {
      gint64 enough = (gint64) ((double) counts[i] * 100 / step->built_in_guard->percent) + 1;
      gint64 n_values = 0, threshold;

      /* A few cleared cells need no count of the whole column. */
      if (counts[i] >= LG_LEAST_MASS_CHANGE)
        n_values = lg_stored_rows_count_values (load->job->project, load->table, i, enough, error);
      if (n_values < 0)
        return FALSE;
      threshold = lg_built_in_guard_resolve (step->built_in_guard, n_values);
      if (counts[i] < threshold)
        counts[i] = 0;
      else if (result->threshold < 0 || threshold < result->threshold)
        result->threshold = threshold;
    }
  if (result->threshold >= 0)
    visit_cleared (load, add_cleared, &clearing);
  return TRUE;
}

static const char *
get_shown_value (LgLoad *load, guint32 values, int column, LgCell *cells)
{
  if (column < 0 || values == LG_NO_ID)
    return NULL;
  lg_row_list_get (load->changes->rows, values, cells);
  if (cells[column].text == NULL)
    return NULL;
  return lg_value_display (load->changes->types[column], cells[column]).text;
}

static void
record_trip (LgLoad *load, const LgStep *step, Trip trip, LgCell *cells)
{
  const LgChange *change = &g_array_index (load->changes->changes, LgChange, trip.position);
  const LgStep *parent = load->plan->parent;
  LgCell key = lg_load_get_key (load, lg_load_get_key_id (load, change->index));
  LgFinding finding = {
    .index = change->index,
    .column = trip.column >= 0 ? lg_load_get_column_name (load, trip.column) : NULL,
    .value = get_shown_value (load, change->new_values, trip.column, cells),
    .old_value = get_shown_value (load, change->old_values, trip.column, cells),
  };
  const char *texts[LG_GUARD_LOG_N_CELLS] = {
    [LG_GUARD_LOG_KEY] = lg_load_format_key (load, load->plan->key, key, load->arena),
    [LG_GUARD_LOG_TABLE] = load->table->name,
    [LG_GUARD_LOG_PARENT_KEY] =
        parent != NULL ? get_shown_value (load, change->old_values, parent->column, cells) : NULL,
    [LG_GUARD_LOG_PARENT_TABLE] = parent != NULL ? parent->target->name : NULL,
    [LG_GUARD_LOG_GUARD_NAME] = step->info.name,
    [LG_GUARD_LOG_GUARD_CODE] = step->info.code,
    [LG_GUARD_LOG_COLUMN] = finding.column,
    [LG_GUARD_LOG_OLD_VALUE] = finding.old_value,
    [LG_GUARD_LOG_NEW_VALUE] = finding.value,
  };
  LgCell line[LG_GUARD_LOG_N_CELLS];

  if (change->index < load->pass.rows->len)
    texts[LG_GUARD_LOG_SOURCE_KEY] = lg_load_has_custom_key (load)
                                         ? lg_load_get_custom_key (load, change->index)
                                         : texts[LG_GUARD_LOG_KEY];
  for (guint i = 0; i < LG_GUARD_LOG_N_CELLS; i++)
    line[i] = lg_cell_from_string (texts[i]);
  lg_row_list_append (load->job->guard_log, line);
  lg_load_record (load, step, &finding);
}

static void
reject_trips (LgLoad *load, const LgStep *step, const GArray *trips)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GArray) objections = g_array_new (FALSE, FALSE, sizeof (LgObjection));

  for (guint i = 0; i < trips->len; i++)
    {
      LgObjection objection = { g_array_index (trips, Trip, i).position, step };
      guint32 key = lg_load_get_key_id (load, lg_load_get_change (load, objection.position)->index);

      objection.message = lg_arena_printf (
          arena,
          _ ("It would change the row “%s” of “%s”, which the guard “%s” rejects. "
             "If that is meant, override the guard."),
          lg_load_format_key (load, load->plan->key, lg_load_get_key (load, key), arena),
          load->table->name, step->info.name);
      g_array_append_val (objections, objection);
    }
  lg_load_reject_causes (load, objections, TRUE);
}

/* Returns: (transfer full): the trips of the rows that the guard has not counted yet. */
static GArray *
take_new_trips (LgLoad *load, LgTally *tally, const GArray *trips)
{
  GArray *new_trips = g_array_new (FALSE, FALSE, sizeof (Trip));

  if (tally->reported == NULL)
    tally->reported = g_new0 (guint8, load->n_stored + 1);
  for (guint i = 0; i < trips->len; i++)
    {
      Trip trip = g_array_index (trips, Trip, i);
      guint32 key = lg_load_get_key_id (
          load, g_array_index (load->changes->changes, LgChange, trip.position).index);

      if (!tally->reported[key])
        g_array_append_val (new_trips, trip);
      tally->reported[key] = TRUE;
    }
  return new_trips;
}

static void
enforce (LgLoad *load, const LgStep *step, const GArray *trips)
{
  LgRuleResult *result = load->tallies[step->index].result;
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
  g_autoptr (GArray) new_trips = take_new_trips (load, &load->tallies[step->index], trips);
  gint64 count = result->count + new_trips->len;

  if (step->built_in_guard == NULL)
    result->threshold = lg_threshold_resolve (step->guard->threshold, lg_load_count_stored (load));
  else if (!lg_step_counts_cleared (step))
    result->threshold =
        lg_built_in_guard_resolve (step->built_in_guard, lg_load_count_stored (load));
  else if (count == 0)
    return;
  if (step->info.built_in && count < result->threshold)
    {
      g_free (result->figure);
      result->figure = lg_count_format_fixed (count);
      return;
    }
  if (count >= result->threshold && !result->overridden)
    result->impact = LG_IMPACT_FAIL_JOB;
  for (guint i = 0; i < new_trips->len; i++)
    record_trip (load, step, g_array_index (new_trips, Trip, i), cells);
  if (result->impact == LG_IMPACT_REMOVE_ROW)
    reject_trips (load, step, trips);
}

/* Rejecting a record only takes the extract's own changes away, but can lead to other derived ones.
 */
static gboolean
looks_again (const LgLoad *load, const LgStep *step)
{
  return !step->info.built_in && load->job->request->only_code == NULL
         && (load->related.may_derive || lg_load_has_ordinal (load, step->columns));
}

gboolean
lg_load_run_guards (LgLoad *load, gboolean again, GError **error)
{
  guint n_steps = load->plan->steps->len;
  g_autofree GArray **trips = g_new0 (GArray *, n_steps);
  gboolean any_runs = FALSE, counted = TRUE;

  for (guint i = 0; i < n_steps && counted; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_GUARD);

      if (step == NULL || (again && !looks_again (load, step)))
        continue;
      trips[i] = g_array_new (FALSE, FALSE, sizeof (Trip));
      any_runs = TRUE;
      counted = !lg_step_counts_cleared (step) || find_mass_clearing (load, step, trips[i], error);
    }
  if (any_runs)
    lg_load_visit_changes (load, is_of_stored_row, watch_batch, &(Watch){ load, trips });
  for (guint i = 0; i < n_steps; i++)
    if (trips[i] != NULL)
      {
        enforce (load, lg_load_get_step (load, i), trips[i]);
        g_array_unref (trips[i]);
      }
  return counted;
}
