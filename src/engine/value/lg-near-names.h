/* Finding, among many names, those that probably mean the same. */
#pragma once

#include "value/lg-key-set.h"

/* Parts the columns of a name that has several. */
#define LG_NAME_PART_SEPARATOR '\x1f'

/* About how much memory a search takes. */
#define LG_BYTES_PER_NEAR_NAME 600

typedef enum
{
  LG_NEAR_SAME,
  LG_NEAR_SPELLING, /* case, accents, spaces or punctuation */
  LG_NEAR_LEGAL_FORM,
  LG_NEAR_WORD_ORDER,
  LG_NEAR_TYPO,
} LgNearness;

typedef struct
{
  guint32 earlier; /* LG_NO_ID if there is none */
  LgNearness nearness;
} LgNearName;

/* Returns: whether the two names are known to mean different things. */
typedef gboolean (*LgNamesApartFunc) (guint32 earlier, guint32 later, gpointer data);

/* Returns: (transfer full): for each of @names, the first before it that is near it; NULL if the
 * thread's current GCancellable has been cancelled. */
LgNearName *lg_near_names_find (const LgKeySet *names, LgNamesApartFunc are_apart, gpointer data);
