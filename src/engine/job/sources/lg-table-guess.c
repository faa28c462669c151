#include "job/sources/lg-table-guess.h"

#include "job/sources/lg-file-fit-private.h"
#include "model/json/lg-fields-private.h"
#include "read/lg-reader.h"
#include "store/lg-project-peek.h"
#include "store/lg-project.h"

/* Unrelated tables often share a header or two, such as “name”. */
#define FOREIGN_FIT 0.4
/* One header of four may have been renamed. */
#define PROJECT_FIT 0.75
#define SUITING_NAME 0.25

/* A file, which is opened once for each way to read it. */
typedef struct
{
  LgExtract *extract;
  GCancellable *cancellable;
  GHashTable *rows; /* LgHeaderRow, or NULL if it cannot be read so, by the settings' JSON */
  GError *failure;  /* the first */
  gboolean was_read;
  LgStrategy pairs;
} Heads;

static void
header_row_free (gpointer data)
{
  if (data != NULL)
    g_strfreev (((LgHeaderRow *) data)->headers);
  g_free (data);
}

static gboolean
heads_open (Heads *heads, const char *path, GCancellable *cancellable, GError **error)
{
  heads->extract = lg_extract_open_for_preview (path, cancellable, error);
  heads->cancellable = cancellable;
  heads->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, header_row_free);
  return heads->extract != NULL;
}

static void
heads_clear (Heads *heads)
{
  g_clear_pointer (&heads->extract, lg_extract_unref);
  g_clear_pointer (&heads->rows, g_hash_table_unref);
  g_clear_error (&heads->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Heads, heads_clear)

static gboolean
has_header (const LgLayout *layout, const char *name)
{
  for (guint i = 0; i < layout->n_columns; i++)
    if (lg_text_is_same_header (layout->headers[i], name))
      return TRUE;
  return FALSE;
}

static LgStrategy
find_strategy_for_pairs (const LgLayout *layout)
{
  if (has_header (layout, "loser") && has_header (layout, "survivor"))
    return LG_STRATEGY_BULK_MERGE;
  return has_header (layout, "from") && has_header (layout, "to") ? LG_STRATEGY_REPOINT
                                                                  : LG_STRATEGY_DEFAULT;
}

static LgHeaderRow *
read_header_row (Heads *heads, const LgReadSettings *settings)
{
  g_autoptr (LgReader) reader =
      lg_reader_open_for_preview (heads->extract, settings, NULL, 1, heads->cancellable,
                                  heads->failure == NULL ? &heads->failure : NULL);
  const LgLayout *layout = reader != NULL ? lg_reader_get_layout (reader) : NULL;
  LgHeaderRow *row;

  if (layout == NULL)
    return NULL;
  heads->was_read = TRUE;
  if (heads->pairs == LG_STRATEGY_DEFAULT)
    heads->pairs = find_strategy_for_pairs (layout);
  row = g_new (LgHeaderRow, 1);
  row->headers = layout->n_columns > 0 ? g_strdupv (layout->headers) : g_new0 (char *, 1);
  row->are_made_up = layout->header_row == 0 && (layout->format->settings & LG_TAKES_HEADER_ROW);
  return row;
}

static LgFileFit
measure (Heads *heads, const LgTable *table, const LgInput *input, const LgReadSettings *over)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_copy (table->read);
  g_autoptr (JsonNode) node = NULL;
  g_autofree char *key = NULL;
  gpointer row;

  lg_read_settings_overlay (settings, input != NULL ? input->read : NULL);
  lg_read_settings_overlay (settings, over);
  node = lg_record_write (&lg_read_settings_record, settings, table, FALSE);
  key = node != NULL ? json_to_string (node, FALSE) : g_strdup ("");
  if (!g_hash_table_lookup_extended (heads->rows, key, NULL, &row))
    {
      row = read_header_row (heads, settings);
      g_hash_table_insert (heads->rows, g_steal_pointer (&key), row);
    }
  return row != NULL ? lg_file_fit_measure (table, input, row) : (LgFileFit){ 0 };
}

static gboolean
is_foreign (LgFileFit fit)
{
  return fit.likeness < FOREIGN_FIT && !fit.brings_key;
}

/* A source goes before its bare table, which would leave out its transforms. */
static void
consider_input (Heads *heads, const LgConfig *config, const LgSource *source, const LgInput *input,
                const LgReadSettings *over, LgTableGuess *guess)
{
  const LgTable *table = lg_config_find_table (config, input->table);
  gboolean is_named = lg_input_suits_name (input, lg_extract_get_name (heads->extract));
  LgFileFit fit;

  /* Headers alone never make a file a list of rows to delete. */
  if (table == NULL || input->query != NULL || input->where != NULL
      || (lg_policies[source->strategy].lists_keys && !is_named))
    return;
  fit = measure (heads, table, input, over);
  if (is_foreign (fit))
    return;
  fit.likeness += is_named ? SUITING_NAME : 0;
  if (guess->source != NULL && G_APPROX_VALUE (fit.likeness, guess->fit, 1e-9))
    guess->is_ambiguous = TRUE;
  else if (fit.likeness >= guess->fit)
    *guess = (LgTableGuess){ table->name, .source = source->name, .fit = fit.likeness };
}

static LgTableGuess
choose (Heads *heads, const LgConfig *config, const LgReadSettings *over)
{
  LgTableGuess guess = { .is_foreign = TRUE };

  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];
      LgFileFit fit = measure (heads, table, NULL, over);

      if (fit.likeness > guess.fit)
        guess = (LgTableGuess){ table->name, .is_foreign = is_foreign (fit), .fit = fit.likeness };
    }
  for (guint s = 0; s < config->sources->len; s++)
    {
      const LgSource *source = config->sources->pdata[s];

      for (guint i = 0; i < source->inputs->len; i++)
        consider_input (heads, config, source, source->inputs->pdata[i], over, &guess);
    }
  return guess;
}

gboolean
lg_config_guess_table (const LgConfig *config, const char *path, const LgReadSettings *over,
                       LgTableGuess *guess, GCancellable *cancellable, GError **error)
{
  g_auto (Heads) heads = { 0 };

  *guess = (LgTableGuess){ 0 };
  if (!heads_open (&heads, path, cancellable, error))
    return FALSE;
  guess->is_bundle = lg_extract_get_members (heads.extract) != NULL;
  if (guess->is_bundle)
    return TRUE;

  LgTableGuess best = choose (&heads, config, over);
  if (!heads.was_read && heads.failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&heads.failure));
      return FALSE;
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  *guess = best.is_foreign && heads.pairs != LG_STRATEGY_DEFAULT
               ? (LgTableGuess){ .strategy = heads.pairs }
               : best;
  return TRUE;
}

const char *
lg_guess_project (const char *const *projects, const char *path, GCancellable *cancellable)
{
  g_auto (Heads) heads = { 0 };
  const char *chosen = NULL;
  double best = 0;

  /* A look at a pipe would use it up. */
  if (*projects == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !heads_open (&heads, path, cancellable, NULL)
      || lg_extract_get_members (heads.extract) != NULL)
    return NULL;
  for (; *projects != NULL; projects++)
    {
      g_autoptr (LgConfig) config = lg_project_peek_at_config (*projects, cancellable);
      double fit = config != NULL ? choose (&heads, config, NULL).fit : 0;

      if (fit >= PROJECT_FIT && fit > best)
        {
          chosen = *projects;
          best = fit;
        }
    }
  return chosen;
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
