#include "config.h"

#include "pages/editor/lg-trial.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-fixed-rows.h"

/* The columns of lg_finding_list_to_listing(). */
enum
{
  FOUND_ROW,
  FOUND_KEY,
  FOUND_RULE,
  FOUND_COLUMN,
  FOUND_VALUE,
  FOUND_OLD_VALUE,
  FOUND_MESSAGE,
};

/* Stands for a column with the message of the row's finding. */
#define MESSAGE_COLUMN G_MAXUINT

/* Some columns of another listing. */
typedef struct
{
  LgListing *base;
  GArray *columns;
  GPtrArray *titles;
  LgFindingList *findings;
  char *code;
} Cut;

LgTrialSettings *
lg_trial_settings_copy (const LgTrialSettings *settings)
{
  LgTrialSettings *copy = g_memdup2 (settings, sizeof *settings);

  copy->project = g_strdup (settings->project);
  copy->config = lg_config_ref (settings->config);
  copy->table = g_strdup (settings->table);
  copy->code = g_strdup (settings->code);
  copy->extract = g_strdup (settings->extract);
  copy->source = g_strdup (settings->source);
  copy->stored_cache = lg_stored_cache_ref (settings->stored_cache);
  return copy;
}

void
lg_trial_settings_free (LgTrialSettings *settings)
{
  lg_stored_cache_unref (settings->stored_cache);
  g_clear_pointer (&settings->config, lg_config_unref);
  g_free (settings->project);
  g_free (settings->table);
  g_free (settings->code);
  g_free (settings->extract);
  g_free (settings->source);
  g_free (settings);
}

static void
trial_clear (gpointer data)
{
  LgTrial *trial = data;

  g_clear_pointer (&trial->listing, lg_listing_unref);
  g_clear_pointer (&trial->job, lg_job_unref);
  g_free (trial->headline);
  g_free (trial->detail);
  g_free (trial->code);
}

LgTrial *
lg_trial_ref (LgTrial *trial)
{
  return g_atomic_rc_box_acquire (trial);
}

void
lg_trial_unref (LgTrial *trial)
{
  g_atomic_rc_box_release_full (trial, trial_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgTrial, lg_trial_unref)

static gboolean
find_finding (LgFindingList *findings, guint32 index, const char *code, LgFinding *finding)
{
  guint32 first;

  for (guint32 i = 0, n = lg_finding_list_find_row (findings, index, &first); i < n; i++)
    {
      lg_finding_list_get (findings, first + i, finding);
      if (g_str_equal (finding->rule, code))
        return TRUE;
    }
  return FALSE;
}

static Cut *
cut_new (LgListing *base, const LgTrial *trial)
{
  Cut *cut = g_new (Cut, 1);

  *cut = (Cut){ base, g_array_new (FALSE, FALSE, sizeof (guint)), g_ptr_array_new (),
                lg_finding_list_ref (trial->result->findings), g_strdup (trial->code) };
  return cut;
}

static void
cut_free (gpointer data)
{
  Cut *cut = data;

  lg_listing_unref (cut->base);
  g_array_unref (cut->columns);
  g_ptr_array_unref (cut->titles);
  lg_finding_list_unref (cut->findings);
  g_free (cut->code);
  g_free (cut);
}

/* With a NULL @title the column keeps its own. Returns: its place in the cut. */
static int
cut_add (Cut *cut, guint column, const char *title)
{
  for (guint i = 0; i < cut->columns->len; i++)
    if (g_array_index (cut->columns, guint, i) == column)
      return (int) i;
  g_array_append_val (cut->columns, column);
  g_ptr_array_add (cut->titles,
                   (gpointer) (title != NULL ? title : lg_listing_get_titles (cut->base)[column]));
  return (int) cut->columns->len - 1;
}

static void
get_cut_row (gpointer data, guint32 origin, LgCell *cells)
{
  const Cut *cut = data;
  LgCell *all = g_newa (LgCell, lg_listing_get_n_columns (cut->base));
  LgFinding finding;

  lg_listing_get_row (cut->base, origin, all);
  for (guint i = 0; i < cut->columns->len; i++)
    if (g_array_index (cut->columns, guint, i) != MESSAGE_COLUMN)
      cells[i] = all[g_array_index (cut->columns, guint, i)];
    else if (find_finding (cut->findings, origin, cut->code, &finding))
      cells[i] = lg_cell_from_string (finding.message);
    else
      cells[i] = LG_CELL_NULL;
}

/* Takes @cut. */
static LgListing *
cut_to_listing (Cut *cut)
{
  g_autofree LgType *types = g_new0 (LgType, cut->columns->len);
  LgListing *listing;

  for (guint i = 0; i < cut->columns->len; i++)
    if (g_array_index (cut->columns, guint, i) != MESSAGE_COLUMN)
      types[i] = lg_listing_get_column_type (cut->base, g_array_index (cut->columns, guint, i));
  g_ptr_array_add (cut->titles, NULL);
  listing = lg_listing_new ((const char *const *) cut->titles->pdata, types,
                            lg_listing_get_n_rows (cut->base), get_cut_row, cut, cut_free);
  for (guint i = 0; i < cut->columns->len; i++)
    {
      guint column = g_array_index (cut->columns, guint, i);
      LgType meant;

      if (column != MESSAGE_COLUMN && lg_listing_get_meant_type (cut->base, column, &meant))
        lg_listing_declare_column (listing, i, meant, lg_listing_is_key_column (cut->base, column));
    }
  return listing;
}

typedef struct
{
  Cut *cut;
  const GPtrArray *headers;
  int last_added;
} Picking;

static void
pick_column (char **name, gpointer data)
{
  Picking *picking = data;

  for (guint i = 0; *name != NULL && i < picking->headers->len; i++)
    if (g_strcmp0 (((const LgMapping *) picking->headers->pdata[i])->column, *name) == 0)
      picking->last_added = cut_add (picking->cut, i + 1, *name);
}

/* The key, what the rule looks at, its context columns and its message. */
static LgListing *
list_rule_rows (LgTrial *trial, const LgTable *table, LgRule *rule, LgListing *rows)
{
  Picking picking = { cut_new (rows, trial), trial->result->headers };

  if (trial->result->file != NULL)
    cut_add (picking.cut, 0, NULL);
  for (guint i = 0; i < table->key->len; i++)
    pick_column ((char **) &table->key->pdata[i], &picking);
  picking.last_added = -1;
  pick_column (&rule->column, &picking);
  trial->marked_column = picking.last_added;
  lg_condition_foreach_column (lg_rule_get_condition (rule), pick_column, &picking);
  for (guint i = 0; lg_rule_get_sql (rule) != NULL && i < table->columns->len; i++)
    if (lg_sql_mentions (lg_rule_get_sql (rule), lg_table_get_column (table, i)->name))
      pick_column (&lg_table_get_column (table, i)->name, &picking);
  lg_rule_foreach_column (rule, pick_column, &picking);
  cut_add (picking.cut, MESSAGE_COLUMN, _ ("Message"));
  return cut_to_listing (picking.cut);
}

static LgListing *
list_findings (LgTrial *trial, gboolean of_guard)
{
  Cut *cut = cut_new (lg_finding_list_to_listing (trial->result->findings), trial);

  trial->lists_findings = TRUE;
  if (trial->result->file != NULL)
    cut_add (cut, FOUND_ROW, NULL);
  cut_add (cut, FOUND_KEY, NULL);
  if (trial->code == NULL)
    cut_add (cut, FOUND_RULE, NULL);
  cut_add (cut, FOUND_COLUMN, NULL);
  if (of_guard)
    cut_add (cut, FOUND_OLD_VALUE, NULL);
  cut_add (cut, FOUND_VALUE, of_guard ? _ ("New Value") : NULL);
  cut_add (cut, FOUND_MESSAGE, NULL);
  return cut_to_listing (cut);
}

/* Returns: (transfer full) (element-type guint32): the origins of the rows to show. */
static GArray *
find_origins (const LgTrial *trial, gint64 *n_rows)
{
  LgFindingList *findings = trial->result->findings;
  GArray *origins = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 last_index = LG_NO_ROW;

  *n_rows = 0;
  for (guint32 i = 0; i < lg_finding_list_get_size (findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, i, &finding);
      if (trial->code != NULL && !g_str_equal (finding.rule, trial->code))
        continue;
      if (trial->lists_findings)
        g_array_append_val (origins, i);
      else if (finding.index != last_index)
        g_array_append_val (origins, finding.index);
      *n_rows += finding.index != last_index;
      last_index = finding.index;
    }
  return origins;
}

/* With the source's read settings, mapping and transforms, but without its other tables. */
static void
use_source (LgRequest *request, const LgTrialSettings *settings)
{
  LgSource *source;

  request->source = g_strdup (settings->source);
  source = lg_config_find_source (request->config, settings->source);
  if (source == NULL)
    return;
  source->guards = TRUE;
  source->strategy = LG_STRATEGY_MERGE;
  for (guint i = source->inputs->len; i-- > 0;)
    if (!g_str_equal (((LgInput *) source->inputs->pdata[i])->table, settings->table))
      g_ptr_array_remove_index (source->inputs, i);
}

static LgRequest *
create_request (const LgTrialSettings *settings, LgItem item)
{
  LgRequest *request =
      lg_request_new (item.guard != NULL ? LG_JOB_DRY_RUN : LG_JOB_CHECK, settings->project);

  request->config = lg_config_copy (settings->config);
  request->stored_cache = lg_stored_cache_ref (settings->stored_cache);
  request->max_rows = settings->max_rows;
  request->asks_later = TRUE;
  request->only_code = settings->all_rules ? NULL : g_strdup (settings->code);
  if (item.guard != NULL && lg_condition_sees_deletions (item.guard->when))
    {
      request->strategy = LG_STRATEGY_REPLACE;
      request->max_rows = 0;
    }
  if (settings->extract != NULL)
    lg_request_add_file (request, settings->table, settings->extract);
  if (settings->source != NULL)
    use_source (request, settings);
  else if (settings->extract == NULL)
    g_ptr_array_add (request->tables, g_strdup (settings->table));
  return request;
}

static LgTrial *
run_request (LgWork *work, LgRequest *request, const char *table, GError **error)
{
  g_autoptr (LgTrial) trial = g_atomic_rc_box_new0 (LgTrial);

  lg_work_watch_request (work, request);
  trial->job = lg_job_run (request, lg_work_get_cancellable (work), error);
  if (trial->job == NULL)
    return NULL;
  trial->result = lg_result_find_table (lg_job_get_result (trial->job), table);
  trial->code = g_strdup (request->only_code);
  trial->marked_column = -1;
  return g_steal_pointer (&trial);
}

gpointer
lg_trial_count (LgWork *work, gpointer input, GError **error)
{
  const LgTrialSettings *settings = input;
  const LgTable *table = lg_config_find_table (settings->config, settings->table);
  g_autoptr (LgRequest) request = create_request (settings, lg_item_find (table, settings->code));
  LgTrial *trial;

  request->max_rows = 0;
  trial = run_request (work, request, settings->table, error);
  if (trial == NULL)
    return NULL;
  g_array_unref (find_origins (trial, &trial->n_rows_found));
  lg_trial_word_count (trial, settings);

  /* Freeing a large job would hold up the main loop. */
  trial->result = NULL;
  g_clear_pointer (&trial->job, lg_job_unref);
  return trial;
}

gpointer
lg_trial_run (LgWork *work, gpointer input, GError **error)
{
  const LgTrialSettings *settings = input;
  const LgTable *table = lg_config_find_table (settings->config, settings->table);
  LgItem item = lg_item_find (table, settings->code);
  g_autoptr (LgRequest) request = create_request (settings, item);
  g_autoptr (LgTrial) trial = NULL;
  g_autoptr (LgListing) listing = NULL;
  g_autoptr (GArray) origins = NULL;

  /* One rule's preview shows all that the rule finds. */
  if (!settings->all_rules && item.rule != NULL)
    g_ptr_array_set_size (lg_config_find_table (request->config, settings->table)->waivers, 0);
  trial = run_request (work, request, settings->table, error);
  if (trial == NULL)
    return NULL;
  if (settings->all_rules || item.guard != NULL || item.rule->kind == &lg_columns_exist_rule)
    listing = list_findings (trial, item.guard != NULL);
  else
    {
      LgListing *rows = lg_job_list_fixed_rows (trial->job, settings->table, NULL,
                                                lg_work_get_cancellable (work), error);

      if (rows == NULL)
        return NULL;
      listing = list_rule_rows (trial, table, item.rule, rows);
    }
  origins = find_origins (trial, &trial->n_rows_found);
  trial->listing = settings->with_passing && !trial->lists_findings
                       ? lg_listing_ref (listing)
                       : lg_listing_select (listing, (const guint32 *) origins->data, origins->len);
  lg_trial_word (trial, settings);
  return g_steal_pointer (&trial);
}

const guint8 *
lg_trial_get_truths (const LgTrial *trial, guint32 origin)
{
  LgFinding finding = { .index = origin };

  if (trial->lists_findings)
    lg_finding_list_get (trial->result->findings, origin, &finding);
  return finding.index != LG_NO_ROW ? lg_job_get_truths (trial->job, finding.index) : NULL;
}

void
lg_trial_mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  const LgTrial *trial = data;
  LgFinding finding;

  if ((int) column == trial->marked_column
      && find_finding (trial->result->findings, origin, trial->code, &finding))
    {
      mark->kind = lg_mark_kind_for_impact (finding.impact);
      mark->tooltip = g_strdup (finding.message);
    }
}
