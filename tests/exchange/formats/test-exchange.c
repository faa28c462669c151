/* Packages, and importing and exporting other tools' rules. */
#include "../../model/lg-test-config.h"
#include "exchange/formats/lg-export.h"
#include "exchange/formats/lg-import.h"
#include "report/lg-sink-private.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static char *
export_to (const LgConfig *config, const LgSelection *selection, const char *name,
           GPtrArray *left_out)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgPackage) package = lg_package_new (config, selection, &error);
  char *path = lg_test_path (name);

  g_assert_no_error (error);
  lg_package_write (package, path, left_out, &error);
  g_assert_no_error (error);
  return path;
}

static LgConfig *
import_from (const char *path, const LgConfig *base, GPtrArray *left_out)
{
  g_autoptr (GError) error = NULL;
  LgConfig *config = lg_import_read (path, base, FALSE, left_out, &error);
  g_assert_no_error (error);
  return config;
}

static void
assert_refused (const char *path, const LgConfig *base, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (lg_import_read (path, base, FALSE, NULL, &error));
  lg_assert_contains (error->message, path);
  lg_assert_contains (error->message, part);
}

static char *
write_short (const char *name, const char *short_text)
{
  g_autofree char *text = lg_test_json (short_text);
  char *path = lg_test_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
assert_text_refused (const char *name, const char *short_text, const LgConfig *base,
                     const char *part)
{
  g_autofree char *path = write_short (name, short_text);
  assert_refused (path, base, part);
}

/* Returns: (transfer full): the configuration's JSON, then what was left out. */
static char *
show_import (const char *name, const char *short_text, const LgConfig *base)
{
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = write_short (name, short_text);
  g_autoptr (LgConfig) config = import_from (path, base, left_out);

  g_ptr_array_insert (left_out, 0, lg_test_show_json (lg_config_to_json (config)));
  return lg_test_join (left_out);
}

static GBytes *
load_bytes (const char *path)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  return g_mapped_file_get_bytes (file);
}

static void
test_everything_survives_with_the_same_bytes (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgConfig) unbound = lg_config_copy (config);

  g_clear_pointer (&lg_config_find_connection (unbound, "shop")->address, g_free);
  for (const char *const *name = NAMES ("a.JSON", "a.lgpkg"); *name != NULL; name++)
    {
      g_autofree char *path = export_to (config, NULL, *name, NULL);
      g_autoptr (GBytes) first = load_bytes (path);
      g_autoptr (LgConfig) back = import_from (path, NULL, NULL);
      g_autofree char *again = export_to (back, &(LgSelection){ 0 }, *name, NULL);
      g_autoptr (GBytes) second = load_bytes (again);

      /* The first waiver names a row, so a package leaves it out. */
      if (lg_import_is_package (path))
        g_ptr_array_remove_index (lg_config_find_table (unbound, "item")->waivers, 0);
      lg_assert_same_config (back, unbound);
      g_assert_true (g_bytes_equal (first, second));
    }
}

static void
test_format_1_stays_readable (void)
{
  g_autofree char *path = lg_test_source_path ("exchange/formats/format-1.lgpkg");
  g_autoptr (LgConfig) config = import_from (path, NULL, NULL);
  const LgTable *item = lg_config_find_table (config, "item");

  g_assert_cmpuint (config->keep_jobs, ==, 7);
  g_assert_cmpuint (item->rules->len, ==, 8);
  g_assert_cmpfloat (lg_table_find_guard (item, "closed")->threshold.percent, ==, 2);
  g_assert_nonnull (lg_config_find_source (config, "feed"));
}

static void
test_a_whole_table_resets_properties_and_a_part_does_not (void)
{
  g_autoptr (LgConfig) desk =
      lg_test_load_config (LG_TEST_RULE ("'kind': 'not_empty', 'column': 'w'"));
  g_autoptr (LgConfig) live =
      lg_test_load_config (LG_TEST_TABLE (", 'unused': true, 'description': 'Live'"));
  g_autofree char *part =
      export_to (desk, &(LgSelection){ .rules = NAMES ("t.r") }, "part.lgpkg", NULL);
  g_autofree char *whole =
      export_to (desk, &(LgSelection){ .tables = NAMES ("t") }, "whole.lgpkg", NULL);

  live->keep_jobs = desk->keep_jobs = 3;
  g_autoptr (LgConfig) with_part = import_from (part, live, NULL);
  g_autoptr (LgConfig) with_whole = import_from (whole, live, NULL);
  g_assert_true (lg_config_find_table (with_part, "t")->unused);
  g_assert_nonnull (lg_table_find_rule (lg_config_find_table (with_part, "t"), "r"));
  lg_assert_same_config (with_whole, desk);
}

static void
assert_items (const LgSelection *selection, const char *expected)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgPackage) package = lg_package_new (config, selection, NULL);
  const GPtrArray *items = lg_package_get_items (package);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = items->pdata[i];
      g_ptr_array_add (lines, g_strjoin (" for ", item->object, item->needed_by, NULL));
    }
  g_autofree char *shown = lg_test_join (lines);
  g_assert_cmpstr (shown, ==, expected);
}

static void
test_what_is_needed_is_listed_as_such (void)
{
  assert_items (&(LgSelection){ .sections = LG_SECTION_GUARDS },
                "states for item.state | item for item.closed | item.id for item | "
                "item.state for item.closed | item.price for item.closed | item.closed");
  assert_items (
      &(LgSelection){ .sections = LG_SECTION_SETTINGS, .lookups = NAMES ("makers") },
      "settings | makers | maker for makers | maker.id for maker | maker.label for makers");
}

static void
test_any_single_part_is_valid_alone (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgPackage) everything = lg_package_new (config, NULL, NULL);
  const GPtrArray *items = lg_package_get_items (everything);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = items->pdata[i];
      const char *const *name = NAMES (item->object);
      LgSelection selection = {
        .tables = g_str_equal (item->object_type, "table") ? name : NULL,
        .sources = g_str_equal (item->object_type, "source") ? name : NULL,
        .rules =
            g_strv_contains (NAMES ("rule", "guard", "check"), item->object_type) ? name : NULL,
      };
      g_autofree char *path = export_to (config, &selection, "one.json", NULL);
      g_autoptr (LgConfig) alone = import_from (path, NULL, NULL);
      g_autoptr (LgConfig) merged = import_from (path, config, NULL);

      g_assert_cmpstr (item->needed_by, ==,
                       g_str_equal (item->object_type, "connection") ? "nightly" : NULL);
      g_assert_cmpuint (alone->tables->len, >, 0);
      lg_assert_same_config (merged, config);
      /* Only a rule on the ordinal needs the table's parent. */
      if (selection.rules != NULL && !g_str_equal (item->object, "item.mixed"))
        g_assert_null (lg_config_find_table (alone, "item")->parent);
    }
  g_assert_null (lg_package_new (config, &(LgSelection){ .rules = NAMES ("item.none") }, &error));
  lg_assert_contains (error->message, "“none”");
}

static void
assert_package_refused (const char *short_manifest, const char *configuration, const char *part)
{
  g_autofree char *path = lg_test_path ("made.lgpkg");
  g_autofree char *manifest = lg_test_json (short_manifest);
  g_autoptr (LgSink) sink = lg_sink_open (NULL, path, LG_SINK_ZIP, NULL, NULL);

  lg_sink_start_member (sink, "manifest.json", NULL);
  g_string_append (lg_sink_get_text (sink), manifest);
  lg_sink_start_member (sink, "configuration.json", NULL);
  g_string_append (lg_sink_get_text (sink), configuration);
  g_assert_true (lg_sink_finish (sink, NULL));
  assert_refused (path, NULL, part);
}

static void
test_bad_packages_are_refused_by_name (void)
{
  g_autofree char *huge = g_strnfill (LG_MAX_CONFIG_BYTES + 1, ' ');
  g_autofree char *path = lg_test_source_path ("exchange/formats/format-1.lgpkg");
  g_autoptr (GBytes) bytes = load_bytes (path);

  assert_package_refused ("{'kind': 'loadgate-package', 'format': 2}", "", "newer");
  assert_package_refused (
      "{'kind': 'loadgate-package', 'format': 1, 'sha256': {'configuration.json': '00'}}",
      "{\"format\": 1}", "checksum");
  assert_package_refused ("[]", "{}", "no valid manifest");
  assert_package_refused ("{}", huge, "64 MiB");
  for (gssize size = 0; size < (gssize) g_bytes_get_size (bytes); size += 97)
    {
      g_autofree char *cut = lg_test_write ("cut.lgpkg", g_bytes_get_data (bytes, NULL), size);
      assert_refused (cut, NULL, "damaged");
    }
  assert_text_refused ("rows.csv", "id,name\n", NULL, "holds no rules");
  assert_refused ("no-such-file.json", NULL, "cannot be read");
}

#define SCHEMA                                                                                     \
  "{'fields': [{'name': 'id', 'type': 'integer', 'example': 1, 'constraints': {'minimum': 1, "     \
  "'exclusiveMaximum': '100'}}, {'name': 'up', 'type': 'integer'}, {'name': 'code', 'title': "     \
  "'Code', "                                                                                       \
  "'constraints': {'required': true, 'maxLength': 3, 'pattern': '(a|b)+'}}, "                      \
  "{'name': 'day', 'type': 'date', 'format': '%d/%m/%Y', 'constraints': {'enum': "                 \
  "['03/04/2024']}}, "                                                                             \
  "{'name': 'kg', 'type': 'number', 'decimalChar': ','}, {'name': 'mail', 'format': 'email'}, "    \
  "{'name': 'at', 'type': 'geopoint'}], 'primaryKey': 'id', 'missingValues': ['', 'NA'], "         \
  "'uniqueKeys': [['code', 'day']], 'foreignKeys': [{'fields': 'up', 'reference': {'resource': "   \
  "'', "                                                                                           \
  "'fields': 'id'}}, {'fields': 'code', 'reference': {'resource': 'codes', 'fields': 'c'}}]}"

static void
test_a_table_schema_is_carried_over (void)
{
  g_autofree char *shown = show_import ("orders.schema.json", SCHEMA, NULL);

  for (const char *const *part =
           NAMES ("{'name':'orders','key':['id'],'read':{'nulls':['NA']}",
                  "'values':['2024-04-03']", "'min':1,'max':100,'max_inclusive':false",
                  "'references':{'table':'orders','column':'id'}",
                  "'description':'Code','required':true", "'pattern':'^(?:(a|b)+)$'",
                  "'decimal_mark':','", "'kind':'no_duplicates','columns':['code','day']",
                  "field “id”: Loadgate has no place for example", "“geopoint” is read as text",
                  "leads to “codes”, and there is no such table");
       *part != NULL; part++)
    lg_assert_contains (shown, *part);
  assert_text_refused ("a.json", "{'fields': [{'type': 'date'}]}", NULL,
                       "field 1: “name” is missing");
  assert_text_refused ("a.json", "{'fields': [{'name': 'a'}], 'foreignKeys': [1]}", NULL,
                       "Foreign key 1");
}

static void
test_a_table_schema_survives_export (void)
{
  g_autofree char *path = write_short ("orders.json", SCHEMA);
  g_autoptr (LgConfig) config = import_from (path, NULL, NULL);
  g_autoptr (LgConfig) expected = lg_config_copy (config);
  LgLimit *max = &LG_RANGE_RULE (lg_table_find_rule (expected->tables->pdata[0], "id_range"))->max;

  /* An integer's exclusive limit is written as the next inclusive one. */
  g_free (max->literal);
  max->literal = g_strdup ("99");
  max->inclusive = TRUE;
  for (const char *const *name = NAMES ("orders.schema.json", "datapackage.json"); *name != NULL;
       name++)
    {
      g_autofree char *written = export_to (config, NULL, *name, NULL);
      g_autoptr (LgConfig) back = import_from (written, NULL, NULL);
      lg_assert_same_config (back, expected);
    }
}

static void
test_a_table_schema_lists_what_it_cannot_hold (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path =
      export_to (config, &(LgSelection){ .tables = NAMES ("item") }, "item.schema.json", left_out);
  g_autofree char *text = lg_test_read (path);
  g_autofree char *shown = lg_test_join (left_out);

  lg_assert_contains (text, "\"pattern\": \"[A-Z]{2}-[0-9]+\"");
  for (const char *const *part = NAMES ("item.mixed", "item.timely", "item.closed", "item.holes",
                                        "“generate”", "“parent”", "other table, “maker”");
       *part != NULL; part++)
    lg_assert_contains (shown, *part);
  lg_assert_contains (shown, "item.priced"); /* a decimal's exclusive limits */
  g_assert_null (strstr (shown, "item.coded"));
}

static void
test_a_data_package_lists_related_settings_and_idle_lookups (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (config->lookups, lg_lookup_new ("idle"));
  g_free (export_to (config, NULL, "datapackage.json", left_out));

  g_autofree char *shown = lg_test_join (left_out);
  for (const char *const *part = NAMES ("“countries”", "“country”", "“inherit”", "“distinct_by”",
                                        "“custom_keys”", "“reference_data”", "list “idle”");
       *part != NULL; part++)
    lg_assert_contains (shown, *part);
  g_assert_null (strstr (shown, "list “states”"));
}

static void
test_a_data_package_reads_only_its_own_folder (void)
{
  g_free (write_short ("site.json",
                       "{'fields': [{'name': 'a'}, {'name': 'b'}], 'primaryKey': ['a', 'b']}"));
  g_autofree char *shown = show_import ("datapackage.json",
                                        "{'resources': [{'name': 'visit', 'dialect': {'delimiter': "
                                        "';', 'commentChar': '#'}, 'schema': {'fields': "
                                        "[{'name': 'x'}, {'name': 'y'}, {'name': 'ok', 'type': "
                                        "'boolean', 'trueValues': ['ja', 'TRUE']}], "
                                        "'foreignKeys': [{'fields': ['y', 'x'], 'reference': "
                                        "{'resource': 'site', 'fields': ['b', 'a']}}]}}, "
                                        "{'name': 'site', 'schema': 'site.json'}, {'name': 'up', "
                                        "'schema': '../site.json'}, {'name': 'bare'}]}",
                                        NULL);

  for (const char *const *part =
           NAMES ("'references':[{'columns':['x','y'],'table':'site'}],'read':{'separator':';'}",
                  "'values':['true','false'],'map':{'ja':'true'}", "no place for commentChar",
                  "../site.json, is not in the package’s folder", "“bare”: It has no schema");
       *part != NULL; part++)
    lg_assert_contains (shown, *part);
}

static void
test_a_dialect_becomes_read_settings (void)
{
  g_autofree char *shown = show_import (
      "datapackage.json",
      "{'resources': [{'name': 'a', 'schema': {'fields': [{'name': 'x'}]}, 'dialect': "
      "{'delimiter': '::', 'escapeChar': '\\\\', 'headerRows': [2, 3]}}, {'name': 'b', 'schema': "
      "{'fields': [{'name': 'x'}]}, 'dialect': {'escapeChar': '^', 'headerRows': [1, 3]}}]}",
      NULL);

  lg_assert_contains (
      shown, "'read':{'separator':'::','escape':'backslash','header_row':2,'header_rows':2}");
  lg_assert_contains (shown, "Only a backslash can escape");
  lg_assert_contains (shown, "must follow each other");
}

#define BLOCKS                                                                                     \
  "\xEF\xBB\xBF# Ours\r\ndisabled: TRUE\r\ntable: T\r\nrule: BAD W\r\n"                            \
  "condition: not REGEXP_LIKE(w, `^a:`)\r\nand t.n <> 3\r\nfields: W, d\r\nprimaryKeys: ID\r\n"    \
  "owner: me\r\nstopOnCondition: true\r\n \r\n\r\ntable: t\r\nrule: two\r\ncondition: 'x' > 1"

static void
test_rule_blocks (void)
{
  g_autoptr (LgConfig) base = lg_test_load_config (LG_TEST_TABLE (""));
  g_autofree char *shown = show_import ("custom.rules", BLOCKS, base);
  g_autofree char *alone = show_import ("custom.rules", BLOCKS, NULL);

  lg_assert_contains (shown, "{'code':'BAD_W','kind':'sql','name':'BAD W','enabled':false,");
  lg_assert_contains (
      shown, "and t.n <> 3','group_by':['w','d'],'stop':true,'context':['id']},{'code':'two'");
  lg_assert_contains (shown, "Line 9: “owner” is not a key");
  lg_assert_contains (alone, "[{'name':'ID'},{'name':'W'},{'name':'d'},{'name':'n'},{'name':'x'}]");
  lg_assert_contains (alone, "read as text");
  assert_text_refused ("a.rules", "\ntable: t\nrule: r\n", base,
                       "line 2: This block has no “condition”");
  assert_text_refused ("a.rules", "rule: r\ntable: u\ncondition: 1", base,
                       "line 2: There is no table “u”");
  assert_text_refused ("a.rules", "rule: r\ntable: t\ncondition: 1\nfields: z", base, "line 4");
  assert_text_refused ("a.rules", "rule: r\ntable: t\ncondition: 1\nrule: s", base,
                       "blank line between");
  assert_text_refused ("a.rules", "", base, "no rule block");
}

static void
test_rule_xml_files (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgConfig) base = lg_config_copy (config);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = export_to (config, NULL, "all.xml", left_out);

  g_ptr_array_set_size (base->tables, 0);
  g_autoptr (LgConfig) back = import_from (path, base, NULL);
  lg_assert_same_config (back, config);
  g_assert_cmpuint (left_out->len, ==, 6);

  g_autofree char *shown = show_import (
      "one.xml", "<TestNotEmpty Table='maker' Code='n'><Column>town</Column></TestNotEmpty>",
      config);
  lg_assert_contains (shown,
                      "{'name':'town'}],'rules':[{'code':'n','kind':'not_empty','column':'town'}]");
  assert_text_refused ("one.xml", "\n<Guard Code='g'/>", config, "line 2: Say which table");
  assert_text_refused ("one.xml", "<Guard Code='g'/>", NULL, "whole table");
  assert_text_refused ("page.xml", "<html/>", NULL, "not rule XML");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/exchange/everything-survives-with-the-same-bytes",
                   test_everything_survives_with_the_same_bytes);
  g_test_add_func ("/exchange/format-1-stays-readable", test_format_1_stays_readable);
  g_test_add_func ("/exchange/a-whole-table-resets-properties-and-a-part-does-not",
                   test_a_whole_table_resets_properties_and_a_part_does_not);
  g_test_add_func ("/exchange/what-is-needed-is-listed-as-such",
                   test_what_is_needed_is_listed_as_such);
  g_test_add_func ("/exchange/any-single-part-is-valid-alone", test_any_single_part_is_valid_alone);
  g_test_add_func ("/exchange/bad-packages-are-refused-by-name",
                   test_bad_packages_are_refused_by_name);
  g_test_add_func ("/exchange/a-table-schema-is-carried-over", test_a_table_schema_is_carried_over);
  g_test_add_func ("/exchange/a-table-schema-survives-export", test_a_table_schema_survives_export);
  g_test_add_func ("/exchange/a-table-schema-lists-what-it-cannot-hold",
                   test_a_table_schema_lists_what_it_cannot_hold);
  g_test_add_func ("/exchange/a-data-package-lists-related-settings-and-idle-lookups",
                   test_a_data_package_lists_related_settings_and_idle_lookups);
  g_test_add_func ("/exchange/a-data-package-reads-only-its-own-folder",
                   test_a_data_package_reads_only_its_own_folder);
  g_test_add_func ("/exchange/rule-blocks", test_rule_blocks);
  g_test_add_func ("/exchange/rule-xml-files", test_rule_xml_files);
  g_test_add_func ("/exchange/a-dialect-becomes-read-settings",
                   test_a_dialect_becomes_read_settings);
  return g_test_run ();
}
