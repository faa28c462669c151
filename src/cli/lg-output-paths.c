#include "lg-output-paths.h"

#include <glib/gstdio.h>

#include "lg-cli.h"
#include "report/lg-output.h"

gboolean
lg_cli_is_same_file (gconstpointer a, gconstpointer b)
{
  g_autofree char *full_a = g_canonicalize_filename (a, NULL);
  g_autofree char *full_b = g_canonicalize_filename (b, NULL);
  GStatBuf status_a;
  GStatBuf status_b;

  /* Any number of outputs may go to one device, such as /dev/null. */
  if (g_stat (a, &status_a) == 0 && g_stat (b, &status_b) == 0)
    return S_ISREG (status_a.st_mode) && status_a.st_dev == status_b.st_dev
           && status_a.st_ino == status_b.st_ino;
  return g_str_equal (full_a, full_b);
}

gboolean
lg_cli_check_output (const char *output, const GPtrArray *inputs, GError **error)
{
  for (guint i = 0; i < inputs->len; i++)
    {
      const char *input = g_ptr_array_index (inputs, i);

      if (!lg_cli_is_same_file (output, g_str_equal (input, "-") ? "/dev/stdin" : input))
        continue;
      return lg_fail (
          error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
          _ ("Writing “%s” would overwrite a file that this command reads. Choose another name."),
          output);
    }
  return lg_output_check_path (output, error);
}
