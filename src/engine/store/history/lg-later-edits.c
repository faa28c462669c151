/* Finding the rows of a saved job that another program has edited since. Rows are found by key,
 * because VACUUM gives them new rowids. */
#include <glib/gi18n-lib.h>

#include "store/history/lg-history-private.h"
#include "store/lg-stored-rows.h"
#include "store/rows/lg-key-picker-private.h"
#include "value/lg-shortened.h"
#include "value/types/lg-figures.h"

#define MAX_NAMED_ROWS 10
#define MAX_KEY_LENGTH 60

typedef struct
{
  LgChangeSet *set;
  GArray *hashes; /* guint32 per added row, if only their keys are kept; else empty */
  LgKeyPicker picker;
  LgCell *cells;
  LgArena *arena;
  LgKeySet *keys;  /* first those that the job left, then those that it gave up */
  GArray *left;    /* LgLeftRow per key that it left */
  GArray *staying; /* gint64: the ascending rowids of the rows that undoing leaves */
  gint64 last_rowid;
  gint64 n_edited;
  GString *named;
} LgMatching;

typedef struct
{
  guint32 change;
  guint32 hash; /* of an added row of which only the key is kept */
  gboolean is_found;
} LgLeftRow;

guint32
lg_history_hash_row (const char *packed, gsize size)
{
  return GUINT32_TO_LE ((guint32) lg_row_hash (packed, size).low);
}

gboolean
lg_history_save_hashes (LgProject *project, gint64 job, const char *table, const guint32 *hashes,
                        guint n_hashes, GError **error)
{
  g_autoptr (JsonObject) layout = json_object_new ();
  g_auto (LgPartWriter) writer = { 0 };

  if (!lg_part_writer_open (&writer, project, job, table, LG_PART_HASHES, layout, error))
    return FALSE;
  for (guint i = 0; i < n_hashes; i++)
    {
      char *out = lg_part_writer_reserve (&writer, sizeof *hashes, error);

      if (out == NULL)
        return FALSE;
      memcpy (out, &hashes[i], sizeof *hashes);
      writer.size += sizeof *hashes;
    }
  return lg_part_writer_flush (&writer, error);
}

static gboolean
load_hashes (LgProject *project, gint64 job, const char *table, GArray *hashes, GError **error)
{
  g_autoptr (sqlite3_stmt) query = lg_part_query (project, job, table, LG_PART_HASHES, error);
  g_auto (LgPartReader) reader = { 0 };

  if (query == NULL || !lg_part_reader_open (&reader, project, query, error))
    return FALSE;
  while (reader.layout != NULL)
    {
      if (!lg_part_reader_fill (&reader, error))
        return FALSE;
      if (reader.next == NULL)
        break;
      g_array_append_vals (hashes, reader.next, (reader.end - reader.next) / sizeof (guint32));
      reader.next = reader.end;
    }
  return TRUE;
}

/* Earlier builds kept no hashes. All that can be told then is whether the table has been edited
 * since Loadgate last saved to it. */
static gboolean
check_table_is_unedited (LgProject *project, const char *table, GError **error)
{
  gint64 is_edited;

  if (!lg_sql_query_integer (project, &is_edited, error,
                             "SELECT version <> indexed_version FROM main.lg_stored_tables"
                             " WHERE name = %Q",
                             table))
    return FALSE;
  return !is_edited
         || lg_fail (
             error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND,
             _ ("Another program has edited “%s” since the job, which kept too little to tell "
                "which rows. Undoing it could discard those edits, so delete its rows with a "
                "job instead."),
             table);
}

static LgChange *
get_change (const LgMatching *matching, guint index)
{
  return &g_array_index (matching->set->changes, LgChange, index);
}

static void
add_key (LgMatching *matching, guint32 values)
{
  lg_arena_reset (matching->arena);
  lg_change_set_read_key_cells (matching->set, values, matching->cells);
  lg_key_set_add (matching->keys,
                  lg_key_picker_pick (&matching->picker, matching->cells, matching->arena));
}

static void
list_keys (LgMatching *matching)
{
  guint n_changes = matching->set->changes->len, n_added = 0;

  for (guint i = 0; i < n_changes; i++)
    {
      const LgChange *change = get_change (matching, i);
      LgLeftRow row = { i };

      if (change->kind == LG_CHANGE_DELETED)
        continue;
      if (change->kind == LG_CHANGE_ADDED && n_added < matching->hashes->len)
        row.hash = g_array_index (matching->hashes, guint32, n_added++);
      add_key (matching, change->new_values);
      if (lg_key_set_get_size (matching->keys) > matching->left->len)
        g_array_append_val (matching->left, row);
    }
  for (guint i = 0; i < n_changes; i++)
    if (get_change (matching, i)->kind != LG_CHANGE_ADDED)
      add_key (matching, get_change (matching, i)->old_values);
}

static void
name_row (LgMatching *matching, guint32 id)
{
  LgKeyPicker *picker = &matching->picker;

  if (matching->n_edited++ >= MAX_NAMED_ROWS)
    return;

  g_autoptr (GString) key = g_string_new (NULL);
  lg_key_unpack (lg_key_set_get (matching->keys, id), picker->parts, picker->n_parts);
  lg_key_append_text (key, picker->parts, picker->n_parts);

  g_autofree char *shown = lg_dup_shortened (key->str, MAX_KEY_LENGTH);
  g_string_append (matching->named, matching->named->len > 0 ? ", " : "");
  g_string_append_printf (matching->named, _ ("“%s”"), shown);
}

static gboolean
is_as_left (const LgMatching *matching, const LgLeftRow *row, const LgCell *cells)
{
  const LgChangeSet *set = matching->set;
  const LgChange *change = get_change (matching, row->change);
  char *packed = lg_arena_alloc (matching->arena, lg_row_measure (cells, set->n_columns));
  gsize size = lg_row_pack (cells, set->n_columns, packed), left_size;

  if (set->keys_only && change->kind == LG_CHANGE_ADDED)
    return matching->hashes->len == 0 || lg_history_hash_row (packed, size) == row->hash;

  const char *left = lg_row_list_get_packed (set->rows, change->new_values, &left_size);
  return size == left_size && memcmp (packed, left, size) == 0;
}

static gboolean
match_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  LgMatching *matching = data;

  lg_arena_reset (matching->arena);

  guint32 id = lg_key_set_find (matching->keys,
                                lg_key_picker_pick (&matching->picker, cells, matching->arena));
  LgLeftRow *row = id < matching->left->len ? &g_array_index (matching->left, LgLeftRow, id) : NULL;
  if (id != LG_NO_ID && (row == NULL || row->is_found || !is_as_left (matching, row, cells)))
    name_row (matching, id);
  if (row != NULL)
    {
      row->is_found = TRUE;
      get_change (matching, row->change)->rowid = rowid;
    }

  /* A row that the job added goes again, and leaves its rowid free. */
  if (row == NULL || get_change (matching, row->change)->kind != LG_CHANGE_ADDED)
    g_array_append_val (matching->staying, rowid);
  matching->last_rowid = MAX (matching->last_rowid, rowid);
  return TRUE;
}

static int
compare_rowids (gconstpointer a, gconstpointer b)
{
  gint64 first = *(const gint64 *) a, second = *(const gint64 *) b;

  return (first > second) - (first < second);
}

/* A deleted row comes back in its old place, unless another row has that by now. */
static void
place_deleted_rows (LgMatching *matching)
{
  for (guint i = 0; i < matching->set->changes->len; i++)
    matching->last_rowid = MAX (matching->last_rowid, get_change (matching, i)->rowid);
  for (guint i = 0; i < matching->set->changes->len; i++)
    {
      LgChange *change = get_change (matching, i);

      if (change->kind == LG_CHANGE_DELETED
          && g_array_binary_search (matching->staying, &change->rowid, compare_rowids, NULL))
        change->rowid = ++matching->last_rowid;
    }
}

static gboolean
check_none_edited (LgMatching *matching, GError **error)
{
  for (guint32 id = 0; id < matching->left->len; id++)
    if (!g_array_index (matching->left, LgLeftRow, id).is_found)
      name_row (matching, id);
  if (matching->n_edited == 0)
    return TRUE;

  g_autofree char *count = lg_count_format_fixed (matching->n_edited);
  return lg_fail (
      error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND,
      g_dngettext (
          GETTEXT_PACKAGE,
          "%s row of “%s” has been edited, added or deleted since the job: %s%s. Undoing it would "
          "discard that, so put the row back first, or correct the data with a new job.",
          "%s rows of “%s” have been edited, added or deleted since the job: %s%s. Undoing it "
          "would discard that, so put the rows back first, or correct the data with a new job.",
          matching->n_edited),
      count, matching->set->table, matching->named->str,
      matching->n_edited > MAX_NAMED_ROWS ? ", …" : "");
}

gboolean
lg_history_match_stored_rows (LgProject *project, gint64 job, const LgTable *table,
                              LgChangeSet *changes, GError **error)
{
  g_autoptr (GArray) hashes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new0 (LgCell, changes->n_columns);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (LgKeySet) keys = lg_key_set_new (changes->changes->len);
  g_autoptr (GArray) left = g_array_new (FALSE, FALSE, sizeof (LgLeftRow));
  g_autoptr (GArray) staying = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GString) named = g_string_new (NULL);
  LgMatching matching = { changes,      hashes,       .cells = cells,     .arena = arena,
                          .keys = keys, .left = left, .staying = staying, .named = named };

  if (changes->keys_only
      && !(load_hashes (project, job, table->name, hashes, error)
           && (hashes->len > 0 || check_table_is_unedited (project, table->name, error))))
    return FALSE;
  lg_key_picker_init (&matching.picker, table);
  list_keys (&matching);

  gboolean ok = lg_stored_rows_scan (project, table, NULL, 0, 0, match_row, &matching, error)
                && check_none_edited (&matching, error);
  if (ok)
    place_deleted_rows (&matching);
  lg_key_picker_clear (&matching.picker);
  return ok;
}
