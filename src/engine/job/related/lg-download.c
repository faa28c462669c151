/* Match and download: an unmatched record is completed from the one reference row that it matches,
 * before the rules see it. That row's sub-objects follow as derived changes. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

#include "store/lg-stored-rows.h"

typedef struct
{
  gint64 rowid;
  guint32 n_rows;
} Match;

struct _LgDownload
{
  const LgTable *reference;
  GArray *ours; /* guint: the columns to match on */
  LgKeySet *values;
  GArray *matches; /* Match per value */
  int *sources;    /* per column */
  LgArena *arena;
};

void
lg_download_free (LgDownload *download)
{
  g_array_unref (download->ours);
  lg_key_set_free (download->values);
  g_array_unref (download->matches);
  g_free (download->sources);
  lg_arena_free (download->arena);
  g_free (download);
}

int *
lg_table_list_downloaded_columns (const LgConfig *config, const LgTable *table, gboolean with_key)
{
  const LgTable *reference = lg_config_find_table (config, table->reference_data->table);
  int *sources = (int *) lg_ids_new (table->columns->len);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      int theirs = lg_table_find_column (reference, column->name);

      if (g_strcmp0 (column->name, table->reference_data->link) == 0)
        sources[i] = lg_table_get_single_key (reference);
      else if (theirs >= 0 && lg_table_get_column (reference, theirs)->type == column->type
               && column->generate == NULL && g_strcmp0 (column->name, table->parent) != 0
               && g_strcmp0 (column->name, table->inherit->status) != 0
               && (with_key || !lg_table_is_key_column (table, column->name)))
        sources[i] = theirs;
    }
  return sources;
}

static gboolean
add_reference_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  LgDownload *download = data;
  guint32 id =
      lg_key_set_add (download->values, lg_key_pack (cells, download->ours->len, download->arena));

  if (id == download->matches->len)
    g_array_append_vals (download->matches, &(Match){ rowid, 0 }, 1);
  if (id != LG_NO_ID)
    g_array_index (download->matches, Match, id).n_rows++;
  lg_arena_reset (download->arena);
  return TRUE;
}

gboolean
lg_load_prepare_download (LgLoad *load, GError **error)
{
  const LgPairing *pairing = load->table->reference_data;
  g_autofree guint *theirs = g_new (guint, pairing->match->len + 1);
  LgDownload *download;

  if (!lg_load_prepare_subscriptions (load, error))
    return FALSE;
  if (!load->result->input->download || !lg_load_may_add_rows (load))
    return TRUE;
  download = load->related.download = g_new (LgDownload, 1);
  *download = (LgDownload){ lg_config_find_table (load->job->config, pairing->table),
                            g_array_new (FALSE, FALSE, sizeof (guint)),
                            lg_key_set_new (0),
                            g_array_new (FALSE, FALSE, sizeof (Match)),
                            NULL,
                            lg_arena_new () };
  download->sources = lg_table_list_downloaded_columns (load->job->config, load->table, FALSE);
  for (guint i = 0; i < load->n_columns; i++)
    load->binding.filled[i] |= download->sources[i] >= 0;
  for (guint i = 0; i < pairing->match->len; i++)
    {
      const LgMapping *pair = pairing->match->pdata[i];
      guint ours = lg_table_find_column (load->table, pair->column);

      theirs[i] = lg_table_find_column (download->reference, pair->header);
      g_array_append_val (download->ours, ours);
      if (!load->binding.brought[ours])
        g_ptr_array_add (
            load->binding.notes,
            g_strdup_printf (
                _ ("Nothing is downloaded: the extract lacks “%s”, which rows are matched on."),
                pair->column));
    }
  return lg_stored_rows_scan (load->job->project, download->reference, theirs, pairing->match->len,
                              0, add_reference_row, download, error);
}

typedef struct
{
  LgScanner *scanner;
  const guint *next_row;
} Filling;

static int
get_link (const LgLoad *load)
{
  return lg_table_find_column (load->table, load->table->reference_data->link);
}

/* Returns: (nullable): the stored row, if it is subscribed and the record sends another link. */
static const LgCell *
find_relinked (LgScanner *scanner, guint row)
{
  const LgCell *stored = lg_scanner_read_stored (scanner, row);
  int link = get_link (scanner->load);

  return stored != NULL && stored[link].text != NULL
                 && !lg_cell_equal (stored[link], scanner->rows.values[link][row])
             ? stored
             : NULL;
}

static gboolean
fill_record (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Filling *filling = data;
  const LgLoad *load = filling->scanner->load;
  LgValues *rows = &filling->scanner->rows;
  guint row = *filling->next_row++;
  int link = get_link (load);
  const LgCell *stored = find_relinked (filling->scanner, row);

  /* The match came before the sent link when the row was added, and still does. */
  if (stored != NULL)
    {
      if (lg_cell_equal (stored[link], cells[load->related.download->sources[link]]))
        rows->texts[link][row] = rows->values[link][row] = stored[link];
      return TRUE;
    }
  for (int i = 0; i < (int) load->n_columns; i++)
    {
      int source = load->related.download->sources[i];

      if (source >= 0 && !load->binding.removed[i] && cells[source].text != NULL
          && (i == link || rows->texts[i][row].text == NULL))
        rows->texts[i][row] = rows->values[i][row] =
            lg_arena_copy (rows->arena, cells[source].text, cells[source].len);
    }
  filling->scanner->downloaded[row] = TRUE;
  return TRUE;
}

static const Match *
find_match (LgScanner *scanner, guint row)
{
  const LgDownload *download = scanner->load->related.download;
  LgArena *arena = scanner->rows.arena;
  const Match *match;
  LgCell value;
  guint32 id;

  for (guint i = 0; i < download->ours->len; i++)
    scanner->cells[i] = scanner->rows.values[lg_columns_get (download->ours, i)][row];
  value = lg_key_pack (scanner->cells, download->ours->len, arena);
  if ((id = lg_key_set_find (download->values, value)) == LG_NO_ID)
    return NULL;
  match = &g_array_index (download->matches, Match, id);
  if (match->n_rows == 1)
    return match;
  if (scanner->key_ids[row] != LG_NO_ID)
    return NULL;

  const char *text = lg_load_format_key (scanner->load, download->ours, value, arena);
  lg_scanner_reject (
      scanner, LG_STEP_DOWNLOAD_AMBIGUOUS, row, (int) lg_columns_get (download->ours, 0), text,
      lg_arena_printf (
          arena,
          _ ("“%s” matches %u rows of “%s”. Match on more columns, or fix the reference data."),
          text, match->n_rows, download->reference->name));
  return NULL;
}

gboolean
lg_scanner_download (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  LgValues *rows = &scanner->rows;
  g_autoptr (GMutexLocker) locker = NULL;
  gint64 *rowids;
  guint *wanted, n_wanted = 0;

  lg_scanner_keep_downloaded_values (scanner);
  if (load->related.download == NULL)
    return TRUE;
  rowids = lg_arena_array (rows->arena, gint64, rows->n_rows);
  wanted = lg_arena_array (rows->arena, guint, rows->n_rows);
  scanner->downloaded = memset (lg_arena_alloc (rows->arena, rows->n_rows), 0, rows->n_rows);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      gboolean is_new = scanner->keys[row].text != NULL && scanner->key_ids[row] == LG_NO_ID;
      const Match *match =
          is_new || find_relinked (scanner, row) != NULL ? find_match (scanner, row) : NULL;

      if (match == NULL)
        continue;
      rowids[n_wanted] = match->rowid;
      wanted[n_wanted++] = row;
    }
  for (guint i = 0; i < load->n_columns && n_wanted > 0; i++)
    if (load->related.download->sources[i] >= 0)
      lg_scanner_own_column (scanner, i);
  locker = g_mutex_locker_new (&load->job->project_lock);
  return lg_stored_rows_fetch (load->job->project, load->related.download->reference, rowids,
                               n_wanted, fill_record, &(Filling){ scanner, wanted }, error);
}

/* One of our rows that a reference row has become. */
typedef struct _Copy Copy;
struct _Copy
{
  guint32 key;
  const LgBlame *blame;
  const Copy *next;
};

typedef struct
{
  LgLoad *load;
  const LgLoad *parent;
  const LgTable *reference;
  GHashTable *parents; /* the key of a reference row -> Copy */
  GHashTable *copies;  /* likewise, for this table */
  const int *sources;
  const char *cause;
  LgCell *cells;
  guint32 n_made;
} Descent;

static void
add_copy (GHashTable *copies, LgLoad *load, LgCell their_key, guint32 key, const LgBlame *blame)
{
  LgArena *arena = lg_draft_get_arena (load);
  const char *name = lg_arena_string (arena, their_key);
  Copy *copy = lg_arena_array (arena, Copy, 1);

  *copy = (Copy){ key, blame, g_hash_table_lookup (copies, name) };
  g_hash_table_insert (copies, (gpointer) name, copy);
}

/* Returns: whether the job itself adds the row to the same parent; then its values lie on top. */
static gboolean
lay_sent_values_over (const Descent *descent, guint32 key)
{
  LgLoad *load = descent->load;
  const LgChange *direct = lg_draft_get_direct (load, key);
  g_autofree LgCell *sent = g_new (LgCell, load->n_columns);

  if (direct == NULL || direct->kind != LG_CHANGE_ADDED)
    return FALSE;
  lg_draft_get (load, key, sent);
  if (!lg_cell_equal (sent[load->plan->parent->column], descent->cells[load->plan->parent->column]))
    return FALSE;
  for (guint i = 0; i < load->n_columns; i++)
    if (sent[i].text != NULL)
      descent->cells[i] = sent[i];
  return TRUE;
}

static void
copy_sub_object (Descent *descent, const LgCell *theirs, const Copy *parent)
{
  LgLoad *load = descent->load;
  LgCell *cells = descent->cells;
  int their_key = lg_table_get_single_key (descent->reference);
  guint32 key;

  for (guint i = 0; i < load->n_columns; i++)
    cells[i] = descent->sources[i] >= 0 ? theirs[descent->sources[i]] : LG_CELL_NULL;
  cells[load->plan->parent->column] = lg_load_get_key (descent->parent, parent->key);
  lg_load_clear_unavailable (load, cells);
  if (lg_table_generates_key (load->table))
    cells[lg_columns_get (load->plan->key, 0)] =
        lg_job_make_temporary_id (load->job, load->table, load->pass.rows->len + descent->n_made++,
                                  lg_draft_get_arena (load));
  key = lg_draft_number_key (load, cells);
  if (key == LG_NO_ID || (lg_draft_stands (load, key) && !lay_sent_values_over (descent, key)))
    {
      lg_blame_reject (
          parent->blame, LG_STEP_DERIVED_INVALID,
          lg_draft_printf (
              load,
              _ ("A row of “%s” cannot be downloaded with it: its key is "
                 "empty, or already in “%s”. Delete that row, or give the table a generated key."),
              descent->reference->name, load->table->name));
      return;
    }
  lg_draft_put (load, key, cells, parent->blame, descent->cause);
  if (their_key >= 0 && theirs[their_key].text != NULL)
    add_copy (descent->copies, load, theirs[their_key], key, parent->blame);
}

static gboolean
visit_sub_object (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Descent *descent = data;
  LgCell parent = cells[lg_table_find_column (descent->reference, descent->reference->parent)];
  GString *name = descent->load->scratch;

  if (parent.text == NULL)
    return TRUE;
  g_string_append_len (g_string_truncate (name, 0), parent.text, parent.len);
  for (const Copy *copy = g_hash_table_lookup (descent->parents, name->str); copy != NULL;
       copy = copy->next)
    copy_sub_object (descent, cells, copy);
  return TRUE;
}

static gboolean
descend (const LgLoad *parent, GHashTable *parents, GError **error)
{
  const LgJob *job = parent->job;

  for (guint i = 0; i < job->loads->len && g_hash_table_size (parents) > 0; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);
      const LgTable *reference =
          lg_config_find_table (job->config, load->table->reference_data->table);

      if (reference == NULL || load->table->reference_data->match->len > 0
          || load->related.parent_link == NULL || load->related.parent_link->parent != parent)
        continue;

      g_autoptr (GHashTable) copies = g_hash_table_new (g_str_hash, g_str_equal);
      g_autofree int *sources = lg_table_list_downloaded_columns (job->config, load->table, TRUE);
      g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
      Descent descent = { load,
                          parent,
                          reference,
                          parents,
                          copies,
                          sources,
                          lg_draft_printf (load, _ ("It was downloaded from “%s” with its parent."),
                                           reference->name),
                          cells };

      if (!lg_stored_rows_scan (job->project, reference, NULL, 0, 0, visit_sub_object, &descent,
                                error)
          || !descend (load, copies, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_load_download_sub_objects (LgLoad *load, GError **error)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
  int link = get_link (load);
  const char *cause;

  if (load->related.download == NULL)
    return TRUE;
  cause = lg_draft_printf (load, _ ("It was downloaded from “%s”."),
                           load->related.download->reference->name);
  for (guint32 record = 0; record < load->pass.rows->len; record++)
    if (lg_load_is_downloaded (load, record))
      {
        guint32 key = lg_load_get_row (load, record)->key;

        lg_draft_get_direct (load, key)->cause = lg_draft_number_cause (load, cause);
        lg_draft_get (load, key, cells);
        if (cells[link].text != NULL)
          add_copy (copies, load, cells[link], key, lg_blame_new (load, record));
      }
  return descend (load, copies, error);
}
