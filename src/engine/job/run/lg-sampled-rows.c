/* A preview of a few rows of an extract needs only the stored rows with their keys, unless
 * something compares them with the others. */
#include "job/run/lg-run-private.h"

#include "job/related/lg-related-private.h"
#include "job/state/lg-link-private.h"

/* Looking a row up costs about as much as reading this many from the saved index. */
#define COST_OF_LOOKUP 25

typedef struct
{
  LgKeySet *keys;
  gboolean has_doubt; /* other stored keys may decide how a record is read */
} Sample;

static gboolean
has_plain_key (const LgLoad *load)
{
  const LgIdentity *identity = load->related.identity;

  for (guint i = 0; i < load->plan->key->len; i++)
    {
      guint column = lg_columns_get (load->plan->key, i);

      /* A later cell may settle a decimal's spelling. */
      if (load->binding.filled[column]
          || lg_table_get_column (load->table, column)->type == LG_TYPE_DECIMAL)
        return FALSE;
    }
  return load->binding.has_keys && identity->own == NULL && identity->retired == NULL
         && !identity->generates && identity->references->len == 0;
}

static gboolean
needs_other_rows (const LgLoad *load)
{
  const LgJob *job = load->job;

  for (guint i = 0; i < job->loads->len; i++)
    if (lg_job_get_load (job, i)->related.may_derive)
      return TRUE;
  for (guint i = 0; i < job->links->len; i++)
    if (((const LgLink *) job->links->pdata[i])->parent == load)
      return TRUE;
  for (guint i = 0; i < load->plan->steps->len; i++)
    if (lg_load_get_running_step (load, i, LG_STEP_UNIQUE) != NULL)
      return TRUE;
  for (guint i = 0; i < load->n_columns; i++)
    if (lg_load_supplies_column (load, i))
      return TRUE;
  return job->policy->lists_keys || job->policy->deletes_lacking || load->related.download != NULL;
}

static void
gather_keys (LgScanner *scanner, gpointer data)
{
  const GArray *key = scanner->load->plan->key;
  Sample *sample = data;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      const LgRecord *record = &scanner->batch->records[row];

      sample->has_doubt |= record->flags != 0
                           || (record->text.len > 0
                               && (memchr (record->text.text, '\n', record->text.len) != NULL
                                   || memchr (record->text.text, '\r', record->text.len) != NULL));
      for (guint i = 0; i < key->len; i++)
        {
          scanner->cells[i] = scanner->rows.values[lg_columns_get (key, i)][row];
          sample->has_doubt |=
              lg_values_has_problem (&scanner->rows, (int) lg_columns_get (key, i), row);
        }
      lg_key_set_add (sample->keys, lg_key_pack (scanner->cells, key->len, scanner->rows.arena));
    }
}

gboolean
lg_load_sample_stored (LgLoad *load, GError **error)
{
  LgJob *job = load->job;
  const LgRequest *request = job->request;
  g_autoptr (LgKeySet) keys = NULL;
  g_autofree char *skipped = NULL;
  Sample sample = { NULL };
  gint64 n_stored;

  if (request->max_rows == 0 || lg_table_find_guard (load->table, request->only_code) == NULL
      || request->project == NULL || job->validating || job->n_extracts > 1 || !has_plain_key (load)
      || lg_reader_get_layout (load->reader)->header_row > 1 || needs_other_rows (load))
    return TRUE;
  if (!lg_row_index_count_saved (job->project, load->table, &n_stored, error))
    return FALSE;
  if (n_stored / COST_OF_LOOKUP < request->max_rows)
    return TRUE;
  sample.keys = keys = lg_key_set_new (request->max_rows);
  if (!lg_load_read_ahead (load, gather_keys, &sample, error))
    return FALSE;
  if (sample.has_doubt || (skipped = lg_reader_dup_scan_note (load->reader)) != NULL)
    return TRUE;
  load->stored = lg_row_index_load_keys (job->project, load->table, keys, n_stored, error);
  if (load->stored != NULL)
    load->n_stored = lg_key_set_get_size (load->stored->keys);
  return load->stored != NULL;
}
