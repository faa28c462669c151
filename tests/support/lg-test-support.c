#include "lg-test-support.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *scratch_root;

/* SQLite gets this one instead of the C library's. No test outlives a loss of power, so none need
 * wait for the disk. */
int
fdatasync (int fildes)
{
  return 0;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

static void
remove_scratch_root (void)
{
  nftw (scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  g_free (scratch_root);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but leaks in GLib 2.74. */
void
lg_test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
  scratch_root = g_dir_make_tmp ("loadgate-test-XXXXXX", NULL);
  g_assert_nonnull (scratch_root);
  atexit (remove_scratch_root);
}

char *
lg_test_path (const char *name)
{
  g_autofree char *folder = g_build_filename (scratch_root, g_test_get_path (), NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  return g_build_filename (folder, name, NULL);
}

char *
lg_test_write (const char *name, const char *content, gssize length)
{
  g_autoptr (GError) error = NULL;
  char *path = lg_test_path (name);

  /* Writing in place does not wait for the disk, but does not truncate either. */
  remove (path);
  g_file_set_contents_full (path, content, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}

char *
lg_test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *content = NULL;

  g_file_get_contents (path, &content, NULL, &error);
  g_assert_no_error (error);
  return content;
}

char *
lg_test_json (const char *text)
{
  return g_strdelimit (g_strdelimit (g_strdup (text), "'", '"'), "`", '\'');
}

char *
lg_test_sample (const char *relative_path)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "..", "..", "shared", "samples", relative_path, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip ("The shared samples are not beside this checkout");
  return NULL;
}

void
lg_test_assert_contains (const char *place, const char *text, const char *part)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("%s: “%s” is not in “%s”", place, part, text != NULL ? text : "(null)");
}
