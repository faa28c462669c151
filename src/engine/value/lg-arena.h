/* Scratch memory for one batch. Resetting keeps the blocks, so the hot loop allocates nothing. */
#pragma once

#include "value/lg-cell.h"

typedef struct _LgArena LgArena;

LgArena *lg_arena_new (void);
void lg_arena_free (LgArena *arena);
void lg_arena_reset (LgArena *arena);

/* All results are valid until the next reset. Memory is aligned to 8 bytes; text ends in NUL. */
gpointer lg_arena_alloc (LgArena *arena, gsize size);
LgCell lg_arena_copy (LgArena *arena, const char *text, gsize len);
const char *lg_arena_printf (LgArena *arena, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns: (nullable): @cell as a C string. */
const char *lg_arena_string (LgArena *arena, LgCell cell);

/* Says that a large block from g_malloc(), best not yet touched, will be read at random. With small
 * pages each such read also misses the TLB, which no prefetch hides. Returns: @memory. */
gpointer lg_memory_expect_random_reads (gpointer memory, gsize size);

#define lg_arena_array(arena, Type, n) ((Type *) lg_arena_alloc ((arena), sizeof (Type) * (n)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgArena, lg_arena_free)
