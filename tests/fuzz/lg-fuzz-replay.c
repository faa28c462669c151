/* Runs a fuzz target on each file in a folder, as one test case each. */
#include "lg-fuzz.h"

static void
replay (gconstpointer path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *seed = NULL;
  gsize size;

  g_file_get_contents (path, &seed, &size, &error);
  g_assert_no_error (error);
  LLVMFuzzerTestOneInput ((const uint8_t *) seed, size);
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) seeds = NULL;
  guint n_seeds = 0;

  g_test_init (&argc, &argv, NULL);
  LLVMFuzzerInitialize (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  seeds = g_dir_open (argv[1], 0, NULL);
  g_assert_nonnull (seeds);
  for (const char *name; (name = g_dir_read_name (seeds)) != NULL; n_seeds++)
    {
      g_autofree char *test = g_strconcat ("/seeds/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), replay, g_free);
    }
  g_assert_cmpuint (n_seeds, >, 0);
  return g_test_run ();
}
