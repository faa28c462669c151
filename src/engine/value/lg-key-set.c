#include "value/lg-key-set.h"

#include "value/lg-arena.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define USUAL_KEY_SIZE 16
#define GROUP_SIZE 32 /* keys whose cache misses are in flight together */
#define MEMO_BITS 9

typedef struct
{
  guint32 hash;
  guint32 number; /* the id + 1; 0 if the slot is free */
} Slot;

struct _LgKeySet
{
  Slot *slots; /* probed from the hash's top bits, so growing walks them in order */
  guint bits;
  guint32 size;
  guint64 *offsets; /* size + 1 of them */
  gsize offsets_capacity;
  char *bytes;
  gsize bytes_capacity;
};

static Slot *
slots_new (guint bits)
{
  gsize size = sizeof (Slot) << bits;

  return lg_memory_expect_random_reads (g_malloc0 (size), size);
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

  set->bits = bits_for (expected_size);
  set->slots = slots_new (set->bits);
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

static inline guint32
hash_key (LgCell key)
{
  return key.text != NULL ? (guint32) XXH3_64bits (key.text, key.len) : 0;
}

static inline gsize
home_of (const LgKeySet *set, guint32 hash)
{
  return hash >> (32 - set->bits);
}

/* Returns: the first slot from @position on that is free or has @hash. */
static inline gsize
probe (const LgKeySet *set, gsize position, guint32 hash)
{
  gsize mask = ((gsize) 1 << set->bits) - 1;

  while (set->slots[position & mask].number != 0 && set->slots[position & mask].hash != hash)
    position++;
  return position & mask;
}

/* Returns: the key's slot, or the free one where it belongs. */
static inline Slot *
locate (const LgKeySet *set, LgCell key, guint32 hash)
{
  gsize position = probe (set, home_of (set, hash), hash);

  while (set->slots[position].number != 0
         && !lg_cell_equal (lg_key_set_get (set, set->slots[position].number - 1), key))
    position = probe (set, position + 1, hash);
  return &set->slots[position];
}

static void
make_room (LgKeySet *set, guint n_keys)
{
  gsize needed = (gsize) set->size + n_keys;
  guint bits = bits_for (needed);

  if (needed >= set->offsets_capacity)
    {
      set->offsets_capacity = needed * 2;
      set->offsets = g_renew (guint64, set->offsets, set->offsets_capacity);
    }
  if (bits > set->bits)
    {
      Slot *old = set->slots;
      gsize n_old = (gsize) 1 << set->bits;
      gsize mask = ((gsize) 1 << bits) - 1;

      set->bits = bits;
      set->slots = slots_new (bits);
      for (gsize i = 0; i < n_old; i++)
        if (old[i].number != 0)
          {
            gsize position = home_of (set, old[i].hash);

            while (set->slots[position].number != 0)
              position = (position + 1) & mask;
            set->slots[position] = old[i];
          }
      g_free (old);
    }
}

static inline guint32
add_hashed (LgKeySet *set, LgCell key, guint32 hash)
{
  Slot *slot;
  guint64 start = set->offsets[set->size];

  if (key.text == NULL)
    return LG_NO_ID;
  slot = locate (set, key, hash);
  if (slot->number != 0)
    return slot->number - 1;

  if (G_UNLIKELY (start + key.len > set->bytes_capacity))
    {
      set->bytes_capacity = (start + key.len) * 2;
      set->bytes = g_realloc (set->bytes, set->bytes_capacity);
    }
  memcpy (set->bytes + start, key.text, key.len);
  set->offsets[++set->size] = start + key.len;
  *slot = (Slot){ hash, set->size };
  return set->size - 1;
}

guint32
lg_key_set_add (LgKeySet *set, LgCell key)
{
  make_room (set, 1);
  return add_hashed (set, key, hash_key (key));
}

static inline guint32
find_hashed (const LgKeySet *set, LgCell key, guint32 hash)
{
  /* A free slot's number is 0, which gives LG_NO_ID. */
  return key.text != NULL ? locate (set, key, hash)->number - 1 : LG_NO_ID;
}

guint32
lg_key_set_find (const LgKeySet *set, LgCell key)
{
  return find_hashed (set, key, hash_key (key));
}

static inline void
prefetch_slots (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *hashes)
{
  for (guint i = 0; i < n_keys; i++)
    {
      hashes[i] = hash_key (keys[i]);
      __builtin_prefetch (&set->slots[home_of (set, hashes[i])]);
    }
}

/* Follows each hash to its likely key: two more dependent misses. */
static inline void
prefetch_keys (const LgKeySet *set, const guint32 *hashes, guint n_keys)
{
  guint32 numbers[GROUP_SIZE];

  for (guint i = 0; i < n_keys; i++)
    {
      numbers[i] = set->slots[probe (set, home_of (set, hashes[i]), hashes[i])].number;
      __builtin_prefetch (&set->offsets[numbers[i]]);
    }
  for (guint i = 0; i < n_keys; i++)
    if (numbers[i] != 0)
      __builtin_prefetch (set->bytes + set->offsets[numbers[i] - 1]);
}

void
lg_key_set_add_many (LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  make_room (set, n_keys);
  for (guint start = 0; start < n_keys; start += GROUP_SIZE)
    {
      guint n = MIN (GROUP_SIZE, n_keys - start);
      guint32 hashes[GROUP_SIZE];

      prefetch_slots (set, keys + start, n, hashes);
      for (guint i = 0; i < n; i++)
        ids[start + i] = add_hashed (set, keys[start + i], hashes[i]);
    }
}

/* Returns: a key of 1 to 7 bytes as a number that no other key has; 0 for any other key. */
static inline guint64
pack_short_key (LgCell key)
{
  guint64 packed = key.len;

  if (key.len >= sizeof packed)
    return 0;
  for (guint32 i = 0; i < key.len; i++)
    packed = packed << 8 | (guchar) key.text[i];
  return packed;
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
      guint32 hashes[GROUP_SIZE];

      prefetch_slots (set, keys + start, n, hashes);
      if (!fits_in_cache)
        prefetch_keys (set, hashes, n);
      for (guint i = 0; i < n; i++)
        ids[start + i] = find_hashed (set, keys[start + i], hashes[i]);
    }
}
