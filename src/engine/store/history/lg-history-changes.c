/* Change sets in history. A change is four numbers (kind, cause, and the steps from the last
 * change's rowid and index), then its row, packed: the new one if it is added, and else the old.
 * An update goes on with each cell that changed, as its column counted from 1 and its new value,
 * and ends in 0. The old row is whole so that it can be shown whatever becomes of the table. */
#include "model/results/lg-change-prefetch.h"
#include "store/history/lg-history-private.h"
#include "store/lg-history-draft.h"
#include "store/rows/lg-key-picker-private.h"
#include "value/lg-row-diff.h"

/* Above this, a saved job keeps only the keys of its added rows. With their hashes that is all that
 * undo needs, and a first load would otherwise be in the file twice. */
#define MAX_ADDED_ROWS_IN_FULL 100000
#define MAX_NUMBER_SIZE 10
#define N_NUMBERS 4

/* Seven bits a byte, low ones first, with the sign in the lowest bit. */
static char *
put_number (char *out, guint64 number)
{
  number = number << 1 ^ (0 - (number >> 63));
  for (; number >= 0x80; number >>= 7)
    *out++ = (char) (number | 0x80);
  *out++ = (char) number;
  return out;
}

static gboolean
take_number (LgPartReader *part, guint64 *number)
{
  guint64 bits = 0;

  for (guint shift = 0; shift < 64 && part->next < part->end; shift += 7)
    {
      guint8 byte = *part->next++;

      bits |= (guint64) (byte & 0x7F) << shift;
      if (byte < 0x80)
        {
          *number = bits >> 1 ^ (0 - (bits & 1));
          return TRUE;
        }
    }
  return FALSE;
}

static JsonObject *
describe (const LgChangeSet *set, gboolean keys_only)
{
  JsonObject *layout = lg_layout_new ((const char *const *) set->columns, set->types);
  g_autofree const char **key = g_new (const char *, set->n_key);

  for (guint i = 0; i < set->n_key; i++)
    key[i] = set->columns[set->key[i]];
  lg_layout_set_strings (layout, "key", key, set->n_key);
  lg_layout_set_strings (layout, "causes", (const char *const *) set->causes->pdata + 1,
                         set->causes->len - 1);
  json_object_set_boolean_member (layout, "keys_only", keys_only);
  json_object_set_boolean_member (layout, "deltas", TRUE);
  return layout;
}

static guint
count_added (const LgChangeSet *set)
{
  guint n_added = 0;

  for (guint i = 0; i < set->changes->len; i++)
    n_added += g_array_index (set->changes, LgChange, i).kind == LG_CHANGE_ADDED;
  return n_added;
}

static char *
put_changed_cells (char *out, const LgChangeSet *set, const LgChange *change, LgCellChange *changed)
{
  guint n_changed = lg_row_list_diff (set->rows, change->old_values, change->new_values, changed);

  for (guint i = 0; i < n_changed; i++)
    {
      out = put_number (out, changed[i].column + 1);
      out += lg_row_pack (&changed[i].new_value, 1, out);
    }
  return put_number (out, 0);
}

/* @cells is room for a row and its key, and @changed for each of its cells. */
static gboolean
write_change (LgPartWriter *writer, const LgChangeSet *set, const LgChange *change,
              const LgChange *last, gboolean keys_only, LgCell *cells, LgCellChange *changed,
              GError **error)
{
  const char *old_row = "", *new_row = "";
  gsize old_size = 0, new_size = 0;
  LgCell *key = keys_only && change->kind == LG_CHANGE_ADDED ? cells + set->n_columns : NULL;

  if (change->kind != LG_CHANGE_ADDED)
    old_row = lg_row_list_get_packed (set->rows, change->old_values, &old_size);
  if (key != NULL)
    {
      lg_change_set_read_key_cells (set, change->new_values, cells);
      for (guint i = 0; i < set->n_key; i++)
        key[i] = cells[set->key[i]];
      new_size = lg_row_measure (key, set->n_key);
    }
  else if (change->kind != LG_CHANGE_DELETED)
    new_row = lg_row_list_get_packed (set->rows, change->new_values, &new_size);

  char *start = lg_part_writer_reserve (
      writer, ((gsize) N_NUMBERS + set->n_columns + 1) * MAX_NUMBER_SIZE + old_size + new_size,
      error);
  if (start == NULL)
    return FALSE;

  char *out = put_number (put_number (start, change->kind), change->cause);
  out = put_number (out, (guint64) change->rowid - (guint64) last->rowid);
  out = put_number (out, (guint64) change->index - last->index);
  out = mempcpy (out, old_row, old_size);
  if (change->kind == LG_CHANGE_UPDATED)
    out = put_changed_cells (out, set, change, changed);
  else if (key != NULL)
    out += lg_row_pack (key, set->n_key, out);
  else
    out = mempcpy (out, new_row, new_size);
  writer->size += out - start;
  return TRUE;
}

/* A change set on its way into history. */
struct _LgHistoryDraft
{
  const LgChangeSet *set;
  gboolean keys_only;
  guint32 *hashes; /* of the added rows, if their values are about to be left out; else NULL */
  guint n_hashes;
  LgPartWriter writer;
  GThread *thread;
  GHookFunc before;
  gpointer before_data;
  gint is_unwanted; /* atomic */
};

static LgHistoryDraft *
draft_new (const LgChangeSet *set, gboolean saved)
{
  LgHistoryDraft *draft = g_new0 (LgHistoryDraft, 1);
  guint n_added = count_added (set);

  draft->set = set;
  draft->keys_only = set->keys_only || (saved && n_added > MAX_ADDED_ROWS_IN_FULL);
  draft->hashes = draft->keys_only && !set->keys_only ? g_new (guint32, n_added) : NULL;
  return draft;
}

static gboolean
open_part (LgHistoryDraft *draft, LgProject *project, gint64 job, GError **error)
{
  g_autoptr (JsonObject) layout = describe (draft->set, draft->keys_only);

  return lg_part_writer_open (&draft->writer, project, job, draft->set->table, LG_PART_CHANGES,
                              layout, error);
}

static gboolean
write_changes (LgHistoryDraft *draft, GError **error)
{
  const LgChangeSet *set = draft->set;
  g_autofree LgCell *cells = g_new (LgCell, (gsize) set->n_columns + set->n_key);
  g_autofree LgCellChange *changed = g_new (LgCellChange, set->n_columns);
  const LgChange origin = { 0 };

  for (guint i = 0; i < set->changes->len && !g_atomic_int_get (&draft->is_unwanted); i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      if (change->kind != LG_CHANGE_ADDED)
        lg_change_set_prefetch (set, i);
      else if (draft->hashes != NULL)
        {
          gsize size;
          const char *packed = lg_row_list_get_packed (set->rows, change->new_values, &size);

          draft->hashes[draft->n_hashes++] = lg_history_hash_row (packed, size);
        }
      if (!write_change (&draft->writer, set, change, i > 0 ? change - 1 : &origin,
                         draft->keys_only, cells, changed, error))
        return FALSE;
    }
  return lg_part_writer_flush (&draft->writer, error);
}

static gboolean
save_hashes (const LgHistoryDraft *draft, LgProject *project, gint64 job, GError **error)
{
  return draft->hashes == NULL
         || lg_history_save_hashes (project, job, draft->set->table, draft->hashes, draft->n_hashes,
                                    error);
}

gboolean
lg_history_save_changes (LgProject *project, const LgResult *result, const LgTableResult *table,
                         GError **error)
{
  g_autoptr (LgHistoryDraft) draft = draft_new (table->changes, result->saved);

  return open_part (draft, project, result->job, error) && write_changes (draft, error)
         && save_hashes (draft, project, result->job, error);
}

/* Returns: (transfer full) (nullable): an error. */
static gpointer
write_in_thread (gpointer data)
{
  LgHistoryDraft *draft = data;
  GError *error = NULL;

  if (draft->before != NULL)
    draft->before (draft->before_data);
  write_changes (draft, &error);
  return error;
}

LgHistoryDraft *
lg_history_draft_start (const LgChangeSet *set, GHookFunc before, gpointer data)
{
  /* Of any other set, too much would have to wait in memory. */
  if (set->changes->len <= MAX_ADDED_ROWS_IN_FULL || count_added (set) < set->changes->len)
    return NULL;

  g_autoptr (LgHistoryDraft) draft = draft_new (set, TRUE);
  draft->before = before;
  draft->before_data = data;
  draft->thread = g_thread_try_new ("history", write_in_thread, draft, NULL);
  return draft->thread != NULL ? g_steal_pointer (&draft) : NULL;
}

gboolean
lg_history_draft_record (LgHistoryDraft *draft, LgProject *project, gint64 job, GError **error)
{
  GError *failure = g_thread_join (g_steal_pointer (&draft->thread));

  if (failure == NULL)
    return open_part (draft, project, job, error) && save_hashes (draft, project, job, error);
  g_propagate_error (error, failure);
  return FALSE;
}

void
lg_history_draft_free (LgHistoryDraft *draft)
{
  g_atomic_int_set (&draft->is_unwanted, TRUE);

  g_autoptr (GError) failure G_GNUC_UNUSED =
      draft->thread != NULL ? g_thread_join (draft->thread) : NULL;
  lg_part_writer_clear (&draft->writer);
  g_free (draft->hashes);
  g_free (draft);
}

/* Returns: an empty change set, or NULL if the layout makes no sense. */
static LgChangeSet *
read_layout (const char *name, JsonObject *layout)
{
  g_auto (GStrv) columns = lg_layout_dup_strings (layout, "columns");
  g_auto (GStrv) key = lg_layout_dup_strings (layout, "key");
  g_auto (GStrv) causes = lg_layout_dup_strings (layout, "causes");
  g_autofree LgType *types =
      columns != NULL ? lg_layout_dup_types (layout, g_strv_length (columns)) : NULL;

  if (name == NULL || types == NULL || key == NULL || causes == NULL)
    return NULL;

  g_autoptr (LgTable) table = lg_table_new (name);
  for (guint i = 0; columns[i] != NULL; i++)
    g_ptr_array_add (table->columns, lg_column_new (columns[i], types[i]));
  for (guint i = 0; key[i] != NULL; i++)
    {
      if (lg_table_find_column (table, key[i]) < 0)
        return NULL;
      g_ptr_array_add (table->key, g_strdup (key[i]));
    }

  LgChangeSet *set = lg_change_set_new (table);
  for (guint i = 0; causes[i] != NULL; i++)
    g_ptr_array_add (set->causes, g_strdup (causes[i]));
  set->keys_only = json_object_get_boolean_member_with_default (layout, "keys_only", FALSE);
  return set;
}

gboolean
lg_change_reader_open (LgChangeReader *reader, LgProject *project, sqlite3_stmt *query,
                       GError **error)
{
  lg_change_reader_clear (reader);
  if (!lg_part_reader_open (&reader->part, project, query, error))
    return FALSE;
  if (reader->part.layout == NULL)
    return TRUE;
  if ((reader->set = read_layout (reader->part.table, reader->part.layout)) == NULL)
    return lg_project_fail_damaged (project, error);
  reader->has_deltas =
      json_object_get_boolean_member_with_default (reader->part.layout, "deltas", FALSE);
  reader->old_cells = g_new0 (LgCell, reader->set->n_columns);
  reader->new_cells = g_new0 (LgCell, reader->set->n_columns);
  return TRUE;
}

static gboolean
read_changed_cells (LgChangeReader *reader, GError **error)
{
  guint64 column;

  memcpy (reader->new_cells, reader->old_cells, reader->set->n_columns * sizeof (LgCell));
  while (take_number (&reader->part, &column) && column <= reader->set->n_columns)
    {
      if (column == 0)
        return TRUE;
      if (!lg_part_reader_unpack (&reader->part, &reader->new_cells[column - 1], 1, error))
        return FALSE;
    }
  return lg_project_fail_damaged (reader->part.project, error);
}

static gboolean
read_new_row (LgChangeReader *reader, GError **error)
{
  const LgChangeSet *set = reader->set;

  if (reader->has_deltas && reader->change.kind == LG_CHANGE_UPDATED)
    return read_changed_cells (reader, error);
  if (!set->keys_only || reader->change.kind != LG_CHANGE_ADDED)
    return lg_part_reader_unpack (&reader->part, reader->new_cells, set->n_columns, error);
  memset (reader->new_cells, 0, set->n_columns * sizeof (LgCell));
  for (guint i = 0; i < set->n_key; i++)
    if (!lg_part_reader_unpack (&reader->part, &reader->new_cells[set->key[i]], 1, error))
      return FALSE;
  return TRUE;
}

gboolean
lg_change_reader_next (LgChangeReader *reader, GError **error)
{
  LgPartReader *part = &reader->part;
  LgChange *change = &reader->change;
  guint64 kind, cause, rowid_step, index_step;

  if (!lg_part_reader_fill (part, error))
    return FALSE;
  reader->has_change = part->next != NULL;
  if (!reader->has_change)
    return TRUE;
  if (!take_number (part, &kind) || !take_number (part, &cause) || !take_number (part, &rowid_step)
      || !take_number (part, &index_step) || kind > LG_CHANGE_DELETED
      || cause >= reader->set->causes->len)
    return lg_project_fail_damaged (part->project, error);
  change->kind = kind;
  change->cause = cause;
  change->rowid = (gint64) (change->rowid + rowid_step);
  change->index += index_step;
  return (kind == LG_CHANGE_ADDED
          || lg_part_reader_unpack (part, reader->old_cells, reader->set->n_columns, error))
         && (kind == LG_CHANGE_DELETED || read_new_row (reader, error));
}

void
lg_change_reader_clear (LgChangeReader *reader)
{
  lg_part_reader_clear (&reader->part);
  g_clear_pointer (&reader->set, lg_change_set_unref);
  g_free (reader->old_cells);
  g_free (reader->new_cells);
  *reader = (LgChangeReader){ 0 };
}

gboolean
lg_history_load_changes (LgProject *project, gint64 job, LgTableResult *table, GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      lg_part_query (project, job, table->name, LG_PART_CHANGES, error);
  g_auto (LgChangeReader) reader = { 0 };

  if (query == NULL || !lg_change_reader_open (&reader, project, query, error))
    return FALSE;
  if (reader.set == NULL)
    return TRUE;

  LgRowList *rows = reader.set->rows;
  while (lg_change_reader_next (&reader, error))
    {
      LgChange change = reader.change;

      if (!reader.has_change)
        {
          table->changes = lg_row_list_seal (rows, error) ? g_steal_pointer (&reader.set) : NULL;
          return table->changes != NULL;
        }
      change.old_values =
          change.kind != LG_CHANGE_ADDED ? lg_row_list_append (rows, reader.old_cells) : LG_NO_ID;
      change.new_values =
          change.kind != LG_CHANGE_DELETED ? lg_row_list_append (rows, reader.new_cells) : LG_NO_ID;
      g_array_append_val (reader.set->changes, change);
    }
  return FALSE;
}
