/* Times what "Run on N rows" asks of the engine: one rule or guard, on the first 10,000 rows.
 * Usage: bench-preview PROJECT TABLE CODE [EXTRACT]. Prints the median in milliseconds. */
#include <stdlib.h>

#include "job/lg-job.h"

#define N_RUNS 9
#define N_ROWS 10000

static int
compare_times (const void *a, const void *b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

int
main (int argc, char **argv)
{
  g_autoptr (LgRequest) request = NULL;
  gint64 times[N_RUNS];

  if (argc < 4)
    {
      g_printerr ("Usage: bench-preview PROJECT TABLE CODE [EXTRACT]\n");
      return EXIT_FAILURE;
    }
  request = lg_request_new (LG_JOB_DRY_RUN, argv[1]);
  request->only_code = g_strdup (argv[3]);
  request->max_rows = N_ROWS;
  if (argc > 4)
    lg_request_add_file (request, argv[2], argv[4]);
  else
    g_ptr_array_add (request->tables, g_strdup (argv[2]));

  for (guint run = 0; run < N_RUNS; run++)
    {
      g_autoptr (GError) error = NULL;
      gint64 start = g_get_monotonic_time ();
      g_autoptr (LgJob) job = lg_job_run (request, NULL, &error);
      g_autoptr (LgListing) rows =
          job != NULL ? lg_job_list_rows (job, argv[2], NULL, &error) : NULL;

      if (rows == NULL || lg_listing_get_n_rows (rows) != N_ROWS)
        {
          g_printerr ("%s\n", error != NULL ? error->message : "There are too few rows.");
          return EXIT_FAILURE;
        }
      times[run] = g_get_monotonic_time () - start;
    }
  qsort (times, N_RUNS, sizeof *times, compare_times);
  g_print ("%" G_GINT64_FORMAT "\n", times[N_RUNS / 2] / 1000);
  return EXIT_SUCCESS;
}
