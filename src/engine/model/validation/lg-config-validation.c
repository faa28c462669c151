/* Validation of lookups, sources and the whole configuration. */
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static gboolean
validate_encoding (const char *encoding, GError **error)
{
  return encoding == NULL || lg_is_encoding (encoding)
         || lg_refuse (error,
                       _ ("“%s” is not a known encoding. Use a name such as UTF-8, windows-1252 "
                          "or UTF-16."),
                       encoding);
}

gboolean
lg_reading_validate (const LgReadSettings *settings, const GPtrArray *map, const LgTable *table,
                     GError **error)
{
  if (!validate_encoding (settings->encoding, error)
      || !lg_read_settings_validate_shape (settings, error)
      || !lg_require_time_zone (settings->time_zone, error))
    return lg_refuse_in (error, NULL, "read");

  for (guint i = 0; i < map->len; i++)
    {
      const LgMapping *mapping = map->pdata[i];
      if (mapping->column != NULL
          && lg_require_column (table, "map", mapping->column, error) == NULL)
        return FALSE;
    }
  return TRUE;
}

static gboolean
validate_input (const LgInput *input, const LgConfig *config, GError **error)
{
  const LgTable *table = lg_require_table (config, input->table, error);
  if (table == NULL || !lg_reading_validate (input->read, input->map, table, error))
    return FALSE;

  for (guint i = 0; i < input->transforms->len; i++)
    {
      const LgTransform *transform = input->transforms->pdata[i];
      if (lg_require_column (table, "column", transform->column, error) == NULL
          || !lg_require_text ("expression", transform->expression, error))
        return lg_refuse_in (error, _ ("transform"), transform->column);
    }
  return TRUE;
}

static gboolean
validate_source (const LgSource *source, const LgConfig *config, GError **error)
{
  if (source->inputs->len == 0)
    return lg_refuse (error, _ ("“inputs” must list at least one table to load."));

  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];
      if (!validate_input (input, config, error)
          || !lg_input_validate_relations (input, source, config, error))
        return lg_refuse_in (error, _ ("input"), input->table);
      if (lg_items_find (source->inputs, input->table) != input)
        return lg_refuse (error, _ ("Two inputs load the table “%s”. Give each its own source."),
                          input->table);
    }
  return lg_extraction_validate (source, config, error);
}

static gboolean
validate_lookup (const LgLookup *lookup, const LgConfig *config, GError **error)
{
  if (lookup->table == NULL && lookup->column == NULL)
    return TRUE;
  if (lookup->values->len > 0)
    return lg_refuse (error, _ ("Give either “values”, or “table” and “column”."));

  const LgTable *table = lg_require_table (config, lookup->table, error);
  return table != NULL && lg_require_column (table, "column", lookup->column, error) != NULL;
}

/* Names come first, since everything else finds things by them. */
static gboolean
validate_names (const LgConfig *config, GError **error)
{
  if (!lg_require_names (config->tables, _ ("table"), TRUE, error)
      || !lg_require_names (config->lookups, _ ("list"), FALSE, error)
      || !lg_require_names (config->connections, _ ("connection"), FALSE, error)
      || !lg_require_names (config->sources, _ ("source"), FALSE, error))
    return FALSE;

  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];
      if (table->columns->len > LG_MAX_COLUMNS)
        g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                     _ ("It has more than 1,900 columns, which is the limit."));
      else if (lg_require_names (table->columns, _ ("column"), TRUE, error))
        continue;
      return lg_refuse_in (error, _ ("table"), table->name);
    }
  return TRUE;
}

gboolean
lg_config_validate (const LgConfig *config, GError **error)
{
  if (config->keep_jobs < 1 || config->keep_jobs > G_MAXINT)
    return lg_refuse (error, _ ("The setting “keep_jobs” must be 1 or more."));
  if (config->time_limit_minutes < 1 || config->time_limit_minutes > G_MAXINT)
    return lg_refuse (error, _ ("The setting “time_limit_minutes” must be 1 or more."));
  if (!validate_names (config, error))
    return FALSE;

  for (guint i = 0; i < config->lookups->len; i++)
    if (!validate_lookup (config->lookups->pdata[i], config, error))
      return lg_refuse_in (error, _ ("list"), lg_item_get_name (config->lookups->pdata[i]));
  for (guint i = 0; i < config->tables->len; i++)
    if (!lg_table_validate (config->tables->pdata[i], config, error))
      return lg_refuse_in (error, _ ("table"), lg_item_get_name (config->tables->pdata[i]));
  for (guint i = 0; i < config->connections->len; i++)
    if (!lg_connection_validate (config->connections->pdata[i], error))
      return lg_refuse_in (error, _ ("connection"),
                           lg_item_get_name (config->connections->pdata[i]));
  for (guint i = 0; i < config->tables->len; i++)
    if (!lg_table_validate_relations (config->tables->pdata[i], config, error))
      return lg_refuse_in (error, _ ("table"), lg_item_get_name (config->tables->pdata[i]));
  for (guint i = 0; i < config->sources->len; i++)
    if (!validate_source (config->sources->pdata[i], config, error))
      return lg_refuse_in (error, _ ("source"), lg_item_get_name (config->sources->pdata[i]));
  return TRUE;
}
