/* It stands between SQLite and the methods of the project's file. Pages only ever reach the file
 * later than SQLite thinks, and in the same order, so the journal still gets to the disk first.
 * They have all arrived before the file is synced, cut or unlocked, which is what ends a
 * transaction. */
#include "store/lg-write-behind.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "store/lg-sql-private.h"

#define N_PARCELS 8
#define PARCEL_SIZE (512 << 10)
#define MOST_EXTENTS 128
#define LONGEST_WRITE (64 << 10) /* SQLite's methods take no more than its largest page */
#define BYTES_WRITTEN_AT_ONCE (2 << 20)
#define BYTES_BETWEEN_SYNCS (4 << 20)

typedef struct
{
  sqlite3_int64 offset;
  int size;
} Extent;

typedef struct
{
  guint n_extents;
  Extent extents[MOST_EXTENTS];
  int size;
  char data[PARCEL_SIZE];
} Parcel;

typedef struct
{
  sqlite3_io_methods methods; /* the file points here */
  const sqlite3_io_methods *real;
  sqlite3_file *file;
  gint64 n_written; /* bytes, since the last sync */
  gboolean has_log; /* another program has put it in WAL mode */

  Parcel *parcels;      /* NULL while pages are written at once */
  guint current;        /* the one being filled */
  guint n_sent;         /* those before it that have not been taken back */
  GAsyncQueue *emptied; /* they come back in order */
  GThreadPool *writer;
  GThreadPool *syncer;
  gint64 n_unsynced; /* the writer's own count of bytes */

  gint failure; /* atomic: a result code that SQLite has not yet been given for a write */
  gint cause;   /* atomic: its errno */
} WriteBehind;

static WriteBehind *
get_self (const sqlite3_file *file)
{
  return (WriteBehind *) file->pMethods;
}

static void
note_status (WriteBehind *self, int status)
{
  if (status == SQLITE_OK)
    return;
  g_atomic_int_compare_and_exchange (&self->cause, 0, errno);
  g_atomic_int_compare_and_exchange (&self->failure, SQLITE_OK, status);
}

static int
get_failure (WriteBehind *self)
{
  int failure = g_atomic_int_get (&self->failure);

  if (failure != SQLITE_OK)
    errno = g_atomic_int_get (&self->cause);
  return failure;
}

static void
sync_early (gpointer unused, gpointer data)
{
  WriteBehind *self = data;

  note_status (self, self->real->xSync (self->file, SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY));
}

static void
write_parcel (gpointer item, gpointer data)
{
  WriteBehind *self = data;
  const Parcel *parcel = item;
  const char *next = parcel->data;

  for (guint i = 0; i < parcel->n_extents && get_failure (self) == SQLITE_OK; i++)
    {
      Extent extent = parcel->extents[i];

      note_status (self, self->real->xWrite (self->file, next, extent.size, extent.offset));
      next += extent.size;
    }
  self->n_unsynced += parcel->size;
  if (self->n_unsynced >= BYTES_BETWEEN_SYNCS && g_thread_pool_unprocessed (self->syncer) == 0)
    {
      self->n_unsynced = 0;
      g_thread_pool_push (self->syncer, self, NULL);
    }
  g_async_queue_push (self->emptied, item);
}

static void
take_back_parcel (WriteBehind *self)
{
  Parcel *parcel = g_async_queue_pop (self->emptied);

  parcel->n_extents = parcel->size = 0;
  self->n_sent--;
}

static void
send_parcel (WriteBehind *self)
{
  g_thread_pool_push (self->writer, &self->parcels[self->current], NULL);
  self->current = (self->current + 1) % N_PARCELS;
  if (++self->n_sent == N_PARCELS)
    take_back_parcel (self);
}

static void
catch_up (WriteBehind *self)
{
  if (self->parcels != NULL && self->parcels[self->current].n_extents > 0)
    send_parcel (self);
  while (self->n_sent > 0)
    take_back_parcel (self);
}

static void
stop_threads (WriteBehind *self)
{
  catch_up (self);
  if (self->writer != NULL)
    g_thread_pool_free (g_steal_pointer (&self->writer), FALSE, TRUE);
  if (self->syncer != NULL)
    g_thread_pool_free (g_steal_pointer (&self->syncer), FALSE, TRUE);
  g_clear_pointer (&self->parcels, g_free);
  self->n_written = self->n_unsynced = 0;
}

static void
start_threads (WriteBehind *self)
{
  g_autoptr (GError) error = NULL;

  self->writer = g_thread_pool_new (write_parcel, self, 1, TRUE, &error);
  if (error == NULL)
    self->syncer = g_thread_pool_new (sync_early, self, 1, TRUE, &error);
  if (error == NULL)
    self->parcels = g_new0 (Parcel, N_PARCELS);
  else
    stop_threads (self);
}

/* SQLite gives the transaction up when a write or a sync fails, and must then be able to put the
 * old pages back. So those report a failure only once. */
static int
settle (WriteBehind *self)
{
  stop_threads (self);

  int failure = get_failure (self);
  self->failure = SQLITE_OK;
  self->cause = 0;
  return failure;
}

static void
add_to_parcel (WriteBehind *self, const void *data, int size, sqlite3_int64 offset)
{
  Parcel *parcel = &self->parcels[self->current];

  if (parcel->size + size > PARCEL_SIZE || parcel->n_extents == MOST_EXTENTS)
    {
      send_parcel (self);
      parcel = &self->parcels[self->current];
    }

  Extent *last = parcel->n_extents > 0 ? &parcel->extents[parcel->n_extents - 1] : NULL;
  if (last != NULL && last->offset + last->size == offset && last->size + size <= LONGEST_WRITE)
    last->size += size;
  else
    parcel->extents[parcel->n_extents++] = (Extent){ offset, size };
  memcpy (parcel->data + parcel->size, data, size);
  parcel->size += size;
}

static int
write_file (sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
  WriteBehind *self = get_self (file);

  g_return_val_if_fail (size <= LONGEST_WRITE, SQLITE_IOERR_WRITE);
  if (get_failure (self) != SQLITE_OK)
    return settle (self);
  self->n_written += size;
  if (self->parcels == NULL && !self->has_log && self->n_written > BYTES_WRITTEN_AT_ONCE)
    start_threads (self);
  if (self->parcels == NULL)
    return self->real->xWrite (file, data, size, offset);
  add_to_parcel (self, data, size, offset);
  return SQLITE_OK;
}

static gboolean
may_be_on_its_way (const WriteBehind *self, int size, sqlite3_int64 offset)
{
  for (guint p = 0; self->parcels != NULL && p < N_PARCELS; p++)
    for (guint i = 0; i < self->parcels[p].n_extents; i++)
      {
        Extent extent = self->parcels[p].extents[i];

        if (offset < extent.offset + extent.size && extent.offset < offset + size)
          return TRUE;
      }
  return FALSE;
}

static int
read_file (sqlite3_file *file, void *data, int size, sqlite3_int64 offset)
{
  WriteBehind *self = get_self (file);

  if (may_be_on_its_way (self, size, offset))
    catch_up (self);

  int failure = get_failure (self);
  return failure != SQLITE_OK ? failure : self->real->xRead (file, data, size, offset);
}

static int
measure_file (sqlite3_file *file, sqlite3_int64 *size)
{
  catch_up (get_self (file));
  return get_self (file)->real->xFileSize (file, size);
}

static int
truncate_file (sqlite3_file *file, sqlite3_int64 size)
{
  int failure = settle (get_self (file));

  return failure != SQLITE_OK ? failure : get_self (file)->real->xTruncate (file, size);
}

static int
sync_file (sqlite3_file *file, int flags)
{
  int failure = settle (get_self (file));

  return failure != SQLITE_OK ? failure : get_self (file)->real->xSync (file, flags);
}

/* Pages that were never synced are those of a transaction that its journal will take back. */
static int
unlock_file (sqlite3_file *file, int level)
{
  settle (get_self (file));
  return get_self (file)->real->xUnlock (file, level);
}

/* A checkpoint that ends early tells other programs to read its pages from the file, without a
 * sync. So they must be written at once. */
static int
lock_log (sqlite3_file *file, int offset, int n, int flags)
{
  get_self (file)->has_log = TRUE;
  return get_self (file)->real->xShmLock (file, offset, n, flags);
}

static int
close_file (sqlite3_file *file)
{
  WriteBehind *self = get_self (file);

  settle (self);
  file->pMethods = self->real;
  g_async_queue_unref (self->emptied);
  g_free (self);
  return file->pMethods->xClose (file);
}

void
lg_project_write_behind (LgProject *project)
{
  sqlite3_file *file = NULL;

  sqlite3_file_control (lg_project_get_db (project), "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (file == NULL || file->pMethods == NULL || file->pMethods->xWrite == write_file)
    return;

  WriteBehind *self = g_new0 (WriteBehind, 1);
  self->real = file->pMethods;
  self->file = file;
  self->emptied = g_async_queue_new ();
  self->methods = *self->real;
  self->methods.xClose = close_file;
  self->methods.xRead = read_file;
  self->methods.xWrite = write_file;
  self->methods.xTruncate = truncate_file;
  self->methods.xSync = sync_file;
  self->methods.xFileSize = measure_file;
  self->methods.xUnlock = unlock_file;
  self->methods.xShmLock = lock_log;
  file->pMethods = &self->methods;
}

/* Unlike the project's file, the journal has no locks that closing it would drop. */
void
lg_project_hasten_journal (LgProject *project)
{
  const char *path = sqlite3_db_filename (lg_project_get_db (project), "main");
  int journal = path != NULL && *path != '\0'
                    ? open (sqlite3_filename_journal (path), O_RDONLY | O_CLOEXEC)
                    : -1;

  if (journal < 0)
    return;
  sync_file_range (journal, 0, 0, SYNC_FILE_RANGE_WRITE);
  close (journal);
}

void
lg_project_hasten_pages (LgProject *project)
{
  sqlite3_db_cacheflush (lg_project_get_db (project));
}
