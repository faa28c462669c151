#include "commands/lg-commands.h"

#include "exchange/formats/lg-export.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"
#include "report/lg-output.h"

static void
print_for_people (const char *path, const GPtrArray *items)
{
  lg_print_line (LG_STYLE_PLAIN, _ ("Wrote “%s”."), path);
  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = g_ptr_array_index (items, i);

      lg_print (LG_STYLE_PLAIN, "  %s %s", item->object_type,
                item->object != NULL ? item->object : "");
      if (item->needed_by != NULL)
        lg_print (LG_STYLE_FAINT, _ (" (added, because “%s” needs it)"), item->needed_by);
      lg_print_line_end ();
    }
}

static void
print_as_json (const char *path, const GPtrArray *items, const GPtrArray *left_out)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *array;

  json_object_set_string_member (root, "file", path);
  array = lg_json_set_array (root, "items");
  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = g_ptr_array_index (items, i);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "object_type", item->object_type);
      json_object_set_string_member (object, "object", item->object);
      json_object_set_string_member (object, "needed_by", item->needed_by);
      json_array_add_object_element (array, object);
    }
  lg_json_set_texts (root, "left_out", left_out);
  lg_cli_print_object (root);
}

static gboolean
export_selection (LgCli *cli, const LgSelection *selection, GError **error)
{
  const char *path = cli->arguments[1];
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgProject) project = lg_cli_open_project (cli, error);
  g_autoptr (LgConfig) config = project != NULL ? lg_project_load_config (project, error) : NULL;
  g_autoptr (LgPackage) package = config != NULL ? lg_package_new (config, selection, error) : NULL;

  if (package == NULL || !lg_output_check_path (path, error)
      || !lg_package_write (package, path, left_out, error))
    return FALSE;
  if (cli->json)
    print_as_json (path, lg_package_get_items (package), left_out);
  else
    print_for_people (path, lg_package_get_items (package));
  lg_print_messages (_ ("Not carried over:"), left_out);
  return TRUE;
}

LgExit
lg_command_export (LgCli *cli, GError **error)
{
  g_auto (GStrv) sections = NULL;
  g_auto (GStrv) tables = NULL;
  g_auto (GStrv) rules = NULL;
  g_auto (GStrv) lookups = NULL;
  g_auto (GStrv) sources = NULL;
  const GOptionEntry entries[] = {
    { "section", 0, 0, G_OPTION_ARG_STRING_ARRAY, &sections,
      N_ ("A whole section: settings, lookups, tables, rules, guards, checks or sources"),
      N_ ("NAME") },
    { "table", 0, 0, G_OPTION_ARG_STRING_ARRAY, &tables, N_ ("A whole table"), N_ ("NAME") },
    { "rule", 0, 0, G_OPTION_ARG_STRING_ARRAY, &rules, N_ ("One rule, file rule or guard"),
      N_ ("TABLE.CODE") },
    { "lookup", 0, 0, G_OPTION_ARG_STRING_ARRAY, &lookups, N_ ("One list of values"), N_ ("NAME") },
    { "source", 0, 0, G_OPTION_ARG_STRING_ARRAY, &sources, N_ ("One source"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  LgSelection selection;
  guint section_bits = 0;

  if (!lg_cli_parse (
          cli, entries,
          _ ("Everything is exported unless flags choose parts; each is repeatable. What "
             "those need is added.\nThe end of OUT chooses the format: .lgpkg (a package), "
             ".json, .schema.json (a Table Schema),\ndatapackage.json, .xml (rule XML), "
             "or .xlsx (a template for a supplier)."),
          error)
      || !lg_cli_parse_bits ("--section", sections, lg_sections, &section_bits, error))
    return LG_EXIT_ERROR;
  selection = (LgSelection){
    .sections = section_bits,
    .tables = (const char *const *) tables,
    .rules = (const char *const *) rules,
    .lookups = (const char *const *) lookups,
    .sources = (const char *const *) sources,
    .project = cli->arguments[0],
  };
  return export_selection (cli, &selection, error) ? LG_EXIT_PASSED : LG_EXIT_ERROR;
}
