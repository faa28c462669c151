/* Times what "Run on N rows" asks of the engine: one rule or guard, on the first 10,000 rows.
 * Usage: bench-preview PROJECT TABLE CODE [EXTRACT]. The runs share what they read of the stored
 * rows, as in the editor. Prints the median, and the first run, which has to read it. */
#include <stdlib.h>
#include <time.h>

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
  gint64 times[N_RUNS], cpu_times[N_RUNS], first, first_cpu;

  if (argc < 4)
    {
      g_printerr ("Usage: bench-preview PROJECT TABLE CODE [EXTRACT]\n");
      return EXIT_FAILURE;
    }
  request = lg_request_new (LG_JOB_DRY_RUN, argv[1]);
  request->only_code = g_strdup (argv[3]);
  request->max_rows = N_ROWS;
  request->stored_cache = lg_stored_cache_new ();
  if (argc > 4)
    lg_request_add_file (request, argv[2], argv[4]);
  else
    g_ptr_array_add (request->tables, g_strdup (argv[2]));

  for (guint run = 0; run < N_RUNS; run++)
    {
      g_autoptr (GError) error = NULL;
      clock_t cpu_start = clock ();
      gint64 start = g_get_monotonic_time ();
      g_autoptr (LgJob) job = lg_job_run (request, NULL, &error);
      g_autoptr (LgListing) rows =
          job != NULL ? lg_job_list_rows (job, argv[2], NULL, &error) : NULL;

      if (rows == NULL || lg_listing_get_n_rows (rows) != N_ROWS)
        {
          g_printerr ("%s\n", error != NULL ? error->message : "There are too few rows.");
          return EXIT_FAILURE;
        }
      times[run] = (g_get_monotonic_time () - start) / 1000;
      cpu_times[run] = (clock () - cpu_start) / (CLOCKS_PER_SEC / 1000);
    }
  first = times[0];
  first_cpu = cpu_times[0];
  qsort (cpu_times, N_RUNS, sizeof *cpu_times, compare_times);
  qsort (times, N_RUNS, sizeof *times, compare_times);
  g_print ("%d ms (%d of CPU); the first %d ms (%d of CPU)\n", (int) times[N_RUNS / 2],
           (int) cpu_times[N_RUNS / 2], (int) first, (int) first_cpu);
  return EXIT_SUCCESS;
}
