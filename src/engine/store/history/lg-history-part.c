#include "model/lg-config-json.h"
#include "store/history/lg-history-private.h"

#define BLOCK_SIZE ((gsize) 256 * 1024)

gboolean
lg_part_writer_open (LgPartWriter *writer, LgProject *project, gint64 job, const char *table,
                     const char *kind, JsonObject *layout, GError **error)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), layout);
  g_autofree char *text = lg_json_dup_text (node, FALSE);

  writer->project = project;
  if (!lg_sql_run (project, error, "INSERT INTO main.lg_job_parts VALUES (NULL, %lld, %Q, %Q, %Q)",
                   job, table, kind, text))
    return FALSE;
  writer->insert =
      lg_sql_prepare (project, error, "INSERT INTO main.lg_job_blocks VALUES (%lld, ?)",
                      sqlite3_last_insert_rowid (project->db));
  return writer->insert != NULL;
}

gboolean
lg_part_writer_flush (LgPartWriter *writer, GError **error)
{
  if (writer->size == 0)
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (writer->project->cancellable, error))
    return FALSE;
  sqlite3_bind_blob64 (writer->insert, 1, writer->block, writer->size, SQLITE_STATIC);
  writer->size = 0;
  return lg_sql_execute (writer->project, writer->insert, error);
}

char *
lg_part_writer_reserve (LgPartWriter *writer, gsize size, GError **error)
{
  if (writer->size + size > BLOCK_SIZE && !lg_part_writer_flush (writer, error))
    return NULL;
  if (writer->size + size > writer->capacity)
    {
      writer->capacity = MAX (size, BLOCK_SIZE);
      writer->block = g_realloc (writer->block, writer->capacity);
    }
  return writer->block + writer->size;
}

void
lg_part_writer_clear (LgPartWriter *writer)
{
  sqlite3_finalize (writer->insert);
  g_free (writer->block);
}

sqlite3_stmt *
lg_part_query (LgProject *project, gint64 job, const char *table, const char *kind, GError **error)
{
  return lg_sql_prepare (project, error,
                         "SELECT id, job, table_name, layout FROM main.lg_job_parts WHERE kind = %Q"
                         " AND (%lld < 0 OR job = %lld) AND table_name = coalesce(%Q, table_name)"
                         " ORDER BY id",
                         kind, job, job, table);
}

gboolean
lg_part_reader_open (LgPartReader *reader, LgProject *project, sqlite3_stmt *query, GError **error)
{
  lg_part_reader_clear (reader);
  reader->project = project;

  int status = sqlite3_step (query);
  if (status != SQLITE_ROW)
    return status == SQLITE_DONE || lg_sql_fail (project, error);

  g_autofree char *text = lg_sql_dup_text (query, 3);
  g_autoptr (JsonNode) node = text != NULL ? lg_json_parse (text, -1, "layout", NULL) : NULL;
  if (node == NULL || !JSON_NODE_HOLDS_OBJECT (node))
    return lg_project_fail_damaged (project, error);
  reader->layout = json_node_dup_object (node);
  reader->job = sqlite3_column_int64 (query, 1);
  reader->table = lg_sql_dup_text (query, 2);
  reader->blocks = lg_sql_prepare (
      project, error, "SELECT data FROM main.lg_job_blocks WHERE part = %lld ORDER BY rowid",
      sqlite3_column_int64 (query, 0));
  return reader->blocks != NULL;
}

gboolean
lg_part_reader_fill (LgPartReader *reader, GError **error)
{
  if (reader->next != reader->end)
    return TRUE;
  reader->next = reader->end = NULL;
  if (g_cancellable_set_error_if_cancelled (reader->project->cancellable, error))
    return FALSE;

  int status = sqlite3_step (reader->blocks);
  if (status != SQLITE_ROW)
    return status == SQLITE_DONE || lg_sql_fail (reader->project, error);
  if ((reader->next = sqlite3_column_blob (reader->blocks, 0)) == NULL)
    return lg_project_fail_damaged (reader->project, error);
  reader->end = reader->next + sqlite3_column_bytes (reader->blocks, 0);
  return TRUE;
}

gboolean
lg_part_reader_unpack (LgPartReader *reader, LgCell *cells, guint n_cells, GError **error)
{
  reader->next = lg_row_unpack (reader->next, reader->end, cells, n_cells);
  return reader->next != NULL || lg_project_fail_damaged (reader->project, error);
}

void
lg_part_reader_clear (LgPartReader *reader)
{
  sqlite3_finalize (reader->blocks);
  g_clear_pointer (&reader->layout, json_object_unref);
  g_free (reader->table);
  *reader = (LgPartReader){ 0 };
}

void
lg_layout_set_strings (JsonObject *layout, const char *member, const char *const *strings,
                       guint n_strings)
{
  JsonArray *array = json_array_sized_new (n_strings);

  for (guint i = 0; i < n_strings; i++)
    json_array_add_string_element (array, strings[i]);
  json_object_set_array_member (layout, member, array);
}

JsonObject *
lg_layout_new (const char *const *columns, const LgType *types)
{
  JsonObject *layout = json_object_new ();
  guint n_columns = g_strv_length ((GStrv) columns);
  g_autofree const char **names = g_new (const char *, n_columns);

  for (guint i = 0; i < n_columns; i++)
    names[i] = lg_type_get_name (types[i]);
  lg_layout_set_strings (layout, "columns", columns, n_columns);
  lg_layout_set_strings (layout, "types", names, n_columns);
  return layout;
}

GStrv
lg_layout_dup_strings (JsonObject *layout, const char *member)
{
  JsonNode *node = json_object_get_member (layout, member);

  if (node == NULL || !JSON_NODE_HOLDS_ARRAY (node))
    return NULL;

  JsonArray *array = json_node_get_array (node);
  g_auto (GStrv) strings = g_new0 (char *, json_array_get_length (array) + 1);
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      JsonNode *element = json_array_get_element (array, i);

      if (json_node_get_value_type (element) != G_TYPE_STRING)
        return NULL;
      strings[i] = json_node_dup_string (element);
    }
  return g_steal_pointer (&strings);
}

LgType *
lg_layout_dup_types (JsonObject *layout, guint n_columns)
{
  g_auto (GStrv) names = lg_layout_dup_strings (layout, "types");
  g_autofree LgType *types = g_new (LgType, n_columns);

  if (names == NULL || g_strv_length (names) != n_columns)
    return NULL;
  for (guint i = 0; i < n_columns; i++)
    if (!lg_type_from_name (names[i], &types[i]))
      return NULL;
  return g_steal_pointer (&types);
}
