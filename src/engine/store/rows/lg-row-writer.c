#include "store/rows/lg-row-writer-private.h"

#define MAX_ROWS_PER_STATEMENT 32
#define MAX_VALUES_PER_STATEMENT 1024

struct _LgRowWriter
{
  LgProject *project;
  char *target;
  LgType *types;
  guint n_columns;
  gboolean with_rowids;
  guint capacity;
  guint n_rows;
  LgCell *cells;
  gint64 rowids[MAX_ROWS_PER_STATEMENT];
  LgArena *arena;
  sqlite3_stmt *statement;
  guint statement_rows;
};

LgRowWriter *
lg_row_writer_new (LgProject *project, const char *target, const LgType *types, guint n_columns)
{
  LgRowWriter *writer = g_new0 (LgRowWriter, 1);

  writer->project = project;
  writer->target = g_strdup (target);
  writer->types = g_memdup2 (types, n_columns * sizeof *types);
  writer->n_columns = n_columns;
  writer->capacity = CLAMP (MAX_VALUES_PER_STATEMENT / n_columns, 1, MAX_ROWS_PER_STATEMENT);
  writer->cells = g_new0 (LgCell, (gsize) writer->capacity * n_columns);
  writer->arena = lg_arena_new ();
  return writer;
}

LgRowWriter *
lg_row_writer_new_for_table (LgProject *project, const char *name, const LgTable *table,
                             const char *rowid_name)
{
  g_autoptr (GString) target = g_string_new ("main.");
  g_autofree LgType *types = g_new (LgType, table->columns->len);

  lg_sql_append_name (target, name);
  g_string_append (target, " (");
  if (rowid_name != NULL)
    g_string_append_printf (target, "%s, ", rowid_name);
  for (guint i = 0; i < table->columns->len; i++)
    {
      lg_sql_append_name (target, lg_table_get_column (table, i)->name);
      g_string_append (target, i + 1 < table->columns->len ? ", " : ")");
      types[i] = lg_table_get_column (table, i)->type;
    }

  LgRowWriter *writer = lg_row_writer_new (project, target->str, types, table->columns->len);
  writer->with_rowids = rowid_name != NULL;
  return writer;
}

void
lg_row_writer_free (LgRowWriter *writer)
{
  sqlite3_finalize (writer->statement);
  lg_arena_free (writer->arena);
  g_free (writer->cells);
  g_free (writer->types);
  g_free (writer->target);
  g_free (writer);
}

LgCell *
lg_row_writer_get_cells (LgRowWriter *writer)
{
  return writer->cells + (gsize) writer->n_rows * writer->n_columns;
}

LgArena *
lg_row_writer_get_arena (LgRowWriter *writer)
{
  return writer->arena;
}

static gboolean
prepare (LgRowWriter *writer, GError **error)
{
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint row = 0; row < writer->n_rows; row++)
    {
      g_string_append (values, row > 0 ? ",(?" : "(?");
      for (guint i = writer->with_rowids ? 0 : 1; i < writer->n_columns; i++)
        g_string_append (values, ",?");
      g_string_append_c (values, ')');
    }
  sqlite3_finalize (writer->statement);
  /* OR FAIL spares SQLite a journal for each statement. A failure ends the transaction anyway. */
  writer->statement = lg_sql_prepare (writer->project, error, "INSERT OR FAIL INTO %s VALUES %s",
                                      writer->target, values->str);
  writer->statement_rows = writer->statement != NULL ? writer->n_rows : 0;
  return writer->statement != NULL;
}

gboolean
lg_row_writer_flush (LgRowWriter *writer, GError **error)
{
  const LgCell *cell = writer->cells;
  int parameter = 1;

  if (writer->n_rows == 0)
    return TRUE;
  if (writer->statement_rows != writer->n_rows && !prepare (writer, error))
    return FALSE;
  for (guint row = 0; row < writer->n_rows; row++)
    {
      if (writer->with_rowids)
        sqlite3_bind_int64 (writer->statement, parameter++, writer->rowids[row]);
      for (guint i = 0; i < writer->n_columns; i++)
        lg_sql_bind_value (writer->statement, parameter++, writer->types[i], *cell++);
    }

  gboolean ok = lg_sql_execute (writer->project, writer->statement, error);
  writer->n_rows = 0;
  lg_arena_reset (writer->arena);
  return ok;
}

gboolean
lg_row_writer_add (LgRowWriter *writer, gint64 rowid, GError **error)
{
  writer->rowids[writer->n_rows++] = rowid;
  return writer->n_rows < writer->capacity || lg_row_writer_flush (writer, error);
}
