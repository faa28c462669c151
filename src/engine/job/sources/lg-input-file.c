/* Which file a source's input means. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "job/lg-job-paths.h"

/* 2024-01-31, 2024_01_31 or 20240131, with any time after it; or a month, 2024-01. */
#define DATE_IN_A_NAME                                                                             \
  "(?<!\\d)((?:19|20)\\d\\d)([-_.]?)(0[1-9]|1[0-2])(?:\\2(0[1-9]|[12]\\d|3[01])"                   \
  "(?:[-_T ]?([01]\\d|2[0-3])[-_.:]?([0-5]\\d)(?:[-_.:]?([0-5]\\d))?)?|(?<=[-_]\\d\\d))(?!\\d)"

typedef struct
{
  const char *path;
  gint64 modified;
  char date[sizeof "20240131093000"]; /* the digits of the last one in its path; empty if none */
} Candidate;

static Candidate
describe (const char *path, gsize n_shared, const GRegex *dates)
{
  Candidate candidate = { path, G_MININT64 };
  g_autoptr (GMatchInfo) match = NULL;
  GStatBuf file;

  if (g_stat (path, &file) == 0)
    candidate.modified = file.st_mtim.tv_sec * G_USEC_PER_SEC + file.st_mtim.tv_nsec / 1000;
  for (g_regex_match (dates, path + n_shared, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *digits = g_match_info_expand_references (match, "\\1\\3\\4\\5\\6\\7", NULL);

      g_strlcpy (candidate.date, digits, sizeof candidate.date);
    }
  return candidate;
}

/* A day is neither before nor after one of its times, nor a month one of its days. */
static gboolean
is_named_later (const Candidate *a, const Candidate *b)
{
  return strncmp (a->date, b->date, MIN (strlen (a->date), strlen (b->date))) > 0;
}

/* Of files equally new, the latest by its date wins, and then the last by name. */
static gboolean
replaces (const Candidate *next, const Candidate *newest)
{
  return next->modified != newest->modified ? next->modified > newest->modified
                                            : !is_named_later (newest, next);
}

char *
lg_job_find_input_file (const LgJob *job, const LgInput *input, GError **error)
{
  const char *project = lg_project_get_path (job->project);
  g_autoptr (GPtrArray) files = lg_input_list_files (input, project);
  g_autoptr (GRegex) dates = g_regex_new (DATE_IN_A_NAME, G_REGEX_RAW, 0, NULL);
  g_autofree Candidate *candidates = g_new (Candidate, files->len + 1);
  const Candidate *newest = candidates, *latest;

  if (files->len == 0)
    {
      g_autofree char *path = lg_input_dup_path (input, project);

      lg_job_refuse (error,
                     _ ("No file matches %s, the input of the source “%s” for “%s”. Unfinished "
                        "files and those that Loadgate wrote do not count."),
                     path, job->source->name, input->table);
      return NULL;
    }

  /* A date in the folder that all are in says nothing of one. */
  gsize n_shared = lg_paths_measure_shared_folder (files);
  for (guint i = 0; i < files->len; i++)
    {
      candidates[i] = describe (files->pdata[i], n_shared, dates);
      if (replaces (&candidates[i], newest))
        newest = &candidates[i];
    }
  latest = newest;
  for (guint i = 0; i < files->len; i++)
    if (is_named_later (&candidates[i], latest))
      latest = &candidates[i];
  if (latest != newest)
    {
      g_autofree char *by_time = g_filename_display_name (newest->path);
      g_autofree char *by_name = g_filename_display_name (latest->path);

      lg_job_refuse (error,
                     _ ("The source “%s” cannot tell which file is the newest: %s was changed "
                        "last, but %s has a later date in its name. Move one away, or name the "
                        "file to read."),
                     job->source->name, by_time, by_name);
      return NULL;
    }
  return g_strdup (newest->path);
}
