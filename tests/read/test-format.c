/* The table of formats. */
#include "lg-test-reader.h"

static void
test_text_is_told_by_its_start_and_then_its_name (void)
{
  static const struct
  {
    const char *name;
    const char *text;
    const char *format;
  } cases[] = {
    { "a.csv", "id\n1\n", "delimited" },
    { "a", "id\n1\n", "delimited" },
    { "a.xlsx", "id\n1\n", "delimited" },
    { "a.csv", "{\"id\": 1}\n", "json_lines" },
    { "a.jsonl", "broken\n{\"id\": 1}\n", "json_lines" },
    { "a.NDJSON.GZ", "broken\n{\"id\": 1}\n", "json_lines" },
    { "a.jsonl", "[{\"id\": 1}]\n", "json_array" },
    { "a.json", "{\"id\": 1}\n", "json_lines" },
    { "a", "[id],[name]\n1,a\n", "delimited" },
    { "a.jsonl.csv", "id\n1\n", "delimited" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgReader) reader =
          lg_test_open (cases[i].name, cases[i].text, -1, NULL, NULL, NULL);

      g_assert_cmpstr (lg_reader_get_layout (reader)->format->name, ==, cases[i].format);
    }
}

static void
test_only_what_can_be_read_is_offered (void)
{
  static const char *const wanted[] = { "csv",   "tsv",    "txt", "psv",  "xlsx", "xlsm",
                                        "jsonl", "ndjson", "gz",  "xz",   "zst",  "bz2",
                                        "zip",   "ods",    "xls", "xlsb", "json" };

  for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
    g_assert_true (g_strv_contains (lg_format_get_all_endings (), wanted[i]));
  g_assert_false (g_strv_contains (lg_format_get_all_endings (), "pdf"));
  g_assert_true (lg_format_names_file (lg_format_find ("json_lines"), "a.b/c.jsonl"));
  g_assert_false (lg_format_names_file (lg_format_find ("json_lines"), "a.jsonl/c"));
  g_assert_true (lg_format_find_by_ending ("a.NDJSON")->has_typed_cells);
  g_assert_false (lg_format_find_by_ending ("a.csv")->has_typed_cells);
  g_assert_null (lg_format_find_by_ending ("xlsx"));
  g_assert_null (lg_format_find ("unknown"));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/format/text-is-told-by-its-start-and-then-its-name",
                   test_text_is_told_by_its_start_and_then_its_name);
  g_test_add_func ("/format/only-what-can-be-read-is-offered",
                   test_only_what_can_be_read_is_offered);
  return g_test_run ();
}
