/* What becomes of a call when another is asked for before it has ended. */
#include "core/lg-worker.h"

static GString *heard;
static guint n_alive;

static gpointer
run (LgWork *work, gpointer name, GError **error)
{
  return NULL;
}

static void
on_done (gpointer owner, gpointer name, gpointer result, const GError *error)
{
  g_assert_no_error (error);
  g_string_append (heard, name);
}

static void
on_freed (gpointer name)
{
  n_alive--;
}

static void
ask_for_three (LgWorker *worker)
{
  static const LgWorkType type = { run, on_done, on_freed };
  static char names[][2] = { "a", "b", "c" };

  g_string_truncate (heard, 0);
  for (n_alive = 0; n_alive < G_N_ELEMENTS (names); n_alive++)
    lg_worker_run (worker, &type, NULL, names[n_alive]);
}

static const char *
wait_for_all (void)
{
  while (n_alive > 0)
    g_main_context_iteration (NULL, TRUE);
  return heard->str;
}

static void
test_a_newer_call_replaces_the_older (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);

  ask_for_three (lg_worker_new (owner));
  g_assert_cmpstr (wait_for_all (), ==, "c");
}

static void
test_a_queue_drops_no_call (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  LgWorker *worker = lg_worker_new_queue (owner);

  ask_for_three (worker);
  g_assert_cmpstr (wait_for_all (), ==, "abc");
  g_assert_false (lg_worker_is_busy (worker));
}

static void
test_a_queue_ends_with_its_owner (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  ask_for_three (lg_worker_new_queue (owner));
  g_object_unref (owner);
  g_assert_cmpstr (wait_for_all (), ==, "");
}

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = g_application_new (NULL, G_APPLICATION_NON_UNIQUE);
  g_autoptr (GString) names = g_string_new (NULL);

  heard = names;
  g_application_set_default (application);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/worker/a-newer-call-replaces-the-older", test_a_newer_call_replaces_the_older);
  g_test_add_func ("/worker/a-queue-drops-no-call", test_a_queue_drops_no_call);
  g_test_add_func ("/worker/a-queue-ends-with-its-owner", test_a_queue_ends_with_its_owner);
  return g_test_run ();
}
