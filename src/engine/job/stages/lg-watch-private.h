/* How the values of a link stand, and which of its child's rows must be looked at again because a
 * row's fate has changed. */
#pragma once

#include "job/stages/lg-agenda-private.h"
#include "job/state/lg-link-private.h"

typedef enum
{
  LG_VALUE_MISSING,
  LG_VALUE_REJECTED,
  LG_VALUE_PRESENT,
} LgPresence;

/* What is asked of the child's rows: of its stored ones, and last of its records. */
typedef enum
{
  LG_SWEEP_RESTORE, /* a sub-object's parent may stay after all */
  LG_SWEEP_CASCADE,
  LG_SWEEP_HOLD_BACK,
  LG_SWEEP_JUDGE,
  LG_N_SWEEPS,
} LgSweep;

/* Rows by the id of their value, the last row first. */
typedef struct
{
  guint32 *first; /* per id; NULL until they are needed */
  guint32 *next;  /* per row */
} LgRowsById;

typedef struct
{
  LgLink *link;
  LgAgenda agendas[LG_N_SWEEPS];
  LgRowsById stored_children, sent_children;

  /* Only for a link to other columns than the key. */
  LgRowsById stored_holders, sent_holders;
  LgAgenda stale;   /* targets */
  guint8 *standing; /* per target */
  guint32 *keys;    /* per target: of the row that has it */
} LgWatch;

/* Returns: (transfer full): an LgWatch for each link that can lead to a finding or a deletion. */
GPtrArray *lg_watches_new (LgJob *job, GError **error);

/* Tells the watches that the row with @key has another fate, or that its @record has, or is about
 * to lose a value. Either may be LG_NO_ID. */
void lg_watches_note (GPtrArray *watches, const LgLoad *load, guint32 key, guint32 record);

/* Comes before each sweep. Until the next, values other than keys stand as they do now. */
void lg_watch_refresh (LgWatch *watch);

LgPresence lg_watch_get_standing (const LgWatch *watch, guint32 value);

/* Returns: the id of the key of the parent's row that has the child's @value, or LG_NO_ID. */
guint32 lg_watch_get_parent (const LgWatch *watch, guint32 value);
