#include <errno.h>
#include <zstd.h>

#include "model/lg-config-json.h"
#include "store/history/lg-history-private.h"

#define BLOCK_SIZE ((gsize) 256 * 1024)
#define COMPRESSION_LEVEL 1
#define MAX_BLOCK_SIZE ((gsize) 1 << 30)

typedef struct
{
  char *hash;       /* of its content, in hexadecimal */
  char *compressed; /* NULL until that is needed */
  gsize size;       /* of that */
} Block;

static Block *
block_new (const char *content, gsize size)
{
  LgRowHash hash = lg_row_hash (content, size);
  Block *block = g_new0 (Block, 1);

  block->hash =
      g_strdup_printf ("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", hash.high, hash.low);
  return block;
}

static void
block_free (Block *block)
{
  g_free (block->hash);
  g_free (block->compressed);
  g_free (block);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Block, block_free)

static gboolean
compress (LgPartWriter *writer, Block *block, const char *content, gsize size, GError **error)
{
  gsize room = ZSTD_compressBound (size);

  block->compressed = g_malloc (room);
  if (writer->compressor == NULL && (writer->compressor = ZSTD_createCCtx ()) != NULL)
    {
      ZSTD_CCtx_setParameter (writer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
      ZSTD_CCtx_setParameter (writer->compressor, ZSTD_c_checksumFlag, TRUE);
    }
  /* With room enough, only memory can be lacking. */
  if (writer->compressor == NULL
      || ZSTD_isError (block->size = ZSTD_compress2 (writer->compressor, block->compressed, room,
                                                     content, size)))
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED, "%s", g_strerror (ENOMEM));
  block->compressed = g_realloc (block->compressed, block->size);
  return TRUE;
}

/* Sees to it that the project has @block under its hash. One that is compressed needs no @content.
 */
static gboolean
keep_content (LgPartWriter *writer, Block *block, const char *content, gsize size, GError **error)
{
  gint64 is_kept;

  if (g_cancellable_set_error_if_cancelled (writer->project->cancellable, error)
      || !lg_sql_query_integer (writer->project, &is_kept, error,
                                "SELECT 1 FROM main.lg_block_contents WHERE hash = x'%s'",
                                block->hash))
    return FALSE;
  if (is_kept)
    return TRUE;
  if (block->compressed == NULL && !compress (writer, block, content, size, error))
    return FALSE;

  g_autoptr (sqlite3_stmt) insert = lg_sql_prepare (
      writer->project, error, "INSERT INTO main.lg_block_contents VALUES (x'%s', ?)", block->hash);
  if (insert == NULL)
    return FALSE;
  sqlite3_bind_blob64 (insert, 1, block->compressed, block->size, SQLITE_STATIC);
  return lg_sql_execute (writer->project, insert, error);
}

static gboolean
add_to_part (LgPartWriter *writer, Block *block, const char *content, gsize size, GError **error)
{
  return keep_content (writer, block, content, size, error)
         && lg_sql_run (writer->project, error,
                        "INSERT INTO main.lg_job_blocks VALUES (%lld, x'', x'%s')", writer->part,
                        block->hash);
}

gboolean
lg_part_writer_open (LgPartWriter *writer, LgProject *project, gint64 job, const char *table,
                     const char *kind, JsonObject *layout, GError **error)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), layout);
  g_autofree char *text = lg_json_dup_text (node, FALSE);
  g_autoptr (GPtrArray) held = g_steal_pointer (&writer->held);

  writer->project = project;
  if (!lg_sql_run (project, error, "INSERT INTO main.lg_job_parts VALUES (NULL, %lld, %Q, %Q, %Q)",
                   job, table, kind, text))
    return FALSE;
  writer->part = sqlite3_last_insert_rowid (project->db);
  for (guint i = 0; held != NULL && i < held->len; i++)
    if (!add_to_part (writer, held->pdata[i], NULL, 0, error))
      return FALSE;
  return TRUE;
}

gboolean
lg_history_share_old_blocks (LgProject *project, GError **error)
{
  g_auto (LgPartWriter) writer = { .project = project };
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (
      project, error, "SELECT rowid, data FROM main.lg_job_blocks WHERE hash IS NULL LIMIT 1");
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    {
      gint64 rowid = sqlite3_column_int64 (query, 0);
      const char *content = sqlite3_column_blob (query, 1);
      gsize size = sqlite3_column_bytes (query, 1);
      g_autoptr (Block) block = block_new (content, size);
      gboolean is_kept = keep_content (&writer, block, content, size, error);

      sqlite3_reset (query);
      if (!is_kept
          || !lg_sql_run (project, error,
                          "UPDATE main.lg_job_blocks SET data = x'', hash = x'%s'"
                          " WHERE rowid = %lld",
                          block->hash, rowid))
        return FALSE;
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

gboolean
lg_part_writer_flush (LgPartWriter *writer, GError **error)
{
  gsize size = writer->size;

  if (size == 0)
    return TRUE;

  g_autoptr (Block) block = block_new (writer->block, size);
  writer->size = 0;
  if (writer->project != NULL)
    return add_to_part (writer, block, writer->block, size, error);
  if (!compress (writer, block, writer->block, size, error))
    return FALSE;
  if (writer->held == NULL)
    writer->held = g_ptr_array_new_with_free_func ((GDestroyNotify) block_free);
  g_ptr_array_add (writer->held, g_steal_pointer (&block));
  return TRUE;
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
  g_clear_pointer (&writer->held, g_ptr_array_unref);
  ZSTD_freeCCtx (writer->compressor);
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
      project, error,
      "SELECT coalesce(content.data, block.data), block.hash NOTNULL"
      " FROM main.lg_job_blocks AS block LEFT JOIN main.lg_block_contents AS content USING (hash)"
      " WHERE part = %lld ORDER BY block.rowid",
      sqlite3_column_int64 (query, 0));
  return reader->blocks != NULL;
}

static gboolean
decompress (LgPartReader *reader)
{
  gsize compressed_size = reader->end - reader->next;
  guint64 size = ZSTD_getFrameContentSize (reader->next, compressed_size);

  g_free (reader->block);
  reader->block = size <= MAX_BLOCK_SIZE ? g_try_malloc (size) : NULL;
  if (reader->block == NULL
      || ZSTD_decompress (reader->block, size, reader->next, compressed_size) != size)
    return FALSE;
  reader->next = reader->block;
  reader->end = reader->block + size;
  return TRUE;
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
  return !sqlite3_column_int (reader->blocks, 1) || decompress (reader)
         || lg_project_fail_damaged (reader->project, error);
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
  g_free (reader->block);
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
