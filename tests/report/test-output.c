#include <glib/gstdio.h>
#include <unistd.h>

#include "lg-test-support.h"
#include "report/lg-output.h"
#include "report/lg-sink-private.h"
#include "store/lg-project.h"

static guint
count_files (void)
{
  g_autofree char *path = lg_test_path ("");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static void
assert_content (const char *path, const char *expected)
{
  g_autofree char *content = lg_test_read (path);

  g_assert_cmpstr (content, ==, expected);
}

static LgOutput *
start_writing (const char *path)
{
  LgOutput *output = lg_output_open_for (NULL, path, NULL);

  g_assert_nonnull (output);
  g_assert_true (lg_output_write (output, "new", 3, NULL));
  return output;
}

static void
test_replaces_at_the_end (void)
{
  g_autofree char *path = lg_test_write ("out.csv", "old", -1);
  g_autoptr (LgOutput) output = NULL;
  GStatBuf status;

  umask (022);
  g_assert_no_errno (g_chmod (path, 0660));
  output = start_writing (path);
  assert_content (path, "old");
  g_assert_true (lg_output_finish (output, NULL));
  assert_content (path, "new");
  g_assert_cmpuint (count_files (), ==, 1);
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0660);
}

static void
test_unfinished_leaves_no_trace (void)
{
  g_autofree char *path = lg_test_write ("out.csv", "old", -1);

  lg_output_free (start_writing (path));
  assert_content (path, "old");
  g_assert_cmpuint (count_files (), ==, 1);
}

static void
test_follows_a_link (void)
{
  g_autofree char *target = lg_test_write ("target.csv", "old", -1);
  g_autofree char *link = lg_test_path ("link.csv");
  g_autoptr (LgOutput) output = NULL;

  g_assert_cmpint (symlink (target, link), ==, 0);
  output = start_writing (link);
  g_assert_true (lg_output_finish (output, NULL));
  assert_content (target, "new");
}

static void
test_writes_into_a_pipe (void)
{
  int ends[2];
  char received[4] = "";
  g_autofree char *path = NULL;
  g_autoptr (LgOutput) output = NULL;

  g_assert_cmpint (pipe (ends), ==, 0);
  path = g_strdup_printf ("/dev/fd/%d", ends[1]);
  output = start_writing (path);
  g_assert_true (lg_output_finish (output, NULL));
  g_assert_cmpint (read (ends[0], received, 3), ==, 3);
  g_assert_cmpstr (received, ==, "new");
  close (ends[0]);
  close (ends[1]);
}

static void
test_refuses_bad_paths (void)
{
  g_autofree char *lost = lg_test_path ("nowhere/out.csv");
  g_autoptr (GError) error = NULL;

  g_assert_null (lg_output_open_for (NULL, lost, &error));
  g_assert_error (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE);
  lg_assert_contains (error->message, "nowhere/out.csv”: its folder does not exist");
  g_assert_false (lg_output_check_path (g_get_tmp_dir (), NULL));
  g_assert_false (lg_output_check_path ("", NULL));
}

/* The write fails as the zip is closed or, if it is large, before. Neither may leak. */
static void
test_a_zip_on_a_full_disk (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint n_lines = 1; n_lines <= 100000; n_lines *= 100000)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (LgSink) sink = lg_sink_open (NULL, "/dev/full", LG_SINK_ZIP, NULL, NULL);

      g_assert_true (lg_sink_start_member (sink, "a.csv", NULL));
      for (guint i = 0; i < n_lines; i++)
        g_string_append_printf (lg_sink_get_text (sink), "%u\n", g_rand_int (dice));
      g_assert_cmpint (lg_sink_drain (sink, NULL), ==, n_lines == 1);
      g_assert_false (lg_sink_finish (sink, &error));
      lg_assert_contains (error->message, "No space left");
    }
}

static void
test_never_replaces_a_project (void)
{
  g_autofree char *path = lg_test_path ("a.loadgate");
  g_autoptr (GError) error = NULL;

  lg_project_close (lg_project_create (path, NULL));
  g_assert_null (lg_output_open_for (NULL, path, &error));
  lg_assert_contains (error->message, "would overwrite a project");
}

static void
test_safe_names (void)
{
  static const char *const pairs[][2] = {
    { "Zoë’s feed 2", "Zoë’s feed 2" },
    { "../../etc", "_._.._etc" },
    { "a\\b:c*\n", "a_b_c__" },
    { "-rf", "_rf" },
    { "", "_" },
    { "a\u202eb\u202c", "a_b_" },
  };
  g_autofree char *long_text = g_strnfill (1000, 'x');
  g_autofree char *shortened = lg_output_dup_safe_name (long_text);

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *name = lg_output_dup_safe_name (pairs[i][0]);

      g_assert_cmpstr (name, ==, pairs[i][1]);
    }
  g_assert_cmpuint (strlen (shortened), ==, 80);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/output/replaces-at-the-end", test_replaces_at_the_end);
  g_test_add_func ("/output/unfinished-leaves-no-trace", test_unfinished_leaves_no_trace);
  g_test_add_func ("/output/follows-a-link", test_follows_a_link);
  g_test_add_func ("/output/writes-into-a-pipe", test_writes_into_a_pipe);
  g_test_add_func ("/output/refuses-bad-paths", test_refuses_bad_paths);
  g_test_add_func ("/output/never-replaces-a-project", test_never_replaces_a_project);
  g_test_add_func ("/output/safe-names", test_safe_names);
  g_test_add_func ("/output/a-zip-on-a-full-disk", test_a_zip_on_a_full_disk);
  return g_test_run ();
}
