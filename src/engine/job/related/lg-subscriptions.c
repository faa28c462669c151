/* What a download leaves behind. An extract that asked for it lacks those values and sub-objects,
 * so loading it again must not take that for erasing them. */
#include "job/related/lg-related-private.h"

#include <glib/gi18n-lib.h>

#include "store/lg-stored-rows.h"
#include "value/types/lg-figures.h"

/* Tells which stored rows of a table are subscribed: those with a link or, if the table has no such
 * column, those of a subscribed parent. */
struct _LgSubscriptions
{
  guint column;
  LgKeySet *parents; /* the values by which subscribed parents are named; NULL for a link */
  int *sources;      /* see lg_table_list_downloaded_columns(); NULL unless empty cells are kept */
};

void
lg_subscriptions_free (LgSubscriptions *subscriptions)
{
  g_clear_pointer (&subscriptions->parents, lg_key_set_free);
  g_free (subscriptions->sources);
  g_free (subscriptions);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSubscriptions, lg_subscriptions_free)

static gboolean
is_subscribed (const LgSubscriptions *subscriptions, LgCell value)
{
  return value.text != NULL
         && (subscriptions->parents == NULL
             || lg_key_set_find (subscriptions->parents, value) != LG_NO_ID);
}

/* Returns: (nullable): the table whose download brings rows to @table, which may be itself. */
static const LgTable *
find_matched_table (const LgConfig *config, const LgTable *table)
{
  while (table != NULL && table->reference_data->table != NULL
         && table->reference_data->match->len == 0)
    table = lg_config_find_parent (config, table);
  return table != NULL && table->reference_data->table != NULL ? table : NULL;
}

typedef struct
{
  const LgSubscriptions *subscriptions;
  LgKeySet *names;
} Parents;

static gboolean
add_parent (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  const Parents *parents = data;

  if (is_subscribed (parents->subscriptions, cells[0]))
    lg_key_set_add (parents->names, cells[1]);
  return TRUE;
}

static LgSubscriptions *
read_subscriptions (const LgJob *job, const LgTable *table, GError **error)
{
  g_autoptr (LgSubscriptions) subscriptions = g_new0 (LgSubscriptions, 1);
  g_autoptr (LgSubscriptions) above = NULL;
  const char *link = table->reference_data->link, *name;
  const LgTable *parent = lg_config_find_parent (job->config, table);

  subscriptions->column = lg_table_find_column (table, link != NULL ? link : table->parent);
  if (link != NULL)
    return g_steal_pointer (&subscriptions);
  if ((above = read_subscriptions (job, parent, error)) == NULL)
    return NULL;
  name = lg_table_get_column (table, subscriptions->column)->reference_column;

  const guint columns[] = {
    above->column, lg_table_find_column (parent, name != NULL ? name : parent->key->pdata[0])
  };
  subscriptions->parents = lg_key_set_new (0);
  return lg_stored_rows_scan (job->project, parent, columns, G_N_ELEMENTS (columns), 0, add_parent,
                              &(Parents){ above, subscriptions->parents }, error)
             ? g_steal_pointer (&subscriptions)
             : NULL;
}

gboolean
lg_load_prepare_subscriptions (LgLoad *load, GError **error)
{
  const LgJob *job = load->job;
  const LgTable *matched = find_matched_table (job->config, load->table);
  const LgLoad *downloader = matched != NULL ? lg_job_find_load (job, matched->name) : NULL;
  LgSubscriptions *subscriptions;

  if (downloader == NULL || !downloader->result->input->download || job->policy->lists_keys)
    return TRUE;
  if ((subscriptions = read_subscriptions (job, load->table, error)) == NULL)
    return FALSE;
  load->related.identity->subscriptions = subscriptions;
  subscriptions->sources = lg_table_list_downloaded_columns (job->config, load->table, FALSE);
  load->binding.compared[subscriptions->column] = TRUE;
  for (guint i = 0; i < load->n_columns; i++)
    load->binding.compared[i] |= subscriptions->sources[i] >= 0;
  return TRUE;
}

/* Rules see it as they saw the download. A rank or an inherited value must not pass for a sent one.
 */
static void
keep_value (LgScanner *scanner, guint column, guint row, LgCell value)
{
  const LgLoad *load = scanner->load;

  scanner->rows.values[column][row] = value;
  if (!lg_load_supplies_column (load, column)
      && !lg_table_inherits_column (load->table, lg_load_get_column_name (load, column)))
    scanner->rows.texts[column][row] = value;
}

void
lg_scanner_keep_downloaded_values (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  const LgSubscriptions *subscriptions =
      load->related.identity != NULL ? load->related.identity->subscriptions : NULL;
  LgValues *rows = &scanner->rows;

  if (subscriptions == NULL)
    return;
  for (guint i = 0; i < load->n_columns; i++)
    if (subscriptions->sources[i] >= 0)
      lg_scanner_own_column (scanner, i);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      const LgCell *stored = lg_scanner_read_stored (scanner, row);

      if (stored == NULL || !is_subscribed (subscriptions, stored[subscriptions->column]))
        continue;
      for (guint i = 0; i < load->n_columns; i++)
        if (subscriptions->sources[i] >= 0 && rows->texts[i][row].text == NULL)
          keep_value (scanner, i, row, stored[i]);
    }
}

typedef struct
{
  const LgSubscriptions *subscriptions; /* NULL for a table of custom keys */
  guint8 *derived;
} Search;

/* Returns: whether Loadgate itself remembers custom keys of that system. */
static gboolean
is_remembered_system (const LgLoad *keys, LgCell system)
{
  const GPtrArray *sources = keys->job->config->sources;

  for (guint s = 0; s < sources->len; s++)
    {
      const LgSource *source = sources->pdata[s];

      for (guint i = 0; i < source->inputs->len; i++)
        {
          const LgInput *input = source->inputs->pdata[i];

          if (input->custom_key->name != NULL
              && g_str_equal (input->table, keys->plan->parent->target->name)
              && lg_cell_equal (system, lg_cell_from_string (source->system)))
            return TRUE;
        }
    }
  return lg_cell_equal (system, lg_cell_from_string (LG_RETIRED_SYSTEM));
}

static void
find_derived (LgLoad *load, guint32 stored, const LgCell *cells, gpointer data)
{
  const Search *search = data;

  search->derived[stored] = search->subscriptions != NULL
                                ? is_subscribed (search->subscriptions, cells[0])
                                : is_remembered_system (load, cells[0]);
}

gboolean
lg_load_spare_derived (LgLoad *load, GError **error)
{
  const LgJob *job = load->job;
  const LgTable *matched = find_matched_table (job->config, load->table);
  gboolean has_custom_keys = lg_config_get_role (job->config, load->table) == LG_ROLE_CUSTOM_KEYS;
  g_autoptr (LgSubscriptions) subscriptions = NULL;
  g_autofree guint8 *derived = NULL, *held = NULL;
  g_autofree char *count = NULL;
  gulong n_spared = 0;

  if (job->source == NULL || !(has_custom_keys || (matched != NULL && matched != load->table)))
    return TRUE;
  if (!has_custom_keys && (subscriptions = read_subscriptions (job, load->table, error)) == NULL)
    return FALSE;
  derived = g_new0 (guint8, load->n_stored + 1);
  held = g_new0 (guint8, load->n_stored + 1);

  guint column = has_custom_keys ? lg_columns_get (load->plan->key, 0) : subscriptions->column;
  if (!lg_load_find_held (load, job->source, held, error)
      || !lg_load_scan_stored (load, &column, 1, find_derived, &(Search){ subscriptions, derived },
                               error))
    return FALSE;
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    if (load->pass.fates[stored] == LG_STORED_GOES && derived[stored] && !held[stored])
      {
        load->pass.fates[stored] = LG_STORED_STAYS;
        n_spared++;
      }
  count = lg_count_format_fixed ((gint64) n_spared);
  if (n_spared > 0)
    lg_load_add_note (
        load,
        g_dngettext (
            GETTEXT_PACKAGE, "%s row that the extract lacks is kept: this source never sent it.",
            "%s rows that the extract lacks are kept: this source never sent them.", n_spared),
        count);
  return TRUE;
}
