#include "exchange/formats/lg-formats-private.h"
#include "exchange/formats/xml/lg-xml-vocabulary-private.h"
#include "report/lg-output.h"

#include <glib/gi18n-lib.h>

static gboolean
is_whole (const LgPackage *package, const LgTable *table)
{
  return g_ptr_array_find_with_equal_func (package->whole_tables, table->name, g_str_equal, NULL);
}

/* Import keeps what a file leaves out, so settings and whole tables state their defaults too. */
JsonNode *
lg_package_to_json (const LgPackage *package)
{
  const LgConfig *config = package->config;
  g_autoptr (JsonNode) plain = lg_config_to_json (config);
  JsonObject *root, *parts = json_node_get_object (plain);
  JsonNode *node = lg_json_new_object (&root);
  JsonArray *tables;

  json_object_set_int_member (root, "format", LG_CONFIG_FORMAT);
  if (package->has_settings)
    lg_json_put (root, "settings", lg_settings_to_json (config));
  lg_json_put (root, "lookups", json_object_dup_member (parts, "lookups"));
  lg_json_put (root, "tables", lg_json_new_array (&tables));
  for (guint i = 0; i < config->tables->len; i++)
    json_array_add_element (
        tables,
        lg_table_to_json (config->tables->pdata[i], is_whole (package, config->tables->pdata[i])));
  lg_json_put (root, "connections", json_object_dup_member (parts, "connections"));
  lg_json_put (root, "sources", json_object_dup_member (parts, "sources"));
  return node;
}

static gboolean
write_text (const LgPackage *package, const char *path, const char *text, GError **error)
{
  g_autoptr (LgOutput) output = lg_output_open_for (package->project, path, error);
  return output != NULL && lg_output_write (output, text, strlen (text), error)
         && (g_str_has_suffix (text, "\n") || lg_output_write (output, "\n", 1, error))
         && lg_output_finish (output, error);
}

/* Takes @node, which is NULL if @error is set. */
static gboolean
write_json (const LgPackage *package, const char *path, JsonNode *node, GError **error)
{
  g_autoptr (JsonNode) owned = node;
  g_autofree char *text = owned != NULL ? lg_json_dup_text (owned, TRUE) : NULL;
  return text != NULL && write_text (package, path, text, error);
}

static void
leave_out_all_but_tables (const LgPackage *package, GPtrArray *left_out)
{
  const LgConfig *config = package->config;
  g_autoptr (LgConfig) defaults = lg_config_new ();

  if (package->has_settings
      && (config->guard_adhoc_jobs != defaults->guard_adhoc_jobs
          || config->keep_jobs != defaults->keep_jobs
          || config->time_limit_minutes != defaults->time_limit_minutes))
    lg_leave_out (left_out, _ ("This format has no place for the project’s settings."));
  for (guint i = 0; i < config->sources->len; i++)
    lg_leave_out (left_out, _ ("This format has no place for the source “%s”."),
                  lg_item_get_name (config->sources->pdata[i]));
}

static gboolean
is_used (const LgConfig *config, const char *lookup)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];

      for (guint i = 0; i < table->columns->len; i++)
        if (g_strcmp0 (lg_table_get_column (table, i)->lookup, lookup) == 0)
          return TRUE;
    }
  return FALSE;
}

/* A schema holds a lookup only as a field's values. */
static void
leave_out_idle_lookups (const LgConfig *config, GPtrArray *left_out)
{
  for (guint i = 0; i < config->lookups->len; i++)
    if (!is_used (config, lg_item_get_name (config->lookups->pdata[i])))
      lg_leave_out (left_out,
                    _ ("This format has no place for the list “%s”, which no column uses."),
                    lg_item_get_name (config->lookups->pdata[i]));
}

static JsonNode *
make_table_schema (const LgPackage *package, GPtrArray *left_out, GError **error)
{
  const LgConfig *config = package->config;
  const LgTable *table = config->tables->len == 1 ? config->tables->pdata[0] : NULL;

  if (table == NULL && package->whole_tables->len == 1)
    table = lg_config_find_table (config, package->whole_tables->pdata[0]);
  if (table == NULL)
    {
      lg_refuse (error, _ ("A Table Schema holds one table. Select one, or write a "
                           "datapackage.json, which holds several."));
      return NULL;
    }
  for (guint i = 0; i < config->tables->len; i++)
    if (config->tables->pdata[i] != table)
      lg_leave_out (left_out, _ ("A Table Schema has no place for the other table, “%s”."),
                    lg_item_get_name (config->tables->pdata[i]));
  return lg_table_schema_write (table, config, left_out);
}

/* Without a manifest, the configuration itself says what it merely needs. */
static JsonNode *
make_configuration (const LgPackage *package)
{
  JsonNode *root = lg_package_to_json (package);
  g_autoptr (JsonNode) needs = lg_package_list_needs (package);

  if (json_array_get_length (json_node_get_array (needs)) > 0)
    lg_json_put (json_node_get_object (root), "needed", g_steal_pointer (&needs));
  return root;
}

static gboolean
write_xml (const LgPackage *package, const char *path, GPtrArray *left_out, GError **error)
{
  const LgConfig *config = package->config;
  g_autoptr (JsonArray) tables = json_array_new ();

  for (guint i = 0; i < config->lookups->len; i++)
    lg_leave_out (left_out, _ ("Rule XML names the list “%s”, but has no place for its values."),
                  lg_item_get_name (config->lookups->pdata[i]));
  for (guint i = 0; i < config->tables->len; i++)
    json_array_add_element (tables, lg_table_to_json (config->tables->pdata[i], FALSE));

  g_autoptr (JsonNode) needs = lg_package_list_needs (package);
  g_autofree char *text = lg_xml_dup_tables (tables, json_node_get_array (needs));
  return write_text (package, path, text, error);
}

static gboolean
write_zip (const LgPackage *package, const char *path, GPtrArray *left_out, GError **error)
{
  g_autoptr (LgConfig) config = lg_config_copy (package->config);
  LgPackage without_rows = *package;

  without_rows.config = config;
  lg_config_leave_out_row_fixes (config, left_out);
  lg_config_leave_out_row_waivers (config, left_out);
  return lg_package_write_zip (&without_rows, path, error);
}

gboolean
lg_package_write (const LgPackage *package, const char *path, GPtrArray *left_out, GError **error)
{
  g_autofree char *basename = g_path_get_basename (path);
  g_autofree char *name = g_ascii_strdown (basename, -1);
  gboolean is_schema = g_str_has_suffix (name, ".schema.json") || strcmp (name, "schema.json") == 0;
  gboolean is_data_package = g_str_has_suffix (name, "datapackage.json");
  gboolean is_xml = g_str_has_suffix (name, ".xml");
  gboolean is_template = g_str_has_suffix (name, ".xlsx");

  if (is_schema || is_data_package || is_xml || is_template)
    leave_out_all_but_tables (package, left_out);
  for (guint i = 0; i < package->loose_files->len; i++)
    {
      const LgPackageItem *file = package->loose_files->pdata[i];

      if (g_str_equal (file->object_type, "rule"))
        lg_leave_out (left_out,
                      _ ("The file of the rule “%s” lies outside the project’s folder, so only its "
                         "name is exported."),
                      file->needed_by);
      else if (!is_schema && !is_data_package && !is_xml)
        lg_leave_out (left_out,
                      _ ("A file of the source “%s” lies outside the project’s folder, so only its "
                         "name is exported."),
                      file->needed_by);
    }
  if (is_schema || is_data_package)
    leave_out_idle_lookups (package->config, left_out);
  if (is_schema)
    return write_json (package, path, make_table_schema (package, left_out, error), error);
  if (is_data_package)
    return write_json (package, path, lg_data_package_write (package->config, left_out), error);
  if (is_template)
    return lg_template_write (package, path, left_out, error);
  if (is_xml)
    return write_xml (package, path, left_out, error);
  if (g_str_has_suffix (name, ".json"))
    return write_json (package, path, make_configuration (package), error);
  if (g_str_has_suffix (name, ".lgpkg"))
    return write_zip (package, path, left_out, error);

  return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                  _ ("The name %s gives no format. End it in .lgpkg, .json, .schema.json, "
                     "datapackage.json, .xml or .xlsx."),
                  path);
}
