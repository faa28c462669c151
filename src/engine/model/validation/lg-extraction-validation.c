/* Validation of where and when a source extracts: queries, datasets and schedules. */
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static gboolean
validate_query (const LgInput *input, const LgConfig *config, GError **error)
{
  if (input->query == NULL && input->connection == NULL)
    return TRUE;
  if (input->file != NULL)
    return lg_refuse (error, _ ("Give either “file”, or “connection” and “query”."));
  if (!lg_require_text ("connection", input->connection, error)
      || !lg_require_text ("query", input->query, error))
    return FALSE;
  return lg_config_find_connection (config, input->connection) != NULL
         || lg_refuse (error, _ ("There is no connection “%s”. Add it to “connections”."),
                       input->connection);
}

static gboolean
validate_timestamp (const LgTable *table, const char *key, const char *name, gboolean is_needed,
                    GError **error)
{
  const LgColumn *column;

  if (name == NULL && !is_needed)
    return TRUE;
  if ((column = lg_require_column (table, key, name, error)) == NULL)
    return FALSE;
  return column->type == LG_TYPE_DATETIME
         || lg_refuse_key (error, key, _ ("It must be a datetime column, and “%s” is not."), name);
}

static gboolean
validate_dataset (const LgDataset *dataset, const LgTable *table, GError **error)
{
  gboolean is_timed = dataset->type != LG_DATASET_PLAIN;

  if (!validate_timestamp (table, "created", dataset->created, is_timed, error)
      || !validate_timestamp (table, "updated", dataset->updated, is_timed, error))
    return FALSE;
  return (dataset->subject == NULL && dataset->identifier == NULL)
         || (lg_require_text ("subject", dataset->subject, error)
             && lg_require_column (table, "identifier", dataset->identifier, error) != NULL);
}

static gboolean
validate_incremental (const LgInput *input, GError **error)
{
  const char *updated = input->dataset->updated;

  if (input->query == NULL)
    {
      lg_refuse (error, _ ("Only a query can extract just the updated rows. For files that bring "
                           "only changes, use “delta”."));
      return lg_reword_for_forms (
          error,
          _ ("Only Updated Rows needs a query. For files, switch on Size Varies Freely instead."));
    }
  if (updated == NULL)
    {
      lg_refuse_key (error, "updated", _ ("Choose its column, to extract only updated rows."));
      return lg_refuse_in (error, NULL, "dataset");
    }
  return lg_items_find (input->transforms, updated) == NULL
         || lg_refuse (error,
                       _ ("Updated rows are chosen before transforms run, so “%s” cannot have "
                          "one. Work it out in the query."),
                       updated);
}

gboolean
lg_extraction_validate (const LgSource *source, const LgConfig *config, GError **error)
{
  if (!lg_schedule_validate (source->schedule, error))
    return lg_refuse_in (error, NULL, "schedule");
  if (source->incremental && source->strategy == LG_STRATEGY_REPLACE)
    return lg_refuse (error, _ ("It extracts only updated rows, so “replace” would delete all the "
                                "others. Choose another strategy."));
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];

      if (!validate_query (input, config, error)
          || !(validate_dataset (input->dataset, lg_config_find_table (config, input->table), error)
               || lg_refuse_in (error, NULL, "dataset"))
          || (source->incremental && !validate_incremental (input, error)))
        return lg_refuse_in (error, _ ("input"), input->table);
    }
  return TRUE;
}
