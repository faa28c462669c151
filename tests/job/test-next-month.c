/* A later file finds its project and its source, and its renamed columns. */
#include "lg-test-desk.h"

#include "job/sources/lg-periods.h"
#include "job/sources/lg-table-guess.h"

#define TABLE                                                                                      \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'name', "          \
  "'required': true}, {'name': 'fee'}]}]"
#define SOURCE(name, strategy, input)                                                              \
  "{'name': '" name "', 'strategy': '" strategy "', 'inputs': [{'table': 't', " input "}]}"

static void
test_a_file_goes_to_its_source (void)
{
  static const struct
  {
    const char *name, *text, *source;
    gboolean is_ambiguous;
  } cases[] = {
    { "x.csv", "Ref,Who,fee\n1,a,2\n", "mapped" },
    { "x.csv", "Ref,Who,fee,loadgate_row,loadgate_reasons\n1,a,2,3,No.\n", "mapped" },
    { "x.csv", "id,first,last,fee\n1,a,b,2\n", "joined" },
    { "north-April-2025.csv", "id,name,fee\n1,a,2\n", "north" },
    { "SOUTH_7.csv", "id,name,fee\n1,a,2\n", "south" },
    { "x.csv", "id,name,fee\n1,a,2\n", "joined", TRUE },
    { "bank-2.txt", "1~a~2\n", "bank" },
    { "gone.csv", "id\n1\n", "gone" },
    { "x.csv", "a,b\n1,2\n", NULL },
  };
  static const char *const sources[] = {
    SOURCE ("gone", "delete", "'file': 'gone.csv'"),
    SOURCE ("mapped", "merge", "'file': 'm.csv', 'map': {'Ref': 'id', 'Who': 'name'}"),
    SOURCE ("joined", "merge",
            "'file': '*.csv', 'transforms': [{'column': 'name', 'at': 'raw', "
            "'expression': 'first || last'}]"),
    SOURCE ("north", "merge", "'file': 'in/north-March-2024.csv'"),
    SOURCE ("south", "merge", "'file': 'south_*.csv'"),
    SOURCE ("bank", "merge", "'file': 'bank-1.txt', 'read': {'separator': '~', 'header_row': 0}"),
    NULL,
  };
  g_autofree char *listed = g_strjoinv (", ", (GStrv) sources);
  g_autofree char *text = g_strconcat (TABLE ", 'sources': [", listed, "]", NULL);
  g_autoptr (LgDesk) desk = lg_desk_new (text);
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = lg_test_write (cases[i].name, cases[i].text, -1);
      LgTableGuess guess;

      g_assert_true (lg_config_guess_table (config, path, NULL, &guess, NULL, NULL));
      g_assert_cmpstr (guess.source, ==, cases[i].source);
      g_assert_cmpint (guess.is_ambiguous, ==, cases[i].is_ambiguous);
    }
}

static void
test_a_file_finds_its_project (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE);
  g_autofree char *junk = lg_test_write ("junk.loadgate", "no project", -1);
  g_autofree char *own = lg_test_write ("own.csv", "May\n\nFee;ID;Name\n2;1;a\n3;2;b\n", -1);
  g_autofree char *other = lg_test_write ("other.csv", "id,name,town,age\n1,a,b,2\n", -1);
  const char *projects[] = { "gone.loadgate", junk, desk->request->project, NULL };

  g_assert_cmpstr (lg_guess_project (projects, own, NULL), ==, projects[2]);
  g_assert_null (lg_guess_project (projects, other, NULL));
}

static guint
rename_column (LgDesk *desk, const char *from, const char *to)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  const LgConfigChange change = { .renames = &(LgRename){ "t", from, to }, .n_renames = 1 };

  g_ptr_array_unref (lg_config_rename_column (config, "t", from, to));
  g_assert_true (lg_project_save_config (project, config, &change, NULL));
  return lg_config_find_table (config, "t")->map->len;
}

static void
test_renaming_remembers_the_header (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE);

  g_assert_cmpuint (rename_column (desk, "name", "Name"), ==, 0);
  g_assert_cmpuint (rename_column (desk, "Name", "supplier"), ==, 1);
  g_assert_cmpuint (rename_column (desk, "supplier", "payee"), ==, 2);
  lg_assert_test (desk, "id,name,fee\n1,a,2\n", "passed");
  lg_assert_test (desk, "id,payee,fee\n1,a,2\n", "passed");
  desk->request->read->header_row = 0;
  lg_assert_test (desk, "1,a,2\n", "passed");
  g_assert_cmpuint (rename_column (desk, "payee", "name"), ==, 2);
}

static void
test_names_give_periods (void)
{
  static const struct
  {
    const char *name;
    guint period;
  } cases[] = {
    { "in/spend-2024-03.csv", 20240300 },
    { "x20240131.csv", 20240131 },
    { "Spend March 2024.xlsx", 20240300 },
    { "3 Okt 2024.csv", 20241000 },
    { "sept-24.csv", 240900 },
    { "31.01.2024.csv", 20240131 },
    { "03_2024.csv", 20240300 },
    { "03-04-2024.csv", 0 },
    { "market-12345.csv", 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpuint (lg_file_name_get_period (cases[i].name), ==, cases[i].period);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/next-month/a-file-goes-to-its-source", test_a_file_goes_to_its_source);
  g_test_add_func ("/next-month/a-file-finds-its-project", test_a_file_finds_its_project);
  g_test_add_func ("/next-month/renaming-remembers-the-header", test_renaming_remembers_the_header);
  g_test_add_func ("/next-month/names-give-periods", test_names_give_periods);
  return g_test_run ();
}
