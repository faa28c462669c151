#include "exchange/formats/lg-import.h"
#include "exchange/formats/lg-formats-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "read/lg-format.h"

static JsonNode *
read_json (const LgRulesFile *file, GError **error)
{
  g_autoptr (JsonNode) root = lg_json_parse (file->bytes, (gssize) file->size, file->path, error);
  JsonObject *object =
      root != NULL && JSON_NODE_HOLDS_OBJECT (root) ? json_node_get_object (root) : NULL;

  if (object != NULL && !json_object_has_member (object, "tables"))
    {
      if (json_object_has_member (object, "fields"))
        return lg_table_schema_read (file, error);
      if (json_object_has_member (object, "resources") || json_object_has_member (object, "schema"))
        return lg_data_package_read (file, error);
    }
  return g_steal_pointer (&root);
}

gboolean
lg_import_is_statements (const char *path)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  return g_str_has_suffix (name, ".sql") || g_str_has_suffix (name, ".ddl");
}

gboolean
lg_import_is_package (const char *path)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  return g_str_has_suffix (name, ".lgpkg");
}

static gboolean
is_named_as_sheet (const char *path)
{
  const LgFormat *format = lg_format_find_by_ending (path);
  g_autofree char *name = g_ascii_strdown (path, -1);

  return (format != NULL && format->has_error_cells) || g_str_has_suffix (name, ".csv");
}

gboolean
lg_import_is_rather_extract (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_file_read (file, NULL, NULL) : NULL;
  char head[512] = "";

  if (stream != NULL)
    g_input_stream_read (G_INPUT_STREAM (stream), head, sizeof head - 1, NULL, NULL);
  return is_named_as_sheet (path) || head[strspn (head, "\xEF\xBB\xBF \t\r\n")] == '[';
}

static JsonNode *
read_any_format (const LgRulesFile *file, GError **error)
{
  g_autofree char *name = g_ascii_strdown (file->path, -1);
  const char *start = file->bytes + strspn (file->bytes, "\xEF\xBB\xBF \t\r\n");

  if (g_str_has_prefix (file->bytes, "PK\3\4") || lg_import_is_package (name))
    return lg_package_read (file, error);
  if (lg_import_is_statements (name))
    return lg_ddl_file_read (file, error);
  if (g_str_has_suffix (name, ".rules"))
    return lg_rule_blocks_read (file, error);
  if (*start == '<' || g_str_has_suffix (name, ".xml"))
    return lg_xml_file_read (file, error);
  if (*start == '{' || g_str_has_suffix (name, ".json"))
    return read_json (file, error);

  if (strcmp (file->bytes, "SQLite format 3") == 0)
    lg_refuse (error, _ ("%s is a database. To take a project’s rules, export them from it first."),
               file->path);
  else
    lg_refuse (error,
               _ ("%s holds no rules that Loadgate knows. It reads its own .json and .lgpkg, Table "
                  "Schemas, Data Packages, .rules blocks, rule XML and CREATE TABLE "
                  "statements in a .sql file."),
               file->path);
  return NULL;
}

LgConfig *
lg_import_read (const char *path, const LgConfig *base, gboolean prune, GPtrArray *left_out,
                GError **error)
{
  LgRulesFile file = { .path = path, .base = base, .left_out = left_out };
  gboolean is_dictionary = is_named_as_sheet (path);
  g_autofree char *bytes = is_dictionary ? NULL : lg_rules_file_load (path, &file.size, error);
  if (bytes == NULL && !is_dictionary)
    return NULL;

  file.bytes = bytes;
  g_autoptr (JsonNode) incoming =
      is_dictionary ? lg_dictionary_read (&file, error) : read_any_format (&file, error);
  if (incoming == NULL)
    return NULL;
  lg_package_defer_to_project (&file, incoming);

  g_autoptr (LgConfig) merged = lg_config_merge (base, incoming, prune, path, error);
  if (merged != NULL && base != NULL && lg_import_is_package (path))
    lg_config_keep_row_fixes (merged, base);
  return merged != NULL && lg_import_settle_waivers (&file, merged, error)
             ? g_steal_pointer (&merged)
             : NULL;
}
