/* An extract that changes or vanishes while a job runs. The job's progress reports set the moment,
 * so every run is the same. */
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "lg-test-desk.h"

#define N_ROWS 4000 /* wide enough for several batches */
#define TABLE "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}]}]"
#define STORED "SELECT count(*), count(DISTINCT v), substr(min(v), 1, 1) FROM t"

typedef struct
{
  const char *name;
  void (*strike) (const char *path);
  gboolean spoils; /* the file that the job has open */
} Mishap;

typedef struct
{
  const Mishap *mishap;
  char *path;
  int countdown;
} Trap;

static char *
dup_extract (char letter)
{
  g_autofree char *value = g_strnfill (200, letter);
  GString *csv = g_string_new ("id,v\n");

  for (guint i = 0; i < N_ROWS; i++)
    g_string_append_printf (csv, "%u,%s\n", i, value);
  return g_string_free (csv, FALSE);
}

static void
put (const char *path, const char *mode, const char *text)
{
  FILE *file = fopen (path, mode);

  g_assert_nonnull (file);
  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_no_errno (fclose (file));
}

static void
cut_short (const char *path)
{
  g_assert_no_errno (truncate (path, 5000));
}

static void
append (const char *path)
{
  put (path, "a", "late,b\n");
}

static void
rewrite_at_the_same_size (const char *path)
{
  g_autofree char *csv = dup_extract ('b');

  put (path, "r+", csv);
}

static void
remove_file (const char *path)
{
  g_assert_no_errno (g_unlink (path));
}

static void
replace (const char *path)
{
  remove_file (path);
  put (path, "w", "id,v\n1,b\n");
}

static const Mishap mishaps[] = {
  { "cut-short", cut_short, .spoils = TRUE },
  { "appended-to", append, .spoils = TRUE },
  { "rewritten", rewrite_at_the_same_size, .spoils = TRUE },
  { "removed", remove_file },
  { "replaced", replace },
};

static void
count_down (const LgProgress *progress, gpointer data)
{
  Trap *trap = data;

  if (trap->countdown-- == 0)
    trap->mishap->strike (trap->path);
}

/* Rows that were not judged must not be exported as accepted. */
static void
assert_export_is_true_or_absent (LgDesk *desk, const char *csv, const Mishap *mishap)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lg_test_path ("accepted.csv");
  gboolean written = lg_job_export (desk->job, "t", LG_EXPORT_ACCEPTED_AS_SENT, path, NULL, &error);

  g_assert_cmpint (written, ==, !mishap->spoils);
  g_assert_cmpint (g_file_test (path, G_FILE_TEST_EXISTS), ==, written);
  if (written)
    {
      g_autofree char *exported = lg_test_read (path);

      g_assert_true (g_str_equal (exported, csv));
    }
  else
    g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_CHANGED);
}

static void
test_saves_the_file_as_opened_or_nothing (gconstpointer data)
{
  const Mishap *mishap = data;
  g_autofree char *csv = dup_extract ('a');
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE);
  guint n_refused = 0;

  for (int moment = 0;; moment++)
    {
      g_autofree char *path = lg_test_write ("extract.csv", csv, -1);
      Trap trap = { mishap, path, moment };

      /* A write in the same tick of the clock would leave the file's time as it is. */
      g_assert_no_errno (g_utime (path, &(struct utimbuf){ 1, 1 }));
      lg_request_add_file (desk->request, "t", path);
      desk->request->n_threads = 1;
      desk->request->progress = count_down;
      desk->request->progress_data = &trap;

      g_autofree char *outcome = lg_desk_run (desk, LG_MODE_SAVE, NULL);
      /* The checksum is read after the last report, so the latest moment is after the job. */
      if (trap.countdown >= 0)
        {
          g_assert_nonnull (desk->job);
          mishap->strike (path);
        }
      if (desk->job != NULL)
        break;
      lg_assert_contains (outcome, "extract.csv changed while it was being read");
      lg_assert_rows (desk, STORED, "0,0,-");
      n_refused++;
    }
  g_assert_cmpint (n_refused > 1, ==, mishap->spoils);
  lg_assert_rows (desk, STORED, G_STRINGIFY (N_ROWS) ",1,a");
  lg_assert_rows (desk, "SELECT count(*) FROM lg_jobs", "1");
  assert_export_is_true_or_absent (desk, csv, mishap);
}

static void
test_a_save_is_refused_unless_all_is_as_checked (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autofree char *path = lg_test_write ("checked.csv", "id,v\n1,a\n", -1);
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_DRY_RUN, desk->path);
  g_autoptr (GError) error = NULL;

  lg_request_add_file (request, "t", path);
  request->expected_version = lg_project_dup_version (project, NULL);

  g_autoptr (LgJob) check = lg_job_run (request, NULL, NULL);
  request->checked = lg_result_ref (lg_job_get_result (check));
  request->kind = LG_JOB_RUN;
  request->mode = LG_MODE_SAVE;

  g_autoptr (LgJob) save = lg_job_run (request, NULL, NULL);
  g_assert_true (lg_job_get_result (save)->saved);
  lg_assert_save (desk, "id,v\n1,b\n", "passed +0 ~1 -0");
  g_assert_null (lg_job_run (request, NULL, &error));
  g_assert_error (error, LG_JOB_ERROR, LG_JOB_ERROR_OUTDATED);

  g_clear_error (&error);
  g_clear_pointer (&request->expected_version, g_free);
  put (path, "a", "2,a\n");
  g_assert_null (lg_job_run (request, NULL, &error));
  g_assert_error (error, LG_JOB_ERROR, LG_JOB_ERROR_OUTDATED);
  lg_assert_rows (desk, "SELECT * FROM t", "1,b");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (mishaps); i++)
    {
      g_autofree char *name = g_strconcat ("/unsteady-extract/", mishaps[i].name, NULL);

      g_test_add_data_func (name, &mishaps[i], test_saves_the_file_as_opened_or_nothing);
    }
  g_test_add_func ("/unsteady/as-checked", test_a_save_is_refused_unless_all_is_as_checked);
  return g_test_run ();
}
