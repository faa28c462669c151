#include "value/lg-row-list.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "value/lg-memory.h"

#define MEMORY_LIMIT (24 << 20)
#define LARGEST_GROWING_SIZE (1 << 20)
#define READ_AHEAD 2048
#define CACHE_LINE 64
#define SPILL_BUFFER_SIZE (512 << 10)
#define WINDOW_SIZE ((guint64) 2 << 20)

struct _LgRowList
{
  guint n_cells;
  GArray *offsets; /* guint64: where each row starts, then where the last one ends */
  char *buffer;    /* the bytes that follow the spilled ones */
  gsize used;
  gsize capacity;
  int file; /* -1 until it spills */
  guint64 spilled;
  char *mapping;
  gsize mapped;
  GError *failure;
  gboolean is_full; /* memory has run out, so further rows are dropped */
};

LgRowList *
lg_row_list_new (guint n_cells)
{
  LgRowList *list = g_atomic_rc_box_new0 (LgRowList);

  list->n_cells = n_cells;
  list->offsets = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_array_append_val (list->offsets, list->spilled);
  list->capacity = 256;
  list->buffer = g_malloc (list->capacity);
  list->file = -1;
  return list;
}

LgRowList *
lg_row_list_ref (LgRowList *list)
{
  return g_atomic_rc_box_acquire (list);
}

static void
clear_list (gpointer data)
{
  LgRowList *list = data;

  if (list->mapping != NULL)
    munmap (list->mapping, list->mapped);
  if (list->file >= 0)
    close (list->file);
  g_array_unref (list->offsets);
  g_free (list->buffer);
  g_clear_error (&list->failure);
}

void
lg_row_list_unref (LgRowList *list)
{
  if (list != NULL)
    g_atomic_rc_box_release_full (list, clear_list);
}

guint
lg_row_list_get_n_cells (const LgRowList *list)
{
  return list->n_cells;
}

guint32
lg_row_list_get_n_rows (const LgRowList *list)
{
  return list->offsets->len - 1;
}

static void
fail (LgRowList *list, int code)
{
  if (code == ENOMEM)
    lg_fail_out_of_memory (&list->failure);
  else
    g_set_error (&list->failure, G_FILE_ERROR, g_file_error_from_errno (code),
                 _ ("Rows could not be kept in the temporary folder %s: %s. Free some space there, "
                    "or set TMPDIR to another folder."),
                 g_get_tmp_dir (), g_strerror (code));
}

static void
spill (LgRowList *list)
{
  if (list->file < 0 && list->failure == NULL)
    {
      g_autofree char *path = g_build_filename (g_get_tmp_dir (), "loadgate-XXXXXX", NULL);

      list->file = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
      if (list->file >= 0)
        g_unlink (path);
      else
        fail (list, errno);
    }
  for (gsize done = 0; done < list->used && list->failure == NULL;)
    {
      gssize written = write (list->file, list->buffer + done, list->used - done);

      if (written >= 0)
        done += written;
      else if (errno != EINTR)
        fail (list, errno);
    }
  list->spilled += list->used;
  list->used = 0;
}

static char *
reserve (LgRowList *list, gsize size)
{
  if (G_LIKELY (list->used + size <= list->capacity))
    return list->buffer + list->used;

  if (list->spilled > 0 || list->used + size > MEMORY_LIMIT
      || (list->used + size > LARGEST_GROWING_SIZE && !lg_memory_check_room (MEMORY_LIMIT, NULL)))
    {
      spill (list);
      list->capacity = MAX (size, SPILL_BUFFER_SIZE);
    }
  else if (list->used + size > LARGEST_GROWING_SIZE)
    list->capacity = MEMORY_LIMIT; /* what is not touched costs nothing */
  else
    list->capacity = MAX (list->capacity * 2, list->used + size);
  list->buffer = g_realloc (list->buffer, list->capacity);
  lg_memory_expect_random_reads (list->buffer, list->capacity);
  return list->buffer + list->used;
}

static guint32
end_row (LgRowList *list, gsize size)
{
  guint64 end = list->spilled + list->used + size;

  list->is_full = list->is_full || !lg_memory_check_growth (list->offsets, NULL);
  if (!list->is_full)
    {
      list->used += size;
      g_array_append_val (list->offsets, end);
    }
  return list->offsets->len - 2;
}

guint32
lg_row_list_append (LgRowList *list, const LgCell *cells)
{
  char *out = reserve (list, lg_row_measure (cells, list->n_cells));

  return end_row (list, lg_row_pack (cells, list->n_cells, out));
}

guint32
lg_row_list_append_packed (LgRowList *list, const char *packed, gsize size)
{
  memcpy (reserve (list, size), packed, size);
  return end_row (list, size);
}

gboolean
lg_row_list_seal (LgRowList *list, GError **error)
{
  if (list->is_full)
    return lg_fail_out_of_memory (error);
  if (list->spilled > 0 && list->used > 0)
    spill (list);
  if (list->failure == NULL && list->mapped < list->spilled)
    {
      char *mapping = mmap (NULL, list->spilled, PROT_READ, MAP_SHARED, list->file, 0);

      if (mapping == MAP_FAILED)
        fail (list, errno);
      else
        {
          if (list->mapping != NULL)
            munmap (list->mapping, list->mapped);
          list->mapping = mapping;
          list->mapped = list->spilled;
        }
    }
  if (list->failure != NULL)
    g_propagate_error (error, g_error_copy (list->failure));
  return list->failure == NULL;
}

const char *
lg_row_list_get_packed (LgRowList *list, guint32 index, gsize *size)
{
  const guint64 *offsets = &g_array_index (list->offsets, guint64, index);

  *size = offsets[1] - offsets[0];
  if (list->mapping == NULL)
    return list->buffer + offsets[0];

  /* Mapped pages count as memory. Whoever reads the row that ends a window is almost surely
   * reading in order, so the pages of the one before are given back; they return if they are
   * touched again. Its own stay for a second thread that is a little behind. */
  guint64 window = offsets[0] / WINDOW_SIZE;
  if (window > 0 && window != offsets[1] / WINDOW_SIZE)
    madvise (list->mapping + (window - 1) * WINDOW_SIZE,
             (offsets[1] / WINDOW_SIZE - window) * WINDOW_SIZE, MADV_DONTNEED);

  /* The processor reads ahead by itself only as far as the end of a page. */
  for (guint64 ahead = offsets[0] + READ_AHEAD;
       ahead < MIN (offsets[1] + READ_AHEAD, list->mapped) && *size < READ_AHEAD;
       ahead += CACHE_LINE)
    __builtin_prefetch (list->mapping + ahead);
  return list->mapping + offsets[0];
}

void
lg_row_list_get (LgRowList *list, guint32 index, LgCell *cells)
{
  gsize size;
  const char *packed = lg_row_list_get_packed (list, index, &size);

  lg_row_unpack (packed, packed + size, cells, list->n_cells);
}
