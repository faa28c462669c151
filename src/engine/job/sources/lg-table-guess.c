#include "job/sources/lg-table-guess.h"

#include "read/lg-reader.h"

/* Unrelated tables often share a header or two, such as “name”. */
#define FOREIGN_FIT 0.4

/* Returns: how alike the two sets of names are, from 0 to 1. */
static double
measure_fit (const LgTable *table, const LgLayout *layout)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_known = 0;

  for (guint i = 0; i < table->columns->len; i++)
    g_hash_table_add (known, lg_text_dup_header_key (lg_table_get_column (table, i)->name));
  for (guint i = 0; i < table->map->len; i++)
    g_hash_table_add (known, lg_text_dup_header_key (((LgMapping *) table->map->pdata[i])->header));
  for (guint i = 0; i < layout->n_columns; i++)
    {
      g_autofree char *key = lg_text_dup_header_key (layout->headers[i]);

      n_known += g_hash_table_contains (known, key);
    }
  return 2.0 * n_known / MAX (table->columns->len + layout->n_columns, 1);
}

static gboolean
has_header (const LgLayout *layout, const char *name)
{
  for (guint i = 0; i < layout->n_columns; i++)
    if (lg_text_is_same_header (layout->headers[i], name))
      return TRUE;
  return FALSE;
}

static gboolean
has_key (const LgTable *table, const LgLayout *layout)
{
  for (guint i = 0; i < table->key->len; i++)
    if (!has_header (layout, table->key->pdata[i]))
      return FALSE;
  return table->key->len > 0;
}

static LgStrategy
find_strategy_for_pairs (const LgLayout *layout)
{
  if (has_header (layout, "loser") && has_header (layout, "survivor"))
    return LG_STRATEGY_BULK_MERGE;
  return has_header (layout, "from") && has_header (layout, "to") ? LG_STRATEGY_REPOINT
                                                                  : LG_STRATEGY_DEFAULT;
}

gboolean
lg_config_guess_table (const LgConfig *config, const char *path, const char *encoding,
                       LgTableGuess *guess, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgExtract) extract = lg_extract_open (path, cancellable, error);
  g_autoptr (GError) failure = NULL;
  gboolean was_read = FALSE, brings_key = FALSE;
  LgStrategy pairs = LG_STRATEGY_DEFAULT;
  double best = 0;

  *guess = (LgTableGuess){ .is_bundle = extract != NULL && lg_extract_get_members (extract) };
  if (extract == NULL || guess->is_bundle)
    return guess->is_bundle;
  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];
      LgReadSettings settings = *table->read;
      g_autoptr (LgReader) reader = NULL;
      const LgLayout *layout;
      double fit;

      if (encoding != NULL)
        settings.encoding = (char *) encoding;
      reader =
          lg_reader_open (extract, &settings, NULL, cancellable, failure == NULL ? &failure : NULL);
      if (reader == NULL)
        continue;
      was_read = TRUE;
      layout = lg_reader_get_layout (reader);
      if (pairs == LG_STRATEGY_DEFAULT)
        pairs = find_strategy_for_pairs (layout);
      if ((fit = measure_fit (table, layout)) <= best)
        continue;
      guess->table = table->name;
      brings_key = has_key (table, layout);
      best = fit;
    }
  if (!was_read && failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  guess->is_foreign = best < FOREIGN_FIT && !brings_key;
  if (guess->is_foreign && pairs != LG_STRATEGY_DEFAULT)
    *guess = (LgTableGuess){ .strategy = pairs };
  return TRUE;
}

LgReadSettings *
lg_config_find_read_settings (const LgConfig *config, const char *source, const char *table)
{
  const LgSource *found_source = lg_config_find_source (config, source);
  const LgTable *found_table = lg_config_find_table (config, table);

  for (guint i = 0; found_source != NULL && i < found_source->inputs->len; i++)
    {
      const LgInput *input = found_source->inputs->pdata[i];

      if (g_strcmp0 (input->table, table) == 0)
        return input->read;
    }
  return found_table != NULL ? found_table->read : NULL;
}
