#include "job/sources/lg-due.h"
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>

/* No table has this name. Its state belongs to job 0, so undoing a run does not make it due again.
 */
#define OWNER "lg_schedule"

static GArray *
load_numbers (LgProject *project, const char *kind, const char *subject, GError **error)
{
  g_autofree char *name = lg_state_dup_name (OWNER, kind, subject);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GBytes) bytes = NULL;

  if (!lg_state_load (project, name, &bytes, error))
    return NULL;
  if (bytes != NULL)
    g_array_append_vals (numbers, g_bytes_get_data (bytes, NULL),
                         g_bytes_get_size (bytes) / sizeof (gint64));
  return g_steal_pointer (&numbers);
}

static gboolean
save_numbers (LgProject *project, const char *kind, const char *subject, gconstpointer numbers,
              guint n_numbers, GError **error)
{
  g_autofree char *name = lg_state_dup_name (OWNER, kind, subject);
  g_autoptr (GBytes) bytes = g_bytes_new (numbers, n_numbers * sizeof (gint64));

  return lg_state_save (project, 0, name, bytes, TRUE, error);
}

static gboolean
has_run (LgProject *project, const char *source, gint64 time, gboolean *answer, GError **error)
{
  g_autoptr (GArray) last = load_numbers (project, "last", source, error);

  *answer = last != NULL && last->len > 0 && g_array_index (last, gint64, 0) >= time;
  return last != NULL;
}

gboolean
lg_due_find (LgProject *project, const LgSource *source, gint64 now, gint64 *time, GError **error)
{
  gboolean is_done;

  *time = lg_schedule_find_latest (source->schedule, now);
  if (!has_run (project, source->name, *time, &is_done, error))
    return FALSE;
  if (is_done)
    *time = 0;
  return TRUE;
}

gboolean
lg_due_check_not_run (LgProject *project, const LgRequest *request, GError **error)
{
  gboolean is_done = FALSE;

  if (request->due_at != 0 && !has_run (project, request->source, request->due_at, &is_done, error))
    return FALSE;
  if (is_done)
    g_set_error (error, LG_JOB_ERROR, LG_JOB_ERROR_NOT_DUE, _ ("“%s” has just been run."),
                 request->source);
  return !is_done;
}

gboolean
lg_due_note_run (LgProject *project, const LgRequest *request, const LgResult *result,
                 GError **error)
{
  g_autoptr (GArray) unseen = NULL;

  if (request->due_at == 0)
    return TRUE;
  if (!save_numbers (project, "last", request->source, &request->due_at, 1, error))
    return FALSE;
  if (result->status < LG_STATUS_SKIPPED)
    return TRUE;
  if ((unseen = load_numbers (project, "unseen", "", error)) == NULL)
    return FALSE;
  g_array_append_val (unseen, result->job);
  return save_numbers (project, "unseen", "", unseen->data, unseen->len, error);
}

GArray *
lg_due_list_unseen (LgProject *project, GError **error)
{
  return load_numbers (project, "unseen", "", error);
}

gboolean
lg_due_mark_seen (LgProject *project, gint64 first, gint64 last, GError **error)
{
  g_autoptr (GArray) unseen = NULL;

  if (!lg_project_begin_write (project, error))
    return FALSE;
  unseen = load_numbers (project, "unseen", "", error);
  for (guint i = unseen != NULL ? unseen->len : 0; i-- > 0;)
    if (g_array_index (unseen, gint64, i) >= first && g_array_index (unseen, gint64, i) <= last)
      g_array_remove_index (unseen, i);

  gboolean ok =
      unseen != NULL && save_numbers (project, "unseen", "", unseen->data, unseen->len, error);
  return lg_project_end (project, ok, error);
}
