/* Distinct byte strings, numbered from 0 in the order they were added. Keys are compared exactly;
 * the hash only finds them. Any number of threads may look up while none adds. */
#pragma once

#include "value/lg-cell.h"

#define LG_NO_ID G_MAXUINT32

typedef struct _LgKeySet LgKeySet;

LgKeySet *lg_key_set_new (guint32 expected_size);
void lg_key_set_free (LgKeySet *set);
guint32 lg_key_set_get_size (const LgKeySet *set);

/* Returns: the key's id, which is the former size if it is new. A null key gives LG_NO_ID. */
guint32 lg_key_set_add (LgKeySet *set, LgCell key);

/* Makes room for @keys. Adding them without it ends the program if memory has run out. */
gboolean lg_key_set_reserve (LgKeySet *set, const LgCell *keys, guint n_keys, GError **error);

/* Returns: the key's id, or LG_NO_ID. */
guint32 lg_key_set_find (const LgKeySet *set, LgCell key);

/* The same for many keys, several times faster in a large set: their cache misses overlap. */
void lg_key_set_add_many (LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids);
void lg_key_set_find_many (const LgKeySet *set, const LgCell *keys, guint n_keys, guint32 *ids);

/* The cell is valid until the next key is added. */
LgCell lg_key_set_get (const LgKeySet *set, guint32 id);

/* Frees the hash table. From then on keys can be got by id, but not added or found. */
void lg_key_set_end_lookups (LgKeySet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgKeySet, lg_key_set_free)
