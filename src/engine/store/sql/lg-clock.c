/* SQLite asks its file system layer for the time, so each connection gets a copy of its own. */
#include "store/lg-project-private.h"

#define JULIAN_MILLISECONDS_AT_1970 G_GINT64_CONSTANT (210866760000000)

static int
get_time (sqlite3_vfs *vfs, sqlite3_int64 *julian_milliseconds)
{
  const LgClock *clock = (const LgClock *) vfs;
  gint64 now = clock->now != 0 ? clock->now : g_get_real_time ();

  *julian_milliseconds = JULIAN_MILLISECONDS_AT_1970 + now / 1000;
  return SQLITE_OK;
}

void
lg_clock_register (LgClock *clock)
{
  g_snprintf (clock->name, sizeof clock->name, "loadgate-%p", (void *) clock);
  /* The copy includes a link that other threads change as they register theirs. */
  sqlite3_vfs *system = sqlite3_vfs_find (NULL);
  sqlite3_mutex *mutex = sqlite3_mutex_alloc (SQLITE_MUTEX_STATIC_MAIN);
  sqlite3_mutex_enter (mutex);
  clock->vfs = *system;
  sqlite3_mutex_leave (mutex);

  clock->vfs.zName = clock->name;
  clock->vfs.xCurrentTimeInt64 = get_time;
  sqlite3_vfs_register (&clock->vfs, FALSE);
}

void
lg_clock_unregister (LgClock *clock)
{
  sqlite3_vfs_unregister (&clock->vfs);
}

void
lg_sql_set_clock (LgProject *project, gint64 now)
{
  project->clock.now = now;
}
