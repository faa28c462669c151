/* In a Run All, no source is given a generated value that a later one brings: that one's record
 * would overwrite the new row, or refer to it. So the later extracts are read first. What they
 * bring is kept as the state of each job, where saving and committing alike find it. */
#include "job/run/lg-run-private.h"

static gboolean
may_add_to (const LgRequest *request, const LgSource *source, const LgTable *table)
{
  LgStrategy strategy =
      request->strategy != LG_STRATEGY_DEFAULT ? request->strategy : source->strategy;

  if (lg_request_get_mode (request, source) == LG_MODE_TEST || !lg_policies[strategy].adds_rows)
    return FALSE;
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];

      if (g_str_equal (input->table, table->name)
          || (input->download && table->parent != NULL && table->reference_data->table != NULL))
        return TRUE;
    }
  return FALSE;
}

typedef struct
{
  const LgRequest *request;
  const LgConfig *config;
  const GPtrArray *sources;
  guint position; /* of the source that is read */
  GHashTable *reserved;
} Reserving;

/* Returns: (nullable): the generated column whose values @input may bring in the one at @index, if
 * an earlier source may generate some. @table is set to its table. */
static const LgColumn *
find_contested (const Reserving *reserving, const LgInput *input, guint index,
                const LgTable **table)
{
  const LgTable *own = lg_config_find_table (reserving->config, input->table);
  const char *name = lg_table_get_column (own, index)->name;
  const LgColumn *generated = lg_column_find_generated (reserving->config, own, name, table);

  if (generated == NULL || input->where != NULL)
    return NULL;
  for (guint i = 0; i < input->custom_references->len; i++)
    if (g_str_equal (((const LgCustomKey *) input->custom_references->pdata[i])->name, name))
      return NULL;
  for (guint i = 0; i < reserving->position; i++)
    if (may_add_to (reserving->request, reserving->sources->pdata[i], *table))
      return generated;
  return NULL;
}

static gboolean
is_contested (const Reserving *reserving, const LgSource *source)
{
  const LgTable *table;

  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];

      for (guint c = 0; c < lg_config_find_table (reserving->config, input->table)->columns->len;
           c++)
        if (find_contested (reserving, input, c, &table) != NULL)
          return TRUE;
    }
  return FALSE;
}

typedef struct
{
  guint index;
  const LgColumn *generated;
  LgCounter *counter;
} Contested;

static void
reserve_values (LgScanner *scanner, gpointer data)
{
  const GArray *columns = data;
  const LgBatch *batch = scanner->batch;
  const LgLoad *load = scanner->load;

  for (guint i = 0; i < columns->len; i++)
    {
      const Contested *column = &g_array_index (columns, Contested, i);
      gboolean has_survivors =
          load->job->policy->takes_pairs && lg_columns_contain (load->plan->key, column->index);

      for (guint row = 0; row < batch->n_rows; row++)
        {
          lg_counter_spend (column->counter, column->generated,
                            scanner->rows.values[column->index][row]);
          if (has_survivors)
            lg_counter_spend (column->counter, column->generated,
                              lg_scanner_get_side (scanner, row));
        }
    }
  lg_job_report (load->job, load, LG_STAGE_READ, batch->progress);
}

static LgCounter *
ensure_counter (GHashTable *reserved, const LgTable *table, const LgColumn *column)
{
  g_autofree char *name = lg_counter_dup_reservations_name (table, column);
  LgCounter *counter = g_hash_table_lookup (reserved, name);

  if (counter == NULL)
    g_hash_table_insert (reserved, g_steal_pointer (&name), counter = lg_counter_new ());
  return counter;
}

static void
read_extract (const Reserving *reserving, LgLoad *load)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (Contested));

  for (guint i = 0; i < load->n_columns; i++)
    {
      const LgTable *table;
      Contested column = { i, find_contested (reserving, load->result->input, i, &table) };

      if (column.generated == NULL || !load->binding.brought[i])
        continue;
      column.counter = ensure_counter (reserving->reserved, table, column.generated);
      g_array_append_val (columns, column);
    }
  if (columns->len > 0)
    lg_load_read_ahead (load, reserve_values, columns, NULL);
}

/* What cannot be read now fails when its source runs, and is reported then. */
static void
read_source (Reserving reserving, const LgSource *source, GCancellable *cancellable)
{
  g_autoptr (LgRequest) request = lg_request_copy (reserving.request);
  g_autoptr (LgJob) job = NULL;

  g_free (request->source);
  request->source = g_strdup (source->name);
  if ((job = lg_job_open (request, cancellable, NULL)) == NULL)
    return;
  reserving.config = job->config;
  for (guint i = 0; i < job->n_extracts; i++)
    read_extract (&reserving, lg_job_get_load (job, i));
}

GHashTable *
lg_sources_reserve_values (const GPtrArray *sources, const LgRequest *request,
                           const LgConfig *config, GCancellable *cancellable)
{
  Reserving reserving = { request, config, sources, 1,
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify) lg_counter_free) };

  for (; reserving.position < sources->len; reserving.position++)
    if (is_contested (&reserving, sources->pdata[reserving.position]))
      read_source (reserving, sources->pdata[reserving.position], cancellable);
  return reserving.reserved;
}
