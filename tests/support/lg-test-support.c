#include "lg-test-support.h"

#include <locale.h>
#include <string.h>

void
lg_test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

char *
lg_test_path (const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (g_get_user_data_dir (), 0700), ==, 0);
  return g_build_filename (g_get_user_data_dir (), name, NULL);
}

char *
lg_test_write (const char *name, const char *content, gssize length)
{
  g_autoptr (GError) error = NULL;
  char *path = lg_test_path (name);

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
  g_autofree char *path
      = g_test_build_filename (G_TEST_DIST, "..", "..", "shared", "samples", relative_path, NULL);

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
