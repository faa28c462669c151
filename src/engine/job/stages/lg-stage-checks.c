/* Checks judge a whole extract, some against the source's last saved one: its baseline. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

#define DATE_LENGTH (sizeof "2024-01-31" - 1)

void
lg_checks_prepare (LgLoad *load)
{
  if (load->job->source != NULL)
    load->pass.n_nulls = g_new0 (gint64, load->n_columns);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_CHECK);

      if (step == NULL || step->check->kind != LG_CHECK_NO_DUPLICATES)
        continue;
      load->tallies[i].own_index = lg_column_index_new (step->columns);
    }
}

static void
see_latest (LgTally *tally, const LgCell *values, guint n_rows)
{
  LgCell latest = lg_cell_from_string (tally->latest);
  char *text;

  for (guint row = 0; row < n_rows; row++)
    if (values[row].text != NULL
        && (latest.text == NULL || lg_value_compare (LG_TYPE_TEXT, values[row], latest) > 0))
      latest = values[row];
  text = lg_cell_dup_string (latest);
  g_free (tally->latest);
  tally->latest = text;
}

static const char *
find_timestamp_fault (LgCell value, LgCell now)
{
  if (value.text == NULL)
    return _ ("{0} is empty.");
  if (lg_value_compare (LG_TYPE_DATETIME, value, now) > 0)
    return _ ("{0} is in the future.");
  if (lg_datetime_has_fraction (value))
    return _ ("{0} has a fraction of a second.");
  return NULL;
}

static void
judge_timestamps (LgWorker *worker, const LgStep *step, guint row, const int *columns, LgCell now)
{
  LgLoad *load = worker->load;
  LgFinding finding = { .index = worker->batch->first_index + row };
  LgCell values[2] = { LG_CELL_NULL, LG_CELL_NULL };
  const char *fault = NULL;
  int column = -1;

  for (guint i = 0; i < 2 && fault == NULL; i++)
    if (columns[i] >= 0 && !lg_values_has_problem (&worker->rows, columns[i], row))
      {
        column = columns[i];
        values[i] = worker->incoming[column][row];
        fault = find_timestamp_fault (values[i], now);
      }
  if (fault == NULL && values[0].text != NULL && values[1].text != NULL
      && lg_value_compare (LG_TYPE_DATETIME, values[1], values[0]) < 0)
    fault = _ ("{0} is before the row was created.");
  if (fault == NULL)
    return;
  finding.column = lg_load_get_column_name (load, column);
  finding.value = lg_arena_string (load->arena, worker->rows.texts[column][row]);
  finding.message = lg_catalogue_fill (fault, lg_cell_from_string (finding.column), load->arena);
  lg_load_record (load, step, &finding);
}

static void
see_timestamps (LgWorker *worker, const LgStep *step)
{
  const LgLoad *load = worker->load;
  const int columns[] = { lg_table_find_column (load->table, step->check->created),
                          lg_table_find_column (load->table, step->check->updated) };
  LgCell now = lg_datetime_from_unix (load->job->now, worker->rows.arena);

  for (guint row = 0; row < worker->rows.n_rows; row++)
    if (!(worker->flags[row] & LG_ROW_BROKEN))
      judge_timestamps (worker, step, row, columns, now);
}

void
lg_checks_see (LgWorker *worker)
{
  LgLoad *load = worker->load;
  LgValues incoming = worker->rows;

  incoming.values = worker->incoming;
  for (guint column = 0; load->pass.n_nulls != NULL && column < load->n_columns; column++)
    for (guint row = 0; load->binding.brought[column] && row < incoming.n_rows; row++)
      load->pass.n_nulls[column] +=
          incoming.texts[column][row].text == NULL && !(worker->flags[row] & LG_ROW_BROKEN);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_CHECK);

      if (step != NULL && step->check->kind == LG_CHECK_FRESH)
        see_latest (&load->tallies[i], incoming.values[step->column], incoming.n_rows);
      else if (step != NULL && step->check->kind == LG_CHECK_TIMESTAMPS)
        see_timestamps (worker, step);
      else if (step != NULL && step->check->kind == LG_CHECK_NO_DUPLICATES)
        lg_column_index_add (load->tallies[i].own_index, &incoming, worker->flags);
    }
}

typedef struct
{
  LgLoad *load;
  const LgStep *step;
  LgTally *tally;
  gint64 last_rows;
  GVariant *last_nulls;
} Verdict;

static void
set_figures (const Verdict *verdict, char *figure, char *last_figure)
{
  LgRuleResult *result = verdict->tally->result;

  g_free (result->figure);
  g_free (result->last_figure);
  result->figure = figure;
  result->last_figure = last_figure;
}

static void
judge_not_empty (const Verdict *verdict)
{
  set_figures (verdict, lg_count_format_fixed (verdict->load->pass.rows->len), NULL);
  if (verdict->load->pass.rows->len == 0)
    lg_load_record_whole (verdict->load, verdict->step, NULL, NULL, _ ("The extract has no rows."));
}

static void
judge_row_count (const Verdict *verdict)
{
  const LgRuleResult *result = verdict->tally->result;
  LgThreshold share = { .percent = verdict->step->check->min_percent };
  g_autofree char *percent = lg_percent_format_fixed (share.percent);

  set_figures (verdict, lg_count_format_fixed (verdict->load->pass.rows->len),
               lg_count_format_fixed (verdict->last_rows));
  if (share.percent > 0 && verdict->last_rows > 0
      && verdict->load->pass.rows->len < lg_threshold_resolve (share, verdict->last_rows))
    lg_load_record_whole (verdict->load, verdict->step, NULL, NULL,
                          g_dngettext (GETTEXT_PACKAGE,
                                       "The extract has %s row, under %s of last time’s %s.",
                                       "The extract has %s rows, under %s of last time’s %s.",
                                       verdict->load->pass.rows->len),
                          result->figure, percent, result->last_figure);
}

static void
judge_columns_kept (const Verdict *verdict)
{
  LgLoad *load = verdict->load;
  gint64 n_now = 0, nulls;

  for (guint i = 0; i < load->n_columns; i++)
    {
      const char *name = lg_load_get_column_name (load, i);

      n_now += lg_load_has_come (load, i);
      if (!lg_load_has_come (load, i) && g_variant_lookup (verdict->last_nulls, name, "x", &nulls))
        lg_load_record_whole (load, verdict->step, name, NULL,
                              _ ("The column “%s” came last time, but is gone."), name);
    }
  set_figures (verdict, lg_count_format_fixed (n_now),
               lg_count_format_fixed ((gint64) g_variant_n_children (verdict->last_nulls)));
}

static void
judge_null_increase (const Verdict *verdict)
{
  const LgCheck *check = verdict->step->check;
  const LgRuleResult *result = verdict->tally->result;
  gint64 nulls = verdict->load->pass.n_nulls[verdict->step->column];
  gint64 last_nulls;

  if (!g_variant_lookup (verdict->last_nulls, check->column, "x", &last_nulls) || last_nulls < 0)
    {
      lg_load_skip_step (verdict->load, verdict->step, _ ("The column was not loaded last time."));
      return;
    }
  set_figures (verdict, lg_count_format_fixed (nulls), lg_count_format_fixed (last_nulls));
  if (nulls - last_nulls > check->tolerance)
    lg_load_record_whole (verdict->load, verdict->step, NULL, NULL,
                          _ ("Empty cells in “%s” rose from %s to %s."), check->column,
                          result->last_figure, result->figure);
}

static char *
dup_date_in_zone (gint64 microseconds, GTimeZone *zone)
{
  g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (microseconds / G_USEC_PER_SEC);
  g_autoptr (GDateTime) local = utc != NULL ? g_date_time_to_timezone (utc, zone) : NULL;

  return local != NULL ? g_date_time_format (local, "%F") : g_strdup ("");
}

static void
judge_fresh (const Verdict *verdict)
{
  const LgCheck *check = verdict->step->check;
  const char *latest = verdict->tally->latest;
  g_autoptr (GTimeZone) zone =
      check->time_zone != NULL ? lg_time_zone_new (check->time_zone, NULL) : g_time_zone_new_utc ();
  g_autofree char *today = dup_date_in_zone (verdict->load->job->now, zone);
  g_autofree char *day = NULL;

  if (latest == NULL)
    {
      lg_load_record_whole (verdict->load, verdict->step, NULL, NULL,
                            _ ("“%s” has no values, so the extract is not known to be today’s."),
                            check->column);
      return;
    }
  day = strlen (latest) > DATE_LENGTH
            ? dup_date_in_zone (lg_datetime_to_unix (lg_cell_from_string (latest)), zone)
            : g_strdup (latest);
  set_figures (verdict, g_strdup (day), NULL);
  if (!g_str_equal (day, today))
    lg_load_record_whole (verdict->load, verdict->step, NULL, latest,
                          _ ("The latest value of “%s” is from %s, but today is %s."),
                          check->column, day, today);
}

static void
judge_no_duplicates (const Verdict *verdict)
{
  LgLoad *load = verdict->load;
  const LgColumnIndex *index = verdict->tally->own_index;
  g_autofree guint32 *first = lg_ids_new (lg_key_set_get_size (index->values));

  for (guint32 record = 0; record < load->pass.rows->len; record++)
    {
      guint32 id = lg_column_index_get (index, record);

      if (id != LG_NO_ID && first[id] == LG_NO_ID)
        first[id] = record;
      else if (id != LG_NO_ID)
        lg_load_record_repeat (load, verdict->step, index, record, first[id]);
    }
}

static gboolean
exchange_baseline (LgLoad *load, Verdict *verdict, GError **error)
{
  LgJob *job = load->job;

  if (!lg_load_read_baseline (load, &verdict->last_rows, &verdict->last_nulls, error))
    return FALSE;
  if (!job->policy->lists_keys && job->request->max_rows == 0)
    lg_load_leave_baseline (load);
  return TRUE;
}

gboolean
lg_checks_finish (LgLoad *load, GError **error)
{
  static void (*const judges[LG_CHECK_TIMESTAMPS + 1]) (const Verdict *) = {
    [LG_CHECK_NOT_EMPTY] = judge_not_empty,
    [LG_CHECK_ROW_COUNT] = judge_row_count,
    [LG_CHECK_COLUMNS_KEPT] = judge_columns_kept,
    [LG_CHECK_NULL_INCREASE] = judge_null_increase,
    [LG_CHECK_FRESH] = judge_fresh,
    [LG_CHECK_NO_DUPLICATES] = judge_no_duplicates,
  };
  Verdict verdict = { load };

  if (load->job->source != NULL && !exchange_baseline (load, &verdict, error))
    return FALSE;
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      LgCheckKind kind;

      verdict.step = lg_load_get_running_step (load, i, LG_STEP_CHECK);
      verdict.tally = &load->tallies[i];
      if (verdict.step == NULL)
        continue;
      kind = verdict.step->check->kind;
      if (lg_check_kind_looks_back (kind) && load->job->request->kind == LG_JOB_BASELINE)
        lg_load_skip_step (load, verdict.step, _ ("This extract is the new baseline."));
      else if (lg_check_kind_looks_back (kind) && verdict.last_nulls == NULL)
        lg_load_skip_step (load, verdict.step, _ ("The source has not saved this table before."));
      else if (judges[kind] != NULL)
        judges[kind](&verdict);
    }
  g_clear_pointer (&verdict.last_nulls, g_variant_unref);
  return TRUE;
}
