#include "value/lg-key-set.h"

#include "value/lg-arena.h"
#include "value/lg-short-text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define USUAL_KEY_SIZE 16
#define GROUP_SIZE 32u /* keys whose cache misses are in flight together */
#define MEMO_BITS 9

/* 0 if it is free. Its low bits, as many as number the slots, are a key's id + 1. The others are
 * from the key's hash, and spare nearly all comparisons with other keys. */
typedef guint32 Slot;

struct _LgKeySet
{
  Slot *slots; /* probed from the hash's top bits */
  guint bits;
  guint32 mask; /* that many ones */
  guint32 size;
  guint64 *offsets; /* size + 1 of them */
  gsize offsets_capacity;
  char *bytes;
  gsize bytes_capacity;
};

static void
renew_slots (LgKeySet *set, guint bits)
{
  gsize size = sizeof (Slot) << bits;

  g_free (set->slots);
  set->slots = lg_memory_expect_random_reads (g_malloc0 (size), size);
  set->bits = bits;
  set->mask = G_MAXUINT32 >> (32 - bits);
}

static guint
bits_for (guint64 size)
{
  return CLAMP (g_bit_storage (size + size / 3), 4, 32);
}

LgKeySet *
lg_key_set_new (guint32 expected_size)
{
  LgKeySet *set = g_new0 (LgKeySet, 1);

  renew_slots (set, bits_for (expected_size));
  set->offsets_capacity = (gsize) expected_size + 16;
  set->offsets = g_new (guint64, set->offsets_capacity);
  lg_memory_expect_random_reads (set->offsets, sizeof (guint64) * set->offsets_capacity);
  set->offsets[0] = 0;
  set->bytes_capacity = set->offsets_capacity * USUAL_KEY_SIZE;
  set->bytes = lg_memory_expect_random_reads (g_malloc (set->bytes_capacity), set->bytes_capacity);
  return set;
}

void
lg_key_set_free (LgKeySet *set)
{
  if (set == NULL)
    return;
  g_free (set->slots);
  g_free (set->offsets);
  g_free (set->bytes);
  g_free (set);
}

void
lg_key_set_end_lookups (LgKeySet *set)
{
  g_clear_pointer (&set->slots, g_free);
}

guint32
lg_key_set_get_size (const LgKeySet *set)
{
  return set->size;
}

LgCell
lg_key_set_get (const LgKeySet *set, guint32 id)
{
  return (LgCell){ set->bytes + set->offsets[id],
                   (guint32) (set->offsets[id + 1] - set->offsets[id]), 0 };
}

G_GNUC_NO_INLINE static guint64
hash_long_key (LgCell key)
{
  return XXH3_64bits (key.text, key.len);
}

/* With all of a short key's hashing inlined. */
__attribute__ ((flatten, always_inline)) static inline guint64
hash_key (LgCell key)
{
  if (key.text == NULL)
    return 0;
  return key.len <= USUAL_KEY_SIZE ? XXH3_64bits (key.text, key.len) : hash_long_key (key);
}

static inline gsize
home_of (const LgKeySet *set, guint64 hash)
{
  return hash >> (64 - set->bits);
}

static inline Slot
make_slot (const LgKeySet *set, guint64 hash, guint32 id)
{
  return ((guint32) hash & ~set->mask) | (id + 1);
}

/* A free slot gives LG_NO_ID. */
static inline guint32
get_id (const LgKeySet *set, Slot slot)
{
  return (slot & set->mask) - 1;
}

/* Returns: the first slot from @position on that is free or may have the key with @hash. */
static inline gsize
probe (const LgKeySet *set, gsize position, guint64 hash)
{
  for (;; position++)
    {
      Slot slot = set->slots[position & set->mask];

      if (slot == 0 || (slot ^ (guint32) hash) <= set->mask)
        return position & set->mask;
    }
}

/* Returns: the key's slot, or the free one where it belongs. */
static inline Slot *
locate (const LgKeySet *set, LgCell key, guint64 hash)
{
  gsize position = probe (set, home_of (set, hash), hash);

  while (set->slots[position] != 0
         && !lg_cell_equal (lg_key_set_get (set, get_id (set, set->slots[position])), key))
    position = probe (set, position + 1, hash);
  return &set->slots[position];
}

static inline guint64
hash_and_prefetch (const LgKeySet *set, LgCell key)
{
  guint64 hash = hash_key (key);

  __builtin_prefetch (&set->slots[home_of (set, hash)]);
  return hash;
}

static void
grow_slots (LgKeySet *set, guint bits)
{
  renew_slots (set, bits);
  for (guint32 start = 0; start < set->size; start += GROUP_SIZE)
    {
      guint n = MIN (GROUP_SIZE, set->size - start);
      guint64 hashes[GROUP_SIZE];

      for (guint i = 0; i < n; i++)
        hashes[i] = hash_and_prefetch (set, lg_key_set_get (set, start + i));
      for (guint i = 0; i < n; i++)
        {
          gsize position = home_of (set, hashes[i]);

          while (set->slots[position] != 0)
            position = (position + 1) & set->mask;
          set->slots[position] = make_slot (set, hashes[i], start + i);
        }
    }
}

static void
make_room (LgKeySet *set, guint n_keys)
{
  gsize needed = (gsize) set->size + n_keys;

  if (needed >= set->offsets_capacity)
    {
      set->offsets_capacity = needed * 2;
      set->offsets = g_renew (guint64, set->offsets, set->offsets_capacity);
    }
  if (bits_for (needed) > set->bits)
    grow_slots (set, bits_for (needed));
}

static inline __attribute__ ((always_inline)) guint32
add_hashed (LgKeySet *set, LgCell key, guint64 hash)
{
  guint32 id = set->size;
  guint64 start = set->offsets[id];
  Slot *slot;

  if (key.text == NULL)
    return LG_NO_ID;
  slot = locate (set, key, hash);
  if (*slot != 0)
    return get_id (set, *slot);

  if (G_UNLIKELY (start + key.len > set->bytes_capacity))
    {
      set->bytes_capacity = (start + key.len) * 2;
      set->bytes = g_realloc (set->bytes, set->bytes_capacity);
    }
  *slot = make_slot (set, hash, id);
  set->size = id + 1;
  set->offsets[id + 1] = start + key.len;
  lg_text_copy (set->bytes + start, key.text, key.len);
  return id;
}

guint32
lg_key_set_add (LgKeySet *set, LgCell key)
{
  make_room (set, 1);
  return add_hashed (set, key, hash_key (key));
}

static inline guint32
find_hashed (const LgKeySet *set, LgCell key, guint64 hash)
{
  return key.text != NULL ? get_id (set, *locate (set, key, hash)) : LG_NO_ID;
}

guint32
lg_key_set_find (const LgKeySet *set, LgCell key)
{
  return find_hashed (set, key, hash_key (key));
}

/* Follows each hash to its likely key: two more dependent misses. */
static inline void
prefetch_keys (const LgKeySet *set, const guint64 *hashes, guint n_keys)
{
  guint32 ids[GROUP_SIZE];

  for (guint i = 0; i < n_keys; i++)
    {
      ids[i] = get_id (set, set->slots[probe (set, home_of (set, hashes[i]), hashes[i])]);
      __builtin_prefetch (&set->offsets[ids[i] + 1]);
    }
  for (guint i = 0; i < n_keys; i++)
    if (ids[i] != LG_NO_ID)
      __builtin_prefetch (set->bytes + set->offsets[ids[i]]);
}

/* Each key's slot is on its way from memory while the keys before it are added. */
void
lg_key_set_add_many (LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  guint64 hashes[GROUP_SIZE];

  make_room (set, n_keys);
  for (gsize i = 0; i < (gsize) n_keys + GROUP_SIZE; i++)
    {
      if (i >= GROUP_SIZE)
        ids[i - GROUP_SIZE] = add_hashed (set, keys[i - GROUP_SIZE], hashes[i % GROUP_SIZE]);
      if (i < n_keys)
        hashes[i % GROUP_SIZE] = hash_and_prefetch (set, keys[i]);
    }
}

/* Returns: a key of 1 to 7 bytes as a number that no other key has; 0 for any other key. */
static inline guint64
pack_short_key (LgCell key)
{
  if (key.len == 0 || key.len >= sizeof (guint64))
    return 0;
  return (guint64) key.len << 56 | lg_text_load_word (key.text, key.len);
}

/* A short list is mostly one of short codes, which come again and again. */
static void
find_among_few (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  guint64 seen[1u << MEMO_BITS] = { 0 };
  guint32 seen_ids[1u << MEMO_BITS] = { 0 };

  for (guint i = 0; i < n_keys; i++)
    {
      guint64 packed = pack_short_key (keys[i]);
      gsize slot = packed * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> (64 - MEMO_BITS);

      if (packed == 0 || seen[slot] != packed)
        {
          seen[slot] = packed;
          seen_ids[slot] = lg_key_set_find (set, keys[i]);
        }
      ids[i] = seen_ids[slot];
    }
}

void
lg_key_set_find_many (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  gboolean fits_in_cache = set->bits < 14;

  if (set->size <= 1u << MEMO_BITS)
    {
      find_among_few (set, keys, n_keys, ids);
      return;
    }
  for (guint start = 0; start < n_keys; start += GROUP_SIZE)
    {
      guint n = MIN (GROUP_SIZE, n_keys - start);
      guint64 hashes[GROUP_SIZE];

      for (guint i = 0; i < n; i++)
        hashes[i] = hash_and_prefetch (set, keys[start + i]);
      if (!fits_in_cache)
        prefetch_keys (set, hashes, n);
      for (guint i = 0; i < n; i++)
        ids[start + i] = find_hashed (set, keys[start + i], hashes[i]);
    }
}
