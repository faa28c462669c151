/* Which stored rows each source holds: a bit for each rowid. */
#include "job/related/lg-draft-private.h"

#include "store/lg-history.h"

static char *
dup_holdings_name (const LgLoad *load, const LgSource *source)
{
  return lg_state_dup_name (load->table->name, "holdings", source->name);
}

static GByteArray *
load_holdings (LgLoad *load, const LgSource *source, GError **error)
{
  g_autofree char *name = dup_holdings_name (load, source);
  GBytes *bits;

  if (!lg_job_load_state (load->job, name, &bits, error))
    return NULL;
  return bits != NULL ? g_bytes_unref_to_array (bits) : g_byte_array_new ();
}

/* Returns: (transfer full): the job's own source, and the others that may hold rows of the table.
 * One query finds them, however many sources the project has. */
static GPtrArray *
list_holders (const LgLoad *load, GError **error)
{
  const LgJob *job = load->job;
  g_autofree char *prefix = lg_state_dup_name (load->table->name, "holdings", "");
  g_autoptr (GPtrArray) names = lg_state_list_names (job->project, prefix, error);
  GPtrArray *holders = names != NULL ? g_ptr_array_new () : NULL;

  for (guint i = 0; names != NULL && i < job->config->sources->len; i++)
    {
      LgSource *source = job->config->sources->pdata[i];
      g_autofree char *name = dup_holdings_name (load, source);

      if (source == job->source || g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL)
          || (job->run_all != NULL && g_hash_table_contains (job->run_all->state, name)))
        g_ptr_array_add (holders, source);
    }
  return holders;
}

static gboolean
is_held (const GByteArray *bits, gint64 rowid)
{
  return (guint64) rowid / 8 < bits->len && (bits->data[rowid / 8] >> (rowid % 8) & 1);
}

/* Returns: whether that changed anything. */
static gboolean
set_held (GByteArray *bits, gint64 rowid, gboolean held)
{
  guint size = bits->len;

  /* Only another program makes rowids like these. */
  if (rowid < 0 || rowid > G_MAXUINT32 || is_held (bits, rowid) == held)
    return FALSE;
  if (rowid / 8 >= size)
    {
      g_byte_array_set_size (bits, (guint) (rowid / 8) + 1);
      memset (bits->data + size, 0, bits->len - size);
    }
  bits->data[rowid / 8] ^= 1 << (rowid % 8);
  return TRUE;
}

gboolean
lg_load_find_held (LgLoad *load, const LgSource *source, guint8 *held, GError **error)
{
  g_autoptr (GByteArray) bits = load_holdings (load, source, error);

  for (guint32 stored = 0; bits != NULL && bits->len > 0 && stored < load->n_stored; stored++)
    held[stored] |= is_held (bits, load->stored->rowids[stored]);
  return bits != NULL;
}

gboolean
lg_load_find_held_by_others (LgLoad *load, guint8 *held, GError **error)
{
  const LgJob *job = load->job;
  g_autoptr (GPtrArray) holders = NULL;

  if (job->source == NULL)
    return TRUE;
  if ((holders = list_holders (load, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < holders->len; i++)
    if (holders->pdata[i] != job->source
        && !lg_load_find_held (load, holders->pdata[i], held, error))
      return FALSE;
  return TRUE;
}

static gboolean
update_own_holdings (const LgLoad *load, GByteArray *bits)
{
  gboolean replaces = load->job->policy->deletes_lacking && !load->pass.table_removed;
  gboolean changed = FALSE;

  for (guint32 stored = 0; stored < load->n_stored; stored++)
    if (lg_load_get_successor (load, stored) != LG_NO_ID)
      changed |= set_held (bits, load->stored->rowids[stored], TRUE);
    else if (replaces && lg_load_get_owner (load, stored) == LG_NO_ID)
      changed |= set_held (bits, load->stored->rowids[stored], FALSE);
  return changed;
}

/* Whoever held a merged row holds its survivor. Returns: whether that changed @bits. */
static gboolean
hand_holdings_over (const LgLoad *load, GByteArray *bits, guint8 *heirs)
{
  const GArray *moves = load->pass.draft != NULL ? lg_draft_get_moves (load) : NULL;
  gboolean changed = FALSE;

  for (guint i = 0; moves != NULL && i < moves->len; i++)
    {
      const LgMove *move = &g_array_index (moves, LgMove, i);

      if (move->from < load->n_stored ? !is_held (bits, load->stored->rowids[move->from])
                                      : !heirs[move->from])
        continue;
      heirs[move->to] = TRUE;
      if (move->to < load->n_stored)
        changed |= set_held (bits, load->stored->rowids[move->to], TRUE);
    }
  return changed;
}

gboolean
lg_load_update_holdings (LgLoad *load, GError **error)
{
  const LgJob *job = load->job;
  const GArray *changes = load->changes->changes;
  g_autoptr (GPtrArray) holders = list_holders (load, error);

  if (holders == NULL)
    return FALSE;
  for (guint s = 0; s < holders->len; s++)
    {
      const LgSource *source = holders->pdata[s];
      gboolean is_own = source == job->source && load->extract != NULL;
      g_autoptr (GByteArray) bits = load_holdings (load, source, error);
      g_autofree guint8 *heirs = g_new0 (guint8, load->pass.owners->len + 1);
      gboolean changed;

      if (bits == NULL)
        return FALSE;
      changed = is_own && update_own_holdings (load, bits);
      changed |= hand_holdings_over (load, bits, heirs);

      /* A rowid can be used again, so no source may go on holding a deleted row's. */
      for (guint i = 0; i < changes->len && (is_own || bits->len > 0); i++)
        {
          const LgChange *change = &g_array_index (changes, LgChange, i);

          if (change->kind != LG_CHANGE_UPDATED)
            changed |= set_held (bits, change->rowid,
                                 change->kind == LG_CHANGE_ADDED
                                     && ((is_own && change->index < load->pass.rows->len)
                                         || heirs[lg_load_get_key_id (load, change->index)]));
        }
      if (changed)
        g_hash_table_insert (job->state, dup_holdings_name (load, source),
                             g_byte_array_free_to_bytes (g_steal_pointer (&bits)));
    }
  return TRUE;
}
