#include "value/lg-memory.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

#include "value/lg-fail.h"

#define SPARE_BYTES (32u << 20)

const char *
lg_memory_explain_lack (void)
{
  return _ ("There is not enough memory for this many rows. Nothing was changed. Close other "
            "programs, raise the limit on memory, or split the file.");
}

gboolean
lg_fail_out_of_memory (GError **error)
{
  return lg_fail (error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, "%s", lg_memory_explain_lack ());
}

/* The pages are never touched, so they cost nothing. Freeing a large block from malloc() would make
 * it keep later ones, and raise the peak. */
gboolean
lg_memory_check_room (guint64 size, GError **error)
{
  gsize wanted = MIN (size + SPARE_BYTES, G_MAXSIZE);
  void *room = mmap (NULL, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (room == MAP_FAILED)
    return error != NULL && lg_fail_out_of_memory (error);
  munmap (room, wanted);
  return TRUE;
}

/* Doubling it needs as much again, and so does sorting it. */
gboolean
lg_memory_check_growth (GArray *array, GError **error)
{
  return (array->len + 1) % LG_ELEMENTS_BETWEEN_CHECKS != 0
         || lg_memory_check_room ((guint64) array->len * g_array_get_element_size (array), error);
}
