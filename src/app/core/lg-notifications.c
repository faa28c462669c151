#include "core/lg-notifications.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "job/sources/lg-notifying.h"
#include "model/results/lg-run-summary.h"
#include "model/results/lg-verdict.h"

#define LONG_JOB_SECONDS 10

/* A source's newer notification replaces its older one. */
static void
send_notification (const char *source, const char *title, const char *body)
{
  g_autoptr (GNotification) notification = g_notification_new (title);
  g_autofree char *id = g_strconcat ("job:", source, NULL);

  g_notification_set_body (notification, body);
  g_application_send_notification (g_application_get_default (), id, notification);
}

static gboolean
notify_failure (const LgConfig *config, const char *name, LgStatus status, gboolean was_stopped,
                const char *body)
{
  g_autofree char *title = NULL;

  if (!lg_config_notifies (config, name, status))
    return FALSE;
  title = status == LG_STATUS_SKIPPED ? g_strdup_printf (_ ("The source “%s” was skipped"), name)
          : was_stopped ? g_strdup_printf (_ ("The source “%s” was stopped"), name)
                        : g_strdup_printf (_ ("The source “%s” failed"), name);
  send_notification (name, title, body);
  return TRUE;
}

void
lg_notify_refused (const LgConfig *config, const char *source, const GError *error)
{
  notify_failure (config, source, LG_STATUS_FAILED, FALSE, error->message);
}

void
lg_notify_finished (const LgConfig *config, GPtrArray *results, double seconds)
{
  const LgResult *only = results->len == 1 ? g_ptr_array_index (results, 0) : NULL;
  g_autofree char *job = NULL;
  g_autofree char *title = NULL;
  g_autofree char *body = NULL;
  g_autoptr (LgRunSummary) summary = lg_run_summary_new (results);
  gboolean told = FALSE;

  for (guint i = 0; i < results->len; i++)
    {
      const LgResult *result = g_ptr_array_index (results, i);

      told = notify_failure (config, result->source, result->status, lg_result_was_stopped (result),
                             result->reason);
    }
  if (seconds < LONG_JOB_SECONDS || results->len == 0 || (only != NULL && told))
    return;
  job = only != NULL ? lg_job_dup_title (only) : g_strdup (_ ("Run All"));
  title = g_strdup_printf (_ ("Finished: %s"), job);
  body = only != NULL ? lg_result_dup_verdict (only) : lg_run_summary_dup_verdict (summary);
  send_notification (NULL, title, body);
}
