#include "value/lg-arena.h"

#include <glib/gprintf.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE_SIZE (2 << 20)
#define FIRST_BLOCK_SIZE 1024
#define LARGEST_BLOCK_SIZE (256 * 1024)

typedef struct _Block Block;
struct _Block
{
  Block *next;
  gsize size;
  char data[];
};

struct _LgArena
{
  Block *first;
  Block *current;
  gsize used;
};

static Block *
block_new (gsize size, Block *next)
{
  Block *block = g_malloc (sizeof (Block) + size);

  block->next = next;
  block->size = size;
  return block;
}

LgArena *
lg_arena_new (void)
{
  LgArena *arena = g_new0 (LgArena, 1);

  arena->first = arena->current = block_new (FIRST_BLOCK_SIZE, NULL);
  return arena;
}

void
lg_arena_free (LgArena *arena)
{
  if (arena == NULL)
    return;
  while (arena->first != NULL)
    {
      Block *next = arena->first->next;

      g_free (arena->first);
      arena->first = next;
    }
  g_free (arena);
}

void
lg_arena_reset (LgArena *arena)
{
  arena->current = arena->first;
  arena->used = 0;
}

static void
advance (LgArena *arena, gsize size)
{
  Block *next = arena->current->next;

  if (next == NULL)
    next = block_new (MAX (size, MIN (arena->current->size * 4, LARGEST_BLOCK_SIZE)), NULL);
  else if (next->size < size)
    {
      /* Replacing it, rather than adding one, keeps a reused arena from growing without end. */
      Block *after = next->next;

      g_free (next);
      next = block_new (size + size / 4, after);
    }
  arena->current->next = next;
  arena->current = next;
  arena->used = 0;
}

gpointer
lg_arena_alloc (LgArena *arena, gsize size)
{
  gpointer memory;

  size = (size + 7) & ~(gsize) 7;
  if (G_UNLIKELY (arena->used + size > arena->current->size))
    advance (arena, size);
  memory = arena->current->data + arena->used;
  arena->used += size;
  return memory;
}

LgCell
lg_arena_copy (LgArena *arena, const char *text, gsize len)
{
  char *copy = lg_arena_alloc (arena, len + 1);

  if (len > 0)
    memcpy (copy, text, len);
  copy[len] = '\0';
  return (LgCell){ copy, (guint32) len, 0 };
}

const char *
lg_arena_printf (LgArena *arena, const char *format, ...)
{
  char small[256];
  char *text;
  va_list arguments;
  int len;

  va_start (arguments, format);
  len = g_vsnprintf (small, sizeof small, format, arguments);
  va_end (arguments);
  if (len < (int) sizeof small)
    return lg_arena_copy (arena, small, MAX (len, 0)).text;

  text = lg_arena_alloc (arena, (gsize) len + 1);
  va_start (arguments, format);
  g_vsnprintf (text, (gsize) len + 1, format, arguments);
  va_end (arguments);
  return text;
}

const char *
lg_arena_string (LgArena *arena, LgCell cell)
{
  return cell.text != NULL ? lg_arena_copy (arena, cell.text, cell.len).text : NULL;
}

gpointer
lg_memory_expect_random_reads (gpointer memory, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize into_page = (guintptr) memory % (gsize) getpagesize ();

  if (size >= HUGE_PAGE_SIZE)
    madvise ((char *) memory - into_page, size + into_page, MADV_HUGEPAGE);
#endif
  return memory;
}
