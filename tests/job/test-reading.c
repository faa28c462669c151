/* What a job makes of an extract with the help of its table: cut files, hidden rows, spellings,
 * and which file a glob takes. */
#include "lg-test-desk.h"

#include "model/lg-config-json.h"

#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <utime.h>

#define TABLE(key, columns) "'tables': [{'name': 't', 'key': [" key "], 'columns': [" columns "]}]"
#define TEXT(name) "{'name': '" name "'}"
#define TYPED(name, type) "{'name': '" name "', 'type': '" type "'}"

static void
test_cut_value (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (
      "'id'", TEXT ("id") "," TYPED ("n", "decimal") "," TYPED ("d", "date") "," TEXT ("s")));

  lg_assert_save (desk, "id,n,d,s\na,1234,,\nb,12345,2024-01-15,Ann Lee\n", "passed +2 ~0 -0");
  lg_assert_save (desk, "id,n\na,1234\nb,12", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_save (desk, "id,n\na,1234\nb,", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_save (desk, "id,d\na,\nb,2024-01-1", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_save (desk, "id,s\na,\nb,Ann ", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_rows (desk, "SELECT * FROM t WHERE id = 'b'", "b,12345,2024-01-15,Ann Lee");

  /* What is left of the last number is no decimal comma. */
  lg_assert_save (desk, "id;n\nc;1,234\nb;12,3", "failed +0 ~0 -0 type:n@2 structure:cut_off@3");

  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "id,n\na,1234\nb,12", "failed +0 ~0 -1 key:unreadable structure:cut_off@3");
  lg_assert_rows (desk, "SELECT id, n FROM t", "a,1234 b,12345");

  lg_assert_save (desk, "id,n\nb,\"1234\"", "passed +0 ~1 -0");
  lg_assert_save (desk, "id,n\nb,123\n", "passed +0 ~1 -0");
  lg_assert_save (desk, "id,n\nb,99", "passed +0 ~1 -0");
  lg_assert_save (desk, "id,n\nb,99.0", "passed +0 ~0 -0");
}

static void
test_cut_key (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'id'", TEXT ("s") "," TYPED ("id", "integer")));

  lg_assert_save (desk, "s,id\nx,1\ny,123\nz,7\n", "passed +3 ~0 -0");
  lg_assert_save (desk, "s,id\nz,7\ny,12", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_save (desk, "s,id\nz,7\ny,1", "partial +0 ~0 -0 structure:cut_off@3");
  lg_assert_save (desk, "s,id\nx,1\nnew,1", "partial +0 ~0 -0 structure:cut_off@3");
  desk->request->strategy = LG_STRATEGY_REPLACE;
  lg_assert_save (desk, "s,id\nz,7\nnew,1", "failed +0 ~0 -2 key:unreadable structure:cut_off@3");
  lg_assert_rows (desk, "SELECT * FROM t ORDER BY id", "x,1 z,7 y,123");

  lg_assert_save (desk, "s,id\nx,1", "passed +0 ~0 -0");
  lg_assert_save (desk, "s,id\nnew,1", "passed +0 ~1 -0");
  lg_assert_save (desk, "s,id\ny,123\nw,12", "passed +1 ~0 -0");
}

static void
test_stored_keys_show_records (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'id'", TEXT ("id") "," TEXT ("s")));
  const char *swallowing = "id,s\nann,\"x\nbob,5\"\ncy,z\n";
  g_autofree char *refusal = NULL;

  lg_assert_test (desk, swallowing, "passed");
  lg_assert_save (desk, "id,s\nann,\nbob,y\n", "passed +2 ~0 -0");
  lg_assert_test (desk, swallowing, "partial structure:bad_quote@2");

  lg_assert_test (desk, "Staff,\nid,s\nbob,y\n", "passed");
  refusal = lg_desk_run (desk, LG_MODE_SAVE, "ann,\nid,s\nbob,y\n");
  lg_assert_contains (refusal, "row 1: this looks like data");
}

static void
test_types_show_a_real_cell (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'id'", TYPED ("id", "integer") "," TEXT ("s")));

  lg_assert_save (desk, "id,s\n1,\"pairs\nred,green\nblue,grey\"\n", "passed +1 ~0 -0");
}

static void
test_decimal_commas_in_other_columns (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (
      "'id'", TEXT ("id") "," TYPED ("n", "decimal") "," TYPED ("i", "integer") "," TEXT ("s")));

  lg_assert_test (desk, "id;n;i;s\na;1.200;1;x\nb;5;1,000;x\n", "passed");
  lg_assert_test (desk, "id;n;i;s\na;1.200;1;4,50\nb;5;1;3\n", "partial type:n@2");
  lg_assert_test (desk, "id;n;i;s\na;1,5;1;x\nb;5;1,000;x\n", "partial type:i@3");
  lg_assert_test (desk, "id;n;i;s\na;1.200;1;4,50\nb;5.5;1;3\n", "passed");
  lg_assert_test (desk, "id;n;i;s\na;1.200;1;4,50\nb;5;1;3.5\nc;5;1;2.5\n", "passed");
}

static LgDesk *
new_desk_with_glob (void)
{
  return lg_desk_new (TABLE (
      "'id'",
      TEXT ("id")) ", 'sources': [{'name': 's', 'inputs': [{'table': 't', 'file': '*in*'}]}]");
}

static char *
write_at (const char *name, time_t modified)
{
  char *path = lg_test_write (name, "id\na\n", -1);

  g_assert_cmpint (g_utime (path, &(struct utimbuf){ modified, modified }), ==, 0);
  return path;
}

static char *
run_source (LgDesk *desk)
{
  lg_desk_use_source (desk, "s");
  return lg_desk_run (desk, LG_MODE_TEST, NULL);
}

static void
assert_reads_file (LgDesk *desk, const char *name)
{
  lg_assert_text (run_source (desk), "passed");
  g_assert_true (g_str_has_suffix (lg_desk_get_table (desk, 0)->file, name));
}

static void
test_glob_skips_what_is_no_extract (void)
{
  static const char *const names[] = { "in.csv.part", "~$in.xlsx", "in.csv~", "in.TMP",
                                       "in.rejected.csv" };
  g_autoptr (LgDesk) desk = new_desk_with_glob ();
  g_autofree char *refusal = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_free (write_at (names[i], 2));
  refusal = run_source (desk);
  lg_assert_contains (refusal, "No file matches");
  g_free (write_at ("in.csv", 1));
  assert_reads_file (desk, "in.csv");
}

static void
test_glob_minds_dates_in_names (void)
{
  static const char *const pairs[][2] = {
    { "in-2024-01-31.csv", "in-2024-02-01.csv" },
    { "z-in-20231231.csv", "a-in-20240101.csv" },
    { "in-2024-01.csv", "in-2024-02.csv" },
    { "in-2024-01-31T0900.csv", "in-2024-01-31T1700.csv" },
  };
  g_autoptr (LgDesk) desk = new_desk_with_glob ();

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *earlier = write_at (pairs[i][0], 2);
      g_autofree char *later = write_at (pairs[i][1], 1);
      g_autofree char *refusal = run_source (desk);

      lg_assert_contains (refusal, pairs[i][0]);
      lg_assert_contains (refusal, pairs[i][1]);
      g_free (write_at (pairs[i][1], 2));
      assert_reads_file (desk, pairs[i][1]);
      g_unlink (earlier);
      g_unlink (later);
    }
}

static void
test_glob_skips_own_output (void)
{
  g_autoptr (LgDesk) desk = new_desk_with_glob ();
  g_autoptr (LgDesk) other = new_desk_with_glob ();
  g_autofree char *extract = write_at ("in-1.csv", 1);
  g_autofree char *accepted = lg_test_path ("in-2.csv");
  g_autofree char *rejected = lg_test_path ("in-3.csv");

  if (setxattr (extract, "user.test", "1", 1, 0) != 0)
    {
      g_test_skip ("The scratch folder has no extended attributes.");
      return;
    }
  assert_reads_file (desk, "in-1.csv");
  g_assert_true (lg_job_export (desk->job, NULL, LG_EXPORT_ACCEPTED, accepted, NULL, NULL));
  g_assert_true (lg_job_export (desk->job, NULL, LG_EXPORT_REJECTED, rejected, NULL, NULL));
  assert_reads_file (desk, "in-1.csv");
  assert_reads_file (other, "in-2.csv");
}

static void
test_a_transform_hides_no_lost_digits (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (
      "'id'",
      TEXT ("id") "," TYPED (
          "n", "integer")) ", 'sources': [{'name': 's', 'inputs': [{'table': 't', 'file': 's.csv', "
                           "'transforms': [{'column': 'n', 'expression': 'n + 1'}]}]}]");

  lg_desk_use_source (desk, "s");
  lg_assert_test (desk, "id,n\na,1e3\nb,4.00638E+12\n", "partial type:n@3");
}

static void
test_a_pattern_with_two_meanings_is_not_saved (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}], 'rules': "
                   "[{'code': 'short', 'kind': 'pattern', 'column': 'id', 'pattern': 'a'}]}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  LgRule *rule = lg_config_find_table (config, "t")->rules->pdata[0];
  g_autoptr (GError) error = NULL;

  g_free (LG_PATTERN_RULE (rule)->pattern);
  LG_PATTERN_RULE (rule)->pattern = g_strdup ("a{,3}");
  g_assert_false (lg_project_save_config (project, config, NULL, &error));
  lg_assert_contains (error->message, "“short”: In the pattern a{,3}");

  /* A project that has it already opens, and can be edited. */
  g_assert_true (lg_config_validate (config, NULL));
  g_assert_true (lg_config_check_new_patterns (config, config, NULL));
}

static void
test_an_earlier_package_opens_with_what_jobs_refuse (void)
{
  static const char *const rules[] = { "'kind': 'pattern', 'column': 'id', 'pattern': 'a{,3}'",
                                       "'kind': 'sql', 'invalid_when': 'ln(id) > 1'" };

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autoptr (LgDesk) desk = lg_desk_new ("'tables': []");
      g_autoptr (LgProject) project = lg_desk_open (desk);
      g_autofree char *members =
          g_strdup_printf ("{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': "
                           "[{'name': 'id'}], 'rules': [{'code': 'r', %s}]}]}",
                           rules[i]);
      g_autofree char *json = lg_test_json (members);
      g_autoptr (LgConfig) config = lg_config_from_text (json, "test", NULL);
      g_autofree char *line = NULL;

      g_assert_false (lg_project_save_config (project, config, NULL, NULL));
      g_assert_true (
          lg_project_save_config (project, config, &(LgConfigChange){ .is_package = TRUE }, NULL));
      line = lg_desk_run (desk, LG_MODE_TEST, "id\n1\n");
      g_assert_true (g_str_has_prefix (line, "refused") || g_str_has_prefix (line, "failed"));
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/reading/cut-value", test_cut_value);
  g_test_add_func ("/reading/cut-key", test_cut_key);
  g_test_add_func ("/reading/stored-keys-show-records", test_stored_keys_show_records);
  g_test_add_func ("/reading/types-show-a-real-cell", test_types_show_a_real_cell);
  g_test_add_func ("/reading/decimal-commas-in-other-columns",
                   test_decimal_commas_in_other_columns);
  g_test_add_func ("/reading/glob-skips-what-is-no-extract", test_glob_skips_what_is_no_extract);
  g_test_add_func ("/reading/glob-minds-dates-in-names", test_glob_minds_dates_in_names);
  g_test_add_func ("/reading/glob-skips-own-output", test_glob_skips_own_output);
  g_test_add_func ("/reading/a-transform-hides-no-lost-digits",
                   test_a_transform_hides_no_lost_digits);
  g_test_add_func ("/reading/a-pattern-with-two-meanings-is-not-saved",
                   test_a_pattern_with_two_meanings_is_not_saved);
  g_test_add_func ("/reading/an-earlier-package-opens-with-what-jobs-refuse",
                   test_an_earlier_package_opens_with_what_jobs_refuse);
  return g_test_run ();
}
