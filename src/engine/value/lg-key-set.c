#include "value/lg-key-set.h"

#include "value/lg-arena.h"
#include "value/lg-memory.h"
#include "value/lg-short-text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define USUAL_KEY_SIZE 16
#define SLOTS_PAGE_SIZE (2u << 20) /* only aligned memory gets huge pages */
#define MEMO_BITS 10
#define ODD_MULTIPLIER G_GUINT64_CONSTANT (0x9E3779B97F4A7C15)

/* Many keys are taken in groups, and each step that needs memory runs LAG keys behind the one that
 * asked for it. With larger groups the processor drops prefetches. */
#define GROUP_SIZE 8u
#define LAG ((gsize) 16)
#define N_IN_FLIGHT 64u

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

  g_aligned_free (set->slots);
  set->slots = g_aligned_alloc (size, 1, size < SLOTS_PAGE_SIZE ? 64 : SLOTS_PAGE_SIZE);
  memset (lg_memory_expect_random_reads (set->slots, size), 0, size);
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
  g_aligned_free (set->slots);
  g_free (set->offsets);
  g_free (set->bytes);
  g_free (set);
}

void
lg_key_set_end_lookups (LgKeySet *set)
{
  g_clear_pointer (&set->slots, g_aligned_free);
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

/* All the bytes of a short key, some perhaps twice. Keys of one length are equal if these are. */
typedef struct
{
  guint64 front, back;
} Brief;

static inline gboolean
is_short (LgCell key)
{
  return key.len - 1 < sizeof (Brief);
}

static inline guint64
load_four (const char *text)
{
  guint32 bytes;

  memcpy (&bytes, text, sizeof bytes);
  return bytes;
}

/* From 4 to 16 bytes it needs no branch on the length, which the processor would often miss. */
static inline Brief
abridge (LgCell key)
{
  const char *last_four = key.text + key.len - MIN (key.len, 4);
  gsize step = key.len / 8 * 4;

  if (key.len < 4)
    return (Brief){ lg_text_load_word (key.text, key.len), 0 };
  return (Brief){ load_four (key.text) << 32 | load_four (key.text + step),
                  load_four (last_four) << 32 | load_four (last_four - step) };
}

static inline gboolean
is_same_brief (Brief a, Brief b)
{
  return ((a.front ^ b.front) | (a.back ^ b.back)) == 0;
}

/* Neither is null. Unlike memcmp(), it touches no cache line beyond a short key. */
static inline gboolean
is_same_key (LgCell a, LgCell b)
{
  if (a.len != b.len)
    return FALSE;
  return is_short (a) ? is_same_brief (abridge (a), abridge (b))
                      : memcmp (a.text, b.text, a.len) == 0;
}

/* A sample has the keys whose plain hash is lowest, and those would all want the first slots. */
static inline guint64
hash_key (LgCell key)
{
  return key.text != NULL ? XXH3_64bits (key.text, key.len) * ODD_MULTIPLIER : 0;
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
         && !is_same_key (lg_key_set_get (set, get_id (set, set->slots[position])), key))
    position = probe (set, position + 1, hash);
  return &set->slots[position];
}

typedef struct
{
  gsize at, end;
} Group;

/* Returns: the keys @lag behind those from @lead on. There may be none. */
static inline Group
get_group (gsize lead, gsize lag, guint n_keys)
{
  return lead >= lag ? (Group){ lead - lag, MIN (lead - lag + GROUP_SIZE, n_keys) } : (Group){ 0 };
}

/* The prefetches have a loop to themselves, so that their misses of the TLB overlap. */
__attribute__ ((flatten, noinline)) static void
hash_group (const LgKeySet *set, const LgCell *keys, Group group, guint64 *hashes)
{
  for (gsize i = group.at; i < group.end; i++)
    hashes[i % N_IN_FLIGHT] = hash_key (keys[i]);
  for (gsize i = group.at; i < group.end; i++)
    __builtin_prefetch (&set->slots[home_of (set, hashes[i % N_IN_FLIGHT])]);
}

static void
grow_slots (LgKeySet *set, guint bits)
{
  guint64 hashes[N_IN_FLIGHT];

  renew_slots (set, bits);
  for (gsize lead = 0; lead < set->size + LAG; lead += GROUP_SIZE)
    {
      for (Group key = get_group (lead, 0, set->size); key.at < key.end; key.at++)
        {
          hashes[key.at % N_IN_FLIGHT] = hash_key (lg_key_set_get (set, key.at));
          __builtin_prefetch (&set->slots[home_of (set, hashes[key.at % N_IN_FLIGHT])]);
        }
      for (Group key = get_group (lead, LAG, set->size); key.at < key.end; key.at++)
        {
          guint64 hash = hashes[key.at % N_IN_FLIGHT];
          gsize position = home_of (set, hash);

          while (set->slots[position] != 0)
            position = (position + 1) & set->mask;
          set->slots[position] = make_slot (set, hash, key.at);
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

static void
grow_bytes (LgKeySet *set, gsize needed)
{
  set->bytes_capacity = needed * 2;
  set->bytes = g_realloc (set->bytes, set->bytes_capacity);
}

/* A large block grows in place, so only what is added counts. The slots are made anew. */
gboolean
lg_key_set_reserve (LgKeySet *set, const LgCell *keys, guint n_keys, GError **error)
{
  guint64 size = (guint64) set->size + n_keys, n_bytes = set->offsets[set->size], growth = 0;

  for (guint i = 0; i < n_keys; i++)
    n_bytes += keys[i].len;
  if (n_bytes > set->bytes_capacity)
    growth += 2 * n_bytes - set->bytes_capacity;
  if (size >= set->offsets_capacity)
    growth += sizeof (guint64) * (2 * size - set->offsets_capacity);
  if (bits_for (size) > set->bits)
    growth += sizeof (Slot) << bits_for (size);
  if (growth > 0 && !lg_memory_check_room (growth, error))
    return FALSE;
  make_room (set, n_keys);
  if (n_bytes > set->bytes_capacity)
    grow_bytes (set, n_bytes);
  return TRUE;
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
    grow_bytes (set, start + key.len);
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

static void
add_among_many (LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  guint64 hashes[N_IN_FLIGHT];

  make_room (set, n_keys);
  for (gsize lead = 0; lead < (gsize) n_keys + LAG; lead += GROUP_SIZE)
    {
      hash_group (set, keys, get_group (lead, 0, n_keys), hashes);
      for (Group key = get_group (lead, LAG, n_keys); key.at < key.end; key.at++)
        ids[key.at] = add_hashed (set, keys[key.at], hashes[key.at % N_IN_FLIGHT]);
    }
}

/* A small set is mostly one of short codes, which come again and again. */
static inline gboolean
is_small (const LgKeySet *set)
{
  return set->size <= 1u << (MEMO_BITS - 1);
}

/* Adds the keys to @growing, which is @set, or only finds them if it is NULL. */
static void
look_up_among_few (const LgKeySet *set, LgKeySet *growing, const LgCell *keys, guint n_keys,
                   guint32 *ids)
{
  guint8 lengths[1u << MEMO_BITS] = { 0 };
  Brief briefs[1u << MEMO_BITS];
  guint32 known_ids[1u << MEMO_BITS];

  for (guint i = 0; i < n_keys; i++)
    {
      Brief brief = is_short (keys[i]) ? abridge (keys[i]) : (Brief){ 0 };
      gsize slot = (brief.front * ODD_MULTIPLIER + brief.back) * ODD_MULTIPLIER >> (64 - MEMO_BITS);

      if (!is_short (keys[i]) || lengths[slot] != keys[i].len
          || !is_same_brief (briefs[slot], brief))
        {
          lengths[slot] = is_short (keys[i]) ? keys[i].len : 0;
          briefs[slot] = brief;
          known_ids[slot] =
              growing != NULL ? lg_key_set_add (growing, keys[i]) : lg_key_set_find (set, keys[i]);
        }
      ids[i] = known_ids[slot];
    }
}

void
lg_key_set_add_many (LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  if (is_small (set))
    look_up_among_few (set, set, keys, n_keys, ids);
  else
    add_among_many (set, keys, n_keys, ids);
}

/* A key is three dependent misses away: its slot, its offset and its bytes. Until the last step,
 * @ids has the first id whose slot fits the hash. */
static void
find_among_many (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  guint64 hashes[N_IN_FLIGHT];

  for (gsize lead = 0; lead < n_keys + 3 * LAG; lead += GROUP_SIZE)
    {
      hash_group (set, keys, get_group (lead, 0, n_keys), hashes);
      for (Group key = get_group (lead, LAG, n_keys); key.at < key.end; key.at++)
        {
          guint64 hash = hashes[key.at % N_IN_FLIGHT];

          ids[key.at] = get_id (set, set->slots[probe (set, home_of (set, hash), hash)]);
          __builtin_prefetch (&set->offsets[ids[key.at] + 1]);
        }
      for (Group key = get_group (lead, 2 * LAG, n_keys); key.at < key.end; key.at++)
        if (ids[key.at] != LG_NO_ID)
          {
            __builtin_prefetch (set->bytes + set->offsets[ids[key.at]]);
            __builtin_prefetch (set->bytes + set->offsets[ids[key.at] + 1]);
          }
      for (Group key = get_group (lead, 3 * LAG, n_keys); key.at < key.end; key.at++)
        if (ids[key.at] != LG_NO_ID
            && (keys[key.at].text == NULL
                || !is_same_key (lg_key_set_get (set, ids[key.at]), keys[key.at])))
          ids[key.at] = find_hashed (set, keys[key.at], hashes[key.at % N_IN_FLIGHT]);
    }
}

void
lg_key_set_find_many (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids)
{
  if (is_small (set))
    look_up_among_few (set, NULL, keys, n_keys, ids);
  else
    find_among_many (set, keys, n_keys, ids);
}
