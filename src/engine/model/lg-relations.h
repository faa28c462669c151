/* How a table's rows depend on other rows.  */
#pragma once

#include "model/lg-record.h"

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

LG_DECLARE_BLANK_RECORD (LgInheritance, lg_inheritance)

/* A table's pairing with reference data. Not in use while `table` is NULL. */
typedef struct
{
  char *table;
  GPtrArray *match; /* LgMapping: a column of that table -> ours; none for sub-objects */
  char *link;       /* holds the reference row's key; a row without one is locally managed */
} LgPairing;

LG_DECLARE_BLANK_RECORD (LgPairing, lg_pairing)

/* Where an extract has its source's own keys. Not in use while `name` is NULL. */
typedef struct
{
  char *name; /* a header for the row's own key; a column for a reference */
  char *item; /* which of the system's kinds of key it is; "id" by default */
} LgCustomKey;

LG_DECLARE_NAMED_RECORD (LgCustomKey, lg_custom_key)
extern const LgRecordType lg_custom_reference_record; /* the same struct, under other keys */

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
LG_DECLARE_RECORD (LgAcceptance, lg_acceptance)
