/* GMutex is built on futexes, which ThreadSanitizer cannot see. Linked into a test program, these
 * stand before GLib's own functions and tell it of each lock. */
#include <dlfcn.h>
#include <glib.h>

void __tsan_acquire (void *address);
void __tsan_release (void *address);

typedef void (*MutexFunc) (GMutex *mutex);

void
g_mutex_lock (GMutex *mutex)
{
  ((MutexFunc) dlsym (RTLD_NEXT, "g_mutex_lock")) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  ((MutexFunc) dlsym (RTLD_NEXT, "g_mutex_unlock")) (mutex);
}
