#include "store/history/lg-history-view-private.h"

#include <math.h>

#include "value/lg-row-list.h"
#include "value/lg-row.h"

#define COLUMN_JOB 0
#define HAS(columns, column) (((columns) >> (column) &1) != 0)

typedef struct
{
  guint32 hash;
  guint32 row;
} LgIndexEntry;

/* The rows of one job, or of all, by a hash of the compared columns. SQLite still compares each row
 * that it is given, so it does no harm if values share a hash. */
typedef struct
{
  LgRowList *rows;
  GArray *ids;     /* gint64 per row */
  GArray *entries; /* LgIndexEntry, sorted */
} LgViewIndex;

typedef struct
{
  sqlite3_vtab base;
  LgProject *project;
  const LgHistoryView *view;
  guint n_cursors;
  GHashTable *indexes; /* plan and job -> LgViewIndex, or NULL after the first look-up */
} LgViewTable;

typedef struct
{
  sqlite3_vtab_cursor base;
  gpointer scan;            /* or else: */
  const LgViewIndex *index; /* with the next three */
  guint32 hash;
  guint next_entry;
  LgCell cells[LG_VIEW_MAX_COLUMNS];
  gint64 id; /* 0 at the end */
} LgViewCursor;

static void
index_free (LgViewIndex *index)
{
  if (index == NULL)
    return;
  lg_row_list_unref (index->rows);
  g_array_unref (index->ids);
  g_array_unref (index->entries);
  g_free (index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgViewIndex, index_free)

static guint32
hash_bytes (const char *bytes, gsize size)
{
  return (guint32) lg_row_hash (bytes, size).low;
}

static guint32
hash_integer (gint64 number)
{
  return hash_bytes ((const char *) &number, sizeof number);
}

/* SQLite keeps 15 digits between a real and its text. */
static guint32
hash_real (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (fabs (number) < 0x1p63 && number == floor (number))
    return hash_integer ((gint64) number);
  g_ascii_formatd (text, sizeof text, "%.15g", number);
  return hash_bytes (text, strlen (text));
}

static gboolean
is_blank (const char *start, const char *end)
{
  while (start < end && g_ascii_isspace (*start))
    start++;
  return start == end;
}

/* Beside a column of numbers, SQLite takes 007 and 7.0 as 7. So they must all hash alike. */
static guint32
hash_text (const char *text, gsize size)
{
  char number[64], *end;

  if (size == 0 || size >= sizeof number || !(g_ascii_isdigit (*text) || *text <= '.'))
    return hash_bytes (text, size);
  *(char *) mempcpy (number, text, size) = '\0';

  gint64 integer = g_ascii_strtoll (number, &end, 10);
  if (end > number && is_blank (end, number + size) && integer != G_MAXINT64
      && integer != G_MININT64)
    return hash_integer (integer);

  double real = g_ascii_strtod (number, &end);
  return end > number && is_blank (end, number + size) ? hash_real (real) : hash_bytes (text, size);
}

static guint32
hash_value (sqlite3_value *value)
{
  if (sqlite3_value_type (value) == SQLITE_INTEGER)
    return hash_integer (sqlite3_value_int64 (value));
  if (sqlite3_value_type (value) == SQLITE_FLOAT)
    return hash_real (sqlite3_value_double (value));

  const char *text = sqlite3_value_blob (value);
  return hash_text (text, sqlite3_value_bytes (value));
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const LgIndexEntry *first = a, *second = b;

  return (first->hash > second->hash) - (first->hash < second->hash);
}

static void
add_row (LgViewIndex *index, const LgHistoryView *view, gpointer scan, guint used, guint compared)
{
  LgCell cells[LG_VIEW_MAX_COLUMNS];
  LgIndexEntry entry = { 0 };

  for (guint i = 0; i < view->n_columns; i++)
    {
      cells[i] = HAS (used, i) ? view->get (scan, i) : LG_CELL_NULL;
      if (i != COLUMN_JOB && HAS (compared, i))
        entry.hash = entry.hash * 31 + hash_text (cells[i].text, cells[i].len);
    }
  entry.row = lg_row_list_append (index->rows, cells);
  g_array_append_val (index->entries, entry);
}

static LgViewIndex *
build_index (const LgViewTable *table, gint64 job, guint used, guint compared, GError **error)
{
  const LgHistoryView *view = table->view;
  gpointer scan = view->open (table->project, job, used, error);
  gint64 id;

  if (scan == NULL)
    return NULL;

  g_autoptr (LgViewIndex) index = g_new (LgViewIndex, 1);
  index->rows = lg_row_list_new (view->n_columns);
  index->ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  index->entries = g_array_new (FALSE, FALSE, sizeof (LgIndexEntry));
  while ((id = view->step (scan, error)) > 0)
    {
      add_row (index, view, scan, used, compared);
      g_array_append_val (index->ids, id);
    }
  view->close (scan);
  if (id < 0 || !lg_row_list_seal (index->rows, error))
    return NULL;
  g_array_sort (index->entries, compare_entries);
  return g_steal_pointer (&index);
}

static guint
find_first_entry (const LgViewIndex *index, guint32 hash)
{
  guint low = 0, high = index->entries->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (index->entries, LgIndexEntry, middle).hash < hash)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static int
table_connect (sqlite3 *db, void *model, int argc, const char *const *argv, sqlite3_vtab **vtab,
               char **message)
{
  int status = sqlite3_declare_vtab (db, ((LgViewTable *) model)->view->declaration);

  if (status != SQLITE_OK)
    return status;

  LgViewTable *table = g_memdup2 (model, sizeof *table);
  table->indexes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) index_free);
  *vtab = &table->base;
  return sqlite3_vtab_config (db, SQLITE_VTAB_INNOCUOUS);
}

static int
table_disconnect (sqlite3_vtab *vtab)
{
  g_hash_table_unref (((LgViewTable *) vtab)->indexes);
  g_free (vtab);
  return SQLITE_OK;
}

/* Returns: a constraint that makes @column equal to one value, or -1. One that varies is best. */
static int
find_equality (sqlite3_index_info *plan, guint column, gboolean *varies)
{
  int found = -1;

  *varies = FALSE;
  for (int i = 0; i < plan->nConstraint && !*varies; i++)
    {
      const struct sqlite3_index_constraint *constraint = &plan->aConstraint[i];
      sqlite3_value *constant;

      if (!constraint->usable || constraint->iColumn != (int) column
          || (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ
              && constraint->op != SQLITE_INDEX_CONSTRAINT_IS)
          || (column != COLUMN_JOB
              && (sqlite3_vtab_in (plan, i, -1)
                  || g_ascii_strcasecmp (sqlite3_vtab_collation (plan, i), "BINARY") != 0)))
        continue;
      found = i;
      *varies = sqlite3_vtab_rhs_value (plan, i, &constant) != SQLITE_OK;
    }
  return found;
}

/* The plan's number is the compared columns, and its name the used ones. */
static int
table_choose_plan (sqlite3_vtab *vtab, sqlite3_index_info *plan)
{
  const LgHistoryView *view = ((LgViewTable *) vtab)->view;
  int n_arguments = 0;
  double n_rows = 1e6;

  for (guint column = 0; column < view->n_columns; column++)
    {
      gboolean varies;
      int constraint = find_equality (plan, column, &varies);

      if (constraint < 0)
        continue;
      plan->aConstraintUsage[constraint].argvIndex = ++n_arguments;
      plan->idxNum |= 1 << column;
      n_rows /= varies && HAS (view->selective, column) ? 1e5 : 2;
    }
  plan->estimatedRows = (sqlite3_int64) n_rows + 1;
  plan->estimatedCost = n_rows * 10;
  plan->idxStr = sqlite3_mprintf ("%u", (guint) plan->colUsed | (guint) plan->idxNum);
  plan->needToFreeIdxStr = TRUE;
  return plan->idxStr != NULL ? SQLITE_OK : SQLITE_NOMEM;
}

static LgViewTable *
get_table (const sqlite3_vtab_cursor *cursor)
{
  return (LgViewTable *) cursor->pVtab;
}

static int
cursor_open (sqlite3_vtab *vtab, sqlite3_vtab_cursor **base)
{
  ((LgViewTable *) vtab)->n_cursors++;
  *base = g_malloc0 (sizeof (LgViewCursor));
  return SQLITE_OK;
}

/* A subquery opens its next cursor before it closes the last, and so keeps its index. */
static int
cursor_close (sqlite3_vtab_cursor *base)
{
  LgViewTable *table = get_table (base);

  g_clear_pointer (&((LgViewCursor *) base)->scan, table->view->close);
  if (--table->n_cursors == 0)
    g_hash_table_remove_all (table->indexes);
  g_free (base);
  return SQLITE_OK;
}

static int
report (LgViewTable *table, const GError *error)
{
  if (error == NULL)
    return SQLITE_OK;
  sqlite3_free (table->base.zErrMsg);
  table->base.zErrMsg = sqlite3_mprintf ("%s", error->message);
  return g_error_matches (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED) ? SQLITE_CORRUPT_VTAB
                                                                        : SQLITE_ERROR;
}

static int
cursor_next (sqlite3_vtab_cursor *base)
{
  LgViewCursor *cursor = (LgViewCursor *) base;
  const LgViewIndex *index = cursor->index;
  g_autoptr (GError) error = NULL;

  if (index == NULL)
    cursor->id = get_table (base)->view->step (cursor->scan, &error);
  else if (cursor->next_entry < index->entries->len
           && g_array_index (index->entries, LgIndexEntry, cursor->next_entry).hash == cursor->hash)
    {
      guint32 row = g_array_index (index->entries, LgIndexEntry, cursor->next_entry++).row;

      lg_row_list_get (index->rows, row, cursor->cells);
      cursor->id = g_array_index (index->ids, gint64, row);
    }
  else
    cursor->id = 0;
  return report (get_table (base), error);
}

/* Returns: (nullable): the index, unless this is the first look-up, which may be the only one. */
static const LgViewIndex *
ensure_index (LgViewTable *table, gint64 job, guint used, guint compared, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%u %u %" G_GINT64_FORMAT, used, compared, job);
  gpointer index = NULL;

  if (g_hash_table_lookup_extended (table->indexes, name, NULL, &index))
    {
      if (index != NULL)
        return index;
      index = build_index (table, job, used, compared, error);
    }
  g_hash_table_insert (table->indexes, g_steal_pointer (&name), index);
  return index;
}

static int
cursor_start (sqlite3_vtab_cursor *base, int compared, const char *plan_name, int argc,
              sqlite3_value **argv)
{
  LgViewCursor *cursor = (LgViewCursor *) base;
  LgViewTable *table = get_table (base);
  guint used = (guint) g_ascii_strtoull (plan_name, NULL, 10);
  int first = HAS (compared, COLUMN_JOB);
  gint64 job = first > 0 ? MAX (sqlite3_value_int64 (argv[0]), 0) : LG_VIEW_ALL_JOBS;
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&cursor->scan, table->view->close);
  cursor->index = argc > first ? ensure_index (table, job, used, compared, &error) : NULL;
  if (cursor->index != NULL)
    {
      cursor->hash = 0;
      for (int i = first; i < argc; i++)
        cursor->hash = cursor->hash * 31 + hash_value (argv[i]);
      cursor->next_entry = find_first_entry (cursor->index, cursor->hash);
    }
  else if (error == NULL)
    cursor->scan = table->view->open (table->project, job, used, &error);
  return error != NULL ? report (table, error) : cursor_next (base);
}

static int
cursor_is_at_end (sqlite3_vtab_cursor *base)
{
  return ((LgViewCursor *) base)->id <= 0;
}

static int
cursor_get_column (sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
  const LgViewCursor *cursor = (LgViewCursor *) base;
  const LgHistoryView *view = get_table (base)->view;
  LgCell cell = cursor->index != NULL ? cursor->cells[column] : view->get (cursor->scan, column);
  gint64 number;

  if (cell.text != NULL && HAS (view->integers, column) && lg_number_to_int64 (cell, &number))
    sqlite3_result_int64 (context, number);
  else
    sqlite3_result_text (context, cell.text, (int) cell.len, SQLITE_TRANSIENT);
  return SQLITE_OK;
}

/* SQLite tells rows apart by this when it joins the results of an OR. */
static int
cursor_get_rowid (sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
  *rowid = ((LgViewCursor *) base)->id;
  return SQLITE_OK;
}

int
lg_history_view_register (LgProject *project, const LgHistoryView *view)
{
  static const sqlite3_module module = {
    .xCreate = table_connect,
    .xConnect = table_connect,
    .xBestIndex = table_choose_plan,
    .xDisconnect = table_disconnect,
    .xDestroy = table_disconnect,
    .xOpen = cursor_open,
    .xClose = cursor_close,
    .xFilter = cursor_start,
    .xNext = cursor_next,
    .xEof = cursor_is_at_end,
    .xColumn = cursor_get_column,
    .xRowid = cursor_get_rowid,
  };
  const LgViewTable model = { .project = project, .view = view };

  return sqlite3_create_module_v2 (project->db, view->module, &module,
                                   g_memdup2 (&model, sizeof model), g_free);
}
