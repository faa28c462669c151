/* A recorded job's findings and rejected rows. */
#include "store/history/lg-history-private.h"
#include "store/rows/lg-row-writer-private.h"

/* The columns of lg_job_findings. */
enum
{
  FINDING_JOB,
  FINDING_TABLE,
  FINDING_INDEX,
  FINDING_ROW,
  FINDING_LINE,
  FINDING_IMPACT,
  FINDING_FIRST_TEXT,
};

static const gsize text_fields[] = {
  G_STRUCT_OFFSET (LgFinding, rule),      G_STRUCT_OFFSET (LgFinding, key),
  G_STRUCT_OFFSET (LgFinding, column),    G_STRUCT_OFFSET (LgFinding, value),
  G_STRUCT_OFFSET (LgFinding, old_value), G_STRUCT_OFFSET (LgFinding, message),
  G_STRUCT_OFFSET (LgFinding, tag),       G_STRUCT_OFFSET (LgFinding, context),
  G_STRUCT_OFFSET (LgFinding, waiver),
};

#define FINDING_KNOWN (FINDING_FIRST_TEXT + G_N_ELEMENTS (text_fields))
#define N_FINDING_COLUMNS (FINDING_KNOWN + 1)

static LgCell
number_unless (guint32 number, guint32 absent, LgArena *arena)
{
  return number != absent ? lg_number_from_int64 (number, arena) : LG_CELL_NULL;
}

static gboolean
save_findings (LgProject *project, gint64 job, const LgTableResult *table, GError **error)
{
  static const LgType types[N_FINDING_COLUMNS] = {
    [FINDING_JOB] = LG_TYPE_INTEGER,   [FINDING_INDEX] = LG_TYPE_INTEGER,
    [FINDING_ROW] = LG_TYPE_INTEGER,   [FINDING_LINE] = LG_TYPE_INTEGER,
    [FINDING_KNOWN] = LG_TYPE_INTEGER,
  };
  g_autoptr (LgRowWriter) writer =
      lg_row_writer_new (project, "main.lg_job_findings", types, N_FINDING_COLUMNS);
  LgArena *arena = lg_row_writer_get_arena (writer);

  for (guint32 position = 0; position < lg_finding_list_get_size (table->findings); position++)
    {
      LgCell *cells = lg_row_writer_get_cells (writer);
      LgFinding finding;

      lg_finding_list_get (table->findings, position, &finding);
      cells[FINDING_JOB] = lg_number_from_int64 (job, arena);
      cells[FINDING_TABLE] = lg_cell_from_string (table->name);
      cells[FINDING_INDEX] = number_unless (finding.index, LG_NO_ROW, arena);
      cells[FINDING_ROW] = number_unless (finding.row, 0, arena);
      cells[FINDING_LINE] = number_unless (finding.line, 0, arena);
      cells[FINDING_IMPACT] = lg_cell_from_string (lg_impacts[finding.impact].name);
      for (gsize i = 0; i < G_N_ELEMENTS (text_fields); i++)
        cells[FINDING_FIRST_TEXT + i] =
            lg_cell_from_string (G_STRUCT_MEMBER (const char *, &finding, text_fields[i]));
      cells[FINDING_KNOWN] =
          finding.standing != LG_STANDING_UNCOMPARED
              ? lg_number_from_int64 (finding.standing == LG_STANDING_KNOWN, arena)
              : LG_CELL_NULL;
      if (!lg_row_writer_add (writer, 0, error))
        return FALSE;
    }
  return lg_row_writer_flush (writer, error);
}

static gboolean
read_finding (sqlite3_stmt *query, LgFinding *finding, LgArena *arena)
{
  const char *name = (const char *) sqlite3_column_text (query, FINDING_IMPACT);
  int impact = name != NULL ? lg_choice_find (lg_impacts, name) : -1;

  finding->impact = impact;
  finding->index = sqlite3_column_type (query, FINDING_INDEX) != SQLITE_NULL
                       ? (guint32) sqlite3_column_int64 (query, FINDING_INDEX)
                       : LG_NO_ROW;
  finding->row = sqlite3_column_int64 (query, FINDING_ROW);
  finding->line = sqlite3_column_int64 (query, FINDING_LINE);
  if (sqlite3_column_type (query, FINDING_KNOWN) != SQLITE_NULL)
    finding->standing =
        sqlite3_column_int (query, FINDING_KNOWN) ? LG_STANDING_KNOWN : LG_STANDING_NEW;
  for (gsize i = 0; i < G_N_ELEMENTS (text_fields); i++)
    G_STRUCT_MEMBER (const char *, finding, text_fields[i]) =
        lg_sql_get_value (query, FINDING_FIRST_TEXT + (int) i, LG_TYPE_TEXT, arena).text;
  return impact >= 0 && finding->rule != NULL;
}

static gboolean
load_findings (LgProject *project, gint64 job, LgTableResult *table, GError **error)
{
  g_autoptr (LgFindingList) findings = lg_finding_list_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (
      project, error,
      "SELECT * FROM main.lg_job_findings WHERE job = %lld AND table_name = %Q ORDER BY rowid", job,
      table->name);
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    {
      LgFinding finding = { .table = table->name };

      lg_arena_reset (arena);
      if (!read_finding (query, &finding, arena))
        return lg_project_fail_damaged (project, error);
      lg_finding_list_append (findings, &finding);
    }
  if (status != SQLITE_DONE)
    return lg_sql_fail (project, error);
  if (!lg_finding_list_seal (findings, error))
    return FALSE;
  table->findings = g_steal_pointer (&findings);
  return TRUE;
}

static gboolean
save_rejected (LgProject *project, gint64 job, const LgTableResult *table, GError **error)
{
  guint n_columns = lg_listing_get_n_columns (table->rejected);
  g_autofree LgType *types = g_new (LgType, n_columns);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  g_auto (LgPartWriter) writer = { 0 };

  for (guint i = 0; i < n_columns; i++)
    types[i] = lg_listing_get_column_type (table->rejected, i);

  g_autoptr (JsonObject) layout = lg_layout_new (lg_listing_get_titles (table->rejected), types);
  if (!lg_part_writer_open (&writer, project, job, table->name, LG_PART_REJECTED, layout, error))
    return FALSE;
  for (guint32 position = 0; position < lg_listing_get_n_rows (table->rejected); position++)
    {
      lg_listing_get_row (table->rejected, position, cells);

      char *out = lg_part_writer_reserve (&writer, lg_row_measure (cells, n_columns), error);
      if (out == NULL)
        return FALSE;
      writer.size += lg_row_pack (cells, n_columns, out);
    }
  return lg_part_writer_flush (&writer, error);
}

static gboolean
load_rejected (LgProject *project, gint64 job, LgTableResult *table, GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      lg_part_query (project, job, table->name, LG_PART_REJECTED, error);
  g_auto (LgPartReader) reader = { 0 };

  if (query == NULL || !lg_part_reader_open (&reader, project, query, error))
    return FALSE;
  if (reader.layout == NULL)
    return TRUE;

  g_auto (GStrv) titles = lg_layout_dup_strings (reader.layout, "columns");
  guint n_columns = titles != NULL ? g_strv_length (titles) : 0;
  g_autofree LgType *types = lg_layout_dup_types (reader.layout, n_columns);
  if (types == NULL)
    return lg_project_fail_damaged (project, error);

  g_autoptr (LgRowList) rows = lg_row_list_new (n_columns);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  gboolean ok;
  while ((ok = lg_part_reader_fill (&reader, error)) && reader.next != NULL)
    {
      if (!lg_part_reader_unpack (&reader, cells, n_columns, error))
        return FALSE;
      lg_row_list_append (rows, cells);
    }
  if (!ok || !lg_row_list_seal (rows, error))
    return FALSE;
  table->rejected = lg_listing_new_for_rows ((const char *const *) titles, types, rows);
  return TRUE;
}

static gboolean
lacks_part (GPtrArray *recorded, const char *kind, const LgTableResult *table)
{
  g_autofree char *name = g_strconcat (kind, ":", table->name, NULL);

  return !g_ptr_array_find_with_equal_func (recorded, name, g_str_equal, NULL);
}

gboolean
lg_history_record_details (LgProject *project, const LgResult *result, GError **error)
{
  g_autoptr (GPtrArray) recorded = lg_sql_collect_names (
      project,
      lg_sql_prepare (project, error,
                      "SELECT kind || ':' || table_name FROM main.lg_job_parts WHERE job = %lld",
                      result->job),
      error);
  gint64 has_findings;

  if (recorded == NULL
      || !lg_sql_query_integer (project, &has_findings, error,
                                "SELECT 1 FROM main.lg_job_findings WHERE job = %lld", result->job))
    return FALSE;
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      if ((table->findings != NULL && !has_findings
           && !save_findings (project, result->job, table, error))
          || (table->changes != NULL && lacks_part (recorded, LG_PART_CHANGES, table)
              && !lg_history_save_changes (project, result, table, error))
          || (table->rejected != NULL && lacks_part (recorded, LG_PART_REJECTED, table)
              && !save_rejected (project, result->job, table, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
load_details (LgProject *project, LgResult *result, LgDetails details, GError **error)
{
  gint64 job = result->job, kept;

  if (!lg_sql_query_integer (project, &kept, error,
                             "SELECT NOT pruned FROM main.lg_job_records WHERE id = %lld", job))
    return FALSE;
  for (guint i = 0; kept && i < result->tables->len; i++)
    {
      LgTableResult *table = g_ptr_array_index (result->tables, i);

      if ((details & LG_DETAIL_FINDINGS && table->findings == NULL
           && !load_findings (project, job, table, error))
          || (details & LG_DETAIL_CHANGES && table->changes == NULL
              && !lg_history_load_changes (project, job, table, error))
          || (details & LG_DETAIL_REJECTED && table->rejected == NULL
              && !load_rejected (project, job, table, error)))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_history_load_details (LgProject *project, LgResult *result, LgDetails details, GError **error)
{
  return lg_project_begin_read (project, error)
         && lg_project_end (project, load_details (project, result, details, error), error);
}
