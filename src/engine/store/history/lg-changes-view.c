/* lg_changes: a virtual table over history's packed change sets. */
#include "store/history/lg-history-private.h"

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
};

typedef struct
{
  sqlite3_vtab base;
  LgProject *project;
} ChangesTable;

typedef struct
{
  sqlite3_vtab_cursor base;
  LgProject *project;
  sqlite3_stmt *parts;
  LgChangeReader reader;
  guint column;   /* the changed cell of an updated row */
  gint64 in_part; /* how many rows the current part has given */
} LgChangesCursor;

static int
view_connect (sqlite3 *db, void *project, int argc, const char *const *argv, sqlite3_vtab **vtab,
              char **message)
{
  int status = sqlite3_declare_vtab (
      db, "CREATE TABLE x (job INTEGER, \"table\" TEXT, key TEXT, change TEXT, \"column\" TEXT,"
          " old_value TEXT, new_value TEXT, key_text TEXT, cause TEXT)");

  if (status != SQLITE_OK)
    return status;

  ChangesTable *view = g_new0 (ChangesTable, 1);
  view->project = project;
  *vtab = &view->base;
  return sqlite3_vtab_config (db, SQLITE_VTAB_INNOCUOUS);
}

static int
view_disconnect (sqlite3_vtab *vtab)
{
  g_free (vtab);
  return SQLITE_OK;
}

static int
view_choose_plan (sqlite3_vtab *vtab, sqlite3_index_info *plan)
{
  /* Close to a full scan's, because even one job is too much to read for each row of a join. */
  plan->estimatedCost = 2e9;
  plan->estimatedRows = 1000000;
  for (int i = 0; i < plan->nConstraint; i++)
    if (plan->aConstraint[i].usable && plan->aConstraint[i].iColumn == COLUMN_JOB
        && plan->aConstraint[i].op == SQLITE_INDEX_CONSTRAINT_EQ)
      {
        plan->aConstraintUsage[i].argvIndex = 1;
        plan->estimatedCost = 1e9;
        break;
      }
  return SQLITE_OK;
}

static int
cursor_open (sqlite3_vtab *vtab, sqlite3_vtab_cursor **base)
{
  LgChangesCursor *cursor = g_new0 (LgChangesCursor, 1);

  cursor->project = ((ChangesTable *) vtab)->project;
  *base = &cursor->base;
  return SQLITE_OK;
}

static int
cursor_close (sqlite3_vtab_cursor *base)
{
  LgChangesCursor *cursor = (LgChangesCursor *) base;

  lg_change_reader_clear (&cursor->reader);
  sqlite3_finalize (cursor->parts);
  g_free (cursor);
  return SQLITE_OK;
}

static int
report (LgChangesCursor *cursor, const GError *error)
{
  if (error == NULL)
    return SQLITE_OK;
  sqlite3_free (cursor->base.pVtab->zErrMsg);
  cursor->base.pVtab->zErrMsg = sqlite3_mprintf ("%s", error->message);
  return error->code == LG_STORE_ERROR_QUERY ? SQLITE_ERROR : SQLITE_CORRUPT_VTAB;
}

static gboolean
find_changed_cell (LgChangesCursor *cursor, guint from)
{
  const LgChangeReader *reader = &cursor->reader;

  for (cursor->column = from; cursor->column < reader->set->n_columns; cursor->column++)
    if (!lg_cell_equal (reader->old_cells[cursor->column], reader->new_cells[cursor->column]))
      return TRUE;
  return FALSE;
}

static int
cursor_next (sqlite3_vtab_cursor *base)
{
  LgChangesCursor *cursor = (LgChangesCursor *) base;
  LgChangeReader *reader = &cursor->reader;
  g_autoptr (GError) error = NULL;

  cursor->in_part++;
  if (reader->has_change && reader->change.kind == LG_CHANGE_UPDATED
      && find_changed_cell (cursor, cursor->column + 1))
    return SQLITE_OK;
  while (reader->set != NULL && lg_change_reader_next (reader, &error))
    if (!reader->has_change)
      {
        cursor->in_part = 0;
        lg_change_reader_open (reader, cursor->project, cursor->parts, &error);
      }
    else if (reader->change.kind != LG_CHANGE_UPDATED || find_changed_cell (cursor, 0))
      break;
  return report (cursor, error);
}

static int
cursor_start (sqlite3_vtab_cursor *base, int plan, const char *plan_name, int argc,
              sqlite3_value **argv)
{
  LgChangesCursor *cursor = (LgChangesCursor *) base;
  g_autoptr (GError) error = NULL;

  sqlite3_finalize (cursor->parts);
  cursor->in_part = -1;
  cursor->parts = lg_part_query (cursor->project, argc > 0 ? sqlite3_value_int64 (argv[0]) : -1,
                                 NULL, LG_PART_CHANGES, &error);
  if (cursor->parts == NULL
      || !lg_change_reader_open (&cursor->reader, cursor->project, cursor->parts, &error))
    return report (cursor, error);
  return cursor_next (base);
}

static int
cursor_is_at_end (sqlite3_vtab_cursor *base)
{
  return ((LgChangesCursor *) base)->reader.set == NULL;
}

static void
give_cell (sqlite3_context *context, LgCell cell)
{
  sqlite3_result_text (context, cell.text, (int) cell.len, SQLITE_TRANSIENT);
}

static void
give_key (sqlite3_context *context, const LgChangeReader *reader, gboolean as_json)
{
  const LgChangeSet *set = reader->set;
  const LgCell *cells =
      reader->change.kind == LG_CHANGE_DELETED ? reader->old_cells : reader->new_cells;
  g_autofree LgCell *parts = g_new (LgCell, set->n_key);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < set->n_key; i++)
    parts[i] = lg_value_display (set->types[set->key[i]], cells[set->key[i]]);
  (as_json ? lg_key_append_json : lg_key_append_text) (text, parts, set->n_key);
  give_cell (context, (LgCell){ text->str, text->len });
}

static int
cursor_get_column (sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
  const LgChangesCursor *cursor = (LgChangesCursor *) base;
  const LgChangeReader *reader = &cursor->reader;
  const LgChangeSet *set = reader->set;
  const LgCell *cells = column == COLUMN_OLD_VALUE ? reader->old_cells : reader->new_cells;

  if (column == COLUMN_JOB)
    sqlite3_result_int64 (context, reader->part.job);
  else if (column == COLUMN_TABLE)
    give_cell (context, lg_cell_from_string (set->table));
  else if (column == COLUMN_KEY || column == COLUMN_KEY_TEXT)
    give_key (context, reader, column == COLUMN_KEY);
  else if (column == COLUMN_CHANGE)
    give_cell (context, lg_cell_from_string (lg_change_kinds[reader->change.kind].name));
  else if (column == COLUMN_CAUSE)
    give_cell (context,
               lg_cell_from_string (g_ptr_array_index (set->causes, reader->change.cause)));
  else if (reader->change.kind != LG_CHANGE_UPDATED)
    sqlite3_result_null (context);
  else if (column == COLUMN_COLUMN)
    give_cell (context, lg_cell_from_string (set->columns[cursor->column]));
  else
    give_cell (context, lg_value_display (set->types[cursor->column], cells[cursor->column]));
  return SQLITE_OK;
}

/* SQLite tells rows apart by this when it joins the results of an OR, so it must not depend on
 * which jobs a scan visits. */
static int
cursor_get_rowid (sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
  const LgChangesCursor *cursor = (LgChangesCursor *) base;

  *rowid = (gint64) ((guint64) sqlite3_column_int64 (cursor->parts, 0) << 36) | cursor->in_part;
  return SQLITE_OK;
}

int
lg_sql_add_changes_view (LgProject *project)
{
  static const sqlite3_module module = {
    .xConnect = view_connect,
    .xBestIndex = view_choose_plan,
    .xDisconnect = view_disconnect,
    .xOpen = cursor_open,
    .xClose = cursor_close,
    .xFilter = cursor_start,
    .xNext = cursor_next,
    .xEof = cursor_is_at_end,
    .xColumn = cursor_get_column,
    .xRowid = cursor_get_rowid,
  };

  return sqlite3_create_module (project->db, "lg_changes", &module, project);
}
