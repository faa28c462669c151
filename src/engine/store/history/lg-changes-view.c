/* lg_changes: a virtual table over history's packed change sets. */
#include "store/history/lg-history-private.h"
#include "store/history/lg-history-view-private.h"

#define BITS_PER_PART 36

enum
{
  COLUMN_JOB,
  COLUMN_TABLE,
  COLUMN_KEY,
  COLUMN_CHANGE,
  COLUMN_COLUMN,
  COLUMN_OLD_VALUE,
  COLUMN_NEW_VALUE,
  COLUMN_KEY_TEXT,
  COLUMN_CAUSE,
  N_COLUMNS
};

typedef struct
{
  LgProject *project;
  sqlite3_stmt *parts;
  LgChangeReader reader;
  guint column;   /* the changed cell of an updated row */
  gint64 in_part; /* how many rows the current part has given */
  LgArena *arena;
} LgChangesScan;

static void
scan_close (gpointer data)
{
  LgChangesScan *scan = data;

  lg_change_reader_clear (&scan->reader);
  sqlite3_finalize (scan->parts);
  lg_arena_free (scan->arena);
  g_free (scan);
}

static gpointer
scan_open (LgProject *project, gint64 job, guint columns, GError **error)
{
  LgChangesScan *scan = g_new0 (LgChangesScan, 1);

  scan->project = project;
  scan->arena = lg_arena_new ();
  scan->parts = lg_part_query (project, job, NULL, LG_PART_CHANGES, error);
  if (scan->parts != NULL && lg_change_reader_open (&scan->reader, project, scan->parts, error))
    return scan;
  scan_close (scan);
  return NULL;
}

static gboolean
find_changed_cell (LgChangesScan *scan, guint from)
{
  const LgChangeReader *reader = &scan->reader;

  for (scan->column = from; scan->column < reader->set->n_columns; scan->column++)
    if (!lg_cell_equal (reader->old_cells[scan->column], reader->new_cells[scan->column]))
      return TRUE;
  return FALSE;
}

static gint64
scan_step (gpointer data, GError **error)
{
  LgChangesScan *scan = data;
  LgChangeReader *reader = &scan->reader;
  gboolean is_found = reader->has_change && reader->change.kind == LG_CHANGE_UPDATED
                      && find_changed_cell (scan, scan->column + 1);

  lg_arena_reset (scan->arena);
  while (!is_found)
    {
      if (reader->set == NULL)
        return 0;
      if (!lg_change_reader_next (reader, error))
        return -1;
      if (reader->has_change)
        is_found = reader->change.kind != LG_CHANGE_UPDATED || find_changed_cell (scan, 0);
      else if (lg_change_reader_open (reader, scan->project, scan->parts, error))
        scan->in_part = 0;
      else
        return -1;
    }

  guint64 part = sqlite3_column_int64 (scan->parts, 0);
  return (gint64) (part << BITS_PER_PART & G_MAXINT64) | ++scan->in_part;
}

static LgCell
get_key (const LgChangesScan *scan, gboolean as_json)
{
  const LgChangeReader *reader = &scan->reader;
  const LgChangeSet *set = reader->set;
  const LgCell *cells =
      reader->change.kind == LG_CHANGE_DELETED ? reader->old_cells : reader->new_cells;
  LgCell *parts = lg_arena_array (scan->arena, LgCell, set->n_key);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < set->n_key; i++)
    parts[i] = lg_value_display (set->types[set->key[i]], cells[set->key[i]]);
  (as_json ? lg_key_append_json : lg_key_append_text) (text, parts, set->n_key);
  return lg_arena_copy (scan->arena, text->str, text->len);
}

static LgCell
scan_get (gpointer data, guint column)
{
  const LgChangesScan *scan = data;
  const LgChangeReader *reader = &scan->reader;
  const LgChangeSet *set = reader->set;
  const LgCell *cells = column == COLUMN_OLD_VALUE ? reader->old_cells : reader->new_cells;

  if (column == COLUMN_JOB)
    return lg_number_from_int64 (reader->part.job, scan->arena);
  if (column == COLUMN_TABLE)
    return lg_cell_from_string (set->table);
  if (column == COLUMN_KEY || column == COLUMN_KEY_TEXT)
    return get_key (scan, column == COLUMN_KEY);
  if (column == COLUMN_CHANGE)
    return lg_cell_from_string (lg_change_kinds[reader->change.kind].name);
  if (column == COLUMN_CAUSE)
    return lg_cell_from_string (g_ptr_array_index (set->causes, reader->change.cause));
  if (reader->change.kind != LG_CHANGE_UPDATED)
    return LG_CELL_NULL;
  if (column == COLUMN_COLUMN)
    return lg_cell_from_string (set->columns[scan->column]);
  return lg_value_display (set->types[scan->column], cells[scan->column]);
}

int
lg_sql_add_changes_view (LgProject *project)
{
  static const LgHistoryView view = {
    .module = "lg_changes",
    .declaration = "CREATE TABLE x (job INTEGER, \"table\" TEXT, key TEXT, change TEXT,"
                   " \"column\" TEXT, old_value TEXT, new_value TEXT, key_text TEXT, cause TEXT)",
    .n_columns = N_COLUMNS,
    .integers = 1 << COLUMN_JOB,
    .selective =
        1 << COLUMN_KEY | 1 << COLUMN_KEY_TEXT | 1 << COLUMN_OLD_VALUE | 1 << COLUMN_NEW_VALUE,
    .open = scan_open,
    .step = scan_step,
    .get = scan_get,
    .close = scan_close,
  };

  return lg_history_view_register (project, &view);
}
