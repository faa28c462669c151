/* What Validate asks of datasets: those about one subject fit together, and timestamps are sound.
 */
#include "job/validate/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static void
judge_shared_names (LgSampling *sampling, const LgTable *other, const char *other_identifier)
{
  const LgDataset *dataset = sampling->input->dataset;
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < other->columns->len; i++)
    if (!g_str_equal (lg_table_get_column (other, i)->name, other_identifier))
      g_hash_table_add (taken, lg_text_dup_header_key (lg_table_get_column (other, i)->name));
  for (guint i = 0; i < sampling->table->columns->len; i++)
    {
      const char *name = lg_table_get_column (sampling->table, i)->name;
      g_autofree char *key = lg_text_dup_header_key (name);
      LgFault *fault;

      if (g_str_equal (name, dataset->identifier) || !g_hash_table_contains (taken, key))
        continue;
      fault = lg_sampling_add_fault (
          sampling, "subject_name_shared",
          _ ("“%s” is a field of both “%s” and “%s”. Datasets about “%s” may share only their "
             "identifier."),
          name, sampling->table->name, other->name, dataset->subject);
      lg_fault_add_step (
          fault, _ ("Rename the column “%s” in one of the two tables, or remove it."), name);
      lg_fault_add_step (fault, _ ("Give its field the new name too, or map the header to it."));
    }
}

static void
judge_sibling (LgSampling *sampling, const LgInput *sibling, GHashTable *tables_seen)
{
  const LgDataset *own = sampling->input->dataset, *other = sibling->dataset;

  if (g_strcmp0 (other->subject, own->subject) != 0
      || !g_hash_table_add (tables_seen, sibling->table))
    return;
  if (!lg_text_is_same_header (own->identifier, other->identifier))
    lg_fault_add_step (
        lg_sampling_add_fault (sampling, "subject_identifier",
                               _ ("This dataset identifies “%s” by “%s”, but “%s” does by “%s”."),
                               own->subject, own->identifier, sibling->table, other->identifier),
        _ ("Give both tables a column of one name, and choose it as the identifier of both."));
  judge_shared_names (sampling, lg_config_find_table (sampling->config, sibling->table),
                      other->identifier);
}

void
lg_sampling_judge_subject (LgSampling *sampling)
{
  const LgDataset *dataset = sampling->input->dataset;
  g_autoptr (GHashTable) tables_seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (dataset->subject == NULL)
    return;
  if (!lg_sampling_brings (sampling, dataset->identifier))
    lg_sampling_advise_bringing (
        sampling,
        lg_sampling_add_fault (sampling, "subject_identifier",
                               _ ("No field gives “%s”, which all datasets about “%s” share."),
                               dataset->identifier, dataset->subject),
        dataset->identifier);
  g_hash_table_add (tables_seen, sampling->table->name);
  for (guint s = 0; s < sampling->config->sources->len; s++)
    {
      const LgSource *source = sampling->config->sources->pdata[s];

      for (guint i = 0; i < source->inputs->len; i++)
        judge_sibling (sampling, source->inputs->pdata[i], tables_seen);
    }
}

typedef enum
{
  FLAW_UNREADABLE,
  FLAW_NULL,
  FLAW_FUTURE,
  FLAW_FRACTION,
  FLAW_ORDER,
  N_FLAWS
} Flaw;

static const struct
{
  const char *code;
  const char *message;    /* {0} is the column */
  const char *query_step; /* likewise */
  const char *file_step;
} flaws[N_FLAWS] = {
  { "timestamp_unreadable", N_ ("“{0}” is not a date and time."),
    N_ ("Convert it to a timestamp in the query, or give the column “{0}” a format."),
    N_ ("Give the column “{0}” a format that fits.") },
  { "timestamp_null", N_ ("“{0}” is empty."),
    N_ ("Fill it in with coalesce(), or leave those rows out with WHERE … IS NOT NULL."),
    N_ ("Have it filled in, or fill it in with a transform that uses coalesce().") },
  { "timestamp_future", N_ ("“{0}” is in the future."),
    N_ ("If these are local times, set the time zone in the read settings. Otherwise correct those "
        "rows, or leave them out with WHERE."),
    N_ ("If these are local times, set the time zone in the read settings. Otherwise have those "
        "rows corrected.") },
  { "timestamp_fraction", N_ ("“{0}” has a fraction of a second."),
    N_ ("Cut it off in the query: with date_trunc('second', …) in PostgreSQL, or datetime() in "
        "SQLite."),
    N_ ("Cut it off with a transform that uses datetime().") },
  { "timestamp_order", N_ ("“{0}” is before the time of creation."),
    N_ ("Check that the two timestamps are not swapped. Otherwise select the later of them as "
        "“{0}”."),
    N_ ("Check that the two timestamps are not swapped. Otherwise have those rows corrected.") },
};

typedef struct
{
  guint count;
  guint32 first_row;
  char *first_value;
} Count;

typedef struct
{
  LgScanner *scanner;
  int columns[2]; /* created and updated; -1 for one that is not judged */
  Count counts[2][N_FLAWS];
} Survey;

static void
count_flaw (Survey *survey, guint side, Flaw flaw, guint row)
{
  Count *count = &survey->counts[side][flaw];

  if (count->count++ > 0)
    return;
  count->first_row = survey->scanner->batch->records[row].row;
  count->first_value = lg_cell_dup_string (survey->scanner->rows.texts[survey->columns[side]][row]);
}

static void
survey_row (Survey *survey, guint row, LgCell now)
{
  const LgValues *rows = &survey->scanner->rows;
  LgCell times[2] = { LG_CELL_NULL, LG_CELL_NULL };

  for (guint side = 0; side < 2; side++)
    {
      if (survey->columns[side] < 0)
        continue;
      times[side] = rows->values[survey->columns[side]][row];
      if (lg_values_has_problem (rows, survey->columns[side], row))
        count_flaw (survey, side, FLAW_UNREADABLE, row);
      else if (times[side].text == NULL)
        count_flaw (survey, side, FLAW_NULL, row);
      else if (lg_value_compare (LG_TYPE_DATETIME, times[side], now) > 0)
        count_flaw (survey, side, FLAW_FUTURE, row);
      if (lg_datetime_has_fraction (times[side]))
        count_flaw (survey, side, FLAW_FRACTION, row);
    }
  if (times[0].text != NULL && times[1].text != NULL
      && lg_value_compare (LG_TYPE_DATETIME, times[1], times[0]) < 0)
    count_flaw (survey, 1, FLAW_ORDER, row);
}

static gboolean
survey_batch (LgBatch *batch, guint scanner, gpointer data, GError **error)
{
  Survey *survey = data;
  LgCell now = lg_datetime_from_unix (survey->scanner->load->job->now, batch->arena);

  if (!lg_scanner_read_values (survey->scanner, batch, error))
    return FALSE;
  for (guint row = 0; row < batch->n_rows; row++)
    if (!(survey->scanner->flags[row] & LG_ROW_BROKEN))
      survey_row (survey, row, now);
  return TRUE;
}

static void
report_flaw (LgSampling *sampling, const char *column, Flaw flaw, const Count *count)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell name = lg_cell_from_string (column);
  const char *step =
      sampling->input->query != NULL ? flaws[flaw].query_step : flaws[flaw].file_step;
  g_autofree char *example =
      count->first_value != NULL
          ? g_strdup_printf (_ ("row %u, with “%s”"), count->first_row, count->first_value)
          : g_strdup_printf (_ ("row %u"), count->first_row);
  g_autofree char *extent = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "That is so in %u row of the sample: %s.",
                   "That is so in %u rows of the sample, first in %s.", count->count),
      count->count, example);
  LgFault *fault =
      lg_sampling_add_fault (sampling, flaws[flaw].code, "%s %s",
                             lg_catalogue_fill (_ (flaws[flaw].message), name, arena), extent);

  lg_fault_add_step (fault, "%s", lg_catalogue_fill (_ (step), name, arena));
  lg_fault_add_step (fault, _ ("Or choose another field as this timestamp."));
}

gboolean
lg_sampling_judge_timestamps (LgSampling *sampling, GError **error)
{
  const LgDataset *dataset = sampling->input->dataset;
  gboolean is_timed = dataset->type != LG_DATASET_PLAIN;
  const char *names[] = { is_timed ? dataset->created : NULL,
                          is_timed || sampling->source->incremental ? dataset->updated : NULL };
  g_autoptr (GPtrArray) scanners = lg_scanners_new (sampling->load);
  Survey survey = { scanners->pdata[0], { -1, -1 } };
  LgScan scan = { .max_rows = sampling->load->job->request->max_rows,
                  .merge = survey_batch,
                  .data = &survey };
  gboolean ok;

  for (guint side = 0; side < 2; side++)
    if (names[side] != NULL && !lg_sampling_brings (sampling, names[side]))
      lg_sampling_advise_bringing (sampling,
                                   lg_sampling_add_fault (sampling, "timestamp_missing",
                                                          _ ("No field gives the timestamp “%s”."),
                                                          names[side]),
                                   names[side]);
    else if (is_timed && (side == 0 || g_strcmp0 (names[0], names[1]) != 0))
      survey.columns[side] = lg_table_find_column (sampling->table, names[side]);

  ok = !is_timed || lg_reader_scan (sampling->load->reader, &scan, sampling->cancellable, error);
  for (guint side = 0; side < 2; side++)
    for (Flaw flaw = 0; flaw < N_FLAWS; flaw++)
      {
        if (ok && survey.counts[side][flaw].count > 0)
          report_flaw (sampling, names[side], flaw, &survey.counts[side][flaw]);
        g_free (survey.counts[side][flaw].first_value);
      }
  return ok;
}
