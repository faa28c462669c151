/* The thread on which a driver is called, and giving up on it. */
#include "read/database/odbc/lg-odbc-private.h"

#include <locale.h>

#define CHECK_CANCEL_US (100 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE_US (2 * G_TIME_SPAN_SECOND)

struct LgOdbcThread
{
  GMutex lock;
  GCond changed;
  LgOdbcStep step; /* NULL once it is done */
  gboolean has_succeeded;
  gboolean is_waiting; /* in a call that SQLCancel() may end */
  gboolean is_interrupting;
  gboolean is_given_up;
  gboolean is_closing;
  gboolean is_closed;
};

static void
clear_field (gpointer field)
{
  g_free (((LgOdbcField *) field)->name);
}

static void
clear (gpointer data)
{
  LgOdbc *odbc = data;

  g_mutex_clear (&odbc->thread->lock);
  g_cond_clear (&odbc->thread->changed);
  g_free (odbc->thread);
  g_free (odbc->argument);
  g_free (odbc->message);
  g_array_unref (odbc->fields);
  g_array_unref (odbc->spans);
  g_string_free (odbc->text, TRUE);
  g_byte_array_unref (odbc->raw);
  lg_arena_free (odbc->arena);
}

static void
announce (LgOdbcThread *thread, gboolean *flag, gboolean value)
{
  g_mutex_lock (&thread->lock);
  *flag = value;
  g_cond_broadcast (&thread->changed);
  g_mutex_unlock (&thread->lock);
}

/* Returns: (nullable): the next step; NULL once the session is closed. */
static LgOdbcStep
await_step (LgOdbcThread *thread)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&thread->lock);

  while (thread->step == NULL && !thread->is_closing)
    g_cond_wait (&thread->changed, &thread->lock);
  return thread->step;
}

/* Drivers write numbers and convert text as the locale says, so this thread has a plain one. */
static gpointer
serve (gpointer data)
{
  LgOdbc *odbc = data;
  LgOdbcThread *thread = odbc->thread;
  locale_t plain = newlocale (LC_ALL_MASK, "C.UTF-8", NULL);

  uselocale (plain);
  for (LgOdbcStep step; (step = await_step (thread)) != NULL;)
    {
      gboolean has_succeeded = step (odbc);

      g_mutex_lock (&thread->lock);
      thread->has_succeeded = has_succeeded;
      thread->step = NULL;
      g_cond_broadcast (&thread->changed);
      g_mutex_unlock (&thread->lock);
    }
  lg_odbc_step_disconnect (odbc);
  uselocale (LC_GLOBAL_LOCALE);
  g_clear_pointer (&plain, freelocale);
  announce (thread, &thread->is_closed, TRUE);
  g_atomic_rc_box_release_full (odbc, clear);
  return NULL;
}

LgOdbc *
lg_odbc_new (const LgOdbcMake *make)
{
  LgOdbc *odbc = g_atomic_rc_box_new0 (LgOdbc);

  odbc->make = make;
  odbc->fields = g_array_new (FALSE, FALSE, sizeof (LgOdbcField));
  g_array_set_clear_func (odbc->fields, clear_field);
  odbc->spans = g_array_new (FALSE, FALSE, sizeof (LgOdbcSpan));
  odbc->text = g_string_new (NULL);
  odbc->raw = g_byte_array_new ();
  odbc->arena = lg_arena_new ();
  odbc->thread = g_new0 (LgOdbcThread, 1);
  g_mutex_init (&odbc->thread->lock);
  g_cond_init (&odbc->thread->changed);
  g_thread_unref (g_thread_new ("lg-odbc", serve, g_atomic_rc_box_acquire (odbc)));
  return odbc;
}

gboolean
lg_odbc_begin_waiting (LgOdbc *odbc)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&odbc->thread->lock);

  return odbc->thread->is_waiting = !odbc->thread->is_given_up;
}

/* The statement must outlast a SQLCancel() on it. */
void
lg_odbc_end_waiting (LgOdbc *odbc)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&odbc->thread->lock);

  odbc->thread->is_waiting = FALSE;
  while (odbc->thread->is_interrupting)
    g_cond_wait (&odbc->thread->changed, &odbc->thread->lock);
}

/* On yet another thread, since it too waits for the server. */
static gpointer
interrupt (gpointer data)
{
  LgOdbc *odbc = data;

  SQLCancel (odbc->statement);
  announce (odbc->thread, &odbc->thread->is_interrupting, FALSE);
  g_atomic_rc_box_release_full (odbc, clear);
  return NULL;
}

gboolean
lg_odbc_run (LgDatabase *database, LgOdbcStep step, const char *argument)
{
  LgOdbc *odbc = database->handle;
  LgOdbcThread *thread = odbc->thread;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&thread->lock);

  if (thread->is_given_up || g_cancellable_is_cancelled (database->cancellable))
    return FALSE;
  g_free (odbc->argument);
  odbc->argument = g_strdup (argument);
  thread->step = step;
  g_cond_broadcast (&thread->changed);
  while (thread->step != NULL && !thread->is_given_up)
    if (!g_cond_wait_until (&thread->changed, &thread->lock,
                            g_get_monotonic_time () + CHECK_CANCEL_US))
      thread->is_given_up = g_cancellable_is_cancelled (database->cancellable);
  return !thread->is_given_up && thread->has_succeeded;
}

/* A call that returns by itself is not interrupted: some drivers then free the row that it fills.
 * One that goes on is interrupted again, since a request can reach the server before the query. */
void
lg_odbc_close (LgOdbc *odbc)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_US;
  LgOdbcThread *thread = odbc->thread;
  gint64 next_try = g_get_monotonic_time () + CHECK_CANCEL_US;

  g_mutex_lock (&thread->lock);
  thread->is_closing = TRUE;
  g_cond_broadcast (&thread->changed);
  while (!thread->is_closed && g_get_monotonic_time () < deadline)
    if (!g_cond_wait_until (&thread->changed, &thread->lock, next_try))
      {
        next_try = g_get_monotonic_time () + CHECK_CANCEL_US;
        if (thread->is_waiting && !thread->is_interrupting)
          {
            thread->is_interrupting = TRUE;
            g_thread_unref (
                g_thread_new ("lg-interrupt", interrupt, g_atomic_rc_box_acquire (odbc)));
          }
      }
  g_mutex_unlock (&thread->lock);
  g_atomic_rc_box_release_full (odbc, clear);
}
