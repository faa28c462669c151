#include "job/state/lg-time-limit-private.h"

#include <glib/gi18n-lib.h>

struct _LgTimeLimit
{
  guint seconds;
  gint64 deadline; /* monotonic */
  GCancellable *own;
  GCancellable *outer;
  gulong handler;
  GThread *thread;

  GMutex lock; /* of all that follows */
  GCond ended;
  gboolean has_ended;
  gboolean is_reached;
  LgStage stage;
  const char *table;
  const char *code;
};

static gpointer
wait_for_deadline (gpointer data)
{
  LgTimeLimit *limit = data;

  g_mutex_lock (&limit->lock);
  while (!limit->has_ended && !limit->is_reached)
    limit->is_reached = !g_cond_wait_until (&limit->ended, &limit->lock, limit->deadline);
  g_mutex_unlock (&limit->lock);
  g_cancellable_cancel (limit->own);
  return NULL;
}

static void
pass_on_cancel (GCancellable *outer, gpointer own)
{
  g_cancellable_cancel (own);
}

LgTimeLimit *
lg_time_limit_new (guint seconds, GCancellable *outer)
{
  LgTimeLimit *limit = g_new0 (LgTimeLimit, 1);

  limit->seconds = seconds;
  limit->deadline = g_get_monotonic_time () + seconds * G_TIME_SPAN_SECOND;
  limit->own = g_cancellable_new ();
  if (outer != NULL)
    {
      limit->outer = g_object_ref (outer);
      limit->handler = g_cancellable_connect (outer, G_CALLBACK (pass_on_cancel), limit->own, NULL);
    }
  g_mutex_init (&limit->lock);
  g_cond_init (&limit->ended);
  limit->thread = g_thread_new ("lg-time-limit", wait_for_deadline, limit);
  return limit;
}

void
lg_time_limit_free (LgTimeLimit *limit)
{
  g_mutex_lock (&limit->lock);
  limit->has_ended = TRUE;
  g_cond_signal (&limit->ended);
  g_mutex_unlock (&limit->lock);
  g_thread_join (limit->thread);
  g_cancellable_disconnect (limit->outer, limit->handler);
  g_clear_object (&limit->outer);
  g_object_unref (limit->own);
  g_cond_clear (&limit->ended);
  g_mutex_clear (&limit->lock);
  g_free (limit);
}

GCancellable *
lg_time_limit_get_cancellable (const LgTimeLimit *limit)
{
  return limit->own;
}

void
lg_time_limit_note_progress (LgTimeLimit *limit, const LgProgress *progress)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&limit->lock);

  if (limit->is_reached)
    return;
  limit->stage = progress->stage;
  limit->table = progress->table;
}

void
lg_time_limit_blame (LgTimeLimit *limit, const char *table, const char *code)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&limit->lock);

  if (!limit->is_reached || limit->code != NULL)
    return;
  limit->table = table;
  limit->code = code;
}

static char *
dup_duration (guint seconds)
{
  if (seconds % 60 != 0)
    return g_strdup_printf (ngettext ("%u second", "%u seconds", seconds), seconds);
  return g_strdup_printf (ngettext ("%u minute", "%u minutes", seconds / 60), seconds / 60);
}

static char *
dup_activity (const LgTimeLimit *limit)
{
  const char *stage = _ (lg_stages[limit->stage].label);

  if (limit->code != NULL)
    return g_strdup_printf (_ ("It was running “%s” of the table “%s”. Simplify that rule."),
                            limit->code, limit->table);
  if (limit->table != NULL)
    return g_strdup_printf (_ ("It was at the stage “%s” of the table “%s”."), stage, limit->table);
  return g_strdup_printf (_ ("It was at the stage “%s”."), stage);
}

char *
lg_time_limit_dup_message (LgTimeLimit *limit)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&limit->lock);
  g_autofree char *duration = dup_duration (limit->seconds);
  g_autofree char *activity = dup_activity (limit);

  if (!limit->is_reached || g_cancellable_is_cancelled (limit->outer))
    return NULL;
  return g_strdup_printf (
      _ ("The job reached its time limit of %s. %s If it needs longer, raise the limit in "
         "Preferences (the setting “time_limit_minutes”) or with --time-limit."),
      duration, activity);
}
