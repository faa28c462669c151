/* How a table's rows depend on other rows. Each struct owns its fields; arrays are never NULL. */
#pragma once

#include "model/lg-condition.h"

/* Not in use while `from` is NULL. */
typedef struct
{
  char *from;         /* the column that refers to the origin, the row that is copied */
  GPtrArray *columns; /* LgMapping: a column of the origin -> the one that takes its value */
  char *status;       /* a text column for LG_SYNCED, LG_UNSYNCED or LG_DISQUALIFIED */
  LgCondition *when;  /* which origins qualify; NULL: all */
} LgInheritance;

#define LG_SYNCED "synced"
#define LG_UNSYNCED "unsynced"
#define LG_DISQUALIFIED "disqualified"

LgInheritance *lg_inheritance_new (void);
LgInheritance *lg_inheritance_copy (const LgInheritance *inheritance);
void lg_inheritance_free (LgInheritance *inheritance);

/* A table's pairing with reference data. Not in use while `table` is NULL. */
typedef struct
{
  char *table;
  GPtrArray *match; /* LgMapping: a column of that table -> ours; none for sub-objects */
  char *link;       /* holds the reference row's key; a row without one is locally managed */
} LgPairing;

LgPairing *lg_pairing_new (void);
LgPairing *lg_pairing_copy (const LgPairing *pairing);
void lg_pairing_free (LgPairing *pairing);

/* Where an extract has its source's own keys. Not in use while `name` is NULL. */
typedef struct
{
  char *name; /* a header for the row's own key; a column for a reference */
  char *item; /* which of the system's kinds of key it is; "id" by default */
} LgCustomKey;

LgCustomKey *lg_custom_key_new (const char *name);
LgCustomKey *lg_custom_key_copy (const LgCustomKey *key);
void lg_custom_key_free (LgCustomKey *key);

/* A merged row's key is kept as a custom key of its survivor, with this system and item. */
#define LG_RETIRED_SYSTEM "loadgate"
#define LG_RETIRED_ITEM "retired"

/* A source's test of each incoming row. */
typedef struct
{
  char *expression; /* SQL; a row for which it is false is dropped */
  char *reason;
} LgAcceptance;

LgAcceptance *lg_acceptance_new (const char *expression, const char *reason);
LgAcceptance *lg_acceptance_copy (const LgAcceptance *acceptance);
void lg_acceptance_free (LgAcceptance *acceptance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgInheritance, lg_inheritance_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPairing, lg_pairing_free)
