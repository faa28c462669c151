#include "lg-interrupt.h"

#include <signal.h>
#include <unistd.h>

#define SIGNAL_EXIT_BASE 128

static sigset_t signals;
static int received;

/* A thread, because a signal handler may not cancel a GCancellable. */
static gpointer
wait_for_signals (gpointer cancellable)
{
  int number = 0;

  sigwait (&signals, &number);
  g_atomic_int_set (&received, number);
  g_cancellable_cancel (cancellable);
  /* `timeout` sends its signal twice, to the process and to its group. */
  g_usleep (G_USEC_PER_SEC / 4);
  sigtimedwait (&signals, NULL, &(struct timespec){ 0 });
  sigwait (&signals, &number);
  _exit (SIGNAL_EXIT_BASE + number);
}

GCancellable *
lg_interrupt_watch (void)
{
  GCancellable *cancellable = g_cancellable_new ();

  sigemptyset (&signals);
  sigaddset (&signals, SIGINT);
  sigaddset (&signals, SIGTERM);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  g_thread_unref (g_thread_new ("signals", wait_for_signals, cancellable));
  return cancellable;
}

int
lg_interrupt_get_exit_status (void)
{
  return SIGNAL_EXIT_BASE + g_atomic_int_get (&received);
}
