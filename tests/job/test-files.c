/* Which table a file is for, the source that is made from it, and when that source notifies. */
#include "lg-test-desk.h"

#include "job/sources/lg-new-source.h"
#include "job/sources/lg-notifying.h"
#include "job/sources/lg-table-guess.h"

#define CONFIG                                                                                     \
  "'tables': [{'name': 'people', 'key': ['id'], 'map': {'Surname': 'name'}, 'columns': [{'name': " \
  "'id'}, {'name': 'name'}, {'name': 'town'}]}, {'name': 'parts', 'key': ['code'], 'read': "       \
  "{'separator': '|'}, 'columns': [{'name': 'code'}, {'name': 'name'}, {'name': 'price'}]}], "     \
  "'sources': [{'name': 'people', 'notify': false, 'inputs': [{'table': 'people', 'file': "        \
  "'p.csv', 'read': {'separator': ';'}}]}, {'name': 'shop', 'inputs': [{'table': 'parts', "        \
  "'file': 's.csv'}]}]"

static LgConfig *
load_config (LgDesk *desk)
{
  return lg_request_load_config (desk->request, NULL);
}

static void
test_headers_choose_the_table (void)
{
  static const struct
  {
    const char *text;
    LgTableGuess guess;
  } cases[] = {
    { "ID,Name,Town\n1,a,b\n", { "people" } },
    { "code|name|price\n1|a|2\n", { "parts" } },
    { "Surname,town\na,b\n", { "people" } },
    { "id,a,b,c,d,e,f\n1,2,3,4,5,6,7\n", { "people" } }, /* the key is enough */
    { "town,a,b,c,d,e,f\n1,2,3,4,5,6,7\n", { "people", .is_foreign = TRUE } },
    { "a,b\n1,2\n", { .is_foreign = TRUE } },
    { "loser,survivor\n1,2\n", { .strategy = LG_STRATEGY_BULK_MERGE } },
    { "From,To\n1,2\n", { .strategy = LG_STRATEGY_REPOINT } },
    { "id,name,from,to\n1,a,2,3\n", { "people" } },
  };
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG);
  g_autoptr (LgConfig) config = load_config (desk);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = lg_test_write ("in.csv", cases[i].text, -1);
      LgTableGuess guess;

      g_assert_true (lg_config_guess_table (config, path, NULL, &guess, NULL, NULL));
      g_assert_cmpstr (guess.table, ==, cases[i].guess.table);
      g_assert_cmpint (guess.is_foreign, ==, cases[i].guess.is_foreign);
      g_assert_cmpint (guess.strategy, ==, cases[i].guess.strategy);
      g_assert_false (guess.is_bundle);
    }
}

static void
test_an_encoding_is_asked_for_and_then_used (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG);
  g_autoptr (LgConfig) config = load_config (desk);
  g_autofree char *path = lg_test_write ("in.csv", "id,name,town\n1,Ren\xE9,x\n", -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgReadSettings) western = lg_read_settings_new ();
  LgTableGuess guess;

  western->encoding = g_strdup ("windows-1252");
  g_assert_false (lg_config_guess_table (config, path, NULL, &guess, NULL, &error));
  g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING);
  g_assert_true (lg_config_guess_table (config, path, western, &guess, NULL, NULL));
  g_assert_cmpstr (guess.table, ==, "people");
}

static void
test_a_sources_read_settings_have_the_last_word (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG);
  g_autoptr (LgConfig) config = load_config (desk);

  g_assert_cmpstr (lg_config_find_read_settings (config, "people", "people")->separator, ==, ";");
  g_assert_cmpstr (lg_config_find_read_settings (config, "people", "parts")->separator, ==, "|");
  g_assert_null (lg_config_find_read_settings (config, NULL, "people")->separator);
  g_assert_null (lg_config_find_read_settings (config, NULL, "gone"));
}

static void
test_a_checked_file_becomes_a_source (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG);
  g_autoptr (LgConfig) config = load_config (desk);
  const LgSource *source;
  const LgInput *input;

  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_desk_add (desk, "people", "id,name,town\n1,a,b\n");
  lg_assert_test (desk, NULL, "passed");
  source = lg_config_add_source_for (config, lg_job_get_result (desk->job), desk->path);
  g_assert_true (lg_config_find_source (config, "people_2") == source);
  g_assert_cmpint (source->strategy, ==, LG_STRATEGY_REPLACE);
  g_assert_cmpuint (source->inputs->len, ==, 1);
  input = source->inputs->pdata[0];
  g_assert_cmpstr (input->table, ==, "people");
  g_assert_cmpstr (input->file, ==, "extract-0.csv");
  g_assert_true (lg_config_validate (config, NULL));
}

static void
test_only_files_below_the_project_are_named_from_it (void)
{
  lg_assert_text (lg_project_dup_relative_path ("/a/p.loadgate", "/a/in/x.csv"), "in/x.csv");
  lg_assert_text (lg_project_dup_relative_path ("/a/p.loadgate", "/ab/x.csv"), "/ab/x.csv");
  lg_assert_text (lg_project_dup_relative_path ("/p.loadgate", "/x.csv"), "x.csv");
}

static void
test_a_failure_notifies_unless_its_source_says_not_to (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (CONFIG);
  g_autoptr (LgConfig) config = load_config (desk);

  g_assert_true (lg_config_notifies (config, "shop", LG_STATUS_FAILED));
  g_assert_true (lg_config_notifies (config, "shop", LG_STATUS_SKIPPED));
  g_assert_true (lg_config_notifies (NULL, "people", LG_STATUS_FAILED));
  g_assert_false (lg_config_notifies (config, "shop", LG_STATUS_PARTIAL));
  g_assert_false (lg_config_notifies (config, "people", LG_STATUS_FAILED));
  g_assert_false (lg_config_notifies (config, NULL, LG_STATUS_FAILED));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/files/headers-choose-the-table", test_headers_choose_the_table);
  g_test_add_func ("/files/an-encoding-is-asked-for-and-then-used",
                   test_an_encoding_is_asked_for_and_then_used);
  g_test_add_func ("/files/a-sources-read-settings-have-the-last-word",
                   test_a_sources_read_settings_have_the_last_word);
  g_test_add_func ("/files/a-checked-file-becomes-a-source", test_a_checked_file_becomes_a_source);
  g_test_add_func ("/files/only-files-below-the-project-are-named-from-it",
                   test_only_files_below_the_project_are_named_from_it);
  g_test_add_func ("/files/a-failure-notifies-unless-its-source-says-not-to",
                   test_a_failure_notifies_unless_its_source_says_not_to);
  return g_test_run ();
}
