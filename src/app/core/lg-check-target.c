#include "core/lg-check-target.h"

#include <glib/gi18n-lib.h>

#include "read/lg-reader.h"
#include "model/lg-entities.h"

/* Unrelated tables often share a header or two, such as “name”. */
#define FOREIGN_FIT 0.4

GArray *
lg_check_targets_new (const LgConfig *config, GtkStringList *labels)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (LgCheckTarget));
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (tables, i);
      LgCheckTarget target = { g_intern_string (table->name), NULL };

      g_array_append_val (targets, target);
      gtk_string_list_append (labels, table->name);
    }
  for (guint s = 0; s < config->sources->len; s++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, s);

      for (guint i = 0; i < source->inputs->len; i++)
        {
          const LgInput *input = g_ptr_array_index (source->inputs, i);
          LgCheckTarget target = { g_intern_string (input->table), g_intern_string (source->name) };

          g_array_append_val (targets, target);
          gtk_string_list_take (
              labels, g_strdup_printf (_ ("%s, from source “%s”"), target.table, target.source));
        }
    }
  return targets;
}

guint
lg_check_targets_find (GArray *targets, const char *source, const char *table)
{
  for (guint i = 0; i < targets->len; i++)
    {
      const LgCheckTarget *target = &g_array_index (targets, LgCheckTarget, i);

      if (g_strcmp0 (target->source, source) == 0
          && (table == NULL || g_strcmp0 (target->table, table) == 0))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

GVariant *
lg_check_argument_new (const char *path, const char *table)
{
  g_auto (GVariantDict) argument = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&argument, "file", "^ay", path);
  if (table != NULL)
    g_variant_dict_insert (&argument, "table", "s", table);
  return g_variant_dict_end (&argument);
}

LgReadSettings *
lg_check_find_read_settings (LgConfig *config, const char *source, const char *table)
{
  const LgSource *found_source = lg_config_find_source (config, source);
  const LgTable *found_table = lg_config_find_table (config, table);

  for (guint i = 0; found_source != NULL && i < found_source->inputs->len; i++)
    {
      const LgInput *input = g_ptr_array_index (found_source->inputs, i);

      if (g_strcmp0 (input->table, table) == 0)
        return input->read;
    }
  return found_table != NULL ? found_table->read : NULL;
}

LgTableGuess *
lg_table_guess_new (const char *path, LgConfig *config)
{
  LgTableGuess *guess = g_new0 (LgTableGuess, 1);

  guess->path = g_strdup (path);
  guess->config = lg_config_ref (config);
  return guess;
}

void
lg_table_guess_free (LgTableGuess *guess)
{
  g_free (guess->path);
  g_free (guess->encoding);
  lg_config_unref (guess->config);
  g_free (guess);
}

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
  g_autofree char *wanted = lg_text_dup_header_key (name);

  for (guint i = 0; i < layout->n_columns; i++)
    {
      g_autofree char *header = lg_text_dup_header_key (layout->headers[i]);

      if (g_str_equal (wanted, header))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_key (const LgTable *table, const LgLayout *layout)
{
  for (guint i = 0; i < table->key->len; i++)
    if (!has_header (layout, g_ptr_array_index (table->key, i)))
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

gpointer
lg_table_guess_run (LgWork *work, gpointer input, GError **error)
{
  LgTableGuess *guess = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (LgExtract) extract = lg_extract_open (guess->path, cancellable, error);
  g_autoptr (GError) failure = NULL;
  gboolean was_read = FALSE, brings_key = FALSE;
  LgStrategy pairs = LG_STRATEGY_DEFAULT;
  double best = 0;

  if (extract == NULL)
    return NULL;
  guess->is_bundle = lg_extract_get_members (extract) != NULL;
  for (guint i = 0; !guess->is_bundle && i < guess->config->tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (guess->config->tables, i);
      LgReadSettings settings = *table->read;
      g_autoptr (LgReader) reader = NULL;
      double fit;

      if (guess->encoding != NULL)
        settings.encoding = guess->encoding;
      reader =
          lg_reader_open (extract, &settings, NULL, cancellable, failure == NULL ? &failure : NULL);
      fit = reader != NULL ? measure_fit (table, lg_reader_get_layout (reader)) : 0;

      was_read |= reader != NULL;
      if (reader != NULL && pairs == LG_STRATEGY_DEFAULT)
        pairs = find_strategy_for_pairs (lg_reader_get_layout (reader));
      if (fit <= best)
        continue;
      guess->table = table->name;
      brings_key = has_key (table, lg_reader_get_layout (reader));
      best = fit;
    }
  guess->is_foreign = !guess->is_bundle && best < FOREIGN_FIT && !brings_key;
  if (guess->is_foreign && pairs != LG_STRATEGY_DEFAULT)
    {
      guess->table = NULL;
      guess->is_foreign = FALSE;
      guess->strategy = pairs;
    }
  if (!was_read && failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
